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
    add,
    multiply,
    nearest_on_segment,
    rotate,
    shortest_arc,
    sub,
    unit,
)
from .attachments import chain_of
from .context import Context, LiveHand, Offer
from .wrench import Wrench

PRIMARY, SECONDARY = "wrench.primary_grip", "wrench.secondary_grip"
HANDLE_START = 0.25  # of the length; nearer the drive than this is the head
STRAY_TIME = 0.1  # s that a hand must stay far off; a hard shake gets ahead of the wrench for less
FURTHER_OUT = 0.01  # m by which the second hand must be further out, to be the one that turns
STEERING_SPAN = 0.12  # m between the hands; any closer, and their sway would swing the tool about


@dataclass
class Grip:
    """A hand on the wrench. `point` is where it took hold, in the wrench's frame."""

    hand: LiveHand
    point: Vec
    strayed_for: float = 0.0
    excused: float = 0.0  # m of its distance from there that is forgiven travel


class Grips:
    """`primary` is the first hand on the handle, and `secondary` the other, wherever it landed.

    The one further from the drive is `turning`. The nearer is `steering`, if there is room for it
    to place the head.
    """

    def __init__(self, context: Context, wrench: Wrench) -> None:
        self._context, self._wrench = context, wrench
        self.primary: Grip | None = None
        self.secondary: Grip | None = None
        self.turning: Grip | None = None
        self.steering: Grip | None = None
        self._wrench_in_hands = Pose()
        self._toward_turning: Vec = (0.0, 0.0, 1.0)  # in the steering hand's frame

    @property
    def placing(self) -> Grip | None:
        """The grip that decides where the head goes."""
        return self.steering or self.turning

    @property
    def feeling(self) -> Side | None:
        """The hand that feels what happens in the wrench."""
        grip = self.turning or self.steering
        return grip.hand.side if grip else None

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        shape = self._wrench.shape
        point = self._wrench.body.pose.locate(hand.pose.position)
        head, neck, end = ((x * shape.length, 0.0, shape.axis_z) for x in (0.0, HANDLE_START, 1.0))
        if self.placing or self._wrench.seated:
            chain = (0.0, 0.0, sum(item.part.length for item in chain_of(self._wrench)))
            distance = min(
                math.dist(point, nearest_on_segment(point, head, far)) for far in (end, chain)
            )
            leads = not self.primary and bool(self._on_handle(point) or self.secondary)
        else:
            distance, leads = math.dist(point, nearest_on_segment(point, neck, end)), True
        site = PRIMARY if leads else SECONDARY
        yield Offer(distance, site, hand.grab, partial(self._take, hand, site))

    def drop_released(self) -> None:
        """Lets go for each hand that has opened, or has ended up too far away."""
        grips = [grip for grip in (self.secondary, self.primary) if grip]
        leaving = [grip for grip in grips if not grip.hand.grab.closed or self._has_strayed(grip)]
        if not leaving:
            return
        other = self.secondary if self.secondary not in leaving else None
        takes_over = other if other and self._on_handle(other.point) else None
        for grip in ([takes_over] if takes_over else []) + leaving:
            self._let_go(grip)
        if takes_over:
            self._hold(takes_over, PRIMARY)
        self._regrip()

    def carry(self) -> None:
        """Call once a frame, off a lug."""
        if self.placing and (carry := self._wrench.carry):
            jumped = any(grip and grip.hand.jumped for grip in (self.turning, self.steering))
            carry.follow(self._hands() @ self._wrench_in_hands, jumped)

    def take_back(self) -> None:
        """The wrench has left a lug. It stays at the angle that it has, whatever the wrist did."""
        if self.placing:
            self._wrench.pick_up()
            self._settle_into_hands()
        else:
            self._wrench.put_down()

    def _on_handle(self, point: Vec) -> bool:
        return point[0] >= HANDLE_START * self._wrench.shape.length

    def _take(self, hand: LiveHand, site: str) -> None:
        self._hold(Grip(hand, self._wrench.body.pose.locate(hand.pose.position)), site)
        self._regrip()

    def _hold(self, grip: Grip, site: str) -> None:
        grip.hand.holding = site
        if site == PRIMARY:
            self.primary = grip
        else:
            self.secondary = grip
        event = WrenchGrab if site == PRIMARY else SecondaryGrip
        self._context.events.append(event(self._context.time_s, grip.hand.side))

    def _let_go(self, grip: Grip) -> None:
        event = WrenchRelease if grip is self.primary else SecondaryRelease
        if grip is self.primary:
            self.primary = None
        else:
            self.secondary = None
        grip.hand.holding = None
        self._context.events.append(event(self._context.time_s, grip.hand.side))

    def _share_the_work(self) -> None:
        far, near = self.primary, self.secondary
        if far and near and near.point[0] > far.point[0] + FURTHER_OUT:
            far, near = near, far
        crowded = far and near and math.dist(far.point, near.point) < self._steering_span
        self.turning, self.steering = far, None if crowded else near

    @property
    def _steering_span(self) -> float:
        return min(STEERING_SPAN, self._wrench.shape.length / 2)

    def _regrip(self) -> None:
        """The hands have changed, and hold the wrench as it is."""
        self._share_the_work()
        wrench, carry = self._wrench, self._wrench.carry
        if wrench.seated:
            return
        if not self.placing:
            wrench.put_down()
            return
        catching_up = carry and carry.gap and not wrench.returning
        # The goal is ahead of the body by its lag, which must not add up over many regrips.
        near = carry and math.dist(carry.goal.position, wrench.body.pose.position) < 0.01
        if not (carry and near) or wrench.returning:
            carry = wrench.pick_up()
        if catching_up:
            self._settle_into_hands()
        else:
            self._hold_at(carry.goal)

    def _settle_into_hands(self) -> None:
        """The points that were held ease back to their hands, by the least turn."""
        carry, grip = self._wrench.carry, self.placing
        assert carry and grip
        turn, at = carry.goal.orientation, grip.hand.pose.position
        if self.turning and self.steering:
            held = unit(rotate(turn, sub(self.turning.point, grip.point)))
            turn = multiply(
                shortest_arc(held, unit(sub(self.turning.hand.pose.position, at))), turn
            )
        pose = Pose(add(at, rotate(turn, grip.point), -1.0), turn)
        self._hold_at(pose)
        carry.catch_up(pose)

    def _hold_at(self, pose: Pose) -> None:
        if self.turning and self.steering:
            toward = self.steering.hand.pose.locate(self.turning.hand.pose.position)
            self._toward_turning = unit(toward)
        self._wrench_in_hands = self._hands().inverse() @ pose

    def _hands(self) -> Pose:
        """One hand's pose or, with two, the steering hand's, swung to keep facing the other."""
        assert self.placing
        pose = self.placing.hand.pose
        if not (self.turning and self.steering):
            return pose
        was = rotate(pose.orientation, self._toward_turning)
        now = unit(sub(self.turning.hand.pose.position, pose.position))
        return Pose(pose.position, multiply(shortest_arc(was, now), pose.orientation))

    def _has_strayed(self, grip: Grip) -> bool:
        carry = self._wrench.carry
        distance = math.dist(grip.hand.pose.position, self._wrench.body.pose.apply(grip.point))
        distance -= grip.excused if self._wrench.seated else 0.0
        far = distance > self._context.config.hands.let_go_distance and not (carry and carry.easing)
        grip.strayed_for = grip.strayed_for + self._context.elapsed if far else 0.0
        return grip.strayed_for > STRAY_TIME
