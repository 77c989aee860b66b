"""Studs and nuts. A stud's frame is its nut's, when seated; +Z is into the wheel."""

import math

import numpy as np

from ...models.config.fastener import FastenerConfig
from ...models.geometry.shapes import NutShape
from .finishes import BORE, CHROME, FRACTURE, ZINC, Finish
from .mesh import COLOUR, Mesh, join
from .solids import POINT, circle, lathe, polygon, ring, skin

THREAD_DEPTH = 0.6134  # of the pitch, on an ISO or unified bolt
SIDES = 12
STUD = Finish((0.5, 0.48, 0.44), 0.3, 0.85)


def thread(fastener: FastenerConfig, start: float, end: float, finish: Finish) -> Mesh:
    """The true helix between two heights, tapered at `start`. A right-hand thread advances along
    +Z as it turns about +Z."""
    pitch, major = fastener.pitch, fastener.diameter / 2
    minor = major - THREAD_DEPTH * pitch
    steps = np.arange(-2, 2 * math.ceil((end - start) / pitch) + 3)[:, None]
    share = np.linspace(0, 1, SIDES + 1)
    z = start + pitch * (steps / 2 + fastener.tightening_direction.sign * share)
    z = z.clip(start, end)
    radius = np.minimum(np.where(steps % 2, minor, major), minor + (z - start))
    angle = math.tau * share
    rings = np.stack([radius * np.cos(angle), radius * np.sin(angle), z], axis=-1)
    mesh = skin(rings, finish, closed=False)
    height = (np.hypot(*mesh.positions.T[:2]) - minor) / (major - minor)
    mesh.vertices[:, COLOUR] *= 0.12 + 1.3 * height[:, None]  # little light gets to the roots
    return mesh


def stud(fastener: FastenerConfig) -> Mesh:
    nut = NutShape.of(fastener)
    tip = nut.seat_height - nut.stud_length
    minor = fastener.diameter / 2 - THREAD_DEPTH * fastener.pitch
    end = lathe([(0, tip + 0.0003), (0.7 * minor, tip), (minor, tip)], STUD, SIDES)
    return join(end, thread(fastener, tip, nut.seat_height, STUD))


def broken_stud(fastener: FastenerConfig) -> Mesh:
    """A stump, necked down to a dull and ragged break."""
    face, size = NutShape.of(fastener).seat_height, fastener.diameter
    minor = size / 2 - THREAD_DEPTH * fastener.pitch
    neck = face - 0.4 * size
    outline = circle(SIDES)
    ragged = np.random.default_rng(1).uniform(-0.09, 0.09, (3, SIDES)) * size
    lip = neck - size * (0.25 + 0.16 * outline[:, 0]) + ragged[0]
    crater = [
        ring(outline * POINT, neck - 0.12 * size),
        ring(outline * 0.35 * minor, neck - 0.16 * size + ragged[1]),
        ring(outline * 0.6 * minor, neck - 0.14 * size + ragged[2]),
        ring(outline * 0.82 * minor, lip),
        ring(outline * minor, neck),
    ]
    return join(skin(crater, FRACTURE, 0.1), thread(fastener, neck, face, STUD))


def nut(fastener: FastenerConfig) -> Mesh:
    """An open wheel nut: a chamfered hex above its seat."""
    shape = NutShape.of(fastener)
    width, top, foot = shape.across_flats, -shape.hex_height, shape.seat_height
    bore, bulge = 0.51 * fastener.diameter, shape.corner_radius * 1.03
    hexagon = polygon(6, 24) * width
    drop = 0.6 * (np.linalg.norm(hexagon, axis=1) - 0.47 * width)  # a cone cuts the corners
    crown = [ring(circle(24) * bore, top + 0.0008), ring(circle(24) * (bore + 0.0008), top)]
    crown += [ring(circle(24) * 0.47 * width, top), ring(hexagon, top + drop)]
    tip = bore + 0.15 * (bulge - bore)
    seat = {
        "flat": [(bulge, 0.5 * foot), (1.12 * bulge, 0.7 * foot), (1.12 * bulge, foot)],
        "ball": [(bulge, 0.3 * foot), (0.75 * bulge + 0.25 * tip, 0.7 * foot), (tip, foot)],
    }.get(fastener.seat, [(bulge, 0.35 * foot), (tip + 0.001, foot)])
    return join(
        skin(crown, CHROME, 0.3),
        skin([crown[-1], ring(hexagon, 0)], CHROME),
        lathe(
            [(0.45 * width, 0), (bulge - 0.0005, 0), (bulge, 0.0006), *seat, (bore, foot)], ZINC, 18
        ),
        lathe([(bore, foot), (bore, top + 0.0008)], BORE, 12),
    )
