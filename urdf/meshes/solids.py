"""Solids made by stretching a skin over a stack of rings."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...models.geometry.pose import Pose, Vec, Y, Z, about, shortest_arc, sub, unit
from .finishes import Finish
from .mesh import Floats, Mesh, join

Profile = Sequence[tuple[float, float]]
Band = tuple[Profile, Finish]
Span = tuple[float, float] | float  # from one value to another, or so far each side of zero

ALONG_X = Pose(orientation=about(Y, math.pi / 2))  # lays a shape turned about Z along +X
POINT = 1e-6  # the radius of a ring that closes an end; a ring of none would have no tangent


def normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(-1, keepdims=True) + 1e-40))


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Floats:
    """Points from their coordinates. A row of them and a column make a stack of rings."""
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1)


def _creased(steps: Floats, crease: float) -> NDArray[np.int64]:
    """The indices along the first axis, with each sharp corner given twice."""
    heading = normalised(steps)
    sharp = (heading[1:] * heading[:-1]).sum(-1).mean(-1) < math.cos(crease)
    return np.repeat(np.arange(len(steps) + 1), np.concatenate([[1], 1 + sharp, [1]]))


def _slopes(points: Floats) -> Floats:
    """Longer steps count for more, so a flat face stays flat beside its rounded edge."""
    steps = points[1:] - points[:-1]
    slopes = np.zeros_like(points)
    slopes[1:] += steps
    slopes[:-1] += steps
    return slopes


def skin(rings: ArrayLike, finish: Finish, crease: float = 0.7, closed: bool = True) -> Mesh:
    """Rings that run anticlockwise and advance toward the viewer give an outward surface.

    A corner of more than `crease` radians is kept sharp. Unless `closed`, each ring is left open.
    """
    grid = np.asarray(rings, dtype=float)
    if closed:
        grid = np.concatenate([grid, grid[:, :1]], axis=1)
    across = grid.swapaxes(0, 1)
    sides = across[1:] - across[:-1]
    rows, columns = _creased(grid[1:] - grid[:-1], crease), _creased(sides, crease)
    seam = (normalised(sides[0]) * normalised(sides[-1])).sum(-1).mean()
    grid = grid[rows][:, columns]
    along, around = _slopes(grid), _slopes(grid.swapaxes(0, 1)).swapaxes(0, 1)
    if closed and seam >= math.cos(crease):
        around[:, 0] = around[:, -1] = around[:, 0] + around[:, -1]
    uv = np.zeros((*grid.shape[:2], 2))
    uv[..., 0] = columns / columns[-1]
    uv[1:, :, 1] = np.linalg.norm(grid[1:, 0] - grid[:-1, 0], axis=-1).cumsum()[:, None]
    width = len(columns)
    first = np.flatnonzero(np.diff(rows))[:, None] * width + np.flatnonzero(np.diff(columns))
    triangles = (first[..., None] + (0, 1, width + 1, 0, width + 1, width)).reshape(-1, 3)
    points, around, along = (array.reshape(-1, 3) for array in (grid, around, along))
    normals = normalised(np.cross(around, along))
    return Mesh.of(points, normals, normalised(around), uv.reshape(-1, 2), triangles, finish)


def circle(sides: int, radius: ArrayLike = 1.0) -> Floats:
    """An outline that begins on +X. Each of its points may have a radius of its own."""
    angles = np.arange(sides) * math.tau / sides
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=-1)


def polygon(corners: int, sides: int) -> Floats:
    """An outline of unit width across its flats, with a corner on +X, at `circle`'s angles."""
    step = math.tau / corners
    off_flat = (np.arange(sides) * math.tau / sides) % step - step / 2
    return circle(sides, 0.5 / np.cos(off_flat))


def ring(outline: Floats, z: ArrayLike) -> Floats:
    return xyz(outline[:, 0], outline[:, 1], z)


def extruded(
    levels: Sequence[tuple[Floats, ArrayLike]], finish: Finish, crease: float = 0.7
) -> Mesh:
    """Through each (outline, z)."""
    return skin([ring(*level) for level in levels], finish, crease)


def sweep(outline: Floats, profile: Profile, finish: Finish, crease: float = 0.7) -> Mesh:
    """An outline at each (scale, z). The solid is on the left of the profile's way."""
    return extruded([(outline * max(scale, POINT), z) for scale, z in profile], finish, crease)


def lathe(profile: Profile, finish: Finish, sides: int = 24, crease: float = 0.7) -> Mesh:
    """A profile of (radius, z) turned about Z."""
    return sweep(circle(sides), profile, finish, crease)


def banded(first: Band, *others: Band, sides: int = 24, crease: float = 0.7) -> Mesh:
    """A turned shape of several finishes. Each band's profile goes on from where the last ended."""
    bands = [([last[-1], *own], finish) for (last, _), (own, finish) in pairwise((first, *others))]
    return join(*(lathe(*each, sides, crease) for each in (first, *bands)))


def cylinder(
    radius: float, start: float, end: float, finish: Finish, sides: int = 16, bevel: float = 0.0
) -> Mesh:
    edge = [(radius, start), (radius, end)]
    if bevel:
        inner = radius - bevel
        edge = [(inner, start), (radius, start + bevel), (radius, end - bevel), (inner, end)]
    return lathe([(0, start), *edge, (0, end)], finish, sides, 0.9 if sides > 6 else 0.7)


def rod(start: Vec, end: Vec, radius: float, finish: Finish, sides: int = 10) -> Mesh:
    along = Pose(start, shortest_arc(Z, unit(sub(end, start))))
    return cylinder(radius, 0, math.dist(start, end), finish, sides).placed(along)


def tube(path: ArrayLike, radius: float, finish: Finish, sides: int = 12) -> Mesh:
    """Along a smooth path, with open ends."""
    points = np.asarray(path, dtype=float)
    ahead = normalised(np.gradient(points, axis=0))
    across = normalised(np.cross(ahead, np.eye(3)[abs(ahead).max(axis=0).argmin()]))
    frames = np.stack([across, np.cross(ahead, across)], axis=1)
    return skin(points[:, None] + radius * circle(sides) @ frames, finish, 1.2)


def curve(*handles: Vec, steps: int = 12) -> Floats:
    """Points along the Bézier curve from the first of these to the last."""
    points, share = np.array(handles)[:, None], np.linspace(0, 1, steps + 1)[:, None]
    while len(points) > 1:
        points = points[:-1] * (1 - share) + points[1:] * share
    return np.asarray(points[0])


def pierced(
    outline: Floats, holes: Sequence[Floats], front: float, back: float, finish: Finish
) -> Mesh:
    """A plate with holes through it. Each outline runs anticlockwise."""
    from scipy.spatial import Delaunay  # slow to load

    loops = [_divided(loop) for loop in (outline, *(hole[::-1] for hole in holes))]
    points, ends = np.concatenate(loops), np.concatenate([np.roll(each, 1, 0) for each in loops])
    triangles = Delaunay(points).simplices.astype(np.int64)
    middles = points[triangles].mean(axis=1, keepdims=True) @ (1, 1j)
    turns = np.angle((points @ (1, 1j) - middles) / (ends @ (1, 1j) - middles)).sum(axis=1)
    inside, along = triangles[turns > math.pi], np.tile((1.0, 0.0, 0.0), (len(points), 1))
    faces = (
        Mesh.of(ring(points, z), way * along[:, ::-1], along, points, inside[:, ::way], finish)
        for z, way in ((front, -1), (back, 1))
    )
    return join(*faces, *(extruded([(each, front), (each, back)], finish) for each in loops))


def _divided(loop: Floats, longest: float = 0.016) -> Floats:
    """With sides so short that a triangulation keeps them."""
    sides = zip(loop, np.roll(loop, -1, axis=0), strict=True)
    return np.concatenate(
        [np.linspace(a, b, math.ceil(math.dist(a, b) / longest), False) for a, b in sides]
    )


def ball(centre: Vec, radius: float, finish: Finish, sides: int = 12) -> Mesh:
    angles = np.linspace(0, math.pi, sides // 2 + 2)
    profile = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
    return lathe(profile, finish, sides, 1.2).moved(*centre)


def box(x: Span, y: Span, z: Span, finish: Finish, bevel: float = 0.0) -> Mesh:
    """A bevel shades as a rounded edge."""
    low, high = np.transpose([s if isinstance(s, tuple) else (-s, s) for s in (x, y, z)])
    middle, half = (high + low)[:2] / 2, (high - low)[:2] / 2
    signs = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1)])
    outline, levels = signs * half, [(0.0, low[2]), (0.0, high[2])]
    if bevel:
        cuts = bevel * np.array([(1, 0), (0, 1), (0, 1), (1, 0)] * 2)
        outline = signs.repeat(2, axis=0) * (half - cuts)
        levels = [(bevel, low[2]), (0, low[2] + bevel), (0, high[2] - bevel), (bevel, high[2])]
    walls = [(middle + outline * (1 - inset / half), z) for inset, z in levels]
    centre = middle + outline * POINT
    return extruded([(centre, low[2]), *walls, (centre, high[2])], finish, 0.95)
