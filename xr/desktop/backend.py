"""The desktop window as a back end of the live loop."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from time import perf_counter, sleep

from ...models.cues import Cues
from ...models.enums import Device
from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import Pose
from ...models.hands.inputs import Hand, InputFrame
from ...models.scene import Scene
from ...models.view import SceneView
from ...models.widgets import Action
from ...sim import Sandbox
from ...sim.operator import Frames
from ..backend import Backend
from ..window import Window
from .gestures import Gestures, Key, KeyPress, KeyRelease
from .pilots import Pilot, Scripted, User, route
from .pointing import Pointing
from .screen import Screen
from .viewpoint import WINDOW
from .views import Views

SHORTEST_PICTURE = 1 / 90
LONGEST_PICTURE = 0.25  # s simulated between two pictures; a slower machine runs in slow motion
_NO_HAND = Hand(Pose(), tracked=False)
_NOBODY = Pilot()


class Pacer:
    """Keeps simulated time with the wall's clock. `owed` is what to simulate before a picture."""

    def __init__(
        self, clock: Callable[[], float] = perf_counter, wait: Callable[[float], None] = sleep
    ) -> None:
        self._clock, self._wait = clock, wait
        self.skip_to_now()

    def skip_to_now(self) -> None:
        """Time up to now is never simulated."""
        self._last, self.owed = self._clock(), 0.0

    def begin_picture(self, speed: float) -> None:
        """Waits until a picture is due. `speed` is simulated seconds in a real one."""
        if (early := SHORTEST_PICTURE - (self._clock() - self._last)) > 0:
            self._wait(early)
        now = self._clock()
        self.owed += speed * min(now - self._last, LONGEST_PICTURE)
        self._last = now


class Desktop(Backend):
    """The window. Frames come at the pilot's own fixed rate, as many to a picture as keep up with
    the clock, so a slow machine never looks to the sandbox like a stall."""

    runtime, device = "desktop", Device.MOUSE

    def __init__(self, script: Callable[[Sandbox], Frames] | None, caption: str) -> None:
        self._window = Window("torquewrench", WINDOW)
        self._gestures, self._pointing = Gestures(self._window), Pointing()
        self._script, self._caption = script, caption
        self._pacer, self._loaded = Pacer(), ExitStack()
        self._scene: Scene | None = None
        self._shown: tuple[SceneView, Cues] | None = None
        self._frame = InputFrame(0.0, _NO_HAND, _NO_HAND)  # the pilot's last, by its own clock
        self._behind_s = 0.0  # by which that clock is behind ours

    def load(self, scene: Scene, box: Sandbox | None = None) -> None:
        if not (self._scene and self._scene.config == scene.config):
            self._loaded.close()
            self._screen = Screen(self._window.ctx, scene)
            self._loaded.callback(self._screen.renderer.release)
        self._screen.curve.lug = None
        self._scene, self._views, self._shown = scene, Views(scene), None
        self._pilot = _NOBODY
        if box:
            self._pilot = Scripted(self._script(box), self._caption) if self._script else User(box)
        self._behind_s, self._frame = self._time_s, replace(self._frame, time_s=0.0)
        self._pacer.skip_to_now()

    def next_frame(self) -> InputFrame | None:
        while self._pacer.owed <= 0.0:
            if self._shown:
                self._show(*self._shown)
            self._pacer.begin_picture(self._working.speed)
            if not self._read_input():
                return None
        if self._working is _NOBODY or self._pointing.pressed:
            # After a press, a second frame brings its result into the very next picture.
            idle = self._pacer.owed / 2 if self._pointing.pressed else self._pacer.owed
            self._behind_s += idle
            self._pacer.owed -= idle
            return replace(self._frame, time_s=self._time_s, focused=False)
        if (frame := self._working.next_frame()) is None:
            return None
        self._pacer.owed -= frame.time_s - self._frame.time_s
        self._frame = frame
        return replace(frame, time_s=self._time_s)

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> Sequence[Action]:
        self._screen.curve.follow(view, events)
        self._pointing.show(cues.panel)
        self._shown = view, cues
        if not cues.playback and any(isinstance(event, TorqueBreak) for event in events):
            # The click is shown in its own frame, and the user's time to react starts only then.
            self._show(view, cues)
            self._pacer.skip_to_now()
            self._shown = None
        pressed, self._pointing.pressed = self._pointing.pressed, []
        return pressed

    def close(self) -> None:
        self._loaded.close()
        self._window.close()

    @property
    def _time_s(self) -> float:
        return self._frame.time_s + self._behind_s

    @property
    def _working(self) -> Pilot:
        """The pilot, unless a panel has paused it."""
        return _NOBODY if self._pointing.panel and self._pointing.panel.pauses else self._pilot

    def _show(self, view: SceneView, cues: Cues) -> None:
        window, views, size = self._window, self._views, self._window.size
        if min(size) > 0:
            guidance = self._working.guidance(view, cues, views.lens(size))
            views.follow(replace(view, time_s=self._time_s), guidance.attention)
            panel, lens = self._pointing.decal(size), views.lens(size)
            self._screen.draw(window.ctx.screen, lens, view, cues, guidance, views, panel)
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
                case KeyRelease():  # of a key that was down when the menu opened, too
                    route(gesture, self._pilot, self._views, size)
                case _ if not self._pointing.handle(gesture, size):
                    route(gesture, self._working, self._views, size)
        return is_open
