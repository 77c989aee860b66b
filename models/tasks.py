"""The tasks of a job, for one scene. Training judges them, and the operator does them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .compat import StrEnum


class Verb(StrEnum):
    """What a task does."""

    LOOSEN = "loosen"  # crack tight fasteners, and leave them on
    LIFT = "lift"  # raise the work off the ground
    LOWER = "lower"  # set it down again
    REMOVE = "remove"  # run fasteners right off their places
    MOVE = "move"  # put parts on ports
    START = "start"  # put fasteners on by hand, and run them down
    SNUG = "snug"  # seat them with a tool, short of their targets
    TIGHTEN = "tighten"  # bring each to its own place's target
    TURN = "turn"  # the further angle that follows a torque


class Measure(StrEnum):
    """What a place's tightness is judged by. A specified clamp force is reached by its torque."""

    TORQUE = "torque"
    STRETCH = "stretch"
    ANGLE = "angle"  # a torque, and then an angle
    FEEL = "feel"  # it need only be tight


@dataclass(frozen=True, slots=True)
class Task:
    """One task, with every name in full.

    `places` are in an order that would do. One whose `needs` aren't filled is not due. `tool` is
    empty for fingers. It carries `attachments`, and then whichever socket fits, at `power` if it is
    a hammer. `stages` has each place's torques in N·m, one for each round and ending with its
    target. With `check`, a last round goes over them again. With `across`, each nut must be across
    the hub from the one before. Stretch is read from `gauge`.

    A move is done when `moves` of its `parts` are on its `ports`, whichever is on which.
    """

    verb: Verb
    places: tuple[str, ...] = ()
    tool: str = ""
    attachments: tuple[str, ...] = ()
    power: int | None = None
    stages: Mapping[str, tuple[float, ...]] = field(default_factory=dict, hash=False)
    check: bool = False
    across: bool = False
    gauge: str = ""
    parts: tuple[str, ...] = ()
    ports: tuple[str, ...] = ()

    @property
    def moves(self) -> int:
        return min(len(self.parts), len(self.ports))
