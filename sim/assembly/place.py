"""A place and the fastener in it: a body whose joint carries the fastener model's resistance."""

import math

from ...models.enums import Motion, Phase
from ...models.events import PhaseChanged, StudFailed, StudYielded, ThreadCrossed, ThreadStripped
from ...models.fasteners.fastener import Fastener
from ...models.geometry.pose import Pose
from ...models.scene import Place
from ...urdf.fitting import lug_urdf
from ..engine import RIGID, Body, MotorJoint
from .attachment import LiveAttachment
from .component import LiveComponent
from .part import LivePort

_UNSET: tuple[float, float | None, float] = (0.0, None, 0.0)  # resistance, angle held, step


class LivePlace:
    """One stud or threaded hole. `mount_point`, `nut_pose` and `state` are as of the last `settle`.

    On a part that spins, its body has a second joint, which is that part's bearing.
    """

    def __init__(self, place: Place, owner: LiveComponent, needs: list[LivePort]) -> None:
        self.context, self.place, self.name = owner.context, place, place.name
        self.owner, self.needs = owner, needs
        self.tightening_sign = place.fastener.tightening_direction.sign
        self.can_spin = spins = owner.part.moves is Motion.SPIN
        self.seat = owner.pose @ place.seat
        self.body = Body(owner.context.world, lug_urdf(place, spins), self.seat, fixed=True)
        self.thread = MotorJoint(self.body, "thread")
        self._bearing = MotorJoint(self.body, "bearing") if spins else None
        self._bearing_angle = 0.0
        self.busy = False  # a tool or a hand has it
        self.gauged = False
        self.socket: LiveAttachment | None = None  # one that is on the nut by itself
        self.spin = 0.0  # of the joint
        self.changed: set[LivePlace] = set()  # its joint's note of which places to look at
        self._stuck_at: float | None = None
        self._friction = _UNSET  # what the motor was last given
        self.renew(oil=0.0)
        self.leave()

    @property
    def workable(self) -> bool:
        """Whether a tool or fingers could turn it now."""
        return not self.busy and self.fastener.is_on

    @property
    def is_ready(self) -> bool:
        """Whether a loose fastener could go on now."""
        bare = self.fastener.phase is Phase.OFF and not self.fastener.broken
        return bare and not self.busy and all(port.mate and port.mate.rides for port in self.needs)

    @property
    def holds_on(self) -> bool:
        """Whether it keeps the parts that it needs from coming off."""
        return self.busy or self.fastener.has_head

    @property
    def worked_on(self) -> bool:
        return abs(self.fastener.angle - self._start_angle) > math.radians(1)

    @property
    def grip(self) -> Pose:
        return self.nut_pose.advanced(-self.place.head.hex_height / 2)

    def renew(self, oil: float) -> None:
        self.fastener = Fastener(self.place.fastener, self.place.spec, self.place.roughness)
        self.fastener.set_oil(oil)
        self.mark_start()

    def mark_start(self) -> None:
        fastener = self.fastener
        self._phase, self._wear, self._start_angle = fastener.phase, fastener.wear, fastener.angle
        self.settle()

    def relocate(self) -> None:
        """Its owner has moved."""
        self.seat = self.owner.pose @ self.place.seat
        self.settle()

    def occupy(self) -> None:
        self.busy = True
        self.body.place(self.seat)
        if self._bearing:
            self._bearing.start_at(0.0)
            self._bearing_angle = 0.0
            self.let_owner_spin(None)
        self.body.wake(stay_awake=True)

    def leave(self) -> None:
        self.busy, self._stuck_at = False, None
        self.resist(tightening=True)
        self.thread.start_at(self.spin)  # at rest, or it would wake with the speed that it had
        self.body.sleep()

    def let_owner_spin(self, drag: float | None) -> float:
        """Frees the bearing against this drag, or locks it. Returns how far it has turned since."""
        if self._bearing is None:
            return 0.0
        before, self._bearing_angle = self._bearing_angle, self._bearing.position
        if drag is None:
            self._bearing_angle = before
            self._bearing.hold(before, RIGID)
        else:
            self._bearing.run(0.0, drag)
        return self._bearing_angle - before

    def resist(self, tightening: bool) -> float:
        """Sets the joint's friction to the fastener's resistance, and returns it.

        A motor that only aims for zero speed creeps, so one that isn't slipping aims for an angle.
        """
        resistance = self.fastener.resistance(tightening)
        friction = (resistance, self._stuck_at, self.context.world.step_time)
        if friction != self._friction:
            self._friction = friction
            if self._stuck_at is None:
                self.thread.run(0.0, resistance)
            else:
                self.thread.hold(self._stuck_at, resistance)
        return resistance

    def run(self, speed: float, force: float) -> None:
        """Lets the joint's motor set the speed for the next step, in place of `resist`."""
        self.thread.run(speed, force)
        self._friction, self._stuck_at = _UNSET, None

    def hold(self, spin: float, force: float) -> None:
        """As `run`, but to keep the nut at an angle, where a speed of zero would let it creep."""
        self.thread.hold(spin, force)
        self._friction, self._stuck_at = _UNSET, None

    def follow(self) -> float:
        """Tells the fastener how far the last step turned the nut. Returns the torque it bore."""
        spin, _, _, reaction = self.thread.read()
        if abs(spin - self.spin) > 1e-7:
            self.fastener.turn((spin - self.spin) * self.tightening_sign)
            self.spin = spin
        if abs(reaction) >= 0.999 * self._friction[0]:
            self._stuck_at = None
        elif self._stuck_at is None:
            self._stuck_at = spin
        return -reaction

    def settle(self) -> None:
        """Call after a frame in which the nut may have changed."""
        fastener = self.fastener
        self.mount_point: Pose = self.seat.advanced(-fastener.standoff)
        self.nut_pose = self.mount_point.turned(self.spin)
        self.state = fastener.state()
        self.changed.add(self)
        if fastener.phase is not self._phase or fastener.crossed != self._wear.crossed:
            self._report_change()

    def _report_change(self) -> None:
        fastener, report = self.fastener, self.context.report
        before, self._phase = self._phase, fastener.phase
        was, self._wear = self._wear, fastener.wear
        if fastener.phase is not before:
            report(PhaseChanged, self.name, fastener.phase)
        if before is Phase.OFF:
            return  # whatever is wrong with it came with it
        if fastener.crossed and not was.crossed:
            report(ThreadCrossed, self.name)
        if fastener.phase is Phase.YIELD and not was.yielded:
            report(StudYielded, self.name, fastener.torque)
        if fastener.phase is Phase.FAILED and before is not Phase.FAILED:
            report((ThreadStripped if fastener.stripped else StudFailed), self.name)
