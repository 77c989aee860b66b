"""What the operator knows how to do."""

import math
from collections.abc import Callable

from ...models import events
from ...models.enums import Direction, Phase, Side
from ...models.fasteners.order import across_the_hub
from ...models.geometry.pose import Pose, Z, clamp, multiply, shortest_arc
from ...models.parts import same_size
from ...models.units import DEGREE
from ..sandbox import Sandbox
from .puppet import RESTING, Frames, OperatorStuckError, Puppet

TRIES = 8
STAND_OFF = 0.06  # m short of a mount, where the operator lines up
STROKE = 70 * DEGREE
RETURN_SPEED = 150 * DEGREE
WRIST_TWIST = 126 * DEGREE


class Operator:
    """Works the sandbox as a person would, by moving hands and looking at sites.

    Each skill is a generator of frames for `Sandbox.step`. `hand` holds the handle. The noise is
    that of `[noise]`, unless `steady` is set.
    """

    def __init__(
        self,
        box: Sandbox,
        seed: int = 0,
        *,
        hand: Side | str = Side.RIGHT,
        rate_hz: float = 90.0,
        steady: bool = False,
    ) -> None:
        self._box = box
        self.body = Puppet(box, seed, rate_hz, steady)
        self.hand = Side(hand)
        self._stroke = 0.0  # how far into a driving stroke the handle is

    def do_wheel(self) -> Frames:
        """Gets the wrench ready, and tightens each nut to the wheel's torque, across the hub."""
        yield from self.start_nuts()
        yield from self.pick_up_wrench()
        yield from self.fit_socket()
        yield from self.set_torque(self._box.config.target_torque)
        yield from self.set_direction(self._box.config.fastener.tightening_direction)
        for lug in across_the_hub(self._box.config.wheel.lugs):
            yield from self.seat(lug)
            yield from self.tighten()
            yield from self.leave()

    def wait(self, seconds: float) -> Frames:
        yield from self.body.wait(seconds)

    def pick_up_wrench(self) -> Frames:
        yield from self._take(self.hand, "wrench.primary_grip", events.WrenchGrab, grab=1.0)
        yield from self.body.shift(self.hand, Z, 0.15)
        yield from self._hold_in_front()

    def put_down_wrench(self) -> Frames:
        home = self._box.layout.homes["wrench"] @ self._box.layout.wrench.secondary_grip
        yield from self._hold_in_front()
        for height in (0.15, 0.015):
            above = Pose((0.0, 0.0, height)) @ home
            yield from self.body.move(self.hand, above, "wrench.secondary_grip")
        yield from self._rest(self.hand)

    def fit_socket(self, socket: str | None = None) -> Frames:
        """Ends the chain in this socket: by default, one that fits the wheel."""
        box, parts = self._box, self._box.layout.parts
        chain = [parts[name] for name in box.state.attachment_chain]
        mounted = chain.pop().name if chain and chain[-1].across_flats else None
        drive = chain[-1].output_drive if chain else box.config.wrench.drive
        socket = socket or next(
            part.name
            for part in parts.values()
            if same_size(part.across_flats, box.layout.nut.across_flats)
            and same_size(part.input_drive, drive)
        )
        if mounted and mounted != socket:
            yield from self.unmount(mounted)
        if mounted != socket:
            yield from self.mount(socket)

    def mount(self, part: str) -> Frames:
        """Puts a part from the bench on the end of the chain."""
        side = self.hand.other
        yield from self._hold_in_front()
        yield from self._take(side, f"{part}.grip", events.AttachmentGrab, pinch=1.0)
        yield from self.body.shift(side, Z, 0.15)
        mounted = self.body.expects(events.AttachmentAdded)
        yield from self._push_home(side, f"{part}.input_mount", "wrench.drive", -1, mounted)
        yield from self._rest(side)

    def unmount(self, part: str) -> Frames:
        """Pulls a part off, with everything beyond it, and lays it on the bench."""
        side, body = self.hand.other, self.body
        yield from self._hold_in_front()
        yield from self._take(side, f"{part}.grip", events.AttachmentGrab, pinch=1.0)
        yield from body.shift(side, self._box.site("wrench.drive").z_axis, 0.08)
        for height in (0.15, 0.005):
            above = Pose((0.0, 0.0, height)) @ self._box.layout.homes[part]
            yield from body.move(side, above, f"{part}.input_mount")
        yield from self._rest(side)

    def set_torque(self, torque_nm: float) -> Frames:
        """Twists the handle against the head until the scale reads as near this as it can."""
        wrench, body, box = self._box.config.wrench, self.body, self._box
        wanted = clamp(torque_nm, wrench.minimum_torque, wrench.maximum_torque)
        notch = math.tau / wrench.notches_per_revolution

        def twist_left() -> float:
            return notch * round((wanted - box.state.torque_setting_nm) / wrench.torque_per_notch)

        if not (wrench.click and twist_left()):
            return
        yield from self._hold_in_front()
        yield from self._take(
            self.hand.other, "wrench.secondary_grip", events.SecondaryGrip, grab=1.0
        )
        for _ in range(TRIES + math.ceil(abs(twist_left()) / WRIST_TWIST)):
            grip, twist = body.hands[self.hand].pose, clamp(twist_left(), -WRIST_TWIST, WRIST_TWIST)
            along = shortest_arc(Z, wrench.twist_axis)
            axis = Pose(grip.position, multiply(box.site("wrench.primary_grip").orientation, along))
            deliberate = math.copysign(
                max(abs(twist), 1.3 * box.config.hands.adjustment_twist), twist
            )
            yield from body.turn(self.hand, axis, deliberate, 2.5)
            yield from body.turn(self.hand, axis, twist - deliberate, 2.5)
            yield from body.press(self.hand)
            yield from body.move(self.hand, grip, seconds=0.25)
            yield from body.press(self.hand, grab=1.0)
            if not twist_left():
                yield from self._rest(self.hand.other)
                return
        raise OperatorStuckError(f"the operator couldn't set {wanted:g} N·m")

    def set_direction(self, direction: Direction | str) -> Frames:
        if self._box.state.direction != Direction(direction):
            yield from self._hold_in_front()
            yield from self._take(
                self.hand.other, "wrench.selector", events.DirectionChanged, pinch=1.0
            )
            yield from self._rest(self.hand.other)

    def approach(self, lug: str, gap_mm: float = 1000 * STAND_OFF) -> Frames:
        """Lines the end of the chain up with a lug, this far short of it."""
        self._stroke = 0.0
        target = self._seated(self._box.site(f"{lug}.mount_point"))
        for gap in (STAND_OFF, gap_mm / 1000):
            yield from self._bring_wrench(target.advanced(-gap))

    def seat(self, lug: str) -> Frames:
        yield from self.approach(lug)
        engaged = self.body.expects(events.LugEngaged)
        yield from self._push_home(self.hand, "wrench.drive", f"{lug}.mount_point", +1, engaged)
        yield from self.body.wait(0.2)

    def swing(self, degrees: float, speed_deg_s: float = 30.0) -> Frames:
        """Swings the seated handle; positive is the way that the ratchet drives."""
        yield from self._swing(degrees * DEGREE, speed_deg_s * DEGREE)

    def tighten(self, speed_deg_s: float | None = None, until_nm: float | None = None) -> Frames:
        """Ratchets until the click, and stops a reaction time after it.

        It pulls at 20–40°/s unless told otherwise. With `until_nm`, or with a plain ratchet, it
        goes by the bench's dial instead.
        """
        box, body = self._box, self.body
        speed = DEGREE * (speed_deg_s or body.random.uniform(20.0, 40.0))
        clicked = body.expects(events.TorqueBreak)
        lost = body.expects(events.StudFailed, events.WrenchRelease, events.LugDisengaged)
        dial = until_nm or (math.inf if box.config.wrench.click else box.config.target_torque)

        def done() -> bool:
            return clicked() or lost() or box.sample.simulated_torque_nm >= dial

        yield from self.ratchet(done, speed / DEGREE)
        if clicked():
            yield from self._swing(speed * body.random.uniform(0.2, 0.3), speed)
        yield from body.wait(0.1)
        yield from self.swing(-7.0, 60.0)

    def ratchet(self, until: Callable[[], bool], speed_deg_s: float = 30.0) -> Frames:
        """Drives the seated wrench, stroke after stroke, and stops dead when `until` is true."""
        config = self._box.config
        turns = config.wheel.rundown / config.fastener.pitch + 2
        for _ in range(math.ceil(2 * turns * math.tau / STROKE)):
            yield from self._swing(STROKE - self._stroke, speed_deg_s * DEGREE, until)
            if until():
                return
            yield from self._swing(-self._stroke, RETURN_SPEED)
        raise OperatorStuckError("the operator ratcheted on and on, and never got there")

    def leave(self) -> Frames:
        """Pulls the socket off its lug."""
        back = self._box.config.wrench.disengage_distance + 0.03
        yield from self.body.shift(self.hand, self._box.layout.wheel.z_axis, -back)
        yield from self.body.wait(0.15)

    def start_nuts(self) -> Frames:
        """Puts a nut from the tray on each bare stud, and runs it down with the fingers."""
        bare = [name for name, lug in self._box.state.lugs.items() if lug.phase is Phase.OFF]
        for index, lug in enumerate(bare):
            nut, side, body = f"nut{len(bare) - index}", self.hand, self.body
            started = body.expects(events.PhaseChanged)
            yield from body.move(side, self._box.site(f"{nut}.grip"))
            yield from body.press(side, pinch=1.0)
            yield from body.shift(side, Z, 0.15)
            yield from body.move(side, self._in_front(), f"{nut}.input_mount")
            yield from self._push_home(
                side, f"{nut}.input_mount", f"{lug}.mount_point", +1, started
            )
            yield from self._run_down(lug)
            yield from self._rest(side)

    def _run_down(self, lug: str) -> Frames:
        box, body, side = self._box, self.body, self.hand
        twist = WRIST_TWIST * box.config.fastener.tightening_direction.sign
        turns = box.config.wheel.rundown / box.config.fastener.pitch
        for _ in range(math.floor(turns * math.tau / WRIST_TWIST)):
            yield from body.press(side)
            yield from body.move(side, box.site(f"{lug}.mount_point"), seconds=0.15)
            yield from body.press(side, pinch=1.0)
            yield from body.turn(side, box.site(f"{lug}.mount_point"), twist, 10.0)

    def _swing(self, angle: float, speed: float, until: Callable[[], bool] = bool) -> Frames:
        state = self._box.state
        if state.engaged_lug is None:
            return
        lug, began = self._box.site(f"{state.engaged_lug}.mount_point"), self.body.time_s
        yield from self.body.turn(self.hand, lug, angle * state.direction.sign, speed, until)
        self._stroke += math.copysign(speed * (self.body.time_s - began), angle)

    def _take(self, side: Side, site: str, sign: type[events.Event], **button: float) -> Frames:
        taken = self.body.expects(sign)
        for _ in range(TRIES):
            yield from self.body.press(side)
            yield from self.body.move(side, self._box.site(site))
            yield from self.body.press(side, **button)
            if taken():
                return
        raise OperatorStuckError(f"the operator couldn't take hold of {site}")

    def _push_home(
        self, side: Side, site: str, mount: str, way: int, home: Callable[[], bool]
    ) -> Frames:
        """Lines up and pushes along the mount's axis. Each try is more careful than the last."""
        body = self.body
        for attempt in range(TRIES):
            error = body.noise[side].misaim(0.6**attempt)
            for gap, seconds in ((STAND_OFF, None), (STAND_OFF / 2, 0.2), (-0.003, 0.25)):
                held, place = self._box.site(site), self._box.site(mount)
                square = multiply(shortest_arc(held.z_axis, place.z_axis), held.orientation)
                target = Pose(place.position, square).advanced(-way * gap) @ error
                yield from body.move(side, target, site, seconds, home if gap > 0 else bool)
                yield from body.wait(0.05 if gap > 0 else 0.12)
                if home():
                    return
        raise OperatorStuckError(f"the operator couldn't bring {site} home on {mount}")

    def _rest(self, side: Side) -> Frames:
        yield from self.body.press(side)
        yield from self.body.move(side, RESTING[side])

    def _seated(self, mount: Pose) -> Pose:
        """With the handle out to the hand's own side, at the start of a stroke."""
        outward = 0.0 if self.hand is Side.RIGHT else math.pi
        return mount.turned(outward - self._box.state.direction.sign * STROKE / 2)

    def _in_front(self) -> Pose:
        """Clear of the wheel and the bench, and square to the wheel."""
        wheel = self._box.layout.wheel
        return Pose((-0.05, 0.2, wheel.advanced(-0.2).position[2]), wheel.orientation)

    def _hold_in_front(self) -> Frames:
        outward = 0.0 if self.hand is Side.RIGHT else math.pi
        yield from self._bring_wrench(self._in_front().turned(outward))

    def _bring_wrench(self, drive: Pose) -> Frames:
        """The socket turns on its ratchet, so it is the head that is steered."""
        box = self._box
        length = math.dist(
            box.site("wrench.drive").position, box.site("wrench.tool_mount").position
        )
        head = drive.advanced(-length) @ box.layout.wrench.secondary_grip
        yield from self.body.move(self.hand, head, "wrench.secondary_grip")
        yield from self.body.wait(0.04)
