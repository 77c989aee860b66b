"""The workshop round the user, with its floor at z = 0. It is also what the chrome reflects."""

import numpy as np

from .finishes import BLUE_PAINT, DARK_PAINT, GREY_PAINT, RED_PAINT, RUBBER, WOOD, Finish, Pattern
from .forging import SIDE_VIEW
from .mesh import Mesh, join
from .solids import ALONG_X, box, cylinder, extruded, lathe, rod, skin, xyz

LEFT, RIGHT, BACK, FRONT, CEILING = -3.2, 2.8, -3.0, 2.6, 3.1

CONCRETE = Finish((0.17, 0.175, 0.18), pattern=Pattern.CONCRETE, tile=2.0)
WALL = Finish((0.6, 0.6, 0.57), pattern=Pattern.BLOCKS, tile=0.8)
DADO = WALL._replace(colour=(0.07, 0.11, 0.17))
PLASTER = Finish((0.55, 0.56, 0.58), glow=0.05)
LAMP = Finish((1.0, 0.98, 0.94), glow=9.0)
DAYLIGHT = Finish((0.75, 0.87, 1.0), glow=2.6)
TOOL = Finish((0.5, 0.52, 0.55))


def room() -> Mesh:
    """Nearer things come first, so that the walls behind them aren't shaded in vain."""
    lamp = box(0.8, 0.08, (CEILING - 0.14, CEILING - 0.08), LAMP)
    lamps = lamp.moved((-1.75, 0.0, 1.75), (-1.95, -0.45, 1.55))
    return join(lamps, _tool_chest(), _tool_wall(), _shelves(), _tyres(), _openings(), _shell())


def _shell() -> Mesh:
    corners = np.array([(LEFT, BACK), (LEFT, FRONT), (RIGHT, FRONT), (RIGHT, BACK)])
    paint = CONCRETE._replace(colour=(0.55, 0.55, 0.5))
    return join(
        *(box((x, x + 0.07), (-2.4, 1.7), (0, 0.002), paint) for x in (-1.5, 1.4)),
        box((-1.5, 1.47), (1.7, 1.77), (0, 0.002), paint),
        box((LEFT, RIGHT), (0, 0.1), (-0.08, 0), GREY_PAINT).moved(0, (-2.0, -0.5, 1.5), CEILING),
        skin(xyz((LEFT, RIGHT), [[BACK], [FRONT]], 0), CONCRETE, closed=False),
        skin(xyz((LEFT, RIGHT), [[FRONT], [BACK]], CEILING), PLASTER, closed=False),
        extruded([(corners, 0), (corners, 1.0)], DADO),
        extruded([(corners, 1.0), (corners, CEILING)], WALL),
    )


def _openings() -> Mesh:
    """A roller door behind the user, and windows on the left."""
    slats = Finish((0.1, 0.11, 0.13), pattern=Pattern.RIBS, tile=0.12)
    frame = box((0, 0.03), (-0.05, 1.65), (1.25, 2.45), DARK_PAINT)
    panes = box((0, 0.04), (0, 0.5), (0, 0.52), DAYLIGHT).moved(0, (0, 0.55, 1.1), (1.3, 1.88))
    return join(
        box((-1.7, 1.5), (BACK, BACK + 0.05), (0, 2.6), slats),
        box((-1.8, 1.6), (BACK, BACK + 0.03), (0, 2.75), DARK_PAINT),
        box((0, 0.8), (0, 0.06), (1.55, 1.95), DAYLIGHT).moved((-1.5, -0.5, 0.5), BACK),
        join(frame, panes).moved(LEFT, (-2.0, 0.3)),
    )


def _tool_chest() -> Mesh:
    gap, handle = box(0.46, (-0.002, 0), (0, 0.008), RUBBER), box(0.44, (-0.02, 0), 0.01, TOOL)
    return join(
        box(0.5, (0, 0.49), (0.13, 1.02), RED_PAINT, 0.012),
        box(0.51, (-0.01, 0.52), (1.02, 1.04), RUBBER),
        join(gap, handle.moved(z=0.065)).moved(z=(0.17, 0.4, 0.57, 0.72, 0.82, 0.92)),
        rod((-0.02, 0.08, 0.06), (0.02, 0.08, 0.06), 0.06, RUBBER).moved(x=(-0.4, 0.4)),
    ).moved(-1.5, FRONT - 0.52)


def _tool_wall() -> Mesh:
    """A long bench under a pegboard of spanners and screwdrivers."""
    pegboard = Finish((0.3, 0.2, 0.11), pattern=Pattern.PEGBOARD, tile=0.04)
    eye = lathe([(0.021, 0), (0.021, 0.006), (0.011, 0.006)], TOOL, 8).placed(SIDE_VIEW)
    y, tools = FRONT - 0.035, []
    for index in range(10):
        x, low = -0.65 + 0.085 * index, 1.72 - 0.018 * index
        tools.append(box(0.008, (-0.005, 0), (low, 1.9), TOOL).moved(x, y))
        tools.append(eye.moved(x, y, (low - 0.015, 1.915)))
    for index in range(7):
        x = 0.4 + 0.08 * index
        tools.append(rod((x, y, 1.8), (x, y, 1.92), 0.015, (RED_PAINT, BLUE_PAINT)[index % 2], 6))
        tools.append(rod((x, y, 1.68 - 0.015 * index), (x, y, 1.8), 0.004, TOOL, 4))
    cupboard = box(0.33, (-0.56, 0), (0.1, 0.86), GREY_PAINT, 0.008)
    handle = box(0.13, (-0.58, -0.56), (0.74, 0.76), TOOL)
    return join(
        *tools,
        join(cupboard, handle).moved((-0.45, 0.23, 0.91), FRONT),
        box((-0.76, 1.22), (FRONT - 0.5, FRONT), (0, 0.1), DARK_PAINT),
        box((-0.82, 1.28), (FRONT - 0.6, FRONT), (0.86, 0.9), WOOD),
        box((-0.8, 1.26), (FRONT - 0.02, FRONT), (1.15, 2.1), pegboard),
    )


def _shelves() -> Mesh:
    face, card = RIGHT - 0.45, Finish((0.36, 0.23, 0.11))
    post = box((0, 0.04), (0, 0.04), (0, 2.0), BLUE_PAINT)
    parts = [post.moved((face, RIGHT - 0.05), (-1.0, 0.2, 1.4))]
    for level, z in enumerate((0.15, 0.7, 1.25, 1.8)):
        parts.append(box((face + 0.005, RIGHT), (-1.0, 1.44), (z, z + 0.035), GREY_PAINT))
        for index in range(level % 2, 5, 1 + level % 3 // 2):
            y, high = -0.9 + 0.46 * index, z + 0.2 + 0.06 * ((index + level) % 3)
            finish = (card, card, RED_PAINT, DARK_PAINT)[(2 * index + level) % 4]
            parts.append(box((face + 0.06, RIGHT - 0.05), (y, y + 0.33), (z + 0.035, high), finish))
    return join(*parts)


def _tyres() -> Mesh:
    """A stack of spares, an oil drum, and an air line along the wall."""
    section = [(0.2, 0.02), (0.28, 0), (0.31, 0.04), (0.31, 0.16), (0.28, 0.2), (0.2, 0.18)]
    tyre = lathe([*section, section[0]], RUBBER._replace(colour=(0.03, 0.03, 0.03)), 18, 1.2)
    return join(
        *(tyre.moved(-2.7 + 0.02 * (n % 2), FRONT - 0.5, 0.2 * n) for n in range(4)),
        cylinder(0.28, 0, 0.88, BLUE_PAINT, 18, 0.015).moved(2.0, FRONT - 0.4),
        cylinder(0.015, LEFT, RIGHT, BLUE_PAINT, 6).placed(ALONG_X).moved(0, FRONT - 0.03, 2.45),
    )
