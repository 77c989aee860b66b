"""The pipe flange scene's parts, to the sizes of NPS 4 class 150: a weld-neck flange on its pipe,
a spiral-wound gasket and a blind flange."""

import numpy as np

from ....models.geometry.pose import Pose, Z, add
from ....models.scene import Component, Place, Scene
from ..fasteners import nut, stud, thread
from ..finishes import BLUE_PAINT, CAST_IRON, MACHINED, Finish
from ..forging import FROM_BEHIND
from ..furniture import LEG_END, base_plate
from ..look import Inscription, PartLook, Support
from ..mesh import Mesh, join
from ..solids import circle, curve, cylinder, lathe, pierced, tube
from .shapes import bolt_holes, places_in

FORGING = Finish((0.17, 0.185, 0.21), 0.42, 0.4)
WELD = Finish((0.22, 0.2, 0.19), 0.4, 0.7)
GRAPHITE = Finish((0.16, 0.16, 0.17), 0.4, 0.5)
RING_PAINT = Finish((0.7, 0.5, 0.01), 0.5)  # yellow marks windings of 304 steel
BORE, PIPE, HUB, RAISED = 0.0511, 0.0572, 0.0675, 0.0786  # radii
RISE, THICKNESS, NECK = 0.0016, 0.0239, 0.0762  # back from the raised face
BOLT_HOLE = 0.0095
ELBOW = 0.152


def flanged_pipe(part: Component, scene: Scene) -> PartLook:
    """With the rest of each stud, and the nut on its far end. The pipe turns down to the floor."""
    face, length = part.shape.centre[2] - part.shape.half[2], part.shape.size[2]
    hub = [(HUB + 0.006, THICKNESS), (HUB, THICKNESS + 0.006), (PIPE, NECK - 0.012), (PIPE, NECK)]
    flange = join(
        _disc(part, scene, RISE, THICKNESS, BORE + 0.001),
        _grooved(BORE, RAISED, 0.0, MACHINED),
        lathe([(RAISED, 0), (RAISED, RISE)], MACHINED, 48),
        lathe([(0, length), (BORE, length), (BORE, 0)], CAST_IRON, 48),
        lathe(hub, FORGING, 48, 1.0),
        lathe([(PIPE, NECK), (PIPE, length)], BLUE_PAINT, 32),
        _weld().moved(z=NECK),
    )
    studs = (_far_end(place, face + THICKNESS) for place in places_in(part, scene))
    return PartLook(join(flange.moved(z=face), *studs), _riser(part.home.advanced(face + length)))


def _far_end(place: Place, back: float) -> Mesh:
    """From the face of the work to just past a nut whose seat is at `back`."""
    fastener, seat = place.fastener, back + place.head.seat_height
    tail = join(nut(fastener), stud(fastener)).placed(FROM_BEHIND).moved(z=seat)
    return join(thread(fastener, -0.002, back - THICKNESS / 2), tail).placed(place.face)


def _riser(start: Pose) -> Support:
    x, y, _ = corner = start.advanced(ELBOW).position
    end = add(corner, Z, -ELBOW)
    bend = tube(curve(start.advanced(-0.01).position, corner, end), PIPE, BLUE_PAINT, 32)
    down = cylinder(PIPE, LEG_END, end[2] + 0.002, BLUE_PAINT, 32).moved(x, y)
    pipe = join(bend, down, _weld().placed(start, Pose(end)))
    return Support(pipe, base_plate(x, y, 0.16, BLUE_PAINT))


def _weld() -> Mesh:
    foot, crest = PIPE - 0.001, PIPE + 0.002
    return lathe([(foot, -0.007), (crest, -0.003), (crest, 0.003), (foot, 0.007)], WELD, 32, 1.0)


def _disc(part: Component, scene: Scene, front: float, back: float, bore: float = 0.0) -> Mesh:
    """Drilled for the studs, with a chamfered rim."""
    holes = bolt_holes(part, scene, BOLT_HOLE, 20) + ([circle(48, bore)] if bore else [])
    outer, edge = part.shape.half[0], 0.0015
    rim = [(outer - edge, front), (outer, front + edge), (outer, back - edge), (outer - edge, back)]
    plate = pierced(circle(64) * (outer - edge), holes, front, back, FORGING)
    return join(plate, lathe(rim, FORGING, 64, 0.5))


def _grooved(inner: float, outer: float, z: float, finish: Finish) -> Mesh:
    """A ring of fine concentric ridges that faces −Z."""
    radii = np.linspace(inner, outer, 17)
    return lathe([(r, z + 0.00025 * (n % 2)) for n, r in enumerate(radii)], finish, 48, 0.1)


def spiral_gasket(part: Component, scene: Scene) -> PartLook:
    """Windings of steel and graphite, between a thinner inner ring and a painted centring ring."""
    outer, _, middle = part.shape.half
    sealing = part.config.gasket.diameters if part.config.gasket else None
    first, last = (each / 2 for each in sealing or (1.45 * outer, 1.7 * outer))
    bore, thin = 0.84 * first, -0.7 * middle
    edges = [(bore, 0), (bore, thin)], [(first, 0), (first, -middle)], [(last, -middle), (last, 0)]
    half = join(
        lathe([(bore, thin), (first, thin), (first, 0)], MACHINED, 48),
        lathe([(last, thin), (outer, thin), (outer, 0)], RING_PAINT, 48),
        *(lathe(each, GRAPHITE, 48) for each in edges),
        _grooved(first, last, -middle, GRAPHITE),
    )
    return PartLook(join(half, half.placed(FROM_BEHIND)).moved(z=middle))


def blind_flange(part: Component, scene: Scene) -> PartLook:
    """Its raised face is toward the gasket."""
    back = part.shape.size[2]
    raised = lathe([(RAISED, back - RISE), (RAISED, back), (0, back)], MACHINED, 48)
    stamp = Inscription("NPS 4   CLASS 150   RF   A105", FROM_BEHIND, 0.007, ring=0.052)
    return PartLook(join(_disc(part, scene, 0, back - RISE), raised), inscriptions=(stamp,))
