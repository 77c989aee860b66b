"""The hand on a seated handle, which goes round the lug only as the user moves it."""

import math

from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import clamp
from ...models.units import DEGREE
from ...sim import Operator

# Slack, and under load: nobody swings a loaded wrench as fast as a free one.
KEY_SPEEDS = (75 * DEGREE, 20 * DEGREE)
DRAG_SPEEDS = (240 * DEGREE, 30 * DEGREE)
HEAVY = 0.5  # of the setting: the load at which the hand is at its slowest
TAP = 1.5 * DEGREE
LEAD_AFTER_CLICK = 3 * DEGREE
RELAX_SPEED = 25 * DEGREE
RELAX_AFTER = 0.3  # s of stillness after a click
SLACK = 0.03  # of the setting


class Pulling:
    """Swings the handle for the keys and the pointer. Angles are clockwise, seen from behind the
    wrench. `key` is +1 or −1 while one is held."""

    def __init__(self, operator: Operator) -> None:
        self._box, self._body, self._hand = operator.box, operator.body, operator.hand
        self.key = 0
        self._behind = 0.0  # travel that was asked for, and is yet to be made
        self._folded = False
        self._still_for = 0.0
        self._box.subscribe(self._hear)

    def drag(self, angle: float) -> None:
        self._behind += angle
        if self._folded and self._behind * self._box.state.direction.sign > LEAD_AFTER_CLICK:
            self._behind = math.copysign(LEAD_AFTER_CLICK, self._behind)

    def press(self, way: int) -> None:
        """Even a press that is over within one picture moves the hand a little."""
        self.key = way
        self.drag(way * TAP)

    def forget(self) -> None:
        self._behind, self._folded = 0.0, False

    def move(self) -> None:
        """Call once a frame, while the socket is on a lug."""
        state, period = self._box.state, self._body.period
        load = state.simulated_torque_nm / state.torque_setting_nm
        self._folded = self._folded and load > SLACK
        slack, loaded = KEY_SPEEDS if self.key else DRAG_SPEEDS
        most = period * (slack + (loaded - slack) * clamp(load / HEAVY))
        if self.key:
            angle, self._behind = self.key * most, 0.0
        else:
            angle = clamp(self._behind, -most, most)
            self._behind -= angle
        self._still_for = 0.0 if angle else self._still_for + period
        if self._folded and self._still_for > RELAX_AFTER:  # as a person does, so that it resets
            angle = -state.direction.sign * RELAX_SPEED * period
        if angle:
            lug = self._box.site(f"{state.engaged_lug}.mount_point")
            self._body.turn_at_once(self._hand, lug, angle)

    def _hear(self, event: Event) -> None:
        """Travel that was asked for before the click could be seen isn't held against the user."""
        if isinstance(event, TorqueBreak):
            self._behind, self._folded = 0.0, True
