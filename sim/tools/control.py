"""What a hand can work on a tool, as against what carries its load."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from ...models.geometry.pose import Pose, Vec
from ...models.view import Light
from ..hands.live_hand import LiveHand, Offer
from .body import ToolBody
from .engagement import Engagement
from .grips import ToolGrips

Switches = Mapping[str, tuple[Vec, Callable[[LiveHand], None]]]


class ControlledTool(Protocol):
    """What a control may read of its tool, and ask of it."""

    body: ToolBody
    grips: ToolGrips
    engagement: Engagement | None

    @property
    def lights(self) -> dict[str, Light]: ...

    def reverse(self) -> None: ...

    def put_on_or_take_off(self) -> None: ...


class Control:
    """One mechanism's side of a tool that hands work. Each hook does nothing until overridden."""

    def __init__(self, tool: ControlledTool) -> None:
        self.tool, self.body, self.context = tool, tool.body, tool.body.context

    def switches(self) -> Switches:
        """What a pinch works: by the name of its site, where it is and what it does."""
        return {}

    def works_when_seated(self) -> bool:
        return False

    def update(self, head: Pose | None) -> None:
        """Called once a frame while the tool is held or seated, and once more after."""

    def seat(self) -> None:
        """The tool is going onto a fastener."""

    def reset(self) -> None:
        """Goes back to how it started."""

    def state(self) -> dict[str, Any]:
        """Its fields of `ToolState`."""
        return {}

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        if self.body.seated and not self.works_when_seated():
            return
        for name, (point, work) in self.switches().items():
            distance = math.dist(hand.pose.position, self.body.pose.apply(point))
            take = partial(self._switch, work, hand)
            yield Offer(distance, f"{self.body.name}.{name}", hand.pinch, take, is_switch=True)

    def _switch(self, work: Callable[[LiveHand], None], hand: LiveHand) -> None:
        work(hand)
        self.body.invalidate_pose()
