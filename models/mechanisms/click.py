"""The break-over mechanism through one engagement. Angles are in the driving sense."""

import math
from enum import Enum, auto

from ..config.tool import ToolConfig
from ..geometry.pose import Vec, smoothstep
from ..geometry.shapes import ToolShape

RESET_SHARE = 0.2  # of the setting: below this load, the handle springs back
QUICKEST_FOLD = 0.035  # s
LEAST_SHARE = 0.05
KNOCK_SHARE = 0.2  # of the setting: the most torque that stopping the folding handle may take


def hinge_share(hand: Vec, hinge: Vec) -> float:
    """The moment at the hinge, for each N·m on the fastener. Points are in the fastener's frame,
    and the hand pulls at right angles to its own radius."""
    share = 1 - (hand[0] * hinge[0] + hand[1] * hinge[1]) / (hand[0] ** 2 + hand[1] ** 2)
    return max(share, LEAST_SHARE)


def trip_torque(setting: float, tool: ToolConfig, shape: ToolShape, share: float) -> float:
    """The fastener's torque at the click. The scale is true for a hand on the marked grip."""
    moment = setting * (1 + tool.calibration_error) * (1 - shape.hinge_x / shape.grip_x)
    return moment / share


class Toggle(Enum):
    """The state of the block that tips over at the click."""

    ARMED = auto()
    BROKEN = auto()


class Click:
    """`trip` is the load on the fastener at which the handle folds."""

    def __init__(self, wrench: ToolConfig, setting: float, inertia: float) -> None:
        self._wrench = wrench
        gentle = math.sqrt(6 * wrench.breakover_angle * inertia / (KNOCK_SHARE * setting))
        self._fold_time = max(gentle, QUICKEST_FOLD)
        self.trip = setting
        self.toggle = Toggle.ARMED
        self._fold_share = 0.0
        self._grace_left = 0.0
        self._hand_at_break = 0.0
        self._forgiven = 0.0

    def breaks_under(self, load: float, hand: float, unfelt_for: float = 0.0) -> bool:
        """Trips the toggle if this load reaches the setting. `hand` is where the hand is now, and
        the click reaches it `unfelt_for` later, at the end of the frame."""
        if self.toggle is Toggle.BROKEN or load < self.trip:
            return False
        self.toggle = Toggle.BROKEN
        self._grace_left = self._wrench.break_grace and self._wrench.break_grace + unfelt_for
        self._hand_at_break, self._forgiven = hand, 0.0
        return True

    def relax(self, pull: float) -> None:
        if pull < RESET_SHARE * self.trip and self._fold_share >= 1.0:
            self.toggle = Toggle.ARMED

    def fold(self, elapsed: float) -> float:
        """The hinge's angle, this much later."""
        if self.toggle is Toggle.BROKEN:
            self._fold_share = min(self._fold_share + elapsed / self._fold_time, 1.0)
        else:
            self._fold_share = max(self._fold_share - elapsed / (2 * self._fold_time), 0.0)
        return self._wrench.breakover_angle * smoothstep(self._fold_share)

    @property
    def giving(self) -> float:
        """From 1 at the break to 0 once the handle has folded."""
        return 1.0 - self._fold_share if self.toggle is Toggle.BROKEN else 0.0

    def travel_in_grace(self, hand: float, elapsed: float) -> float:
        """How much more of the hand's travel is forgiven.

        It goes by the farthest point reached, so that tremor doesn't add up.
        """
        if self._grace_left <= 0.0:
            return 0.0
        self._grace_left -= elapsed
        travel = min(hand - self._hand_at_break, self._wrench.break_grace_angle)
        more = max(travel - self._forgiven, 0.0)
        self._forgiven += more
        return more
