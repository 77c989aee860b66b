"""Gloved hands, in OpenXR's grip frame.

For the right hand, the back faces +X, the wrist is toward +Y and the thumb toward −Z. A fist closes
round the Z axis, and a pinch closes on the origin. The left hand is the mirror image.

The pieces of a glove that follows a bare hand are each in their own joint's frame instead.
"""

import math
from typing import NamedTuple

import numpy as np

from ...models.view import HandShape
from .finishes import Finish, Pattern
from .mesh import COLOUR, NORMAL, POSITION, Floats, Mesh, join
from .solids import circle, lathe, normalised, skin, xyz

GLOVE = Finish((0.03, 0.13, 0.4), 0.95, pattern=Pattern.WEAVE, tile=0.003, around=20)
PALM_COATING = (0.13, 0.14, 0.16)
CUFF = Finish((0.03, 0.032, 0.04), 1.0, pattern=Pattern.WEAVE, tile=0.004, around=44)
SLANT = 0.25  # a handle crosses the palm aslant, so the wrist leans toward the little finger
_OVAL = (np.sign(circle(20)) * np.abs(circle(20)) ** 0.75).T  # a palm's section, squarer than round


class Finger(NamedTuple):
    """A finger's build: its knuckle's place, its bones' lengths and its radius, in millimetres."""

    knuckle: tuple[float, float, float]
    bones: tuple[float, float, float]
    radius: float


class Posture(NamedTuple):
    """Each finger's three bends and its spread, in degrees; the thumb's joints, and the whole
    hand's shift, in millimetres."""

    bends: tuple[tuple[float, float, float, float], ...]
    thumb: tuple[tuple[float, float, float], ...]
    shift: tuple[float, float, float]


FINGERS = (
    Finger((31, -13, -30), (42, 25, 19), 9.6),
    Finger((33, -16, -10), (45, 28, 20), 9.8),
    Finger((32, -13, 10), (42, 26, 20), 9.3),
    Finger((29, -7, 28), (34, 20, 18), 8.3),
)
POSTURES = {
    HandShape.OPEN: Posture(
        ((14, 18, 10, -7), (17, 22, 12, -1), (20, 25, 13, 4), (22, 26, 14, 11)),
        ((20, 54, -8), (8, 28, -47), (-2, 3, -62), (-7, -19, -70)),
        (8, 12, 10),
    ),
    HandShape.GRAB: Posture(
        ((62, 72, 45, -3), (64, 74, 46, 0), (65, 72, 45, 1), (60, 66, 44, 3)),
        ((18, 54, -8), (-3, 36, -35), (-22, 15, -44), (-29, -7, -46)),
        (0, 0, 0),
    ),
    HandShape.PINCH: Posture(
        ((32, 42, 24, 0), (36, 48, 28, 1), (52, 74, 40, 3), (56, 76, 42, 6)),
        ((18, 54, -8), (-2, 32, -38), (-20, 7, -38), (-33, -14, -31)),
        (29, 34, 28),
    ),
}
# Sections of the palm and wrist: y, the middle's x and z, half thickness and half width, in mm.
_PALM = (
    (-25, 30, -7, 0.01, 21),
    (-22, 30, -5, 7, 31),
    (-9, 31.5, -1, 11.5, 39.5),
    (8, 31, 0, 13.5, 41),
    (30, 28.5, 0, 16, 40),
    (52, 25.5, 0, 18, 36),
    (68, 24.5, 0, 17.5, 29.5),
    (80, 24, 0, 17.5, 27.5),
)
_CUFF = (
    (76, 24, 0, 17, 27),
    (78, 24, 0, 20, 30),
    (104, 24, 0, 21, 30.5),
    (106, 24, 0, 19, 28.5),
    (103, 24, 0, 0.01, 0.01),
)
# A bare hand's palm and cuff, in the palm joint's frame: z, half thickness and half width, in mm.
_PALM_LENGTH = 95
_JOINTED_PALM = (
    (-30, 0.01, 20),
    (-26, 8, 30),
    (-12, 11.5, 37),
    (12, 13.5, 37),
    (36, 16, 33),
    (58, 17, 27),
)
_JOINTED_CUFF = ((52, 16, 26), (54, 19.5, 29.5), (80, 20.5, 30), (82, 18.5, 28), (79, 0.01, 0.01))
# For each digit, thumb first, each bone's length and its sleeve's radius at each joint, in mm.
_SLEEVES = (
    ((37, 30, 22), (17, 13.5, 11, 9.6)),
    ((62, 35, 22, 19), (11, 11, 10, 9.2, 8.4)),
    ((61, 38, 24, 20), (11, 11.2, 10.2, 9.3, 8.5)),
    ((56, 35, 22, 17), (11, 10.6, 9.6, 8.8, 8)),
    ((50, 26, 16, 15), (11, 9.6, 8.6, 7.8, 7.2)),
)


def right_hand(shape: HandShape, closed: float = 1.0) -> Mesh:
    """Part of the way from the open hand to a shape."""
    start, end = POSTURES[HandShape.OPEN], POSTURES[shape]
    bends, thumb, shift = (
        (1 - closed) * np.array(a) + closed * np.array(b) for a, b in zip(start, end, strict=True)
    )
    taper, bent = np.array([1.1, 1.12, 1, 0.92, 0.84]), zip(FINGERS, np.radians(bends), strict=True)
    digits = [_digit(_joints(finger, bend), finger.radius * taper) for finger, bend in bent]
    digits.append(_digit(np.vstack([(24, 66, 8), thumb]), np.array([13, 18, 13.5, 11, 9.6])))
    palm = skin(_sections(_PALM), GLOVE._replace(around=64), 1.5)
    _coat(palm, -palm.vertices[:, NORMAL.start])
    return join(palm, skin(_sections(_CUFF), CUFF, 1.0), *digits).moved(*shift / 1000)


def jointed_palm() -> Mesh:
    """A bare hand's palm and cuff, scaled to a palm of unit length."""

    def rings(table: tuple[tuple[float, ...], ...]) -> Floats:
        z, thick, wide = np.array(table).T[:, :, None] / 1000
        return xyz(wide * _OVAL[0], thick * _OVAL[1], z)

    palm = skin(rings(_JOINTED_PALM), GLOVE._replace(around=64), 1.5)
    _coat(palm, -palm.vertices[:, NORMAL.start + 1])
    return _to_unit(join(palm, skin(rings(_JOINTED_CUFF), CUFF, 1.0)), _PALM_LENGTH)


def bone_sleeves() -> list[Mesh]:
    """A round-ended sleeve for each bone, thumb first and base to tip, of unit length along −Z."""
    sleeves, dome = [], np.linspace(0, math.pi / 2, 4)
    for lengths, radii in _SLEEVES:
        for length, near, far in zip(lengths, radii, radii[1:], strict=False):
            profile = [(far * math.sin(a), -length - far * math.cos(a)) for a in dome]
            profile += [(near * math.cos(a), near * math.sin(a)) for a in dome]
            sleeve = lathe([(r / 1000, z / 1000) for r, z in profile], GLOVE, 12, 1.2)
            _coat(sleeve, -sleeve.vertices[:, NORMAL.start + 1])
            sleeves.append(_to_unit(sleeve, length))
    return sleeves


def _to_unit(mesh: Mesh, millimetres: float) -> Mesh:
    """It is made at its true size first, so that the weave is as fine as the other gloves'."""
    mesh.vertices[:, POSITION] *= 1000 / millimetres
    return mesh


def _joints(finger: Finger, bend: Floats) -> Floats:
    """From inside the palm to the fingertip."""
    curl, spread = np.cumsum(bend[:3]), math.sin(bend[3])
    bones = xyz(-np.sin(curl), -np.cos(curl), spread)
    knuckle = np.array(finger.knuckle)
    reach = np.cumsum(normalised(bones) * np.array(finger.bones)[:, None], axis=0)
    return np.vstack([knuckle * (0.95, 1, 0.85) + (0, 28, 0), knuckle, knuckle + reach])


def _digit(joints: Floats, radii: Floats) -> Mesh:
    """A tube through the joints, rounded at each of them and at the tip."""
    path = np.column_stack([joints, radii])
    points = [path[0]]
    for before, joint, after in zip(path, path[1:], path[2:], strict=False):
        entry, leave = joint + 0.28 * (before - joint), joint + 0.28 * (after - joint)
        points += [entry, (0.18 * (entry + leave) + 0.64 * joint) * (1, 1, 1, 1.03), leave]
    heading, radius = normalised(joints[-1] - joints[-2]), radii[-1]
    for angle in (0.0, 0.6, 1.1, 1.57):
        centre = joints[-1] + heading * radius * (math.sin(angle) - 0.5)
        points.append(np.append(centre, radius * math.cos(angle)))
    centres, sizes = np.array(points)[:, :3], np.array(points)[:, 3]
    along = normalised(np.gradient(centres, axis=0))
    back = normalised(np.cross((0.0, 0.0, 1.0), along))
    outline = circle(12)
    offsets = outline[:, :1] * back[:, None] + outline[:, 1:] * np.cross(along, back)[:, None]
    tube = skin((centres[:, None] + sizes[:, None, None] * offsets) / 1000, GLOVE, 3.0)
    _coat(tube, np.tile(-np.append(outline[:, 0], 1.0), len(centres)))
    return tube


def _sections(table: tuple[tuple[float, ...], ...]) -> Floats:
    y, x, z, thick, wide = np.array(table).T[:, :, None] / 1000
    z, across = z + SLANT * np.maximum(y - 0.008, 0), wide * _OVAL[1]
    return xyz(x + thick * _OVAL[0], y + SLANT * np.clip(y / 0.07, 0, 1) * across, z - across)


def _coat(mesh: Mesh, inward: Floats) -> None:
    """Dips the gripping side in rubber."""
    share = np.clip(inward * 4 - 1.6, 0, 1)[:, None]
    mesh.vertices[:, COLOUR] += share * (PALM_COATING - mesh.vertices[:, COLOUR])
