"""Tells a twist that is meant for the collar from the roll and sway of two hands on a wrench."""

import math
from collections import deque
from typing import NamedTuple

from ..geometry.pose import Vec

CARRYING_TIME = 0.4  # s over which the hands' travel is measured
CARRYING_TRAVEL = (0.025, 0.05)  # m, of the hand on the head and of the one that twists
STILL, SWAYING = 0.2, 0.5  # times that travel
SETTING_OFF_TIME = 0.2  # s for hands that aren't still to show whether a carry has begun
TWISTING_TIME = 1.0  # s within which a deliberate twist covers its angle
UNMISTAKABLE = 3.0  # times that angle: a twist that counts however it was made
RESUMING = 0.6  # times that angle: what it takes to go on after a rest
RESTING = 0.3  # times that angle: a hand that twists less in `TWISTING_TIME` has stopped


class _Moment(NamedTuple):
    """The hands in one past frame."""

    time_s: float
    twist: float
    handle_roll: float
    hands: tuple[Vec, Vec]


class TwistIntent:
    """Passes twist on only while it is deliberate: made by hands that are going nowhere, by the
    hand on the handle, briskly, and with the wrench in sight."""

    def __init__(self, deliberate: float) -> None:
        self._deliberate = deliberate
        self._past: deque[_Moment] = deque()
        self._twist = self._handle_roll = self._passed = 0.0
        self._turned = self._widest = 0.0  # of the collar and of the wrist, since this hold began
        self._following = self._resting = False
        self._far_enough_at = math.inf

    def update(
        self, time_s: float, twist: float, handle_roll: float, hands: tuple[Vec, Vec], seen: bool
    ) -> float:
        """Takes this frame's twist of hand against hand, and the handle hand's own part in it.
        Returns how far the collar turns."""
        if not self._past:
            self._past.append(_Moment(time_s, 0.0, 0.0, hands))
        self._twist += twist
        self._handle_roll += handle_roll
        now = _Moment(time_s, self._twist, self._handle_roll, hands)
        self._past.append(now)
        while len(self._past) > 2 and not 0.0 <= time_s - self._past[1].time_s < TWISTING_TIME:
            self._past.popleft()
        if self._carrying(now):
            self._following = self._resting = False
            self._passed, self._far_enough_at = self._twist, math.inf
        elif self._following:
            twists = [moment.twist for moment in self._past]
            self._resting = max(twists) - min(twists) < RESTING * self._deliberate
            self._following = not self._resting
        else:
            self._following = self._begins(now, seen)
        self._widest = max(self._widest, abs(self._twist))
        turn = 0.0
        if self._following:
            turn, self._passed = self._twist - self._passed, self._twist
        elif self._came_back:
            turn, self._passed = -self._turned, self._twist
        self._turned += turn
        return turn

    @property
    def _came_back(self) -> bool:
        """A small roll that is undone, even on the move, leaves the collar where it was."""
        small = self._widest < UNMISTAKABLE * self._deliberate
        return small and bool(self._turned) and abs(self._twist) < RESUMING * self._deliberate

    def _carrying(self, now: _Moment, share: float = 1.0) -> bool:
        then = next(each for each in self._past if now.time_s - each.time_s <= CARRYING_TIME)
        travels = map(math.dist, now.hands, then.hands)
        return any(
            travel > share * most for travel, most in zip(travels, CARRYING_TRAVEL, strict=True)
        )

    def _begins(self, now: _Moment, seen: bool) -> bool:
        waiting = abs(now.twist - self._passed) / self._deliberate
        if waiting >= (RESUMING if self._resting else UNMISTAKABLE):
            return True
        self._far_enough_at = min(self._far_enough_at, now.time_s) if waiting >= 1.0 else math.inf
        waited = now.time_s - self._far_enough_at > SETTING_OFF_TIME
        return (
            seen
            and waiting >= 1.0
            and not self._carrying(now, SWAYING if waited else STILL)
            and any(
                abs(now.twist - then.twist) >= self._deliberate
                and abs(now.handle_roll - then.handle_roll) >= self._deliberate / 2
                for then in self._past
            )
        )
