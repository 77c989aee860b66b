"""One picture: the scene, a close-up of a scale or a dial, and what is drawn over them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import moderngl

from ...models.cues import Cues, Tone
from ...models.geometry.pose import Vec
from ...models.scene import Scene
from ...models.view import Light, SceneView
from ...models.widgets import Placing
from ..render import Camera, Renderer, cutaway
from ..render.curve import LiveCurve
from ..render.glyphs import fitted, text_width, wrap_text
from ..render.sheet import BLUE, DIM, SHADE, WHITE, Decal, Sheet
from ..render.tools import Links
from . import things
from .hints import Hint
from .targets import Target, TargetKind
from .viewpoint import WINDOW, Lens, Pixel, Size, on_the_dial, on_the_scale
from .views import Views

# Sizes are pixels, in a window of `WINDOW`.
MARGIN = 12
TEXT = 10
BANNERS = {
    Tone.PLAIN: (0.1, 0.24, 0.52, 0.94),
    Tone.GOOD: (0.04, 0.38, 0.16, 0.92),
    Tone.MISTAKE: (0.6, 0.22, 0.02, 0.92),
}

ALWAYS = (("Home", "reset the view"), ("F1", "hide this"), ("F10", "menu"), ("Esc", "end and save"))
HINT_WIDTH = 690
TAB = (104, 26)
UNDER_THE_BOARD = 195  # from the top
CURVE, SCALE, DIAL = (310, 190), (340, 130), 190
RING = (0.72, 0.5, 1.0, 1.0)


def unit_of(size: Size) -> float:
    """The window's pixels in one of the layout's."""
    return max(min(size[0] / WINDOW[0], size[1] / WINDOW[1]), 0.6)


class Hud(Sheet):
    """The words and marks over one picture, in a window of this size."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size, self.unit = size, unit_of(size)

    def banner(self, hint: Hint, top: Pixel, align: float) -> None:
        """It hangs from `top`: by its left corner if `align` is 0, or by its middle if 0.5."""
        height, pad, (x, y) = 1.3 * TEXT * self.unit, 11 * self.unit, top
        room = min(HINT_WIDTH * self.unit, self.size[0] - 4 * pad)
        if lines := wrap_text(hint.text, height, room):
            width = max(text_width(line, height) for line in lines) + 2 * pad
            left, bottom = x - align * width, y - 2 * pad - height * (1.7 * len(lines) - 0.7)
            self.box((left, bottom), (left + width, y), BANNERS[hint.tone])
            for index, line in enumerate(lines):
                at = (left + pad + align * (width - 2 * pad), y - pad - height * (1 + 1.7 * index))
                self.text(line, at, height, align=align)

    def controls(self, controls: Sequence[tuple[str, str]]) -> None:
        """Lists each gesture and what it does, under the hint."""
        unit, rows = self.unit, (*controls, *ALWAYS)
        height, pad = 0.95 * TEXT * unit, 9 * unit
        keys, uses = (max(text_width(row[column], height) for row in rows) for column in (0, 1))
        left, top = MARGIN * unit, self.size[1] - (MARGIN + 66) * unit
        bottom = top - 2 * pad - height * (1.85 * len(rows) - 0.85)
        self.box((left, bottom), (left + keys + uses + 3 * pad, top), SHADE)
        for index, (key, use) in enumerate(rows):
            baseline = top - pad - height * (1 + 1.85 * index)
            self.text(key, (left + pad, baseline), height, BLUE)
            self.text(use, (left + 2 * pad + keys, baseline), height, DIM)

    def tag(self, text: str, above: Pixel) -> None:
        """A thing's name, above a pixel but inside the window."""
        height, pad = TEXT * self.unit, 6 * self.unit
        half = text_width(text, height) / 2 + pad
        x = min(max(above[0], half), self.size[0] - half)
        y = min(max(above[1], 0.0), self.size[1] - height - 2 * pad)
        self.box((x - half, y), (x + half, y + height + 2 * pad), SHADE)
        self.text(text, (x, y + pad), height, align=0.5)

    def view_tabs(self, names: Sequence[str], chosen: str) -> None:
        """Along the bottom right, with the key for each."""
        height = 0.95 * TEXT * self.unit
        for number, (name, (low, high)) in enumerate(_tabs(self.size, names).items(), start=2):
            self.box(low, high, BANNERS[Tone.PLAIN] if name == chosen else SHADE)
            words = f"F{number}  {name}" if number < 8 else name
            middle, room = ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2), high[0] - low[0]
            ink = WHITE if name == chosen else DIM
            self.label(words, middle, fitted(words, height, 0.9 * room), ink)


def view_tab_at(size: Size, names: Sequence[str], at: Pixel) -> str | None:
    for name, (low, high) in _tabs(size, names).items():
        if low[0] <= at[0] <= high[0] and low[1] <= at[1] <= high[1]:
            return name
    return None


def _tabs(size: Size, names: Sequence[str]) -> dict[str, tuple[Pixel, Pixel]]:
    unit, tabs = unit_of(size), {}
    for index, name in enumerate(names if len(names) > 1 else ()):
        left = size[0] - (MARGIN + (len(names) - index) * (TAB[0] + 4) - 4) * unit
        tabs[name] = (left, 4 * unit), (left + TAB[0] * unit, (4 + TAB[1]) * unit)
    return tabs


class Guidance(NamedTuple):
    """What a picture adds to the scene. `controls` pairs each gesture with what it does.

    `ringed` are things to click that might be missed. `attention` is a thing that should be in
    sight: a name that changes when the camera is to look again, and where it is.
    """

    hint: Hint
    controls: Sequence[tuple[str, str]]
    pointed_at: Target | None = None
    ringed: Sequence[Target] = ()
    attention: tuple[str, Vec] | None = None


class Screen:
    """Draws a picture: the scene, and the hint, the controls and the curve over it."""

    def __init__(self, ctx: moderngl.Context, scene: Scene) -> None:
        self.renderer = Renderer(ctx, scene)
        self._scene, self._cutaway = scene, cutaway.Cutaway(scene)
        self._handles = {name: Links.of(tool).handle for name, tool in scene.tools.items()}
        self.curve, self.shows_controls = LiveCurve(scene), True

    def draw(
        self,
        target: moderngl.Framebuffer,
        lens: Lens,
        view: SceneView,
        cues: Cues,
        guidance: Guidance,
        views: Views,
        panel: Decal | None = None,
    ) -> None:
        size, hud, pointed_at = lens.size, Hud(lens.size), guidance.pointed_at
        unit, margin, over = hud.unit, MARGIN * hud.unit, [panel] if panel else []
        if guidance.hint.guide:
            cues = replace(cues, guides=(*cues.guides, guidance.hint.guide))
        if pointed_at and pointed_at.kind is not TargetKind.HOME:
            view = replace(view, lights={pointed_at.name: Light.REACH, **view.lights})
        self.renderer.update(view, cues)
        self.renderer.draw(lens.camera, target, size, srgb_target=False)
        if cues.panel and cues.panel.placing is Placing.FRONT:
            self.renderer.draw_over(target, size, hud, *over)
            return
        if cues.cutaway:
            (across, up), scale = cutaway.SIZE, TEXT * unit
            right, top = size[0] - margin, size[1] - UNDER_THE_BOARD * unit
            drawn = cutaway.cutaway_decal(self._cutaway.read(view, cues))
            over.append(drawn.on_screen((right - scale * across / 2, top - scale * up / 2), scale))

        under_curve = margin
        if close_up := self._close_up(view, unit):
            camera, (wide, tall), title = close_up
            self.renderer.draw(camera, target, (wide, tall), srgb_target=False)
            hud.line([(0, tall), (wide, tall), (wide, 0)], 3 * unit, SHADE)
            hud.tag(title, (0, tall))
            under_curve += tall + 20 * unit
        for each in guidance.ringed:
            if at := lens.pixel(each.middle):
                hud.arc(at, 13 * unit, (0.0, math.tau), 2.5 * unit, RING)
        hud.view_tabs(views.names, views.chosen)
        # From further off, an old curve would hide the trolley.
        wanted = views.on_the_work or things.place_at_work(view.state)
        if wanted and not cues.dial_covered:
            high = (margin + CURVE[0] * unit, under_curve + CURVE[1] * unit)
            self.curve.draw(hud, (margin, under_curve), high, unit)
        if self.shows_controls:
            hud.controls(guidance.controls)
        hud.banner(guidance.hint, (margin, size[1] - margin), align=0.0)  # clear of the board
        if cues.hindrance:  # under the work
            hud.banner(Hint(cues.hindrance, Tone.MISTAKE), (size[0] / 2, 0.4 * size[1]), align=0.5)
        if pointed_at and (at := lens.pixel(pointed_at.middle)):
            hud.tag(pointed_at.label, (at[0], at[1] + 24 * unit))
        self.renderer.draw_over(target, size, hud, *over)

    def _close_up(self, view: SceneView, unit: float) -> tuple[Camera, Size, str] | None:
        """Of the held tool's scale while it can be set, or else of a gauge that is on a bolt."""
        scene, held = self._scene, things.held_tool(view.state)
        tool = scene.tools.get(held or "")
        if tool and tool.has_collar and not things.place_at_work(view.state):
            wide, tall = (round(side * unit) for side in SCALE)
            handle = view.poses[self._handles[tool.name]]
            return on_the_scale(handle, tool.shape, wide / tall), (wide, tall), "The wrench's scale"
        gauge = things.gauge_on(scene, view.state)
        if gauge and (head := view.pose_of(gauge)):
            side, title = round(DIAL * unit), f"{view.state.tools[gauge].reading_mm:.3f} mm"
            return on_the_dial(head, scene.tools[gauge].shape), (side, side), title
        return None
