"""What is due next. It is worked out from how things stand, so a learner may stray and return."""

from dataclasses import dataclass, replace

from ...models.enums import Phase
from ...models.steps import UNDOING_AIMS, Act, Aim, Step
from ..checks.amounts import SLACK_MM
from ..checks.evidence import Evidence
from ..checks.fastener import BARE, RIGHT_OFF, Nut
from ..checks.progress import LIFT
from ..jobs.tasks import LIFTING, UNDOING, Measure, Task, Verb


@dataclass(frozen=True, slots=True)
class Due:
    """A step toward `task`. If its act is `SEAT`, its tool has still to be made ready for that.

    A mend has a task of its own making, with no number.
    """

    step: Step
    task: Task | None = None


def whats_due(evidence: Evidence) -> Due | None:
    """The rest of the pull in hand; or a mend; or the task that the learner is at, if that may go
    ahead; or else the first that is undone."""
    chooser, progress, (lug, tool) = _Chooser(evidence), evidence.progress, evidence.latest
    if due := chooser.rest_of_the_pull() or chooser.mend():
        return due
    nut, theirs = progress.nuts.get(lug), []
    for task in (nut.due, nut.last) if nut else ():
        by_hand = task and not tool and task.verb in (Verb.START, Verb.REMOVE)
        if task and (by_hand or tool in task.tools) and not progress.blocker(task):
            theirs.append(task)
    return next(filter(None, map(chooser.step_of, (*theirs, *evidence.plan.tasks))), None)


class _Chooser:
    """Finds the next step of a task, and whatever has to come before it."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._progress, self._work = evidence, evidence.progress, evidence.work
        self._seated = seated = evidence.tools.seated
        self._engaged = self._progress.nuts.get(seated.lug or "") if seated else None

    def rest_of_the_pull(self) -> Due | None:
        """A pull that is within its tolerance goes on to the middle of it."""
        nut, pull = self._engaged, self._engaged.pull if self._engaged else None
        if not (nut and pull and pull.task and pull.task is nut.last) or pull.done or nut.redo:
            return None
        backing_off = pull.task.verb is Verb.BACK_OFF
        return self._do(pull.task, nut) if pull.reached or backing_off else None

    def mend(self) -> Due | None:
        for subject, task in self._evidence.early.items():
            if subject == LIFT:
                return self._lift(task.verb is Verb.LOWER)
            if task.verb is Verb.MOVE:
                return self._carry(subject, "")
        nuts = sorted(self._progress.nuts.values(), key=lambda nut: nut is not self._engaged)
        return next(filter(None, map(self._mend, filter(self._progress.counts, nuts))), None)

    def step_of(self, task: Task) -> Due | None:
        due = self._at_a_place(task) if task.fastens else self._on_the_bench(task)
        if due and (first := self._progress.blocker(task)) and first.verb in LIFTING:
            due = self._lift(first.verb is Verb.LIFT)
        return due and replace(due, task=due.task or task)

    def _on_the_bench(self, task: Task) -> Due | None:
        progress, work = self._progress, self._work
        if progress.is_done(task) and not (task.verb is Verb.LIFT and work.rising):
            return None
        if task.verb in LIFTING:
            return self._lift(task.verb is Verb.LIFT)
        if task.verb is Verb.TEST:
            return Due(Step(Act.TEST, "panel.test"))
        placed = progress.placed(task)
        left = [part for part in task.parts if part not in placed]
        part = min(left, key=lambda each: (each in work.spoilt, each != work.last_taken))
        if port := next((port for port in task.ports if port not in work.ports), None):
            return self._carry(part, port)
        in_the_way = next(work.ports[port] for port in task.ports if work.ports[port] not in placed)
        return self._carry(in_the_way, "")

    def _at_a_place(self, task: Task) -> Due | None:
        nuts = [nut for nut in self._progress.next_in_turn(task) if nut.due is task]
        if not nuts:
            return self._after_the_last(task)
        gauge = self._evidence.tools.get(task.gauge)
        # The nut that a tool or the gauge is on comes first, and then one that has been begun.
        gauged = gauge.lug if gauge else None
        nut = max(nuts, key=lambda nut: (nut is self._engaged, nut.name == gauged, nut.has_head))
        return (None if task.verb in UNDOING else self._refit(nut)) or self._do(task, nut)

    def _after_the_last(self, task: Task) -> Due | None:
        """A stretch has to be read, and a nut that its neighbours have slackened pulled again."""
        for nut in (nut for nut in self._progress.of(task) if nut.last is task):
            if nut.target(task).measure is Measure.STRETCH and nut.gauged_deg is None:
                return self._fit_gauge(nut, task.gauge)
            if nut.relaxed:
                return self._with_tool(nut, Aim.CHECK, task)
        return None

    def _do(self, task: Task, nut: Nut) -> Due:
        if task.verb is Verb.START:
            return self._by_hand(Act.RUN_DOWN, nut)
        if task.verb is Verb.REMOVE:
            return self._take_off(nut, task)
        stretches = nut.target(task).measure is Measure.STRETCH
        if task.verb not in UNDOING and nut.gauge not in ("", *self._evidence.zeroed):
            return self._zero_the_gauge(nut)
        if stretches and nut is not self._engaged and (fit := self._fit_gauge(nut, task.gauge)):
            return fit
        again = task is nut.due and self._progress.repeats(task, nut)
        aim = Aim.STRETCH if stretches else Aim.CHECK if again else Aim[task.verb.name]
        return self._with_tool(nut, aim, task)

    def _zero_the_gauge(self, nut: Nut) -> Due:
        """It comes before any of the tightening that leads to a stretch."""
        if nut.elongation_mm >= SLACK_MM and nut.preload_kn:
            return self._slacken(nut, "The gauge can be zeroed only on a slack bolt.")
        zero = Step(Act.ZERO_GAUGE, nut.name, Aim.STRETCH, tool=nut.gauge)
        return self._fit_gauge(nut, nut.gauge) or Due(zero)

    def _fit_gauge(self, nut: Nut, gauge: str) -> Due | None:
        lug = self._evidence.tools[gauge].lug
        act = Act.TAKE_OFF_GAUGE if lug else Act.FIT_GAUGE
        return None if lug == nut.name else Due(Step(act, lug or nut.name, Aim.STRETCH, tool=gauge))

    def _mend(self, nut: Nut) -> Due | None:
        replaceable = nut.spoilt and self._progress.can_replace(nut)
        if nut.due_to(*UNDOING):  # the job's own undoing comes first, if it may
            return self._slacken(nut) if nut.redo else None
        if nut.binds or replaceable or (nut.redo and nut.redo.below_nm == RIGHT_OFF):
            if nut.has_head:
                return None if self._holds_the_car_up(nut) else self._take_off(nut)
            if replaceable and (stud := self._work.ports.get(nut.place.stud or "")):
                return Due(Step(Act.MOVE_PART, stud, Aim.REMOVE))
        return self._slacken(nut) if (nut.redo or nut.too_tight) and nut.has_head else None

    def _holds_the_car_up(self, nut: Nut) -> bool:
        """On the ground, a wheel's nuts come off one at a time."""
        nuts = (self._progress.nuts[n] for n in self._evidence.plan.scene.joint_of[nut.name].names)
        grounded = any(map(self._work.on_the_ground, nut.place.needs))
        return grounded and nut.holds and not all(each.holds for each in nuts)

    def _refit(self, nut: Nut) -> Due | None:
        """What it takes to have a fastener started in this place."""
        for port in self._work.lacks(nut.place):
            if part := self._work.spare_for(port):
                return self._carry(part, port)
        if nut.phase in BARE:
            return self._by_hand(Act.START_NUT, nut)
        starts = (task for task in nut.tasks[: nut.done] if task.verb is Verb.START)
        if not (nut.started or all(map(nut.stands_done, starts))):
            return self._by_hand(Act.RUN_DOWN, nut)
        return None

    def _take_off(self, nut: Nut, task: Task | None = None) -> Due:
        """`task` is the job's own removal."""
        hanging = nut.phase in (Phase.ATTACHMENT, Phase.FAILED) or (nut.binds and not nut.crossed)
        runs_free = not (nut.preload_kn or nut.crossed or nut.place.mechanics.prevailing_torque)
        if hanging or (runs_free and not task):
            return self._by_hand(Act.TAKE_OFF_NUT, nut, Aim.REMOVE)
        return self._with_tool(nut, Aim.REMOVE, task or self._for_undoing(nut))

    def _slacken(self, nut: Nut, why: str = "It has to be slackened and done again.") -> Due:
        due = self._with_tool(nut, Aim.SLACKEN, self._for_undoing(nut))
        return replace(due, step=replace(due.step, why=why)) if due.step.act is Act.SEAT else due

    def _for_undoing(self, nut: Nut) -> Task:
        """For choice, the tool that is on it already, and else one of its own with no click."""
        tools = self._evidence.tools
        undoing_first = sorted(nut.tasks, key=lambda task: task.verb not in UNDOING)
        own = [name for task in undoing_first for name in task.tools]
        on_it = [self._seated.name] if self._seated and nut is self._engaged else []
        names = [name for name in (*on_it, *own) if not tools[name].kind.hammers] or own
        best = min(names or [tools.main.name], key=lambda name: tools[name].kind.clicks)
        return Task(Verb.LOOSEN, tools=(best,))

    def _carry(self, part: str, port: str) -> Due:
        """A part must first be free of its fasteners, and of the car's weight."""
        work, source = self._work, self._work.port_of(part)
        if any(work.on_the_ground(each) for each in (source, port) if each):
            return self._lift(raised=True)
        for nut in self._progress.nuts.values():
            if source in nut.place.needs and nut.has_head:
                task = nut.due_to(*UNDOING)
                return self._do(task, nut) if task else self._take_off(nut)
        return Due(Step(Act.MOVE_PART, part, port=port))

    @staticmethod
    def _lift(raised: bool) -> Due:
        return Due(Step(Act.RAISE_LIFT if raised else Act.LOWER_LIFT, "stick.grip"))

    @staticmethod
    def _by_hand(act: Act, nut: Nut, aim: Aim = Aim.TIGHTEN) -> Due:
        way = nut.place.fastener.tightening_direction
        way = way.opposite if aim in UNDOING_AIMS else way
        return Due(Step(act, nut.name, aim, direction=way))

    def _with_tool(self, nut: Nut, aim: Aim, task: Task) -> Due:
        """Any of the task's tools will do, if it was taken up for this and isn't just left over."""
        left_over = "" if task in self._progress.turns else self._evidence.latest[1]
        tools = [self._evidence.tools[name] for name in task.tools]
        tool = max(tools, key=lambda it: (it.lug == nut.name, it.held and it.name != left_over))
        if self._work.spins_freely(nut.place) and not tool.kind.hammers:
            last = self._progress.last_lift()
            if last and last.verb is Verb.LIFT:
                return Due(Step(Act.APPLY_BRAKE, "stick.brake"))
            return self._lift(raised=False)
        step = replace(self._by_hand(Act.SEAT, nut, aim).step, tool=tool.name)
        if target := task.targets.get(nut.name):
            step = replace(
                step,
                by_feel=target.measure is Measure.FEEL,
                torque_nm=target.torque_nm,
                power=min(task.power or 0, len(tool.kind.config.blow_energies)) * tool.kind.hammers,
                stretch_mm=target.value * (target.measure is Measure.STRETCH),
                angle_deg=target.value * (target.measure is Measure.ANGLE),
            )
        return Due(step, task)
