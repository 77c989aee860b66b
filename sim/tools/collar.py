"""Setting the torque: twisting the handle against the head, with a hand on each."""

import math
from typing import Any

from ...models import events
from ...models.geometry.pose import Pose, Quat, conjugate, multiply, rotate, twist, unit, wrap
from ...models.geometry.shapes import GRIP_IN_WRENCH
from ...models.hands.twisting import TwistIntent
from ...models.mechanisms.collar import Collar
from ..hands.hold import Grip
from ..hands.live_hand import LiveHand
from .body import DETENT_FORCE
from .control import Control, ControlledTool, Switches

IN_SIGHT = math.cos(math.radians(45))  # of the angle from the head's own axis to the scale


class CollarTwist(Control):
    """Turns the collar by the deliberate part of one hand's twist against the other."""

    def __init__(self, tool: ControlledTool) -> None:
        super().__init__(tool)
        config = self.body.config
        self._collar, self._locked = Collar(config), config.lock_ring
        self._axis = rotate(GRIP_IN_WRENCH, config.twist_axis)
        self._intent: TwistIntent | None = None
        self._begun = False
        self._start: Quat | None = None
        self._measured = 0.0
        for name, position in self._detents().items():
            self.body.joints[name].start_at(position)
        self._move_collar()

    def switches(self) -> Switches:
        ring = {"lock_ring": (self.body.shape.lock_ring, self._work_ring)}
        return ring if self.body.config.lock_ring else {}

    def state(self) -> dict[str, Any]:
        locked = self._locked if self.body.config.lock_ring else None
        return {"torque_setting_nm": self.body.setting, "collar_locked": locked}

    def seat(self) -> None:
        self._stop()

    def reset(self) -> None:
        config = self.body.config
        self._stop()
        self._collar = Collar(config)
        if self._locked != config.lock_ring:
            self._locked = config.lock_ring
            self.body.report(events.CollarLocked, self._locked, None)
        if self.body.setting != config.torque_setting:
            self.body.report(events.TorqueSettingChanged, config.torque_setting, None)
            self._move_collar()
            self.body.refresh()

    def update(self, head: Pose | None) -> None:
        context, collar = self.context, self._collar
        turning, steering = self.tool.grips.leading, self.tool.grips.steering
        if not (turning and steering) or self.tool.engagement or self.tool.lights:
            self._stop()
            return
        if self._intent is None:
            self._intent, self._start = TwistIntent(context.config.hands.adjustment_twist), None
        hands = (steering.hand.pose.position, turning.hand.pose.position)
        twisted, seen = self._relative_twist(turning, steering), self._in_sight(head)
        roll = turning.hand.twist_about(rotate(self.body.pose.orientation, self._axis))
        turn = self._intent.update(context.time_s, twisted, roll, hands, seen)
        if not turn:
            return
        if self._locked:
            context.explain("The collar is locked. Pinch the ring at the handle's end to free it.")
            return
        if not self._begun:
            self._begun = True
            collar.take_hold()
            self.body.report(events.TorqueAdjustmentBegin, collar.setting)
        settings = collar.twist(turn)
        for setting in settings:
            self.body.report(events.TorqueSettingChanged, setting, turning.hand.side)
        if settings:
            self._move_collar()

    def _stop(self) -> None:
        if self._begun:
            self.body.report(events.TorqueAdjustmentEnd, self._collar.setting)
        self._intent, self._begun = None, False

    def _work_ring(self, hand: LiveHand) -> None:
        self._stop()
        self._locked = not self._locked
        self.body.report(events.CollarLocked, self._locked, hand.side)

    def _detents(self) -> dict[str, float]:
        config, setting = self.body.config, self._collar.setting
        travel, turn = Collar.offset_at(config, setting), Collar.angle_at(config, setting)
        return {"collar_travel": travel, "collar_twist": turn}

    def _move_collar(self) -> None:
        self.body.setting = self._collar.setting
        for name, position in self._detents().items():
            self.body.joints[name].hold(position, DETENT_FORCE, gain=0.1)

    def _in_sight(self, head: Pose | None) -> bool:
        scale = self.body.pose.apply((self.body.shape.collar_x, 0.0, 0.0))
        return head is None or -unit(head.locate(scale))[2] > IN_SIGHT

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
        axis = rotate(multiply(to_head, self.body.pose.orientation), self._axis)
        before = self._measured
        self._measured = twist(multiply(relative, conjugate(self._start)), axis)
        return wrap(self._measured - before)
