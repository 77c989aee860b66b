"""Nuts in the fingers: starting them, running them down, and taking them off."""

import math

from ....models import events
from ....models.enums import Phase, Side
from ....models.geometry.pose import Pose, Z
from ..puppet import Frames
from .carrying import LIFT, CarryingSkills
from .reaching import STAND_OFF

SPINNING_SPEED = 14.0  # rad/s
SEATING_SPEED = 4.0  # a nut that is spun onto its seat jams past finger tight
STALLED_DEG = 20.0  # a twist that turns the nut less has met the seat


class NutSkills(CarryingSkills):
    """Works nuts with the fingers of `side`. The hand is left where it finishes."""

    def start_nuts(self) -> Frames:
        """Puts a nut from the tray on each bare stud, and runs it down."""
        bare = [name for name, lug in self.box.state.lugs.items() if lug.phase is Phase.OFF]
        for lug in bare:
            yield from self.start_nut(self.loose_nuts()[-1], lug, self.hand)
            yield from self.rest(self.hand)

    def loose_nuts(self) -> list[str]:
        """The last is on top, where they are stacked."""
        return [name for name in self.box.view.poses if name.startswith("nut")]

    def start_nut(self, nut: str, lug: str, side: Side) -> Frames:
        """Nuts are alike, so whichever comes to the fingers will do."""
        loose, started = self.loose_nuts(), self.body.expects(events.PhaseChanged)
        yield from self._pinch(side, f"{nut}.grip", lambda: self.holding(side) in loose)
        site = f"{self.holding(side)}.input_mount"
        yield from self.body.shift(side, Z, LIFT)
        yield from self.body.move(side, self._in_front(), site)
        yield from self._push_home(side, site, f"{lug}.mount_point", +1, started)
        yield from self.run_down(lug, side)

    def run_down(self, lug: str, side: Side) -> Frames:
        yield from self._spin(lug, side, +1)

    def unscrew(self, lug: str, side: Side) -> Frames:
        """Takes a nut off its stud and lays it in the tray, unless it is too tight for fingers."""
        yield from self._spin(lug, side, -1)
        yield from self.body.shift(side, self.box.layout.wheel.z_axis, -STAND_OFF)
        nut = self.holding(side)
        for height in (LIFT, 0.005) if nut in self.loose_nuts() else ():
            above = Pose((0.0, 0.0, height)) @ self.box.layout.homes[nut]
            yield from self.body.move(side, above, f"{nut}.input_mount")

    def _spin(self, lug: str, side: Side, way: int) -> Frames:
        """Twists until the nut stops, or is at the end of its thread. The last hold is kept."""
        box, body, reach = self.box, self.body, self.habits.wrist_twist
        twist = way * reach * box.config.fastener.tightening_direction.sign
        site, seconds = f"{lug}.mount_point", None

        def off_the_thread() -> bool:
            return way < 0 and box.state.lugs[lug].phase is Phase.ATTACHMENT

        while True:
            yield from self._open(side)
            yield from self._close_on(side, box.site(site), "pinch", seconds=seconds)
            before, seconds = box.state.lugs[lug].angle_deg, 0.1
            speed = SEATING_SPEED if way > 0 and before > -math.degrees(reach) else SPINNING_SPEED
            yield from body.turn(side, box.site(site), twist, speed, off_the_thread)
            if off_the_thread() or abs(box.state.lugs[lug].angle_deg - before) < STALLED_DEG:
                return
