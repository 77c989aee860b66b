"""The shapes of tools and castings: rounded plates, rings, jaws, drives, and handles along +X."""

import math

import numpy as np

from ...models.geometry.pose import Pose, X, about
from ...models.geometry.shapes import ToolShape
from .finishes import CHROME, STEEL, Finish
from .mesh import Floats, Mesh, join
from .solids import (
    ALONG_X,
    POINT,
    Band,
    Profile,
    ball,
    banded,
    circle,
    cylinder,
    extruded,
    normalised,
    polygon,
    ring,
    skin,
    sweep,
    xyz,
)

SIDE_VIEW = Pose(orientation=about(X, math.pi / 2))  # stands an outline of (x, z) up, facing −Y
FROM_BEHIND = Pose(orientation=about(X, math.pi))  # for a face that looks along −Z, with −Y up
FLATS_ON_AXES = Pose().turned(math.pi / 4)  # for a square
SWELL = [(0, 0), (0.8, 0), (0.95, 0.03), (0.8, 0.14), (0.95, 0.4), (1, 0.65), (0.9, 0.93)]
SWELL += [(0.65, 0.99), (0, 1)]  # of a grip that fills the palm


def arc(centre: tuple[float, float], radius: float, start: float, end: float, count: int) -> Floats:
    angles = np.linspace(start, end, count)
    return np.asarray(centre + radius * np.stack([np.cos(angles), np.sin(angles)], -1))


def pear(radius: float, tail: float, tail_radius: float) -> Floats:
    """The outline round a circle at the origin and a smaller one at x = `tail`."""
    meet = math.acos((radius - tail_radius) / tail)
    small = arc((tail, 0), tail_radius, -meet, meet, 11)
    return np.concatenate([small, arc((0, 0), radius, meet, math.tau - meet, 25)])


def rounded(width: float, height: float, radius: float, points: int = 6) -> Floats:
    """The outline of a rectangle with round corners, each of so many points."""
    x, y, turn = width / 2 - radius, height / 2 - radius, math.pi / 2
    corners = enumerate([(x, y), (-x, y), (-x, -y), (x, -y)])
    return np.concatenate([arc(at, radius, n * turn, (n + 1) * turn, points) for n, at in corners])


def plate(outline: Floats, low: float, high: float, edge: float, finish: Finish) -> Mesh:
    """A convex outline between two heights, with its edges rounded to the radius `edge`."""
    steps = normalised(np.roll(outline, -1, 0) - outline)
    inward = normalised(steps + np.roll(steps, 1, 0))[:, ::-1] * (-1, 1)
    bevel = [(outline + edge * inward, 0.0), (outline + 0.3 * edge * inward, 0.3), (outline, 1.0)]
    front = [(each, low + rise * edge) for each, rise in bevel]
    back = [(each, high - rise * edge) for each, rise in bevel[::-1]]
    return extruded([(_shut(outline), low), *front, *back, (_shut(outline), high)], finish, 0.9)


def slab(outline: Floats, front: float, back: float, finish: Finish, bevel: float = 0.001) -> Mesh:
    """An outline round the origin, from one depth to another, chamfered in front."""
    face = outline * (1 - bevel / np.abs(outline).max(axis=0))
    levels = [(face * POINT, front), (face, front), (outline, front + bevel), (outline, back)]
    return extruded([*levels, (face * POINT, back)], finish, 0.6)


def _shut(outline: Floats) -> Floats:
    """Drawn in to its middle, to close an end."""
    return np.asarray(outline.mean(axis=0) + POINT * (outline - outline.mean(axis=0)))


def band(
    outer: Floats, inner: Floats, low: float, high: float, finish: Finish, closed: bool = True
) -> Mesh:
    """The metal between two outlines of as many points: a ring or, if it is open, a jaw."""
    edge = 0.14 * (high - low)
    widths = np.linalg.norm(outer - inner, axis=1, keepdims=True)
    face = outer + normalised(inner - outer) * np.minimum(edge, widths / 2)
    layers = (inner, low), (face, low), (outer, low + edge), (outer, high - edge), (face, high)
    rings = [ring(outline, z) for outline, z in (*layers, (inner, high))]
    bore = skin([rings[-1], rings[0]], STEEL if closed else finish, 0.4, closed)
    return join(skin(rings, finish, 1.0, closed), bore)


def ring_radius(size: float) -> float:
    """Outside a ring that fits `size` across the flats."""
    return 0.72 * size + 0.0015


def twelve_point_ring(size: float, low: float, high: float, finish: Finish) -> Mesh:
    """Two hexagons, 30° apart, with a corner on +X."""
    corner, flat = 1 / math.sqrt(3), 0.5 / math.cos(math.pi / 12)
    hole = circle(24, (size + 0.0003) * np.tile([corner, flat], 12))
    return band(circle(24, ring_radius(size)), hole, low, high, finish)


def on_axis(shape: ToolShape, *bands: Band, sides: int = 32, crease: float = 0.7) -> Mesh:
    """Profiles of (radius, x), `banded` about the handle's centre line."""
    return banded(*bands, sides=sides, crease=crease).placed(ALONG_X).moved(z=shape.axis_z)


def loft(sections: list[tuple[float, float, float, float]], finish: Finish) -> Mesh:
    """Through rounded sections of (x, middle z, half width in y, half depth in z), with ends."""
    rings = []
    for x, z, half_y, half_z in sections:
        across, up = rounded(2 * half_y, 2 * half_z, 0.8 * min(half_y, half_z), 4).T
        rings.append(xyz(x, across, z + up))
    return skin([_shut(rings[0]), *rings, _shut(rings[-1])], finish, 0.9)


def moulded_grip(shape: ToolShape, finish: Finish, outline: Profile = SWELL) -> Mesh:
    """A handle's end, or a trim on it. `outline` is in shares of its radius and its length."""
    span = shape.length - shape.collar_x
    profile = [(r * shape.collar_radius, shape.collar_x + x * span) for r, x in outline]
    return on_axis(shape, (profile, finish), sides=20, crease=1.2)


def square_drive(drive: float, finish: Finish) -> Mesh:
    """The male square, from z = 0, with its detent ball."""
    length = 1.15 * drive
    profile = [(drive, 0), (drive, 0.9 * length), (0.8 * drive, length), (0, length)]
    square = sweep(polygon(4, 4), profile, finish, 0.5).placed(FLATS_ON_AXES)
    return join(square, ball((0, 0.4 * drive, 0.5 * length), 0.19 * drive, CHROME, 8))


def anvil(shape: ToolShape, depth: float, sides: int) -> Mesh:
    """A ratchet's square drive, on a shoulder that is sunk this far into its head."""
    shoulder = cylinder(0.78 * shape.drive, -depth, 0, STEEL, sides, 0.0004)
    return join(shoulder, square_drive(shape.drive, STEEL))
