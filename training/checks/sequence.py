"""The checks of what is done when: the order of the tasks, and of the places in each."""

from ...models import events
from ..findings import Kind
from ..jobs.phrases import begun, done_clause, order_phrase, participle
from ..jobs.tasks import LIFTING, PULLING, UNDOING, Order, Task, Verb
from .evidence import Evidence, JobCheck
from .fastener import Nut
from .progress import LIFT

_LOOSE_WHEEL = (
    "Only crack the nuts on the ground. Raise the car before you run them off, and snug them "
    "before you lower it."
)


def work_on(evidence: Evidence, task: Task, nut: Nut) -> None:
    """Gives the nut its turn in the task, and a finding if that is too soon or out of order."""
    progress, plan = evidence.progress, evidence.plan
    if why := too_soon(evidence, task):
        found = evidence.finding(Kind.WRONG_ORDER, nut, f"{{nut}} was {begun(task)} {why}.")
        if task.verb in UNDOING:
            evidence.ledger.add(found, lasting=True)
        elif nut.name not in evidence.early:
            evidence.early[nut.name] = task
            evidence.condemn(found, task)
    elif progress.counts(nut) and nut not in (allowed := progress.next_in_turn(task)):
        taken = progress.turns.get(task, [])
        if task.order is Order.LISTED:
            what = f"was {participle(plan, task, nut.name)} before {allowed[-1].place.phrase}"
        else:
            where = "on the same side" if task.order is Order.ACROSS else "which isn't beside it"
            what = f"came straight after {progress.nuts[taken[-1]].place.phrase}, {where}"
        remedy = f"Take them as the job says{order_phrase(plan, task)}."
        found = evidence.finding(Kind.WRONG_ORDER, nut, f"{{nut}} {what}.", remedy)
        evidence.ledger.add(found, lasting=True)
    nut.pulled |= task.verb in PULLING
    _begin(evidence, task, nut.name)


def too_soon(evidence: Evidence, task: Task) -> str:
    """Like "before nuts 4 and 5 were snugged"; empty if the task may be worked on."""
    progress = evidence.progress
    if (blocker := progress.blocker(task)) is None:
        return ""
    if blocker.verb in LIFTING and blocker in progress.turns:
        return "with the work up on the lift" if evidence.work.raised else "with the lift down"
    owing = [nut.name for nut in progress.owing(blocker)]
    return f"before {done_clause(evidence.plan, blocker, owing)}"


def undo_early_work(evidence: Evidence, subject: str) -> None:
    if task := evidence.early.pop(subject, None):
        evidence.progress.take_back(task, subject)
        evidence.ledger.mend(Kind.WRONG_ORDER, subject)


def _begin(evidence: Evidence, task: Task, subject: str) -> None:
    """Work that came too soon can't be undone once a later task has built on it."""
    for each, early in list(evidence.early.items()):
        if early.index in task.after:
            del evidence.early[each]
            evidence.ledger.make_lasting(Kind.WRONG_ORDER, each)
    evidence.progress.begin(task, subject)


class BenchOrderCheck(JobCheck):
    """The lift is worked, or a part is fitted, before its time. Undoing that at once mends it."""

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        match event:
            case events.LiftChanged():
                self._work_the_lift(Verb.LIFT if event.raised else Verb.LOWER)
            case events.PartFitted():
                to_do = (task for task in self.plan.tasks if task not in self.progress.served)
                moves = (t for t in to_do if event.part in t.parts and event.port in t.ports)
                if task := next(moves, None):
                    owner = self.plan.name_of(event.port.partition(".")[0])
                    what = f"the {self.plan.name_of(event.part)} was put on the {owner}"
                    self._do(task, event.part, what)
            case events.PartRemoved():
                undo_early_work(self.evidence, event.part)

    def _work_the_lift(self, verb: Verb) -> None:
        progress, last, task = self.progress, self.progress.last_lift(), self.progress.next_lift()
        if last and last.verb is verb:  # it is back where the job has it
            return
        may_undo = last is not None and last not in progress.served
        undoes = may_undo and (LIFT in self.evidence.early or not task or progress.blocker(task))
        if task and task.verb is verb and not undoes:
            self._do(task, LIFT, done_clause(self.plan, task, ()))
        elif last and may_undo:
            undo_early_work(self.evidence, LIFT)
            progress.take_back(last, LIFT)

    def _do(self, task: Task, subject: str, what: str) -> None:
        why = too_soon(self.evidence, task)
        _begin(self.evidence, task, subject)
        if why:
            self.evidence.early[subject] = task
            self.ledger.next_act()
            self.ledger.add(self.fault(Kind.WRONG_ORDER, None, f"{what} {why}."), subject)


class LooseWheelCheck(JobCheck):
    """The car's weight comes onto a wheel that under half of its nuts hold. Nothing mends that."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        joints = self.plan.scene.joints if self.plan.scene.has_stick else ()
        self._joints = [[self.progress.nuts[name] for name in joint.names] for joint in joints]
        self._was_unsafe = self._is_unsafe()

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if isinstance(event, events.LiftChanged):
            self._look("The car was lowered before its wheel was held on.")

    def touched(self, nut: Nut) -> None:
        self._look("The nuts were run off with the car's weight on the wheel.")

    def _is_unsafe(self) -> bool:
        for nuts in self._joints:
            loose = 2 * sum(nut.holds for nut in nuts) < len(nuts)
            if loose and any(map(self.evidence.work.on_the_ground, nuts[0].place.needs)):
                return True
        return False

    def _look(self, what: str) -> None:
        was_unsafe, self._was_unsafe = self._was_unsafe, self._is_unsafe()
        if self._was_unsafe and not was_unsafe:
            self.ledger.next_act()
            self.ledger.add(self.fault(Kind.WRONG_ORDER, None, what, _LOOSE_WHEEL), lasting=True)
