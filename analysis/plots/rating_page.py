"""The page of `rate`: for each procedure and joint, a table, a summary and a row of panels."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...models.fasteners.curve import Floats
from ...models.text import aligned, capitalised
from ...models.units import Units
from ...training.jobs.phrases import listed, pass_name
from ...training.jobs.plan import Plan
from ...training.jobs.tasks import MOST_ROUNDS
from ..files import Rows
from ..rating import JobRating, JointResult, Seal, Spread
from . import style
from .saving import Page
from .through_job import draw_passes

MOST_COLUMNS = 10  # of bolts in a printed table; the CSV has them all
MOST_PANELS = 12
MOST_NUMBERS = 16  # more would hide the gasket


def rating_page(figure: Figure, ratings: Mapping[str, JobRating], units: Units) -> Page:
    """`ratings` are by their procedures' names. The result is the first's, with the rest beside."""
    ratings = {
        name: replace(each, plan=Plan(each.plan.job, each.plan.config, each.plan.tasks, units))
        for name, each in ratings.items()
    }
    shown = [(name, each, one) for name, each in ratings.items() for one in each.joints.values()]
    lines = []
    for name, rating, result in shown:
        heading = capitalised(result.joint.title) + (f", by {name}" if len(ratings) > 1 else "")
        lines += [heading, *_table(rating, result, units), *_summary(rating, result, units), ""]
    _draw(figure, shown[:MOST_PANELS], units, len(ratings) > 1)
    results = {name: rating.as_dict() for name, rating in ratings.items()}
    found = next(iter(results.values())) | ({"procedures": results} if len(results) > 1 else {})
    return Page(figure, found, lines, _rows(ratings), units)


def plot_rating(rating: JobRating, figure: Figure | None = None) -> Figure:
    """The figure of `rate`, drawn on a new one unless one is given."""
    return rating_page(figure or Figure(), {"": rating}, rating.plan.scene.units).figure


def _passes(rating: JobRating, result: JointResult) -> dict[str, Mapping[str, float]]:
    """Those that work on this joint, by name."""
    passes: dict[str, Mapping[str, float]] = {}
    for each in rating.passes:
        if own := [name for name in result.joint.names if name in each.task.targets]:
            name = pass_name(rating.plan, each.task, own[0], each.round)
            passes[f"{len(passes) + 1}. {name}"] = each.clamp_kn
    return passes


def _table(rating: JobRating, result: JointResult, units: Units) -> Iterator[str]:
    places, scale = result.joint.places, 1000 / units.force_size
    digits = ",.0f" if scale > 1 else ".1f"
    few = len(places) <= MOST_COLUMNS
    heads = [str(p.number or p.title) for p in places] if few else ["least", "mean", "greatest"]
    table = [[f"Clamp force, {units.force}", *heads, ""]]
    for name, clamp_kn in _passes(rating, result).items():
        forces = scale * np.array([clamp_kn[place.name] for place in places])
        shown = forces if few else (forces.min(), forces.mean(), forces.max())
        table.append([name, *(format(force, digits) for force in shown), ""])
    return aligned(table)


def _summary(rating: JobRating, result: JointResult, units: Units) -> Iterator[str]:
    plan, names = rating.plan, set(result.joint.names)
    if optional := [name for name in result.joint.names if name in plan.optional]:
        yield f"The job leaves a choice of port, and may not come to {listed(plan, optional)}."
    if any(each.round == MOST_ROUNDS and names & {*each.task.places} for each in rating.passes):
        yield f"It was stopped after {MOST_ROUNDS} rounds, so it may not be still."
    if yielded := [name for name in result.yielded if name not in result.failed]:
        yield f"Past yield: {listed(plan, yielded)}."
    if result.failed:
        yield f"Broken or stripped: {listed(plan, result.failed)}."
    if seal := result.seal:
        show, pressure = units.show_stress, result.joint.spec.test_pressure
        yield f"The gasket bears {show(seal.stress_mpa.min())} to {show(seal.stress_mpa.max())}."
        under = f" and under {show(pressure / 1e6)}" if pressure else ""
        all_round = len(seal.weeps) == len(result.joint.names)
        where = "all round" if all_round else f"beside {listed(plan, seal.weeps)}"
        verdict = f"it weeps {where}" if seal.weeps else "it seals"
        yield (
            f"Once it has crept{under}, its least is {show(seal.tested_mpa)}, and it needs "
            f"{show(seal.needed_mpa)}: {'it is crushed' if seal.crushed else verdict}."
        )
    if result.spread and result.trials is not None:
        yield from _scatter(result.spread, len(result.trials), units)


def _scatter(spread: Spread, trials: int, units: Units) -> Iterator[str]:
    low, mean, high = map(units.show_force, (spread.low_kn, spread.mean_kn, spread.high_kn))
    yield f"In {trials:,} assemblies, the mean is {mean}, and 95 % are from {low} to {high}."
    if spread.tightening_factor:
        yield f"That is a tightening factor of {spread.tightening_factor:.2f}."
    yield f"{100 * spread.yield_rate:.3g} % of bolts yield."
    if spread.leak_rate is not None:
        yield f"{100 * spread.leak_rate:.3g} % of joints weep."
    least, most, show = spread.least_torque_nm, spread.most_torque_nm, units.show
    if most:
        yield f"Up to {show(most)}, under 2.5 % of bolts would yield."
    if least and most:
        window = "That is the window." if least <= most else "So no torque gives both."
        yield f"From {show(least)}, under 2.5 % would be short of the least load. {window}"


def _draw(
    figure: Figure, shown: list[tuple[str, JobRating, JointResult]], units: Units, named: bool
) -> None:
    sealed = any(result.seal for _, _, result in shown)
    tried = any(result.spread for _, _, result in shown)
    widths = [7.0, *[4.2] * (sealed + tried)]
    figure.set_size_inches(max(sum(widths), 9), 0.6 + 4 * len(shown))
    figure.suptitle(
        "Procedures compared" if named else style.for_figure(shown[0][1].plan.job.title)
    )
    grid = figure.subplots(len(shown), len(widths), squeeze=False, width_ratios=widths)
    for (name, rating, result), axes in zip(shown, grid, strict=True):
        draw_passes(result.joint, _passes(rating, result), units, axes[0])
        if named:
            axes[0].set_title(style.name_label(name, 30), loc="right", fontsize=style.TITLE)
        if result.spread and result.trials is not None:
            _draw_spread(axes[-1], result.trials, result.spread, units)
    for (_, _, result), axes in zip(shown, grid, strict=True):
        # One joint has the same scales under each procedure.
        alike = [row for row, each in enumerate(shown) if each[2].joint.name == result.joint.name]
        axes[0].set_ylim(0, max(ax.get_ylim()[1] for ax in grid[alike, 0]))
        if tried:
            limits = [end for ax in grid[alike, -1] for end in ax.get_xlim()]
            axes[-1].set_xlim(min(limits), max(limits))
        if result.seal:
            stresses = [seal.stress_mpa for row in alike if (seal := shown[row][2].seal)]
            _draw_seal(axes[1], result, result.seal, np.concatenate(stresses), units)
        elif sealed:
            axes[1].set_axis_off()


def _draw_seal(ax: Axes, result: JointResult, seal: Seal, alike: Floats, units: Units) -> None:
    scale = 1e6 / units.stress_size
    x, y = seal.stations_mm.T
    dots = ax.scatter(x, y, min(9000 / len(x), 170), scale * seal.stress_mpa, cmap="viridis")
    dots.set_clim(0.98 * scale * alike.min(), 1.02 * scale * alike.max())
    ax.figure.colorbar(dots, ax=ax, shrink=0.8, label=f"Stress ({units.stress})")
    for place in result.joint.places[:: -(-len(result.joint.places) // MOST_NUMBERS)]:
        ring = {"boxstyle": "circle", "facecolor": "white", "edgecolor": style.INK}
        at = 1000 * np.array(result.joint.points[place.name])
        ax.update_datalim([1.15 * at])
        number = str(place.number or "")
        ax.text(at[0], at[1], number, ha="center", va="center", size=style.SMALL, bbox=ring)
    ax.set_title("The gasket, seen from the front", loc="left", fontsize=style.TITLE)
    ax.autoscale_view()
    ax.set(aspect="equal", ylim=ax.get_ylim()[::-1])
    ax.set_axis_off()


def _draw_spread(ax: Axes, trials_kn: Floats, spread: Spread, units: Units) -> None:
    scale = 1000 / units.force_size
    title = f"{len(trials_kn):,} assemblies; the dashes hold 95 %"
    style.bare_axes(ax, f"Final clamp force ({units.force})", "Bolts", title)
    ax.hist(scale * trials_kn.ravel(), bins=40, color=style.BLUE)
    for end in (spread.low_kn, spread.high_kn):
        ax.axvline(scale * end, color=style.INK, linestyle="--", linewidth=1)


def _rows(ratings: Mapping[str, JobRating]) -> Rows:
    yield ["procedure", "pass", "task", "place", "clamp_kn"]
    for name, rating in ratings.items():
        for number, each in enumerate(rating.passes, 1):
            what = pass_name(rating.plan, each.task, each.task.places[0], each.round)
            yield from ([name, number, what, *load] for load in each.clamp_kn.items())
