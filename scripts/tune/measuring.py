"""What `--noise-from` measures: a class's unsteadiness, aim and speed."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...analysis.workers import Progress, in_parallel
from ...models.compat import ignoring
from ...models.config import Config
from ...models.enums import Side
from ...models.errors import InputError
from ...models.loading import load_config
from ...models.scene import compile_scene
from ...sim import Recording
from ...sim.operator.pose_logs import is_table, log_files, read_pose_logs
from ...sim.recording.files import FlawedRecordingWarning
from .tries import FEWEST_TRIES, WITHIN, MeasuredAim, Try, measure_aim, read_tries
from .unsteadiness import FEWEST_SECONDS, HandSample, sample_hand, seconds_in, slow_noise

AMPLE_SECONDS = 10.0
STILL_IN_A_JOB = 30.0  # s of it, since there a hand that seems still is often working slowly
MOST_MM = 10.0  # what `[noise]` takes
LEFT_OUT = "left out: "
SCRIPTED = "is of the scripted operator, and not of a person"

Source = str | PathLike[str]


@dataclass(frozen=True)
class MeasuredNoise:
    """Hands' noise, RMS on each axis, from `seconds` of smooth tracking in `files`.

    `slow` has `sway` and `wobble` in mm and their `_angle`s in degrees, if the hands kept still
    for long enough. If they were `watched`, that is after their own correction. `aim` is from the
    `tries`, if there are enough. `hand` is None for a pose log, and `notes` says what to doubt.
    """

    jitter_mm: float
    tremor_mm: float
    seconds: float
    hand: Side | None
    notes: tuple[str, ...]
    slow: Mapping[str, float] = field(default_factory=dict)
    watched: bool = False
    files: tuple[Path, ...] = ()
    tries: tuple[Try, ...] = field(default=(), repr=False, compare=False)
    aim: MeasuredAim | None = None

    @property
    def keys(self) -> dict[str, str]:
        """Overrides for `load_config`."""
        quick = {"jitter": self.jitter_mm, "tremor": self.tremor_mm} if self.seconds else {}
        keys = {
            f"noise.{name}": f"{round(size, 3):g}{'°' if name.endswith('angle') else ' mm'}"
            for name, size in {**quick, **self.slow}.items()
        }
        keys |= {"noise.correction_rate": "0"} if self.slow and self.watched else {}
        return keys | (self.aim.keys if self.aim else {})

    @property
    def tries_needed(self) -> int:
        return self.aim.needed if self.aim else FEWEST_TRIES

    def first_time(self, config: Config) -> int:
        """How many of the tries would have gone on first time under these tolerances."""
        scene = compile_scene(config)
        return sum(each.goes_on(each.pair.tolerance(scene)) for each in self.tries)


class _Reading(NamedTuple):
    """What one file holds. One that is of no use has only its `remark`."""

    path: Path
    remark: str
    hand: HandSample | None = None
    tries: tuple[Try, ...] = ()
    lost: int = 0


def measure_noise(
    recording: Source | Iterable[Source],
    config: Config | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> MeasuredNoise:
    """From recordings, folders of them, or pose logs in `.csv` files. Tremor is sought round
    `noise.tremor_frequency`. Raises InputError if there is too little to go on."""
    config, paths = config or Config(), log_files(recording)
    jobs = [(path, config.noise.tremor_frequency, len(paths) == 1) for path in paths]
    readings = list(in_parallel(_read, jobs, workers if paths[1:] else 1, progress))
    hands = [each.hand for each in readings if each.hand]
    tries = tuple(one for each in readings for one in each.tries)
    windows = [window for hand in hands for window in hand.windows]
    seconds = seconds_in(windows)
    source = f"{paths[0]} has" if len(paths) == 1 else f"the {len(paths)} recordings have"
    if all(each.remark.startswith(LEFT_OUT) for each in readings):
        raise InputError(f"none of the {len(paths)} recordings will do; {readings[0].remark}")
    if seconds < FEWEST_SECONDS and not tries:
        raise InputError(
            f"{source} no try at a nut or a mount, and {seconds:g} s of a hand that is tracked at "
            f"50 Hz or more and moves smoothly; {FEWEST_TRIES} tries or {FEWEST_SECONDS:g} s are "
            "needed, so record a job in a headset, or half a minute of holding the wrench"
        )
    jitter, tremor = 1000 * config.noise.jitter, 1000 * config.noise.tremor
    if seconds := seconds * (seconds >= FEWEST_SECONDS):
        jitter, tremor = (1000 * math.sqrt(max(each, 0)) for each in np.mean(windows, axis=0)[:2])
    if max(jitter, tremor) > MOST_MM:
        raise InputError(
            f"{source} {jitter:.1f} mm of jitter and {tremor:.1f} mm of tremor, and over "
            f"{MOST_MM:g} mm is a fault in tracking; mend that, and record again"
        )
    spells = [spell for hand in hands for spell in hand.spells]
    slow = slow_noise(spells)
    # Work can only add to the sway, so a little is believed however brief it was.
    brief = tries and sum(spell.seconds for spell in spells) < STILL_IN_A_JOB
    if brief and slow.get("sway", 0.0) > 1000 * config.noise.sway / 4:
        slow = {}
    used = tuple(each.path for each in readings if each.hand or each.tries)
    side = hands[0].side if len({hand.side for hand in hands}) == 1 else None
    watched = not all(map(is_table, used))
    found = MeasuredNoise(jitter, tremor, seconds, side, (), slow, watched, used, tries)
    if len(tries) >= FEWEST_TRIES:
        unsteady = load_config(overrides=found.keys, base=config).noise
        found = replace(found, aim=measure_aim(tries, unsteady))
    return replace(found, notes=(*_doubts(found, hands), *_remarks(readings)))


def _read(path: Path, tremor_hz: float, alone: bool) -> _Reading:
    """One bad file among a class's is only left out."""
    try:
        if is_table(path):
            return _Reading(path, "", sample_hand(read_pose_logs(path), tremor_hz))
        with ignoring(FlawedRecordingWarning):  # a worker's would be lost, so it is a remark
            run = Recording(path)
            sources = run.about.get("source"), run.about.get("hands")
            if sources == ("desktop", None):
                raise InputError(f"{path} was made with a mouse; give a run in a headset")
            if run.about.get("replay_of") and not alone:
                raise InputError(f"{path} is a replay, whose tries would count twice")
            hand, (tries, lost) = sample_hand(read_pose_logs(path), tremor_hz), read_tries(run)
    except InputError as error:
        if alone:
            raise
        return _Reading(path, f"{LEFT_OUT}{error}")
    remark = f"{path} {run.flaw}" if run.flaw else SCRIPTED if "operator" in sources else ""
    return _Reading(path, remark, hand, tries, lost)


def _remarks(readings: list[_Reading]) -> list[str]:
    remarks = [each.remark for each in readings if each.remark and each.remark != SCRIPTED]
    if lost := sum(each.lost for each in readings):
        remarks.append(
            f"older runs went otherwise when simulated, which lost {lost} of their tries"
        )
    scripted = [each.path for each in readings if each.remark == SCRIPTED]
    more = f", as are {len(scripted) - 1} more" if scripted[1:] else ""
    return remarks + [f"{path} {SCRIPTED}{more}" for path in scripted[:1]]


def _doubts(found: MeasuredNoise, hands: list[HandSample]) -> list[str]:
    jitter, tremor, seconds = found.jitter_mm, found.tremor_mm, found.seconds
    count, needed = len(found.tries), found.tries_needed
    doubts = {
        f"only {seconds:g} s were usable; {AMPLE_SECONDS:g} s or more give a surer figure": (
            0 < seconds < AMPLE_SECONDS
        ),
        "no hand was tracked at 50 Hz, so tremor and jitter are as configured": not seconds,
        "no hand held a button for long, so the controller may not have been in a hand": any(
            hand.side and not hand.held for hand in hands
        ),
        "the positions are rounded to 1 mm, which alone is up to 0.29 mm of jitter": any(
            hand.rounded for hand in hands
        ),
        "the tremor is too small to measure well beside this jitter": tremor < jitter / 3,
        "there is next to no noise, so this is hardly a tracked hand": max(jitter, tremor) < 0.01,
        "the hands never kept still for long enough, so sway and wobble are as configured": (
            not found.slow
        ),
        f"too few tries at a nut or a mount ({count}), so aim and speed are as configured; "
        f"measuring them needs at least {needed} tries": 0 < count < FEWEST_TRIES,
        f"{count} tries give only a rough aim; to know it within {100 * WITHIN:g} % needs about "
        f"{needed} tries": FEWEST_TRIES <= count < needed,
    }
    return [note for note, applies in doubts.items() if applies]
