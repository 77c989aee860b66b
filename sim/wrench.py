"""The wrench's body: its joints, its collar and its selector."""

import math
from collections.abc import Iterator

from ..models.events import DirectionChanged, TorqueSettingChanged
from ..models.geometry.pose import Pose, Quat, Vec, X, Z, about, add, rotate
from ..models.geometry.shapes import SELECTOR_THROW
from ..models.mechanisms.collar import Collar
from ..urdf.fitting import wrench_urdf
from .context import Context, LiveHand, Offer
from .engine import RIGID, Joint, bullet
from .items import Item

FREE = 1e6  # rad: a joint limit that is never met
DETENT_FORCE = 20.0


def _pivoted(point: Vec, turn: Quat) -> Pose:
    return Pose(add(point, rotate(turn, point), -1.0), turn)


class Wrench(Item):
    carry_force = 300.0

    def __init__(self, context: Context) -> None:
        config, self.shape = context.config.wrench, context.layout.wrench
        urdf = wrench_urdf(self.shape, config.mass)
        super().__init__(context, "wrench", urdf, context.layout.homes["wrench"], (0.0, 0.0, 0.0))
        self.balance, self.swing_inertia = self._weigh()
        self.collar = Collar(config)
        self.direction = config.direction
        self.anvil, self.hinge = Joint(self.body, "ratchet"), Joint(self.body, "breakover")
        self._trim = [
            Joint(self.body, name) for name in ("collar_travel", "collar_twist", "selector")
        ]
        for joint, position in zip(self._trim, self._trim_positions(), strict=True):
            joint.start_at(position)
        self.move_trim()
        self.idle()

    @property
    def own_reach(self) -> float:
        return self.shape.length

    def reset(self) -> None:
        """Winds the collar and flips the selector back to how they started."""
        context, config = self.context, self.context.config.wrench
        if self.collar.setting != config.torque_setting:
            context.events.append(TorqueSettingChanged(context.time_s, config.torque_setting, None))
        if self.direction is not config.direction:
            context.events.append(DirectionChanged(context.time_s, config.direction, None))
        self.collar, self.direction = Collar(config), config.direction
        self.move_trim()
        self.refresh()

    def idle(self) -> None:
        """Off a lug, the handle is straight and the anvil stays where it is."""
        self.body.change(self.anvil.link, jointLowerLimit=-FREE, jointUpperLimit=FREE)
        self.anvil.hold(self.anvil.position, DETENT_FORCE)
        self.hinge.hold(0.0, RIGID, gain=0.05)

    def move_trim(self) -> None:
        """Sends the collar and the selector to their detents."""
        for joint, position in zip(self._trim, self._trim_positions(), strict=True):
            joint.hold(position, DETENT_FORCE, gain=0.05)

    @property
    def tool_mount(self) -> Pose:
        return self.body.pose.turned(self.anvil.position)

    @property
    def handle(self) -> Pose:
        hinge = (self.shape.hinge_x, 0.0, 0.0)
        return self.body.pose @ _pivoted(hinge, about(Z, self.hinge.position))

    def link_poses(self) -> dict[str, Pose]:
        head, handle = self.body.pose, self.handle
        travel, twist, throw = (joint.position for joint in self._trim)
        collar = _pivoted((0.0, 0.0, self.shape.axis_z), about(X, -twist))
        return {
            "wrench.head": head,
            "wrench.anvil": head.turned(self.anvil.position),
            "wrench.handle": handle,
            "wrench.collar": handle @ Pose(add(collar.position, X, -travel), collar.orientation),
            "wrench.selector": head @ _pivoted(self.shape.selector, about(Z, throw)),
        }

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        def flip() -> None:
            self.direction = self.direction.opposite
            self.move_trim()
            self.refresh()
            event = DirectionChanged(self.context.time_s, self.direction, hand.side)
            self.context.events.append(event)

        if not self.seated:
            distance = math.dist(hand.pose.position, self.body.pose.apply(self.shape.selector))
            yield Offer(distance, "wrench.selector", hand.pinch, flip, is_switch=True)

    def _trim_positions(self) -> tuple[float, float, float]:
        return self.collar.offset, self.collar.angle, SELECTOR_THROW * self.direction.sign

    def _weigh(self) -> tuple[Vec, float]:
        """The centre of mass, and the inertia about the drive's axis, from the loaded body."""
        body, pose = self.body, self.body.pose
        moment, inertia = (0.0, 0.0, 0.0), 0.0
        for link in body.links:
            mass, _, diagonal = bullet.getDynamicsInfo(body.id, link, body.client)[:3]
            in_world = (
                pose.position
                if link < 0
                else bullet.getLinkState(body.id, link, 0, 1, body.client)[0]
            )
            centre = pose.locate(in_world)
            moment = add(moment, centre, mass / self.context.config.wrench.mass)
            inertia += diagonal[2] + mass * centre[0] ** 2
        return moment, inertia
