"""The page: one file, with no script, and nothing to fetch."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

from ...training import Finding
from ...training.findings import nut_name
from ..plot.history import LugHistory, follow_lugs
from ..plot.recorded import VISIBLE_OVER_ROTATION_DEG
from .curves import draw_curves
from .markup import document, tag
from .notes import clock, counted, notes, task
from .review import Review
from .wheel import shown_round, wheel_diagram

STYLE = Path(__file__).with_name("page.css")
NOTHING_FETCHED = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def report_page(review: Review) -> bytes:
    attempt, title = review.assessed, review.plan.job.title
    frames = islice(review.recording, attempt.frames.start, attempt.frames.stop)
    histories = follow_lugs(review.recording, frames)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=NOTHING_FETCHED),
        tag("title", f"{title}: {review.recording.path.name}"),
        tag("style", STYLE.read_text(encoding="utf-8")),
    )
    said = [tag("li", note) for note in notes(review)]
    body = tag(
        "body",
        _heading(review),
        _findings("What to work on", attempt.assessment.findings, attempt.began_s, "bad"),
        _findings("Put right along the way", attempt.assessment.mended, attempt.began_s, "mended"),
        _wheel(review),
        _curves(review, histories) if histories else None,
        tag("footer", tag("ul", *said)) if said else None,
    )
    return document(tag("html", head, body, lang="en"))


def _heading(review: Review) -> Element:
    attempt, recording = review.assessed, review.recording
    assessment = attempt.assessment
    count = counted(len(assessment.findings), "finding")
    facts = {
        "Job": task(review.plan),
        "Mode": ", then ".join(attempt.modes) or "no nut was touched",
        "Time": f"{clock(assessment.working_s)} (min:s)",
        "Date": str(recording.started).replace("T", " ").replace("+00:00", " UTC"),
        "Recording": recording.path.name,
    }
    return tag(
        "header",
        tag("p", "Torque wrench training", class_="kicker"),
        tag("h1", review.plan.job.title),
        tag(
            "p",
            tag("strong", "✓ Passed" if assessment.passed else "✗ Not passed"),
            "The wheel is properly fitted." if assessment.passed else count,
            class_="verdict good" if assessment.passed else "verdict bad",
        ),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", fact)) for name, fact in facts.items())),
    )


def _findings(
    title: str, findings: Sequence[Finding], began_s: float, style: str
) -> Element | None:
    """One card for each kind, so that advice is given once."""
    cards = []
    for kind in dict.fromkeys(found.kind for found in findings):
        alike = [found for found in findings if found.kind is kind]
        lines = [
            tag("li", found.what, " ", tag("span", f"at {clock(found.time_s - began_s)}"))
            for found in alike
        ]
        advice = tag("p", tag("strong", "Next time: "), alike[0].instead)
        cards.append(tag("article", tag("h3", alike[0].title), tag("ul", *lines), advice))
    return tag("section", tag("h2", title), *cards, class_=f"findings {style}") if cards else None


def _wheel(review: Review) -> Element:
    plan, assessment = review.plan, review.assessed.assessment
    stage = shown_round(assessment)
    columns = ["Nut", "Order", "Final torque", "Against spec.", "Clamp force", "Checked"]
    rows = []
    for lug, result in assessment.lugs.items():
        turns = (str(lugs.index(lug) + 1) if lug in lugs else "–" for lugs in assessment.order)
        error = round(100 * (result.torque_nm / plan.target - 1), 1) + 0.0
        cells = [
            ", ".join(turns),
            plan.show(result.torque_nm),
            f"{error:+.1f} %".replace("-", "−") if plan.critical else "–",
            f"{result.preload_kn:.1f} kN",
            "yes" if result.checked else "no" if plan.job.check else "–",
        ]
        faulty = any(found.lug == lug for found in assessment.findings)
        name = tag("th", f"{nut_name(lug).capitalize()}{' ✗' * faulty}", scope="row")
        rows.append(tag("tr", name, *(tag("td", cell) for cell in cells), class_="bad" * faulty))
    which = f" in round {stage + 1}" * (len(plan.stages) > 1)
    caption = f"Seen from the front. The number on each nut is its turn{which}."
    table = tag(
        "table",
        tag("thead", tag("tr", *(tag("th", column) for column in columns))),
        tag("tbody", *rows),
    )
    figure = tag("figure", wheel_diagram(assessment, plan), tag("figcaption", caption))
    return tag("section", tag("h2", "The wheel"), tag("div", figure, table, class_="wheel"))


def _curves(review: Review, histories: Mapping[str, LugHistory]) -> Element:
    pictures, legend = draw_curves(histories, review.plan)
    figures = []
    for lug, history in histories.items():
        name, torque = nut_name(lug).capitalize(), review.assessed.assessment.lugs[lug].torque_nm
        left = " broken" if history.failures else f" left at {review.plan.show(torque)}"
        if history.over_rotation_deg >= VISIBLE_OVER_ROTATION_DEG:
            left += f", {history.over_rotation_deg:.1f}° past the click"
        caption = tag("figcaption", tag("strong", name), left)
        picture = tag("img", src=pictures[lug], alt=f"{name}: torque against angle")
        figures.append(tag("figure", caption, picture))
    return tag(
        "section",
        tag("h2", "Each nut's pull"),
        tag("img", src=legend, alt="Key to the curves", class_="key"),
        tag("div", *figures, class_="curves"),
    )
