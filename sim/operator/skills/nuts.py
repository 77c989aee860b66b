"""Nuts and bolts in the fingers: starting them, spinning them down, and taking them off."""

import math

from ....models import events
from ....models.enums import Phase, Side
from ....models.geometry.pose import ORIGIN, Pose, X, Z, about
from ..paths import lined_up
from ..synthetic_hands import Frames
from .carrying import LIFT, CarryingSkills
from .reaching import STAND_OFF, TRIES

SPINNING_SPEED = 14.0  # rad/s
SEATING_SPEED = 3.5  # a nut that is spun onto its seat jams past finger tight
STALLED_DEG = 20.0  # a twist that turns the nut less has met the seat
FINGER_TIGHT = 1.9  # N·m


class NutSkills(CarryingSkills):
    """Works fasteners with the fingers of `side`. The hand is left where it finishes."""

    def start_nuts(self) -> Frames:
        """Puts a fastener from the tray in each bare place that is ready, and runs it down."""
        for lug in filter(self.is_ready, self.box.scene.places):
            yield from self.start_nut(None, lug, self.hand)
            yield from self.rest(self.hand)

    def is_ready(self, lug: str) -> bool:
        """Whether a place is bare, and has all that it needs."""
        state = self.box.state
        needs = self.box.scene.places[lug].needs
        return state.lugs[lug].phase is Phase.OFF and all(state.ports[port] for port in needs)

    def loose_nuts(self, lug: str | None = None) -> list[str]:
        """The whole ones that this place takes, or any place. The last is on top of any stack."""
        scene, view = self.box.scene, self.box.view
        return [
            name
            for name, kind in scene.loose.items()
            if name in view.poses and name not in view.broken
            if lug is None or kind == scene.places[lug].kind
        ]

    def start_nut(self, nut: str | None, lug: str, side: Side, tilt_deg: float = 0.0) -> Frames:
        """Puts a fastener on, and runs it down. Those of a kind are alike, so whichever comes to
        the fingers will do. One that binds is taken off and offered again, unless it was meant
        to go on at a tilt."""
        loose = self.loose_nuts(lug)
        if not loose:
            raise self._stuck(f"find a fastener for {lug}")
        nut = nut or loose[-1]
        yield from self._pinch(side, f"{nut}.grip", lambda: self.holding(side) in loose)
        yield from self.body.shift(side, Z, LIFT)
        for _ in range(TRIES):
            yield from self._offer(lug, side, math.radians(tilt_deg))
            yield from self.run_down(lug, side)
            nut_now = self.box.state.lugs[lug]
            bound = nut_now.phase is Phase.ATTACHMENT and not nut_now.junk
            if bound == bool(tilt_deg):
                return
            yield from self._lift_off(lug, side)
        raise self._stuck(f"start a fastener on {lug}")

    def run_down(self, lug: str, side: Side) -> Frames:
        yield from self._spin(lug, side, +1)

    def unscrew(self, lug: str, side: Side) -> Frames:
        """Takes a fastener off and lays it in the tray, unless it is too tight for fingers."""
        yield from self._lift_off(lug, side)
        nut = self.holding(side)
        if nut in self.box.scene.loose:
            yield from self._lay_down(side, nut, LIFT / 2, [ORIGIN])

    def _offer(self, lug: str, side: Side, tilt: float) -> Frames:
        def seated(held: Pose, mount: Pose) -> Pose:
            return lined_up(held, mount @ Pose(orientation=about(X, tilt)))

        site, mount = f"{self.holding(side)}.input_mount", f"{lug}.mount_point"
        started = self.body.expects(events.PhaseChanged)
        ready = seated(self.box.site(site), self.box.site(mount)).advanced(-STAND_OFF)
        yield from self._carry(side, site, ready, [ORIGIN])
        yield from self._push_home(side, site, mount, Z, started, seated)

    def _lift_off(self, lug: str, side: Side) -> Frames:
        yield from self._spin(lug, side, -1)
        yield from self.body.shift(side, self.box.site(f"{lug}.mount_point").z_axis, -STAND_OFF)

    def _spin(self, lug: str, side: Side, way: int) -> Frames:
        """Twists until it stops, or is at the end of its thread. Each twist leaves it spinning
        while the wrist comes back. The last hold is kept."""
        box, body, reach = self.box, self.body, self.habits.wrist_twist
        twist = way * reach * box.scene.places[lug].fastener.tightening_direction.sign
        site, seconds = f"{lug}.mount_point", None

        def at_an_end() -> bool:
            nut = box.state.lugs[lug]
            if way > 0:
                return nut.angle_deg > 0.0 and nut.torque_nm > FINGER_TIGHT
            return nut.phase in (Phase.ATTACHMENT, Phase.FAILED, Phase.OFF)

        while True:
            yield from self._open(side)
            yield from self._close_on(side, box.site(site), "pinch", seconds=seconds)
            before, seconds = box.state.lugs[lug].angle_deg, 0.1
            speed = SEATING_SPEED if way > 0 and before > -math.degrees(reach) else SPINNING_SPEED
            yield from body.turn(side, box.site(site), twist, speed, at_an_end)
            if at_an_end() or abs(box.state.lugs[lug].angle_deg - before) < STALLED_DEG:
                return
