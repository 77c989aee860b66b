"""Turning a fastener with the fingers, and the spin that runs it on after they let go."""

import math
from abc import ABC, abstractmethod
from collections import deque

from ...models.enums import Phase
from ...models.fasteners.fastener import FINGER_TORQUE, RUNDOWN_DRAG
from ...models.geometry.pose import Pose, clamp
from ..assembly.place import LivePlace
from ..engine import BASE, STEP, Constraint
from .live_hand import LiveHand

UNDOING_TORQUE = 5.0  # a nut that was spun down briskly ends up tighter than that
FINGER_SLIP = 0.5  # rad that fingers get ahead of a nut before they slide on it

# Fingertips roll a nut faster than the wrist turns, which a controller can't sense. Assumptions:
FLICK_TIME = 0.15  # s before letting go in which the wrist's fastest twist counts
SLOWEST_FLICK = 4.0  # rad/s
FLICK_GEARING = 2.5
FASTEST_SPIN = 35.0  # rad/s
SPIN_DECAY = 25.0  # rad/s²


class Turning(ABC):
    """Has a place to itself until it is removed, and drives its fastener in each step."""

    def __init__(self, place: LivePlace) -> None:
        self._context, self.place = place.context, place
        place.occupy()
        self._context.movers.append(self._before_step)
        self._context.watchers.append(place.follow)

    def remove(self) -> None:
        self._context.movers.remove(self._before_step)
        self._context.watchers.remove(self.place.follow)
        self.place.leave()

    @abstractmethod
    def _before_step(self, share: float) -> None: ...


class FingerTurn(Turning):
    """A pinch on a fastener in its place. The hand's twist turns it through a weak constraint."""

    def __init__(self, hand: LiveHand, place: LivePlace) -> None:
        super().__init__(place)
        self.hand = hand
        self._pinched_at = place.mount_point.locate(hand.pose.position)
        self._before = self._wanted = place.spin
        self._speeds: deque[tuple[float, float]] = deque()
        hand.holding = place.name
        nut = (place.body, place.thread.link, Pose())
        self._fingers = Constraint(nut, (None, BASE, place.seat.turned(place.spin)), FINGER_TORQUE)

    @property
    def pulled(self) -> float:
        return self._pinched_at[2] - self.place.mount_point.locate(self.hand.pose.position)[2]

    @property
    def let_go(self) -> bool:
        distance = math.dist(self.hand.pose.position, self.place.mount_point.position)
        return not self.hand.pinch.closed or distance > self._context.config.hands.let_go_distance

    @property
    def pinched_point(self) -> tuple[float, float, float]:
        """In the world."""
        return self.place.mount_point.apply(self._pinched_at)

    @property
    def flick(self) -> float:
        """The speed that the fastener is left spinning at, were the fingers to open now."""
        fastest = max((speed for _, speed in self._speeds), key=abs, default=0.0)
        if abs(fastest) < SLOWEST_FLICK or self.place.fastener.binds_at < math.inf:
            return 0.0
        return clamp(FLICK_GEARING * fastest, -FASTEST_SPIN, FASTEST_SPIN)

    def begin_frame(self) -> None:
        hand, spin, context = self.hand, self.place.spin, self._context
        more = 0.0 if hand.jumped else hand.twist_about(self.place.seat.z_axis)
        if hand.jumped:
            self._pinched_at = self.place.mount_point.locate(hand.pose.position)
        self._before = self._wanted
        self._wanted = clamp(self._wanted + more, spin - FINGER_SLIP, spin + FINGER_SLIP)
        # On a crooked nut the fingers slide, where twist after twist would knock it further on.
        fastener, sign = self.place.fastener, self.place.tightening_sign
        room = fastener.binds_at - fastener.angle
        self._wanted = spin + sign * min(sign * (self._wanted - spin), room)
        self._speeds.append((context.time_s, more / max(context.elapsed, STEP)))
        while not 0.0 <= context.time_s - self._speeds[0][0] <= FLICK_TIME:
            self._speeds.popleft()

    def remove(self) -> None:
        self._fingers.remove()
        self.hand.holding = None
        super().remove()

    def _before_step(self, share: float) -> None:
        place = self.place
        wanted = self._before + (self._wanted - self._before) * share
        tightening = (wanted - place.spin) * place.tightening_sign > 0
        self._fingers.limit = FINGER_TORQUE if tightening else UNDOING_TORQUE
        self._fingers.aim(place.seat.turned(wanted))
        place.resist(tightening)


class FreeSpin(Turning):
    """A fastener that runs on by itself, until it slows, binds, or reaches an end of its thread."""

    def __init__(self, place: LivePlace, speed: float) -> None:
        super().__init__(place)
        self._speed, self._sign = abs(speed), 1 if speed > 0 else -1
        self._tightening = self._sign == place.tightening_sign

    @property
    def stopped(self) -> bool:
        return self._speed <= 0.0

    def _before_step(self, share: float) -> None:
        fastener, step = self.place.fastener, self._context.world.step_time
        at_the_end = fastener.phase is Phase.ATTACHMENT and not self._tightening
        seated = self._tightening and fastener.angle >= fastener.relief
        if at_the_end or seated or fastener.resistance(self._tightening) > RUNDOWN_DRAG:
            self._speed = 0.0
        self._speed = max(self._speed - SPIN_DECAY * step, 0.0)
        to_seat = (fastener.relief - fastener.angle) / step + 0.01 if self._tightening else math.inf
        self.place.run(self._sign * clamp(to_seat, 0.0, self._speed), UNDOING_TORQUE)
