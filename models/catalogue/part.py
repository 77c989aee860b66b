"""Parts, and the ports by which they join. Where two ports mate, their frames coincide but for
twist, and +Z points from the tool toward the work."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..geometry.pose import Pose

SQUARE, HEX, BOLT_ENDS = "square", "hex", "bolt_ends"  # the kinds that tools use; scenes add others
SAME_SIZE = 0.0002  # 19 mm and 3/4 in sockets fit the same nuts, as they do in a workshop


def same_size(a: float | None, b: float | None) -> bool:
    return a is not None and b is not None and abs(a - b) < SAME_SIZE


@dataclass(frozen=True)
class Port:
    """A place on a part where one other part can go.

    A mate can sit at `positions` angles round it, or at any if that is zero. A `reversible` port
    goes on either way up. With `side_entry` it goes on along its +X, as an open jaw does.
    """

    kind: str
    pose: Pose = field(default_factory=Pose)
    size: float | None = None
    positions: int = 0
    reversible: bool = False
    side_entry: bool = False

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
