"""The bench's panel and its moving pieces, in the panel's frame or about each piece's pivot."""

from ...models.layout import DIAL, DIAL_RADIUS, OIL_LEVER, OIL_TRAVEL, PANEL_SIZE, TOGGLES
from .finishes import CHROME, DARK_PAINT, GREY_PAINT, HOLE, RED_PAINT, WHITE_PAINT, Finish
from .mesh import Mesh, join
from .solids import ball, box, cylinder, lathe, skin

DIAL_FACE = 0.001
COVER_FACE = 0.011
TOGGLE_RADIUS = 0.015


def panel() -> Mesh:
    x, y, slot = PANEL_SIZE[0] / 2, PANEL_SIZE[1] / 2, OIL_TRAVEL / 2 + 0.005
    face = lathe([(DIAL_RADIUS, DIAL_FACE), (0, DIAL_FACE)], WHITE_PAINT._replace(glow=0.4), 40)
    return join(
        face.moved(DIAL),
        box((-0.003, -slot, 0), (0.003, slot, 0.0005), HOLE).moved((*OIL_LEVER[:2], 0)),
        box((-x, -y, -0.025), (x, y, 0), DARK_PAINT, 0.004),
        box((-0.1, -0.04, -0.13), (0.1, 0.0, -0.025), GREY_PAINT, 0.003),
    )


def panel_trim() -> Mesh:
    """The chrome round the dial and the toggles."""
    radius = DIAL_RADIUS
    bezel = [(radius + 0.005, 0), (radius + 0.004, 0.006), (radius + 0.001, 0.007), (radius, 0)]
    collar = cylinder(TOGGLE_RADIUS + 0.003, -0.002, 0.004, CHROME, 24, 0.0015)
    collars = (collar.moved((*place[:2], 0)) for place in TOGGLES.values())
    return join(lathe(bezel, CHROME, 40, 1.5).moved(DIAL), *collars)


def needle() -> Mesh:
    """It points along +Y."""
    tip, z = 0.86 * DIAL_RADIUS, DIAL_FACE + 0.002
    blade = [[(-half, y, z), (half, y, z)] for half, y in ((0.002, -0.012), (0.0005, tip))]
    red = Finish((0.7, 0.01, 0.01), glow=0.2)
    return join(skin(blade, red, closed=False), cylinder(0.0045, 0, z + 0.002, DARK_PAINT, 14))


def dial_cover() -> Mesh:
    return cylinder(DIAL_RADIUS + 0.006, 0, COVER_FACE, GREY_PAINT, 40, 0.002)


def oil_knob() -> Mesh:
    """About the middle of the knob."""
    return join(
        ball((0, 0, 0), 0.01, RED_PAINT, 16), cylinder(0.0025, -OIL_LEVER[2], 0, CHROME, 10)
    )


def toggle(name: str) -> Mesh:
    """A round button, about the middle of its top."""
    finish = RED_PAINT if name == "reset" else Finish((0.03, 0.16, 0.5), 0.3)
    return cylinder(TOGGLE_RADIUS, -TOGGLES[name][2], 0, finish, 24, 0.003)
