"""The two grips on the wrench, and where they carry it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..models.enums import Side
from ..models.events import SecondaryGrip, SecondaryRelease, WrenchGrab, WrenchRelease
from ..models.geometry.pose import (
    Pose,
    Vec,
    multiply,
    nearest_on_segment,
    rotate,
    shortest_arc,
    sub,
    unit,
)
from .context import Context, LiveHand, Offer
from .wrench import Wrench

PRIMARY, SECONDARY = "wrench.primary_grip", "wrench.secondary_grip"
HANDLE_START = 0.25  # of the length; nearer the drive than this is the head
STRAY_TIME = 0.1  # s that a hand must stay far off; a hard shake gets ahead of the wrench for less


@dataclass
class Grip:
    """A hand on the wrench. `point` is where it took hold, in the wrench's frame."""

    hand: LiveHand
    point: Vec
    strayed_for: float = 0.0
    excused: float = 0.0  # m of its distance from there that is forgiven travel


class Grips:
    def __init__(self, context: Context, wrench: Wrench) -> None:
        self._context, self._wrench = context, wrench
        self.primary: Grip | None = None
        self.secondary: Grip | None = None
        self._wrench_in_hands = Pose()
        self._toward_primary: Vec = (0.0, 0.0, 1.0)  # in the secondary hand's frame

    @property
    def placing(self) -> Grip | None:
        """The grip that decides where the head goes."""
        return self.secondary or self.primary

    @property
    def feeling(self) -> Side | None:
        """The hand that feels what happens in the wrench."""
        grip = self.primary or self.secondary
        return grip.hand.side if grip else None

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        shape = self._wrench.shape
        point = self._wrench.body.pose.locate(hand.pose.position)
        ends = [(share * shape.length, 0.0, shape.axis_z) for share in (HANDLE_START, 1.0)]
        to_handle = math.dist(point, nearest_on_segment(point, *ends))
        yield Offer(to_handle, PRIMARY, hand.grab, partial(self._take, hand, PRIMARY))
        if self.placing or self._wrench.seated:
            to_head = math.dist(point, shape.secondary_grip.position)
            yield Offer(to_head, SECONDARY, hand.grab, partial(self._take, hand, SECONDARY))

    def drop_released(self) -> None:
        """Lets go for each hand that has opened, or has ended up too far away."""
        for grip in (self.primary, self.secondary):
            if grip and (not grip.hand.grab.closed or self._has_strayed(grip)):
                self._let_go(grip)
                self._regrip()

    def carry(self) -> None:
        """Call once a frame, off a lug."""
        if self.placing and (carry := self._wrench.carry):
            goal = self._hands() @ self._wrench_in_hands
            if any(grip and grip.hand.jumped for grip in (self.primary, self.secondary)):
                carry.bridge(goal)
            carry.follow(goal)

    def take_back(self) -> None:
        """The wrench has left a lug, and eases back to how the hands held it."""
        if self.placing:
            self._wrench.pick_up().ease(self._hands() @ self._wrench_in_hands)
        else:
            self._wrench.put_down()

    def _take(self, hand: LiveHand, site: str) -> None:
        if old := (self.primary if site == PRIMARY else self.secondary):
            self._let_go(old)
        grip = Grip(hand, self._wrench.body.pose.locate(hand.pose.position))
        hand.holding = site
        if site == PRIMARY:
            self.primary = grip
        else:
            self.secondary = grip
        event = WrenchGrab if site == PRIMARY else SecondaryGrip
        self._context.events.append(event(self._context.time_s, hand.side))
        self._regrip()

    def _let_go(self, grip: Grip) -> None:
        event = WrenchRelease if grip is self.primary else SecondaryRelease
        if grip is self.primary:
            self.primary = None
        else:
            self.secondary = None
        grip.hand.holding = None
        self._context.events.append(event(self._context.time_s, grip.hand.side))

    def _regrip(self) -> None:
        """The hands have changed, and hold the wrench as it is."""
        wrench = self._wrench
        if not self.placing:
            if not wrench.seated:
                wrench.put_down()
            return
        if not wrench.seated and (wrench.returning or not wrench.carry):
            wrench.pick_up()
        pose = wrench.body.pose
        # The goal is ahead of the body by its lag, which must not add up over many regrips.
        if wrench.carry and math.dist(wrench.carry.goal.position, pose.position) < 0.01:
            pose = wrench.carry.goal
        elif wrench.carry and not wrench.seated:
            wrench.pick_up()
        if self.primary and self.secondary:
            toward = self.secondary.hand.pose.locate(self.primary.hand.pose.position)
            self._toward_primary = unit(toward)
        self._wrench_in_hands = self._hands().inverse() @ pose

    def _hands(self) -> Pose:
        """One hand's pose or, with two, the second hand's, swung to keep facing the first."""
        assert self.placing
        pose = self.placing.hand.pose
        if not (self.primary and self.secondary):
            return pose
        was = rotate(pose.orientation, self._toward_primary)
        now = unit(sub(self.primary.hand.pose.position, pose.position))
        return Pose(pose.position, multiply(shortest_arc(was, now), pose.orientation))

    def _has_strayed(self, grip: Grip) -> bool:
        carry = self._wrench.carry
        distance = math.dist(grip.hand.pose.position, self._wrench.body.pose.apply(grip.point))
        distance -= grip.excused if self._wrench.seated else 0.0
        far = distance > self._context.config.hands.let_go_distance and not (carry and carry.easing)
        grip.strayed_for = grip.strayed_for + self._context.elapsed if far else 0.0
        return grip.strayed_for > STRAY_TIME
