"""Turns what a controller reports, its pose and its buttons, into what can be trusted."""

import math

from ..config.scene import HandsConfig
from ..geometry.pose import ORIGIN, Pose, Vec, add, conjugate, multiply, normalised, sub, twist
from .inputs import Hand

EARLY_SQUEEZE = 0.17  # s before the hand arrives: 0.15, and a frame
FIST_TIME = 0.1  # s within which closing both buttons is one fist

FARTHEST = 100.0  # m from the origin; no room is this big
ARM_ACCELERATION = 15.0  # m/s² that a working arm stays under; recorded work peaks at 9
CONFIRMING_FRAMES = 2  # for which a hand must keep a new course, before the change is believed
FROZEN = 1e-6  # m: a pose that moves less than this may be a stale one, repeated


class HandButton:
    """A grip or trigger, with hysteresis. `age` is the time since it last closed."""

    def __init__(self, limits: HandsConfig) -> None:
        self._press, self._release = limits.press, limits.release
        self._latched = False
        self.closed = False
        self.pressed = False  # it closed in this frame
        self.spent = True  # this squeeze has taken something, or never will
        self.age = math.inf

    def update(self, value: float, elapsed: float) -> None:
        self.pressed = value > self._press and not self.closed
        self.age = 0.0 if self.pressed else self.age + elapsed
        self.spent &= not self.pressed
        if value > self._press:
            self.closed, self._latched = True, False
        elif value < self._release and not self._latched:
            self.closed = False

    def latch(self) -> None:
        """Stays closed until it is next squeezed: people let go to work a system menu."""
        self._latched = self.closed


def checked(pose: Pose) -> Pose | None:
    """The pose in plain floats, or None if it is zero, not finite or absurd."""
    x, y, z = map(float, pose[0])
    qx, qy, qz, qw = map(float, pose[1])
    if 0.0 < math.hypot(x, y, z) < FARTHEST and 1e-3 < math.hypot(qx, qy, qz, qw) < 1e3:
        return Pose((x, y, z), normalised((qx, qy, qz, qw)))
    return None


class HandTracker:
    """One hand's trusted pose.

    `previous` to `pose` is real movement unless `jumped` is set, when it must turn nothing.
    `tracked` is false while the pose is being held where it was.

    An arm that changes speed keeps its new speed for a while. A tracking fault is a step: one or
    two fast frames, and then the old speed again. So while a tool is engaged, a pose that is off
    its course waits until the next frames have shown which it was.
    """

    def __init__(self, limits: HandsConfig) -> None:
        self._limits = limits
        self.pose = self.previous = Pose()
        self.jumped = False
        self.tracked = False
        self.grab, self.pinch = HandButton(limits), HandButton(limits)
        self.velocity = ORIGIN
        self._age = 0.0  # of `pose`
        self._frozen = False
        self._doubted: list[Vec] = []  # the velocity in each frame that is waiting
        self._reported = ORIGIN  # the last position, believed or not
        self._unconfirmed = False  # `pose` was taken on trust, and may have been a spike
        self._broken = True

    def twist_about(self, axis: Vec) -> float:
        """How far it turned about this direction in the world, from `previous` to `pose`."""
        return twist(multiply(self.pose.orientation, conjugate(self.previous.orientation)), axis)

    def interrupt(self) -> None:
        """Whatever pose comes next is not a continuation of the last."""
        self._broken = True

    def update(self, hand: Hand, elapsed: float, holding: bool, engaged: bool) -> None:
        self.previous, self.jumped = self.pose, False
        self._age += elapsed
        pose = checked(hand.pose) if hand.tracked else None
        self.tracked = pose is not None
        if pose is None:
            for button in (self.grab, self.pinch):
                button.pressed, button.spent = False, True
            self._broken = True
            return
        self.grab.update(hand.grab, elapsed)
        self.pinch.update(hand.pinch, elapsed)
        velocity = add(ORIGIN, sub(pose.position, self._reported), 1.0 / max(elapsed, 1e-4))
        self._reported = pose.position
        if self._broken:
            self._accept(pose, ORIGIN, jumped=True)
            self._unconfirmed = True
        elif self._doubted:
            self._settle_doubt(pose, velocity, elapsed)
        else:
            self._judge(pose, velocity, elapsed, holding, engaged)

    def _judge(
        self, pose: Pose, velocity: Vec, elapsed: float, holding: bool, engaged: bool
    ) -> None:
        too_fast = math.hypot(*velocity) > self._limits.jump_speed
        miss, allowed = self._miss(pose), self._allowed_miss(elapsed)
        if engaged and miss > allowed and self._unconfirmed:
            self._accept(pose, velocity, jumped=True)  # either pose may be the spike
        elif (holding and too_fast) or (engaged and miss > allowed / (2 if self._frozen else 1)):
            self._doubted.append(velocity)
        else:
            # A free tool can't wait, so a frozen pose that catches up is judged at once.
            caught_up = self._frozen and miss > 2 * allowed
            self._accept(pose, ORIGIN if too_fast else velocity, too_fast or caught_up)
            self._unconfirmed = too_fast or miss > allowed

    def _settle_doubt(self, pose: Pose, velocity: Vec, elapsed: float) -> None:
        first = self._doubted[0]
        change = math.dist(first, self.velocity)
        steady = math.dist(velocity, first) < change / 2
        came_back = math.dist(velocity, self.velocity) > change / 2 and not steady
        if came_back and self._miss(pose) < self._allowed_miss(elapsed):
            self._accept(pose, self.velocity)  # the poses between were a spike
            return
        self._doubted.append(velocity)
        if len(self._doubted) > CONFIRMING_FRAMES:
            kept_course = all(math.dist(each, first) < change / 2 for each in self._doubted)
            possible = math.hypot(*first) <= self._limits.jump_speed
            self._accept(pose, velocity, jumped=not (kept_course and possible))

    def _miss(self, pose: Pose) -> float:
        """How far a pose is from where the hand was heading."""
        return math.dist(pose.position, add(self.pose.position, self.velocity, self._age))

    def _allowed_miss(self, elapsed: float) -> float:
        return max(self._limits.confirm_distance, ARM_ACCELERATION * elapsed**2)

    def _accept(self, pose: Pose, velocity: Vec, jumped: bool = False) -> None:
        self._frozen = math.dist(pose.position, self.pose.position) < FROZEN
        self.pose, self.velocity, self.jumped = pose, velocity, jumped
        self._age, self._broken, self._unconfirmed = 0.0, False, False
        self._doubted.clear()
