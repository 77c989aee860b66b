"""What a sweep measures, and how far to trust it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from ..tune.rates import CONFIDENCE, Rate


class MeasureFormat(NamedTuple):
    """How one number of a run is shown to people."""

    label: str
    decimals: int


MEASURES = {
    "final_torque_nm": MeasureFormat("Final torque (N·m)", 1),
    "clamp_force_kn": MeasureFormat("Clamp force (kN)", 1),
    "over_rotation_deg": MeasureFormat("Over-rotation (°)", 2),
    "time_s": MeasureFormat("Time (s)", 1),
    "findings": MeasureFormat("Findings", 1),
}


class Estimate(NamedTuple):
    """A mean over seeds, and its 95 % interval. What too few runs can't give is None."""

    mean: float | None
    low: float | None
    high: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        """By Student's t. No measure can be negative, so neither is `low`."""
        if len(values) < 2:
            return cls(values[0] if values else None, None, None)
        mean, t = fmean(values), float(stdtrit(len(values) - 1, (1 + CONFIDENCE) / 2))
        margin = t * stdev(values) / math.sqrt(len(values))
        return cls(mean, max(mean - margin, 0.0), mean + margin)


@dataclass(frozen=True)
class Trial:
    """One run of the job. If the operator couldn't finish, `stuck` says why and nothing counts."""

    seed: int
    measures: Mapping[str, float]
    finding_kinds: tuple[str, ...] = ()
    stuck: str | None = None


@dataclass(frozen=True)
class SweepRow:
    """The runs under one combination. `problem` says why nobody could pass under it, if so."""

    values: Mapping[str, object]
    trials: tuple[Trial, ...]
    problem: str | None = None

    @property
    def passes(self) -> int:
        return sum(not (trial.stuck or trial.finding_kinds) for trial in self.trials)

    @property
    def finding_kinds(self) -> dict[str, int]:
        """The number of runs that had each kind of finding, commonest first."""
        kinds = (kind for trial in self.trials for kind in dict.fromkeys(trial.finding_kinds))
        return dict(Counter(kinds).most_common())

    def estimate(self, measure: str) -> Estimate:
        """Of one of `MEASURES`, over the runs that finished; or of `pass_rate`, over them all."""
        if measure == "pass_rate":
            rate = Rate(np.asarray(self.passes), len(self.trials))
            return Estimate(float(rate.value), float(rate.low), float(rate.high))
        return Estimate.of([trial.measures[measure] for trial in self.trials if not trial.stuck])

    def as_dict(self) -> dict[str, object]:
        """The row of `--json` and of the CSV."""
        row = dict(self.values)
        for name in (*MEASURES, "pass_rate"):
            row.update(zip((name, f"{name}_low", f"{name}_high"), self.estimate(name), strict=True))
        stuck = [trial.stuck for trial in self.trials if trial.stuck]
        return row | {
            "runs": len(self.trials),
            "stuck": len(stuck),
            "finding_kinds": self.finding_kinds,
            "problem": self.problem or next(iter(stuck), None),
        }


@dataclass(frozen=True)
class SweepResult:
    """A row for each combination of the values in `axes`, with the last key changing fastest."""

    axes: Mapping[str, Sequence[object]]
    seeds: Sequence[int]
    rows: tuple[SweepRow, ...]


def value_text(value: object) -> str:
    """A key's value, much as it was typed."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)
