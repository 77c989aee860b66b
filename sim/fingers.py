"""Nuts in the fingers: starting one on a stud, running it down, and taking it off."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..models.geometry.pose import Pose, clamp, conjugate, multiply, twist
from ..urdf.fitting import loose_nut_urdf
from .context import Context, LiveHand, Offer
from .docking import PULL_OFF, SNAP_TIME, Docking, twist_from
from .engagement import FLAT
from .engine import BASE, Constraint, Solid
from .items import Item
from .lugs import Lug

FINGER_TORQUE = 2.0  # N·m: finger tight
UNDOING_TORQUE = 5.0  # a nut that was spun down briskly ends up tighter than that
FINGER_SLIP = 0.5  # rad that fingers get ahead of a nut before they slide on it


class FingerTurn:
    """A pinch on a nut that is on a stud. The hand's twist turns it through a weak constraint."""

    def __init__(self, context: Context, hand: LiveHand, lug: Lug) -> None:
        self._context, self.hand, self.lug = context, hand, lug
        self._pinched_at = lug.mount_point.locate(hand.pose.position)
        self._before = self._wanted = lug.spin
        nut = (lug.body, lug.thread.link, Pose())
        self._fingers = Constraint(nut, (None, BASE, lug.seat.turned(lug.spin)), FINGER_TORQUE)
        hand.holding = lug.name
        lug.occupy()
        context.movers.append(self._before_step)
        context.watchers.append(self._after_step)

    @property
    def pulled(self) -> float:
        return self._pinched_at[2] - self.lug.mount_point.locate(self.hand.pose.position)[2]

    @property
    def let_go(self) -> bool:
        distance = math.dist(self.hand.pose.position, self.lug.mount_point.position)
        return not self.hand.pinch.closed or distance > self._context.config.hands.let_go_distance

    @property
    def nut_in_hand(self) -> Pose:
        """How the fingers would hold the nut, had it come with them."""
        hand = Pose(self.lug.mount_point.apply(self._pinched_at), self.hand.pose.orientation)
        return hand.inverse() @ self.lug.nut_pose

    def begin_frame(self) -> None:
        hand, spin = self.hand, self.lug.spin
        turn = multiply(hand.pose.orientation, conjugate(hand.previous.orientation))
        more = 0.0 if hand.jumped else twist(turn, self.lug.seat.z_axis)
        if hand.jumped:
            self._pinched_at = self.lug.mount_point.locate(hand.pose.position)
        self._before = self._wanted
        self._wanted = clamp(self._wanted + more, spin - FINGER_SLIP, spin + FINGER_SLIP)

    def remove(self) -> None:
        self._context.movers.remove(self._before_step)
        self._context.watchers.remove(self._after_step)
        self._fingers.remove()
        self.hand.holding = None
        self.lug.leave()

    def _before_step(self, share: float) -> None:
        wanted = self._before + (self._wanted - self._before) * share
        tightening = (wanted - self.lug.spin) * self.lug.tightening_sign > 0
        self._fingers.limit = FINGER_TORQUE if tightening else UNDOING_TORQUE
        self._fingers.aim(self.lug.seat.turned(wanted))
        self.lug.resist(tightening)

    def _after_step(self) -> None:
        self.lug.follow()


@dataclass(frozen=True)
class Starting:
    """A nut that is easing onto a stud."""

    nut: Item
    lug: Lug
    hand: LiveHand
    home: Pose


class Fingers:
    """Nuts are all alike. `loose` has those that are off their studs, as bodies of their own."""

    def __init__(self, context: Context, lugs: dict[str, Lug]) -> None:
        self._context, self._lugs = context, lugs
        self.loose: dict[str, Item] = {}
        self.dockings: list[Docking] = []
        self.turns: list[FingerTurn] = []
        self._startings: list[Starting] = []
        self.lay_out()

    def lay_out(self) -> None:
        """Puts a nut in the tray for each bare stud."""
        for lug in self._lugs.values():
            if not lug.has_nut:
                self._new_nut(None).body.sleep()

    def clear(self) -> None:
        for turn in self.turns:
            turn.remove()
        for starting in self._startings:
            starting.lug.leave()
        for hand in [each.hand for each in self.dockings] + [each.hand for each in self._startings]:
            if hand.holding in self.loose:
                hand.holding = None
        for nut in list(self.loose.values()):
            self._remove_nut(nut)
        self.turns, self.dockings, self._startings = [], [], []

    def grip(self, nut: Pose) -> Pose:
        return nut.advanced(-self._context.layout.nut.hex_height / 2)

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        point = hand.pose.position
        starting = [each.nut for each in self._startings]
        for nut in self.loose.values():
            if nut not in starting:
                distance = math.dist(point, self.grip(nut.body.pose).position)
                yield Offer(distance, nut.name, hand.pinch, partial(self._pinch_loose, hand, nut))
        for lug in self._lugs.values():
            if math.dist(point, lug.seat.position) < 0.25 and lug.workable:
                distance = math.dist(point, self.grip(lug.mount_point).position)
                yield Offer(distance, lug.name, hand.pinch, partial(self._pinch_lug, hand, lug))

    def begin_frame(self) -> None:
        for turn in self.turns[:]:
            self._turn(turn)
        for starting in self._startings[:]:
            self._start(starting)
        for docking in self.dockings[:]:
            self._carry(docking)

    def end_frame(self) -> None:
        for turn in self.turns:
            turn.lug.settle()

    def _pinch_lug(self, hand: LiveHand, lug: Lug) -> None:
        self.turns.append(FingerTurn(self._context, hand, lug))

    def _pinch_loose(self, hand: LiveHand, nut: Item) -> None:
        for docking in [docking for docking in self.dockings if docking.item is nut]:
            self._drop(docking)
        in_hand = hand.pose.inverse() @ nut.body.pose
        self.dockings.append(Docking(self._context, hand, nut, in_hand, None))

    def _turn(self, turn: FingerTurn) -> None:
        lug = turn.lug
        turn.begin_frame()
        lifts = turn.hand.pinch.closed and lug.fastener.can_lift_off and turn.pulled > PULL_OFF
        if not (lifts or turn.let_go):
            return
        self.turns.remove(turn)
        turn.remove()
        if lifts:
            nut, in_hand = self._new_nut(lug.nut_pose), turn.nut_in_hand
            lug.fastener.take_off()
            lug.settle()
            self.dockings.append(Docking(self._context, turn.hand, nut, in_hand, lug.name))

    def _carry(self, docking: Docking) -> None:
        free = (lug for lug in self._lugs.values() if not (lug.has_nut or lug.busy))
        name = docking.update({lug.name: lug.mount_point for lug in free})
        if name:
            nut, lug = docking.item, self._lugs[name]
            flats = FLAT * round(twist_from(lug.nut_pose, nut.body.pose) / FLAT)
            home = lug.nut_pose.turned(flats)
            self.dockings.remove(docking)
            nut.pick_up().ease(SNAP_TIME)
            lug.occupy()
            self._startings.append(Starting(nut, lug, docking.hand, home))
            self._start(self._startings[-1])
        elif docking.let_go:
            self._drop(docking)

    def _start(self, starting: Starting) -> None:
        nut, lug, hand = starting.nut, starting.lug, starting.hand
        if hand.holding == nut.name and not hand.pinch.closed:
            hand.holding = None
        if nut.carry and nut.carry.easing:
            nut.carry.follow(starting.home)
            return
        self._startings.remove(starting)
        self._remove_nut(nut)
        lug.fastener.put_on()
        lug.settle()
        lug.leave()
        if hand.holding == nut.name:
            self._pinch_lug(hand, lug)

    def _drop(self, docking: Docking) -> None:
        self.dockings.remove(docking)
        docking.hand.holding = None
        docking.item.put_down()

    def _new_nut(self, pose: Pose | None) -> Item:
        context, shape = self._context, self._context.layout.nut
        names = (f"nut{number}" for number in range(1, len(self._lugs) + 1))
        name = next(name for name in names if name not in self.loose)
        middle = (0.0, 0.0, shape.middle_z)
        nut = Item(context, name, loose_nut_urdf(shape), pose or context.layout.homes[name], middle)
        nut.stops_at = Solid.ROOM
        nut.refresh()
        self.loose[name] = nut
        return nut

    def _remove_nut(self, nut: Item) -> None:
        nut.put_down()
        nut.body.remove()
        del self.loose[nut.name]
