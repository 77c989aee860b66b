"""The attachments on the bench. A part's frame is its input mount, with +Z toward its far end."""

import math
from dataclasses import dataclass
from fractions import Fraction

from .compat import StrEnum
from .config.scene import BenchConfig
from .errors import suggest
from .geometry.pose import Pose
from .units import INCH

STEEL_DENSITY = 7850.0
SAME_SIZE = 0.0002  # 19 mm and 3/4 in sockets fit the same nuts, as they do in a workshop


def same_size(a: float | None, b: float | None) -> bool:
    return a is not None and b is not None and abs(a - b) < SAME_SIZE


class PartKind(StrEnum):
    SOCKET = "socket"
    EXTENSION = "extension"
    ADAPTER = "adapter"


@dataclass(frozen=True)
class Part:
    """`length` runs to a socket's mouth, or to the shoulder that the next part sits against."""

    name: str
    kind: PartKind
    stamp: str
    length: float
    radius: float
    input_drive: float
    output_drive: float | None = None
    across_flats: float | None = None

    @property
    def mass(self) -> float:
        solid = STEEL_DENSITY * math.pi * self.radius**2 * self.length
        return 0.5 * solid  # sockets are hollow, and an extension's shank is thin

    @property
    def far_end(self) -> Pose:
        return Pose((0.0, 0.0, self.length))

    @property
    def grip(self) -> Pose:
        return Pose((0.0, 0.0, self.length / 2))


def size_label(size: float) -> str:
    """`19 mm` or `13/16 in`: whichever the size is a round number of."""
    millimetres, thirty_seconds = size * 1000, size / INCH * 32
    if abs(millimetres - round(millimetres)) > 1e-6 > abs(thirty_seconds - round(thirty_seconds)):
        return f"{Fraction(round(thirty_seconds), 32)} in"
    return f"{millimetres:g} mm"


def _slug(size: float) -> str:
    return size_label(size).replace(" ", "").replace("/", "_").replace(".", "_")


def _socket(across_flats: float, drive: float, suffix: str = "") -> Part:
    radius = max(0.62 * across_flats + 0.002, 0.9 * drive)
    name = f"socket_{_slug(across_flats)}{suffix}"
    stamp = size_label(across_flats)
    return Part(name, PartKind.SOCKET, stamp, 0.05, radius, drive, across_flats=across_flats)


def _extension(length: float, drive: float) -> Part:
    name = f"extension_{_slug(length)}"
    return Part(name, PartKind.EXTENSION, size_label(length), length, 0.9 * drive, drive, drive)


def _adapter(start: float, end: float) -> Part:
    name = f"adapter_{_slug(start)}_to_{_slug(end)}"
    stamp = f"{size_label(start)} – {size_label(end)}"
    return Part(name, PartKind.ADAPTER, stamp, 0.03, 0.9 * max(start, end), start, end)


def bench_parts(bench: BenchConfig, drive: float, across_flats: float) -> dict[str, Part]:
    """The configured parts in the wrench's drive, adapters to and from a second drive, and a
    socket that fits the wheel in each."""
    sizes = list(bench.sockets)
    if not any(same_size(size, across_flats) for size in sizes):
        sizes.append(across_flats)
    other = 3 / 8 * INCH if same_size(drive, INCH / 2) else INCH / 2
    parts = [
        *(_socket(size, drive) for size in sorted(sizes)),
        _socket(across_flats, other, f"_{_slug(other)}_drive"),
        _adapter(drive, other),
        _adapter(other, drive),
        *(_extension(length, drive) for length in sorted(bench.extensions)),
    ]
    return {part.name: part for part in parts}


def check_chain(chain: tuple[str, ...], parts: dict[str, Part], drive: float) -> None:
    """Raises ValueError unless these parts can be mounted on the wrench, in this order."""
    offered: float | None = drive
    for index, name in enumerate(chain):
        if name not in parts:
            raise ValueError(f"the bench has no part {name}; {suggest(name, parts)}")
        if name in chain[:index]:
            raise ValueError(f"the bench has only one {name}")
        if offered is None:
            raise ValueError(f"{name} can't follow a socket; list parts from the wrench outward")
        if not same_size(offered, parts[name].input_drive):
            needs, has = size_label(parts[name].input_drive), size_label(offered)
            raise ValueError(f"{name} needs a {needs} drive, not {has}; put an adapter before it")
        offered = parts[name].output_drive
