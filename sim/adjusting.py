"""Setting the torque: twisting the handle against the head, with a hand on each."""

import math

from ..models.events import TorqueAdjustmentBegin, TorqueAdjustmentEnd, TorqueSettingChanged
from ..models.geometry.pose import Pose, Quat, conjugate, multiply, rotate, twist, unit, wrap
from ..models.geometry.shapes import GRIP_IN_WRENCH
from ..models.hands.twisting import TwistIntent
from .context import Context
from .grips import Grip, Grips
from .wrench import Wrench

IN_SIGHT = math.cos(math.radians(45))  # of the angle from the head's own axis to the scale


class Adjusting:
    """Turns the collar by the deliberate part of one hand's twist against the other."""

    def __init__(self, context: Context, wrench: Wrench, grips: Grips) -> None:
        self._context, self._wrench, self._grips = context, wrench, grips
        self._axis = rotate(GRIP_IN_WRENCH, context.config.wrench.twist_axis)
        self._intent: TwistIntent | None = None
        self._begun = False
        self._start: Quat | None = None
        self._measured = 0.0

    def update(self, at_lug: bool, head: Pose | None) -> None:
        context, collar = self._context, self._wrench.collar
        turning, steering = self._grips.turning, self._grips.steering
        if at_lug or not (turning and steering and context.config.wrench.click):
            self.stop()
            return
        if self._intent is None:
            self._intent, self._start = TwistIntent(context.config.hands.adjustment_twist), None
        hands = (steering.hand.pose.position, turning.hand.pose.position)
        twisted, seen = self._relative_twist(turning, steering), self._in_sight(head)
        turn = self._intent.update(context.time_s, twisted, self._roll(turning), hands, seen)
        if not turn:
            return
        if not self._begun:
            self._begun = True
            collar.take_hold()
            context.events.append(TorqueAdjustmentBegin(context.time_s, collar.setting))
        settings = collar.twist(turn)
        for setting in settings:
            context.events.append(TorqueSettingChanged(context.time_s, setting, turning.hand.side))
        if settings:
            self._wrench.move_trim()

    def stop(self) -> None:
        if self._begun:
            setting = self._wrench.collar.setting
            self._context.events.append(TorqueAdjustmentEnd(self._context.time_s, setting))
        self._intent, self._begun = None, False

    def _in_sight(self, head: Pose | None) -> bool:
        scale = self._wrench.body.pose.apply((self._wrench.shape.collar_x, 0.0, 0.0))
        return head is None or -unit(head.locate(scale))[2] > IN_SIGHT

    def _roll(self, grip: Grip) -> float:
        hand = grip.hand
        turn = multiply(hand.pose.orientation, conjugate(hand.previous.orientation))
        return twist(turn, rotate(self._wrench.body.pose.orientation, self._axis))

    def _relative_twist(self, turning: Grip, steering: Grip) -> float:
        """How much further the one hand has turned, as the other sees it, about the axis.

        It is measured from a fixed start. Adding up each frame's turn would count a circling wrist.
        """
        handle, head = turning.hand, steering.hand
        to_head = conjugate(head.pose.orientation)
        relative = multiply(to_head, handle.pose.orientation)
        trusted = handle.tracked and head.tracked and not (handle.jumped or head.jumped)
        if self._start is None or not trusted:
            self._start, self._measured = relative, 0.0
        axis = rotate(multiply(to_head, self._wrench.body.pose.orientation), self._axis)
        before = self._measured
        self._measured = twist(multiply(relative, conjugate(self._start)), axis)
        return wrap(self._measured - before)
