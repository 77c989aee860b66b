"""Where the hand asks a seated handle to be. Angles are in the driving sense."""

from .pose import clamp
from .units import DEGREE

FREE_STROKE = 2 * DEGREE  # backward travel that is surely not tremor
CATCH_UP = 0.5  # of the free stroke's travel


class Stroke:
    """`hand` is the hand's trusted travel, and `toward` is that less what has been forgiven.

    Forgiven travel and jumps leave the handle out of the fist. The free stroke, which turns
    nothing, brings them together again.
    """

    def __init__(self) -> None:
        self.hand = self._before = self._now = 0.0
        self._lost = 0.0
        self._apart = 0.0
        self._catch_up_below = -FREE_STROKE

    @property
    def toward(self) -> float:
        return self.hand - self._lost

    def begin_frame(self, turn: float, jumped: bool, slack: bool) -> None:
        self._before = self._now
        if jumped:
            self._apart += turn
            return
        self._now += turn
        if not slack:
            self._catch_up_below = self._now - FREE_STROKE
        elif (back := self._catch_up_below - self._now) > 0.0:
            closed = clamp(self._apart, -CATCH_UP * back, CATCH_UP * back)
            self._apart -= closed
            self._now += closed
            self._catch_up_below = self._now

    def advance(self, share: float) -> None:
        """To this far through the frame."""
        self.hand = self._before + (self._now - self._before) * share

    def forgive(self, travel: float) -> None:
        self._lost += travel
        self._apart += travel

    def take_hold(self, handle: float) -> None:
        """A fresh grip, or none, leaves the handle where it is."""
        self._before = self._now = self.hand
        self._lost, self._apart = self.hand - handle, 0.0
