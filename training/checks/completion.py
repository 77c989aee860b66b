"""The check that every task is done and every part in its place, and what each finding cost."""

from collections.abc import Iterator

from ...models.enums import Phase
from ..findings import Finding, Kind
from ..jobs.obstacles import seats
from ..jobs.phrases import listed, move_phrase, participle
from ..jobs.tasks import LIFTING, PULLING, UNDOING, Measure, Task, Verb
from .evidence import Evidence, JobCheck
from .fastener import BARELY_SHARE, Nut

DISTURBED_SHARE = 0.9  # of the torque that it began at, for a fastener that the job leaves alone
THE_RULE = "The simulation shows no harm in it, but it is the procedure's rule."
_EXPLAINED = {Kind.WRONG_SETTING, Kind.WRONG_TOOL, Kind.UNDER_TORQUE, Kind.OVER_TORQUE}
_OF_THE_JOINT = (Kind.OVER_TORQUE, Kind.UNDER_TORQUE, Kind.OILED, Kind.LEFT_DRY, Kind.STUD_DAMAGED)
_OF_THE_TOOL = (Kind.WRONG_SOCKET, Kind.LOOSENED_WITH_WRENCH)


class CompletionCheck(JobCheck):
    """A task is left undone, a part is left out, or what is no part of the job is disturbed."""

    def touched(self, nut: Nut) -> None:
        if not nut.tasks and nut.torque < DISTURBED_SHARE * nut.found_nm:
            what, remedy = "{nut} is no part of the job, but was loosened.", "Leave it as it is."
            self.ledger.add(self.fault(Kind.UNDER_TORQUE, nut, what, remedy), lasting=True)

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        if not (to_come := nut.ahead(*PULLING)) or nut.due_to(Verb.TURN) or nut.spoilt:
            return None
        task, target, progress = to_come[0], nut.target(to_come[0]), self.progress
        if nut.untouched:
            loose = nut.found_nm < BARELY_SHARE * target.torque_nm
            what = "was never tightened" if loose else "was left as it was found"
        elif known & _EXPLAINED or (known and nut.redo) or target.measure is Measure.STRETCH:
            return None
        elif not progress.repeats(task, nut):
            clicks = self.evidence.tools[task.tool].kind.clicks and target.measure is Measure.TORQUE
            what = "wasn't pulled to the click" if clicks else "wasn't pulled tight"
        elif (first := progress.blocker(task)) and first.verb not in LIFTING:
            return None  # whatever it waits for has a finding of its own
        elif task.until_still:
            what = "wasn't pulled in a round that turned nothing"
        else:
            what = f"wasn't checked once all the {nut.noun}s were tight"
            what += " and the lift was down" if first and first.verb is Verb.LOWER else ""
        return self.fault(Kind.SKIPPED, nut, f"{{nut}} {what}.")

    def inspect_bench(self) -> Iterator[Finding]:
        for task in self.plan.tasks:
            if task.number and not self.progress.is_done(task) and (what := self._undone(task)):
                missing = task.verb is Verb.MOVE and self._builds_the_work(task)
                yield self.fault(Kind.MISSING_PART if missing else Kind.LEFT_UNDONE, None, what)
        for nut in self.progress.nuts.values():
            if self.evidence.work.is_due(nut.place) and (what := self._missing(nut)):
                yield self.fault(Kind.MISSING_PART, nut, what)

    def _undone(self, task: Task) -> str:
        """Of one fastener's tasks, only the first that is undone is named, and not its absence."""
        progress, work = self.progress, self.evidence.work
        if task.verb is Verb.MOVE:
            parts, where = move_phrase(self.plan, task)
            if task.moves == 1:
                return f"{parts} isn't on {where}."
            return f"{len(progress.placed(task))} of the {parts} are on {where}."
        if task.verb is Verb.TEST:
            wept = any(found.kind is Kind.LEAKS for found in self.ledger.standing)
            excused = wept or progress.blocker(task)
            return "" if excused else "The finished joint wasn't pressure tested."
        if task.verb is Verb.LOWER:
            return "The work was left up on the lift." if work.raised else ""
        if task.verb is Verb.LIFT:
            soon, never = "The lift was lowered too soon.", "The work wasn't raised on the lift."
            return "" if work.raised else soon if work.was_raised else never
        nuts = [nut for nut in progress.waiting(task) if nut.due is task]
        if task.verb not in UNDOING:  # one that has yet to be tightened is named for that
            nuts = [nut for nut in nuts if nut.phase is not Phase.OFF and not nut.ahead(*PULLING)]
        if not nuts or task.verb in (*PULLING, Verb.TURN):
            return ""
        begun = any(progress.has_had_its_turn(task, nut) for nut in nuts)
        done = "run down" if task.verb is Verb.START else participle(self.plan, task, nuts[0].name)
        names, were = listed(self.plan, (nut.name for nut in nuts)), "were" if nuts[1:] else "was"
        return f"{names} {were} {'not left' if begun else 'never'} {done}."

    def _missing(self, nut: Nut) -> str:
        lacking = self.evidence.work.lacks(nut.place)
        if nut.due_to(*UNDOING) or (nut.tasks and nut.tasks[-1].verb is Verb.REMOVE):
            return ""
        if lacking:
            return f"There is no {'stud' if nut.place.stud in lacking else 'part'} under {{nut}}."
        wanted = nut.tasks and self.plan.job.tasks
        return "{nut} is missing." if wanted and nut.phase is Phase.OFF else ""

    def _builds_the_work(self, task: Task) -> bool:
        """A rack, or anything else that carries no fastener, is no part of the work."""
        work, places = self.evidence.work, self.plan.scene.places.values()
        roots = {work.carriers(place.owner)[-1] for place in places}
        owners = {work.carriers(port.partition(".")[0])[-1] for port in task.ports}
        to_be_fitted = {part for each in self.plan.tasks for part in each.parts}
        return bool(owners & (roots | to_be_fitted))


def cost(finding: Finding, evidence: Evidence) -> str:
    """What came of a mistake, going by how its fastener stands now."""
    plan, nut = evidence.plan, evidence.progress.nuts.get(finding.lug or "")
    task = plan.last_passes.get(finding.lug or "")
    if not finding.kind.fails or finding.kind in (Kind.MISSING_PART, Kind.LEAKS):
        return finding.cost
    if nut and nut.phase is Phase.FAILED:
        if nut.stripped:
            return "It clamps nothing, and the part needs repair."
        return f"{'Its stud is' if nut.noun == 'nut' else 'It is'} broken, and clamps nothing."
    if not (nut and task) or finding.kind in _OF_THE_TOOL:
        return "" if finding.kind in (Kind.LEFT_UNDONE, *_OF_THE_JOINT) else THE_RULE
    target, clamp, now = nut.target(task), plan.show_force(nut.preload_kn), plan.show(nut.torque)
    readings = {Measure.STRETCH: nut.elongation_mm, Measure.ANGLE: nut.turned_deg(task)}
    sound = target.allows(readings.get(target.measure, nut.torque))
    joint = plan.scene.joint_of[nut.name]
    affected = [name for name in joint.names if name in task.targets and joint.coupled]
    for each in map(evidence.progress.nuts.__getitem__, affected or [nut.name]):
        wanted = each.target(task).clamp_kn
        off = abs(each.preload_kn - wanted) > BARELY_SHARE * (wanted or 1.0)
        sound &= not each.spoilt and not (target.measure is Measure.TORQUE and off)
    if target.measure is Measure.FEEL:
        ended = f"It ended at {now}, and clamps {clamp}."
    elif not seats(nut.place, target.torque_nm, target.clamp_kn):
        wasted = plan.show(nut.place.mechanics.prevailing_torque)
        return f"It ended at {now}, and turning the lock nut alone takes {wasted}."
    else:
        at = {
            Measure.TORQUE: f"{now} for {plan.show(target.value)}",
            Measure.STRETCH: f"{nut.elongation_mm:.3f} mm of stretch for {target.value:.3f} mm",
        }.get(target.measure, now)
        ended = f"It ended at {at}, and clamps {clamp} for {plan.show_force(target.clamp_kn)}."
    harmless = sound and finding.kind not in _OF_THE_JOINT
    return " ".join(filter(None, (finding.cost, ended, THE_RULE if harmless else "")))
