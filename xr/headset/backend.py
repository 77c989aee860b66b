"""The headset as a back end of the live loop."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from time import perf_counter, sleep
from typing import Any

from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Cues
from ...models.enums import Side
from ...models.errors import MachineError
from ...models.events import Event
from ...models.geometry.pose import Pose
from ...models.hands.inputs import InputFrame
from ...models.view import SceneView
from ..render import Camera, Renderer
from ..window import Window
from .api import explained, hushed, name_of, xr
from .controllers import Controllers
from .eyes import Eyes, Fov
from .lifecycle import Lifecycle
from .mirror import SIZE, Mirror
from .room import Room
from .runtime import Runtime, System

IDLE_INTERVAL = 0.05  # between paused frames, while the runtime wants none
PATIENCE = 5.0


class Headset:
    """It adds what it opens to `opened` and, once it is whole, takes all of that over."""

    def __init__(self, config: Config, runtime: Runtime, system: System, opened: ExitStack) -> None:
        scene = config.scene
        with explained(f"{runtime.name} refused our set-up", "restart it, and update it"):
            self._window = Window("torquewrench", SIZE, visible=scene.mirror, vsync=False)
            opened.callback(self._window.close)
            self._renderer = Renderer(self._window.ctx, config)  # before the user is kept waiting
            opened.callback(self._renderer.release)
            self._session = Lifecycle(runtime, system, self._window)
            opened.callback(self._session.close)
            self._room = Room(self._session, follows_head=scene.anchor == "head")
            self._controllers = Controllers(runtime, self._session, self._room)
            sizes = system.eye_sizes(scene.render_scale)
            self._eyes = Eyes(self._session.handle, self._window, sizes)
            opened.callback(self._eyes.release)
            self.sound_device = runtime.sound_device()
        self._opened = opened.pop_all()
        self.runtime = runtime.name
        self.comfort = self._room.comfort
        self._mirror = Mirror(self._window, self._renderer) if scene.mirror else None
        self._timing: Any = None  # of the frame that has begun, if one has
        self._display_time: int | None = None
        self._lost = self._prompted = False
        self._time_s = 0.0
        self._wall: float | None = None

    def next_frame(self) -> InputFrame | None:
        with self._explained():
            self._session.poll()
            if not self._window.poll() or self._session.exiting:
                return None
            if self._session.running:
                self._timing = timing = self._session.begin_frame()
                interval = self._advance(timing.predicted_display_time)
                recentred = self._room.update(timing.predicted_display_time, self._time_s)
                was_focused = self._controllers.focused
                self._controllers.read(timing.predicted_display_time)
                if was_focused and self._controllers.focused:
                    self.comfort.count_frame(interval, timing.predicted_display_period * 1e-9)
            else:  # the headset is off, or not yet on
                sleep(IDLE_INTERVAL)
                if self._time_s > PATIENCE and not self._prompted:
                    self._prompted = True
                    warnings.warn("paused until the headset is awake and worn", stacklevel=1)
                self._advance(None)
                self._controllers.lose()
                recentred = False
        hands, focused = self._controllers.hands, self._controllers.focused
        left, right = hands[Side.LEFT], hands[Side.RIGHT]
        return InputFrame(self._time_s, left, right, self._room.head, focused, recentred)

    def pulse(self, hand: Side, profile: HapticProfile) -> None:
        if self._session.running:
            with self._explained():
                self._controllers.pulse(hand, profile)

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> None:
        timing, self._timing = self._timing, None
        if timing is None:
            return
        with self._explained():
            space, time = self._room.space, timing.predicted_display_time
            located = self._eyes.locate(space, time) if timing.should_render else []
            if located:
                self._draw(view, cues, located)
            self._session.end_frame(self._eyes.layers if located else None)
        if self._mirror and located:
            self._mirror.show(self._eyes.both[-1].size, located[-1][1])

    def close(self) -> None:
        with hushed() if self._lost else nullcontext():
            self._opened.close()

    def _draw(self, view: SceneView, cues: Cues, located: Sequence[tuple[Pose, Fov]]) -> None:
        self._renderer.update(view, cues, self._room.floor_z)
        for eye, (pose, fov) in zip(self._eyes.both, located, strict=True):
            with eye.target() as target:
                camera = Camera(self._room.anchor.space_in_world @ pose, fov)
                # Linear light suits every format: OpenGL encodes it for just those that are sRGB.
                self._renderer.draw(camera, target, eye.size, srgb_target=True)

    def _advance(self, display_time: int | None) -> float:
        """Poses belong to display times, so those are the clock wherever there are two in a row."""
        now = perf_counter()
        if display_time is not None and self._display_time is not None:
            interval = max(display_time - self._display_time, 0) * 1e-9
        else:
            interval = 0.0 if self._wall is None else now - self._wall
        self._wall, self._display_time = now, display_time
        self._time_s += interval
        return interval

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except xr.XrException as error:
            self._lost = isinstance(error, xr.InstanceLostError | xr.SessionLostError)
            raise MachineError(
                f"the OpenXR runtime {'was lost' if self._lost else 'failed'} ({name_of(error)}); "
                "check the headset's cable or Wi-Fi, restart its PC program, and run again"
            ) from None
