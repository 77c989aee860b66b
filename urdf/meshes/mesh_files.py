"""A user's own OBJ or STL file. Only its shape is read: no material, and no other file."""

import io
import math
import warnings
from pathlib import Path

import numpy as np

from ...models.errors import InputError
from ...models.geometry.pose import Vec
from .finishes import SATIN, Finish
from .mesh import Floats, Mesh
from .solids import normalised

MOST_BYTES = 20_000_000
MOST_TRIANGLES = 100_000
CREASE = math.radians(35)  # a corner that is sharper stays sharp
_KINDS = (".obj", ".stl")


def read_mesh(path: str, finish: Finish = SATIN, scale: Vec = (1.0, 1.0, 1.0)) -> Mesh:
    corners = _corners(path) * scale
    if math.prod(scale) < 0:
        corners = corners[:, ::-1]
    normals = _smooth_normals(corners).reshape(-1, 3)
    tangents = normalised(np.cross(normals, (0.36, 0.48, 0.8)))
    count = len(normals)
    uv, triangles = np.zeros((count, 2)), np.arange(count, dtype=np.int64).reshape(-1, 3)
    return Mesh.of(corners.reshape(-1, 3), normals, tangents, uv, triangles, finish)


def _corners(path: str) -> Floats:
    """As (triangle, corner, axis)."""
    import trimesh  # slow to load, and most scenes have no file

    kind, data = Path(path).suffix.lower(), _contents(path)
    damaged = InputError(f"{path} has no sound triangles; export it again as OBJ or STL")
    if kind == ".obj":  # its names and comments may be in any encoding
        data = data.decode("utf-8-sig", errors="replace").encode()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            shape = trimesh.load_mesh(
                io.BytesIO(data), kind[1:], process=False, skip_materials=True
            )
            corners = np.array(shape.triangles, dtype=float)
    except Exception:  # its readers fail in many ways on a damaged file
        raise damaged from None
    if len(corners) > MOST_TRIANGLES:
        raise InputError(
            f"{path} has {len(corners):,} triangles; simplify it to {MOST_TRIANGLES:,} at most"
        )
    if corners.shape[1:] != (3, 3) or not corners.any() or not (abs(corners) < 1e9).all():
        raise damaged
    return corners


def _contents(path: str) -> bytes:
    file = Path(path)
    if file.suffix.lower() not in _KINDS:
        raise InputError(f"{path} can't be drawn; give an OBJ or STL file")
    try:
        if not file.is_file():
            raise InputError(f"{path}: no such file; put the mesh beside the file that names it")
        if file.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is too large: a mesh may be {MOST_BYTES / 1e6:g} MB at most")
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give an OBJ or STL file") from None


def _smooth_normals(corners: Floats) -> Floats:
    """At each corner, the mean of the faces that meet there, unless that is far from its own."""
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    faces = normalised(areas)[:, None].repeat(3, axis=1)
    points, shared = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    sums = np.zeros_like(points)
    np.add.at(sums, shared.ravel(), areas.repeat(3, axis=0))
    means = normalised(sums)[shared.ravel()].reshape(corners.shape)
    gentle = (means * faces).sum(-1, keepdims=True) > math.cos(CREASE)
    return np.where(gentle, means, faces)
