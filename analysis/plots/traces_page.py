"""Measured traces as they were recorded, with their steps. Nothing is fitted or left out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...models.errors import InputError
from ...models.fasteners.curve import Floats
from ...models.units import Units
from ..files import Rows
from ..traces.columns import ReadOptions
from ..traces.cycles import stale_rows
from ..traces.picking import pick_trace
from ..traces.reading import read_cycles
from ..traces.records import Indices, Readings, Trace
from ..traces.signals import net_turn
from .measured import MOST_DRAWN, gradient_axes, gradient_of, loaded_span, thinned_rows
from .saving import Page
from .style import BLUE, GREY, RUN_COLOURS, bare_axes, draw_many, name_label

MOST_STEPS_NAMED = 12
MOST_LISTED = 20
POINTS_ON_A_PAGE = 300_000


class Curve(NamedTuple):
    """One panel's points, with the step of the program that each is in, if that is known."""

    x: Floats
    y: Floats
    steps: Indices | None = None


class DrawnTrace:
    """What the page needs of one cycle: a curve of about `most` points for each of its panels."""

    def __init__(self, cycle: Readings, most: int) -> None:
        own = cycle.rows(slice(stale_rows(cycle.angle_deg, cycle.torque_nm), None))
        peak = float(np.abs(own.torque_nm).max())
        with suppress(InputError):  # a back-off may take more torque than the cycle's own direction
            peak = pick_trace(cycle).peak_torque_nm
        self.described = _described(cycle) | {"readings": len(cycle.angle_deg)}
        self.described |= {"highest_torque_nm": peak, "steps": cycle.step_names}
        loads = min(own.torque_nm, -own.torque_nm, key=lambda each: abs(each.max() - peak))
        top = int(np.argmax(loads >= 0.95 * loads.max()))
        # The close view counts angle the way that the tool turned, from where the load is highest.
        turned = net_turn(own.angle_deg)
        turned *= -1.0 if (turned[top] or turned[-1]) < 0 else 1.0
        turned -= turned[np.argmax(loads)]
        start, end = loaded_span(turned, loads)
        reach = max(end - start, 1.0)
        near = np.flatnonzero((turned > start - reach) & (turned < end + reach))
        near = np.arange(max(near[0] - 1, 0), min(near[-1] + 2, len(turned)))
        near = near[thinned_rows(loads[near], most)]
        self.whole = whole = cycle.rows(thinned_rows(cycle.torque_nm, most))
        self.curves = {
            "angle": Curve(whole.angle_deg, whole.torque_nm, whole.steps),
            "close": Curve(turned[near], loads[near], own.rows(near).steps),
            "gradient": Curve(*gradient_of(turned, loads)),
        }
        if (times := whole.time_s) is not None and np.isfinite(times).any():
            self.curves["time"] = Curve(times - np.nanmin(times), whole.torque_nm, whole.steps)
        if whole.clamp_kn is not None:
            self.curves["clamp"] = Curve(whole.angle_deg, 1000 * whole.clamp_kn, whole.steps)


def draw_traces_page(
    figure: Figure, traces: Sequence[DrawnTrace], view: str | None, units: Units
) -> None:
    """With no `view`, a panel for each that the traces have the numbers for."""
    had = {name for trace in traces for name in trace.curves}
    layout: Any = [["angle", "close"], ["time" if "time" in had else "angle", "gradient"]]
    layout = [[view]] if view else layout + [["clamp", "clamp"]] * ("clamp" in had)
    figure.set_size_inches(11, 5.5 if view else 0.8 + 3.3 * len(layout))
    torque, from_peak = f"Torque ({units.torque})", "Turn from the peak torque (°)"
    labels = {
        "angle": ("Angle (°)", torque),
        "time": ("Time (s)", torque),
        "clamp": ("Angle (°)", f"Clamp force ({units.force})"),
        "close": (from_peak, torque, "Under load"),
    }
    close = np.concatenate([trace.curves["close"].x for trace in traces])
    for name, ax in figure.subplot_mosaic(layout).items():
        ax = bare_axes(ax, *labels[name]) if name in labels else gradient_axes(ax, from_peak, units)
        _draw(ax, traces, name, units.force_size if name == "clamp" else units.torque_size)
        if name in ("close", "gradient"):
            margin = 0.02 * np.ptp(close) + 0.1
            ax.set_xlim(close.min() - margin, close.max() + margin)
    title = name_label(traces[0].whole.name) if len(traces) == 1 else f"{len(traces):,} traces"
    rejected = sum(trace.whole.controller_verdict == "nok" for trace in traces)
    verdict = f"; the controller rejected {rejected if traces[1:] else 'it'}" if rejected else ""
    figure.suptitle(f"{title}, as recorded{verdict}")


def _draw(ax: Axes, traces: Sequence[DrawnTrace], panel: str, size: float) -> None:
    """Many traces are alike, a few have a colour each, and one alone has a colour for each step."""
    curves = [trace.curves.get(panel, Curve(np.empty(0), np.empty(0))) for trace in traces]
    (x, y, steps), names = curves[0], traces[0].whole.step_names
    if len(traces) > len(RUN_COLOURS):
        draw_many(ax, [np.column_stack([each.x, each.y / size]) for each in curves], BLUE)
    elif len(traces) > 1:
        for trace, (x, y, _), color in zip(traces, curves, RUN_COLOURS, strict=False):
            ax.plot(x, y / size, color=color, linewidth=1, label=name_label(trace.whole.name))
    elif steps is None:
        ax.plot(x, y / size, color=GREY if names else BLUE, linewidth=1.1)
    else:
        for start, end in pairwise([*np.flatnonzero(np.diff(steps, prepend=-1))[:200], len(x)]):
            rows, step = slice(max(start - 1, 0), end), steps[start]  # from the last step's end
            label = name_label(names[step], 30) if step < MOST_STEPS_NAMED else None
            color = RUN_COLOURS[step % len(RUN_COLOURS)]
            ax.plot(x[rows], y[rows] / size, color=color, linewidth=1.1, label=label)


def traces_page(
    figure: Figure,
    paths: Sequence[Path],
    options: ReadOptions,
    view: str | None,
    units: Units,
    advance: Callable[[float], None],
) -> Page:
    """`advance` gets each cycle's share of its file."""
    traces = [DrawnTrace(run, most) for run, most in _cycles(paths, options, advance)]
    if view == "time" and (untimed := [each for each in traces if each.whole.time_s is None]):
        raise InputError(f"{untimed[0].whole.name} has no times; leave out --view time")
    draw_traces_page(figure, traces, view, units)
    read = [each.described for each in traces]
    return Page(figure, {"traces": read}, _reading_lines(read, units), _rows(paths, options), units)


def traces_to_lay_over(
    paths: Sequence[Path], options: ReadOptions, advance: Callable[[float], None]
) -> list[Trace]:
    traces = []
    for run, most in _cycles(paths, options, advance):
        trace = pick_trace(run, options.kind)
        rows = thinned_rows(trace.torque_nm, most)
        angles, torques = trace.angle_deg[rows], trace.torque_nm[rows]
        traces.append(replace(trace, angle_deg=angles, torque_nm=torques, clamp_kn=None))
    return traces


def with_measured(page: Page, traces: Sequence[Trace]) -> Page:
    """The page, saying too what was read of the traces that are laid over it."""
    read = list(map(_described, traces))
    result = page.result | {"measured": read[-1], "traces": read}
    return page._replace(result=result, lines=page.lines + _reading_lines(read, page.units))


def _cycles(
    paths: Sequence[Path], options: ReadOptions, advance: Callable[[float], None]
) -> Iterator[tuple[Readings, int]]:
    """Each cycle, and its share of the points that a page can hold."""
    counts = Counter(path.name for path in paths)
    for path in paths:
        cycles = read_cycles(path, options)
        most = min(MOST_DRAWN, max(200, POINTS_ON_A_PAGE // (len(paths) * len(cycles))))
        folder = f"{path.absolute().parent.name}/" if counts[path.name] > 1 else ""
        for each in cycles:
            yield replace(each, name=folder + each.name), most
            advance(1 / len(cycles))


def _described(trace: Readings | Trace) -> dict[str, Any]:
    return {key: getattr(trace, key) for key in ("name", "columns", "notes", "controller_verdict")}


def _reading_lines(read: Sequence[dict[str, Any]], units: Units) -> list[str]:
    lines = []
    for each in read[:MOST_LISTED]:
        rejected = "; its controller rejected it" * (each["controller_verdict"] == "nok")
        lines.append(f"{each['name']}: read {each['columns']}{rejected}")
        lines += [f"  {units.restate(note)}" for note in each["notes"]]
    if more := read[MOST_LISTED:]:
        lines.append(f"and {len(more):,} more, which --json lists")
    return lines


def _rows(paths: Sequence[Path], options: ReadOptions) -> Rows:
    """Every reading, so the files are read again."""
    yield "trace", "step", "time_s", "angle_deg", "torque_nm", "clamp_kn"
    for run, _ in _cycles(paths, options, lambda share: None):
        steps = None if run.steps is None else np.array(run.step_names)[run.steps]
        columns = steps, run.time_s, run.angle_deg, run.torque_nm, run.clamp_kn
        yield from zip(repeat(run.name), *(repeat(None) if c is None else c for c in columns))
