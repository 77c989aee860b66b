"""Triangles with smooth normals and a finish at each vertex."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...models.geometry.pose import Pose
from ..cad.surface import Indices, axes_of
from .finishes import Finish

POSITION, NORMAL, TANGENT, UV = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11)
COLOUR, SURFACE = slice(11, 14), slice(14, 18)  # the surface: roughness, metal, glow, pattern
COLUMNS = 18
Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Mesh:
    """One row a vertex, in the columns above. Triangles are anticlockwise from outside."""

    vertices: Floats
    triangles: Indices

    @classmethod
    def of(
        cls,
        positions: Floats,
        normals: Floats,
        tangents: Floats,
        uv: Floats,
        triangles: Indices,
        finish: Finish,
    ) -> Mesh:
        """`uv` is the share of the way round and the metres along."""
        vertices = np.empty((len(positions), COLUMNS))
        vertices[:, POSITION], vertices[:, NORMAL] = positions, normals
        vertices[:, TANGENT] = tangents
        if finish.around:
            vertices[:, UV] = uv * (finish.around, 1 / finish.tile)
        else:
            in_face = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(normals).argmax(axis=1)]
            vertices[:, UV] = np.take_along_axis(positions, in_face, axis=1) / finish.tile
        vertices[:, COLOUR] = finish.colour
        vertices[:, SURFACE] = finish.roughness, finish.metal, finish.glow, finish.pattern
        return cls(vertices, triangles)

    @classmethod
    def empty(cls) -> Mesh:
        return cls(np.empty((0, COLUMNS)), np.empty((0, 3), np.int64))

    @property
    def positions(self) -> Floats:
        return self.vertices[:, POSITION]

    def placed(self, *poses: Pose) -> Mesh:
        """A copy in each of these frames."""
        copies = []
        for pose in poses:
            vertices, turn = self.vertices.copy(), axes_of(pose)
            for columns in (POSITION, NORMAL, TANGENT):
                vertices[:, columns] = vertices[:, columns] @ turn
            vertices[:, POSITION] += pose.position
            copies.append(Mesh(vertices, self.triangles))
        return join(*copies)

    def moved(self, x: ArrayLike = 0.0, y: ArrayLike = 0.0, z: ArrayLike = 0.0) -> Mesh:
        """Given several values for an axis, there is a copy at each; for two axes, a grid."""
        return self.placed(*map(Pose, product(np.ravel(x), np.ravel(y), np.ravel(z))))

    def mirrored(self, axis: int = 0) -> Mesh:
        """Reflected in X, or in the axis of this number."""
        vertices = self.vertices.copy()
        vertices[:, [each.start + axis for each in (POSITION, NORMAL, TANGENT)]] *= -1
        return Mesh(vertices, self.triangles[:, ::-1])

    def repeated(self, count: int) -> Mesh:
        """So many copies, evenly round +Z."""
        return self.placed(*(Pose().turned(2 * np.pi * n / count) for n in range(count)))


def join(*meshes: Mesh) -> Mesh:
    meshes = meshes or (Mesh.empty(),)
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))
