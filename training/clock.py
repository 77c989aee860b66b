"""Time that can fairly be counted."""

import math

from ..models.state import TorqueSample

LONGEST_FRAME = 1.0  # s; a longer gap is a pause
RECOVERY = 0.3  # s that a person needs to find their hand again, once tracking is back


class Clock:
    """`tracked_s` and `untracked_s` add up the frames so far."""

    def __init__(self) -> None:
        self.tracked_s = self.untracked_s = 0.0
        self._last = math.nan
        self._trusted_from = 0.0

    @property
    def trusted(self) -> bool:
        """Whether what the hands do now is the learner's own doing."""
        return self.tracked_s >= self._trusted_from

    def tick(self, sample: TorqueSample) -> None:
        elapsed = sample.time_s - self._last if sample.time_s > self._last else 0.0
        self._last = sample.time_s
        if sample.tracked and elapsed <= LONGEST_FRAME:
            self.tracked_s += elapsed
        else:
            self.untracked_s += elapsed
            self._trusted_from = self.tracked_s + RECOVERY
