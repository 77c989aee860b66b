"""The operator does a whole job, in steps that a subclass can change one at a time."""

from collections.abc import Sequence
from typing import Protocol

from ...models.config import Config
from ...models.enums import Direction, Phase
from ...models.fasteners.order import across_the_hub
from .operator import Operator
from .puppet import Frames

CHECK_SPEED = 20.0  # °/s
DIAL_SHORT = 0.985  # with no click, a check stops just under the mark, so as not to turn the nut
SLACK = 0.7  # of the first stage's torque: where the operator backs a nut off to


class JobSheet(Protocol):
    """What the operator reads of a job, with torques in N·m. Training's `Plan` is one."""

    config: Config
    direction: Direction
    target: float
    high: float
    clicks: bool
    critical: bool
    check: bool
    wind_down: bool

    @property
    def stages(self) -> Sequence[float]: ...

    def setting(self, stage: int) -> float: ...

    def socket_for(self, chain: tuple[str, ...]) -> str | None: ...


class Fitter:
    """Does the job properly. It goes by the sheet and its own eyes, and never asks the assessor,
    so that each is a check on the other."""

    def __init__(self, operator: Operator, plan: JobSheet) -> None:
        self.operator, self.box, self.plan = operator, operator.box, plan
        self.lugs = list(self.box.state.lugs)

    def do_job(self) -> Frames:
        plan, operator = self.plan, self.operator
        yield from operator.start_nuts()
        yield from operator.pick_up_wrench()
        yield from self.fit_socket()
        for lug, nut in self.box.state.lugs.items():
            if plan.critical and nut.torque_nm > plan.high:
                yield from self.slacken(lug)
        for stage in range(len(plan.stages)):
            for lug in filter(self._whole, self.order()):
                yield from self.tighten(lug, stage)
        for lug in filter(self._whole, self.lugs) if plan.check else ():
            yield from self.check(lug)
        yield from self.wind_down()
        yield from operator.put_down_wrench()
        yield from operator.wait(0.3)

    def order(self) -> Sequence[str]:
        return across_the_hub(len(self.lugs))

    def fit_socket(self) -> Frames:
        while not self.plan.socket_for(chain := self.box.state.attachment_chain):
            yield from self.operator.unmount(chain[-1])
        yield from self.operator.fit_socket()

    def setting(self, lug: str, stage: int) -> float:
        return self.plan.stages[stage]

    def seat(self, lug: str, stage: int) -> Frames:
        yield from self.operator.set_torque(self.setting(lug, stage))
        yield from self.operator.set_direction(self.plan.direction)
        yield from self.operator.seat(lug)

    def tighten(self, lug: str, stage: int) -> Frames:
        yield from self.seat(lug, stage)
        yield from self.pull(lug, stage)
        yield from self.operator.leave()

    def pull(self, lug: str, stage: int) -> Frames:
        dial = None if self.plan.clicks else self.plan.stages[stage]
        yield from self.operator.tighten(until_nm=dial)

    def check(self, lug: str) -> Frames:
        dial = None if self.plan.clicks else DIAL_SHORT * self.plan.target
        yield from self.seat(lug, len(self.plan.stages) - 1)
        yield from self.operator.tighten(CHECK_SPEED, until_nm=dial)
        yield from self.operator.leave()

    def slacken(self, lug: str) -> Frames:
        yield from self.operator.set_direction(self.plan.direction.opposite)
        yield from self.operator.seat(lug)
        yield from self.back_off(lug)
        yield from self.operator.leave()

    def back_off(self, lug: str) -> Frames:
        slack = SLACK * self.plan.stages[0]
        yield from self.operator.ratchet(lambda: self.box.state.lugs[lug].torque_nm < slack)
        yield from self.operator.swing(-7.0, 60.0)

    def wind_down(self) -> Frames:
        if self.plan.wind_down:
            yield from self.operator.set_torque(self.box.config.wrench.minimum_torque)

    def _whole(self, lug: str) -> bool:
        return self.box.state.lugs[lug].phase is not Phase.FAILED
