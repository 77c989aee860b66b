"""Setting a tool: its torque, and the way that it drives."""

import math
from collections.abc import Callable

from ....models import events
from ....models.enums import Direction, Mechanism
from ....models.geometry.pose import Pose, Z, clamp, multiply, shortest_arc
from ..puppet import Condition, Frames, OperatorStuckError, never
from .carrying import CarryingSkills
from .reaching import TRIES

INTO_THE_NOTCH = 0.3  # of a notch: how far the twist goes on after the scale reads right
LARGEST_STEP = 0.4  # of a notch in a frame, so that the eye misses none


class SettingSkills(CarryingSkills):
    """Twists the collar and flips the selector, with the tool in the hand and off any lug."""

    def set_torque(self, torque_nm: float) -> Frames:
        """Twists the handle against the head until the scale reads as near this as it can."""
        if self.box.config.wrench.has(Mechanism.CLICK) and self._way_to(torque_nm):
            yield from self._hold_in_front()
            yield from self.twist_collar(lambda: torque_nm)
            yield from self.rest(self.hand.other)

    def twist_collar(self, wanted: Callable[[], float], stay: Condition = never) -> Frames:
        """Watches the scale, and twists toward a setting that may change on the way. Both hands
        stay on for as long as `stay` says, and the one on the head is left there."""
        yield from self._grab(self.hand.other, f"{self.tool}.secondary_grip", self.habits.head_hold)
        hold, fruitless = self._present_hold(), 0
        while True:
            before = self.box.state.torque_setting_nm
            yield from self._twist_once(wanted, stay)
            yield from self._take_new_hold(hold, 0.15)
            if not self._way_to(wanted()):
                return
            now = self.box.state.torque_setting_nm
            fruitless = fruitless + 1 if abs(wanted() - now) >= abs(wanted() - before) else 0
            if fruitless >= TRIES:
                raise OperatorStuckError(f"the operator couldn't set {wanted():g} N·m")

    def set_direction(self, direction: Direction | str) -> Frames:
        if self.box.state.direction != Direction(direction):
            yield from self._hold_in_front()
            flipped = self.body.expects(events.DirectionChanged)
            yield from self._pinch(self.hand.other, f"{self.tool}.selector", flipped)
            yield from self.rest(self.hand.other)

    def _twist_once(self, wanted: Callable[[], float], stay: Condition) -> Frames:
        """As far as the wrist goes, or until the scale reads right."""
        body, config = self.body, self.box.config
        notch = math.tau / config.wrench.notches_per_revolution
        along = shortest_arc(Z, config.wrench.twist_axis)
        facing = multiply(self._site("primary_grip").orientation, along)
        axis = Pose(body.hands[self.hand].pose.position, facing)
        furthest = max(self.habits.wrist_twist, notch + config.hands.adjustment_twist)
        turned = run_on = 0.0
        while abs(turned) < furthest:
            most = min(self.habits.collar_speed * body.period, LARGEST_STEP * notch)
            if way := self._way_to(wanted()):
                step, run_on = way * most, way * INTO_THE_NOTCH * notch
            elif run_on or stay():
                step = clamp(run_on, -most, most)
                run_on -= step
            else:
                return
            turned += step
            body.turn_at_once(self.hand, axis, step)
            yield body.frame()

    def _way_to(self, torque_nm: float) -> int:
        """+1 to raise the setting, −1 to lower it, and 0 if no other notch is nearer."""
        wrench, setting = self.box.config.wrench, self.box.state.torque_setting_nm
        wanted = clamp(torque_nm, wrench.minimum_torque, wrench.maximum_torque)
        at_an_end = wanted in (wrench.minimum_torque, wrench.maximum_torque)
        near = 1e-6 if at_an_end else 0.501 * wrench.torque_per_notch
        return (wanted > setting + near) - (wanted < setting - near)
