"""A hand's unsteadiness, measured from a recording or a pose log."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike

import numpy as np

from ...models.config import Config
from ...models.enums import Side
from ...models.errors import InputError
from ...models.geometry.docking import Floats
from ...sim.operator.noise import SWAY_HZ, WOBBLE_HZ
from ...sim.operator.pose_logs import PoseLog, read_pose_logs
from ...sim.operator.recorded_noise import STILL_TIME, StillSpell, still_spells
from .spectrum import Powers, split

WINDOW = 1.0  # s; each overlaps the last by half
LONGEST_GAP = 0.05
FEWEST_SECONDS = 3.0
AMPLE_SECONDS = 10.0
OUTLIER = 4.0  # times the median power
MOST_MM = 10.0  # what `[noise]` takes


@dataclass(frozen=True)
class MeasuredNoise:
    """A hand's noise, RMS on each axis, from `seconds` of smooth tracking.

    `slow` has `sway` and `wobble` in mm and their `_angle`s in degrees, if the hand kept still
    for long enough. `hand` is None for a pose log, and `notes` says what to doubt.
    """

    jitter_mm: float
    tremor_mm: float
    seconds: float
    hand: Side | None
    notes: tuple[str, ...]
    slow: Mapping[str, float] = field(default_factory=dict)

    @property
    def keys(self) -> dict[str, str]:
        """Overrides for `load_config`."""
        sizes = {"jitter": self.jitter_mm, "tremor": self.tremor_mm, **self.slow}
        return {
            f"noise.{name}": f"{round(size, 3):g}{'°' if name.endswith('angle') else ' mm'}"
            for name, size in sizes.items()
        }


def measure_noise(recording: str | PathLike[str], config: Config | None = None) -> MeasuredNoise:
    """From a recording, or a pose log in a `.csv` file. Tremor is sought round
    `noise.tremor_frequency`. Raises InputError if there is too little to go on."""
    tremor_hz = (config or Config()).noise.tremor_frequency
    logs = {log.side: log for log in read_pose_logs(recording)}
    windows: dict[tuple[Side | None, bool], list[Powers]] = defaultdict(list)
    for side, log in logs.items():
        for frames in _windows(log):
            if powers := split(log.time_s[frames], log.positions[frames], tremor_hz):
                windows[side, False].append(powers)
                if log.pressed[frames].all():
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

    def merit(source: tuple[Side | None, bool]) -> tuple[bool, float]:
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
    spells = [spell for spell in still_spells(logs[side]) if spell.pressed or not held]
    doubts = {
        f"only {_seconds(rows):g} s were usable; {AMPLE_SECONDS:g} s or more give a surer figure": (
            _seconds(rows) < AMPLE_SECONDS
        ),
        "no hand held a button for long, so the controller may not have been in a hand": (
            side is not None and not held
        ),
        "the positions are rounded to 1 mm, which alone is up to 0.29 mm of jitter": (
            _is_rounded(logs[side])
        ),
        "the tremor is too small to measure well beside this jitter": tremor < jitter / 3,
        "there is next to no noise, so this is hardly a tracked hand": max(jitter, tremor) < 0.01,
        f"the hand never kept still for {STILL_TIME:g} s, so sway and wobble are as configured": (
            not spells
        ),
    }
    notes = tuple(note for note, applies in doubts.items() if applies)
    return MeasuredNoise(jitter, tremor, _seconds(rows), side, notes, _slow_noise(spells))


def _slow_noise(spells: list[StillSpell]) -> dict[str, float]:
    sizes: dict[str, float] = {}
    for name, band in (("sway", SWAY_HZ), ("wobble", WOBBLE_HZ)) if spells else ():
        errors = np.concatenate([_in_band(spell, *band) for spell in spells])
        shift, lean = (math.sqrt(np.mean(part**2)) for part in np.hsplit(errors, 2))
        sizes |= {name: 1000 * shift, f"{name}_angle": math.degrees(lean)}
    return sizes


def _in_band(spell: StillSpell, low_hz: float, high_hz: float) -> Floats:
    """As a difference, since a filtered spell keeps the jitter that lies between its samples."""
    return spell.filtered(lambda hz: hz >= low_hz) - spell.filtered(lambda hz: hz >= high_hz)


def _is_rounded(log: PoseLog) -> bool:
    """To a millimetre, so that a hand that hardly moves gives the same pose again."""
    mm = 1000 * log.positions[log.tracked]
    return len(np.unique(mm, axis=0)) > 1 and bool(np.abs(mm - mm.round()).max() < 1e-6)


def _windows(log: PoseLog) -> Iterator[list[int]]:
    """The frames of stretches with no gap, pause or recentre in them."""
    frames: list[int] = []
    rounded = _is_rounded(log)
    time_s, poses = log.time_s.tolist(), np.hstack([log.positions, log.orientations]).tolist()
    for frame, now in enumerate(time_s):
        if log.recentred[frame] or (frames and not 0 <= now - time_s[frames[-1]] < LONGEST_GAP):
            frames.clear()
        # A runtime with nothing new repeats its last pose, which is no measurement.
        repeated = frames and not rounded and poses[frame] == poses[frames[-1]]
        if repeated or not log.tracked[frame]:
            continue
        frames.append(frame)
        if now - time_s[frames[0]] >= WINDOW:
            yield frames[:]
            del frames[: len(frames) // 2]


def _typical(windows: list[Powers]) -> list[Powers]:
    """Without those in which a quick movement or a knock passed for noise."""
    jitter, _, band = OUTLIER * np.median(windows, axis=0)
    return [each for each in windows if each.jitter <= jitter and each.band <= band]


def _seconds(windows: list[Powers]) -> float:
    return len(windows) * WINDOW / 2
