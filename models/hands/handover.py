"""Carries a hand's hold across a change of what tracks it: a controller, or the cameras."""

import math
from dataclasses import replace

from ..geometry.pose import Pose
from ..view import HandShape
from .inputs import Hand

GRACE = 0.75  # s that the new source has to close on what the old one held


class Handover:
    """A new source has its own idea of the pose, and may first report an open hand. So the hand
    counts as lost, which keeps its hold where it was, until it closes or the grace runs out."""

    def __init__(self, resting: Pose) -> None:
        self.hand = Hand(resting, tracked=False)
        self._source: object = None
        self._changed_at = math.inf

    def lose(self) -> None:
        """The last pose and buttons that were real stay."""
        self.hand = replace(self.hand, tracked=False)

    def update(self, source: object, seen: Hand, hold: HandShape, time_s: float) -> None:
        """`hold` is the shape by which the hand is holding something, or `OPEN`."""
        changed, self._source = self._source not in (None, source), source
        if changed:
            self._changed_at = time_s
            self.lose()
        elif self._changed_at == math.inf or hold is HandShape.OPEN:
            self.hand, self._changed_at = seen, math.inf
        elif _closed(seen, hold) or time_s - self._changed_at >= GRACE:
            # After a pause, a hold lasts until it is squeezed again. This frame is that squeeze,
            # since the new source may have no such button.
            grab = hold is HandShape.GRAB
            self.hand = replace(seen, grab=1.0) if grab else replace(seen, pinch=1.0)
            self._changed_at = math.inf


def _closed(hand: Hand, hold: HandShape) -> bool:
    return (hand.grab if hold is HandShape.GRAB else hand.pinch) > 0.5
