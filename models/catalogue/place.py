"""The places where fasteners go, and what each specifies."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..config import Config
from ..config.assembly import bolt_circle
from ..config.fastener import FastenerConfig, JointConfig
from ..fasteners.joint import BoltedJoint
from ..geometry.pose import Pose
from ..geometry.shapes import NutShape


@dataclass(frozen=True)
class Place:
    """A stud for a nut, or a threaded hole for a bolt, on the part `owner`.

    `seat` is the fastener's frame, in its owner's, when it meets its seat. `kind` names the
    fastener that it takes. It takes one only while the ports that it `needs` are filled, and then
    holds their parts on. `stud` is the port of its stud, where that is a part of its own.
    """

    name: str
    owner: str
    seat: Pose
    kind: str
    fastener: FastenerConfig
    joint: JointConfig
    needs: tuple[str, ...] = ()
    stud: str | None = None
    on_wheel: bool = False

    @cached_property
    def head(self) -> NutShape:
        return NutShape.of(self.fastener)

    @cached_property
    def target_torque(self) -> float:
        """N·m, whether the place gives a torque, a clamp force or a stretch."""
        return BoltedJoint(self.fastener, self.joint).target_torque


def places_of(config: Config) -> Iterator[Place]:
    """The wheel's lugs, clockwise from the top, and then the scene's other places."""
    wheel = config.wheel
    if wheel.on:
        owner = config.parts[wheel.on]
        rims = [f"{wheel.on}.{name}" for name, port in owner.ports.items() if port.kind == "wheel"]
        height = NutShape.of(config.fastener).seat_height
        for number, at in enumerate(bolt_circle(wheel), start=1):
            stud = f"{wheel.on}.hole{number}" if owner.stud_holes else None
            needs = (*rims, stud) if stud else tuple(rims)
            seat = Pose(at).advanced(-height)
            yield Place(
                f"lug{number}", wheel.on, seat, "nut", config.fastener, wheel, needs, stud, True
            )
    for name, place in config.places.items():
        fastener = config.place_fastener(name)
        seat = place.pose.advanced(-NutShape.of(fastener).seat_height)
        yield Place(name, place.on, seat, place.fastener, fastener, place, place.needs)
