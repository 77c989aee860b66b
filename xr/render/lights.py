"""How each reason for lighting something looks: a tint on the thing, and a shape beside it."""

import math
from collections.abc import Mapping

from ...models.layout import PANEL, TOGGLES, Layout
from ...models.pose import Pose, X, Z, about, add
from ...models.view import Light, SceneView
from ...urdf.meshes import markers
from .batches import Catalogue, Draw, Tint
from .frame import Frame

TINTS: dict[Light, Tint] = {
    Light.REACH: (0.45, 0.85, 1.0, 0.4),
    Light.CANDIDATE: (0.05, 0.7, 1.0, 0.6),
    Light.ALIGNED: (0.03, 1.0, 0.12, 0.6),
    Light.WRONG: (1.0, 0.27, 0.0, 0.8),
    Light.GUIDE: (0.5, 0.2, 1.0, 0.45),
}
GUIDE_RATE = 0.8 * math.tau
_DOWN = about(X, math.pi)
_LINKS = {
    "wrench": ("wrench.head", "wrench.handle", "wrench.collar"),
    "wrench.primary_grip": ("wrench.collar",),
    "wrench.secondary_grip": ("wrench.head",),
    "wrench.tool_mount": ("wrench.anvil",),
}


def lit_things(lights: Mapping[str, Light], guides: tuple[str, ...]) -> dict[str, Tint]:
    """By the name of the body that takes the tint. The sandbox's own light wins over a guide."""
    tints = {}
    for name, light in (*((guide, Light.GUIDE) for guide in guides), *lights.items()):
        for body in _LINKS.get(name) or (name.removesuffix(".output_mount"),):
            tints[body] = TINTS[light]
    return tints


class Markers:
    def __init__(self, layout: Layout, catalogue: Catalogue) -> None:
        self._layout = layout
        self._ring, self._pointer = catalogue.add(markers.ring()), catalogue.add(markers.pointer())
        self._on_lug = {
            Light.CANDIDATE: catalogue.add(markers.dashed_ring()),
            Light.ALIGNED: catalogue.add(markers.sight()),
            Light.WRONG: catalogue.add(markers.cross()),
            Light.GUIDE: self._ring,
        }

    def arrange(self, frame: Frame, view: SceneView, guides: tuple[str, ...]) -> None:
        for name, light in view.lights.items():
            self._mark(frame, view, name, light, 1.0)
        swing = math.sin(GUIDE_RATE * view.time_s)
        for name in guides:
            if name in view.lights or name == view.state.engaged_lug:
                continue
            self._mark(frame, view, name, Light.GUIDE, 1.12 + 0.12 * swing)
            if at := self._point_at(view, name):
                tip = at.advanced(-0.025 - 0.005 * swing)
                slot = frame.slots.put(tip, (*TINTS[Light.GUIDE][:3], 0.9), 0.009)
                frame.marks.append(Draw(self._pointer, slot))

    def _mark(self, frame: Frame, view: SceneView, name: str, light: Light, swell: float) -> None:
        layout, tint = self._layout, (*TINTS[light][:3], 0.95)
        if name in layout.seats and light in self._on_lug:
            where = layout.seats[name].advanced(-0.3 * layout.nut.hex_height)
            slot = frame.slots.put(where, tint, swell * layout.nut.corner_radius)
            frame.marks.append(Draw(self._on_lug[light], slot))
        elif mount := self._mount(view, name):
            frame.marks.append(Draw(self._ring, frame.slots.put(mount[0], tint, swell * mount[1])))

    def _mount(self, view: SceneView, name: str) -> tuple[Pose, float] | None:
        """An output mount, and its drive."""
        if name == "wrench.tool_mount":
            return view.poses["wrench.anvil"].advanced(0.003), 1.15 * self._layout.wrench.drive
        owner, _, site = name.partition(".")
        if site == "output_mount" and (part := self._layout.parts.get(owner)):
            return view.poses[owner] @ part.far_end, part.output_drive or part.radius
        return None

    def _point_at(self, view: SceneView, name: str) -> Pose | None:
        """Where a guide's arrow ends, with +Z along the arrow."""
        layout, head = self._layout, view.poses["wrench.head"]
        if name in layout.seats:
            return layout.seats[name].advanced(-layout.nut.hex_height)
        if name.startswith("panel."):
            place = TOGGLES.get(name.removeprefix("panel."), (0.0, 0.0, 0.03))
            return PANEL @ Pose(place, _DOWN)
        if name == "wrench.selector":
            return head @ Pose(layout.wrench.selector)
        if name in ("wrench", "wrench.primary_grip"):
            point = head.apply(layout.wrench.primary_grip.position)
        elif name in layout.parts:
            point = add((view.poses[name] @ layout.parts[name].grip).position, Z, 0.015)
        elif mount := self._mount(view, name):
            point = mount[0].position
        elif name == "wrench.secondary_grip":
            point = head.position
        elif name in view.poses:
            point = view.poses[name].position
        else:
            return None
        return Pose(point, _DOWN)
