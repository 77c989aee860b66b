"""Checks of what the work does to its threads, studs, bolts and gaskets."""

import math

from ...models import events
from ...models.enums import Phase
from ...models.fasteners.fastener import BINDING_DRAG, CROSSING_ANGLE
from ...models.state import TorqueSample
from ..findings import Kind
from ..jobs.phrases import listed
from ..jobs.tasks import Verb
from .evidence import Evidence, JobCheck
from .fastener import Nut
from .pull import Pull

BINDING = 0.8 * BINDING_DRAG[0]  # N·m, short of its seat, at which a fastener must be crooked
SET_MM = 0.005  # a slack bolt that is longer than this has yielded
_CROSSED = "{nut} was started crooked and driven on, which crossed its thread."


class ThreadCheck(JobCheck):
    """A thread is crossed or stripped, or a stud or bolt yields or snaps. A new one mends that."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self._studs = {nut.place.stud: nut for nut in self.progress.nuts.values()}

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        match event:
            case events.PartFitted() | events.PartRemoved() if event.port in self._studs:
                self._change_stud(event, self._studs[event.port])
            case events.PhaseChanged(phase=Phase.OFF) if nut:
                nut.binds = False
                if nut.noun == "bolt":
                    self._renew(nut)
            case events.PhaseChanged(phase=Phase.FAILED) if nut and not nut.pull:
                self._reuse(nut, Kind.THREAD_STRIPPED if nut.stripped else Kind.STUD_DAMAGED)
            case events.ThreadCrossed() if nut:
                self._spoil(nut, Kind.CROSS_THREADED, _CROSSED)
            case events.StudYielded() if nut:
                if _yields_by_design(nut):
                    nut.yielded = True
                else:
                    what = f"began to stretch for good at {self.plan.show(event.torque_nm)}"
                    self._spoil(nut, Kind.STUD_DAMAGED, f"{_shank(nut)} {what}.")
            case events.StudFailed() if nut:
                self._end_pull(nut, Kind.STUD_DAMAGED, f"{_shank(nut)} snapped.")
            case events.ThreadStripped() if nut:
                nut.stripped = True
                peak = nut.pull.peak_torque if nut.pull else nut.place.spec.strip_torque or 0.0
                what = f"{{nut}} stripped the thread of its hole, at {self.plan.show(peak)}."
                self._end_pull(nut, Kind.THREAD_STRIPPED, what)

    def touched(self, nut: Nut) -> None:
        """A bolt says nothing of its past as it goes in, so a spoilt one is known by its feel."""
        joint = nut.place.mechanics
        if nut.redo and nut.yielded and not nut.spoilt:  # its angles would add up
            what = "has yielded in its angle, so it can't be tightened again"
            self._spoil(nut, Kind.STUD_DAMAGED, f"{_shank(nut)} {what}.")
        if nut.preload_kn or nut.spoilt or nut.phase in (Phase.OFF, Phase.FAILED):
            return
        nut.binds |= nut.torque > joint.prevailing_torque + BINDING
        if nut.noun == "bolt" and self.progress.bolts_spoilt[nut.place.kind]:
            if nut.binds and math.radians(nut.angle_deg) - joint.first_thread > CROSSING_ANGLE:
                self._reuse(nut, Kind.CROSS_THREADED)
            elif nut.elongation_mm > SET_MM:
                self._reuse(nut, Kind.STUD_DAMAGED)

    def _end_pull(self, nut: Nut, kind: Kind, what: str) -> None:
        self.ledger.next_act()
        self._spoil(nut, kind, what)
        if nut.pull:
            nut.pull.done = True

    def _spoil(self, nut: Nut, kind: Kind, what: str) -> None:
        place, work = nut.place, self.evidence.work
        nut.crossed |= kind is Kind.CROSS_THREADED
        if stud := work.ports.get(place.stud or ""):
            work.spoilt[stud] = Kind.CROSS_THREADED if nut.crossed else Kind.STUD_DAMAGED
        elif not (nut.spoilt or nut.stripped):
            self.progress.bolts_spoilt[place.kind] += 1
        nut.spoilt = True
        self._find(kind, nut, what)

    def _find(self, kind: Kind, nut: Nut, what: str) -> None:
        self.ledger.add(self.fault(kind, nut, what), lasting=not self.progress.can_replace(nut))

    def _reuse(self, nut: Nut, kind: Kind) -> None:
        if not nut.spoilt:
            nut.spoilt, nut.crossed = True, kind is Kind.CROSS_THREADED
            self.ledger.next_act()
            self._find(kind, nut, f"{_shank(nut)} had been spoilt, and was used again.")

    def _renew(self, nut: Nut) -> None:
        """A stripped hole stays so, whatever goes into it."""
        if not nut.stripped:
            nut.spoilt = nut.yielded = nut.crossed = nut.binds = False
            self.ledger.mend(Kind.CROSS_THREADED, nut.name)
            self.ledger.mend(Kind.STUD_DAMAGED, nut.name)

    def _change_stud(self, event: events.PartFitted | events.PartRemoved, nut: Nut) -> None:
        if isinstance(event, events.PartRemoved):
            self._renew(nut)
        elif kind := self.evidence.work.spoilt.get(event.part):
            self._reuse(nut, kind)


class SealCheck(JobCheck):
    """A joint weeps until a later test shows otherwise. A test counts once its turn has come, and
    for as long as no fastener is turned after it."""

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if isinstance(event, events.GasketCrushed):
            what = f"The {self.plan.name_of(event.part)} was crushed beside {{nut}}."
            self.ledger.add(self.fault(Kind.LEAKS, nut, what), lasting=True)
        elif isinstance(event, events.PressureTested):
            self._judge(event)

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        if pull.turned:
            self.loosening(pull, nut)

    def loosening(self, pull: Pull, nut: Nut) -> None:
        for task in [task for task in self.progress.turns if task.verb is Verb.TEST]:
            if task not in self.progress.served and nut.last and nut.last.index < task.index:
                del self.progress.turns[task]

    def _judge(self, test: events.PressureTested) -> None:
        progress, scene = self.progress, self.plan.scene
        tests = [task for task in self.plan.tasks if task.verb is Verb.TEST]
        for task in tests:
            if not progress.blocker(task):
                progress.begin(task, test.joint)
        # With scatter, a joint that is done as the job asks may weep through nobody's fault.
        excused = scene.config.scene.scatter and all(map(progress.is_done, tests))
        if excused or not test.weeps:
            self.ledger.mend(Kind.LEAKS, test.joint)
        else:
            joint = scene.joint_of[test.weeps[0]]
            where = "all round"
            if len(test.weeps) < len(joint.names):
                where = f"beside {listed(self.plan, test.weeps)}"
            what = f"The {joint.title} wept {where} in its pressure test."
            self.ledger.next_act()
            self.ledger.add(self.fault(Kind.LEAKS, None, what), test.joint)


def _yields_by_design(nut: Nut) -> bool:
    """Within a specified angle. The event comes before the frame's turn has been counted."""
    tasks = (task for task in (nut.due, nut.last) if task and task.verb is Verb.TURN)
    return any(nut.turned_deg(task) <= nut.target(task).high for task in tasks)


def _shank(nut: Nut) -> str:
    return "The stud of {nut}" if nut.noun == "nut" else "{nut}"
