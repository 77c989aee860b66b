"""What the parts of one sandbox share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, Protocol

from ..models.config import Config
from ..models.events import Event
from ..models.scene import Scene
from .engine import Body, World

P = ParamSpec("P")
REMARK_TIME = 2.5  # s


class Movable(Protocol):
    """A body that sleeps while nothing touches it."""

    body: Body

    @property
    def is_moving(self) -> bool: ...

    def wake_if_moved(self) -> None: ...


@dataclass
class Context:
    """The world, and the frame that is being made.

    `movers` are called before each physics step with how far through the frame it ends, and
    `watchers` after it. `flights` are called once a frame, for parts on their way home.
    """

    scene: Scene
    world: World
    time_s: float = 0.0
    elapsed: float = 0.0
    frame_left: float = 0.0  # s after the present step
    time_owed: float = 0.0  # s to be simulated in this frame, even if it is borrowed from the next
    events: list[Event] = field(default_factory=list)
    movers: list[Callable[[float], None]] = field(default_factory=list)
    watchers: list[Callable[[], object]] = field(default_factory=list)
    flights: list[Callable[[], None]] = field(default_factory=list)
    movables: dict[int, Movable] = field(default_factory=dict)  # by their bodies' ids
    disturbed: dict[int, Movable] = field(default_factory=dict)  # those of them that may be moving
    remark: str | None = None
    remark_left: float = 0.0

    @property
    def config(self) -> Config:
        return self.scene.config

    def report(
        self, kind: Callable[Concatenate[float, P], Event], *fields: P.args, **named: P.kwargs
    ) -> None:
        """Adds an event to this frame's."""
        self.events.append(kind(self.time_s, *fields, **named))

    def explain(self, words: str, seconds: float = REMARK_TIME) -> None:
        """Says for a while why something that a hand is trying has no effect."""
        self.remark, self.remark_left = words, seconds
