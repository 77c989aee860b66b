"""Putting the socket on a lug, pulling, and taking it off."""

import math

from ....models import events
from ....models.enums import Mechanism
from ....models.geometry.pose import Pose, about, multiply
from ....models.units import DEGREE
from ..paths import arc, reach, rough_arc
from ..puppet import Condition, Frames, OperatorStuckError, never
from .carrying import CarryingSkills
from .reaching import STAND_OFF, TRIES

RETURN_SPEED = 150 * DEGREE
SLACK = 10.0  # N·m
NEAR_THE_MARK = 0.012  # m along the handle, from the middle of the grip


class TurningSkills(CarryingSkills):
    """Works the held tool on a lug."""

    _stroke = 0.0  # how far into a driving stroke the handle is

    def approach(self, lug: str, gap_mm: float = 1000 * STAND_OFF) -> Frames:
        """Lines the end of the chain up with a lug, this far short of it, to begin a stroke."""
        self._stroke = 0.0
        level = self.handle_outward(self.box.site(f"{lug}.mount_point"))
        seated = level.turned(-self.box.state.direction.sign * self.habits.stroke / 2)
        for gap in (STAND_OFF, gap_mm / 1000):
            yield from self.bring_drive(seated.advanced(-gap))

    def seat(self, lug: str) -> Frames:
        if self.habits.carries_in_both:
            yield from self._steady()
            yield from self._roll_wrist()
        yield from self.approach(lug)
        engaged = self.body.expects(events.LugEngaged)
        yield from self._push_home(
            self.hand, f"{self.tool}.drive", f"{lug}.mount_point", +1, engaged
        )
        yield from self.body.wait(0.2)
        yield from self._steady()
        if self.habits.minds_the_mark and abs(self.off_the_mark) > NEAR_THE_MARK:
            yield from self._regrip()

    def swing(self, degrees: float, speed_deg_s: float = 30.0) -> Frames:
        """Swings the seated handle; positive is the way that the ratchet drives."""
        yield from self._swing(degrees * DEGREE, speed_deg_s * DEGREE)

    def tighten(self, speed_deg_s: float | None = None, until_nm: float | None = None) -> Frames:
        """Ratchets until the click, and stops a reaction time after it.

        It pulls at the speed of its habit unless told otherwise. With `until_nm`, or with a plain
        ratchet, it goes by the bench's dial instead.
        """
        box, body, habits = self.box, self.body, self.habits
        speed = DEGREE * speed_deg_s if speed_deg_s else body.random.uniform(*habits.pull_speeds)
        clicked = body.expects(events.TorqueBreak)
        failed = body.expects(events.StudFailed, events.LugDisengaged)
        dial = until_nm or (
            math.inf if box.config.wrench.has(Mechanism.CLICK) else box.config.target_torque
        )

        def done() -> bool:
            return clicked() or failed() or box.sample.simulated_torque_nm >= dial

        dropped, regrips = body.expects(events.WrenchRelease), habits.regrip_chance > 0
        yield from self.ratchet(lambda: done() or (dropped() and not regrips), speed / DEGREE)
        if clicked():
            yield from self._swing(speed * body.random.uniform(*habits.reaction_times), speed)
        yield from body.wait(0.1)
        yield from self.swing(-7.0, 60.0)

    def ratchet(self, until: Condition, speed_deg_s: float = 30.0) -> Frames:
        """Drives the seated tool, stroke after stroke, and stops dead when `until` is true."""
        config, habits = self.box.config, self.habits
        turns = config.wheel.rundown / config.fastener.pitch + 2
        for _ in range(math.ceil(2 * turns * math.tau / habits.stroke)):
            if habits.regrip_chance and self.body.random.random() < habits.regrip_chance:
                yield from self._regrip()
            yield from self._swing(habits.stroke - self._stroke, speed_deg_s * DEGREE, until)
            if until():
                return
            yield from self._swing(-self._stroke, RETURN_SPEED)
        raise OperatorStuckError("the operator ratcheted on and on, and never got there")

    def leave(self) -> Frames:
        """Pulls the socket off its lug."""
        for _ in range(TRIES):  # a loaded socket binds
            if self.box.sample.simulated_torque_nm > SLACK:
                yield from self.swing(-4.0, 60.0)
        steadies, other = self.body.together, self.hand.other
        if steadies and not self.habits.carries_in_both:
            yield from self.rest(other)
        back = self.box.config.wrench.disengage_distance + 0.03
        yield from self.body.shift(self.hand, self.box.layout.wheel.z_axis, -back)
        yield from self.body.wait(0.15)
        if steadies and self.habits.carries_in_both:
            yield from self.rest(other)

    def _swing(self, angle: float, speed: float, until: Condition = never) -> Frames:
        state, body, habits = self.box.state, self.body, self.habits
        if state.engaged_lug is None:
            return
        lug, began = self.box.site(f"{state.engaged_lug}.mount_point"), body.time_s
        turn, hand, other = angle * state.direction.sign, self.hand, self.hand.other
        drifts = angle * habits.widening, angle * habits.outward_drift
        paths = {hand: rough_arc(lug, body.hands[hand].pose, turn, habits.wrist_follows, *drifts)}
        if body.together:
            paths[other] = arc(lug, body.hands[other].pose, turn)
        yield from body.follow_each(paths, abs(angle) / speed, until)
        self._stroke += math.copysign(speed * (body.time_s - began), angle)

    def _steady(self) -> Frames:
        """The other hand comes to the tool, if that is its habit."""
        hold = self.habits.steadying_hold
        if hold and not self.body.together:
            yield from self._grab(self.hand.other, f"{self.tool}.secondary_grip", hold)
            self.body.together = True

    def _roll_wrist(self) -> Frames:
        """Rolls about the handle and back, as a wrist does that shares a load."""
        if self.body.together:
            start = self.body.hands[self.hand].pose
            roll = about(self._site("primary_grip").z_axis, self.habits.carrying_roll)
            rolled = Pose(start.position, multiply(roll, start.orientation))
            for path in (reach(start, rolled), reach(rolled, start)):
                yield from self.body.follow_each({self.hand: path}, 0.3)

    def _regrip(self) -> Frames:
        for _ in range(TRIES):
            yield from self._take_new_hold(self._either_hand(self.habits.handle_hold))
            if abs(self.off_the_mark) <= NEAR_THE_MARK:
                return
