"""The bench's panel: the oil lever, and toggles that a pinch or a gaze works."""

import math
from collections.abc import Iterator
from functools import partial

from ..models import layout as room
from ..models.enums import Side
from ..models.events import OilChanged, ToggleFlipped
from ..models.geometry.pose import Pose, Y, add, clamp
from ..models.hands.tracking import checked
from .context import Context, LiveHand, Offer

OIL_DETENTS = 10
GAZE_RADIUS = 0.025  # m round a toggle that the head must point within


class Panel:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.oil = 0.0
        self.gazed_for = dict.fromkeys(room.TOGGLES, 0.0)
        self._toggles = {name: room.PANEL.apply(at) for name, at in room.TOGGLES.items()}
        self._lever_hand: LiveHand | None = None
        self._lever = 0.0  # where the hand has it, between detents

    def sites(self) -> dict[str, Pose]:
        knob = add(room.OIL_LEVER, Y, (self.oil - 0.5) * room.OIL_TRAVEL)
        places = {"oil": knob} | room.TOGGLES
        return {name: room.PANEL @ Pose(at) for name, at in places.items()}

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        if math.dist(hand.pose.position, room.PANEL.position) > 0.4:
            return
        for name, pose in self.sites().items():
            take = (
                partial(self._take, hand) if name == "oil" else partial(self._flip, name, hand.side)
            )
            distance = math.dist(hand.pose.position, pose.position)
            yield Offer(distance, f"panel.{name}", hand.pinch, take)

    def update(self, head: Pose | None) -> None:
        if self._lever_hand:
            self._slide(self._lever_hand)
        head = checked(head) if head else None
        for name, point in self._toggles.items():
            x, y, z = head.locate(point) if head else (0.0, 0.0, 1.0)
            before, needed = self.gazed_for[name], self._context.config.bench.gaze_time
            looking = z < 0.0 and math.hypot(x, y) < GAZE_RADIUS
            self.gazed_for[name] = before + self._context.elapsed if looking else 0.0
            if before < needed <= self.gazed_for[name]:
                self._flip(name, None)

    def _take(self, hand: LiveHand) -> None:
        if self._lever_hand:
            self._lever_hand.holding = None
        self._lever_hand, self._lever, hand.holding = hand, self.oil, "panel.oil"

    def _slide(self, hand: LiveHand) -> None:
        far = math.dist(hand.pose.position, room.PANEL.position)
        if not hand.pinch.closed or far > self._context.config.hands.let_go_distance:
            self._lever_hand = hand.holding = None
        elif not hand.jumped:
            now, before = (room.PANEL.locate(p.position)[1] for p in (hand.pose, hand.previous))
            self._lever = clamp(self._lever + (now - before) / room.OIL_TRAVEL)
            if abs(self._lever - self.oil) > 0.7 / OIL_DETENTS:
                self.oil = round(self._lever * OIL_DETENTS) / OIL_DETENTS
                self._context.events.append(OilChanged(self._context.time_s, self.oil, hand.side))

    def _flip(self, toggle: str, hand: Side | None) -> None:
        self._context.events.append(ToggleFlipped(self._context.time_s, toggle, hand))
