"""One learner's turn at one job: its sandbox, its recording and its lesson."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ..models.config import Config
from ..models.enums import Device
from ..models.errors import InputError
from ..models.events import Event
from ..models.hands.inputs import InputFrame
from ..sim import Sandbox
from ..training import Mode
from ..training.jobs.plan import Plan
from .lesson import FirstLesson, about_training
from .live import Moment
from .menu import Choice

PAUSED_FRAME = 1 / 90  # s


class Run(Protocol):
    """A sandbox whose frames are recorded."""

    box: Sandbox
    recording: Path

    def step(self, frame: InputFrame) -> list[Event]: ...

    def end_recording(self) -> None: ...


OpenRun = Callable[[Config, Mapping[str, object]], Run]  # with the notes for its header


def check_passable(plan: Plan, mode: Mode) -> None:
    if mode is Mode.ASSESSMENT and plan.problem:
        raise InputError(f"nobody could pass this assessment. {plan.problem}")


class Turn:
    """Its clock starts at zero, at the back end's `began_s`, and stands still while it waits.

    `touched` says that something has happened in it, and `saved` that its recording has ended.
    The first lesson is nobody's job, so no name is stored with it.
    """

    def __init__(self, choice: Choice, open_run: OpenRun, began_s: float) -> None:
        (config, job), mode, self.learner = choice.scene.load(), choice.mode, choice.learner
        if choice.scene.lesson is FirstLesson:
            mode, self.learner = Mode.INSTRUCTION, ""
        hands = config.hands.model_copy(update={"dominant": choice.hand})
        config = config.model_copy(update={"hands": hands})
        check_passable(Plan(job, config), mode)
        self.choice, self.run = choice, open_run(config, about_training(job, mode, self.learner))
        self.lesson = choice.scene.lesson(self.run.box, job, mode, self.learner)
        self.touched = self.saved = self._waiting = False
        self._behind_s = self._clock_s = began_s

    def step(self, frame: InputFrame, device: Device) -> Moment:
        if device is Device.MOUSE and not frame.focused:  # the window's clock leaps at a press
            self._stand_still(frame.time_s - PAUSED_FRAME)
        box, self._clock_s, self._waiting = self.run.box, frame.time_s, False
        events = self.run.step(replace(frame, time_s=frame.time_s - self._behind_s))
        self.touched |= bool(events)
        self.lesson.trainer.speak_for(device)
        cues = self.lesson.cues(events, box.sample)
        self._still = Moment(box.view, (), replace(cues, signal=None, ghost_hands={}))
        return Moment(box.view, events, replace(cues, hindrance=box.hindrance))

    def wait(self, frame: InputFrame, device: Device) -> Moment:
        """The sandbox gets one paused frame, so that the hands keep what they hold."""
        if not (self._waiting or self.saved):
            self._stand_still(frame.time_s - PAUSED_FRAME)
            self.step(replace(frame, focused=False), device)
        self._stand_still(frame.time_s)
        self._waiting = True
        return self._still

    def _stand_still(self, until_s: float) -> None:
        """Or the record would say that the machine stalled."""
        if until_s > self._clock_s:
            self._behind_s, self._clock_s = self._behind_s + until_s - self._clock_s, until_s

    def save(self) -> None:
        self.saved = True
        self.run.end_recording()

    def close(self) -> None:
        with self.run.box:
            self.lesson.close()
            self.save()
