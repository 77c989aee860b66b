"""The things that can be clicked, and which one the pointer is on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ...models.enums import Holding
from ...models.geometry.pose import Pose, Vec, Y, add, nearest_on_segment, sub
from ...models.scene import AttachmentKind, Component, Scene, Tool, room
from ...models.state import ToolState
from ...models.text import capitalised
from ...models.view import SceneView
from . import things
from .viewpoint import Lens, Pixel

SLACK = 0.018  # of the window's height: how far a click may miss
HOME = "bench"  # the name of the place that what is held goes back to
BULKY = 0.04  # m of radius, above which a target gives way to the small ones that are on it
SWITCH_RADIUS = 0.01
DIAL_RADIUS = 0.03


class TargetKind(Enum):
    """What sort of thing can be clicked."""

    TOOL = auto()
    OTHER_END = auto()
    SELECTOR = auto()
    SWITCH = auto()
    HOME = auto()
    ATTACHMENT = auto()
    PLACE = auto()
    FASTENER = auto()
    PART = auto()
    PORT = auto()
    STICK = auto()
    PANEL = auto()


@dataclass(frozen=True)
class Target:
    """Something to click, as a capsule from `start` to `end`, named as in `SceneView.lights`.
    `spot` is where to aim, if not at its middle: a grip's mark, or a bulky thing's clear side."""

    kind: TargetKind
    name: str
    label: str
    start: Vec
    end: Vec
    radius: float
    spot: Vec | None = None

    @classmethod
    def at(cls, kind: TargetKind, name: str, label: str, point: Vec, radius: float) -> "Target":
        return cls(kind, name, label, point, point, radius)

    @property
    def middle(self) -> Vec:
        return self.spot or add(self.start, sub(self.end, self.start), 0.5)


def targets(scene: Scene, view: SceneView) -> list[Target]:
    """All that can be clicked now, in the order that Tab visits them."""
    kinds = (_tools, _attachments, _fasteners, _parts, _lift_controls, _panel)
    return [target for kind in kinds for target in kind(scene, view)]


def pointed_at(candidates: list[Target], lens: Lens, pixel: Pixel) -> Target | None:
    """Of those within reach of the pointer, the one whose centre line is nearest. Something bulky
    is found only if nothing small is, and then the smallest."""
    found, point = [], (*pixel, 0.0)
    for target in candidates:
        start, end = lens.pixel(target.start), lens.pixel(target.end)
        if start and end:
            miss = math.dist(point, nearest_on_segment(point, (*start, 0.0), (*end, 0.0)))
            radius = target.radius * lens.focal_length / lens.depth(target.start)
            if miss < radius + SLACK * lens.size[1]:
                found.append(((max(target.radius, BULKY), miss), target))
    return min(found, key=lambda each: each[0])[1] if found else None


def point_on(target: Target, lens: Lens, pixel: Pixel) -> Vec:
    """The point of its centre line that the pointer is nearest."""
    line = [add(target.start, sub(target.end, target.start), n / 100) for n in range(101)]
    return min(line, key=lambda at: math.dist(lens.pixel(at) or (math.inf, 0.0), pixel))


def _tools(scene: Scene, view: SceneView) -> Iterator[Target]:
    held = things.held_tool(view.state)
    for name, tool in scene.tools.items():
        state, pose, title = view.state.tools[name], view.pose_of(name), tool.title
        assert pose
        if name != held:
            start = tool.shape.length / 2 if state.engaged_lug else 0.0
            verb = "Take hold of" if state.engaged_lug else "Pick up"
            yield Target(TargetKind.TOOL, name, f"{verb} the {title}", *_along(tool, pose, start))
            if tool.gauges and state.engaged_lug and not held:
                dial = pose.apply(tool.shape.selector)
                yield Target.at(TargetKind.SWITCH, f"{name}.zero", "Zero it", dial, DIAL_RADIUS)
            continue
        switches = list(_switches(tool, state, pose))
        crowded = any(pose.locate(each.middle)[0] > tool.shape.grip_x for each in switches)
        handle = _along(tool, pose, 2 * tool.shape.hinge_x, 0.02 if crowded else 0.0)
        label, mark = _handle_label(tool, state), (tool.shape.grip_x, 0.0, tool.shape.axis_z)
        yield Target(TargetKind.TOOL, f"{name}.primary_grip", label, *handle, pose.apply(mark))
        yield from switches
        home = _along(tool, scene.homes[name], 0.0)
        yield Target(TargetKind.HOME, HOME, f"Put the {title} down", *home)


def _along(tool: Tool, pose: Pose, start: float, short: float = 0.0) -> tuple[Vec, Vec, float]:
    shape = tool.shape
    first, last = (pose.apply((x, 0.0, shape.axis_z)) for x in (start, shape.length - short))
    return first, last, max(shape.collar_radius, min(shape.head_thickness / 2, BULKY))


def _handle_label(tool: Tool, state: ToolState) -> str:
    if state.engaged_lug:
        return "Drag to swing, click to pull off" if tool.swings else "Click to pull off"
    if tool.has_collar:
        return "Scroll to twist the collar; Shift-click to hold it here"
    return "Shift-click to hold it here" if tool.swings else capitalised(tool.title)


def _switches(tool: Tool, state: ToolState, pose: Pose) -> Iterator[Target]:
    def switch(site: str, label: str, at: Vec, kind: TargetKind = TargetKind.SWITCH) -> Target:
        return Target.at(kind, f"{tool.name}.{site}", label, pose.apply(at), SWITCH_RADIUS)

    shape = tool.shape
    if state.power is not None:
        label = f"Power: {state.power} of {len(tool.config.blow_energies)}"
        yield switch("power", label, shape.power_switch)
    if state.engaged_lug:
        return
    if tool.reverses:
        label = f"Selector: drives {things.spoken(state.direction or '')}"
        yield switch("selector", label, shape.selector, TargetKind.SELECTOR)
    if state.collar_locked is not None:
        label = "Lock ring: " + ("locked" if state.collar_locked else "free")
        yield switch("lock_ring", label, shape.lock_ring)
    for name, port in tool.ports.items() if len(tool.ports) > 1 else ():
        at = add(port.pose.position, (0.0, 0.0, shape.axis_z))
        yield switch(name, f"Work with the {things.spoken(name)}", at, TargetKind.OTHER_END)


def _attachments(scene: Scene, view: SceneView) -> Iterator[Target]:
    """What is on a tool that lies idle is part of that tool, until another tool could use it."""
    state, held = view.state, things.held_tool(view.state)
    tool = scene.tools.get(held or "") or next(iter(scene.tools.values()), None)
    on = {part: name for name, each in state.tools.items() for part in each.attachment_chain}
    takes_sockets = tool and tool.takes_sockets
    for name, part in scene.attachments.items():
        owner = on.get(name)
        if owner and (state.tools[owner].engaged_lug or not (held and takes_sockets)):
            continue
        title = things.attachment_title(part, tool.shape.drive if tool else None)
        label = f"Take off the {title}" if owner and owner == held else f"Fit the {title}"
        if owner and owner == held and part.kind is AttachmentKind.CROWFOOT:
            label += "; Shift-click to turn it"
        start, end = (view.poses[name].advanced(s * part.length).position for s in (0.2, 0.9))
        yield Target(TargetKind.ATTACHMENT, name, label, start, end, part.radius)


def _fasteners(scene: Scene, view: SceneView) -> Iterator[Target]:
    """A gauge's dial hides its bolt. A click there is for the bolt only with a tool in the hand."""
    if things.held_part(scene, view):
        return
    for name, place in scene.places.items():
        hidden = things.gauge_on(scene, view.state, name) and not things.held_tool(view.state)
        if all(view.state.ports[port] for port in place.needs) and not hidden:
            at = (view.poses.get(name) or view.seats[name]).advanced(-place.head.hex_height / 2)
            label = capitalised(place.title)
            label = label if name in view.poses else f"{label}: start one"
            yield Target.at(TargetKind.PLACE, name, label, at.position, place.head.corner_radius)
    heads = {place.kind: place.head for place in scene.places.values()}
    for name, kind in scene.loose.items():
        if name in view.poses:
            head, label = heads[kind], f"Start this {things.spoken(kind)}"
            at = view.poses[name].advanced(-head.hex_height / 2)
            yield Target.at(TargetKind.FASTENER, name, label, at.position, head.corner_radius)


def _parts(scene: Scene, view: SceneView) -> Iterator[Target]:
    """A stud whose place is ready for a nut is reached through that place."""
    ports = view.state.ports
    if held := things.held_part(scene, view):
        yield from _ports_for(scene.components[held], scene, view)
        return
    ready = [place for place in scene.places.values() if all(ports[p] for p in place.needs)]
    covered = {ports[place.stud] for place in ready if place.stud}
    for name, part in scene.components.items():
        if part.hold is not Holding.FIXED and name not in covered:
            label = f"Take the {part.title}"
            yield _whole_part(TargetKind.PART, name, label, part, view.poses[name])


def _ports_for(part: Component, scene: Scene, view: SceneView) -> Iterator[Target]:
    title, radius = part.title, part.shape.half[0]
    for name, port in scene.ports.items():
        owner = name.partition(".")[0]
        free = view.state.ports[name] is None and owner != part.name
        if free and part.inlet and part.inlet.fits(port):
            label = f"Put the {title} on {things.port_title(scene, name)}"
            at = view.poses[owner].apply(port.pose.position)
            yield Target.at(TargetKind.PORT, name, label, at, radius)
    yield _whole_part(TargetKind.HOME, HOME, f"Lay the {title} aside", part, part.home)


def _whole_part(kind: TargetKind, name: str, label: str, part: Component, pose: Pose) -> Target:
    radius = max(part.shape.half[:2])
    middle = pose.apply(part.shape.centre if radius > BULKY else part.grip.position)
    spot = add(middle, sub(pose.apply(part.grip.position), middle), 0.8)
    return Target(kind, name, label, middle, middle, radius, spot)


def _lift_controls(scene: Scene, view: SceneView) -> Iterator[Target]:
    if scene.has_stick:
        foot, knob = (view.poses["stick"].advanced(s * room.STICK_LENGTH) for s in (0.6, 1.0))
        label = "Let go of the stick" if things.holds_stick(view) else "Take the lift's stick"
        yield Target(TargetKind.STICK, things.STICK, label, foot.position, knob.position, 0.02)
        label = "Brake: " + ("on" if view.state.lift.braked else "off")
        yield Target.at(TargetKind.SWITCH, "stick.brake", label, room.BRAKE, 0.015)


def _panel(scene: Scene, view: SceneView) -> Iterator[Target]:
    ends = [room.PANEL.apply(add(room.OIL_LEVER, Y, s * room.OIL_TRAVEL)) for s in (-0.5, 0.5)]
    label = "Oil the threads" if view.panel.oil < 0.5 else "Dry the threads"
    yield Target(TargetKind.PANEL, "panel.oil", label, ends[0], ends[1], 0.012)
    labels = {
        "reset": "Start again with new work",
        "mode": "Change the mode, or end an assessment",
        "test": "Make the pressure test",
    }
    for name, at in scene.toggles.items():
        toggle = room.PANEL.apply(at)
        yield Target.at(TargetKind.PANEL, f"panel.{name}", labels[name], toggle, 0.015)
