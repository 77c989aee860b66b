"""Measurements of a pull, in time that the hands were tracked for."""

import math

from ...models.enums import Direction
from ...models.events import LugEngaged
from ...models.state import TorqueSample
from ..jobs.tasks import Task
from .bench import ToolStatus

LEAST_TURN = 1.0  # °, below which a nut hasn't really moved
LONGEST_FRAME = 1.0  # s; a longer gap is a pause
NOTICEABLE = 0.05  # s; nobody loses sight of their hand in a shorter loss of tracking
RECOVERY = 0.3  # s that a person needs to find their hand again, once tracking is back


class TrackedTime:
    """The time that can fairly be counted: `tracked_s` and `untracked_s` add up the frames so far.

    `tracked` is of the latest frame, which took `frame_s`. A pause is left out of the time, but
    it excuses nothing, as the sandbox has already kept it from turning a nut.
    """

    def __init__(self) -> None:
        self.tracked_s = self.untracked_s = self.frame_s = 0.0
        self.tracked = True
        self._last = math.nan
        self._lost_for = self._recovered_at = 0.0

    @property
    def trusted(self) -> bool:
        """Whether the learner has had time to see where their hands are."""
        return self.tracked_s >= self._recovered_at

    def tick(self, sample: TorqueSample) -> None:
        self.frame_s = sample.time_s - self._last if sample.time_s > self._last else 0.0
        self._last = sample.time_s
        self.tracked = sample.tracked
        if self.tracked and self.frame_s > LONGEST_FRAME:
            self.untracked_s += self.frame_s
            self._recovered_at -= self.frame_s
        elif self.tracked:
            self.tracked_s += self.frame_s
            self._lost_for = 0.0
        else:
            self.untracked_s += self.frame_s
            self._lost_for += self.frame_s
            if self._lost_for >= NOTICEABLE:
                self._recovered_at = self.tracked_s + RECOVERY


class Pull:
    """One stay of a tool on a fastener. Angles are in degrees.

    `past_click` and `undone` leave out what happened while tracking was lost and, once in a pull,
    the time to recover from that. `last_fifth_s` and `last_fifth_deg` run from four fifths of the
    setting to the click. A tool that drives both ways is `tightening` until the fastener turns
    back. `task` is the one that it has worked on, and `reached` says that it has finished a pass
    there. It is `done` once the hand should stop. It `may_undo` the fastener with no blame.
    """

    def __init__(
        self, engaged: LugEngaged, tool: ToolStatus, tightens: Direction, stall_s: float
    ) -> None:
        self.setting, self.tool, self._tightens = engaged.setting_nm, tool, tightens
        self.tightening = not tool.kind.drives_one_way or engaged.direction == tightens
        self.start_torque = self.peak_torque = engaged.torque_nm
        self.task: Task | None = None
        self.clicked = self.reached = self.done = self.may_undo = False
        self.past_click = self.undone = self.last_fifth_s = self.last_fifth_deg = 0.0
        self.start_deg = self._farthest = self._nearest = self._angle = self._extreme = math.nan
        self._stall_s, self._recovery_left = stall_s, RECOVERY

    @property
    def turned(self) -> bool:
        return max(self._farthest - self.start_deg, self.start_deg - self._nearest) > LEAST_TURN

    def has_come_back(self, angle_deg: float) -> bool:
        """Whether the fastener has really turned back. Reversing a ratchet on it turns nothing."""
        return self._farthest - angle_deg > LEAST_TURN

    @property
    def turned_on(self) -> bool:
        return self.onward_deg > LEAST_TURN

    @property
    def onward_deg(self) -> float:
        return self._farthest - self.start_deg

    def follow(self, sample: TorqueSample, time: TrackedTime) -> None:
        self._begin(sample)
        self._find_way(sample.angle_deg)
        angle, self.peak_torque = sample.angle_deg, max(self.peak_torque, sample.torque_nm)
        onward, back = max(angle - self._farthest, 0.0), max(self._nearest - angle, 0.0)
        if time.tracked and (back or (onward and self.clicked)):
            share = 1.0
            if not time.trusted and self._recovery_left > 0.0:  # a slow frame is excused in part
                self._recovery_left -= time.frame_s
                share = -self._recovery_left / time.frame_s if self._recovery_left < 0.0 else 0.0
            self.past_click += share * onward if self.clicked else 0.0
            self.undone += share * back
        self._farthest, self._nearest = max(self._farthest, angle), min(self._nearest, angle)
        if not self.clicked:
            self._time_last_fifth(sample, time)
            if sample.simulated_torque_nm < 0.8 * self.setting:
                self.last_fifth_s = self.last_fifth_deg = 0.0

    def click(self, sample: TorqueSample, time: TrackedTime) -> None:
        """Call before `follow`, in the click's frame."""
        self._begin(sample)
        self._time_last_fifth(sample, time)
        self.clicked = self.done = True
        self._farthest = max(self._farthest, sample.angle_deg)

    def _begin(self, sample: TorqueSample) -> None:
        """With two tools on, the frame of seating may have had the other one's sample."""
        if math.isnan(self.start_deg):
            self.start_deg = self._farthest = self._nearest = sample.angle_deg
            self._angle = self._extreme = sample.angle_deg

    def _find_way(self, angle: float) -> None:
        gain = (angle - self._extreme) * (1 if self.tightening else -1)
        if self.tool.kind.drives_one_way:
            self.tightening = self.tool.direction == self._tightens
        elif gain < -LEAST_TURN:
            self.tightening, self._extreme = not self.tightening, angle
        elif gain > 0:
            self._extreme = angle

    def _time_last_fifth(self, sample: TorqueSample, time: TrackedTime) -> None:
        """A hand that is lost or stalled turns no nut, so its time can't slow a pull."""
        if time.tracked and time.frame_s <= self._stall_s:
            self.last_fifth_s += time.frame_s
            self.last_fifth_deg += sample.angle_deg - self._angle
        self._angle = sample.angle_deg
