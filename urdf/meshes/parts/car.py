"""A small hatchback on a two-post lift. Its right front wheel is the scene's.

It is made upright, with X toward its nose, Y across it from the wheel's face and Z up from the
wheel's middle, and is then turned into the part's frame.
"""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ....models.geometry.shapes import NutShape
from ....models.scene import Scene
from ....models.scene.parts import Component, StudCircle
from ....models.scene.room import WHEEL_WIDTH
from .. import finishes
from ..fasteners import nut
from ..finishes import BLUE_PAINT, CHASSIS_PAINT, CHROME, DARK_PAINT, HOLE, RUBBER, Finish, Pattern
from ..forging import SIDE_VIEW, arc
from ..furniture import base_plate, leg
from ..look import PartLook, Support
from ..mesh import NORMAL, Floats, Mesh, join
from ..solids import box, rod, skin, tube, xyz
from .suspension import ball_joints, wishbone
from .wheels import WheelRadii, tyre, wheel

PAINT = Finish((0.62, 0.17, 0.015), 0.22, 0.15)
SEAM = Finish((0.16, 0.04, 0.004), 0.8)
GLASS = Finish((0.02, 0.03, 0.04), 0.05, 0.4)
UNDERSEAL = Finish((0.03, 0.03, 0.032), 0.9)
GRILLE = Finish((0.03, 0.03, 0.033), 0.5, pattern=Pattern.RIBS, tile=0.025)
HEADLAMP = Finish((0.8, 0.85, 0.9), 0.1, 0.5, 0.3)
TAIL_LAMP = Finish((0.4, 0.005, 0.005), 0.1, glow=0.2)
WHEELBASE, WIDTH, SIDE, SILL, WELL = 2.15, 1.26, 0.015, -0.12, 0.34
NOSE, TAIL = 0.53, -2.65
FRONT_CORNER, REAR_CORNER = 0.385, -2.535  # where the straight side ends
DOOR = (-1.46, -0.45)
WAIST = ((TAIL, -0.45, -0.2, 0.05, 0.3, 0.45, NOSE), (0.6, 0.57, 0.555, 0.53, 0.48, 0.43, 0.37))
# Each ring of the body: how far it is drawn in, and its height above the axle or under the waist.
_LOW_RINGS = ((0.025, SILL), (0.005, -0.04), (0.0, 0.0), (0.0, 0.09), (0.0, 0.15), (0.0, 0.19))
_HIGH_RINGS = (
    (0.0, 0.16),
    (0.004, 0.1),
    (0.015, 0.045),
    (0.04, 0.012),
    (0.09, -0.008),
    (0.25, -0.03),
    (0.45, -0.04),
)
# Round half the cabin from the tail: x and y from the middle at its foot and its roof, and the
# finish from there on.
_CABIN = (
    (-2.6, 0.0, -2.33, 0.0, GLASS),
    (-2.585, 0.25, -2.32, 0.2, GLASS),
    (-2.555, 0.45, -2.3, 0.37, PAINT),
    (-2.51, 0.53, -2.26, 0.43, PAINT),
    (-2.42, 0.56, -2.2, 0.455, PAINT),
    (-2.24, 0.565, -2.08, 0.46, GLASS),
    (-1.5, 0.57, -1.52, 0.465, DARK_PAINT),
    (-1.42, 0.57, -1.45, 0.465, GLASS),
    (-0.54, 0.565, -1.05, 0.46, PAINT),
    (-0.46, 0.555, -1.0, 0.45, PAINT),
    (-0.41, 0.51, -0.96, 0.41, GLASS),
    (-0.33, 0.28, -0.915, 0.22, GLASS),
    (-0.3, 0.0, -0.9, 0.0, GLASS),
)
POSTS = ((-1.2, -0.22), (-1.2, WIDTH + 0.16))
POST_HEIGHT = 2.4


def _bodywork(arch: float) -> Mesh:
    """`arch` is the radius of its wheel arches. Its body and its cabin are each one skin. Windows,
    lamps and seams are only paint on its panels, so there are no gaps between them."""
    handle = box((-1.4, -1.27), (0.0, 0.04), (0.44, 0.465), CHROME, 0.006)
    mirror = box((-0.62, -0.57), (-0.05, 0.11), (0.6, 0.69), DARK_PAINT, 0.018)
    trims = _arch_trim(arch).moved(x=(0.0, -WHEELBASE))
    half = join(_lower(arch), _cabin(), handle, mirror, trims).moved(y=-WIDTH / 2)
    plate = box(0.01, 0.2, (0, 0.085), finishes.WHITE_PAINT)
    plates = plate.moved(NOSE - 0.004, 0, 0.1), plate.moved(TAIL + 0.004, 0, 0.24)
    return join(half, half.mirrored(1), *plates).moved(y=WIDTH / 2)


def _panelled(rings: Floats, paints: Mapping[Finish, NDArray[np.bool_]]) -> Mesh:
    """One smooth skin, in `PAINT` but for the panels that each other finish has."""
    pieces, left = [], np.ones(np.subtract(rings.shape[:2], 1), bool)
    for finish, chosen in (*paints.items(), (PAINT, left)):
        whole = skin(rings, finish, math.pi, closed=False)
        used, triangles = np.unique(whole.triangles[(chosen & left).repeat(2)], return_inverse=True)
        pieces.append(Mesh(whole.vertices[used], triangles.reshape(-1, 3)))
        left &= ~chosen
    return join(*pieces)


def _lower(arch: float) -> Mesh:
    """The near half, up to the waist, with its floor and its wheel wells."""
    round_arch = [*(arch * np.cos(np.linspace(0, math.pi, 21))), arch + 0.002, -arch - 0.002]
    seams = [edge + side for edge in DOOR for side in (0.0, 0.004)]
    straight = np.unique([*round_arch, *np.subtract(round_arch, WHEELBASE), *seams])
    turns, half = np.linspace(0, math.pi / 2, 15), WIDTH / 2 - SIDE
    out, across = np.sin(turns) ** 0.75, half * np.cos(turns).clip(0) ** 0.75
    rear = REAR_CORNER + (TAIL - REAR_CORNER) * out
    front = FRONT_CORNER + (NOSE - FRONT_CORNER) * out
    x = np.concatenate([rear[::-1], straight, front])
    y = np.concatenate([across[::-1], np.full_like(straight, half), across])
    inset, level = np.array([*_LOW_RINGS, *_HIGH_RINGS, (half, -0.041)]).T[..., None]
    xs = x - inset * np.interp(x, (TAIL, -2.0, -0.4, NOSE), (-1, 0, 0, 1))
    is_high = np.arange(len(level))[:, None] >= len(_LOW_RINGS)
    zs = np.where(is_high, np.interp(xs, *WAIST) - level, level)
    rings = xyz(xs, WIDTH / 2 - y * (1 - inset / half), zs)

    row = np.arange(len(level) - 1)[:, None]
    x_mid, y_mid = (x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2
    is_nose, is_lamp = x_mid > FRONT_CORNER + 0.02, (row == 6) | (row == 7)
    paints = {
        DARK_PAINT: row < 1,
        GRILLE: is_nose & ((row == 2) & (y_mid < 0.45) | (row == 6) & (y_mid < 0.28)),
        HEADLAMP: is_nose & is_lamp & (y_mid > 0.33),
        TAIL_LAMP: (x_mid < REAR_CORNER) & is_lamp & (y_mid > 0.4),
        SEAM: np.isin(x[:-1], DOOR) & (row > 0) & (row < 10),
    }
    body = _panelled(rings, paints)
    body.positions[:, 2] = np.maximum(body.positions[:, 2], _lip(body.positions[:, 0], arch))
    x, y, z = body.positions.T
    on_spine = np.isclose(y, WIDTH / 2) & np.isclose(z, np.interp(x, *WAIST) - level[-1])
    body.vertices[on_spine, NORMAL] = (0.08, 0.0, 1.0)  # the ring is folded flat there
    x, y, _ = rings[0].T
    lip, well = _lip(x, arch), np.maximum(y, WELL)
    under = (WIDTH / 2, SILL), (well, SILL), (well, lip), (y, lip)
    return join(body, skin([xyz(x, *each) for each in under], UNDERSEAL, 0.3, closed=False))


def _lip(x: Floats, arch: float) -> Floats:
    """The height of the body's lower edge."""
    from_axle = np.minimum(abs(x), abs(x + WHEELBASE))
    return np.where(from_axle < arch + 0.001, np.sqrt((arch**2 - from_axle**2).clip(0)), SILL)


def _cabin() -> Mesh:
    """The near half. Its foot is sunk in the body."""
    foot_x, foot_y, top_x, top_y = np.array([each[:4] for each in _CABIN]).T
    foot, top = np.interp(foot_x, *WAIST), 1.06 - 0.09 * (top_x + 1.55) ** 2
    rings = []
    for share in (-0.02, 0.09, 0.11, 0.5, 0.88, 0.9, 1.0):
        lean = share - 0.25 * share * (1 - share)
        x, y = foot_x + lean * (top_x - foot_x), foot_y + lean * (top_y - foot_y)
        rings.append(xyz(x, WIDTH / 2 - y, foot + share * (top - foot)))
    for size, rise in (0.92, 0.025), (0.6, 0.045), (0.0, 0.055):
        x = -1.55 + (top_x + 1.55) * (0.55 + 0.45 * size)
        rings.append(xyz(x, WIDTH / 2 - size * top_y, top + rise))
    panels, row = [each[4] for each in _CABIN[:-1]], np.arange(len(rings) - 1)[:, None]
    is_glass = np.array([each == GLASS for each in panels])
    is_window = np.array([each != PAINT for each in panels])
    paints = {GLASS: is_glass & (row > 1) & (row < 4), HOLE: is_window & (row > 0) & (row < 5)}
    return _panelled(np.array(rings), paints)


def _arch_trim(arch: float) -> Mesh:
    path = [(1.0, SILL / arch), *arc((0, 0), 1, 0, math.pi, 21), (-1.0, SILL / arch)]
    x, z = np.array(path).T[..., None]
    out, y = np.array([(-0.006, 0.05), (-0.006, 0.002), (0.02, 0.004), (0.026, 0.04)]).T
    return skin(xyz(x * (arch + out), y, z * (arch + out * (z > 0))), DARK_PAINT, closed=False)


def car_on_lift(part: Component, scene: Scene) -> PartLook:
    """The posts stay on the floor, while the arms rise with the car."""
    car = join(_bodywork(min(part.studs.tyre_radius + 0.05, 0.38)), _lift_arms()).placed(SIDE_VIEW)
    spots = [(part.home @ SIDE_VIEW).apply((x, y, 0.0))[:2] for x, y in POSTS]
    posts = join(*(leg((x, y, POST_HEIGHT), 0.075, BLUE_PAINT) for x, y in spots))
    feet = join(*(base_plate(x, y, 0.17, BLUE_PAINT) for x, y in spots))
    return PartLook(join(_suspension(), car, _other_wheels(part.studs)), Support(posts, feet))


def _lift_arms() -> Mesh:
    """A carriage on each post, and two arms from it to pads under the sill."""
    pieces, low = [], SILL - 0.075
    for (x, y), sill in zip(POSTS, (0.09, WIDTH - 0.09), strict=True):
        pieces.append(box(0.09, 0.09, (low - 0.04, 0.25), DARK_PAINT, 0.01).moved(x, y))
        for pad in (-0.5, -1.7):
            pieces.append(rod((x, y, low), (pad, sill, low), 0.04, finishes.SAFETY_YELLOW, 4))
            pieces.append(rod((pad, sill, low - 0.04), (pad, sill, SILL), 0.055, RUBBER, 14))
    return join(*pieces)


def _suspension() -> Mesh:
    """In the part's frame: wishbones to the upright, and a spring over its damper."""
    upper, lower = ball_joints((0.0, 0.0, 0.0))
    foot, top = np.array((-0.085, 0.14, 0.235)), np.array((-0.085, -0.36, 0.27))
    turns = np.linspace(0, 6 * math.tau, 73)
    along = foot + np.linspace(0.42, 0.97, len(turns))[:, None] * (top - foot)
    coil = along + 0.042 * xyz(np.cos(turns), 0, np.sin(turns))
    return join(
        wishbone(upper, ((-0.16, -0.15, WELL), (0.12, -0.15, WELL))),
        wishbone(lower, ((-0.17, 0.11, WELL), (0.15, 0.11, WELL)), 0.017),
        rod(tuple(foot), tuple(top), 0.011, CHROME),
        rod(tuple(foot), tuple((foot + top) / 2), 0.024, CHASSIS_PAINT),
        tube(coil, 0.0065, finishes.RED_PAINT, 6),
        rod((0, 0.06, 0.2), (0.04, 0.05, WELL), 0.008, CHASSIS_PAINT),
    )


def _other_wheels(studs: StudCircle) -> Mesh:
    """In the part's frame. Only a tyre shows of those on the far side."""
    radii = WheelRadii.of(studs)
    seated = (0.0, -studs.diameter / 2, -NutShape.of(studs.fastener).seat_height)
    nuts = nut(studs.fastener).moved(*seated).repeated(min(studs.number, 12))
    drum = rod((0, 0, 0.05), (0, 0, WHEEL_WIDTH), radii.rim, UNDERSEAL, 24)
    far = join(tyre(radii), drum).moved(z=WIDTH - WHEEL_WIDTH)
    near = join(wheel(studs), nuts, drum)
    return join(far, join(near, far).moved(x=-WHEELBASE))
