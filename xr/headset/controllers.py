"""The two controllers: what each reports, and its pulses."""

from ctypes import byref
from typing import Any, NamedTuple

from ...models.config.feedback import HapticProfile
from ...models.enums import Side
from ...models.hands.inputs import Hand
from .actions import SIMPLE, Actions
from .api import check, raw, xr
from .lifecycle import Lifecycle
from .room import Room
from .runtime import HAPTIC_PCM, Runtime
from .vibration import Vibrator


class ControllerReading(NamedTuple):
    """`hand` is None while it isn't tracked. `grab` is None if there is no such button.
    `is_real` is false for what may be a bare hand, passed off as a controller."""

    hand: Hand | None
    grab: float | None
    is_real: bool


class Controllers:
    """Reads the controllers in the world. A button that the runtime calls inactive is open."""

    def __init__(self, runtime: Runtime, session: Lifecycle, room: Room, waveforms: bool) -> None:
        self._instance, self._session, self._room = runtime.instance, session, room
        actions = Actions(runtime.instance, session.handle)
        self._paths = actions.paths
        self._sync = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(actions.set)])
        self._state = xr.ActionStateFloat()
        self._spaces, self._buttons, self._vibrators = {}, {}, {}
        for side, path in actions.paths.items():
            grip = xr.ActionSpaceCreateInfo(actions.grip, path)
            self._spaces[side] = xr.create_action_space(session.handle, grip)
            self._buttons[side] = [
                xr.ActionStateGetInfo(action, path) for action in (actions.grab, actions.pinch)
            ]
            pcm = waveforms and HAPTIC_PCM in runtime.extensions
            self._vibrators[side] = Vibrator(session.handle, actions.vibrate, path, pcm)
        self.profiles: dict[Side, str | None] = dict.fromkeys(Side)  # each one's kind
        self._known: set[Side] = set()

    def sync(self) -> bool:
        """Call once a frame, before `read`. False if the input isn't ours."""
        result = check(raw.xrSyncActions(self._session.handle, byref(self._sync)))
        focused = result is not xr.Result.SESSION_NOT_FOCUSED and self._session.focused
        if self._session.profile_changed or not focused:
            self._session.profile_changed = False
            self._known.clear()
        return focused

    def read(self, side: Side, time: int) -> ControllerReading:
        pose, tracked = self._room.locate(self._spaces[side], time)
        grab, pinch = map(self._button, self._buttons[side])
        hand = None
        if pose and tracked:
            hand = Hand(self._room.anchor.space_in_world @ pose, grab or 0.0, pinch or 0.0)
            if side not in self._known:
                self._known.add(side)
                self.profiles[side] = self._profile(side)
                self._vibrators[side].controller_changed()
        else:
            self._known.discard(side)  # it may sleep through a change
        return ControllerReading(hand, grab, grab is not None and self.profiles[side] != SIMPLE)

    def pulse(self, side: Side, profile: HapticProfile) -> None:
        self._vibrators[side].pulse(profile)

    def _profile(self, side: Side) -> str | None:
        state = xr.get_current_interaction_profile(self._session.handle, self._paths[side])
        path = state.interaction_profile
        return str(xr.path_to_string(self._instance, path)) if path else None

    def _button(self, info: Any) -> float | None:
        check(raw.xrGetActionStateFloat(self._session.handle, byref(info), byref(self._state)))
        return float(self._state.current_state) if self._state.is_active else None
