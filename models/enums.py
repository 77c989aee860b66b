"""The enumerations that configuration, events and state share. Each equals its string."""

from .compat import StrEnum


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Side":
        return Side.RIGHT if self is Side.LEFT else Side.LEFT


class Direction(StrEnum):
    """A way of turning, seen from behind the wrench's head."""

    CLOCKWISE = "clockwise"
    COUNTER_CLOCKWISE = "counter_clockwise"

    @property
    def sign(self) -> int:
        """The sense about a mount's +Z."""
        return 1 if self is Direction.CLOCKWISE else -1

    @property
    def opposite(self) -> "Direction":
        return Direction.COUNTER_CLOCKWISE if self is Direction.CLOCKWISE else Direction.CLOCKWISE


class Phase(StrEnum):
    """Where a fastener is on its curve. `off` is a bare stud."""

    OFF = "off"
    ATTACHMENT = "attachment"
    RUNDOWN = "rundown"
    SEATING = "seating"
    STRETCH = "stretch"
    YIELD = "yield"
    FAILED = "failed"
