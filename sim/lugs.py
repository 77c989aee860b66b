"""A stud and its nut: a body whose joint carries the fastener model's resistance."""

import math

from ..models.enums import Phase
from ..models.events import PhaseChanged, StudFailed, StudYielded
from ..models.fasteners.fastener import Fastener
from ..models.geometry.pose import Pose
from ..urdf.fitting import lug_urdf
from .context import Context
from .engine import Body, Joint


class Lug:
    """`mount_point`, `nut_pose` and `state` are as of the last `settle`."""

    def __init__(self, context: Context, name: str) -> None:
        self._context, self.name = context, name
        self.seat = context.layout.seats[name]
        self.tightening_sign = context.config.fastener.tightening_direction.sign
        self.body = Body(context.world, lug_urdf(context.layout.nut), self.seat, fixed=True)
        self.thread = Joint(self.body, "thread")
        self.busy = False  # the wrench or a hand has it
        self.spin = 0.0  # of the joint
        self._resistance = 0.0
        self.renew(oil=0.0)
        self.leave()

    @property
    def has_nut(self) -> bool:
        return self.fastener.phase is not Phase.OFF

    @property
    def workable(self) -> bool:
        """Whether a socket or fingers could take the nut now."""
        return not self.busy and self.fastener.phase not in (Phase.OFF, Phase.FAILED)

    def renew(self, oil: float) -> None:
        self.fastener = Fastener(self._context.config)
        self.fastener.set_oil(oil)
        self._phase = self.fastener.phase
        self._yielded = self._phase is Phase.YIELD
        self._start_angle = self.fastener.angle
        self.settle()

    @property
    def worked_on(self) -> bool:
        return abs(self.fastener.angle - self._start_angle) > math.radians(1)

    def occupy(self) -> None:
        self.busy = True
        self.body.wake(stay_awake=True)

    def leave(self) -> None:
        self.busy = False
        self.resist(tightening=True)
        self.body.sleep()

    def resist(self, tightening: bool) -> float:
        """Sets the joint's friction to the fastener's resistance, and returns it."""
        resistance = self.fastener.resistance(tightening)
        if resistance != self._resistance:
            self._resistance = resistance
            self.thread.run(0.0, resistance)
        return resistance

    def limit_speed(self, speed: float, force: float) -> None:
        """For the next step only, in place of `resist`."""
        self.thread.run(speed, force)
        self._resistance = math.nan

    def follow(self) -> float:
        """Tells the fastener how far the last step turned the nut. Returns the torque it bore."""
        spin, _, _, reaction = self.thread.read()
        if abs(spin - self.spin) > 1e-7:
            self.fastener.turn((spin - self.spin) * self.tightening_sign)
            self.spin = spin
        return -reaction

    def settle(self) -> None:
        """Call after a frame in which the nut may have changed."""
        context, fastener = self._context, self.fastener
        standoff = fastener.standoff if self.has_nut else context.config.wheel.rundown
        self.mount_point: Pose = self.seat.advanced(-standoff)
        self.nut_pose = self.mount_point.turned(self.spin)
        self.state = fastener.state()
        if fastener.phase is self._phase:
            return
        self._phase = fastener.phase
        context.events.append(PhaseChanged(context.time_s, self.name, self._phase))
        if self._phase is Phase.YIELD and not self._yielded:
            self._yielded = True
            context.events.append(StudYielded(context.time_s, self.name, fastener.torque))
        elif self._phase is Phase.FAILED:
            context.events.append(StudFailed(context.time_s, self.name))
