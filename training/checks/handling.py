"""Checks of how the tools are handled."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...models import events
from ...models.enums import Holding
from ...models.state import TorqueSample
from ..findings import Finding, Kind
from ..jobs.tasks import UNDOING, Measure, Verb
from .evidence import Evidence, JobCheck
from .fastener import Nut
from .passes import MENDED_BY_REDOING, may_go_on
from .pull import LEAST_TURN, Pull

FORCING = 3  # tries with one wrong socket, after which changing it no longer mends the mistake
ONE_TRY = 1.0  # s within which offers of a socket are the same try
SHORTEST_LAST_FIFTH = 0.5  # s from 80 % of the setting to the click, by ISO 6789
# A controller has no resistance to slow a hand, so a calm pull on a stiff joint, or on a nut that
# is already tight, beats that time too. It is a jerk only if the nut was also spinning.
FASTEST_NUT = 60.0  # °/s
TIGHT_SHARE = 0.2  # of the target: undoing a nut that is looser than this strains nothing
MOST_CHOKING = 40.0  # mm short of the mark, which makes the default wrench click 1.7 % late
MOST_CLICKS = 2  # in one stay on a nut


class SocketCheck(JobCheck):
    """A socket that doesn't fit is offered to a nut."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self._tries: Counter[tuple[str | None, float]] = Counter()
        self._last_try_s = -math.inf

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        evidence = self.evidence
        if not (isinstance(event, events.WrongSocket) and nut and evidence.time.trusted):
            return
        if evidence.now_s - self._last_try_s < ONE_TRY:
            return
        self._last_try_s, socket = evidence.now_s, event.socket
        misfit = (socket, nut.place.fastener.across_flats)
        self._tries[misfit] += 1
        tool = evidence.tools.get(event.tool)
        offered = f"The {self.plan.name_of(socket)}" if socket else "A drive with no socket"
        if tool and not tool.kind.takes_sockets:
            offered = f"The {self.plan.name_of(tool.name)}"
        what = f"{offered} was offered to {{nut}}, and doesn't fit."
        if self._tries[misfit] > 1:
            what += f" That made {self._tries[misfit]} tries with it."
        self.ledger.next_act()
        forced = self._tries[misfit] >= FORCING
        self.ledger.add(self.fault(Kind.WRONG_SOCKET, nut, what), lasting=forced)
        if forced:
            self.ledger.mend(Kind.WRONG_SOCKET, nut.name)  # the earlier try is told of in this one

    def seated(self, pull: Pull, nut: Nut) -> None:
        for lug in self.progress.nuts if self._tries else ():
            self.ledger.mend(Kind.WRONG_SOCKET, lug)


class JerkCheck(JobCheck):
    """The last fifth of a pull is snatched."""

    def clicked(self, pull: Pull, nut: Nut) -> None:
        seconds = pull.last_fifth_s
        spun = pull.last_fifth_deg > max(FASTEST_NUT * seconds, LEAST_TURN)
        if spun and seconds < SHORTEST_LAST_FIFTH and not nut.judged_by(Measure.ANGLE):
            took = f"took {seconds:.2f} s; it should take {SHORTEST_LAST_FIFTH:g} s or more"
            self.condemn(Kind.JERKED, nut, f"The last fifth of the pull on {{nut}} {took}.")


class PastClickCheck(JobCheck):
    """The nut is turned on after the click."""

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        if pull.past_click <= math.degrees(pull.tool.kind.config.overtighten_angle):
            return
        task = nut.tightening
        its_angle = task and nut.judged_by(Measure.ANGLE) and self.evidence.suits(pull.tool, task)
        if not (its_angle or may_go_on(self.evidence, pull, nut, Verb.TURN)):
            what = f"{{nut}} was turned {pull.past_click:.1f}° after the click."
            self.condemn(Kind.PULLED_PAST_CLICK, nut, what)


class GripCheck(JobCheck):
    """A click wrench is held short of its mark, so it clicks late."""

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if not (isinstance(event, events.TorqueBreak) and nut and nut.judged_by(Measure.TORQUE)):
            return
        tool, show = self.evidence.tools.get(event.tool), self.plan.show
        matters = tool and tool.kind.config.pivot != 0 and not event.repeat
        if matters and event.choked_mm > MOST_CHOKING:
            short = f"{self.plan.scene.units.show_length(round(event.choked_mm) / 1000)} short"
            what = "The wrench wasn't held at its mark on {nut}."
            cost = f"Held {short}, so {show(event.torque_nm)} for {show(event.setting_nm)}."
            self.evidence.condemn(replace(self.fault(Kind.CHOKED_GRIP, nut, what), cost=cost))


class LooseningCheck(JobCheck):
    """A good nut is undone with the torque wrench. One that needs doing again may be."""

    def seated(self, pull: Pull, nut: Nut) -> None:
        due = nut.due
        asked_for = due and due.verb in UNDOING and pull.tool.name in due.tools
        to_zero_a_gauge = nut.judged_by(Measure.STRETCH) and due is nut.tightening
        excused = nut.redo or nut.too_tight or nut.spoilt or asked_for or to_zero_a_gauge
        being_mended = any(self.ledger.get(kind, nut.name) for kind in MENDED_BY_REDOING)
        pull.may_undo = bool(excused or being_mended or not pull.tool.kind.clicks)

    def loosening(self, pull: Pull, nut: Nut) -> None:
        was_tight = pull.start_torque > TIGHT_SHARE * self.plan.last_torque(nut.name)
        if was_tight and pull.undone > LEAST_TURN and not pull.may_undo:
            what = f"was undone from {self.plan.show(pull.start_torque)} with the torque wrench"
            found = self.fault(Kind.LOOSENED_WITH_WRENCH, nut, f"{{nut}} {what}.")
            self.ledger.add(found, lasting=True)


class WindDownCheck(JobCheck):
    """The wrench is left set, in a job that asks for it to be wound down."""

    def inspect_bench(self) -> Iterator[Finding]:
        plan, setting = self.plan, self.evidence.tools.main.setting
        if plan.wind_down and not plan.wound_down(setting):
            lowest = plan.show(plan.scene.main_tool.config.minimum_torque)
            what = f"The wrench was left at {plan.show(setting)}, not {lowest}."
            yield self.fault(Kind.NOT_WOUND_DOWN, None, what)


class RepeatedClickCheck(JobCheck):
    """Advice: the wrench is clicked again and again on one nut."""

    _clicks = 0

    def seated(self, pull: Pull, nut: Nut) -> None:
        self._clicks = 0

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        if isinstance(event, events.TorqueBreak) and nut:
            self._clicks += 1
            if self._clicks > MOST_CLICKS:
                what = f"The wrench was clicked {self._clicks} times running on {{nut}}."
                self.ledger.add(self.fault(Kind.REPEATED_CLICKS, nut, what))


class DropCheck(JobCheck):
    """Advice: a tool or a large part falls. Losing the hand's tracking excuses it."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self._drops: Counter[str] = Counter()
        self._to_blame: dict[str, bool] = {}  # for each thing that was handled since it last fell

    def hear(self, event: events.Event, nut: Nut | None) -> None:
        match event:
            case events.WrenchRelease() | events.SecondaryRelease():
                self._to_blame[event.tool] = self.evidence.time.trusted
            case events.PartGrab() if part := self.plan.scene.components.get(event.part):
                self._to_blame[event.part] = part.hold is not Holding.PINCH
            # Older recordings have only a tool's return to show that it fell.
            case events.PartDropped() | events.PartReturned():
                if self._to_blame.pop(event.part, False) and self.evidence.time.trusted:
                    self._drops[event.part] += 1
                    what = " ".join(self._words(*each) for each in self._drops.items())
                    self.ledger.next_act()
                    self.ledger.add(self.fault(Kind.DROPPED, None, what))

    def _words(self, thing: str, count: int) -> str:
        times = f" {count} times" if count > 1 else ""
        return f"The {self.plan.name_of(thing)} was dropped{times}."
