"""A sweep's page: its tables, and a panel for each measure against the key with the most values."""

import math
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...analysis.files import Rows
from ...analysis.plots.saving import Page, add_legend
from ...analysis.plots.style import RUN_COLOURS, SMALL, bare_axes, for_figure, units_on
from ...models.config import Config
from ...models.config.fields import dimension_of
from ...models.text import aligned
from ...models.units import Units
from .running import MEASURES, SweepResult, SweepRow, value_text

MOST_NAMED_LINES = 24
MOST_TICKS = 8
_MARKERS = "osD^vP"
_EXTREMES = ("least_clamp_force_kn", "greatest_clamp_force_kn")  # they share the mean's panel
# Without these, an axis would blow a difference of no importance up to fill its panel.
_LEAST_SHARE = 0.02
_LEAST_TOP = {"over_rotation_deg": 0.5, "findings": 1.0, "pass_rate": 1.0}


def sweep_page(result: SweepResult, asked: Units | None) -> Page:
    units = asked or result.units
    figure = plot_sweep(result, unit=units.torque)
    found = {"rows": [row.as_dict() for row in result.rows], "seeds": list(result.seeds)}
    return Page(figure, found, [*_lines(result, units)], _rows(result), units)


def _rows(result: SweepResult) -> Rows:
    yield list(result.rows[0].as_dict())
    for row in result.rows:
        values = {key: value_text(value) for key, value in row.values.items()}
        yield list((row.as_dict() | values | {"finding_kinds": _kinds(row)}).values())


def _lines(result: SweepResult, units: Units) -> Iterator[str]:
    *means, _ = MEASURES  # a count says more than the pass rate
    table = [[*result.axes, *(MEASURES[key][0].format(units) for key in means), "Passed", ""]]
    for row in result.rows:
        numbers = (_shown(row, key, units) for key in means)
        stuck = [trial.stuck for trial in row.trials if trial.stuck]
        why_stuck = f"stuck in {len(stuck)}: {stuck[0]}" if stuck else ""
        remark = "; ".join(filter(None, (_kinds(row), why_stuck, row.problem)))
        passed = f"{row.passes} of {len(row.trials)}"
        table.append([*map(value_text, row.values.values()), *numbers, passed, remark])
    yield from aligned(table)
    if len(result.seeds) > 1:
        yield f"Each is the mean of {len(result.seeds)} seeds, ± its 95 % interval."


def _kinds(row: SweepRow) -> str:
    return ", ".join(f"{kind} in {runs}" for kind, runs in row.finding_kinds.items())


def _shown(row: SweepRow, key: str, units: Units) -> str:
    (mean, _, high), (_, decimals), (_, size) = row.estimate(key), MEASURES[key], units.column(key)
    if mean is None:
        return "–"
    margin = "" if high is None else f" ± {(high - mean) / size:.{decimals}f}"
    return f"{mean / size:.{decimals}f}{margin}"


def plot_sweep(
    result: SweepResult, figure: Figure | None = None, *, unit: str | None = None
) -> Figure:
    """Draws on `figure`, or on a new one. Each combination of the other keys is a line."""
    across = max(result.axes, key=lambda key: len(result.axes[key]))
    others = [key for key in result.axes if key != across]
    lines: dict[str, list[SweepRow]] = {}
    for row in result.rows:
        lines.setdefault(", ".join(value_text(row.values[key]) for key in others), []).append(row)
    step = math.ceil(len(lines) / MOST_NAMED_LINES)
    labelled = [("" if n % step else name, rows) for n, (name, rows) in enumerate(lines.items())]
    figure = figure or Figure(figsize=(12, 6.8), layout="constrained")
    panels = figure.subplots(2, 3, sharex=True).flatten()
    places, is_scale = _places(result.axes[across])
    units = units_on(None, unit, result.units)
    for ax, key in zip(panels, (key for key in MEASURES if key not in _EXTREMES), strict=True):
        bare_axes(ax, "", "", MEASURES[key][0].format(units))
        _draw_measure(ax, key, units.column(key)[1], labelled, places, is_scale)
    for ax in panels[3:]:
        _label_values(ax, across, result.axes[across], places, is_scale)
    title = ", ".join(others) + (f" (one line in {step} is named)" if step > 1 else "")
    add_legend(figure, 6, textwrap.fill(for_figure(title), 130))
    seeds = len(result.seeds)
    spread = f"means of {seeds} seeds, with 95 % intervals" if seeds > 1 else "one seed"
    panels[1].set_title("dashes: least, greatest", loc="right", fontsize=SMALL)
    figure.suptitle(f"The scripted operator's job: {spread}")
    return figure


def _places(values: Sequence[object]) -> tuple[list[float], bool]:
    """Numbers, and quantities in one unit, lie along a scale. Anything else is evenly spaced."""
    parts = [value_text(value).partition(" ") for value in values]
    try:
        numbers = [float(number) for number, _, _ in parts]
    except ValueError:
        numbers = []
    if numbers and len({unit for _, _, unit in parts}) == 1:
        return numbers, True
    return list(map(float, range(len(values)))), False


def _draw_measure(
    ax: Axes,
    measure: str,
    size: float,
    lines: list[tuple[str, list[SweepRow]]],
    places: list[float],
    joined: bool,
) -> None:
    order, count = np.argsort(places), len(lines)
    gap = min(np.diff(np.sort(places)), default=1.0)
    for index, (label, rows) in enumerate(lines):
        estimates = np.array([row.estimate(measure) for row in rows], dtype=float)
        mean, low, high = estimates[order].T / size
        aside = gap * min(0.06, 0.4 / count) * (index - (count - 1) / 2)  # so that none is hidden
        few = count <= len(RUN_COLOURS)
        colour = RUN_COLOURS[index] if few else colormaps["viridis"](0.9 * index / count)
        for key in _EXTREMES if measure == "clamp_force_kn" else ():
            ends = np.array([row.estimate(key).mean for row in rows], dtype=float) / size
            ax.scatter(np.array(places) + aside, ends, color=colour, marker="_")
        ax.errorbar(
            np.array(places)[order] + aside,
            mean,
            np.nan_to_num([mean - low, high - mean]).clip(0),
            color=colour,
            marker=_MARKERS[index % len(_MARKERS)],
            markersize=4,
            linestyle="-" if joined else "none",
            linewidth=1.3,
            elinewidth=0.9,
            label=for_figure(label),
        )
    bottom, top = ax.get_ylim()
    if measure in _LEAST_TOP:
        top = max(top, 1.05 * _LEAST_TOP[measure])
        ax.set_ylim(-0.04 * top, top)
    elif (lacking := _LEAST_SHARE * top - (top - bottom)) > 0:
        ax.set_ylim(bottom - lacking / 2, top + lacking / 2)
    if not joined:
        ax.set_xlim(-0.5, len(places) - 0.5)


def _label_values(
    ax: Axes, key: str, values: Sequence[object], places: list[float], is_scale: bool
) -> None:
    texts = [value_text(value) for value in values]
    unit = (texts[0].partition(" ")[2] or _bare_unit(key)) if is_scale else ""
    ax.set_xlabel(for_figure(f"{key} ({unit})" if unit else key))
    if not is_scale:
        labels = [for_figure(text) for text in texts]
        ax.set_xticks(places, labels, rotation=25, ha="right", rotation_mode="anchor")
    elif len(values) <= MOST_TICKS:
        ax.set_xticks(places, [f"{place:.4g}" for place in places])


def _bare_unit(key: str) -> str:
    """The unit that the key takes a bare number to be in."""
    *tables, name = key.split(".")
    owner = Config()
    for table in tables:
        owner = getattr(owner, table, owner)
    field = type(owner).model_fields.get(name)
    dimension = dimension_of(field) if field else None
    return dimension.bare if dimension else ""
