"""Turns what a controller reports into what can be trusted."""

import math

from ..config.scene import HandsConfig
from ..geometry.pose import ORIGIN, Pose, Vec, add, nearest_on_segment, normalised, sub
from .inputs import Hand

FARTHEST = 100.0  # m from the origin; no room is this big
LONGEST_WAIT = 3  # frames that a hand is doubted for, before it is taken to have jumped


def checked(pose: Pose) -> Pose | None:
    """The pose in plain floats, or None if it is zero, not finite or absurd."""
    x, y, z = map(float, pose[0])
    qx, qy, qz, qw = map(float, pose[1])
    if 0.0 < math.hypot(x, y, z) < FARTHEST and 1e-3 < math.hypot(qx, qy, qz, qw) < 1e3:
        return Pose((x, y, z), normalised((qx, qy, qz, qw)))
    return None


class Button:
    """A grip or trigger, with hysteresis. `pressed` is true in the frame that it closes."""

    def __init__(self, limits: HandsConfig) -> None:
        self._press, self._release = limits.press, limits.release
        self._latched = False
        self.closed = False
        self.pressed = False

    def update(self, value: float) -> None:
        self.pressed = value > self._press and not self.closed
        if value > self._press:
            self.closed, self._latched = True, False
        elif value < self._release and not self._latched:
            self.closed = False

    def latch(self) -> None:
        """Stays closed until it is next squeezed: people let go to work a system menu."""
        self._latched = self.closed


class HandTracker:
    """One hand's trusted pose.

    `previous` to `pose` is real movement unless `jumped` is set, when it must turn nothing.
    `tracked` is false while the pose is being held where it was.
    """

    def __init__(self, limits: HandsConfig) -> None:
        self._limits = limits
        self.pose = self.previous = Pose()
        self.jumped = False
        self.tracked = False
        self.grab, self.pinch = Button(limits), Button(limits)
        self._velocity = ORIGIN
        self._age = 0.0  # of `pose`
        self._doubted: list[Vec] = []
        self._doubted_too_fast = False
        self._unconfirmed = False  # `pose` was taken on trust, and may have been a spike
        self._broken = True

    def interrupt(self) -> None:
        """Whatever pose comes next is not a continuation of the last."""
        self._broken = True

    def update(self, hand: Hand, elapsed: float, holding: bool, engaged: bool) -> None:
        self.previous, self.jumped = self.pose, False
        self._age += elapsed
        pose = checked(hand.pose) if hand.tracked else None
        self.tracked = pose is not None
        if pose is None:
            self.grab.pressed = self.pinch.pressed = False
            self._broken = True
            return
        self.grab.update(hand.grab)
        self.pinch.update(hand.pinch)

        travel = math.dist(pose.position, self.pose.position)
        too_fast = travel > self._limits.jump_speed * self._age
        off_course = self._off_course(pose.position)
        if self._broken:
            self._accept(pose, jumped=True)
        elif self._doubted and self._confirms(pose.position, elapsed):
            self._accept(pose, self._doubted_too_fast or len(self._doubted) > 1)
        elif engaged and off_course and self._unconfirmed:
            self._accept(pose)  # either pose may be the spike, so the step between turns nothing
            self.jumped = True
        elif (holding and too_fast) or (engaged and off_course):
            self._doubted.append(pose.position)
            self._doubted_too_fast = too_fast
            if len(self._doubted) > LONGEST_WAIT:
                self._accept(pose, jumped=True)
        else:
            self._accept(pose, too_fast)
            self._unconfirmed |= off_course

    def _off_course(self, position: Vec) -> bool:
        heading = add(self.pose.position, self._velocity, self._age)
        return math.dist(position, heading) > self._limits.confirm_distance

    def _confirms(self, position: Vec, elapsed: float) -> bool:
        """Whether the hand went on from the doubted pose, and didn't come back from a spike."""
        doubted = self._doubted[-1]
        if math.dist(position, doubted) > 1e-3 and not self._off_course(position):
            return False
        onward = add(doubted, sub(doubted, self.pose.position), 2.0)
        sooner = add(doubted, self._velocity, elapsed)
        miss = min(
            math.dist(position, nearest_on_segment(position, doubted, end))
            for end in (onward, sooner)
        )
        return miss < self._limits.confirm_distance

    def _accept(self, pose: Pose, jumped: bool = False) -> None:
        if jumped or self._age <= 0.0:
            self._velocity = ORIGIN
        else:
            self._velocity = add(ORIGIN, sub(pose.position, self.pose.position), 1.0 / self._age)
        self.pose, self.jumped = pose, jumped
        self._age, self._broken, self._unconfirmed = 0.0, False, jumped
        self._doubted.clear()
