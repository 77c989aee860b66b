"""One picture: the scene, a close-up of the scale, and what is drawn over them."""

from dataclasses import replace

import moderngl

from ...models.config import Config
from ...models.cues import Cues
from ...models.enums import Mechanism
from ...models.geometry.shapes import WrenchShape
from ...models.view import Light, SceneView
from ..render import Overlay, Renderer, Sheet
from . import hud
from .curve import LiveCurve
from .pilots import Guidance
from .style import MARGIN, PANEL
from .targets import TargetKind, holds_wrench
from .viewpoint import Lens, on_the_scale


class Screen:
    """Draws a picture: the scene, and the hint, the controls and the curve over it."""

    def __init__(self, ctx: moderngl.Context, config: Config) -> None:
        self._renderer, self._overlay = Renderer(ctx, config), Overlay(ctx)
        self._shape, self._has_scale = (
            WrenchShape.of(config.wrench),
            config.wrench.has(Mechanism.CLICK),
        )
        self.curve = LiveCurve(config)
        self.shows_controls = True

    def draw(
        self,
        target: moderngl.Framebuffer,
        lens: Lens,
        view: SceneView,
        cues: Cues,
        guidance: Guidance,
    ) -> None:
        size, sheet, pointed_at = lens.size, Sheet(), guidance.pointed_at
        unit = hud.unit_of(size)
        if guidance.hint.guide:
            cues = replace(cues, guides=(*cues.guides, guidance.hint.guide))
        if pointed_at and pointed_at.kind is not TargetKind.WRENCH_PLACE:
            view = replace(view, lights={pointed_at.name: Light.REACH, **view.lights})
        self._renderer.update(view, cues)
        self._renderer.draw(lens.camera, target, size, srgb_target=False)

        corner = MARGIN * unit
        if self._has_scale and holds_wrench(view) and not view.state.engaged_lug:
            wide, tall = (round(side * unit) for side in hud.SCALE)
            close_up = on_the_scale(view.poses["wrench.handle"], self._shape, wide / tall)
            self._renderer.draw(close_up, target, (wide, tall), srgb_target=False)
            sheet.line([(0, tall), (wide, tall), (wide, 0)], 3 * unit, PANEL)
            hud.draw_label(sheet, size, "The wrench's scale", (0, tall))
            corner += tall + 20 * unit
        if not cues.dial_covered:
            low = (MARGIN * unit, corner)
            high = (low[0] + hud.CORNER[0] * unit, low[1] + hud.CORNER[1] * unit)
            self.curve.draw(sheet, low, high, unit)
        if self.shows_controls:
            hud.draw_controls(sheet, size, guidance.controls)
        hud.draw_hint(sheet, size, guidance.hint)
        if cues.hindrance:
            hud.draw_hindrance(sheet, size, cues.hindrance)
        if pointed_at and (at := lens.pixel(pointed_at.middle)):
            hud.draw_label(sheet, size, pointed_at.label, (at[0], at[1] + 24 * unit))
        self._overlay.draw(sheet, target, size)

    def release(self) -> None:
        self._overlay.release()
        self._renderer.release()
