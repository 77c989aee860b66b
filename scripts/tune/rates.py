"""Shares of attempts, with how far to trust them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

from ...models.geometry.docking import Floats

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Rate:
    """`count` in `attempts`. `low` and `high` are its exact (Clopper–Pearson) 95 % interval."""

    count: NDArray[np.integer[Any]]
    attempts: int

    @property
    def value(self) -> Floats:
        return np.asarray(self.count / self.attempts)

    @property
    def low(self) -> Floats:
        return _lower_limit(self.count, self.attempts)

    @property
    def high(self) -> Floats:
        return 1.0 - _lower_limit(self.attempts - self.count, self.attempts)

    @property
    def tally(self) -> str:
        return f"{self.count} of {self.attempts}"

    def __getitem__(self, index: Any) -> "Rate":
        return Rate(np.asarray(self.count[index]), self.attempts)


def _lower_limit(count: NDArray[np.integer[Any]], attempts: int) -> Floats:
    limit = betaincinv(np.maximum(count, 1), attempts - count + 1, (1 - CONFIDENCE) / 2)
    return np.where(count == 0, 0.0, limit)
