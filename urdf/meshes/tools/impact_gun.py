"""A cordless impact gun: hammer case, motor, pistol grip, trigger and battery."""

import math

from ....models.enums import Direction
from ....models.geometry.pose import Pose, Y, about
from ....models.geometry.shapes import ToolShape
from ....models.scene import Tool, size_label
from ....models.state import ToolState
from .. import finishes
from ..finishes import DARK_PAINT, RUBBER, SATIN, Finish
from ..forging import FROM_BEHIND, SIDE_VIEW, loft, square_drive
from ..look import LIGHT_INK, UNMOVED, Handhold, Indicator, Inscription, ToolLook
from ..mesh import Mesh, join
from ..solids import Band, banded, box, cylinder

RADIUS = 0.032  # of the motor's case
FOOT = 0.056  # from the top of the foot to the bottom of the battery
HEEL, TOE = 0.04, 0.066  # how far the battery reaches behind the grip's middle, and ahead of it
TRIGGER_TRAVEL, SWITCH_TRAVEL = 0.006, 0.007
BLADE = [(0.04, 0.028, 0.012), (0.052, 0.024, 0.011), (0.062, 0.024, 0.011), (0.069, 0.027, 0.011)]
CASE = Finish((0.0, 0.17, 0.2), 0.4)
LAMP = Finish((0.0, 0.8, 0.02), glow=1.0)
UNLIT_LAMP = Finish((0.05, 0.06, 0.055), 0.3)
# The motor's case, in shares of its radius and of the way back.
_MOTOR: tuple[Band, ...] = (
    ([(0, 1), (0.76, 1)], finishes.BLACK_GLOSS),
    ([(0.9, 0.99), (0.99, 0.96), (1.01, 0.91)], RUBBER),
    ([(0.99, 0.9), (1, 0.37)], CASE),
    ([(1.03, 0.365), (1.03, 0.33), (0.97, 0.325)], RUBBER),
    ([(0.95, 0.19), (0.84, 0.13), (0.56, 0.085), (0.5, 0.04)], finishes.ALLOY),
    ([(0.44, 0.03), (0, 0.03)], finishes.BLACK_OXIDE),
)


def look(tool: Tool) -> ToolLook:
    shape, powers = tool.shape, len(tool.config.blow_energies)
    back, z = -shape.head_thickness, shape.axis_z
    unlit, lit = zip(*(_lamp(shape, power, powers) for power in range(1, powers + 1)), strict=True)
    body = join(_motor(shape), _pistol_grip(shape), _battery(shape), *unlit)
    button = cylinder(0.0065, -0.003, 0, SATIN, 14, 0.001).moved(shape.length - 0.012, 0, z - HEEL)
    indicators = _trigger(shape), _reverse_switch(shape), Indicator(button, site="power"), *lit
    grip = Handhold((shape.grip_x - 0.009, 0.0, z), (shape.grip_x - 0.005, 0.0, z))
    case = Handhold((0.0, 0.0, 0.75 * back), (0.0, 0.0, 0.3 * back), RADIUS)
    links = {"head": body, "anvil": _anvil(shape)}
    return ToolLook(links, indicators, _lettering(shape), handholds=(grip, case))


def _motor(shape: ToolShape) -> Mesh:
    back = -shape.head_thickness
    bands = [([(r * RADIUS, z * back) for r, z in shares], finish) for shares, finish in _MOTOR]
    vent = box(0.011, RADIUS + 0.0002, (0, 0.0025), finishes.HOLE)
    badge = box(0.009, RADIUS + 0.0004, (0.72 * back, 0.42 * back), DARK_PAINT, 0.001)
    vents = vent.moved(z=[share * back for share in (0.8, 0.835, 0.87)])
    return join(banded(*bands, crease=0.9), badge, vents)


def _pistol_grip(shape: ToolShape) -> Mesh:
    z, foot = shape.axis_z, shape.length - FOOT
    neck = [(0.015, z + 0.004, 0.024, 0.044), (0.034, z + 0.004, 0.02, 0.034)]
    neck += [(0.046, z - 0.001, 0.0165, 0.021), (0.058, z - 0.001, 0.015, 0.018)]
    swell = [(0, 0.0155, 0.0185), (0.3, 0.017, 0.021), (0.7, 0.0168, 0.0205), (1, 0.0155, 0.019)]
    palm = [(0.056 + share * (foot - 0.054), z - 0.001, y, deep) for share, y, deep in swell]
    flare = [(foot - 0.004, z - 0.001, 0.016, 0.0195), (foot + 0.005, z + 0.002, 0.022, 0.03)]
    return join(loft(neck, CASE), loft(palm, RUBBER), loft(flare, CASE))


def _battery(shape: ToolShape) -> Mesh:
    return join(
        box((0.003 - FOOT, -0.027), 0.9 * RADIUS, (-HEEL, TOE - 0.012), CASE, 0.005),
        box((-0.03, 0), RADIUS, (-HEEL, TOE), DARK_PAINT, 0.004),
        box((-0.027, -0.016), 0.012, (TOE - 0.002, TOE + 0.002), CASE, 0.001),  # its latch
    ).moved(shape.length, 0, shape.axis_z)


def _anvil(shape: ToolShape) -> Mesh:
    """A white stripe on its collar shows it turning."""
    radius, start = 0.85 * shape.drive, -0.035 * shape.head_thickness
    return join(
        cylinder(radius, start, 0, finishes.STEEL, 20, 0.0005),
        box((0.6 * radius, radius + 0.0002), 0.0015, (start, 0.0001), finishes.WHITE_PAINT),
        square_drive(shape.drive, finishes.BLACK_OXIDE),
    )


def _trigger(shape: ToolShape) -> Indicator:
    mesh = loft([(x, shape.axis_z + ahead, 0.007, deep) for x, ahead, deep in BLADE], SATIN)
    pulled = Pose((0.0, 0.0, -TRIGGER_TRAVEL))
    return Indicator(mesh, lambda state: pulled if state.running else UNMOVED)


def _reverse_switch(shape: ToolShape) -> Indicator:
    """A slide on the motor's back. With the grip down, it goes right for clockwise."""
    slide = box(0.003, 0.005, (-0.005, 0.002), SATIN, 0.001)
    slide = slide.moved(0.55 * RADIUS, 0, -shape.head_thickness)
    right, left = (Pose((0.0, side * SWITCH_TRAVEL, 0.0)) for side in (-1, 1))

    def place(state: ToolState) -> Pose:
        return right if state.direction is Direction.CLOCKWISE else left

    return Indicator(slide, place, site="selector")


def _lamp(shape: ToolShape, power: int, powers: int) -> tuple[Mesh, Indicator]:
    """One of a row of bars on the heel, each taller than the last: unlit, and lit."""
    pitch, heel, base = 0.042 / powers, shape.axis_z - HEEL, shape.length - 0.033
    left = 0.021 - pitch * (power - 1)
    x, y = (base - 0.014 * power / powers, base), (left - 0.88 * pitch, left - 0.12 * pitch)
    unlit = box(x, y, (heel - 0.0003, heel), UNLIT_LAMP)
    lit = box(x, y, (heel - 0.0006, heel), LAMP)
    return unlit, Indicator(lit, lambda state: UNMOVED if (state.power or 0) >= power else None)


def _lettering(shape: ToolShape) -> tuple[Inscription, ...]:
    """It reads with the grip down."""
    heel = Pose((shape.length - 0.024, 0.0, shape.axis_z - HEEL - 0.0001)) @ FROM_BEHIND
    words = [Inscription("POWER", heel.turned(math.pi / 2), 0.004, LIGHT_INK)]
    for side in (Pose(), Pose(orientation=about(Y, math.pi))):
        facing = (SIDE_VIEW @ side).turned(math.pi / 2 if side == Pose() else -math.pi / 2)
        at = (Pose((0.0, 0.0, -0.57 * shape.head_thickness)) @ facing).advanced(RADIUS + 0.0005)
        words.append(Inscription(size_label(shape.drive), at, 0.008, LIGHT_INK))
    return tuple(words)
