"""The four modes. They only listen, so the wrench behaves the same in all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..models.compat import StrEnum
from ..models.config import Config
from ..models.cues import Board, Cues, Tone
from ..models.events import Event, LugEngaged, ToggleFlipped, WheelReset
from ..models.state import LugState, TorqueSample
from ..models.steps import Act, Step
from . import boards
from .assessor import Assessor
from .findings import Assessment, Finding, Kind
from .job import Job
from .plan import Plan
from .steps import next_step
from .tool import Tool

REST_TIME = 5.0  # s that the wrench lies untouched to end an assessment; a drop takes less
MISTAKE_TIME = 8.0  # s that guided mode leaves a mistake on the board, once off the nut


class Mode(StrEnum):
    """In the order that the panel's toggle steps through them."""

    FREE = "free"
    INSTRUCTION = "instruction"
    GUIDED = "guided"
    ASSESSMENT = "assessment"


class Trainer:
    """Follows a run from its start, when the lugs were as `lugs` says. Call `update` each frame.

    The job is judged in every mode, so the mode can change at any time. A reset of the wheel
    begins a new attempt. `ended` is set from an assessment's verdict until then.
    """

    def __init__(
        self,
        config: Config,
        lugs: Mapping[str, LugState],
        job: Job | None = None,
        mode: Mode | str = Mode.FREE,
    ) -> None:
        self.mode = Mode(mode)
        self.plan = Plan(job or Job(), config)
        self._start, self._tool = dict(lugs), Tool(config.wrench)
        self._begin()

    def _begin(self) -> None:
        self._assessor = Assessor(self.plan, self._start)
        self._verdict: Assessment | None = None
        self._mistake: Finding | None = None
        self._mistake_until = self._resting_since = 0.0
        self.step = next_step(self._assessor, self._tool)
        self._cues = self._make_cues()

    @property
    def assessment(self) -> Assessment:
        """Of this attempt: its verdict, or else what that would be if the learner stopped now."""
        return self._verdict or self._assessor.assessment(self._tool.setting)

    @property
    def worked(self) -> bool:
        """Whether a nut has been pulled on in this attempt."""
        return self._assessor.worked

    @property
    def ended(self) -> bool:
        return self._verdict is not None

    def update(self, events: Sequence[Event], sample: TorqueSample) -> Cues:
        fresh = self._follow_bench(events)
        if self._verdict:
            self._cues = self._make_cues() if events else self._cues
            return self._cues
        news = self._assessor.update(fresh, sample)
        now, before = self._assessor.clock.tracked_s, self.step
        if events or sample.lug:
            self.step = next_step(self._assessor, self._tool)
        if events or sample.lug or self._tool.held:
            self._resting_since = now
        shown = self._mistake
        if self.mode is Mode.GUIDED:
            self._pick_mistake(events, news, now)
        if self.mode is Mode.ASSESSMENT and self.worked and now - self._resting_since >= REST_TIME:
            self._verdict = self.assessment
        if events or news or self._verdict or self._mistake is not shown or self.step != before:
            self._cues = self._make_cues()
            if signal := self._signal(before, news):
                return replace(self._cues, signal=signal)
        return self._cues

    def _follow_bench(self, events: Sequence[Event]) -> Sequence[Event]:
        """Returns the events that belong to the attempt now in hand."""
        fresh = events
        for index, event in enumerate(events):
            self._tool.hear(event)
            if isinstance(event, WheelReset):
                self._begin()
                fresh = events[index + 1 :]
            elif isinstance(event, ToggleFlipped) and event.toggle == "mode":
                modes = list(Mode)
                self.mode = modes[(modes.index(self.mode) + 1) % len(modes)]
                self._mistake = None
        return fresh

    def _pick_mistake(self, events: Sequence[Event], news: Sequence[Finding], now: float) -> None:
        """The latest goes on the board; but a nut that is too tight says less than the cause."""
        if self._tool.lug:
            self._mistake_until = now + MISTAKE_TIME
        if now > self._mistake_until or any(isinstance(event, LugEngaged) for event in events):
            self._mistake = None
        for found in news:
            if not (found.kind is Kind.OVER_TORQUE and self._mistake):
                self._mistake, self._mistake_until = found, now + MISTAKE_TIME

    def _make_cues(self) -> Cues:
        mode, plan, step = self.mode, self.plan, self.step
        if mode is Mode.FREE:
            return Cues(step=step)
        if self._verdict or (mode is not Mode.ASSESSMENT and step.act is Act.DONE):
            assessment = self.assessment
            faulty = dict.fromkeys(found.lug for found in assessment.findings if found.lug)
            return Cues(mode, boards.verdict_board(assessment), tuple(faulty))
        if mode is Mode.ASSESSMENT:  # a plain ratchet has nothing but the dial to go by
            covered = plan.clicks or not plan.critical
            return Cues(mode, boards.briefing(plan, REST_TIME), dial_covered=covered)
        return Cues(mode, self._board(step), boards.guides(step))

    def _board(self, step: Step) -> Board:
        if mistake := self._mistake:
            latest = self._assessor.ledger.get(mistake.kind, mistake.lug)
            return boards.mistake_board(latest or mistake, step, self.plan)
        return boards.step_board(step, self.plan, self._assessor.progress)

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
        unheard = any(found.kind is not Kind.WRONG_SOCKET for found in news)  # that has its sound
        if unheard or (act is Act.BACK_OUT and before.act is not Act.BACK_OUT):
            return Tone.MISTAKE
        left_well = before.act is Act.LEAVE and not self._tool.lug and not self._mistake
        return Tone.GOOD if left_well else None
