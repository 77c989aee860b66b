"""Turns events into sounds, each from where its thing is."""

import math
from collections.abc import Sequence

from ...models import events as e
from ...models.cues import Tone
from ...models.geometry.pose import Pose, Vec, X, about
from ...models.layout import BOARD, EYES, OIL_LEVER, PANEL, TOGGLES
from ...models.view import SceneView
from .mixer import Mixer

_STANDING = Pose(EYES, about(X, math.pi / 2))
_SIGNALS = {Tone.GOOD: "good", Tone.MISTAKE: "mistake"}


class Sound:
    """Chooses each frame's sounds, and has the mixer play them."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer

    def play(
        self, events: Sequence[e.Event], signal: Tone | None, view: SceneView, head: Pose | None
    ) -> None:
        """Starts this frame's sounds, each once: two ticks together would be twice as loud."""
        if not events and signal is None:
            return
        sounds = dict(filter(None, (_sound_of(event, view) for event in events)))
        if signal is not None and signal in _SIGNALS:
            sounds[_SIGNALS[signal]] = BOARD.position
        for name, place in sounds.items():
            heard_at = (head or _STANDING).locate(place)
            finite = math.isfinite(sum(heard_at))
            self._mixer.play(name, heard_at if finite else _STANDING.locate(place))


def _sound_of(event: e.Event, view: SceneView) -> tuple[str, Vec] | None:
    def at(thing: str = "wrench.head") -> Vec:
        return (view.poses.get(thing) or view.poses["wrench.head"]).position

    match event:
        case e.TorqueBreak():
            return "break", at()
        case e.Ratchet(sign=sign):
            return "drive" if sign > 0 else "free_stroke", at()
        case e.TorqueSettingChanged(hand=hand):
            turning = view.hands.get(hand) if hand else None
            return "notch", turning.pose.position if turning else at()
        case e.DirectionChanged():
            return "selector", at()
        case e.AttachmentAdded(part=part):
            return "mount", at(part)
        case e.AttachmentRemoved(part=part):
            return "unmount", at(part)
        case e.LugEngaged(lug=lug):
            return "engage", at(lug)
        case e.WrongSocket(lug=lug):
            return "wrong_socket", at(lug)
        case e.StudFailed(lug=lug):
            return "stud_failed", at(lug)
        case e.OilChanged():
            return "oil", PANEL.apply(OIL_LEVER)
        case e.ToggleFlipped(toggle=toggle):
            return toggle, PANEL.apply(TOGGLES[toggle])
    return None
