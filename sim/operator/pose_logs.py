"""Reads how real hands moved, from a recording or from a table of poses."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from os import PathLike
from pathlib import Path

import numpy as np

from ...models.enums import Side
from ...models.errors import InputError
from ...models.geometry.docking import Flags, Floats
from ...models.geometry.pose import Pose
from ...models.hands.tracking import checked
from ...models.text import read_text
from ..recording.files import Recording

COLUMNS = ("time_s", "x", "y", "z", "qx", "qy", "qz", "qw")
OPTIONAL = {"grab": "0", "pinch": "0", "tracked": "1"}
MOST_BYTES = 200_000_000  # some hours of one hand
MOST_ABOVE = 1000  # lines before the header
PRESSED = 0.5

# The time, the pose if it was tracked, whether a button is held, and whether the space has shifted.
Sample = tuple[float, Pose | None, bool, bool]


@dataclass(frozen=True)
class PoseLog:
    """One hand, frame by frame. A pose that isn't `tracked` means nothing, and a frame in
    `recentred` doesn't follow on from the one before. A table doesn't say which `side` it is."""

    side: Side | None
    time_s: Floats
    positions: Floats
    orientations: Floats
    tracked: Flags
    pressed: Flags
    recentred: Flags

    @classmethod
    def of(cls, side: Side | None, samples: list[Sample]) -> "PoseLog":
        poses = [pose or Pose() for _, pose, _, _ in samples]
        return cls(
            side,
            np.array([sample[0] for sample in samples]),
            np.array([pose.position for pose in poses]).reshape(-1, 3),
            np.array([pose.orientation for pose in poses]).reshape(-1, 4),
            np.array([sample[1] is not None for sample in samples], bool),
            np.array([sample[2] for sample in samples], bool),
            np.array([sample[3] for sample in samples], bool),
        )


def log_files(given: str | PathLike[str] | Iterable[str | PathLike[str]]) -> list[Path]:
    """Each file once. A folder stands for the recordings in it, at any depth."""
    files: list[Path] = []
    for path in map(Path, [given] if isinstance(given, str | PathLike) else given):
        found = sorted(path.rglob("*.[jJ][sS][oO][nN][lL]")) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} has no .jsonl file; give a folder of recordings")
        files += found
    if not files:
        raise InputError("no recording was given; give a file or a folder")
    return list({path.absolute(): path for path in files}.values())


def is_table(path: str | PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".csv"


def read_pose_logs(path: str | PathLike[str]) -> list[PoseLog]:
    """The one hand of a `.csv` file, or both hands of a recording."""
    if is_table(path):
        return [PoseLog.of(None, list(_read_table(Path(path))))]
    samples: dict[Side, list[Sample]] = {side: [] for side in Side}
    for frame in (each.input for each in Recording(path)):
        for side in Side:
            hand = frame.hand(side)
            pose = checked(hand.pose) if hand.tracked and frame.focused else None
            pressed = max(hand.grab, hand.pinch) > PRESSED
            samples[side].append((frame.time_s, pose, pressed, frame.recentred))
    return [PoseLog.of(side, samples[side]) for side in Side]


def _read_table(path: Path) -> Iterator[Sample]:
    """The header is the line that names the most columns. Those above it, and empty rows, are
    passed over."""
    lines = read_text(path, "a pose log", MOST_BYTES).split("\n")
    above = max(range(len(lines))[: MOST_ABOVE + 1], key=lambda n: _columns_named(lines[n]))
    separator = max(",;\t", key=lines[above].count)
    rows = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True)
    try:
        header = [name.strip().lower() for name in next(rows, ())]
        if missing := [name for name in COLUMNS if name not in header]:
            wanted = f"a pose log has {', '.join(COLUMNS)}, in seconds and metres"
            raise ValueError(f"there is no column {missing[0]}; {wanted}")
        for row in (row for row in rows if "".join(row).strip()):
            cells = row if separator == "," else [cell.replace(",", ".") for cell in row]
            yield _read_row(OPTIONAL | dict(zip_longest(header, cells, fillvalue="")))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}, line {above + rows.line_num}: {error}") from None


def _columns_named(line: str) -> int:
    cells = {cell.strip(' "') for cell in re.split("[,;\t]", line.lower())}
    return len(cells.intersection(COLUMNS))


def _read_row(row: Mapping[str, str]) -> Sample:
    numbers = []
    for name in (*COLUMNS, *OPTIONAL):
        try:
            numbers.append(float(row[name]))
        except ValueError:
            raise ValueError(f"{name} is {row[name]!r:.40}; write a number") from None
    time_s, x, y, z, qx, qy, qz, qw, grab, pinch, tracked = numbers
    if not math.isfinite(time_s):
        raise ValueError(f"time_s is {time_s}; write a number of seconds")
    pose = checked(Pose((x, y, z), (qx, qy, qz, qw))) if tracked else None
    return time_s, pose, max(grab, pinch) > PRESSED, False
