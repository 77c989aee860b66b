"""The shape of a first tightening: load against the angle past the seat.

Its gradient is continuous and piecewise linear. It rises from zero over the seating, holds through
the stretch, drops over the knee, reaches zero at the peak, and is negative while the stud necks.
"""

import math
from bisect import bisect_right
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Curve:
    """The load may be a force or a torque, in the unit of `rate` and `yield_load`.

    `yield_load` is where the tangents on either side of the knee cross. The peak is `hardening`
    above it and `to_peak` past the knee; `necking` of the peak is lost over `to_break`. A seating
    and a knee that would overlap are narrowed.
    """

    def __init__(
        self,
        rate: float,
        yield_load: float,
        seating: float,
        knee: float,
        hardening: float,
        to_peak: float,
        to_break: float,
        necking: float,
    ) -> None:
        elastic = yield_load / rate
        room = min(1.0, 1.98 * elastic / (seating + knee))
        self.rate = rate
        self.seating = seating = seating * room
        self.knee = knee = knee * room
        plastic = min(rate, 2 * hardening * yield_load / (knee + to_peak))
        self.knee_start = elastic + (seating - knee) / 2
        self.peak_angle = self.knee_start + knee + to_peak
        self.failure_angle = self.peak_angle + to_break
        self.peak_load = yield_load + plastic * (knee + to_peak) / 2
        gradients = (
            (0.0, 0.0),
            (seating, rate),
            (self.knee_start, rate),
            (self.knee_start + knee, plastic),
            (self.peak_angle, 0.0),
            (self.failure_angle, -2 * necking * self.peak_load / to_break),
        )
        load = 0.0
        self._pieces = [(0.0, 0.0, 0.0, 0.0)]  # start, load, gradient, half the curvature
        for (start, first), (end, last) in pairwise(gradients):
            self._pieces.append((start, load, first, (last - first) / (end - start) / 2))
            load += (first + last) / 2 * (end - start)
        self._pieces.append((self.failure_angle, 0.0, 0.0, 0.0))
        self._starts = [piece[0] for piece in self._pieces[1:]]
        self.yield_angle = self.angle_at(yield_load)

    def load(self, angle: float) -> float:
        start, load, gradient, bend = self._pieces[bisect_right(self._starts, angle)]
        past = angle - start
        return load + past * (gradient + past * bend)

    def loads(self, angles: ArrayLike) -> Floats:
        """`load`, over an array."""
        at = np.asarray(angles, dtype=float)
        index = np.searchsorted(self._starts, at, side="right")
        start, load, gradient, bend = np.array(self._pieces).T[:, index]
        past = at - start
        return np.asarray(load + past * (gradient + past * bend))

    def elastic_load(self, angle: float) -> float:
        """The load if nothing yielded: the line that loosening and retightening follow."""
        if angle >= self.seating:
            return self.rate * (angle - self.seating / 2)
        return self.rate * angle * angle / (2 * self.seating) if angle > 0 else 0.0

    def elastic_angle(self, load: float) -> float:
        if load >= self.rate * self.seating / 2:
            return load / self.rate + self.seating / 2
        return math.sqrt(2 * self.seating * max(load, 0.0) / self.rate)

    def angle_at(self, load: float) -> float:
        """Where the load is first reached; the peak, if it never is."""
        if load <= 0:
            return 0.0
        if load >= self.peak_load:
            return self.peak_angle
        start, base, gradient, bend = max(piece for piece in self._pieces[1:5] if piece[1] < load)
        rise = load - base
        return start + 2 * rise / (gradient + math.sqrt(max(gradient**2 + 4 * bend * rise, 0.0)))
