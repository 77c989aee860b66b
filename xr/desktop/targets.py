"""The things that can be clicked, and which one the pointer is on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ...models import layout as room
from ...models.catalogue.attachments import Attachment, AttachmentKind, size_label
from ...models.catalogue.part import same_size
from ...models.geometry.pose import Pose, Vec, Y, add, nearest_on_segment
from ...models.layout import Layout
from ...models.view import SceneView
from .viewpoint import Lens, Pixel

SLACK = 0.018  # of the window's height: how far a click may miss


class TargetKind(Enum):
    """What sort of thing can be clicked."""

    WRENCH = auto()
    SELECTOR = auto()
    WRENCH_PLACE = auto()
    PART = auto()
    LUG = auto()
    NUT = auto()
    PANEL = auto()


@dataclass(frozen=True)
class Target:
    """A capsule from `start` to `end`. `name` is as in `SceneView.lights`."""

    kind: TargetKind
    name: str
    label: str
    start: Vec
    end: Vec
    radius: float

    @property
    def middle(self) -> Vec:
        return add(self.start, add(self.end, self.start, -1.0), 0.5)


def holds_wrench(view: SceneView) -> bool:
    return any((hand.holding or "").startswith("wrench.") for hand in view.hands.values())


def part_label(part: Attachment, wrench_drive: float) -> str:
    odd = part.kind is not AttachmentKind.ADAPTER and not same_size(part.input_drive, wrench_drive)
    label = f"{part.stamp} {part.kind}"
    return f"{label} ({size_label(part.input_drive)} drive)" if odd else label


def targets(layout: Layout, view: SceneView) -> list[Target]:
    """In the order that Tab visits them."""
    return [*_wrench(layout, view), *_parts(layout, view), *_nuts(layout, view), *_panel(view)]


def pointed_at(candidates: list[Target], lens: Lens, pixel: Pixel) -> Target | None:
    """Of those within reach of the pointer, the one whose centre line is nearest."""
    found, point = [], (*pixel, 0.0)
    for target in candidates:
        start, end = lens.pixel(target.start), lens.pixel(target.end)
        if start and end:
            miss = math.dist(point, nearest_on_segment(point, (*start, 0.0), (*end, 0.0)))
            radius = target.radius * lens.focal_length / lens.depth(target.middle)
            if miss < radius + SLACK * lens.size[1]:
                found.append((miss, target))
    return min(found, key=lambda each: each[0])[1] if found else None


def _wrench(layout: Layout, view: SceneView) -> Iterator[Target]:
    shape, head = layout.wrench, view.poses["wrench.head"]

    def along(pose: Pose, start: float) -> tuple[Vec, Vec, float]:
        first, last = (pose.apply((x, 0.0, shape.axis_z)) for x in (start, shape.length))
        return first, last, shape.collar_radius

    if not holds_wrench(view):
        yield Target(TargetKind.WRENCH, "wrench", "Pick up the wrench", *along(head, 0.0))
        return
    seated = view.state.engaged_lug is not None
    label = "Drag to swing, click to pull off" if seated else "Scroll to twist the collar"
    yield Target(TargetKind.WRENCH, "wrench.primary_grip", label, *along(head, 2 * shape.hinge_x))
    if not seated:
        at = head.apply(shape.selector)
        label = f"Selector: drives {view.state.direction.replace('_', '-')}"
        yield Target(TargetKind.SELECTOR, "wrench.selector", label, at, at, shape.head_radius / 2)
    home = along(layout.homes["wrench"], 0.0)
    yield Target(TargetKind.WRENCH_PLACE, "bench", "Put the wrench down", *home)


def _parts(layout: Layout, view: SceneView) -> Iterator[Target]:
    for name, part in layout.parts.items():
        mounted = name in view.state.attachment_chain
        if not (mounted and view.state.engaged_lug):
            label = (
                f"{'Take off' if mounted else 'Fit'} the {part_label(part, layout.wrench.drive)}"
            )
            start, end = (view.poses[name].advanced(s * part.length).position for s in (0.2, 0.9))
            yield Target(TargetKind.PART, name, label, start, end, part.radius)


def _nuts(layout: Layout, view: SceneView) -> Iterator[Target]:
    nut = layout.nut
    for name in (*layout.seats, *(name for name in view.poses if name.startswith("nut"))):
        pose = view.poses.get(name) or layout.seats[name]
        at = pose.advanced(-nut.hex_height / 2).position
        if name not in layout.seats:
            yield Target(
                TargetKind.NUT, name, "Start this nut on a stud", at, at, nut.corner_radius
            )
        else:
            label = f"Lug {name.removeprefix('lug')}"
            label = label if name in view.poses else f"{label}: start a nut"
            yield Target(TargetKind.LUG, name, label, at, at, nut.corner_radius)


def _panel(view: SceneView) -> Iterator[Target]:
    ends = [room.PANEL.apply(add(room.OIL_LEVER, Y, s * room.OIL_TRAVEL)) for s in (-0.5, 0.5)]
    label = "Oil the threads" if view.panel.oil < 0.5 else "Dry the threads"
    yield Target(TargetKind.PANEL, "panel.oil", label, ends[0], ends[1], 0.012)
    for name, label in (
        ("reset", "Reset the wheel"),
        ("mode", "Change the mode, or end an assessment"),
    ):
        at = room.PANEL.apply(room.TOGGLES[name])
        yield Target(TargetKind.PANEL, f"panel.{name}", label, at, at, 0.015)
