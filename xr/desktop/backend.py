"""The desktop window as a back end of the live loop."""

import math
from collections.abc import Sequence
from contextlib import ExitStack

from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Cues
from ...models.enums import Side
from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import clamp, sub
from ...models.hands.inputs import InputFrame
from ...models.view import SceneView
from ...sim import Sandbox
from ..window import Window
from . import Script
from .gestures import Drag, Gesture, Gestures, Key, KeyPress, MouseButton, Scroll
from .pacing import Pacer
from .pilots import Pilot, Watching
from .screen import Screen
from .style import WINDOW
from .user import User
from .viewpoint import Lens, Orbit

TURN_ACROSS_WINDOW = math.radians(110)  # for a drag as long as the window is high
ZOOM_STEP = 0.88
LONGEST_FRAME = 0.05  # s of a gap in a recording that is sat through


class Desktop:
    """Frames come at the pilot's own fixed rate, as many to a picture as keep up with the clock,
    so a slow machine never looks to the sandbox like a stall."""

    sound_device = None
    comfort = None
    hindrance = None
    runtime = "desktop"

    def __init__(self, config: Config, script: Script | None, caption: str) -> None:
        with ExitStack() as opened:
            self._window = Window("torquewrench", WINDOW)
            opened.callback(self._window.close)
            self._gestures = Gestures(self._window)
            self._screen = Screen(self._window.ctx, config)
            opened.callback(self._screen.release)
            self._opened = opened.pop_all()
        self._script, self._caption = script, caption
        self._pilot: Pilot = Watching(iter(()), caption)
        self._orbit, self._pacer = Orbit(), Pacer()
        self._shown: tuple[SceneView, Cues] | None = None
        self._time_s = 0.0

    def look_at(self, box: Sandbox) -> None:
        self._pilot = Watching(self._script(box), self._caption) if self._script else User(box)

    def next_frame(self) -> InputFrame | None:
        while self._pacer.owed <= 0.0:
            if self._shown:
                self._show(*self._shown)
            self._pacer.begin_picture(self._pilot.speed)
            if not self._read_input():
                return None
        frame = self._pilot.next_frame()
        if frame:
            self._pacer.spend(clamp(frame.time_s - self._time_s, 1e-3, LONGEST_FRAME))
            self._time_s = frame.time_s
        return frame

    def pulse(self, hand: Side, profile: HapticProfile) -> None:
        """A mouse can't be felt."""

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> None:
        self._screen.curve.follow(view, events)
        self._shown = view, cues
        if any(isinstance(event, TorqueBreak) for event in events):
            # The click is shown in its own frame, and the user's time to react starts only then.
            self._show(view, cues)
            self._pacer.skip_to_now()
            self._shown = None

    def close(self) -> None:
        self._opened.close()

    def _show(self, view: SceneView, cues: Cues) -> None:
        window = self._window
        if min(window.size) > 0:
            lens = self._orbit.lens(window.size)
            guidance = self._pilot.guidance(view, cues, lens)
            self._screen.draw(window.ctx.screen, lens, view, cues, guidance)
            window.swap()

    def _read_input(self) -> bool:
        """False ends the run."""
        is_open = self._window.poll()
        for gesture in self._gestures.take():
            if isinstance(gesture, KeyPress) and gesture.key is Key.ESCAPE:
                return False
            lens = self._orbit.lens(self._window.size)
            if not self._pilot.handle(gesture, lens):
                self._look(gesture, lens)
        return is_open

    def _look(self, gesture: Gesture, lens: Lens) -> None:
        orbit = self._orbit
        match gesture:
            case Drag(MouseButton.MIDDLE, start, end):
                was, now = (lens.point(at, orbit.distance) for at in (start, end))
                orbit.shift(sub(was, now), 1.0)
            case Drag(_, start, end):
                rate = TURN_ACROSS_WINDOW / lens.size[1]
                orbit.turn(rate * (end[0] - start[0]), rate * (start[1] - end[1]))
            case Scroll(at, steps):
                orbit.zoom(ZOOM_STEP ** clamp(steps, -10, 10), lens.point(at, orbit.distance))
            case KeyPress(Key.PAGE_UP | Key.PAGE_DOWN as key):
                orbit.zoom(ZOOM_STEP if key is Key.PAGE_UP else 1 / ZOOM_STEP)
            case KeyPress(Key.HOME):
                self._orbit = Orbit()
            case KeyPress(Key.F1, repeat=False):
                self._screen.shows_controls = not self._screen.shows_controls
