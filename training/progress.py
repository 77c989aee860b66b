"""How far the wheel has got."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..models.enums import Phase
from ..models.state import LugState
from .order import may_follow
from .plan import Plan

UNTOUCHED_SHARE = 0.1  # of the target: a nut that has gained less was never really tightened


@dataclass(slots=True)
class NutProgress:
    """`stage` is the next that the nut is due.

    If it `needs_redoing`, its torque can't be trusted until it has been slackened.
    """

    name: str
    start_torque: float
    torque: float
    preload_kn: float
    phase: Phase
    stage: int = 0
    checked: bool = False
    needs_redoing: bool = False


class JobProgress:
    """`rounds` has the lugs of each stage, in the order that they were taken."""

    def __init__(self, plan: Plan, start: Mapping[str, LugState]) -> None:
        self.nuts = {
            name: NutProgress(name, lug.torque_nm, lug.torque_nm, lug.preload_kn, lug.phase)
            for name, lug in start.items()
        }
        for nut in self.nuts.values():
            nut.needs_redoing = plan.critical and nut.torque > plan.high
        self.rounds: list[list[str]] = [[] for _ in plan.stages]
        self.stages_begun: set[int] = set()  # those that some nut has been pulled to
        self._least_gain = UNTOUCHED_SHARE * plan.target
        self._been_tight: set[str] = set()

    @property
    def whole(self) -> list[NutProgress]:
        """Those whose studs haven't broken."""
        return [nut for nut in self.nuts.values() if nut.phase is not Phase.FAILED]

    def tight(self, nut: NutProgress) -> bool:
        return nut.stage == len(self.rounds)

    def untouched(self, nut: NutProgress) -> bool:
        taken = any(nut.name in done for done in self.rounds)
        return not taken and nut.torque - nut.start_torque < self._least_gain

    def due(self, nut: NutProgress) -> int:
        """The stage that the nut should be pulled to next: the last again, once it is tight."""
        return min(nut.stage, len(self.rounds) - 1)

    def in_turn(self, nut: NutProgress, stage: int) -> bool:
        """Whether taking this nut now crosses the hub."""
        done = self.rounds[stage]
        left = [each.name for each in self.whole if each.stage <= stage and each.name not in done]
        return nut.name in done or may_follow(done, nut.name, left, len(self.nuts))

    def reach(self, nut: NutProgress, stage: int) -> None:
        """The nut has been pulled to a stage's torque."""
        nut.stage = max(nut.stage, stage + 1)
        if self.tight(nut) and nut.name not in self._been_tight:
            self._been_tight.add(nut.name)
            for other in self.nuts.values():  # pulling the wheel home can slacken the others
                other.checked = False

    def undo(self, nut: NutProgress) -> None:
        """A loosened nut is due its stage again, or the one that the rest of the wheel is at."""
        nut.stage = max(min([nut.stage - 1, *(each.stage for each in self.whole)]), 0)
        nut.checked = False
        for later in self.rounds[nut.stage + 1 :]:
            if nut.name in later:
                later.remove(nut.name)
