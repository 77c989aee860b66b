"""Reads a URDF, as CAD and ROS tools export it. A user's own is checked, and only what is read here
reaches PyBullet, which would print or crash."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, fromstring, tostring
from xml.parsers import expat

from ..models.errors import InputError
from ..models.geometry.pose import Pose
from ..models.text import read_text

MOST_BYTES = 5_000_000
MOST_LINKS = 500
PACKAGE_DEPTH = 5  # folders above a URDF in which its package is looked for
MOVING_JOINTS = ("continuous", "revolute", "prismatic")
PRIMITIVES = {  # the attributes that give each its size, and how many numbers each holds
    "box": {"size": 3},
    "cylinder": {"radius": 1, "length": 1},
    "capsule": {"radius": 1, "length": 1},
    "sphere": {"radius": 1},
}
MOMENTS = ("ixx", "ixy", "ixz", "iyy", "iyz", "izz")
_JOINTS = ("fixed", *MOVING_JOINTS, "floating", "planar")
_IN_PACKAGE = re.compile(r"(?:package://|model://|(?:file://)?\$\(find )([^/)]*)\)?/+(.*)")


class Geometry(NamedTuple):
    """One <visual> or <collision>, placed in the body's own frame with every joint at zero.

    `kind` is a primitive's tag, with its `sizes`; or it is "mesh", with its `file` and its scale.
    `colour` is red, green and blue as displayed, if it has a material.
    """

    link: str
    pose: Pose
    kind: str
    sizes: tuple[float, ...]
    file: str = ""
    colour: tuple[float, ...] | None = None


class Link(NamedTuple):
    """A link's `frame` and its `centre` of mass, in the body's own frame, and the <joint> that it
    hangs by. Its `mass` and its `MOMENTS` about that centre are zero where none are given."""

    frame: Pose
    joint: Element | None
    centre: Pose
    mass: float
    moments: tuple[float, ...]


@dataclass(frozen=True)
class Urdf:
    """A body's links and shapes. `moved_by` has the child link of each joint."""

    links: Mapping[str, Link]
    root: str
    moved_by: Mapping[str, str]
    visuals: tuple[Geometry, ...]
    collisions: tuple[Geometry, ...]

    def link_after(self, joint: str) -> str:
        """The link that this joint moves or, with no such joint, the root."""
        return self.moved_by.get(joint, self.root)


@lru_cache(maxsize=64)
def parse_urdf(text: str) -> Urdf:
    """Reads the text of a shipped file, or what `read_urdf` returns."""
    robot = fromstring(text)
    elements = {link.get("name", ""): link for link in robot.findall("link")}
    joints = {_end(joint, "child"): joint for joint in robot.findall("joint")}

    def frame(link: str) -> Pose:
        if (joint := joints.get(link)) is None:
            return Pose()
        return frame(_end(joint, "parent")) @ _origin(joint.find("origin"))

    links = {name: _link(each, frame(name), joints.get(name)) for name, each in elements.items()}

    def shapes(tag: str) -> tuple[Geometry, ...]:
        found = ((name, each) for name, link in elements.items() for each in link.findall(tag))
        read = (_geometry(robot, name, links[name].frame, each) for name, each in found)
        return tuple(each for each in read if all(each.sizes))

    root = next(name for name in links if name not in joints)
    moved_by = {joint.get("name", ""): child for child, joint in joints.items()}
    return Urdf(links, root, moved_by, shapes("visual"), shapes("collision"))


def read_urdf(file: str, values: Mapping[str, object]) -> str:
    """A user's file, with `$name` filled in, other programs' blocks left out, and each mesh's file
    named in full. Raises InputError."""
    text = Template(read_text(file, "a URDF file", MOST_BYTES)).safe_substitute(values)
    try:
        robot = _xml(text)
        _check_links(robot, values)
        _check_tree(robot)
        for mesh in robot.iter("mesh"):
            mesh.set("filename", str(_mesh_path(Path(file), mesh.get("filename", ""))))
        parse_urdf(text := tostring(robot, encoding="unicode"))
    except expat.ExpatError as error:
        raise InputError(f"{file}, line {error.lineno}: not XML; give a URDF file") from None
    except ValueError as error:
        raise InputError(f"{file}: {error}") from None
    return text


def _xml(text: str) -> Element:
    """Exporters use prefixes that they never declare, so namespaces are not looked at."""
    if "<!ENTITY" in text:
        raise ValueError("it declares entities; write their values out")
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.Parse(text.lstrip(), True)

    def plain(element: Element, children: Iterable[Element], levels: int) -> Element:
        copy = Element(element.tag, {k: v for k, v in element.items() if ":" not in k})
        copy.extend(plain(each, each, levels - 1) for each in children if levels)
        copy[:] = [each for each in copy if ":" not in each.tag]
        return copy

    robot = builder.close()
    if any(each.tag in ("xacro:include", "xacro:macro") for each in robot):
        raise ValueError("it has xacro's macros; run xacro on it, and give what that writes")
    return plain(robot, (each for each in robot if each.tag in ("link", "joint", "material")), 4)


def _mesh_path(urdf: Path, name: str) -> Path:
    """A package is a folder of its name, at or near the URDF's own; or that one, renamed. Windows
    takes no account of a name's case, so an export may have it wrong."""
    name, folder = name.replace("\\", "/"), urdf.absolute().parent
    paths = [folder / unquote(name.removeprefix("file://")), folder / name]
    if match := _IN_PACKAGE.fullmatch(name):
        above = [folder, *folder.parents][:PACKAGE_DEPTH]
        paths = [each / match[1] / match[2] for each in above]
        paths += [each / match[2] for each in above]
    for path in paths:
        with suppress(OSError):
            if path.is_file():
                return path
            for other in path.parent.iterdir():
                if other.name.lower() == path.name.lower():
                    return other
    return next((path for path in paths if path.parent.is_dir()), paths[0])


def _check_links(robot: Element, values: Iterable[str]) -> None:
    names = [link.get("name") for link in robot.findall("link")]
    if robot.tag != "robot" or not 0 < len(names) <= MOST_LINKS:
        raise ValueError(f"give a <robot> with from 1 to {MOST_LINKS} links")
    if not all(names) or len(set(names)) < len(names):
        raise ValueError("give each link a name of its own")
    for element in robot.iter():
        for name, value in element.items():
            if "$" in value and name not in ("name", "link", "filename"):
                known = f"it may use ${', $'.join(values)}" if values else "write the number out"
                raise ValueError(f"{value} can't be filled in; {known}")
    for element in (*robot.iter("origin"), *robot.iter("axis")):
        for name in {"xyz", "rpy"} & {*element.attrib}:
            if max(map(abs, _numbers(element, name, 3) or [math.inf])) >= 100:
                raise ValueError(f"{name} in each <{element.tag}> must be three numbers under 100")


def _check_tree(robot: Element) -> None:
    links, joints = {link.get("name") for link in robot.findall("link")}, robot.findall("joint")
    parents: dict[str | None, str] = {}
    for joint in joints:
        name, kind = joint.get("name"), joint.get("type")
        parent, child = _end(joint, "parent"), _end(joint, "child")
        if not name or kind not in _JOINTS:
            raise ValueError(f"give each joint a name, and a type of {', '.join(_JOINTS)}")
        if not {parent, child} <= links or child in parents:
            raise ValueError(f"joint {name} must join a link to a child that has no other parent")
        parents[child] = parent
    roots = links
    for _ in links:
        roots = {parents.get(name, name) for name in roots}
    names = {joint.get("name") for joint in joints}
    if len(roots) > 1 or roots & parents.keys() or len(names) < len(joints):
        raise ValueError("its links must form one tree, whose joints have names of their own")


def _link(link: Element, frame: Pose, joint: Element | None) -> Link:
    given, needs = link.find("inertial/mass"), f"link {link.get('name')} needs a <mass>"
    (mass,) = (0.0,) if given is None else _sizes(given, {"value": 1}, needs)
    moments = tuple((*_numbers(link.find("inertial/inertia"), name, 1), 0.0)[0] for name in MOMENTS)
    return Link(frame, joint, frame @ _origin(link.find("inertial/origin")), mass, moments)


def _geometry(robot: Element, link: str, frame: Pose, holder: Element) -> Geometry:
    shape, pose = holder.find("geometry/*"), frame @ _origin(holder.find("origin"))
    colour = _colour(robot, holder.find("material"))
    if shape is None or shape.tag not in (*PRIMITIVES, "mesh"):
        raise ValueError(f"give each <geometry> of link {link} a {', '.join(PRIMITIVES)} or mesh")
    if shape.tag != "mesh":
        sizes = _sizes(shape, PRIMITIVES[shape.tag], f"link {link} needs a <{shape.tag}>")
        return Geometry(link, pose, shape.tag, sizes, colour=colour)
    if not (scale := _numbers(shape, "scale", 3, "1 1 1") or _numbers(shape, "scale", 1) * 3):
        raise ValueError(f"link {link} needs a <mesh> whose scale is three numbers")
    return Geometry(link, pose, "mesh", scale, shape.get("filename", ""), colour)


def _colour(robot: Element, material: Element | None) -> tuple[float, ...] | None:
    """A material may give its colour, or only name one that does."""
    if material is None:
        return None
    name = material.get("name")  # SolidWorks leaves them all empty
    named = (each for each in robot.iter("material") if each.get("name") == name and name)
    for colour in (found for each in (material, *named) for found in each.findall("color")):
        if not (rgba := _numbers(colour, "rgba", 4)):
            raise ValueError("rgba in each <color> must be four numbers")
        return rgba[:3]
    return None


def _origin(origin: Element | None) -> Pose:
    x, y, z = _numbers(origin, "xyz", 3) or (0.0, 0.0, 0.0)
    if not any(rpy := _numbers(origin, "rpy", 3)):
        return Pose((x, y, z))
    from scipy.spatial.transform import Rotation  # slow to load

    return Pose((x, y, z), tuple(Rotation.from_euler("xyz", rpy).as_quat().tolist()))


def _end(joint: Element, end: str) -> str:
    return next((each.get("link", "") for each in joint.findall(end)), "")


def _numbers(
    element: Element | None, name: str, count: int, default: str = ""
) -> tuple[float, ...]:
    """An attribute's numbers; or none, unless there are `count` of them and all are finite."""
    try:
        numbers = tuple(map(float, ("" if element is None else element.get(name, default)).split()))
    except ValueError:
        return ()
    return numbers if len(numbers) == count and all(map(math.isfinite, numbers)) else ()


def _sizes(element: Element | None, counts: Mapping[str, int], wanted: str) -> tuple[float, ...]:
    sizes: tuple[float, ...] = ()
    for name, count in counts.items():
        numbers = _numbers(element, name, count)
        if min(numbers, default=-1.0) < 0.0:
            raise ValueError(f"{wanted} whose {name} is above zero")
        sizes += numbers
    return sizes
