"""Each fastener's clamp force and stretch: against time, and pass by pass."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...models.scene import Joint
from ...models.text import capitalised
from ...models.units import Units
from .history import FORCE, STRETCH, TIME, RunHistory
from .measured import thinned_rows
from .recorded import tool_looks
from .style import TARGET, bare_axes, key_beside, name_label

STRIP = 0.045  # of the axes' height, for the bar that shows the tool
MOST_NAMED = 12

MOST_TICKS = 24


def course_panels(run: RunHistory, units: Units) -> list[Callable[[Axes], None]]:
    """What draws each panel: the clamp forces, a close view, passes and stretches."""
    panels = [partial(_draw_clamp_forces, run, units)]
    if len(run.last_clicks) > 1:
        panels.append(partial(_draw_close_view, run, units))
    panels += [partial(draw_passes, joint, passes, units) for joint, passes in run.passes]
    if any(place.spec.target_stretch for place in run.scene.places.values()):
        panels.append(partial(_draw_stretches, run))
    return list(panels)


def _draw_clamp_forces(run: RunHistory, units: Units, ax: Axes) -> None:
    bare_axes(ax, "Time (s)", f"Clamp force ({units.force})", "Clamp force through the job")
    lines = _draw_steps(ax, run, run.steps, FORCE, 1000 / units.force_size)
    ends = {lug: units.show_force(steps[-1, FORCE]) for lug, steps in run.steps.items()}
    _key(ax, run, lines, ends)
    top = 1.08 * max(ax.dataLim.y1, 1000 / units.force_size)
    ax.set_ylim(-1.6 * STRIP * top, top)
    ax.set_xlim(0, max(ax.dataLim.x1, 1.0))
    strip = (-1.4 * STRIP * top, STRIP * top)
    for tool, (name, color, _) in tool_looks(run.scene).items():
        if spells := run.spells.get(tool):
            ax.broken_barh(spells, strip, color=color, lw=0.5, label=name)


def _draw_close_view(run: RunHistory, units: Units, ax: Axes) -> None:
    title = "Close view, from the first click of the last stage"
    bare_axes(ax, "Time (s)", f"Clamp force ({units.force})", title)
    scale, clicks = 1000 / units.force_size, run.last_clicks
    _draw_steps(ax, run, clicks, FORCE, scale)
    ends = np.array([run.steps[lug][-1, FORCE] for lug in clicks])
    since = [run.steps[lug][run.steps[lug][:, TIME] >= at] for lug, at in clicks.items()]
    forces = scale * np.concatenate(since)[:, FORCE]
    low, high = max(forces.min(), 0.8 * scale * ends.min()), forces.max()
    margin = max(0.15 * (high - low), 0.002 * high, 0.01 * scale)
    ax.set(xlim=(min(clicks.values()) - 1, ax.dataLim.x1), ylim=(low - margin, high + margin))


def _draw_stretches(run: RunHistory, ax: Axes) -> None:
    bare_axes(ax, "Time (s)", "Stretch (mm)", "Stretch through the job")
    places = run.scene.places.values()
    targets = {p.name: 1000 * p.spec.target_stretch for p in places if p.spec.target_stretch}
    lines = _draw_steps(ax, run, targets, STRETCH, 1.0)
    for target in set(targets.values()):
        ax.axhline(target, **TARGET, label="target")
    _key(ax, run, lines, {lug: f"{run.steps[lug][-1, STRETCH]:.3f} mm" for lug in targets})
    ax.set_xlim(0, max(ax.dataLim.x1, 1.0))
    ax.set_ylim(0, 1.12 * max(ax.dataLim.y1, *targets.values()))


def _draw_steps(
    ax: Axes, run: RunHistory, lugs: Iterable[str], column: int, scale: float
) -> dict[str, Line2D]:
    """A place has the same shade and dashes in each panel, unlike those of any tool."""
    order, lines = list(run.steps), {}
    for lug in lugs:
        steps, index = run.steps[lug], order.index(lug)
        times, values = steps[thinned_rows(steps[:, column])][:, (TIME, column)].T
        (lines[lug],) = ax.step(times, scale * values, where="post", linewidth=1.4, gid=lug)
        shade = colormaps["inferno"](0.62 * index / max(len(order) - 1, 1))
        lines[lug].set(color=shade, linestyle=("-", (0, (4, 1)), (0, (1, 0.8)))[index % 3])
    return lines


def _key(ax: Axes, run: RunHistory, lines: Mapping[str, Line2D], ends: Mapping[str, str]) -> None:
    """Each place, and where it ended."""
    if len(lines) <= MOST_NAMED:
        names = [f"{name_label(run.scene.places[lug].title, 24)}: {ends[lug]}" for lug in lines]
        key_beside(ax, list(lines.values()), names)


def draw_passes(
    joint: Joint, passes: Mapping[str, Mapping[str, float]], units: Units, ax: Axes
) -> None:
    """A line for each pass, by its name, through the kN that it left at each place."""
    title = f"{name_label(capitalised(joint.title))}, after each pass"
    bare_axes(ax, "Round the joint, clockwise", f"Clamp force ({units.force})", title)
    places = {place.name: place for place in joint.places}
    ring, lines = [places[name] for name in joint.around], {}
    for index, (name, loads) in enumerate(passes.items(), 1):
        shade = colormaps["viridis"](0.85 * (1 - index / len(passes)))
        forces = [1000 * loads[place.name] / units.force_size for place in ring]
        (line,) = ax.plot(forces, "o-", color=shade, ms=3.5, lw=1 + 1.2 * (index == len(passes)))
        if index < MOST_NAMED or index == len(passes):
            lines[name_label(name, 36)] = line
    ticks = range(0, len(ring), -(-len(ring) // MOST_TICKS))
    ax.set_xticks(ticks, [str(ring[n].number or name_label(ring[n].title, 14)) for n in ticks])
    ax.set(xlim=(-0.5, len(ring) - 0.5), ylim=(0, 1.08 * max(ax.dataLim.y1, 1e-3)))
    key_beside(ax, list(lines.values())[::-1], list(lines)[::-1])
