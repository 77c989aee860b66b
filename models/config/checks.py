"""Checks of keys in different sections against each other. Each raises `ConflictError`."""

import math

from ..fasteners.joint import Joint
from ..geometry.shapes import NutShape, WrenchShape
from ..parts import bench_parts, check_chain, same_size
from ..units import LENGTH, TORQUE
from .fastener import FastenerConfig, WheelConfig
from .fields import ConflictError
from .scene import BenchConfig
from .wrench import WrenchConfig

_STRENGTH_KEYS = ("fastener.yield_torque", "fastener.thread", "fastener.grade", "fastener.friction")


def check_parts(wrench: WrenchConfig, bench: BenchConfig, fastener: FastenerConfig) -> None:
    parts = bench_parts(bench, wrench.drive, fastener.across_flats)
    try:
        check_chain(wrench.attachment_chain, parts, wrench.drive)
    except ValueError as error:
        raise ConflictError(str(error), "wrench.attachment_chain", "bench") from None


def check_bolt_circle(
    wheel: WheelConfig, fastener: FastenerConfig, wrench: WrenchConfig, bench: BenchConfig
) -> None:
    """A socket on one nut must clear the corners of the next."""
    parts = bench_parts(bench, wrench.drive, fastener.across_flats).values()
    socket = min(p.radius for p in parts if same_size(p.across_flats, fastener.across_flats))
    spacing = socket + NutShape.of(fastener).corner_radius
    least = spacing / math.sin(math.pi / wheel.lugs) if wheel.lugs > 1 else 0.0
    if wheel.bolt_circle < least:
        raise ConflictError(
            f"a socket won't fit between {wheel.lugs} nuts of {LENGTH.show(fastener.across_flats)} "
            f"on a circle of {LENGTH.show(wheel.bolt_circle)}; make wheel.bolt_circle at least "
            f"{math.ceil(least * 1000)} mm, or have fewer lugs",
            *("wheel.bolt_circle", "wheel.lugs", "fastener.head_size", "fastener.thread"),
        )


def check_loads(fastener: FastenerConfig, wheel: WheelConfig) -> None:
    joint = Joint(fastener, wheel)
    if (fastener.start_torque or 0.0) > joint.peak_torque:
        raise ConflictError(
            f"this {fastener.thread} stud holds {math.floor(joint.peak_torque * 10) / 10:g} Nm at "
            f"most, and yields at {joint.yield_torque:.4g} Nm; lower fastener.start_torque",
            *("fastener.start_torque", *_STRENGTH_KEYS),
        )
    if (wheel.target_preload or 0.0) > joint.curve.peak_load:
        raise ConflictError(
            f"this {fastener.thread} stud clamps {math.floor(joint.curve.peak_load / 100) / 10:g} "
            "kN at most; lower wheel.target_preload",
            *("wheel.target_preload", *_STRENGTH_KEYS),
        )


def check_collar(wrench: WrenchConfig) -> None:
    """The collar travels along the bare tube, between the grip and the hinge."""
    shape = WrenchShape.of(wrench)
    span = wrench.maximum_torque - wrench.minimum_torque
    turns = span / wrench.torque_per_notch / wrench.notches_per_revolution
    travel, room = turns * wrench.axial_travel_per_revolution, shape.collar_x - shape.hinge_x
    if wrench.click and travel > room:
        names = ("axial_travel_per_revolution", "torque_per_notch", "notches_per_revolution")
        raise ConflictError(
            f"over its range of {TORQUE.show(span)} the collar would travel {travel * 1000:.0f} "
            f"mm, and this wrench has room for {room * 1000:.0f} mm; lower "
            "axial_travel_per_revolution, or raise torque_per_notch or length",
            *(f"wrench.{name}" for name in (*names, "maximum_torque", "minimum_torque", "length")),
        )
