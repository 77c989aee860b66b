"""The primary grip on a seated wrench: a spring from the hand's angle to the handle's."""

import math

from ..models.geometry.pose import Pose, Z, clamp, cross, dot, rotate, sub
from ..models.hands.spring import HandSpring
from ..urdf.fitting import swing_urdf
from .attachments import chain_of
from .context import Context
from .engine import GRAVITY, Body, Constraint, Joint
from .wrench import Wrench

ARM_INERTIA_SHARE = 0.1  # of the wrench's; any lighter and the solver can't pass its pull on


def swing_body(context: Context, wrench: Wrench) -> Body:
    body = Body(
        context.world, swing_urdf(ARM_INERTIA_SHARE * wrench.swing_inertia), Pose(), fixed=True
    )
    body.sleep()
    return body


class Swing:
    """An unseen arm on the lug's axis, joined to the handle's grip by a point constraint.

    A controller feels nothing, so its hand can be anywhere. The arm's motor pulls toward the
    hand's angle as a damped spring would, and what it pulls with goes through the constraint, the
    hinge, the pawl and the coupling to the nut. Angles and torques are about the lug's +Z.
    """

    def __init__(self, context: Context, arm: Body, wrench: Wrench, axis: Pose) -> None:
        self._arm, self._axis = arm, axis
        shape, config = wrench.shape, context.config.wrench
        arm.place(axis)
        arm.wake(stay_awake=True)
        self._joint = Joint(arm, "swing")
        self._joint.start_at(0.0)
        grip = shape.primary_grip.position
        self._tip = axis.locate(wrench.handle.apply(grip))
        self.lever = math.hypot(*self._tip[:2])
        handle_centre = ((shape.hinge_x + shape.length) / 2, 0.0, shape.axis_z)
        on_handle = (wrench.body, wrench.hinge.link, Pose(sub(grip, handle_centre)))
        self._grip = Constraint(on_handle, (arm, self._joint.link, Pose(self._tip)), pivots=True)

        extended = sum(item.part.length for item in chain_of(wrench)[:-1])
        inertia = (1 + ARM_INERTIA_SHARE) * wrench.swing_inertia
        self.spring = HandSpring(config, wrench.collar.setting, self.lever, inertia, extended)

        # The hand bears the wrench's weight, so that it can't turn a loose nut.
        balance = axis.locate(wrench.body.pose.apply(wrench.balance))
        weight = rotate(axis.inverse().orientation, (0.0, 0.0, -GRAVITY * config.mass))
        self._weight = (
            dot(Z, cross(balance, weight)),
            -balance[0] * weight[0] - balance[1] * weight[1],
        )
        self.angle = self.speed = 0.0

    def pull(self, toward: float, limit: float) -> float:
        """Sets the pull for the next step, and returns what it would be at rest."""
        self.angle, self.speed, _, _ = self._joint.read()
        spring, lag = self.spring, toward - self.angle
        drag = spring.damping * self.speed
        torque = clamp(spring.torque(lag - spring.delay * self.speed), -limit - drag, limit - drag)
        torque -= self._weight_torque()
        # A motor aimed at the speed where damping cancels the pull can't overshoot it.
        self._joint.run(self.speed + torque / spring.damping, abs(torque))
        return spring.torque(lag)

    def shift(self, along_axis: float) -> None:
        """The nut has travelled, and taken the wrench with it."""
        self._grip.aim(Pose(self._tip).advanced(along_axis))

    @property
    def grip_torque(self) -> float:
        """The grip constraint's own force × its lever, less the wrench's weight."""
        tip = Pose().turned(self.angle).apply(self._tip)
        force = rotate(self._axis.inverse().orientation, self._grip.force)
        return self._weight_torque() - dot(Z, cross(tip, force))

    def remove(self) -> None:
        self._grip.remove()
        self._joint.run(0.0, 1.0)
        self._arm.sleep()

    def _weight_torque(self) -> float:
        return self._weight[0] * math.cos(self.angle) + self._weight[1] * math.sin(self.angle)
