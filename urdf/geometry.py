"""A URDF's shapes as triangles to draw, and as convex solids to collide."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..models.scene.parts import Box
from .cad.native import load_trimesh
from .cad.reading import GAMMA, read_shapes
from .cad.surface import Floats, Surface, carried, convex_hull
from .parsing import Geometry

MOST_DRAWN = 150_000  # triangles of one body; any more are simplified
FEWEST_DRAWN = 200  # that one of its shapes is simplified to
HULLS_A_MESH = (4, 32)  # the fewest and the most
HULLS_A_BODY = 96
SLIVER = 0.0005  # m: no thinner piece is cut off
_simplified, _hulls = lru_cache(64)(Surface.simplified), lru_cache(64)(Surface.hulls)


class ConvexSolid(NamedTuple):
    """The `corners` of a primitive, or of one hull of a mesh, in the body's frame."""

    shape: Geometry
    corners: Floats


def surface_of(shape: Geometry, most: int | None = None) -> Surface:
    """In the body's frame, in at `most` so many triangles. A file's colours win over the URDF's."""
    if shape.kind == "mesh":
        whole = read_shapes(shape.file).whole
        surface = (_simplified(whole, most) if most else whole).placed(shape.pose, shape.sizes)
    else:
        surface = _primitive(shape.kind, shape.sizes).placed(shape.pose)
    return surface.painted(np.clip(shape.colour, 0, 1) ** GAMMA) if shape.colour else surface


def light_surfaces(shapes: Sequence[Geometry]) -> list[Surface]:
    """Of one body's shapes, which give up triangles in proportion if they have too many."""
    counts = [len(surface_of(shape).faces) for shape in shapes]
    share = MOST_DRAWN / max(sum(counts), 1)
    most = (max(int(share * count), FEWEST_DRAWN) for count in counts)
    return list(map(surface_of, shapes, most))


def convex_solids(shapes: Sequence[Geometry], pockets: Sequence[Box] = ()) -> list[ConvexSolid]:
    """A mesh's hulls fill its small hollows, so the `pockets` that must be open are cut out."""
    meshes = sum(shape.kind == "mesh" for shape in shapes)
    most = int(np.clip(HULLS_A_BODY // max(meshes, 1), *HULLS_A_MESH))
    solids = []
    for shape in shapes:
        if shape.kind != "mesh":
            solids.append(ConvexSolid(shape, surface_of(shape).vertices))
            continue
        hulls = _hulls(_simplified(read_shapes(shape.file).whole, MOST_DRAWN), most)
        hulls = [carried(corners * shape.sizes, shape.pose) for corners in hulls]
        for pocket in pockets:
            hulls = [piece for corners in hulls for piece in _without(corners, pocket)]
        solids += [ConvexSolid(shape, corners) for corners in hulls]
    return solids


def _without(corners: Floats, pocket: Box) -> list[Floats]:
    """A convex solid less a box, as the convex pieces that lie beyond each face in turn."""
    frame, half = pocket
    inside, pieces = carried(corners, frame.inverse()), []
    if (inside.min(axis=0) > half).any() or (-inside.max(axis=0) > half).any():
        return [corners]
    for axis, side in product((2, 0, 1), (1, -1)):
        beyond = side * inside[:, axis] - half[axis]
        if beyond.min() > -SLIVER:
            return [corners]
        if beyond.max() > SLIVER:
            pieces.append(carried(_cut(inside, beyond), frame))
            inside = _cut(inside, -beyond)
    return pieces


def _cut(corners: Floats, heights: Floats) -> Floats:
    """What is left above a plane, given each corner's height over it."""
    above, below = corners[heights > 0, None], corners[heights <= 0]
    high, low = heights[heights > 0, None], heights[heights <= 0]
    crossings = above + (high / (high - low))[..., None] * (below - above)
    hull = convex_hull(np.concatenate([above[:, 0], crossings.reshape(-1, 3)]))
    return np.asarray(hull.points[hull.vertices])


@lru_cache(maxsize=64)
def _primitive(kind: str, sizes: tuple[float, ...]) -> Surface:
    creation = load_trimesh().creation
    if kind == "box":
        mesh = creation.box(sizes)
    elif kind == "cylinder":
        mesh = creation.cylinder(*sizes, sections=32)
    elif kind == "capsule":
        mesh = creation.capsule(sizes[1], sizes[0], (12, 12))
    else:
        mesh = creation.icosphere(2, sizes[0])
    colours = np.full(mesh.faces.shape, np.nan)
    return Surface("", kind, np.array(mesh.vertices), np.array(mesh.faces), colours)
