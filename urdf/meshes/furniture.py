"""What stands on the floor, in the world: the bench, the board, the trolley, and legs for the work.

The real floor may be above or below z = 0, so legs run on well below it, and feet are a mesh of
their own that is drawn at the floor's height.
"""

from itertools import pairwise

from ...models.geometry.pose import Vec
from ...models.scene import Scene, room
from .finishes import DARK_PAINT, RED_PAINT, RUBBER, SATIN, WOOD, Finish, Pattern
from .look import Support
from .mesh import Mesh, join
from .solids import box, cylinder, rod

LEG_END = -1.5
MAT = Finish((0.035, 0.04, 0.048), 0.75, pattern=Pattern.WEAVE, tile=0.006)
SLATE = Finish((0.012, 0.016, 0.022), 0.9)
_LEGS = (room.BENCH_X[0] + 0.045, room.BENCH_X[1] - 0.045), (-0.05, 0.75)  # their x and their y
_POSTS = [room.BOARD.apply((side * 0.2, 0.0, -0.03)) for side in (-1, 1)]
_TROLLEY_LEGS = [(low + 0.022, high - 0.022) for low, high in (room.TROLLEY_X, room.TROLLEY_Y)]


def leg(top: Vec, half_width: float, finish: Finish) -> Mesh:
    """A square post, down through the floor."""
    return box(half_width, half_width, (LEG_END, top[2]), finish, 0.2 * half_width).moved(*top[:2])


def base_plate(x: float, y: float, half_width: float, finish: Finish) -> Mesh:
    """Bolted down at its corners."""
    corners = 0.05 - half_width, half_width - 0.05
    bolts = cylinder(0.014, 0, 0.028, SATIN, 6).moved(corners, corners)
    return join(box(half_width, half_width, (0, 0.016), finish, 0.004), bolts).moved(x, y)


def castor() -> Mesh:
    """A small wheel, wide enough to hide the end of a leg."""
    wheel = rod((-0.023, 0, 0.045), (0.023, 0, 0.045), 0.05, RUBBER, 16)
    return join(wheel, box(0.028, 0.024, (0.03, 0.11), SATIN, 0.004))


def furniture(scene: Scene) -> Support:
    pad = cylinder(0.036, 0, 0.014, RUBBER, 12)
    bodies = [_bench(), _tray(), _board()]
    feet = [pad.moved(*_LEGS), *(pad.moved(x, y) for x, y, _ in _POSTS)]
    if room.TROLLEY in scene.furniture:
        bodies.append(_trolley())
        feet.append(castor().moved(*_TROLLEY_LEGS))
    return Support(join(*bodies), join(*feet))


def _inset(span: tuple[float, float], by: float) -> tuple[float, float]:
    return span[0] + by, span[1] - by


def _bench() -> Mesh:
    x, y, under = room.BENCH_X, room.BENCH_Y, room.BENCH_TOP - 0.04
    face, across = x[0] + 0.018, (0, (y[1] - y[0]) / 2 - 0.09)
    drawer = box((0, 0.02), across, (-0.105, -0.012), RED_PAINT, 0.003)
    handle = box((-0.012, 0), across, (-0.03, -0.018), SATIN, 0.002)
    return join(
        box(x, y, (under, room.BENCH_TOP - 0.0006), WOOD, 0.003),
        box(_inset(x, 0.03), _inset(y, 0.04), (under - 0.12, under), DARK_PAINT),
        join(drawer, handle).moved(face, (y[0] + 0.085, sum(y) / 2 + 0.005), under),
        leg((0, 0, under), 0.022, DARK_PAINT).moved(*_LEGS),
    )


def _tray() -> Mesh:
    """Its mat is level with the bench's top, which is what the parts rest on."""
    x, y, top, lip = room.TRAY_X, room.TRAY_Y, room.BENCH_TOP, 0.006
    rim = top - 0.002, top + 0.005
    sides = box(lip / 2, y, rim, RED_PAINT, 0.002).moved(x=_inset(x, -lip / 2))
    ends = box(_inset(x, -lip), lip / 2, rim, RED_PAINT, 0.002).moved(y=_inset(y, -lip / 2))
    return join(box(x, y, (rim[0], top), MAT), sides, ends)


def _board() -> Mesh:
    x, y = room.BOARD_SIZE[0] / 2, room.BOARD_SIZE[1] / 2
    frame = box(x + 0.012, y + 0.012, (-0.018, -0.001), SATIN, 0.003)
    face = box(x, y, (-0.002, 0), SLATE)
    posts = (rod((*post[:2], LEG_END), post, 0.012, DARK_PAINT) for post in _POSTS)
    return join(join(frame, face).placed(room.BOARD), *posts)


def _trolley() -> Mesh:
    """Its drawers face the user. Its mat is as high as the bench."""
    x, y, top = room.TROLLEY_X, room.TROLLEY_Y, room.BENCH_TOP
    right, face, drawers = x[1], x[1] - 0.01, list[Mesh]()
    for high, low in pairwise((top - 0.04, top - 0.11, top - 0.18, top - 0.3)):
        drawer = box((face, right), _inset(y, 0.06), (low + 0.008, high), RED_PAINT, 0.003)
        handle = box((right, right + 0.012), _inset(y, 0.09), (high - 0.02, high - 0.008), SATIN)
        drawers += drawer, handle
    grip = [(end, y[0] - 0.06, top - 0.05) for end in _inset(x, 0.1)]
    return join(
        box(_inset(x, 0.012), _inset(y, 0.012), (top - 0.002, top), MAT),
        box(x, y, (top - 0.032, top - 0.001), RED_PAINT, 0.004),
        *drawers,
        box((x[0] + 0.01, face + 0.002), _inset(y, 0.01), (top - 0.31, top - 0.03), DARK_PAINT),
        rod(grip[0], grip[1], 0.012, SATIN),
        *(rod(end, (end[0], y[0] + 0.02, end[2]), 0.008, SATIN) for end in grip),
        leg((0, 0, top - 0.03), 0.02, RED_PAINT).moved(*_TROLLEY_LEGS),
    )
