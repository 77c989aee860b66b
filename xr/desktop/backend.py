"""The desktop window as a back end of the live loop."""

from collections.abc import Sequence
from contextlib import ExitStack

from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Cues
from ...models.enums import Side
from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import clamp
from ...models.hands.inputs import InputFrame
from ...models.layout import Layout
from ...models.view import SceneView
from ...sim import Sandbox
from ..window import Window
from . import Script
from .gestures import Gestures, Key, KeyPress
from .pacing import Pacer
from .pilots import Pilot, Watching, route
from .screen import Screen
from .style import WINDOW
from .user import User
from .views import Views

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
        self._views, self._pacer = Views(Layout.of(config)), Pacer()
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
        window, views = self._window, self._views
        if min(window.size) > 0:
            guidance = self._pilot.guidance(view, cues, views.lens(window.size))
            views.follow(view, guidance.attention)
            self._screen.draw(
                window.ctx.screen, views.lens(window.size), view, cues, guidance, views
            )
            window.swap()

    def _read_input(self) -> bool:
        """False ends the run."""
        is_open, size = self._window.poll(), self._window.size
        for gesture in self._gestures.take():
            match gesture:
                case KeyPress(Key.ESCAPE):
                    return False
                case KeyPress(Key.F1, repeat=False):
                    self._screen.shows_controls = not self._screen.shows_controls
                case _:
                    route(gesture, self._pilot, self._views, size)
        return is_open
