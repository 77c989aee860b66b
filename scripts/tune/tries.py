"""Real tries, and their aim and speed. Each is an approach that ended on a nut or a mount.

Where it ended shows what was meant. Only its first push is kept, since a second is more careful.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...models import events
from ...models.config.tuning import NoiseConfig
from ...models.enums import Phase, Side
from ...models.geometry.docking import (
    HOME_DEPTH,
    Flags,
    Floats,
    LugApproach,
    MountApproach,
    Offset,
    Tolerance,
)
from ...models.geometry.pose import ORIGIN, Pose, Vec, Z
from ...models.scene import Scene
from ...models.view import SceneView
from ...sim import Recording, Sandbox
from ...sim.assembly.docking import SNAP_TIME
from ...sim.operator.noise import bands, left_by_watching
from ...sim.recording.views import Footage, ViewPacker
from .attempts import REACTION
from .setups import PERIOD, REVERSED, Pair

LONGEST = 10.0  # s of an approach that are looked at
AWAY = 0.12  # m from a place, where a thing isn't yet approaching it
IN_FRONT = 0.045  # m short of it, which a push starts from
CLOSE = 0.025
BACKED_OFF = 0.02  # m from the deepest that a push got, where it has been given up
HELD_ON = 0.4  # s after coming home, in which it is still the first try
SAME_MOMENT = 0.5  # s by which a simulation may differ from its recording
AIMED = 0.035  # m short of a place, from where on a push is where its hand means it to be
SETTLED = 0.25  # s after coming home, from when it may be corrected
TIMED_TO = 0.015  # m short
TIMED_SHARE = 0.183  # of `tune.push_time` that a simulated push takes from IN_FRONT to there
WITHIN = 0.25  # of the aim, that its 95 % interval should keep to
FEWEST_TRIES = 16  # which is enough for that only if the hand is perfectly steady
DEVIATIONS = 1.96


@dataclass(frozen=True)
class Try:
    """A first push, every `PERIOD`, in the frame of its place. Once the thing has gone on, it is
    taken to go with the hand. `levers` reach to the tip from each hand that has a part in it."""

    pair: Pair
    positions: Floats
    axes: Floats
    let_go: Flags
    levers: tuple[Vec, ...]

    def goes_on(self, tolerance: Tolerance) -> bool:
        frames = zip(self.positions, self.axes, strict=True)
        offsets = [Offset.between(position, axis, ORIGIN, Z) for position, axis in frames]
        if self.pair is Pair.MOUNT:
            return any(map(MountApproach(tolerance).update, offsets, self.let_go))
        return any(map(LugApproach(tolerance, offsets[0]).update, offsets, offsets))


class _Docked(NamedTuple):
    """`tip` and `place` find each in a view, with +Z the way on."""

    pair: Pair
    time_s: float  # when it was last free
    hand: Side
    tip: Callable[[SceneView], Pose]
    place: Callable[[SceneView], Pose]
    other: Side | None = None


def read_tries(recording: Recording) -> tuple[tuple[Try, ...], int]:
    """And how many are lost, since the simulation of an older run parted from it."""
    recorded = [event for frame in recording for event in frame.events if _where(event)]
    if not recorded:
        return (), 0
    footage = recording.footage() or _simulated(recording, recorded[-1].time_s + HELD_ON)
    tries, lost = [], 0
    for event in recorded:
        around = footage.events(event.time_s - SAME_MOMENT, event.time_s + SAME_MOMENT)
        again = next((each for each in around if _where(each) == _where(event)), None)
        lost += again is None
        docked = again and _docked(recording.scene, footage, again)
        if docked and (found := _first_push(footage, docked)):
            tries.append(found)
    return tuple(tries), lost


def _where(event: events.Event) -> tuple[str, str] | None:
    if isinstance(event, events.AttachmentAdded):
        return event.name, event.part
    if isinstance(event, events.PhaseChanged) and event.phase is Phase.ATTACHMENT:
        return event.name, event.lug
    return (event.name, event.lug) if isinstance(event, events.LugEngaged) else None


def _simulated(recording: Recording, until_s: float) -> Footage:
    """For a recording that doesn't hold what its run looked like."""
    packer, blocks, happened = ViewPacker(), [], []
    with Sandbox(recording.config, needs_meshes=False) as box:
        for frame in recording:
            happened += (now := box.step(frame.input))
            if block := packer.add(now, lambda: box.view):
                blocks.append((frame.input.time_s, block))
                if frame.input.time_s > until_s:
                    break
        if block := packer.finish():
            blocks.append((box.view.time_s, block))
    return Footage(blocks, happened, str(recording.path))


def _docked(scene: Scene, footage: Footage, event: events.Event) -> _Docked | None:
    """None for what no push put on: a socket that fitted itself, or a tool with a trigger."""
    nut = isinstance(event, events.PhaseChanged)
    time_s = event.time_s - PERIOD - (SNAP_TIME + PERIOD if nut else 0.0)
    before, after = footage.view_at(time_s - SNAP_TIME), footage.view_at(event.time_s + PERIOD)
    holders = {hand.holding: side for side, hand in before.hands.items()}
    if isinstance(event, events.AttachmentAdded):
        part, tool, mount = event.part, event.tool, before.phantoms.get(event.tool)
        if not (mount and part in holders and part in event.chain):
            return None
        on_tool = (before.pose_of(tool) or mount).inverse() @ mount @ REVERSED
        return _Docked(
            Pair.MOUNT,
            time_s,
            holders[part],
            lambda view: view.poses[part] @ REVERSED,
            lambda view: (view.pose_of(tool) or mount) @ on_tool,
            before.state.tools[tool].hand,
        )
    if isinstance(event, events.LugEngaged):
        if not (event.chain and event.hand) or scene.tools[event.tool].docks_by_trigger:
            return None
        pair, name, side = Pair.ENGAGEMENT, event.chain[-1], event.hand
        end = scene.attachments[name].far_end
    elif held := next((name for name in holders if name in scene.loose), None):
        pair, name, side, end = Pair.MOUNT, held, holders[held], Pose()
    else:
        return None
    if not (place := after.poses.get(getattr(event, "lug", ""))):
        return None
    return _Docked(pair, time_s, side, lambda view: view.poses[name] @ end, lambda _: place)


def _first_push(footage: Footage, docked: _Docked) -> Try | None:
    side, last = docked.hand, footage.view_at(docked.time_s)
    holding = footage.view_at(docked.time_s - SNAP_TIME).hands[side].holding
    tips: list[Pose] = []
    for frame in range(round(min(LONGEST, docked.time_s - footage.start_s) / PERIOD)):
        view = footage.view_at(docked.time_s - frame * PERIOD)
        if view.hands[side].holding != holding or _is_seated(view, holding):
            break
        tips.insert(0, docked.place(view).inverse() @ docked.tip(view))
        if math.hypot(*tips[0].position) > AWAY:
            break
    if not tips:
        return None

    in_hand = last.hands[side].pose.inverse() @ docked.tip(last)
    let_go = [False] * len(tips)
    for frame in range(1, round(REACTION / PERIOD)):
        view = footage.view_at(docked.time_s + frame * PERIOD)
        tips.append(docked.place(view).inverse() @ view.hands[side].pose @ in_hand)
        let_go.append(view.hands[side].shape != last.hands[side].shape)
        if let_go[-1]:
            break

    gaps = -np.array([tip.position[2] for tip in tips])
    begun = np.logical_or.accumulate(gaps > IN_FRONT)  # it may just have come off this place
    if not (close := np.flatnonzero(begun & (gaps < CLOSE))).size:
        return None
    start, pushing = np.flatnonzero(gaps[: close[0]] > IN_FRONT)[-1], gaps[close[0] :]
    over = pushing > np.minimum.accumulate(pushing) + BACKED_OFF
    over |= np.cumsum(np.logical_or.accumulate(pushing < HOME_DEPTH)) * PERIOD > HELD_ON
    push = slice(start, close[0] + np.argmax([*over, True]))
    hands = [last.hands[each].pose.position for each in (side, docked.other) if each]
    return Try(
        docked.pair,
        np.array([tip.position for tip in tips[push]]),
        np.array([tip.z_axis for tip in tips[push]]),
        np.array(let_go[push]),
        tuple(map(docked.place(last).locate, hands)),
    )


def _is_seated(view: SceneView, holding: str | None) -> bool:
    tool = view.state.tools.get((holding or "").partition(".")[0])
    return bool(tool and tool.engaged_lug)


@dataclass(frozen=True)
class MeasuredAim:
    """RMS errors of first tries, beyond the unsteadiness, and the median speed of their pushes.

    `aim_range_mm` is the 95 % interval, and about `needed` tries bring it within 25 %.
    """

    aim_mm: float
    aim_range_mm: tuple[float, float]
    aim_angle_deg: float
    speed_mm_s: float
    needed: int

    @property
    def keys(self) -> dict[str, str]:
        push_time = 1000 * (IN_FRONT - TIMED_TO) / self.speed_mm_s / TIMED_SHARE
        return {
            "noise.aim": f"{min(self.aim_mm, 100):.1f} mm",
            "noise.aim_angle": f"{min(self.aim_angle_deg, 45):.1f}°",
            "tune.push_time": f"{min(max(push_time, 0.2), 3):.2f} s",
        }


def measure_aim(tries: Sequence[Try], noise: NoiseConfig) -> MeasuredAim:
    """A try is off by its hand's unsteadiness as well as by its aim. `tune` adds the one to the
    other, so the aim is what is left of the tries' scatter with the unsteadiness taken out."""
    misses, miss_noise, tilts, tilt_noise = np.hstack([_errors(each, noise) for each in tries])
    square, doubt = _beyond_noise(misses, miss_noise)
    low, aim, high = (1000 * math.sqrt(2 * max(square + n * doubt, 0.0)) for n in (-1, 0, 1))
    # Of an aim that is lost in the noise, 1 mm is as much as it is worth knowing.
    needed = len(tries) * (doubt / (2 * WITHIN * max(square, 0.001**2))) ** 2
    return MeasuredAim(
        aim,
        (low, high),
        math.degrees(math.sqrt(2 * max(_beyond_noise(tilts, tilt_noise)[0], 0.0))),
        1000 * float(np.median([_speed(each) for each in tries])),
        max(math.ceil(needed), FEWEST_TRIES),
    )


def _errors(one: Try, noise: NoiseConfig) -> Floats:
    """On two axes: its mean miss and tilt, each with the variance that unsteadiness gives it.

    One axis lies along the handle, where the wrist's sway hardly moves the socket.
    """
    gaps = -one.positions[:, 2]
    home_for = np.cumsum(np.logical_or.accumulate(gaps < HOME_DEPTH)) * PERIOD
    aimed = np.logical_or.accumulate(gaps < AIMED) & (home_for < SETTLED)
    shift = lean = 0.0
    for band in bands(noise):
        hz = band.frequency(np.linspace(0.01, 0.99, 50))
        kept = np.mean(abs(left_by_watching(hz, noise) * np.sinc(hz * aimed.sum() * PERIOD)) ** 2)
        shift, lean = shift + kept * band.shift**2, lean + kept * band.lean**2
    levers = np.array(one.levers)
    swept = np.sum(levers**2) * np.eye(3) - levers.T @ levers
    variances, axes = np.linalg.eigh(len(levers) * shift * np.eye(2) + lean * swept[:2, :2])
    miss, tilt = (each[aimed, :2].mean(axis=0) for each in (one.positions, one.axes))
    return np.array([miss @ axes, variances, tilt, [len(levers) * lean] * 2])


def _beyond_noise(errors: Floats, variances: Floats) -> tuple[float, float]:
    """The likeliest variance that normal errors have beyond their own, and its 95 % margin."""
    square = float(np.mean(errors**2))
    for _ in range(50):
        weights = (max(square, 1e-12) + variances) ** -2.0
        square = float(np.average(errors**2 - variances, weights=weights))
    return square, DEVIATIONS * math.sqrt(2 / weights.sum())


def _speed(one: Try) -> float:
    """Over the stretch from IN_FRONT to TIMED_TO, or as far as it got."""
    gaps = np.minimum.accumulate(-one.positions[:, 2])
    last = int(np.argmax(gaps <= max(TIMED_TO, gaps[-1])))
    return float(gaps[0] - gaps[last]) / (last * PERIOD)
