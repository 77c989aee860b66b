"""The constraint by which a free body follows a hand."""

import math

from ..models.geometry.pose import Pose, Vec, angle_between, smoothstep
from .context import Context
from .engine import BASE, Body, Constraint

EASE_TIME = 0.15
EASE_SPEED = 2.0  # m/s, for a long way
LONG_JUMP = 0.15
# The target stays near a blocked body, which would otherwise be flung when it came free.
# PyBullet also closes a turn of more than 90° by a detour.
LONGEST_LEAD = 0.03
WIDEST_LEAD = 0.5


class Carry:
    """Pulls a body toward a goal with a limited force, so that it lags, and stops at things."""

    def __init__(self, context: Context, body: Body, balance: Vec, force: float) -> None:
        self._context, self._body = context, body
        self._balance = Pose(balance)  # the solver converges best at the centre of mass
        self.goal = self._asked = self._eased_from = body.pose
        self._start = self._end = self.goal @ self._balance
        self._ease_time = self._ease_left = 0.0
        frame = body.from_centre(self._balance)
        self._constraint = Constraint((body, BASE, frame), (None, BASE, self._end), force)
        context.movers.append(self._move)

    @property
    def easing(self) -> bool:
        return self._ease_left > 0.0

    def ease(self, toward: Pose, time: float | None = None) -> None:
        """The next goals don't follow on from the last, so blend into them."""
        self.goal = self._eased_from = self._body.pose
        distance = math.dist(toward.position, self.goal.position)
        self._ease_time = self._ease_left = time or max(EASE_TIME, distance / EASE_SPEED)

    def bridge(self, goal: Pose) -> None:
        """The hand has jumped. A run of jumps, as on a slow machine, must not keep it at rest."""
        jump = math.dist(goal.position, self._asked.position)
        if jump > (LONG_JUMP if self.easing else LONGEST_LEAD):
            self.ease(goal)

    def follow(self, goal: Pose) -> None:
        """Call once a frame."""
        self._asked = goal
        if self._ease_left > 0.0:
            self._ease_left -= self._context.elapsed
            goal = self._eased_from.toward(goal, smoothstep(1 - self._ease_left / self._ease_time))
        before, wanted = self.goal @ self._balance, goal @ self._balance
        actual = self._body.pose @ self._balance
        lead = LONGEST_LEAD + math.dist(before.position, wanted.position)
        gap = math.dist(actual.position, wanted.position)
        turn = angle_between(actual.orientation, wanted.orientation)
        if gap > lead:
            wanted = Pose(actual.toward(wanted, lead / gap).position, wanted.orientation)
        if turn > WIDEST_LEAD:
            wanted = Pose(wanted.position, actual.toward(wanted, WIDEST_LEAD / turn).orientation)
        self.goal, self._start, self._end = goal, self._end, wanted

    def remove(self) -> None:
        self._constraint.remove()
        self._context.movers.remove(self._move)

    def _move(self, share: float) -> None:
        self._constraint.aim(self._start.toward(self._end, share))
