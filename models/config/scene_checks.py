"""Checks that a scene's parts, ports and places fit together. Each raises `ConflictError`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..enums import Holding, Motion
from ..errors import suggest
from .assembly import PartCopy, copies_of, port_kinds
from .fields import ConflictError

if TYPE_CHECKING:
    from .root import Config

MOST_PARTS = 200
MOST_PORTS = 1000
MOST_PLACES = 200
MOST_KINDS = 12  # of fastener
_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_RESERVED = ("panel", "stick")


def check_scene(config: Config) -> None:
    _check_sizes(config)
    copies = list(copies_of(config.parts, config.wheel))
    ports = {
        port: kind
        for copy in copies
        for port, kind in port_kinds(copy.name, config.parts[copy.table], config.wheel).items()
    }
    _at_most(MOST_PARTS, len(copies), "parts")
    _at_most(MOST_PORTS, len(ports), "ports", "parts")
    _check_names(config, copies)
    filled = _check_mates(config, copies, ports)
    _check_no_loop(copies)
    _check_places(config, copies, ports, filled)


def _at_most(most: int, count: int, things: str, table: str = "") -> None:
    if count > most:
        raise ConflictError(f"a scene may have {most} {things} at most", table or things)


def _check_sizes(config: Config) -> None:
    _at_most(MOST_PARTS, len(config.parts), "parts")
    _at_most(MOST_PLACES, len(config.places), "places")
    _at_most(MOST_KINDS, len(config.fasteners), "kinds of fastener", "fasteners")
    ports = sum(len(port_kinds(name, part, config.wheel)) for name, part in config.parts.items())
    _at_most(MOST_PORTS, ports, "ports", "parts")


def _check_names(config: Config, copies: Iterable[PartCopy]) -> None:
    named = [(name, name) for name in config.tools]
    named += [(copy.name, f"parts.{copy.table}") for copy in copies]
    named += [(name, f"places.{name}") for name in config.places]
    named += [(name, f"fasteners.{name}") for name in config.fasteners]
    taken = {"wrench", "nut", *_RESERVED}
    numbered = re.compile(rf"({'|'.join(map(re.escape, ['lug', 'nut', *config.fasteners]))})\d+")
    attachment = ("socket_", "extension_", "adapter_", "crowfoot_", "torque_stick_")
    for name, table in named:
        if not _NAME.fullmatch(name):
            raise ConflictError("write a name of up to 40 small letters, digits and _", table)
        if name in taken or numbered.fullmatch(name) or name.startswith(attachment):
            raise ConflictError(f"the name {name} is taken; choose another", table)
        taken.add(name)


def _check_mates(config: Config, copies: list[PartCopy], ports: dict[str, str]) -> dict[str, str]:
    """Returns what starts on each port."""
    filled: dict[str, str] = {}
    for copy in copies:
        port, part, where = copy.starts_on, config.parts[copy.table], f"parts.{copy.table}.on"
        if port is None:
            continue
        if port not in ports:
            raise ConflictError(f"there is no port {port}; {suggest(port, ports)}", where)
        if ports[port] != part.fits:
            remedy = f'give {copy.table} fits = "{ports[port]}", or choose another port'
            raise ConflictError(f"{port} takes a {ports[port]}; {remedy}", where)
        if port in filled:
            message = f"{filled[port]} is on {port} already, and a port holds one part"
            raise ConflictError(f"{message}; choose another", where)
        filled[port] = copy.name
    return filled


def _carriers(name: str, copies: list[PartCopy]) -> list[PartCopy]:
    """A part, what it starts on, and so on down, as far as the first repeat."""
    by_name, chain = {copy.name: copy for copy in copies}, list[PartCopy]()
    copy = by_name.get(name)
    while copy and copy not in chain:
        chain.append(copy)
        copy = by_name.get((copy.starts_on or "").partition(".")[0])
    return chain


def _check_no_loop(copies: list[PartCopy]) -> None:
    for copy in copies:
        chain = _carriers(copy.name, copies)
        if (chain[-1].starts_on or "").partition(".")[0] == copy.name:
            loop = " is on ".join(each.name for each in (*chain, copy))
            raise ConflictError(f"{loop}, in a loop; take `on` from one", f"parts.{copy.table}.on")


def _check_places(
    config: Config, copies: list[PartCopy], ports: dict[str, str], filled: dict[str, str]
) -> None:
    owners = {f"places.{name}.on": place.on for name, place in config.places.items()}
    owners |= {"wheel.on": config.wheel.on} if config.wheel.on else {}
    if not owners:
        raise ConflictError("the scene has no fastener; add a [places.NAME]", "wheel.on")
    for where, owner in owners.items():
        chain = _carriers(owner, copies)
        if not chain:
            others = ', or write on = "none" under [wheel]' if where == "wheel.on" else ""
            names = [copy.name for copy in copies]
            message = f"there is no part {owner}; {suggest(owner, names)}{others}"
            raise ConflictError(message, where, "parts")
        parts = [config.parts[copy.table] for copy in chain]
        if any(part.hold is not Holding.FIXED for part in parts):
            message = (
                f"{owner} can be carried off; put the place on the fixed part that it threads into"
            )
            raise ConflictError(message, where)
        if any(part.moves is Motion.SPIN for part in parts[1:]):
            raise ConflictError(f"{owner} is on a part that spins; put the place on that", where)
    kinds = ["nut", *config.fasteners]
    for name, place in config.places.items():
        if place.fastener not in kinds:
            message = f"there is no such fastener; {suggest(place.fastener, kinds)}"
            raise ConflictError(message, f"places.{name}.fastener")
        fastener = config.place_fastener(name)
        for port in place.needs:
            where = f"places.{name}.needs"
            if port not in ports:
                raise ConflictError(f"there is no port {port}; {suggest(port, ports)}", where)
            if port not in filled and (fastener.start != "off" or fastener.start_torque):
                message = f'nothing starts on {port}, so this place needs start = "off"'
                raise ConflictError(message, where)
