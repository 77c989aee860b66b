"""What happened to each lug in a recording, read in one pass and in bounded memory."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

from ...models import events
from ...models.enums import Mechanism
from ...models.state import TorqueSample
from ...sim.recording.files import RecordedFrame, Recording

MOST_POINTS = 8000  # for each lug; past this, the curve is thinned
_GAP = (math.nan, math.nan, math.nan)


class Point(NamedTuple):
    angle_deg: float
    torque_nm: float


@dataclass
class LugHistory:
    """`points` are (angle in degrees, the nut's torque, the wrench's load), with NaN at a reset.

    `strokes` are where the ratchet was swung back. Each of `over_rotations` runs from an
    engagement's first click to the furthest that the nut was turned after it.
    """

    lug: str
    points: list[tuple[float, float, float]] = field(default_factory=list)
    settings_nm: list[float] = field(default_factory=list)
    clicks: list[Point] = field(default_factory=list)
    strokes: list[Point] = field(default_factory=list)
    over_rotations: list[tuple[float, float]] = field(default_factory=list)
    yields: list[Point] = field(default_factory=list)
    failures: list[Point] = field(default_factory=list)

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
    def __init__(self, lug: str, clicks: bool) -> None:
        self.history = LugHistory(lug)
        self._has_setting = clicks
        self._latest = _GAP
        self._step = 0.02  # degrees or N·m: a smaller change adds no point
        self._driving = self._clicked = False

    def sample(self, sample: TorqueSample) -> None:
        point = (sample.angle_deg, sample.torque_nm, sample.simulated_torque_nm)
        if point[1] < self._latest[1] / 2:  # keep the corner where a stud breaks
            self.close()
        self._latest = point
        points = self.history.points
        if not points or not math.dist(point, points[-1]) < self._step:
            points.append(point)
            if len(points) > MOST_POINTS:
                self._thin()
        if self._clicked:
            click, furthest = self.history.over_rotations[-1]
            self.history.over_rotations[-1] = (click, max(furthest, sample.angle_deg))

    def event(self, event: events.Event) -> None:
        history, here = self.history, Point(*self._latest[:2])
        match event:
            case events.LugEngaged(setting_nm=setting):
                self._driving = self._clicked = False
                if self._has_setting and setting not in history.settings_nm:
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
            case events.StudFailed():
                loaded = (Point(*p[:2]) for p in reversed(history.points) if p[1] > 0)
                history.failures.append(next(loaded, here))
                self._clicked = False

    def reset(self) -> None:
        self.close()
        self._latest, self._clicked = _GAP, False
        self.close()

    def close(self) -> None:
        if self.history.points[-1:] != [self._latest]:
            self.history.points.append(self._latest)

    def _thin(self) -> None:
        points = self.history.points
        for _ in range(8):
            self._step *= 2
            kept = points[:1]
            for point in points[1:]:
                if not math.dist(point, kept[-1]) < self._step:
                    kept.append(point)
            points[:] = kept
            if len(points) < 0.75 * MOST_POINTS:
                return


def read_lugs(recording: Recording | str | PathLike[str]) -> dict[str, LugHistory]:
    """The history of each lug that the run touched, in the wheel's order."""
    if not isinstance(recording, Recording):
        recording = Recording(recording)
    return follow_lugs(recording, recording)


def follow_lugs(recording: Recording, frames: Iterable[RecordedFrame]) -> dict[str, LugHistory]:
    """`read_lugs`, over some of the recording's frames."""
    clicks = recording.config.wrench.has(Mechanism.CLICK)
    followers = {lug: _Follower(lug, clicks) for lug in recording.start_lugs}
    for frame in frames:
        if frame.sample.lug in followers:
            followers[frame.sample.lug].sample(frame.sample)
        for event in frame.events:
            if isinstance(event, events.WheelReset):
                for follower in followers.values():
                    follower.reset()
            elif (lug := getattr(event, "lug", None)) in followers:
                followers[lug].event(event)
    for follower in followers.values():
        follower.close()
    return {
        lug: follower.history
        for lug, follower in followers.items()
        if any(point is not _GAP for point in follower.history.points)
    }
