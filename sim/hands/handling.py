"""What hands do without a tool: which parts and fasteners are on offer, and where each can go."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from ...models.enums import Holding, Side
from ...models.events import AttachmentGrab, PartFastened, PartGrab
from ...models.geometry.docking import Offset
from ...models.geometry.pose import Pose, Vec, Z
from ...models.scene import AttachmentKind, Port, same_size
from ..assembly.assembly import Assembly
from ..assembly.attachment import LiveAttachment
from ..assembly.component import LiveComponent
from ..assembly.docking import PULL_OFF, TOWARD_THE_TOOL
from ..assembly.part import LivePart, LivePort
from ..assembly.place import LivePlace
from ..assembly.tray import Tray
from ..context import Context
from .fingers import FingerTurn, FreeSpin, Turning
from .live_hand import LiveHand, Offer
from .part_hold import PartHold, Route


class Handling:
    """The holds on parts, and the fingers on fasteners."""

    def __init__(self, context: Context, assembly: Assembly, tray: Tray) -> None:
        self._context, self.assembly, self.tray = context, assembly, tray
        self._components = [part for part in assembly.parts.values() if not part.is_fixed]
        self.holds: dict[LivePart, PartHold] = {}
        self.turns: list[FingerTurn] = []
        self.spins: dict[str, FreeSpin] = {}
        self._waiting: list[LiveHand] = []  # whose fastener or socket is easing on

    @property
    def turning(self) -> list[Turning]:
        return [*self.turns, *self.spins.values()]

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        point, easing = hand.pose.position, [each.part for each in self.assembly.easing]
        for part in (*self.tray.attachments.values(), *self.tray.fasteners.values()):
            distance = part.distance_to_hold(point)
            if distance < math.inf and not (part in easing or part.root.seated):
                yield Offer(distance, part.name, hand.pinch, partial(self._take, hand, part))
        for part in self._components:
            distance, pinched = part.distance_to_hold(point), part.part.hold is Holding.PINCH
            if distance == math.inf or part in easing:
                continue
            if not (pinched and self.assembly.fastened_by(part)):
                button = hand.pinch if pinched else hand.grab
                yield Offer(distance, part.name, button, partial(self._take, hand, part))
        for place in self.assembly.places.values():
            free = not place.busy or place.name in self.spins
            near = math.dist(point, place.seat.position) < 0.25
            if near and free and (place.fastener.has_head or place.socket):
                distance = math.dist(point, place.grip.position)
                if place.socket:
                    distance = place.socket.distance_to_hold(point)
                yield Offer(distance, place.name, hand.pinch, partial(self._turn, hand, place))

    def clear(self) -> None:
        """Takes everything but tools out of the hands."""
        for each in self.turning:
            each.remove()
        for hand in self._waiting:
            hand.holding = None
        for place in self.assembly.places.values():
            if place.busy:
                place.leave()
        self.turns, self.spins, self._waiting = [], {}, []
        for part in list(self.holds):
            self.holds.pop(part).end()

    def stop_spin(self, name: str) -> None:
        if name in self.spins:
            self.spins.pop(name).remove()

    def begin_frame(self) -> None:
        for hand in [hand for hand in self._waiting if not hand.pinch.closed]:
            self._waiting.remove(hand)
            hand.holding = None
        for name in [name for name, spin in self.spins.items() if spin.stopped]:
            self.stop_spin(name)
        for turn in self.turns[:]:
            self._follow_fingers(turn)
        for part, hold in list(self.holds.items()):
            hold.update()
            if not hold.grips:
                del self.holds[part]

    def end_frame(self) -> None:
        for each in self.turning:
            each.place.settle()

    def _take(self, hand: LiveHand, part: LivePart) -> None:
        report = self._context.report
        if part in self.holds and hand.holding_by is hand.pinch:
            self.holds.pop(part).end()  # the other hand passes it over
        if isinstance(part, LiveAttachment):
            report(AttachmentGrab, part.name, hand.side)
        elif isinstance(part, LiveComponent):
            report(PartGrab, part.name, hand.side)
        self._hold_on(part).take(hand)

    def _hold_on(self, part: LivePart) -> PartHold:
        if part not in self.holds:
            pull_off = partial(self._pull_off, part)
            self.holds[part] = PartHold(part, list(self._routes(part)), pull_off)
        return self.holds[part]

    def _routes(self, part: LivePart) -> Iterator[Route]:
        inlet, tray, assembly = part.part.inlet, self.tray, self.assembly
        if inlet is None:
            return
        if isinstance(part, LiveComponent):
            yield _to_ports(inlet, partial(assembly.free_ports, part), partial(assembly.fit, part))
        elif isinstance(part, LiveAttachment):
            free, mount = partial(tray.free_mounts, part), partial(tray.mount, part)
            yield _to_ports(inlet, free, mount, TOWARD_THE_TOOL)
            if part.part.kind is AttachmentKind.SOCKET:
                nuts = partial(self._mount_points, partial(_takes_socket, part))
                yield Route(part.outlet.port, nuts, partial(self._leave_socket, part))
        else:
            bare = partial(self._mount_points, lambda p: p.place.kind == inlet.kind and p.is_ready)
            yield Route(inlet, bare, partial(self._start_fastener, part))

    def _mount_points(self, takes: Callable[[LivePlace], bool]) -> dict[str, Pose]:
        return {name: p.mount_point for name, p in self.assembly.places.items() if takes(p)}

    def _pull_off(self, part: LivePart, hands: list[LiveHand]) -> str | None:
        assert part.parent
        port, context, assembly = part.parent.name, self._context, self.assembly
        if isinstance(part, LiveAttachment):
            self.tray.unmount(part, hands[0].side)
            return port
        assert isinstance(part, LiveComponent)
        title = part.part.title
        if place := assembly.fastened_by(part):
            words = f"The {title} is still fastened, at {place.place.phrase}."
            if context.remark != words:
                context.report(PartFastened, part.name, place.name, hands[0].side)
            context.explain(words)
        elif cover := assembly.covered_by(part):
            assert isinstance(cover, LiveComponent)
            context.explain(f"The {cover.part.title} is over the {title}. Take it off first.")
        elif assembly.bears_the_car(part):
            context.explain(f"The car's weight is on the {title}. Raise the lift first.")
        elif part.part.hold is Holding.TWO_HANDS and len(hands) < 2:
            context.explain(f"The {title} is too heavy for one hand. Take it in both.")
        else:
            assembly.take_off(part, hands[0].side)
            return port
        return None

    def _start_fastener(self, loose: LivePart, name: str, offset: Offset, hand: LiveHand) -> None:
        place = self.assembly.places[name]
        self.tray.start_fastener(loose, place, float(offset.tilt), self._go_on(hand, loose, place))

    def _leave_socket(self, socket: LiveAttachment, name: str, _: Offset, hand: LiveHand) -> None:
        place = self.assembly.places[name]
        self.tray.leave_socket(socket, place, hand.side, self._go_on(hand, socket, place))

    def _go_on(self, hand: LiveHand, part: LivePart, place: LivePlace) -> Callable[[], None]:
        """Fingers that stay closed while their part eases on are then turning it."""
        hand.holding = part.name
        self._waiting.append(hand)

        def turn() -> None:
            if hand in self._waiting and hand.holding == part.name:
                self._waiting.remove(hand)
                self._turn(hand, place)

        return turn

    def _turn(self, hand: LiveHand, place: LivePlace) -> None:
        self.stop_spin(place.name)
        self.turns.append(FingerTurn(hand, place))

    def _follow_fingers(self, turn: FingerTurn) -> None:
        place, hand = turn.place, turn.hand
        turn.begin_frame()
        loose, free = place.socket or place.fastener.can_lift_off, place.fastener.is_free
        lifts = hand.pinch.closed and (free or (loose and turn.pulled > PULL_OFF))
        if not (lifts or turn.let_go):
            return
        self.turns.remove(turn)
        turn.remove()
        if lifts:
            tray = self.tray
            part = tray.lift_socket(place, hand.side) if place.socket else tray.lift_fastener(place)
            if free and isinstance(part, LiveAttachment):
                tray.catch_fastener(place, part)
            self._hold_on(part).take_from(hand, part.pose.locate(turn.pinched_point), place.name)
        elif turn.flick and place.workable:
            self.spins[place.name] = FreeSpin(place, turn.flick)


def _takes_socket(socket: LiveAttachment, place: LivePlace) -> bool:
    fits = same_size(socket.part.across_flats, place.place.head.across_flats)
    return fits and place.workable and not place.socket


def _to_ports(
    inlet: Port,
    free: Callable[[], Iterator[LivePort]],
    fit: Callable[[LivePort, Side], None],
    way: Vec = Z,
) -> Route:
    def dock(name: str, _: Offset, hand: LiveHand) -> None:
        fit(next(port for port in free() if port.name == name), hand.side)

    return Route(inlet, lambda: {port.name: port.pose for port in free()}, dock, way)
