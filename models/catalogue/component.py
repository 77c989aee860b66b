"""The parts that a scene lists: wheels, hubs, studs, uprights and the like."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ..config import Config
from ..config.assembly import PartConfig, copies_of, stud_holes
from ..geometry.pose import Pose, add
from .part import Part, Port


@dataclass(frozen=True, kw_only=True)
class Component(Part):
    """A part of the work, not of a tool. It starts on the port `starts_on`, or else at `home`."""

    config: PartConfig
    home: Pose
    starts_on: str | None


def components_of(config: Config, work: Pose) -> Iterator[Component]:
    """`work` is where a part stands if its scene doesn't say."""
    for name, index, kind, starts_on in copies_of(config.parts, config.wheel):
        part = config.parts[kind]
        ports = {
            port_name: Port(port.kind, port.pose, positions=port.positions)
            for port_name, port in part.ports.items()
        }
        for hole, at in stud_holes(part, config.wheel).items():
            ports[hole] = Port("stud", Pose(at))
        home = (
            work if part.at is None else Pose(add(part.at, part.spacing, index), part.orientation)
        )
        yield Component(
            name=name,
            inlet=Port(part.fits) if part.fits else None,
            ports=ports,
            grips=tuple(map(Pose, part.grips)),
            reach=math.hypot(*part.size) / 2 + math.hypot(*part.centre),
            config=part,
            home=home,
            starts_on=starts_on,
        )
