"""How one hand, or two, carry a part."""

import math
from dataclasses import dataclass

from ...models.geometry.pose import Pose, Vec, add, multiply, rotate, shortest_arc, sub, unit
from ..assembly.part import LivePart
from .live_hand import LiveHand

STRAY_TIME = 0.1  # s that a hand must stay far off; a hard shake gets ahead of a tool for less


@dataclass
class Grip:
    """A hand on a part. `point` is where it took hold, in the part's frame."""

    hand: LiveHand
    point: Vec
    strayed_for: float = 0.0
    discounted_gap: float = 0.0  # m that it has got ahead of a seated tool, turning nothing


class Hold:
    """The hands on one part. With two, `steering` places it, and it swings to face `leading`."""

    def __init__(self, part: LivePart) -> None:
        self._context, self.part = part.context, part
        self.leading: Grip | None = None
        self.steering: Grip | None = None
        self._part_in_hands = Pose()
        self._toward_leading: Vec = (0.0, 0.0, 1.0)  # in the steering hand's frame

    @property
    def placing(self) -> Grip | None:
        """The grip that decides where the part goes."""
        return self.steering or self.leading

    def carry(self) -> None:
        """Call once a frame, while the part is free."""
        if self.placing and (carry := self.part.carry):
            jumped = any(grip and grip.hand.jumped for grip in (self.leading, self.steering))
            carry.follow(self._hands() @ self._part_in_hands, jumped)

    def settle_into_hands(self) -> None:
        """The points that were held ease back to their hands, by the least turn."""
        carry, grip = self.part.carry, self.placing
        assert carry and grip
        turn, at = carry.goal.orientation, grip.hand.pose.position
        if self.leading and self.steering:
            held = unit(rotate(turn, sub(self.leading.point, grip.point)))
            between_hands = unit(sub(self.leading.hand.pose.position, at))
            turn = multiply(shortest_arc(held, between_hands), turn)
        pose = Pose(add(at, rotate(turn, grip.point), -1.0), turn)
        self._hold_at(pose)
        carry.catch_up(pose)

    def _regrip(self) -> None:
        """The hands on a free part have changed, and hold it as it is."""
        part, carry = self.part, self.part.carry
        if not self.placing:
            part.put_down()
            return
        catching_up = carry and carry.gap and not part.returning
        # The goal is ahead of the body by its lag, which must not add up over many regrips.
        near = carry and math.dist(carry.goal.position, part.pose.position) < 0.01
        if not (carry and near) or part.returning:
            carry = part.pick_up()
        if catching_up:
            self.settle_into_hands()
        else:
            self._hold_at(carry.goal)

    def _hold_at(self, pose: Pose) -> None:
        if self.leading and self.steering:
            toward = self.steering.hand.pose.locate(self.leading.hand.pose.position)
            self._toward_leading = unit(toward)
        self._part_in_hands = self._hands().inverse() @ pose

    def _hands(self) -> Pose:
        """One hand's pose or, with two, the steering hand's, swung to keep facing the other."""
        assert self.placing
        pose = self.placing.hand.pose
        if not (self.leading and self.steering):
            return pose
        was = rotate(pose.orientation, self._toward_leading)
        now = unit(sub(self.leading.hand.pose.position, pose.position))
        return Pose(pose.position, multiply(shortest_arc(was, now), pose.orientation))

    def _distance_off(self, grip: Grip) -> float:
        return math.dist(grip.hand.pose.position, self.part.pose.apply(grip.point))

    def _lets_go(self, grip: Grip) -> bool:
        """Whether this hand has opened, or has ended up too far away."""
        if not grip.hand.holding_by.closed:
            return True
        distance = self._distance_off(grip) - (grip.discounted_gap if self.part.seated else 0.0)
        far = distance > self._context.config.hands.let_go_distance
        if far and (carry := self.part.root.carry):
            far = not carry.easing
        grip.strayed_for = grip.strayed_for + self._context.elapsed if far else 0.0
        return grip.strayed_for > STRAY_TIME
