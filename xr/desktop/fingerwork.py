"""Errands with a nut in the fingers of the free hand."""

import math

from ...models import events
from ...models.enums import Phase
from ...models.geometry.pose import Pose, Z, multiply, shortest_arc
from ...models.state import LugState
from ...sim import Operator, Sandbox
from ...sim.operator import Frames
from .errands import RefusedError

TWIST = math.radians(200)  # before the fingers take a new hold
TWIST_SPEED = 14.0
SEATING_SPEED = 4.0  # a nut that is spun onto its seat jams past finger tight
STAND_OFF = 0.06
STALLED_DEG = 20.0  # a twist that turns the nut less has met the seat


def far_from_its_seat(nut: LugState) -> bool:
    """Whether fingers would be quicker than a ratchet."""
    return nut.phase in (Phase.ATTACHMENT, Phase.RUNDOWN) and nut.angle_deg < -360.0


class Fingerwork:
    def __init__(self, box: Sandbox, operator: Operator) -> None:
        self._box, self._body, self._side = box, operator.body, operator.hand.other

    def start_nut(self, nut: str | None = None, lug: str | None = None) -> Frames:
        """Puts a nut on a bare stud, by default the first of each, and runs it down."""
        box, body, side = self._box, self._body, self._side
        loose = [name for name in box.view.poses if name.startswith("nut")]
        bare = [name for name, state in box.state.lugs.items() if state.phase is Phase.OFF]
        if not (loose and bare):
            raise RefusedError("Every stud has its nut.")
        nut = nut if nut in loose else loose[-1]  # the last is on top, where they are stacked
        lug = lug if lug in bare else bare[0]
        yield from body.move(side, box.site(f"{nut}.grip"))
        yield from body.press(side, pinch=1.0)
        held = box.view.hands[side].holding or ""
        if held not in loose:
            raise RefusedError("The fingers couldn't get at that nut. Try another.")
        site, started = f"{held}.input_mount", body.expects(events.PhaseChanged)
        yield from body.shift(side, Z, 0.15)
        for gap in (3 * STAND_OFF, STAND_OFF / 2, -0.003):
            pose, stud = box.site(site), box.site(f"{lug}.mount_point")
            square = multiply(shortest_arc(pose.z_axis, stud.z_axis), pose.orientation)
            yield from body.move(side, Pose(stud.position, square).advanced(-gap), site)
            yield from body.wait(0.05 if gap > 0 else 0.2)
            if started():
                yield from self.run_down(lug)
                return
        raise RefusedError("The nut didn't catch the thread. Try again.")

    def run_down(self, lug: str) -> Frames:
        yield from self._spin(lug, +1)

    def unscrew(self, lug: str) -> Frames:
        """Takes a loose nut off its stud, and lays it in the tray."""
        box, body, side = self._box, self._body, self._side
        if box.state.lugs[lug].phase is Phase.OFF:
            return
        yield from self._spin(lug, -1)
        yield from body.shift(side, box.layout.wheel.z_axis, -STAND_OFF)
        nut = box.view.hands[side].holding or ""
        if not nut.startswith("nut"):
            raise RefusedError("That nut is too tight for fingers. Loosen it with the wrench.")
        for height in (0.15, 0.005):
            above = Pose((0.0, 0.0, height)) @ box.layout.homes[nut]
            yield from body.move(side, above, f"{nut}.input_mount")

    def _spin(self, lug: str, way: int) -> Frames:
        """Twists until the nut stops, or is at the end of its thread. The last hold is kept."""
        box, body, side = self._box, self._body, self._side
        twist = way * TWIST * box.config.fastener.tightening_direction.sign
        site, seconds = f"{lug}.mount_point", None

        def off_the_thread() -> bool:
            return way < 0 and box.state.lugs[lug].phase is Phase.ATTACHMENT

        while True:
            yield from body.press(side)
            yield from body.move(side, box.site(site), seconds=seconds)
            yield from body.press(side, pinch=1.0)
            before, seconds = box.state.lugs[lug].angle_deg, 0.1
            speed = SEATING_SPEED if way > 0 and before > -math.degrees(TWIST) else TWIST_SPEED
            yield from body.turn(side, box.site(site), twist, speed, off_the_thread)
            if off_the_thread() or abs(box.state.lugs[lug].angle_deg - before) < STALLED_DEG:
                return
