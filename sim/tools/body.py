"""A tool's body, and what its mechanisms have set."""

from collections.abc import Callable

from ...models.enums import Mechanism
from ...models.errors import InputError
from ...models.events import ToolEvent
from ...models.geometry.pose import ORIGIN, Pose, Vec, add
from ...models.scene import Tool
from ...urdf.own_bodies import body_urdf
from ..assembly.attachment import chain_of
from ..assembly.part import LivePart, LivePort
from ..context import Context
from ..engine import BASE, RIGID, MotorJoint, Solid

DETENT_FORCE = 20.0
NEEDED_JOINTS = {
    Mechanism.RATCHET: ("ratchet",),
    Mechanism.HAMMER: ("ratchet",),
    Mechanism.CLICK: ("breakover",),
    Mechanism.COLLAR: ("collar_travel", "collar_twist"),
}


class ToolBody(LivePart):
    """Its `anvil` and its `hinge` are the joints `ratchet` and `breakover`, if it has them."""

    part: Tool
    carry_force = 300.0

    def __init__(self, context: Context, tool: Tool) -> None:
        super().__init__(context, tool, body_urdf(tool), context.scene.homes[tool.name])
        self.config, self.shape, links = tool.config, tool.shape, self.body.links.values()
        self.joints = {name: MotorJoint(self.body, name) for name in self.body.joints}
        self._check_joints()
        self.anvil, self.hinge = self.joints.get("ratchet"), self.joints.get("breakover")
        self.port_link = self.anvil.link if self.anvil else BASE
        self.handle_link = self.hinge.link if self.hinge else BASE
        self.mass, self.balance = sum(link.mass for link in links), ORIGIN
        for link in links:
            self.balance = add(self.balance, link.centre.position, link.mass / self.mass)
        self.direction = self.config.direction
        self.setting = self.config.torque_setting
        self.power = self.config.power
        self.running = False
        self._seen = {
            f"{self.name}.{link.name}": index
            for index, link in self.body.links.items()
            if not link.name.endswith("_slide")  # such a link only carries another
        }
        self.link_poses = self.kept_while_asleep(self._read_link_poses)
        for joint in self.joints.values():
            joint.hold(0.0, DETENT_FORCE, gain=0.1)
        self.group = Solid.FIRST_TOOL << list(context.scene.tools).index(tool.name) % 8
        self.stop_at_heads()
        self.idle()

    @property
    def port_frame(self) -> Pose:
        return self.pose.turned(self.anvil.position) if self.anvil else self.pose

    @property
    def handle(self) -> Pose:
        """The tool's frame, as its handle has it, folded or not."""
        return self.body.pose_of(self.handle_link)

    @property
    def wind_up(self) -> float:
        """Its chain's twist for each N·m."""
        return sum(each.part.wind_up for each in chain_of(self))

    def report(self, kind: Callable[..., ToolEvent], *fields: object) -> None:
        self.context.report(kind, *fields, tool=self.name)

    def inertia_about(self, point: Vec) -> float:
        """About a line through this point of its own, along its drive."""
        return sum(
            link.inertia[2]
            + link.mass * sum((link.centre.position[n] - point[n]) ** 2 for n in (0, 1))
            for link in self.body.links.values()
        )

    def true_frame(self, port: LivePort) -> Pose:
        """Where a port of its own or its chain's is in its frame, once every mount is home."""
        owner = port.owner
        if owner.parent:
            return self.true_frame(owner.parent).turned(owner.twist) @ port.port.pose
        return Pose().turned(self.anvil.position if self.anvil else 0.0) @ port.port.pose

    def idle(self) -> None:
        """Off a fastener, the handle is straight and the anvil stays where it is."""
        if self.anvil:
            self.anvil.limit()
            self.anvil.hold(self.anvil.position, DETENT_FORCE)
        if self.hinge:
            self.hinge.hold(0.0, RIGID, gain=0.1)

    def brace(self) -> None:
        """Seated, its hinge is stiff and its head is where geometry puts it, but its handle can
        still hit things."""
        if self.hinge:
            self.hinge.hold(0.0, RIGID, gain=1.0)
        links = [link for link in self.body.links if link >= self.handle_link]
        self.body.collide(Solid.HELD, Solid.ROOM | Solid.WORK, links)

    def _read_link_poses(self) -> dict[str, Pose]:
        return {name: self.body.pose_of(link) for name, link in self._seen.items()}

    def _check_joints(self) -> None:
        for mechanism, names in NEEDED_JOINTS.items():
            for name in names if mechanism in self.part.mechanisms else ():
                if name not in self.joints:
                    raise InputError(
                        f"{self.config.urdf} has no joint {name!r}, which {self.name}'s "
                        f"{mechanism} needs; add one, as wrench.urdf has"
                    )
