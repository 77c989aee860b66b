"""Checks of how much a fastener gets: its setting, torque, stretch, angle and clamp force."""

import math

from ...models import events
from ...models.state import TorqueSample
from ..findings import Finding, Kind
from ..jobs.obstacles import seats
from ..jobs.phrases import amount
from ..jobs.targets import is_set_for, right_setting
from ..jobs.tasks import PULLING, Measure, Task, Verb
from .evidence import Evidence, JobCheck
from .fastener import BARELY_SHARE, Nut, Redo
from .passes import is_snugging
from .pull import LEAST_TURN, Pull

SLACK_MM = 0.005  # a bolt that is stretched less than this is fit to zero a gauge on
SCATTER = 0.25  # share by which clamp force may differ at one torque, through nobody's fault
SLICKER = 1.01  # a nut that clamps this much more than its torque should give has oil on it
_FIND_THE_CAUSE = (
    "A click shows the torque, not the clamp force. See that the nut runs down freely and meets "
    "its seat, and that its threads are as specified."
)


class SettingCheck(JobCheck):
    """A nut is pulled with the wrench set to another torque than it is due."""

    def clicked(self, pull: Pull, nut: Nut) -> None:
        self._judge(pull, nut)

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        """A setting that is far too high is named even if its click never comes."""
        top = nut.ceiling if pull.tool.kind.clicks and pull.turned and not pull.clicked else None
        if top and min(pull.setting, nut.torque) > top.high:
            self._judge(pull, nut)

    def _judge(self, pull: Pull, nut: Nut) -> None:
        task, tool, show = nut.tightening, pull.tool.kind, self.plan.show
        if not (task and nut.judged_by(Measure.TORQUE) and tool.name in task.tools):
            return
        torque = nut.target(task).value
        if is_set_for(tool, pull.setting, torque) or is_snugging(self.evidence, pull, nut):
            return
        right, passes = right_setting(tool, torque), (t for t in nut.tasks if t.verb in PULLING)
        alike = [t for t in passes if is_set_for(tool, pull.setting, nut.target(t).value)]
        what = f"{{nut}} was pulled with the wrench at {show(pull.setting)}, not {show(right)}."
        if pull.setting < right:
            if task is nut.due and not (nut.redo or any(map(nut.has_had, alike))):
                self.ledger.add(self.fault(Kind.WRONG_SETTING, nut, what))
        elif alike and self._others_had(task, nut):
            self.condemn(Kind.SKIPPED, nut, f"{{nut}} was left out of the round at {show(right)}.")
        else:
            self.condemn(Kind.WRONG_SETTING, nut, what)

    def _others_had(self, task: Task, nut: Nut) -> bool:
        """Properly: one that leapt over the task has to go back to it."""
        return task is nut.due and any(
            each.has_had(task) and not (each.redo and task in each.tasks[each.redo.position :])
            for each in self.progress.of(task)
        )


class TorqueCheck(JobCheck):
    """A nut goes over its tolerance, or is left outside it. Gross excess counts on any place."""

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        if not pull.turned_on or nut.torque < pull.peak_torque:  # it falls as a stud necks
            return
        top = nut.ceiling
        if nut.torque > (top.high if top else nut.gross_nm):
            excess = f"not {amount(self.plan, top)}" if top else "which is far too much"
            what = f"{{nut}} was tightened to {self.plan.show(nut.torque)}, {excess}."
            self.condemn(Kind.OVER_TORQUE, nut, what)

    def left(self, pull: Pull, nut: Nut) -> None:
        """A pull that stopped short is noted now; whether it stands is seen at the end.

        A tool with no ratchet has to come off for each new bite.
        """
        task = nut.due
        if not (task and task is pull.task and nut.judged_by(Measure.TORQUE)) or pull.done:
            return
        in_one_go = pull.tightening and pull.tool.kind.ratchets and self.evidence.time.trusted
        if in_one_go and nut.torque < nut.target(task).low:
            self.ledger.add(self._left_at(nut, task))

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        to_come = nut.ahead(*PULLING, Verb.TURN)
        task = to_come[0] if to_come else nut.just_had(*PULLING)
        if not task or task.verb is Verb.TURN or nut.untouched or nut.spoilt:
            return None
        target = nut.target(task)
        too_loose = target.measure is Measure.TORQUE and nut.torque < target.low
        return self._left_at(nut, task) if too_loose or (nut.ceiling and nut.too_tight) else None

    def _left_at(self, nut: Nut, task: Task) -> Finding:
        asked, left = amount(self.plan, nut.target(task)), self.plan.show(nut.torque)
        kind = Kind.UNDER_TORQUE if nut.torque < nut.target(task).low else Kind.OVER_TORQUE
        if nut.relaxed and nut.by_neighbours_nm < 0:
            what = f"{{nut}} reached {asked}, but has since slackened to {left}."
            return self.fault(kind, nut, what, "Go round again, until no fastener turns.")
        return self.fault(kind, nut, f"{{nut}} was left at {left}, not {asked}.")


class StretchCheck(JobCheck):
    """A bolt is stretched too far or not far enough, or its stretch is never read."""

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if isinstance(event, events.GaugeFitted) and nut:
            nut.gauged_deg = nut.angle_deg
        elif isinstance(event, events.GaugeZeroed) and nut:
            self.evidence.zeroed.discard(event.tool)
            if nut.elongation_mm < SLACK_MM:
                self.evidence.zeroed.add(event.tool)

    def touched(self, nut: Nut) -> None:
        if nut.gauged_deg is None:
            return
        if any(gauge.lug == nut.name for gauge in self.evidence.tools.fitted_gauges):
            nut.gauged_deg = nut.angle_deg
        elif abs(nut.angle_deg - nut.gauged_deg) > LEAST_TURN:
            nut.gauged_deg = None

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        task = nut.tightening
        if task and pull.turned and nut.judged_by(Measure.STRETCH) and nut.too_tight:
            self.evidence.condemn(self._stretched(nut, task))

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        task = nut.tightening
        if not (task and nut.judged_by(Measure.STRETCH)) or nut.untouched or nut.spoilt:
            return None
        if not nut.target(task).allows(nut.elongation_mm):
            return self._stretched(nut, task)
        if nut.unread:
            what = "The stretch of {nut} wasn't read once it was tight."
            remedy = "Leave the gauge on while you tighten, or put it back on at the end."
            return self.fault(Kind.LEFT_UNDONE, nut, what, remedy)
        return None

    def _stretched(self, nut: Nut, task: Task) -> Finding:
        what = f"was stretched {nut.elongation_mm:.3f} mm, not {nut.target(task).value:.3f} mm"
        return self.fault(Kind.WRONG_STRETCH, nut, f"{{nut}} {what}.")


class AngleCheck(JobCheck):
    """A bolt is turned too far, or not far enough. Backing off too far matters only where no torque
    comes next, which would make it up."""

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        if (task := nut.tightening) and task.verb is Verb.TURN and pull.turned_on:
            self._judge(nut, task)

    def loosening(self, pull: Pull, nut: Nut) -> None:
        if (task := nut.just_had(Verb.BACK_OFF)) and (nut.due is None or nut.due_to(Verb.TURN)):
            self._judge(nut, task)

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        task = nut.due_to(Verb.TURN)
        return self._turned(nut, task) if task and not (nut.spoilt or nut.redo) else None

    def _judge(self, nut: Nut, task: Task) -> None:
        if nut.turned_deg(task) > nut.target(task).high:
            self.evidence.condemn(self._turned(nut, task), task)

    def _turned(self, nut: Nut, task: Task) -> Finding:
        earlier = nut.tasks[: nut.tasks.index(task)][-1:]
        since = {Verb.TURN: " after its last angle", Verb.TIGHTEN: " after its torque"}
        way = " back" if task.verb is Verb.BACK_OFF else ""
        when = since.get(earlier[0].verb, "") if earlier else ""
        turned, asked = max(nut.turned_deg(task), 0.0), nut.target(task).value
        what = f"{{nut}} was turned{way} {turned:.0f}°{when}, not {asked:g}°."
        return self.fault(Kind.WRONG_ANGLE, nut, what)


class ClampCheck(JobCheck):
    """The torque is right and the clamp force isn't: the threads are oiled that should be dry, or
    dry that should be oiled, or the nut binds."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self._oil_used = evidence.tools.oil > 0

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        self._oil_used |= self.evidence.tools.oil > 0

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        lubricated = nut.place.spec.lubricated
        top = nut.ceiling if self._oil_used or lubricated else None
        if not (top and top.measure is Measure.TORQUE):
            return
        if lubricated:
            least = top.low / top.value * _specified_kn(nut, nut.torque)
            telling = nut.torque > BARELY_SHARE * top.value and not nut.spoilt
            kind, state, wrong = Kind.LEFT_DRY, "dry", telling and 0 < nut.preload_kn < least
        else:
            most = max(_specified_kn(nut, top.high), SLICKER * _specified_kn(nut, nut.torque))
            kind, state, wrong = Kind.OILED, "oiled", nut.preload_kn > most
        if wrong and not (nut.redo and self.ledger.get(kind, nut.name)):
            unloaded = nut.place.mechanics.prevailing_torque + 1e-3  # only then does oil tell
            self.condemn(kind, nut, f"{{nut}} was tightened on {state} threads.")
            nut.must_redo(Redo(nut.done, unloaded))

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        last, clamp = nut.just_had(*PULLING, Verb.TURN), nut.preload_kn
        explained = {Kind.OILED, Kind.LEFT_DRY, Kind.STUD_DAMAGED, Kind.CROSS_THREADED}
        if not last or known & explained:
            return None
        judged = nut.target(last).measure in (Measure.TORQUE, Measure.ANGLE)
        share = clamp / (_specified_kn(nut, nut.torque) or math.inf)
        if not clamp:
            kind, what = Kind.UNDER_TORQUE, "never seated, and clamps nothing"
        elif not seats(nut.place, nut.torque, clamp) or (judged and share < 1 - SCATTER):
            kind, what = Kind.UNDER_TORQUE, f"clamps only {self.plan.show_force(clamp)}"
        elif judged and share > 1 + SCATTER:
            kind, what = Kind.OVER_TORQUE, f"clamps as much as {self.plan.show_force(clamp)}"
        else:
            return None
        what = f"{{nut}} reached {self.plan.show(nut.torque)}, but {what}."
        return self.fault(kind, nut, what, _FIND_THE_CAUSE)


def _specified_kn(nut: Nut, torque: float) -> float:
    """The clamp force that this torque should give on its own threads, oiled as is specified."""
    return nut.place.own_mechanics.preload_for(torque) / 1000
