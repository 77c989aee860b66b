"""Draws the scene, in a window, a headset or off screen: `update` a frame, then `draw` an eye."""

import ctypes
import struct
import sys
from array import array
from typing import Any

import moderngl
from PIL import Image

from ...models.config import Config
from ...models.cues import Cues
from ...models.errors import MachineError
from ...models.scene import Scene
from ...models.view import SceneView
from ...urdf.own_bodies import open_scene
from .camera import Camera
from .frame import MESH_COLUMNS, SLOT_LENGTH, Library
from .frame_builder import FrameBuilder
from .glyphs import ATLAS_SIZE, atlas
from .gpu import Canvas, GlResources, ShaderPass, Unit, unbind_framebuffer, uniform
from .shading import SHADOW_SIZE, TO_LIGHT, pattern_texture, photograph_room, shadow_from_world
from .sheet import Decal, DecalBuffer, DecalDraw, Sheet, gather
from .wearer import Wearer

Size = tuple[int, int]

CANVASES_KEPT = 3  # two eyes and the mirror, or a view and its inset; resizing piles none up
GLYPH_MIPMAPS = 5
FRAMEBUFFER_SRGB, SEAMLESS_CUBE_MAPS = 0x8DB9, 0x884F
OVER = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
UNSEEN = (moderngl.ZERO, moderngl.ONE)  # blending that leaves the colour, to write depth alone
_EYE = struct.Struct("4f")
_NO_CUES, _NOBODY = Cues(), Wearer()


class Renderer(GlResources):
    """Draws a scene, whose meshes it uploads once. Before any `update` it has no tools or hands."""

    def __init__(self, ctx: moderngl.Context, config: Config | Scene) -> None:
        super().__init__(ctx)
        scene = config if isinstance(config, Scene) else open_scene(config)
        keep, settings = self.keep, scene.config.scene
        library = Library(keep(GlResources(ctx)))
        self._builder = FrameBuilder(scene, library)
        buffers, occlusion = library.upload()

        def mesh_pass(shader: str, *defines: str) -> ShaderPass:
            return ShaderPass(self, self.program(shader, *defines), buffers, MESH_COLUMNS)

        self._textures: dict[Unit, Any] = {
            Unit.PATTERNS: keep(pattern_texture(ctx)),
            Unit.OCCLUSION: occlusion,
        }
        self._key_light = shadow_from_world(scene) if settings.shadows else None
        lit = [f"TO_LIGHT vec3{TO_LIGHT}", *([f"SHADOWS {SHADOW_SIZE}"] if self._key_light else [])]
        self._solid, self._matte = mesh_pass("solid", *lit), mesh_pass("solid", "MATTE", *lit)
        self._ghost = mesh_pass("ghost")
        if self._key_light:
            depth = self._textures[Unit.SHADOW_MAP] = keep(ctx.depth_texture((SHADOW_SIZE,) * 2))
            depth.filter = moderngl.LINEAR, moderngl.LINEAR
            self._shadow_map = keep(ctx.framebuffer(depth_attachment=depth))
            self._depth = mesh_pass("depth")
            for shaded in (self._solid, self._matte):
                uniform(shaded.shader, "shadow_from_world").write(self._key_light)

        most = min(settings.multisampling, ctx.max_samples)
        self._samples = max(count for count in (0, 2, 4, 8, 16) if count <= most)
        self._canvases: dict[Size, Canvas] = {}  # the one last drawn on is last
        depths = f"DEPTH_SAMPLER {'sampler2DMS' if self._samples else 'sampler2D'}"
        self._colour_copy = keep(ctx.vertex_array(self.program("present"), []))
        self._depth_copy = keep(ctx.vertex_array(self.program("present", depths), []))

        self._glyphs, self._atlas_version = keep(ctx.texture(ATLAS_SIZE, 1)), -1
        self._glyphs.repeat_x = self._glyphs.repeat_y = False
        self._screen_ink = self.program("ink", "ON_SCREEN")
        self._overlay = DecalBuffer(self, self._screen_ink)
        self._view = keep(ctx.buffer(reserve=80, dynamic=True))
        self._slots, self._frame = self._slot_texture(256), self._builder.at_rest()
        self._upload()
        self._render_decals([])  # which uploads the glyphs, so that the first frame needn't
        self._textures[Unit.SURROUNDINGS] = keep(photograph_room(ctx, self._draw_room))
        _return_freed_memory()

    def update(
        self, view: SceneView, cues: Cues = _NO_CUES, floor_z: float = 0.0, wearer: Wearer = _NOBODY
    ) -> None:
        """`floor_z` is the height of the real floor in the world."""
        self._frame = self._builder.arrange(view, cues, floor_z, wearer)
        self._upload()

    def draw(
        self, camera: Camera, target: moderngl.Framebuffer, size: Size, srgb_target: bool
    ) -> None:
        """Fills the target, which needs no depth, and leaves it bound, with depth testing, culling,
        blending and sRGB conversion off. `srgb_target` says that its format is sRGB."""
        if min(size) < 1:  # a minimised window
            return
        ctx, frame, canvas = self.ctx, self._frame, self._begin(camera, size)
        self._solid.render(frame.solid)
        self._matte.render(frame.matte + frame.scenery)
        ctx.enable(moderngl.BLEND)
        ctx.blend_func, canvas.drawn.depth_mask = OVER, False
        self._render_decals(frame.decals)
        canvas.drawn.depth_mask = True
        self._ghost.render(frame.marks)
        for blend in (UNSEEN, OVER) if frame.ghosts else ():  # so only the nearest surface shows
            ctx.blend_func = blend
            self._ghost.render(frame.ghosts)
        if frame.signs:
            ctx.depth_func = "1"
            self._render_decals(frame.signs)
        canvas.resolve()
        canvas.image.use(Unit.IMAGE)
        self._aim_at(target, size, moderngl.NOTHING)
        # An sRGB target is handed linear light to encode itself, which every driver agrees on.
        uniform(self._colour_copy.program, "decode").value = srgb_target
        if srgb_target:
            ctx.enable_direct(FRAMEBUFFER_SRGB)
        self._colour_copy.render(moderngl.TRIANGLES, 3)
        ctx.disable_direct(FRAMEBUFFER_SRGB)

    def draw_over(
        self, target: moderngl.Framebuffer, size: Size, sheet: Sheet, *over: Decal
    ) -> None:
        """Prints a sheet, and any decals `over` it, in pixels from the bottom left corner."""
        if min(size) < 1:
            return
        self._overlay.load(gather(Decal.flat(sheet), *over))
        self._aim_at(target, size, moderngl.BLEND)
        self.ctx.disable_direct(FRAMEBUFFER_SRGB)
        self.ctx.blend_func, uniform(self._screen_ink, "size").value = OVER, size
        self._render_decals([(self._overlay, 0, 1)])
        self.ctx.disable(moderngl.BLEND)

    def copy_depth(self, target: moderngl.Framebuffer) -> None:
        """Writes the depth of what `draw` last drew, 0 at `NEAR` and 1 at `FAR`, into a target of
        its size, and leaves the colour. It draws, since a blit can't change the depth's format."""
        ctx, (size, canvas) = self.ctx, next(reversed(self._canvases.items()))
        self._aim_at(target, size, moderngl.DEPTH_TEST | moderngl.BLEND)
        target.depth_mask, ctx.depth_func, ctx.blend_func = True, "1", UNSEEN
        canvas.depth.use(Unit.DEPTHS)
        self._depth_copy.render(moderngl.TRIANGLES, 3)
        ctx.enable_only(moderngl.NOTHING)

    def release(self) -> None:
        unbind_framebuffer(self.ctx)
        self._slots.release()
        while self._canvases:
            self._canvases.popitem()[1].release()
        super().release()

    def _slot_texture(self, rows: int) -> moderngl.Texture:
        texture = self.ctx.texture((SLOT_LENGTH // 4, rows), 4, dtype="f4")
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def _upload(self) -> None:
        """Gives the shaders the frame's slots, and draws its shadows."""
        frame, rows = self._frame, self._frame.next_slot
        if rows > self._slots.height:
            self._slots.release()
            self._slots = self._slot_texture(2 * rows)
        self._slots.write(array("f", frame.slots), (0, 0, SLOT_LENGTH // 4, rows))
        if self._key_light:
            self._shadow_map.use()
            self._shadow_map.clear()
            self._look(self._key_light + bytes(_EYE.size))
            self._depth.render(frame.solid + frame.matte)

    def _look(self, view: bytes) -> None:
        self._view.orphan()  # so as not to wait for the last view to be drawn
        self._view.write(view)
        self._view.bind_to_uniform_block(0)
        self._slots.use(Unit.SLOTS)
        self.ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.ctx.depth_func = "<="

    def _begin(self, camera: Camera, size: Size) -> Canvas:
        """Sets all the state that it relies on, since an OpenXR runtime shares the context."""
        ctx, kept = self.ctx, self._canvases
        ctx.disable_direct(FRAMEBUFFER_SRGB)
        ctx.enable_direct(SEAMLESS_CUBE_MAPS)
        canvas = kept.pop(size) if size in kept else Canvas(ctx, size, self._samples)
        kept[size] = canvas
        canvas.drawn.use()
        if len(kept) > CANVASES_KEPT:
            kept.pop(next(iter(kept))).release()
        canvas.drawn.clear(0.1, 0.1, 0.11, 1.0)
        self._look(camera.clip_from_world() + _EYE.pack(*camera.pose.position, 1.0))
        for unit, texture in self._textures.items():
            texture.use(unit)
        return canvas

    def _aim_at(self, target: moderngl.Framebuffer, size: Size, enabled: int) -> None:
        target.use()
        target.viewport = (0, 0, *size)
        self.ctx.enable_only(enabled)

    def _render_decals(self, draws: list[DecalDraw]) -> None:
        if self._atlas_version != atlas().version:
            self._atlas_version = atlas().version
            self._glyphs.write(atlas().image.tobytes())
            self._glyphs.build_mipmaps(0, GLYPH_MIPMAPS)
        self._glyphs.use(Unit.GLYPHS)
        for buffer, slot, copies in draws:
            buffer.render(slot, copies)

    def _draw_room(self, camera: Camera, size: Size) -> bytes:
        canvas = self._begin(camera, size)
        self._matte.render(self._frame.solid + self._frame.matte + self._frame.scenery)
        return canvas.resolve().read()


def _return_freed_memory() -> None:
    """Building a scene leaves tens of MB of holes in the heap, which glibc keeps unless asked."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


def offscreen_context() -> moderngl.Context:
    """An OpenGL context of its own. On Linux it needs no display."""
    linux = sys.platform == "linux"
    options: dict[str, Any] = {"backend": "egl"} if linux else {}
    if linux:  # the names without a version come only with the development packages
        options |= {"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    try:
        return moderngl.create_context(require=410, standalone=True, **options)
    except Exception as error:  # the loader raises plain Exception
        remedy = (
            "install Mesa (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
            if linux
            else "install the graphics card's own driver"
        )
        raise MachineError(f"no OpenGL 4.1 for drawing off screen ({error}); {remedy}") from None


def picture(
    renderer: Renderer, camera: Camera, size: Size, over: Sheet | None = None
) -> Image.Image:
    """What the camera sees of the renderer's last update, with any sheet drawn `over` it."""
    gl = GlResources(renderer.ctx)
    target = gl.keep(gl.ctx.framebuffer(gl.keep(gl.ctx.renderbuffer(size))))
    try:
        renderer.draw(camera, target, size, srgb_target=False)
        if over:
            renderer.draw_over(target, size, over)
        pixels = target.read()
    finally:
        unbind_framebuffer(gl.ctx)
        gl.release()
    return Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
