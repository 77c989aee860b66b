"""What makes a scripted hand human: sway, wobble and tremor, and the tracking's own error."""

import math
from random import Random
from typing import Any, NamedTuple

from ...models.config.tuning import NoiseConfig
from ...models.geometry.pose import Pose, Vec, add, multiply, normalised

SWAY_HZ = (0.15, 1.0)
WOBBLE_HZ = (1.0, 4.0)
TRACKING_DRIFT_HZ = (0.05, 0.3)
WAVES = 3  # in each band, on each axis


class NoiseBand(NamedTuple):
    """Unsteadiness between two frequencies: its RMS on each axis, in metres and in radians."""

    low_hz: float
    high_hz: float
    shift: float
    lean: float

    def frequency(self, share: Any) -> Any:
        """For shares drawn evenly from 0 to 1, power falls with the square of the frequency, as
        it does in recorded hands."""
        return 1 / (1 / self.low_hz + share * (1 / self.high_hz - 1 / self.low_hz))


def bands(noise: NoiseConfig) -> list[NoiseBand]:
    return [
        NoiseBand(*TRACKING_DRIFT_HZ, 0.0, noise.tracking_angle / math.sqrt(3)),
        NoiseBand(*SWAY_HZ, noise.sway, noise.sway_angle),
        NoiseBand(*WOBBLE_HZ, noise.wobble, noise.wobble_angle),
        NoiseBand(noise.tremor_frequency - 1, noise.tremor_frequency + 1, noise.tremor, 0.0),
    ]


def left_by_watching(frequency_hz: Any, noise: NoiseConfig) -> Any:
    """The complex share of a wave that is left when someone watches the tool, and moves against
    the error that they see. It has no delay, whose mark on a hand is already in the wobble."""
    rate = 1j * math.tau * frequency_hz
    return rate / (rate + noise.correction_rate)


def displaced(pose: Pose, shift: Vec, lean: Vec) -> Pose:
    """Moved in the world, and turned by a small rotation vector in its own frame."""
    turn = normalised((lean[0] / 2, lean[1] / 2, lean[2] / 2, 1.0))
    return Pose(add(pose.position, shift), multiply(pose.orientation, turn))


class HandNoise:
    """One hand's unsteadiness as `[noise]` describes it, less what watching takes out."""

    def __init__(self, noise: NoiseConfig, random: Random) -> None:
        self._noise, self._random = noise, random
        self._shifts = [self._waves([(b, b.shift) for b in bands(noise)]) for _ in range(3)]
        self._leans = [self._waves([(b, b.lean) for b in bands(noise)]) for _ in range(3)]

    def disturb(self, pose: Pose, time_s: float) -> Pose:
        x, y, z, *lean = (
            sum(size * math.sin(rate * time_s + phase) for size, rate, phase in waves)
            for waves in (*self._shifts, *self._leans)
        )
        gauss = self._random.gauss
        shift = add((x, y, z), (gauss(0, 1), gauss(0, 1), gauss(0, 1)), self._noise.jitter)
        return displaced(pose, shift, (lean[0], lean[1], lean[2]))

    def misaim(self, share: float) -> Pose:
        """A share of a first try's error, sideways and in tilt about a mount's axis."""
        gauss = self._random.gauss
        miss, tilt = (
            share * size / math.sqrt(2) for size in (self._noise.aim, self._noise.aim_angle)
        )
        lean = (gauss(0, tilt), gauss(0, tilt), 0.0)
        return displaced(Pose(), (gauss(0, miss), gauss(0, miss), 0.0), lean)

    def _waves(self, sizes: list[tuple[NoiseBand, float]]) -> list[Vec]:
        """The amplitude, rate and phase of each wave on one axis."""
        waves = []
        for band, rms in sizes:
            for index in range(WAVES if rms else 0):
                frequency = band.frequency((index + self._random.random()) / WAVES)
                left = float(abs(left_by_watching(frequency, self._noise)))
                phase = self._random.uniform(0, math.tau)
                waves.append((rms * math.sqrt(2 / WAVES) * left, math.tau * frequency, phase))
        return waves
