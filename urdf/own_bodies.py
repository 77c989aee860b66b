"""Bodies that are given as files. What is drawn, what collides and what the operator avoids all
come from the one `Urdf` that `own_body` returns."""

import warnings
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from ..models.config import Config
from ..models.enums import Form, Holding
from ..models.errors import InputError
from ..models.geometry.pose import Pose
from ..models.scene import Component, Scene, Tool, compile_scene
from ..models.scene.parts import Box, Hulls, Shape
from ..models.units import IMPERIAL, LENGTH, METRIC
from .cad.reading import STEP_FILES, read_shapes
from .cad.surface import convex_hull
from .engine_urdf import jointed_urdf, rigid_urdf
from .fitting import component_urdf, is_shipped, tool_urdf
from .geometry import convex_solids, surface_of
from .parsing import Geometry, Urdf, parse_urdf

UNITS = ("m", "cm", "mm", "in")
MOST_MISFIT = 1.5  # times, between a mesh's size and its body's
MILLIMETRES_FROM = 30  # times a body's reach; a mesh as big as that can't be in metres
LARGEST = 10.0  # m
MOST_TOOL_LINKS = 100  # PyBullet takes 128
# m of a socket's pocket: beyond a head's corners, from its face to its floor, and from there up
POCKET_ROOM, POCKET_FLOOR, POCKET_DEPTH = 0.012, 0.001, 0.06


def open_scene(config: Config) -> Scene:
    """The compiled scene, with the true shape of each part that is given as a file.

    `compile_scene` reads no file, so that a recording can be plotted and judged without them.
    """
    scene = compile_scene(config)
    tables = {part.table: part for part in reversed([*scene.components.values()])}
    shapes = {name: _shape(part, scene) for name, part in tables.items() if _collides_as_file(part)}
    parts = dict(scene.components)
    for name, part in parts.items():
        if shape := shapes.get(part.table):
            parts[name] = replace(part, shape=shape, reach=shape.reach)
    return replace(scene, components=parts)


def body_urdf(body: Tool | Component) -> str:
    """What PyBullet is given for it."""
    if not _collides_as_file(body):
        return _text(body)
    urdf = own_body(body, drawn=False)
    if isinstance(body, Component):
        pockets = body.shape.hulls.pockets if body.shape.hulls else ()
        return rigid_urdf(urdf, None if body.config.urdf else body.config.mass, pockets)
    if len(urdf.links) > MOST_TOOL_LINKS:
        raise InputError(f"{body.config.urdf}: a tool may have {MOST_TOOL_LINKS} links; join some")
    return jointed_urdf(urdf)


def own_body(body: Tool | Component, drawn: bool = True) -> Urdf:
    """Its URDF, whose shapes a `mesh` file takes the place of. With only one of <visual> and
    <collision>, a URDF has that for both. If it won't be `drawn`, no look's file is read."""
    urdf, config = parse_urdf(_text(body)), body.config
    visuals, collisions = urdf.visuals or urdf.collisions, urdf.collisions or urdf.visuals
    if PurePath(config.mesh).suffix and (drawn or config.mesh_collides):
        mesh = Geometry(urdf.root, Pose(), "mesh", (_unit(body, urdf),) * 3, config.mesh)
        visuals = (mesh,)
        if config.mesh_collides:  # a seated tool collides only by its handle
            collisions = (mesh._replace(link=urdf.link_after("breakover")),)
    return replace(urdf, visuals=visuals, collisions=collisions)


def _text(body: Tool | Component) -> str:
    return tool_urdf(body) if isinstance(body, Tool) else component_urdf(body)


def _collides_as_file(body: Tool | Component) -> bool:
    config = body.config
    return not is_shipped(config.urdf) or bool(
        PurePath(config.mesh).suffix and config.mesh_collides
    )


def _shape(part: Component, scene: Scene) -> Shape:
    pockets, back = list[Box](), scene.start_pose(part.name).inverse()
    for place in scene.places.values() if part.starts_on or part.hold is Holding.FIXED else ():
        face, half = back @ scene.start_pose(place.owner) @ place.face, place.head.corner_radius
        middle = face.advanced(-POCKET_DEPTH / 2 - POCKET_FLOOR)
        pockets.append((middle, (half + POCKET_ROOM, half + POCKET_ROOM, POCKET_DEPTH / 2)))
    shapes = own_body(part, drawn=False).collisions
    solids = [solid.corners for solid in convex_solids(shapes, pockets)]
    file = part.config.urdf or part.config.mesh
    if not solids:
        raise InputError(f"{file} has no shape; give a link a <visual> or a <collision>")
    corners = np.concatenate(solids)
    low, high = corners.min(axis=0), corners.max(axis=0)
    if (longest := (high - low).max()) > LARGEST:
        raise InputError(
            f"{file} is {longest:.4g} m long, and a part may be {LARGEST:g} m; if it is in "
            'millimetres, give mesh_unit = "mm", or in a URDF give its <mesh> a scale of 0.001'
        )
    planes = [np.unique(convex_hull(solid).equations.round(7), axis=0) for solid in solids]
    centre, size = (tuple(each.tolist()) for each in ((low + high) / 2, high - low))
    return Shape(Form.BOX, centre, size, Hulls(planes, pockets))


def _unit(body: Tool | Component, urdf: Urdf) -> float:
    """The metres in one unit of a `mesh` file."""
    config = body.config
    file = read_shapes(config.mesh)
    if config.mesh_unit != "auto" and not config.mesh.lower().endswith(STEP_FILES):
        return _metres(config.mesh_unit)
    if file.unit:
        return file.unit
    key = "length" if isinstance(body, Tool) else "size"
    stated, default = (np.array(getattr(each, key)) for each in (config, type(config)()))
    is_stated, extent = (stated != default).any(), np.ptp(file.whole.vertices, axis=0)
    sides = [stated.max()] if is_stated else []
    if solids := [surface_of(shape).vertices for shape in urdf.collisions]:
        sides.append(np.ptp(np.concatenate(solids), axis=0).max())
    trials = [(unit, extent.max() / side) for side in sides for unit in UNITS]
    if is_stated and key == "size":  # a pipe or a stand may reach out of the box, one way
        trials += [(unit, ratio) for unit in ("m", "mm") for ratio in extent / stated]
    for unit, ratio in trials:
        if 1 / MOST_MISFIT <= ratio * _metres(unit) <= MOST_MISFIT:
            return _metres(unit)
    remedy = 'give mesh_unit = "m", "cm", "mm" or "in"'
    if is_stated and config.mesh_collides:
        size = " or ".join(units.show_length(stated.max()) for units in (IMPERIAL, METRIC))
        raise InputError(
            f"{config.mesh} is {extent.max():.4g} long, which in no unit is near its body's "
            f"{size}; {remedy}, or correct the body's size"
        )
    unit = "mm" if abs(file.whole.vertices).max() > MILLIMETRES_FROM * body.reach else "m"
    taken = f"so it is taken as {extent.max():.4g} {unit} long"
    warnings.warn(f"{config.mesh} has no size to go by, {taken}; {remedy}", stacklevel=1)
    return _metres(unit)


def _metres(unit: str) -> float:
    return LENGTH.parse(f"1 {unit}")
