"""The loose things: attachments, and fasteners that are in no place."""

from collections.abc import Callable, Container, Iterator

from ...models.enums import Phase, Side
from ...models.events import AttachmentAdded, AttachmentRemoved, PartFitted, PartRemoved
from ...models.fasteners.fastener import Wear
from ...models.geometry.pose import Pose
from ...models.geometry.shapes import NutShape
from ...models.scene import AttachmentKind, Part, Port, Tool, same_size
from ...models.units import DEGREE
from ...urdf.fitting import loose_nut_urdf
from ..context import Context
from .assembly import Assembly
from .attachment import LiveAttachment, chain_end, chain_names, chain_of
from .docking import EasingOn, nearest_position
from .part import LivePart, LivePort
from .place import LivePlace

SHAKING_OUT = 1.0  # s for which a fastener stays in the socket that took it off
CROOKED = 12 * DEGREE  # a fastener that goes on at more of a tilt binds; an assumption

ChainEvent = type[AttachmentAdded | AttachmentRemoved]


class Tray:
    """Fasteners of a kind are alike, so one that comes off takes the first name that is free."""

    def __init__(self, context: Context, assembly: Assembly) -> None:
        self._context, self._assembly = context, assembly
        parts = context.scene.attachments
        self.attachments = {name: LiveAttachment(context, part) for name, part in parts.items()}
        self.fasteners: dict[str, LivePart] = {}
        self.tools: dict[str, LivePart] = {}  # whose chains the attachments can join
        self._in_sockets: dict[LivePart, float] = {}  # how long each fastener has left there
        # Every body is made now, so that no frame has to read a file.
        self._unused = {name: self._make_fastener(name) for name in context.scene.loose}
        self.lay_out()

    def lay_out(self) -> None:
        """Puts out a fastener for each bare place, and the spares."""
        places = self._assembly.places.values()
        kinds = [place.place.kind for place in places if place.fastener.phase is Phase.OFF]
        for kind, fastener in self._context.scene.fasteners.items():
            for _ in range(kinds.count(kind) + fastener.spares):
                self._new_fastener(kind, None).body.sleep()

    def clear(self) -> None:
        self._in_sockets.clear()
        for fastener in list(self.fasteners.values()):
            self._discard(fastener)
        for place in self._assembly.places.values():
            if place.socket:
                self.lift_socket(place, None).send_home()

    def free_mounts(self, part: LiveAttachment) -> Iterator[LivePort]:
        for owner in (*self.tools.values(), *self.attachments.values()):
            yield from (port for port in owner.ports if port.takes(part) and not owner.root.seated)

    def mount(self, part: LiveAttachment, port: LivePort, hand: Side | None) -> None:
        part.mount_on(port)
        self._report(AttachmentAdded, part, port, hand)

    def unmount(self, part: LiveAttachment, hand: Side | None) -> None:
        port = part.parent
        assert port
        part.leave_port()
        self._report(AttachmentRemoved, part, port, hand)

    def give_chain(self, tool: LivePart, names: tuple[str, ...]) -> None:
        """Makes this the tool's chain, and sends whatever else was on it home."""
        if chain_names(tool) == names:
            return
        for part in dict.fromkeys([*reversed(chain_of(tool)), *map(self.attachments.get, names)]):
            assert part
            if isinstance(part.outlet.mate, LiveAttachment):
                self.unmount(part.outlet.mate, None)
            if part.parent:
                self.unmount(part, None)
            part.send_home()
        for name in names:
            self._appear(self.attachments[name], chain_end(tool.ports[0]))

    def fit_right_socket(self, tool: LivePart, size: float, held: Container[LivePart]) -> None:
        """Ends the tool's chain in a socket of this size, if one is free."""
        end = chain_end(tool.ports[0])
        wrong = end.owner if isinstance(end.owner, LiveAttachment) and end.owner.is_socket else None
        mount = wrong.parent if wrong else end
        if not mount or (wrong and (same_size(end.port.size, size) or wrong in held)):
            return
        own_first = sorted(self.attachments.values(), key=lambda p: not p.name.endswith(tool.name))
        for socket in own_first:
            part, root = socket.part, socket.root
            fits = part.kind is AttachmentKind.SOCKET and same_size(part.across_flats, size)
            in_use = socket in held or root in held or root.seated or root.name in self.tools
            if fits and part.inlet and mount.port.fits(part.inlet) and not in_use:
                if wrong:
                    self.unmount(wrong, None)
                    wrong.send_home()
                if socket.parent:
                    self.unmount(socket, None)
                self._appear(socket, mount)
                return

    def start_fastener(
        self, loose: LivePart, place: LivePlace, tilt: float, then: Callable[[], None]
    ) -> None:
        """Eases a loose fastener onto its first thread."""

        def put_on() -> None:
            self._discard(loose)
            if place.place.fastener.form == "bolt":
                place.fastener.adopt(loose.wear)
            place.fastener.put_on(crooked=tilt > CROOKED)
            place.settle()
            place.leave()
            then()

        home = place.nut_pose.turned(nearest_position(place.nut_pose, loose.pose, 6))
        place.occupy()
        self._assembly.easing.append(EasingOn(loose, lambda: home, put_on))

    def lift_fastener(self, place: LivePlace) -> LivePart:
        loose, fastener = self._new_fastener(place.place.kind, place.nut_pose), place.fastener
        wear = fastener.wear
        fastener.take_off()
        if place.place.fastener.form == "bolt":
            loose.wear = wear
            fastener.adopt(Wear())
        place.settle()
        return loose

    def catch_fastener(self, place: LivePlace, socket: LiveAttachment) -> None:
        """One that is off its last thread comes away in the socket."""
        loose = self.lift_fastener(place)
        in_socket = socket.pose.inverse() @ loose.pose
        loose.ride(lambda: socket.pose @ in_socket)
        self._in_sockets[loose] = SHAKING_OUT

    def begin_frame(self) -> None:
        """A fastener that fingers haven't taken from its socket is shaken out into the tray."""
        for loose in list(self._in_sockets):
            self._in_sockets[loose] -= self._context.elapsed
            if not loose.rides or self._in_sockets[loose] <= 0.0:
                del self._in_sockets[loose]
                if loose.rides:
                    loose.send_home(reported=False)

    def leave_socket(
        self, socket: LiveAttachment, place: LivePlace, hand: Side, then: Callable[[], None]
    ) -> None:
        """Eases a socket that is on no tool onto a nut, where it stays."""
        mouth = socket.outlet
        twist = nearest_position(place.nut_pose, mouth.pose, mouth.port.positions)
        on_nut = Pose().turned(twist) @ mouth.port.pose.inverse()

        def anchor() -> Pose:
            return place.nut_pose @ on_nut

        def settle() -> None:
            socket.ride(anchor)
            place.leave()
            then()

        place.occupy()
        place.socket, socket.seated = socket, True
        self._assembly.easing.append(EasingOn(socket, anchor, settle))
        self._context.report(PartFitted, socket.name, place.name, hand)

    def lift_socket(self, place: LivePlace, hand: Side | None) -> LiveAttachment:
        socket, place.socket = place.socket, None
        assert socket
        socket.seated = False
        socket.dismount()
        self._context.report(PartRemoved, socket.name, place.name, hand)
        return socket

    def _appear(self, part: LiveAttachment, port: LivePort) -> None:
        part.appear_on(port)
        self._report(AttachmentAdded, part, port, None)

    def _report(self, kind: ChainEvent, part: LivePart, port: LivePort, hand: Side | None) -> None:
        """Between two loose parts, the event tells of the main tool's chain."""
        root = port.owner.root
        tool = root.name if isinstance(root.part, Tool) else self._context.scene.main_tool.name
        chain = chain_names(self.tools[tool]) if tool in self.tools else ()
        self._context.report(kind, part.name, port.owner.name, chain, hand, tool=tool)

    def _make_fastener(self, name: str) -> LivePart:
        scene = self._context.scene
        kind, home = scene.loose[name], scene.homes[name]
        head = NutShape.of(scene.fasteners[kind])
        part = Part(name=name, inlet=Port(kind), grips=(Pose().advanced(-head.hex_height / 2),))
        loose = LivePart(self._context, part, loose_nut_urdf(head), home)
        loose.ride(lambda: home)
        return loose

    def _new_fastener(self, kind: str, pose: Pose | None) -> LivePart:
        scene = self._context.scene
        name = next(n for n, each in scene.loose.items() if each == kind and n in self._unused)
        self.fasteners[name] = loose = self._unused.pop(name)
        loose.rides, loose.wear = lambda: pose or scene.homes[name], Wear()
        loose.dismount()
        return loose

    def _discard(self, loose: LivePart) -> None:
        loose.ride(lambda: self._context.scene.homes[loose.name])
        self._unused[loose.name] = self.fasteners.pop(loose.name)
