"""Plays a recording's stored events and samples to a trainer. Nothing is simulated."""

from dataclasses import dataclass, field

from ...models.config import Config
from ...models.events import OilChanged, WheelReset
from ...sim import Recording
from ...training import Assessment, Job, Mode, Trainer
from ...training.plan import Plan
from ..teaching.options import chosen


@dataclass
class Attempt:
    """From the start or a reset, to the next reset, an assessment's verdict or the run's end.

    `frames` are its places in the recording, and `modes` those in which a nut was worked on.
    """

    assessment: Assessment
    frames: range
    began_s: float
    modes: list[Mode] = field(default_factory=list)
    oiled: bool = False
    ended: bool = False


@dataclass(frozen=True)
class Review:
    """`attempts` are those in which a nut was pulled on, or else just the last."""

    recording: Recording
    plan: Plan
    attempts: list[Attempt]

    @property
    def assessed(self) -> Attempt:
        return self.attempts[-1]


def review(recording: Recording, config: Config, job: Job) -> Review:
    mode = chosen(f"{recording.path}, line 1: mode", recording.about.get("mode", "free"), Mode)
    trainer = Trainer(config, recording.start_lugs, job, mode)
    attempts: list[Attempt] = []
    attempt, oil = Attempt(trainer.assessment, range(0), 0.0), 0.0

    def close(attempt: Attempt) -> None:
        attempt.assessment, attempt.ended = trainer.assessment, trainer.ended
        if trainer.worked:
            attempts.append(attempt)

    for index, frame in enumerate(recording):
        reset = any(isinstance(event, WheelReset) for event in frame.events)
        if reset:
            close(attempt)
        if reset or not index:
            first = index + reset
            attempt = Attempt(attempt.assessment, range(first, first), frame.sample.time_s)
        oil = next((e.oil for e in reversed(frame.events) if isinstance(e, OilChanged)), oil)
        if not trainer.ended:
            attempt.frames = range(attempt.frames.start, index + 1)
        trainer.update(frame.events, frame.sample)
        if frame.sample.lug and not trainer.ended:
            attempt.oiled |= oil > 0
            if trainer.mode not in attempt.modes:
                attempt.modes.append(trainer.mode)
    close(attempt)
    return Review(recording, trainer.plan, attempts or [attempt])
