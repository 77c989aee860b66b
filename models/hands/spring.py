"""How hard a hand pulls on a seated tool, for how far it is ahead of the handle.

A controller meets no resistance, so effort has to be shown as distance. These figures are chosen
for feel and stability. They set how far the hand must go, never the torque on the nut.
"""

import math

from ..units import DEGREE

TRAIL = 5 * DEGREE  # at the click, were the spring straight
# The last tenth before the click takes three times the travel, so that tremor can't cross it.
EASING_FROM, EASED_SLOPE = 0.9, 1 / 3
ARM_STIFFNESS = 10_000.0  # N/m at the grip, with no click to come
SLOWEST_SWING = 40.0  # rad/s: the least natural frequency, so that a light setting isn't spongy
DAMPING_RATIO = 0.8


class HandSpring:
    """Torque about the lug against the hand's lead. `click` is the torque at which the tool trips,
    if it does, and `wind_up` is its chain's twist for each N·m."""

    def __init__(self, click: float | None, lever: float, inertia: float, wind_up: float) -> None:
        firm = ARM_STIFFNESS * lever**2
        soft = click / TRAIL if click else firm
        self._soft, self._firm = (
            max(1 / (1 / stiffness + wind_up), SLOWEST_SWING**2 * inertia)
            for stiffness in (soft, max(soft, firm))
        )
        self._eased = self._soft * EASED_SLOPE
        self._click = click or math.inf
        self._easing_lag = EASING_FROM * self._click / self._soft
        self._click_lag = self._easing_lag + (1 - EASING_FROM) * self._click / self._eased
        self.damping = 2 * DAMPING_RATIO * math.sqrt(self._soft * inertia)
        self.delay = self.damping / self._soft  # s by which the handle follows a moving hand

    def torque(self, lag: float) -> float:
        size = abs(lag)
        if size <= self._easing_lag:
            return self._soft * lag
        slope = self._eased if size < self._click_lag else self._firm
        return math.copysign(self._click + slope * (size - self._click_lag), lag)

    def lag_for(self, torque: float) -> float:
        """For a torque well short of the click."""
        return torque / self._soft
