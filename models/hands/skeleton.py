"""A bare hand's joints, in the order and frames of OpenXR's `XR_EXT_hand_tracking`.

Each joint's −Z runs toward the fingertip, and its +Y out of the back of the hand.
"""

import math

from ..geometry.pose import Pose

Skeleton = tuple[Pose, ...]

JOINT_COUNT = 26
PALM, WRIST = 0, 1
# Each digit's joints, from inside the palm to the tip.
THUMB, INDEX, MIDDLE, RING, LITTLE = range(2, 6), *(range(n, n + 5) for n in (6, 11, 16, 21))
DIGITS = (THUMB, INDEX, MIDDLE, RING, LITTLE)


def palm_length(joints: Skeleton) -> float:
    """From the wrist to the middle knuckle: about 95 mm, and the same however the hand is held."""
    return math.dist(joints[WRIST].position, joints[MIDDLE[1]].position)
