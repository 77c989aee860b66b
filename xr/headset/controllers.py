"""The two controllers, read as hands in the world."""

from ctypes import byref
from dataclasses import replace
from typing import Any

from ...models.config.feedback import HapticProfile
from ...models.enums import Side
from ...models.geometry.pose import Pose
from ...models.hands.inputs import Hand
from .actions import Actions
from .api import check, raw, xr
from .lifecycle import Lifecycle
from .room import Room
from .runtime import HAPTIC_PCM, Runtime
from .vibration import Vibrator

_UNSEEN = {Side.LEFT: (-0.25, 0.1, 0.9), Side.RIGHT: (0.25, 0.1, 0.9)}  # by the hips


class Controllers:
    """A controller that is asleep or out of focus reads as released, which would drop the wrench.
    So its hand keeps the last pose and buttons that were real, and is marked untracked.
    """

    def __init__(self, runtime: Runtime, session: Lifecycle, room: Room) -> None:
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
            pcm = HAPTIC_PCM in runtime.extensions
            self._vibrators[side] = Vibrator(session.handle, actions.vibrate, path, pcm)
        self.hands = {side: Hand(Pose(_UNSEEN[side]), tracked=False) for side in Side}
        self.focused = False

    def read(self, time: int) -> None:
        """Updates `hands` for a display time, and whether the input is ours: `focused`."""
        result = check(raw.xrSyncActions(self._session.handle, byref(self._sync)))
        if result is xr.Result.SESSION_NOT_FOCUSED or not self._session.focused:
            self.lose()
            return
        self.focused = True
        changed, self._session.profile_changed = self._session.profile_changed, False
        for side, last in self.hands.items():
            pose, tracked = self._room.locate(self._spaces[side], time)
            grab, pinch = map(self._button, self._buttons[side], (last.grab, last.pinch))
            in_world = self._room.anchor.space_in_world @ pose if pose and tracked else last.pose
            self.hands[side] = Hand(in_world, grab, pinch, tracked)
            if changed or (tracked and not last.tracked):  # it may have slept through the change
                self._vibrators[side].controller_changed()

    def lose(self) -> None:
        self.focused = False
        self.hands = {side: replace(hand, tracked=False) for side, hand in self.hands.items()}

    def pulse(self, side: Side, profile: HapticProfile) -> None:
        self._vibrators[side].pulse(profile)

    def profile(self, side: Side) -> str | None:
        """The kind of controller that the runtime has bound to a hand."""
        state = xr.get_current_interaction_profile(self._session.handle, self._paths[side])
        path = state.interaction_profile
        return str(xr.path_to_string(self._instance, path)) if path else None

    def _button(self, info: Any, last: float) -> float:
        check(raw.xrGetActionStateFloat(self._session.handle, byref(info), byref(self._state)))
        return float(self._state.current_state) if self._state.is_active else last
