"""The sweep: the same attempts under every pair of values, without physics."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv

from ...analysis.workers import Progress, batches, in_parallel
from ...models.config import Config
from ...models.errors import InputError
from ...models.geometry.docking import Flags, Floats
from ...models.scene import compile_scene
from .attempts import joined, make_attempts
from .judging import Grid, counted, seatings
from .setups import PERIOD, AttemptKind, AttemptSetup, Pair, setups_for

CONFIDENCE = 0.95
BATCH = 125  # attempts that one seed draws
TOGETHER = 8  # batches that are judged at once
SCREENING = 0  # keeps these seeds apart from confirming's

Counts = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Rate:
    """The share that `count` is of `attempts`, with its exact (Clopper–Pearson) 95 % interval."""

    count: Counts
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


def _lower_limit(count: Counts, attempts: int) -> Floats:
    limit = betaincinv(np.maximum(count, 1), attempts - count + 1, (1 - CONFIDENCE) / 2)
    return np.where(count == 0, 0.0, limit)


@dataclass(frozen=True)
class Sweep:
    """The rates of success and accident over a grid of tolerances, by distance and then angle.

    `success` is of deliberate attempts that seat first time, and `accidents` is by kind.
    `seat_time_s` is the mean of those that seat within three tries, and NaN if none does.
    """

    config: Config
    pair: Pair
    distances_mm: Floats
    angles_deg: Floats
    success: Rate
    accidents: dict[str, Rate]
    seat_time_s: Floats

    @property
    def false(self) -> Rate:
        """The commonest kind of accident. A mean would depend on how often each is tried."""
        worst = np.max([rate.count for rate in self.accidents.values()], axis=0)
        return Rate(worst, self.success.attempts)

    @property
    def region(self) -> Flags:
        """Where both targets are met."""
        return self._meets(self.success.value, self.false.value)

    @property
    def sure_region(self) -> Flags:
        """Where the whole of both confidence intervals meets the targets."""
        return self._meets(self.success.low, self.false.high)

    @property
    def middle(self) -> tuple[int, int] | None:
        """The indices of the region's middle, or None if there is no region.

        It is taken on logarithmic scales, so that it is the same factor from opposite edges.
        """
        cells = np.argwhere(self.region)
        if not len(cells):
            return None
        scales = np.log(self.distances_mm), np.log(self.angles_deg)
        points = np.stack([scale[cells[:, axis]] for axis, scale in enumerate(scales)], axis=1)
        widths = [np.gradient(scale) if len(scale) > 1 else np.ones(1) for scale in scales]
        centre = np.average(points, axis=0, weights=np.outer(*widths)[self.region])
        row, column = cells[np.argmin(np.linalg.norm(points - centre, axis=1))]
        return int(row), int(column)

    @property
    def best(self) -> tuple[int, int]:
        """The middle or, failing that, the tightest values that miss the targets by least."""
        tune = self.config.tune
        short = np.maximum(tune.target_success_rate - self.success.value, 0.0)
        over = np.maximum(self.false.value - tune.target_false_rate, 0.0)
        row, column = np.unravel_index(np.argmin(short + over), short.shape)
        return self.middle or (int(row), int(column))

    def values_at(self, cell: tuple[int, int]) -> tuple[float, float]:
        """The distance in mm and the angle in degrees."""
        return float(self.distances_mm[cell[0]]), float(self.angles_deg[cell[1]])

    def _meets(self, success: Floats, false: Floats) -> Flags:
        tune = self.config.tune
        return (success >= tune.target_success_rate) & (false < tune.target_false_rate)


def sweep(
    pair: str,
    config: Config | None = None,
    *,
    distances_mm: ArrayLike | None = None,
    angles_deg: ArrayLike | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Screens `"mount"` or `"engagement"`, over these values or those of `[tune]`."""
    pair, config = Pair.named(pair), config or Config()
    tune = config.tune
    distances = _values("distances_mm", distances_mm, 1000 * tune.largest_distance, tune.steps)
    angles = _values("angles_deg", angles_deg, np.degrees(tune.largest_angle), tune.steps)
    grid = Grid(distances[:, None, None] / 1000, np.radians(angles)[:, None])
    setups = setups_for(compile_scene(config), pair)
    draws = [(count, (seed, SCREENING, n)) for n, count in batches(tune.attempts, BATCH)]
    jobs = [
        (setup, kind, draws[first : first + TOGETHER], grid)
        for kind, setup in setups.items()
        for first in range(0, len(draws), TOGETHER)
    ]
    totals: dict[AttemptKind, Any] = dict.fromkeys(setups, 0)
    for kind, counts in in_parallel(_screen, jobs, workers, progress):
        totals[kind] += counts
    first_time, in_the_end, frames = totals.pop(AttemptKind.DELIBERATE)
    accidents = {str(kind): Rate(counts[0], tune.attempts) for kind, counts in totals.items()}
    seat_time = PERIOD * frames / np.where(in_the_end, in_the_end, np.nan)
    success = Rate(first_time, tune.attempts)
    return Sweep(config, pair, distances, angles, success, accidents, seat_time)


def _screen(
    setup: AttemptSetup, kind: AttemptKind, draws: list[tuple[int, Any]], grid: Grid
) -> tuple[AttemptKind, Counts]:
    """How many count in the first try and in any, and the frames that those took."""
    attempts = joined([make_attempts(setup, kind, *draw) for draw in draws])
    tallies = np.zeros((3, np.size(grid.distance), np.size(grid.angle)), np.int64)
    for frame, near, seats in seatings(attempts, grid):
        if (counting := seats & counted(kind, near)).packed.any():
            tallies += np.multiply.outer([frame < attempts.first_try, 1, frame], counting.count())
    return kind, tallies


def _values(name: str, given: ArrayLike | None, largest: float, steps: int) -> Floats:
    if given is None:
        return np.unique(np.linspace(1.0, largest, steps).round(1))
    try:
        values = np.atleast_1d(np.asarray(given, dtype=float))
    except (TypeError, ValueError):
        values = np.empty(0)
    rising = values.ndim == 1 and values.size and np.all(np.diff(values, prepend=0.0) > 0.0)
    if not (rising and np.isfinite(values[-1])):
        raise InputError(f"{name} = {given!r}: give rising numbers above zero, like [10, 20, 30]")
    return values
