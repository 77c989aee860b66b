"""From a body's `mesh` key to its look: a shipped one, the user's own file, or else its URDF's."""

from collections.abc import Iterable
from pathlib import PurePath

import numpy as np

from ...models.enums import Holding
from ...models.errors import InputError, suggest
from ...models.scene import Component, Scene, Tool
from ..cad.reading import FORMATS
from ..cad.surface import Surface
from ..geometry import light_surfaces
from ..own_bodies import own_body
from .finishes import SATIN, Finish
from .look import PartLook, ToolLook
from .mesh import COLOUR, Mesh, join
from .parts import PART_LOOKS
from .solids import normalised
from .tools import TOOL_LOOKS

PAINT = Finish((0.0, 0.0, 0.0), 0.45)


def check_meshes(scene: Scene) -> None:
    """Raises `InputError` for a mesh that couldn't be drawn, though nothing may ever draw it."""
    for tool in scene.tools.values():
        if tool.config.mesh not in TOOL_LOOKS:
            tool_look(tool)
    for part in {part.table: part for part in scene.components.values()}.values():
        if part.config.mesh not in PART_LOOKS:
            part_look(part, scene)


def tool_look(tool: Tool) -> ToolLook:
    if shipped := TOOL_LOOKS.get(tool.config.mesh):
        return shipped(tool)
    return ToolLook(_own_links(tool, TOOL_LOOKS))


def part_look(part: Component, scene: Scene) -> PartLook:
    if shipped := PART_LOOKS.get(part.config.mesh):
        look = shipped(part, scene)
        stands = part.hold is Holding.FIXED and not part.starts_on
        return look if stands else look._replace(support=None)
    return PartLook(join(*_own_links(part, PART_LOOKS).values()))


def _own_links(body: Tool | Component, shipped: Iterable[str]) -> dict[str, Mesh]:
    mesh = body.config.mesh
    if mesh and not PurePath(mesh).suffix:
        raise InputError(
            f"{body.name}'s mesh {mesh!r} doesn't ship, and is no {FORMATS} file; "
            f"{suggest(mesh, shipped)}"
        )
    shapes, links = own_body(body).visuals, dict[str, list[Mesh]]()
    for shape, surface in zip(shapes, light_surfaces(shapes), strict=True):
        links.setdefault(shape.link, []).append(shaded(surface))
    return {link: join(*meshes) for link, meshes in links.items()}


def shaded(surface: Surface) -> Mesh:
    """Each corner has the mean normal of the triangles of its own smooth patch that meet there.
    What has no colour is plain steel."""
    whole = surface.welded()
    keys = whole.patches[:, None] * len(whole.vertices) + whole.faces
    _, shared = np.unique(keys.ravel(), return_inverse=True)
    sums = np.zeros((shared.max() + 1, 3))
    np.add.at(sums, shared, whole.areas.repeat(3, axis=0))
    normals = normalised(sums[shared])
    tangents = normalised(np.cross(normals, (0.36, 0.48, 0.8)))
    uv, triangles = np.zeros((len(normals), 2)), np.arange(len(normals)).reshape(-1, 3)
    finish = SATIN if np.isnan(whole.colours).all() else PAINT
    mesh = Mesh.of(whole.corners.reshape(-1, 3), normals, tangents, uv, triangles, finish)
    mesh.vertices[:, COLOUR] = whole.painted(SATIN.colour).colours.repeat(3, axis=0)
    return mesh
