"""A click-type torque wrench: its five links, its grip's mark, its lock ring and its window.

The head has a long tang inside the barrel, whose end tips sideways at the click. In the window, one
half of a white line is on that end and the other on the barrel, so the line splits by just as much.
"""

import math

import numpy as np

from ....models.config.tool import ToolConfig
from ....models.geometry.pose import Pose
from ....models.geometry.shapes import ToolShape
from ....models.scene import Tool
from ....models.state import ToolState
from .. import finishes
from ..finishes import BLACK_OXIDE, CHROME, ENGRAVED, HOLE, STEEL, Finish, Pattern
from ..forging import anvil, arc, moulded_grip, on_axis, pear
from ..look import UNMOVED, Indicator, ToolLook
from ..mesh import Floats, Mesh, join
from ..solids import POINT, box, circle, cylinder, ring, skin, sweep

NOSE = 0.017  # the smooth front of the collar, which carries the vernier
SLEEVE = 0.084  # the satin length of barrel, beyond the collar's travel, that carries the scale
INLAY = 0.0002  # how far the plate on the back of the head stands out
KNURL_PITCH = 0.0019
RING_TRAVEL = 0.006  # by which the lock ring stands out when it is free
GRIP_MARK = Finish((0.6, 0.012, 0.01), 0.4, glow=0.15)
UNLOCKED = Finish((0.9, 0.9, 0.85), 0.5, glow=0.3)
HALF_LENGTH, HALF_WIDTH, HALF_LINE, SPLIT = 1.4, 0.66, 0.16, 0.4  # the window's, in barrel radii
LAYER = 0.00015
LINE = Finish((0.85, 0.85, 0.82), 0.6, glow=0.3)
FLAG = Finish((0.0, 0.7, 0.08), 0.6, glow=0.6)  # lies under the tang's half


def collar_travel(wrench: ToolConfig) -> float:
    notches = (wrench.maximum_torque - wrench.minimum_torque) / wrench.torque_per_notch
    return notches / wrench.notches_per_revolution * wrench.axial_travel_per_revolution


def nose_radii(shape: ToolShape) -> tuple[float, float]:
    """At the collar's edge, and where the nose meets the knurling."""
    return shape.tube_radius + 0.0007, shape.collar_radius - 0.0004


def barrel_mouth(shape: ToolShape) -> float:
    """Just short of the hinge; or clear of the head, if the hinge is inside that."""
    clear = min(1.6 * shape.head_radius, 0.2 * shape.length)
    return max(shape.hinge_x - 0.8 * shape.tube_radius, clear)


def sleeve_start(shape: ToolShape, wrench: ToolConfig) -> float:
    earliest = barrel_mouth(shape) + 1.8 * shape.tube_radius
    return max(shape.collar_x - collar_travel(wrench) - SLEEVE, earliest)


def look(tool: Tool) -> ToolLook:
    wrench, shape = tool.config, tool.shape
    tang, window = _window(shape, window_span(tool))
    handle = join(_barrel(tool), *window, _grip_mark(shape)) if tool.clicks else _shank(shape)
    links = {
        "head": join(_head(shape), *tang),
        "anvil": anvil(shape, 0.1 * shape.head_radius, 24),
        "selector": _selector(shape),
        "handle": handle,
        "collar": _collar(shape) if tool.has_collar else moulded_grip(shape, finishes.RUBBER),
    }
    has_ring = wrench.lock_ring and tool.has_collar
    return ToolLook(links, (_lock_ring(shape),) if has_ring else ())


def _head(shape: ToolShape) -> Mesh:
    radius, back, tube = shape.head_radius, -shape.head_thickness, shape.tube_radius
    front, edge = -0.05 * radius, 0.14 * radius

    def layer(inset: float, z: float) -> Floats:
        return ring(pear(radius - inset, 0.8 * radius, 0.66 * radius - inset), z)

    rounding = edge - arc((0, 0), edge, 0, math.pi / 2, 4)
    body = [layer(inset, back + depth) for depth, inset in rounding]
    body += [layer(inset, front - depth) for depth, inset in rounding[::-1]]
    centre = np.array([POINT, POINT, 1])
    plate = [layer(1.3 * edge, front), layer(1.4 * edge, front + 0.0004)]
    inlay = [layer(1.45 * edge, back - INLAY), layer(1.4 * edge, back)]
    screw = cylinder(0.1 * radius, 0, 0.0008, STEEL, 10)
    socket = cylinder(0.05 * radius, 0, 0.0009, HOLE, 6)
    neck_end = barrel_mouth(shape) + 1.8 * tube
    neck = [(0.86 * tube, radius), (0.78 * tube, 1.55 * radius), (0.76 * tube, neck_end)]
    return join(
        skin([body[0] * centre, *body, body[-1] * centre], CHROME),
        skin([inlay[0] * centre, *inlay], finishes.BLACK_GLOSS),
        skin([*plate, plate[-1] * centre], BLACK_OXIDE),
        join(screw, socket).moved(0.85 * radius, (-0.28 * radius, 0.28 * radius), front),
        on_axis(shape, (neck, CHROME)),
    )


def _selector(shape: ToolShape) -> Mesh:
    """A thumb lever that points down the handle."""
    size = shape.head_radius
    outline = pear(0.27, 0.62, 0.11) - (0.2, 0)
    levels = [(0, -0.2 * size), (0.8, -0.2 * size), (1.0, -0.15 * size), (1.0, 0.0)]
    lever = sweep(outline * size, levels, finishes.SATIN, 1.0).moved(x=0.2 * size)
    dot = sweep(circle(10, 0.055 * size), [(0, 0), (1, 0)], finishes.RED_PAINT)
    return join(lever, dot.moved(0.5 * size, 0, -0.205 * size)).moved(*shape.selector)


def _barrel(tool: Tool) -> Mesh:
    """The tube, open where the head's tang goes in, with the pin that it folds about."""
    shape, tube = tool.shape, tool.shape.tube_radius
    mouth, sleeve = barrel_mouth(shape), sleeve_start(shape, tool.config)
    lip = [(0.86 * tube, mouth), (0.95 * tube, mouth), (tube, mouth + 0.06 * tube), (tube, sleeve)]
    pin = cylinder(0.3 * tube, -1.06 * tube, 1.06 * tube, STEEL, 14, 0.05 * tube)
    return join(
        on_axis(shape, ([(0, mouth + 0.0005), (0.87 * tube, mouth + 0.0005)], HOLE)),
        on_axis(shape, (lip, CHROME), ([(tube, shape.collar_x + 0.002)], ENGRAVED)),
        *([pin.moved(shape.hinge_x, 0, shape.axis_z)] if shape.hinge_x > mouth else []),
    )


def _collar(shape: ToolShape) -> Mesh:
    radius, start, end = shape.collar_radius, shape.collar_x, shape.length
    (edge, shoulder), nose = nose_radii(shape), start + NOSE
    diamonds = 2 * round(math.pi * radius / KNURL_PITCH)
    knurl = Finish((0.8, 0.81, 0.83), 0.28, 1.0, 0, Pattern.KNURL, 1.6 * KNURL_PITCH, diamonds)
    lock = [(0.7 * radius, end - 0.005), (0.7 * radius, end - 0.001), (0.6 * radius, end), (0, end)]
    collar = on_axis(
        shape,
        ([(0.9 * shape.tube_radius, start), (edge, start)], BLACK_OXIDE),
        ([(shoulder, nose)], ENGRAVED),
        ([(radius, nose + 0.001), (radius, nose + 0.003)], CHROME),
        ([(radius, end - 0.011)], knurl),
        ([(radius, end - 0.007), (0.8 * radius, end - 0.005), (0, end - 0.005)], CHROME),
    )
    return join(collar, on_axis(shape, (lock, BLACK_OXIDE)))


def _grip_mark(shape: ToolShape) -> Mesh:
    """It goes with the barrel, since the calibrated length doesn't travel with the collar."""
    radius = shape.collar_radius if shape.grip_x > shape.collar_x else shape.tube_radius
    outline = [(0, -0.002), (0.0003, -0.0015), (0.0003, 0.0015), (0, 0.002)]
    return on_axis(shape, ([(radius + out, shape.grip_x + x) for out, x in outline], GRIP_MARK))


def _shank(shape: ToolShape) -> Mesh:
    tube, start = 0.77 * shape.tube_radius, barrel_mouth(shape) + 0.8 * shape.tube_radius
    return on_axis(shape, ([(0, start), (tube, start), (tube, shape.collar_x)], CHROME))


def _lock_ring(shape: ToolShape) -> Indicator:
    """Locked, it is home against the grip. Free, it stands out on a white neck."""
    radius, end = shape.collar_radius, shape.length
    neck, rim, start = 0.93 * radius, 1.14 * radius, end - 0.008
    ribbed = Finish((0.02, 0.02, 0.024), 0.4, 0.3, 0, Pattern.KNURL, 0.05, 24)
    knob = [(rim, start), (rim, end - 0.001), (radius, end + 0.001), (0, end + 0.001)]
    mesh = on_axis(shape, ([(neck, start - RING_TRAVEL), (neck, start)], UNLOCKED), (knob, ribbed))
    free = Pose((RING_TRAVEL + 0.001, 0.0, 0.0))

    def place(state: ToolState) -> Pose:
        return UNMOVED if state.collar_locked else free

    return Indicator(mesh, place, "collar", "lock_ring")


def window_span(tool: Tool) -> tuple[float, float]:
    """The window's ends: as far from the hinge as keeps the tang in it, and short of the scale.

    Both are the hinge if there is no click, or the barrel has no room.
    """
    shape, wrench, limit = tool.shape, tool.config, sleeve_start(tool.shape, tool.config)
    tube, half = shape.tube_radius, HALF_LENGTH * shape.tube_radius
    fold = max(math.tan(wrench.breakover_angle), 1e-3)
    arm = min(SPLIT * tube / fold, (limit - shape.hinge_x) / 2)
    if not tool.clicks or arm < half + 0.5 * tube:
        return shape.hinge_x, shape.hinge_x
    return shape.hinge_x + arm - half, shape.hinge_x + arm + half


def _window(shape: ToolShape, span: tuple[float, float]) -> tuple[list[Mesh], list[Mesh]]:
    """What goes with the head, and what goes with the barrel."""
    (start, end), tube = span, shape.tube_radius
    if start == end:
        return [], []

    def strip(low: float, high: float, half_width: float, layer: int, finish: Finish) -> Mesh:
        top = shape.axis_z - tube - layer * LAYER
        under = top + LAYER if layer > 2 else shape.axis_z
        return box((low, high), half_width * tube, (top, under), finish)

    middle, rim = (start + end) / 2, 0.07 * tube
    return [strip(start + 2 * rim, middle, HALF_LINE, 4, LINE)], [
        strip(start, end, HALF_WIDTH, 1, STEEL),
        strip(start + rim, end - rim, HALF_WIDTH - 0.07, 2, finishes.BLACK_GLOSS),
        strip(start + 3 * rim, middle - rim, 0.85 * HALF_LINE, 3, FLAG),
        strip(middle, end - 2 * rim, HALF_LINE, 3, LINE),
    ]
