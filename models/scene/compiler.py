"""From what the user wrote to a `Scene`. Only this room knows that `[wheel]` is a circle of places,
and that `[wrench]` holds the docking tolerances and the unit."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from random import Random

from ..config import Config
from ..config.assembly import CircleConfig, PartConfig, PlaceConfig
from ..config.fastener import FastenerConfig, JointConfig
from ..enums import Form
from ..fasteners.joint import roughness_at
from ..geometry.docking import Tolerance
from ..geometry.pose import ORIGIN, Pose, X, Z, about, add, multiply
from ..geometry.shapes import NutShape
from ..units import units_named
from . import checks, room
from .attachments import bench_attachments
from .parts import STUD, WHEEL, Component, Port, Shape, StudCircle
from .places import Joint, Place
from .scene import Scene
from .tools import Tool

_NUMBERED = re.compile(r"(.*?)_?(\d{1,3})")
FEWEST_NUMBERED = 3  # places in a joint: any fewer have no order to follow


def compile_scene(config: Config) -> Scene:
    """Raises ConflictError, naming the keys, if the sections don't go together."""
    setup, wrench = config.scene, config.wrench
    facing = multiply(about(Z, setup.wheel_yaw), about(X, -math.pi / 2 - setup.wheel_pitch))
    work = Pose((*room.WORK_CENTRE[:2], setup.height), facing)
    checks.check_sizes(config)
    ports = {name: _ports(part, config) for name, part in config.parts.items()}
    checks.at_most(checks.MOST_PORTS, sum(map(len, ports.values())), "ports", "parts")
    listed = list(_components(config, ports, work))
    places = list(_places(config, listed))
    checks.check_structure(config, listed, places)
    components = {each.name: each for each in listed}
    joints = _joints(places, components)
    components = {name: _drilled(part, joints, components) for name, part in components.items()}
    numbered = {place.name: place for joint in joints for place in joint.places}

    heads = [place.head.across_flats for place in places]
    tools = {name: Tool.of(name, config.tool(name), heads[0]) for name in config.bench.tools}
    main_tool = tools.get("wrench") or Tool.of("wrench", wrench, heads[0])
    units = units_named(wrench.scale_unit)
    attachments = bench_attachments(config.bench, wrench.drive, heads, tools.values(), units)
    for name in (*tools, *components, *numbered):  # a user's own thing keeps its name
        attachments.pop(name, None)
    counts = Counter(place.kind for place in places)
    fasteners = {kind: config.fasteners.get(kind, config.fastener) for kind in counts}
    loose: dict[str, str] = {}
    for kind, fastener in fasteners.items():
        names = [f"{kind}{index + 1}" for index in range(counts[kind] + fastener.spares)]
        prefix = "loose-" if {*names} & {*numbered, *components, *tools} else ""
        loose |= {prefix + name: kind for name in names}
    homes = room.tool_homes(tools, main_tool) | room.attachment_homes(attachments)
    homes |= room.fastener_homes({name: NutShape.of(fasteners[loose[name]]) for name in loose})
    scene = Scene(
        config=config,
        units=units,
        work=work,
        main_tool=main_tool,
        tools=tools,
        attachments=attachments,
        components=components,
        places={place.name: numbered[place.name] for place in places},
        joints=joints,
        fasteners=fasteners,
        loose=loose,
        homes=homes | {name: part.home for name, part in components.items()},
        mounting=Tolerance(wrench.mount_distance, wrench.mount_angle),
        engaging=Tolerance(wrench.engagement_distance, wrench.engagement_angle),
        disengage_distance=wrench.disengage_distance,
    )
    checks.check_tools(scene)
    checks.check_fasteners(scene)
    for joint in joints:
        checks.check_joint(joint, components, scene.units)
    return scene


def _wheel_circle(config: Config) -> CircleConfig:
    return CircleConfig.model_construct(count=config.wheel.lugs, diameter=config.wheel.bolt_circle)


def _ports(part: PartConfig, config: Config) -> dict[str, Port]:
    holes = _wheel_circle(config).points if part.stud_holes else []
    ports = {
        name: Port(port.kind, port.pose, positions=port.positions, needs=port.needs)
        for name, port in part.ports.items()
    }
    for name, port in ports.items():
        if holes and port.kind == WHEEL:  # its holes must meet the studs
            ports[name] = replace(port, positions=len(holes))
    return ports | {f"hole{number}": Port(STUD, Pose(at)) for number, at in enumerate(holes, 1)}


def _components(
    config: Config, ports: Mapping[str, dict[str, Port]], work: Pose
) -> Iterator[Component]:
    """A table with spares, or that is `on` a pattern, makes numbered copies."""
    port_names = [f"{table}.{name}" for table in ports for name in ports[table]]
    studs = StudCircle(config.wheel.lugs, config.wheel.bolt_circle, config.fastener)
    for table, part in config.parts.items():
        copies: list[tuple[str, int, str | None]] = [(table, 0, part.on or None)]
        if "*" in part.on or part.spares:
            filled = [port for port in port_names if fnmatchcase(port, part.on)]
            filled = filled or ([part.on] if part.on else [])
            copies = [(f"{table}{n + 1}", part.spares + n, port) for n, port in enumerate(filled)]
            copies += [(f"{table}{len(filled) + n + 1}", n, None) for n in range(part.spares)]
        for name, slot, starts_on in copies:
            at = part.at and add(part.at, part.spacing, slot)
            yield Component(
                name=name,
                table=table,
                title=part.title or table.replace("_", " "),
                inlet=Port(part.fits) if part.fits else None,
                ports=ports[table],
                grips=tuple(map(Pose, part.grips)),
                config=part,
                shape=Shape(part.shape, part.centre, part.size),
                studs=studs,
                home=Pose(at, part.orientation) if at else work,
                starts_on=starts_on,
            )


def _drilled(
    part: Component, joints: Sequence[Joint], components: Mapping[str, Component]
) -> Component:
    """With the studs of the joint that is on it or that holds its kind, and a tyre to suit them."""
    studs, shape = part.studs, part.shape
    for joint in joints:
        place = joint.places[0]
        held = [_port(components, name).kind for name in place.needs]
        bolted = part.config.fits in held or (joint.owner == part.name and not held)
        if bolted and len(joint.places) > 1 and not part.config.stud_holes:
            studs = StudCircle(len(joint.places), round(2 * joint.radius, 9), place.fastener)
    if shape.form is Form.WHEEL:
        across, width = 2 * studs.tyre_radius, room.WHEEL_WIDTH
        shape = Shape(Form.WHEEL, (0.0, 0.0, width / 2), (across, across, width))
    return replace(part, studs=studs, shape=shape, reach=shape.reach)


def _port(components: Mapping[str, Component], name: str) -> Port:
    owner, _, short = name.partition(".")
    return components[owner].ports[short]


def _wheel_places(config: Config, components: Iterable[Component]) -> PlaceConfig:
    wheel, needs = config.wheel, []
    for hub in (part for part in components if part.name == wheel.on):
        needs = [f"{hub.name}.{name}" for name, port in hub.ports.items() if port.kind == WHEEL]
        needs += [f"{hub.name}.hole*"] if hub.config.stud_holes else []
    own = {"circle": _wheel_circle(config), "needs": tuple(needs)}
    return PlaceConfig(on=str(wheel.on)).model_copy(update=_spec_keys(wheel) | own)


def _spec_keys(table: JointConfig) -> dict[str, object]:
    return {name: getattr(table, name) for name in JointConfig.model_fields}


def _places(config: Config, components: Sequence[Component]) -> Iterator[Place]:
    """The wheel's lugs, and then each table's. A pattern's are numbered from 1."""
    tables = [("wheel", "lug", _wheel_places(config, components))] if config.wheel.on else []
    tables += [(f"places.{name}", name, table) for name, table in config.places.items()]
    kinds = {f"{p.name}.{name}": port.kind for p in components for name, port in p.ports.items()}
    for where, stem, table in tables:
        fastener, spec = (
            _starting(config, table),
            JointConfig().model_copy(update=_spec_keys(table)),
        )
        for number, at in enumerate(table.pattern or [ORIGIN], start=1):
            numeral = str(number) if table.pattern else ""
            needs = tuple(port.replace("*", numeral or "*") for port in table.needs)
            yield Place(
                name=f"{stem}{numeral}",
                title=f"{table.title} {numeral}".strip() if table.title else "",
                table=where,
                owner=table.on,
                face=table.pose @ Pose(at),
                kind=table.fastener,
                fastener=fastener,
                spec=spec,
                needs=needs,
                stud=next((port for port in needs if kinds.get(port) == STUD), None),
                roughness=_roughness(config, f"{stem}{numeral}", fastener),
            )


def _roughness(config: Config, name: str, fastener: FastenerConfig) -> float:
    if not config.scene.scatter:
        return 1.0
    chance = Random(f"{config.scene.scatter_seed} {name}").random()
    return roughness_at(chance, fastener.friction_scatter)


def _starting(config: Config, table: PlaceConfig) -> FastenerConfig:
    """The fastener of a place, starting as that place says."""
    fastener = config.fasteners.get(table.fastener, config.fastener)
    if table.start is None and table.start_torque is None:
        return fastener
    start = {"start": table.start or fastener.start, "start_torque": table.start_torque}
    return fastener.model_copy(update=start)


def _joints(places: Iterable[Place], components: Mapping[str, Component]) -> tuple[Joint, ...]:
    """Places make a joint if they are alike, face one way, and hold the same parts to one part.
    Numbered names must share their stem too, so that two circles on one part stay apart."""
    groups: dict[object, list[Place]] = {}
    for place in places:
        held = frozenset(place.needs) - {place.stud}
        facing = tuple(round(each, 3) for each in place.face.z_axis)
        stem = match[1] if (match := _NUMBERED.fullmatch(place.name)) else None
        alike = (place.owner, held, facing, place.kind, place.spec, stem)
        groups.setdefault(alike, []).append(place)
    # "nut 3" is title enough, unless two joints would each have one.
    forms = Counter(
        group[0].fastener.form for group in groups.values() if _NUMBERED.fullmatch(group[0].name)
    )
    joints = [
        _joint(_titled(group, forms[group[0].fastener.form] == 1), components)
        for group in groups.values()
    ]
    names = Counter(joint.name for joint in joints)
    return tuple(replace(j, name=j.names[0]) if names[j.name] > 1 else j for j in joints)


def _titled(group: Sequence[Place], by_form: bool) -> list[Place]:
    """In the order of their numbers, which are those of their names if they have any."""
    titled = []
    for count, place in enumerate(group, start=1):
        number, words = count if len(group) >= FEWEST_NUMBERED else None, place.name
        if match := _NUMBERED.fullmatch(place.name):
            number = int(match[2])
            words = f"{place.fastener.form if by_form else match[1]} {number}"
        titled.append(replace(place, number=number, title=place.title or words.replace("_", " ")))
    return sorted(titled, key=lambda place: place.number or 0)


def _joint(places: Sequence[Place], components: Mapping[str, Component]) -> Joint:
    first, middle = places[0], ORIGIN
    for place in places:
        middle = add(middle, place.face.position, 1 / len(places))
    centre = Pose(middle, first.face.orientation)
    kinds = {name: _port(components, name).kind for name in first.needs if name != first.stud}
    fitted_last = sorted(components.values(), key=lambda part: part.starts_on in first.needs)
    gaskets = {part.config.fits: part.config.gasket for part in fitted_last if part.config.gasket}
    gasket_port = next((name for name, kind in kinds.items() if kind in gaskets), None)
    held = (kind for name, kind in kinds.items() if name != gasket_port)
    return Joint(
        name=((match := _NUMBERED.fullmatch(first.name)) and match[1]) or first.name,
        gasket=gaskets[kinds[gasket_port]] if gasket_port else None,
        gasket_port=gasket_port,
        title=next(held, components[first.owner].title).replace("_", " "),
        owner=first.owner,
        places=tuple(places),
        centre=centre,
        points={place.name: centre.locate(place.face.position)[:2] for place in places},
    )
