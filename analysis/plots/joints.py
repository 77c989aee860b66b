"""A place's whole curve, from the first thread to the break, and the page of a scene's joints."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...models.config import Config
from ...models.enums import Phase
from ...models.fasteners.curve import Floats
from ...models.fasteners.joint import ATTACHMENT_ANGLE, BoltedJoint
from ...models.rating import rate_place
from ...models.scene import Place, Scene, compile_scene
from ...models.units import Units
from ..files import Rows
from ..traces.records import Trace
from . import style
from .measured import gradient_page_axes, lay_gradients_over, lay_over
from .saving import Page

MOST_NAMED = 3  # places in one kind's name
Quantity = Callable[[BoltedJoint, Floats], Floats]  # a joint's torques or preloads, by angle


def joints_page(
    figure: Figure, scene: Scene, traces: Sequence[Trace], view: str | None, units: Units
) -> Page:
    """With the traces laid over each kind of joint."""
    kinds = _kinds(scene)
    title = style.name_label(scene.config.scene.title or "each kind")
    title = f"Joints: {title}" if len(kinds) > 1 else _describe_joint(scene.first_place)
    if view == "gradient":
        ax = _draw_gradients(figure, kinds, units)
        lay_gradients_over(ax, traces, scene.first_place.mechanics, units)
    else:
        for ax, place in zip(_draw_curves(figure, kinds, units), kinds.values(), strict=True):
            lay_over(ax, traces, place.mechanics, units)
    figure.suptitle(title)
    ratings = {name: asdict(rate_place(place)) for name, place in kinds.items()}
    lines = [line for name, place in kinds.items() for line in _rating_lines(name, place, units)]
    result = {"joint": next(iter(ratings.values())), "joints": ratings}
    return Page(figure, result, lines, _rows(kinds), units)


def _kinds(scene: Scene) -> dict[str, Place]:
    """One place of each different fastener and specification, under a name for all that have it."""
    alike: dict[object, list[Place]] = {}
    for place in scene.places.values():
        alike.setdefault((place.kind, place.spec), []).append(place)
    kinds = {}
    for places in alike.values():
        names, joint = [place.name for place in places], scene.joint_of[places[0].name]
        name = ", ".join(names[:MOST_NAMED])
        if more := names[MOST_NAMED:]:
            whole = len(joint.places) == len(places) and f"the {joint.title}" not in kinds
            name = f"the {joint.title}" if whole else f"{name} and {len(more)} more"
        kinds[name] = places[0]
    return kinds


def _draw_curves(figure: Figure, kinds: Mapping[str, Place], units: Units) -> list[Axes]:
    """Torque over clamp force or, of several kinds, a row for each. Returns the torques' axes."""
    if len(kinds) == 1:
        figure.set_size_inches(10, 7.5)
        (place,), (torque, clamp) = kinds.values(), figure.subplots(2, 1, height_ratios=(2, 1))
        _draw_torque(torque, place, units).set_xlabel("")
        _draw_clamp_force(clamp, place, units).sharex(torque)
        figure.align_ylabels()
        return [torque]
    figure.set_size_inches(17, 0.5 + 3.7 * len(kinds))
    rows = figure.subplots(len(kinds), 2, squeeze=False)
    for (name, place), (torque, clamp) in zip(kinds.items(), rows, strict=True):
        title = f"{style.name_label(name)}: {_describe_joint(place)}"
        _draw_torque(torque, place, units).set_title(title, loc="left", fontsize=style.TITLE)
        _draw_clamp_force(clamp, place, units)
        style.key_beside(clamp, *torque.get_legend_handles_labels())
        for artist in style.labelled([torque, clamp]).values():
            artist.set_label("")  # so that the page's legend doesn't repeat them
    return list(rows[:, 0])


def _draw_gradients(figure: Figure, kinds: Mapping[str, Place], units: Units) -> Axes:
    ax = gradient_page_axes(figure, units)
    for (name, place), color in zip(kinds.items(), cycle(style.RUN_COLOURS)):
        end = math.degrees(_phase_edges(place.mechanics)[Phase.FAILED])
        angles = np.linspace(-0.05, 1, 1000, endpoint=False) * end
        slopes = np.gradient(place.mechanics.torques(np.radians(angles)), angles)
        ax.plot(angles, slopes / units.torque_size, color=color, lw=2, label=style.name_label(name))
    return ax


def _rating_lines(name: str, place: Place, units: Units) -> Iterator[str]:
    rating = rate_place(place)
    target = units.show(rating.target_torque_nm)
    effect = f"is more than the {place.fastener.shank} can hold"
    if rating.further_angle_deg:
        target += f" and then {rating.further_angle_deg:g}°"
    if rating.target_preload_kn is not None:
        clamp = units.show_force(rating.target_preload_kn)
        effect = f"clamps {clamp}, {rating.target_angle_deg:.0f}° past the seat"
    if rating.further_angle_deg and rating.final_torque_nm:
        effect += f", and ends at {units.show(rating.final_torque_nm)}"
    yield f"{name}: {_describe_joint(place).replace('μ =', 'friction')}"
    yield f"  the target of {target} {effect}"
    yield (
        f"  it rises {units.show(rating.stiffness_nm_per_deg)} a degree, yields at "
        f"{units.show(rating.yield_torque_nm)} and peaks at {units.show(rating.peak_torque_nm)}"
    )
    if (strips := place.spec.strip_torque) and strips < rating.peak_torque_nm:
        yield f"  but the place's own thread strips at {units.show(strips)}"


def _rows(kinds: Mapping[str, Place]) -> Rows:
    extremes = "low_friction_torque_nm", "high_friction_torque_nm"
    yield "angle_deg", "torque_nm", "preload_kn", *extremes, "phase", "places"
    for name, place in kinds.items():
        joint = place.mechanics
        angles, edges = _whole_curve_angles(joint), _phase_edges(joint)
        phases = np.array(list(edges))[np.searchsorted(list(edges.values()), angles, "right") - 1]
        joints = (joint, *_friction_extremes(place))
        nominal, low, high = (_until_stripped(each, BoltedJoint.torques, angles) for each in joints)
        preloads = _until_stripped(joint, BoltedJoint.preloads, angles) / 1000
        yield from zip(np.degrees(angles), nominal, preloads, low, high, phases, cycle([name]))


def _stripping_angle(joint: BoltedJoint) -> float:
    """Infinity, unless the place's own thread gives way before the fastener does."""
    strips = joint.strip_preload < joint.curve.peak_load
    return joint.curve.angle_at(joint.strip_preload) if strips else math.inf


def _until_stripped(joint: BoltedJoint, values: Quantity, angles: Floats) -> Floats:
    return np.where(angles < _stripping_angle(joint), values(joint, angles), 0.0)


def _phase_edges(joint: BoltedJoint) -> dict[Phase, float]:
    """The angle where each phase of a first tightening begins."""
    end = min(joint.curve.failure_angle, _stripping_angle(joint))
    return {
        Phase.ATTACHMENT: joint.first_thread,
        Phase.RUNDOWN: joint.first_thread + ATTACHMENT_ANGLE,
        Phase.SEATING: 0.0,
        Phase.STRETCH: min(joint.curve.seating, end),
        Phase.YIELD: min(joint.curve.yield_angle, end),
        Phase.FAILED: end,
    }


def _friction_extremes(place: Place) -> list[BoltedJoint]:
    """The joint at the least and the most friction that `friction_scatter` allows."""
    fastener, scatter = place.fastener, place.fastener.friction_scatter
    shares = (1 - scatter, 1 + scatter)
    return [BoltedJoint(fastener, place.spec, fastener.friction * share) for share in shares]


def _whole_curve_angles(joint: BoltedJoint) -> Floats:
    edges = np.array(list(_phase_edges(joint).values()))
    loaded = np.linspace(0, edges[-1], 1000, endpoint=False)
    return np.unique(np.concatenate([edges, edges[1:] - 1e-6, loaded]))


def plot_joint(config: Config, ax: Axes | None = None, *, unit: str | None = None) -> Axes:
    """Draws torque against angle, with the phases, the target and the band of friction."""
    scene = compile_scene(config)
    return _draw_torque(ax, scene.first_place, style.units_on(ax, unit, scene.units))


def plot_clamp_force(config: Config, ax: Axes | None = None, *, unit: str | None = None) -> Axes:
    """Draws clamp force against angle, and the range of it that the target torque gives."""
    scene = compile_scene(config)
    return _draw_clamp_force(ax, scene.first_place, style.units_on(ax, unit, scene.units))


def _draw_torque(ax: Axes | None, place: Place, units: Units) -> Axes:
    ax, joint = style.torque_axes(ax, units), place.mechanics
    size, curve, target = units.torque_size, joint.curve, place.target_torque
    top = _draw_with_band(ax, place, BoltedJoint.torques, size, style.BLUE, "torque")
    ax.set_ylim(0, 1.14 * max(top, min(target / size, 2 * top)))
    reached, stripped = target <= joint.peak_torque, _stripping_angle(joint)
    name = f"target {units.show(target)}"
    if stretch := place.spec.target_stretch:
        name = f"target {1000 * stretch:g} mm of stretch, at {units.show(target)}"
    if not reached:
        name += f" (the {place.fastener.shank} breaks first)"
    ax.axhline(target / size, color=style.INK, linestyle="--", linewidth=0.9, label=name)
    if reached:
        ax.plot(math.degrees(joint.angle_for(target)), target / size, "o", color=style.INK, ms=5)
    if reached and (further := place.spec.target_angle):
        end = joint.angle_for(target) + further
        name = f"and then {math.degrees(further):g}°, to {units.show(float(joint.torques(end)))}"
        ax.axvline(math.degrees(end), **style.TARGET, label=name)
    if curve.yield_angle < stripped:
        yields = f"yields at {units.show(joint.yield_torque)}"
        style.mark(ax, (math.degrees(curve.yield_angle), joint.yield_torque), units, yields, "D")
    if stripped < math.inf:
        last = joint.torque_for(joint.strip_preload)
        strips = f"the thread strips at {units.show(last)}"
        style.mark(ax, (math.degrees(stripped), last), units, strips, "s")
    else:
        last = float(joint.torques(curve.failure_angle - 1e-6))
        breaks = math.degrees(curve.failure_angle)
        style.mark(ax, (breaks, last), units, f"breaks at {breaks:.0f}°", "X", size=9)
    _shade_phases(ax, joint, named=True)
    return ax


def _draw_clamp_force(ax: Axes | None, place: Place, units: Units) -> Axes:
    ax, joint = style.torque_axes(ax, units), place.mechanics
    size, target = units.force_size, place.target_torque
    top = _draw_with_band(ax, place, BoltedJoint.preloads, size, style.GREEN, "clamp force")
    ax.set_ylabel(f"Clamp force ({units.force})")
    ax.set_ylim(0, 1.1 * top)
    if target <= joint.peak_torque:
        _mark_target_force(ax, place, units)
    _shade_phases(ax, joint, named=False)
    return ax


def _describe_joint(place: Place) -> str:
    fastener = place.fastener
    grade = f"class {fastener.grade}" if "." in fastener.grade else f"SAE grade {fastener.grade}"
    strength = grade if fastener.yield_torque is None else "given yield torque"
    hand = " left-hand" if fastener.tightening_direction.sign < 0 else ""
    return f"{fastener.thread}{hand}, {strength}, {fastener.seat} seat, μ = {fastener.friction:g}"


def _mark_target_force(ax: Axes, place: Place, units: Units) -> None:
    joint, (slippery, rough) = place.mechanics, _friction_extremes(place)
    size, target = units.force_size, place.target_torque
    least, force, most = (
        min(each.preload_for(target), each.curve.peak_load) / size
        for each in (rough, joint, slippery)
    )
    digits = ".1f" if most < 1000 else ",.0f"
    text = f"{force:{digits}} {units.force} at the target torque"
    if place.spec.target_stretch:
        least = most = force
        text = f"{force:{digits}} {units.force} at the target stretch, whatever the friction"
    if most > least:
        text += f"; {least:{digits}} to {most:{digits}} with friction's scatter"
    angle = joint.angle_for(target)
    if further := place.spec.target_angle:
        end = float(joint.preloads(angle + further)) / size
        text += f"\n{end:{digits}} {units.force} after {math.degrees(further):g}° more"
        ax.axvline(math.degrees(angle + further), **style.TARGET)
    at, spread = (math.degrees(angle), force), [[abs(force - least)], [abs(most - force)]]
    ax.errorbar(*at, spread, fmt="o", color=style.INK, markersize=5, capsize=3, linewidth=1)
    note = ax.annotate(text, at, (10, -14), textcoords="offset points", fontsize=style.SMALL)
    if at[0] > ax.get_xlim()[1] / 2:  # there is no room to its right
        note.set(position=(-10, 8), ha="right")
    elif further:
        note.set(va="top")


def _draw_with_band(
    ax: Axes, place: Place, values: Quantity, size: float, color: str, label: str
) -> float:
    """Draws the curve and its band in a unit of `size`, and returns the highest value."""
    joint = place.mechanics
    angles, (slippery, rough) = _whole_curve_angles(joint), _friction_extremes(place)
    degrees, middle = np.degrees(angles), _until_stripped(joint, values, angles) / size
    ax.plot(degrees, middle, color=color, linewidth=2, label=label, zorder=3)
    band = [middle]
    for each in (slippery, rough):
        band.append(values(each, np.minimum(angles, each.curve.failure_angle - 1e-6)) / size)
    if slippery.friction < rough.friction:
        name = f"{label}, μ from {slippery.friction:.3g} to {rough.friction:.3g}"
        low, high = np.min(band, axis=0)[:-1], np.max(band, axis=0)[:-1]
        ax.fill_between(degrees[:-1], low, high, color=color, alpha=0.18, linewidth=0, label=name)
    style.fold_rundown(ax, degrees[0], degrees[-1], math.degrees(ATTACHMENT_ANGLE))
    return float(np.max(band))


def _shade_phases(ax: Axes, joint: BoltedJoint, named: bool) -> None:
    edges = _phase_edges(joint)
    degrees = np.degrees(list(edges.values()))
    scale = ax.xaxis.get_transform()
    places = scale.transform(degrees)
    for index, phase in enumerate(list(edges)[:-1]):
        start, end = degrees[index : index + 2]
        if index % 2 == 0:
            ax.axvspan(start, end, color="#000000", alpha=0.045, linewidth=0, zorder=0)
        if named and end > start:
            middle = scale.inverted().transform(places[index : index + 2].mean(keepdims=True))[0]
            narrow = places[index + 1] - places[index] < 0.08 * np.ptp(places)
            text = ax.text(middle, 0.985, phase.value, transform=ax.get_xaxis_transform())
            text.set(ha="center", va="top", rotation=90 * narrow)
            text.set(color=style.GREY, fontsize=style.SMALL + 1)
