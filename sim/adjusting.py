"""Setting the torque: twisting the handle against the head, with a hand on each."""

from enum import Enum, auto

from ..models.events import TorqueAdjustmentBegin, TorqueAdjustmentEnd, TorqueSettingChanged
from ..models.geometry.pose import Quat, conjugate, multiply, rotate, twist, wrap
from ..models.geometry.shapes import GRIP_IN_WRENCH
from .context import Context
from .grips import Grip, Grips
from .wrench import Wrench


class Stage(Enum):
    IDLE = auto()
    HELD = auto()  # in two hands, but not yet twisted on purpose
    TURNING = auto()


class Adjusting:
    def __init__(self, context: Context, wrench: Wrench, grips: Grips) -> None:
        self._context, self._wrench, self._grips = context, wrench, grips
        self._axis = rotate(GRIP_IN_WRENCH, context.config.wrench.twist_axis)
        self._stage = Stage.IDLE
        self._twist = 0.0  # not yet passed on to the collar
        self._start: Quat | None = None
        self._measured = 0.0

    def update(self, at_lug: bool) -> None:
        context, collar = self._context, self._wrench.collar
        primary, secondary = self._grips.primary, self._grips.secondary
        if at_lug or not (primary and secondary and context.config.wrench.click):
            self.stop()
            return
        if self._stage is Stage.IDLE:
            self._stage, self._twist, self._start = Stage.HELD, 0.0, None
        self._twist += self._relative_twist(primary, secondary)
        if self._stage is Stage.HELD:
            if abs(self._twist) < context.config.hands.adjustment_twist:
                return
            self._stage = Stage.TURNING
            collar.take_hold()
            context.events.append(TorqueAdjustmentBegin(context.time_s, collar.setting))
        settings, self._twist = collar.twist(self._twist), 0.0
        for setting in settings:
            context.events.append(TorqueSettingChanged(context.time_s, setting, primary.hand.side))
        if settings:
            self._wrench.move_trim()

    def stop(self) -> None:
        if self._stage is Stage.TURNING:
            setting = self._wrench.collar.setting
            self._context.events.append(TorqueAdjustmentEnd(self._context.time_s, setting))
        self._stage = Stage.IDLE

    def _relative_twist(self, primary: Grip, secondary: Grip) -> float:
        """How much further the one hand has turned, as the other sees it, about the axis.

        It is measured from a fixed start. Adding up each frame's turn would count a circling wrist.
        """
        handle, head = primary.hand, secondary.hand
        to_head = conjugate(head.pose.orientation)
        relative = multiply(to_head, handle.pose.orientation)
        trusted = handle.tracked and head.tracked and not (handle.jumped or head.jumped)
        if self._start is None or not trusted:
            self._start, self._measured = relative, 0.0
        axis = rotate(multiply(to_head, self._wrench.body.pose.orientation), self._axis)
        before = self._measured
        self._measured = twist(multiply(relative, conjugate(self._start)), axis)
        return wrap(self._measured - before)
