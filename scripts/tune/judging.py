"""Puts attempts to the sandbox's own rules, under a whole grid of tolerances at once."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from ...models.geometry.docking import Flags, Floats, LugApproach, MountApproach, Offset, Tolerance
from ...models.geometry.pose import Pose, Vec, Z
from ...models.hands.catching_up import CAUGHT_UP, gap_between, share_left
from ...sim.assembly.docking import SWITCH_MARGIN
from ...sim.engine import CLOSING_SHARE, STEP
from .attempts import Attempts, ControllerTrack, as_pose, normalised, stacked
from .setups import NOWHERE, PERIOD, AttemptKind, HeldThing, Pair

Indices = NDArray[np.int16]
STEPS = round(PERIOD / STEP)


class Outcomes(NamedTuple):
    """Which place each attempt seated on, and in which frame. Attempts are the last dimension."""

    places: Indices
    frames: Indices

    def within(self, frames: int) -> Indices:
        return np.where(self.frames < frames, self.places, NOWHERE).astype(np.int16)


def counted(kind: AttemptKind, places: Indices) -> Flags:
    """Whether each attempt is a success, if it was deliberate, or else an accident."""
    if kind is AttemptKind.DELIBERATE:
        return np.asarray(places == 0)
    return places > 0 if kind is AttemptKind.NEIGHBOUR else places >= 0


class Bits:
    """Flags for each attempt, 64 to a word. They combine with ordinary flags."""

    __array_ufunc__ = None  # so that NumPy leaves `flags & bits` to this class

    def __init__(self, packed: NDArray[np.uint64]) -> None:
        self.packed = packed

    @classmethod
    def of(cls, flags: Any) -> "Bits":
        if isinstance(flags, Bits):
            return flags
        packed = np.packbits(flags if np.ndim(flags) else [flags] * 64, axis=-1)
        words = np.zeros((*packed.shape[:-1], 8 * math.ceil(packed.shape[-1] / 8)), np.uint8)
        words[..., : packed.shape[-1]] = packed
        return cls(words.view(np.uint64))

    def __and__(self, other: Any) -> "Bits":
        return Bits(self.packed & Bits.of(other).packed)

    __rand__ = __and__

    def __or__(self, other: Any) -> "Bits":
        return Bits(self.packed | Bits.of(other).packed)

    def __invert__(self) -> "Bits":
        return Bits(~self.packed)

    def count(self) -> NDArray[np.int64]:
        counts: NDArray[np.int64] = np.bitwise_count(self.packed).sum(axis=-1, dtype=np.int64)
        return counts


class Grid(Tolerance):
    """Tolerances that broadcast with each other, and with one more dimension of attempts. Its
    answers are `Bits`, since following them through every frame is most of screening's work."""

    def _under(self, length: Floats, tilt: Floats, share: float) -> Any:
        return Bits.of(length < share * self.distance) & (tilt < share * self.angle)


def judge(attempts: Attempts, tolerance: Tolerance) -> Outcomes:
    places = np.full(attempts.let_go.shape[1], NOWHERE, np.int16)
    frames = np.full_like(places, len(attempts.let_go))
    for frame, near, seats in seatings(attempts, tolerance):
        places[seats], frames[seats] = near[seats], frame
    return Outcomes(places, frames)


def seatings(attempts: Attempts, tolerance: Tolerance) -> Iterator[tuple[int, Indices, Any]]:
    """Each frame's number, the place that each attempt is nearest, and which go on in it."""
    setup = attempts.setup
    *tips, catching_up = trail(attempts.hand, setup.hold, setup.corners, setup.face)
    if setup.pair is Pair.ENGAGEMENT:  # lugs aren't sought while the wrench catches up
        frames = np.arange(len(catching_up))[:, None]
        seen = np.maximum.accumulate(np.where(catching_up, 0, frames))[..., None]
        tips = [np.take_along_axis(each, seen, 0) for each in tips]
    positions, axes, meant_positions, meant_axes = tips
    near = _nearest_places(setup.places, positions)
    if attempts.other and setup.other:
        places, place_axes, *_ = trail(attempts.other, setup.other, (), math.inf)
    else:
        places = np.array([pose.position for pose in setup.places.values()])[near]
        place_axes = np.broadcast_to(Z, places.shape)

    offsets = map(Offset.between, positions, axes, places, place_axes)
    start = next(offsets)
    lug, part = LugApproach(tolerance, start), MountApproach(tolerance)
    waiting: Any = np.True_
    for frame, offset in enumerate(offsets, start=1):
        same = near[frame] == near[frame - 1]
        if not same.all():  # a new place is a new approach
            lug.candidate, lug.aligned = lug.candidate & same, lug.aligned & same
            part.candidate = part.candidate & same
        if setup.pair is Pair.ENGAGEMENT:
            meant = Offset.between(meant_positions[frame], meant_axes[frame], places[frame], Z)
            seats = lug.update(offset, meant)
        else:
            seats = part.update(offset, attempts.let_go[frame]) & ~attempts.let_go[frame - 1]
        yield frame, near[frame], seats & waiting
        waiting = ~seats & waiting


def _nearest_places(places: dict[str, Pose], positions: Floats) -> Indices:
    """As the sandbox chooses: between two, the present one keeps it."""
    near, each = np.zeros(positions.shape[:2], np.int16), np.arange(positions.shape[1])
    points = np.array([pose.position for pose in places.values()])
    for frame, at in enumerate(positions if len(places) > 1 else ()):
        apart = cdist(at, points)
        if frame:
            apart[each, near[frame - 1]] -= SWITCH_MARGIN
        near[frame] = apart.argmin(axis=1)
    return near


class Trail(NamedTuple):
    """The tip as the rules find it at the start of each frame. `meant` is where the hand would
    have it, were nothing in the way."""

    positions: Floats
    axes: Floats
    meant_positions: Floats
    meant_axes: Floats
    catching_up: Flags


def trail(hand: ControllerTrack, hold: HeldThing, corners: tuple[Vec, ...], face: float) -> Trail:
    """The stand-in for physics: how a held thing trails its hand, and stops at the work.

    Confirming in the full sandbox is the check on it.
    """
    wanted = as_pose(hand.positions, hand.orientations) @ hold.hand_in_tip.inverse()
    asked = np.stack([*wanted.position, *wanted.orientation], axis=1)  # by frame, coordinate
    poses, goals = np.empty_like(asked), np.empty_like(asked)
    catching_up = np.empty_like(hand.tracked)
    pose, goal, trusted = asked[0].copy(), asked[0], asked[0]
    behind, velocity, gap = np.zeros_like(pose), np.zeros_like(pose[:3]), np.zeros_like(pose[0])
    was_tracked, most = hand.tracked[0], hold.acceleration * STEP**2
    for frame, tracked in enumerate(hand.tracked):
        poses[frame], goals[frame], catching_up[frame] = pose, goal, gap > CAUGHT_UP
        # A lost hand stays where it was, and the thing catches up with it where it is found.
        found, was_tracked = tracked & ~was_tracked, tracked
        trusted = np.where(tracked, asked[frame], trusted)
        if found.any():
            behind[:, found] = lost = (goal - trusted)[:, found]
            shift, half_turn = (np.linalg.norm(part, axis=0) for part in (lost[:3], lost[3:]))
            gap[found] = gap_between(shift, 2 * half_turn, hold.reach)
        left = share_left(gap, PERIOD)
        behind, gap = behind * left, gap * left
        before, goal = goal, trusted + behind

        deepest = face - _depth_beyond(pose[3:], corners)
        for step in range(1, STEPS + 1):  # velocities are in metres a step
            closing = CLOSING_SHARE * (before + step / STEPS * (goal - before) - pose)
            velocity += (closing[:3] - velocity).clip(-most, most)
            velocity[2] = np.minimum(velocity[2], deepest - pose[2])
            pose[:3] += velocity
            pose[3:] += closing[3:]
    return Trail(*_places_and_axes(poses), *_places_and_axes(goals), catching_up)


def _places_and_axes(poses: Floats) -> tuple[Floats, Floats]:
    x, y, z, w = np.moveaxis(poses[:, 3:], 1, 0)
    axes = normalised(stacked([x * z + w * y, y * z - w * x, (w * w + z * z - x * x - y * y) / 2]))
    return np.moveaxis(poses[:, :3], 1, 2), axes


def _depth_beyond(orientations: Floats, corners: tuple[Vec, ...]) -> Floats | float:
    """How far beyond the tip its deepest corner is."""
    if not corners:
        return -math.inf
    x, y, z, w = orientations / np.linalg.norm(orientations, axis=0)
    inward = np.array([2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)])
    deepest: Floats = (np.array(corners) @ inward).max(axis=0)
    return deepest
