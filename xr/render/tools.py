"""The tools, their attachments and the phantom sockets, frame by frame.

However many there are, their bodies take one draw call, and their lettering one more.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...models.enums import Direction
from ...models.geometry.pose import Pose
from ...models.scene import AttachmentKind, Scene, Tool
from ...models.scene.parts import SQUARE, same_size
from ...models.state import ToolState
from ...models.view import SceneView
from ...urdf.fitting import tool_urdf
from ...urdf.meshes.attachments import angle_dial, attachment, phantom_socket
from ...urdf.meshes.look import ToolLook
from ...urdf.meshes.lookup import tool_look
from ...urdf.meshes.mesh import Mesh
from ...urdf.parsing import parse_urdf
from .frame import UNLIT, Frame, Library, Tint
from .gpu import Draw
from .lettering import direction_arrow, graduated, inscribed, makers_mark, stamp
from .scale import Scale
from .sheet import Decal

PHANTOM: Tint = (1.5, 1.15, 0.0, 0.9)
_NOTHING, _HOME = Mesh.empty(), Pose()


class Links(NamedTuple):
    """The names of a tool's poses in a view. Where it has no such joint, that is its head's."""

    head: str
    drive: str
    handle: str
    collar: str

    @classmethod
    def of(cls, tool: Tool) -> "Links":
        urdf = parse_urdf(tool_urdf(tool))
        links = urdf.root, *map(urdf.link_after, ("ratchet", "breakover", "collar_twist"))
        return cls(*(f"{tool.name}.{link}" for link in links))


class SlotContent(NamedTuple):
    """What takes one slot. It rides on the pose called `body`, and is lit by any of `lit_by`.

    One with a `place` shows its tool's state, which moves it or hides it.
    """

    mesh: Mesh
    body: str
    lit_by: tuple[str, ...] = ()
    decals: tuple[Decal, ...] = ()
    place: Callable[[ToolState], Pose | None] | None = None


class SlotGroup:
    """The slots of one tool, or of the attachments. They are worked out again only on a change."""

    def __init__(self, pieces: Iterable[SlotContent], tool: str = "") -> None:
        self.pieces, self._tool = list(pieces), tool
        self._bodies = list(dict.fromkeys(piece.body for piece in self.pieces))
        self._sites = {site for piece in self.pieces for site in piece.lit_by}
        self._slots: list[float] = []
        self._shown: object = None

    def fill(self, frame: Frame, view: SceneView) -> None:
        poses, state = view.poses, view.state.tools.get(self._tool)
        lit = {site: tint for site, tint in frame.tints.items() if site in self._sites}
        shown = (list(map(poses.get, self._bodies)), state, lit)
        if shown == self._shown:
            frame.slots += self._slots
            return
        first = len(frame.slots)
        for piece in self.pieces:
            pose = poses.get(piece.body)
            if pose and state and piece.place:
                within = piece.place(state)
                pose = pose @ within if within else None
            frame.put(pose, next(filter(None, map(lit.get, piece.lit_by)), UNLIT) if lit else UNLIT)
        self._shown, self._slots = shown, frame.slots[first:]


class Tools:
    """Draws each tool from its description, and what goes on their drives."""

    def __init__(self, scene: Scene, library: Library) -> None:
        self.looks = {name: tool_look(tool) for name, tool in scene.tools.items()}
        self._groups = [
            SlotGroup(_pieces(tool, self.looks[name]), name) for name, tool in scene.tools.items()
        ]
        self._groups.append(SlotGroup(_attachments(scene)))
        pieces = [piece for group in self._groups for piece in group.pieces]
        self._bodies = library.add(*(piece.mesh for piece in pieces))
        marks = (each.in_slot(slot) for slot, piece in enumerate(pieces) for each in piece.decals)
        self._lettering = library.decal_buffer(*marks)
        with_collars = (tool for tool in scene.tools.values() if tool.has_collar)
        self._scales = [(tool.name, Scale(tool.config), Links.of(tool)) for tool in with_collars]
        sockets = (p for p in scene.attachments.values() if p.kind is AttachmentKind.SOCKET)
        size = scene.first_place.head.across_flats
        fitting = next(socket for socket in sockets if same_size(socket.across_flats, size))
        self._phantom = library.add(phantom_socket(fitting.radius, fitting.length))
        self._first_tool, self._decal = next(iter(scene.tools), None), library.decal

    def arrange(self, frame: Frame, view: SceneView, plain_scale: bool) -> None:
        put, states, first = frame.put, view.state.tools, frame.next_slot
        for group in self._groups:
            group.fill(frame, view)
        frame.solid.append(Draw(self._bodies, first))
        frame.decals.append((self._lettering, first, 1))
        for name, scale, links in self._scales:  # the parts of each that change with its setting
            setting = states[name].torque_setting_nm or 0.0
            for make, link in (scale.reached, links.handle), (scale.vernier, links.collar):
                slots = [put(view.poses[link] @ face) for face in scale.faces]
                frame.decals.append((self._decal(make, setting, plain_scale), slots[0], len(slots)))
        empty = [  # a row of idle tools would be a row of yellow lights
            put(pose, PHANTOM)
            for name, pose in view.phantoms.items()
            if name == self._first_tool or states[name].hand
        ]
        if empty:
            frame.ghosts.append(Draw(self._phantom, empty[0], len(empty)))


def _attachments(scene: Scene) -> Iterator[SlotContent]:
    for name, part in scene.attachments.items():
        size = stamp(part, scene.main_tool.shape.drive)
        yield SlotContent(attachment(part), name, (name,), (size,))
        if part.kind is AttachmentKind.ANGLE_GAUGE:
            dial = angle_dial()
            scale = (*map(inscribed, dial.inscriptions), *map(graduated, dial.graduations))
            yield SlotContent(dial.links["dial"], f"{name}.dial", (name,), scale)


def _pieces(tool: Tool, look: ToolLook) -> Iterator[SlotContent]:
    name, config, urdf = tool.name, tool.config, parse_urdf(tool_urdf(tool))
    root, links = urdf.root, urdf.links

    def body(link: str) -> str:
        return f"{name}.{link if link in links else root}"

    drives = [port_name for port_name, port in tool.ports.items() if port.kind == SQUARE]
    sites = {
        "primary_grip": urdf.link_after("collar_twist"),
        "secondary_grip": root,
        "selector": "selector",
        **dict.fromkeys(drives, "anvil"),
    }
    for link, mesh in look.links.items():
        lit_by = [f"{name}.{site}" for site, on in sites.items() if on == link]
        whole = [] if link in ("anvil", "selector") else [name]
        yield SlotContent(mesh, body(link), (*lit_by, *whole))
    for each in look.indicators:
        yield SlotContent(each.mesh, body(each.link), (f"{name}.{each.site}",), (), each.place)

    decals = [(body(root), inscribed(each)) for each in look.inscriptions]
    decals += ((body(root), graduated(each)) for each in look.graduations)
    if tool.has_collar:
        barrel = Links.of(tool).handle
        decals += (barrel, makers_mark(tool)), (barrel, Scale(config).engraving())
    for on in dict(decals):
        yield SlotContent(_NOTHING, on, (), tuple(each for link, each in decals if link == on))
    if tool.reverses and not look.shows_direction:
        yield from (_arrow(tool, body(root), way) for way in Direction)


def _arrow(tool: Tool, head: str, way: Direction) -> SlotContent:
    def place(state: ToolState) -> Pose | None:
        return _HOME if state.direction is way else None

    return SlotContent(_NOTHING, head, (), (direction_arrow(tool.shape, way),), place)
