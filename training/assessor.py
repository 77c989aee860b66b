"""Judges one attempt at a job as it goes, for the live modes and for reports alike."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from ..models import events
from ..models.state import LugState, TorqueSample
from .clock import Clock
from .findings import Assessment, Finding, Kind, LugResult, nut_name
from .inspection import inspect
from .ledger import Ledger
from .plan import Plan
from .progress import Nut, Progress
from .pull import LEAST_TURN, SHORTEST_LAST_FIFTH, Pull

FORCING = 3  # tries with one wrong socket, after which changing it no longer mends the mistake
ONE_TRY = 1.0  # s within which offers of a socket are the same try
TIGHT_SHARE = 0.2  # of the target: undoing a nut that is looser than this strains nothing
SLACK_SHARE = 0.9  # of its stage's torque: a nut backed off this far can be tightened afresh
_SPOILING = (Kind.WRONG_SETTING, Kind.JERKED, Kind.PULLED_PAST_CLICK, Kind.OVER_TORQUE)


class Assessor:
    """`worked` says that a nut has been pulled on, and `pull_over` that the pull in hand has done
    what it was for."""

    def __init__(self, plan: Plan, start: Mapping[str, LugState]) -> None:
        self.plan, self.progress, self.clock = plan, Progress(plan, start), Clock()
        self.pull: Pull | None = None
        self.worked = self.pull_over = False
        self.ledger = Ledger()
        self._tries: Counter[str | None] = Counter()
        self._stages_reached: set[int] = set()
        self._excused = self._undoing = self._was_tight = False
        self._time_s, self._last_try = 0.0, -math.inf
        self._began: tuple[float, float] | None = None
        self._spent = (0.0, 0.0)

    def update(self, happened: Sequence[events.Event], sample: TorqueSample) -> list[Finding]:
        """Returns the mistakes that began in this frame."""
        self._time_s = sample.time_s
        self.clock.tick(sample)
        nut = self.progress.nuts.get(sample.lug or "")
        if nut:
            nut.torque, nut.preload_kn = sample.torque_nm, sample.preload_kn
        for event in happened:
            if its_nut := self.progress.nuts.get(getattr(event, "lug", "")):
                self._hear(event, its_nut, sample)
        if nut and self.pull and self.pull.lug == nut.name:
            self.pull.follow(sample, self.clock.trusted)
            self.worked |= self.pull.turned or self.pull.clicked
            if self.pull.tightening:
                self._watch_tightening(self.pull, nut, sample.simulated_torque_nm)
            else:
                self._watch_loosening(self.pull, nut)
        if any(not isinstance(event, events.ToggleFlipped) for event in happened):
            tracked, untracked = self._began = self._began or self._times()
            self._spent = (self.clock.tracked_s - tracked, self.clock.untracked_s - untracked)
        return self.ledger.news()

    def assessment(self, setting: float) -> Assessment:
        """The verdict if the learner stopped now, with the wrench at this setting."""
        standing = [found for found in self.ledger.standing if found.kind is not Kind.UNDER_TORQUE]
        standing += inspect(self.plan, self.progress, standing, setting, self._time_s)
        nuts = self.progress.nuts.values()
        return Assessment(
            tuple(standing),
            tuple(self.ledger.mended),
            tuple(map(tuple, self.progress.rounds)),
            {nut.name: LugResult(nut.torque, nut.preload_kn, nut.checked) for nut in nuts},
            *self._spent,
        )

    def _times(self) -> tuple[float, float]:
        return self.clock.tracked_s, self.clock.untracked_s

    def _hear(self, event: events.Event, nut: Nut, sample: TorqueSample) -> None:
        match event:
            case events.PhaseChanged(phase=phase):
                nut.phase = phase
            case events.WrongSocket(socket=socket) if self.clock.trusted:
                self._wrong_socket(nut, socket)
            case events.LugEngaged():
                self.pull = Pull(event, sample, event.direction == self.plan.direction)
                self.ledger.next_act()
                self.pull_over = self._undoing = False
                self._was_tight = self.progress.tight(nut)
                self._excused = self._is_being_mended(nut) or not self.plan.clicks
                if max(self._tries.values(), default=0) < FORCING:
                    for lug in self.progress.nuts:
                        self.ledger.mend(Kind.WRONG_SOCKET, lug)
            case events.LugDisengaged(torque_nm=torque):
                nut.torque = torque
                self._left(nut)
            case events.TorqueBreak() if self.pull and not self.pull.clicked:
                self._click(self.pull, nut, sample)
            case events.StudYielded(torque_nm=torque):
                what = f"began to stretch for good at {self.plan.show(torque)}"
                self._find(Kind.STUD_DAMAGED, nut, f"The stud of {{nut}} {what}.")
            case events.StudFailed():
                self.ledger.next_act(Kind.STUD_DAMAGED)
                self._find(Kind.STUD_DAMAGED, nut, "The stud of {nut} snapped.")
                self.pull_over = True

    def _left(self, nut: Nut) -> None:
        """A pull that stopped short is noted now; whether it stands is seen at the end."""
        plan, pull, self.pull = self.plan, self.pull, None
        if not (pull and pull.tightening and plan.critical and self.clock.trusted):
            return
        if self.pull_over or self.progress.tight(nut):
            return
        if nut.name in self.progress.rounds[nut.stage] and nut.torque < plan.enough(nut.stage):
            what = f"was left at {plan.show(nut.torque)}, not {plan.show(plan.stages[nut.stage])}"
            self._find(Kind.UNDER_TORQUE, nut, f"{{nut}} {what}.")

    def _is_being_mended(self, nut: Nut) -> bool:
        """The bench has no breaker bar, so the wrench may back off a nut that needs doing again."""
        return nut.spoilt or any(self.ledger.get(kind, nut.name) for kind in _SPOILING)

    def _wrong_socket(self, nut: Nut, socket: str | None) -> None:
        if self._time_s - self._last_try < ONE_TRY:
            return
        self._last_try = self._time_s
        self._tries[socket] += 1
        offered = f"The {self.plan.part_name(socket)}" if socket else "A drive with no socket"
        again = f" That made {self._tries[socket]} tries with it." * (self._tries[socket] > 1)
        what = f"{offered} was offered to {{nut}}, and doesn't fit.{again}"
        self.ledger.next_act()
        self._find(Kind.WRONG_SOCKET, nut, what)

    def _click(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        plan = self.plan
        fifth, self.pull_over = pull.click(sample, self.clock.trusted), True
        if fifth and fifth.jerked:
            took = f"took {fifth.seconds:.2f} s; it should take {SHORTEST_LAST_FIFTH:g} s or more"
            self._spoil(Kind.JERKED, nut, f"The last fifth of the pull on {{nut}} {took}.")
        stage, due = plan.stage_set(pull.setting), min(nut.stage, len(plan.stages) - 1)
        if stage is None or (stage > due and due not in self._stages_reached):
            self._wrong_setting(pull, nut)
        elif stage > due:
            what = f"was left out of the round at {plan.show(plan.stages[due])}"
            self._find(Kind.SKIPPED, nut, f"{{nut}} {what}.")
        if stage is not None:
            self._take(nut, stage)
            self._reach(nut, stage)
        elif passed := sum(torque < pull.setting for torque in plan.stages):
            self.progress.reach(nut, passed - 1)

    def _wrong_setting(self, pull: Pull, nut: Nut) -> None:
        plan = self.plan
        right = plan.setting(min(nut.stage, len(plan.stages) - 1))
        what = (
            f"{{nut}} was pulled with the wrench at "
            f"{plan.show(pull.setting)}, not {plan.show(right)}."
        )
        if pull.setting > right:
            self._spoil(Kind.WRONG_SETTING, nut, what)
        elif not (nut.checked or nut.spoilt):
            self._find(Kind.WRONG_SETTING, nut, what)

    def _watch_tightening(self, pull: Pull, nut: Nut, load: float) -> None:
        plan = self.plan
        stage = plan.stage_set(pull.setting) if plan.clicks else None
        stage = min(nut.stage, len(plan.stages) - 1) if stage is None else stage
        halfway = (plan.stages[stage] + (plan.stages[stage - 1] if stage else 0.0)) / 2
        if pull.turned and nut.torque > halfway:
            self._take(nut, stage)
        by_feel = not (plan.clicks and plan.critical)
        if by_feel and load >= plan.enough(stage):
            self._take(nut, stage)
            self._reach(nut, stage)
            self.pull_over |= not plan.clicks
        if pull.past_click > math.degrees(plan.config.wrench.overtighten_angle):
            what = f"{{nut}} was turned {pull.past_click:.1f}° after the click."
            self._spoil(Kind.PULLED_PAST_CLICK, nut, what)
        if plan.critical and pull.turned and nut.torque > plan.high:
            if plan.clicks and pull.setting > plan.high and not pull.clicked:
                self._wrong_setting(pull, nut)
            if nut.torque >= pull.peak_torque:  # the torque falls again as a stud necks
                what = f"was tightened to {plan.show(nut.torque)}, not {plan.show(plan.target)}"
                self._spoil(Kind.OVER_TORQUE, nut, f"{{nut}} {what}.")

    def _watch_loosening(self, pull: Pull, nut: Nut) -> None:
        plan = self.plan
        if not (pull.turned and pull.start_torque):
            return
        if not self._undoing:
            self._undoing = True
            self.progress.undo(nut)
        tight = pull.start_torque > TIGHT_SHARE * plan.target
        if tight and pull.undone > LEAST_TURN and not self._excused:
            what = f"was undone from {plan.show(pull.start_torque)} with the torque wrench"
            self._find(Kind.LOOSENED_WITH_WRENCH, nut, f"{{nut}} {what}.")
        if nut.spoilt and nut.torque < SLACK_SHARE * plan.stages[nut.stage]:
            nut.spoilt, self.pull_over = False, True
            self.ledger.mend(Kind.OVER_TORQUE, nut.name)

    def _take(self, nut: Nut, stage: int) -> None:
        """Gives the nut its place in a round."""
        done = self.progress.rounds[stage]
        if nut.name in done or nut.stage > stage:
            return
        ahead = [each for each in self.progress.whole if each.stage > stage + 1 and not each.spoilt]
        if ahead:
            what = f"was a round behind {nut_name(ahead[0].name)}"
            self._find(Kind.WRONG_ORDER, nut, f"{{nut}} {what}.")
        elif not self.progress.in_turn(nut, stage):
            what = f"came straight after {nut_name(done[-1])}, on the same side of the hub"
            self._find(Kind.WRONG_ORDER, nut, f"{{nut}} {what}.")
        done.append(nut.name)

    def _reach(self, nut: Nut, stage: int) -> None:
        if not nut.spoilt and stage >= nut.stage - 1:
            for kind in (*_SPOILING, Kind.UNDER_TORQUE):
                self.ledger.mend(kind, nut.name)
        self._stages_reached.add(stage)
        self.progress.reach(nut, stage)
        nut.checked |= self._was_tight and stage == nut.stage - 1

    def _spoil(self, kind: Kind, nut: Nut, what: str) -> None:
        nut.spoilt = True
        self._find(kind, nut, what)

    def _find(self, kind: Kind, nut: Nut, what: str) -> None:
        """`what` calls the nut `{nut}`."""
        words = what.replace("{nut}", nut_name(nut.name))
        self.ledger.add(Finding(kind, nut.name, self._time_s, words[0].upper() + words[1:]))
