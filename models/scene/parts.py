"""Parts, and the ports by which they join. Where two ports mate, their frames coincide but for
twist, and +Z points from the tool toward the work."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..config.assembly import PartConfig
from ..config.fastener import FastenerConfig
from ..enums import Form, Holding, Motion
from ..geometry.docking import Floats
from ..geometry.pose import Pose, Vec

# The kinds of port that the sandbox gives a meaning. A scene adds others.
SQUARE, HEX, BOLT_ENDS, STUD, WHEEL = "square", "hex", "bolt_ends", "stud", "wheel"
SAME_SIZE = 0.0002  # 19 mm and 3/4 in sockets fit the same nuts, as they do in a workshop

Box = tuple[Pose, Vec]  # its middle, and half of each side


def same_size(a: float | None, b: float | None) -> bool:
    return a is not None and b is not None and abs(a - b) < SAME_SIZE


@dataclass(frozen=True)
class Port:
    """A place on a part where one other part can go.

    A mate can sit at `positions` angles round it, or at any if that is zero. A `reversible` port
    goes on either way up. With `side_entry` it goes on along its +X, as an open jaw does. It
    covers the ports of the same part that it `needs`, which are filled before it and emptied after.
    """

    kind: str
    pose: Pose = field(default_factory=Pose)
    size: float | None = None
    positions: int = 0
    reversible: bool = False
    side_entry: bool = False
    needs: tuple[str, ...] = ()

    def fits(self, other: "Port") -> bool:
        unsized = self.size is None and other.size is None
        return self.kind == other.kind and (unsized or same_size(self.size, other.size))


@dataclass(frozen=True, kw_only=True)
class Part:
    """Anything with a body. It goes on by its `inlet`, which is at its origin, and other things go
    on its `ports`. `grips` are the places to hold it. No point of it is beyond `reach`."""

    name: str
    inlet: Port | None = None
    ports: Mapping[str, Port] = field(default_factory=dict, compare=False)
    grips: tuple[Pose, ...] = ()
    reach: float = 0.02

    @property
    def grip(self) -> Pose:
        return self.grips[0]

    @property
    def named_grips(self) -> dict[str, Pose]:
        """By the names of their sites: `grip`, `grip2` and on."""
        return {f"grip{n if n > 1 else ''}": grip for n, grip in enumerate(self.grips, start=1)}


class Hulls:
    """Convex solids that together fill a part, but for the `pockets` that sockets go into. Each is
    given by its faces, as rows of an outward normal and an offset."""

    def __init__(self, planes: Sequence[Floats], pockets: Sequence[Box]) -> None:
        self.pockets = pockets
        self._planes = np.concatenate(planes)
        self._starts = np.cumsum([0, *map(len, planes[:-1])])

    def gap_to(self, points: Floats) -> float:
        """The nearest that any of these comes, or a little less. It is negative inside."""
        beyond = self._planes[:, :3] @ points.T + self._planes[:, 3:]
        return float(np.maximum.reduceat(beyond, self._starts).min())


class Shape(NamedTuple):
    """The solid that a part collides as, and that the operator steers round, in the part's frame.

    A round one lies along Z, and its diameter is the first of its sizes. One from a file is
    its `hulls`, and the box is the one round them.
    """

    form: Form
    centre: Vec
    size: Vec
    hulls: Hulls | None = None

    @property
    def reach(self) -> float:
        return math.hypot(*self.size) / 2 + math.hypot(*self.centre)

    @property
    def is_round(self) -> bool:
        return self.form is not Form.BOX

    @property
    def half(self) -> Vec:
        x, y, z = self.size
        return (x / 2, y / 2, z / 2)


class StudCircle(NamedTuple):
    """The studs that a wheel or a hub is drilled for, evenly spaced from the top."""

    number: int
    diameter: float
    fastener: FastenerConfig

    @property
    def tyre_radius(self) -> float:
        """Of a road wheel that goes on them."""
        return max(0.31, self.diameter / 2 + 0.2)


@dataclass(frozen=True, kw_only=True)
class Component(Part):
    """A part of the work, not of a tool. It starts on the port `starts_on`, or else at `home`.

    `table` is the NAME of its `[parts.NAME]`, which numbered copies share.
    """

    table: str
    title: str
    config: PartConfig
    shape: Shape
    studs: StudCircle
    home: Pose
    starts_on: str | None

    @property
    def hold(self) -> Holding:
        return self.config.hold

    @property
    def moves(self) -> Motion:
        return self.config.moves
