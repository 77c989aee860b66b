"""The report on a whole class, for its instructor: a page, a CSV, text and JSON."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element

from ...models import InputError
from ...models.text import clock
from ...training import Assessment, Attempt, Kind
from ..files import claimed_stem, write_csv, write_whole
from ..workers import Progress, in_parallel
from .markup import counted, date, row, section, table, tag, whole_page
from .review import attempts_json, outcome
from .roll import (
    LearnerRecord,
    Reconfigure,
    RunSummary,
    common_faults,
    kinds_in,
    learner_records,
    summarise,
)

FEW = 3  # recordings, which are done before other processes could have started

MOST_TITLES = 3


def write_class_report(
    paths: Sequence[Path],
    job_file: str | None,
    out: Path,
    reconfigure: Reconfigure | None = None,
    progress: Progress | None = None,
) -> tuple[dict[str, Any], list[str]]:
    """Writes each run's page, and one page and one CSV of them all. Returns `--json`, and text.

    A recording that can't be read is named in `unreadable`, and the rest are still reported.
    """
    jobs = [(path, job_file, out, reconfigure) for path in paths]
    done = list(in_parallel(summarise, jobs, 1 if len(jobs) <= FEW else None, progress))
    unreadable = list(dict.fromkeys(each for each in done if isinstance(each, str)))
    records = learner_records(each for each in done if isinstance(each, RunSummary))
    if not records:
        raise InputError(unreadable[0])
    with claimed_stem(out, "class-report") as stem:
        html = out / f"{stem}.html"
        table = save_class_files(records, unreadable, [], html)
    result = {
        "passed": not unreadable and all(record.worst.passed for record in records),
        "learners": list(map(_learner_json, records)),
        "commonest_faults": [fault._asdict() for fault in common_faults(records)],
        "unreadable": unreadable,
        "files": {"html": str(html), "csv": str(table)},
    }
    return result, [*_lines(records), f"Report: {html}", f"Table: {table}"]


def save_class_files(
    records: Sequence[LearnerRecord], unreadable: Sequence[str], waiting: Sequence[str], html: Path
) -> Path:
    """Returns the CSV, which goes beside the page."""
    write_whole(html, _page(records, unreadable, waiting))
    table = html.with_suffix(".csv")
    write_csv(table, _csv_rows(records), "utf-8-sig")  # or Excel would garble the names
    return table


def _learner_json(record: LearnerRecord) -> dict[str, object]:
    """The learner's own verdict is their worst."""
    attempts = []
    for job in record.jobs:
        entries = attempts_json([attempt for _, attempt in job.attempts()])
        for entry, (run, _) in zip(entries, job.attempts(), strict=True):
            entry |= {"job": job.name, "started": run.started, "remarks": list(run.remarks)}
            entry["files"] = {"html": str(run.page), "recording": str(run.recording)}
        attempts += entries
    jobs = [{"job": job.name} | _verdict(job.deciding.assessment) for job in record.jobs]
    return {"name": record.name, **_verdict(record.worst), "jobs": jobs, "attempts": attempts}


def _verdict(assessment: Assessment) -> dict[str, object]:
    return {"passed": assessment.passed, "verdict": outcome(assessment).lower()}


def _csv_rows(records: Sequence[LearnerRecord]) -> Iterator[Sequence[object]]:
    yield (
        *("started", "learner", "attempt", "verdict", "decides", "findings", "mended", "advice"),
        *("modes", "ending", "working_s", "job", "remarks", "recording", "page"),
    )
    for name, job in [(record.name, job) for record in records for job in record.jobs]:
        for number, (run, attempt) in enumerate(job.attempts(), 1):
            assessment = attempt.assessment
            lists = (assessment.findings, assessment.mended, assessment.advice)
            yield (
                *(run.started, name, number, outcome(assessment).lower()),
                "yes" if attempt is job.deciding else "no",
                *(" ".join(dict.fromkeys(found.kind for found in each)) for each in lists),
                *(" ".join(attempt.modes), attempt.ending, round(assessment.working_s, 1)),
                *(job.name, ", ".join(run.remarks), run.recording.name, run.page.name),
            )


def _lines(records: Sequence[LearnerRecord]) -> Iterator[str]:
    tried = [(record, job) for record in records for job in record.jobs]
    jobs_differ = len({job.name for _, job in tried}) > 1
    for record, job in tried:
        verdict, attempts = outcome(job.deciding.assessment), len(job.attempts())
        which = f": {job.name}" if jobs_differ else ""
        yield f"{verdict:10}  {counted(attempts, 'attempt'):11} {record.name}{which}"
    passes = sum(record.worst.passed for record in records)
    yield f"{passes} of {counted(len(records), 'learner')} passed."
    for fault in common_faults(records):
        yield f"  {fault.kind}: {counted(fault.learners, 'learner')}"


def _page(
    records: Sequence[LearnerRecord], unreadable: Sequence[str], waiting: Sequence[str]
) -> bytes:
    """It lies in one folder with the pages that it links to. The `waiting` have no attempt yet."""
    titles = list(dict.fromkeys(job.name for record in records for job in record.jobs))
    passes = sum(record.worst.passed for record in records)
    attempts = counted(sum(len(record.attempts()) for record in records), "attempt")
    score = tag("strong", f"{passes} of {counted(len(records), 'learner')} passed")
    header = tag(
        "header",
        tag("p", "Torque wrench training: the class", class_="kicker"),
        tag("h1", tag("bdi", titles[0] if len(titles) == 1 else counted(len(titles), "job"))),
        tag("p", score, f"{attempts} in all", class_="verdict plain"),
        *(tag("p", f"Left out: {reason}", class_="caution") for reason in unreadable),
    )
    columns = ["Learner", "Job", "Verdict", "Attempt", "Mode", "Time", "Findings"]
    if len(titles) < 2:
        columns.remove("Job")
    rows = (each for record in records for each in _learner_rows(record, len(titles) > 1))
    names = [tag("li", tag("bdi", name)) for name in waiting]
    method = (
        "A learner's verdict on a job is that of their last assessment or, if they took none, of "
        "their last practice. They have passed if they passed every job that they tried. Times are "
        "minutes and seconds of work. Advice doesn't count against a pass."
    )
    return whole_page(
        f"Class report: {', '.join(titles[:MOST_TITLES])}",
        header,
        _faults(records),
        section("Learners", table(columns, rows, class_="words")),
        section("Yet to try", tag("ul", *names)) if names else None,
        tag("footer", tag("p", method)),
    )


def _faults(records: Sequence[LearnerRecord]) -> Element:
    rows = []
    for kind, learners, attempts in common_faults(records):
        meter = tag("meter", value=learners, max=len(records))
        how_many = tag("td", meter, str(learners), class_="short")
        rows.append(row(_heading(kind), how_many, str(attempts), kind.advice))
    columns = ("Fault", "Learners", "Attempts", "What to teach")
    body = table(columns, rows, class_="words") if rows else tag("p", "There were none.")
    return section("The commonest faults", body)


def _learner_rows(record: LearnerRecord, jobs_differ: bool) -> Iterator[Element]:
    leading = [tag("th", tag("bdi", record.name), scope="row", rowspan=len(record.attempts()))]
    for job in record.jobs:
        attempts, verdict = job.attempts(), tag("strong", _signed(job.deciding.assessment))
        if jobs_differ:
            leading.append(tag("td", tag("bdi", job.name), rowspan=len(attempts)))
        leading.append(tag("td", verdict, rowspan=len(attempts), class_="short"))
        for number, (run, attempt) in enumerate(attempts, 1):
            yield tag("tr", *leading, *_attempt_cells(number, run, attempt))
            leading = []


def _attempt_cells(number: int, run: RunSummary, attempt: Attempt) -> list[Element]:
    words = f"{number}: {outcome(attempt.assessment).lower()}"
    link = tag("a", words, href=quote(run.page.name), title=date(run.started))
    remarks = tag("small", "; ".join(run.remarks)) if run.remarks else None
    return [
        tag("td", link, class_="short"),
        tag("td", ", ".join(attempt.modes) or "–"),
        tag("td", clock(attempt.assessment.working_s)),
        tag("td", ", ".join(map(_heading, kinds_in(attempt))) or "–", remarks),
    ]


def _signed(assessment: Assessment) -> Element:
    sign, style = ("✓", "pass") if assessment.passed else ("✗", "fail")
    return tag("span", f"{sign} {outcome(assessment)}", class_=style)


def _heading(kind: Kind) -> str:
    return kind.heading if kind.fails else f"{kind.heading} (advice)"
