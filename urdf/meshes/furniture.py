"""The bench, the board and the wheel's stand, in the world.

The real floor may be above or below z = 0, so legs run on well below it, and the feet are a mesh of
their own that is drawn at the floor's height.
"""

import math

from ...models.geometry.pose import Vec, add
from ...models.layout import BENCH_TOP, BENCH_X, BENCH_Y, BOARD, BOARD_SIZE, TRAY_X, TRAY_Y, Layout
from .finishes import BLUE_PAINT, DARK_PAINT, RED_PAINT, RUBBER, SATIN, WOOD, Finish, Pattern
from .mesh import Mesh, join
from .solids import ball, box, cylinder, rod
from .wheel import HUB_DEPTH

LEG_END = -1.5
MAT = Finish((0.035, 0.04, 0.048), 0.75, pattern=Pattern.WEAVE, tile=0.006)
SLATE = Finish((0.012, 0.016, 0.022), 0.9)
_LEGS = [(x, y) for x in (BENCH_X[0] + 0.045, BENCH_X[1] - 0.045) for y in (-0.05, 0.75)]
_POSTS = [BOARD.apply((side * 0.2, 0.0, -0.03)) for side in (-1, 1)]


def furniture(layout: Layout) -> Mesh:
    return join(_bench(), _tray(), _board(), _stand(layout))


def feet(layout: Layout) -> Mesh:
    """With the floor at z = 0."""
    x, y, _ = _column(layout)
    pads = [*_LEGS, *(post[:2] for post in _POSTS)]
    return join(
        box((x - 0.22, y - 0.22, 0), (x + 0.22, y + 0.22, 0.016), BLUE_PAINT, 0.004),
        *(
            cylinder(0.014, 0, 0.028, SATIN, 6).moved((x + dx, y + dy, 0))
            for dx in (-0.17, 0.17)
            for dy in (-0.17, 0.17)
        ),
        *(cylinder(0.036, 0, 0.014, RUBBER, 12).moved((*pad, 0)) for pad in pads),
    )


def _bench() -> Mesh:
    (left, right), (near, far), under = BENCH_X, BENCH_Y, BENCH_TOP - 0.04
    drawers = []
    for start in (near + 0.085, (near + far) / 2 + 0.005):
        end, face = start + (far - near) / 2 - 0.09, left + 0.018
        drawers += [
            box((face, start, under - 0.105), (face + 0.02, end, under - 0.012), RED_PAINT, 0.003),
            box((face - 0.012, start, under - 0.03), (face, end, under - 0.018), SATIN, 0.002),
        ]
    return join(
        box((left, near, under), (right, far, BENCH_TOP - 0.0006), WOOD, 0.003),
        box(
            (left + 0.03, near + 0.04, under - 0.12), (right - 0.03, far - 0.04, under), DARK_PAINT
        ),
        *drawers,
        *(
            box((x - 0.022, y - 0.022, LEG_END), (x + 0.022, y + 0.022, under), DARK_PAINT, 0.004)
            for x, y in _LEGS
        ),
    )


def _tray() -> Mesh:
    """Its mat is level with the bench's top, which is what the parts rest on."""
    (left, right), (near, far), lip = TRAY_X, TRAY_Y, 0.006
    low, high = BENCH_TOP - 0.002, BENCH_TOP + 0.005
    return join(
        box((left, near, low), (right, far, BENCH_TOP), MAT),
        *(box((x, near, low), (x + lip, far, high), RED_PAINT, 0.002) for x in (left - lip, right)),
        *(
            box((left - lip, y, low), (right + lip, y + lip, high), RED_PAINT, 0.002)
            for y in (near - lip, far)
        ),
    )


def _board() -> Mesh:
    x, y = BOARD_SIZE[0] / 2, BOARD_SIZE[1] / 2
    frame = box((-x - 0.012, -y - 0.012, -0.018), (x + 0.012, y + 0.012, -0.001), SATIN, 0.003)
    face = box((-x, -y, -0.002), (x, y, 0), SLATE)
    posts = (rod((*post[:2], LEG_END), post, 0.012, DARK_PAINT) for post in _POSTS)
    return join(join(frame, face).placed(BOARD), *posts)


def _column(layout: Layout) -> Vec:
    """The top of the stand's column: behind the hub, or clear of the tyre if that is beneath it."""
    hub = layout.wheel.apply((0.0, 0.0, HUB_DEPTH))
    x, y, rise = layout.wheel.z_axis
    if rise < 0.05:
        return hub
    if math.hypot(x, y) < 0.01:
        x, y, _ = layout.wheel.apply((0.0, 1.0, 0.0))
        x, y = x - layout.wheel.position[0], y - layout.wheel.position[1]
    reach = rise * (layout.tyre_radius + 0.08) / math.hypot(x, y)
    return add(hub, (x, y, 0.0), reach)


def _stand(layout: Layout) -> Mesh:
    x, y, top = column = _column(layout)
    hub = layout.wheel.apply((0.0, 0.0, HUB_DEPTH))
    post = box((x - 0.04, y - 0.04, LEG_END), (x + 0.04, y + 0.04, top), BLUE_PAINT, 0.008)
    arm = [rod(hub, column, 0.04, BLUE_PAINT)] if column != hub else []
    return join(post, ball(column, 0.058, BLUE_PAINT), *arm)
