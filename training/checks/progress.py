"""Which of a job's tasks are done, and which may be worked on."""

from collections import Counter
from collections.abc import Mapping

from ...models.enums import Phase
from ...models.state import LugState
from ..jobs.plan import Plan
from ..jobs.tasks import LIFTING, PULLING, STILL_DEG, UNDOING, Task, Verb
from .bench import WorkStatus
from .fastener import BARELY_SHARE, Nut

LIFT = "the lift"  # as what has had its turn


class Progress:
    """`turns` has each task that has been worked on, with its places in the order taken.

    A task is `served` once one that follows it has begun. Going back to mend one of its
    fasteners then holds nothing else up. `rounds` counts a pass's repeats.
    """

    def __init__(self, plan: Plan, start: Mapping[str, LugState], work: WorkStatus) -> None:
        self._tasks, self._work, places = plan.tasks, work, plan.scene.places
        self.nuts = {name: Nut(places[name], plan.tasks_at[name], start[name]) for name in start}
        self.turns: dict[Task, list[str]] = {}
        self.rounds: Counter[Task] = Counter()
        self.bolts_spoilt: Counter[str] = Counter()  # by kind
        self.served: set[Task] = set()
        self._restless: set[Task] = set()  # passes in whose round a nut has turned
        for nut in self.nuts.values():
            self.settle(nut)
            if (task := nut.due_to(Verb.SNUG)) and nut.preload_kn:
                nut.done += nut.torque >= nut.target(task).low
        self.settle_the_lift()

    def counts(self, nut: Nut) -> bool:
        """Whether it is due, and isn't past mending."""
        ruined = nut.crossed or nut.phase is Phase.FAILED
        return self._work.is_due(nut.place) and (not ruined or self.can_replace(nut))

    def can_replace(self, nut: Nut) -> bool:
        place = nut.place
        if nut.stripped:
            return False
        if place.stud:
            return self._work.spare_for(place.stud) is not None
        return nut.noun == "bolt" and self.bolts_spoilt[place.kind] <= place.fastener.spares

    def of(self, task: Task) -> list[Nut]:
        """Those of a task that count, in its order."""
        return [nut for name in task.targets if self.counts(nut := self.nuts[name])]

    def waiting(self, task: Task) -> list[Nut]:
        return [nut for nut in self.of(task) if not nut.has_had(task)]

    def owing(self, task: Task) -> list[Nut]:
        """Those that hold up later tasks. One that is on needn't be run down yet."""
        starting = task.verb is Verb.START
        return [n for n in self.waiting(task) if not (starting and n.due is task and n.has_head)]

    def placed(self, task: Task) -> list[str]:
        """The parts of a move that are where they should be."""
        return [part for port in task.ports if (part := self._work.ports.get(port)) in task.parts]

    def is_done(self, task: Task) -> bool:
        """A move or a lift that a later one reverses stays done."""
        if task.fastens:
            return not self.waiting(task)
        if task.verb is Verb.TEST:
            return task in self.turns
        later = self._tasks[task.index + 1 :]
        if task.verb is Verb.MOVE:
            reversed_later = any(set(task.parts).intersection(each.parts) for each in later)
            return len(self.placed(task)) >= task.moves or (reversed_later and task in self.served)
        reversed_later = any(each.verb in LIFTING for each in later)
        return task in self.turns and (reversed_later or self._lift_suits(task))

    def blocker(self, task: Task) -> Task | None:
        """What has to be done before this task may be worked on: one that it follows, or the
        last use of the lift before it, if the lift has been moved since."""
        before = [self._tasks[index] for index in sorted(task.after)]
        mending = task in self.served
        for each in () if mending else before:
            if not self._clears_the_way(each):
                return each
        lifts = [each for each in before if each.verb in LIFTING and task.verb not in LIFTING]
        if lifts and not self._lift_suits(lifts[-1]):
            return None if mending and lifts[-1].verb is Verb.LIFT else lifts[-1]
        return None

    def next_in_turn(self, task: Task) -> list[Nut]:
        """Those that the order allows now, best first. One that has had its turn keeps it."""
        taken, waiting = self.turns.get(task, []), self.waiting(task)
        left = [nut.name for nut in waiting if nut.name not in taken]
        again = [nut for nut in waiting if nut.name in taken]
        return again + [self.nuts[name] for name in task.may_follow(taken, left)]

    def may_take(self, task: Task, nut: Nut) -> bool:
        return not self.blocker(task) and nut in self.next_in_turn(task)

    def repeats(self, task: Task, nut: Nut) -> bool:
        """Whether the task pulls a nut to a torque that it has had already."""
        last = nut.just_had(*PULLING)
        alike = last and nut.target(last).value == nut.target(task).value
        return task.verb in PULLING and bool(alike or self.rounds[task])

    def has_had_its_turn(self, task: Task, nut: Nut) -> bool:
        return nut.name in self.turns.get(task, ())

    def begin(self, task: Task, name: str) -> None:
        """Gives a place or a part its turn."""
        if name not in (taken := self.turns.setdefault(task, [])):
            taken.append(name)
        before = (self._tasks[index] for index in task.after)
        self.served.update([each for each in before if self._is_behind_us(each)])

    def take_back(self, task: Task, name: str) -> None:
        """It is as if the task had never been begun there."""
        self.served.discard(task)
        self.turns[task] = [each for each in self.turns.get(task, ()) if each != name]
        if not self.turns[task]:
            del self.turns[task]

    def finish(self, nut: Nut) -> None:
        """The nut has had the task that it was due."""
        task = nut.tasks[nut.done]
        if task.until_still and nut.angle_deg - nut.finished_deg > STILL_DEG:
            self._restless.add(task)
        nut.done += 1
        nut.finished_deg, nut.finished_nm = nut.angle_deg, nut.torque
        nut.finished_kn = nut.finished_kn if task.verb is Verb.LOOSEN else nut.preload_kn
        if task.verb in UNDOING:
            nut.found_nm = nut.torque
        if task in self._restless and not self.waiting(task):
            self._restless.discard(task)
            self.rounds[task] += 1
            self.turns[task] = []
            for each in self.of(task):
                each.go_back_to(each.tasks.index(task))

    def settle(self, nut: Nut) -> None:
        """Finishes the tasks that go by how a nut stands, or has them due again."""
        while (last := nut.just_had(*UNDOING)) and self._is_done_up_again(nut, last):
            nut.done -= 1
        while (task := nut.due) and nut.stands_done(task):
            self.finish(nut)

    def settle_the_lift(self) -> None:
        """A task that wants the lift where it is already has nothing to do."""
        while (task := self.next_lift()) and self._lift_suits(task) and not self.blocker(task):
            self.begin(task, LIFT)

    def next_lift(self) -> Task | None:
        return next((t for t in self._tasks if t.verb in LIFTING and t not in self.turns), None)

    def last_lift(self) -> Task | None:
        return next((t for t in self._tasks[::-1] if t.verb in LIFTING and t in self.turns), None)

    def slacken(self, nut: Nut) -> None:
        """A nut that is turned back is due its last torque again, and one that is off its start."""
        while (last := nut.last) and self._is_lost(nut, last):
            nut.go_back_to(nut.done - 1)
        nut.go_back_to(nut.done)
        task = nut.due_to(Verb.TIGHTEN)
        if task and task.until_still:
            self._restless.add(task)
        if task and (nuts := self.of(task))[1:]:
            least = BARELY_SHARE * nut.target(task).torque_nm
            if all(each.due is task and each.torque < least for each in nuts):
                self.turns.pop(task, None)  # with them all slack, their order counts afresh
                self.served.discard(task)

    def _is_lost(self, nut: Nut, last: Task) -> bool:
        if last.verb is Verb.START:
            return nut.phase is Phase.OFF
        if last in self.served and nut.due_to(Verb.TIGHTEN):
            return False
        if last.verb is Verb.SNUG:
            return nut.torque < nut.target(last).low
        return last.verb not in UNDOING

    @staticmethod
    def _is_done_up_again(nut: Nut, last: Task) -> bool:
        if nut.due and nut.due.verb not in UNDOING:
            return False
        if last.verb is Verb.LOOSEN:  # cracking its neighbours may add a little
            return nut.preload_kn > nut.finished_kn / 2
        return not nut.stands_done(last)

    def _clears_the_way(self, task: Task) -> bool:
        if task.fastens:
            return task in self.served or not self.owing(task)
        return task in self.turns if task.verb in LIFTING else self.is_done(task)

    def _is_behind_us(self, task: Task) -> bool:
        """One whose places have yet to fall due is not."""
        return self._clears_the_way(task) and bool(not task.fastens or self.of(task))

    def _lift_suits(self, task: Task) -> bool:
        return self._work.raised == (task.verb is Verb.LIFT)
