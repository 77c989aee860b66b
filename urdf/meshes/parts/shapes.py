"""Shapes that several parts share, in a part's frame."""

import math

from ....models.geometry.pose import Pose, Vec
from ....models.scene import Component, Place, Scene
from ..finishes import BLACK_OXIDE, HOLE, MACHINED, Finish
from ..mesh import Floats, Mesh, join
from ..solids import banded, circle, cylinder

PAINT_MARK = Finish((0.8, 0.6, 0.02), 0.7)
FLUSH = 0.0003  # by which a hole's dark disc stands out of its face


def hole(radius: float) -> Mesh:
    """A tapped hole in a face that looks along −Z."""
    bore = [(0, -FLUSH), (radius, -FLUSH)]
    return banded((bore, HOLE), ([(1.25 * radius, -FLUSH)], MACHINED), sides=16)


def places_in(part: Component, scene: Scene) -> list[Place]:
    return [place for place in scene.places.values() if place.owner == part.name]


def places_through(part: Component, scene: Scene) -> list[tuple[Place, Vec]]:
    """Each that is in this part, or passes through it when fitted, with its face in the part."""
    found = []
    for place in scene.places.values():
        ports = (scene.ports[name] for name in place.needs)
        frames = [port.pose for port in ports if port.kind == part.config.fits]
        frames += [Pose()] if place.owner == part.name else []
        found += [(place, frame.locate(place.face.position)) for frame in frames[:1]]
    return found


def open_holes(part: Component, scene: Scene) -> Mesh:
    """A hole for each bolt that goes straight into this part, through no other."""
    bolts = (p for p in places_in(part, scene) if p.fastener.form == "bolt" and not p.needs)
    return join(*(hole(place.fastener.diameter / 2).placed(place.face) for place in bolts))


def bolt_holes(part: Component, scene: Scene, radius: float, sides: int) -> list[Floats]:
    """An outline round each of the `places_through` it."""
    return [circle(sides, radius) + face[:2] for _, face in places_through(part, scene)]


def finished_bolt(across_flats: float) -> Mesh:
    """A bolt that is only scenery: black, and with the paint mark of one that was checked."""
    top = -0.55 * across_flats
    head = cylinder(across_flats / math.sqrt(3), top, 0, BLACK_OXIDE, 6)
    return join(head, cylinder(0.3 * across_flats, top - FLUSH, top, PAINT_MARK, 10))
