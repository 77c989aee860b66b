"""Live sections through the joint and the wrench's head, in a panel's units.

They are diagrams: what moves in them is the sandbox's, but their shapes are those of any such joint
and wrench.
"""

import math
from typing import NamedTuple

from ...models.cues import Cues
from ...models.enums import Phase
from ...models.geometry.pose import angle_between, clamp
from ...models.scene import Scene
from ...models.text import capitalised
from ...models.view import SceneView
from .panels import BACKING
from .sheet import AMBER, BLACK, BLUE, DIM, GREEN, RED, WHITE, Decal, Ink, Point, Sheet
from .tools import Links

SIZE = (28.0, 29.0)
LEFT = 0.9 - SIZE[0] / 2
GRIP = 12.0  # the drawn length of the fastener that stretches
MOST_STRETCH = 3.0  # as drawn
ENLARGEMENTS = (500, 200, 100, 50, 20, 10, 5, 2, 1)
FOLD_ENLARGED = 3
STEEL, DARK, PART = (0.68, 0.71, 0.76, 1.0), (0.3, 0.33, 0.38, 1.0), (0.42, 0.38, 0.3, 1.0)


class JointSection(NamedTuple):
    """`stretch` is as drawn, and so `enlarged`. `load` is a share of the load at yield."""

    title: str
    force: str
    elongation_mm: float
    stretch: float
    enlarged: int
    load: float
    phase: Phase
    is_bolt: bool


class WrenchSection(NamedTuple):
    """All but the words and `fold_deg` are shares: the load of the setting, the setting of its
    range, and the fold of its whole travel."""

    words: str
    load: float
    setting: float
    fold: float
    fold_deg: float


class Sections(NamedTuple):
    """What a cutaway shows, rounded so that it is drawn again only when it would differ."""

    joint: JointSection
    wrench: WrenchSection | None


class Cutaway:
    """Follows the fastener that was last worked on, and the scene's clicking tool."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._place = scene, scene.first_place
        self._tool = next((tool for tool in scene.tools.values() if tool.clicks), None)
        if self._tool:
            self._links = Links.of(self._tool)

    def read(self, view: SceneView, cues: Cues) -> Sections:
        worked = (tool.engaged_lug for tool in view.state.tools.values() if tool.hand)
        name = next(filter(None, worked), cues.guides[0] if cues.guides else "")
        self._place = self._scene.places.get(name, self._place)
        return Sections(self._joint(view), self._wrench(view))

    def _joint(self, view: SceneView) -> JointSection:
        place = self._place
        lug, joint = view.state.lugs[place.name], place.mechanics
        drawn_per_mm = GRIP / (1000 * place.fastener.length)
        most_mm = max(1000 * joint.yield_preload * joint.bolt_compliance, lug.elongation_mm)
        enlarged = next((n for n in ENLARGEMENTS if n * most_mm * drawn_per_mm <= MOST_STRETCH), 1)
        return JointSection(
            capitalised(place.title),
            self._scene.units.show_force(lug.preload_kn),
            round(lug.elongation_mm, 3),
            round(min(enlarged * lug.elongation_mm * drawn_per_mm, MOST_STRETCH), 2),
            enlarged,
            round(1000 * lug.preload_kn / joint.yield_preload, 2),
            lug.phase,
            place.fastener.form == "bolt",
        )

    def _wrench(self, view: SceneView) -> WrenchSection | None:
        if self._tool is None:
            return None
        state, config = view.state.tools[self._tool.name], self._tool.config
        load, setting = state.simulated_torque_nm, state.torque_setting_nm or config.torque_setting
        head, handle = view.poses[self._links.head], view.poses[self._links.handle]
        fold = angle_between(head.orientation, handle.orientation)
        units, span = self._scene.units, config.maximum_torque - config.minimum_torque
        return WrenchSection(
            f"{load / units.torque_size:.0f} of {units.show(setting)}",
            round(clamp(load / setting), 2),
            round(clamp((setting - config.minimum_torque) / (span or 1.0)), 2),
            round(clamp(fold / (config.breakover_angle or 1.0)), 2),
            round(math.degrees(fold), 1),
        )


def cutaway_decal(sections: Sections) -> Decal:
    sheet, (right, top) = Sheet(), (SIZE[0] / 2, SIZE[1] / 2)
    sheet.box((-right, -top if sections.wrench else -1.5), (right, top), BACKING)
    _draw_joint(sheet, sections.joint)
    if sections.wrench:
        sheet.line([(LEFT, -1.5), (-LEFT, -1.5)], 0.08, DARK)
        _draw_wrench(sheet, sections.wrench)
    return Decal.flat(sheet)


def _draw_joint(sheet: Sheet, joint: JointSection) -> None:
    """The fastener is held at the left, in the work or by its own head. The nut or the thread at
    the right stays where it is, and draws the fastener's end out through itself."""
    axis, held, radius = 7.0, -9.0, 1.0
    seat, failed = held + GRIP, joint.phase is Phase.FAILED
    sheet.text(joint.title[:18], (LEFT, 12.5), 1.0)
    sheet.text(joint.force, (-LEFT, 12.5), 1.0, WHITE, 1)
    blocks = [(held, held + 5, DARK, 1), (held + 5, seat, PART, -1)]
    if joint.is_bolt:
        blocks = [(held, seat, PART, -1), (seat, seat + 8.5, DARK, 1)]
    for side in (-1, 1):
        for start, end, ink, lean in blocks:
            inner = radius if start == seat else radius + 0.3
            low, high = sorted((axis + side * inner, axis + side * 4.0))
            _hatched(sheet, (start, low), (end, high), ink, lean)
        if not joint.is_bolt and joint.phase is not Phase.OFF:
            low, high = sorted((axis + side * radius, axis + side * 2.4))
            _hatched(sheet, (seat, low), (seat + 3, high), STEEL, 1)
    if not (joint.is_bolt and joint.phase is Phase.OFF):
        tip, strained = seat + 4 + joint.stretch, _mixed(STEEL, BLUE, clamp(1.5 * joint.load))
        ink = RED if failed else AMBER if joint.phase is Phase.YIELD else strained
        sheet.box((held - 2, axis - 2.2), (held, axis + 2.2), STEEL)
        sheet.box((held, axis - radius), (tip, axis + radius), STEEL)
        sheet.box((held, axis - radius), (seat + joint.stretch, axis + radius), ink)
        for x in (held + (GRIP + joint.stretch) * mark / 6 for mark in range(1, 7)):
            sheet.line([(x, axis - radius), (x, axis + radius)], 0.1, BLACK)
        for x in (tip - 0.5 * turn for turn in range(1, 8)):
            sheet.line([(x, axis - radius), (x + 0.25, axis + radius)], 0.1, DARK)
        sheet.line([(seat + 4, axis - 4.9), (seat + 4, axis - radius)], 0.08, WHITE)
        sheet.line([(tip, axis - 4.9), (tip, axis - radius)], 0.08, GREEN)
        sheet.box((seat + 4, axis - 4.8), (tip, axis - 4.3), GREEN)
    what = "It has failed" if failed else f"Stretched {joint.elongation_mm:.3f} mm"
    sheet.text(what, (LEFT, 1.1), 1.0, RED if failed else GREEN)
    note = "Past yield. " * (joint.phase is Phase.YIELD) + f"Drawn {joint.enlarged} × larger"
    sheet.text(note, (LEFT, -0.6), 0.9, DIM)


def _draw_wrench(sheet: Sheet, wrench: WrenchSection) -> None:
    """The head's tang runs inside the tube from the hinge. A spring squeezes a block against its
    end, until the load tips the block over and the tang knocks on the tube."""
    axis, hinge, tipped = -7.6, -6.6, wrench.fold > 0.25
    sheet.text("Click!" if tipped else "Wrench", (LEFT, -3.4), 1.0, GREEN if tipped else WHITE)
    sheet.text(wrench.words, (-LEFT, -3.4), 1.0, WHITE, 1)
    for side in (-1, 1):
        sheet.line([(hinge - 0.8, axis + 1.9 * side), (-LEFT, axis + 1.9 * side)], 0.35, STEEL)
    lean = min(math.radians(FOLD_ENLARGED * wrench.fold_deg), 0.17)
    head, end = ((hinge + x * math.cos(lean), axis + x * math.sin(lean)) for x in (-4.0, 6.0))
    sheet.line([head, end], 1.4, DIM)
    sheet.arc(head, 1.15, (0.0, math.tau), 2.3, DIM)
    sheet.box((head[0] - 0.7, head[1] - 0.7), (head[0] + 0.7, head[1] + 0.7), DARK)
    sheet.arc((hinge, axis), 0.2, (0.0, math.tau), 0.4, BLACK)
    plunger = hinge + 7.6 + 0.35 * wrench.fold
    sheet.line([(end[0] + 0.1, end[1]), (plunger - 0.1, axis)], 1.1, GREEN if tipped else AMBER)
    sheet.box((plunger, axis - 1.6), (plunger + 1.3, axis + 1.6), DIM)
    screw = 11.5 - 3.0 * wrench.setting
    turns = (plunger + 1.3 + (screw - plunger - 1.3) * step / 12 for step in range(13))
    coil = [(x, axis + (1.3 if step % 2 else -1.3)) for step, x in enumerate(turns)]
    sheet.line(coil, 0.22, BLUE)
    sheet.box((screw, axis - 1.6), (screw + 0.7, axis + 1.6), DIM)
    sheet.box((screw, axis - 0.4), (-LEFT, axis + 0.4), DIM)
    for word, x in ("hinge", hinge), ("block", hinge + 6.8), ("spring", hinge + 13):
        sheet.text(word, (x, axis - 3.4), 0.85, DIM, 0.5)
    sheet.box((LEFT, -12.2), (-LEFT, -11.7), DARK)
    sheet.box((LEFT, -12.2), (LEFT * (1 - 2 * wrench.load), -11.7), GREEN if tipped else AMBER)
    sheet.text(f"Fold drawn {FOLD_ENLARGED} × larger", (LEFT, -13.7), 0.9, DIM)


def _hatched(sheet: Sheet, low: Point, high: Point, ink: Ink, lean: int) -> None:
    """A cut face, with its lines leaning to the right or the left."""
    sheet.box(low, high, ink)
    wide, tall = high[0] - low[0], high[1] - low[1]
    for reach in range(1, math.ceil(wide + tall)):
        ends = (max(reach - tall, 0), min(reach, tall)), (min(reach, wide), max(reach - wide, 0))
        line = [(low[0] + x, high[1] - y if lean > 0 else low[1] + y) for x, y in ends]
        sheet.line(line, 0.06, BLACK)


def _mixed(one: Ink, other: Ink, share: float) -> Ink:
    red, green, blue, _ = (a + share * (b - a) for a, b in zip(one, other, strict=True))
    return red, green, blue, 1.0
