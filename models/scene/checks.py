"""Checks that a scene's sections fit together. Each raises a `ConflictError`."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ..catalogue import shipped
from ..config import Config
from ..config.fields import ConflictError
from ..enums import Holding, Motion
from ..errors import suggest
from ..joints.outline import is_ring, plate_size, ring_diameters
from ..units import TORQUE, Units
from .attachments import AttachmentKind, check_chain, size_label
from .parts import Component, same_size
from .places import Joint, Place
from .scene import Scene
from .tools import Tool

MOST_PARTS = 200
MOST_PORTS = 1000
MOST_PLACES = 200  # besides the wheel's
MOST_KINDS = 12  # of fastener
MOST_TOOLS = 8
_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_RESERVED = ("wrench", "nut", "panel", "stick")
_STRENGTH_KEYS = ("yield_torque", "yield_strength", "thread", "grade", "friction")


def at_most(most: int, count: int, things: str, table: str = "") -> None:
    if count > most:
        raise ConflictError(f"a scene may have {most} {things} at most", table or things)


def is_reserved(name: str) -> bool:
    prefixes = tuple(f"{kind}_" for kind in AttachmentKind if kind != "angle_gauge")
    return name in _RESERVED or name.startswith(prefixes)


def check_sizes(config: Config) -> None:
    """Before anything is made of them, so that the refusal is quick."""
    at_most(MOST_PARTS, len(config.parts), "parts")
    at_most(MOST_PLACES, sum(len(each.pattern) or 1 for each in config.places.values()), "places")
    at_most(MOST_KINDS, len(config.fasteners), "kinds of fastener", "fasteners")
    listed, known = config.bench.tools, ["wrench", *config.tools]
    for name in listed:
        if name not in known:
            choices = dict.fromkeys([*known, *shipped("tools")])
            raise ConflictError(f"there is no tool {name}; {suggest(name, choices)}", "bench.tools")
    if not 0 < len(listed) <= MOST_TOOLS or len(set(listed)) < len(listed):
        raise ConflictError(f"list from 1 to {MOST_TOOLS} tools, each once", "bench.tools")


def check_structure(config: Config, parts: Sequence[Component], places: Sequence[Place]) -> None:
    """Every name is free, and whatever is on something can be."""
    ports = {f"{p.name}.{name}": port.kind for p in parts for name, port in p.ports.items()}
    at_most(MOST_PARTS, len(parts), "parts")
    at_most(MOST_PORTS, len(ports), "ports", "parts")
    _check_names(config, parts, places)
    filled, by_name = _check_mates(parts, ports), {part.name: part for part in parts}
    for part in parts:
        chain = _carriers(part.name, by_name)
        if (chain[-1].starts_on or "").partition(".")[0] == part.name:
            loop = " is on ".join(each.name for each in (*chain, part))
            raise ConflictError(f"{loop}, in a loop; take `on` from one", f"parts.{part.table}.on")
        for name, own in part.ports.items():
            if unknown := [each for each in own.needs if each not in part.ports or each == name]:
                others = [each for each in part.ports if each != name]
                message = (
                    f"{part.name} has no other port {unknown[0]}; {suggest(unknown[0], others)}"
                )
                raise ConflictError(message, f"parts.{part.table}.ports.{name}.needs")
    if not places:
        raise ConflictError("the scene has no fastener; add a [places.NAME]", "wheel.on")
    kinds = ["nut", *config.fasteners]
    for place in places:
        _check_owner(place, by_name)
        if place.kind not in kinds:
            message = f"there is no such fastener; {suggest(place.kind, kinds)}"
            raise ConflictError(message, f"{place.table}.fastener")
        where, starts_on = f"{place.table}.needs", place.fastener.start != "off"
        for port in place.needs if place.table != "wheel" else ():
            if port not in ports:
                raise ConflictError(f"there is no port {port}; {suggest(port, ports)}", where)
            if port not in filled and (starts_on or place.fastener.start_torque):
                message = f'nothing starts on {port}, so this place needs start = "off"'
                raise ConflictError(message, where)


def check_tools(scene: Scene) -> None:
    used: dict[str, str] = {}
    for name, tool in scene.tools.items():
        chain, keys = tool.config.attachment_chain, (f"{name}.attachment_chain", "bench")
        _check_collar(tool, scene.units)
        if chain and not tool.takes_sockets:
            raise ConflictError(f"{name} has no square drive, so leave this out", *keys)
        try:
            check_chain(chain, scene.attachments, tool.config.drive)
        except ValueError as error:
            raise ConflictError(str(error), *keys) from None
        for part in chain:
            if used.setdefault(part, name) != name:
                message = f"the bench has only one {part}, and it is on {used[part]}"
                raise ConflictError(f"{message}; set {name}.own_sockets for more sockets", *keys)


def check_fasteners(scene: Scene) -> None:
    config = scene.config
    circles = {f"places.{name}": table.circle for name, table in config.places.items()}
    for table, place in {place.table: place for place in scene.places.values()}.items():
        if table == "wheel":
            keys = ("wheel.bolt_circle", "wheel.lugs")
            _check_circle(scene, place, config.wheel.lugs, config.wheel.bolt_circle, keys)
        elif circle := circles[table]:
            keys = (f"{table}.circle.diameter", f"{table}.circle.count")
            _check_circle(scene, place, circle.count, circle.diameter, keys)
        elif config.places[table.partition(".")[2]].each_at:
            _check_spacing(scene, [each for each in scene.places.values() if each.table == table])
        _check_loads(place)


def check_joint(joint: Joint, parts: Mapping[str, Component], units: Units) -> None:
    """Its bolts pass through its member, and its gasket lies within them."""
    table, spec, points = joint.places[0].table, joint.spec, list(joint.points.values())
    if spec.test_pressure and not joint.gasket:
        remedy = "give a part `gasket` keys, and list its port in `needs`"
        raise ConflictError(
            f"only a gasket can be tested; {remedy}", f"{table}.test_pressure", f"{table}.needs"
        )
    gasket = next((p.table for p in parts.values() if p.config.gasket == joint.gasket), "")
    sealing, keys = joint.gasket and joint.gasket.diameters, f"parts.{gasket}.gasket.diameters"
    for other in (p for p in parts.values() if gasket and p.config.gasket):
        first = next(p for p in parts.values() if p.config.fits == other.config.fits)
        sizes = {(g.diameters, g.area) for p in (first, other) if (g := p.config.gasket)}
        if len(sizes) > 1:
            message = f"{first.table} fits the same ports, and is of another size; change `fits`"
            raise ConflictError(message, f"parts.{other.table}.gasket")
    if not joint.coupled:
        return
    if is_ring(points) and not spec.member.size:
        circle = 2 * joint.radius
        bore, outside = ring_diameters(circle, spec.member)
        shown = f"the bolt circle of {units.show_length(circle)}"
        if not bore < circle < outside:
            message = f"{shown} must lie between the member's bore and its diameter"
            raise ConflictError(message, f"{table}.member.bore", f"{table}.member.diameter")
        if sealing and not (bore <= sealing[0] and sealing[1] <= outside):
            face = f"from {units.show_length(bore)} to {units.show_length(outside)}"
            raise ConflictError(f"it must lie on the member's face, which runs {face}", keys)
        if sealing and sealing[0] > circle:
            message = f"the seal lies outside {shown}, so the bolts' holes would leak"
            raise ConflictError(message, keys, f"{table}.circle.diameter")
    elif sealing:
        message = "only three or more bolts evenly round a circle make a ring; give `area` instead"
        raise ConflictError(message, keys)
    elif (plate_size(points, spec.member) < np.ptp(points, axis=0)).any():
        raise ConflictError("the plate must reach all its bolts", f"{table}.member.size")


def _check_names(config: Config, parts: Sequence[Component], places: Sequence[Place]) -> None:
    named = [(place.name, place.table) for place in places if place.table == "wheel"]
    named += [(name, name) for name in config.tools]
    named += [(part.name, f"parts.{part.table}") for part in parts]
    named += [(place.name, place.table) for place in places if place.table != "wheel"]
    named += [(name, f"fasteners.{name}") for name in config.fasteners]
    taken: set[str] = set()
    for name, table in named:
        if not _NAME.fullmatch(name):
            raise ConflictError("write a name of up to 40 small letters, digits and _", table)
        if name in taken or is_reserved(name):
            raise ConflictError(f"the name {name} is taken; choose another", table)
        taken.add(name)


def _check_mates(parts: Sequence[Component], ports: Mapping[str, str]) -> dict[str, str]:
    """Returns what starts on each port."""
    filled: dict[str, str] = {}
    for part in parts:
        port, where = part.starts_on, f"parts.{part.table}.on"
        if port is None:
            continue
        if port not in ports:
            raise ConflictError(f"there is no port {port}; {suggest(port, ports)}", where)
        if ports[port] != part.config.fits:
            remedy = f'give {part.table} fits = "{ports[port]}", or choose another port'
            raise ConflictError(f"{port} takes a {ports[port]}; {remedy}", where)
        if port in filled:
            message = f"{filled[port]} is on {port} already, and a port holds one part"
            raise ConflictError(f"{message}; choose another", where)
        filled[port] = part.name
    return filled


def _carriers(name: str, parts: Mapping[str, Component]) -> list[Component]:
    """A part, what it starts on, and so on down, as far as the first repeat."""
    chain: dict[str, Component] = {}
    while name in parts and name not in chain:
        chain[name] = parts[name]
        name = (parts[name].starts_on or "").partition(".")[0]
    return list(chain.values())


def _check_owner(place: Place, parts: Mapping[str, Component]) -> None:
    owner, where = place.owner, f"{place.table}.on"
    chain = _carriers(owner, parts)
    if not chain:
        others = ', or write on = "none" under [wheel]' if place.table == "wheel" else ""
        message = f"there is no part {owner}; {suggest(owner, parts)}{others}"
        raise ConflictError(message, where, "parts")
    if any(part.hold is not Holding.FIXED for part in chain):
        remedy = "put the place on the fixed part that it threads into"
        raise ConflictError(f"{owner} can be carried off; {remedy}", where)
    if any(part.moves is Motion.SPIN for part in chain[1:]):
        raise ConflictError(f"{owner} is on a part that spins; put the place on that", where)


def _least_spacing(scene: Scene, place: Place) -> float:
    """A socket on one head must clear the corners of the next."""
    return place.head.corner_radius + min(
        part.radius
        for part in scene.attachments.values()
        if part.kind is AttachmentKind.SOCKET
        and same_size(part.across_flats, place.head.across_flats)
    )


def _check_spacing(scene: Scene, places: Sequence[Place]) -> None:
    least, show = _least_spacing(scene, places[0]), scene.units.show_length
    for one, other in combinations(places, 2):
        if (apart := math.dist(one.face.position, other.face.position)) < least:
            raise ConflictError(
                f"{one.name} and {other.name} are {show(apart)} apart, and a socket "
                f"needs {show(least, rounded_up=True)}; move one",
                f"{one.table}.each_at",
            )


def _check_circle(
    scene: Scene, place: Place, count: int, diameter: float, keys: tuple[str, str]
) -> None:
    head, table, show = place.head, place.fastener_table, scene.units.show_length
    least = _least_spacing(scene, place) / math.sin(math.pi / count) if count > 1 else 0.0
    if diameter < least:
        raise ConflictError(
            f"a socket won't fit between {count} {place.fastener.form}s of "
            f"{size_label(head.across_flats)} on a circle of {show(diameter)}; "
            f"make {keys[0]} at least {show(least, rounded_up=True)}, or lower {keys[1]}",
            *(*keys, f"{table}.head_size", f"{table}.thread"),
        )


def _check_loads(place: Place) -> None:
    fastener, spec, joint = place.fastener, place.spec, place.mechanics
    table, where = place.fastener_table, place.table
    strength = [f"{table}.{key}" for key in _STRENGTH_KEYS]
    name = f"{fastener.thread} {fastener.shank}"
    if (fastener.start_torque or 0.0) > joint.peak_torque:
        raise ConflictError(
            f"this {name} holds {math.floor(joint.peak_torque * 10) / 10:g} Nm at most, and "
            f"yields at {joint.yield_torque:.4g} Nm; lower {table}.start_torque",
            *(f"{table}.start_torque", f"{where}.start_torque", *strength),
        )
    if not spec.target_stretch and joint.specified_preload > joint.curve.peak_load:
        raise ConflictError(
            f"this {name} clamps {math.floor(joint.curve.peak_load / 100) / 10:g} kN at most; "
            f"lower {where}.target_preload",
            *(f"{where}.target_preload", *strength),
        )
    most = joint.yield_preload * joint.bolt_compliance
    if (spec.target_stretch or 0.0) > most:
        raise ConflictError(
            f"this {name} yields at {most * 1000:.3f} mm; lower {where}.target_stretch",
            *(f"{where}.target_stretch", *strength),
        )


def _check_collar(tool: Tool, units: Units) -> None:
    """The collar travels along the bare tube, between the grip and the hinge."""
    config, room = tool.config, tool.shape.collar_x - tool.shape.hinge_x
    span = config.maximum_torque - config.minimum_torque
    turns = span / config.torque_per_notch / config.notches_per_revolution
    travel = turns * config.axial_travel_per_revolution
    if tool.has_collar and travel > room:
        keys = ("axial_travel_per_revolution", "torque_per_notch", "notches_per_revolution")
        raise ConflictError(
            f"over its range of {TORQUE.show(span)} the collar would travel "
            f"{units.show_length(travel)}, and this wrench has room for {units.show_length(room)}; "
            "lower axial_travel_per_revolution, or raise torque_per_notch or length",
            *(
                f"{tool.name}.{key}"
                for key in (*keys, "maximum_torque", "minimum_torque", "length")
            ),
        )
