"""The two controllers: our actions and their bindings, what each reports, and its pulses."""

from contextlib import suppress
from ctypes import POINTER, byref, c_float, c_uint32, cast, pointer
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.config.feedback import HapticProfile
from ...models.enums import Side
from ...models.geometry.pose import Pose
from ...models.hands.inputs import Hand
from ..feedback.haptics import SHORTEST_PULSE
from .api import check, raw, xr
from .room import Room

PCM_LIMIT = 4000  # samples in one call
TOUCH = "/interaction_profiles/oculus/touch_controller"  # a Quest 3's Touch Plus answers to it
SIMPLE = "/interaction_profiles/khr/simple_controller"  # which also stands for a bare hand

# The inputs for grab and for pinch, and each hand's for the menu. Runtimes map the Touch bindings
# to an Index controller, and may keep the menu button for themselves, so B is one too.
_MENUS = dict.fromkeys(Side, "menu/click")
PROFILES: dict[str, tuple[str, str, dict[Side, str]]] = {
    TOUCH: ("squeeze/value", "trigger/value", {Side.LEFT: "menu/click", Side.RIGHT: "b/click"}),
    "/interaction_profiles/htc/vive_controller": ("squeeze/click", "trigger/value", _MENUS),
    "/interaction_profiles/microsoft/motion_controller": ("squeeze/click", "trigger/value", _MENUS),
    SIMPLE: ("menu/click", "select/click", {}),
}


class Actions:
    """The action set, bound and attached to a session."""

    def __init__(self, instance: Any, session: Any) -> None:
        self.instance, self.session = instance, session
        self.paths = {side: self._path(f"/user/hand/{side}") for side in Side}
        self.set = xr.create_action_set(instance, xr.ActionSetCreateInfo("hands", "Hands"))
        self.grip = self._action("grip", "Hand pose", xr.ActionType.POSE_INPUT)
        self.aim = self._action("aim", "Point", xr.ActionType.POSE_INPUT)
        self.menu = self._action("menu", "Open the menu", xr.ActionType.FLOAT_INPUT)
        self.grab = self._action("grab", "Grab large things", xr.ActionType.FLOAT_INPUT)
        self.pinch = self._action("pinch", "Pinch small things", xr.ActionType.FLOAT_INPUT)
        self.vibrate = self._action("vibrate", "Vibrate", xr.ActionType.VIBRATION_OUTPUT)
        for profile, buttons in PROFILES.items():
            # Each apart, since one path that a runtime doesn't know fails the whole call.
            with suppress(xr.PathUnsupportedError):
                self._suggest(profile, *buttons)
        attached = xr.SessionActionSetsAttachInfo(action_sets=[self.set])
        xr.attach_session_action_sets(session, attached)
        self._sync = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(self.set)])

    def sync(self) -> bool:
        """Call once a frame, before a controller is read. False if the input isn't ours."""
        result = check(raw.xrSyncActions(self.session, byref(self._sync)))
        return result is not xr.Result.SESSION_NOT_FOCUSED

    def _path(self, name: str) -> Any:
        return xr.string_to_path(self.instance, name)

    def _action(self, name: str, title: str, kind: Any) -> Any:
        paths = list(self.paths.values())
        info = xr.ActionCreateInfo(name, kind, subaction_paths=paths, localized_action_name=title)
        return xr.create_action(self.set, info)

    def _suggest(self, profile: str, grab: str, pinch: str, menus: dict[Side, str]) -> None:
        inputs = (
            (self.grip, "input/grip/pose"),
            (self.aim, "input/aim/pose"),
            (self.grab, f"input/{grab}"),
            (self.pinch, f"input/{pinch}"),
            (self.vibrate, "output/haptic"),
        )
        bound = [(side, *each) for side in Side for each in inputs]
        bound += [(side, self.menu, f"input/{path}") for side, path in menus.items()]
        bindings = [
            xr.ActionSuggestedBinding(action, self._path(f"/user/hand/{side}/{path}"))
            for side, action, path in bound
        ]
        kind = self._path(profile)
        suggestion = xr.InteractionProfileSuggestedBinding(kind, suggested_bindings=bindings)
        xr.suggest_interaction_profile_bindings(self.instance, suggestion)


class ControllerReading(NamedTuple):
    """One controller in one frame. `hand` is None while it isn't tracked, and `grab` if there is no
    such button. `is_real` is false for what may be a bare hand, passed off as one."""

    hand: Hand | None
    grab: float | None
    is_real: bool
    aim: Pose | None
    menu: bool


class Controller:
    """One hand's controller. A button that the runtime calls inactive is open.

    `profile` is its kind, which is asked for again once it isn't `known`. Each pulse is made once:
    as a waveform where the runtime takes one, and otherwise plain.
    """

    def __init__(self, actions: Actions, side: Side, room: Room, takes_waveforms: bool) -> None:
        self._instance, self._session, self._room = actions.instance, actions.session, room
        self._path = path = actions.paths[side]
        self._spaces = [
            xr.create_action_space(self._session, xr.ActionSpaceCreateInfo(action, path))
            for action in (actions.grip, actions.aim)
        ]
        buttons = actions.grab, actions.pinch, actions.menu
        self._buttons = [xr.ActionStateGetInfo(action, path) for action in buttons]
        self._state, self._motor = xr.ActionStateFloat(), xr.HapticActionInfo(actions.vibrate, path)
        self.profile: str | None = None
        self.known, self._takes_waveforms = False, takes_waveforms
        self._rate = 0.0  # of its waveforms' samples, or zero if it plays none
        self._pulses: dict[HapticProfile, Any] = {}

    def read(self, time: int) -> ControllerReading:
        """In the world."""
        (pose, tracked), (aim, _) = (self._room.locate(each, time) for each in self._spaces)
        grab, pinch, menu = map(self._button, self._buttons)
        in_world = self._room.anchor.space_in_world
        hand = Hand(in_world @ pose, grab or 0.0, pinch or 0.0) if pose and tracked else None
        if hand and not self.known:
            self._identify()
        self.known = hand is not None  # it may sleep through a change
        is_real = grab is not None and self.profile != SIMPLE
        return ControllerReading(hand, grab, is_real, aim and in_world @ aim, bool(menu))

    def pulse(self, profile: HapticProfile) -> None:
        """A pulse that fails is no reason to end a run; a lost runtime shows at the next call."""
        if profile not in self._pulses:
            self._pulses[profile] = _pcm(profile, self._rate) if self._rate > 0 else _plain(profile)
        vibration = cast(pointer(self._pulses[profile]), POINTER(xr.HapticBaseHeader))
        result = raw.xrApplyHapticFeedback(self._session, byref(self._motor), vibration)
        if result.value < 0 and self._rate > 0:  # a plain pulse is better than none
            self._rate, self._pulses = 0.0, {}
            self.pulse(profile)

    def _identify(self) -> None:
        path = xr.get_current_interaction_profile(self._session, self._path).interaction_profile
        self.profile = str(xr.path_to_string(self._instance, path)) if path else None
        self._rate, self._pulses = 0.0, {}
        if self._takes_waveforms:
            with suppress(xr.XrException):
                self._rate = xr.get_device_sample_rate_fb(self._session, self._motor).sample_rate

    def _button(self, info: Any) -> float | None:
        check(raw.xrGetActionStateFloat(self._session, byref(info), byref(self._state)))
        return float(self._state.current_state) if self._state.is_active else None


def waveform(profile: HapticProfile, rate: float) -> NDArray[np.float32]:
    """Starts at its peak, which feels like a blow, and dies away only at the end. A motor needs
    some cycles to get going, so a tick is stretched as runtimes stretch a plain one."""
    count = min(max(round(_length(profile) * rate), 2), PCM_LIMIT)
    step = np.arange(count)
    fading = 1 - (step / count) ** 4
    tone = np.cos(2 * np.pi * min(profile.frequency / rate, 0.5) * step)
    return np.asarray(profile.amplitude * fading * tone, np.float32)


def _length(profile: HapticProfile) -> float:
    return max(profile.duration, SHORTEST_PULSE)


def _plain(profile: HapticProfile) -> Any:
    return xr.HapticVibration(round(profile.duration * 1e9), profile.frequency, profile.amplitude)


def _pcm(profile: HapticProfile, device_rate: float) -> Any:
    rate = min(device_rate, PCM_LIMIT / _length(profile))  # the runtime resamples
    samples = waveform(profile, rate)
    buffer = (c_float * len(samples)).from_buffer_copy(samples.tobytes())
    return xr.HapticPcmVibrationFB(len(samples), buffer, rate, False, pointer(c_uint32()))
