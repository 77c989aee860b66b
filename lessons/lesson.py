"""Training, wired to a live sandbox; and the first lesson, which teaches the controls."""

import math
import warnings
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..models.config import Config
from ..models.cues import Board, Cues, Overview, Tone
from ..models.enums import Device, Side
from ..models.events import Event, LugComplete
from ..models.loading import load_config
from ..models.state import TorqueSample
from ..models.steps import Act
from ..models.view import HandView, SceneView
from ..sim import Sandbox
from ..training import Assessment, Job, Mode, Trainer
from ..training.attempt import deciding
from .ghost.hands import Ghost

FIRST_LESSON = "First lesson"
_PICTURE = ("anchor", "multisampling", "shadows", "render_scale", "submit_depth", "mirror")
# Each part's name and, where the board's own words aren't enough, those for a controller.
_PARTS = {
    Act.PICK_UP: (
        "1 of 5: grab",
        "The grip button is under your middle finger. Reach for the lit wrench on the bench to "
        "your right, and keep that button held. The violet hands show each movement.",
    ),
    Act.FIT_SOCKET: (
        "2 of 5: pinch",
        "The trigger is under your forefinger. Hold the other hand's trigger on the lit socket, "
        "and push it onto the wrench's square drive.",
    ),
    Act.RAISE_SETTING: ("3 of 5: set", ""),
    Act.LOWER_SETTING: ("3 of 5: set", ""),
    Act.LET_GO_OF_HEAD: ("3 of 5: set", ""),
    Act.SEAT: ("4 of 5: seat", ""),
    Act.PULL: ("5 of 5: click", ""),
    Act.LEAVE: ("5 of 5: click", ""),
}
_MENUS = {
    Device.CONTROLLERS: "The menu button, or B, opens the menu at any time.",
    Device.BARE_HANDS: "To open the menu, point at Menu over the board, and pinch.",
    Device.MOUSE: "F10 opens the menu at any time.",
}


def about_training(job: Job, mode: Mode, learner: str = "") -> dict[str, object]:
    """What a recording's header must hold for `report`."""
    about: dict[str, object] = {"job": job.model_dump(mode="json"), "mode": mode.value}
    return about | {"learner": learner} if learner else about


class Lesson:
    """Gives the cues for each frame of a learner's run. It only reads their sandbox."""

    def __init__(self, box: Sandbox, job: Job, mode: Mode, learner: str = "") -> None:
        self.trainer = Trainer(box.config, box.state.lugs, job, mode, learner)
        self._ghost = Ghost(box, self.trainer.plan)
        self._steps = [(-math.inf, self.trainer.right_step)]  # each, and when it became due
        self._trainers, self._cues = Cues(), Cues()
        if self.trainer.plan.problem:
            warnings.warn(self.trainer.plan.problem, stacklevel=1)

    def cues(self, events: Sequence[Event], sample: TorqueSample) -> Cues:
        trainer = self.trainer
        if (cues := trainer.update(events, sample)) is not self._trainers:
            worded = self._worded(cues)
            self._trainers, self._cues = cues, replace(worded, overview=self._overview(worded))
            if trainer.right_step != self._steps[-1][1]:
                self._steps.append((sample.time_s, trainer.right_step))
        if trainer.mode is not Mode.INSTRUCTION or trainer.ended:
            return self._cues
        return replace(self._cues, ghost_hands=self._ghost.hands(trainer.step, sample.time_s))

    def right_movement(self, earlier: SceneView) -> Mapping[Side, HandView]:
        """Ghost hands for the step that was due in an earlier view of this run."""
        index = bisect_right(self._steps, earlier.time_s, key=lambda each: each[0]) - 1
        return self._ghost.hands(self._steps[index][1], earlier.time_s, earlier)

    @property
    def finished(self) -> bool:
        """Whether the board gives a verdict on the attempt in hand."""
        trainer = self.trainer
        taught = trainer.mode in (Mode.INSTRUCTION, Mode.GUIDED)
        return trainer.ended or (taught and trainer.step.act is Act.DONE)

    @property
    def verdict(self) -> Assessment | None:
        """Only an assessment has one, and no reset or change of mode takes it away.

        An attempt that was never finished is judged as it was left.
        """
        attempts = self.trainer.attempts()
        assessed = any(each.worked and Mode.ASSESSMENT in each.modes for each in attempts)
        return deciding(attempts).assessment if self.trainer.locked or assessed else None

    def close(self) -> None:
        self._ghost.close()

    def _worded(self, cues: Cues) -> Cues:
        """A lesson may have words of its own."""
        return cues

    def _overview(self, cues: Cues) -> Overview:
        trainer = self.trainer
        found, step = trainer.mistakes, trainer.step_title
        if self.finished:
            found, step = list(trainer.assessment.findings), cues.board.title
        lesson = f"{trainer.plan.job.title}, {trainer.mode}"
        return Overview(trainer.learner, lesson, step, tuple(each.what for each in found))


def first_scene(given: Config) -> tuple[Config, Job]:
    """It keeps the user's own picture, sound and hands. One twist of the wrist sets the wrench."""
    config = load_config(overrides={"wheel.lugs": 1, "wrench.torque_setting": 130})
    shown = given.scene.model_dump(include=set(_PICTURE))
    own = {"scene": config.scene.model_copy(update=shown), "feedback": given.feedback}
    return config.model_copy(update=own | {"hands": given.hands}), Job(
        title=FIRST_LESSON, check=False
    )


class FirstLesson(Lesson):
    """Grab, pinch, set, seat and click, on one nut. It ends once the wrench has clicked and come
    off, however well that was done."""

    _done = False

    def cues(self, events: Sequence[Event], sample: TorqueSample) -> Cues:
        self._done |= any(isinstance(event, LugComplete) for event in events)
        return super().cues(events, sample)

    @property
    def finished(self) -> bool:
        return self._done

    def _worded(self, cues: Cues) -> Cues:
        board, device = cues.board, self.trainer.device
        if self._done:
            lines = [found.instead for found in self.trainer.mistakes[:1]]
            board = Board("You know the controls", "\n".join([*lines, _MENUS[device]]), Tone.GOOD)
        elif cues.step and cues.step.act in _PARTS and board.tone is Tone.PLAIN:
            part, how = _PARTS[cues.step.act]
            how = how if how and device is Device.CONTROLLERS else board.text
            board = replace(board, text=f"{how}\n\n{FIRST_LESSON}, {part}")
        return replace(cues, board=board, card=board)
