"""The constraint by which a free body follows a hand."""

import math

from ...models.geometry.pose import UNTURNED, Pose, Vec, angle_between, smoothstep
from ...models.hands.catching_up import CAUGHT_UP, gap_between, share_left
from ..context import Context
from ..engine import BASE, Body, Constraint

# The target stays near a blocked body, which would otherwise be flung when it came free.
# PyBullet also closes a turn of more than 90° by a detour.
LONGEST_LEAD = 0.03
WIDEST_LEAD = 0.5


class Carry:
    """Pulls a body toward a goal with a limited force, so that it lags, and stops at things.

    `reach` is how far the body, and all that is on it, extends from its origin.
    """

    def __init__(self, context: Context, body: Body, balance: Vec, force: float) -> None:
        self._context, self._body, self.reach = context, body, 0.0
        self._balance = Pose(balance)  # the solver converges best at the centre of mass
        self.goal = self._eased_from = body.pose
        self._start = self._end = self.goal @ self._balance
        self._ease_time = self._ease_left = 0.0
        self._behind = Pose()  # the goal, as seen from where the hand would have the body
        self.gap = 0.0  # m that some point of the body has still to make up
        frame = body.on_link(BASE, self._balance)
        self._constraint = Constraint((body, BASE, frame), (None, BASE, self._end), force)
        context.movers.append(self._move)

    @property
    def easing(self) -> bool:
        return self._ease_left > 0.0 or self.gap > CAUGHT_UP

    def strengthen(self, force: float) -> None:
        self._constraint.limit = force

    def ease(self, time: float) -> None:
        """Blends from where the body is into the next goals, over this time."""
        self.goal = self._eased_from = self._body.pose
        self._ease_time = self._ease_left = time

    def catch_up(self, goal: Pose) -> None:
        """This goal doesn't follow on from the last, so the gap is closed gently."""
        self._behind = goal.inverse() @ self.goal
        turn = angle_between(self._behind.orientation, UNTURNED)
        self.gap = float(gap_between(math.hypot(*self._behind.position), turn, self.reach))

    def follow(self, goal: Pose, jumped: bool = False) -> None:
        """Call once a frame."""
        if jumped:
            self.catch_up(goal)
        if self.gap:
            left = float(share_left(self.gap, self._context.elapsed))
            self._behind, self.gap = Pose().toward(self._behind, left), self.gap * left
            goal = goal @ self._behind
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
