"""Two four-cylinder engines on stands: the bench's, with its sump off, a connecting rod and a
cover; and the cylinder head scene's, with its pistons, a gasket, and a head with its cam.

A `Block`'s deck is at z = 0, with +Z toward the sump, −Y up and the pulleys at the +X end.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ....models.geometry.pose import Pose, X, Y, about, rotate
from ....models.scene import Component, Scene
from ...cad.surface import convex_hull
from .. import finishes
from ..finishes import CAST_ALUMINIUM, DARK_PAINT, FORGED, HOLE, MACHINED, RED_PAINT, STEEL, Finish
from ..forging import FROM_BEHIND, SIDE_VIEW, arc, pear, plate, rounded, slab
from ..furniture import castor, leg
from ..look import LIGHT_INK, Inscription, PartLook, Support
from ..mesh import Floats, Mesh, join
from ..solids import (
    ALONG_X,
    box,
    circle,
    curve,
    cylinder,
    extruded,
    lathe,
    pierced,
    ring,
    rod,
    tube,
)
from .shapes import FLUSH, bolt_holes, finished_bolt, hole, open_holes, places_in

ENGINE_PAINT = Finish((0.03, 0.14, 0.2), 0.45)
BRASS = Finish((0.7, 0.5, 0.16), 0.4, 0.7)
COPPER = Finish((0.45, 0.16, 0.06), 0.5, 0.5)
WALL = 0.022
# A block's wall, in shares: of its depth, and of its half width, with the bulge at each bore.
_FLARE = (0.05, 0.62, 0.18), (0.45, 0.62, 0.18), (0.62, 0.88, 0.08), (0.98, 0.94, 0.03)

# Of the bench's engine.
FACE, FLOOR, DECK = 0.01, 0.12, 0.27  # depths of the sump's rail, the crankcase and the head's face
CRANK = 0.036  # depth of its axis
THROW = 0.046
MAINS = (-0.227, -0.113, 0.0)
MAIN_BOLTS = 0.045  # each side of the crank
CAP_FACE = -0.01
EYE = 0.0235  # radius of the ring round the crankpin, between the bolts
BOLT_INSET = 0.015
BRIGHT = FORGED._replace(colour=(0.42, 0.39, 0.34))
POLISHED = Finish((0.78, 0.79, 0.8), 0.4, 0.6)
GASKET = Finish((0.03, 0.2, 0.08), 0.9)
RUST = Finish((0.2, 0.085, 0.04), 0.8, 0.2)

# Of the cylinder head scene's.
COATING = Finish((0.11, 0.15, 0.2), 0.45, 0.2)
CROWN = Finish((0.3, 0.28, 0.25), 0.6, 0.4)
BOLT_HOLE = 0.0055
SHEET = 0.0012  # the gasket's thickness
CAM, GALLERY = 0.017, 0.04  # depths of the camshaft's axis, and of the floor under the springs


class Block(NamedTuple):
    """Half its length and half its width at the sump's `rail`, and the `pitch` of its bores."""

    end: float
    rail: float
    depth: float
    pitch: float

    @property
    def bores(self) -> list[float]:
        """The x of each."""
        return [self.pitch * (n - 1.5) for n in range(4)]

    @property
    def bore(self) -> float:
        """A radius."""
        return 0.425 * self.pitch

    def casting(self, openings: Sequence[Floats]) -> Mesh:
        """With these `openings` in its deck, an open crankcase, and what is bolted to it."""
        end, rail, depth, pitch = self
        crankcase = rounded(2 * (end - WALL), 2 * (rail - WALL), 0.012)
        plug = lathe([(0.017, -0.01), (0.017, 0), (0.014, 0), (0.013, -0.002), (0, -0.002)], BRASS)
        foot, knee = (0, 0.004 - rail, depth - 0.012), (0, -0.96 * rail, 0.62 * depth)
        top = 0, -0.6 * rail, 0.014
        rib = join(rod(foot, knee, 0.008, ENGINE_PAINT), rod(knee, top, 0.008, ENGINE_PAINT))
        screws = np.linspace(0.03 - end, end - 0.03, 9)
        side = join(
            plug.placed(SIDE_VIEW).moved(self.bores, -0.8 * rail - 0.004, 0.25 * depth),
            hole(0.003).placed(FROM_BEHIND).moved(screws, WALL / 2 - rail, depth),
            rib.moved(x=pitch * np.arange(-2, 3)),
        )
        oil_filter = cylinder(0.036, 0.8 * rail, rail + 0.075, finishes.WHITE_PAINT, 20, 0.008)
        return join(
            pierced(rounded(2 * end - 0.012, 1.64 * rail, 0.02), openings, 0, 0.014, MACHINED),
            pierced(rounded(2 * end, 2 * rail, 0.018), [crankcase], depth - 0.008, depth, MACHINED),
            extruded([(crankcase, depth - 0.008), (crankcase, 0.66 * depth)], ENGINE_PAINT),
            self._walls(),
            self._belt_drive(),
            side.repeated(2),
            oil_filter.placed(SIDE_VIEW).moved(self.bores[0], 0, 0.72 * depth),
        )

    def _walls(self) -> Mesh:
        """They bulge round each cylinder, and flare into the crankcase."""
        x = np.linspace(-1, 1, 81) * (self.end - 0.008)
        bulge, levels = abs(np.sin(np.pi * x / self.pitch)) * (abs(x) < 2 * self.pitch), []
        for z, width, swell in _FLARE:
            side = np.column_stack([x, -self.rail * (width + swell * bulge)])
            levels.append((np.concatenate([side, -side]), z * self.depth))
        return extruded(levels, ENGINE_PAINT)

    def _belt_drive(self) -> Mesh:
        """The timing cover, and a belt from the crank to the water pump and the alternator."""
        # Made about +Z, where x is height above the sump's rail and z is out from the block's end.
        crank, pump, alternator = (0.026, 0.0), (0.68 * self.depth, 0.0), (0.11, -self.rail - 0.05)
        wheels = {crank: 0.05, pump: 0.04, alternator: 0.028}
        rims = np.concatenate([circle(24, size + 0.002) + at for at, size in wheels.items()])
        belt = rims[convex_hull(rims).vertices]
        inner = belt + 0.06 * (belt.mean(axis=0) - belt)
        layers = (belt, 0.02), (belt, 0.032), (inner, 0.032), (inner, 0.02), (belt, 0.02)
        cover = rounded(0.9 * self.depth, 1.1 * self.rail, 0.04) + np.array([0.47 * self.depth, 0])
        windings = cylinder(0.046, -0.075, -0.02, COPPER, 16)
        slats = box((0.044, 0.053), 0.005, (-0.08, -0.015), CAST_ALUMINIUM).repeated(12)
        ends = cylinder(0.054, 0, 0.03, CAST_ALUMINIUM, 20, 0.008).moved(z=(-0.1, -0.025))
        pieces = [
            rod((0.11, -0.7 * self.rail, -0.01), (*alternator, -0.01), 0.016, CAST_ALUMINIUM),
            plate(cover, -0.012, 0.012, 0.008, CAST_ALUMINIUM),
            extruded(layers, finishes.RUBBER),
            join(windings, slats, ends).moved(*alternator),
        ]
        for at, size in wheels.items():
            groove = [(size + 0.005, 0.016), (size, 0.02), (size, 0.032), (size + 0.005, 0.036)]
            face = [(0.7 * size, 0.036), (0.6 * size, 0.028), (0, 0.028)]
            pulley = lathe([(0.01, 0), (0.01, 0.016), *groove, *face], finishes.BLACK_OXIDE)
            pieces.append(join(pulley, cylinder(0.01, 0, 0.038, STEEL, 6)).moved(*at))
        return join(*pieces).placed(ALONG_X).moved(self.end, 0, self.depth)


BLOCK = Block(end=0.28, rail=0.13, depth=DECK - FACE, pitch=0.1133)  # the bench's
HEADLESS = Block(end=0.23, rail=0.1, depth=0.24, pitch=0.092)  # the cylinder head scene's


def toothed(radius: float, teeth: int, depth: float) -> Floats:
    """The outline of a gear."""
    return circle(4 * teeth, np.tile([radius, radius, radius - depth, radius - depth], teeth))


def engine_stand(home: Pose, end: float, depth: float) -> Support:
    """It holds a part by its −X `end`, at this `depth`."""
    x, y, _ = head = home.apply((-end - 0.14, 0.0, depth))
    arms = [
        rod((-0.07, 0.6 * up, 0.6 * deep), (0.01, up, deep), 0.011, STEEL)
        for up in (-0.055, 0.055)
        for deep in (-0.09, 0.09)
    ]
    disc = box((-0.08, -0.066), 0.08, 0.08, RED_PAINT, 0.003)
    pivot = rod((-0.2, 0, 0), (-0.07, 0, 0), 0.036, RED_PAINT, 16)
    holder = join(*arms, disc, pivot).moved(-end, 0, depth).placed(home)
    feet = join(
        box(0.035, 0.33, (0.1, 0.15), RED_PAINT, 0.005),
        box((0, 0.72), 0.03, (0.1, 0.15), RED_PAINT, 0.005),
        *(castor().moved(*at) for at in ((0, -0.29), (0, 0.29), (0.68, 0))),
    )
    along_x, along_y, _ = rotate(home.orientation, X)
    floor = Pose((x, y, 0.0)).turned(math.atan2(along_y, along_x))
    return Support(join(holder, leg(head, 0.032, RED_PAINT)), feet.placed(floor))


def engine_block(part: Component, scene: Scene) -> PartLook:
    """An engine on its side, with the sump off, and the stand that holds it by one end."""
    casting = BLOCK.casting([]).placed(Pose((0.0, 0.0, DECK), about(Y, math.pi))).mirrored()
    mesh = join(
        open_holes(part, scene),
        _main_caps(part, scene),
        _crankshaft(),
        _oil_pump().placed(*(port.pose for port in part.ports.values() if port.kind == "cover")),
        box(BLOCK.end - WALL, BLOCK.rail - WALL, (FLOOR - 0.04, FLOOR), finishes.CAST_IRON),
        casting,
        _top_end(),
    )
    return PartLook(mesh, engine_stand(part.home, BLOCK.end, 0.14))


def _top_end() -> Mesh:
    """The head and its rocker cover, and an exhaust manifold on the upper side."""
    pieces = [
        plate(rounded(0.54, 0.2, 0.02), DECK, DECK + 0.09, 0.005, CAST_ALUMINIUM),
        plate(rounded(0.52, 0.18, 0.04), DECK + 0.08, DECK + 0.15, 0.025, RED_PAINT),
        box(0.22, (-0.108, -0.1), (DECK + 0.02, DECK + 0.075), RUST, 0.003),
    ]
    z, collector = DECK + 0.048, (-0.02, -0.2, DECK - 0.08)
    for x in BLOCK.bores:
        handles = (x, -0.1, z), (x, -0.24, z), (0.15 * x - 0.02, -0.22, z - 0.05), collector
        pieces.append(tube(curve(*handles), 0.019, RUST))
    outlet = join(cylinder(0.034, -0.04, 0.025, RUST, 16, 0.006), hole(0.025).moved(z=-0.046))
    flange = slab(rounded(0.11, 0.07, 0.033), -0.046, -0.036, RUST)
    return join(*pieces, join(outlet, flange).moved(*collector))


def _oil_pump() -> Mesh:
    """About the face that the cover closes, with its gears in the opening and its strainer."""
    gear = slab(toothed(0.02, 10, 0.006), FACE + 0.002, 0.02, FORGED, 0.0003)
    return join(
        pierced(rounded(0.134, 0.094, 0.028), [rounded(0.074, 0.044, 0.021)], FACE, 0.02, MACHINED),
        slab(rounded(0.08, 0.05, 0.01), 0.019, 0.02, HOLE, 0.0001),
        slab(rounded(0.124, 0.11, 0.03), 0.02, FLOOR, CAST_ALUMINIUM, 0.004),
        hole(0.003).moved((BOLT_INSET - 0.065, 0.065 - BOLT_INSET), 0, FACE),
        tube(curve((0, 0.04, 0.04), (0, 0.09, 0.03), (-0.03, 0.08, 0.03)), 0.009, STEEL),
        cylinder(0.024, FACE + 0.004, 0.04, FORGED, 20, 0.005).moved(-0.045, 0.08),
        gear.placed(Pose((-0.016, 0, 0)), Pose((0.016, 0, 0)).turned(0.3)),
    )


def _main_caps(part: Component, scene: Scene) -> Mesh:
    """Where the scene has no bolt of its own, one that is already tight is drawn."""
    own = [place.seat.position for place in places_in(part, scene)]
    cap = slab(rounded(0.028, 2 * MAIN_BOLTS + 0.034, 0.012), CAP_FACE, CRANK, FORGED, 0.002)
    arch = cylinder(0.034, -0.011, 0.011, FORGED, 24, 0.002).placed(ALONG_X).moved(z=0.018)
    web = box(0.012, BLOCK.rail - WALL, (CRANK, FLOOR), finishes.CAST_IRON)
    bolts = (
        finished_bolt(0.015).moved(x, y, CAP_FACE)
        for x, y in product(MAINS, (-MAIN_BOLTS, MAIN_BOLTS))
        if all(abs(x - at[0]) + abs(y - at[1]) > 0.02 for at in own)
    )
    return join(join(cap, arch, web).moved(x=MAINS), *bolts)


def _crankshaft() -> Mesh:
    """One throw is toward the user, for the rod, and the next two are away."""
    shaft = rod((-BLOCK.end - 0.02, 0, 0), (BLOCK.end, 0, 0), 0.02, STEEL, 16)
    pin = cylinder(0.02, -0.03, 0.03, STEEL, 16).moved(x=THROW)
    web = slab(rounded(0.09, 0.054, 0.026), 0, 0.014, FORGED, 0.002).moved(x=0.026)
    weight = slab(rounded(0.062, 0.13, 0.03), 0, 0.014, FORGED, 0.002).moved(x=-0.024)
    throw = join(pin, join(web, weight).moved(z=(-0.036, 0.022))).placed(ALONG_X)
    away = throw.placed(Pose(orientation=about(Y, math.pi)))
    return join(shaft, throw.moved(x=-0.17), away.moved(x=(-0.0565, 0.0565))).moved(z=CRANK)


def connecting_rod(part: Component, scene: Scene) -> PartLook:
    """A rod's big end, cap outward, and the beam that runs from that into its bore."""
    width, height, depth = part.shape.size
    outline, split = rounded(width, height, 0.45 * width), depth / 2
    eye = cylinder(EYE + 0.004, -0.42 * width, 0.42 * width, BRIGHT, 28, 0.002)
    shell = cylinder(EYE - 0.003, -0.52 * width, 0.52 * width, MACHINED, 24)
    mesh = join(
        open_holes(part, scene),
        slab(outline, 0, split - 0.0004, BRIGHT),
        slab(outline * 0.97, split - 0.001, split + 0.001, HOLE, 0.0002),
        slab(outline, split + 0.0004, depth, BRIGHT),
        join(eye, shell).placed(ALONG_X).moved(z=split),
        box(0.3 * width, 0.016, (depth, depth + 0.12), FORGED, 0.003),
    )
    return PartLook(mesh)


def cover(part: Component, scene: Scene) -> PartLook:
    """A finned aluminium cover with a bolt hole at each end."""
    width, height, depth = part.shape.size
    outline, bolts = rounded(width, height, 0.3 * height), width / 2 - BOLT_INSET
    fin = box(0.24 * width, 0.002, (-0.005, 0.001), POLISHED, 0.001)
    through = lathe([(0.0035, depth + FLUSH), (0, depth + FLUSH)], HOLE, 12)
    mesh = join(
        join(hole(0.0035), through).moved(x=(-bolts, bolts)),
        fin.moved(y=0.12 * height * np.arange(-3, 4)),
        slab(outline, 0, depth - 0.001, POLISHED, 0.002),
        slab(outline * 1.01, depth - 0.001, depth, GASKET, 0.0002),
    )
    return PartLook(mesh)


def _openings(part: Component, scene: Scene) -> list[Floats]:
    """The bores, the bolts' holes and the ways for water, which the deck and the gasket share."""
    water = [(x + dx, y) for x in HEADLESS.bores for dx in (-0.017, 0.017) for y in (-0.052, 0.052)]
    return [
        *(circle(36, HEADLESS.bore) + np.array([x, 0]) for x in HEADLESS.bores),
        *bolt_holes(part, scene, BOLT_HOLE, 12),
        *(rounded(0.02, 0.009, 0.004, 3) + at for at in water),
        *(rounded(0.014, 0.04, 0.006, 3) + np.array([x, 0]) for x in (-0.2, 0.2)),
    ]


def cylinder_block(part: Component, scene: Scene) -> PartLook:
    """The outer pistons are at the top of their stroke."""
    deck, size = part.shape.centre[2] - part.shape.half[2], HEADLESS.bore
    pieces = [HEADLESS.casting(_openings(part, scene))]
    for x, z in zip(HEADLESS.bores, (0.003, 0.06, 0.06, 0.003), strict=True):
        crown = [(0, z + 0.005), (0.6 * size, z + 0.005), (0.72 * size, z), (size - 0.001, z)]
        liner = lathe([(size, 0.07), (size, 0.014)], MACHINED, 36)
        gap = lathe([(0, z + 0.006), (size, z + 0.006)], HOLE, 36)
        pieces.append(join(lathe(crown, CROWN, 36, 0.3), gap, liner).moved(x=x))
    jacket = pierced(rounded(0.43, 0.122, 0.004), _openings(part, scene)[:4], 0.0125, 0.013, HOLE)
    sump = plate(rounded(0.44, 0.18, 0.03), -0.02, 0.07, 0.025, DARK_PAINT).moved(z=HEADLESS.depth)
    mesh = join(*pieces, jacket, sump).moved(z=deck)
    return PartLook(mesh, engine_stand(part.home, HEADLESS.end, deck + 0.13))


def head_gasket(part: Component, scene: Scene) -> PartLook:
    """Coated steel, with a bright ring round each bore."""
    width, height, _ = part.shape.size
    sheet = pierced(rounded(width, height, 0.018), _openings(part, scene), 0, SHEET, COATING)
    inner, outer = HEADLESS.bore - 0.0003, HEADLESS.bore + 0.005
    section = [(inner, -FLUSH), (outer, -FLUSH), (outer, SHEET + FLUSH), (inner, SHEET + FLUSH)]
    rings = lathe([*section, section[0]], MACHINED, 36).moved(x=HEADLESS.bores)
    top = Inscription("TOP", Pose((0.046, 0.069, 0.0)) @ FROM_BEHIND, 0.009, LIGHT_INK)
    return PartLook(join(sheet, rings), inscriptions=(top,))


def cylinder_head(part: Component, scene: Scene) -> PartLook:
    """Its cover is off, and nothing stands above the face that the bolts bear on but a sprocket."""
    width, height, depth = part.shape.size
    outline, holes = rounded(width, height, 0.018), bolt_holes(part, scene, BOLT_HOLE, 12)
    bays = [rounded(0.066, 0.13, 0.012) + np.array([x, 0]) for x in HEADLESS.bores]
    sprocket = slab(toothed(0.036, 22, 0.004), 0, 0.007, FORGED, 0.0004)
    nose = join(sprocket, cylinder(0.012, -0.006, 0.012, STEEL, 6)).placed(ALONG_X)
    strokes = zip((0, 3, 1, 2), HEADLESS.bores, strict=True)
    mesh = join(
        pierced(outline, [*bays, *holes], 0, 0.004, MACHINED),
        pierced(outline * (0.99, 0.97), [*bays, *holes], 0.004, GALLERY, CAST_ALUMINIUM),
        pierced(outline, holes, GALLERY, depth, CAST_ALUMINIUM),
        rod((-width / 2, 0, CAM), (width / 2, 0, CAM), 0.011, FORGED, 14),
        nose.moved(width / 2 + 0.003, 0, CAM),
        *(_over_a_cylinder(stroke, height / 2, depth).moved(x=x) for stroke, x in strokes),
    )
    return PartLook(mesh)


def _over_a_cylinder(stroke: int, side: float, depth: float) -> Mesh:
    """Four valves with their springs, rockers and cams, the chamber under them, and its ports."""
    coil = ring(arc((0, 0), 0.011, 0, 4 * math.tau, 41), np.linspace(0.014, GALLERY, 41))
    retainer = cylinder(0.0095, 0.01, 0.014, STEEL, 12, 0.001)
    lobe = plate(pear(0.013, 0.011, 0.006)[::2], -0.005, 0.005, 0.001, STEEL)
    cams = (Pose((0, 0, 0.006 * way)).turned(math.pi / 2 * (stroke + way / 2)) for way in (-1, 1))
    pair = join(
        join(tube(coil, 0.0018, finishes.BLACK_OXIDE, 5), retainer).moved(y=(-0.048, 0.048)),
        box(0.004, 0.016, (0.003, 0.011), FORGED, 0.002).moved(y=(-0.035, 0.035)),
        cylinder(0.013, depth, depth + 2 * FLUSH, MACHINED, 14).moved(y=(-0.016, 0.016)),
        lobe.placed(*cams).placed(ALONG_X).moved(z=CAM),
    )
    port = join(
        slab(rounded(0.08, 0.044, 0.018), 0, 0.003, MACHINED),
        slab(rounded(0.04, 0.03, 0.014), -FLUSH, 0, HOLE, 0.0001),
        hole(0.003).moved(x=(-0.031, 0.031)),
    ).placed(SIDE_VIEW @ FROM_BEHIND)
    return join(
        cylinder(HEADLESS.bore, depth, depth + FLUSH, CROWN, 28),
        pair.moved(x=(-0.017, 0.017)),
        rod((-0.034, 0, 0.009), (0.034, 0, 0.009), 0.005, STEEL).moved(y=(-0.029, 0.029)),
        port.moved(0, -side - 0.002, (GALLERY + depth) / 2).repeated(2),
    )
