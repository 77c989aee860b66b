"""Measurements of one stay of the socket on a nut."""

from typing import NamedTuple

from ..models.events import LugEngaged
from ..models.state import TorqueSample

SHORTEST_LAST_FIFTH = 0.5  # s from 80 % of the setting to the click, by ISO 6789
# A controller has no resistance to slow a hand, so a calm pull on a stiff joint, or on a nut that
# is already tight, beats that time too. It is a jerk only if the nut was also spinning.
FASTEST_NUT = 60.0  # °/s
LEAST_TURN = 1.0  # °, below which a nut hasn't really moved


class LastFifth(NamedTuple):
    seconds: float
    degrees: float

    @property
    def jerked(self) -> bool:
        spun = self.degrees > max(FASTEST_NUT * self.seconds, LEAST_TURN)
        return spun and self.seconds < SHORTEST_LAST_FIFTH


class Pull:
    """`past_click` and `undone` are in degrees, and leave out frames that aren't trusted."""

    def __init__(self, engaged: LugEngaged, sample: TorqueSample, tightening: bool) -> None:
        self.lug, self.setting, self.tightening = engaged.lug, engaged.setting_nm, tightening
        self.start_torque = self.peak_torque = engaged.torque_nm
        self.clicked = False
        self.past_click = self.undone = 0.0
        self._start = self._farthest = self._nearest = sample.angle_deg
        self._below: TorqueSample | None = None  # the latest frame under four fifths

    @property
    def turned(self) -> bool:
        return max(self._farthest - self._start, self._start - self._nearest) > LEAST_TURN

    def follow(self, sample: TorqueSample, trusted: bool) -> None:
        angle, self.peak_torque = sample.angle_deg, max(self.peak_torque, sample.torque_nm)
        if trusted:
            self.past_click += max(angle - self._farthest, 0.0) * self.clicked
            self.undone += max(self._nearest - angle, 0.0)
        self._farthest, self._nearest = max(self._farthest, angle), min(self._nearest, angle)
        if not trusted:
            self._below = None
        elif sample.simulated_torque_nm < 0.8 * self.setting:
            self._below = sample

    def click(self, sample: TorqueSample, trusted: bool) -> LastFifth | None:
        """Call before `follow`, in the click's frame. None if tracking hid the last fifth."""
        self.clicked, self._farthest = True, max(self._farthest, sample.angle_deg)
        if self._below is None or not trusted:
            return None
        return LastFifth(
            sample.time_s - self._below.time_s, sample.angle_deg - self._below.angle_deg
        )
