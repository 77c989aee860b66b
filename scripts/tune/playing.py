"""Plays an attempt's hands through `Sandbox.step`, in a sandbox of its own."""

import math
from collections.abc import Iterator

import numpy as np

from ...models.events import AttachmentAdded, Event, LugEngaged, PhaseChanged
from ...models.inputs import Hand, InputFrame
from ...models.pose import Pose, smoothstep
from ...sim import Sandbox
from ...sim.docking import SNAP_TIME
from .attempts import Attempts, Controller
from .judging import Outcomes
from .rigs import Hold
from .terms import NOWHERE, PERIOD

IDLE = Hand(Pose((-0.5, -0.3, 1.0)))
LIFT = Pose((0.0, 0.0, 0.15))
RUN_UP = 0.1  # m further out, from where a held thing is brought to the start
LEG_FRAMES = (6, 16, 8)  # lifting, crossing the room, and running up
SETTLED = 0.0005  # m
LONGEST_SETTLING = round(2 / PERIOD)
ELSEWHERE = 999  # as the index of a place that screening doesn't have


def play(attempts: Attempts) -> Outcomes:
    """What came of each first try, under the tolerances of the rig's configuration."""
    count = attempts.let_go.shape[1]
    results = np.array([_play_one(attempts, index) for index in range(count)], np.int16)
    return Outcomes(results[:, 0], results[:, 1])


class _Player:
    """One hand: it fetches what it holds from the bench, and then does as the attempt says."""

    def __init__(
        self, box: Sandbox, frame: Pose, hold: Hold, controller: Controller, index: int
    ) -> None:
        self._box, self._hold = box, hold
        positions, orientations = controller.positions[:, index], controller.orientations[:, index]
        poses = map(Pose, positions.tolist(), orientations.tolist())
        self._poses = [frame @ pose for pose in poses]
        self._tracked = controller.tracked[:, index].tolist()
        self._run_up = frame @ Pose((0.0, 0.0, -RUN_UP)) @ frame.inverse() @ self._poses[0]

    def fetch(self) -> Iterator[Hand]:
        start = self._box.site(self._hold.grip)
        yield Hand(start)
        yield self._holding(start)
        for end, frames in zip(
            (LIFT @ start, self._run_up, self._poses[0]), LEG_FRAMES, strict=True
        ):
            for frame in range(1, frames + 1):
                yield self._holding(start.toward(end, smoothstep(frame / frames)))
            start = end

    @property
    def ready(self) -> bool:
        wanted = self._poses[0] @ self._hold.hand_in_tip.inverse()
        return math.dist(self._box.site(self._hold.tip).position, wanted.position) < SETTLED

    def at(self, frame: int, let_go: bool = False) -> Hand:
        return self._holding(self._poses[frame], not let_go, self._tracked[frame])

    def _holding(self, pose: Pose, closed: bool = True, tracked: bool = True) -> Hand:
        grabs = self._hold.is_wrench
        return Hand(pose, float(closed and grabs), float(closed and not grabs), tracked)


def _play_one(attempts: Attempts, index: int) -> tuple[int, int]:
    rig = attempts.rig
    with Sandbox(rig.config) as box:
        hand = _Player(box, rig.frame, rig.hold, attempts.hand, index)
        other = None
        if rig.other and attempts.other:
            other = _Player(box, rig.frame, rig.other, attempts.other, index)

        def step(right: Hand, left: Hand) -> str | None:
            events = box.step(InputFrame(box.sample.time_s + PERIOD, left, right))
            return next(filter(None, map(_seated_on, events)), None)

        def frame(number: int) -> str | None:
            right = hand.at(number, bool(attempts.let_go[number, index]))
            return step(right, other.at(number) if other else IDLE)

        for left in other.fetch() if other else ():
            step(IDLE, left)
        for right in hand.fetch():
            step(right, other.at(0) if other else IDLE)
        for _ in range(LONGEST_SETTLING):
            frame(0)
            if hand.ready and (other is None or other.ready):
                break

        # A nut tells that it has started only when it has eased on.
        late = 0 if rig.other or rig.hold.is_wrench else math.ceil(SNAP_TIME / PERIOD) + 1
        last, names = attempts.first_try - 1, list(rig.places)
        for number in range(1, last + 1 + late):
            if place := frame(min(number, last)):
                return names.index(place) if place in names else ELSEWHERE, number - late
    return NOWHERE, last


def _seated_on(event: Event) -> str | None:
    if isinstance(event, LugEngaged | PhaseChanged):
        return event.lug
    return event.parent if isinstance(event, AttachmentAdded) else None
