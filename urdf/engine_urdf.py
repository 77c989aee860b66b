"""Writes a user's body out again for PyBullet, with all that the solver needs and nothing else.

Each hull is the text of an OBJ file, inside its <mesh>.
"""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import numpy as np

from ..models.geometry.pose import Pose
from ..models.scene.attachments import STEEL_DENSITY
from ..models.scene.parts import Box
from .cad.native import load_trimesh
from .cad.surface import Floats, Indices, axes_of, carried, convex_hull
from .fitting import CROSS_INERTIA, SPIN_INERTIA, origin_tag
from .geometry import ConvexSolid, convex_solids
from .parsing import MOMENTS, MOVING_JOINTS, PRIMITIVES, Geometry, Link, Urdf

MASSES = (0.005, 100.0)  # kg: the least that a link has, and the most that is supplied
FREE_TRAVEL = {"lower": "1", "upper": "-1"}  # as PyBullet takes a joint with no limits
_UPPER = np.triu_indices(3)


class Inertia(NamedTuple):
    """A `mass`, its `centre`, and its `tensor` about that, all in the body's frame."""

    mass: float
    centre: Floats
    tensor: Floats


def rigid_urdf(urdf: Urdf, mass: float | None, pockets: Sequence[Box]) -> str:
    """All in one link. A `mass` is spread over its shape, whatever its links say."""
    robot, solids = Element("robot", name="body"), convex_solids(urdf.collisions)
    links = (_inertia(link, _in(name, solids)) for name, link in urdf.links.items())
    inertia = _raised(_of_steel(solids, mass) if mass else _summed([*links]), SPIN_INERTIA)
    robot.append(_link("body", Pose(), inertia, convex_solids(urdf.collisions, pockets)))
    return tostring(robot, encoding="unicode")


def jointed_urdf(urdf: Urdf) -> str:
    """Of a tool, with its links and joints."""
    robot, solids = Element("robot", name="body"), convex_solids(urdf.collisions)
    swung = (urdf.root, urdf.link_after("breakover"))
    for name, link in urdf.links.items():
        spin = CROSS_INERTIA if name in swung else SPIN_INERTIA
        cross = CROSS_INERTIA if name == urdf.link_after("ratchet") else 0.0
        own = _in(name, solids)
        robot.append(_link(name, link.frame, _raised(_inertia(link, own), spin, cross), own))
        robot.extend([] if link.joint is None else [_joint(link.joint)])
    return tostring(robot, encoding="unicode")


def _in(link: str, solids: Sequence[ConvexSolid]) -> list[ConvexSolid]:
    return [each for each in solids if each.shape.link == link]


def _inertia(link: Link, solids: Sequence[ConvexSolid]) -> Inertia:
    """As given; and from its shape, so far as it isn't."""
    upper = np.zeros((3, 3))
    upper[_UPPER] = link.moments
    axes = axes_of(link.centre)
    tensor = axes.T @ (upper + np.triu(upper, 1).T) @ axes
    if solids and not (link.mass and np.linalg.eigvalsh(tensor).min() > 0):
        return _of_steel(solids, link.mass)
    return Inertia(link.mass, np.array(link.centre.position), tensor)


def _of_steel(solids: Sequence[ConvexSolid], mass: float) -> Inertia:
    """Or of whatever gives it this mass, if that isn't zero."""
    mass_properties = load_trimesh().triangles.mass_properties
    hulls = (mass_properties(np.take(*_outward(each.corners), axis=0)) for each in solids)
    whole = _summed([Inertia(each.volume, each.center_mass, each.inertia) for each in hulls])
    mass = mass or min(whole.mass * STEEL_DENSITY, MASSES[1])
    return Inertia(mass, whole.centre, whole.tensor * mass / max(whole.mass, 1e-12))


def _outward(corners: Floats) -> tuple[Floats, Indices]:
    """The vertices of their hull, and its triangles, each anticlockwise from outside."""
    hull = convex_hull(corners)
    first, second, third = hull.points[hull.simplices].swapaxes(0, 1)
    is_right = (np.cross(second - first, third - first) * hull.equations[:, :3]).sum(axis=1) > 0
    return hull.points, np.where(is_right[:, None], hull.simplices, hull.simplices[:, ::-1])


def _summed(inertias: Sequence[Inertia]) -> Inertia:
    masses, centres, tensors = map(np.nan_to_num, zip(*inertias, strict=True))
    centre = np.average(centres, axis=0, weights=masses + 1e-12)
    arms = centres - centre
    spread = (arms.T * masses) @ arms
    return Inertia(masses.sum(), centre, tensors.sum(axis=0) + spread.trace() * np.eye(3) - spread)


def _raised(inertia: Inertia, spin: float, cross: float = 0.0) -> Inertia:
    """To at least `spin` about any axis and `cross` about X and Y, so that the solver can pass a
    load through it; and until no moment is more than the other two, as in any real solid."""
    least, middle, most = np.linalg.eigvalsh(inertia.tensor)
    tensor = inertia.tensor + np.eye(3) * max(0.0, spin - least, 1.001 * most - middle - least)
    tensor += np.diag((1, 1, 0)) * max(0.0, cross - tensor.diagonal()[:2].min())
    return Inertia(max(inertia.mass, MASSES[0]), inertia.centre, tensor)


def _link(name: str, frame: Pose, inertia: Inertia, solids: Sequence[ConvexSolid]) -> Element:
    link, back, axes = Element("link", name=name), frame.inverse(), axes_of(frame)
    inertial = SubElement(link, "inertial")
    inertial.append(fromstring(origin_tag(Pose(back.apply(tuple(inertia.centre.tolist()))))))
    SubElement(inertial, "mass", value=str(inertia.mass))
    moments = (axes @ inertia.tensor @ axes.T)[_UPPER]
    SubElement(inertial, "inertia", dict(zip(MOMENTS, map(str, moments), strict=True)))
    for shape, corners in solids:
        collision = SubElement(link, "collision")
        if shape.kind == "mesh":
            mesh = SubElement(SubElement(collision, "geometry"), "mesh")
            mesh.text = _obj(carried(corners, back))
        else:
            collision.append(fromstring(origin_tag(back @ shape.pose)))
            SubElement(SubElement(collision, "geometry"), shape.kind, _sizes(shape))
    return link


def _obj(corners: Floats) -> str:
    vertices, faces = _outward(corners)
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in vertices]
    lines += [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in faces]
    return "\n".join(lines) + "\n"


def _sizes(shape: Geometry) -> dict[str, str]:
    numbers = map(str, shape.sizes)
    counts = PRIMITIVES[shape.kind].items()
    return {name: " ".join(next(numbers) for _ in range(count)) for name, count in counts}


def _joint(given: Element) -> Element:
    kind = given.get("type", "")
    joint = Element("joint", given.attrib, type=kind if kind in MOVING_JOINTS else "fixed")
    joint.extend(each for each in given if each.tag in ("parent", "child", "origin"))
    if kind in MOVING_JOINTS:
        axis = next((each.get("xyz", "") for each in given.findall("axis")), "")
        SubElement(joint, "axis", xyz=axis if any(map(float, axis.split())) else "1 0 0")
        joint.extend(each for each in given.findall("dynamics") if each.get("damping"))
        limits = next((each.attrib for each in given.findall("limit")), FREE_TRAVEL)
        joint.extend([] if kind == "continuous" else [Element("limit", limits)])
    return joint
