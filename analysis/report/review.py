"""Judges a recording by its stored events and samples, and gives a verdict in words and JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...models.config import Config
from ...models.errors import InputError, chosen
from ...models.events import OilChanged, WheelReset
from ...models.scene import compile_scene
from ...sim import Recording
from ...training import Assessment, Attempt, Finding, Mode, Trainer, load_job
from ...training.attempt import Ending, deciding, read_learner
from ...training.jobs.loading import restore_job
from ...training.jobs.plan import Plan
from ..plots.history import RunHistory
from ..replay import changed_keys
from .markup import counted

ENDINGS = {
    Ending.DONE: "the learner said it was done",
    Ending.PUT_DOWN: "the tools were put down",
    Ending.RESET: "the work was reset",
    Ending.RUN_ENDED: "the run ended",
    Ending.CUT_SHORT: "the recording was cut short",
}


@dataclass(frozen=True)
class Review:
    """All that a report says of one run. It is judged by the attempt `number`, counted from 1.

    `history` is of that attempt. `oiled` says that in it a nut that should be dry was worked on
    with the oil lever up.
    """

    recording: Recording
    plan: Plan
    learner: str
    attempts: list[Attempt]
    number: int
    history: RunHistory
    oiled: bool

    @property
    def assessed(self) -> Attempt:
        return self.attempts[self.number - 1]

    @property
    def helped(self) -> list[Mode]:
        return [mode for mode in self.assessed.modes if mode in (Mode.INSTRUCTION, Mode.GUIDED)]

    @property
    def scripted(self) -> bool:
        about = self.recording.about
        return "operator" in (about.get("source"), about.get("hands"))


def judge(recording: Recording, job_file: str | None, config: Config | None) -> Review:
    """The run is judged by its own job and configuration, unless others are given."""
    path, config = recording.path, config or recording.config
    if unlike := {*compile_scene(config).places} ^ {*recording.start_lugs}:
        raise InputError(
            f"{path} is a run in another scene, which differs at {min(unlike)}; leave out the "
            "--config or --set that changes its places"
        )
    header, about = f"{path}, line 1", recording.about
    if job_file is None:
        job = restore_job(about.get("job"), config, header)
    else:
        job = load_job(job_file, config)
    mode = chosen(f"{header}: mode", about.get("mode", "free"), Mode)
    learner = read_learner(about.get("learner"), f"{header}: learner")
    trainer = Trainer(config, recording.start_lugs, job, mode)
    oil, oily_frames = 0.0, []
    histories = {0: (history := RunHistory(recording))}  # by their attempts' first frames
    for index, frame in enumerate(recording):
        if any(isinstance(event, WheelReset) for event in frame.events):
            histories[index + 1] = history = RunHistory(recording)
        elif not trainer.ended:
            history.follow(frame)
        trainer.update(frame.events, frame.sample)
        oil = next((e.oil for e in reversed(frame.events) if isinstance(e, OilChanged)), oil)
        place = trainer.plan.scene.places.get(frame.sample.lug or "")
        if oil and frame.events and place and not place.spec.lubricated:
            oily_frames.append(index)
    attempts = trainer.attempts(cut_short=recording.cut_short)
    assessed = deciding(attempts)
    number = attempts.index(assessed) + 1
    if recording.flaw:  # whatever the verdict, as nobody knows what is missing
        cut, altered = recording.cut_short, recording.altered
        attempts = [
            replace(a, assessment=replace(a.assessment, cut_short=cut, altered=altered))
            for a in attempts
        ]
    oiled = any(index in assessed.frames for index in oily_frames)
    history = histories[assessed.frames.start]
    return Review(recording, trainer.plan, learner, attempts, number, history, oiled)


def cautions(review: Review) -> list[str]:
    """What is wrong with the recording itself."""
    recording, said = review.recording, []
    if recording.altered:
        said.append(f"The recording {recording.flaw}, so it gives no pass.")
    if recording.cut_short:
        said.append(
            "The recording was cut short, so it can't show how the work was left, and gives no "
            "pass. What was found before the cut is listed."
        )
    return said


def notes(review: Review) -> list[str]:
    attempt, plan, said = review.assessed, review.plan, []
    if review.attempts[1:]:
        passes = sum(each.assessment.passed for each in review.attempts)
        which = "first that passed" if attempt.assessment.passed else "last that counts"
        said.append(
            f"The work was reset. This is attempt {review.number}, the {which}. Of "
            f"{len(review.attempts)} attempts, {passes} passed. A reset doesn't change the "
            "learner's name, so the others may be somebody else's."
        )
    if (continuity := review.recording.continuity).gaps and not review.recording.altered:
        said.append(
            f"The machine stalled {counted(continuity.gaps, 'time')}, for "
            f"{continuity.missing_s:.2f} s in all. That isn't held against the learner."
        )
    for key, (recorded, judged) in changed_keys(review.recording.config, plan.config).items():
        said.append(f"It is judged with {key} = {judged}, though the run had {recorded}.")
    if attempt.ending in (Ending.DONE, Ending.PUT_DOWN):
        said.append(
            f"The assessment ended when {ENDINGS[attempt.ending]}. Nothing after that counts."
        )
    if helped := review.helped:
        said.append(f"Nuts were worked on with help, in {' and '.join(helped)} mode.")
    if (lost := attempt.assessment.untracked_s) >= 0.05:
        said.append(
            f"Tracking was lost, or the run paused, for {lost:.1f} s. That is left out of the "
            "time, and isn't held against the learner."
        )
    if review.oiled:
        said.append(
            "The threads were oiled. At the same torque, oil raises the clamp force, and the "
            "strain on the stud."
        )
    if review.scripted:
        said.append("The hands were the scripted operator's, not a person's.")
    if original := review.recording.about.get("replay_of"):
        said.append(f"This is a replay of {original}, and not the run itself.")
    return said + ([plan.problem] if plan.problem else [])


def outcome(assessment: Assessment) -> str:
    """The verdict in a word or two, to begin a sentence with."""
    if assessment.altered:
        return "Altered"
    if assessment.cut_short:
        return "Cut short"
    return "Passed" if assessment.passed else "Not passed"


def verdict_json(
    assessment: Assessment, clips: Mapping[Finding, str] | None = None
) -> dict[str, object]:
    """`clips` has the file of each finding that has one."""

    def as_json(found: Finding) -> dict[str, object]:
        names = ("kind", "lug", "time_s", "what", "cost", "instead")
        return {name: getattr(found, name) for name in names} | {"clip": (clips or {}).get(found)}

    return {
        "passed": assessment.passed,
        "verdict": outcome(assessment).lower(),
        "cut_short": assessment.cut_short,
        "altered": assessment.altered,
        "findings": list(map(as_json, assessment.findings)),
        "mended": list(map(as_json, assessment.mended)),
        "advice": list(map(as_json, assessment.advice)),
    }


def attempts_json(attempts: Sequence[Attempt]) -> list[dict[str, object]]:
    return [
        {"attempt": number}
        | verdict_json(each.assessment)
        | {"ending": each.ending, "modes": list(each.modes), "working_s": each.assessment.working_s}
        for number, each in enumerate(attempts, 1)
    ]


def verdict_lines(assessment: Assessment, attempts: Sequence[Attempt] = ()) -> list[str]:
    lines = [outcome(assessment)]
    lines += [
        f"  {found.kind}: {found.what} {found.cost}".rstrip() for found in assessment.findings
    ]
    lines += [f"  {found.kind}, put right: {found.what}" for found in assessment.mended]
    lines += [f"  {found.kind}, advice: {found.what}" for found in assessment.advice]
    for number, each in enumerate(attempts if len(attempts) > 1 else (), 1):
        kinds = ", ".join(dict.fromkeys(found.kind for found in each.assessment.findings))
        result = outcome(each.assessment).lower() + (f" ({kinds})" if kinds else "")
        lines.append(f"Attempt {number}: {result}; {ENDINGS[each.ending]}")
    return lines
