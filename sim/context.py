"""What the parts of one sandbox share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ..models.config import Config
from ..models.config.scene import HandsConfig
from ..models.enums import Side
from ..models.events import Event
from ..models.hands.buttons import HandButton
from ..models.hands.tracking import HandTracker
from ..models.layout import Layout
from .engine import World


class LiveHand(HandTracker):
    """A hand in the sandbox. It holds one thing at a time, by one button."""

    def __init__(self, side: Side, limits: HandsConfig) -> None:
        super().__init__(limits)
        self.side = side
        self.holding: str | None = None


class Offer(NamedTuple):
    """Something that a hand could take, `distance` from it."""

    distance: float
    name: str
    button: HandButton
    take: Callable[[], None]
    is_switch: bool = False  # it is worked, not held


class Takeable(Protocol):
    def offers(self, hand: LiveHand) -> Iterator[Offer]: ...


@dataclass
class Context:
    """`movers` are called before each physics step with how far through the frame it ends, and
    `watchers` after it."""

    config: Config
    layout: Layout
    world: World
    time_s: float = 0.0
    elapsed: float = 0.0
    frame_left: float = 0.0  # s after the present step
    steps_owed: int = 0  # to be taken in this frame, even if they are borrowed from the next
    events: list[Event] = field(default_factory=list)
    movers: list[Callable[[float], None]] = field(default_factory=list)
    watchers: list[Callable[[], None]] = field(default_factory=list)
