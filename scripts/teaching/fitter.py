"""The scripted operator does a job, step by step. `mistakes` changes one step at a time."""

from collections.abc import Sequence

from ...models.enums import Phase
from ...models.fasteners.order import across_the_hub
from ...sim import Operator, Sandbox
from ...sim.operator import Frames
from ...training.plan import Plan

CHECK_SPEED = 20.0  # °/s
DIAL_SHORT = 0.985  # with no click, a check stops just under the mark, so as not to turn the nut
SLACK = 0.7  # of the first stage's torque: where the operator backs a nut off to


class Fitter:
    """Does the job properly. It goes by the plan and its own eyes, and never asks the assessor."""

    def __init__(
        self, box: Sandbox, plan: Plan, seed: int, operator: Operator | None = None
    ) -> None:
        self.box, self.plan = box, plan
        self.operator = operator or Operator(box, seed)
        self.lugs = list(box.state.lugs)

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
        for lug in filter(self._whole, self.lugs) if plan.job.check else ():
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
