"""The operator's body: two hands that move smoothly, and ears for events."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from ...models import layout as room
from ...models.config.tuning import NoiseConfig
from ...models.enums import Side
from ...models.events import Event
from ...models.geometry.pose import (
    Pose,
    X,
    Z,
    about,
    add,
    angle_between,
    multiply,
    normalised,
    smoothstep,
)
from ...models.hands.inputs import Hand, InputFrame
from ..sandbox import Sandbox
from .noise import HandNoise

Frames = Iterator[InputFrame]

HAND_SPEED = 0.8  # m/s, on average over a move
WRIST_SPEED = 3.5  # rad/s
NO_NOISE = NoiseConfig(jitter=0, tremor=0, tracking_angle=0, aim=0, aim_angle=0)
THUMB_UP = about(X, math.radians(150))
RESTING = {
    Side.LEFT: Pose((-0.25, 0.1, 1.0), THUMB_UP),
    Side.RIGHT: Pose((0.22, 0.1, 1.0), THUMB_UP),
}
LOOKING_AT_THE_WHEEL = Pose(room.EYES, multiply(about(Z, 0.1), about(X, math.radians(60))))


class OperatorStuckError(RuntimeError):
    """The operator tried several times, and couldn't do what it was asked."""


class Puppet:
    """Each movement is a generator of frames, and each frame must be stepped before the next is
    asked for. `hands` is where the hands mean to be; noise is added on the way out."""

    def __init__(self, box: Sandbox, seed: int, rate_hz: float, steady: bool) -> None:
        self.box, self.random, self.period = box, Random(seed), 1 / rate_hz
        noise = NO_NOISE if steady else box.config.noise
        self.noise = {side: HandNoise(noise, self.random) for side in Side}
        self.hands = {side: Hand(pose) for side, pose in RESTING.items()}
        self.time_s = box.sample.time_s
        self._counts: dict[type[Event], int] = {}
        box.subscribe(self._hear)

    def expects(self, *kinds: type[Event]) -> Callable[[], bool]:
        """A test of whether any of these events has come since now."""

        def count() -> int:
            return sum(self._counts.get(kind, 0) for kind in kinds)

        before = count()
        return lambda: count() > before

    def frame(self) -> InputFrame:
        self.time_s += self.period
        left, right = (
            Hand(
                self.noise[side].disturb(hand.pose, self.time_s),
                hand.grab,
                hand.pinch,
                hand.tracked,
            )
            for side, hand in self.hands.items()
        )
        return InputFrame(self.time_s, left, right, LOOKING_AT_THE_WHEEL)

    def wait(self, seconds: float) -> Frames:
        for _ in range(max(round(seconds / self.period), 1)):
            yield self.frame()

    def press(self, side: Side, grab: float = 0.0, pinch: float = 0.0) -> Frames:
        """Sets both buttons; with neither, opens the hand."""
        self.hands[side] = replace(self.hands[side], grab=grab, pinch=pinch)
        yield from self.wait(0.08)

    def put(self, side: Side, pose: Pose) -> None:
        hand = self.hands[side]
        pose = Pose(pose.position, normalised(pose.orientation))  # rounding compounds, move by move
        self.hands[side] = Hand(pose, hand.grab, hand.pinch, hand.tracked)

    def follow(
        self,
        side: Side,
        path: Callable[[float], Pose],
        seconds: float,
        until: Callable[[], bool] = bool,
    ) -> Frames:
        """Takes a hand along a path from 0 to 1, at an even rate."""
        count = max(round(seconds / self.period), 1)
        for index in range(1, count + 1):
            if until():
                return
            self.put(side, path(index / count))
            yield self.frame()

    def move(
        self,
        side: Side,
        target: Pose,
        site: str | None = None,
        seconds: float | None = None,
        until: Callable[[], bool] = bool,
    ) -> Frames:
        """Moves a hand to a pose or, by eye, brings a site on what it holds there."""
        hand = self.hands[side].pose
        start = self.box.site(site) if site else hand
        hand_in_site = start.inverse() @ hand
        seconds = seconds or 0.15 + max(
            math.dist(start.position, target.position) / HAND_SPEED,
            angle_between(start.orientation, target.orientation) / WRIST_SPEED,
        )

        def path(share: float) -> Pose:
            return start.toward(target, smoothstep(share)) @ hand_in_site

        yield from self.follow(side, path, seconds, until)

    def shift(self, side: Side, way: tuple[float, float, float], distance: float) -> Frames:
        pose = self.hands[side].pose
        yield from self.move(side, Pose(add(pose.position, way, distance), pose.orientation))

    def turn(
        self,
        side: Side,
        axis: Pose,
        angle: float,
        speed: float,
        until: Callable[[], bool] = bool,
    ) -> Frames:
        """Turns a hand about a frame's +Z at a steady speed, in radians and rad/s."""
        held = axis.inverse() @ self.hands[side].pose
        seconds = abs(angle) / speed
        yield from self.follow(
            side, lambda share: axis.turned(angle * share) @ held, seconds, until
        )

    def _hear(self, event: Event) -> None:
        self._counts[type(event)] = self._counts.get(type(event), 0) + 1
