"""The instruments, frame by frame: the bench's dial, lever and toggles, the lift's, and screens."""

import math
from collections.abc import Mapping

from ...models.cues import Cues
from ...models.geometry.pose import Pose, Vec, X, Y, about, add, clamp
from ...models.scene import Joint, Scene, room
from ...models.view import SceneView
from ...urdf.meshes import bench_controls as meshes
from ...urdf.meshes.bench_controls import screen_on_post
from .frame import UNLIT, WORLD, Frame, Library
from .glyphs import fitted
from .gpu import Draw
from .sheet import BLACK, WHITE, Decal, Ink, Point, Sheet, gather

DIAL_SWEEP = math.radians(270)
GAZE_STEPS = 24
LEGEND, SMALL_LEGEND = 0.008, 0.007
GREEN, CYAN, GREY = (0.0, 0.62, 0.2, 1.0), (0.3, 0.85, 1.0, 1.0), (0.6, 0.62, 0.65, 1.0)
_DIAL = room.PANEL @ Pose(room.DIAL)
BRAKE_THROW = math.radians(28)
AMBER = (1.0, 0.7, 0.1, 1.0)
_WAYS = (  # each word, its arrow's way, and its place, where the knob doesn't hide it
    ("RAISE", (1, 0), (0.036, -0.018)),
    ("LOWER", (-1, 0), (-0.038, -0.018)),
    ("LEFT", (0, -1), (0.0, -0.046)),
    ("RIGHT", (0, 1), (-0.032, 0.036)),
)
_LEVER = {
    braked: Pose(meshes.BRAKE_PIVOT, about(Y, way * BRAKE_THROW))
    for braked, way in ((False, -1), (True, 1))
}

# Of a load display:
SIZE = (0.4, 0.28)
TURN = 0.5  # radians, toward the user
GAP = 0.1  # m between it and the joint's left edge
MOST_NUMBERED = 12  # bolts; any more have bars alone
STEPS = 300  # of a bar, so that the screen is lettered again only when it looks different
BAR, WEEPING, HOLDING = (0.3, 0.7, 1.0, 1.0), (1.0, 0.6, 0.0, 1.0), (0.3, 0.9, 0.4, 1.0)


def dial_divisions(highest: float) -> tuple[float, int]:
    """A round step between numerals, and how many steps reach `highest`."""
    decade = 10.0 ** math.floor(math.log10(highest / 6))
    step = next(decade * n for n in (1, 2, 5, 10) if highest / (decade * n) <= 6.001)
    return step, math.ceil(highest / step - 1e-9)


class Instruments:
    """Draws the controls. The dial shows the load of whichever tool is working, and its target."""

    def __init__(self, scene: Scene, library: Library) -> None:
        self._unit, self._size = scene.units.torque, scene.units.torque_size
        self._targets = {name: place.target_torque for name, place in scene.places.items()}
        self._target = next(iter(self._targets.values()))
        highest = max(self._targets.values())
        settings = [tool.config.maximum_torque for tool in scene.tools.values() if tool.clicks]
        reach = max(*settings, highest) if settings else 1.4 * highest
        self._step, self._steps = dial_divisions(1.2 * reach / self._size)
        self.full_scale_nm = self._step * self._steps * self._size
        self._toggles, self._has_stick, self._decal = scene.toggles, scene.has_stick, library.decal
        toggles = [
            meshes.toggle(name).placed(room.PANEL @ Pose(at)) for name, at in scene.toggles.items()
        ]
        self._pieces = library.add(
            meshes.needle(),
            meshes.dial_cover(),
            meshes.oil_knob(),
            *toggles,
            meshes.panel_trim(scene.toggles.values()).placed(room.PANEL),
        )
        if scene.has_stick:
            self._lift = library.add(meshes.stick(), meshes.brake_lever(), meshes.stick_plate())

    def arrange(self, frame: Frame, view: SceneView, cues: Cues) -> None:
        put, covered = frame.put, cues.dial_covered
        load = 0.0
        for tool in view.state.tools.values():
            if tool.engaged_lug and tool.simulated_torque_nm >= load:
                load, self._target = tool.simulated_torque_nm, self._targets[tool.engaged_lug]
        needle = _DIAL.turned(self._angle(load) - math.pi / 2)
        frame.solid.append(Draw(self._pieces, put(None if covered else needle)))
        put(_DIAL if covered else None)
        knob = room.PANEL.apply(add(room.OIL_LEVER, Y, (view.panel.oil - 0.5) * room.OIL_TRAVEL))
        put(Pose(knob, room.PANEL.orientation), frame.tints.get("panel.oil", UNLIT))
        for name in self._toggles:
            put(Pose(), frame.tints.get(f"panel.{name}", UNLIT))
        put(Pose())  # the trim
        gaze = tuple(int(view.panel.gaze.get(name, 0.0) * GAZE_STEPS) for name in room.TOGGLES)
        changing = self._decal(_changing, cues.mode, cues.toggle_says_done, covered, gaze)
        frame.decals += (self._decal(self._face, self._target), WORLD, 1), (changing, WORLD, 1)
        if self._has_stick:
            braked = view.state.lift.braked
            grip = frame.tints.get("stick.grip") or frame.tints.get("stick", UNLIT)
            frame.solid.append(Draw(self._lift, put(view.poses["stick"], grip)))
            put(_LEVER[braked], frame.tints.get("stick.brake", UNLIT))
            frame.decals.append((self._decal(_lift_legends, braked), put(Pose()), 1))

    def _angle(self, torque_nm: float) -> float:
        """Anticlockwise from the right. The needle stops on a pin just past full scale."""
        return math.pi / 2 + DIAL_SWEEP * (0.5 - clamp(torque_nm / self.full_scale_nm, 0, 1.04))

    def _face(self, target: float) -> Decal:
        sheet, ticks, (x, y, _), radius = Sheet(), 5 * self._steps, room.DIAL, room.DIAL_RADIUS

        def at(share: float, torque_nm: float) -> Point:
            angle = self._angle(torque_nm)
            return x + share * radius * math.cos(angle), y + share * radius * math.sin(angle)

        band = self._angle(0.96 * target), self._angle(1.04 * target)
        sheet.arc((x, y), 0.89 * radius, band, 0.14 * radius, GREEN)
        for tick in range(ticks + 1):
            torque, minor = self.full_scale_nm * tick / ticks, tick % 5
            ends = at(0.88 if minor else 0.82, torque), at(0.96, torque)
            sheet.line(ends, 0.0006 if minor else 0.0013, BLACK)
            if not minor:
                sheet.label(f"{self._step * tick / 5:g}", at(0.62, torque), 0.0066, BLACK)
        sheet.label(self._unit, (x, y - 0.7 * radius), 0.0075, BLACK)
        dial = Decal.flat(sheet, meshes.DIAL_FACE)
        return gather(dial, _legends(self._toggles)).placed(room.PANEL)


def _legends(toggles: Mapping[str, Vec]) -> Decal:
    sheet, (x, y, _) = Sheet(), room.OIL_LEVER
    for text, end in ("DRY", -1), ("OILED", 1):
        sheet.label(text, (x, y + end * (room.OIL_TRAVEL / 2 + 0.02)), LEGEND, WHITE)
    for tick in range(11):
        level = y + room.OIL_TRAVEL * (tick / 10 - 0.5)
        sheet.line([(x + 0.007, level), (x + (0.012 if tick % 5 else 0.016), level)], 0.0008, GREY)
    x, y, _ = toggles["reset"]
    sheet.label("RESET", (x, y + 0.04), LEGEND, WHITE)
    sheet.label("pinch, or face it", ((x + toggles["mode"][0]) / 2, 0.064), 0.0055, GREY)
    if "test" in toggles:
        x, y, _ = toggles["test"]
        sheet.text("TEST", (x + meshes.TOGGLE_RADIUS + 0.014, y - 0.012), LEGEND, WHITE)
    return Decal.flat(sheet)


def _changing(mode: str, says_done: bool, covered: bool, gaze: tuple[int, ...]) -> Decal:
    """The mode toggle's words, the ring that a gaze fills, and the word on the dial's cover."""
    face, cover, (x, y, _) = Sheet(), Sheet(), room.TOGGLES["mode"]
    face.label("DONE" if says_done else "MODE", (x, y + 0.04), LEGEND, WHITE)
    face.label(mode, (x, y - 0.04), fitted(mode, LEGEND, 0.07), CYAN)
    for (x, y, _), steps in zip(room.TOGGLES.values(), gaze, strict=True):
        sweep = (math.pi / 2, math.pi / 2 - math.tau * steps / GAZE_STEPS)
        face.arc((x, y), meshes.TOGGLE_RADIUS + 0.009, sweep, 0.004, CYAN)
    if covered:
        cover.label("COVERED", room.DIAL[:2], 0.011, WHITE)
    return gather(Decal.flat(face), Decal.flat(cover, meshes.COVER_FACE)).placed(room.PANEL)


def _lift_legends(braked: bool) -> Decal:
    """The brake's word that it leans to is picked out. They face the user, as the tray's labels
    do: a sheet's +Y is the world's +X."""
    sheet, x, y = Sheet(), -room.STICK.position[1], room.STICK.position[0]
    tip, foot = meshes.GAITER + 0.014, meshes.GAITER + 0.006
    for word, (right, up), (word_x, word_y) in _WAYS:
        first, last = (
            (x + foot * right + side * up, y + foot * up + side * right) for side in (-0.007, 0.007)
        )
        sheet.line([first, (x + tip * right, y + tip * up), last], 0.0018, AMBER)
        sheet.label(word, (x + word_x, y + word_y), SMALL_LEGEND, WHITE)
    x, y = -room.BRAKE[1], room.BRAKE[0]
    sheet.line([(x + 0.024, y - 0.058), (x + 0.024, y + 0.056)], 0.0008, WHITE)
    sheet.label("BRAKE", (x - 0.003, y - 0.052), SMALL_LEGEND, WHITE)
    for word, middle, chosen in ("OFF", y - 0.032, not braked), ("ON", y + 0.042, braked):
        if chosen:
            sheet.box((x - 0.015, middle - 0.008), (x + 0.015, middle + 0.008), AMBER)
        sheet.label(word, (x, middle), SMALL_LEGEND, BLACK if chosen else WHITE)
    return Decal.flat(sheet, meshes.PLATE_TOP).placed(Pose().turned(-math.pi / 2))


class LoadDisplay:
    """A screen beside one joint, with each bolt's load as it changes, and the pressure test's
    result. In assessment it shows only how a test went."""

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
            verdict, colour = ("WEEPS", WEEPING) if weeps else ("HOLDS", HOLDING)
            sheet.text(verdict, (right, top), 0.02, colour, 1)
        elif steps:
            sheet.text(self._target, (right, top), 0.01, WHITE, 1)
        for index, place in enumerate(places):
            x, numbered = (index + 0.5) * wide - right, len(places) <= MOST_NUMBERED
            ink: Ink = WEEPING if place.name in (weeps or ()) else BAR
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
