"""Follows one attempt through its job. The board, the hints, the operator's plan and the verdict
are all views of this."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...models import events
from ...models.enums import Phase
from ...models.scene import AttachmentKind
from ...models.state import LugState, TorqueSample
from ..findings import Assessment, Finding, Kind, LugResult
from ..jobs.phrases import task_phrase
from ..jobs.plan import Plan
from ..jobs.targets import right_setting
from ..jobs.tasks import PULLING, UNDOING, Measure, Order, Task, Verb
from . import amounts, handling
from .bench import Toolkit
from .completion import CompletionCheck, cost
from .damage import SealCheck, ThreadCheck
from .evidence import Evidence, JobCheck
from .fastener import Nut
from .passes import PassCheck
from .pull import Pull
from .sequence import BenchOrderCheck, LooseWheelCheck

# To add a check, list it here. Those after `PassCheck` see each turn once its task is known, but
# all of them see a click before it finishes its task.
CHECKS: tuple[type[JobCheck], ...] = (
    *(handling.SocketCheck, handling.JerkCheck, handling.LooseningCheck, PassCheck),
    *(handling.GripCheck, handling.PastClickCheck, amounts.SettingCheck, amounts.TorqueCheck),
    *(amounts.ClampCheck, CompletionCheck, amounts.StretchCheck, amounts.AngleCheck, ThreadCheck),
    *(BenchOrderCheck, LooseWheelCheck, SealCheck),
    *(handling.WindDownCheck, handling.RepeatedClickCheck, handling.DropCheck),
)


class Tracker:
    """Brings the `evidence` up to date, and calls each check at each moment of a pull.

    `worked` says that a nut has been pulled on, or a part of the work moved. `moved_on` says
    that the latest frame may have changed what is due.
    """

    def __init__(self, plan: Plan, start: Mapping[str, LugState], tools: Toolkit) -> None:
        """The tools outlast an attempt, so whoever gives them tells them its events."""
        self.evidence = Evidence(plan, start, tools)
        self.progress, self.worked, self.moved_on = self.evidence.progress, False, False
        self._checks = [check(self.evidence) for check in CHECKS]
        self._marks: dict[str, object] = {}
        self._began: tuple[float, float] | None = None
        self._spent = (0.0, 0.0)

    @property
    def past_mending(self) -> Finding | None:
        """The first mistake after which the attempt can no longer pass."""
        return next(iter(self.evidence.ledger.lasting.values()), None)

    @property
    def is_complete(self) -> bool:
        """Whether every part of the job has been done, well or badly."""
        plan, nuts = self.evidence.plan, self.progress.nuts.values()
        if plan.wind_down and not plan.wound_down(self.evidence.tools.main.setting):
            return False
        return not any(nut.unread for nut in nuts) and all(map(self.progress.is_done, plan.tasks))

    def update(self, happened: Sequence[events.Event], sample: TorqueSample) -> list[Finding]:
        """Returns the mistakes that began in this frame."""
        evidence, time, nuts = self.evidence, self.evidence.time, self.progress.nuts
        evidence.now_s = sample.time_s
        time.tick(sample)
        if nut := nuts.get(sample.lug or ""):
            nut.torque, nut.preload_kn = sample.torque_nm, sample.preload_kn
            nut.angle_deg, nut.elongation_mm = sample.angle_deg, sample.elongation_mm
        for other in sample.others:
            if neighbour := nuts.get(other.lug):
                neighbour.by_neighbours_nm += other.torque_nm - neighbour.torque
                neighbour.torque, neighbour.preload_kn = other.torque_nm, other.preload_kn
        for event in happened:
            self._hear(event, sample)
        latest = evidence.latest
        if nut:
            self._follow(nut, sample)
        changed = (nuts.get(lug or "") for lug in (sample.lug, *(o.lug for o in sample.others)))
        marks = [self._passed_a_mark(each) for each in changed if each]
        notable = any(not isinstance(event, events.TICKS) for event in happened)
        self.moved_on = notable or any(marks) or latest != evidence.latest
        if self.moved_on:
            self.progress.settle_the_lift()
        if any(not isinstance(event, events.ToggleFlipped) for event in happened):
            tracked, untracked = self._began = self._began or (time.tracked_s, time.untracked_s)
            self._spent = (time.tracked_s - tracked, time.untracked_s - untracked)
        return evidence.ledger.news()

    def assessment(self, *, cut_short: bool = False) -> Assessment:
        """The verdict if the learner stopped now.

        If the record is `cut_short`, nobody knows how things were left, so that isn't judged.
        """
        evidence, ledger = self.evidence, self.evidence.ledger
        # A pull that stopped short is judged by how its nut was left.
        found = [f for f in ledger.standing if f is not ledger.get(Kind.UNDER_TORQUE, f.lug or "")]
        if not cut_short:
            self._inspect(found)
            found = [replace(each, cost=cost(each, evidence)) for each in found]
        return Assessment(
            tuple(each for each in found if each.kind.fails),
            tuple(ledger.mended),
            self._rounds(),
            {name: self._result(nut) for name, nut in self.progress.nuts.items()},
            *self._spent,
            advice=tuple(each for each in found if not each.kind.fails),
            cut_short=cut_short,
        )

    def _passed_a_mark(self, nut: Nut) -> bool:
        """Most frames pass none, and need no new step."""
        pull = nut.pull
        marks = (
            (
                nut.done,
                nut.redo is None,
                nut.too_tight,
                nut.relaxed,
                nut.started,
                nut.gauged_deg is None,
            ),
            (nut.binds, nut.spoilt, nut.preload_kn > 0, nut.elongation_mm < amounts.SLACK_MM),
            (pull.task, pull.done, pull.turned, pull.tightening) if pull else None,
        )
        before, self._marks[nut.name] = self._marks.get(nut.name), marks
        return marks != before

    def _rounds(self) -> tuple[tuple[str, ...], ...]:
        """The places of each one's first pass in the order taken, then of its second, and so on."""
        rounds: dict[int, list[str]] = {0: []}
        for task, names in self.progress.turns.items():
            for name in names if _is_a_round(task) else ():
                own = list(filter(_is_a_round, self.progress.nuts[name].tasks))
                rounds.setdefault(own.index(task), []).append(name)
        return tuple(tuple(rounds.get(number, ())) for number in range(max(rounds) + 1))

    def _result(self, nut: Nut) -> LugResult:
        last, had = self.evidence.plan.last_passes.get(nut.name), nut.tasks[: nut.done]
        turns = [task for task in nut.tasks[nut.done :: -1] if task.verb is Verb.TURN]
        return LugResult(
            nut.torque,
            nut.preload_kn,
            any(task.verb is Verb.CHECK or task.until_still for task in had[-1:]),
            nut.elongation_mm if last and nut.target(last).measure is Measure.STRETCH else None,
            nut.turned_deg(turns[0]) if turns and turns[0] is last else None,
            bool(nut.tasks) and self.evidence.work.is_due(nut.place),
        )

    def _inspect(self, found: list[Finding]) -> None:
        """Adds what is wrong with things as they stand, unless it has been said already."""
        for nut in filter(self.progress.counts, self.progress.nuts.values()):
            missing = nut.phase is Phase.OFF and self.evidence.plan.job.tasks
            if missing or nut.due_to(*UNDOING):
                continue  # the bench's inspection says so
            known = {each.kind for each in found if each.lug == nut.name}
            for check in self._checks:
                if (fault := check.inspect_nut(nut, known)) and fault.kind not in known:
                    known.add(fault.kind)
                    found.append(fault)
        for check in self._checks:
            found += check.inspect_bench()
        undone = [task for task in self.evidence.plan.tasks if not self.progress.is_done(task)]
        if undone and not any(each.kind.fails for each in found):  # whatever the checks overlook
            what = f"This wasn't finished: {task_phrase(self.evidence.plan, undone[0])}"
            found.append(self.evidence.finding(Kind.LEFT_UNDONE, None, what))

    def _hear(self, event: events.Event, sample: TorqueSample) -> None:
        evidence, lug = self.evidence, getattr(event, "lug", None) or ""
        nut = self.progress.nuts.get(lug)
        evidence.work.hear(event)
        match event:
            case events.PhaseChanged() if nut:
                nut.phase = event.phase
                if event.phase is Phase.OFF:
                    nut.torque = nut.preload_kn = nut.elongation_mm = 0.0
                    nut.angle_deg = math.degrees(nut.place.mechanics.first_thread)
            case events.PartFitted() | events.PartRemoved():
                self.worked |= event.part in evidence.plan.scene.components
            case events.LugEngaged() if nut and event.tool in evidence.tools:
                tool, way = evidence.tools[event.tool], nut.place.fastener.tightening_direction
                nut.pull = Pull(event, tool, way, evidence.plan.config.hands.stall)
                evidence.ledger.next_act()
                for check in self._checks:
                    check.seated(nut.pull, nut)
            case events.TorqueBreak() if nut and (pull := nut.pull) and not pull.clicked:
                pull.click(sample, evidence.time)
                self._allow_for_a_crowfoot(pull, nut, sample)
                for check in sorted(self._checks, key=lambda each: isinstance(each, PassCheck)):
                    check.clicked(pull, nut)
            case events.LugDisengaged() if nut:
                if all(other.lug != lug for other in sample.others):  # it may have bedded in since
                    nut.torque = event.torque_nm if nut.phase is not Phase.OFF else 0.0
                if pull := nut.pull:
                    nut.pull = None
                    for check in self._checks:
                        check.left(pull, nut)
        for check in self._checks:
            check.hear(event, nut)

    def _allow_for_a_crowfoot(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        """It lengthens the lever, so the right setting is whichever gives the right torque."""
        if AttachmentKind.CROWFOOT in self.evidence.kinds_on(pull.tool):
            for target in (nut.target(task) for task in nut.tasks if task.verb in PULLING):
                if target.measure is Measure.TORQUE and target.allows(sample.simulated_torque_nm):
                    pull.setting = right_setting(pull.tool.kind, target.value)

    def _follow(self, nut: Nut, sample: TorqueSample) -> None:
        self.evidence.latest = (nut.name, nut.pull.tool.name if nut.pull else "")
        if pull := nut.pull:
            pull.follow(sample, self.evidence.time)
            self.worked |= pull.turned or pull.clicked
            nut.by_neighbours_nm *= not pull.turned
            if pull.tightening:
                for check in self._checks:
                    check.tightening(pull, nut, sample)
            elif pull.has_come_back(sample.angle_deg):
                for check in self._checks:
                    check.loosening(pull, nut)
        for check in self._checks:
            check.touched(nut)


def _is_a_round(task: Task) -> bool:
    return task.verb is Verb.TIGHTEN or (task.verb is Verb.TURN and task.order is not Order.ANY)
