"""The four modes. They only listen, so the tools behave the same in all of them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..models.config import Config
from ..models.cues import Board, Cues, Tone
from ..models.enums import Device
from ..models.events import Event, LugEngaged, ToggleFlipped, WheelReset
from ..models.state import LugState, TorqueSample
from ..models.steps import Act, Step
from .attempt import Attempt, Ending, Mode
from .checks.bench import Toolkit
from .checks.tracker import Tracker
from .findings import Assessment, Finding, Kind
from .guidance import boards
from .guidance.steps import RESET, next_step
from .guidance.wording import angle_words, step_words
from .jobs.job import Job
from .jobs.loading import load_job
from .jobs.plan import Plan

REST_TIME = 5.0  # s that the tools lie untouched to end a complete job; a drop takes less
CONFIRM_TIME = 10.0  # s within which DONE is flipped again; one flip may be a stray gaze
MISTAKE_TIME = 8.0  # s that guided mode leaves a mistake on the board, once off the nut


class Trainer:
    """Follows a run from its start, when the lugs were as `lugs` says. Call `update` each frame.

    The job is judged in every mode. A run that begins in assessment is `locked` in it; in any
    other the mode can change. A reset of the wheel begins a new attempt. `ended` is set from an
    assessment's verdict until then. `task` is the one that the next step is toward.
    """

    def __init__(
        self,
        config: Config,
        lugs: Mapping[str, LugState],
        job: Job | None = None,
        mode: Mode | str = Mode.FREE,
        learner: str = "",
    ) -> None:
        self.mode, self.learner = Mode(mode), learner
        self.locked = self.mode is Mode.ASSESSMENT
        self.plan = Plan(job or load_job(None, config), config)
        self._start, self._tools = dict(lugs), Toolkit(self.plan.scene)
        self._earlier: list[Attempt] = []
        self._frames, self.device = 0, Device.CONTROLLERS
        self._begin()

    def _begin(self) -> None:
        self._tracker = Tracker(self.plan, self._start, self._tools)
        self._evidence = self._tracker.evidence
        self._verdict: Attempt | None = None
        self._mistake: Finding | None = None
        self._modes: list[Mode] = []
        self._first_frame = self._frames
        self._began_s: float | None = None
        self._mistake_until = self._resting_since = 0.0
        self._confirming_until: float | None = None
        self._step, self.task = next_step(self._evidence)
        self._angle = ""
        self._cues = self._make_cues()

    @property
    def assessment(self) -> Assessment:
        """Of this attempt: its verdict, or else what that would be if the learner stopped now."""
        return self._verdict.assessment if self._verdict else self._tracker.assessment()

    @property
    def step(self) -> Step:
        """What to do next. Free play goes on with a job that can't pass, for as long as it can."""
        return RESET if self._tracker.past_mending and self.mode is not Mode.FREE else self._step

    @property
    def right_step(self) -> Step:
        """What the job needs now, whether or not the attempt can still pass."""
        return self._step.reason or self._step

    @property
    def step_title(self) -> str:
        return step_words(self.step, self._evidence)[0]

    @property
    def mistakes(self) -> list[Finding]:
        """Those seen so far, mended or not, in the order they came. Nothing undone is in it."""
        ledger = self._evidence.ledger
        return sorted([*ledger.standing, *ledger.mended], key=lambda found: found.time_s)

    @property
    def worked(self) -> bool:
        """Whether a nut has been pulled on in this attempt."""
        return self._tracker.worked

    @property
    def ended(self) -> bool:
        return self._verdict is not None

    def attempts(self, *, cut_short: bool = False) -> list[Attempt]:
        """Each in which a nut was pulled on or a mistake was made, or else just the one in hand.

        `cut_short` says that the run went on beyond the last frame that was given.
        """
        last = self._verdict or self._attempt(Ending.CUT_SHORT if cut_short else Ending.RUN_ENDED)
        return [*self._earlier, last] if self._counts() or not self._earlier else self._earlier[:]

    def speak_for(self, device: Device) -> None:
        """Has the board name the controls that the learner has."""
        if device is not self.device:
            self.device = device
            self._cues = self._make_cues()

    def update(self, events: Sequence[Event], sample: TorqueSample) -> Cues:
        fresh, said_done = self._follow_bench(events)
        self._frames += 1
        if self._verdict:
            self._cues = self._make_cues() if events else self._cues
            return self._cues
        if self._began_s is None:
            self._began_s = sample.time_s
        if sample.lug and self.mode not in self._modes:
            self._modes.append(self.mode)
        before = self.step, self._angle, self._mistake, self._confirming_until
        news, now = self._tracker.update(fresh, sample), self._evidence.time.tracked_s
        if self._tracker.moved_on:
            self._step, self.task = next_step(self._evidence)
        if events or sample.lug:
            self._angle = angle_words(self._evidence)
        if events or sample.lug or self._tools.held:
            self._resting_since = now
        if self.mode is Mode.GUIDED:
            self._pick_mistake(events, news, now)
        if self.mode is Mode.ASSESSMENT and self.worked:
            self._end_if_finished(said_done, now)
        changed = before != (self.step, self._angle, self._mistake, self._confirming_until)
        if self._tracker.moved_on or events or news or changed or self._verdict:
            self._cues = self._make_cues()
            if signal := self._signal(before[0], news):
                return replace(self._cues, signal=signal)
        return self._cues

    def _attempt(self, ending: Ending) -> Attempt:
        assessment = self._tracker.assessment(cut_short=ending is Ending.CUT_SHORT)
        frames, modes = range(self._first_frame, self._frames), tuple(self._modes)
        return Attempt(assessment, ending, frames, self._began_s or 0.0, modes, self.worked)

    def _counts(self) -> bool:
        """Whether there is anything to put on the record."""
        return self.worked or any(found.kind.fails for found in self._evidence.ledger.standing)

    @property
    def _toggle_is_done(self) -> bool:
        """In a run that isn't locked, MODE is given back with the verdict."""
        under_way = self.mode is Mode.ASSESSMENT and self.mode in self._modes and self.worked
        return self.locked or (under_way and not self._verdict)

    def _follow_bench(self, events: Sequence[Event]) -> tuple[Sequence[Event], bool]:
        """Returns the events that belong to the attempt now in hand, and whether DONE is one."""
        fresh, said_done = events, False
        if any(isinstance(event, WheelReset) for event in events) and self._counts():
            # Judged now, before the reset's own events put the wrench back.
            self._earlier.append(self._verdict or self._attempt(Ending.RESET))
        for index, event in enumerate(events):
            self._tools.hear(event)
            if isinstance(event, WheelReset):
                self._begin()
                self._first_frame += 1  # this frame's sample may be of the old wheel
                fresh = events[index + 1 :]
            elif isinstance(event, ToggleFlipped) and event.toggle == "mode":
                said_done = self._toggle_is_done
                if not said_done:
                    modes = list(Mode)
                    self.mode = modes[(modes.index(self.mode) + 1) % len(modes)]
                    self._mistake = None
        return fresh, said_done

    def _end_if_finished(self, said_done: bool, now: float) -> None:
        if said_done and self._confirming_until is not None:
            self._verdict = self._attempt(Ending.DONE)
        elif said_done:
            self._confirming_until = now + CONFIRM_TIME
        elif now - self._resting_since >= REST_TIME and self._tracker.is_complete:
            self._verdict = self._attempt(Ending.PUT_DOWN)
        elif now > (self._confirming_until or math.inf):
            self._confirming_until = None

    def _pick_mistake(self, events: Sequence[Event], news: Sequence[Finding], now: float) -> None:
        """The latest goes on the board; but advice, or a too tight nut, covers no mistake."""
        if self._tools.seated:
            self._mistake_until = now + MISTAKE_TIME
        seated_anew = any(isinstance(event, LugEngaged) for event in events)
        mended = self._mistake in self._evidence.ledger.mended
        if now > self._mistake_until or seated_anew or mended:
            self._mistake = None
        for found in news:
            says_less = found.kind is Kind.OVER_TORQUE or not found.kind.fails
            if not (says_less and self._mistake and self._mistake.kind.fails):
                self._mistake, self._mistake_until = found, now + MISTAKE_TIME

    def _make_cues(self) -> Cues:
        """The card at the work repeats the board, but for an assessment's long briefing."""
        cues = self._cues_of_the_mode()
        card = board = replace(cues.board, text=boards.in_words_for(self.device, cues.board.text))
        if self.mode is Mode.ASSESSMENT and not (self._verdict or self._confirming_until):
            card = Board(self._angle * self.plan.lacks_an_angle_gauge)
        return replace(cues, board=board, card=card if card.title else None)

    def _cues_of_the_mode(self) -> Cues:
        mode, plan, step = self.mode, self.plan, self.step
        if mode is Mode.FREE:
            return Cues(board=Board(self._angle), step=step)
        cues = Cues(mode, toggle_says_done=self._toggle_is_done)
        if self._verdict or (mode is not Mode.ASSESSMENT and step.act is Act.DONE):
            assessment = self.assessment
            faulty = tuple(dict.fromkeys(found.lug for found in assessment.findings if found.lug))
            board = boards.verdict_board(assessment, self.learner, plan)
            return replace(cues, board=board, guides=faulty)
        if mode is not Mode.ASSESSMENT:
            guides = boards.guides(step, plan)
            return replace(cues, board=self._board(step), guides=guides, step=step)
        board = boards.briefing(plan, self.learner, REST_TIME, not self._tracker.past_mending)
        if self._confirming_until is not None:
            board = boards.confirming_board()
        elif self._angle and plan.lacks_an_angle_gauge:
            board = replace(board, text=f"{self._angle}\n{board.text}")
        return replace(cues, board=board, dial_covered=not plan.needs_the_dial, plain_scale=True)

    def _board(self, step: Step) -> Board:
        if lasting := self._tracker.past_mending:
            return boards.past_mending_board(lasting)
        if mistake := self._mistake:
            latest = self._evidence.ledger.get(mistake.kind, mistake.lug or "")
            return boards.mistake_board(latest or mistake, step, self._evidence)
        return boards.step_board(step, self.task, self._evidence, self._angle, self.device)

    def _signal(self, before: Step, news: Sequence[Finding]) -> Tone | None:
        """Praise waits until the socket is off the nut, so that it never covers the click."""
        act = self.step.act
        if self._verdict:
            return self._cues.board.tone
        if self.mode in (Mode.FREE, Mode.ASSESSMENT):
            return None
        if act is Act.DONE and before.act is not Act.DONE:
            return self._cues.board.tone
        if self.mode is Mode.INSTRUCTION:
            return None
        # A wrong socket has a sound of its own, and advice has none.
        unheard = any(found.kind.fails and found.kind is not Kind.WRONG_SOCKET for found in news)
        if unheard or (act is Act.BACK_OUT and self.step.fault and not before.fault):
            return Tone.MISTAKE
        left_well = before.act is Act.LEAVE and not self._tools.seated and not self._mistake
        return Tone.GOOD if left_well else None
