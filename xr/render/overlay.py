"""Words and lines over a window's picture."""

import moderngl

from .gpu import FRAMEBUFFER_SRGB, OVER, Holdings, Unit, program, uniform, vertex_array
from .prints import INK_COLUMNS, Print, glyph_texture, quad_indices
from .sheet import Sheet


class Overlay(Holdings):
    """A flat picture that is laid over the scene."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        shader = self.keep(program(ctx, "ink", "ON_SCREEN"))
        self._size = uniform(shader, "size")
        self._glyphs = self.keep(glyph_texture(ctx))
        self._vertices = self.keep(ctx.buffer(reserve=4, dynamic=True))
        self._indices = self.keep(ctx.buffer(reserve=4, dynamic=True))
        self._array = self.keep(
            vertex_array(ctx, shader, self._vertices, INK_COLUMNS, self._indices)
        )

    def draw(self, sheet: Sheet, target: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        """The sheet is in pixels, from the bottom left corner."""
        quads = Print.flat(sheet).quads
        if not len(quads) or min(size) < 1:
            return
        for buffer, array in (
            (self._vertices, quads.astype("f4")),
            (self._indices, quad_indices(len(quads))),
        ):
            buffer.orphan(array.nbytes)
            buffer.write(array.tobytes())
        target.use()
        target.viewport = (0, 0, *size)
        self._ctx.disable_direct(FRAMEBUFFER_SRGB)
        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_func = OVER
        self._size.value = size
        self._glyphs.use(Unit.GLYPHS)
        self._array.render(moderngl.TRIANGLES, 6 * len(quads))
        self._ctx.disable(moderngl.BLEND)
