"""The headset as a back end of the live loop."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from time import perf_counter, sleep
from typing import Any

from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Cues
from ...models.enums import Side
from ...models.errors import MachineError
from ...models.events import Event, TorqueBreak
from ...models.geometry.pose import Pose
from ...models.hands.inputs import InputFrame
from ...models.view import SceneView
from ..render import Camera, Renderer, Wearer
from ..window import Window
from . import hindrance
from .api import explained, hushed, name_of, xr
from .eyes import Eyes, Fov
from .hands import WearersHands
from .lifecycle import Lifecycle
from .mirror import SIZE, TITLE, Mirror
from .room import Room
from .runtime import DEPTH, Runtime, System

IDLE_INTERVAL = 0.05  # between paused frames, while the runtime wants none


class Headset:
    """It adds what it opens to `opened` and, once it is whole, takes all of that over."""

    def __init__(self, config: Config, runtime: Runtime, system: System, opened: ExitStack) -> None:
        scene = config.scene
        with explained(f"{runtime.name} refused our set-up", "restart it, and update it"):
            self._window = Window(TITLE, SIZE, visible=scene.mirror, vsync=False)
            opened.callback(self._window.close)
            self._renderer = Renderer(self._window.ctx, config)  # before the user is kept waiting
            opened.callback(self._renderer.release)
            self._session = Lifecycle(runtime, system, self._window)
            opened.callback(self._session.close)
            self._room = Room(self._session, follows_head=scene.anchor == "head")
            waveforms = config.feedback.haptic_waveforms
            self._hands = WearersHands(runtime, self._session, self._room, waveforms)
            sizes = system.eye_sizes(scene.render_scale)
            with_depth = scene.submit_depth and DEPTH in runtime.extensions
            self._eyes = Eyes(self._session.handle, self._window, sizes, with_depth)
            opened.callback(self._eyes.release)
            self.sound_device = runtime.sound_device()
        self._opened = opened.pop_all()
        self.runtime = runtime.name
        self.comfort = self._room.comfort
        self._mirror = Mirror(self._window, self._renderer) if scene.mirror else None
        self._timing: Any = None  # of the frame that has begun, if one has
        self._display_time: int | None = None
        self._lost = False
        self._sees = True  # the last picture that the runtime asked for showed the room as it is
        self._hindrance = hindrance.Lasting()
        pulses = {name: config.tool(name).break_haptic_profile for name in config.bench.tools}
        self._numb_tools = {name for name, pulse in pulses.items() if pulse.amplitude == 0}
        self._unfelt_click = (-math.inf, "")  # its time, and its tool
        self._time_s = 0.0
        self._wall: float | None = None

    @property
    def hindrance(self) -> str | None:
        return self._hindrance.sentence

    def next_frame(self) -> InputFrame | None:
        hands, recentred = self._hands, False
        with self._explained():
            self._session.poll()
            if not self._window.poll() or self._session.exiting:
                return None
            if self._session.running:
                self._timing = timing = self._session.begin_frame()
                interval = self._advance(timing.predicted_display_time)
                recentred = self._room.update(timing.predicted_display_time, self._time_s)
                was_focused = hands.focused
                if timing.should_render and self._sees:
                    hands.read(timing.predicted_display_time)
                else:  # Virtual Desktop keeps the focus when it is cut off, and nobody can see
                    hands.lose()
                if was_focused and hands.focused:
                    self.comfort.count_frame(interval, timing.predicted_display_period * 1e-9)
            else:  # the headset is off, or not yet on
                sleep(IDLE_INTERVAL)
                self._advance(None)
                hands.lose()
        self._hindrance.update(self._what_hinders(), self._time_s)
        left, right = hands[Side.LEFT], hands[Side.RIGHT]
        return InputFrame(self._time_s, left, right, self._room.head, hands.focused, recentred)

    def pulse(self, hand: Side, profile: HapticProfile) -> None:
        if self._session.running:
            with self._explained():
                self._hands.pulse(hand, profile)

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> None:
        self._hands.note_holds(view.hands)
        for click in (event for event in events if isinstance(event, TorqueBreak)):
            if click.hand in self._hands.skeletons or click.tool in self._numb_tools:
                self._unfelt_click = (view.time_s, click.tool)
        if self._mirror:
            self._mirror.say(cues.hindrance)
        timing, self._timing = self._timing, None
        if timing is None:
            return
        with self._explained():
            space, time = self._room.space, timing.predicted_display_time
            located = self._eyes.locate(space, time) if timing.should_render else []
            if timing.should_render:
                self._sees = bool(located) and self._eyes.placed
            if located:
                self._draw(view, cues, located)
            self._session.end_frame(self._eyes.layers if located else None)
        if self._mirror and located:
            self._mirror.show(self._eyes.both[-1].size, located[-1][1])

    def close(self) -> None:
        with hushed() if self._lost else nullcontext():
            self._opened.close()

    def _what_hinders(self) -> str | None:
        hands = self._hands
        if not self._session.running:
            return hindrance.ASLEEP
        if not self._timing.should_render:
            return hindrance.NOT_SHOWING
        if not self._sees:
            return hindrance.HEAD_LOST
        if not hands.focused:
            return hindrance.UNFOCUSED
        if not any(hands[side].tracked for side in Side):
            return hindrance.NO_HANDS
        able = [side for side in Side if hands[side].tracked and side not in hands.gripless]
        return None if able else hindrance.NO_GRIP

    def _draw(self, view: SceneView, cues: Cues, located: Sequence[tuple[Pose, Fov]]) -> None:
        cameras = [Camera(self._room.anchor.space_in_world @ pose, fov) for pose, fov in located]
        head = cameras[0].pose.toward(cameras[1].pose, 0.5)
        wearer = Wearer(head, self._hands.skeletons, *self._unfelt_click)
        self._renderer.update(view, cues, self._room.floor_z, wearer)
        for eye, camera in zip(self._eyes.both, cameras, strict=True):
            with eye.target() as target:
                # Linear light suits every format: OpenGL encodes it for just those that are sRGB.
                self._renderer.draw(camera, target, eye.size, srgb_target=True)
                if eye.depth_info:
                    self._renderer.copy_depth(target)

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
