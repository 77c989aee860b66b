"""Turns events into pulses. On each hand, the strongest wins."""

import math
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter

from ...models import events as e
from ...models.config import Config
from ...models.config.feedback import HapticProfile
from ...models.cues import Tone
from ...models.enums import Side
from ...models.view import SceneView

SHORTEST_PULSE = 0.02  # Virtual Desktop stretches shorter ones to this


class Haptics:
    """`pulse` starts a vibration, and cuts off any that is running on that hand."""

    def __init__(
        self,
        config: Config,
        pulse: Callable[[Side, HapticProfile], None],
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        feedback = config.feedback
        self._pulse, self._clock = pulse, clock
        self._profiles: dict[type[e.Event], HapticProfile] = {
            e.WrenchGrab: feedback.grab_haptic_profile,
            e.SecondaryGrip: feedback.grab_haptic_profile,
            e.AttachmentGrab: feedback.grab_haptic_profile,
            e.TorqueSettingChanged: feedback.notch_haptic_profile,
            e.DirectionChanged: feedback.direction_haptic_profile,
            e.AttachmentAdded: feedback.mount_haptic_profile,
            e.LugAligned: feedback.aligned_haptic_profile,
            e.WrongSocket: feedback.wrong_socket_haptic_profile,
            e.LugEngaged: feedback.engaged_haptic_profile,
            e.Ratchet: config.wrench.ratchet_haptic_profile,
            e.TorqueBreak: config.wrench.break_haptic_profile,
            e.OilChanged: feedback.panel_haptic_profile,
            e.ToggleFlipped: feedback.panel_haptic_profile,
        }
        self._free_stroke = feedback.free_stroke_haptic_profile
        self._stud_failed = feedback.stud_failed_haptic_profile
        self._signals = {
            Tone.GOOD: feedback.good_haptic_profile,
            Tone.MISTAKE: feedback.mistake_haptic_profile,
        }
        self._running = dict.fromkeys(Side, (0.0, -math.inf))  # its amplitude, and when it ends

    def play(self, events: Sequence[e.Event], signal: Tone | None, view: SceneView) -> None:
        """Starts this frame's pulses: at most one on each hand."""
        if not events and signal is None:
            return
        strongest: dict[Side, HapticProfile] = {}
        for hand, profile in self._wanted(events, signal, view):
            if profile.amplitude > (strongest[hand].amplitude if hand in strongest else 0.0):
                strongest[hand] = profile
        now = self._clock()
        for hand, profile in strongest.items():
            amplitude, ends = self._running[hand]
            if now >= ends or profile.amplitude >= amplitude:
                length = max(profile.duration, SHORTEST_PULSE)
                self._running[hand] = (profile.amplitude, now + length)
                self._pulse(hand, profile)

    def _wanted(
        self, events: Sequence[e.Event], signal: Tone | None, view: SceneView
    ) -> Iterator[tuple[Side, HapticProfile]]:
        for event in events:
            hand: Side | None = getattr(event, "hand", None)
            if isinstance(event, e.StudFailed):
                yield from ((side, self._stud_failed) for side in _on_wrench(view))
            elif hand and isinstance(event, e.Ratchet) and event.sign < 0:
                yield hand, self._free_stroke
            elif hand and type(event) in self._profiles:
                yield hand, self._profiles[type(event)]
        if signal is not None and signal in self._signals:
            yield from ((side, self._signals[signal]) for side in _on_wrench(view) or Side)


def _on_wrench(view: SceneView) -> list[Side]:
    return [side for side, hand in view.hands.items() if (hand.holding or "").startswith("wrench")]
