"""The lift's stick and the brake switch, and the plate on the bench that they stand on."""

from ...models.layout import BENCH_TOP, BRAKE, STICK, STICK_LENGTH
from .finishes import BLACK_GLOSS, CHROME, DARK_PAINT, RUBBER, Finish
from .mesh import Mesh, join
from .solids import ball, box, cylinder, lathe

PLATE_TOP = BENCH_TOP + 0.003
GAITER = 0.021  # its radius
BRAKE_PIVOT = (*BRAKE[:2], PLATE_TOP + 0.004)
YELLOW = Finish((0.8, 0.52, 0.01), 0.35)


def plate() -> Mesh:
    """In the world."""
    x, y, _ = STICK.position
    low, high = (x - 0.064, y - 0.056, BENCH_TOP - 0.001), (x + 0.062, BRAKE[1] + 0.034, PLATE_TOP)
    boss = cylinder(0.009, -0.004, 0.002, CHROME, 6).moved(BRAKE_PIVOT)
    return join(box(low, high, DARK_PAINT, 0.0015), boss)


def stick() -> Mesh:
    """About its pivot, along +Z, with a pleated gaiter and a knob that fills a fist."""
    pleats = [(GAITER * (1 - 0.09 * n) * (0.75 if n % 2 else 1), 0.005 * n) for n in range(1, 9)]
    knob = [(0.007, -0.05), (0.013, -0.045), (0.017, -0.01), (0.018, 0.02), (0.015, 0.036)]
    return join(
        lathe([(0.6 * GAITER, -0.01), (GAITER, 0.002), *pleats, (0.005, 0.044)], RUBBER, 16),
        cylinder(0.005, 0.04, STICK_LENGTH, CHROME, 12),
        lathe([(0, -0.05), *knob], BLACK_GLOSS, 18, 1.2).moved((0, 0, STICK_LENGTH)),
        lathe([knob[-1], (0.01, 0.042), (0, 0.044)], YELLOW, 18, 1.2).moved((0, 0, STICK_LENGTH)),
    )


def brake_lever() -> Mesh:
    """About its pivot, along +Z."""
    length = BRAKE[2] - BRAKE_PIVOT[2]
    return join(cylinder(0.0028, 0, length, CHROME, 10), ball((0, 0, length), 0.0075, YELLOW))
