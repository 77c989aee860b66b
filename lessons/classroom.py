"""A run as a whole: turns one after another, with the menu, verdicts and playbacks between."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from ..models.cues import Board, Cues
from ..models.enums import Device
from ..models.errors import InputError
from ..models.events import AttachmentGrab, PartGrab, WheelReset, WrenchGrab
from ..models.hands.inputs import InputFrame
from ..models.scene import Scene
from ..models.text import capitalised
from ..models.widgets import Button, Label, Panel, Placing, Row, Tone
from ..sim import Recording
from ..training import Assessment, Mode
from ..xr.backend import Backend
from .lesson import FirstLesson
from .live import Moment
from .menu import WIDTH, Menu, in_columns
from .playback import Playback
from .turn import OpenRun, Turn

HEIGHT_STEP = 0.05  # m
VERDICT_WIDTH, MOST_FINDINGS = 44.0, 3
_GOING_ON = (WrenchGrab, AttachmentGrab, PartGrab, WheelReset)
_HOW_TO_CHOOSE = {
    Device.CONTROLLERS: "Point, and pull the trigger",
    Device.BARE_HANDS: "Point, and pinch",
    Device.MOUSE: "Click, or use the arrows and Enter",
}


class Page(Enum):
    """What is in front of the learner."""

    WORK = auto()
    WELCOME = auto()  # the menu, over a bench that already works: taking a thing closes it
    MENU = auto()
    VERDICT = auto()


class Classroom:
    """The live loop's show for `run`. `on_saved` is told of each turn whose recording has ended.

    In a class, a verdict or a reset ends the recording at once, so that nothing which happens
    later can cut it short.
    """

    def __init__(
        self,
        backend: Backend,
        menu: Menu,
        open_run: OpenRun,
        on_saved: Callable[[Turn], None],
        page: Page = Page.WORK,
        is_class: bool = False,
    ) -> None:
        self._backend, self._menu, self._is_class = backend, menu, is_class
        self._open_run, self._on_saved = open_run, on_saved
        self._time_s, self._focused = 0.0, True
        self._begin(Turn(menu.choice, open_run, 0.0))
        self.page = page

    @property
    def scene(self) -> Scene:
        return self.turn.run.box.scene

    def step(self, frame: InputFrame) -> Moment | None:
        turn, device = self.turn, self._backend.device
        if self._is_class and frame.focused and not (self._focused or turn.touched):
            self._backend.fit_to_user()  # the headset has been handed on
        self._time_s, self._focused = frame.time_s, frame.focused
        waits = self.page is Page.MENU or turn.saved or self.playback
        view, events, cues = turn.wait(frame, device) if waits else turn.step(frame, device)
        if self.playback:
            return self.playback.step(frame)
        if any(isinstance(event, _GOING_ON) for event in events):
            self.page = Page.WORK
        if not waits:
            self._look_for_a_verdict(any(isinstance(event, WheelReset) for event in events))
        if turn.saved and self._verdict:  # the trainer would have the learner flip RESET
            board = self._verdict_board(cues, self._verdict)
            found = tuple(each.what for each in self._verdict.findings)
            told = replace(cues.overview, step=board.title, findings=found)
            cues = replace(cues, board=board, overview=told)
        cutaway = self._cutaway and not self._is_assessed
        return Moment(view, events, replace(cues, panel=self._panel(cues), cutaway=cutaway))

    def close(self) -> None:
        self._leave(self.turn)

    def _leave(self, turn: Turn) -> None:
        was_saved = turn.saved
        turn.close()
        if not was_saved:
            self._on_saved(turn)

    def _begin(self, turn: Turn) -> None:
        self.turn, self.page, self._cutaway = turn, Page.WORK, False
        self.playback: Playback | None = None
        self._verdict: Assessment | None = None
        self._backend.load(self.scene, turn.run.box)

    def _start(self, **changes: object) -> None:
        """A choice that can't be started leaves the turn in hand as it was."""
        self._menu.choose(**changes)
        try:
            turn = Turn(self._menu.choice, self._open_run, self._time_s)
        except InputError as error:
            self._menu.notice, self.page = capitalised(f"{error}"), Page.MENU
            return
        last, self.turn = self.turn, turn  # whatever fails now, it is the new one that is closed
        if turn.choice.learner != last.choice.learner:
            self._backend.fit_to_user()
        self._leave(last)
        self._begin(turn)

    def _look_for_a_verdict(self, was_reset: bool) -> None:
        lesson, trainer = self.turn.lesson, self.turn.lesson.trainer
        if was_reset and self._is_class and (last := trainer.attempts()[-1]).worked:
            verdict = last.assessment
        elif lesson.finished and self._verdict is None:
            verdict = trainer.assessment
        else:
            self._verdict = self._verdict if lesson.finished else None
            return
        self._verdict, self.page = verdict, Page.VERDICT
        if self._is_class:
            self.turn.save()
            self._on_saved(self.turn)

    @property
    def _is_assessed(self) -> bool:
        """Until its verdict, an assessment gets no cutaway and no playback."""
        return self.turn.lesson.trainer.mode is Mode.ASSESSMENT and not self._verdict

    def _show(self, page: Page) -> None:
        self.page = Page.VERDICT if page is Page.WORK and self.turn.saved else page
        self.playback = None

    def _watch(self) -> None:
        turn, verdict = self.turn, self._verdict
        try:
            footage = Recording(turn.run.recording).footage()
        except InputError as error:  # its folder has gone
            self._menu.notice, self.page = f"{error}", Page.MENU
            return
        if footage:
            self.playback = Playback(
                self.scene,
                footage,
                verdict.everything if verdict else turn.lesson.trainer.mistakes,
                turn.learner,
                right_movement=turn.lesson.right_movement,
                close=partial(self._show, self.page),
            )
            self.playback.go_to_finding(1)

    def _cut_away(self) -> None:
        self._cutaway = not self._cutaway

    def _panel(self, cues: Cues) -> Panel:
        to_menu = partial(self._show, Page.MENU)
        if self.page is Page.VERDICT and self._verdict:
            return self._verdict_panel(self._verdict_board(cues, self._verdict))
        if self.page in (Page.MENU, Page.WELCOME):
            return self._menu_panel()
        return Panel("", ((Button("Menu", to_menu),),), 9.0, placing=Placing.CORNER, menu=to_menu)

    def _menu_panel(self) -> Panel:
        backend, turn, choice = self._backend, self.turn, self._menu.choice
        back, free = partial(self._show, Page.WORK), not self._is_assessed
        anchored = backend.device is not Device.MOUSE and self.scene.config.scene.anchor == "head"
        heights = (
            Button("Lower", partial(backend.raise_scene, -HEIGHT_STEP), enabled=anchored),
            Button("Higher", partial(backend.raise_scene, HEIGHT_STEP), enabled=anchored),
            Button("Fit to me", backend.fit_to_user, enabled=anchored),
        )
        # In a class, only the first lesson is open to somebody with no name.
        named = not self._is_class or choice.learner or choice.scene.lesson is FirstLesson
        may_go_on = turn.touched or turn.choice.learner != "" or not self._is_class
        may_go_on &= turn.learner in ("", choice.learner)  # or they would work under another's name
        last: Row = (
            Button("Start" if named else "Pick a name", self._start, enabled=bool(named)),
            Button("Carry on", back, enabled=may_go_on),
            Button("Watch back", self._watch, enabled=free and turn.touched),
            Button("Cutaway", self._cut_away, enabled=free, chosen=free and self._cutaway),
        )
        rows = (*self._menu.rows(), *in_columns("Height", heights), last)
        title, pauses = _HOW_TO_CHOOSE[backend.device], self.page is Page.MENU
        return Panel(title, rows, WIDTH, pauses=pauses, menu=back if may_go_on else None)

    def _verdict_board(self, cues: Cues, verdict: Assessment) -> Board:
        if isinstance(self.turn.lesson, FirstLesson):
            return cues.board
        lines = [found.what for found in verdict.findings]
        if len(lines) > MOST_FINDINGS:
            lines[MOST_FINDINGS - 1 :] = [f"And {len(lines) - MOST_FINDINGS + 1} more."]
        title, tone = ("Passed", Tone.GOOD) if verdict.passed else ("Not passed", Tone.MISTAKE)
        return Board(": ".join(filter(None, (title, self.turn.learner))), "\n".join(lines), tone)

    def _verdict_panel(self, board: Board) -> Panel:
        turn, to_menu = self.turn, partial(self._show, Page.MENU)
        rows: list[Row] = [(Label(board.text),)] if board.text else []
        again = Button("Try again", partial(self._start, **vars(turn.choice)))
        rows.append((Button("Watch back", self._watch), again, Button("Menu", to_menu)))
        if turn.learner and (after := self._menu.next_learner(turn.learner, turn.choice.scene)):
            changes = {"learner": after, "scene": turn.choice.scene, "mode": turn.choice.mode}
            rows.append((Button(f"Next: {after}", partial(self._start, **changes)),))
        if not turn.saved:
            rows.append((Button("Carry on", partial(self._show, Page.WORK)),))
        return Panel(
            board.title, tuple(rows), VERDICT_WIDTH, board.tone, pauses=turn.saved, menu=to_menu
        )
