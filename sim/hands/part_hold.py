"""Hands on a part that is no tool: pulling it off its port, and carrying it to another."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...models.geometry.docking import Offset
from ...models.geometry.pose import Pose, Vec, Z
from ...models.scene import Port
from ..assembly.docking import PULL_OFF, Docking
from ..assembly.part import LivePart
from .hold import Grip, Hold
from .live_hand import LiveHand

SETTLING_TIME = 0.1  # s after whatever the part is on has caught up with its hand
STEERING_SPAN = 0.12  # m between two hands; any closer, and their sway would swing it about


@dataclass(frozen=True)
class Route:
    """One way in which a part can dock: by its `port`, moving along `way`, on one of `places`."""

    port: Port
    places: Callable[[], Mapping[str, Pose]]
    dock: Callable[[str, Offset, LiveHand], None]
    way: Vec = Z


class PartHold(Hold):
    """`pull_off` is given the hands, and returns the port that the part came off, if it did."""

    def __init__(
        self, part: LivePart, routes: list[Route], pull_off: Callable[[list[LiveHand]], str | None]
    ) -> None:
        super().__init__(part)
        tolerance = part.context.scene.mounting
        self._routes = [
            (route, Docking(route.port, tolerance, float(tolerance.clearing), False, route.way))
            for route in routes
        ]
        self._pull_off = pull_off
        self._settling = 0.0
        self.grips: list[Grip] = []

    @property
    def candidates(self) -> list[str]:
        return [docking.candidate for _, docking in self._routes if docking.candidate]

    def take(self, hand: LiveHand) -> None:
        hand.holding = self.part.name
        self.grips.append(Grip(hand, self.part.pose.locate(hand.pose.position)))
        self._share_the_load()

    def take_from(self, hand: LiveHand, point: Vec, place: str) -> None:
        """The part has come off a place, and the hand that pulled it is ahead of it."""
        self.take(hand)
        self.grips[-1].point = point
        self.settle_into_hands()
        self._bar(place)

    def end(self) -> None:
        for grip in self.grips:
            grip.hand.holding = None
        self.grips, self.leading, self.steering = [], None, None
        if not self.part.parent:
            self.part.put_down()

    def update(self) -> None:
        staying = [grip for grip in self.grips if not self._lets_go(grip)]
        if staying and len(staying) < len(self.grips):
            for grip in self.grips:
                grip.hand.holding = self.part.name if grip in staying else None
            self.grips = staying
            self._share_the_load()
        if not self.part.parent:
            self._carry_and_dock(let_go=not staying)
        elif staying and not self.part.root.seated:
            self._pull()
        else:
            self.end()

    def _share_the_load(self) -> None:
        self.leading, *others = self.grips
        apart = (g for g in others if math.dist(g.point, self.grips[0].point) > STEERING_SPAN)
        self.steering = next(apart, None)
        if self.part.parent:
            self._hold_at(self.part.pose)
        else:
            self._regrip()
            self._lend_strength()

    def _lend_strength(self) -> None:
        if self.part.carry:
            self.part.carry.strengthen(self.part.carry_force * len(self.grips))

    def _pull(self) -> None:
        root_carry, hands = self.part.root.carry, [grip.hand for grip in self.grips]
        unsettled = any(hand.jumped for hand in hands) or (root_carry and root_carry.gap)
        self._settling = SETTLING_TIME if unsettled else self._settling - self._context.elapsed
        if self._settling > 0.0:
            for grip in self.grips:
                grip.point = self.part.pose.locate(grip.hand.pose.position)
            self._hold_at(self.part.pose)
        elif min(map(self._distance_off, self.grips)) > PULL_OFF and (
            port := self._pull_off(hands)
        ):
            self.part.pick_up().catch_up(self._hands() @ self._part_in_hands)
            self._lend_strength()
            self._bar(port)
            self._carry_and_dock(let_go=False)

    def _bar(self, place: str) -> None:
        for _, docking in self._routes:
            docking.barred = place

    def _carry_and_dock(self, let_go: bool) -> None:
        pose, hand = self.part.pose, self.grips[0].hand
        self.carry()
        for route, docking in self._routes:
            name = docking.update(route.places(), pose @ route.port.pose, let_go=let_go)
            if name and docking.offset:
                self.end()
                route.dock(name, docking.offset, hand)
                return
        if let_go:
            self.end()
