"""A measured trace laid over another curve, and the gradient, whose fall shows yield."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ...models.config import Config
from ...models.fasteners.curve import Floats
from ...models.fasteners.joint import BoltedJoint
from ...models.scene import compile_scene
from ...models.units import METRIC, Units
from ..traces.records import Trace
from . import style

MOST_DRAWN = 12_000
FEW_ENOUGH_FOR_DOTS = 150
READINGS = "#8a8a8a"
TRACE_COLOURS = (READINGS, style.RED, style.PURPLE, style.GREEN, style.ORANGE, style.INK)
WINDOW = 0.15  # of the turn under load
_POINTS = 400


def plot_trace(
    trace: Trace,
    ax: Axes | None = None,
    *,
    align_to: Config | None = None,
    unit: str | None = None,
    color: str = READINGS,
    label: str | None = None,
) -> Axes:
    """Draws a trace from `read_trace`, and widens the axes to hold it.

    A rig's zero of angle is arbitrary, so `align_to` slides the trace to meet that joint's curve.
    """
    scene = compile_scene(align_to) if align_to else None
    units = style.units_on(ax, unit, scene.units if scene else METRIC)
    angles = _aligned_angles(trace, scene.first_place.mechanics) if scene else trace.angle_deg
    label = label or f"measured: {style.name_label(trace.name)}"
    if ax is not None and ax.has_data():
        _draw_over(ax, angles, trace.torque_nm / units.torque_size, label, color)
        return ax
    ax = style.torque_axes(ax, units)
    draw_readings(ax, angles, trace.torque_nm / units.torque_size, label, color)
    if scene:
        style.fold_rundown(ax, angles.min(), angles.max())
    else:
        ax.set_xlabel("Angle (°)")
    return ax


def lay_over(ax: Axes, traces: Sequence[Trace], joint: BoltedJoint, units: Units) -> None:
    for trace, color, label in _with_looks(traces):
        torques = trace.torque_nm / units.torque_size
        _draw_over(ax, _aligned_angles(trace, joint), torques, label, color)


def gradient_page_axes(figure: Figure, units: Units) -> Axes:
    figure.set_size_inches(10, 5.5)
    return gradient_axes(figure.add_subplot(), "Angle past the seat (°)", units)


def lay_gradients_over(ax: Axes, traces: Sequence[Trace], joint: BoltedJoint, units: Units) -> None:
    for trace, color, label in _with_looks(traces):
        aligned = _aligned_angles(trace, joint)
        order = np.argsort(aligned)
        x, y = gradient_of(aligned[order], trace.torque_nm[order])
        ax.plot(x, y / units.torque_size, color=color, linewidth=1, label=label)


def _draw_over(ax: Axes, angles: Floats, torques: Floats, label: str, color: str) -> None:
    (left, right), top = ax.get_xlim(), ax.get_ylim()[1]
    draw_readings(ax, angles, torques, label, color)
    ax.lines[-1].set_zorder(3.5)  # or a curve that fits well would hide it
    ax.set(xlim=(left, max(right, 1.04 * angles.max())), ylim=(0, max(top, 1.14 * torques.max())))


def _with_looks(traces: Sequence[Trace]) -> list[tuple[Trace, str, str]]:
    """A colour and a label for each of a few traces, and one for them all if there are many."""
    if len(traces) > len(TRACE_COLOURS):
        return [(trace, READINGS, f"{len(traces)} measured traces") for trace in traces]
    labels = (f"measured: {style.name_label(trace.name)}" for trace in traces)
    return list(zip(traces, TRACE_COLOURS, labels, strict=False))


def _aligned_angles(trace: Trace, joint: BoltedJoint) -> Floats:
    """The trace's angles, moved so that it crosses the joint's curve a third of the way up.

    A loosening is turned round, and runs down from where the joint has its breakaway torque.
    """
    torques = trace.torque_nm
    if trace.kind == "loosening":
        breakaway = float(trace.angle_deg[np.argmax(torques)])
        return math.degrees(joint.angle_for(trace.peak_torque_nm)) + breakaway - trace.angle_deg
    rising = torques[: np.argmax(torques) + 1]
    floor = max(rising.min(), joint.prevailing_torque)
    level = floor + (min(rising[-1], joint.yield_torque) - floor) / 3
    under = int(np.flatnonzero(np.append(True, rising[1:] < level))[-1])
    crossing = np.interp(level, torques[under : under + 2], trace.angle_deg[under : under + 2])
    return trace.angle_deg - float(crossing) + math.degrees(joint.angle_for(level))


def thinned_rows(values: Floats, most: int = MOST_DRAWN) -> NDArray[np.intp]:
    """The rows of the lowest and highest of each short run, which look the same as all."""
    if (run := -(-len(values) // (most // 2))) <= 2:
        return np.arange(len(values))
    whole = len(values) // run * run
    runs, starts = np.nan_to_num(values[:whole]).reshape(-1, run), np.arange(0, whole, run)
    ends = [0, *range(whole - 1, len(values))]
    return np.unique(np.concatenate([starts + runs.argmin(1), starts + runs.argmax(1), ends]))


def draw_readings(
    ax: Axes, angles: Floats, values: Floats, label: str, color: str = READINGS
) -> None:
    rows = thinned_rows(values)
    dots = "." if len(rows) <= FEW_ENOUGH_FOR_DOTS else ""
    ax.plot(angles[rows], values[rows], color=color, lw=1, marker=dots, label=label, zorder=2.5)


def gradient_axes(ax: Axes, angle_label: str, units: Units) -> Axes:
    ax.axhline(0, color="#000000", alpha=0.3, linewidth=0.8)
    return style.bare_axes(ax, angle_label, f"Gradient ({units.torque} a degree)")


def loaded_span(angles: Floats, torques: Floats) -> tuple[float, float]:
    """The angles between which the torque stands clear of the rundown's."""
    loads = np.abs(torques)
    floor = min(float(np.median(loads[: np.argmax(loads) + 1])), float(np.median(loads)))
    floor = floor if floor < 0.55 * loads.max() else 0.0
    loaded = loads >= floor + 0.3 * (loads.max() - floor)
    rows = np.flatnonzero(loaded)
    around = angles[max(rows[0] - 1, 0) : rows[-1] + 2]
    return float(around.min()), float(around.max())


def gradient_of(angles: Floats, torques: Floats) -> tuple[Floats, Floats]:
    """The chord over a short window, of the first pass through each angle near the load."""
    known = np.isfinite(angles) & np.isfinite(torques)
    angles, torques = angles[known], torques[known]
    ahead = np.append(True, angles[1:] > np.maximum.accumulate(angles)[:-1])[: len(angles)]
    angles, torques = angles[ahead], torques[ahead]
    if len(angles) < 3 or not np.any(torques):
        return np.empty(0), np.empty(0)
    start, end = loaded_span(angles, torques)
    under_load = np.diff(angles[(angles >= start) & (angles <= end)])
    half = max(WINDOW * (end - start), float(np.median(under_load))) / 2
    reach = end - start
    low, high = max(start - reach, angles[0] + half), min(end + reach, angles[-1] - half)
    if high <= low:
        return np.empty(0), np.empty(0)
    grid = np.linspace(low, high, _POINTS)
    # Each end of the chord is a mean over half of the window, or noise would swamp it.
    offsets = np.linspace(half / 16, half, 16)[:, None]
    rises = np.interp(grid + offsets, angles, torques) - np.interp(grid - offsets, angles, torques)
    return grid, np.asarray(rises.sum(axis=0) / (2 * offsets.sum()))
