"""What the hands do about a click, in the operator's skills. Each is a generator of frames."""

import math

from ...models.catalogue.attachments import AttachmentKind, check_chain, size_label
from ...models.catalogue.part import same_size
from ...models.enums import Phase, Side
from ...models.geometry.pose import Pose, X, about
from ...models.state import LugState
from ...models.units import DEGREE
from ...sim.operator import Frames, Operator
from ...sim.operator.puppet import RESTING
from .targets import holds_wrench, part_label

# Where the wrench waits: its drive faces away, and it hides neither the lugs nor the tray.
FACING_AWAY = about(X, -math.pi / 2)
READY = {
    Side.RIGHT: Pose((-0.2, 0.22, 1.04), FACING_AWAY).turned(8 * DEGREE),
    Side.LEFT: Pose((0.16, 0.22, 1.04), FACING_AWAY).turned(172 * DEGREE),
}
UPRIGHT = 15 * DEGREE


class RefusedError(Exception):
    """What was asked for can't be done as things stand. The message tells the user why."""


def far_from_its_seat(nut: LugState) -> bool:
    """Whether fingers would be quicker than a ratchet."""
    return nut.phase in (Phase.ATTACHMENT, Phase.RUNDOWN) and nut.angle_deg < -360.0


class ClickActions:
    """Does what a click asks, after whatever must come first, such as picking up the wrench."""

    def __init__(self, operator: Operator) -> None:
        self._box, self._operator, self._body = operator.box, operator, operator.body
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
        hand = body.hands[side]
        if hand.pose != RESTING[side] or hand.pinch or hand.grab:
            yield from self._operator.rest(side)
        upright = abs(box.config.scene.wheel_pitch) < UPRIGHT  # or else the wheel is in the way
        if with_wrench and upright and holds_wrench(box.view) and not box.state.engaged_lug:
            length = sum(box.layout.parts[name].length for name in box.state.attachment_chain)
            ready = READY[self._operator.hand].advanced(min(length, 0.25))
            if math.dist(box.site("wrench.drive").position, ready.position) > 0.01:
                yield from self._operator.bring_drive(ready)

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
        socket = [chain.pop()] if chain and parts[chain[-1]].kind is AttachmentKind.SOCKET else []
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

    def work_lug(self, lug: str, fingers: bool) -> Frames:
        """Does what the lug is ready for or, with `fingers`, unscrews its nut."""
        nut = self._box.state.lugs[lug]
        if fingers:
            yield from self._unscrew(lug)
        elif nut.phase is Phase.OFF:
            yield from self.start_nut(lug=lug)
        elif far_from_its_seat(nut):
            yield from self._clear_the_wheel()
            yield from self._operator.run_down(lug, self._free_hand)
        else:
            yield from self.seat(lug)

    def start_nut(self, nut: str | None = None, lug: str | None = None) -> Frames:
        """Puts a nut on a bare stud, by default the first of each, and runs it down."""
        yield from self._clear_the_wheel()
        loose = self._operator.loose_nuts()
        bare = [name for name, state in self._box.state.lugs.items() if state.phase is Phase.OFF]
        if not (loose and bare):
            raise RefusedError("Every stud has its nut.")
        yield from self._operator.start_nut(
            nut if nut in loose else loose[-1], lug if lug in bare else bare[0], self._free_hand
        )

    def _unscrew(self, lug: str) -> Frames:
        yield from self._clear_the_wheel()
        if self._box.state.lugs[lug].phase is not Phase.OFF:
            yield from self._operator.unscrew(lug, self._free_hand)
        if self._box.state.lugs[lug].phase is not Phase.OFF:
            raise RefusedError("That nut is too tight for fingers. Loosen it with the wrench.")

    def _clear_the_wheel(self) -> Frames:
        yield from self.leave_lug()
        yield from self.stand_by()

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
