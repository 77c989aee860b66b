"""Recordings: JSON Lines, with a header and then one line a frame. See docs/recordings.md."""

import json
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timezone
from os import SEEK_CUR, PathLike
from os.path import isdir
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from ...models.compat import Self
from ...models.config import Config
from ...models.errors import InputError, MachineError
from ...models.events import Event
from ...models.hands.inputs import InputFrame
from ...models.loading import dump_config, restore_config
from ...models.scene import compile_scene
from ...models.state import LugState, TorqueSample
from ...models.view import SceneView
from . import lines
from .continuity import Continuity
from .lines import DAMAGE, RecordedFrame, describe_damage
from .migration import Version1, with_meshes_as_recorded
from .views import Footage, ViewPacker

FORMAT = "torquewrench-recording"
VERSION = 3
FLUSH_INTERVAL = 0.25  # seconds, on the wall's clock or the run's, that a killed run can lose
LONGEST_LINE = 1 << 20
_MAKE_ROOM = "free some space, or give another folder with --out"

_encode = json.JSONEncoder(separators=(",", ":")).encode


class FlawedRecordingWarning(UserWarning):
    """A recording ends before its run did, or has lost, gained or reordered lines."""


class Recorder:
    """Writes a new recording. `about` holds notes on the run, such as its source and seed.

    If the disk fails, `write` raises `MachineError`, and so does `close` after it.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        config: Config,
        lugs: Mapping[str, LugState],
        about: Mapping[str, object] | None = None,
    ) -> None:
        self.path = Path(path)
        header = _line(
            {
                "format": FORMAT,
                "version": VERSION,
                "started": datetime.now(timezone.utc).isoformat(timespec="seconds"),
                "about": dict(about or {}),
                "config": dump_config(config),
                "lugs": lines.lugs_to_json(lugs),
                "numbered": True,
            }
        )
        try:
            self._file = self.path.open("x+b")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}; choose a new, writable path") from None
        try:
            self._file.write(header)
            self._file.flush()
        except OSError as error:
            with suppress(OSError):
                self._file.close()
            with suppress(OSError):
                self.path.unlink()
            raise MachineError(f"{path}: {error.strerror}; {_MAKE_ROOM}") from None
        self._place = self.path.absolute()
        self._flushed = (monotonic(), 0.0)
        self._failure: MachineError | None = None
        self._frames, self._views = 0, ViewPacker()

    def write(
        self,
        frame: InputFrame,
        events: Sequence[Event],
        sample: TorqueSample,
        view: Callable[[], SceneView] | None = None,
    ) -> None:
        """`view` is asked only in some frames. Without it, the run is watched by simulation."""
        if self._failure:
            raise self._failure
        line = lines.frame_to_json(frame, events, sample) | {"n": self._frames}
        if view and (block := self._views.add(events, view)):
            line["views"] = block
        now, (wall, run) = monotonic(), self._flushed
        try:
            self._file.write(_line(line))
            self._frames += 1
            if max(now - wall, abs(frame.time_s - run)) > FLUSH_INTERVAL:
                self._file.flush()
                self._flushed = (now, frame.time_s)
        except OSError as error:
            raise self._fail(error) from None

    def close(self) -> None:
        if self._file.closed:
            return
        try:
            with self._file:
                if not self._failure:
                    # The line before the end is marked, so that losing it shows too.
                    self._file.seek(-len(b"}\n"), SEEK_CUR)
                    rest = {"views": block} if (block := self._views.finish()) else {}
                    self._file.write(b"," + _line(rest | {"last": True})[1:] + _line({"end": True}))
                    self._file.flush()
                    self._put_back_if_deleted()
        except OSError as error:
            self._fail(error)
        if self._failure:
            raise self._failure from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fail(self, error: OSError) -> MachineError:
        kept = "it opens up to that point" if self._place.is_file() else "it is lost"
        self._failure = self._failure or MachineError(
            f"{self.path} couldn't be written to its end ({error.strerror}), and {kept}; "
            f"{_MAKE_ROOM}"
        )
        return self._failure

    def _put_back_if_deleted(self) -> None:
        """An open file outlives its name, so a run whose folder went away can still be saved."""
        if not self._place.exists():
            self._place.parent.mkdir(parents=True, exist_ok=True)
            self._file.seek(0)
            with self._place.open("xb") as copy:
                shutil.copyfileobj(self._file, copy)
            warnings.warn(f"{self.path} vanished during the run; it was saved again", stacklevel=3)


class Recording:
    """A stored run. Iterating reads its frames from the file, so a long one needs no memory.

    Once it has been read to its end, it is known whether it was `cut_short` or `altered`. Either
    is a `flaw`, and gives one `FlawedRecordingWarning`.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self.cut_short = False
        self._header = header = self._read_header()
        try:
            self.started = str(header["started"])
            self.about: dict[str, Any] = {**header["about"]}
            self.start_lugs = lines.lugs_from_json(header["lugs"])
            tree = {**header["config"]}
        except DAMAGE as error:
            raise self._bad_header(describe_damage(error)) from None
        self.config = restore_config(with_meshes_as_recorded(tree), f"{path}, line 1")
        self.scene = compile_scene(self.config)
        self.version: int = header["version"]
        places = set(self.scene.places)
        if set(self.start_lugs) != places:
            raise self._bad_header(f"its lugs aren't the {len(places)} of its configuration")
        if self.version == 1:
            self.start_lugs = Version1(self.scene).lugs(self.start_lugs)
        self.continuity, self._warned = self._new_continuity(), False

    @property
    def altered(self) -> bool:
        """Whether lines were lost, gained or reordered, here or in the run that this replays."""
        return bool(self.continuity.altered_at or self.about.get("replay_of_flawed"))

    @property
    def flaw(self) -> str:
        """Words to follow the recording's name wherever it is shown; empty if it is whole."""
        if line := self.continuity.altered_at:
            return f"has lost, gained or reordered lines, first at line {line}"
        if self.altered:
            return "is a replay of a recording that wasn't whole"
        return "is cut off, and was read up to the cut" if self.cut_short else ""

    def __iter__(self) -> Iterator[RecordedFrame]:
        with self._opened() as file:
            yield from self._frames(file)

    def footage(self) -> Footage | None:
        """What the run looked like, if that was stored. Few of the lines need be parsed for it."""
        blocks: list[tuple[float, str]] = []
        events: list[Event] = []
        with self._opened() as file:
            while self.version >= 3 and (line := file.readline(LONGEST_LINE)):
                if b'"views"' in line or b'"events"' in line:
                    with suppress(*DAMAGE):  # reading the frames is what tells of it
                        stored = json.loads(line)
                        events += map(lines.event_from_json, stored.get("events", ()))
                        blocks.append((float(stored["t"]), stored["views"]))
        events.sort(key=lambda event: event.time_s)
        return Footage(sorted(blocks), events, str(self.path)) if blocks else None

    def _frames(self, file: BinaryIO) -> Iterator[RecordedFrame]:
        number, older = 1, Version1(self.scene) if self.version == 1 else None
        continuity, ended = self._new_continuity(), 0  # the line that it ended on
        file.readline()
        while line := file.readline(LONGEST_LINE):
            number += 1
            if line.isspace():
                continue
            try:
                stored = json.loads(line)
                frame = None
                if not stored.get("end"):
                    stored = older.frame(stored) if older else stored
                    frame = lines.frame_from_json(stored, self.start_lugs)
            except DAMAGE as error:
                if not _has_more(file):
                    break
                raise self._bad_line(number, error, ended) from None
            if ended:
                continuity.out_of_place(number)
            if frame:
                continuity.follow(number, stored, frame)
                yield frame
            else:
                continuity.end(number)
                ended = number if line.endswith(b"\n") else 0
        self.continuity, self.cut_short = continuity, not ended
        if self.flaw and not self._warned:
            self._warned = True
            warnings.warn(f"{self.path} {self.flaw}", FlawedRecordingWarning, stacklevel=3)

    def _new_continuity(self) -> Continuity:
        return Continuity(self._header, self.start_lugs, self.config.hands.stall)

    def _bad_line(self, number: int, error: Exception, ended: int) -> InputError:
        if ended:
            number = ended
            why = "the recording ends here, and yet the file goes on; keep one recording to a file"
        else:
            why = f"not a frame ({describe_damage(error)}); "
            why += "cut a copy of the file before that line to open the part before it"
        return InputError(f"{self.path}, line {number}: {why}")

    def _read_header(self) -> dict[str, Any]:
        with self._opened() as file:
            line = file.readline(LONGEST_LINE)
        try:
            header = json.loads(line.decode("utf-8-sig"))
        except DAMAGE:
            if FORMAT.encode() in line:
                raise self._bad_header("it is cut off, or isn't JSON") from None
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            found = "not a recording's header" if line else "the file is empty"
            table = self.path.suffix.lower() in (".csv", ".tsv", ".txt")
            raise InputError(
                f"{self.path}, line 1: {found}; give a .jsonl file as `run` or `demo` wrote it"
                + (" (a measured trace goes to `fit` or `plot`)" if table else "")
            )
        version = header.get("version")
        if type(version) is not int or version < 1:
            raise self._bad_header(f"its version is {version!r:.40}")
        if version > VERSION:
            raise InputError(
                f"{self.path} is {FORMAT} version {version}, and this torquewrench "
                f"reads up to version {VERSION}; upgrade torquewrench to open it"
            )
        return header

    def _bad_header(self, reason: str) -> InputError:
        return InputError(
            f"{self.path}, line 1: the header is damaged ({reason}); use another copy of the file"
        )

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as file:
                yield file
        except OSError as error:  # Windows reports a folder as a denied permission
            why = "this is a folder" if isdir(self.path) else error.strerror
            raise InputError(f"{self.path}: {why}; give the path of a recording's .jsonl") from None


def _line(value: object) -> bytes:
    return _encode(value).encode() + b"\n"


def _has_more(file: BinaryIO) -> bool:
    """After a power cut, a file can end in zeros."""
    return any(block.strip(b"\0 \t\r\n") for block in iter(lambda: file.read(1 << 16), b""))
