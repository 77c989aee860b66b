"""What happened in a recording, to each lug and through the job, read in one pass."""

import math
from array import array
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from os import PathLike
from typing import NamedTuple

import numpy as np

from ...models import events
from ...models.fasteners.curve import Floats
from ...models.scene import Joint, Place, Scene
from ...models.state import OtherLug, TorqueSample
from ...sim.recording.files import Recording
from ...sim.recording.lines import RecordedFrame

MOST_POINTS = 8000  # for each lug; past this, the curve is thinned
LEAST_TURN_DEG = 0.1
NOTED_CHANGE = 0.005  # kN
TIME, FORCE, STRETCH = range(3)  # the columns of a place's steps
_GAP = (math.nan, math.nan, math.nan)


class Point(NamedTuple):
    """A point on a curve of torque against angle."""

    angle_deg: float
    torque_nm: float


class TurnDirection:
    """Tells which way a nut last turned, within one spell of work on it. It ignores trembling."""

    def __init__(self) -> None:
        self._spell: object = self
        self._angle_deg = 0.0
        self._way: str | None = None

    def update(self, spell: object, angle_deg: float) -> str | None:
        """`spell` is anything that changes when another tool or nut is taken up."""
        if spell != self._spell or math.isnan(self._angle_deg):
            self._spell, self._angle_deg, self._way = spell, angle_deg, None
        elif not abs(turn := angle_deg - self._angle_deg) < LEAST_TURN_DEG:
            self._angle_deg, self._way = angle_deg, "loosening" if turn < 0 else "tightening"
        return self._way


@dataclass
class LugHistory:
    """What a run did to the fastener at one place.

    `points` are (angle in degrees, the nut's torque, the tool's load), with NaN at a reset.

    `strokes` are where the ratchet was swung back. Each of `over_rotations` runs from an
    engagement's first click to the furthest that the nut was turned after it. `worked_by` has the
    tool of each point, or None for fingers, and `elongation_mm` is the bolt's at the end.
    """

    place: Place
    scene: Scene
    points: list[tuple[float, float, float]] = field(default_factory=list)
    settings_nm: list[float] = field(default_factory=list)
    clicks: list[Point] = field(default_factory=list)
    strokes: list[Point] = field(default_factory=list)
    over_rotations: list[tuple[float, float]] = field(default_factory=list)
    yields: list[Point] = field(default_factory=list)
    failures: list[Point] = field(default_factory=list)
    blows: list[Point] = field(default_factory=list)
    crossings: list[Point] = field(default_factory=list)
    strippings: list[Point] = field(default_factory=list)
    worked_by: list[str | None] = field(default_factory=list)
    elongation_mm: float = 0.0

    @property
    def lug(self) -> str:
        return self.place.name

    @property
    def tools(self) -> list[str]:
        """In the order of their first use."""
        return [tool for tool in dict.fromkeys(self.worked_by) if tool]

    @property
    def target_reached_deg(self) -> float | None:
        """Where its last tightening passed the place's torque, if it was left beyond that."""
        target, reached = self.place.target_torque, None
        for (before, low, _), (after, high, _) in pairwise(self.points):
            if low < target <= high:
                reached = before + (after - before) * (target - low) / (high - low)
            elif not high >= target / 2:
                reached = None
        return reached

    @property
    def torque_nm(self) -> float:
        """Where the run last left the nut."""
        return next(torque for _, torque, _ in reversed(self.points) if not math.isnan(torque))

    @property
    def over_rotation_deg(self) -> float:
        return sum(furthest - click for click, furthest in self.over_rotations)

    @property
    def angle_range_deg(self) -> tuple[float, float]:
        """Leaves out the spinning of a broken stud."""
        angles = [angle for angle, _, _ in self.points if not math.isnan(angle)]
        loaded = [angle for angle, torque, _ in self.points if torque > 0]
        return min(angles, default=0.0), max(loaded, default=0.0)


class _Follower:
    """Builds one place's history from the samples and events that name it."""

    def __init__(self, place: Place, scene: Scene) -> None:
        self.history = LugHistory(place, scene)
        self._clicking = [name for name, tool in scene.tools.items() if tool.clicks]
        self._tool: str | None = None
        self._latest = _GAP
        self._step = 0.02  # degrees or N·m: a smaller change adds no point
        self._driving = self._clicked = False

    def sample(self, sample: TorqueSample) -> None:
        point = (sample.angle_deg, sample.torque_nm, sample.simulated_torque_nm)
        if point[1] < self._latest[1] / 2 or (sample.tool != self._tool and self.history.points):
            self.close()  # keep the corner where a stud breaks, or the tool changes
        self._tool, self.history.elongation_mm = sample.tool, sample.elongation_mm
        if point[1] <= self.history.place.fastener.prevailing_torque < self._latest[1]:
            self._unwind_to(point[0])
        self._move_to(point)
        if self._clicked:
            click, furthest = self.history.over_rotations[-1]
            self.history.over_rotations[-1] = (click, max(furthest, sample.angle_deg))

    def changed_by_others(self, lug: OtherLug) -> None:
        """The nut stays where it is, while its neighbours load or relieve it."""
        if not math.isnan(self._latest[0]):
            self._move_to((self._latest[0], lug.torque_nm, 0.0))

    def event(self, event: events.Event) -> None:
        history, here = self.history, Point(*self._latest[:2])
        match event:
            case events.LugEngaged(setting_nm=setting, tool=tool):
                self._driving = self._clicked = False
                if tool in self._clicking and setting not in history.settings_nm:
                    history.settings_nm.append(setting)
            case events.LugDisengaged():
                self._clicked = False
            case events.Ratchet(sign=sign):
                if self._driving and sign < 0:
                    history.strokes.append(here)
                self._driving = sign > 0
            case events.TorqueBreak(torque_nm=torque):
                history.clicks.append(Point(here.angle_deg, torque))
                if not self._clicked:
                    history.over_rotations.append((here.angle_deg, here.angle_deg))
                self._clicked = True
            case events.StudYielded():
                history.yields.append(here)
            case events.ImpactBlow():
                history.blows.append(here)
            case events.ThreadCrossed():
                history.crossings.append(here)
            case events.StudFailed() | events.ThreadStripped():
                loaded = (Point(*p[:2]) for p in reversed(history.points) if p[1] > 0)
                broke = isinstance(event, events.StudFailed)
                (history.failures if broke else history.strippings).append(next(loaded, here))
                self._clicked = False

    def reset(self) -> None:
        self.close()
        self._latest, self._clicked = _GAP, False
        self.close()

    def close(self) -> None:
        if self.history.points[-1:] != [self._latest]:
            self._keep()

    def _unwind_to(self, angle: float) -> None:
        """A blow can undo a nut between two frames, down the joint's curve and not a chord."""
        joint, (start, torque, _) = self.history.place.mechanics, self._latest
        if start - angle > 1:
            top = joint.angle_for(min(torque, joint.yield_torque))
            turns = np.linspace(0, start - angle, 24)
            torques = joint.torques(top - np.radians(turns))
            for turn, share in zip(turns, torques / torques[0], strict=True):
                self._move_to((float(start - turn), float(torque * share), 0.0))

    def _move_to(self, point: tuple[float, float, float]) -> None:
        self._latest, points = point, self.history.points
        if not points or not math.dist(point, points[-1]) < self._step:
            self._keep()
            if len(points) > MOST_POINTS:
                self._thin()

    def _keep(self) -> None:
        self.history.points.append(self._latest)
        self.history.worked_by.append(self._tool)

    def _thin(self) -> None:
        points, tools = self.history.points, self.history.worked_by
        for _ in range(8):
            self._step *= 2
            kept = [0]
            for row, point in enumerate(points[1:], start=1):
                if not math.dist(point, points[kept[-1]]) < self._step:
                    kept.append(row)
            points[:], tools[:] = [points[row] for row in kept], [tools[row] for row in kept]
            if len(points) < 0.75 * MOST_POINTS:
                return


class RunHistory:
    """A run, or a part of one, followed a frame at a time. Times are from its first frame.

    `spells` has, for each tool, the (start, length) of each time that it was on a fastener.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording, self.scene = recording, recording.scene
        self.spells: dict[str | None, list[tuple[float, float]]] = {}
        self._followers = {n: _Follower(p, self.scene) for n, p in self.scene.places.items()}
        self._steps = {
            lug: array("d", (0, start.preload_kn, start.elongation_mm))
            for lug, start in recording.start_lugs.items()
        }
        self._last_stages: dict[str, tuple[float, float]] = {}  # a setting, and its first click
        self._visits: list[tuple[float, str]] = []  # when a tool came to each new place
        self._began: float | None = None
        self._now = 0.0
        self._working: object = None

    @classmethod
    def of(cls, source: Recording | str | PathLike[str]) -> "RunHistory":
        """Of a whole recording."""
        run = cls(source if isinstance(source, Recording) else Recording(source))
        for frame in run.recording:
            run.follow(frame)
        return run

    def follow(self, frame: RecordedFrame) -> None:
        sample, followers = frame.sample, self._followers
        self._began = sample.time_s if self._began is None else self._began
        self._now = now = sample.time_s - self._began
        if (lug := sample.lug) in followers:
            followers[lug].sample(sample)
            self._note(lug, sample.preload_kn, sample.elongation_mm)
            spells = self.spells.setdefault(sample.tool, [])
            since = spells.pop()[0] if self._working == (lug, sample.tool) else now
            spells.append((since, now - since))
            if sample.tool and (not self._visits or self._visits[-1][1] != lug):
                self._visits.append((now, lug))
        self._working = lug, sample.tool
        for other in sample.others:
            if other.lug in followers:
                followers[other.lug].changed_by_others(other)
                self._note(other.lug, other.preload_kn, self._steps[other.lug][-1])
        for event in frame.events:
            if isinstance(event, events.WheelReset):
                for name, start in self.recording.start_lugs.items():
                    followers[name].reset()
                    self._note(name, start.preload_kn, start.elongation_mm)
            elif (lug := getattr(event, "lug", None)) in followers:
                followers[lug].event(event)
                stage, _ = self._last_stages.get(lug, (None, None))
                if isinstance(event, events.TorqueBreak) and stage != event.setting_nm:
                    self._last_stages[lug] = event.setting_nm, now

    def _note(self, lug: str, force_kn: float, stretch_mm: float) -> None:
        if abs(force_kn - self._steps[lug][-2]) > NOTED_CHANGE:
            self._steps[lug].extend((self._now, force_kn, stretch_mm))

    @cached_property
    def lugs(self) -> dict[str, LugHistory]:
        """Those that were touched, in the scene's order."""
        for follower in self._followers.values():
            follower.close()
        histories = (follower.history for follower in self._followers.values())
        return {each.lug: each for each in histories if any(p is not _GAP for p in each.points)}

    @cached_property
    def steps(self) -> dict[str, Floats]:
        """Each place's (seconds, kN, mm) at each change, and at the end."""
        ended = {lug: [*log, self._now, *log[-2:]] for lug, log in self._steps.items()}
        return {lug: np.reshape(log, (-1, 3)) for lug, log in ended.items()}

    @cached_property
    def passes(self) -> list[tuple[Joint, dict[str, dict[str, float]]]]:
        """The kN that each pass left on each coupled joint. One ends when a place comes again."""
        found = []
        for joint in self.scene.joints:
            ends, had = list[float](), set[str]()
            for time, lug in self._visits:
                if lug in had:
                    ends, had = [*ends, time], set()
                had |= {lug}.intersection(joint.names)
            if joint.coupled and had:
                left = {
                    f"pass {number}": {lug: self._force_before(lug, end) for lug in joint.names}
                    for number, end in enumerate([*ends, math.inf], 1)
                }
                found.append((joint, left))
        return found

    def _force_before(self, lug: str, time: float) -> float:
        steps = self.steps[lug]
        return float(steps[max(int(np.searchsorted(steps[:, TIME], time)) - 1, 0), FORCE])

    @property
    def last_clicks(self) -> dict[str, float]:
        """When each nut began its last stage, of those that their neighbours could then change."""
        joints = self.scene.joint_of
        return {lug: at for lug, (_, at) in self._last_stages.items() if joints[lug].coupled}


def read_lugs(recording: Recording | str | PathLike[str]) -> dict[str, LugHistory]:
    """The history of each lug that the run touched, in the scene's order."""
    return RunHistory.of(recording).lugs
