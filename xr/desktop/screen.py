"""One picture: the scene, a close-up of a scale or a dial, and what is drawn over them."""

import math
from dataclasses import replace

import moderngl

from ...models.cues import Cues, Tone
from ...models.scene import Scene
from ...models.view import Light, SceneView
from ...models.widgets import Placing
from ..render import Camera, Renderer, cutaway
from ..render.curve import LiveCurve
from ..render.sheet import SHADE, Decal
from ..render.tools import Links
from . import things
from .hints import Hint
from .hud import MARGIN, TEXT, Hud
from .pilots import Guidance
from .targets import TargetKind
from .viewpoint import Lens, Size, on_the_dial, on_the_scale
from .views import Views

# Pixels, in a window of its first size:
UNDER_THE_BOARD = 195  # from the top
CURVE, SCALE, DIAL = (310, 190), (340, 130), 190
RING = (0.72, 0.5, 1.0, 1.0)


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
        views: Views | None = None,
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
        if views:
            hud.view_tabs(views.names, views.chosen)
        # From further off, an old curve would hide the trolley.
        wanted = not views or views.on_the_work or things.place_at_work(view.state)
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
