"""A screen beside the work, with each bolt's load as it changes, and the pressure test's result."""

import math

from ...models.cues import Cues
from ...models.geometry.pose import Pose, X, about, add
from ...models.scene import Joint, Scene
from ...models.view import SceneView
from ...urdf.meshes.bench_controls import screen_on_post
from .frame import WORLD, Frame, Library
from .glyphs import fitted
from .sheet import WHITE, Decal, Ink, Sheet

SIZE = (0.4, 0.28)
TURN = 0.5  # radians, toward the user
GAP = 0.1  # m between it and the joint's left edge
MOST_NUMBERED = 12  # bolts; any more have bars alone
STEPS = 300  # of a bar, so that the screen is lettered again only when it looks different
BLUE, AMBER, GREEN = (0.3, 0.7, 1.0, 1.0), (1.0, 0.6, 0.0, 1.0), (0.3, 0.9, 0.4, 1.0)


class LoadDisplay:
    """Draws the loads of one joint. In assessment it shows only how a test went."""

    def __init__(self, scene: Scene, joint: Joint, library: Library) -> None:
        self._joint, self._units, first = joint, scene.units, joint.places[0].mechanics
        self._target_kn = first.preload_for(first.target_torque) / 1000
        self._target = f"Line: at {scene.units.show(first.target_torque)}"
        self._full_kn = first.curve.peak_load / 1000
        middle = (scene.start_pose(joint.owner) @ joint.centre).position
        at = add(middle, (-joint.radius - GAP - SIZE[0] / 2, 0.12, 0.22))
        self._pose = Pose(at).turned(TURN) @ Pose(orientation=about(X, math.pi / 2))
        self.support = screen_on_post(*SIZE, self._pose)
        self._decal = library.decal

    def arrange(self, frame: Frame, view: SceneView, cues: Cues) -> None:
        loads = (view.state.lugs[name].preload_kn for name in self._joint.names)
        steps = () if cues.mode == "assessment" else (STEPS * kn / self._full_kn for kn in loads)
        weeps = view.state.joints[self._joint.name].weeps
        face = self._decal(self._lettered, tuple(map(round, steps)), weeps)
        frame.decals.append((face, WORLD, 1))

    def _lettered(self, steps: tuple[int, ...], weeps: tuple[str, ...] | None) -> Decal:
        sheet, units, places = Sheet(), self._units, self._joint.places
        right, top = SIZE[0] / 2 - 0.012, SIZE[1] / 2 - 0.03
        floor, tall, wide = 0.038 - SIZE[1] / 2, 0.125, 2 * right / len(places)
        sheet.text(f"Clamp force, {units.force}" if steps else "Loads hidden", (-right, top), 0.016)
        if weeps is not None:
            verdict, colour = ("WEEPS", AMBER) if weeps else ("HOLDS", GREEN)
            sheet.text(verdict, (right, top), 0.02, colour, 1)
        elif steps:
            sheet.text(self._target, (right, top), 0.01, WHITE, 1)
        for index, place in enumerate(places):
            x, numbered = (index + 0.5) * wide - right, len(places) <= MOST_NUMBERED
            ink: Ink = AMBER if place.name in (weeps or ()) else BLUE
            if numbered:
                sheet.label(str(place.number or index + 1), (x, floor - 0.018), 0.015, ink)
            height = tall * min(steps[index] / STEPS, 1.0) if steps else 0.0
            sheet.box((x - 0.35 * wide, floor - 0.002), (x + 0.35 * wide, floor + height), ink)
            if steps and numbered:  # in two rows, so that they can be large
                force = 1000 * self._full_kn * steps[index] / STEPS / units.force_size
                figure = f"{round(force, -2):.0f}" if units.force_size < 100 else f"{force:.1f}"
                size = fitted(figure, 0.014, wide + 0.008)
                sheet.label(figure, (x, floor + tall + (0.016 if index % 2 else 0.042)), size)
        mark = floor + tall * self._target_kn / self._full_kn
        sheet.line([(-right, mark), (right, mark)] if steps else [], 0.0015, WHITE)
        return Decal.flat(sheet, 0.0005).placed(self._pose)
