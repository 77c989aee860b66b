"""Each lug's curve, as pictures that live inside the page."""

from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO
from xml.etree.ElementTree import Element

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ...models.text import capitalised
from ...training.jobs.plan import Plan
from ...training.jobs.tasks import Measure
from ..plots import recorded
from ..plots.history import LugHistory
from ..plots.style import BLUE, GREEN, torque_axes
from ..plots.through_job import draw_passes
from .markup import tag
from .review import Review
from .work_map import reading


def draw_curves(histories: Mapping[str, LugHistory], plan: Plan) -> tuple[dict[str, str], str]:
    """Data addresses of each lug's picture, and of their legend. Like targets share scales."""
    units, pictures = plan.scene.units, {}
    torques = {name: plan.last_torque(name) for name in histories}
    entries: dict[str, Artist] = {}
    for lug, history in histories.items():
        task = plan.last_passes.get(lug)
        alike = [each for name, each in histories.items() if torques[name] == torques[lug]]
        figure = Figure(figsize=(4.0, 2.9), layout="constrained")
        ax = torque_axes(figure.add_subplot(), units)
        if task and (target := task.targets[lug]).measure is Measure.TORQUE:
            band = (target.low / units.torque_size, target.high / units.torque_size)
            ax.axhspan(*band, color=GREEN, alpha=0.16, linewidth=0, label="allowed torque")
        recorded.draw_lug(ax, history, units, "fastener's torque", BLUE)
        recorded.draw_settings(ax, [history], units)
        recorded.frame_curves(ax, alike, units, 1.05 * torques[lug])
        handles, labels = ax.get_legend_handles_labels()
        names = ("setting" if label.startswith("setting") else label for label in labels)
        entries.update(zip(names, handles, strict=True))
        pictures[lug] = _address(figure)
    legend = Figure(figsize=(11, 0.55))
    legend.legend(list(entries.values()), list(entries), loc="center left", ncols=7, frameon=False)
    return pictures, _address(legend)


def _address(figure: Figure) -> str:
    drawn = BytesIO()
    figure.savefig(drawn, format="svg", metadata={"Date": None}, transparent=True)
    return f"data:image/svg+xml;base64,{b64encode(drawn.getvalue()).decode()}"


def passes_section(review: Review) -> Element | None:
    """How the bolts of each coupled joint shared the load."""
    pictures = []
    for joint, passes in review.history.passes:
        figure = Figure(figsize=(9, 3.8), layout="constrained")
        draw_passes(joint, passes, review.plan.scene.units, figure.add_subplot())
        alt = f"The {joint.title}: each clamp force after each pass"
        pictures.append(tag("img", src=_address(figure), alt=alt, class_="key"))
    return tag("section", tag("h2", "Pass by pass"), *pictures) if pictures else None


def curves_section(review: Review) -> Element | None:
    if not (histories := review.history.lugs):
        return None
    pictures, legend = draw_curves(histories, review.plan)
    figures = []
    for lug, history in histories.items():
        name = capitalised(review.plan.scene.places[lug].title)
        result = review.assessed.assessment.lugs[lug]
        broken = history.failures and not result.torque_nm
        left = " broken" if broken else f" left at {reading(review.plan, result)}"
        found_at = review.recording.start_lugs[lug].torque_nm
        if found_at and not broken:
            left = f" found at {review.plan.show(found_at)},{left}"
        if history.over_rotation_deg >= recorded.VISIBLE_OVER_ROTATION_DEG:
            left += f", {history.over_rotation_deg:.1f}° past the click"
        caption = tag("figcaption", tag("strong", name), left)
        picture = tag("img", src=pictures[lug], alt=f"{name}: torque against angle")
        figures.append(tag("figure", caption, picture))
    return tag(
        "section",
        tag("h2", "Each fastener's pull"),
        tag("img", src=legend, alt="Key to the curves", class_="key"),
        tag("div", *figures, class_="curves"),
    )
