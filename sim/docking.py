"""A pinched thing on its way to a free place: a part to a mount, or a nut to a stud."""

import math
from collections.abc import Mapping

from ..models.geometry.docking import MountApproach, Offset, Tolerance
from ..models.geometry.pose import Pose, Vec, Z, conjugate, multiply, rotate, twist
from .context import Context, LiveHand
from .items import Item

PULL_OFF = 0.02  # m that a pinch must move to take something off
SNAP_TIME = 0.1
SWITCH_MARGIN = 0.004  # m by which another place must be nearer to take over
NOTICE = 0.2  # m beyond which a place isn't worth a look


def offset_from(mount: Pose, part: Pose, way_on: Vec = Z) -> Offset:
    """`way_on` is the way that the part moves to get home, in the frames of both."""
    axis, mount_axis = rotate(part.orientation, way_on), rotate(mount.orientation, way_on)
    return Offset.between(part.position, axis, mount.position, mount_axis)


def twist_from(mount: Pose, part: Pose) -> float:
    return twist(multiply(conjugate(mount.orientation), part.orientation), Z)


def nearest(places: Mapping[str, Pose], part: Pose, present: str | None) -> str | None:
    """The nearest place. Between two, the present one keeps it."""

    def distance(name: str) -> float:
        apart = math.dist(places[name].position, part.position)
        return apart - SWITCH_MARGIN if name == present else apart

    name = min(places, key=distance, default=None)
    return name if name and distance(name) < NOTICE else None


class Docking:
    """Carries an item in a pinch, and watches for it to mount."""

    def __init__(
        self, context: Context, hand: LiveHand, item: Item, in_hand: Pose, came_off: str | None
    ) -> None:
        self.hand, self.item = hand, item
        self._context, self._in_hand, self._barred = context, in_hand, came_off
        wrench = context.config.wrench
        self._tolerance = Tolerance(wrench.mount_distance, wrench.mount_angle)
        self._approach = MountApproach(self._tolerance)
        self._nearest: str | None = None
        self._carry = item.pick_up()
        if came_off:
            self._carry.catch_up(hand.pose @ in_hand)
        hand.holding = item.name

    @property
    def candidate(self) -> str | None:
        return self._nearest if self._approach.candidate else None

    @property
    def let_go(self) -> bool:
        lag = math.dist(self._carry.goal.position, self.item.body.pose.position)
        return not self.hand.pinch.closed or lag > self._context.config.hands.let_go_distance

    def update(self, places: Mapping[str, Pose]) -> str | None:
        """Follows the hand. Returns the place that the item goes onto now, if any."""
        pose = self.item.body.pose
        self._carry.follow(self.hand.pose @ self._in_hand, self.hand.jumped)
        barred = places.get(self._barred or "")
        if barred and self._tolerance.cleared(offset_from(barred, pose, self.item.way_on)):
            self._barred = None
        name = nearest(places, pose, self._nearest)
        if name != self._nearest:
            self._nearest, self._approach = name, MountApproach(self._tolerance)
        if name is None or name == self._barred:
            return None
        offset = offset_from(places[name], pose, self.item.way_on)
        return name if self._approach.update(offset, self.let_go) else None
