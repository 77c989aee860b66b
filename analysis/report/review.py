"""Plays a recording's stored events and samples to a trainer. Nothing is simulated."""

from dataclasses import dataclass, replace

from ...models.config import Config
from ...models.errors import InputError, chosen
from ...models.events import OilChanged, WheelReset
from ...models.scene import compile_scene
from ...sim import Recording
from ...training import Attempt, Mode, Trainer, load_job
from ...training.attempt import deciding, read_learner
from ...training.jobs.loading import restore_job
from ...training.jobs.plan import Plan
from ..plots.history import RunHistory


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
