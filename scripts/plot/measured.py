"""A measured trace, laid over another curve."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from ...models.config import Config
from ...models.fasteners.curve import Floats
from ...models.fasteners.joint import Joint
from .rundown import fold_rundown
from .style import plain, torque_axes, units_named

if TYPE_CHECKING:  # the reader needs SciPy, which the plot after every run can do without
    from ..traces import Trace

MOST_DRAWN = 12_000
FEW_ENOUGH_FOR_DOTS = 150
READINGS = "#8a8a8a"


def plot_trace(
    trace: Trace, ax: Axes | None = None, *, align_to: Config | None = None, unit: str = "Nm"
) -> Axes:
    """Draws a trace from `read_trace`, and widens the axes to hold it.

    A rig's zero of angle is arbitrary, so `align_to` slides the trace to meet that joint's curve.
    """
    units, empty = units_named(unit), ax is None or not ax.has_data()
    if ax is None or empty:
        ax = torque_axes(ax, units)
    angles = trace.angle_deg if align_to is None else aligned_angles(trace, align_to)
    (left, right), top = ax.get_xlim(), ax.get_ylim()[1]
    torques = trace.torque_nm / units.torque_size
    draw_readings(ax, angles, torques, plain(f"measured: {trace.name}"))
    if not empty:
        ax.set_xlim(left, max(right, 1.04 * angles[-1]))
        ax.set_ylim(0, max(top, 1.14 * torques.max()))
    elif align_to is None:
        ax.set_xlabel("Angle (°)")
    else:
        fold_rundown(ax, angles[0], angles[-1])
    return ax


def aligned_angles(trace: Trace, config: Config) -> Floats:
    """The trace's angles, moved so that it crosses the joint's curve a third of the way up."""
    joint, torques = Joint(config.fastener, config.wheel), trace.torque_nm
    rising = torques[: np.argmax(torques) + 1]
    floor = max(rising.min(), joint.prevailing_torque)
    level = floor + (min(rising[-1], joint.yield_torque) - floor) / 3
    under = int(np.flatnonzero(np.append(True, rising[1:] < level))[-1])
    crossing = np.interp(level, torques[under : under + 2], trace.angle_deg[under : under + 2])
    return trace.angle_deg - float(crossing) + math.degrees(joint.angle_for(level))


def draw_readings(ax: Axes, angles: Floats, values: Floats, label: str) -> None:
    """A long trace is drawn as the lowest and highest of each short run, which looks the same."""
    if (run := len(values) // (MOST_DRAWN // 2)) > 2:
        starts = np.arange(0, len(values), run)
        extremes = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
        angles, values = np.repeat(angles[starts], 2), np.column_stack(extremes).ravel()
    dots = "." if len(values) <= FEW_ENOUGH_FOR_DOTS else ""
    ax.plot(angles, values, color=READINGS, linewidth=1, marker=dots, label=label, zorder=2.5)
