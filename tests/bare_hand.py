"""A bare hand's joints, posed as the gloves are: a second model of a hand beside Monado's."""

import numpy as np

from torquewrench.models import Pose
from torquewrench.models.enums import Side
from torquewrench.models.geometry.pose import X, conjugate
from torquewrench.models.view import HandShape
from torquewrench.urdf.meshes.hands import FINGERS, POSTURES, _joints

OPEN, FIST, PINCH = (POSTURES[shape] for shape in (HandShape.OPEN, HandShape.GRAB, HandShape.PINCH))
PINCH = PINCH._replace(
    thumb=((18, 54, -8), (-2, 20, -38), (-22, -14, -38), (-38, -42, -31))
)  # shut
PINCH_WITH_OTHERS_CURLED = PINCH._replace(bends=(PINCH.bends[0], *FIST.bends[1:]))
PINCH_WITH_OTHERS_OPEN = PINCH._replace(bends=(PINCH.bends[0], *OPEN.bends[1:]))
FIST_WITH_THUMB_ON_FINGERTIP = FIST._replace(thumb=(*FIST.thumb[:3], (-14, 18, -34)))
POINTING = FIST._replace(bends=(OPEN.bends[0], *FIST.bends[1:]))
_PALM_TURN = {Side.RIGHT: (0.5, 0.5, 0.5, 0.5), Side.LEFT: (0.5, -0.5, -0.5, 0.5)}


def skeleton(posture, share=1.0, side=Side.RIGHT, size=1.0, noise=0.0, start=OPEN):
    """Part of the way from one posture to another, in the gloves' grip frame. `noise` is in mm."""
    bends, thumb = (
        (1 - share) * np.array(a) + share * np.array(b)
        for a, b in zip(start[:2], posture[:2], strict=True)
    )
    fingers = [_joints(f, np.radians(bend)) for f, bend in zip(FINGERS, bends, strict=True)]
    points = (np.vstack([(31, 14, -5), (24, 76, 8), thumb, *fingers]) + noise) * size / 1000
    if side is Side.LEFT:
        points -= 2 * points * X
    return tuple(Pose(tuple(point.tolist()), conjugate(_PALM_TURN[side])) for point in points)
