"""The page of one or more recordings, in each of its views, with its summary and its numbers."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D

from ...models import events
from ...models.scene import Scene
from ...models.units import Units
from ...sim.recording.files import Recording
from ...training import Trainer
from ...training.jobs.loading import restore_job
from ..files import Rows
from ..traces.records import Trace
from . import measured, style
from .history import LugHistory, RunHistory, TurnDirection
from .measured import thinned_rows
from .recorded import draw_lug, draw_settings, frame_curves, only_where, outcome, tool_looks
from .saving import Page, add_legend, save_figure
from .through_job import course_panels

Runs = Mapping[str, RunHistory]  # by name
VIEWS = {
    "angle": "Torque against angle",
    "gradient": "Gradient",
    "time": "Torque against time",
    "clamp": "Clamp force",
}
COLUMNS = ["run", "lug", "time_s", "angle_deg", "torque_nm", "preload_kn", "wrench_load_nm"]
COLUMNS += ["setting_nm", "events", "tool", "elongation_mm", "task", "direction"]
COURSE_HEIGHT = 2.5  # inches, for each panel against time


def save_run_plot(
    recording_path: str | PathLike[str], image_path: str | PathLike[str], unit: str | None = None
) -> None:
    """Writes the picture of a recording that every run leaves. It needs no display."""
    figure = Figure(layout="constrained")
    runs_page(figure, [Path(recording_path)], [], None, unit)
    add_legend(figure, columns=5)
    save_figure(figure, [Path(image_path)])


def runs_page(
    figure: Figure,
    paths: Sequence[Path],
    traces: Sequence[Trace],
    view: str | None,
    unit: str | None,
) -> Page:
    """With the traces laid over each lug. With no `unit`, it is that of the first run's scene."""
    runs = dict(zip(_names(paths), map(RunHistory.of, paths), strict=True))
    first = next(iter(runs.values()))
    scene, units = first.scene, style.units_on(None, unit, first.scene.units)
    if view == "time":
        _draw_loads(figure, runs, units)
    elif view == "gradient":
        ax = _draw_gradients(figure, runs, units)
        measured.lay_gradients_over(ax, traces, scene.first_place.mechanics, units)
    elif view == "clamp":
        _draw_courses(figure, runs, units)
    else:
        whole_job = not (view or paths[1:]) and first.lugs and not _is_plain(scene)
        course = course_panels(first, units) if whole_job else []
        for lug, ax in _draw_panels(figure, runs, units, course).items():
            measured.lay_over(ax, traces, scene.places.get(lug, scene.first_place).mechanics, units)
    flaws = {name: run.recording.flaw for name, run in runs.items() if run.recording.flaw}
    labels = {name: style.name_label(name, 36) for name in runs}
    which = " and ".join(labels.values()) if len(runs) < 3 else f"{len(runs)} runs"
    cautions = "".join(f"\n{labels[name]} {flaw}" for name, flaw in flaws.items())
    figure.suptitle(f"{VIEWS[view or 'angle']}: {which}{cautions}")
    lines, summary = [f"{name} {flaw}" for name, flaw in flaws.items()], {}
    for name, run in runs.items():
        lugs = run.lugs.items()
        lines += [f"{name}, {lug}: {outcome(each, units)}{_tools_used(each)}" for lug, each in lugs]
        summary[name] = {lug: _summary(each) for lug, each in lugs}
    return Page(figure, {"runs": summary, "flaws": flaws}, lines, _rows(runs), units)


def _is_plain(scene: Scene) -> bool:
    """With one tool on one such joint, the lugs' own panels say it all."""
    joint = scene.joints[0]
    alone = len(scene.tools) == len(scene.joints) == 1
    return alone and not (joint.coupled or joint.spec.target_stretch)


def _names(paths: Sequence[Path]) -> list[str]:
    for names in ([path.stem for path in paths], [f"{p.parent.name}/{p.stem}" for p in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.stem} ({number})" for number, path in enumerate(paths, start=1)]


def _summary(history: LugHistory) -> dict[str, object]:
    return {
        "torque_nm": history.torque_nm,
        "clicks": len(history.clicks),
        "ratchet_strokes": len(history.strokes),
        "over_rotation_deg": history.over_rotation_deg,
        "tools": history.tools,
        "blows": len(history.blows),
        "elongation_mm": history.elongation_mm,
    }


def _tools_used(history: LugHistory) -> str:
    """Nothing, if the scene had only one."""
    tools = history.scene.tools
    names = ", ".join(tools[name].title or name for name in history.tools if name in tools)
    blows = f"; {len(history.blows):,} blows" if history.blows else ""
    return f" ({names}{blows})" if names and len(tools) > 1 else ""


def _draw_panels(
    figure: Figure, runs: Runs, units: Units, course: Sequence[Callable[[Axes], None]]
) -> dict[str, Axes]:
    """A panel for each lug, with a colour for each run, above the `course` of one run's job.

    Places with the same fastener and target have the same scales.
    """
    histories = [history for run in runs.values() for history in run.lugs.values()]
    touched = {each.lug: (each.place.kind, each.place.target_torque) for each in histories}
    in_order = dict.fromkeys(lug for each in histories for lug in each.scene.places)
    lugs = [lug for lug in in_order if lug in touched]
    count = max(len(lugs), 1)
    columns = count if count <= 3 else max(math.ceil(math.sqrt(count)), 4 * (count in (7, 8)))
    rows, below = math.ceil(count / columns), len(course)
    figure.set_size_inches(max(9, 4 * columns), max(5, 1 + 3.2 * rows) + COURSE_HEIGHT * below)
    upper: Figure | SubFigure = figure
    if course:
        halves = figure.add_gridspec(2, height_ratios=(3.2 * rows, COURSE_HEIGHT * below))
        upper, lower = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
        for draw, ax in zip(course, lower.subplots(below, squeeze=False).flat, strict=True):
            draw(ax)
    panels = [upper.add_subplot(rows, columns, index + 1) for index in range(count)]
    for index, (ax, lug) in enumerate(zip(panels, lugs, strict=False)):
        _draw_panel(style.torque_axes(ax, units), lug, runs, units)
        frame_curves(ax, [each for each in histories if touched[each.lug] == touched[lug]], units)
        if index % columns:
            ax.set_ylabel("")
        if index + columns < count:
            ax.set_xlabel("")
    if not lugs:
        ax = style.torque_axes(panels[0], units)
        ax.set(xlim=(0, 90), ylim=(0, 150 / units.torque_size))
        ax.annotate("No lug was turned", (0.5, 0.5), xycoords=ax, ha="center", color=style.GREY)
    return dict(zip(lugs or [""], panels, strict=True))


def _draw_panel(ax: Axes, lug: str, runs: Runs, units: Units) -> None:
    drawn, keys, alone = [], [], len(runs) == 1
    for index, ((name, run), color) in enumerate(zip(runs.items(), cycle(style.RUN_COLOURS))):
        if history := run.lugs.get(lug):
            width = 2.0 if alone else 4 - 2.6 * index / (len(runs) - 1)  # runs overlap
            label = "nut's torque" if alone else style.name_label(name)
            draw_lug(ax, history, units, label, color, width, by_tool=alone)
            drawn.append(history)
            keys.append(Line2D([], [], color=color, linewidth=width, label=outcome(history, units)))
    draw_settings(ax, drawn, units)
    if 1 < len(runs) <= len(style.RUN_COLOURS):
        ax.legend(handles=keys, fontsize=style.SMALL - 0.5, handlelength=1, edgecolor="none")
    title = style.name_label(drawn[0].place.title, 28)
    if alone:
        title += (": " if len(title) < 8 else ":\n") + outcome(drawn[0], units)
    ax.set_title(title, loc="left", fontsize=style.TITLE)


def _draw_gradients(figure: Figure, runs: Runs, units: Units) -> Axes:
    ax = measured.gradient_page_axes(figure, units)
    widths = np.linspace(4, 1.2, len(style.RUN_COLOURS))  # like lugs lie on one another
    looks = cycle(zip(style.RUN_COLOURS, widths, strict=True))
    for name, run in runs.items():
        for (lug, history), (color, width) in zip(run.lugs.items(), looks, strict=False):
            turned, torques, _ = np.array(history.points).reshape(-1, 3).T
            x, y = measured.gradient_of(turned[torques > 0], torques[torques > 0])
            label = lug if len(runs) == 1 else f"{style.name_label(name)}, {lug}"
            ax.plot(x, y / units.torque_size, color=color, linewidth=width, label=label)
    return ax


def _draw_courses(figure: Figure, runs: Runs, units: Units) -> None:
    """Each run's job, one under another."""
    courses = {name: course_panels(run, units) for name, run in runs.items()}
    count = sum(map(len, courses.values()))
    figure.set_size_inches(11, max(5.5, 1 + COURSE_HEIGHT * count))
    panels = figure.subplots(count, squeeze=False).flat
    for name, course in courses.items():
        for draw, ax in zip(course, panels, strict=False):
            draw(ax)
            if draw is course[0]:
                ax.set_title(style.name_label(name), loc="right", fontsize=style.TITLE)


def _draw_loads(figure: Figure, runs: Runs, units: Units) -> None:
    """The tool's load through each run, with its clicks and blows. One run has a colour a tool."""
    figure.set_size_inches(11, 5.5)
    ax = style.bare_axes(figure.add_subplot(), "Time (s)", f"Load on the nut ({units.torque})")
    for (name, run), color in zip(runs.items(), cycle(style.RUN_COLOURS)):
        samples, tools, happened = [], [], list[events.Event]()
        for frame in run.recording:
            samples.append((frame.sample.time_s, frame.sample.simulated_torque_nm))
            tools.append(frame.sample.tool)
            happened += frame.events
        times, loads = np.array(samples).reshape(-1, 2).T
        start, rows = times[0] if len(times) else 0.0, thinned_rows(loads)
        x, y = times[rows] - start, loads[rows] / units.torque_size
        if len(runs) == 1 < len(run.scene.tools):
            for tool, look in tool_looks(run.scene).items():
                if tool and (own := np.array(tools)[rows] == tool).any():
                    ax.plot(x, only_where(own) * y, color=look.color, lw=1, label=look.name)
        else:
            ax.plot(x, y, color=color, lw=1, label=style.name_label(name))
        blows, clicks = (
            [(each.time_s - start, each.torque_nm) for each in happened if isinstance(each, kind)]
            for kind in (events.ImpactBlow, events.TorqueBreak)
        )
        style.mark(ax, blows, units, "impact blow", "_", size=4)
        style.mark(ax, clicks, units, "click", "*", style.CLICK, 12)


def _rows(runs: Runs) -> Rows:
    """A row for every frame on a lug, and for every change to a lug that nothing is on."""
    yield COLUMNS
    for name, run in runs.items():
        yield from ([name, *map(row.get, COLUMNS[1:])] for row in _frame_rows(run.recording))


def _frame_rows(recording: Recording) -> Iterator[dict[str, object]]:
    """The task is the one that was due as the tool or the fingers went on."""
    clicking = [name for name, tool in recording.scene.tools.items() if tool.clicks]
    job = restore_job(recording.about.get("job"), recording.config, f"{recording.path}, line 1")
    trainer = Trainer(recording.config, recording.start_lugs, job)
    spell: object = None
    task, directions = None, TurnDirection()
    for frame in recording:
        now, due = frame.sample, trainer.task
        before, spell = spell, (now.lug, now.tool)
        if spell != before or not now.lug:
            task = f"{due.number or due.index + 1} {due.verb}" if due and due.targets else None
        direction = directions.update(spell, now.angle_deg)
        trainer.update(frame.events, now)
        if now.lug is not None:
            yield {name: getattr(now, name, None) for name in COLUMNS} | {
                "wrench_load_nm": now.simulated_torque_nm,
                "setting_nm": now.setting_nm if now.tool in clicking else None,
                "events": " ".join(event.name for event in frame.events),
                "task": task,
                "direction": direction,
            }
        yield from (other._asdict() | {"time_s": now.time_s, "task": task} for other in now.others)
