"""What goes into the sandbox: two hands and, where there is one, a head."""

from dataclasses import dataclass

from ..enums import Side
from ..geometry.pose import Pose


@dataclass(frozen=True, slots=True)
class Hand:
    """OpenXR's grip pose in the world. `grab` is the grip button or a fist, and `pinch` the
    trigger or thumb to finger, each from 0 to 1."""

    pose: Pose
    grab: float = 0.0
    pinch: float = 0.0
    tracked: bool = True


@dataclass(frozen=True, slots=True)
class InputFrame:
    """One frame's input. The head looks along its −Z.

    `focused` is false while the system has the user's attention, which pauses the sandbox.
    `recentred` marks the first frame whose poses are in a shifted space.
    """

    time_s: float
    left: Hand
    right: Hand
    head: Pose | None = None
    focused: bool = True
    recentred: bool = False

    def hand(self, side: Side) -> Hand:
        return self.left if side is Side.LEFT else self.right
