"""The work: its parts, their ports, and the places for its fasteners."""

from collections.abc import Iterator

from ...models.enums import Motion, Side
from ...models.events import PartFitted, PartRemoved
from ...models.fasteners.fastener import Wear
from ...models.scene.parts import WHEEL
from ...models.state import OtherLug
from ...urdf.fitting import heads_urdf
from ..context import Context
from ..engine import Body, Solid
from .component import LiveComponent
from .docking import EasingOn, nearest_position
from .joint import CoupledJoint
from .lift import Lift
from .part import LivePart, LivePort, heads_group
from .place import LivePlace


class Assembly:
    """Keeps what rides on what in step, and lets a joint's fasteners bear on one another."""

    def __init__(self, context: Context) -> None:
        self._context, scene = context, context.scene
        self.lift = Lift(context)
        self.parts = {
            name: LiveComponent(context, part, self.lift) for name, part in scene.components.items()
        }
        self.ports = {port.name: port for part in self.parts.values() for port in part.ports}
        self.places: dict[str, LivePlace] = {}
        self.easing: list[EasingOn] = []
        self.others: tuple[OtherLug, ...] = ()
        self._heads: list[tuple[Body, LiveComponent]] = []
        self._start_parts()
        for name, place in scene.places.items():
            needs = [self.ports[port] for port in place.needs]
            self.places[name] = LivePlace(place, self.parts[place.owner], needs)
        self._add_heads()
        self._spinning = [p for p in self.places.values() if p.can_spin]
        self._couple_joints()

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
        self._couple_joints()

    def free_ports(self, part: LiveComponent) -> Iterator[LivePort]:
        for port in self.ports.values():
            if port.takes(part) and all(each.mate for each in self._under(port)):
                yield port

    def covered_by(self, part: LiveComponent) -> LivePart | None:
        """A part that lies over this one."""
        over = part.parent.owner.ports if part.parent else ()
        return next((p.mate for p in over if p.mate and part.parent in self._under(p)), None)

    def fit(self, part: LiveComponent, port: LivePort, hand: Side | None) -> None:
        def settle() -> None:
            part.settle()
            self._stand()

        part.join(port, nearest_position(port.pose, part.pose, port.port.positions))
        self.easing.append(EasingOn(part, lambda: port.pose.turned(part.twist), settle))
        for place in self._with_stud_at(port):
            place.fastener.adopt(part.wear)
            place.settle()
        self._context.report(PartFitted, part.name, port.name, hand)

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
        self._context.report(PartRemoved, part.name, port.name, hand)

    def fastened_by(self, part: LiveComponent) -> LivePlace | None:
        """A place whose fastener holds this part on."""
        holding = (place for place in self.places.values() if part.parent in place.needs)
        return next((place for place in holding if place.holds_on), None)

    def bears_the_car(self, part: LiveComponent) -> bool:
        is_wheel = part.parent is not None and part.parent.port.kind == WHEEL
        return is_wheel and part.carried_by(Motion.LIFT) and not self.lift.raised

    def work_the_lift(self, right: float, up: float) -> None:
        if any(place.busy or place.gauged for place in self.places.values()):
            self._context.explain("The lift waits while a tool or a hand is on a fastener.")
        elif self.lift.move(right, up):
            self._stand()

    def bed_in(self, place: LivePlace) -> None:
        """A tool has left this place."""
        for joint in self.joints:
            joint.bed_in(place)

    def begin_frame(self) -> None:
        self.easing = [each for each in self.easing if each.update()]

    def end_frame(self) -> None:
        busy = [place for place in self._spinning if place.busy]
        for place in busy:
            alone = len(busy) == 1 and not any(each.gauged for each in self._spinning)
            if turned := place.let_owner_spin(self.lift.bearing_drag if alone else None):
                place.owner.spin += turned
                self._stand()
        self.others = tuple(other for joint in self.joints for other in joint.balance())

    def _couple_joints(self) -> None:
        self.joints = [
            CoupledJoint(joint, [self.places[name] for name in joint.names])
            for joint in self._context.scene.joints
            if joint.coupled
        ]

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
        scene = self._context.scene
        kinds = [(place.owner, place.head.across_flats) for place in scene.places.values()]
        for owner, size in dict.fromkeys(kinds):
            places = zip(scene.places.values(), kinds, strict=True)
            urdf = heads_urdf(place for place, kind in places if kind == (owner, size))
            body = Body(self._context.world, urdf, self.parts[owner].pose, fixed=True)
            body.collide(heads_group(scene, size), Solid.MOVABLE)
            self._heads.append((body, self.parts[owner]))

    def _under(self, port: LivePort) -> list[LivePort]:
        return [self.ports[f"{port.owner.name}.{name}"] for name in port.port.needs]

    def _with_stud_at(self, port: LivePort) -> list[LivePlace]:
        return [place for place in self.places.values() if place.place.stud == port.name]
