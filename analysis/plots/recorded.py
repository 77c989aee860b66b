"""Curves from recordings. They show what was stored, whatever the physics would do today."""

import math
from collections.abc import Sequence
from itertools import cycle
from os import PathLike
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...models.errors import InputError, suggest
from ...models.geometry.docking import Flags, Floats
from ...models.scene import Scene
from ...models.units import Units
from ...sim.recording.files import Recording
from . import style
from .history import LugHistory, RunHistory, TurnDirection

VISIBLE_OVER_ROTATION_DEG = 0.1
MOST_NAMED_SETTINGS = 3
LOOSENING = (0, (2.2, 1.2))  # dashes


class ToolLook(NamedTuple):
    """A tool's name and colour in a plot. A hammer's load is shown only by its blows."""

    name: str
    color: str
    hammers: bool = False


def tool_looks(scene: Scene) -> dict[str | None, ToolLook]:
    """By a sample's `tool`, which is None for fingers."""
    others = cycle((style.ORANGE, style.GREEN, style.PURPLE, style.SKY))
    looks: dict[str | None, ToolLook] = {None: ToolLook("fingers", "#999999")}
    for name, tool in scene.tools.items():
        color = style.BLUE if tool is scene.main_tool else next(others)
        looks[name] = ToolLook(style.name_label(tool.title or name), color, tool.hammers)
    return looks


def only_where(chosen: Flags) -> Floats:
    """One at these rows and at the row before each, so that a line joins on; elsewhere NaN."""
    return np.where(chosen | np.append(chosen[1:], False), 1.0, np.nan)


def plot_lug(
    history: LugHistory,
    ax: Axes | None = None,
    *,
    unit: str | None = None,
    label: str = "nut's torque",
    color: str = style.BLUE,
) -> Axes:
    """Draws one lug from `read_lugs`, with its setting, clicks, strokes and over-rotation."""
    units = style.units_on(ax, unit, history.scene.units)
    ax = style.torque_axes(ax, units)
    draw_lug(ax, history, units, label, color, by_tool=True)
    draw_settings(ax, [history], units)
    frame_curves(ax, [history], units)
    return ax


def plot_recording(
    recording: Recording | str | PathLike[str],
    ax: Axes | None = None,
    *,
    lug: str | None = None,
    unit: str | None = None,
) -> Axes:
    """Draws every lug that a run touched, or just `lug`, on one pair of axes."""
    run = RunHistory.of(recording)
    lugs, units = run.lugs, style.units_on(ax, unit, run.scene.units)
    if lug is not None and lug not in lugs:
        remedy = suggest(lug, lugs) if lugs else "it touched none"
        raise InputError(f"the run never touched {lug}; {remedy}")
    histories = list(lugs.values()) if lug is None else [lugs[lug]]
    ax = style.torque_axes(ax, units)
    for history, color in zip(histories, cycle(style.RUN_COLOURS)):
        draw_lug(ax, history, units, history.lug, color)
    draw_settings(ax, histories, units)
    frame_curves(ax, histories, units)
    if run.recording.flaw:
        ax.set_title(f"The recording {run.recording.flaw}", color=style.RED)
    if entries := style.labelled([ax]):
        ax.legend(entries.values(), entries.keys(), fontsize=style.SMALL, loc="lower right")
    return ax


def draw_lug(
    ax: Axes,
    history: LugHistory,
    units: Units,
    label: str,
    color: str,
    width: float = 2.0,
    by_tool: bool = False,
) -> None:
    """With `by_tool`, a scene with several tools has each one's colour and name."""
    size = units.torque_size
    angles, torques, loads = (np.array(history.points).reshape(-1, 3) / (1, size, size)).T
    pieces = [(np.ones(len(angles), dtype=bool), ToolLook(label, color))]
    if by_tool and len(history.scene.tools) > 1:
        pieces = [
            (np.array([each == tool for each in history.worked_by]), look)
            for tool, look in tool_looks(history.scene).items()
            if tool in history.worked_by
        ]
    loosening = np.array([*map(TurnDirection().update, history.worked_by, angles)]) == "loosening"
    for own, (name, shade, hammers) in pieces:
        shown = only_where(own & ~loosening) * torques
        ax.plot(angles, shown, c=shade, lw=width, label=name, zorder=3)
        if (own & loosening).any():
            shown = only_where(own & loosening) * torques
            ax.plot(angles, shown, c=shade, lw=0.8 * width, ls=LOOSENING, gid="loosening", zorder=3)
        if not hammers:
            ax.plot(angles, only_where(own) * loads, c=shade, lw=0.7, alpha=0.55, zorder=2)
    ax.plot([], [], color=style.GREY, linewidth=0.7, label="tool's load")
    if loosening.any():
        ax.plot([], [], color=style.GREY, linestyle=LOOSENING, label="loosening")
    shank = history.place.fastener.shank
    style.mark(ax, history.blows, units, "impact blow", "o", "white", 3.5)
    style.mark(ax, history.strokes, units, "ratchet stroke", "v", "white", 6)
    style.mark(ax, history.clicks, units, "click", "*", style.CLICK, 13)
    style.mark(ax, history.yields, units, f"{shank} yields", "D")
    style.mark(ax, history.failures, units, f"{shank} breaks", "X", size=9)
    style.mark(ax, history.crossings, units, "thread is crossed", "P", size=9)
    style.mark(ax, history.strippings, units, "thread strips", "s")
    for click, furthest in history.over_rotations:
        if furthest - click >= VISIBLE_OVER_ROTATION_DEG:
            ax.axvspan(click, furthest, color=style.RED, alpha=0.13, lw=0, label="over-rotation")


def draw_settings(ax: Axes, histories: Sequence[LugHistory], units: Units) -> None:
    """The wrench's settings, and each target that no setting stands for."""
    settings = sorted({setting for history in histories for setting in history.settings_nm})
    for setting in settings:
        name = units.show(setting) if len(settings) <= MOST_NAMED_SETTINGS else ""
        height = setting / units.torque_size
        ax.axhline(height, color=style.INK, linestyle="--", linewidth=0.9, label=f"setting {name}")
    for history in histories:
        target, spec = history.place.target_torque, history.place.spec
        was_set = any(math.isclose(setting, target, rel_tol=0.005) for setting in settings)
        if not (was_set or spec.target_stretch):
            ax.axhline(target / units.torque_size, label="target", **style.TARGET)
        if spec.target_angle and (reached := history.target_reached_deg) is not None:
            ax.axvline(reached + math.degrees(spec.target_angle), label="target", **style.TARGET)


def frame_curves(
    ax: Axes, histories: Sequence[LugHistory], units: Units, least_nm: float = 1.0
) -> None:
    """Sets both axes to hold these curves, their settings and their targets."""
    starts, ends = np.transpose([each.angle_range_deg for each in histories] or [(0.0, 0.0)])
    style.fold_rundown(ax, min(starts), max(ends))
    torques = [least_nm]
    for each in histories:
        torques += [*np.array(each.points)[:, 1:].flat, *each.settings_nm, each.place.target_torque]
    ax.set_ylim(0, 1.12 * float(np.nanmax(torques)) / units.torque_size)


def outcome(history: LugHistory, units: Units) -> str:
    """A few words on how the lug was left."""
    place, size = history.place, units.torque_size
    words = [f"left at {units.show(round(history.torque_nm / size, 1) * size)}"]
    if not history.torque_nm and (history.failures or history.strippings):
        words = ["broken" if history.failures else "stripped"]
    elif stretch := place.spec.target_stretch:
        words = [f"stretched {history.elongation_mm:.3f} mm of {1000 * stretch:g}"]
    if history.crossings:
        words.append("was crossed")
    if place.spec.target_angle and (reached := history.target_reached_deg) is not None:
        turned = history.angle_range_deg[1] - reached
        words.append(f"{turned:.1f}° past {units.show(place.target_torque)}")
    elif history.over_rotation_deg >= VISIBLE_OVER_ROTATION_DEG:
        words.append(f"{history.over_rotation_deg:.1f}° past the click")
    elif history.settings_nm and not history.clicks:
        words.append("no click")
    return ", ".join(words)
