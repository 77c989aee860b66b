"""Tells a slow machine from a stall."""

from collections import deque

NOMINAL_FRAME = 1 / 90  # s simulated for the first frame, and for one that follows lost time
SLOWEST_FRAME = 0.2  # s; a longer gap is lost time on any machine
OUT_OF_LINE = 2.0  # times the usual longest gap
REMEMBERED_GAPS = 24


class FrameClock:
    """Gives each frame its length. A stall is a gap out of line with the frames before it."""

    def __init__(self, shortest_stall: float) -> None:
        self._shortest_stall = shortest_stall
        self._gaps: deque[float] = deque(maxlen=REMEMBERED_GAPS)
        self._time_s: float | None = None
        self.gap = 0.0
        self.stalled = False

    def tick(self, time_s: float) -> float:
        """Returns the time to simulate."""
        first = self._time_s is None
        self.gap = 0.0 if self._time_s is None else time_s - self._time_s
        self._time_s = time_s
        self.stalled = first or not self._in_line(self.gap)
        if 0.0 < self.gap <= SLOWEST_FRAME:
            self._gaps.append(self.gap)
        return NOMINAL_FRAME if self.stalled else self.gap

    def _in_line(self, gap: float) -> bool:
        if gap <= self._shortest_stall + 1e-9:
            return gap >= 0.0
        # The longest is passed over, so that one stall doesn't excuse the next.
        usual = sorted(self._gaps)[-2] if len(self._gaps) > 1 else gap
        return gap <= min(OUT_OF_LINE * usual, SLOWEST_FRAME) + 1e-9
