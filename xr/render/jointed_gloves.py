"""Gloves that follow a bare hand's joints: a palm, a cuff, and a rigid piece for each bone."""

import math
from itertools import pairwise

from ...models.geometry.pose import Pose, multiply, shortest_arc, sub, unit
from ...models.hands.skeleton import DIGITS, PALM, Skeleton, palm_length
from ...urdf.meshes.hands import bone_sleeves, jointed_palm
from .batches import Catalogue, Draw, Slots, Tint

_BONES = [bone for digit in DIGITS for bone in pairwise(digit)]


class JointedGlove:
    """It suits either hand. Each piece is scaled to its own bone."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._span = catalogue.add(jointed_palm(), *bone_sleeves())

    def draw(self, slots: Slots, joints: Skeleton, grip: Pose, tint: Tint, size: float) -> Draw:
        """The joints are in the frame of `grip`."""
        first = slots.put(grip @ joints[PALM], tint, size * palm_length(joints))
        for start, end in _BONES:
            (position, orientation), back = joints[start], sub(joints[start][0], joints[end][0])
            aimed = multiply(shortest_arc(joints[start].z_axis, unit(back)), orientation)
            slots.put(grip @ Pose(position, aimed), tint, size * math.hypot(*back))
        return Draw(self._span, first)
