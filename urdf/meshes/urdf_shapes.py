"""A body as its URDF draws it: by its <visual> shapes or, if it has none, its collision shapes."""

import math
from xml.etree.ElementTree import Element, fromstring

from ...models.errors import InputError
from ...models.geometry.pose import Pose, Vec, X, Y, Z, about, multiply
from .finishes import SATIN, Finish
from .mesh import Mesh, join
from .mesh_files import read_mesh
from .solids import ball, box, cylinder

GAMMA = 2.2  # from a colour as displayed to a reflectance


def link_names(text: str) -> list[str]:
    return [link.get("name", "") for link in fromstring(text).findall("link")]


def root_link(text: str) -> str:
    children = {child.get("link") for child in fromstring(text).findall("joint/child")}
    return next(name for name in link_names(text) if name not in children)


def link_after(text: str, joint: str) -> str:
    """The link that this joint moves or, with no such joint, the root."""
    for child in fromstring(text).findall(f"joint[@name='{joint}']/child"):
        return child.get("link", "")
    return root_link(text)


def link_meshes(file: str, text: str) -> dict[str, Mesh]:
    """Each in the body's own frame, with every joint at zero. `text` has passed `check_urdf`."""
    robot = fromstring(text)
    tag = "visual" if robot.findall("link/visual") else "collision"
    meshes = {}
    for link in robot.findall("link"):
        name = link.get("name", "")
        try:
            if shapes := [_shape(robot, each).placed(_origin(each)) for each in link.findall(tag)]:
                meshes[name] = join(*shapes).placed(_link_frame(robot, name))
        except ValueError as error:
            raise InputError(f"{file}, link {name}: {error}") from None
    if not meshes:
        raise InputError(f"{file} has nothing to draw; give a link a <visual> or a <collision>")
    return meshes


def _link_frame(robot: Element, name: str) -> Pose:
    for joint in robot.findall("joint"):
        parent, child = (joint.findall(end)[0].get("link", "") for end in ("parent", "child"))
        if child == name:
            return _link_frame(robot, parent) @ _origin(joint)
    return Pose()


def _shape(robot: Element, holder: Element) -> Mesh:
    shape, finish = holder.find("geometry/*"), _finish(robot, holder.find("material"))
    if shape is None or shape.tag not in ("mesh", "box", "sphere", "cylinder", "capsule"):
        raise ValueError("give each <geometry> a box, cylinder, capsule, sphere or mesh")
    if shape.tag == "mesh":
        return read_mesh(shape.get("filename", ""), finish, _vector(shape, "scale", "1 1 1"))
    if shape.tag == "box":
        x, y, z = (size / 2 for size in _sizes(shape, "size", 3))
        return box((-x, -y, -z), (x, y, z), finish, 0.1 * min(x, y, z))
    (radius,) = _sizes(shape, "radius", 1)
    if shape.tag == "sphere":
        return ball((0.0, 0.0, 0.0), radius, finish, 24)
    half = _sizes(shape, "length", 1)[0] / 2
    ends = (-half, half) if shape.tag == "capsule" else ()
    caps = (ball((0.0, 0.0, z), radius, finish, 24) for z in ends)
    return join(cylinder(radius, -half, half, finish, 32), *caps)


def _finish(robot: Element, material: Element | None) -> Finish:
    """A material may give its colour, or only name one that does."""
    if material is None:
        return SATIN
    namesakes = (
        each for each in robot.iter("material") if each.get("name") == material.get("name")
    )
    for colour in (found for each in (material, *namesakes) for found in each.findall("color")):
        red, green, blue, _ = (min(abs(n), 1.0) ** GAMMA for n in _numbers(colour, "rgba", 4))
        return Finish((red, green, blue), 0.45)
    return SATIN


def _origin(holder: Element) -> Pose:
    origin = holder.find("origin")
    if origin is None:
        return Pose()
    roll, pitch, yaw = _vector(origin, "rpy", "0 0 0")
    turn = multiply(about(Z, yaw), multiply(about(Y, pitch), about(X, roll)))
    return Pose(_vector(origin, "xyz", "0 0 0"), turn)


def _vector(element: Element, name: str, default: str) -> Vec:
    x, y, z = _numbers(element, name, 3, default)
    return x, y, z


def _sizes(element: Element, name: str, count: int) -> list[float]:
    sizes = _numbers(element, name, count)
    if min(sizes) <= 0:
        raise ValueError(f"<{element.tag}> needs a {name} above zero")
    return sizes


def _numbers(element: Element, name: str, count: int, default: str = "") -> list[float]:
    try:
        numbers = [float(word) for word in element.get(name, default).split()]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        wanted = "a number" if count == 1 else f"{count} numbers"
        raise ValueError(f"<{element.tag}> needs {wanted} for its {name}")
    return numbers
