"""Pinching attachments: putting them on, and pulling them off."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..models.enums import Side
from ..models.events import AttachmentAdded, AttachmentGrab, AttachmentRemoved
from ..models.geometry.pose import Pose, nearest_on_segment
from ..models.parts import same_size
from .attachments import Attachment, chain_end, chain_names, output_drive, output_mount
from .context import Context, LiveHand, Offer
from .docking import PULL_OFF, Docking
from .items import Item
from .wrench import Wrench

SETTLING_TIME = 0.1  # s after a tool has caught up with its hand


@dataclass
class Tug:
    """A pinch on a mounted part, before it has pulled far enough."""

    hand: LiveHand
    item: Attachment
    in_hand: Pose
    settling: float = 0.0


def mount_site(item: Item) -> str:
    return "wrench.tool_mount" if isinstance(item, Wrench) else f"{item.name}.output_mount"


class Mounting:
    def __init__(self, context: Context, wrench: Wrench) -> None:
        self._context, self._wrench = context, wrench
        self.parts = {
            name: Attachment(context, part) for name, part in context.layout.parts.items()
        }
        self.dockings: list[Docking] = []
        self._tugs: list[Tug] = []
        for name in context.config.wrench.attachment_chain:
            self.parts[name].appear_on(chain_end(wrench))

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        point = hand.pose.position
        for item in self.parts.values():
            if not (item.parent and self._wrench.seated):
                pose = item.body.pose
                if math.dist(point, pose.position) < item.part.length + 0.2:
                    end = pose.apply(item.part.far_end.position)
                    distance = math.dist(point, nearest_on_segment(point, pose.position, end))
                    yield Offer(distance, item.name, hand.pinch, partial(self._pinch, hand, item))

    def update(self, jumped: bool) -> None:
        """`jumped` is whether either hand has."""
        for tug in self._tugs[:]:
            carry = tug.item.root.carry
            unsettled = jumped or (carry is not None and carry.gap > 0.0)
            tug.settling = SETTLING_TIME if unsettled else tug.settling - self._context.elapsed
            self._pull(tug)
        for docking in self.dockings[:]:
            assert isinstance(docking.item, Attachment)
            parents = self._free_mounts(docking.item)
            site = docking.update({site: output_mount(item) for site, item in parents.items()})
            if site or docking.let_go:
                self._end(docking.item)
            if site:
                docking.item.mount_on(parents[site])
                self._report(AttachmentAdded, docking.item, parents[site], docking.hand.side)

    def fit_right_socket(self) -> None:
        """Swaps the end of the chain for a socket that fits the wheel, if one is free."""
        end = chain_end(self._wrench)
        wrong = end if isinstance(end, Attachment) and output_drive(end) is None else None
        parent = wrong.parent if wrong else end
        assert parent
        held = [docking.item for docking in self.dockings] + [tug.item for tug in self._tugs]
        if wrong and (wrong.fits_wheel or wrong in held):
            return
        for socket in self.parts.values():
            fits = socket.fits_wheel and same_size(socket.part.input_drive, output_drive(parent))
            if fits and socket not in held and socket.root not in held:
                if wrong:
                    self._remove(wrong, None)
                    wrong.send_home()
                if socket.parent:
                    self._remove(socket, None)
                socket.appear_on(parent)
                self._report(AttachmentAdded, socket, parent, None)
                return

    def reset(self) -> None:
        """Gives the wrench the chain that it started with."""
        wanted = self._context.config.wrench.attachment_chain
        if chain_names(self._wrench) == wanted:
            return
        for name in dict.fromkeys((*reversed(chain_names(self._wrench)), *wanted)):
            item = self.parts[name]
            self._end(item)
            if isinstance(item.child, Attachment):
                self._remove(item.child, None)
            if item.parent:
                self._remove(item, None)
            item.send_home()
        for name in wanted:
            parent = chain_end(self._wrench)
            self.parts[name].appear_on(parent)
            self._report(AttachmentAdded, self.parts[name], parent, None)

    def _pinch(self, hand: LiveHand, item: Attachment) -> None:
        self._end(item)  # the other hand passes it over
        self._context.events.append(AttachmentGrab(self._context.time_s, item.name, hand.side))
        in_hand = hand.pose.inverse() @ item.body.pose
        if item.parent:
            hand.holding = item.name
            self._tugs.append(Tug(hand, item, in_hand))
        else:
            self.dockings.append(Docking(self._context, hand, item, in_hand, None))

    def _pull(self, tug: Tug) -> None:
        hand, item = tug.hand, tug.item
        if tug.settling > 0.0:
            tug.in_hand = hand.pose.inverse() @ item.body.pose
        pinched_at = item.body.pose.apply(tug.in_hand.inverse().position)
        if not hand.pinch.closed or self._wrench.seated:
            self._end(item)
        elif item.parent and math.dist(hand.pose.position, pinched_at) > PULL_OFF:
            came_off = mount_site(item.parent)
            self._end(item)
            self._remove(item, hand.side)
            self.dockings.append(Docking(self._context, hand, item, tug.in_hand, came_off))

    def _end(self, item: Attachment) -> None:
        """Ends whatever pinch is on this part."""
        for tug in [tug for tug in self._tugs if tug.item is item]:
            self._tugs.remove(tug)
            tug.hand.holding = None
        for docking in [docking for docking in self.dockings if docking.item is item]:
            self.dockings.remove(docking)
            docking.hand.holding = None
            item.put_down()

    def _free_mounts(self, item: Attachment) -> dict[str, Item]:
        if self._wrench.seated:
            return {}
        return {
            mount_site(other): other
            for other in (self._wrench, *self.parts.values())
            if other.child is None
            and other.root is not item
            and same_size(output_drive(other), item.part.input_drive)
        }

    def _remove(self, item: Attachment, hand: Side | None) -> None:
        parent = item.parent
        assert parent
        item.take_off()
        self._report(AttachmentRemoved, item, parent, hand)

    def _report(
        self,
        kind: type[AttachmentAdded | AttachmentRemoved],
        item: Item,
        parent: Item,
        hand: Side | None,
    ) -> None:
        chain = chain_names(self._wrench)
        self._context.events.append(kind(self._context.time_s, item.name, parent.name, chain, hand))
