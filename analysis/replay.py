"""Where a replay parts from its recording, and that in words."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from ..models.config import Config
from ..models.events import Event, WheelReset
from ..models.hands.inputs import InputFrame
from ..models.loading import dump_config
from ..models.state import LugState
from ..models.units import Units
from ..sim.recording.files import Recording
from ..sim.recording.lines import event_to_json

# In a field's own unit. Linux and Windows round differently, by about 1e-13 N·m.
TOLERANCE = 1e-6
Result = Mapping[str, Any]  # of `compare`, and of the replay's own session


class Original:
    """A recording's side of the comparison, as far as its input has been played."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.length = sum(1 for _ in recording)  # any damage shows before a result is begun
        self.events: list[Event] = []
        self.torques_nm = self._at_the_start()

    def play(self) -> Iterator[InputFrame]:
        for frame in islice(self.recording, self.length):
            self.events += frame.events
            if any(isinstance(event, WheelReset) for event in frame.events):
                self.torques_nm = self._at_the_start()
            if frame.sample.lug:
                self.torques_nm[frame.sample.lug] = frame.sample.torque_nm
            yield frame.input

    def _at_the_start(self) -> dict[str, float]:
        return {name: lug.torque_nm for name, lug in self.recording.start_lugs.items()}


@dataclass(frozen=True)
class Difference:
    """The runs' events at one place in their order. One is None if its run had no more."""

    index: int
    recorded: Event | None
    replayed: Event | None

    @property
    def time_s(self) -> float:
        return min(event.time_s for event in (self.recorded, self.replayed) if event)

    def to_json(self) -> dict[str, Any]:
        recorded, replayed = (e and event_to_json(e) for e in (self.recorded, self.replayed))
        return {
            "index": self.index,
            "time_s": self.time_s,
            "recorded": recorded,
            "replayed": replayed,
        }


def _alike(old: object, new: object) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=0.0, abs_tol=TOLERANCE)
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_alike, old, new))
    return old == new


def _every_field(event: Event) -> object:
    return tuple(event_to_json(event).values())


def _what_and_when(event: Event) -> object:
    return event.name, event.time_s, getattr(event, "lug", None)


def _first_difference(
    recorded: Sequence[Event], replayed: Sequence[Event], key: Callable[[Event], object]
) -> Difference | None:
    """Numbers that are within `TOLERANCE` of each other count as the same."""
    for index, (old, new) in enumerate(zip_longest(recorded, replayed)):
        if old is None or new is None or not _alike(key(old), key(new)):
            return Difference(index, old, new)
    return None


def compare(
    original: Original, events: Sequence[Event], config: Config, lugs: Mapping[str, LugState]
) -> dict[str, Any]:
    """For --json: how a replay's events, configuration and lugs differ from the original's."""
    first = _first_difference(original.events, events, _every_field)
    course = _first_difference(original.events, events, _what_and_when)
    before, after = original.torques_nm, {name: lug.torque_nm for name, lug in lugs.items()}
    return {
        "matches": first is None,
        "tolerance": TOLERANCE,
        "recorded_frames": original.length,
        "flaw": original.recording.flaw or None,
        "changed": {
            key: {"recorded": old, "replayed": new}
            for key, (old, new) in changed_keys(original.recording.config, config).items()
        },
        "first_difference": first and first.to_json(),
        "first_change_of_course": course and course.to_json(),
        "final_torque_nm": {
            lug: {"recorded": before.get(lug), "replayed": after.get(lug)} for lug in before | after
        },
    }


def changed_keys(old: Config, new: Config) -> dict[str, tuple[Any, Any]]:
    """The old and the new value of each key that differs."""
    before, after = (dict(_flattened(dump_config(config))) for config in (old, new))
    return {key: (before.get(key), now) for key, now in after.items() if now != before.get(key)}


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def describe(result: Result, units: Units) -> list[str]:
    return [*_changes(result), *_verdict(result), *_torques(result, units), *_files(result)]


def _changes(result: Result) -> Iterator[str]:
    for key, value in result["changed"].items():
        yield f"{key}: {value['recorded']} in the recording, {value['replayed']} here"
    if result["flaw"]:
        yield f"The recording {result['flaw']}."
    if result["frames"] < result["recorded_frames"]:
        yield f"Stopped after {result['frames']} of {result['recorded_frames']} frames."


def _verdict(result: Result) -> Iterator[str]:
    if result["matches"]:
        yield (
            f"The replay matches: {len(result['events'])} events in {result['frames']} frames, "
            f"with every number within {result['tolerance']:f}."
        )
        return
    first, course = result["first_difference"], result["first_change_of_course"]
    yield from _difference("The runs part", first)
    if course is None:
        yield "The same events come at the same times; only their values differ."
    elif course != first:
        yield from _difference("What happens first changes", course)
    if not result["changed"]:
        yield (
            "The configuration is the same, so the recording was edited, or was made by another "
            "version of torquewrench or PyBullet."
        )


def _difference(title: str, difference: Result) -> Iterator[str]:
    yield f"{title} at {difference['time_s']:.3f} s, with event {difference['index'] + 1}:"
    old, new = difference["recorded"], difference["replayed"]
    lines = [_event(event, ".5g") for event in (old, new)]
    if lines[0] == lines[1]:  # the difference is in the last digits
        lines = [_event(event, "") for event in (old, new)]
    yield f"  recorded  {lines[0]}"
    yield f"  replayed  {lines[1]}"


def _event(event: Result | None, precision: str) -> str:
    if event is None:
        return "no more events"
    fields = ", ".join(
        f"{key} {format(value, precision if isinstance(value, float) else '')}"
        for key, value in event.items()
        if key not in ("name", "time_s")
    )
    happened = f"{event['name']} at {event['time_s']:.3f} s"
    return f"{happened}: {fields}" if fields else happened


def _torques(result: Result, units: Units) -> Iterator[str]:
    yield f"{f'Final torque, {units.torque}':<21}{'recorded':>9}{'replayed':>10}"
    for lug, torques in result["final_torque_nm"].items():
        old, new = (
            "none" if value is None else f"{value / units.torque_size:.1f}"
            for value in torques.values()
        )
        yield f"  {lug:<19}{old:>9}{new:>10}"


def _files(result: Result) -> Iterator[str]:
    yield f"Recording: {result['files']['recording']}"
    yield f"Plot: {result['files']['plot']}"
