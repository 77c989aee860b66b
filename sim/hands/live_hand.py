"""A hand in the sandbox, and the things on offer to it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from ...models.config.scene import HandsConfig
from ...models.enums import Side
from ...models.hands.buttons import FIST_TIME, HandButton
from ...models.hands.tracking import HandTracker


class LiveHand(HandTracker):
    """It holds one thing at a time, by one button."""

    def __init__(self, side: Side, limits: HandsConfig) -> None:
        super().__init__(limits)
        self.side = side
        self.holding: str | None = None
        self.holding_by = self.grab

    @property
    def pulls_trigger(self) -> bool:
        """Whether the trigger has just closed, and not as part of the fist that took hold."""
        return self.pinch.pressed and self.grab.age > FIST_TIME + 1e-6


class Offer(NamedTuple):
    """Something that a hand could take, `distance` from it."""

    distance: float
    name: str
    button: HandButton
    take: Callable[[], None]
    is_switch: bool = False  # it is worked, not held


class Takeable(Protocol):
    """Whatever has things for a hand to take."""

    def offers(self, hand: LiveHand) -> Iterator[Offer]: ...
