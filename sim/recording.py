"""Recordings: JSON Lines, with a header and then one line a frame. See docs/recordings.md."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, Self

from ..models.config import Config, dump_config, restore_config
from ..models.errors import InputError
from ..models.events import EVENT_TYPES, Event
from ..models.inputs import Hand, InputFrame
from ..models.pose import Pose
from ..models.state import LugState, TorqueSample
from ..models.terms import Direction, Phase, Side

FORMAT = "torquewrench-recording"
VERSION = 1
FLUSH_INTERVAL = 0.25  # seconds, on the wall's clock or the run's, that a killed run can lose

_FIELD_TYPES: dict[str, Any] = {
    "hand": Side,
    "direction": Direction,
    "phase": Phase,
    "chain": tuple,
}
_encode = json.JSONEncoder(separators=(",", ":")).encode


class CutRecordingWarning(UserWarning):
    """A recording ends before its run did."""


@dataclass(frozen=True, slots=True)
class RecordedFrame:
    input: InputFrame
    events: tuple[Event, ...]
    sample: TorqueSample


def event_to_json(event: Event) -> dict[str, Any]:
    return {"name": event.name} | {f.name: getattr(event, f.name) for f in fields(event)}


def lugs_to_json(lugs: Mapping[str, LugState]) -> dict[str, dict[str, Any]]:
    return {name: {f.name: getattr(lug, f.name) for f in fields(lug)} for name, lug in lugs.items()}


class Recorder:
    """Writes a new recording. `about` holds notes on the run, such as its source and seed."""

    def __init__(
        self,
        path: str | PathLike[str],
        config: Config,
        lugs: Mapping[str, LugState],
        about: Mapping[str, object] | None = None,
    ) -> None:
        self.path = Path(path)
        try:
            self._file = self.path.open("x", encoding="utf-8", newline="\n")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}; choose a new, writable path") from None
        self._write(
            {
                "format": FORMAT,
                "version": VERSION,
                "started": datetime.now(UTC).isoformat(timespec="seconds"),
                "about": dict(about or {}),
                "config": dump_config(config),
                "lugs": lugs_to_json(lugs),
            }
        )
        self._file.flush()
        self._flushed = (monotonic(), 0.0)

    def write(self, frame: InputFrame, events: Sequence[Event], sample: TorqueSample) -> None:
        line: dict[str, object] = {
            "t": float(frame.time_s),
            "left": _hand_to_json(frame.left),
            "right": _hand_to_json(frame.right),
            "sample": (
                sample.lug,
                round(sample.angle_deg, 4),
                round(sample.torque_nm, 3),
                round(sample.preload_kn, 3),
                round(sample.simulated_torque_nm, 3),
                round(sample.setting_nm, 3),
                sample.tracked,
            ),
        }
        if frame.head is not None:
            line["head"] = _numbers(*frame.head.position, *frame.head.orientation)
        if not frame.focused:
            line["focused"] = False
        if frame.recentred:
            line["recentred"] = True
        if events:
            line["events"] = [event_to_json(event) for event in events]
        self._write(line)
        now, (wall, run) = monotonic(), self._flushed
        if max(now - wall, abs(frame.time_s - run)) > FLUSH_INTERVAL:
            self._file.flush()
            self._flushed = (now, frame.time_s)

    def close(self) -> None:
        if not self._file.closed:
            self._write({"end": True})
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write(self, line: object) -> None:
        self._file.write(_encode(line) + "\n")


class Recording:
    """A stored run. Iterating reads its frames from the file, so a long one needs no memory."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        header = self._read_header()
        try:
            self.started: str = header["started"]
            self.about: dict[str, Any] = dict(header["about"])
            self.start_lugs = {
                name: LugState(**lug | {"phase": Phase(lug["phase"])})
                for name, lug in header["lugs"].items()
            }
            tree = header["config"]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path}, line 1: the header is damaged ({error!r})") from None
        self.config = restore_config(tree, f"{path}, line 1")

    def __iter__(self) -> Iterator[RecordedFrame]:
        number = 1
        with self.path.open("rb") as file:
            file.readline()
            for number, line in enumerate(file, start=2):
                if not line.strip():
                    continue
                try:
                    stored = json.loads(line)
                    if "end" in stored:
                        return
                    frame = _frame_from_json(stored)
                except (AttributeError, KeyError, TypeError, ValueError) as error:
                    if not file.read(4096).strip():
                        break
                    raise InputError(
                        f"{self.path}, line {number}: not a frame ({error!r}); "
                        "cut a copy of the file before that line to open the rest"
                    ) from None
                yield frame
        message = f"{self.path} is cut off at line {number}; it was read up to the cut"
        warnings.warn(message, CutRecordingWarning, stacklevel=2)

    def _read_header(self) -> dict[str, Any]:
        try:
            with self.path.open("rb") as file:
                header = json.loads(file.readline(1 << 20))
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}; give a recording's path") from None
        except ValueError:
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise InputError(
                f"{self.path}, line 1: not a recording's header; "
                "give a .jsonl file that `run` or `demo` wrote"
            )
        if header.get("version") != VERSION:
            raise InputError(
                f"{self.path} is {FORMAT} version {header.get('version')}, and this torquewrench "
                f"reads up to version {VERSION}; upgrade torquewrench to open it"
            )
        return header


def _numbers(*values: float) -> list[float | str]:
    """Strict JSON has no NaN or infinity, so a faulty pose's numbers are stored as text."""
    return [v if v - v == 0 else str(v) for v in map(float, values)]


def _hand_to_json(hand: Hand) -> list[float | str]:
    position, orientation = hand.pose
    return [*_numbers(*position, *orientation, hand.grab, hand.pinch), bool(hand.tracked)]


def _pose_from_json(stored: Sequence[Any]) -> Pose:
    x, y, z, qx, qy, qz, qw = map(float, stored)
    return Pose((x, y, z), (qx, qy, qz, qw))


def _hand_from_json(stored: Sequence[Any]) -> Hand:
    *pose, grab, pinch, tracked = stored
    return Hand(_pose_from_json(pose), float(grab), float(pinch), bool(tracked))


def _event_from_json(stored: dict[str, Any]) -> Event:
    kind = EVENT_TYPES[stored.pop("name")]
    for name, read in _FIELD_TYPES.items():
        if stored.get(name) is not None:
            stored[name] = read(stored[name])
    return kind(**stored)


def _frame_from_json(stored: dict[str, Any]) -> RecordedFrame:
    time_s = float(stored["t"])
    frame = InputFrame(
        time_s,
        _hand_from_json(stored["left"]),
        _hand_from_json(stored["right"]),
        _pose_from_json(stored["head"]) if "head" in stored else None,
        stored.get("focused", True),
        stored.get("recentred", False),
    )
    lug, *numbers, tracked = stored["sample"]
    angle, torque, preload, load, setting = map(float, numbers)
    sample = TorqueSample(time_s, lug, angle, torque, preload, load, setting, bool(tracked))
    return RecordedFrame(frame, tuple(map(_event_from_json, stored.get("events", ()))), sample)
