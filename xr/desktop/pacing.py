"""Keeps simulated time with the wall's clock, however slowly pictures come."""

from collections.abc import Callable
from time import perf_counter, sleep

SHORTEST_PICTURE = 1 / 90
LONGEST_PICTURE = 0.25  # s simulated between two pictures; a slower machine runs in slow motion


class Pacer:
    """`owed` is the time to simulate before the next picture."""

    def __init__(
        self, clock: Callable[[], float] = perf_counter, wait: Callable[[float], None] = sleep
    ) -> None:
        self._clock, self._wait = clock, wait
        self._last: float | None = None
        self.owed = 0.0

    def begin_picture(self, speed: float) -> None:
        """Waits until a picture is due. `speed` is simulated seconds in a real one."""
        passed = SHORTEST_PICTURE if self._last is None else self._clock() - self._last
        if passed < SHORTEST_PICTURE:
            self._wait(SHORTEST_PICTURE - passed)
        now = self._clock()
        passed = min(passed if self._last is None else now - self._last, LONGEST_PICTURE)
        self._last = now
        self.owed += speed * passed

    def spend(self, seconds: float) -> None:
        self.owed -= seconds

    def skip_to_now(self) -> None:
        """Time up to now is never simulated."""
        self._last, self.owed = self._clock(), 0.0
