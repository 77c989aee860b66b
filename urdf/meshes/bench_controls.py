"""The bench's panel, the lift's stick and the brake switch.

The panel is in its own frame, and each moving piece is about its pivot.
"""

from collections.abc import Iterable

from ...models.geometry.pose import Pose, Vec
from ...models.scene import room
from . import finishes
from .finishes import CHROME, DARK_PAINT, GREY_PAINT, RED_PAINT, Finish
from .furniture import base_plate, leg
from .look import Support
from .mesh import Mesh, join
from .solids import ball, banded, box, cylinder, lathe, skin, xyz

DIAL_FACE = 0.001
COVER_FACE = 0.011
TOGGLE_RADIUS = 0.015
PLATE_TOP = room.BENCH_TOP + 0.003
GAITER = 0.021  # its radius
BRAKE_PIVOT = (*room.BRAKE[:2], PLATE_TOP + 0.004)
YELLOW = Finish((0.8, 0.52, 0.01), 0.35)


def panel() -> Mesh:
    x, y, slot = room.PANEL_SIZE[0] / 2, room.PANEL_SIZE[1] / 2, room.OIL_TRAVEL / 2 + 0.005
    face = [(room.DIAL_RADIUS, DIAL_FACE), (0, DIAL_FACE)]
    return join(
        lathe(face, finishes.WHITE_PAINT._replace(glow=0.4), 40).moved(*room.DIAL),
        box(0.003, slot, (0, 0.0005), finishes.HOLE).moved(*room.OIL_LEVER[:2]),
        box(x, y, (-0.025, 0), DARK_PAINT, 0.004),
        box(0.1, (-0.04, 0.0), (-0.13, -0.025), GREY_PAINT, 0.003),
    )


def screen_on_post(width: float, height: float, face: Pose) -> Support:
    """`face` is its middle, with +Z out of it and +Y up."""
    x, y, top = width / 2, height / 2, face.apply((0.0, 0.0, -0.037))
    screen = box(x, y, (-0.025, 0), DARK_PAINT, 0.004).placed(face)
    return Support(join(screen, leg(top, 0.012, GREY_PAINT)), base_plate(*top[:2], 0.1, GREY_PAINT))


def panel_trim(toggles: Iterable[Vec]) -> Mesh:
    """The chrome round the dial and the toggles."""
    radius = room.DIAL_RADIUS
    bezel = [(radius + 0.005, 0), (radius + 0.004, 0.006), (radius + 0.001, 0.007), (radius, 0)]
    collar = cylinder(TOGGLE_RADIUS + 0.003, -0.002, 0.004, CHROME, 24, 0.0015)
    collars = (collar.moved(*place[:2]) for place in toggles)
    return join(lathe(bezel, CHROME, 40, 1.5).moved(*room.DIAL), *collars)


def needle() -> Mesh:
    """The dial's needle, pointing along +Y."""
    tip, z = 0.86 * room.DIAL_RADIUS, DIAL_FACE + 0.002
    blade = [xyz((-0.002, 0.002), -0.012, z), xyz((-0.0005, 0.0005), tip, z)]
    red = Finish((0.7, 0.01, 0.01), glow=0.2)
    return join(skin(blade, red, closed=False), cylinder(0.0045, 0, z + 0.002, DARK_PAINT, 14))


def dial_cover() -> Mesh:
    return cylinder(room.DIAL_RADIUS + 0.006, 0, COVER_FACE, GREY_PAINT, 40, 0.002)


def oil_knob() -> Mesh:
    """The oil lever, about the middle of its knob."""
    stem = cylinder(0.0025, -room.OIL_LEVER[2], 0, CHROME, 10)
    return join(ball((0, 0, 0), 0.01, RED_PAINT, 16), stem)


def toggle(name: str) -> Mesh:
    """A round button, about the middle of its top."""
    colours = {"mode": Finish((0.03, 0.16, 0.5), 0.3), "test": Finish((0.8, 0.5, 0.02), 0.3)}
    finish = colours.get(name, RED_PAINT)
    return cylinder(TOGGLE_RADIUS, -room.TOGGLES[name][2], 0, finish, 24, 0.003)


def stick_plate() -> Mesh:
    """What the stick and the brake switch stand on, in the world."""
    x, y, _ = room.STICK.position
    spans = (x - 0.064, x + 0.062), (y - 0.056, room.BRAKE[1] + 0.034)
    plate = box(*spans, (room.BENCH_TOP - 0.001, PLATE_TOP), DARK_PAINT, 0.0015)
    return join(plate, cylinder(0.009, -0.004, 0.002, CHROME, 6).moved(*BRAKE_PIVOT))


def stick() -> Mesh:
    """The lift's stick, up +Z from its pivot, with a gaiter and a knob that fills a fist."""
    pleats = [(GAITER * (1 - 0.09 * n) * (0.75 if n % 2 else 1), 0.005 * n) for n in range(1, 9)]
    gaiter = [(0.6 * GAITER, -0.01), (GAITER, 0.002), *pleats, (0.005, 0.044)]
    knob = [(0, -0.05), (0.007, -0.05), (0.013, -0.045), (0.017, -0.01), (0.018, 0.02)]
    bands = ([*knob, (0.015, 0.036)], finishes.BLACK_GLOSS), ([(0.01, 0.042), (0, 0.044)], YELLOW)
    return join(
        lathe(gaiter, finishes.RUBBER, 16),
        cylinder(0.005, 0.04, room.STICK_LENGTH, CHROME, 12),
        banded(*bands, sides=18, crease=1.2).moved(z=room.STICK_LENGTH),
    )


def brake_lever() -> Mesh:
    """The brake's switch, up +Z from its pivot."""
    length = room.BRAKE[2] - BRAKE_PIVOT[2]
    return join(cylinder(0.0028, 0, length, CHROME, 10), ball((0, 0, length), 0.0075, YELLOW))
