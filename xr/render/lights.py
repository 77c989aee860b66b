"""How each reason for lighting something looks: a tint on the thing, and a shape beside it."""

import math
from collections.abc import Mapping

from ...models.geometry.pose import Pose, Vec, X, Z, about, add
from ...models.layout import OIL_LEVER, PANEL, TOGGLES, Layout
from ...models.view import Light, SceneView
from ...urdf.meshes import markers
from .batches import Catalogue, Draw, Tint
from .frame import Frame

TINTS: dict[Light, Tint] = {
    Light.REACH: (0.25, 0.75, 1.2, 0.45),
    Light.CANDIDATE: (0.0, 0.5, 1.0, 0.65),
    Light.ALIGNED: (0.0, 0.8, 0.06, 0.65),
    Light.WRONG: (1.0, 0.27, 0.0, 0.8),
    Light.GUIDE: (0.3, 0.06, 1.0, 0.55),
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
        self._on_wrench = {
            "wrench": layout.wrench.primary_grip.position,
            "wrench.primary_grip": layout.wrench.primary_grip.position,
            "wrench.secondary_grip": layout.wrench.secondary_grip.position,
            "wrench.selector": layout.wrench.selector,
        }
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
                tip = Pose(add(at, Z, 0.026 + 0.005 * swing), _DOWN)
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

    def _point_at(self, view: SceneView, name: str) -> Vec | None:
        """What a guide's arrow hangs over."""
        layout, head = self._layout, view.poses["wrench.head"]
        if name in layout.seats:
            return layout.seats[name].advanced(-layout.nut.hex_height).position
        if name.startswith("panel."):
            return PANEL.apply(TOGGLES.get(name.removeprefix("panel."), OIL_LEVER))
        if name in layout.parts:
            return add(view.poses[name].apply(layout.parts[name].grip.position), Z, 0.015)
        if mount := self._mount(view, name):
            return mount[0].position
        if name in self._on_wrench:
            return head.apply(self._on_wrench[name])
        return view.poses[name].position if name in view.poses else None
