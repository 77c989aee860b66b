"""The other views of the joint and of recordings: the gradient, and torque against time."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure

from ...models import events
from ...models.config import Config
from ...models.fasteners.joint import Joint
from ...sim.recording.files import Recording
from .figures import Runs
from .gradient import gradient_axes, gradient_of
from .joint import describe_joint
from .measured import MOST_DRAWN, aligned_angles, thinned_rows, trace_looks
from .style import BLUE, INK, RUN_COLOURS, Units, bare_axes, name_label

if TYPE_CHECKING:
    from ..traces import Trace


def draw_gradient_page(
    figure: Figure, config: Config, runs: Runs, traces: Sequence[Trace], units: Units
) -> None:
    """Of each lug of each run or, with no runs, of the configured joint."""
    figure.set_size_inches(10, 5.5)
    ax = gradient_axes(figure.add_subplot(), "Angle past the seat (°)", units)
    size, colours = units.torque_size, cycle(RUN_COLOURS)
    widths = cycle(np.linspace(4, 1.2, len(RUN_COLOURS)))  # like lugs lie on one another
    if not runs:
        joint = Joint(config.fastener, config.wheel)
        angles = np.linspace(-0.05, 1, 1000, endpoint=False) * math.degrees(
            joint.curve.failure_angle
        )
        slopes = np.gradient(joint.torques(np.radians(angles)), angles)
        ax.plot(angles, slopes / size, color=BLUE, linewidth=2, label="the joint")
    for name, run in runs.items():
        for lug, history in run.items():
            turned, torques, _ = np.array(history.points).reshape(-1, 3).T
            x, y = gradient_of(turned[torques > 0], torques[torques > 0])
            label = lug if len(runs) == 1 else f"{name_label(name)}, {lug}"
            ax.plot(x, y / size, color=next(colours), linewidth=next(widths), label=label)
    for trace, (color, label) in zip(traces, trace_looks(traces), strict=True):
        aligned = aligned_angles(trace, config)
        order = np.argsort(aligned)
        x, y = gradient_of(aligned[order], trace.torque_nm[order])
        ax.plot(x, y / size, color=color, linewidth=1, label=label)
    figure.suptitle(f"Gradient: {_named(runs) if runs else describe_joint(config)}")


def draw_time_page(figure: Figure, recordings: Mapping[str, Recording], units: Units) -> None:
    """The tool's load through each run, with its clicks."""
    figure.set_size_inches(11, 5.5)
    ax = bare_axes(figure.add_subplot(), "Time (s)", f"Load on the nut ({units.torque})")
    for (name, recording), color in zip(recordings.items(), cycle(RUN_COLOURS)):
        samples, clicks = [], []
        for frame in recording:
            samples.append((frame.sample.time_s, frame.sample.simulated_torque_nm))
            clicks += [
                (frame.sample.time_s, event.torque_nm)
                for event in frame.events
                if isinstance(event, events.TorqueBreak)
            ]
        times, loads = np.array(samples).reshape(-1, 2).T
        start, rows = times[0] if len(times) else 0.0, thinned_rows(loads, MOST_DRAWN)
        label = name_label(name)
        ax.plot(
            times[rows] - start, loads[rows] / units.torque_size, color=color, lw=1, label=label
        )
        if clicks:
            x, y = np.array(clicks).T
            (stars,) = ax.plot(x - start, y / units.torque_size, "*", color=INK, label="click")
            stars.set(markerfacecolor="#F0E442", markersize=12, markeredgewidth=0.8)
    figure.suptitle(f"Torque against time: {_named(recordings)}")


def _named(runs: Mapping[str, object]) -> str:
    return name_label(next(iter(runs))) if len(runs) == 1 else f"{len(runs)} runs"
