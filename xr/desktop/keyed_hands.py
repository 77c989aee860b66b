"""What the hands do while a key is held or the pointer drags: the swing, the trigger, the stick."""

import math

from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import Pose, Vec, X, Y, add, clamp, sub, wrap
from ...models.units import DEGREE
from ...sim import Operator
from ...sim.operator.skills.panel import HARD_OVER
from .gestures import Key

# Slack, and under load: nobody swings a loaded wrench as fast as a free one.
KEY_SPEEDS = (75 * DEGREE, 20 * DEGREE)
DRAG_SPEEDS = (240 * DEGREE, 30 * DEGREE)
READING_SPEED = 8 * DEGREE  # with no click, the user has to stop at a mark by eye
TAP = 1.5 * DEGREE
LEAD_AFTER_CLICK = 3 * DEGREE
LONGEST_LEAD = 25 * DEGREE  # of the hand, on a handle that won't follow
RELAX_SPEED = 25 * DEGREE
RELAX_AFTER = 0.3  # s of stillness after a click
# Shares of the tool's setting or, if it has none, of the place's target:
HEAVY = 0.5  # the load at which the hand is at its slowest
SLACK = 0.03

SHORTEST_PRESS = 0.15  # s, so that a tap within one picture still does something
STICK_SPEED = 0.6  # m/s, of the hand
TRIGGER = Key.LEFT_CONTROL
LEANS = {Key.UP: (Y, -1), Key.DOWN: (Y, 1), Key.LEFT: (X, -1), Key.RIGHT: (X, 1)}  # of the stick


class SwingingHand:
    """Swings the handle for the keys and the pointer. Angles are clockwise, seen from behind the
    tool. `key` is +1 or −1 while one is held, and `stopped` is the way that the handle won't go."""

    def __init__(self, operator: Operator) -> None:
        self._box, self._operator = operator.box, operator
        self.key = self.stopped = 0
        self._behind = 0.0  # travel that was asked for, and is yet to be made
        self._folded = 0  # the way that the handle folded, until the load is off
        self._still_for = 0.0
        self._slack_lead: float | None = None
        self._last_pulls: dict[str, int] = {}  # the way that each place was last loaded
        self._box.subscribe(self._hear)

    def drag(self, angle: float) -> None:
        self._behind += angle
        if self._behind * self._folded > LEAD_AFTER_CLICK:
            self._behind = math.copysign(LEAD_AFTER_CLICK, self._behind)

    def press(self, way: int) -> None:
        """Even a press that is over within one picture moves the hand a little."""
        self.key = way
        self.drag(way * TAP)

    def forget(self) -> None:
        self._behind, self._folded, self.stopped, self._slack_lead = 0.0, 0, 0, None

    def was_loosening(self, name: str) -> bool:
        """Which way a tool that drives both ways is likely to be pulled here."""
        place = self._box.scene.places[name]
        if way := self._last_pulls.get(name):
            return way != place.fastener.tightening_direction.sign
        return self._box.state.lugs[name].torque_nm >= place.target_torque

    def move(self, place: str) -> None:
        """Call once a frame, while the held tool is on this place."""
        tool, body = self._operator.tool_state, self._operator.body
        full = tool.torque_setting_nm or self._box.scene.places[place].target_torque
        load = tool.simulated_torque_nm / full
        self._folded = self._folded if load > SLACK else 0
        slack, loaded = KEY_SPEEDS if self.key else DRAG_SPEEDS
        if self.key and self._goes_by_eye(place):
            loaded = READING_SPEED
        most = body.period * (slack + (loaded - slack) * clamp(load / HEAVY))
        if self.key:
            angle, self._behind = self.key * most, 0.0
        else:
            angle = clamp(self._behind, -most, most)
            self._behind -= angle
        self._still_for = 0.0 if angle else self._still_for + body.period
        if self._folded and self._still_for > RELAX_AFTER:  # as a person does, so that it resets
            angle = -self._folded * RELAX_SPEED * body.period
        if not angle:
            return
        axis, way = self._box.site(f"{place}.mount_point"), 1 if angle > 0 else -1
        lead = way * self._lead(axis)
        if lead > LONGEST_LEAD:
            self.stopped, self._behind = way, 0.0
            return
        if lead > 0.0:
            self._last_pulls[place], self.stopped = way, 0
        body.turn_at_once(self._operator.hand, axis, angle)

    def _goes_by_eye(self, place: str) -> bool:
        scene = self._box.scene
        tightens = self.key == scene.places[place].fastener.tightening_direction.sign
        return tightens and not scene.tools[self._operator.tool].clicks

    def _lead(self, axis: Pose) -> float:
        """How far the hand has got ahead of the handle, since the tool was seated."""
        operator = self._operator
        hand = axis.locate(operator.body.hands[operator.hand].pose.position)
        grip = axis.locate(self._box.site(f"{operator.tool}.primary_grip").position)
        lead = math.atan2(hand[1], hand[0]) - math.atan2(grip[1], grip[0])
        if self._slack_lead is None:
            self._slack_lead = lead
        return wrap(lead - self._slack_lead)

    def _hear(self, event: Event) -> None:
        """Travel that was asked for before the click could be seen isn't held against the user."""
        if isinstance(event, TorqueBreak) and (direction := self._operator.tool_state.direction):
            self._behind, self._folded = 0.0, direction.sign


class HeldKeys:
    """Works the trigger and the lift's stick while their keys are down. A key counts as down for a
    moment after even the shortest tap."""

    def __init__(self, operator: Operator) -> None:
        self._body, self._hand = operator.body, operator.hand
        self.down: set[Key] = set()
        self._owed = dict.fromkeys(Key, 0.0)  # s for which each counts as down
        self._trigger_closed = False
        self._stick_middle: Vec | None = None

    def press(self, key: Key) -> None:
        self.down.add(key)
        self._owed[key] = SHORTEST_PRESS

    def forget(self) -> None:
        self._owed[TRIGGER], self._stick_middle = 0.0, None

    def work_trigger(self) -> None:
        """Call once a frame, while a tool with a trigger is held."""
        self._trigger_closed = self._counts_as_down(TRIGGER)
        self._body.press_at_once(self._hand, grab=1.0, pinch=float(self._trigger_closed))

    def open_trigger(self) -> None:
        if self._trigger_closed:
            self._trigger_closed = False
            self._body.press_at_once(self._hand, grab=1.0)

    def lean_stick(self) -> None:
        """Call once a frame, while the stick is held."""
        pose, most = self._body.hands[self._hand.other].pose, STICK_SPEED * self._body.period
        goal = self._stick_middle = self._stick_middle or pose.position
        for key, (axis, way) in LEANS.items():
            if self._counts_as_down(key):
                goal = add(goal, axis, way * HARD_OVER)
        x, y, z = (clamp(to_go, -most, most) for to_go in sub(goal, pose.position))
        self._body.put(self._hand.other, Pose(add(pose.position, (x, y, z)), pose.orientation))

    def _counts_as_down(self, key: Key) -> bool:
        self._owed[key] -= self._body.period
        return key in self.down or self._owed[key] > 0.0
