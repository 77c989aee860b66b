"""A class: who ran what, how each did, and what went wrong most often."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...models.compat import ignoring
from ...models.config import Config
from ...models.errors import InputError
from ...sim import Recording
from ...sim.recording.files import FlawedRecordingWarning
from ...training import Assessment, Attempt, Kind, Mode
from ...training.jobs.phrases import procedure
from ...training.jobs.plan import Plan
from .markup import counted
from .page import save_report
from .review import Review, judge

Reconfigure = Callable[[Config], Config]  # from a run's own, to the one that it is judged by


class JobIdentity(NamedTuple):
    """What makes two runs tries at one job. A title isn't enough: any wheel is "Fit a wheel"."""

    title: str
    outline: str  # like "5 fasteners, 135 N·m"
    details: str


@dataclass(frozen=True)
class RunSummary:
    """One recording, whose own report is `page`. It is judged by the attempt `deciding`.

    `remarks` are what an instructor should know before trusting its verdict.
    """

    recording: Path
    page: Path
    learner: str
    started: str
    job: JobIdentity
    attempts: tuple[Attempt, ...]
    deciding: Attempt
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class JobRecord:
    """One learner's runs at one job, oldest first. No other job of the class has this `name`."""

    name: str
    runs: tuple[RunSummary, ...]

    @property
    def deciding(self) -> Attempt:
        """Of the last run. Neither practice nor a run that was cut short replaces a verdict."""
        worked = [run for run in self.runs if run.deciding.worked]
        worked = [run for run in worked if not run.deciding.assessment.cut_short] or worked
        assessed = [run for run in worked if run.deciding.modes == (Mode.ASSESSMENT,)]
        return (assessed or worked or self.runs)[-1].deciding

    def attempts(self) -> list[tuple[RunSummary, Attempt]]:
        return [(run, attempt) for run in self.runs for attempt in run.attempts]


@dataclass(frozen=True)
class LearnerRecord:
    """One learner, with a verdict for each job that they tried."""

    name: str
    jobs: tuple[JobRecord, ...]

    @property
    def worst(self) -> Assessment:
        return min((job.deciding.assessment for job in self.jobs), key=lambda each: each.passed)

    def attempts(self) -> list[tuple[RunSummary, Attempt]]:
        return [each for job in self.jobs for each in job.attempts()]


class CommonFault(NamedTuple):
    """How many learners had a kind of finding, and in how many attempts."""

    kind: Kind
    learners: int
    attempts: int


def learner_records(runs: Iterable[RunSummary]) -> list[LearnerRecord]:
    """By name. A run with no name stands alone, under its file's name."""
    in_order = sorted(runs, key=lambda run: run.started)
    names = _job_names(list(dict.fromkeys(run.job for run in in_order)))
    learners: dict[str | Path, list[RunSummary]] = {}
    for run in in_order:
        learners.setdefault(run.learner.casefold() or run.recording, []).append(run)
    records = []
    for own in learners.values():
        jobs = (
            JobRecord(names[job], tuple(run for run in own if run.job == job))
            for job in dict.fromkeys(run.job for run in own)
        )
        records.append(LearnerRecord(own[0].learner or own[0].recording.name, tuple(jobs)))
    return sorted(
        records, key=lambda each: (not each.jobs[0].runs[0].learner, each.name.casefold())
    )


def _job_names(jobs: list[JobIdentity]) -> dict[JobIdentity, str]:
    """A title, with as much more as it takes to tell it from the others."""
    names = {}
    for job in jobs:
        namesakes = [each for each in jobs if each.title == job.title]
        twins = [each for each in namesakes if each.outline == job.outline]
        version = f", version {twins.index(job) + 1}" if twins[1:] else ""
        names[job] = f"{job.title} ({job.outline}{version})" if namesakes[1:] else job.title
    return names


def kinds_in(attempt: Attempt) -> list[Kind]:
    """Of its findings, and then of its advice."""
    assessment = attempt.assessment
    return list(dict.fromkeys(found.kind for found in (*assessment.findings, *assessment.advice)))


def common_faults(records: Iterable[LearnerRecord]) -> list[CommonFault]:
    """Commonest first. It goes by learners, so that one who tries often doesn't set the lesson."""
    learners: Counter[Kind] = Counter()
    attempts: Counter[Kind] = Counter()
    for record in records:
        kinds = [kind for _, attempt in record.attempts() for kind in kinds_in(attempt)]
        attempts.update(kinds)
        learners.update(set(kinds))
    faults = (CommonFault(kind, learners[kind], attempts[kind]) for kind in attempts)
    return sorted(faults, key=lambda fault: (-fault.learners, not fault.kind.fails, fault.kind))


def summarise(
    path: Path, job_file: str | None, out: Path, reconfigure: Reconfigure | None
) -> RunSummary | str:
    """Writes one run's own report, or says why it can't."""
    try:
        with ignoring(FlawedRecordingWarning):  # its verdict says so
            recording = Recording(path)
            config = reconfigure(recording.config) if reconfigure else None
            review = judge(recording, job_file, config)
            page = Path(save_report(review, out)["files"]["html"])
    except InputError as error:
        return str(error) if str(path) in str(error) else f"{path}: {error}"
    return RunSummary(
        recording=path,
        page=page,
        learner=review.learner,
        started=recording.started,
        job=job_identity(review.plan),
        attempts=tuple(review.attempts),
        deciding=review.assessed,
        remarks=_remarks(review),
    )


def job_identity(plan: Plan) -> JobIdentity:
    torques = dict.fromkeys(plan.show(plan.last_torque(name)) for name in plan.last_passes)
    outline = ", ".join([counted(len(plan.scene.places), "fastener"), *torques])
    places = [(name, place.fastener.thread) for name, place in plan.scene.places.items()]
    return JobIdentity(plan.job.title, outline, f"{plan.job!r} {procedure(plan)} {places}")


def _remarks(review: Review) -> tuple[str, ...]:
    recording = review.recording
    applies = {
        "lines lost, gained or reordered": recording.altered,
        "the machine stalled": recording.continuity.gaps and not recording.altered,
        "scripted hands": review.scripted,
        "a replay": recording.about.get("replay_of"),
        "judged by another configuration": review.plan.config != recording.config,
        "this job can't be passed": review.plan.problem,
    }
    return tuple(remark for remark, so in applies.items() if so)
