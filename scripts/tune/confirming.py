"""Fresh attempts, each judged twice: by screening, and by the full sandbox."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...analysis.workers import Progress, batches, in_parallel, paced
from ...models.config import Config
from ...models.errors import InputError
from ...models.events import AttachmentAdded, Event, LugEngaged, PhaseChanged
from ...models.geometry.docking import Tolerance
from ...models.geometry.pose import Pose, add, angle_between
from ...models.hands.inputs import Hand, InputFrame
from ...models.scene import compile_scene
from ...sim import Sandbox
from ...sim.assembly.docking import SNAP_TIME
from ...sim.operator.paths import reach
from .attempts import Attempts, ControllerTrack, make_attempts
from .judging import Indices, Outcomes, counted, judge
from .screening import Rate
from .setups import NOWHERE, PERIOD, AttemptKind, AttemptSetup, HeldThing, Pair, setups_for

ROUND = 20  # attempts of each kind, between looks at whether the answer is clear
CONFIRMING = 1  # keeps these seeds apart from screening's
LEAST_AGREEMENT = 0.98
SURELY_ABOVE = 0.96  # which takes 100 of 100, 198 of 200 or 295 of 300
IDLE = Hand(Pose((-0.5, -0.3, 1.0)))
LIFT = 0.15
RUN_UP = 0.1  # m further out, from where a held thing is brought to the start
FETCHING_SPEED = 4.0  # m/s; brisk, since fetching is no part of the attempt
FEWEST_FRAMES = 9  # of one move in fetching
SETTLED = 0.004  # m; a heavy wrench sags
SHORTEST_SETTLING = 4  # frames
LONGEST_SETTLING = round(2 / PERIOD)


@dataclass(frozen=True)
class Confirmation:
    """How a pair of tolerances fared in the full sandbox, beside screening's forecast.

    `screened` and `simulated` have, by kind, the index of the place that each first try seated on:
    0 for the one aimed at, and −1 for none.
    """

    config: Config
    pair: Pair
    screened: dict[str, Indices]
    simulated: dict[str, Indices]

    @property
    def agreement(self) -> Rate:
        same = np.hstack([self.screened[kind] == self.simulated[kind] for kind in self.screened])
        return Rate(np.asarray(same.sum()), len(same))

    @property
    def success(self) -> Rate:
        return self._rate(AttemptKind.DELIBERATE)

    @property
    def accidents(self) -> dict[str, Rate]:
        return {kind: self._rate(kind) for kind in self.simulated if kind != AttemptKind.DELIBERATE}

    @property
    def is_clear(self) -> bool:
        """Whether the agreement is so good, or so bad, that more attempts would tell nothing."""
        rate = self.agreement
        good = rate.value >= LEAST_AGREEMENT and rate.low >= SURELY_ABOVE
        return bool(good or rate.high < LEAST_AGREEMENT)

    @property
    def contradictions(self) -> list[str]:
        """Why the values aren't to be trusted. A rate counts only if its whole interval misses."""
        tune, agreement, found = self.config.tune, self.agreement, []
        if agreement.value < LEAST_AGREEMENT:
            found.append(f"screening and the sandbox agreed on only {agreement.tally} attempts")
        if self.success.high < tune.target_success_rate:
            found.append(f"only {self.success.tally} deliberate attempts seated in the sandbox")
        for kind, rate in self.accidents.items():
            if rate.low >= tune.target_false_rate:
                found.append(f"{rate.tally} {kind} attempts seated in the sandbox")
        return [f"{self.pair}: {each}" for each in found]

    def _rate(self, kind: str) -> Rate:
        places = self.simulated[kind]
        return Rate(np.asarray(counted(AttemptKind(kind), places).sum()), len(places))


def confirm(
    pair: str,
    config: Config | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Confirmation:
    """Tries the configuration's own tolerances for `"mount"` or `"engagement"`, until the answer
    is clear or `tune.confirming_attempts` are used up."""
    pair, config = Pair.named(pair), config or Config()
    if not config.tune.confirming_attempts:
        raise InputError("tune.confirming_attempts = 0: confirming needs 1 or more")
    scene = compile_scene(config)
    setups = setups_for(scene, pair)
    screened, simulated = ({str(kind): np.empty(0, np.int16) for kind in setups} for _ in range(2))
    left, tolerance = 1.0, pair.tolerance(scene)  # each round takes half of the bar that is left
    for number, count in batches(config.tune.confirming_attempts, ROUND):
        seeds, left = (seed, CONFIRMING, number), left / 2
        jobs = [(setup, kind, count, seeds, tolerance) for kind, setup in setups.items()]
        for kind, judged, played in in_parallel(_judge_twice, jobs, workers, paced(progress, left)):
            screened[kind] = np.append(screened[kind], judged)
            simulated[kind] = np.append(simulated[kind], played)
        if (found := Confirmation(config, pair, screened, simulated)).is_clear:
            break
    if progress:
        progress(left)
    return found


def _judge_twice(
    setup: AttemptSetup, kind: AttemptKind, count: int, seed: tuple[int, ...], tolerance: Tolerance
) -> tuple[AttemptKind, Indices, Indices]:
    attempts = make_attempts(setup, kind, count, seed)
    return kind, judge(attempts, tolerance).within(attempts.first_try), play(attempts).places


def play(attempts: Attempts) -> Outcomes:
    """What came of each first try, under the tolerances of the setup's configuration."""
    setup, count = attempts.setup, attempts.let_go.shape[1]
    results: list[tuple[int, int]] = []
    while (first := len(results)) < count:
        with Sandbox(setup.config) as box:  # it serves until something goes on, or is let go
            for index in range(first, count):
                if not (result := _play_one(box, attempts, index, fetches=index == first)):
                    break
                results.append(result)
                if attempts.let_go[-1, index] or result[0] != NOWHERE:
                    break
        if len(results) == first:
            raise InputError(
                f"a hand can't bring {setup.hold.tip} to where an attempt starts, with this wrench "
                "and these places; set tune.confirming_attempts = 0 to screen without confirming"
            )
    return Outcomes(*np.array(results, np.int16).T)


class _FetchingHand:
    """One hand: it fetches what it holds from the bench, and then does as the attempt says."""

    def __init__(
        self, box: Sandbox, frame: Pose, hold: HeldThing, controller: ControllerTrack, index: int
    ) -> None:
        self._box, self._hold = box, hold
        positions, orientations = controller.positions[:, index], controller.orientations[:, index]
        poses = map(Pose, positions.tolist(), orientations.tolist())
        self._poses = [frame @ pose for pose in poses]
        self._tracked = controller.tracked[:, index].tolist()
        self._start = self._poses[0] @ hold.hand_in_tip.inverse()
        self._way_on = frame.z_axis

    def fetch(self) -> Iterator[Hand]:
        """Up and back from the bench, across in front of the work, and in."""
        hand_in_tip, grip = self._hold.hand_in_tip, self._box.site(self._hold.grip)
        yield Hand(grip)
        yield self._holding(grip)
        start = grip @ hand_in_tip.inverse()
        (x, y, z), run_up = start.position, self._backed_off(self._start)
        lifted = Pose((x, min(y, run_up.position[1]), z + LIFT), start.orientation)
        yield from self._through(start, lifted, run_up, self._start)

    def come_back(self) -> Iterator[Hand]:
        """Straight out from where the last attempt ended, and round to the start."""
        tip = self._box.site(self._hold.tip) @ self._hold.facing
        return self._through(tip, self._backed_off(tip), self._start)

    def _backed_off(self, tip: Pose) -> Pose:
        return Pose(add(tip.position, self._way_on, -RUN_UP), tip.orientation)

    def _through(self, *stops: Pose) -> Iterator[Hand]:
        for here, there in pairwise(stops):
            turn = angle_between(here.orientation, there.orientation)
            way = math.dist(here.position, there.position) + turn * self._hold.reach
            frames = max(math.ceil(way / FETCHING_SPEED / PERIOD), FEWEST_FRAMES)
            path = reach(here, there, self._hold.hand_in_tip)
            for frame in range(1, frames + 1):
                yield self._holding(path(frame / frames))

    @property
    def ready(self) -> bool:
        return math.dist(self._box.site(self._hold.tip).position, self._start.position) < SETTLED

    def at(self, frame: int, let_go: bool = False) -> Hand:
        return self._holding(self._poses[frame], not let_go, self._tracked[frame])

    def _holding(self, pose: Pose, closed: bool = True, tracked: bool = True) -> Hand:
        grabs = self._hold.is_tool
        return Hand(pose, float(closed and grabs), float(closed and not grabs), tracked)


def _play_one(
    box: Sandbox, attempts: Attempts, index: int, fetches: bool
) -> tuple[int, int] | None:
    """The place and the frame, or None if what is held didn't come to the attempt's start."""
    setup = attempts.setup
    hand, other = _FetchingHand(box, setup.frame, setup.hold, attempts.hand, index), None
    if setup.other and attempts.other:
        other = _FetchingHand(box, setup.frame, setup.other, attempts.other, index)

    def step(right: Hand, left: Hand) -> str | None:
        events = box.step(InputFrame(box.sample.time_s + PERIOD, left, right))
        return next(filter(None, map(_seated_on, events)), None)

    def frame(number: int) -> str | None:
        right = hand.at(number, bool(attempts.let_go[number, index]))
        return step(right, other.at(number) if other else IDLE)

    for left in other.fetch() if other and fetches else ():
        step(IDLE, left)
    for right in hand.fetch() if fetches else hand.come_back():
        if step(right, other.at(0) if other else IDLE):
            return None
    for waited in range(1, LONGEST_SETTLING):
        if frame(0):
            return None
        if waited >= SHORTEST_SETTLING and hand.ready and (other is None or other.ready):
            break
    else:
        return None

    # A nut tells that it has started only when it has eased on.
    late = 0 if setup.other or setup.hold.is_tool else math.ceil(SNAP_TIME / PERIOD) + 1
    last, names = attempts.first_try - 1, list(setup.places)
    for number in range(1, last + 1 + late):
        if place := frame(min(number, last)):
            return names.index(place) if place in names else len(names), number - late
    return NOWHERE, last


def _seated_on(event: Event) -> str | None:
    if isinstance(event, LugEngaged | PhaseChanged):
        return event.lug
    return event.parent if isinstance(event, AttachmentAdded) else None
