"""Attempts as the controllers report them: a path for each, with tremor and tracking's faults.

Arrays run over frames and then attempts, in a setup's frame.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from ...models.config.tuning import NoiseConfig
from ...models.geometry.docking import Flags, Floats
from ...models.geometry.pose import ORIGIN, Pose, Z
from ...sim.operator.noise import WAVES, NoiseBand, bands, left_by_watching
from .setups import PERIOD, AttemptKind, AttemptSetup, HeldThing, Pair

STAND_OFF = 0.08  # m in front of the place, where every attempt begins
PUSH_PAST = 0.01  # m; nothing stops a hand in VR
REACTION = 0.25  # s that a try is held for, before it is seen to have failed
TRIES = 3
RETRY_SHARE = 0.6  # of the last try's error
RETRY_GAP = 0.04
BACK_OFF_TIME = 0.3
HOVER_TIME = 1.0
PASS_LENGTH, PASS_TIME = 0.3, 0.6
HIGHEST_HANDLE = math.radians(45)  # above the horizontal


class Paths:
    """Where the tip would go in each attempt of a batch, with perfect tracking and a steady hand.

    Errors of aim are drawn here. `positions` and `tilts`, which are rotation vectors, have an array
    for each frame. `twists` are about the way on, and `let_go` is the frame in which each pinch
    opens. The first try lasts `first_try` frames.
    """

    def __init__(
        self, setup: AttemptSetup, kind: AttemptKind, random: np.random.Generator, count: int
    ) -> None:
        self._setup, self._random, self._count = setup, random, count
        self._noise, self._tune = setup.config.noise, setup.config.tune
        self.twists = -random.uniform(0.0, HIGHEST_HANDLE, count)
        self._miss = self._scatter(self._noise.aim)
        self._tilt = self._scatter(self._noise.aim_angle)
        self._depth = random.normal(0.0, self._noise.aim / math.sqrt(2), count)
        self.let_go = np.full(count, math.inf)
        self.positions: list[Floats] = []
        self.tilts: list[Floats] = []
        {
            AttemptKind.DELIBERATE: self._deliberate,
            AttemptKind.PASSING: self._passing,
            AttemptKind.HOVERING: self._hovering,
            AttemptKind.CROOKED: self._crooked,
            AttemptKind.NEIGHBOUR: self._neighbour,
        }[kind]()
        self.first_try = len(self.positions)
        if kind is AttemptKind.DELIBERATE:
            self._try_again()

    def _deliberate(self) -> None:
        """Pushes home. Every second part is let go instead."""
        tune, uniform = self._tune, self._random.uniform
        lets_go = (np.arange(self._count) % 2 == 1) & (self._setup.pair is Pair.MOUNT)
        gap = np.where(lets_go, uniform(0.0, tune.let_go_gap, self._count), -PUSH_PAST)
        careless = lets_go * uniform(0.0, tune.let_go_angle, self._count)
        self._push(self._tilt + _around(self._bearings(), careless), gap)
        self.let_go[lets_go] = len(self.positions)
        self._wait(REACTION)

    def _try_again(self) -> None:
        """Each time more carefully."""
        for retry in range(1, TRIES):
            miss = self._scatter(self._noise.aim * RETRY_SHARE**retry)
            tilt = self._scatter(self._noise.aim_angle * RETRY_SHARE**retry)
            self._move(_at(miss, RETRY_GAP), BACK_OFF_TIME, tilt)
            self._move(_at(miss, -PUSH_PAST), self._tune.push_time * 2 / 3)
            self._wait(REACTION)

    def _passing(self) -> None:
        """Swoops by, lined up: a socket right across the nut, a part level with the mount."""
        bearing = self._bearings()
        if self._setup.pair is Pair.ENGAGEMENT:
            gap = self._random.uniform(0.0, self._setup.head_height, self._count)
            lowest = _at(self._miss, gap)
        else:
            beside = _around(bearing + math.pi / 2, self._tune.clearance)
            lowest = _at(self._miss + beside, self._depth)
        along = np.linspace(-1.0, 1.0, round(PASS_TIME / PERIOD))[:, None, None]
        rise = along**2 * np.array([0.0, 0.0, -STAND_OFF])
        self.positions = list(lowest + along * _around(bearing, PASS_LENGTH / 2) + rise)
        self.tilts = [self._tilt] * len(along)

    def _hovering(self) -> None:
        """Waits, lined up, on a dome over the place: in front, or beside it and outward."""
        tune, slope = self._tune, self._random.uniform(0.0, math.pi / 2, self._count)
        outward = -math.pi / 2 + self._bearings(math.pi / 4)
        spot = self._miss + _around(outward, tune.clearance * np.sin(slope))
        self._start(spot, self._tilt)
        self._move(_at(spot, tune.hover_gap * np.cos(slope) + self._depth), tune.push_time)
        self._wait(HOVER_TIME)

    def _crooked(self) -> None:
        """A wrench leans its handle away from the wheel, since the tyre is in the other way."""
        spread = math.radians(80) if self._setup.hold.is_tool else math.pi
        about = self.twists + math.pi / 2 + self._bearings(spread)
        self._push(self._tilt + _around(about, self._tune.crooked_angle), -PUSH_PAST)
        self._wait(REACTION)

    def _neighbour(self) -> None:
        """Moves on from the next lug and pushes too soon. Where it lands stands in for aim."""
        last = np.tile(list(self._setup.places.values())[1].position, (self._count, 1))
        short = last * (1.0 - self._tune.neighbour_share)
        self._start(last, self._tilt)
        self._move(_at(short, STAND_OFF), BACK_OFF_TIME)
        self._move(_at(short, -PUSH_PAST), self._tune.push_time)
        self._wait(REACTION)

    def _push(self, tilt: Floats, gap: float | Floats) -> None:
        """From roughly in front of the place, closing on where the hand takes it to be."""
        self._start(self._miss + self._scatter(self._noise.aim), tilt)
        self._move(_at(self._miss, gap), self._tune.push_time)

    def _start(self, sideways: Floats, tilt: Floats) -> None:
        self.positions, self.tilts = [_at(sideways, STAND_OFF)], [tilt]

    def _move(self, position: Floats, seconds: float, tilt: Floats | None = None) -> None:
        """With least jerk, which is how people reach."""
        count = max(round(seconds / PERIOD), 1)
        time = np.arange(1, count + 1) / count
        shares = time**3 * (10 - 15 * time + 6 * time**2)
        tilt = self.tilts[-1] if tilt is None else tilt
        for track, end in ((self.positions, position), (self.tilts, tilt)):
            track += [track[-1] + share * (end - track[-1]) for share in shares]

    def _wait(self, seconds: float) -> None:
        self._move(self.positions[-1], seconds)

    def _scatter(self, rms: float) -> Floats:
        """Normal errors across the way on."""
        return _at(self._random.normal(0.0, rms / math.sqrt(2), (self._count, 3)), 0.0)

    def _bearings(self, spread: float = math.pi) -> Floats:
        return self._random.uniform(-spread, spread, self._count)


def _at(sideways: Floats, gap: float | Floats) -> Floats:
    points = sideways.copy()
    points[:, 2] = -gap
    return points


def _around(bearing: Floats, size: float | Floats) -> Floats:
    return np.stack([size * np.cos(bearing), size * np.sin(bearing), 0.0 * bearing], axis=-1)


class ControllerTrack(NamedTuple):
    """What one controller reports, by frame and then attempt, in a setup's frame."""

    positions: Floats
    orientations: Floats
    tracked: Flags


@dataclass(frozen=True)
class Attempts:
    """A batch of one kind. `hand` makes each, and `other` holds the tool if the place is on it."""

    setup: AttemptSetup
    kind: AttemptKind
    hand: ControllerTrack
    other: ControllerTrack | None
    let_go: Flags
    first_try: int  # frames


def make_attempts(
    setup: AttemptSetup, kind: AttemptKind, count: int, seed: tuple[int, ...]
) -> Attempts:
    random = np.random.default_rng([*seed, *f"{setup.pair} {kind}".encode()])
    paths = Paths(setup, kind, random, count)
    positions, tilts = np.array(paths.positions), np.array(paths.tilts)
    tip = turned(tilts, positions) @ turned(paths.twists[:, None] * np.array(Z))
    noise = _TrackingNoise(setup.config.noise, random, positions.shape)
    hand = noise.report(tip, setup.hold)
    other = noise.report(Pose(), setup.other) if setup.other else None
    # The trigger of a controller that is lost isn't read until it is found.
    opened = (np.arange(len(positions))[:, None] >= paths.let_go) & hand.tracked
    return Attempts(setup, kind, hand, other, np.logical_or.accumulate(opened), paths.first_try)


def joined(batches: list[Attempts]) -> Attempts:
    def track(tracks: list[Any]) -> Any:
        return tracks[0] and ControllerTrack(*map(np.hstack, zip(*tracks, strict=True)))

    hand, other = track([b.hand for b in batches]), track([b.other for b in batches])
    let_go = np.hstack([batch.let_go for batch in batches])
    return replace(batches[0], hand=hand, other=other, let_go=let_go)


class _TrackingNoise:
    """The scripted operator's noise, on arrays, and spikes and dropouts too."""

    def __init__(
        self, noise: NoiseConfig, random: np.random.Generator, shape: tuple[int, ...]
    ) -> None:
        self._noise, self._random, self._shape = noise, random, shape
        self._time_s = np.arange(shape[0]) * PERIOD

    def report(self, tip: Pose, hold: HeldThing) -> ControllerTrack:
        """The error in angle turns about the hand, so a long tool's tip moves with it."""
        noise, random = self._noise, self._random
        error = noise.jitter * random.normal(size=self._shape)
        error += sum(band.shift * self._waves(band) for band in bands(noise) if band.shift)
        spikes = self._happen(noise.spike_rate)[..., None]
        error += spikes * noise.spike * normalised(random.normal(size=self._shape))
        lean = sum((b.lean * self._waves(b) for b in bands(noise) if b.lean), np.zeros(self._shape))
        hand = tip @ hold.hand_in_tip @ turned(lean)

        begun = np.cumsum(self._happen(noise.dropout_rate), axis=0)
        frames = round(noise.dropout / PERIOD)
        ended = np.pad(begun, ((frames, 0), (0, 0)))[: len(begun)]
        positions = stacked(hand.position) + error
        return ControllerTrack(positions, stacked(hand.orientation), begun == ended)

    def _happen(self, rate: float) -> Flags:
        """Never in the first frame, which is where the attempt is set up."""
        chance = np.where(self._time_s > 0.0, rate * PERIOD, 0.0)
        return self._random.random(self._shape[:2]) < chance[:, None]

    def _waves(self, band: NoiseBand) -> Floats:
        """What watching leaves of noise with an RMS of one on each axis."""
        shares = np.arange(WAVES)[:, None, None] + self._random.random((WAVES, *self._shape[1:]))
        frequencies = band.frequency(shares / WAVES)
        sizes = math.sqrt(2 / WAVES) * np.abs(left_by_watching(frequencies, self._noise))
        phases = self._random.uniform(0.0, math.tau, frequencies.shape)
        single = np.float32  # whose sines are ten times as quick, and true to a micrometre
        time_s = self._time_s.astype(single)[:, None, None, None]
        angles = (math.tau * frequencies).astype(single) * time_s + phases.astype(single)
        waves: Floats = (sizes.astype(single) * np.sin(angles)).sum(axis=1)
        return waves


def as_pose(positions: Floats, orientations: Floats) -> Pose:
    """Many poses in one, from arrays with the coordinates in their last dimension."""
    parts: Any = (tuple(np.moveaxis(each, -1, 0)) for each in (positions, orientations))
    return Pose(*parts)


def stacked(coordinates: Any) -> Floats:
    """A position, axis or orientation of such a pose, as one array again."""
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1)


def turned(turns: Floats, positions: ArrayLike = ORIGIN) -> Pose:
    """Such a pose, from rotation vectors."""
    quaternions = Rotation.from_rotvec(turns.reshape(-1, 3)).as_quat()
    return as_pose(np.asarray(positions), quaternions.reshape(*turns.shape[:-1], 4))


def normalised(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return unit
