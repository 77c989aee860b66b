"""Each fastener's clamp force and stretch against time, with the tool that was at work."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...models import events
from ...models.fasteners.curve import Floats
from ...models.scene import Joint
from ...models.units import Units
from ...sim.recording.files import Recording
from ...sim.recording.lines import RecordedFrame
from .measured import MOST_DRAWN, thinned_rows
from .passes import draw_passes
from .recorded import tool_looks
from .style import INK, SMALL, bare_axes, name_label

NOTED_CHANGE = 0.005  # kN
STRIP = 0.045  # of the axes' height, for the bar that shows the tool
MOST_NAMED = 12
TIME, FORCE, STRETCH = range(3)


@dataclass
class JobCourse:
    """A run against time.

    `steps` has each place's (seconds, kN, mm) at each change. `spells` has, for each tool, the
    (start, length) of each time that it was on a fastener. `last_stages` has each place's last
    setting, and when it first clicked at that. `visits` has when a tool came to each new place.
    """

    recording: Recording
    steps: dict[str, Floats] = field(default_factory=dict)
    spells: dict[str | None, list[tuple[float, float]]] = field(default_factory=dict)
    last_stages: dict[str, tuple[float, float]] = field(default_factory=dict)
    visits: list[tuple[float, str]] = field(default_factory=list)

    @classmethod
    def of(cls, recording: Recording, frames: Iterable[RecordedFrame] | None = None) -> JobCourse:
        """Of all its frames, unless some are given."""
        course, start = cls(recording), recording.start_lugs
        logs = {lug: array("d", (0, at.preload_kn, at.elongation_mm)) for lug, at in start.items()}
        began, now, working = None, 0.0, None

        def note(lug: str, force: float, stretch: float | None) -> None:
            log = logs.get(lug)
            if log and abs(force - log[-2]) > NOTED_CHANGE:
                log.extend((now, force, log[-1] if stretch is None else stretch))

        for frame in recording if frames is None else frames:
            sample = frame.sample
            began = sample.time_s if began is None else began
            now = sample.time_s - began
            if sample.lug:
                note(sample.lug, sample.preload_kn, sample.elongation_mm)
                spells = course.spells.setdefault(sample.tool, [])
                since = spells.pop()[0] if working == (sample.lug, sample.tool) else now
                spells.append((since, now - since))
                if sample.tool and (not course.visits or course.visits[-1][1] != sample.lug):
                    course.visits.append((now, sample.lug))
            working = sample.lug, sample.tool
            for other in sample.others:
                note(other.lug, other.preload_kn, None)
            for event in frame.events:
                if isinstance(event, events.TorqueBreak):
                    if course.last_stages.get(event.lug, (None,))[0] != event.setting_nm:
                        course.last_stages[event.lug] = event.setting_nm, now
                elif isinstance(event, events.WheelReset):
                    for lug, at in start.items():
                        note(lug, at.preload_kn, at.elongation_mm)
        for lug, log in logs.items():
            log.extend((now, log[-2], log[-1]))
            course.steps[lug] = np.array(log).reshape(-1, 3)
        return course

    @cached_property
    def passes(self) -> list[tuple[Joint, dict[str, dict[str, float]]]]:
        """The kN that each pass left on each coupled joint. One ends when a place comes again."""
        found = []
        for joint in self.recording.scene.joints:
            ends, had = list[float](), set[str]()
            for time, lug in self.visits:
                if lug in had:
                    ends, had = [*ends, time], set()
                had |= {lug}.intersection(joint.names)
            if joint.coupled and had:
                left = {
                    f"pass {number}": {lug: self._force_before(lug, end) for lug in joint.names}
                    for number, end in enumerate([*ends, math.inf], 1)
                }
                found.append((joint, left))
        return found

    def _force_before(self, lug: str, time: float) -> float:
        steps = self.steps[lug]
        return float(steps[max(int(np.searchsorted(steps[:, TIME], time)) - 1, 0), FORCE])

    @property
    def stretch_targets_mm(self) -> dict[str, float]:
        places = self.recording.scene.places.values()
        return {p.name: 1000 * p.spec.target_stretch for p in places if p.spec.target_stretch}

    @property
    def close_view(self) -> dict[str, float]:
        """When each nut began its last stage, of those that their neighbours could then change."""
        joints = self.recording.scene.joint_of
        clicks = {lug: at for lug, (_, at) in self.last_stages.items() if joints[lug].coupled}
        return clicks if len(clicks) > 1 else {}


def draw_course(axes: list[Axes], course: JobCourse, units: Units) -> None:
    """On `panels_for(course)` axes: the clamp forces, a close view, passes and stretches."""
    panels = iter(axes)
    _draw_clamp_forces(next(panels), course, units)
    if course.close_view:
        _draw_close_view(next(panels), course, units)
    for joint, passes in course.passes:
        draw_passes(next(panels), joint, passes, units)
    if course.stretch_targets_mm:
        _draw_stretches(next(panels), course)


def panels_for(course: JobCourse) -> int:
    return 1 + bool(course.close_view) + len(course.passes) + bool(course.stretch_targets_mm)


def _draw_clamp_forces(ax: Axes, course: JobCourse, units: Units) -> None:
    bare_axes(ax, "Time (s)", f"Clamp force ({units.force})", "Clamp force through the job")
    lines = _draw_steps(ax, course, course.steps, FORCE, 1000 / units.force_size)
    ends = {lug: units.show_force(steps[-1, FORCE]) for lug, steps in course.steps.items()}
    _key(ax, course, lines, ends)
    top = 1.08 * max(ax.dataLim.y1, 1000 / units.force_size)
    ax.set_ylim(-1.6 * STRIP * top, top)
    ax.set_xlim(0, max(ax.dataLim.x1, 1.0))
    for tool, (name, color, _) in tool_looks(course.recording.scene).items():
        if spells := course.spells.get(tool):
            ax.broken_barh(
                spells, (-1.4 * STRIP * top, STRIP * top), color=color, lw=0.5, label=name
            )


def _draw_close_view(ax: Axes, course: JobCourse, units: Units) -> None:
    bare_axes(
        ax,
        "Time (s)",
        f"Clamp force ({units.force})",
        "Close view, from the first click of the last stage",
    )
    scale, clicks = 1000 / units.force_size, course.close_view
    _draw_steps(ax, course, clicks, FORCE, scale)
    ends = np.array([course.steps[lug][-1, FORCE] for lug in clicks])
    since = [course.steps[lug][course.steps[lug][:, TIME] >= at] for lug, at in clicks.items()]
    forces = scale * np.concatenate(since)[:, FORCE]
    low, high = max(forces.min(), 0.8 * scale * ends.min()), forces.max()
    margin = max(0.15 * (high - low), 0.002 * high, 0.01 * scale)
    ax.set(xlim=(min(clicks.values()) - 1, ax.dataLim.x1), ylim=(low - margin, high + margin))


def _draw_stretches(ax: Axes, course: JobCourse) -> None:
    bare_axes(ax, "Time (s)", "Stretch (mm)", "Stretch through the job")
    targets = course.stretch_targets_mm
    lines = _draw_steps(ax, course, targets, STRETCH, 1.0)
    for target in set(targets.values()):
        ax.axhline(target, color=INK, linestyle=":", linewidth=1.2, label="target")
    _key(ax, course, lines, {lug: f"{course.steps[lug][-1, STRETCH]:.3f} mm" for lug in targets})
    ax.set_xlim(0, max(ax.dataLim.x1, 1.0))
    ax.set_ylim(0, 1.12 * max(ax.dataLim.y1, *targets.values()))


def _draw_steps(
    ax: Axes, course: JobCourse, lugs: Iterable[str], column: int, scale: float
) -> dict[str, Line2D]:
    """A place has the same shade and dashes in each panel, unlike those of any tool."""
    order, lines = list(course.steps), {}
    for lug in lugs:
        steps, index = course.steps[lug], order.index(lug)
        times, values = steps[thinned_rows(steps[:, column], MOST_DRAWN)][:, (TIME, column)].T
        (lines[lug],) = ax.step(times, scale * values, where="post", linewidth=1.4, gid=lug)
        shade = colormaps["inferno"](0.62 * index / max(len(order) - 1, 1))
        lines[lug].set(color=shade, linestyle=("-", (0, (4, 1)), (0, (1, 0.8)))[index % 3])
    return lines


def _key(ax: Axes, course: JobCourse, lines: Mapping[str, Line2D], ends: Mapping[str, str]) -> None:
    """Each place, and where it ended."""
    if len(lines) <= MOST_NAMED:
        places = course.recording.scene.places
        names = [f"{name_label(places[lug].title, 24)}: {ends[lug]}" for lug in lines]
        look = {"fontsize": SMALL, "frameon": False, "bbox_to_anchor": (1, 1)}
        ax.legend(list(lines.values()), names, loc="upper left", **look)
