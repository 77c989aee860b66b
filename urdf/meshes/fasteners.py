"""Studs, nuts and bolts. A stud's frame is its nut's, when seated; +Z is into the work."""

import math
from enum import IntEnum, auto
from itertools import pairwise

import numpy as np

from ...models.config.fastener import FastenerConfig
from ...models.geometry.pose import Pose, X, about
from ...models.geometry.shapes import NutShape
from .finishes import BORE, CHROME, FRACTURE, ZINC, Finish
from .forging import FROM_BEHIND
from .mesh import COLOUR, Mesh, join
from .solids import POINT, Profile, circle, cylinder, extruded, lathe, polygon, rod, skin, xyz

THREAD_DEPTH = 0.6134  # of the pitch, on an ISO or unified bolt
SIDES = 12
STUD = Finish((0.5, 0.48, 0.44), 0.3, 0.85)
TORN = Finish((0.9, 0.86, 0.78), 0.55, 0.4)
ENGAGED, THREADED = 0.6, 3.0  # diameters of a bolt: beyond its free length, and with a thread
ASKEW = math.radians(9)


class Damage(IntEnum):
    """What can be seen to be wrong with a stud or a bolt."""

    NONE = auto()
    CROSSED = auto()
    BROKEN = auto()


def _core(fastener: FastenerConfig) -> float:
    """The radius at the roots of its thread."""
    return fastener.diameter / 2 - THREAD_DEPTH * fastener.pitch


def thread(fastener: FastenerConfig, start: float, end: float) -> Mesh:
    """The true helix between two heights, tapered at `start`. A right-hand thread advances along
    +Z as it turns about +Z."""
    pitch, major, minor = fastener.pitch, fastener.diameter / 2, _core(fastener)
    steps = np.arange(-2, 2 * math.ceil((end - start) / pitch) + 3)[:, None]
    share = np.linspace(0, 1, SIDES + 1)
    z = (start + pitch * (steps / 2 + fastener.tightening_direction.sign * share)).clip(start, end)
    radius = np.minimum(np.where(steps % 2, minor, major), minor + (z - start))
    angle = math.tau * share
    mesh = skin(xyz(radius * np.cos(angle), radius * np.sin(angle), z), STUD, closed=False)
    height = (np.hypot(*mesh.positions.T[:2]) - minor) / (major - minor)
    mesh.vertices[:, COLOUR] *= 0.12 + 1.3 * height[:, None]  # little light gets to the roots
    return mesh


def stud(fastener: FastenerConfig, damage: Damage = Damage.NONE) -> Mesh:
    """What stands out of the face."""
    shape = NutShape.of(fastener)
    face, tip = shape.seat_height, shape.seat_height - shape.stud_length
    if damage is Damage.BROKEN:
        return _stump(fastener, face, 0.4 * fastener.diameter)
    return _shank(fastener, tip, face, damage)


def bolt(fastener: FastenerConfig, damage: Damage = Damage.NONE) -> Mesh:
    """A flanged hex head. A long shank is plain but for its end."""
    shape, size = NutShape.of(fastener), fastener.diameter
    width, top, foot = shape.across_flats, -shape.hex_height, shape.seat_height
    flange = 1.08 * shape.corner_radius
    head = join(
        lathe([(0, top + 0.0004), (0.36 * width, top + 0.0004), (0.4 * width, top)], ZINC),
        _hexagon(shape, [(0.4 * width, top)], ZINC),
        lathe([(0.45 * width, 0), (flange, 0.5 * foot), (flange, foot), (0, foot)], ZINC, 18),
    )
    # The shank is made as a stud is, with its end toward −Z, and then turned over.
    length = fastener.length + ENGAGED * size
    plain = max(length - THREADED * size, 0.0)
    if damage is Damage.BROKEN:
        plain = min(plain, 0.4 * length)
        end = _stump(fastener, -plain, 0.5 * size)
    else:
        end = _shank(fastener, -length, -plain, damage)
    shank = join(end, cylinder(size / 2, -plain, 0.001, STUD, SIDES))
    return join(head, shank.placed(FROM_BEHIND).moved(z=foot))


def askew(head: Mesh, fastener: FastenerConfig) -> Mesh:
    """A nut or a bolt that doesn't sit square, since its thread is crossed or its shank broken."""
    lift = NutShape.of(fastener).corner_radius * math.sin(ASKEW)
    return head.placed(Pose((0.0, 0.0, -lift), about(X, ASKEW)))


def swarf(fastener: FastenerConfig) -> Mesh:
    """The coil of metal that a stripped hole gives up, about the fastener's frame."""
    shape, turns = NutShape.of(fastener), np.linspace(0, 1.6 * math.tau, 30)
    radii = shape.corner_radius * (1.0 + 0.09 * turns)
    heights = shape.seat_height - 0.0003 * turns * (1.5 + np.sin(3 * turns))
    points = xyz(radii * np.cos(turns), radii * np.sin(turns), heights)
    return join(*(rod(tuple(a), tuple(b), 0.0006, TORN, 4) for a, b in pairwise(points)))


def _shank(fastener: FastenerConfig, tip: float, root: float, damage: Damage) -> Mesh:
    minor = _core(fastener)
    end = lathe([(0, tip + 0.0003), (0.7 * minor, tip), (minor, tip)], STUD, SIDES)
    if damage is not Damage.CROSSED:
        return join(end, thread(fastener, tip, root))
    # Its crests are smeared over, bright and ragged.
    heights = np.linspace(tip, tip + 0.7 * (root - tip), 9)
    radii = np.random.default_rng(2).uniform(0.8, 1.06, (9, SIDES)) * fastener.diameter / 2
    radii[0] = minor
    levels = [(circle(SIDES, each), z) for each, z in zip(radii, heights, strict=True)]
    return join(end, extruded(levels, TORN, 0.1), thread(fastener, heights[-2], root))


def _stump(fastener: FastenerConfig, root: float, length: float) -> Mesh:
    """Necked down to a dull and ragged break."""
    size, neck, core = fastener.diameter, root - length, circle(SIDES, _core(fastener))
    ragged = np.random.default_rng(1).uniform(-0.09, 0.09, (3, SIDES))
    lip = ragged[0] - 0.25 - 0.16 * circle(SIDES)[:, 0]
    crater = [(0.35, ragged[1] - 0.16), (0.6, ragged[2] - 0.14), (0.82, lip), (1.0, 0.0)]
    levels = [(core * share, neck + size * rise) for share, rise in crater]
    levels.insert(0, (circle(SIDES, POINT), neck - 0.12 * size))
    return join(extruded(levels, FRACTURE, 0.1), thread(fastener, neck, root))


def _hexagon(shape: NutShape, middle: Profile, finish: Finish) -> Mesh:
    """The flats and their chamfered crown, outside a profile."""
    width, top = shape.across_flats, -shape.hex_height
    outline = polygon(6, 24) * width
    edge = outline, top + 0.6 * (np.linalg.norm(outline, axis=1) - 0.47 * width)  # cut by a cone
    crown = [(circle(24, radius), z) for radius, z in (*middle, (0.47 * width, top))]
    return join(extruded([*crown, edge], finish, 0.3), extruded([edge, (outline, 0)], finish))


def nut(fastener: FastenerConfig) -> Mesh:
    """An open nut: a chamfered hex above its seat, which is a flange if it is flat."""
    shape = NutShape.of(fastener)
    width, top, foot = shape.across_flats, -shape.hex_height, shape.seat_height
    bore, bulge = 0.51 * fastener.diameter, shape.corner_radius * 1.03
    mouth, tip = [(bore, top + 0.0008), (bore + 0.0008, top)], bore + 0.15 * (bulge - bore)
    seat = {
        "flat": [(bulge, 0.5 * foot), (1.12 * bulge, 0.7 * foot), (1.12 * bulge, foot)],
        "ball": [(bulge, 0.3 * foot), (0.75 * bulge + 0.25 * tip, 0.7 * foot), (tip, foot)],
    }.get(fastener.seat, [(bulge, 0.35 * foot), (tip + 0.001, foot)])
    skirt = [(0.45 * width, 0), (bulge - 0.0005, 0), (bulge, 0.0006), *seat, (bore, foot)]
    hexagon = _hexagon(shape, mouth, ZINC if fastener.seat == "flat" else CHROME)
    return join(hexagon, lathe(skirt, ZINC, 18), lathe([(bore, foot), mouth[0]], BORE, 12))
