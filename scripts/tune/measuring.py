"""Jitter and tremor, measured from a recording's hands."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike

import numpy as np

from ...models.config import Config
from ...models.enums import Side
from ...models.errors import InputError
from ...models.geometry.pose import Vec
from ...models.hands.tracking import checked
from ...sim import Recording
from .spectrum import Powers, split

WINDOW = 1.0  # s; each overlaps the last by half
LONGEST_GAP = 0.05
FEWEST_SECONDS = 3.0
AMPLE_SECONDS = 10.0
OUTLIER = 4.0  # times the median power
MOST_MM = 10.0  # what `[noise]` takes

Sample = tuple[float, Vec, bool]  # time, position, and whether a button is held


@dataclass(frozen=True)
class MeasuredNoise:
    """RMS on each axis, from `seconds` of smooth tracking. `notes` says what to doubt."""

    jitter_mm: float
    tremor_mm: float
    seconds: float
    hand: Side
    notes: tuple[str, ...]

    @property
    def keys(self) -> dict[str, str]:
        """Overrides for `load_config`."""
        sizes = {"noise.jitter": self.jitter_mm, "noise.tremor": self.tremor_mm}
        return {name: f"{round(size, 3):g} mm" for name, size in sizes.items()}


def measure_noise(recording: str | PathLike[str], config: Config | None = None) -> MeasuredNoise:
    """Tremor is sought round `noise.tremor_frequency`. Raises InputError if there is too little."""
    tremor_hz = (config or Config()).noise.tremor_frequency
    windows: dict[tuple[Side, bool], list[Powers]] = defaultdict(list)
    for side, samples in _windows(Recording(recording)):
        time_s, positions, pressed = (np.array(column) for column in zip(*samples, strict=True))
        if powers := split(time_s, positions, tremor_hz):
            windows[side, False].append(powers)
            if pressed.all():
                windows[side, True].append(powers)
    typical = {source: _typical(powers) for source, powers in windows.items()}
    enough = [source for source, rows in typical.items() if _seconds(rows) >= FEWEST_SECONDS]
    if not enough:
        most = max(map(_seconds, typical.values()), default=0.0)
        raise InputError(
            f"{recording} has {most:g} s of a hand that is tracked at 50 Hz or more and moves "
            f"smoothly, and {FEWEST_SECONDS:g} s are needed; record half a minute of holding the "
            "wrench in a headset"
        )

    def merit(source: tuple[Side, bool]) -> tuple[bool, float]:
        """A controller with no button held may be lying on a table, where it has no tremor."""
        rows, held = typical[source], source[1]
        return held, len(rows) if held else sum(row.tremor for row in rows) / len(rows)

    side, held = max(enough, key=merit)
    rows = typical[side, held]
    jitter, tremor = (1000 * math.sqrt(max(mean, 0.0)) for mean in np.mean(rows, axis=0)[:2])
    if max(jitter, tremor) > MOST_MM:
        raise InputError(
            f"{recording} has {jitter:.1f} mm of jitter and {tremor:.1f} mm of tremor, and over "
            f"{MOST_MM:g} mm is a fault in tracking; mend that, and record again"
        )
    doubts = {
        f"only {_seconds(rows):g} s were usable; {AMPLE_SECONDS:g} s or more give a surer figure": (
            _seconds(rows) < AMPLE_SECONDS
        ),
        "no hand held a button for long, so the controller may not have been in a hand": not held,
        "the tremor is too small to measure well beside this jitter": tremor < jitter / 3,
        "there is next to no noise, so this is hardly a tracked hand": max(jitter, tremor) < 0.01,
    }
    notes = tuple(note for note, applies in doubts.items() if applies)
    return MeasuredNoise(jitter, tremor, _seconds(rows), side, notes)


def _windows(recording: Recording) -> Iterator[tuple[Side, list[Sample]]]:
    """Stretches of each hand with no gap, pause or recentre in them."""
    stretches: dict[Side, list[Sample]] = {side: [] for side in Side}
    press = recording.config.hands.press
    for frame in (each.input for each in recording):
        for side, samples in stretches.items():
            hand = frame.hand(side)
            pose = checked(hand.pose) if hand.tracked and frame.focused else None
            if frame.recentred or (
                samples and not 0 <= frame.time_s - samples[-1][0] < LONGEST_GAP
            ):
                samples.clear()
            # A runtime with nothing new repeats its last pose, which is no measurement.
            if pose is None or (samples and pose.position == samples[-1][1]):
                continue
            samples.append((frame.time_s, pose.position, max(hand.grab, hand.pinch) > press))
            if frame.time_s - samples[0][0] >= WINDOW:
                yield side, samples[:]
                del samples[: len(samples) // 2]


def _typical(windows: list[Powers]) -> list[Powers]:
    """Without those in which a quick movement or a knock passed for noise."""
    jitter, _, band = OUTLIER * np.median(windows, axis=0)
    return [each for each in windows if each.jitter <= jitter and each.band <= band]


def _seconds(windows: list[Powers]) -> float:
    return len(windows) * WINDOW / 2
