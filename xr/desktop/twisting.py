"""Twisting the collar with both hands, a notch for each step of a wheel or a key."""

import math
from collections.abc import Callable

from ...models import events
from ...models.geometry.pose import Pose, Z, clamp, multiply, shortest_arc
from ...sim import Operator, Sandbox
from ...sim.operator import Frames
from .errands import RefusedError

WRIST_TWIST = math.radians(150)  # before the hand takes a new hold
TWIST_SPEED = 7.0
LINGER = 0.8  # s that both hands stay on, in case there is more


class Twisting:
    """`wanted` is the setting that the hands are working toward, while there is one."""

    def __init__(self, box: Sandbox, operator: Operator) -> None:
        self._box, self._body, self._hand = box, operator.body, operator.hand
        self._wrench = box.config.wrench
        self.wanted: float | None = None

    def ask(self, notches: int) -> None:
        wrench = self._wrench
        start = self._box.state.torque_setting_nm if self.wanted is None else self.wanted
        wanted = start + notches * wrench.torque_per_notch
        self.wanted = clamp(wanted, wrench.minimum_torque, wrench.maximum_torque)

    def twist(self, hurried: Callable[[], bool]) -> Frames:
        """With the wrench in the hand, and off any lug. It ends with the other hand still on."""
        box, body, hand = self._box, self._body, self._hand
        taken = body.expects(events.SecondaryGrip)
        yield from body.move(hand.other, box.site("wrench.secondary_grip"))
        yield from body.press(hand.other, grab=1.0)
        if not taken():
            raise RefusedError("The other hand missed the wrench's head. Try again.")
        grip = body.hands[hand].pose
        along = shortest_arc(Z, self._wrench.twist_axis)
        axis = Pose(grip.position, multiply(box.site("wrench.primary_grip").orientation, along))
        held = axis.inverse() @ grip
        step = min(TWIST_SPEED * body.period, 0.4 * math.tau / self._wrench.notches_per_revolution)
        turned = idle = 0.0
        began_at = box.state.torque_setting_nm
        while (way := self._way()) or (idle < LINGER and not hurried()):
            idle = 0.0 if way else idle + body.period
            turned += way * step
            body.put(hand, axis.turned(turned) @ held)
            yield body.frame()
            if abs(turned) > max(WRIST_TWIST, math.tau / self._wrench.notches_per_revolution):
                if box.state.torque_setting_nm == began_at:
                    raise RefusedError("The collar won't turn.")
                yield from self._regrip(grip)
                turned, began_at = 0.0, box.state.torque_setting_nm
        self.wanted = None
        yield from self._regrip(grip)
        yield from body.press(hand.other)

    def _way(self) -> int:
        wrench, setting = self._wrench, self._box.state.torque_setting_nm
        if self.wanted is None:
            return 0
        at_an_end = self.wanted in (wrench.minimum_torque, wrench.maximum_torque)
        near = 1e-6 if at_an_end else 0.501 * wrench.torque_per_notch
        return (self.wanted > setting + near) - (self.wanted < setting - near)

    def _regrip(self, grip: Pose) -> Frames:
        yield from self._body.press(self._hand)
        yield from self._body.move(self._hand, grip, seconds=0.12)
        yield from self._body.press(self._hand, grab=1.0)
