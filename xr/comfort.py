"""Watches for what makes people ill in a headset: a scene that moves, and frames that are late."""

import math
import warnings
from dataclasses import asdict, dataclass

from ..models.geometry.pose import Pose, angle_between

TURN_LIMIT = math.radians(30)  # a second
SHIFT_LIMIT = 0.10  # in a frame
MISSED_LIMIT = 0.05  # share of the display's frames
RECENTRE_SETTLING = 0.5  # a runtime may move its spaces one at a time
WARNING_INTERVAL = 5.0


class ComfortWarning(UserWarning):
    """The scene moved in the room."""


@dataclass
class ComfortMonitor:
    """Counts missed frames, and warns when the scene moves in the room unasked."""

    frames: int = 0
    missed_frames: int = 0
    scene_motions: int = 0

    def __post_init__(self) -> None:
        self._last: tuple[float, Pose] | None = None
        self._suspect: str | None = None
        self._excused_until = self._warned_at = -math.inf

    def count_frame(self, interval: float, period: float) -> None:
        """Notes a frame that is shown `interval` after the last, on a display of this period."""
        self.frames += 1
        if period > 0:
            self.missed_frames += max(round(interval / period) - 1, 0)

    def excuse(self, time_s: float) -> None:
        """The user asked for the scene to move, by recentring."""
        self._suspect = None
        self._excused_until = time_s + RECENTRE_SETTLING

    def watch(self, time_s: float, scene_in_room: Pose | None) -> None:
        """Judges a frame late, since word of a recentre can come just after its effect."""
        if self._suspect:
            self.scene_motions += 1
            if time_s - self._warned_at >= WARNING_INTERVAL:
                self._warned_at = time_s
                warnings.warn(
                    f"the scene {self._suspect} at {time_s:.1f} s, which can cause nausea; "
                    "light the room well, and set the headset's boundary again",
                    ComfortWarning,
                    stacklevel=2,
                )
        last, self._suspect = self._last, None
        self._last = None if scene_in_room is None else (time_s, scene_in_room)
        if last and scene_in_room and time_s > max(last[0], self._excused_until):
            shift = math.dist(last[1].position, scene_in_room.position)
            speed = angle_between(last[1].orientation, scene_in_room.orientation) / (
                time_s - last[0]
            )
            if shift >= SHIFT_LIMIT:
                self._suspect = f"shifted {shift * 100:.0f} cm in one frame"
            elif speed > TURN_LIMIT:
                self._suspect = f"turned at {math.degrees(speed):.0f}°/s"

    def report(self) -> dict[str, int]:
        return asdict(self)

    def summary(self) -> str:
        due = self.frames + self.missed_frames
        text = f"Missed {self.missed_frames} of the headset's {due} frames"
        if self.missed_frames > MISSED_LIMIT * due:
            text += "; try --set scene.render_scale=0.7, or a lower refresh rate"
        if self.scene_motions:
            text += f". The scene moved in the room in {self.scene_motions} of them"
        return text + "."
