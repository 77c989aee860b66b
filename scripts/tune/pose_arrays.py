"""Poses of many attempts at once: `Pose`'s own arithmetic, with an array in each coordinate."""

from typing import Any

import numpy as np

from ...models.geometry.docking import Floats
from ...models.geometry.pose import Pose


def as_pose(positions: Floats, orientations: Floats) -> Pose:
    """From arrays with the coordinates in their last dimension."""
    parts: Any = (tuple(np.moveaxis(each, -1, 0)) for each in (positions, orientations))
    return Pose(*parts)


def stacked(coordinates: Any) -> Floats:
    """A position, axis or orientation of such a pose, as one array again."""
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1)


def quaternions(turns: Floats) -> Floats:
    """From rotation vectors."""
    angle = np.linalg.norm(turns, axis=-1, keepdims=True)
    return np.concatenate([turns * np.sinc(angle / (2 * np.pi)) / 2, np.cos(angle / 2)], axis=-1)


def normalised(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
