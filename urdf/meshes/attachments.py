"""What goes on a square drive, each with its input mount at the origin and +Z outward."""

import math

from ...models.geometry.pose import Pose
from ...models.scene.attachments import WIND_UP, Attachment, AttachmentKind
from ...models.units import INCH, TORQUE
from . import finishes
from .finishes import CHROME, Finish, Pattern
from .forging import FLATS_ON_AXES, FROM_BEHIND, loft, ring_radius, square_drive, twelve_point_ring
from .look import Inscription, ToolLook, dial_marks
from .mesh import Mesh, join
from .solids import ball, banded, circle, cylinder, extruded, lathe, polygon, rod, skin, sweep

SIDES = 24
STAMP_BAND = (0.008, 0.021)  # the satin band that carries a part's size
CROWFOOT_ARM = (0.0145, 0.0225)  # its two faces, which carry the size
# The highest rating in N·m that each colour stands for. Makers' codes differ; this one is our own.
STICK_COLOURS = {
    70: (0.01, 0.3, 0.04),
    90: (0.01, 0.1, 0.6),
    120: (0.8, 0.16, 0.005),
    150: (0.55, 0.012, 0.01),
    200: (0.2, 0.02, 0.35),
    math.inf: (0.75, 0.75, 0.72),
}
DIAL_RADIUS, DIAL_FACE = 0.045, 0.026  # of an angle gauge; the face looks back at the tool
GROOVED = Finish((0.7, 0.7, 0.72), 0.3, 1.0, 0, Pattern.KNURL, 0.002, 48)


def attachment(part: Attachment) -> Mesh:
    radius, (low, high) = part.radius, STAMP_BAND
    back = _recess(4, part.input_drive, radius - 0.001, -1.25 * part.input_drive)
    back = back.placed(FROM_BEHIND @ FLATS_ON_AXES)
    if part.kind is AttachmentKind.CROWFOOT:
        return join(back, _crowfoot(part))
    far_ends = {
        AttachmentKind.SOCKET: _socket_end,
        AttachmentKind.TORQUE_STICK: _stick_end,
        AttachmentKind.ANGLE_GAUGE: _needle_end,
    }
    lip = [(radius - 0.001, 0), (radius, 0.001), (radius, 0.004)]
    bands = (lip, CHROME), ([(radius, low)], GROOVED), ([(radius, high)], finishes.ENGRAVED)
    return join(back, banded(*bands, crease=0.9), far_ends.get(part.kind, _male_end)(part))


def angle_dial() -> ToolLook:
    """An angle gauge's dial and its reaction arm. Its zero is at −X, where no handle hides it."""
    face = FROM_BEHIND.advanced(0.0001 - DIAL_FACE).turned(math.pi)
    sizes = [(0.9 if n % 15 else 0.84, 0.0004 if n % 30 else 0.0008) for n in range(0, 360, 5)]
    marks = dial_marks(face, DIAL_RADIUS, 0.98, sizes)
    numerals = tuple(
        Inscription(str(n), face.turned(-math.radians(n + 90)) @ Pose((0, 0.034, 0)), 0.0045)
        for n in range(0, 360, 30)
    )
    back, tip = DIAL_FACE + 0.003, (1.5 * DIAL_RADIUS, 0.0, DIAL_FACE + 0.02)
    mesh = join(
        lathe([(0, DIAL_FACE), (DIAL_RADIUS, DIAL_FACE)], finishes.DIAL_PAINT, 48),
        cylinder(DIAL_RADIUS + 0.001, DIAL_FACE + 0.0002, back, finishes.DARK_PAINT, 48),
        rod((0.5 * DIAL_RADIUS, 0.0, back + 0.002), tip, 0.002, finishes.STEEL),
        ball(tip, 0.005, finishes.RUBBER),
    )
    return ToolLook({"dial": mesh}, inscriptions=numerals, graduations=(marks,))


def _needle_end(part: Attachment) -> Mesh:
    """A short extension's end, with a needle along −X that stands just off the dial."""
    z = DIAL_FACE - 0.001
    edges = [[(0.0, side * 0.002, z), (-DIAL_RADIUS, side * 0.0004, z)] for side in (-1, 1)]
    hub = cylinder(part.radius, STAMP_BAND[1], DIAL_FACE, CHROME, SIDES)
    return join(_male_end(part), hub, skin(edges, finishes.NEEDLE_PAINT, closed=False))


def _recess(corners: int, width: float, outer: float, bottom: float) -> Mesh:
    """An end face at z = 0 that looks along +Z, chamfered into a square or hex hole."""
    hole, chamfer = polygon(corners, SIDES) * width, -0.07 * width
    mouth = circle(SIDES, min(0.51 * width / math.cos(math.pi / corners), outer - 0.0002))
    face = extruded([(circle(SIDES, outer), 0), (mouth, 0), (hole, chamfer)], finishes.STEEL, 0.3)
    walls = [(width, chamfer), (width, bottom), (0, bottom)]
    return join(face, sweep(polygon(corners, corners), walls, finishes.BORE))


def _socket_end(part: Attachment) -> Mesh:
    radius, length, start = part.radius, part.length, STAMP_BAND[1]
    groove = [(radius, start), (radius - 0.0005, start + 0.0007), (radius, start + 0.0014)]
    wall = [*groove, (radius, length - 0.0008), (radius - 0.0004, length)]
    hexagon = _recess(6, (part.across_flats or 0) + 0.0003, radius - 0.0004, -0.026)
    return join(lathe(wall, CHROME, SIDES, 0.5), hexagon.moved(z=length))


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
    return join(lathe(profile, CHROME, SIDES, 0.9), square_drive(drive, CHROME).moved(z=length))


def _stick_end(part: Attachment) -> Mesh:
    """Painted, and waisted as thin as a bar of steel must be to twist as this one does."""
    drive, length, start, radius = part.input_drive, part.length, STAMP_BAND[1], part.radius
    stiff = WIND_UP * length  # of a plain extension in 1/2 in drive
    waist = min(0.68 * INCH / 2 * (stiff / max(part.wind_up, 1e-9)) ** 0.25, 0.68 * drive)
    rating = TORQUE.parse(part.stamp)
    paint = Finish(next(colour for most, colour in STICK_COLOURS.items() if rating <= most), 0.3)
    shoulder = 0.78 * drive
    profile = [(radius, start), (radius, start + 0.01), (1.3 * waist, start + 0.022)]
    profile += [(waist, start + 0.034), (waist, length - 0.03), (1.2 * waist, length - 0.021)]
    profile += [(shoulder, length - 0.012), (shoulder, length), (0, length)]
    square = square_drive(drive, finishes.BLACK_OXIDE).moved(z=length)
    return join(lathe(profile, paint, SIDES, 0.9), square)


def _crowfoot(part: Attachment) -> Mesh:
    """A boss for the drive, and a flat arm to a twelve-point ring."""
    (x, _, face), size, radius = part.far_end.position, part.across_flats or 0.0, part.radius
    low, high = CROWFOOT_ARM
    boss = [(radius - 0.001, 0), (radius, 0.001), (radius, face - 0.001), (radius - 0.001, face)]
    middle, half, start = (low + high) / 2, (high - low) / 2, x + 0.64 * size
    arm = [
        (start, middle, 0.62 * ring_radius(size), half),
        (max(start, x / 2) + 0.001, middle, 0.9 * radius, half),
        (-0.4 * radius, middle, 0.9 * radius, half),
    ]
    return join(
        lathe([*boss, (0, face)], CHROME, SIDES, 0.9),
        loft(arm, finishes.SATIN),
        twelve_point_ring(size, low - 0.0015, face, CHROME).moved(x=x),
    )


def phantom_socket(radius: float, length: float) -> Mesh:
    """The plain outline of a socket, to be drawn as a ghost."""
    finish, width = Finish((1.0, 1.0, 1.0)), 1.4 * radius
    wall = lathe([(0, 0), (radius - 0.001, 0), (radius, 0.001), (radius, length)], finish)
    mouth = extruded([(circle(SIDES, radius), length), (polygon(6, SIDES) * width, length)], finish)
    bore = sweep(polygon(6, 6), [(width, length), (width, length / 2), (0, length / 2)], finish)
    return join(wall, mouth, bore)
