"""Our four actions, and their bindings to each kind of controller."""

from typing import Any

from ...models.enums import Side
from .api import xr

TOUCH = "/interaction_profiles/oculus/touch_controller"  # a Quest 3's Touch Plus answers to it
SIMPLE = "/interaction_profiles/khr/simple_controller"  # which also stands for a bare hand

# The inputs for grab and for pinch. Runtimes map the Touch bindings to an Index controller.
PROFILES = {
    TOUCH: ("squeeze/value", "trigger/value"),
    "/interaction_profiles/htc/vive_controller": ("squeeze/click", "trigger/value"),
    "/interaction_profiles/microsoft/motion_controller": ("squeeze/click", "trigger/value"),
    SIMPLE: ("menu/click", "select/click"),
}


class Actions:
    """The action set, bound and attached to a session."""

    def __init__(self, instance: Any, session: Any) -> None:
        self._instance = instance
        self.paths = {side: xr.string_to_path(instance, f"/user/hand/{side}") for side in Side}
        self.set = xr.create_action_set(instance, xr.ActionSetCreateInfo("hands", "Hands"))
        self.grip = self._action("grip", "Hand pose", xr.ActionType.POSE_INPUT)
        self.grab = self._action("grab", "Grab large things", xr.ActionType.FLOAT_INPUT)
        self.pinch = self._action("pinch", "Pinch small things", xr.ActionType.FLOAT_INPUT)
        self.vibrate = self._action("vibrate", "Vibrate", xr.ActionType.VIBRATION_OUTPUT)
        for profile, (grab, pinch) in PROFILES.items():
            try:  # each apart, since one path that a runtime doesn't know fails the whole call
                self._suggest(profile, grab, pinch)
            except xr.PathUnsupportedError:
                continue
        attached = xr.SessionActionSetsAttachInfo(action_sets=[self.set])
        xr.attach_session_action_sets(session, attached)

    def _action(self, name: str, title: str, kind: Any) -> Any:
        paths = list(self.paths.values())
        info = xr.ActionCreateInfo(name, kind, subaction_paths=paths, localized_action_name=title)
        return xr.create_action(self.set, info)

    def _suggest(self, profile: str, grab: str, pinch: str) -> None:
        inputs = (
            (self.grip, "input/grip/pose"),
            (self.grab, f"input/{grab}"),
            (self.pinch, f"input/{pinch}"),
            (self.vibrate, "output/haptic"),
        )
        bindings = [
            xr.ActionSuggestedBinding(
                action, xr.string_to_path(self._instance, f"/user/hand/{side}/{path}")
            )
            for side in Side
            for action, path in inputs
        ]
        suggestion = xr.InteractionProfileSuggestedBinding(
            xr.string_to_path(self._instance, profile), suggested_bindings=bindings
        )
        xr.suggest_interaction_profile_bindings(self._instance, suggestion)
