"""The page on one run, for its learner, and its JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...lessons.finding_clips import Clip, finding_clips
from ...models import Config
from ...models.text import capitalised, clock
from ...sim import Recording
from ...training import Finding
from ...training.findings import LugResult
from ...training.jobs.phrases import praise, procedure, target_phrase
from ...training.jobs.tasks import Measure, Target, Verb
from ..files import claimed_stem, write_whole
from ..plots import recorded
from ..plots.style import BLUE, GREEN, labelled, torque_axes
from ..plots.through_job import draw_passes
from .markup import counted, data_address, date, row, section, table, tag, whole_page
from .review import (
    ENDINGS,
    Review,
    attempts_json,
    cautions,
    judge,
    notes,
    outcome,
    verdict_json,
    verdict_lines,
)
from .work_map import reading, shown_round, work_map


def write_report(
    recording: Recording, job_file: str | None, out: Path, config: Config | None = None
) -> tuple[dict[str, Any], list[str]]:
    """Returns the result for `--json`, which is also saved beside the page, and its text."""
    reviewed = judge(recording, job_file, config)
    result = save_report(reviewed, out)
    verdict = verdict_lines(reviewed.assessed.assessment, reviewed.attempts)
    return result, [*verdict, *result["notes"], f"Report: {result['files']['html']}"]


def save_report(reviewed: Review, out: Path) -> dict[str, Any]:
    """Writes the page, its clips and the result for `--json`, which it returns."""
    attempt, plan, path = reviewed.assessed, reviewed.plan, reviewed.recording.path
    clips = finding_clips(reviewed.recording, attempt.assessment.everything)
    page, first = _page(reviewed, clips), next(iter(plan.last_passes or plan.scene.places))
    result: dict[str, object] = {
        "learner": reviewed.learner or None,
        "job": plan.job.model_dump(mode="json"),
        "target_torque_nm": plan.last_torque(first),
        "order": attempt.assessment.order,
        "lugs": {name: asdict(lug) for name, lug in attempt.assessment.lugs.items()},
        "modes": list(attempt.modes),
        "attempt": reviewed.number,
        "attempts": attempts_json(reviewed.attempts),
        "working_s": attempt.assessment.working_s,
        "untracked_s": attempt.assessment.untracked_s,
        "frame_gaps": reviewed.recording.continuity.gaps,
        "frames_out_of_order": reviewed.recording.continuity.out_of_order,
        "notes": [*cautions(reviewed), *notes(reviewed)],
    }
    with claimed_stem(out, f"{path.stem}-report") as stem:
        html, data = out / f"{stem}.html", out / f"{stem}.json"
        pictures = dict.fromkeys(clip.picture for clip in clips.values() if clip.picture)
        films = {each: out / f"{stem}.clip-{n}.webp" for n, each in enumerate(pictures, 1)}
        named = {found: str(films[clip.picture]) for found, clip in clips.items() if clip.picture}
        result = verdict_json(attempt.assessment, named) | result
        result["files"] = {"html": str(html), "json": str(data), "recording": str(path)}
        text = f"{json.dumps(result, indent=2)}\n".encode()
        for content, file in (*films.items(), (page, html), (text, data)):
            write_whole(file, content)
    return result


def _page(review: Review, clips: Mapping[Finding, Clip]) -> bytes:
    attempt, assessment = review.assessed, review.assessed.assessment
    items = {found: _item(found, clip, attempt.began_s) for found, clip in clips.items()}
    said = [tag("li", note) for note in notes(review)]
    return whole_page(
        f"{review.plan.job.title}: {review.learner or review.recording.path.name}",
        _heading(review),
        _findings("What to work on", assessment.findings, items, "bad"),
        _findings("Put right along the way", assessment.mended, items, "mended"),
        _findings("Advice", assessment.advice, items, "mended"),
        _attempts(review) if len(review.attempts) > 1 else None,
        _work(review),
        _passes(review),
        _curves(review),
        tag("footer", tag("ul", *said)) if said else None,
    )


def _heading(review: Review) -> Element:
    attempt, recording = review.assessed, review.recording
    assessment = attempt.assessment
    facts = {
        "Job": "\n".join(procedure(review.plan)),
        "Learner": review.learner,
        "Mode": ", then ".join(attempt.modes) or "no fastener was touched",
        "Time": f"{clock(assessment.working_s)} (min:s)",
        "Date": date(recording.started),
        "Recording": recording.path.name,
    }
    sign, style, summary = "✗", "bad", counted(len(assessment.findings), "finding")
    if assessment.cut_short or assessment.altered:
        summary = "No pass can be given."
    elif assessment.passed:
        sign, style, summary = "✓", "good", praise(review.plan)
    shown = {name: tag("bdi", fact) for name, fact in facts.items() if fact}
    verdict = tag("strong", f"{sign} {outcome(assessment)}")
    return tag(
        "header",
        tag("p", "Torque wrench training", class_="kicker"),
        tag("h1", tag("bdi", review.plan.job.title)),
        tag("p", verdict, summary, class_=f"verdict {style}"),
        *(tag("p", caution, class_="caution") for caution in cautions(review)),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", fact)) for name, fact in shown.items())),
    )


def _attempts(review: Review) -> Element:
    rows = []
    for number, attempt in enumerate(review.attempts, 1):
        assessment = attempt.assessment
        titles = ", ".join(dict.fromkeys(found.title for found in assessment.findings))
        rows.append(row(str(number), outcome(assessment), titles or "–", ENDINGS[attempt.ending]))
    columns = ("Attempt", "Verdict", "Findings", "Ended when")
    return section("Every attempt", table(columns, rows, class_="words"))


def _findings(
    title: str, findings: Sequence[Finding], items: Mapping[Finding, Element], style: str
) -> Element | None:
    """One card for each kind, so that advice is given once."""
    cards = []
    for kind in dict.fromkeys(found.kind for found in findings):
        alike = [found for found in findings if found.kind is kind]
        listing = tag("ul", *(items[found] for found in alike))
        remedies = " ".join(dict.fromkeys(found.instead for found in alike))
        advice = tag("p", tag("strong", "Next time: "), remedies)
        cards.append(tag("article", tag("h3", alike[0].title), listing, advice))
    return section(title, *cards, class_=f"findings {style}") if cards else None


def _item(found: Finding, clip: Clip, began_s: float) -> Element:
    """What happened and when, what it costs, and its clip."""
    film = tag("p", clip.why_not, class_="no-clip")
    if clip.picture:
        alt = f"A clip of it: {found.title.lower()}"
        film = tag("img", src=data_address("webp", clip.picture), alt=alt, class_="clip")
    when = tag("span", f"at {clock(found.time_s - began_s)}")
    cost = tag("p", found.cost, class_="cost") if found.cost else None
    return tag("li", found.what, " ", when, cost, film)


def _work(review: Review) -> Element:
    plan, assessment = review.plan, review.assessed.assessment
    which = f" in round {shown_round(assessment) + 1}" if assessment.order[1:] else ""
    caption = f"Seen from the front. The number on each fastener is its turn{which}."
    figure = tag("figure", work_map(assessment, plan), tag("figcaption", caption))
    rows, lines = [_cells(review, lug) for lug in assessment.lugs], []
    for lug, cells in zip(assessment.lugs, rows, strict=True):
        faulty = any(found.lug == lug for found in assessment.findings)
        sign, style = (" ✗", "bad") if faulty else ("", "")
        name = capitalised(plan.scene.places[lug].title) + sign
        specified = tag("td", target_phrase(plan, lug) or "–", class_="long")
        lines.append(row(name, specified, *cells.values(), class_=style))
    work = tag("div", figure, table(["Fastener", "Specified", *rows[0]], lines), class_="work")
    return section("The work, at the cut" if assessment.cut_short else "The work", work)


def _cells(review: Review, lug: str) -> dict[str, str]:
    """By their columns."""
    plan, assessment = review.plan, review.assessed.assessment
    result, task = assessment.lugs[lug], plan.last_passes.get(lug)
    turns = (str(lugs.index(lug) + 1) if lug in lugs else "–" for lugs in assessment.order)
    cells = {"Order": ", ".join(turns), "Left at": reading(plan, result)}
    measures = {each.targets[name].measure for name, each in plan.last_passes.items()}
    if measures - {Measure.TORQUE}:
        cells["Final torque"] = plan.show(result.torque_nm)
    cells["Against spec."] = _error(task.targets[lug], result) if task and result.due else "–"
    cells["Clamp force"] = plan.show_force(result.preload_kn)
    if any(each.verb is Verb.CHECK for each in plan.tasks):
        unchecked = "no" if task and task.verb is Verb.CHECK else "–"
        cells["Checked"] = "yes" if result.checked else unchecked
    return cells


def _error(target: Target, result: LugResult) -> str:
    """Like "+1.2 %" or "−3°"; a dash where there is nothing to miss."""
    if result.turned_deg is not None:
        error, unit = result.turned_deg - target.value, "°"
    elif target.measure in (Measure.FEEL, Measure.ANGLE):
        return "–"
    else:
        got = result.torque_nm if result.elongation_mm is None else result.elongation_mm
        error, unit = 100 * (got / target.value - 1), " %"
    return f"{round(error, 1) + 0.0:+.1f}{unit}".replace("-", "−")


def _passes(review: Review) -> Element | None:
    """How the bolts of each coupled joint shared the load."""
    pictures = []
    for joint, passes in review.history.passes:
        figure = Figure(figsize=(9, 3.8), layout="constrained")
        draw_passes(joint, passes, review.plan.scene.units, figure.add_subplot())
        alt = f"The {joint.title}: each clamp force after each pass"
        pictures.append(_image(figure, alt, class_="key"))
    return section("Pass by pass", *pictures) if pictures else None


def _curves(review: Review) -> Element | None:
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
