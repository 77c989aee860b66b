"""Where everything stands. The user is at the origin and faces +Y; the floor is z = 0."""

import math
from dataclasses import dataclass

from .catalogue.attachments import Attachment, AttachmentKind, bench_attachments
from .catalogue.component import Component, components_of
from .catalogue.place import Place, places_of
from .catalogue.tool import Tool
from .config import Config
from .config.fastener import FastenerConfig
from .enums import Motion
from .geometry.pose import UNTURNED, Pose, Vec, X, Y, Z, about, multiply
from .geometry.shapes import NutShape, ToolShape

EYES: Vec = (0.0, 0.0, 1.6)  # where the scene suits the user's eyes to be
WHEEL_CENTRE: Vec = (-0.15, 0.6, 1.2)
WHEEL_WIDTH = 0.2

BENCH_TOP = 0.85
BENCH_X = (0.36, 0.86)
BENCH_Y = (-0.1, 0.8)
TRAY_X = (0.5, 0.84)  # the attachments and loose nuts lie in it
TRAY_Y = (0.0, 0.56)
TROLLEY_X = (-1.12, -0.42)  # as high as the bench; it is there if there is more than the wrench
TROLLEY_Y = (-0.42, 0.28)

# The stick stands up along its +Z. Pulled toward the user it raises, and sideways it steers.
STICK = Pose((0.43, -0.04, BENCH_TOP))
STICK_LENGTH = 0.14
STICK_THROW = math.radians(20)
BRAKE: Vec = (0.43, 0.045, BENCH_TOP + 0.03)

# The panel and the board have +Z out of their faces, +X to the reader's right and +Y up.
PANEL = Pose((0.66, 0.7, 0.95), multiply(about(Z, math.radians(-25)), about(X, math.radians(55))))
PANEL_SIZE = (0.34, 0.16)
DIAL: Vec = (-0.1, 0.0, 0.0)
DIAL_RADIUS = 0.06
OIL_LEVER: Vec = (0.0, 0.0, 0.025)  # its knob at mid-travel; it slides along +Y from dry to oiled
OIL_TRAVEL = 0.08
TOGGLES: dict[str, Vec] = {"reset": (0.065, 0.0, 0.015), "mode": (0.13, 0.0, 0.015)}
BOARD = Pose((0.68, 0.86, 1.42), multiply(about(Z, math.radians(-30)), about(X, math.pi / 2)))
BOARD_SIZE = (0.56, 0.4)

Block = tuple[Pose, Vec]  # a box's middle, and half of each side

_ALONG_Y = about(X, -math.pi / 2)  # turns +Z to the world's +Y


@dataclass(frozen=True)
class Layout:
    """The configured scene, as it starts.

    `wheel` is the middle of the wheel's face, or of the work's, with +Z into it and −Y toward
    `lug1`. `parts` are the attachments. `seats` has each fastener's frame when it meets its seat.
    `homes` has the resting place of all that can be taken, and `loose` the kind of each fastener
    that could lie in the tray. `wrench` and `nut` are the shapes of `[wrench]` and `[fastener]`.
    """

    wrench: ToolShape
    nut: NutShape
    tools: dict[str, Tool]
    parts: dict[str, Attachment]
    components: dict[str, Component]
    places: dict[str, Place]
    fasteners: dict[str, FastenerConfig]
    loose: dict[str, str]
    wheel: Pose
    tyre_radius: float
    seats: dict[str, Pose]
    homes: dict[str, Pose]

    @classmethod
    def of(cls, config: Config) -> "Layout":
        scene, parts = config.scene, bench_attachments(config)
        facing = multiply(about(Z, scene.wheel_yaw), about(X, -math.pi / 2 - scene.wheel_pitch))
        wheel = Pose((*WHEEL_CENTRE[:2], scene.height), facing)
        head = config.head_sizes[0]
        tools = {name: Tool.of(name, config.tool(name), head) for name in config.bench.tools}
        components = {each.name: each for each in components_of(config, wheel)}
        places = {place.name: place for place in places_of(config)}
        seats = {
            name: start_pose(components, place.owner) @ place.seat for name, place in places.items()
        }
        kinds = [place.kind for place in places.values()]
        fasteners = {kind: config.fasteners.get(kind, config.fastener) for kind in kinds}
        loose = {
            f"{kind}{index + 1}": kind
            for kind, fastener in fasteners.items()
            for index in range(kinds.count(kind) + fastener.spares)
        }
        homes = _tool_homes(tools) | _attachment_homes(parts)
        homes |= _fastener_homes({name: NutShape.of(fasteners[loose[name]]) for name in loose})
        homes |= {name: each.home for name, each in components.items()}
        return cls(
            wrench=ToolShape.of(config.wrench),
            nut=NutShape.of(config.fastener),
            tools=tools,
            parts=parts,
            components=components,
            places=places,
            fasteners=fasteners,
            loose=loose,
            wheel=wheel,
            tyre_radius=max(0.31, config.wheel.bolt_circle / 2 + 0.2),
            seats=seats,
            homes=homes,
        )

    @property
    def has_trolley(self) -> bool:
        return set(self.tools) != {"wrench"}

    @property
    def has_stick(self) -> bool:
        return any(each.config.moves is not Motion.STILL for each in self.components.values())

    def block_of(self, part: Component) -> Block:
        """In the part's own frame. A wheel is as large as the scene's tyre."""
        if part.config.urdf == "wheel.urdf":
            radius, depth = self.tyre_radius, WHEEL_WIDTH / 2
            return Pose((0.0, 0.0, depth)), (radius, radius, depth)
        x, y, z = part.config.size
        return Pose(part.config.centre), (x / 2, y / 2, z / 2)


def start_pose(components: dict[str, Component], name: str) -> Pose:
    component = components[name]
    if component.starts_on is None:
        return component.home
    owner, _, port = component.starts_on.partition(".")
    return start_pose(components, owner) @ components[owner].ports[port].pose


def _tool_homes(tools: dict[str, Tool]) -> dict[str, Pose]:
    """Heads lie away from the user. The wrench is on the bench, and the rest in columns on the
    trolley, from its near side outward."""
    homes = {}
    right, width, far = TROLLEY_X[1] - 0.02, 0.0, TROLLEY_Y[1] - 0.04
    for name, tool in tools.items():
        shape, length = tool.shape, tool.shape.length
        rolled, height = about(Y, math.pi / 2), shape.head_radius
        if tool.config.lies_flat:
            rolled, height = about(Y, math.pi), 0.0
        lying = multiply(rolled, about(Z, -math.pi / 2))
        if name == "wrench":
            homes[name] = Pose((0.41, (sum(BENCH_Y) + length) / 2, BENCH_TOP + height), lying)
            continue
        if width and far - length < TROLLEY_Y[0]:
            right, width, far = right - width, 0.0, TROLLEY_Y[1] - 0.04
        homes[name] = Pose((right - 0.07, far, BENCH_TOP + height), lying)
        width, far = max(width, 0.1 + shape.head_thickness), far - length - 0.09
    return homes


def _attachment_homes(parts: dict[str, Attachment]) -> dict[str, Pose]:
    """Sockets and adapters stand in rows, far end up, and long things lie beside them."""
    homes, standing, lying = {}, [], []
    for part in parts.values():
        if part.kind is AttachmentKind.CROWFOOT:
            homes[part.name] = Pose((0.62, -0.05, BENCH_TOP))
        elif part.kind in (AttachmentKind.EXTENSION, AttachmentKind.TORQUE_STICK):
            lying.append(part)
        else:
            standing.append(part)
    rows = math.ceil(len(standing) / 6)
    row_pitch = min(0.08, 0.13 / rows)
    for index, part in enumerate(standing):
        row, place = divmod(index, 6)
        homes[part.name] = Pose((0.54 + row_pitch * row, 0.5 - 0.09 * place, BENCH_TOP), UNTURNED)
    first = 0.54 + row_pitch * rows
    pitch = min(0.07, (TRAY_X[1] - first) / max(len(lying), 1))
    for index, part in enumerate(lying):
        homes[part.name] = Pose((first + pitch * index, 0.24, BENCH_TOP + part.radius), _ALONG_Y)
    return homes


def _fastener_homes(heads: dict[str, NutShape]) -> dict[str, Pose]:
    """Hex down, in a block at the near end of the tray. A big wheel's nuts are stacked."""
    homes = {}
    for index, (name, head) in enumerate(heads.items()):
        layer, spot = divmod(index, 12)
        row, place = divmod(spot, 3)
        height = BENCH_TOP + head.hex_height + layer * (head.hex_height + head.seat_height)
        homes[name] = Pose((0.69 + 0.055 * place, 0.2 - 0.055 * row, height))
    return homes
