"""What all plots share: colours, units, labels, and axes with the rundown folded up."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ...models.fasteners.curve import Floats
from ...models.text import visible
from ...models.units import IMPERIAL, METRIC, Units, units_named

# Okabe and Ito's colours, which people with any colour vision can tell apart
BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"
PURPLE, SKY, RED = "#CC79A7", "#56B4E9", "#D55E00"
INK, GREY = "#222222", "#6b6b6b"
CLICK = "#F0E442"
RUN_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, SKY, INK)
SMALL, TITLE = 8.5, 10.0  # points
TARGET: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 1.2}
LONGEST_LABEL = 56  # characters
LEAD_IN = 0.12  # of the loaded angle, shown at full scale before the seat
FOLDED = 0.12  # of the loaded angle, given to all the rundown before that
FAR = 1e9


def units_on(ax: Axes | None, unit: str | None, usual: Units) -> Units:
    """Those that `unit` names, or else those that the axes already show, or else the `usual`."""
    if unit:
        return units_named(unit)
    for units in (METRIC, IMPERIAL):
        if ax and ax.get_ylabel().endswith((f"({units.torque})", f"({units.force})")):
            return units
    return usual


def torque_axes(ax: Axes | None, units: Units) -> Axes:
    """`ax`, or new axes in a pyplot figure, labelled for torque against angle."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(9, 5), layout="constrained").add_subplot()
    return bare_axes(ax, "Angle past the seat (°)", f"Torque ({units.torque})")


def bare_axes(ax: Axes, x_label: str, y_label: str, title: str = "") -> Axes:
    if title:
        ax.set_title(title, loc="left", fontsize=TITLE)
    ax.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    ax.grid(visible=True, color="#000000", alpha=0.08, linewidth=0.8)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def labelled(axes: Iterable[Axes]) -> dict[str, Artist]:
    """What a legend of these axes would show, with each label once."""
    entries: dict[str, Artist] = {}
    for ax in axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    return entries


def key_beside(ax: Axes, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """A legend to the right of the axes."""
    look = {"fontsize": SMALL, "frameon": False, "bbox_to_anchor": (1, 1)}
    ax.legend(handles, labels, loc="upper left", **look)


def mark(
    ax: Axes,
    points: ArrayLike,
    units: Units,
    label: str,
    marker: str,
    face: str = RED,
    size: float = 7,
) -> None:
    """Outlined marks at (x, N·m) points, if there are any."""
    x, y = np.reshape(points, (-1, 2)).T
    if len(x):
        look = {"markerfacecolor": face, "markersize": size, "markeredgewidth": 0.8, "zorder": 4}
        ax.plot(x, y / units.torque_size, marker, color=INK, label=label)[0].set(**look)


def draw_many(ax: Axes, lines: Sequence[Floats], color: str) -> None:
    """Lines of (x, y) points, the fainter the more there are."""
    alpha = float(np.clip(2.5 / np.sqrt(len(lines)), 0.06, 0.6))
    drawn = LineCollection(lines, colors=color, linewidths=0.7, alpha=alpha)
    drawn.set_rasterized(len(lines) > 100)  # or an SVG would be tens of megabytes
    ax.add_collection(drawn)
    ax.autoscale_view()


def name_label(name: str, longest: int = LONGEST_LABEL) -> str:
    """A user's name for a title or a legend. A long one loses its middle."""
    if len(name) > longest:
        name = f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
    return for_figure(name)


def for_figure(text: object) -> str:
    """A title or a label, for PNG, SVG and PDF alike.

    Matplotlib reads `$` as mathematics, and leaves a label that starts with `_` out of a legend.
    """
    label = visible(text).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


class _UnfoldedTicks(MaxNLocator):
    """Ticks where the scale is whole, and one at the start of the folded part."""

    def __init__(self, start: float, fold: float) -> None:
        super().__init__(nbins="auto", steps=[1, 2, 5, 10])
        self._start, self._fold = start, fold

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        ticks = super().tick_values(max(vmin, self._fold), vmax)
        return [round(self._start), *(tick for tick in ticks if tick > 0.8 * self._fold)]


def fold_rundown(ax: Axes, start: float, end: float, attachment: float = 0.0) -> None:
    """Shows `start` to `end` degrees. The first `attachment` degrees keep a visible width."""
    loaded = max(end, 20.0)
    fold, right = -LEAD_IN * loaded, 1.04 * loaded
    if start + attachment > fold - 1.5 * FOLDED * loaded:
        ax.set_xscale("linear")
        ax.set_xlim(min(start, max(fold, start - 0.1 * (loaded - start))), right)
        return
    edge = fold - FOLDED * loaded
    angles, places = [start + attachment, fold, FAR], [edge, fold, FAR]
    if attachment:
        angles, places = [start, *angles], [edge - 0.035 * loaded, *places]
    angles, places = [angles[0] - FAR, *angles], [places[0] - FAR, *places]

    def forward(values: Floats) -> Floats:
        return np.asarray(np.interp(values, angles, places))

    def inverse(values: Floats) -> Floats:
        return np.asarray(np.interp(values, places, angles))

    ax.set_xscale("function", functions=(forward, inverse))
    ax.set_xlim(np.floor(start), right)
    ax.xaxis.set_major_locator(_UnfoldedTicks(start, fold))
    # Two slashes on the axis are the usual sign that it is broken.
    across = inverse(edge + np.array([0.45, 0.55]) * (fold - edge))
    slashes = Line2D(across, [0, 0], color=INK, linestyle="none", clip_on=False)
    slashes.set(marker=[(-1, -2.5), (1, 2.5)], markersize=10, transform=ax.get_xaxis_transform())
    ax.add_line(slashes)
