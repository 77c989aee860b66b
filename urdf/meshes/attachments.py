"""Sockets, extensions and adapters, each with its input mount at the origin and +Z outward."""

import math

from ...models.catalogue.attachments import Attachment, AttachmentKind
from ...models.geometry.pose import Pose
from .finishes import BORE, CHROME, ENGRAVED, STEEL, Finish, Pattern
from .mesh import Mesh, join
from .solids import POINT, ball, circle, lathe, polygon, ring, skin, sweep

SIDES = 24
STAMP_BAND = (0.008, 0.021)  # the satin band that carries a part's size
_FLATS_ON_AXES = Pose().turned(math.pi / 4)


def square_drive(drive: float, finish: Finish) -> Mesh:
    """The male square, from z = 0, with its detent ball."""
    length = 1.15 * drive
    profile = [(drive, 0), (drive, 0.9 * length), (0.8 * drive, length), (0, length)]
    square = sweep(polygon(4, 4), profile, finish, 0.5).placed(_FLATS_ON_AXES)
    return join(square, ball((0, 0.4 * drive, 0.5 * length), 0.19 * drive, CHROME, 8))


def attachment(part: Attachment) -> Mesh:
    radius, (low, high) = part.radius, STAMP_BAND
    back = _recess(4, part.input_drive, radius - 0.001, -1.25 * part.input_drive)
    flipped = Pose(orientation=(1.0, 0.0, 0.0, 0.0)) @ _FLATS_ON_AXES
    grooved = Finish((0.7, 0.7, 0.72), 0.3, 1.0, 0, Pattern.KNURL, 0.002, 48)
    return join(
        back.placed(flipped),
        lathe([(radius - 0.001, 0), (radius, 0.001), (radius, 0.004)], CHROME, SIDES, 0.9),
        lathe([(radius, 0.004), (radius, low)], grooved, SIDES),
        lathe([(radius, low), (radius, high)], ENGRAVED, SIDES),
        _socket_end(part) if part.kind is AttachmentKind.SOCKET else _male_end(part),
    )


def _recess(corners: int, width: float, outer: float, bottom: float) -> Mesh:
    """An end face at z = 0 that looks along +Z, chamfered into a square or hex hole."""
    hole = polygon(corners, SIDES) * width
    mouth = circle(SIDES) * min(0.51 * width / math.cos(math.pi / corners), outer - 0.0002)
    face = [ring(circle(SIDES) * outer, 0), ring(mouth, 0), ring(hole, -0.07 * width)]
    walls = [(width, -0.07 * width), (width, bottom), (POINT, bottom)]
    return join(skin(face, STEEL, 0.3), sweep(polygon(corners, corners), walls, BORE))


def _socket_end(part: Attachment) -> Mesh:
    radius, length, start = part.radius, part.length, STAMP_BAND[1]
    groove = [(radius, start), (radius - 0.0005, start + 0.0007), (radius, start + 0.0014)]
    wall = [*groove, (radius, length - 0.0008), (radius - 0.0004, length)]
    hexagon = _recess(6, (part.across_flats or 0) + 0.0003, radius - 0.0004, -0.026)
    return join(lathe(wall, CHROME, SIDES, 0.5), hexagon.moved((0, 0, length)))


def _male_end(part: Attachment) -> Mesh:
    drive, length, start = part.output_drive or part.input_drive, part.length, STAMP_BAND[1]
    shank, taper = 0.68 * drive, min(0.012, 0.7 * (length - start))
    profile = [
        (part.radius, start),
        (0.9 * part.radius + 0.1 * shank, start + 0.3 * taper),
        (0.15 * part.radius + 0.85 * shank, start + 0.7 * taper),
        (shank, start + taper),
        (shank, length - 0.0006),
        (shank - 0.0006, length),
        (0, length),
    ]
    return join(
        lathe(profile, CHROME, SIDES, 0.9), square_drive(drive, CHROME).moved((0, 0, length))
    )


def phantom_socket(radius: float, length: float) -> Mesh:
    """The plain outline of a socket, to be drawn as a ghost."""
    finish = Finish((1.0, 1.0, 1.0))
    wall = [(0, 0), (radius - 0.001, 0), (radius, 0.001), (radius, length)]
    mouth = [ring(circle(SIDES) * radius, length), ring(polygon(6, SIDES) * 1.4 * radius, length)]
    bore = [(1.4 * radius, length), (1.4 * radius, length / 2), (0, length / 2)]
    return join(lathe(wall, finish, SIDES), skin(mouth, finish), sweep(polygon(6, 6), bore, finish))
