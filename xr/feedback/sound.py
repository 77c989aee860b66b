"""Turns events into sounds, each from where its thing is."""

import math
from collections.abc import Sequence

from ...models import events as e
from ...models.cues import Tone
from ...models.geometry.pose import Pose, Vec, X, about
from ...models.scene.room import BOARD, BRAKE, EYES, OIL_LEVER, PANEL, STICK, TOGGLES, WORK_CENTRE
from ...models.view import SceneView
from .mixer import Mixer

_STANDING = Pose(EYES, about(X, math.pi / 2))
_SIGNALS = {Tone.GOOD: "good", Tone.MISTAKE: "mistake"}
_SOUNDS: dict[type[e.Event], tuple[str, str]] = {  # and the field that says where each is heard
    e.TorqueBreak: ("break", "tool"),
    e.TorqueSettingChanged: ("notch", "hand"),
    e.DirectionChanged: ("selector", "tool"),
    e.AttachmentAdded: ("mount", "part"),
    e.AttachmentRemoved: ("unmount", "part"),
    e.LugEngaged: ("engage", "lug"),
    e.WrongSocket: ("wrong_socket", "lug"),
    e.ToolStalled: ("stall", "tool"),
    e.ImpactBlow: ("blow", "tool"),
    e.PowerChanged: ("power", "hand"),
    e.GaugeZeroed: ("zero", "tool"),
    e.StudFailed: ("stud_failed", "lug"),
    e.ThreadCrossed: ("crossed", "lug"),
    e.ThreadStripped: ("stripped", "lug"),
    e.GasketCrushed: ("stripped", "lug"),
    e.PartFitted: ("fitted", "part"),
    e.PartRemoved: ("removed", "part"),
    e.PartFastened: ("fastened", "lug"),
}


class Sound:
    """Chooses each frame's sounds, and has the mixer play them."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer

    def play(
        self,
        events: Sequence[e.Event],
        signal: Tone | None,
        view: SceneView,
        head: Pose | None,
        paused: bool = False,
    ) -> None:
        """Starts this frame's sounds, each once: two ticks together would be twice as loud."""
        for name, tool in view.state.tools.items():
            if tool.running and not paused:
                self._mixer.hum(_from_head(head, _place_of(view, name)))
        if not events and signal is None:
            return
        sounds = dict(filter(None, (_sound_of(event, view) for event in events)))
        if signal is not None and signal in _SIGNALS:
            sounds[_SIGNALS[signal]] = BOARD.position
        for name, place in sounds.items():
            self._mixer.play(name, _from_head(head, place))


def _from_head(head: Pose | None, place: Vec) -> Vec:
    heard_at = (head or _STANDING).locate(place)
    return heard_at if math.isfinite(sum(heard_at)) else _STANDING.locate(place)


def _place_of(view: SceneView, thing: str) -> Vec:
    pose = view.pose_of(thing)
    return pose.position if pose else WORK_CENTRE


def _sound_of(event: e.Event, view: SceneView) -> tuple[str, Vec] | None:
    def at(field: str) -> Vec:
        """With no hand, it is the tool that is heard."""
        if field != "hand":
            return _place_of(view, getattr(event, field))
        hand = view.hands.get(getattr(event, field))
        return hand.pose.position if hand else at("tool")

    if type(event) in _SOUNDS:
        name, field = _SOUNDS[type(event)]
        return name, at(field)
    match event:
        case e.Ratchet(sign=sign):
            return "drive" if sign > 0 else "free_stroke", at("tool")
        case e.CollarLocked(locked=locked):
            return "lock" if locked else "unlock", at("hand")
        case e.MotorSwitched(running=running):
            return "motor_start" if running else "motor_stop", at("tool")
        case e.GaugeFitted(fitted=fitted):
            return "gauge_on" if fitted else "gauge_off", at("tool")
        case e.StickMoved(pushed=pushed):
            return "stick_out" if pushed else "stick_home", STICK.position
        case e.LiftChanged(raised=raised):
            x, y, _ = _place_of(view, next(iter(view.seats)))
            return "lift_off" if raised else "touch_down", (x, y, 0.0)
        case e.BrakeChanged(braked=braked):
            return "brake_on" if braked else "brake_off", BRAKE
        case e.OilChanged():
            return "oil", PANEL.apply(OIL_LEVER)
        case e.ToggleFlipped(toggle=toggle):
            return toggle, PANEL.apply(TOGGLES[toggle])
        case e.ResetAsked():
            return "question", PANEL.apply(TOGGLES["reset"])
    return None
