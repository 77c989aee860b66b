"""One stay of a tool on a fastener: easing on, working, and pulling off."""

import math

from ...models.enums import Mechanism
from ...models.geometry.pose import ORIGIN, Pose, dot, multiply, shortest_arc, smoothstep, wrap
from ...models.hands.pulling import Withdrawal
from ...models.scene.parts import BOLT_ENDS
from ..assembly.docking import SNAP_TIME, TURNED_OVER, nearest_position, twist_from
from ..assembly.part import LivePort
from ..assembly.place import LivePlace
from ..engine import Solid
from ..hands.hold import Grip
from .body import DETENT_FORCE
from .break_over import BreakOver
from .grips import ToolGrips
from .hammering import Hammering
from .ratcheting import Ratcheting
from .seated_grip import Arms
from .torque_path import Stage, TorquePath

SETTLE_TIME = 0.03  # s between easing on and coupling, so that the nut meets a tool at rest
SWINGING_SPEED = 0.8  # m/s, of a handle that has to swing round to meet the flats
FIXED_DRIVE_POSITIONS = 12  # six flats and four squares put a socket on every 30°
OFF_CENTRE = 1e-4  # m
LEVERING_FRAMES = 4  # from one look to the next; the force builds slowly
LEVERING_IMPULSE = 1.4  # N·s along the axis in one step; a handle that only rubs takes far less
STAGES: dict[Mechanism, type[Stage]] = {
    Mechanism.RATCHET: Ratcheting,
    Mechanism.CLICK: BreakOver,
    Mechanism.HAMMER: Hammering,
}


class Engagement:
    """The tool is carried home without touching the fastener, and only then coupled to it.

    `end` is the port that goes on. A gauge is never coupled: it rests there.
    """

    def __init__(self, arms: Arms, grips: ToolGrips, end: LivePort, place: LivePlace) -> None:
        self._context, self._arms, self._grips, self._end = place.context, arms, grips, end
        self._tool = tool = grips.part
        self.place, self.spin_at_start = place, place.spin
        self.turns = end.port.kind != BOLT_ENDS
        self.path: TorquePath | None = None
        self._anvil_start = tool.anvil.position if tool.anvil else 0.0
        self._to_flats = self._eased_for = 0.0
        self._ease_time = SNAP_TIME
        self._flip = Pose()  # from its port to its other face, if it goes on upside down
        self._home = self._find_home()
        self._settled = False
        self._placing: Grip | None = None
        self._held_at = (0.0, 0.0)  # the depth and the radius of the point that is held
        self._withdrawals: list[Withdrawal] = []

        tool.seated = True
        tool.pick_up().ease(self._ease_time)
        if self.turns:
            place.occupy()
        else:
            place.gauged = True
        self._frames = 0
        self._context.movers.append(self._ease_on)

    @property
    def load(self) -> float:
        return self.path.frame_load if self.path else 0.0

    def begin_frame(self) -> None:
        if not self._settled and self._eased_for > self._ease_time + SETTLE_TIME:
            self._settle()
        if self.path:
            self.path.begin_frame()
        elif self._tool.carry:
            self._tool.carry.follow(self._home)

    def end_frame(self) -> None:
        if self.path:
            self.place.settle()
            self.path.end_frame()

    def reverse(self) -> None:
        """The tool's direction has changed while it is on."""
        if self.path:
            self._uncouple(self.path)
            self._couple()

    def pulled_off(self) -> bool:
        """Whether the hand that places the head has come far enough back: along the axis or, from
        an open jaw, along the handle too."""
        grip, seat = self._grips.placing, self.place.mount_point
        if grip is None:
            self._placing = None
            return False
        x, y, z = seat.locate(grip.hand.pose.position)
        fresh = grip is not self._placing
        if fresh:
            held = seat.locate(self._seated_pose().apply(grip.point))
            self._placing, self._held_at = grip, (held[2], math.hypot(*held[:2]))
        depths = [z - self._held_at[0]]
        if self._end.port.side_entry:
            depths.append(self._held_at[1] - math.hypot(x, y))
        if fresh:
            distance = self._context.scene.disengage_distance
            self._withdrawals = [Withdrawal(distance, depth) for depth in depths]
        path = self.path
        load, swept, done = (path.load, path.swept, path.breaks > 0) if path else (0.0, 0.0, False)
        off = False
        for withdrawal, depth in zip(self._withdrawals, depths, strict=True):
            if grip.hand.jumped:
                withdrawal.skip_to(depth)
            off |= withdrawal.move_to(depth, swept, load, done, self._context.elapsed)
        return off

    def levered_off(self) -> bool:
        """Whether the fastener has drawn the handle onto a face of the work. A real socket would
        ride up off the flats, but the coupling would jam it there with tonnes of force."""
        self._frames += 1
        if not self.path or self._frames % LEVERING_FRAMES:
            return False
        axis, contacts = self.path.axis.z_axis, self._tool.body.contacts()
        force = sum(force * abs(dot(way, axis)) for way, force in contacts)
        return force * self._context.world.step_time > LEVERING_IMPULSE

    def leave(self) -> None:
        if self.path:
            self._uncouple(self.path)
        if not self._settled:
            self._context.movers.remove(self._ease_on)
        if self.turns:
            self.place.leave()
        else:
            self.place.gauged = False
        self._tool.seated = False
        self._tool.idle()
        self._grips.take_back()

    def _seated_pose(self) -> Pose:
        return self._tool.pose if self._settled else self._home

    def _find_home(self) -> Pose:
        """Square to the fastener, by the least turn. An anvil that can turn meets the flats by
        itself, and any other tool has to swing to them."""
        tool, port, nut = self._tool, self._end.port, self.place.nut_pose
        frame = tool.true_frame(self._end)
        if port.reversible and dot((tool.pose @ frame).z_axis, nut.z_axis) < 0.0:
            self._flip = Pose().advanced(-tool.shape.head_thickness) @ TURNED_OVER
        frame = frame @ self._flip
        mouth = tool.pose @ frame
        upright = multiply(shortest_arc(mouth.z_axis, nut.z_axis), mouth.orientation)
        home = Pose(nut.position, upright)
        if tool.part.drives_one_way and math.hypot(*frame.position[:2]) < OFF_CENTRE:
            sign = tool.direction.sign
            self._to_flats = sign * (-sign * twist_from(nut, home) % (math.tau / port.positions))
        else:
            positions = port.positions if self._end.owner is tool else FIXED_DRIVE_POSITIONS
            twist = self._nearest_clear_position(home, frame, positions)
            swing = abs(twist - twist_from(nut, home)) * tool.shape.length
            home, self._ease_time = nut.turned(twist), max(SNAP_TIME, swing / SWINGING_SPEED)
        return home @ frame.inverse()

    def _nearest_clear_position(self, mouth: Pose, frame: Pose, positions: int) -> float:
        """The nearest flats, or the next if those would put the handle into the floor or a part,
        which would push it out again and turn the fastener."""
        nut, shape = self.place.nut_pose, self._tool.shape
        twist, nearest = twist_from(nut, mouth), nearest_position(nut, mouth, positions)
        if not positions:  # it goes on at any angle
            return nearest
        other = nearest + math.copysign(math.tau / positions, wrap(twist - nearest))
        ends = (0.0, shape.length)

        def is_blocked(position: float) -> bool:
            tool = nut.turned(position) @ frame.inverse()
            edges = (
                [tool.apply((along, side * shape.collar_radius, shape.axis_z)) for along in ends]
                for side in (-1, 1)
            )
            solids = Solid.ROOM | Solid.WORK
            return any(self._context.world.first_surface(a, b, solids) for a, b in edges)

        return other if is_blocked(nearest) and not is_blocked(other) else nearest

    def _ease_on(self, _: float) -> None:
        """The anvil turns the way that its ratchet runs free."""
        self._eased_for += self._context.world.step_time
        if self._tool.anvil:
            turned = self._to_flats * smoothstep(self._eased_for / SNAP_TIME)
            self._tool.anvil.hold(self._anvil_start + turned, DETENT_FORCE)

    def _settle(self) -> None:
        self._settled = True
        self._context.movers.remove(self._ease_on)
        if self.turns:
            self._tool.put_down()
            self._couple()
        else:
            self._tool.ride(lambda: self._home)

    def _couple(self) -> None:
        tool = self._tool
        mouth = tool.true_frame(self._end) @ self._flip
        off_centre = tool.anvil is not None and math.hypot(*mouth.position[:2]) > OFF_CENTRE
        arm = self._arms.lend(off_centre or self.place.can_spin, tool.inertia_about(ORIGIN))
        stages = [stage for each, stage in STAGES.items() if each in tool.part.mechanisms]
        self.path = TorquePath(arm, self._grips, mouth, self.place, stages)
        tool.brace()

    def _uncouple(self, path: TorquePath) -> None:
        path.remove()
        self._arms.take_back(path.arm)
