"""The hand tools that have no click: a breaker bar, a ratchet and a combination wrench."""

import math

import numpy as np

from ....models.enums import Direction
from ....models.geometry.pose import Pose
from ....models.geometry.shapes import ToolShape
from ....models.scene import Tool, size_label
from .. import finishes
from ..finishes import BLACK_OXIDE, CHROME, HOLE, RED_PAINT, RUBBER, SATIN, STEEL, Finish, Pattern
from ..forging import (
    FROM_BEHIND,
    SIDE_VIEW,
    anvil,
    arc,
    band,
    loft,
    moulded_grip,
    on_axis,
    pear,
    plate,
    ring_radius,
    rounded,
    square_drive,
    twelve_point_ring,
)
from ..look import Handhold, Indicator, Inscription, ToolLook
from ..mesh import Mesh, join
from ..solids import cylinder, lathe, ring, skin

LEDS = {
    Direction.CLOCKWISE: Finish((0.0, 0.8, 0.02), glow=1.0),
    Direction.COUNTER_CLOCKWISE: Finish((0.9, 0.9, 1.0), glow=1.0),
}
BRUSHED = Finish((0.8, 0.82, 0.85), 0.3, 0.85)


def breaker_bar(tool: Tool) -> ToolLook:
    """A square drive on a knuckle, pinned in a fork at the end of a long plain bar."""
    shape = tool.shape
    pin_z, tube = shape.axis_z, shape.tube_radius
    ear, gap, outside = 0.44 * shape.head_thickness, 0.55 * shape.drive, 1.3 * tube
    at_pin, root = Pose((0.0, 0.0, pin_z)) @ SIDE_VIEW, 1.35 * ear
    cheek, bar = pear(ear, root + 0.4 * ear, 0.85 * ear), 0.74 * tube
    fork = join(
        plate(cheek, gap, outside, 0.15 * ear, CHROME),
        plate(cheek, -outside, -gap, 0.15 * ear, CHROME),
        cylinder(0.42 * ear, -outside - 0.0008, outside + 0.0008, BLACK_OXIDE, 14, 0.0005),
        cylinder(0.2 * ear, -outside - 0.0009, outside + 0.0009, HOLE, 6),
    )
    throat = [
        (root, pin_z, 0.97 * outside, 0.86 * ear),
        (root + ear, pin_z, 0.97 * outside, 0.84 * ear),
        (root + 2.2 * ear, pin_z, 1.1 * bar, 1.02 * bar),
        (root + 3.4 * ear, pin_z, 0.8 * bar, 0.8 * bar),
    ]
    label_x, flat = (root + shape.collar_x) / 2, min(0.035, 0.2 * shape.collar_x)
    handle = join(
        fork.placed(at_pin),
        loft(throat, CHROME),
        on_axis(shape, ([(bar, root + 2 * ear), (bar, shape.collar_x + 0.001)], CHROME), sides=20),
        loft([(label_x + side * flat, pin_z, 0.7 * bar, bar) for side in (-1, 1)], SATIN),
        moulded_grip(shape, RUBBER),
    )
    knuckle = join(
        cylinder(0.9 * ear, -0.96 * gap, 0.96 * gap, BLACK_OXIDE, 20, 0.0008).placed(at_pin),
        cylinder(0.76 * shape.drive, pin_z + 1.02 * ear, 0, BLACK_OXIDE, 20, 0.0004),
        cylinder(0.95 * gap, pin_z, -0.0001, BLACK_OXIDE, 12),
        square_drive(shape.drive, STEEL),
    )
    stamp = Pose((label_x, 0.0, pin_z - bar - 0.0001)) @ FROM_BEHIND
    size = Inscription(f"{size_label(shape.drive)} DRIVE", stamp, 0.13 * flat)
    return ToolLook({"head": handle, "anvil": knuckle}, inscriptions=(size,))


def ratchet(tool: Tool) -> ToolLook:
    """On the back of its chunky head, an arrow of LEDs shows the way that it drives."""
    shape = tool.shape
    radius, tube, back = shape.head_radius, shape.tube_radius, -shape.head_thickness
    bezel = Finish((0.1, 0.1, 0.11), 0.3, 0.9, 0, Pattern.KNURL, 0.05, 40)
    neck = [
        (radius, shape.axis_z, 1.15 * tube, 0.85 * tube),
        (2.1 * radius, shape.axis_z, 0.8 * tube, 0.6 * tube),
        (shape.collar_x + 0.002, shape.axis_z, 0.85 * tube, 0.6 * tube),
    ]
    ferrule = [(0.6, -0.03), (0.98, 0.0), (1.0, 0.035), (0.84, 0.13)]
    butt = [(0.94, 0.89), (0.92, 0.935), (0.67, 0.993), (0.0, 1.0005)]
    head = join(
        plate(pear(radius, 0.75 * radius, 0.7 * radius), back + 0.003, -0.001, 0.003, CHROME),
        lathe([(0.78 * radius, back), (0.88 * radius, back), (0.9 * radius, back + 0.004)], bezel),
        lathe([(0, back), (0.78 * radius, back)], HOLE),
        cylinder(0.8 * radius, -0.002, -0.0005, BLACK_OXIDE, 24),
        loft(neck, CHROME),
        moulded_grip(shape, RUBBER),
        *(moulded_grip(shape, RED_PAINT, trim) for trim in (ferrule, butt)),
    )
    links = {"head": head, "anvil": anvil(shape, 0.002, 20)}
    return ToolLook(links, tuple(_led(shape, way) for way in Direction), shows_direction=True)


def _led(shape: ToolShape, way: Direction) -> Indicator:
    arrow = _clockwise_arrow(0.47 * shape.head_radius, LEDS[way])
    arrow = arrow if way is Direction.CLOCKWISE else arrow.mirrored()
    lit = Pose((0.0, 0.0, -shape.head_thickness - 0.0002)) @ FROM_BEHIND
    return Indicator(arrow, lambda state: lit if state.direction is way else None)


def _clockwise_arrow(radius: float, finish: Finish) -> Mesh:
    """Flat, and facing +Z."""

    def strip(start: float, end: float, half_widths: list[float]) -> Mesh:
        middle, half = arc((0, 0), radius, start, end, len(half_widths)), np.array(half_widths)
        edges = [ring(middle * (1 + side * half[:, None]), 0.0) for side in (1, -1)]
        return skin(edges, finish, 1.0, closed=False)

    neck = math.radians(10)
    return join(
        strip(neck, math.radians(235), [0.16] * 16),
        strip(neck - 1.0, neck, [0.001, 0.16, 0.32, 0.48]),
    )


def combination_wrench(tool: Tool) -> ToolLook:
    """A twelve-point ring at its head, and an open jaw at its tail."""
    length, depth = tool.shape.length, tool.shape.head_thickness
    size = next(iter(tool.ports.values())).size or tool.shape.drive
    middle, half, wide = -depth / 2, 0.3 * depth, 0.3 * size + 0.003
    start, end = 0.64 * size, length - 0.7 * size
    shank = [
        (start, middle, 0.55 * ring_radius(size), half),
        (start + 0.12 * (end - start), middle, 0.75 * wide, half),
        (start + 0.3 * (end - start), middle, wide, half),
        (end - 0.14 * (end - start), middle, wide, half),
        (end - 0.06 * (end - start), middle, 1.15 * wide, half),
        (end, middle, 0.68 * size, half),
    ]
    panel_x, face = 0.55 * length, half + 0.0003
    panel = rounded(0.4 * length, 1.44 * wide, 0.6 * wide, 4) + np.array([panel_x, 0])
    body = join(
        twelve_point_ring(size, -depth, 0, CHROME),
        loft(shank, BRUSHED),
        plate(panel, middle - face, middle + face, 0.0003, finishes.ENGRAVED),
        _open_jaw(size, middle - 0.42 * depth, middle + 0.42 * depth).moved(x=length),
    )
    front = Pose((panel_x, 0.0, middle + face + 0.0001))
    back = Pose((panel_x, 0.0, middle - face - 0.0001)) @ FROM_BEHIND
    stamps = tuple(Inscription(size_label(size), side, 0.85 * wide) for side in (front, back))
    clear = min(size + 0.035, 0.4 * length)  # of each jaw
    handle = Handhold((clear, 0.0, middle), (length - clear, 0.0, middle))
    return ToolLook({"head": body}, inscriptions=stamps, handholds=(handle,))


def _open_jaw(size: float, low: float, high: float) -> Mesh:
    """Round a hex at the origin, and open toward +X."""
    gap, tip = (size + 0.0003) / 2, 0.56 * size
    flat = np.column_stack([np.linspace(tip, -0.29 * size, 6), np.full(6, gap)])
    throat = arc((0, 0), math.hypot(0.29 * size, gap), 2.2, math.tau - 2.2, 13)
    inner = np.concatenate([flat, throat, flat[::-1] * (1, -1)])
    centre = (-0.22 * size, 0.0)
    to_tip = math.atan2(1.25 * gap, tip - centre[0])
    outer = arc(centre, math.hypot(1.25 * gap, tip - centre[0]), to_tip, math.tau - to_tip, 23)
    outer = np.concatenate([inner[:1] + 1e-5, outer, inner[-1:] + 1e-5])
    return band(outer, inner, low, high, BRUSHED, closed=False)
