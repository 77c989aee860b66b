"""Where the hand asks a seated handle to be. Angles are in the driving sense."""

from ..geometry.pose import clamp, wrap
from ..units import DEGREE

FREE_STROKE = 1 * DEGREE  # backward travel that is surely not tremor


class Stroke:
    """`hand` is the hand's trusted travel, and `toward` is that less what has been forgiven.

    Forgiven travel and jumps leave the hand `apart` from the handle. On the free stroke, which
    turns nothing, the handle waits for the hand to come back to it.
    """

    def __init__(self) -> None:
        self.hand = self._before = self._now = 0.0
        self._lost = 0.0
        self.apart = 0.0
        self._catch_up_below = -FREE_STROKE

    @property
    def toward(self) -> float:
        return self.hand - self._lost

    def begin_frame(self, turn: float, jumped: bool, slack: bool) -> None:
        self._before = self._now
        if jumped:
            self.apart += turn
            return
        self._now += turn
        if not slack:
            self._catch_up_below = self._now - FREE_STROKE
        elif (back := self._catch_up_below - self._now) > 0.0:
            closed = clamp(self.apart, -back, back)
            self.apart -= closed
            self._now += closed
            self._catch_up_below = self._now

    def advance(self, share: float) -> None:
        """To this far through the frame."""
        self.hand = self._before + (self._now - self._before) * share

    def discount(self, travel: float) -> None:
        """Takes this much of the hand's travel off what it asks of the handle."""
        self._lost += travel
        self.apart = wrap(self.apart + travel)

    def take_hold(self, handle: float, apart: float) -> None:
        """A fresh grip, or none, leaves the handle where it is."""
        self._before = self._now = self.hand
        self._lost, self.apart = self.hand - handle, apart
