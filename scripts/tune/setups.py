"""What is tuned and tried: the tolerances, the kinds of attempt, what is held and where it goes.

A setup's frame is on the place that is aimed at, with +Z the way on. The tip is the end of the held
thing that goes there, and its +Z is the way on too.
"""

import math
from dataclasses import dataclass, replace

from ...models.compat import StrEnum
from ...models.config import Config
from ...models.config.assembly import PartConfig, PlaceConfig
from ...models.config.scene import BenchConfig
from ...models.enums import Form
from ...models.errors import InputError, suggest
from ...models.geometry.docking import Tolerance
from ...models.geometry.pose import Pose, Vec, X, Z, about, dot, rotate
from ...models.scene import Attachment, AttachmentKind, Place, Scene, compile_scene, same_size
from ...sim import Sandbox
from ...sim.assembly.part import LivePart
from ...sim.tools.body import ToolBody

PERIOD = 1 / 90  # s, a headset's frame
NOWHERE = -1  # as the index of the place that an attempt seated on
REVERSED = Pose(orientation=about(X, math.pi))
CLEAR_OF_THE_WORK = 0.3  # m in front of it, where the wrench is held for mounting
NEIGHBOURHOOD = 0.25  # m; places further off can't be mistaken for this one
LEVEL = 0.03  # m along the axis, within which they count as side by side
MOST_NEIGHBOURS = 4
WIDEST = 0.305  # m; a wider disc would reach the tools on the bench
THICKNESS = 0.1


class Pair(StrEnum):
    """Two tolerances that are tuned together: `wrench.<pair>_distance` and `_angle`."""

    MOUNT = "mount"
    ENGAGEMENT = "engagement"

    @classmethod
    def named(cls, name: str) -> "Pair":
        if name not in list(cls):
            raise InputError(f"pair {name!r}: {suggest(str(name), cls)}")
        return cls(name)

    def keys(self, distance_mm: float, angle_deg: float) -> dict[str, str]:
        return {
            f"wrench.{self}_distance": f"{distance_mm:g} mm",
            f"wrench.{self}_angle": f"{angle_deg:g}°",
        }

    def tolerance(self, scene: Scene) -> Tolerance:
        return scene.mounting if self is Pair.MOUNT else scene.engaging


class AttemptKind(StrEnum):
    """What the hand means. All but the first are accidents if anything seats."""

    DELIBERATE = "deliberate"
    PASSING = "passing"
    HOVERING = "hovering"
    CROOKED = "crooked"
    NEIGHBOUR = "neighbour"


@dataclass(frozen=True)
class HeldThing:
    """A hand on the site `grip`, bringing the site `tip`, turned by `facing`, somewhere."""

    grip: str
    tip: str
    facing: Pose
    hand_in_tip: Pose
    acceleration: float  # m/s², the most that the grip's force gives
    is_tool: bool = False  # and so held by the grip button, where a small part is pinched

    @property
    def reach(self) -> float:
        """How far the thing extends, near enough: it only scales a small turn."""
        return math.hypot(*self.hand_in_tip.position)

    @classmethod
    def of(
        cls, box: Sandbox, grip: str, tip: str, facing: Pose, acceleration: float
    ) -> "HeldThing":
        hand_in_tip = (box.site(tip) @ facing).inverse() @ box.site(grip)
        return cls(grip, tip, facing, hand_in_tip, acceleration)


@dataclass(frozen=True)
class AttemptSetup:
    """Everything that attempts of one kind share.

    `places` begins with the one aimed at, and then its neighbour. `other` is the hand that holds
    it, if one does. `corners`, in the tip's frame, stop at the work's face, `face` deep.
    """

    config: Config
    pair: Pair
    frame: Pose
    hold: HeldThing
    places: dict[str, Pose]
    other: HeldThing | None = None
    corners: tuple[Vec, ...] = ()
    face: float = math.inf
    head_height: float = 0.0


@dataclass(frozen=True)
class Rig:
    """Where attempts are made: the scene's most crowded place and its neighbours, on a bare disc.
    In the scene itself they may face the floor, or wait for a gasket and a flange to be fitted.

    `neighbours` are where the places like `place` lie from it, nearest first, with its joint's
    middle below. `radius` is how far the work runs on under a level handle.
    """

    scene: Scene
    place: Place
    neighbours: list[Vec]
    radius: float

    @classmethod
    def of(cls, scene: Scene) -> "Rig":
        around = {name: _neighbours(scene, place) for name, place in scene.places.items()}
        name = min(around, key=lambda name: _spacing(around[name]))
        place, points = scene.places[name], around[name]
        x, y = scene.joint_of[name].points[name]
        upright = about(Z, -math.atan2(x, -y) if math.hypot(x, y) > 1e-6 else 0.0)
        held = {scene.ports[port].kind for port in place.needs}
        widest = max(
            max(part.shape.half[:2])
            for part in scene.components.values()
            if part.name == place.owner or part.config.fits in held
        )
        to_edge = math.sqrt(max(widest**2 - x**2 - y**2, 0.0))
        covering = max((math.hypot(*at) for at in points), default=0.0) + place.head.across_flats
        radius = round(min(max(to_edge, covering), WIDEST), 6)
        return cls(scene, place, [rotate(upright, at) for at in points], radius)

    @property
    def spacing(self) -> float:
        return _spacing(self.neighbours)

    def config(self, start: str, with_socket: bool = False) -> Config:
        """The scene's wrench, fastener and hands, with no more on the bench than is needed."""
        scene, place, tool = self.scene, self.place, self.scene.main_tool
        chain = [scene.attachments[name] for name in tool.config.attachment_chain]
        keeps_chain = (
            with_socket
            and any(part.kind is not AttachmentKind.SOCKET for part in chain)
            and same_size(chain[-1].across_flats, place.head.across_flats)
        )
        bench = scene.config.bench if keeps_chain else BenchConfig(sockets=(), extensions=())
        disc = {"size": (2 * self.radius,) * 2 + (THICKNESS,), "centre": (0.0, 0.0, THICKNESS / 2)}
        spec = ("rundown", "seating_angle", "joint_stiffness", "stiffness")
        places = {name: getattr(place.spec, name) for name in spec}
        places |= {"target_torque": place.target_torque, "each_at": ((0, 0, 0), *self.neighbours)}
        starting = {"start": start, "start_torque": None, "spares": 0}
        tools = tuple(dict.fromkeys([tool.name, *bench.tools]))
        tables = {
            "bench": bench.model_copy(update={"tools": tools}),
            "wheel": Config().wheel.model_copy(update={"on": None}),
            "parts": {"disc": PartConfig(shape=Form.DRUM).model_copy(update=disc)},
            "places": {"lug": PlaceConfig(on="disc").model_copy(update=places)},
            "fastener": place.fastener.model_copy(update=starting),
            "scene": Config().scene,
        }

        def carrying(parts: list[Attachment]) -> Config:
            keys = {"attachment_chain": tuple(part.name for part in parts), "auto_socket": False}
            wrench = tool.config.model_copy(update=keys)
            return scene.config.model_copy(update=tables | {tool.name: wrench})

        if keeps_chain:
            return carrying(chain)
        return carrying([_socket_in(compile_scene(carrying([])))] if with_socket else [])


def setups_for(scene: Scene, pair: Pair) -> dict[AttemptKind, AttemptSetup]:
    """The mount's tolerances also start nuts on studs, which is where a mount has neighbours."""
    rig = Rig.of(scene)
    usual = _socket_onto_lug(rig) if pair is Pair.ENGAGEMENT else _socket_onto_tool(rig)
    setups = dict.fromkeys(AttemptKind, usual)
    if not rig.neighbours:
        del setups[AttemptKind.NEIGHBOUR]
    elif pair is Pair.MOUNT:
        setups[AttemptKind.NEIGHBOUR] = _nut_onto_stud(rig)
    return setups


def _socket_onto_lug(rig: Rig) -> AttemptSetup:
    with Sandbox(rig.config("snug", with_socket=True)) as box:
        tool = box.scene.main_tool
        chain = [box.scene.attachments[name] for name in tool.config.attachment_chain]
        # A crooked handle meets the work's edge before the socket is home.
        depth = tool.shape.axis_z + tool.shape.tube_radius - sum(part.length for part in chain)
        handle = (min(tool.shape.length, rig.radius), 0.0, depth)
        hold = _held_tool(box, "drive", Pose(), chain)
        return _at_work(box, Pair.ENGAGEMENT, hold, (*_square(chain[-1].radius, 0.0), handle))


def _nut_onto_stud(rig: Rig) -> AttemptSetup:
    with Sandbox(rig.config("off")) as box:
        head, (*_, name) = rig.place.head, box.scene.loose  # the last lies on top
        hold = HeldThing.of(box, f"{name}.grip", f"{name}.input_mount", Pose(), math.inf)
        return _at_work(box, Pair.MOUNT, hold, _square(head.across_flats / 2, head.seat_height))


def _socket_onto_tool(rig: Rig) -> AttemptSetup:
    with Sandbox(rig.config("snug")) as box:
        scene, socket = box.scene, _socket_in(box.scene)
        grip, tip = f"{socket.name}.grip", f"{socket.name}.input_mount"
        hold = HeldThing.of(box, grip, tip, REVERSED, LivePart.carry_force / socket.mass)
        other = _held_tool(box, "tool_mount", REVERSED, [])
        frame = scene.work.advanced(-CLEAR_OF_THE_WORK) @ REVERSED
        return AttemptSetup(
            box.config, Pair.MOUNT, frame, hold, {scene.main_tool.name: Pose()}, other
        )


def _held_tool(box: Sandbox, tip: str, facing: Pose, chain: list[Attachment]) -> HeldThing:
    tool = box.scene.main_tool
    acceleration = ToolBody.carry_force / (tool.config.mass + sum(part.mass for part in chain))
    grip, tip = f"{tool.name}.primary_grip", f"{tool.name}.{tip}"
    return replace(HeldThing.of(box, grip, tip, facing, acceleration), is_tool=True)


def _at_work(box: Sandbox, pair: Pair, hold: HeldThing, corners: tuple[Vec, ...]) -> AttemptSetup:
    scene, place = box.scene, box.scene.first_place
    frame = box.site(f"{place.name}.mount_point")
    places = {name: frame.inverse() @ box.site(f"{name}.mount_point") for name in scene.places}
    face = frame.locate((scene.start_pose(place.owner) @ place.face).position)[2]
    return AttemptSetup(
        box.config, pair, frame, hold, places, None, corners, face, place.head.hex_height
    )


def _square(half: float, z: float) -> tuple[Vec, ...]:
    return tuple((x, y, z) for x in (-half, half) for y in (-half, half))


def _socket_in(scene: Scene) -> Attachment:
    return next(
        part
        for part in scene.attachments.values()
        if same_size(part.across_flats, scene.first_place.head.across_flats)
        and same_size(part.input_drive, scene.main_tool.config.drive)
    )


def _neighbours(scene: Scene, place: Place) -> list[Vec]:
    seat, found = scene.seats[place.name], []
    for name, other in scene.seats.items():
        x, y, z = seat.locate(other.position)
        alike = same_size(scene.places[name].head.across_flats, place.head.across_flats)
        beside = abs(z) < LEVEL and dot(seat.z_axis, other.z_axis) > 0.9
        if alike and beside and name != place.name and math.hypot(x, y) < NEIGHBOURHOOD:
            found.append((round(x, 6), round(y, 6), 0.0))
    return sorted(found, key=lambda at: round(math.hypot(*at), 4))[:MOST_NEIGHBOURS]


def _spacing(neighbours: list[Vec]) -> float:
    return round(math.hypot(*neighbours[0]), 4) if neighbours else math.inf
