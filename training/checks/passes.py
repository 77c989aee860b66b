"""Decides which task each turn of a fastener counts toward, and whether its tool was the right one.

Work counts even when it is a mistake, so that one mistake is never reported as two. Its finding
then stands until the fastener has been slackened, and has done that task again.
"""

from ...models import events
from ...models.enums import Phase
from ...models.state import TorqueSample
from ..findings import Kind
from ..jobs.phrases import begun, tools_phrase
from ..jobs.targets import FIRM_SHARE, is_set_for
from ..jobs.tasks import PULLING, STILL_DEG, UNDOING, Measure, Task, Verb
from .evidence import Evidence, JobCheck
from .fastener import BARE, Nut
from .pull import LEAST_TURN, Pull
from .sequence import undo_early_work, work_on

SNUG_ENOUGH = 0.4  # of the torque to come, where the board says to stop snugging
NEARLY = 0.98  # of a target: the board says to stop here, as a hand takes time to
MENDED_BY_SLACKENING = (Kind.OVER_TORQUE, Kind.WRONG_STRETCH, Kind.WRONG_ANGLE)
MENDED_BY_REDOING = (
    *(Kind.WRONG_SETTING, Kind.SKIPPED, Kind.UNDER_TORQUE, Kind.WRONG_TOOL),
    *(Kind.JERKED, Kind.PULLED_PAST_CLICK, Kind.OILED, Kind.LEFT_DRY, Kind.CHOKED_GRIP),
)
_REMEDIES = {
    Verb.START: "Take it off, and start it with your fingers, which can feel a crossed thread.",
    Verb.SNUG: "Slacken it until it is loose, and snug it with what the job names.",
    **dict.fromkeys(UNDOING, "Undo each fastener with the tool that the job names for that."),
}


def may_go_on(evidence: Evidence, pull: Pull, nut: Nut, *verbs: Verb) -> bool:
    """Whether the nut is due such a task, and this pull may go straight on into it."""
    due = nut.due_to(*verbs)
    return bool(due and evidence.suits(pull.tool, due) and evidence.progress.may_take(due, nut))


def is_snugging(evidence: Evidence, pull: Pull, nut: Nut) -> bool:
    """Whether the pull is a snug's, going on as far as a snug may."""
    snug = nut.just_had(Verb.SNUG)
    if not snug or nut.torque >= nut.target(snug).high or may_go_on(evidence, pull, nut, *PULLING):
        return False
    return pull.task is snug or evidence.suits(pull.tool, snug)


class PassCheck(JobCheck):
    """Moves each fastener on through its tasks, and back when it is slackened."""

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if isinstance(event, events.LiftChanged):  # a pull that goes on is judged afresh
            for pull in filter(None, (each.pull for each in self.progress.nuts.values())):
                pull.task = pull.task if pull.reached else None
        elif isinstance(event, events.PhaseChanged) and nut and event.phase is Phase.OFF:
            nut.started, removal = False, nut.due_to(Verb.REMOVE)
            if nut.redo or not nut.due_to(*UNDOING):
                self._slacken(nut)
            elif removal and not self.progress.has_had_its_turn(removal, nut):
                work_on(self.evidence, removal, nut)
            self.progress.settle(nut)

    def seated(self, pull: Pull, nut: Nut) -> None:
        if nut.too_tight and not nut.redo:
            nut.must_redo(nut.redo_of(nut.tightening))

    def touched(self, nut: Nut) -> None:
        if not nut.pull and nut.phase not in BARE:  # it is in the fingers
            start = self._start_of(nut)
            nut.started |= bool(start and nut.angle_deg >= nut.target(start).low)
            task = nut.due_to(Verb.START) or (None if nut.holds else nut.due_to(Verb.REMOVE))
            if task and not self.progress.has_had_its_turn(task, nut):
                work_on(self.evidence, task, nut)
        if not (nut.redo and nut.due_to(*UNDOING)):
            self.progress.settle(nut)

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        if pull.turned_on:
            self._take_over_from_the_fingers(pull, nut)
            self._begin_an_angle(pull, nut)
        if (task := nut.tightening) is None:
            return
        target = nut.target(task)
        load = nut.torque if pull.tool.kind.hammers else sample.simulated_torque_nm
        if task.verb is Verb.TURN:
            self._turn(pull, nut, task)
        elif task is nut.due and task.verb is Verb.SNUG:
            firm = (nut.preload_kn or nut.crossed) and nut.torque >= target.low  # both feel alike
            if firm and (pull.turned_on or load >= target.low):
                self._work(pull, nut, task)
                self._judge_the_tool(pull, nut, task, begun(task))
                self._finish(pull, nut)
        elif task.verb in PULLING and not is_snugging(self.evidence, pull, nut):
            self._pull(pull, nut, task, load)
        if pull.task and pull.task.verb is Verb.SNUG:
            pull.done |= nut.torque >= SNUG_ENOUGH * nut.target(pull.task).value

    def clicked(self, pull: Pull, nut: Nut) -> None:
        task = nut.due_to(*PULLING)
        if not task or is_snugging(self.evidence, pull, nut):
            return
        target, tool = nut.target(task), pull.tool.kind
        enough = pull.setting > target.value or is_set_for(tool, pull.setting, target.value)
        if target.measure is Measure.FEEL or (target.measure is Measure.TORQUE and enough):
            self._reach(pull, nut, task)

    def loosening(self, pull: Pull, nut: Nut) -> None:
        if (task := nut.due_to(*UNDOING)) is None:
            if not (pull.task and pull.task.verb in UNDOING):
                pull.done |= self._slacken(nut)
        else:
            nut.datums.setdefault(task, pull.start_deg)
            only_cracking = task.verb is Verb.REMOVE and nut.holds and nut.just_had(*UNDOING)
            if nut.redo and not nut.stands_done(task):  # a mend, if it stops short: see `left`
                pull.done |= nut.torque < nut.redo.below_nm
            elif not only_cracking and (pull.undone > LEAST_TURN or nut.stands_done(task)):
                self._undo(pull, nut, task)
        if pull.task and pull.task.verb is Verb.BACK_OFF:
            pull.done = nut.turned_deg(pull.task) >= NEARLY * nut.target(pull.task).value

    def left(self, pull: Pull, nut: Nut) -> None:
        if pull.reached:
            nut.finished_deg = nut.angle_deg
        if nut.redo and nut.due_to(*UNDOING) and pull.undone > LEAST_TURN:
            self._slacken(nut)

    def _take_over_from_the_fingers(self, pull: Pull, nut: Nut) -> None:
        if start := nut.due_to(Verb.START):
            self._work(pull, nut, start)
            self.progress.finish(nut)
        start, started, nut.started = self._start_of(nut), nut.started, True
        by_hand = started or nut.binds or nut.crossed  # one that binds has a finding of its own
        if start and not by_hand and pull.start_deg < nut.target(start).low:
            what = f"{{nut}} was started with the {self.plan.name_of(pull.tool.name)}, not by hand."
            found = self.fault(Kind.WRONG_TOOL, nut, what, _REMEDIES[Verb.START])
            self.evidence.condemn(found, start)

    def _begin_an_angle(self, pull: Pull, nut: Nut) -> None:
        """It begins once the pull has gone beyond what the task before it allows."""
        task, ended = nut.due_to(Verb.TURN), nut.finished_deg
        if task is None or task in nut.datums:
            return
        if last := nut.just_had(Verb.TURN):
            beyond = nut.turned_deg(last) > nut.target(last).high
            ended = nut.datums[last] + nut.target(last).value
        elif last := nut.just_had(*PULLING):
            beyond = nut.torque > nut.target(last).high or not self.evidence.suits(pull.tool, last)
        else:
            beyond = not pull.reached
        if beyond and (not pull.reached or may_go_on(self.evidence, pull, nut, Verb.TURN)):
            nut.datums[task] = ended if pull.reached else pull.start_deg

    def _turn(self, pull: Pull, nut: Nut, task: Task) -> None:
        # Within the tolerance of one angle, a new bite may be the end of that or the next's start.
        new_bite = task is nut.last and not pull.reached
        if not pull.turned_on or (new_bite and may_go_on(self.evidence, pull, nut, Verb.TURN)):
            return
        turned, target = nut.turned_deg(task), nut.target(task)
        self._judge_the_tool(pull, nut, task, begun(task))
        if task is nut.due:
            self._work(pull, nut, task)
            if turned >= target.low:
                self._finish(pull, nut)
        pull.done = turned >= NEARLY * target.value

    def _pull(self, pull: Pull, nut: Nut, task: Task, load: float) -> None:
        target, tool, onward = nut.target(task), pull.tool.kind, pull.turned_on
        stretches = target.measure is Measure.STRETCH
        if onward and nut.torque > FIRM_SHARE * target.torque_nm and nut.torque >= pull.peak_torque:
            self._judge_the_tool(pull, nut, task, f"tightened to {self.plan.show(nut.torque)}")
        if task is nut.due:
            halfway = (target.from_nm + target.torque_nm) / 2
            leapt = pull.reached and nut.redo  # and has its finding for that
            if onward and nut.torque > halfway and not (leapt or self.progress.repeats(task, nut)):
                self._work(pull, nut, task)
            by_click = tool.clicks and target.measure is Measure.TORQUE
            if not by_click and (nut.elongation_mm if stretches else load) >= target.low:
                self._reach(pull, nut, task)
        if pull.reached and pull.task and (stretches or not tool.clicks):
            aim = nut.target(pull.task)
            stop_at = aim.low if aim.measure is Measure.FEEL else NEARLY * aim.value
            pull.done |= (nut.elongation_mm if stretches else load) >= stop_at

    def _reach(self, pull: Pull, nut: Nut, task: Task) -> None:
        """A pull that turns nothing is no work, so out of its turn it is neither done nor wrong."""
        progress = self.progress
        if pull.reached and pull.task and pull.task.verb in PULLING:
            return
        if not (pull.turned or self.evidence.suits(pull.tool, task)):
            return
        out_of_turn = progress.repeats(task, nut) and not progress.may_take(task, nut)
        if out_of_turn and (progress.blocker(task) or pull.onward_deg <= STILL_DEG):
            return
        self._work(pull, nut, task)
        self._finish(pull, nut)

    def _undo(self, pull: Pull, nut: Nut, task: Task) -> None:
        # Any tool may take over a nut that the right one has cracked.
        taking_over = task.verb is Verb.LOOSEN and self.progress.has_had_its_turn(task, nut)
        strained = (Kind.LOOSENED_WITH_WRENCH, nut.name) in self.ledger.lasting
        if pull.task is not task and not (taking_over or strained):
            self._judge_the_tool(pull, nut, task, begun(task))
        self._work(pull, nut, task)
        if nut.redo:  # the job has gone on from a pass that was never done properly
            for kind in (*MENDED_BY_SLACKENING, *MENDED_BY_REDOING, Kind.WRONG_ORDER):
                self.ledger.make_lasting(kind, nut.name)
            nut.redo = None

    def _work(self, pull: Pull, nut: Nut, task: Task) -> None:
        if pull.task is not task:
            pull.task, pull.reached, pull.done = task, False, pull.clicked and task.verb in PULLING
            work_on(self.evidence, task, nut)

    def _finish(self, pull: Pull, nut: Nut) -> None:
        pull.reached = True
        for kind in () if nut.redo else MENDED_BY_REDOING:
            self.ledger.mend(kind, nut.name)
        self.progress.finish(nut)

    def _judge_the_tool(self, pull: Pull, nut: Nut, task: Task, done: str) -> None:
        tool, name_of, undoing = pull.tool, self.plan.name_of, task.verb in UNDOING
        if self.evidence.suits(tool, task):
            return
        meant = nut.last if nut.last and tool.name in nut.last.tools and not undoing else task
        if tool.name in meant.tools and (lacking := self.evidence.lacking(tool, meant)):
            instead = f"without the {name_of(lacking[0])}"
        else:
            instead = f"not {tools_phrase(self.plan, task)}"
        what = f"{{nut}} was {done} with the {name_of(tool.name)}, {instead}."
        found = self.fault(Kind.WRONG_TOOL, nut, what, _REMEDIES.get(task.verb, ""))
        goes_back_further = nut.redo and nut.redo.position < nut.tasks.index(task)
        if undoing:
            self.ledger.add(found, lasting=True)
        elif not (goes_back_further and self.ledger.get(Kind.WRONG_TOOL, nut.name)):
            self.evidence.condemn(found, task)

    def _slacken(self, nut: Nut) -> bool:
        """Returns whether that has just made it fit to be tightened afresh."""
        if nut.judged_by(Measure.ANGLE) and not nut.redo and nut.phase is not Phase.OFF:
            self.condemn(Kind.WRONG_ANGLE, nut, "{nut} was turned back, which lost its angle.")
        self.progress.slacken(nut)
        if not nut.redo or (nut.torque >= nut.redo.below_nm and nut.phase is not Phase.OFF):
            return False
        nut.go_back_to(nut.redo.position)
        nut.redo = None
        undo_early_work(self.evidence, nut.name)
        for kind in MENDED_BY_SLACKENING:
            self.ledger.mend(kind, nut.name)
        return not (nut.spoilt and self.progress.can_replace(nut))

    @staticmethod
    def _start_of(nut: Nut) -> Task | None:
        """The start that it is due, or the one that put it on."""
        reached = (t for t in nut.tasks[nut.done :: -1] if t.verb in (Verb.START, Verb.REMOVE))
        task = next(reached, None)
        return task if task and task.verb is Verb.START else None
