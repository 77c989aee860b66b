"""Reading the keys' values, the operator's job under each combination, and what it measures."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from ...analysis.workers import Progress, in_parallel
from ...lessons.job_runner import JobRunner
from ...models.config import Config
from ...models.config.documents import read_value, shorten
from ...models.enums import Phase
from ...models.errors import InputError
from ...models.events import LugComplete
from ...models.loading import load_config, with_seed
from ...models.units import METRIC, Units
from ...sim import Operator, Sandbox
from ...sim.operator import OperatorStuckError
from ...training import Job, Trainer, load_job
from ...training.jobs.loading import changed_job
from ...training.jobs.plan import Plan
from ..tune.screening import CONFIDENCE, Rate

MOST_RUNS = 100_000
MOST_COMBINATIONS = 1000
_ITEM = re.compile(r"""(?:\[[^\[\]]*\]|\{[^{}]*\}|"[^"]*"|[^,])+""")
_END = re.compile(r"([+-]?(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})(?:e[+-]?\d\d?)?) *([^\d .].*)?")
_EXAMPLES = "like wheel.lugs=4,5,6 or fastener.friction=0.08:0.2:5"
MEASURES = {  # each one's label, with a place for the unit of torque or force, and its decimals
    "final_torque_nm": ("Final torque ({0.torque})", 1),
    "clamp_force_kn": ("Clamp force ({0.force})", 1),
    "least_clamp_force_kn": ("Least", 1),
    "greatest_clamp_force_kn": ("Greatest", 1),
    "over_rotation_deg": ("Over-rotation (°)", 2),
    "time_s": ("Time (s)", 1),
    "findings": ("Findings", 1),
    "pass_rate": ("Pass rate", 2),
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
        """Of a key of --json, over the runs that finished; or of `pass_rate`, over them all."""
        if measure == "pass_rate":
            rate = Rate(np.asarray(self.passes), len(self.trials))
            return Estimate(float(rate.value), float(rate.low), float(rate.high))
        return Estimate.of([trial.measures[measure] for trial in self.trials if not trial.stuck])

    def as_dict(self) -> dict[str, object]:
        """The row of `--json` and of the CSV."""
        row = dict(self.values)
        for key in MEASURES:
            row.update(zip((key, f"{key}_low", f"{key}_high"), self.estimate(key), strict=True))
        stuck = [trial.stuck for trial in self.trials if trial.stuck]
        return row | {
            "runs": len(self.trials),
            "stuck": len(stuck),
            "finding_kinds": self.finding_kinds,
            "problem": self.problem or next(iter(stuck), None),
        }


@dataclass(frozen=True)
class SweepResult:
    """A row for each combination of the values in `axes`, with the last key changing fastest.

    `units` are those of the first combination's scene.
    """

    axes: Mapping[str, Sequence[object]]
    seeds: Sequence[int]
    rows: tuple[SweepRow, ...]
    units: Units = METRIC


def value_text(value: object) -> str:
    """A key's value, much as it was typed."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def sweep_keys(
    values: Mapping[str, Iterable[object]],
    config: Config | None = None,
    *,
    job: Job | None = None,
    seeds: int = 5,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> SweepResult:
    """Runs the job under each combination of `values`, like `{"wheel.lugs": [4, 5]}`.
    A key that begins with `job.` is the job's.

    Every combination gets the same `seeds` seeds, from `seed` up, and is checked before the first
    run begins: one under which the job can't be done is warned of. Raises InputError.
    """
    axes = {key: _distinct(key, given) for key, given in values.items()}
    _check_size(axes, seeds)
    combinations = [dict(zip(axes, each, strict=True)) for each in product(*axes.values())]
    plans = [_plan(combination, config, job) for combination in combinations]
    for combination, plan in zip(combinations, plans, strict=True):
        if plan.problem:
            warnings.warn(f"{_named(combination)}: {plan.problem}", stacklevel=2)
    numbers = range(seed, seed + seeds)
    runs = [(plan.config, plan.job, number) for plan in plans for number in numbers]
    trials = list(in_parallel(run_trial, runs, workers, progress))
    rows = (
        SweepRow(combination, tuple(trials[index * seeds : (index + 1) * seeds]), plan.problem)
        for index, (combination, plan) in enumerate(zip(combinations, plans, strict=True))
    )
    return SweepResult(axes, numbers, tuple(rows), plans[0].scene.units)


def run_trial(config: Config, job: Job, seed: int) -> Trial:
    """The run that `demo` makes with this seed, measured in place of being recorded."""
    config = with_seed(config, seed)
    with Sandbox(config) as box:
        trainer = Trainer(config, box.state.lugs, job)
        over_rotation = dict.fromkeys(box.state.lugs, 0.0)
        try:
            for frame in JobRunner(Operator(box, seed), trainer.plan).do_job():
                events = box.step(frame)
                trainer.update(events, box.sample)
                for event in events:
                    if isinstance(event, LugComplete):
                        over_rotation[event.lug] += event.over_rotation_deg
        except OperatorStuckError as error:
            return Trial(seed, {}, stuck=str(error))
        # A place that the job leaves bare, such as the axle that got no hub, isn't measured.
        fitted = [name for name, lug in box.state.lugs.items() if lug.phase is not Phase.OFF]
        due = fitted or list(box.state.lugs)
        lugs, findings = [box.state.lugs[name] for name in due], trainer.assessment.findings
        measures = {
            "final_torque_nm": fmean(lug.torque_nm for lug in lugs),
            "clamp_force_kn": fmean(lug.preload_kn for lug in lugs),
            "least_clamp_force_kn": min(lug.preload_kn for lug in lugs),
            "greatest_clamp_force_kn": max(lug.preload_kn for lug in lugs),
            "over_rotation_deg": fmean(over_rotation[name] for name in due),
            "time_s": box.sample.time_s,
            "findings": float(len(findings)),
        }
    return Trial(seed, measures, tuple(found.kind.value for found in findings))


def _distinct(key: str, given: Iterable[object]) -> list[object]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{key}: give a list of values, like [{given!r}]")
    some = islice(given, MOST_COMBINATIONS + 1)
    values = (each.item() if isinstance(each, np.generic) else each for each in some)
    return list({value_text(value): value for value in values}.values())


def _check_size(axes: Mapping[str, list[object]], seeds: int) -> None:
    combinations = math.prod(map(len, axes.values()))
    if not (axes and combinations and seeds > 0):
        raise InputError("a sweep needs a key, a value for each key, and one seed or more")
    if combinations > MOST_COMBINATIONS or combinations * seeds > MOST_RUNS:
        raise InputError(
            f"{combinations:,} combinations, each with {seeds:,} seeds, are too many; a sweep may "
            f"have {MOST_COMBINATIONS:,} combinations and {MOST_RUNS:,} runs"
        )


def _plan(combination: Mapping[str, object], base: Config | None, job: Job | None) -> Plan:
    try:
        own = {key: value for key, value in combination.items() if key.startswith("job.")}
        rest = {key: value for key, value in combination.items() if key not in own}
        config = load_config(overrides=rest, base=base)
        return Plan(changed_job(job or load_job(None, config), own, config), config)
    except InputError as error:
        raise InputError(f"{_named(combination)}: {str(error).removeprefix('--set: ')}") from None


def _named(combination: Mapping[str, object]) -> str:
    return shorten(" ".join(f"{key}={value_text(value)}" for key, value in combination.items()))


def read_axes(arguments: Iterable[str]) -> dict[str, list[object]]:
    """Each key's values. Commas part them, and `FIRST:LAST:COUNT` is evenly spaced numbers."""
    axes: dict[str, list[object]] = {}
    for argument in arguments:
        key, _, text = (part.strip() for part in argument.partition("="))
        items = [item.strip() for item in _ITEM.findall(text) if item.strip()]
        try:
            if not (key and items):
                raise ValueError(f"write a key and its values, {_EXAMPLES}")
            if key in axes:
                raise ValueError("this key was given already; put all its values in one list")
            axes[key] = []
            for item in items:
                axes[key] += _spaced(item) if ":" in item else [read_value(item)]
                if len(axes[key]) > MOST_COMBINATIONS:
                    raise ValueError(f"give {MOST_COMBINATIONS} values at most")
        except ValueError as error:
            raise InputError(f"{shorten(argument)}: {error}") from None
    return axes


def _spaced(item: str) -> list[object]:
    *ends, count = (part.strip() for part in item.split(":"))
    matches = [match for end in ends if (match := _END.fullmatch(end))]
    if not (len(ends) == len(matches) == 2 and re.fullmatch("[0-9]{1,9}", count)):
        raise ValueError("write a range as FIRST:LAST:COUNT, like 0.08:0.2:5 or 80Nm:140Nm:4")
    if not 2 <= int(count) <= MOST_COMBINATIONS:
        raise ValueError(f"a range ends with its number of values, from 2 to {MOST_COMBINATIONS}")
    first, last = matches
    if first[2] not in (None, last[2]):
        raise ValueError("give both ends of a range in the same unit")
    numbers = np.linspace(float(first[1]), float(last[1]), int(count))
    return [read_value(f"{number:.6g} {last[2] or ''}") for number in numbers]
