"""Many tightenings: a row for each, each program's statistics and band, and what stands out.

Only a row and a short curve are kept of each trace, so a batch of any size fits in memory.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...analysis.plots.measured import thinned_rows
from ...analysis.traces.columns import ReadOptions
from ...analysis.traces.reading import read_cycles
from ...analysis.traces.records import NO_LIMITS, Limits, Readings, Result
from ...models.config import Config
from ...models.errors import InputError
from ...models.fasteners.curve import Floats
from .fitting import CycleFit, fit_cycle
from .rise import find_rise, last_crossing
from .statistics import FEWEST_FOR_OUTLIERS, Scatter, outlying, outside_of, scatter_of

SNUG_SHARE = 0.25  # of the way from rundown to the usual peak: where a batch's curves are lined up
BAND = (0.05, 0.95)
MEASURES = {  # keys of a row's values, and what people call them
    "peak_torque_nm": "torque",
    "angle_deg": "angle",
    "stiffness_nm_per_deg": "stiffness",
    "rundown_torque_nm": "rundown",
    "yield_torque_nm": "yield",
    "torque_per_preload_mm": "torque per clamp force",
}
_CURVE_POINTS = 300


@dataclass
class Row:
    """One tightening. `values` are those of --json, and `limits` its own on torque and on angle.

    `source` is its file, and its place among that file's cycles.
    """

    values: dict[str, Any]
    limits: tuple[Limits, Limits] = (NO_LIMITS, NO_LIMITS)
    source: tuple[Path, int] | None = None
    angles: Floats = field(default_factory=lambda: np.empty(0))
    torques: Floats = field(default_factory=lambda: np.empty(0))
    distance: float = np.nan  # from its program's median curve, in N·m

    @property
    def flags(self) -> list[str]:
        """Why it stands out."""
        return list(self.values["flags"])

    @classmethod
    def of_result(cls, result: Result) -> "Row":
        values = {
            "name": f"line {result.line}",
            "kind": "result",
            "peak_torque_nm": result.torque_nm,
            "angle_deg": result.angle_deg,
            "program": result.program or None,
            "controller_verdict": result.verdict,
            "flags": ["rejected"] * (result.verdict == "nok"),
        }
        return cls(values, (result.torque_limits_nm, result.angle_limits_deg))

    @classmethod
    def of_cycle(cls, fitted: CycleFit, source: tuple[Path, int]) -> "Row":
        values = fitted.values() | {"file": source[0], "angle_deg": None}
        row = cls(values, (fitted.cycle.torque_limits_nm, NO_LIMITS), source)
        angles, torques = fitted.trace.angle_deg, fitted.trace.torque_nm
        if len(angles) < 3 or (np.diff(angles) <= 0).any():  # no shape was picked out
            return row
        if fitted.trace.kind == "loosening":
            top = angles[np.argmax(torques)]
            turn = max(5.0, (values["seat_angle_deg"] or angles[-1]) - top)
            near = (angles > top - turn) & (angles < top + 2 * turn)
        else:
            rise = find_rise(angles, torques)
            near = np.append(angles[1:], np.inf) > rise.foot - rise.turn
        kept = np.flatnonzero(near)[thinned_rows(torques[near], _CURVE_POINTS)]
        row.angles, row.torques = angles[kept], torques[kept]
        return row


class Program:
    """The rows that were tightened to one specification. Making one lines them up and flags them.

    `kind` is that of most rows, and only those count. `band` has rows of angle, and of low, median
    and high torque.
    """

    def __init__(self, name: str, rows: list[Row], limits: tuple[Limits, Limits]) -> None:
        self.name, self.rows = name, rows
        self.limits = dict.fromkeys(MEASURES, NO_LIMITS)
        self.limits["peak_torque_nm"], self.limits["angle_deg"] = limits
        self.kind: str = Counter(row.values["kind"] for row in rows).most_common(1)[0][0]
        self.curves = [r for r in rows if r.values["kind"] == self.kind and len(r.angles) > 1]
        self.snug_nm: float | None = None
        self.band = self._line_up() if self.curves else None
        for reason, marked in self._oddities():
            for index in np.flatnonzero(marked):
                rows[index].values["flags"].append(reason)

    def measure(self, name: str) -> Floats:
        """With NaN for the rows that lack it."""
        own = [r.values.get(name) if r.values["kind"] == self.kind else None for r in self.rows]
        return np.array(own, dtype=float)

    @cached_property
    def scatters(self) -> dict[str, Scatter]:
        found = {name: scatter_of(self.measure(name), self.limits[name]) for name in MEASURES}
        return {name: scatter for name, scatter in found.items() if scatter}

    def statistics(self) -> dict[str, Any]:
        """Those of the peak torque, with each measure's under `measures`."""
        measures = {name: asdict(scatter) for name, scatter in self.scatters.items()}
        more = {"measures": measures, "snug_torque_nm": self.snug_nm}
        return measures["peak_torque_nm"] | more | _standing_out(self.rows)

    def _oddities(self) -> Iterator[tuple[str, Any]]:
        """Each reason to stand out from the others, with a mask of the rows that do."""
        yield f"not a {self.kind}", [row.values["kind"] != self.kind for row in self.rows]
        broke = np.array([bool(row.values.get("broke")) for row in self.rows])
        yield ("didn't break", ~broke) if broke.mean() > 0.5 else ("broke", broke)
        peak = float(np.nanmedian(self.measure("peak_torque_nm")))
        for name, label in MEASURES.items():
            values = self.measure(name)
            yield f"{label} out of limits", outside_of(values, self.limits[name])
            least = 0.002 * peak if name == "rundown_torque_nm" else 0.0
            yield f"unusual {label}", outlying(values, least)
        distances = np.log(np.array([row.distance for row in self.rows]) + 0.01 * abs(peak) + 1e-12)
        if np.isfinite(distances).any():
            distances -= np.nanmedian(distances)
            yield "unusual curve", outlying(distances, 0.25) & (distances > 0)

    def _line_up(self) -> Floats:
        """Puts each curve's zero at the snug torque, or at its breakaway, and returns the band."""
        curves = self.curves
        if self.kind == "tightening":
            floor = float(np.median([row.values["rundown_torque_nm"] or 0.0 for row in curves]))
            peak = float(np.median([row.values["peak_torque_nm"] for row in curves]))
            self.snug_nm = float(f"{floor + SNUG_SHARE * (peak - floor):.2g}")
        for row in curves:
            top, zero = int(np.argmax(row.torques)), None
            if self.snug_nm is not None and row.torques[top] > self.snug_nm:
                zero = last_crossing(row.angles, row.torques, top, self.snug_nm)
            row.angles = row.angles - (row.angles[top] if zero is None else zero)
            row.values["angle_deg"] = None if zero is None else float(row.angles[-1])
        start, end = np.median([row.angles[[0, -1]] for row in curves], axis=0)
        grid = np.linspace(start, end, 200)[1:-1]
        heights = np.array([np.interp(grid, r.angles, r.torques, np.nan, np.nan) for r in curves])
        seen = np.isfinite(heights).any(axis=0)
        grid, heights = grid[seen], heights[:, seen]
        shares = (BAND[0], 0.5, BAND[1]) if len(curves) >= FEWEST_FOR_OUTLIERS else (0, 0.5, 1)
        low, median, high = np.nanquantile(heights, shares, axis=0)
        for row, misses in zip(curves, heights - median, strict=True):
            if np.isfinite(misses).any():
                row.distance = float(np.sqrt(np.nanmean(misses**2)))
        return np.array([grid, low, median, high])


class Batch:
    """Rows, sorted into `programs` by their program's name and their limits. Limits that the user
    gives, on torque and on angle, replace the rows' own."""

    def __init__(self, rows: list[Row], given: tuple[Limits | None, Limits | None]) -> None:
        self.rows, self.programs = rows, []
        by_name: dict[str, dict[tuple[Limits, Limits], list[Row]]] = {}
        for row in rows:
            limits = given[0] or row.limits[0], given[1] or row.limits[1]
            by_name.setdefault(row.values["program"] or "", {}).setdefault(limits, []).append(row)
        for name, by_limits in by_name.items():
            if len(by_limits) == 2 and (blank := by_limits.pop((NO_LIMITS, NO_LIMITS), None)):
                next(iter(by_limits.values())).extend(blank)  # which can only mean the others'
            for number, (limits, own) in enumerate(by_limits.items(), start=1):
                numbered = f"{name}, limits {number}".removeprefix(", ")
                self.programs.append(Program(numbered if len(by_limits) > 1 else name, own, limits))

    def statistics(self) -> dict[str, Any]:
        """Each program's, under `programs`. No figure is pooled over several."""
        programs = {each.name: each.statistics() for each in self.programs}
        first, *others = programs.values()
        if others:
            first = dict.fromkeys([*(each.name for each in fields(Scatter)), "snug_torque_nm"])
            for total in ("count", "out_of_limits"):
                first[total] = sum(each[total] for each in programs.values())
            first |= {"measures": {}} | _standing_out(self.rows)
        return first | {"programs": programs}

    def most_typical(self) -> Row | None:
        """The fitted trace that is nearest to the median curve of the largest program."""
        largest = max(self.programs, key=lambda program: len(program.curves))
        fitted = [row for row in largest.curves if not row.values["error"]]
        return min(fitted, key=lambda r: (bool(r.flags), np.nan_to_num(r.distance)), default=None)


def fit_files(
    paths: Sequence[Path],
    options: ReadOptions,
    config: Config,
    advance: Callable[[float], None],
    only_file: list[Readings] | None = None,
) -> tuple[list[Row], list[str]]:
    """A row for each cycle, and a message for each file or cycle that couldn't be read.

    `advance` gets each cycle's share of its file. `only_file` saves reading that again.
    """
    rows, refused = [], []
    names = Counter(path.name for path in paths)
    for path in paths:
        try:
            cycles = only_file or read_cycles(path, options)
        except InputError as error:
            cycles = []
            refused.append(str(error))
            advance(1)
        for index, cycle in enumerate(cycles):
            try:
                rows.append(Row.of_cycle(fit_cycle(cycle, options.kind, config), (path, index)))
                if names[path.name] > 1:
                    rows[-1].values["name"] = f"{path.absolute().parent.name}/{cycle.name}"
            except InputError as error:
                refused.append(str(error))
            advance(1 / len(cycles))
    if not rows:
        raise InputError(refused[0])
    return rows, refused


def _standing_out(rows: Sequence[Row]) -> dict[str, Any]:
    return {
        "outliers": [row.values["name"] for row in rows if row.flags],
        "rejected": sum(row.values["controller_verdict"] == "nok" for row in rows),
    }
