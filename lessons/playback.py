"""Watching a run from its stored views: at any moment and speed, with no simulation."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ..models.cues import Board, Cues, Overview
from ..models.enums import Side
from ..models.geometry.pose import clamp
from ..models.hands.inputs import InputFrame
from ..models.scene import Scene
from ..models.text import clock
from ..models.view import HandView, SceneView
from ..models.widgets import Action, Button, Label, Panel, Placing, Row, Timeline, Tone
from ..sim.recording.views import Footage
from ..training import Finding, Kind
from ..xr.backend import SPEEDS
from .live import Moment

LEAD_IN, LEAD_OUT = 3.0, 1.5  # s that are shown before a finding's moment, and after it
WIDTH = 50.0
OMISSIONS = (Kind.SKIPPED, Kind.LEFT_UNDONE, Kind.MISSING_PART, Kind.NOT_WOUND_DOWN)
_KEY = "Your hands are orange, and the right movement is violet."


def moment_of(found: Finding, footage: Footage) -> float | None:
    """None for what was left undone. A fastener that is found wanting only at the end leads to
    when it was last worked on."""
    if found.kind in OMISSIONS:
        return None
    if found.lug is None:
        return found.time_s
    earlier = reversed(footage.events(-float("inf"), found.time_s))
    last = next((e.time_s for e in earlier if getattr(e, "lug", None) == found.lug), None)
    if last is None:
        return None
    return found.time_s if found.time_s - last < LEAD_IN else last


class Playback:
    """A show with a timeline. The `caption` says whose run it is.

    `right_movement` gives ghost hands to set beside the learner's, and `close` adds a button to
    leave by. One that is `unattended` ends with the recording, unless it has been touched.
    """

    def __init__(
        self,
        scene: Scene,
        footage: Footage,
        findings: Sequence[Finding],
        caption: str = "",
        *,
        right_movement: Callable[[SceneView], Mapping[Side, HandView]] | None = None,
        close: Action | None = None,
        unattended: bool = False,
    ) -> None:
        self.scene, self._footage, self._caption = scene, footage, caption
        self._right_movement, self._close, self._unattended = right_movement, close, unattended
        moments = ((moment_of(found, footage), found) for found in findings)
        marks = [(footage.end_s if at is None else min(at, footage.end_s), f) for at, f in moments]
        self._marks = sorted(marks, key=lambda mark: mark[0])
        self.time_s, self._playing, self._cutaway = footage.start_s, True, False
        self._speed, self._chosen = 1.0, -1
        self._clock_s: float | None = None

    def step(self, frame: InputFrame) -> Moment | None:
        footage, was = self._footage, self.time_s
        elapsed = 0.0 if self._clock_s is None else frame.time_s - self._clock_s
        self._clock_s = frame.time_s
        if self._playing and was >= footage.end_s:
            if self._unattended:
                return None
            self._playing = False
        if self._playing:
            self.time_s = min(was + elapsed * self._speed, footage.end_s)
        view, found = footage.view_at(self.time_s), self._finding()
        board = Board("Watching back", self._caption)
        if found:
            board = Board(found.title, f"{found.what} {found.cost}\n{found.instead}", Tone.MISTAKE)
        cues = Cues(
            board=board,
            guides=(found.lug,) if found and found.lug else (),
            ghost_hands=self._right_movement(view) if self._right_movement else {},
            panel=self._panel(found),
            overview=Overview(self._caption, "Watching back", "", (found.what,) if found else ()),
            cutaway=self._cutaway,
            playback=True,
        )
        return Moment(view, footage.events(was, self.time_s), cues)

    def seek(self, time_s: float) -> None:
        self.time_s = clamp(time_s, self._footage.start_s, self._footage.end_s)
        self._chosen, self._unattended = -1, False

    def go_to_finding(self, step: int) -> None:
        """The next, or the one before. It goes round from the last to the first."""
        if not self._marks:
            return
        passed = sum(at - LEAD_IN <= self.time_s for at, _ in self._marks)
        now = self._chosen if self._is_near(self._chosen) else passed - (step > 0)
        if step > 0 and self.time_s <= self._footage.start_s and self._chosen < 0:
            now = -1
        index = (now + step) % len(self._marks)
        self.seek(self._marks[index][0] - LEAD_IN)
        self._chosen, self._playing = index, True

    def _is_near(self, index: int) -> bool:
        return index >= 0 and -LEAD_IN - 1e-6 <= self.time_s - self._marks[index][0] <= 2 * LEAD_OUT

    def _finding(self) -> Finding | None:
        near = filter(self._is_near, (self._chosen, *range(len(self._marks))))
        return next((self._marks[index][1] for index in near), None)

    def _play_or_pause(self) -> None:
        at_the_end = self.time_s >= self._footage.end_s
        if at_the_end:
            self.seek(self._footage.start_s)
        self._playing, self._unattended = at_the_end or not self._playing, False

    def _speed_up(self, factor: float) -> None:
        self._speed = clamp(self._speed * factor, *SPEEDS)

    def _cut_away(self) -> None:
        self._cutaway = not self._cutaway

    def _panel(self, found: Finding | None) -> Panel:
        start, span = self._footage.start_s, self._footage.end_s - self._footage.start_s or 1.0
        marks, any_found = tuple((at - start) / span for at, _ in self._marks), bool(self._marks)
        # Rounded, or the headset would letter the panel again in every frame.
        at = round((self.time_s - start) / span, 3)
        timeline = Timeline(at, marks, lambda share: self.seek(start + share * span))
        buttons = (
            Button("Pause" if self._playing else "Play", self._play_or_pause, key="SPACE"),
            Button("Slower", partial(self._speed_up, 0.5), key="LEFT"),
            Button("Faster", partial(self._speed_up, 2.0), key="RIGHT"),
            Button("← ✗", partial(self.go_to_finding, -1), enabled=any_found, key="UP"),
            Button("✗ →", partial(self.go_to_finding, 1), enabled=any_found, key="DOWN"),
            Button("Cutaway", self._cut_away, 1.2, chosen=self._cutaway),
            *([Button("Close", self._close)] if self._close else []),
        )
        words = [Label(f"{found.what} {found.instead}", tone=Tone.MISTAKE)] if found else []
        words += [Label(_KEY)] if self._right_movement else []
        title = f"{clock(self.time_s - start)} of {clock(span)}, at {self._speed:g} × speed"
        # The words go above, so that in the window the buttons stay where they are.
        rows: tuple[Row, ...] = (*((label,) for label in words), (timeline,), buttons)
        return Panel(title, rows, WIDTH, placing=Placing.ASIDE, pauses=True, menu=self._close)
