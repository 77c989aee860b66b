"""The one way in which two ports come together: candidate, aligned, home, and eased on."""

import math
from collections.abc import Callable, Container, Mapping

from ...models.geometry.docking import LugApproach, MountApproach, Offset, Tolerance
from ...models.geometry.pose import Pose, Vec, X, Z, about, conjugate, dot, multiply, rotate, twist
from ...models.scene import Port
from .part import LivePart

PULL_OFF = 0.02  # m that a hand must move to take something off
SNAP_TIME = 0.1
SWITCH_MARGIN = 0.004  # m by which another place must be nearer to take over
NOTICE = 0.2  # m beyond which a place isn't worth a look
TOWARD_THE_TOOL = (0.0, 0.0, -1.0)
TURNED_OVER = Pose(orientation=about(X, math.pi))


def twist_from(mount: Pose, part: Pose) -> float:
    return twist(multiply(conjugate(mount.orientation), part.orientation), Z)


def nearest_position(mount: Pose, part: Pose, positions: int) -> float:
    """The twist, of those at which it can sit, that is nearest to the part's own."""
    own = twist_from(mount, part)
    step = math.tau / positions if positions else 0.0
    return step * round(own / step) if step else own


def nearest(places: Mapping[str, Pose], part: Pose, present: str | None) -> str | None:
    """The nearest place. Between two, the present one keeps it."""

    def distance(name: str) -> float:
        apart = math.dist(places[name].position, part.position)
        return apart - SWITCH_MARGIN if name == present else apart

    name = min(places, key=distance, default=None)
    return name if name and distance(name) < NOTICE else None


class Docking:
    """Watches a moving port near the free places, and says when it goes onto one.

    A tool must be `pushed` on, in line. A part in the fingers need only be home, or be let go.
    `way` is how it goes on, in its own frame. It doesn't return to a place that it has just left
    until it has been `clearing` away.
    """

    def __init__(
        self, port: Port, tolerance: Tolerance, clearing: float, pushed: bool, way: Vec = Z
    ) -> None:
        self._port, self._tolerance, self._clearing = port, tolerance, clearing
        self._pushed, self._way = pushed, X if port.side_entry else way
        self._approach: LugApproach | MountApproach | None = None
        self.barred: str | None = None
        self.near: str | None = None
        self.offset: Offset | None = None  # from `near`, unless that is barred

    @property
    def candidate(self) -> str | None:
        return self.near if self._approach and self._approach.candidate else None

    @property
    def aligned(self) -> bool:
        return isinstance(self._approach, LugApproach) and bool(self._approach.aligned)

    def forget(self) -> None:
        self.near = self.offset = self._approach = None

    def update(
        self,
        places: Mapping[str, Pose],
        pose: Pose,
        *,
        meant: Pose | None = None,
        let_go: bool = False,
        misfits: Container[str] = (),
    ) -> str | None:
        """Returns the place that it goes onto now, if any. `meant` is where the hand would have
        it, were nothing in the way. It never goes onto one of the `misfits`."""
        left = places.get(self.barred or "")
        if left and math.dist(left.position, pose.position) > self._clearing:
            self.barred = None
        name = nearest(places, pose, self.near)
        # A lit lug gives way only to one that would be lit, or sway toward that would put it out.
        lit = self._pushed and name != self.candidate and self.candidate in places
        if lit and name and not self._tolerance.candidate(self._offset(places[name], pose)):
            name = self.candidate
        if name != self.near:
            self.forget()
        self.near = name
        if name is None or name == self.barred:
            return None
        self.offset = offset = self._offset(places[name], pose)
        if name in misfits:
            self._approach = None
            return None
        if self._approach is None:
            tolerance = self._tolerance
            self._approach = (
                LugApproach(tolerance, offset) if self._pushed else MountApproach(tolerance)
            )
        if isinstance(self._approach, MountApproach):
            return name if self._approach.update(offset, let_go) else None
        wanted = self._offset(places[name], meant) if meant else offset
        return name if self._approach.update(offset, wanted) else None

    def _offset(self, place: Pose, pose: Pose) -> Offset:
        own, theirs = pose.z_axis, place.z_axis
        if self._port.reversible and dot(own, theirs) < 0.0:
            own = (pose @ TURNED_OVER).z_axis
        way = rotate((pose if self._port.side_entry else place).orientation, self._way)
        return Offset.between(pose.position, own, place.position, theirs, way)


class EasingOn:
    """Carries a part that has docked the rest of the way. `then` is called once it is there."""

    def __init__(self, part: LivePart, home: Callable[[], Pose], then: Callable[[], None]) -> None:
        self.part, self._home, self._then = part, home, then
        self._carry = part.pick_up()
        self._carry.ease(SNAP_TIME)
        self._carry.follow(home())

    def update(self) -> bool:
        """Returns whether it has further to go."""
        if self._carry.easing:
            self._carry.follow(self._home())
            return True
        self._then()
        return False
