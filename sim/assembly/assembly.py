"""The work: its parts, their ports, and the places for its fasteners."""

from collections.abc import Iterator

from ...models.enums import Motion, Side
from ...models.events import PartFitted, PartRemoved
from ...models.fasteners.fastener import Wear
from ...models.fasteners.wheel_face import WheelFace
from ...models.state import OtherLug
from ...urdf.fitting import heads_urdf
from ..context import Context
from ..engine import Body, Solid
from .component import LiveComponent
from .docking import EasingOn, nearest_position
from .lift import Lift
from .part import LivePort, heads_group
from .place import LivePlace

NOTED_CHANGE = 0.02  # kN by which a neighbour's clamp force must change to be recorded


class Assembly:
    """Keeps what rides on what in step, and lets each wheel nut bear on the others."""

    def __init__(self, context: Context) -> None:
        self._context, layout, wheel = context, context.layout, context.config.wheel
        self.lift = Lift(context)
        self.parts = {
            name: LiveComponent(context, part, self.lift)
            for name, part in layout.components.items()
        }
        self.ports = {port.name: port for part in self.parts.values() for port in part.ports}
        self.places: dict[str, LivePlace] = {}
        self.easing: list[EasingOn] = []
        self.others: tuple[OtherLug, ...] = ()
        self._balanced: list[float] = []  # the clamp forces when the face was last balanced
        self._heads: list[tuple[Body, LiveComponent]] = []
        self._start_parts()
        for name, place in layout.places.items():
            needs = [self.ports[port] for port in place.needs]
            self.places[name] = LivePlace(context, place, self.parts[place.owner], needs)
        self._add_heads()
        self._spinning = [p for p in self.places.values() if p.can_spin]
        self._lugs = [p for p in self.places.values() if p.place.on_wheel and wheel.coupled]
        self._start_face()

    @property
    def worked_on(self) -> bool:
        moved = any(
            (part.parent.name if part.parent else None) != part.part.starts_on
            for part in self.parts.values()
        )
        return moved or any(place.worked_on for place in self.places.values())

    def reset(self, oil: float) -> None:
        self.easing.clear()
        self.lift.reset()
        for part in self.parts.values():
            part.wear = Wear()
            if part.parent:
                part.leave_port()
        self._start_parts()
        for place in self.places.values():
            place.renew(oil)
        self._start_face()

    def free_ports(self, part: LiveComponent) -> Iterator[LivePort]:
        inlet = part.part.inlet
        for port in self.ports.values():
            if inlet and not port.mate and port.port.fits(inlet) and port.owner.root is not part:
                yield port

    def fit(self, part: LiveComponent, port: LivePort, hand: Side | None) -> None:
        positions = port.port.positions
        if port.port.kind == "wheel" and "stud" in (each.port.kind for each in port.owner.ports):
            positions = self._context.config.wheel.lugs  # its holes must meet the studs

        def settle() -> None:
            part.settle()
            self._stand()

        part.join(port, nearest_position(port.pose, part.pose, positions))
        self.easing.append(EasingOn(part, lambda: port.pose.turned(part.twist), settle))
        for place in self._with_stud_at(port):
            place.fastener.adopt(part.wear)
            place.settle()
        self._context.events.append(PartFitted(self._context.time_s, part.name, port.name, hand))

    def take_off(self, part: LiveComponent, hand: Side | None) -> None:
        port = part.parent
        assert port
        for place in self._with_stud_at(port):
            part.wear = place.fastener.wear
            place.fastener.take_off()
            place.fastener.adopt(Wear())
            place.settle()
        part.leave_port()
        self._stand()
        self._context.events.append(PartRemoved(self._context.time_s, part.name, port.name, hand))

    def fastened_by(self, part: LiveComponent) -> LivePlace | None:
        """A place whose fastener holds this part on."""
        holding = (place for place in self.places.values() if part.parent in place.needs)
        return next((place for place in holding if place.holds_on), None)

    def bears_the_car(self, part: LiveComponent) -> bool:
        is_wheel = part.parent is not None and part.parent.port.kind == "wheel"
        return is_wheel and part.carried_by(Motion.LIFT) and not self.lift.raised

    def work_the_lift(self, right: float, up: float) -> None:
        if any(place.busy or place.gauged for place in self.places.values()):
            self._context.explain("The lift waits while a tool or a hand is on a fastener.")
        elif self.lift.move(right, up):
            self._stand()

    def bed_in(self, place: LivePlace) -> None:
        """A tool has left this place."""
        if self._face and place in self._lugs:
            share = place.fastener.torque / place.place.target_torque
            self._face.bed_in(self._lugs.index(place), share)
            self._balanced = []

    def begin_frame(self) -> None:
        self.easing = [each for each in self.easing if each.update()]

    def end_frame(self) -> None:
        self.others = ()
        busy = [place for place in self._spinning if place.busy]
        for place in busy:
            free = len(busy) == 1 and not any(each.gauged for each in self._spinning)
            drag = (
                self._context.config.lift.bearing_drag if free and self.lift.wheel_is_free else None
            )
            if turned := place.let_owner_spin(drag):
                place.owner.spin += turned
                self._stand()
        if self._face and self._balanced != [lug.fastener.preload for lug in self._lugs]:
            self._balance(self._face)

    def _balance(self, face: WheelFace) -> None:
        for index, lug in enumerate(self._lugs):
            if not lug.fastener.has_head:
                face.renew(index)
        face.balance([lug.fastener for lug in self._lugs])
        self._balanced = [lug.fastener.preload for lug in self._lugs]
        others = []
        for lug in self._lugs:
            lug.settle()
            nut = lug.state
            if abs(nut.preload_kn - self._noted[lug.name]) > NOTED_CHANGE or lug.busy:
                self._noted[lug.name] = nut.preload_kn
                if not lug.busy:
                    others.append(OtherLug(lug.name, nut.torque_nm, nut.preload_kn))
        self.others = tuple(others)

    def _start_face(self) -> None:
        wheel, studs = self._context.config.wheel, [lug.place.seat.position for lug in self._lugs]
        self._face = WheelFace(studs, wheel.face_stiffness, wheel.bedding) if studs else None
        if self._face:
            self._face.start([lug.fastener for lug in self._lugs])
        for lug in self._lugs:
            lug.mark_start()
        self._balanced = [lug.fastener.preload for lug in self._lugs]
        self._noted = {lug.name: lug.state.preload_kn for lug in self._lugs}

    def _start_parts(self) -> None:
        for part in self.parts.values():
            part.start(self.ports.get(part.part.starts_on or ""))
        self._stand()

    def _stand(self) -> None:
        for root in self.parts.values():
            for part in () if root.parent else root.outward():
                assert isinstance(part, LiveComponent)
                part.stand()
        for body, owner in self._heads:
            body.place(owner.pose)
        for place in self.places.values():
            place.relocate()

    def _add_heads(self) -> None:
        """What stands out of each part stops all but the tool that fits it."""
        layout = self._context.layout
        kinds = [(place.owner, place.head.across_flats) for place in layout.places.values()]
        for owner, size in dict.fromkeys(kinds):
            places = zip(layout.places.values(), kinds, strict=True)
            urdf = heads_urdf(place for place, kind in places if kind == (owner, size))
            body = Body(self._context.world, urdf, self.parts[owner].pose, fixed=True)
            body.collide(heads_group(layout, size), Solid.LOOSE)
            self._heads.append((body, self.parts[owner]))

    def _with_stud_at(self, port: LivePort) -> list[LivePlace]:
        return [place for place in self.places.values() if place.place.stud == port.name]
