"""Where a sign hangs in the air: still in the room, until it is out of view or in the way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...models.geometry.pose import Pose, Vec, Z, add, dot, sub, unit
from .camera import Camera
from .sheet import Point

LETTER = math.tan(math.radians(0.95))  # a sign's unit, a metre away; it keeps its apparent size
LAG = 0.2  # s
CLEARANCE = 3.0  # units between a sign and what it mustn't cover
DISTANCES = (0.3, 1.6)  # m, beyond which it is hung again
OUT_OF_SIGHT = math.radians(50)  # from where it needn't be seen to travel

ABOVE, BELOW, LEFT, RIGHT, AHEAD = (0, 1), (0, -1), (-1, 0), (1, 0), (0, 0)


class Hung(NamedTuple):
    """A sign's middle, with +Z toward its reader, the metres in one of its units, and its size."""

    pose: Pose
    scale: float
    size: Point

    def hit(self, origin: Vec, toward: Vec) -> Point | None:
        """Where the ray from one point through another meets its plane, in its units."""
        start, through = self.pose.locate(origin), self.pose.locate(toward)
        if not start[2] > max(through[2], 0.0):
            return None
        x, y, _ = add(start, sub(through, start), start[2] / (start[2] - through[2]))
        return x / self.scale, y / self.scale

    def hides(self, point: Vec, eye: Vec, margin: float = 0.0) -> bool:
        at = self.hit(eye, point)
        return at is not None and all(abs(at[i]) < self.size[i] / 2 + margin for i in (0, 1))

    def points(self) -> list[Vec]:
        """Its middle, its corners and the middles of its edges."""
        wide, tall = (self.scale * side / 2 for side in self.size)
        return [self.pose.apply((x * wide, y * tall, 0.0)) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def facing(point: Vec, head: Pose) -> Pose:
    """Level, with its +Z toward the head."""
    return Pose(point, Camera.looking_at(head.position, point, 1.0, 1.0).pose.orientation)


def off_gaze(head: Pose, point: Vec) -> float:
    """The angle through which the head would turn to face a point."""
    x, y, z = head.locate(point)
    return math.atan2(math.hypot(x, y), -z)


@dataclass
class Floating:
    """Hangs one sign on the first of its `sides` of the gaze that is clear, at one of the `gaps`
    from it. It stays there until the head has turned more than `leash_deg` from it: words that
    are fixed to the head are hard to read, and sickening."""

    sides: Sequence[Point]
    leash_deg: float
    distance: float
    gaps: Sequence[float] = (5, 9, 14)
    _goal: Vec | None = None
    _at: Vec | None = None

    def take_down(self) -> None:
        self._goal = self._at = None

    def hang(
        self,
        head: Pose,
        size: Point,
        elapsed: float,
        never: Sequence[Vec] = (),
        rather_not: Sequence[Vec] = (),
    ) -> Hung:
        """It moves off any point that it should `never` hide. When it moves, it hides as few as
        it can of those that it would `rather_not`."""
        eye, leash = head.position, math.radians(self.leash_deg)

        def hung(at: Vec) -> Hung:
            return Hung(facing(at, head), LETTER * math.dist(at, eye), size)

        def faults(at: Vec) -> tuple[int, ...]:
            sign = hung(at)
            return tuple(
                sum(sign.hides(point, eye, CLEARANCE) for point in points)
                for points in (never, rather_not)
            )

        goal = self._goal
        if not (
            goal
            and off_gaze(head, goal) < leash
            and DISTANCES[0] < math.dist(goal, eye) < DISTANCES[1]
            and not any(hung(goal).hides(point, eye, CLEARANCE / 2) for point in never)
        ):
            goal = self._goal = min(self._spots(head, size, leash), key=faults)
        if self._at is None or off_gaze(head, self._at) > max(OUT_OF_SIGHT, leash):
            self._at = goal
        self._at = add(self._at, sub(goal, self._at), 1 - math.exp(-elapsed / LAG))
        return hung(self._at)

    def _spots(self, head: Pose, size: Point, leash: float) -> list[Vec]:
        """Nearest first, and none so far out that a small turn would break the leash."""
        ahead = head.apply((0.0, 0.0, -1.0))
        steep = abs(dot(head.z_axis, Z)) > 0.95  # where level has no meaning
        gaze, most = head if steep else facing(ahead, head), math.tan(0.85 * leash)
        spots = []
        for gap in self.gaps:
            for side in self.sides:
                x, y = (side[i] * min(LETTER * (size[i] / 2 + gap), most) for i in (0, 1))
                way = unit(Pose(orientation=gaze.orientation).apply((x, y, -1.0)))
                spots.append(add(head.position, way, self.distance))
        return spots
