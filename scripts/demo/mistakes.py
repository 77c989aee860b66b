"""The operator's mistakes. Each is made with the hands, in a job that is otherwise done well."""

import math
from collections.abc import Callable, Sequence
from random import Random

from ...models import events
from ...models.catalogue.part import same_size
from ...models.errors import InputError
from ...models.fasteners.joint import Joint
from ...models.geometry.pose import Y
from ...sim.operator import Frames, Operator, OperatorStuckError
from ...sim.operator.fitter import Fitter
from ...training.checks.handling import FORCING, MOST_CLICKS
from ...training.findings import Kind
from ...training.order import best_next
from ...training.plan import Plan

JERK_SPEED = 250.0  # °/s
LONGEST_WAIT = 10  # s for a dropped wrench
_NEED_A_CLICK = (
    Kind.WRONG_SETTING,
    Kind.PULLED_PAST_CLICK,
    Kind.JERKED,
    Kind.LOOSENED_WITH_WRENCH,
    Kind.NOT_WOUND_DOWN,
    Kind.REPEATED_CLICKS,
)
_NEED_A_TORQUE = (Kind.WRONG_SETTING, Kind.UNDER_TORQUE, Kind.OVER_TORQUE, Kind.OILED)
_ON_NO_LUG = (Kind.NOT_WOUND_DOWN, Kind.DROPPED)
_NEED_LOOSE_NUTS = (Kind.WRONG_SETTING, Kind.UNDER_TORQUE, Kind.JERKED)
_PLACE_IN_ORDER = {Kind.WRONG_SETTING: 0, Kind.WRONG_SOCKET: 0, Kind.SKIPPED: -1}


class CarelessFitter(Fitter):
    """Makes one mistake on `lug`, which the seed picks. It is None if no lug comes into it."""

    plan: Plan

    def __init__(self, operator: Operator, plan: Plan, kind: Kind, seed: int) -> None:
        super().__init__(operator, plan)
        self.kind = kind
        self.lug = None if kind in _ON_NO_LUG else Random(seed).choice(self.lugs)

    def order(self) -> Sequence[str]:
        """The usual pattern, turned round the hub so that the lug comes where the mistake needs."""
        usual, count = list(super().order()), len(self.lugs)
        place = _PLACE_IN_ORDER.get(self.kind)
        if self.kind is Kind.WRONG_ORDER:  # the first nut's neighbour is taken second
            usual, place = self.lugs[:2], 1
            while left := [lug for lug in self.lugs if lug not in usual]:
                usual.append(best_next(usual, left, count))
        if self.lug is None or place is None:
            return usual
        turn = self.lugs.index(self.lug) - self.lugs.index(usual[place])
        return [self.lugs[(self.lugs.index(lug) + turn) % count] for lug in usual]

    def fit_socket(self) -> Frames:
        if self.kind is Kind.WRONG_SOCKET and self.lug:
            yield from self._force_wrong_socket(self.lug)
        if self.kind is Kind.DROPPED:
            yield from self._drop_wrench()
        yield from super().fit_socket()

    def setting(self, lug: str, stage: int) -> float:
        """Too high for one nut or, if the wrench has no room for that, too low for them all."""
        right, plan = super().setting(lug, stage), self.plan
        if self.kind is not Kind.WRONG_SETTING or stage < len(plan.stages) - 1:
            return right
        error = max(0.08 * right, 2 * plan.config.wrench.torque_per_notch)
        if right + error > plan.config.wrench.maximum_torque:
            return right - error
        return right + error if lug == self.lug and self._torque(lug) < right else right

    def tighten(self, lug: str, stage: int) -> Frames:
        if self._now(Kind.OILED, lug) and not stage:  # the lever goes there, and back
            yield from self._work_oil_lever()
            yield from super().tighten(lug, stage)
            yield from self._work_oil_lever()
        elif not self._now(Kind.SKIPPED, lug):
            yield from super().tighten(lug, stage)
        if self._now(Kind.LOOSENED_WITH_WRENCH, lug) and stage == len(self.plan.stages) - 1:
            yield from self.slacken(lug)
            yield from super().tighten(lug, stage)

    def pull(self, lug: str, stage: int) -> Frames:
        plan, operator = self.plan, self.operator
        last = lug == self.lug and stage == len(plan.stages) - 1
        match self.kind if last else None:
            case Kind.UNDER_TORQUE:
                yield from operator.tighten(until_nm=0.85 * plan.low)
                return
            case Kind.REPEATED_CLICKS:
                for _ in range(MOST_CLICKS + 1):
                    yield from super().pull(lug, stage)
                return
            case Kind.JERKED:
                yield from operator.tighten(until_nm=0.65 * plan.target)
                yield from operator.swing(-70.0, 150.0)
                yield from operator.ratchet(operator.body.expects(events.TorqueBreak), JERK_SPEED)
            case Kind.PULLED_PAST_CLICK:
                yield from self._lean_on(lug, operator.body.expects(events.Overtighten))
                yield from operator.swing(0.5)
            case Kind.OVER_TORQUE:
                yield from self._lean_on(lug, lambda: self._torque(lug) > 1.05 * plan.high)
            case Kind.STUD_DAMAGED:
                yield from self._lean_on(lug, operator.body.expects(events.StudYielded))
            case _:
                yield from super().pull(lug, stage)
                return
        yield from operator.swing(-15.0, 60.0)

    def check(self, lug: str) -> Frames:
        if not (self._now(Kind.SKIPPED, lug) or self._now(Kind.UNDER_TORQUE, lug)):
            yield from super().check(lug)

    def wind_down(self) -> Frames:
        if self.kind is not Kind.NOT_WOUND_DOWN:
            yield from super().wind_down()

    def _now(self, kind: Kind, lug: str) -> bool:
        return self.kind is kind and lug == self.lug

    def _torque(self, lug: str) -> float:
        return self.box.state.lugs[lug].torque_nm

    def _work_oil_lever(self) -> Frames:
        yield from self.operator.work_panel("panel.oil")
        yield from self.operator.rest(self.operator.hand.other)

    def _drop_wrench(self) -> Frames:
        """Lets go of it clear of the bench, and takes it again once it is back in its place."""
        operator = self.operator
        returned = operator.body.expects(events.PartReturned)
        yield from operator.body.shift(operator.hand, Y, -0.3)
        yield from operator.rest(operator.hand)
        for _ in range(LONGEST_WAIT):
            yield from operator.wait(1.0)
            if returned():
                yield from operator.pick_up_wrench()
                return
        raise OperatorStuckError("the operator dropped the wrench, and it never came back")

    def _lean_on(self, lug: str, far_enough: Callable[[], bool]) -> Frames:
        """Goes through the click in one long stroke."""
        operator, body = self.operator, self.operator.body
        yield from operator.tighten(until_nm=0.9 * self.plan.target)
        axis, turn = self.box.site(f"{lug}.mount_point"), math.tau * self.plan.direction.sign
        yield from body.turn(operator.hand, axis, turn, math.radians(30), far_enough)
        if not far_enough():
            raise OperatorStuckError(f"the operator couldn't pull hard enough for {self.kind}")

    def _force_wrong_socket(self, lug: str) -> Frames:
        operator = self.operator
        while chain := self.box.state.attachment_chain:
            yield from operator.unmount(chain[-1])
        if socket := _wrong_socket(self.plan):
            yield from operator.mount(socket)
        for _ in range(FORCING):
            yield from operator.approach(lug, gap_mm=1000 * self.box.layout.nut.hex_height + 3)
            yield from operator.wait(0.6)
            yield from operator.leave()


def check_possible(kind: Kind, plan: Plan) -> None:
    """Raises InputError if this wheel and wrench leave no room for the mistake."""
    config, lack = plan.config, None
    if kind in _NEED_A_CLICK and not plan.clicks:
        lack = "a plain ratchet has no setting and no click; set wrench.click=true"
    elif kind in _NEED_A_TORQUE and not plan.critical:
        lack = "these nuts aren't judged on torque; set wheel.torque_critical=true"
    elif kind is Kind.WRONG_ORDER and config.wheel.lugs < 4:
        lack = "every order crosses the hub on so small a wheel; set wheel.lugs=4 or more"
    elif kind is Kind.WRONG_SOCKET and config.wrench.auto_socket:
        lack = "the right socket fits itself; set wrench.auto_socket=false"
    elif kind is Kind.NOT_WOUND_DOWN and plan.wound_down(plan.setting(-1)):
        lack = "the wheel's torque is the wrench's lowest; raise wheel.target_torque"
    elif kind is Kind.OILED and config.fastener.start_torque:
        lack = "oil can't get under a nut that is already tight; set fastener.start=snug"
    elif kind is Kind.OILED and _oiled_clamp_kn(plan) <= plan.clamp_kn(plan.high):
        lack = "oil makes little difference to these threads; lower fastener.oiled_friction"
    elif (config.fastener.start_torque or 0) > plan.target / 2 and kind in _NEED_LOOSE_NUTS:
        lack = "the nuts start tight; set fastener.start=snug"
    if lack:
        raise InputError(f"--mistake {kind}: {lack}, or choose another mistake")


def _oiled_clamp_kn(plan: Plan) -> float:
    fastener = plan.config.fastener
    return (
        Joint(fastener, plan.config.wheel, fastener.oiled_friction).preload_for(plan.target) / 1000
    )


def _wrong_socket(plan: Plan) -> str | None:
    size, drive = plan.config.fastener.across_flats, plan.config.wrench.drive
    sockets = (part for part in plan.parts.values() if same_size(part.input_drive, drive))
    return next(
        (p.name for p in sockets if p.across_flats and not same_size(p.across_flats, size)), None
    )
