"""The window on the barrel that shows the fold.

A click wrench's head has a long tang inside the barrel, whose end tips sideways at the click. One
half of a white line is on that end and the other on the barrel, so the line splits by just as much.
"""

import math

from ...models.config.tool import ToolConfig
from ...models.enums import Mechanism
from ...models.geometry.shapes import ToolShape
from .finishes import BLACK_GLOSS, STEEL, Finish
from .mesh import Mesh
from .solids import box

HALF_LENGTH, HALF_WIDTH, HALF_LINE, SPLIT = 1.4, 0.66, 0.16, 0.4  # in radii of the barrel
LAYER = 0.00015
LINE = Finish((0.85, 0.85, 0.82), 0.6, glow=0.3)
FLAG = Finish((0.0, 0.7, 0.08), 0.6, glow=0.6)  # lies under the tang's half


def witness_span(shape: ToolShape, wrench: ToolConfig, limit: float) -> tuple[float, float]:
    """The window's ends: as far from the hinge as keeps the tang in it, and short of x = `limit`.

    Both are the hinge if there is no click, or the barrel has no room.
    """
    tube, half = shape.tube_radius, HALF_LENGTH * shape.tube_radius
    arm = min(
        SPLIT * tube / max(math.tan(wrench.breakover_angle), 1e-3), (limit - shape.hinge_x) / 2
    )
    if not wrench.has(Mechanism.CLICK) or arm < half + 0.5 * tube:
        return shape.hinge_x, shape.hinge_x
    return shape.hinge_x + arm - half, shape.hinge_x + arm + half


def witness_marks(shape: ToolShape, span: tuple[float, float]) -> tuple[list[Mesh], list[Mesh]]:
    """What goes with the head, and what goes with the barrel."""
    (start, end), tube = span, shape.tube_radius
    if start == end:
        return [], []

    def slab(low: float, high: float, half_width: float, layer: int, finish: Finish) -> Mesh:
        top = shape.axis_z - tube - layer * LAYER
        under = top + LAYER if layer > 2 else shape.axis_z
        return box((low, -half_width * tube, top), (high, half_width * tube, under), finish)

    middle, rim = (start + end) / 2, 0.07 * tube
    return [slab(start + 2 * rim, middle, HALF_LINE, 4, LINE)], [
        slab(start, end, HALF_WIDTH, 1, STEEL),
        slab(start + rim, end - rim, HALF_WIDTH - 0.07, 2, BLACK_GLOSS),
        slab(start + 3 * rim, middle - rim, 0.85 * HALF_LINE, 3, FLAG),
        slab(middle, end - 2 * rim, HALF_LINE, 3, LINE),
    ]
