"""What makes a scripted hand human: tremor and sway, and the tracking's own error."""

import math
from random import Random

from ...models.config.tuning import NoiseConfig
from ...models.geometry.pose import Pose, Vec, add, multiply, normalised

SWAY_SHARE = 0.2  # of the aiming error: how far a hand that means to be still drifts


class _Waves:
    """Smooth noise on three axes, with an RMS of one on each and its power in a band."""

    def __init__(self, random: Random, low: float, high: float) -> None:
        self._axes = [
            [(math.tau * random.uniform(low, high), random.uniform(0, math.tau)) for _ in range(2)]
            for _ in range(3)
        ]

    def at(self, time_s: float) -> Vec:
        x, y, z = (
            math.sin(a * time_s + b) + math.sin(c * time_s + d) for (a, b), (c, d) in self._axes
        )
        return x, y, z


class HandNoise:
    def __init__(self, noise: NoiseConfig, random: Random) -> None:
        self._noise, self._random = noise, random
        self._tremor = _Waves(random, noise.tremor_frequency - 1, noise.tremor_frequency + 1)
        self._sway = _Waves(random, 0.1, 0.4)
        self._lean = _Waves(random, 0.05, 0.3)

    def disturb(self, pose: Pose, time_s: float) -> Pose:
        noise, gauss = self._noise, self._random.gauss
        position = add(pose.position, (gauss(), gauss(), gauss()), noise.jitter)
        position = add(position, self._tremor.at(time_s), noise.tremor)
        position = add(position, self._sway.at(time_s), SWAY_SHARE * noise.aim / math.sqrt(3))
        lean = add((0, 0, 0), self._lean.at(time_s), noise.tracking_angle / math.sqrt(3) / 2)
        return Pose(position, multiply(pose.orientation, normalised((*lean, 1.0))))

    def misaim(self, share: float) -> Pose:
        """A share of a first try's error, sideways and in tilt about a mount's axis."""
        gauss = self._random.gauss
        miss, tilt = (
            share * size / math.sqrt(2) for size in (self._noise.aim, self._noise.aim_angle)
        )
        lean = normalised((gauss() * tilt / 2, gauss() * tilt / 2, 0.0, 1.0))
        return Pose((gauss() * miss, gauss() * miss, 0.0), lean)
