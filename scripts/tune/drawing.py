"""The page of evidence: for each pair, three maps, two cuts through them, and the trade-off."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap, LinearSegmentedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from ...analysis.plots.saving import add_legend
from ...analysis.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY, SMALL, TITLE
from ...models.geometry.docking import Flags, Floats
from .screening import Rate, Sweep
from .tuning import Tuning
from .wording import assumptions, headline

KIND_COLOURS = {"passing": ORANGE, "hovering": SKY, "crooked": PURPLE, "neighbour": RED}
AXIS_LABELS = ("Distance (mm)", "Angle (°)")


def plot_tuning(tuning: Tuning, figure: Figure | None = None) -> Figure:
    """Draws on `figure`, or on a new one that needs no display, and returns it."""
    figure = figure or Figure(layout="constrained")
    figure.set_size_inches(11.5, 13.0)
    blocks = np.ravel(figure.subfigures(len(tuning.sweeps), 1, hspace=0.03))  # type: ignore[arg-type]
    for block, (pair, sweep) in zip(blocks, tuning.sweeps.items(), strict=True):
        block.suptitle(headline(sweep, tuning.confirmations.get(pair)), fontsize=11, weight="bold")
        maps, cuts = block.subplots(2, 3)
        missed = Rate(sweep.success.attempts - sweep.success.count, sweep.success.attempts)
        _rate_map(maps[0], sweep, missed, "First tries that miss (%)", BLUE)
        _rate_map(maps[1], sweep, sweep.false, "Commonest accident (%)", RED)
        _map(maps[2], sweep, sweep.seat_time_s, "Time to seat, with retries (s)", _shades(GREY))
        for axis in range(2):
            _cut(cuts[axis], sweep, missed, axis)
        _trade_off(cuts[2], sweep, missed)
    figure.suptitle(assumptions(tuning.config), fontsize=SMALL + 0.5, color=GREY)
    add_legend(figure, columns=4)
    return figure


def _shades(colour: str) -> Colormap:
    return LinearSegmentedColormap.from_list(colour, ["#ffffff", colour]).with_extremes(bad=INK)


def _floor(sweep: Sweep) -> float:
    """Where a count of none is drawn, on a logarithmic scale."""
    return 0.5 / sweep.success.attempts


def _in_percent(scale: Axis, sweep: Sweep) -> None:
    ticks = [10.0**power for power in range(-6, 1) if 10.0**power > 1.5 * _floor(sweep)]
    scale.set_ticks([_floor(sweep), *ticks], ["0", *(f"{100 * tick:g}" for tick in ticks)])
    scale.set_minor_locator(NullLocator())


def _rate_map(ax: Axes, sweep: Sweep, rate: Rate, title: str, colour: str) -> None:
    floor = _floor(sweep)
    _map(ax, sweep, np.maximum(rate.value, floor), title, _shades(colour), LogNorm(floor, 1.0))


def _map(
    ax: Axes,
    sweep: Sweep,
    values: Floats,
    title: str,
    shades: Colormap,
    norm: Normalize | None = None,
) -> None:
    grid = sweep.distances_mm, sweep.angles_deg
    mesh = ax.pcolormesh(*grid, values.T, cmap=shades, norm=norm, rasterized=True)
    bar = ax.figure.colorbar(mesh, ax=ax, pad=0.02)
    if norm:
        _in_percent(bar.ax.yaxis, sweep)
    bar.ax.tick_params(labelsize=SMALL)
    _outline(ax, sweep, sweep.region, "Meets the targets", color=GREEN, linewidth=2.0)
    _outline(ax, sweep, sweep.sure_region, "Meets them with 95 % confidence", color=INK, lw=0.7)
    _mark(ax, sweep, *sweep.values_at(sweep.best))
    _label(ax, title, *AXIS_LABELS)


def _outline(ax: Axes, sweep: Sweep, inside: Flags, label: str, **style: Any) -> None:
    """Along the cells' own edges, so that a region of one cell shows."""
    xs, ys = (
        np.concatenate([v[:1], (v[1:] + v[:-1]) / 2, v[-1:]])
        for v in (sweep.distances_mm, sweep.angles_deg)
    )
    padded, points = np.pad(inside, 1), []
    for i, j in np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1]):
        points += [(xs[i], ys[j]), (xs[i], ys[j + 1]), (np.nan, np.nan)]
    for i, j in np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1]):
        points += [(xs[i], ys[j]), (xs[i + 1], ys[j]), (np.nan, np.nan)]
    if points:
        ax.plot(*np.transpose(points), label=label, **style)


def _mark(ax: Axes, sweep: Sweep, x: Any, y: Any) -> None:
    marker, label = ("*", "Recommended") if sweep.middle else ("X", "Nearest to the targets")
    ax.plot(x, y, marker, color=INK, mec="white", mew=0.6, ms=12, label=label, zorder=5)


def _through_best(sweep: Sweep, axis: int) -> tuple[Any, Any]:
    row, column = sweep.best
    return (slice(None), column) if axis == 0 else (row, slice(None))


def _cut(ax: Axes, sweep: Sweep, missed: Rate, axis: int) -> None:
    line, floor, tune = _through_best(sweep, axis), _floor(sweep), sweep.config.tune
    values, best = (sweep.distances_mm, sweep.angles_deg)[axis], sweep.values_at(sweep.best)
    curves = [("First try misses", missed, BLUE)]
    curves += [(f"Accident: {k}", rate, KIND_COLOURS[k]) for k, rate in sweep.accidents.items()]
    for label, rate, colour in curves:
        cut = rate[line]
        ax.plot(values, np.maximum(cut.value, floor), color=colour, label=label)
        band = np.maximum(cut.low, floor), cut.high
        ax.fill_between(values, *band, where=cut.count > 0, color=colour, alpha=0.2, lw=0)
    if len(met := values[sweep.region[line]]):
        ax.axvspan(met[0], met[-1], color=GREEN, alpha=0.13, lw=0)
    ax.axvline(best[axis], color=INK, linewidth=0.8)
    for target in {round(1 - tune.target_success_rate, 9), tune.target_false_rate}:
        ax.axhline(max(target, floor), color=GREY, linestyle="--", linewidth=1, label="Target")
    ax.set(yscale="log", ylim=(0.8 * floor, 1.3), xlim=(values[0], values[-1]))
    _in_percent(ax.yaxis, sweep)
    held = f"{best[1]:g}°" if axis == 0 else f"{best[0]:g} mm"
    _label(ax, f"At {held}, with 95 % intervals", AXIS_LABELS[axis], "Attempts (%)")


def _trade_off(ax: Axes, sweep: Sweep, missed: Rate) -> None:
    floor, tune = _floor(sweep), sweep.config.tune
    for axis, (label, style) in enumerate((("Varying distance", "o-"), ("Varying angle", "s:"))):
        cuts = [rate[_through_best(sweep, axis)] for rate in (sweep.false, missed)]
        x, y = (np.maximum(cut.value, floor) for cut in cuts)
        across, up = (
            (shown - np.maximum(cut.low, floor), np.maximum(cut.high - shown, 0.0))
            for shown, cut in zip((x, y), cuts, strict=True)
        )
        colour = (INK, GREY)[axis]
        ax.errorbar(x, y, up, across, fmt="none", ecolor=colour, elinewidth=0.6, alpha=0.3)
        ax.plot(x, y, style, color=colour, ms=3, lw=1, label=label)
    low, corner = 0.7 * floor, max(1 - tune.target_success_rate, floor)
    ax.fill_between([low, max(tune.target_false_rate, floor)], low, corner, color=GREEN, alpha=0.13)
    _mark(ax, sweep, *(max(rate[sweep.best].value.item(), floor) for rate in (sweep.false, missed)))
    ax.set(xscale="log", yscale="log", xlim=(low, 1.3), ylim=(low, 1.3))
    for scale in (ax.xaxis, ax.yaxis):
        _in_percent(scale, sweep)
    _label(ax, "The trade-off", "Commonest accident (%)", "First tries that miss (%)")


def _label(ax: Axes, title: str, across: str, up: str) -> None:
    ax.set_title(title, fontsize=TITLE, loc="left")
    ax.set_xlabel(across, fontsize=SMALL + 0.5)
    ax.set_ylabel(up, fontsize=SMALL + 0.5)
    ax.tick_params(labelsize=SMALL)
    ax.spines[["top", "right"]].set_visible(False)
