"""Checks of keys in different sections against each other. Each raises `ConflictError`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..catalogue.attachments import AttachmentKind, bench_attachments, check_chain
from ..catalogue.files import shipped
from ..catalogue.part import SQUARE, same_size
from ..enums import Mechanism
from ..errors import suggest
from ..fasteners.joint import BoltedJoint
from ..geometry.shapes import NutShape, ToolShape
from ..units import LENGTH, TORQUE
from .fastener import FastenerConfig, JointConfig
from .fields import ConflictError
from .tool import ToolConfig

if TYPE_CHECKING:
    from .root import Config

MOST_TOOLS = 8
_STRENGTH_KEYS = ("yield_torque", "thread", "grade", "friction")


def check_tools(config: Config) -> None:
    listed, known = config.bench.tools, ["wrench", *config.tools]
    for name in listed:
        if name not in known:
            choices = dict.fromkeys([*known, *shipped("tools")])
            raise ConflictError(f"there is no tool {name}; {suggest(name, choices)}", "bench.tools")
    if not 0 < len(listed) <= MOST_TOOLS or len(set(listed)) < len(listed):
        raise ConflictError(f"list from 1 to {MOST_TOOLS} tools, each once", "bench.tools")
    parts, used = bench_attachments(config), dict[str, str]()
    for name in listed:
        tool, keys = config.tool(name), (f"{name}.attachment_chain", "bench")
        _check_collar(name, tool)
        if tool.attachment_chain and all(port.kind != SQUARE for port in tool.ports.values()):
            raise ConflictError(f"{name} has no square drive, so leave this out", *keys)
        try:
            check_chain(tool.attachment_chain, parts, tool.drive)
        except ValueError as error:
            raise ConflictError(str(error), *keys) from None
        for part in tool.attachment_chain:
            if used.setdefault(part, name) != name:
                message = f"the bench has only one {part}, and it is on {used[part]}"
                raise ConflictError(f"{message}; set {name}.own_sockets for more sockets", *keys)


def check_bolt_circle(config: Config) -> None:
    """A socket on one nut must clear the corners of the next."""
    wheel, fastener = config.wheel, config.fastener
    if not wheel.on or wheel.lugs == 1:
        return
    socket = min(
        part.radius
        for part in bench_attachments(config).values()
        if part.kind is AttachmentKind.SOCKET
        and same_size(part.across_flats, fastener.across_flats)
    )
    least = (socket + NutShape.of(fastener).corner_radius) / math.sin(math.pi / wheel.lugs)
    if wheel.bolt_circle < least:
        raise ConflictError(
            f"a socket won't fit between {wheel.lugs} nuts of {LENGTH.show(fastener.across_flats)} "
            f"on a circle of {LENGTH.show(wheel.bolt_circle)}; make wheel.bolt_circle at least "
            f"{math.ceil(least * 1000)} mm, or have fewer lugs",
            *("wheel.bolt_circle", "wheel.lugs", "fastener.head_size", "fastener.thread"),
        )


def check_loads(fastener: FastenerConfig, place: JointConfig, table: str, where: str) -> None:
    """`table` and `where` are the names of the two sections."""
    joint, strength = BoltedJoint(fastener, place), [f"{table}.{key}" for key in _STRENGTH_KEYS]
    name = f"{fastener.thread} {'stud' if fastener.form == 'nut' else 'bolt'}"
    if (fastener.start_torque or 0.0) > joint.peak_torque:
        raise ConflictError(
            f"this {name} holds {math.floor(joint.peak_torque * 10) / 10:g} Nm at most, and "
            f"yields at {joint.yield_torque:.4g} Nm; lower {table}.start_torque",
            *(f"{table}.start_torque", f"{where}.start_torque", *strength),
        )
    if (place.target_preload or 0.0) > joint.curve.peak_load:
        raise ConflictError(
            f"this {name} clamps {math.floor(joint.curve.peak_load / 100) / 10:g} kN at most; "
            f"lower {where}.target_preload",
            *(f"{where}.target_preload", *strength),
        )
    most = joint.yield_preload * joint.bolt_compliance
    if (place.target_stretch or 0.0) > most:
        raise ConflictError(
            f"this {name} yields at {most * 1000:.3f} mm; lower {where}.target_stretch",
            *(f"{where}.target_stretch", *strength),
        )


def _check_collar(name: str, tool: ToolConfig) -> None:
    """The collar travels along the bare tube, between the grip and the hinge."""
    shape = ToolShape.of(tool)
    span = tool.maximum_torque - tool.minimum_torque
    turns = span / tool.torque_per_notch / tool.notches_per_revolution
    travel, room = turns * tool.axial_travel_per_revolution, shape.collar_x - shape.hinge_x
    if tool.has(Mechanism.COLLAR) and travel > room:
        keys = ("axial_travel_per_revolution", "torque_per_notch", "notches_per_revolution")
        raise ConflictError(
            f"over its range of {TORQUE.show(span)} the collar would travel {travel * 1000:.0f} "
            f"mm, and this wrench has room for {room * 1000:.0f} mm; lower "
            "axial_travel_per_revolution, or raise torque_per_notch or length",
            *(f"{name}.{key}" for key in (*keys, "maximum_torque", "minimum_torque", "length")),
        )
