"""The fit over its trace, and the residuals."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...models.fasteners.joint import Joint
from ..plot.measured import draw_readings
from ..plot.rundown import fold_rundown
from ..plot.style import BLUE, INK, RED, plain, torque_axes, units_named
from .fitting import Fit


def plot_fit(fit: Fit, ax: Axes | None = None, *, unit: str = "Nm") -> Axes:
    """Draws the readings and the fitted curve, with the yield point if there is one."""
    units, joint = units_named(unit), Joint(fit.config.fastener, fit.config.wheel)
    ax, size = torque_axes(ax, units), units.torque_size
    angles = fit.trace.angle_deg - fit.seat_angle_deg
    draw_readings(ax, angles, fit.trace.torque_nm / size, "measured")
    grid = np.append(min(angles[0], 0.0), np.linspace(0, angles[-1], 600))
    curve = joint.torques(np.radians(np.maximum(grid, 0.0))) / size
    name = f"fit, {fit.stiffness_nm_per_deg / size:.3g} {units.torque} a degree"
    ax.plot(grid, curve, color=BLUE, linewidth=1.6, label=name, zorder=3)
    if fit.yield_torque_nm is not None:
        point = (math.degrees(joint.curve.yield_angle), fit.yield_torque_nm / size)
        name = f"yields at {units.show(fit.yield_torque_nm)}"
        ax.plot(*point, "D", color=INK, markerfacecolor=RED, label=name, zorder=4)
    fold_rundown(ax, grid[0], grid[-1])
    ax.set_ylim(min(0.0, fit.trace.torque_nm.min() / size), 1.08 * fit.peak_torque_nm / size)
    return ax


def plot_residuals(fit: Fit, ax: Axes | None = None, *, unit: str = "Nm") -> Axes:
    """Draws measured less fitted torque, over a band of the RMS error."""
    units = units_named(unit)
    ax, size = torque_axes(ax, units), units.torque_size
    angles, rms = fit.trace.angle_deg - fit.seat_angle_deg, fit.rms_error_nm / size
    draw_readings(ax, angles, fit.residuals_nm / size, "measured")
    share = 100 * fit.rms_error_nm / fit.peak_torque_nm
    name = f"RMS error {rms:.2g} {units.torque}, {share:.1f} % of the peak"
    ax.axhspan(-rms, rms, color=BLUE, alpha=0.15, linewidth=0, label=name)
    ax.axhline(0, color=BLUE, linewidth=1)
    ax.set_ylabel(f"Residual ({units.torque})")
    fold_rundown(ax, min(angles[0], 0.0), angles[-1])
    return ax


def draw_fit_page(figure: Figure, fit: Fit, unit: str) -> None:
    figure.set_size_inches(10, 7)
    curve, residuals = figure.subplots(2, 1, height_ratios=(5, 2))
    plot_fit(fit, curve, unit=unit).set_xlabel("")
    plot_residuals(fit, residuals, unit=unit).sharex(curve)
    figure.suptitle(plain(f"Fit to {fit.trace.name}"))
    figure.align_ylabels()
