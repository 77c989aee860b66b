"""The two grips on a tool."""

import math
from collections.abc import Iterator
from functools import partial

from ...models.enums import Side
from ...models.events import SecondaryGrip, SecondaryRelease, WrenchGrab, WrenchRelease
from ...models.geometry.pose import Vec, nearest_on_segment
from ..assembly.attachment import chain_of
from ..hands.hold import Grip, Hold
from ..hands.live_hand import LiveHand, Offer
from ..hands.part_hold import STEERING_SPAN
from .body import ToolBody

HANDLE_START = 0.25  # of the length; nearer the drive than this is the head
FURTHER_OUT = 0.01  # m by which the second hand must be further out, to be the one that turns


class ToolGrips(Hold):
    """`primary` is the first hand on the handle, and `secondary` the other, wherever it landed.

    The one further from the drive is `leading`, and turns the tool. The nearer is `steering`, if
    there is room for it to place the head.
    """

    part: ToolBody

    def __init__(self, tool: ToolBody) -> None:
        super().__init__(tool)
        self.primary: Grip | None = None
        self.secondary: Grip | None = None
        self._sites = {True: f"{tool.name}.primary_grip", False: f"{tool.name}.secondary_grip"}

    @property
    def feeling(self) -> Side | None:
        """The hand that feels what happens in the tool."""
        grip = self.leading or self.steering
        return grip.hand.side if grip else None

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        shape, point = self.part.shape, self.part.pose.locate(hand.pose.position)
        head, neck, end = ((x * shape.length, 0.0, shape.axis_z) for x in (0.0, HANDLE_START, 1.0))
        if self.placing or self.part.seated:
            chain = (0.0, 0.0, sum(each.part.length for each in chain_of(self.part)))
            distance = min(
                math.dist(point, nearest_on_segment(point, head, far)) for far in (end, chain)
            )
            first = not self.primary and bool(self._on_handle(point) or self.secondary)
        else:
            distance, first = math.dist(point, nearest_on_segment(point, neck, end)), True
        yield Offer(distance, self._sites[first], hand.grab, partial(self._take, hand, first))

    def drop_released(self) -> None:
        grips = [grip for grip in (self.secondary, self.primary) if grip]
        leaving = [grip for grip in grips if self._lets_go(grip)]
        if not leaving:
            return
        other = self.secondary if self.secondary not in leaving else None
        takes_over = other if other and self._on_handle(other.point) else None
        for grip in ([takes_over] if takes_over else []) + leaving:
            self._let_go(grip)
        if takes_over:
            self._hold(takes_over, first=True)
        self._share_the_work()

    def take_back(self) -> None:
        """The tool has left a fastener. It keeps its angle, whatever the wrist did."""
        if self.placing:
            self.part.pick_up()
            self.settle_into_hands()
        else:
            self.part.dismount()
            self.part.put_down()

    def _on_handle(self, point: Vec) -> bool:
        return point[0] >= HANDLE_START * self.part.shape.length

    def _take(self, hand: LiveHand, first: bool) -> None:
        self._hold(Grip(hand, self.part.pose.locate(hand.pose.position)), first)
        self._share_the_work()

    def _hold(self, grip: Grip, first: bool) -> None:
        grip.hand.holding = self._sites[first]
        if first:
            self.primary = grip
        else:
            self.secondary = grip
        event = WrenchGrab if first else SecondaryGrip
        self.part.report(event, grip.hand.side)

    def _let_go(self, grip: Grip) -> None:
        event = WrenchRelease if grip is self.primary else SecondaryRelease
        if grip is self.primary:
            self.primary = None
        else:
            self.secondary = None
        grip.hand.holding = None
        self.part.report(event, grip.hand.side)

    def _share_the_work(self) -> None:
        far, near = self.primary, self.secondary
        if far and near and near.point[0] > far.point[0] + FURTHER_OUT:
            far, near = near, far
        span = min(STEERING_SPAN, self.part.shape.length / 2)
        crowded = far and near and math.dist(far.point, near.point) < span
        self.leading, self.steering = far, None if crowded else near
        if not self.part.seated:
            self._regrip()
