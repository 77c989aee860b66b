"""A controller's grip and trigger."""

import math

from ..config.scene import HandsConfig

EARLY_SQUEEZE = 0.17  # s before the hand arrives: 0.15, and a frame
FIST_TIME = 0.1  # s within which closing both buttons is one fist


class HandButton:
    """A grip or trigger, with hysteresis. `age` is the time since it last closed."""

    def __init__(self, limits: HandsConfig) -> None:
        self._press, self._release = limits.press, limits.release
        self._latched = False
        self.closed = False
        self.pressed = False  # it closed in this frame
        self.spent = True  # this squeeze has taken something, or never will
        self.age = math.inf

    def update(self, value: float, elapsed: float) -> None:
        self.pressed = value > self._press and not self.closed
        self.age = 0.0 if self.pressed else self.age + elapsed
        self.spent &= not self.pressed
        if value > self._press:
            self.closed, self._latched = True, False
        elif value < self._release and not self._latched:
            self.closed = False

    def latch(self) -> None:
        """Stays closed until it is next squeezed: people let go to work a system menu."""
        self._latched = self.closed
