"""A stretch gauge: a dial and its plunger on one arm of a C-frame, and an anvil on the other.

The dial faces back along the bolt, toward whoever holds it.
"""

import math
from collections.abc import Iterator

import numpy as np

from ....models.geometry.pose import Pose
from ....models.geometry.shapes import ToolShape
from ....models.scene import Tool
from .. import finishes
from ..finishes import CHROME, DIAL_PAINT, NEEDLE_PAINT, RUBBER, SATIN, STEEL, Finish, Pattern
from ..forging import FROM_BEHIND, SIDE_VIEW, arc, band, on_axis
from ..look import Handhold, Indicator, Inscription, ToolLook, dial_marks, on_dial
from ..mesh import Mesh, join
from ..solids import banded, cylinder, lathe, skin

DIVISIONS = 100  # in a turn of the needle, each of one `dial_step`
COUNTED_TURNS = 10
RADIUS = 0.029  # of the dial's face
COUNTER, COUNTER_RADIUS = (0.0, -0.0098), 0.0052  # the small dial that counts the needle's turns
PLUNGER_TIP, ANVIL_TIP = -0.007, 0.047  # the two ends of a connecting rod's bolt
ANODISED = Finish((0.5, 0.02, 0.02), 0.35, 0.6)
KNURLED = Finish((0.6, 0.6, 0.62), 0.3, 1.0, 0, Pattern.KNURL, 0.003, 36)


def look(tool: Tool) -> ToolLook:
    shape, step_mm = tool.shape, tool.config.dial_step * 1000
    face = Pose((0.0, 0.0, 0.004 - shape.head_thickness)) @ FROM_BEHIND
    counter = face @ Pose((*COUNTER, 0.0))
    knob = cylinder(0.0042, RADIUS, RADIUS + 0.011, KNURLED, 12, 0.0008)
    indicators = (
        _needle(face.advanced(0.0012), 0.95 * RADIUS, DIVISIONS * step_mm),
        _needle(counter.advanced(0.0004), COUNTER_RADIUS, COUNTED_TURNS * DIVISIONS * step_mm),
        Indicator(knob.placed(face.advanced(-0.008).turned(2.3) @ SIDE_VIEW), site="zero"),
    )
    tenth = [(0.8, 0.00055), *((0.9 if n % 2 else 0.85, 0.0003) for n in range(1, 10))]
    marks = (
        dial_marks(face.advanced(0.0001), RADIUS, 0.98, tenth * (DIVISIONS // 10)),
        dial_marks(counter.advanced(0.0001), COUNTER_RADIUS, 1.0, [(0.75, 0.0003)] * COUNTED_TURNS),
    )
    grip = Handhold((shape.grip_x - 0.002, 0.0, shape.axis_z), (shape.grip_x, 0.0, shape.axis_z))
    numerals = tuple(_numerals(face.advanced(0.0001), step_mm))
    links = {"head": join(_frame(shape), _dial_case().placed(face))}
    return ToolLook(links, indicators, numerals, marks, (grip,))


def _frame(shape: ToolShape) -> Mesh:
    top, bottom, bend = shape.axis_z, ANVIL_TIP + 0.02, 0.022

    def outline(offset: float) -> np.ndarray:
        near = arc((0.014, top + bend), bend + offset, -math.pi / 2, 0, 7)
        far = arc((0.014, bottom - bend), bend + offset, 0, math.pi / 2, 7)
        return np.concatenate([[(0, top - offset)], near, far, [(0, bottom + offset)]])

    plunger = [(0, top - 0.02), (0.004, top - 0.02), (0.004, top + 0.02), (0.002, top + 0.02)]
    plunger += [(0.002, PLUNGER_TIP - 0.003), (0, PLUNGER_TIP)]
    anvil = [(0, ANVIL_TIP), (0.003, ANVIL_TIP + 0.004), (0.003, bottom + 0.012)]
    start, end = 0.044, shape.length
    handle = [(0.006, 0.02), (0.006, start), (0.012, start), (0.014, (start + end) / 2)]
    return join(
        band(outline(0.006), outline(-0.006), -0.005, 0.005, ANODISED, False).placed(SIDE_VIEW),
        cylinder(0.008, -0.007, 0.007, ANODISED, 16, 0.001).moved(z=(top, bottom)),
        lathe(plunger, STEEL, 12),
        lathe(anvil, STEEL, 12),
        cylinder(0.007, bottom + 0.01, bottom + 0.018, KNURLED, 14, 0.001),
        on_axis(shape, (handle[:2], SATIN), sides=12),
        on_axis(
            shape, ([*handle[1:], (0.012, end - 0.003), (0, end)], RUBBER), sides=16, crease=0.9
        ),
    )


def _dial_case() -> Mesh:
    """With its face at z = 0, looking along +Z."""
    rim = RADIUS + 0.003
    case = [(0, -0.02), (RADIUS - 0.003, -0.02), (RADIUS + 0.001, -0.016), (RADIUS + 0.001, -0.004)]
    bezel = [(rim, 0.002), (rim - 0.001, 0.003), (RADIUS, 0.003), (RADIUS, 0)]
    bands = ([*case, (rim, -0.004)], CHROME), (bezel, finishes.BLACK_OXIDE), ([(0, 0)], DIAL_PAINT)
    return banded(*bands, sides=32, crease=0.9)


def _needle(pivot: Pose, length: float, mm_a_turn: float) -> Indicator:
    """It points up at zero, and goes clockwise as the bolt stretches."""
    root, tip, rate = 0.018 * length + 0.0003, 0.00015, -math.tau / mm_a_turn
    edges = [[(side * tip, length, 0), (side * root, -0.25 * length, 0)] for side in (-1, 1)]
    hub = cylinder(2 * root, -0.001, 0.0004, NEEDLE_PAINT, 10)
    mesh = join(skin(edges, NEEDLE_PAINT, closed=False), hub)
    return Indicator(mesh, lambda state: pivot.turned(rate * (state.reading_mm or 0.0)))


def _numerals(face: Pose, step_mm: float) -> Iterator[Inscription]:
    places = max(0, -math.floor(math.log10(10 * step_mm) + 1e-9))
    for mark in range(0, DIVISIONS, 10):
        text = f"{mark * step_mm:.{places}f}".removeprefix("0" if places else "") if mark else "0"
        at = Pose((*on_dial(mark / DIVISIONS, 0.66 * RADIUS), 0.0))
        yield Inscription(text, face @ at, 0.003)
    yield Inscription(f"{step_mm:g} mm", face @ Pose((0.0, 0.007, 0.0)), 0.0022)
