"""The bench's panel, frame by frame: the dial, the oil lever and the toggles."""

import math
from collections.abc import Mapping

from ...models.config import Config
from ...models.cues import Cues
from ...models.enums import Mechanism
from ...models.geometry.pose import Pose, Y, add, clamp
from ...models.layout import DIAL, DIAL_RADIUS, OIL_LEVER, OIL_TRAVEL, PANEL, TOGGLES, Layout
from ...models.reading import unit_of
from ...models.view import SceneView
from ...urdf.meshes import panel
from .batches import UNLIT, Catalogue, Draw, Tint
from .frame import Frame
from .glyphs import text_width
from .prints import Press, Print, gather
from .sheet import BLACK, WHITE, Point, Sheet

DIAL_SWEEP = math.radians(270)
GAZE_STEPS = 24
LEGEND = 0.008
GREEN, CYAN, GREY = (0.0, 0.62, 0.2, 1.0), (0.3, 0.85, 1.0, 1.0), (0.6, 0.62, 0.65, 1.0)
_DIAL = PANEL @ Pose(DIAL)


def dial_divisions(highest: float) -> tuple[float, int]:
    """A round step between numerals, and how many steps reach `highest`."""
    decade = 10.0 ** math.floor(math.log10(highest / 6))
    step = next(decade * n for n in (1, 2, 5, 10) if highest / (decade * n) <= 6.001)
    return step, math.ceil(highest / step - 1e-9)


class Instruments:
    """The dial shows the load of whichever tool is working, and the target of its fastener."""

    def __init__(self, config: Config, layout: Layout, catalogue: Catalogue, press: Press) -> None:
        self._unit, self._size = unit_of(config.wrench)
        self._targets = {name: place.target_torque for name, place in layout.places.items()}
        self._target = next(iter(self._targets.values()))
        highest, tools = max(self._targets.values()), (t.config for t in layout.tools.values())
        settings = [tool.maximum_torque for tool in tools if tool.has(Mechanism.CLICK)]
        reach = max(*settings, highest) if settings else 1.4 * highest
        self._step, self._steps = dial_divisions(1.2 * reach / self._size)
        self.full_scale_nm = self._step * self._steps * self._size
        toggles = [panel.toggle(name).placed(PANEL @ Pose(at)) for name, at in TOGGLES.items()]
        self._pieces = catalogue.add(panel.needle(), panel.dial_cover(), panel.oil_knob(), *toggles)
        self._legends, self._changing = press.plate(), press.plate()

    def arrange(self, frame: Frame, view: SceneView, cues: Cues, tints: Mapping[str, Tint]) -> None:
        put, covered = frame.slots.put, cues.dial_covered
        load = 0.0
        for tool in view.state.tools.values():
            if tool.engaged_lug and tool.simulated_torque_nm >= load:
                load, self._target = tool.simulated_torque_nm, self._targets[tool.engaged_lug]
        needle = _DIAL.turned(self._angle(load) - math.pi / 2)
        frame.solid.append(Draw(self._pieces, put(None if covered else needle)))
        put(_DIAL if covered else None)
        knob = PANEL.apply(add(OIL_LEVER, Y, (view.panel.oil - 0.5) * OIL_TRAVEL))
        put(Pose(knob, PANEL.orientation), tints.get("panel.oil", UNLIT))
        for name in TOGGLES:
            world = put(Pose(), tints.get(f"panel.{name}", UNLIT))
        gaze = tuple(int(view.panel.gaze.get(name, 0.0) * GAZE_STEPS) for name in TOGGLES)
        self._legends.show(self._face, self._target)
        self._changing.show(_changing, cues.mode, cues.toggle_says_done, covered, gaze)
        frame.prints += (self._legends, world, 1), (self._changing, world, 1)

    def _angle(self, torque_nm: float) -> float:
        """Anticlockwise from the right. The needle stops on a pin just past full scale."""
        return math.pi / 2 + DIAL_SWEEP * (0.5 - clamp(torque_nm / self.full_scale_nm, 0, 1.04))

    def _face(self, target: float) -> Print:
        return gather(self._dial_face(target), _legends()).placed(PANEL)

    def _dial_face(self, target: float) -> Print:
        def at(share: float, torque_nm: float) -> Point:
            angle, out = self._angle(torque_nm), share * DIAL_RADIUS
            return DIAL[0] + out * math.cos(angle), DIAL[1] + out * math.sin(angle)

        sheet, ticks = Sheet(), 5 * self._steps
        band = self._angle(0.96 * target), self._angle(1.04 * target)
        sheet.arc(DIAL[:2], 0.89 * DIAL_RADIUS, band, 0.14 * DIAL_RADIUS, GREEN)
        for tick in range(ticks + 1):
            torque, minor = self.full_scale_nm * tick / ticks, tick % 5
            ends = at(0.88 if minor else 0.82, torque), at(0.96, torque)
            sheet.line(ends, 0.0006 if minor else 0.0013, BLACK)
            if not minor:
                sheet.label(f"{self._step * tick / 5:g}", at(0.62, torque), 0.0066, BLACK)
        sheet.label(self._unit, (DIAL[0], DIAL[1] - 0.7 * DIAL_RADIUS), 0.0075, BLACK)
        return Print.flat(sheet, panel.DIAL_FACE)


def _legends() -> Print:
    sheet, (x, y, _) = Sheet(), OIL_LEVER
    for text, end in ("DRY", -1), ("OILED", 1):
        sheet.label(text, (x, y + end * (OIL_TRAVEL / 2 + 0.02)), LEGEND, WHITE)
    for tick in range(11):
        level = y + OIL_TRAVEL * (tick / 10 - 0.5)
        sheet.line([(x + 0.007, level), (x + (0.012 if tick % 5 else 0.016), level)], 0.0008, GREY)
    for name, (x, y, _) in TOGGLES.items():
        if name != "mode":
            sheet.label(name.upper(), (x, y + 0.04), LEGEND, WHITE)
    middle = sum(place[0] for place in TOGGLES.values()) / len(TOGGLES)
    sheet.label("pinch, or face it", (middle, -0.064), 0.0055, GREY)
    return Print.flat(sheet)


def _changing(mode: str, says_done: bool, covered: bool, gaze: tuple[int, ...]) -> Print:
    """The mode toggle's words, the ring that a gaze fills, and the word on the dial's cover."""
    face, cover, (x, y, _) = Sheet(), Sheet(), TOGGLES["mode"]
    face.label("DONE" if says_done else "MODE", (x, y + 0.04), LEGEND, WHITE)
    face.label(mode, (x, y - 0.04), min(LEGEND, 0.07 / (text_width(mode, 1) or 1)), CYAN)
    for (x, y, _), steps in zip(TOGGLES.values(), gaze, strict=True):
        sweep = (math.pi / 2, math.pi / 2 - math.tau * steps / GAZE_STEPS)
        face.arc((x, y), panel.TOGGLE_RADIUS + 0.009, sweep, 0.004, CYAN)
    if covered:
        cover.label("COVERED", DIAL[:2], 0.011, WHITE)
    return gather(Print.flat(face), Print.flat(cover, panel.COVER_FACE)).placed(PANEL)
