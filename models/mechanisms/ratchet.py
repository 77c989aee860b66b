"""The pawl and its teeth. Angles are in the driving sense, whichever way the selector points."""

import math


class Pawl:
    """Counts increments both ways. `tooth` is the slip at which the pawl now bears."""

    def __init__(self, increment: float) -> None:
        self._increment = increment
        self._teeth = 0
        self._driven_increments = 0

    @property
    def tooth(self) -> float:
        return self._teeth * self._increment

    def slip_to(self, slip: float) -> int:
        """How many new teeth the pawl drops behind, once the head has slipped back this far."""
        passed = max(math.floor(slip / self._increment) - self._teeth, 0)
        self._teeth += passed
        return passed

    def drive_to(self, driven: float) -> int:
        """How many new increments there are, once the anvil has been driven this far."""
        passed = max(math.floor(driven / self._increment) - self._driven_increments, 0)
        self._driven_increments += passed
        return passed
