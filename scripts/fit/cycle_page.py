"""The page of one cycle: its fit over its trace, in words, as a configuration and as a CSV."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import TextWrapper

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...analysis.plots import measured, style
from ...analysis.plots.saving import Page
from ...analysis.plots.traces_page import DrawnTrace, draw_traces_page
from ...models.config.documents import toml_text
from ...models.rating import rate_place
from ...models.units import METRIC, Units
from .fitting import CycleFit, Fit
from .tension import Tension

NO_CONFIGURATION = {"files": {"config": None}}  # until one is saved
_VERDICTS = {"ok": "OK", "nok": "NOK: it rejected this cycle"}


def cycle_page(figure: Figure, fitted: CycleFit, units: Units) -> Page:
    """With no fit, the cycle is drawn as it was recorded."""
    trace, fit = fitted.trace, fitted.fit
    columns = {"angle_deg": trace.angle_deg, "torque_nm": trace.torque_nm}
    if fit:
        _draw(figure, fit, units)
        columns["angle_deg"] = trace.angle_deg - fit.zero_deg
        columns |= {"fitted_nm": fit.torques(trace.angle_deg), "residual_nm": fit.residuals_nm}
    else:
        draw_traces_page(figure, [DrawnTrace(fitted.cycle, measured.MOST_DRAWN)], None, units)
    rows = chain([list(columns)], zip(*columns.values(), strict=True))
    result, configuration = fitted.values() | NO_CONFIGURATION, configuration_text(fit)
    return Page(figure, result, _lines(fitted, units), rows, units, configuration)


def plot_fit(fit: Fit, ax: Axes | None = None, *, unit: str | None = None) -> Axes:
    """Draws the readings and the fitted curve, with the yield, the break or the breakaway."""
    units, trace = style.units_on(ax, unit, fit.scene.units), fit.trace
    ax, size = style.torque_axes(ax, units), units.torque_size
    angles = trace.angle_deg - fit.zero_deg
    measured.draw_readings(ax, angles, trace.torque_nm / size, "measured")
    grid = np.append(min(angles[0], 0.0), np.linspace(0, _span(fit)[1], 600))
    name = f"fit, {fit.stiffness_nm_per_deg / size:.3g} {units.torque} a degree"
    curve = fit.torques(grid + fit.zero_deg) / size
    ax.plot(grid, curve, color=style.BLUE, linewidth=1.6, label=name, zorder=3)
    if yields := fit.yield_torque_nm:
        angle = math.degrees(fit.place.mechanics.curve.yield_angle)
        style.mark(ax, (angle, yields), units, f"yields at {units.show(yields)}", "D")
    if fit.broke:
        last = trace.torque_nm[-1]
        style.mark(ax, (angles[-1], last), units, f"breaks at {units.show(last)}", "X")
    if breakaway := fit.breakaway_torque_nm:
        style.mark(ax, (0.0, breakaway), units, f"breaks away at {units.show(breakaway)}", "o")
    _frame(ax, fit)
    ax.set_ylim(min(0.0, trace.torque_nm.min() / size), 1.08 * fit.peak_torque_nm / size)
    return ax


def plot_residuals(fit: Fit, ax: Axes | None = None, *, unit: str | None = None) -> Axes:
    """Draws measured less fitted torque, over a band of the RMS error."""
    units = style.units_on(ax, unit, fit.scene.units)
    ax, size = style.torque_axes(ax, units), units.torque_size
    angles, rms = fit.trace.angle_deg - fit.zero_deg, fit.rms_error_nm / size
    measured.draw_readings(ax, angles, fit.residuals_nm / size, "measured")
    share = 100 * fit.rms_error_nm / fit.peak_torque_nm
    name = f"RMS error {rms:.2g} {units.torque}, {share:.1f} % of the peak"
    ax.axhspan(-rms, rms, color=style.BLUE, alpha=0.15, linewidth=0, label=name)
    ax.axhline(0, color=style.BLUE, linewidth=1)
    ax.set_ylabel(f"Residual ({units.torque})")
    _frame(ax, fit)
    return ax


def _span(fit: Fit) -> tuple[float, float]:
    start, end = map(float, fit.trace.angle_deg[[0, -1]] - fit.zero_deg)
    if not fit.release:
        return min(start, 0.0), end
    turn = max(fit.seat_angle_deg - fit.zero_deg, 10.0)  # the run-off would squeeze the rest
    return max(start, -1.5 * turn), min(end, 3 * turn)


def _frame(ax: Axes, fit: Fit) -> None:
    if fit.release:
        ax.set_xlabel("Angle past the breakaway, loosening (°)")
        ax.set_xlim(*_span(fit))
    else:
        style.fold_rundown(ax, *_span(fit))


def _draw_tension(ax: Axes, fit: Fit, tension: Tension, units: Units) -> None:
    style.bare_axes(ax, f"Torque ({units.torque})", f"Clamp force ({units.force})")
    torques, per_kn = fit.trace.torque_nm / units.torque_size, 1000 / units.force_size
    rows = measured.thinned_rows(tension.clamp_kn)
    dot = 7 if len(rows) <= measured.FEW_ENOUGH_FOR_DOTS else 2.5
    looks = {False: (measured.READINGS, "tension, not used"), True: (style.GREEN, "tension")}
    for used, (color, label) in looks.items():
        own = rows[tension.used[rows] == used]
        ax.plot(torques[own], tension.clamp_kn[own] * per_kn, ".", color=color, markersize=dot)
        ax.plot([], [], "o", color=color, markersize=4, label=label)
    forces = np.array([0.0, tension.clamp_kn[tension.used].max()])
    line = fit.place.fastener.prevailing_torque + forces * tension.torque_per_preload_mm
    name = units.show_per_force(tension.torque_per_preload_mm)
    ax.plot(line / units.torque_size, forces * per_kn, color=style.INK, linewidth=1, label=name)
    if tension.fault_kn is not None:
        name = f"the channel goes wrong at {units.show_force(tension.fault_kn)}"
        ax.axhline(tension.fault_kn * per_kn, color=style.RED, ls=":", lw=1, label=name)


def _draw(figure: Figure, fit: Fit, units: Units) -> None:
    heights = (5, 2, 3.5) if fit.tension else (5, 2)
    figure.set_size_inches(10, sum(heights))
    curve, residuals, *others = figure.subplots(len(heights), 1, height_ratios=heights)
    plot_fit(fit, curve, unit=units.torque).set_xlabel("")
    plot_residuals(fit, residuals, unit=units.torque).sharex(curve)
    if fit.tension:
        _draw_tension(others[0], fit, fit.tension, units)
    rejected = ", which its controller rejected" * (fit.trace.controller_verdict == "nok")
    figure.suptitle(f"Fit to {style.name_label(fit.trace.name)}{rejected}")
    figure.align_ylabels()


def _lines(fitted: CycleFit, units: Units) -> list[str]:
    trace, fit = fitted.trace, fitted.fit
    peak = units.show(trace.peak_torque_nm) + ", and then it broke" * trace.ran_on
    peak += ", with a slip" * trace.slipped
    facts = {
        "controller": _VERDICTS.get(trace.controller_verdict or ""),
        "breakaway" if trace.kind == "loosening" else "peak": peak,
        "final": f"{units.show(trace.final_torque_nm)} at {trace.final_angle_deg:.0f}°",
        **(dict(_fitted_facts(fit, units)) if fit else {}),
    }
    reason = [fitted.error.removeprefix(f"{trace.name}: ")] if fitted.error else []
    return [
        f"{trace.name}: a {trace.kind} of {len(trace.angle_deg):,} readings, with {trace.columns}",
        *(f"  {name:<10} {text}" for name, text in facts.items() if text),
        *bullets("No fit, so no configuration:", reason, units),
        *bullets("Not determined by the trace:", fit.undetermined if fit else (), units),
        *bullets("Notes:", fitted.values()["notes"], units),
    ]


def _fitted_facts(fit: Fit, units: Units) -> Iterator[tuple[str, str]]:
    drag = "not recorded" if fit.rundown_torque_nm is None else units.show(fit.rundown_torque_nm)
    yield "run-off" if fit.release else "rundown", drag
    yield "stiffness", f"{units.show(fit.stiffness_nm_per_deg)} a degree"
    if not fit.release:
        yield "yield", units.show(fit.yield_torque_nm) if fit.yield_torque_nm else "not reached"
    if fit.tension:
        yield "tension", f"{units.show_per_force(fit.tension.torque_per_preload_mm)} of clamp force"
    if fit.tension and fit.tension.friction:
        friction, rating = f"{fit.tension.friction:.3g}", rate_place(fit.place)
        if rating.target_preload_kn is not None:
            target, clamp = units.show(rating.target_torque_nm), rating.target_preload_kn
            friction += f", so the target of {target} clamps {units.show_force(clamp)}"
        yield "friction", friction
    share = 100 * fit.rms_error_nm / fit.peak_torque_nm
    yield "RMS error", f"{units.show(fit.rms_error_nm)}, {share:.1f} % of the peak"


def configuration_text(fit: Fit | None) -> str | None:
    if fit is None:
        return None
    origin = f"Fitted to {fit.trace.name}, with an RMS error of {fit.rms_error_nm:.3g} Nm."
    doubts = bullets("Not determined by the trace:", fit.undetermined, METRIC)
    return toml_text(fit.keys, [origin, *doubts])


def bullets(heading: str, notes: Iterable[str], units: Units) -> list[str]:
    wrapper = TextWrapper(96, initial_indent="  - ", subsequent_indent="    ")
    lines = [line for note in notes for line in wrapper.wrap(units.restate(note))]
    return [heading, *lines] if lines else []
