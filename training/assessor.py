"""Judges one attempt at a job as it goes, for the live modes and for reports alike."""

from collections.abc import Sequence
from dataclasses import replace

from ..models import events
from ..models.state import TorqueSample
from .checks import CHECKS
from .costs import cost
from .evidence import Evidence
from .findings import Assessment, Finding, Kind, LugResult
from .progress import NutProgress
from .pull import Pull


class Assessor:
    """Brings the evidence up to date, and calls each check at each moment of a pull.

    `worked` says that a nut has been pulled on.
    """

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.worked = evidence, False
        self._checks = [check(evidence) for check in CHECKS]
        self._began: tuple[float, float] | None = None
        self._spent = (0.0, 0.0)

    def update(self, happened: Sequence[events.Event], sample: TorqueSample) -> list[Finding]:
        """Returns the mistakes that began in this frame."""
        evidence, time = self.evidence, self.evidence.time
        evidence.now_s = sample.time_s
        time.tick(sample)
        nut = evidence.progress.nuts.get(sample.lug or "")
        if nut:
            nut.torque, nut.preload_kn = sample.torque_nm, sample.preload_kn
        for event in happened:
            self._hear(event, sample)
        if nut and evidence.pull and evidence.pull.lug == nut.name:
            self._follow(evidence.pull, nut, sample)
        if any(not isinstance(event, events.ToggleFlipped) for event in happened):
            tracked, untracked = self._began = self._began or (time.tracked_s, time.untracked_s)
            self._spent = (time.tracked_s - tracked, time.untracked_s - untracked)
        return evidence.ledger.news()

    def assessment(self, *, cut_short: bool = False) -> Assessment:
        """The verdict if the learner stopped now.

        If the record is `cut_short`, nobody knows how things were left, so that isn't judged.
        """
        evidence, progress = self.evidence, self.evidence.progress
        found = [each for each in evidence.ledger.standing if each.kind is not Kind.UNDER_TORQUE]
        if not cut_short:
            self._inspect(found)
            found = [replace(each, cost=cost(each, evidence)) for each in found]
        nuts = progress.nuts.values()
        return Assessment(
            tuple(each for each in found if each.kind.fails),
            tuple(evidence.ledger.mended),
            tuple(map(tuple, progress.rounds)),
            {nut.name: LugResult(nut.torque, nut.preload_kn, nut.checked) for nut in nuts},
            *self._spent,
            advice=tuple(each for each in found if not each.kind.fails),
            cut_short=cut_short,
        )

    def _inspect(self, found: list[Finding]) -> None:
        """Adds what is wrong with things as they stand, unless it has been said already."""
        for nut in self.evidence.progress.whole:
            known = {each.kind for each in found if each.lug == nut.name}
            for check in self._checks:
                if (fault := check.inspect_nut(nut, known)) and fault.kind not in known:
                    known.add(fault.kind)
                    found.append(fault)
        for check in self._checks:
            found += check.inspect_bench()

    def _hear(self, event: events.Event, sample: TorqueSample) -> None:
        evidence, plan, pull = self.evidence, self.evidence.plan, self.evidence.pull
        nut = evidence.progress.nuts.get(getattr(event, "lug", ""))
        match event:
            case events.OilChanged():
                evidence.oil = event.oil
            case events.PhaseChanged() if nut:
                nut.phase = event.phase
            case events.LugEngaged() if nut:
                tightening = event.direction == plan.direction
                evidence.pull = pull = Pull(event, sample, tightening, plan.config.hands.stall)
                evidence.ledger.next_act()
                for check in self._checks:
                    check.seated(pull, nut)
            case events.TorqueBreak() if nut and pull and not pull.clicked:
                pull.click(sample, evidence.time)
                for check in self._checks:
                    check.clicked(pull, nut)
            case events.LugDisengaged() if nut:
                nut.torque, evidence.pull = event.torque_nm, None
                if pull:
                    for check in self._checks:
                        check.left(pull, nut)
        for check in self._checks:
            check.hear(event, nut)

    def _follow(self, pull: Pull, nut: NutProgress, sample: TorqueSample) -> None:
        pull.follow(sample, self.evidence.time)
        self.worked |= pull.turned or pull.clicked
        if pull.tightening:
            for check in self._checks:
                check.tightening(pull, nut, sample)
        elif pull.turned and pull.start_torque:
            for check in self._checks:
                check.loosening(pull, nut)
