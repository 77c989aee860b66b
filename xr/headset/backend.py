"""The headset as a back end of the live loop."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from time import perf_counter, sleep

from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Cues
from ...models.enums import Device, Side
from ...models.errors import MachineError
from ...models.events import Event, TorqueBreak
from ...models.hands.hindrance import Hindrance
from ...models.hands.inputs import InputFrame
from ...models.scene import Scene
from ...models.view import SceneView
from ...models.widgets import Action
from ...sim import Sandbox
from ...urdf.own_bodies import open_scene
from ..backend import Backend
from ..comfort import ComfortMonitor
from ..render import Renderer, Wearer
from .api import LOST, name_of, stderr_dropped, xr
from .connection import IDLE_INTERVAL, Connection
from .mirror import InstructorsView, Mirror
from .pointing import Pointing
from .runtime import Runtime

RETRY_INTERVAL = 3.0  # s for which a headset is cut off before each try at a new session
RECONNECT_TIME = 120.0  # s after which the tries are given up, and the run ends

ASLEEP = "Paused until the headset is awake and worn."
UNFOCUSED = "Paused. Close the headset's menu, or put it back on, to carry on."
CUT_OFF = "Paused, as the headset is cut off. Connect it again within two minutes to carry on."
HEAD_LOST = "Paused, as the headset has lost its place in the room. Turn on more light."
NO_HANDS = "No hand is tracked. Pick up the controllers, or hold your hands where you can see them."
NO_GRIP = "There is no grip button. Pick up the controllers, or turn on hand tracking."


class Headset(Backend):
    """Reads the hands and shows the scene through OpenXR, and connects again if it is cut off."""

    comfort: ComfortMonitor

    def __init__(self, config: Config) -> None:
        self._config, self._connected, self._loaded = config, ExitStack(), ExitStack()
        self.comfort, self.device = ComfortMonitor(), Device.CONTROLLERS
        with ExitStack() as opened:
            opened.callback(self._connected.close)
            runtime = self._open_runtime()
            self._window = Mirror(visible=config.scene.mirror)
            opened.callback(self._window.close)
            opened.callback(self._loaded.close)
            self._upload(open_scene(config))  # before the user is kept waiting
            opened.callback(self._disconnect)  # the session goes before its OpenGL context
            self._connection: Connection | None = self._connect(runtime)
            self.runtime, self.sound_device = runtime.name, runtime.sound_device()
            self._opened = opened.pop_all()
        self._hands = self._connection.hands
        self._lost = False
        self._hindrance = Hindrance()
        self._cut_off_s: float | None = None  # since when, until there is a picture again
        self._retry_s = 0.0
        self._faults_told: set[str] = set()
        self._pointing = Pointing()
        self._press: Action | None = None
        self._unfelt_click = (-math.inf, "")  # its time, and its tool
        self._time_s = self._interval = 0.0
        self._wall: float | None = None
        self._display_time: int | None = None

    def load(self, scene: Scene, box: Sandbox | None = None) -> None:
        self._unfelt_click = (-math.inf, "")
        self._instructor.curve.lug = None
        if scene.config != self._scene.config:
            self._loaded.close()
            self._upload(scene)

    def fit_to_user(self) -> None:
        if self._connection:
            self._connection.room.anchor.recentre()

    def raise_scene(self, metres: float) -> None:
        if self._connection:
            self._connection.room.anchor.raise_scene(metres)

    def next_frame(self) -> InputFrame | None:
        self._reconnect_if_cut_off()
        connection, hands, recentred = self._connection, self._hands, False
        was_focused = hands.focused
        with self._explained():
            if connection:
                connection.begin_frame()
            else:
                sleep(IDLE_INTERVAL)
            if not self._window.poll() or (connection and connection.session.exiting):
                return None
            timing = connection.timing if connection else None
            interval = self._advance(timing.predicted_display_time if timing else None)
            if connection and timing:
                recentred = connection.read(self._time_s)
                if was_focused and hands.focused:
                    self.comfort.count_frame(interval, timing.predicted_display_period * 1e-9)
        self._hindrance.update(self._what_hinders(), interval)
        self.hindrance, bare = self._hindrance.words, len(hands.skeletons) == len(Side)
        self.device = Device.BARE_HANDS if bare else Device.CONTROLLERS
        self._interval, head = interval, connection.room.head if connection else None
        self._press = self._pointing.press(hands.rays, hands.menu_pressed)
        if recentred:
            self._pointing.take_down()
        if head and self._pointing.hides_a_toggle(head):
            head = None
        left, right = hands[Side.LEFT], hands[Side.RIGHT]
        return InputFrame(self._time_s, left, right, head, hands.focused, recentred)

    def pulse(self, hand: Side, profile: HapticProfile) -> None:
        if self._connection and self._connection.session.running:
            with self._explained():
                self._hands.pulse(hand, profile)

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> Sequence[Action]:
        connection, hands = self._connection, self._hands
        hands.note_holds(view.hands)
        for click in (event for event in events if isinstance(event, TorqueBreak)):
            pulse = self._scene.tools[click.tool].config.break_haptic_profile
            if click.hand in hands.skeletons or not pulse.amplitude:
                self._unfelt_click = (view.time_s, click.tool)
        self._window.say(cues.hindrance)
        self._instructor.curve.follow(view, events)
        if connection and connection.timing:
            self._draw(connection, view, cues)
        return [self._press] if self._press else []

    def _draw(self, connection: Connection, view: SceneView, cues: Cues) -> None:
        hands = self._hands
        with self._explained():
            if cameras := connection.cameras():
                head = cameras[0].pose.toward(cameras[1].pose, 0.5)
                pointed = self._pointing.hang(view, cues, head, self._interval)
                wearer = Wearer(head, hands.skeletons, *self._unfelt_click, self._interval, pointed)
                self._renderer.update(view, cues, connection.room.floor_z, wearer)
            connection.eyes.show(self._renderer, cameras)
        if cameras and self._config.scene.mirror:
            self._instructor.follow(head, self._interval)
            self._window.show(self._instructor, cues.overview)
        for fault in connection.eyes.faults:
            if fault not in self._faults_told:
                self._faults_told.add(fault)
                warnings.warn(fault, stacklevel=1)

    def close(self) -> None:
        with stderr_dropped() if self._lost else nullcontext():
            self._opened.close()

    def _upload(self, scene: Scene) -> None:
        self._scene, self._renderer = scene, Renderer(self._window.ctx, scene)
        self._loaded.callback(self._renderer.release)
        self._instructor = InstructorsView(self._renderer, scene)

    def _open_runtime(self) -> Runtime:
        runtime = Runtime()
        self._connected.callback(runtime.close)
        runtime.require_opengl()
        runtime.find_headset()
        return runtime

    def _connect(self, runtime: Runtime) -> Connection:
        connection = Connection(runtime, self._window, self._config, self.comfort)
        self._connected.callback(connection.close)
        return connection

    def _disconnect(self) -> None:
        self._connection = None
        self._connected.close()
        self._window.reclaim()

    def _reconnect_if_cut_off(self) -> None:
        """The instance is made anew as well, since its actions can be bound only once."""
        connection, now = self._connection, self._time_s
        if connection and not connection.is_cut_off:
            self._retry_s = now + RETRY_INTERVAL
            if connection.timing and connection.timing.should_render:
                self._cut_off_s = None
        elif self._cut_off_s is None:
            self._cut_off_s = now
        if self._cut_off_s is not None and now - self._cut_off_s > RECONNECT_TIME:
            raise MachineError(
                "the headset was cut off, and didn't come back; check its cable or Wi-Fi, "
                "restart its PC program, and run again"
            )
        if now >= self._retry_s:
            self._retry_s, self._display_time = now + RETRY_INTERVAL, None
            self.comfort.watch(now, None)  # the new session's spaces may lie elsewhere
            with stderr_dropped(), suppress(MachineError):
                self._disconnect()
                self._connection = self._connect(self._open_runtime())
                self._hands = self._connection.hands

    def _what_hinders(self) -> str | None:
        connection, hands = self._connection, self._hands
        if not connection or connection.is_cut_off:
            return CUT_OFF
        if not (connection.timing and connection.timing.should_render):
            return ASLEEP
        if not connection.sees_room:
            return HEAD_LOST
        if not hands.focused:
            return UNFOCUSED
        tracked = {side for side in Side if hands[side].tracked}
        if not tracked:
            return NO_HANDS
        return None if tracked - hands.gripless else NO_GRIP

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
            self._lost = isinstance(error, LOST)
            raise MachineError(
                f"the OpenXR runtime {'was lost' if self._lost else 'failed'} ({name_of(error)}); "
                "check the headset's cable or Wi-Fi, restart its PC program, and run again"
            ) from None
