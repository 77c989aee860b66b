"""Checks of the setting, of the torque that a nut gets, and of its stud."""

from ...models import events
from ...models.state import TorqueSample
from ..findings import Finding, Kind
from ..progress import NutProgress
from ..pull import Pull
from .base import JobCheck


class SettingCheck(JobCheck):
    """A nut is pulled with the wrench set to another torque than it is due."""

    def clicked(self, pull: Pull, nut: NutProgress) -> None:
        stage, due = self.plan.stage_set(pull.setting), self.progress.due(nut)
        if stage is None or (stage > due and due not in self.progress.stages_begun):
            self._wrong(pull, nut)

    def tightening(self, pull: Pull, nut: NutProgress, sample: TorqueSample) -> None:
        """A setting that is far too high is named even if its click never comes."""
        plan = self.plan
        too_high = plan.critical and plan.clicks and min(pull.setting, nut.torque) > plan.high
        if too_high and pull.turned and not pull.clicked:
            self._wrong(pull, nut)

    def _wrong(self, pull: Pull, nut: NutProgress) -> None:
        show, right = self.plan.show, self.plan.setting(self.progress.due(nut))
        what = f"{{nut}} was pulled with the wrench at {show(pull.setting)}, not {show(right)}."
        if pull.setting > right:
            self.evidence.condemn(Kind.WRONG_SETTING, nut, what)
        elif not (nut.checked or nut.needs_redoing):
            self.evidence.find(Kind.WRONG_SETTING, nut, what)


class TorqueCheck(JobCheck):
    """A nut goes over its tolerance, or is left under it."""

    def tightening(self, pull: Pull, nut: NutProgress, sample: TorqueSample) -> None:
        plan, at_peak = self.plan, nut.torque >= pull.peak_torque  # it falls as a stud necks
        if plan.critical and pull.turned and nut.torque > plan.high and at_peak:
            what = f"was tightened to {plan.show(nut.torque)}, not {plan.show(plan.target)}"
            self.evidence.condemn(Kind.OVER_TORQUE, nut, f"{{nut}} {what}.")

    def left(self, pull: Pull, nut: NutProgress) -> None:
        """A pull that stopped short is noted now; whether it stands is seen at the end."""
        plan, progress = self.plan, self.progress
        if not (pull.tightening and plan.critical and self.evidence.time.trusted):
            return
        if pull.done or progress.tight(nut):
            return
        if nut.name in progress.rounds[nut.stage] and nut.torque < plan.enough(nut.stage):
            what = f"was left at {plan.show(nut.torque)}, not {plan.show(plan.stages[nut.stage])}"
            self.evidence.find(Kind.UNDER_TORQUE, nut, f"{{nut}} {what}.")

    def inspect_nut(self, nut: NutProgress, known: set[Kind]) -> Finding | None:
        plan = self.plan
        if plan.allows(nut.torque) or self.progress.untouched(nut):
            return None
        kind = Kind.UNDER_TORQUE if nut.torque < plan.low else Kind.OVER_TORQUE
        what = f"{{nut}} was left at {plan.show(nut.torque)}, not {plan.show(plan.target)}."
        return self.fault(kind, nut, what)


class StudCheck(JobCheck):
    """A stud yields or snaps."""

    def hear(self, event: events.Event, nut: NutProgress | None) -> None:
        if isinstance(event, events.StudYielded) and nut:
            what = f"began to stretch for good at {self.plan.show(event.torque_nm)}"
            self.evidence.find(Kind.STUD_DAMAGED, nut, f"The stud of {{nut}} {what}.")
        elif isinstance(event, events.StudFailed) and nut:
            self.ledger.next_act(Kind.STUD_DAMAGED)
            self.evidence.find(Kind.STUD_DAMAGED, nut, "The stud of {nut} snapped.")
            if self.evidence.pull:
                self.evidence.pull.done = True
