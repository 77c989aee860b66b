"""Coloured triangles as they came from a file, and what is worked out from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...models.errors import InputError
from ...models.geometry.pose import Pose, X, Y, Z, rotate
from . import native

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

CREASE = math.radians(35)  # a sharper edge parts one smooth patch from the next
MOST_CORNERS = 200  # of a convex mesh that collides as it is


@dataclass(frozen=True, eq=False)
class Surface:
    """One body of a `file`. `colours` has each triangle's linear red, green and blue, which are
    NaN where the file gives none."""

    file: str
    name: str
    vertices: Floats
    faces: Indices
    colours: Floats

    @classmethod
    def joined(cls, surfaces: Sequence["Surface"]) -> "Surface":
        """It has the first one's name."""
        starts = np.cumsum([0, *(len(each.vertices) for each in surfaces)])
        return replace(
            surfaces[0],
            vertices=np.concatenate([each.vertices for each in surfaces]),
            faces=np.concatenate([each.faces + starts[n] for n, each in enumerate(surfaces)]),
            colours=np.concatenate([each.colours for each in surfaces]),
        )

    def placed(self, pose: Pose, scale: Sequence[float] = (1, 1, 1)) -> "Surface":
        faces = self.faces[:, ::-1] if math.prod(scale) < 0 else self.faces
        return replace(self, vertices=carried(self.vertices * scale, pose), faces=faces)

    def painted(self, colour: Sequence[float]) -> "Surface":
        """Where it has no colour of its own."""
        return replace(self, colours=np.where(np.isnan(self.colours), colour, self.colours))

    def welded(self) -> "Surface":
        """With one vertex wherever several coincide."""
        mesh = self._trimesh()
        mesh.merge_vertices()
        return replace(self, vertices=np.array(mesh.vertices), faces=np.array(mesh.faces))

    @cached_property
    def corners(self) -> Floats:
        return self.vertices[self.faces]

    @cached_property
    def areas(self) -> Floats:
        """Each triangle's, as a vector along its normal."""
        first, second, third = self.corners.swapaxes(0, 1)
        return np.asarray(np.cross(second - first, third - first) / 2)

    @cached_property
    def patches(self) -> Indices:
        """A label for each triangle, which it shares with those that it joins smoothly."""
        mesh, graph = self._trimesh(), native.load_trimesh().graph
        smooth = mesh.face_adjacency[mesh.face_adjacency_angles < CREASE]
        return np.asarray(graph.connected_component_labels(smooth, len(self.faces)), np.int64)

    def simplified(self, most: int) -> "Surface":
        """Each new triangle has the colour of the nearest old one."""
        if len(self.faces) <= most:
            return self
        from scipy.spatial import KDTree

        whole = self.welded()
        vertices, faces = self._run(native.simplify, whole.vertices, whole.faces, most)
        _, nearest = KDTree(whole.corners.mean(axis=1)).query(vertices[faces].mean(axis=1))
        faces, colours = faces.astype(np.int64), self.colours[nearest]
        return replace(self, vertices=vertices, faces=faces, colours=colours)

    def hulls(self, most: int) -> list[Floats]:
        """The corners of each of the convex solids that it collides as."""
        outer = convex_hull(self.vertices)
        volume = ((self.corners[:, 0] - self.vertices[0]) * self.areas).sum() / 3
        is_flat = outer.volume < 1e-5 * outer.area**1.5
        is_convex = abs(abs(volume) - outer.volume) < 0.002 * outer.volume
        whole = [outer.points[outer.vertices]]
        if is_flat or (is_convex and len(outer.vertices) <= MOST_CORNERS):
            return whole
        return self._run(native.decompose, self.vertices, self.faces, most) or whole

    def _trimesh(self) -> Any:
        return native.load_trimesh().Trimesh(self.vertices, self.faces, process=False)

    def _run(self, job: Any, *arguments: object) -> native.Arrays:
        try:
            return native.run_apart(job, *arguments)
        except native.NativeError as error:
            raise InputError(f"{self.file} {error}; export it again, more coarsely") from None


def carried(points: Floats, pose: Pose) -> Floats:
    """Points that are given in a frame, as seen from outside it."""
    return np.asarray(points @ axes_of(pose) + pose.position)


def axes_of(pose: Pose) -> Floats:
    """One a row."""
    return np.array([rotate(pose.orientation, axis) for axis in (X, Y, Z)])


def convex_hull(points: Floats) -> Any:
    """SciPy's, of any points at all: those that lie in a plane are given a little thickness."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return ConvexHull(points)
    except QhullError:
        shifts = np.vstack([np.zeros(3), np.eye(3)]) * 1e-6 * max(float(np.ptp(points)), 1.0)
        return ConvexHull((points[:, None] + shifts).reshape(-1, 3), qhull_options="QJ")
