"""Each lug's curve, as pictures that live inside the page."""

from io import BytesIO
from xml.etree.ElementTree import Element

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...models.text import capitalised
from ...training.jobs.tasks import Measure
from ..plots import recorded
from ..plots.style import BLUE, GREEN, labelled, torque_axes
from ..plots.through_job import draw_passes
from .markup import data_address, section, tag
from .review import Review
from .work_map import reading


def passes_section(review: Review) -> Element | None:
    """How the bolts of each coupled joint shared the load."""
    pictures = []
    for joint, passes in review.history.passes:
        figure = Figure(figsize=(9, 3.8), layout="constrained")
        draw_passes(joint, passes, review.plan.scene.units, figure.add_subplot())
        alt = f"The {joint.title}: each clamp force after each pass"
        pictures.append(_image(figure, alt, class_="key"))
    return section("Pass by pass", *pictures) if pictures else None


def curves_section(review: Review) -> Element | None:
    """A picture of each lug's pull, under one legend."""
    figures, entries = [], dict[str, Artist]()
    for lug in review.history.lugs:
        figure = Figure(figsize=(4.0, 2.9), layout="constrained")
        _draw_pull(figure.add_subplot(), review, lug)
        for label, handle in labelled(figure.axes).items():
            entries["setting" if label.startswith("setting") else label] = handle
        name = capitalised(review.plan.scene.places[lug].title)
        caption = tag("figcaption", tag("strong", name), _how_left(review, lug))
        figures.append(tag("figure", caption, _image(figure, f"{name}: torque against angle")))
    if not figures:
        return None
    legend = Figure(figsize=(11, 0.55))
    legend.legend(list(entries.values()), list(entries), loc="center left", ncols=7, frameon=False)
    key = _image(legend, "Key to the curves", class_="key")
    return section("Each fastener's pull", key, tag("div", *figures, class_="curves"))


def _draw_pull(ax: Axes, review: Review, lug: str) -> None:
    """Lugs with the same target have the same scales."""
    plan, histories, units = review.plan, review.history.lugs, review.plan.scene.units
    task, torque = plan.last_passes.get(lug), plan.last_torque(lug)
    torque_axes(ax, units)
    if task and (target := task.targets[lug]).measure is Measure.TORQUE:
        band = (target.low / units.torque_size, target.high / units.torque_size)
        ax.axhspan(*band, color=GREEN, alpha=0.16, linewidth=0, label="allowed torque")
    recorded.draw_lug(ax, histories[lug], units, "fastener's torque", BLUE)
    recorded.draw_settings(ax, [histories[lug]], units)
    alike = [each for name, each in histories.items() if plan.last_torque(name) == torque]
    recorded.frame_curves(ax, alike, units, 1.05 * torque)


def _how_left(review: Review, lug: str) -> str:
    history, result = review.history.lugs[lug], review.assessed.assessment.lugs[lug]
    words = f" left at {reading(review.plan, result)}"
    if history.failures and not result.torque_nm:
        words = " broken"
    elif found_at := review.recording.start_lugs[lug].torque_nm:
        words = f" found at {review.plan.show(found_at)},{words}"
    if history.over_rotation_deg >= recorded.VISIBLE_OVER_ROTATION_DEG:
        words += f", {history.over_rotation_deg:.1f}° past the click"
    return words


def _image(figure: Figure, alt: str, **attributes: object) -> Element:
    figure.savefig(drawn := BytesIO(), format="svg", metadata={"Date": None}, transparent=True)
    return tag("img", src=data_address("svg+xml", drawn.getvalue()), alt=alt, **attributes)
