"""How hard a hand pulls on a seated wrench, for how far it is ahead of the handle.

A controller meets no resistance, so effort has to be shown as distance. These figures are chosen
for feel and stability. They set how far the hand must go, never the torque on the nut.
"""

import math

from ..config.wrench import WrenchConfig
from ..units import DEGREE, INCH

TRAIL = 5 * DEGREE  # at the setting, were the spring straight
# The last tenth before the click takes three times the travel, so that tremor can't cross it.
EASING_FROM, EASED_SLOPE = 0.9, 1 / 3
ARM_STIFFNESS = 10_000.0  # N/m at the grip, for a plain ratchet and past the setting
EXTENSION_WIND_UP = 1.9 * DEGREE / 135 / 0.125  # rad for each N·m and metre, in 1/2 in drive
SLOWEST_SWING = 40.0  # rad/s: the least natural frequency, so that a light setting isn't spongy
DAMPING_RATIO = 0.8


class HandSpring:
    def __init__(
        self, wrench: WrenchConfig, setting: float, lever: float, inertia: float, extended: float
    ) -> None:
        wind_up = extended * EXTENSION_WIND_UP * (INCH / 2 / wrench.drive) ** 4
        firm = ARM_STIFFNESS * lever**2
        soft = setting / TRAIL if wrench.click else firm
        self._soft, self._firm = (
            max(1 / (1 / stiffness + wind_up), SLOWEST_SWING**2 * inertia)
            for stiffness in (soft, max(soft, firm))
        )
        self._eased = self._soft * (EASED_SLOPE if wrench.click else 1.0)
        self._setting = setting
        self._easing_lag = EASING_FROM * setting / self._soft
        self._setting_lag = self._easing_lag + (1 - EASING_FROM) * setting / self._eased
        self.damping = 2 * DAMPING_RATIO * math.sqrt(self._soft * inertia)
        self.delay = self.damping / self._soft  # s by which the handle follows a moving hand

    def torque(self, lag: float) -> float:
        size = abs(lag)
        if size <= self._easing_lag:
            return self._soft * lag
        slope = self._eased if size < self._setting_lag else self._firm
        return math.copysign(self._setting + slope * (size - self._setting_lag), lag)

    def lag_for(self, torque: float) -> float:
        """For a torque well short of the setting."""
        return torque / self._soft
