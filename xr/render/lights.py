"""How each reason for lighting something looks: a tint on the thing, and a shape beside it."""

import math
from collections.abc import Iterator, Mapping

from ...models.geometry.pose import ORIGIN, Pose, Vec, X, Z, about, add
from ...models.scene import Scene
from ...models.scene.room import BRAKE, OIL_LEVER, PANEL, STICK_LENGTH, TOGGLES
from ...models.view import Light, SceneView
from ...urdf.meshes import markers
from .frame import Frame, Library, Tint
from .gpu import Draw
from .tools import Links

TINTS: dict[Light, Tint] = {
    Light.REACH: (0.25, 0.75, 1.2, 0.45),
    Light.CANDIDATE: (0.0, 0.5, 1.0, 0.65),
    Light.ALIGNED: (0.0, 0.8, 0.06, 0.65),
    Light.WRONG: (1.0, 0.27, 0.0, 0.8),
    Light.GUIDE: (0.3, 0.06, 1.0, 0.55),
}
GUIDE_RATE = 0.8 * math.tau
_DOWN = about(X, math.pi)
LARGEST_PORT = 0.05  # m, the size of the ring's marker on a part's port


def lit_things(lights: Mapping[str, Light], guides: tuple[str, ...]) -> dict[str, Tint]:
    """By the name of the body or the site that is lit. The sandbox's light wins over a guide."""
    tints = {}
    for name, light in (*((guide, Light.GUIDE) for guide in guides), *lights.items()):
        tints[name] = tints[name.removesuffix(".output_mount").removesuffix(".grip")] = TINTS[light]
    return tints


class Markers:
    """The rings, crosses and arrows that hang in the air beside what is lit."""

    def __init__(self, scene: Scene, library: Library) -> None:
        self._scene = scene
        self._ring, self._pointer = library.add(markers.ring()), library.add(markers.pointer())
        self._mounts, self._sites = dict(_mounts(scene)), dict(_sites(scene))
        self._on_lug = {
            Light.CANDIDATE: library.add(markers.dashed_ring()),
            Light.ALIGNED: library.add(markers.sight()),
            Light.WRONG: library.add(markers.cross()),
            Light.GUIDE: self._ring,
        }

    def arrange(self, frame: Frame, view: SceneView, guides: tuple[str, ...]) -> None:
        for name, light in view.lights.items():
            self._mark(frame, view, name, light, 1.0)
        swing = math.sin(GUIDE_RATE * view.time_s)
        for name in guides:
            if name in view.lights or any(t.engaged_lug == name for t in view.state.tools.values()):
                continue
            self._mark(frame, view, name, Light.GUIDE, 1.12 + 0.12 * swing)
            if at := self._point_at(view, name):
                tip = Pose(add(at, Z, 0.026 + 0.005 * swing), _DOWN)
                slot = frame.put(tip, (*TINTS[Light.GUIDE][:3], 0.9), 0.009)
                frame.marks.append(Draw(self._pointer, slot))

    def _mark(self, frame: Frame, view: SceneView, name: str, light: Light, swell: float) -> None:
        tint = (*TINTS[light][:3], 0.95)
        if name in view.seats and light in self._on_lug:
            head = self._scene.places[name].head
            where = view.seats[name].advanced(-0.3 * head.hex_height)
            slot = frame.put(where, tint, swell * head.corner_radius)
            frame.marks.append(Draw(self._on_lug[light], slot))
        elif name in self._mounts:
            body, within, size = self._mounts[name]
            slot = frame.put(view.poses[body] @ within, tint, swell * size)
            frame.marks.append(Draw(self._ring, slot))

    def _point_at(self, view: SceneView, name: str) -> Vec | None:
        """What a guide's arrow hangs over."""
        scene = self._scene
        if name in view.seats:
            return view.seats[name].advanced(-scene.places[name].head.hex_height).position
        if name.startswith("panel."):
            return PANEL.apply(TOGGLES.get(name.removeprefix("panel."), OIL_LEVER))
        if name == "stick.brake":
            return BRAKE
        if name in scene.attachments:
            return add(view.poses[name].apply(scene.attachments[name].grip.position), Z, 0.015)
        if name in self._mounts:
            body, within, _ = self._mounts[name]
            return view.poses[body].apply(within.position)
        body, point = self._sites.get(name, (name, ORIGIN))
        return view.poses[body].apply(point) if body in view.poses else None


def _mounts(scene: Scene) -> Iterator[tuple[str, tuple[str, Pose, float]]]:
    """Each port that a ring can mark: the pose that it rides on, its place there, and its size."""
    for name, tool in scene.tools.items():
        for port_name, port in tool.ports.items():
            size = 1.15 * (port.size or tool.shape.drive)
            yield f"{name}.{port_name}", (Links.of(tool).drive, port.pose.advanced(0.003), size)
    for name, part in scene.attachments.items():
        yield f"{name}.output_mount", (name, part.far_end, part.output_drive or part.radius)
    components = scene.components.values()
    sizes = {each.config.fits: each.shape.half[0] for each in components}
    for each in components:
        for port_name, port in each.ports.items():
            size = min(sizes.get(port.kind, LARGEST_PORT), LARGEST_PORT)
            yield f"{each.name}.{port_name}", (each.name, port.pose, size)


def _sites(scene: Scene) -> Iterator[tuple[str, tuple[str, Vec]]]:
    """Each place to take or to pinch: the pose that it rides on, and its point there."""
    for name, tool in scene.tools.items():
        head, shape = Links.of(tool).head, tool.shape
        points = {
            "primary_grip": shape.primary_grip.position,
            "secondary_grip": shape.secondary_grip.position,
            "selector": shape.selector,
            "zero": shape.selector,
            "lock_ring": shape.lock_ring,
            "power": shape.power_switch,
        }
        yield name, (head, points["primary_grip"])
        yield from ((f"{name}.{site}", (head, point)) for site, point in points.items())
    for name, part in scene.components.items():
        if part.grips:
            yield from ((each, (name, part.grip.position)) for each in (name, f"{name}.grip"))
    yield from ((each, ("stick", (0.0, 0.0, STICK_LENGTH))) for each in ("stick", "stick.grip"))
