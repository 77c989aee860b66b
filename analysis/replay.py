"""Where a replay parts from its recording, and that in words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ..models.config import Config
from ..models.events import WheelReset
from ..models.loading import dump_config
from ..models.units import Units
from ..sim.recording.files import Recording
from ..sim.recording.lines import event_to_json

# In a field's own unit. Linux and Windows round differently, by about 1e-13 N·m.
TOLERANCE = 1e-6
WHAT_AND_WHEN = ("name", "time_s", "lug")
Result = Mapping[str, Any]  # as --json has it: of a replay, of a difference or of an event


class Original(NamedTuple):
    """A recording's side of the comparison. `torques_nm` are where it left each lug."""

    recording: Recording
    frames: int
    events: list[Result]
    torques_nm: dict[str, float]

    @classmethod
    def of(cls, recording: Recording) -> "Original":
        at_start = {name: lug.torque_nm for name, lug in recording.start_lugs.items()}
        frames, events, torques = 0, list[Result](), dict(at_start)
        for frame in recording:
            frames += 1
            events += map(event_to_json, frame.events)
            if any(isinstance(event, WheelReset) for event in frame.events):
                torques = dict(at_start)
            torques |= {other.lug: other.torque_nm for other in frame.sample.others}
            if frame.sample.lug:
                torques[frame.sample.lug] = frame.sample.torque_nm
        return cls(recording, frames, events, torques)


def compare(original: Original, replay: Result, config: Config) -> dict[str, Any]:
    """For --json: how a replay's events, lugs and configuration differ from the original's."""
    first = _first_difference(original.events, replay["events"])
    before = original.torques_nm
    after = {name: lug["torque_nm"] for name, lug in replay["lugs"].items()}
    return {
        "matches": first is None,
        "tolerance": TOLERANCE,
        "recorded_frames": original.frames,
        "flaw": original.recording.flaw or None,
        "changed": {
            key: {"recorded": old, "replayed": new}
            for key, (old, new) in changed_keys(original.recording.config, config).items()
        },
        "first_difference": first,
        "first_change_of_course": _first_difference(
            original.events, replay["events"], WHAT_AND_WHEN
        ),
        "final_torque_nm": {
            lug: {"recorded": before.get(lug), "replayed": after.get(lug)} for lug in before | after
        },
    }


def _first_difference(
    recorded: Sequence[Result], replayed: Sequence[Result], fields: Sequence[str] = ()
) -> Result | None:
    """In these `fields`, or else in any. One of its events is None if that run had no more."""
    for index, (old, new) in enumerate(zip_longest(recorded, replayed)):
        if not (old and new and all(_alike(old.get(key), new.get(key)) for key in fields or old)):
            time_s = min(event["time_s"] for event in (old, new) if event)
            return {"index": index, "time_s": time_s, "recorded": old, "replayed": new}
    return None


def _alike(old: object, new: object) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=0.0, abs_tol=TOLERANCE)
    return old == new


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


def describe(result: Result, units: Units) -> Iterator[str]:
    for key, value in result["changed"].items():
        yield f"{key}: {value['recorded']} in the recording, {value['replayed']} here"
    if result["flaw"]:
        yield f"The recording {result['flaw']}."
    yield from _verdict(result)
    yield f"{f'Final torque, {units.torque}':<21}{'recorded':>9}{'replayed':>10}"
    for lug, torques in result["final_torque_nm"].items():
        old, new = (
            "none" if nm is None else f"{nm / units.torque_size:.1f}" for nm in torques.values()
        )
        yield f"  {lug:<19}{old:>9}{new:>10}"
    yield f"Recording: {result['files']['recording']}"
    yield f"Plot: {result['files']['plot']}"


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
