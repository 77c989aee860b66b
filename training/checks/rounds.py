"""The check of which nut is taken when. It also keeps the job's progress."""

from ...models.state import TorqueSample
from ..evidence import CALL_FOR_REDOING
from ..findings import Finding, Kind, nut_name
from ..progress import UNTOUCHED_SHARE, NutProgress
from ..pull import Pull
from .base import JobCheck

SLACK_SHARE = 0.9  # of its stage's torque: a nut backed off this far can be tightened afresh


class RoundsCheck(JobCheck):
    """Each nut has its turn in each round, across the hub, and is checked at the end."""

    _was_tight = _undoing = False

    def seated(self, pull: Pull, nut: NutProgress) -> None:
        self._was_tight, self._undoing = self.progress.tight(nut), False

    def clicked(self, pull: Pull, nut: NutProgress) -> None:
        plan, progress = self.plan, self.progress
        stage, due = plan.stage_set(pull.setting), progress.due(nut)
        if stage is None:
            if passed := sum(torque < pull.setting for torque in plan.stages):
                progress.reach(nut, passed - 1)
            return
        if stage > due and due in progress.stages_begun:
            what = f"was left out of the round at {plan.show(plan.stages[due])}"
            self.evidence.find(Kind.SKIPPED, nut, f"{{nut}} {what}.")
        self._take(nut, stage)
        self._reach(nut, stage)

    def tightening(self, pull: Pull, nut: NutProgress, sample: TorqueSample) -> None:
        plan = self.plan
        stage = plan.stage_set(pull.setting) if plan.clicks else None
        stage = self.progress.due(nut) if stage is None else stage
        halfway = (plan.stages[stage] + (plan.stages[stage - 1] if stage else 0.0)) / 2
        if pull.turned and nut.torque > halfway:
            self._take(nut, stage)
        by_feel = not (plan.clicks and plan.critical)
        if by_feel and sample.simulated_torque_nm >= plan.enough(stage):
            self._take(nut, stage)
            self._reach(nut, stage)
            pull.done |= not plan.clicks

    def loosening(self, pull: Pull, nut: NutProgress) -> None:
        if not self._undoing:
            self._undoing = True
            self.progress.undo(nut)
        slack = nut.torque < SLACK_SHARE * self.plan.stages[nut.stage]
        if self.ledger.get(Kind.OILED, nut.name):  # its friction changes only once it is unloaded
            slack = not nut.preload_kn
        if nut.needs_redoing and slack:
            nut.needs_redoing, pull.done = False, True
            self.ledger.mend(Kind.OVER_TORQUE, nut.name)

    def inspect_nut(self, nut: NutProgress, known: set[Kind]) -> Finding | None:
        plan = self.plan
        if self.progress.untouched(nut):
            loose = nut.start_torque < UNTOUCHED_SHARE * plan.target
            what = "was never tightened" if loose else "was left as it was found"
        elif not plan.allows(nut.torque) or known & {Kind.WRONG_SETTING, Kind.STUD_DAMAGED}:
            return None
        elif not self.progress.tight(nut):
            to_click = plan.clicks and plan.critical
            what = "wasn't pulled to the click" if to_click else "wasn't pulled tight"
        elif plan.job.check and not nut.checked:
            what = "wasn't checked once all the nuts were tight"
        else:
            return None
        return self.fault(Kind.SKIPPED, nut, f"{{nut}} {what}.")

    def _take(self, nut: NutProgress, stage: int) -> None:
        """Gives the nut its place in a round."""
        done = self.progress.rounds[stage]
        if nut.name in done or nut.stage > stage:
            return
        sound = (each for each in self.progress.whole if not each.needs_redoing)
        if ahead := [each for each in sound if each.stage > stage + 1]:
            what = f"was a round behind {nut_name(ahead[0].name)}"
            self.evidence.find(Kind.WRONG_ORDER, nut, f"{{nut}} {what}.")
        elif not self.progress.in_turn(nut, stage):
            what = f"came straight after {nut_name(done[-1])}, on the same side of the hub"
            self.evidence.find(Kind.WRONG_ORDER, nut, f"{{nut}} {what}.")
        done.append(nut.name)

    def _reach(self, nut: NutProgress, stage: int) -> None:
        if not nut.needs_redoing and stage >= nut.stage - 1:
            for kind in (*CALL_FOR_REDOING, Kind.UNDER_TORQUE):
                self.ledger.mend(kind, nut.name)
        self.progress.stages_begun.add(stage)
        self.progress.reach(nut, stage)
        nut.checked |= self._was_tight and stage == nut.stage - 1
