"""Checks a user's own URDF before PyBullet sees it, which would print to the console or crash."""

import math
from pathlib import Path
from xml.etree import ElementTree

from ..models.errors import InputError

MOST_LINKS = 32
_JOINTS = ("fixed", "continuous", "revolute", "prismatic")
_SHAPES = {
    "box": {"size": 3},
    "cylinder": {"radius": 1, "length": 1},
    "capsule": {"radius": 1, "length": 1},
    "sphere": {"radius": 1},
}


def check_urdf(file: str, text: str) -> str:
    """Returns the text, with each visual mesh's file named in full. Raises InputError."""
    try:
        if "<!ENTITY" in text:
            raise ValueError("it declares entities; write their values out")
        robot = ElementTree.fromstring(text)
        _check_robot(robot)
    except ElementTree.ParseError as error:
        raise InputError(f"{file}, line {error.position[0]}: not XML; give a URDF file") from None
    except ValueError as error:
        raise InputError(f"{file}: {error}") from None
    for mesh in robot.iter("mesh"):
        mesh.set("filename", str(Path(file).parent / mesh.get("filename", "")))
    return ElementTree.tostring(robot, encoding="unicode")


def without_visuals(text: str) -> str:
    """What the engine needs."""
    if "<visual" not in text:
        return text
    robot = ElementTree.fromstring(text)
    for link in robot.iter("link"):
        for visual in link.findall("visual"):
            link.remove(visual)
    return ElementTree.tostring(robot, encoding="unicode")


def _check_robot(robot: ElementTree.Element) -> None:
    links, joints = robot.findall("link"), robot.findall("joint")
    names = [link.get("name") for link in links]
    if robot.tag != "robot" or not robot.get("name") or not 0 < len(links) <= MOST_LINKS:
        raise ValueError(f'give a <robot name="…"> with from 1 to {MOST_LINKS} links')
    if None in names or len(set(names)) < len(names):
        raise ValueError("give each link a name of its own")
    for link in links:
        _check_link(link)
    for element in (*robot.iter("origin"), *robot.iter("axis")):
        for attribute, text in element.attrib.items():
            if len(_numbers(text)) != 3 or not all(abs(value) < 100 for value in _numbers(text)):
                raise ValueError(
                    f"{attribute} in each <{element.tag}> must be three numbers under 100"
                )
    parents = {}
    for joint in joints:
        name, kind = joint.get("name"), joint.get("type")
        parent, child = (_attribute(joint.find(end), "link") for end in ("parent", "child"))
        if not name or kind not in _JOINTS:
            raise ValueError(f"give each joint a name, and a type of {', '.join(_JOINTS)}")
        if parent not in names or child not in names or child in parents:
            raise ValueError(f"joint {name} must join a link to a child that has no other parent")
        if kind in ("revolute", "prismatic") and joint.find("limit") is None:
            raise ValueError(f"joint {name} needs a <limit>")
        parents[child] = parent
    roots = set(names)
    for _ in links:
        roots = {parents.get(name, name) for name in roots}
    if (
        len(roots) > 1
        or roots & parents.keys()
        or len({j.get("name") for j in joints}) < len(joints)
    ):
        raise ValueError("its links must form one tree, whose joints have names of their own")


def _check_link(link: ElementTree.Element) -> None:
    where = f"link {link.get('name')}"
    _positive(link.find("inertial/mass"), {"value": 1}, f"{where} needs <inertial> with a <mass>")
    moments = dict.fromkeys(("ixx", "iyy", "izz"), 1)
    _positive(link.find("inertial/inertia"), moments, f"{where} needs an <inertia>")
    for collision in link.findall("collision"):
        shape = collision.find("geometry/*")
        if shape is None or shape.tag not in _SHAPES:
            raise ValueError(
                f"{where} must collide as a {', '.join(_SHAPES)}; a mesh is for <visual>"
            )
        _positive(shape, _SHAPES[shape.tag], f"{where} needs a <{shape.tag}>")


def _attribute(element: ElementTree.Element | None, name: str) -> str | None:
    return None if element is None else element.get(name)


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in text.split()]
    except ValueError:
        return []


def _positive(element: ElementTree.Element | None, counts: dict[str, int], wanted: str) -> None:
    for name, count in counts.items():
        values = _numbers(_attribute(element, name) or "")
        if len(values) != count or not all(0.0 < value < math.inf for value in values):
            raise ValueError(f"{wanted} whose {name} is above zero")
