"""The workshop round the user, with its floor at z = 0. It is also what the chrome reflects."""

import math

from ...models.geometry.pose import Pose, X, Y, about
from .finishes import BLUE_PAINT, DARK_PAINT, GREY_PAINT, RED_PAINT, RUBBER, WOOD, Finish, Pattern
from .mesh import Mesh, join
from .solids import box, cylinder, lathe, rod, skin

LEFT, RIGHT, BACK, FRONT, CEILING = -3.2, 2.8, -3.0, 2.6, 3.1

CONCRETE = Finish((0.17, 0.175, 0.18), pattern=Pattern.CONCRETE, tile=2.0)
WALL = Finish((0.6, 0.6, 0.57), pattern=Pattern.BLOCKS, tile=0.8)
DADO = WALL._replace(colour=(0.07, 0.11, 0.17))
LAMP = Finish((1.0, 0.98, 0.94), glow=9.0)
DAYLIGHT = Finish((0.75, 0.87, 1.0), glow=2.6)
TOOL = Finish((0.5, 0.52, 0.55))


def room() -> Mesh:
    """Nearer things come first, so that the walls behind them aren't shaded in vain."""
    lamps = [
        box((x - 0.8, y - 0.08, CEILING - 0.14), (x + 0.8, y + 0.08, CEILING - 0.08), LAMP)
        for x in (-1.75, 0.0, 1.75)
        for y in (-1.95, -0.45, 1.55)
    ]
    return join(*lamps, _tool_chest(), _tool_wall(), _shelves(), _tyres(), _openings(), _shell())


def _shell() -> Mesh:
    corners = [(LEFT, BACK), (LEFT, FRONT), (RIGHT, FRONT), (RIGHT, BACK)]

    def walls(low: float, high: float, finish: Finish) -> Mesh:
        return skin([[(x, y, z) for x, y in corners] for z in (low, high)], finish)

    def level(z: float, rows: tuple[float, float], finish: Finish) -> Mesh:
        return skin([[(LEFT, y, z), (RIGHT, y, z)] for y in rows], finish, closed=False)

    paint = CONCRETE._replace(colour=(0.55, 0.55, 0.5))
    return join(
        *(box((x, -2.4, 0), (x + 0.07, 1.7, 0.002), paint) for x in (-1.5, 1.4)),
        box((-1.5, 1.7, 0), (1.47, 1.77, 0.002), paint),
        *(
            box((LEFT, y, CEILING - 0.08), (RIGHT, y + 0.1, CEILING), GREY_PAINT)
            for y in (-2.0, -0.5, 1.5)
        ),
        level(0, (BACK, FRONT), CONCRETE),
        level(CEILING, (FRONT, BACK), Finish((0.55, 0.56, 0.58), glow=0.05)),
        walls(0, 1.0, DADO),
        walls(1.0, CEILING, WALL),
    )


def _openings() -> Mesh:
    """A roller door behind the user, and windows on the left."""
    slats = Finish((0.1, 0.11, 0.13), pattern=Pattern.RIBS, tile=0.12)
    parts = [
        box((-1.7, BACK, 0), (1.5, BACK + 0.05, 2.6), slats),
        box((-1.8, BACK, 0), (1.6, BACK + 0.03, 2.75), DARK_PAINT),
    ]
    for x in (-1.5, -0.5, 0.5):
        parts.append(box((x, BACK, 1.55), (x + 0.8, BACK + 0.06, 1.95), DAYLIGHT))
    for start in (-2.0, 0.3):
        parts.append(box((LEFT, start - 0.05, 1.25), (LEFT + 0.03, start + 1.65, 2.45), DARK_PAINT))
        for y in (start, start + 0.55, start + 1.1):
            parts += [
                box((LEFT, y, z), (LEFT + 0.04, y + 0.5, z + 0.52), DAYLIGHT) for z in (1.3, 1.88)
            ]
    return join(*parts)


def _tool_chest() -> Mesh:
    left, right, face = -2.0, -1.0, FRONT - 0.52
    parts = [box((left, face, 0.13), (right, FRONT - 0.03, 1.02), RED_PAINT, 0.012)]
    parts.append(box((left - 0.01, face - 0.01, 1.02), (right + 0.01, FRONT, 1.04), RUBBER))
    for z in (0.17, 0.4, 0.57, 0.72, 0.82, 0.92):
        parts.append(box((left + 0.04, face - 0.002, z), (right - 0.04, face, z + 0.008), RUBBER))
        parts.append(
            box((left + 0.06, face - 0.02, z + 0.055), (right - 0.06, face, z + 0.075), TOOL)
        )
    for x in (left + 0.08, right - 0.12):
        parts.append(rod((x, face + 0.08, 0.06), (x + 0.04, face + 0.08, 0.06), 0.06, RUBBER))
    return join(*parts)


def _tool_wall() -> Mesh:
    """A long bench under a pegboard of spanners and screwdrivers."""
    pegboard = Finish((0.3, 0.2, 0.11), pattern=Pattern.PEGBOARD, tile=0.04)
    y = FRONT - 0.035
    eye = lathe([(0.011, 0.006), (0.021, 0.006), (0.021, 0)][::-1], TOOL, 8)
    eye = eye.placed(Pose(orientation=about(X, math.pi / 2)))
    parts = []
    for index in range(10):
        x, low = -0.65 + 0.085 * index, 1.72 - 0.018 * index
        parts.append(box((x - 0.008, y - 0.005, low), (x + 0.008, y, 1.9), TOOL))
        parts += [eye.moved((x, y, low - 0.015)), eye.moved((x, y, 1.915))]
    for index in range(7):
        x = 0.4 + 0.08 * index
        parts.append(rod((x, y, 1.8), (x, y, 1.92), 0.015, (RED_PAINT, BLUE_PAINT)[index % 2], 6))
        parts.append(rod((x, y, 1.68 - 0.015 * index), (x, y, 1.8), 0.004, TOOL, 4))
    for x in (-0.78, -0.1, 0.58):
        parts.append(box((x, FRONT - 0.56, 0.1), (x + 0.66, FRONT, 0.86), GREY_PAINT, 0.008))
        parts.append(box((x + 0.2, FRONT - 0.58, 0.74), (x + 0.46, FRONT - 0.56, 0.76), TOOL))
    return join(
        *parts,
        box((-0.76, FRONT - 0.5, 0), (1.22, FRONT, 0.1), DARK_PAINT),
        box((-0.82, FRONT - 0.6, 0.86), (1.28, FRONT, 0.9), WOOD),
        box((-0.8, FRONT - 0.02, 1.15), (1.26, FRONT, 2.1), pegboard),
    )


def _shelves() -> Mesh:
    face, card = RIGHT - 0.45, Finish((0.36, 0.23, 0.11))
    parts = [
        box((x, y, 0), (x + 0.04, y + 0.04, 2.0), BLUE_PAINT)
        for x in (face, RIGHT - 0.05)
        for y in (-1.0, 0.2, 1.4)
    ]
    for level, z in enumerate((0.15, 0.7, 1.25, 1.8)):
        parts.append(box((face + 0.005, -1.0, z), (RIGHT, 1.44, z + 0.035), GREY_PAINT))
        for index in range(level % 2, 5, 1 + level % 3 // 2):
            y, high = -0.9 + 0.46 * index, z + 0.2 + 0.06 * ((index + level) % 3)
            finish = (card, card, RED_PAINT, DARK_PAINT)[(2 * index + level) % 4]
            parts.append(box((face + 0.06, y, z + 0.035), (RIGHT - 0.05, y + 0.33, high), finish))
    return join(*parts)


def _tyres() -> Mesh:
    """A stack of spares, an oil drum, and an air line along the wall."""
    section = [
        (0.2, 0.02),
        (0.28, 0),
        (0.31, 0.04),
        (0.31, 0.16),
        (0.28, 0.2),
        (0.2, 0.18),
        (0.2, 0.02),
    ]
    tyre = lathe(section, RUBBER._replace(colour=(0.03, 0.03, 0.03)), 18, 1.2)
    pipe = cylinder(0.015, LEFT, RIGHT, BLUE_PAINT, 6).placed(
        Pose(orientation=about(Y, math.pi / 2))
    )
    return join(
        *(tyre.moved((-2.7 + 0.02 * (n % 2), FRONT - 0.5, 0.2 * n)) for n in range(4)),
        cylinder(0.28, 0, 0.88, BLUE_PAINT, 18, 0.015).moved((2.0, FRONT - 0.4, 0)),
        pipe.moved((0, FRONT - 0.03, 2.45)),
    )
