"""What the hands do about a click. Each errand is a generator of frames, like the operator's."""

import math

from ...models import events
from ...models import layout as room
from ...models.geometry.pose import Pose, X, Y, about, rotate
from ...models.parts import PartKind, check_chain, same_size, size_label
from ...sim import Operator, Sandbox
from ...sim.operator import Frames
from ...sim.operator.puppet import RESTING
from .targets import holds_wrench, part_label

# Where the wrench waits: its drive faces away, and it hides neither the lugs nor the tray.
READY = Pose((-0.2, 0.22, 1.04), about(X, -math.pi / 2)).turned(math.radians(8))
UPRIGHT = math.radians(15)


class RefusedError(Exception):
    """The errand can't be done as things stand. The message tells the user why."""


class Errands:
    """Each first does whatever must come before it, such as picking up the wrench."""

    def __init__(self, box: Sandbox, operator: Operator) -> None:
        self._box, self._operator, self._body = box, operator, operator.body
        self._free_hand = operator.hand.other

    def hold_wrench(self) -> Frames:
        """Ends with the wrench in the hand, and off any lug."""
        if not holds_wrench(self._box.view):
            yield from self._operator.pick_up_wrench()
        yield from self.leave_lug()

    def leave_lug(self) -> Frames:
        if self._box.state.engaged_lug:
            yield from self._operator.leave()

    def stand_by(self, with_wrench: bool = True) -> Frames:
        """Brings the hands back to where they wait."""
        box, body, side = self._box, self._body, self._free_hand
        if body.hands[side].pose != RESTING[side] or body.hands[side].pinch:
            yield from body.press(side)
            yield from body.move(side, RESTING[side])
        upright = abs(box.config.scene.wheel_pitch) < UPRIGHT  # or else the wheel is in the way
        if with_wrench and upright and holds_wrench(box.view) and not box.state.engaged_lug:
            length = sum(box.layout.parts[name].length for name in box.state.attachment_chain)
            head = READY.advanced(min(0.25 - length, 0.0)) @ box.layout.wrench.secondary_grip
            if math.dist(box.site("wrench.secondary_grip").position, head.position) > 0.01:
                yield from body.move(self._operator.hand, head, "wrench.secondary_grip")

    def put_down_wrench(self) -> Frames:
        if holds_wrench(self._box.view):
            yield from self.leave_lug()
            yield from self._operator.put_down_wrench()

    def flip_selector(self) -> Frames:
        yield from self.hold_wrench()
        yield from self._operator.set_direction(self._box.state.direction.opposite)

    def fit(self, name: str) -> Frames:
        """Puts a part on the chain. A socket goes in place of the one there, and anything else
        under it."""
        parts, chain = self._box.layout.parts, list(self._box.state.attachment_chain)
        if name in chain:
            return
        socket = [chain.pop()] if chain and parts[chain[-1]].kind is PartKind.SOCKET else []
        drive = self._box.config.wrench.drive
        offered = parts[chain[-1]].output_drive or drive if chain else drive
        if not same_size(offered, parts[name].input_drive):
            raise RefusedError(
                f"The {part_label(parts[name], drive)} won't go on a {size_label(offered)} drive. "
                "Fit an adapter first."
            )
        yield from self._rebuild([*chain, name, *socket])

    def take_off(self, name: str) -> Frames:
        yield from self._rebuild([n for n in self._box.state.attachment_chain if n != name])

    def seat(self, lug: str) -> Frames:
        """A socket that doesn't fit is offered all the same, and it is the sandbox that refuses."""
        box, operator = self._box, self._operator
        if box.state.engaged_lug == lug:
            return
        yield from self.hold_wrench()
        yield from operator.approach(lug)  # `auto_socket` acts here
        chain = box.state.attachment_chain
        size = box.layout.parts[chain[-1]].across_flats if chain else None
        if same_size(size, box.layout.nut.across_flats):
            yield from operator.seat(lug)
            return
        yield from operator.approach(lug, gap_mm=1000 * box.layout.nut.hex_height + 5)
        yield from operator.wait(0.8)
        yield from operator.leave()
        raise RefusedError(
            f"A {size_label(size)} socket doesn't fit this nut."
            if size
            else "There is no socket on the wrench."
        )

    def work_panel(self, site: str) -> Frames:
        """Flips a toggle, or slides the oil lever to its other end."""
        body, side = self._body, self._free_hand
        yield from body.move(side, Pose(self._box.site(site).position, RESTING[side].orientation))
        flipped = body.expects(events.ToggleFlipped)
        yield from body.press(side, pinch=1.0)
        if not flipped():
            travel = math.copysign(1.05 * room.OIL_TRAVEL, 0.5 - self._box.view.panel.oil)
            yield from body.shift(side, rotate(room.PANEL.orientation, Y), travel)
        yield from body.press(side)

    def _rebuild(self, wanted: list[str]) -> Frames:
        """Makes as much of this chain as fits together. Parts come off one at a time, so that
        each goes back to its own place."""
        box = self._box
        while not self._fits(wanted):
            wanted = wanted[:-1]
        yield from self.hold_wrench()
        chain = list(box.state.attachment_chain)
        while chain != wanted[: len(chain)]:
            yield from self._operator.unmount(chain.pop())
        for name in wanted[len(chain) :]:
            yield from self._operator.mount(name)

    def _fits(self, chain: list[str]) -> bool:
        try:
            check_chain(tuple(chain), self._box.layout.parts, self._box.config.wrench.drive)
        except ValueError:
            return False
        return True
