"""The page of a batch: each program's curves and torques, its statistics, and a row for each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...analysis.files import Rows
from ...analysis.plots import style
from ...analysis.plots.saving import Page
from ...analysis.traces.columns import ReadOptions
from ...analysis.traces.reading import read_cycles
from ...analysis.traces.records import Limits, Readings, ResultsTable
from ...models.config import Config
from ...models.fasteners.curve import Floats
from ...models.text import aligned
from ...models.units import METRIC, Units
from ..output import progress
from .batch import BAND, MEASURES, Batch, Program, Row, fit_files
from .cycle_page import NO_CONFIGURATION, bullets, configuration_text
from .fitting import fit_cycle
from .statistics import FEWEST_FOR_OUTLIERS

MOST_PROGRAMS = 8  # that are drawn
MOST_PRINTED = 40  # rows, and programs; the CSV has them all
NAMED_OUTLIERS = (style.RED, style.ORANGE, style.PURPLE, style.GREEN)  # any more are drawn alike
_TORQUES = {"loosening": "Breakaway torque", "tightening": "Peak torque", "result": "Torque"}
_UNITS = {"angle_deg": "°", "stiffness_nm_per_deg": "{}/°", "torque_per_preload_mm": "mm"}
_STATISTICS = {"count": ".0f", "mean": ".6g", "deviation": ".4g", "lower limit": ".5g"}
_STATISTICS |= {"upper limit": ".5g", "Pp": ".3f", "Ppk": ".3f"}


def batch_page(
    figure: Figure,
    paths: Sequence[Path],
    found: list[Readings] | ResultsTable | None,
    options: ReadOptions,
    limits: tuple[Limits | None, Limits | None],
    config: Config,
    units: Units,
) -> Page:
    """`found` is what the file holds, if there is only one. `limits` are of torque and of angle."""
    cycles, refused, configuration = None, list[str](), None
    if isinstance(found, ResultsTable):
        batch, notes = Batch(list(map(Row.of_result, found.rows)), limits), found.notes
        title = f"{found.name}: a table of {len(batch.rows):,} results"
        lines = [f"{title}, with {found.columns}. It has no curve to fit"]
        result: dict[str, Any] = {"kind": "results", "results": [row.values for row in batch.rows]}
        result |= {"notes": notes, "fits": []}
    else:
        with progress("Fitting", len(paths)) as advance:
            rows, refused = fit_files(paths, options, config, advance, cycles := found)
        batch, notes = Batch(rows, limits), ()
        files = f"{len(paths):,} files" if paths[1:] else paths[0].name
        title = f"{len(rows):,} traces from {files}"
        lines, result = [title], {"fits": [row.values for row in rows]}
    lines += _lines(batch, notes, refused, units)
    if (typical := batch.most_typical()) and typical.source:
        path, index = typical.source
        fit = fit_cycle((cycles or read_cycles(path, options))[index], options.kind, config).fit
        configuration, result = configuration_text(fit), typical.values | result
        lines.append(f"The configuration follows the most typical trace, {typical.values['name']}")
    _draw(figure, batch, title, units)
    result |= {"statistics": batch.statistics(), "refused": refused} | NO_CONFIGURATION
    return Page(figure, result, lines, _rows(batch, units), units, configuration)


def _draw(figure: Figure, batch: Batch, title: str, units: Units) -> None:
    """For each program: its curves over their band, and its torques in order and as a histogram."""
    largest = sorted(batch.programs, key=lambda each: -len(each.rows))[:MOST_PROGRAMS]
    programs = [program for program in batch.programs if program in largest]
    with_curves = any(program.band is not None for program in programs)
    layout: Any = [[f"order {n}", f"bars {n}"] for n in range(len(programs))]
    widths, heights = [3, 1], [3.0] * len(programs)
    if with_curves and programs[1:]:
        layout, widths = [[f"curves {n}", *row] for n, row in enumerate(layout)], [3, 3, 1]
    elif with_curves:
        layout, heights = [["curves 0"] * 2, *layout], [4.5, 3.0]
    figure.set_size_inches(2 + 2 * sum(widths), 1.3 + sum(heights))
    axes = figure.subplot_mosaic(layout, width_ratios=widths, height_ratios=heights)
    for number, program in enumerate(programs):
        if program.band is not None:
            _draw_curves(axes[f"curves {number}"], program, program.band, units)
        _draw_torques(axes[f"order {number}"], axes[f"bars {number}"], program, units)
    if len(programs) < len(batch.programs):
        title += f": the {len(programs)} largest of {len(batch.programs):,} programs"
    figure.suptitle(style.name_label(title, 100))


def _draw_curves(ax: Axes, program: Program, band: Floats, units: Units) -> None:
    zero = "the breakaway" if program.snug_nm is None else units.show(program.snug_nm)
    title = style.name_label(program.name)
    style.bare_axes(ax, f"Angle from {zero} (°)", f"Torque ({units.torque})", title)
    rows, size = program.curves, units.torque_size
    flagged = [row for row in rows if row.flags]
    for chosen, color, label in (
        ([row for row in rows if not row.flags], style.GREY, "each trace"),
        (flagged[len(NAMED_OUTLIERS) :], style.INK, "others that stand out"),
    ):
        if lines := [np.column_stack([row.angles, row.torques / size]) for row in chosen]:
            style.draw_many(ax, lines, color)
            ax.plot([], [], color=color, linewidth=0.6, label=label)
    angles, (low, median, high) = band[0], band[1:] / size
    name = f"{100 * BAND[0]:g} to {100 * BAND[1]:g} % of them"
    name = name if len(rows) >= FEWEST_FOR_OUTLIERS else "their range"
    ax.fill_between(angles, low, high, color=style.BLUE, alpha=0.3, lw=0, label=name, zorder=2.5)
    ax.plot(angles, median, color=style.BLUE, linewidth=1.8, label="median", zorder=3)
    for row, color in zip(flagged, NAMED_OUTLIERS, strict=False):
        label = f"{style.name_label(row.values['name'], 36)}: {row.flags[0]}"
        ax.plot(row.angles, row.torques / size, color=color, linewidth=1.2, label=label, zorder=4)
        ax.plot(row.angles[-1], row.torques[-1] / size, "o", color=color, markersize=5, zorder=4)
    ax.autoscale_view()
    ax.set_xlim(left=max(ax.get_xlim()[0], angles[0] - 0.2 * np.ptp(angles)))


def _draw_torques(order: Axes, bars: Axes, program: Program, units: Units) -> None:
    style.bare_axes(order, "In the order given", f"{_TORQUES[program.kind]} ({units.torque})")
    style.bare_axes(bars, "Count", "").sharey(order)
    bars.tick_params(labelleft=False)
    size, scatter = units.torque_size, program.scatters["peak_torque_nm"]
    torques = program.measure("peak_torque_nm") / size
    numbers = np.arange(1, len(torques) + 1)
    flagged = np.array([bool(row.flags) for row in program.rows])
    dot = 6 if len(torques) < 200 else 3
    order.plot(numbers[~flagged], torques[~flagged], ".", color=style.BLUE, markersize=dot)
    if flagged.any():
        order.plot(numbers[flagged], torques[flagged], "x", color=style.RED, label="stands out")
    known = torques[np.isfinite(torques)]
    order.set_xlim(0, len(torques) + 1)
    alike = np.ptp(known) <= 1e-9 * abs(known[0])
    bins = 1 if alike else int(np.clip(1.5 * np.sqrt(len(known)), 5, 40))
    bars.hist(known, bins, orientation="horizontal", color=style.BLUE, alpha=0.6)
    for ax in (order, bars):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        ax.axhline(scatter.mean / size, color=style.INK, linewidth=0.9, label="mean")
        for limit in (scatter.lower_limit, scatter.upper_limit):
            if limit is not None:
                ax.axhline(limit / size, color=style.RED, ls="--", lw=1, label="limits")
    facts = [f"mean {units.show(scatter.mean)}"]
    if scatter.deviation is not None:
        facts.append(f"deviation {units.show(scatter.deviation)}")
    indices = {"Pp": scatter.pp, "Ppk": scatter.ppk}
    facts += [f"{name} {index:.2f}" for name, index in indices.items() if index is not None]
    name = f"{style.name_label(program.name, 30)}: " if program.name else ""
    order.set_title(name + ", ".join(facts), loc="left", fontsize=style.TITLE)


def _lines(batch: Batch, notes: Sequence[str], refused: Sequence[str], units: Units) -> list[str]:
    lines, notes = [], list(notes)
    for program in batch.programs[:MOST_PRINTED]:
        if program.name or batch.programs[1:]:
            lines += ["", f"Program {program.name or 'with no name'}"]
        lines += _program_lines(program, units)
    if batch.programs[MOST_PRINTED:]:
        notes.append(f"--json has the statistics of all {len(batch.programs):,} programs")
    if not all(any(program.limits["peak_torque_nm"]) for program in batch.programs):
        notes.append("for Pp and Ppk, give the torque's limits, like --limits 128:142")
    notes += [row.values["error"] for row in batch.rows if row.values.get("error")][:5]
    counts = Counter(note for row in batch.rows for note in row.values.get("notes", ()))
    notes += [f"in {count:,}: {note}" for note, count in counts.most_common(5)]
    if len(counts) > 5:
        notes.append("the CSV has each trace's notes")
    return [*lines, *bullets("Notes:", notes, units), *bullets("Not read:", refused[:20], METRIC)]


def _program_lines(program: Program, units: Units) -> Iterator[str]:
    scatters, flagged = program.scatters, [row for row in program.rows if row.flags]
    shown = program.rows if len(program.rows) <= MOST_PRINTED else flagged[:MOST_PRINTED]
    sizes = {key: units.column(key)[1] for key in scatters}
    heads = (f"{MEASURES[key]} ({_UNITS.get(key, '{}').format(units.torque)})" for key in sizes)
    table = [["", *heads, ""]]
    for row in shown:
        figures = (_figure(row.values.get(key), size) for key, size in sizes.items())
        table.append([row.values["name"], *figures, ", ".join(row.flags)])
    table += [[""] * len(table[0])] * bool(shown)
    for label, digits in _STATISTICS.items():
        name, has_unit = label.lower().replace(" ", "_"), digits.endswith("g")
        cells = [
            _figure(getattr(scatters[key], name), size if has_unit else 1, digits)
            for key, size in sizes.items()
        ]
        if set(cells) != {"-"}:
            table.append([label, *cells, ""])
    yield from aligned(table)
    rejected = sum("rejected" in row.flags for row in flagged)
    by_controller = f"; the controller rejected {rejected:,}" if rejected else ""
    yield f"{len(flagged) or 'None'} of the {len(program.rows):,} stand out{by_controller}"
    if program.snug_nm is not None:
        yield f"Torque is the peak, and angle the turn from {units.show(program.snug_nm)} on"


def _rows(batch: Batch, units: Units) -> Rows:
    columns = ["name", "kind", *MEASURES, "rms_error_nm", "broke", "flags", "notes", "program"]
    columns += ["controller_verdict", "final_torque_nm", "final_angle_deg"]
    yield columns
    for row in batch.rows:
        notes = filter(None, (row.values.get("error"), *row.values.get("notes", ())))
        texts = {"flags": ", ".join(row.flags), "notes": units.restate(" | ".join(notes))}
        yield list(map((row.values | texts).get, columns))


def _figure(value: float | None, size: float, digits: str = ".4g") -> str:
    return "-" if value is None else format(value / size, digits)
