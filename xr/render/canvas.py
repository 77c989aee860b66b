"""The depth and multisampled colour that a view is drawn on, and its copy into the target."""

import moderngl

from .gpu import FRAMEBUFFER_SRGB, Holdings, Unit, program, uniform

SIZES_KEPT = 3  # two eyes and a mirror; a window that is being resized must not pile them up


class _Sheet(Holdings):
    def __init__(self, ctx: moderngl.Context, size: tuple[int, int], samples: int) -> None:
        super().__init__()
        self.image = self.keep(ctx.texture(size, 4))
        self.image.filter = moderngl.NEAREST, moderngl.NEAREST
        depth = self.keep(ctx.depth_renderbuffer(size, samples=samples))
        self.resolved = self.drawn = self.keep(
            ctx.framebuffer(self.image, None if samples else depth)
        )
        if samples:
            colour = self.keep(ctx.renderbuffer(size, samples=samples))
            self.drawn = self.keep(ctx.framebuffer(colour, depth))


class Canvas(Holdings):
    """It holds gamma-encoded colour, whatever the target is."""

    def __init__(self, ctx: moderngl.Context, samples: int) -> None:
        super().__init__()
        self._ctx = ctx
        self._samples = min(samples, ctx.max_samples) if samples > 1 else 0
        self._sheets: dict[tuple[int, int], _Sheet] = {}
        shader = self.keep(program(ctx, "present"))
        self._decode = uniform(shader, "decode")
        self._triangle = self.keep(ctx.vertex_array(shader, []))

    def begin(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        sheet = self._sheets.pop(size, None) or _Sheet(self._ctx, size, self._samples)
        self._sheets[size] = sheet
        if len(self._sheets) > SIZES_KEPT:
            self._sheets.pop(next(iter(self._sheets))).release()
        sheet.drawn.use()
        sheet.drawn.clear(0.1, 0.1, 0.11, 1.0)
        return sheet.drawn

    def _resolve(self, size: tuple[int, int]) -> _Sheet:
        sheet = self._sheets[size]
        if sheet.drawn is not sheet.resolved:
            self._ctx.copy_framebuffer(sheet.resolved, sheet.drawn)
        return sheet

    def read(self, size: tuple[int, int]) -> bytes:
        return self._resolve(size).resolved.read()

    def present(self, target: moderngl.Framebuffer, size: tuple[int, int], srgb: bool) -> None:
        """An sRGB target is handed linear light to encode itself, which every driver agrees on."""
        ctx, sheet = self._ctx, self._resolve(size)
        target.use()
        target.viewport = (0, 0, *size)
        ctx.enable_only(moderngl.NOTHING)
        sheet.image.use(Unit.IMAGE)
        self._decode.value = srgb
        if srgb:
            ctx.enable_direct(FRAMEBUFFER_SRGB)
        self._triangle.render(moderngl.TRIANGLES, 3)
        ctx.disable_direct(FRAMEBUFFER_SRGB)

    def release(self) -> None:
        while self._sheets:
            self._sheets.popitem()[1].release()
        super().release()
