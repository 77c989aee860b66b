"""Shaders and their draw calls, what is drawn on, and the freeing of what the GPU holds."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from importlib.resources import files
from typing import NamedTuple, Protocol, TypeVar

import moderngl

from ...models.errors import MachineError


class Unit(IntEnum):
    """Each sampler's texture unit, by its name in the shaders."""

    SLOTS = 0
    PATTERNS = 1
    SURROUNDINGS = 2
    SHADOW_MAP = 3
    GLYPHS = 4
    IMAGE = 5
    DEPTHS = 6
    OCCLUSION = 7


class Releasable(Protocol):
    """Something that holds memory on the GPU."""

    def release(self) -> None: ...


Held = TypeVar("Held", bound=Releasable)


class GlResources:
    """GL objects that are freed together."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self._held: list[Releasable] = []

    def keep(self, thing: Held) -> Held:
        self._held.append(thing)
        return thing

    def program(self, name: str, *defines: str) -> moderngl.Program:
        """A file holds both stages, under `VERTEX` and `FRAGMENT`."""
        head = "#version 410 core\n" + "".join(f"#define {define}\n" for define in defines)
        vertex, fragment = (f"{head}#define {s}\n{_source(name)}" for s in ("VERTEX", "FRAGMENT"))
        with refusal_explained(self.ctx, f"the shader {name}.glsl", "update the GPU's driver"):
            built = self.keep(self.ctx.program(vertex, fragment))
        for unit in Unit:
            if unit.name.lower() in built:
                uniform(built, unit.name.lower()).value = unit.value
        return built

    def release(self) -> None:
        while self._held:
            self._held.pop().release()


class Span(NamedTuple):
    """A run of an index buffer."""

    first: int
    length: int


class Draw(NamedTuple):
    """One draw call: a span, once in each of `copies` slots."""

    span: Span
    slot: int = 0
    copies: int = 1


class ShaderPass:
    """A shader bound to vertices and their indices. A vertex is a row of floats in `columns`."""

    def __init__(
        self,
        gl: GlResources,
        shader: moderngl.Program,
        buffers: tuple[moderngl.Buffer, moderngl.Buffer],
        columns: dict[str, int],
    ) -> None:
        self.shader, (vertices, indices) = shader, buffers
        self._first_slot = uniform(shader, "first_slot") if "first_slot" in shader else None
        layout = " ".join(f"{n}f" if name in shader else f"{n}x4" for name, n in columns.items())
        used = [name for name in columns if name in shader]
        self._array = gl.keep(gl.ctx.vertex_array(shader, [(vertices, layout, *used)], indices))

    def render(self, draws: Iterable[Draw]) -> None:
        for (first, length), slot, copies in draws:
            if copies and length:
                if self._first_slot is not None:
                    self._first_slot.write(slot.to_bytes(4, "little"))  # quicker than `value`
                self._array.render(moderngl.TRIANGLES, length, first, copies)


class Canvas(GlResources):
    """The depth and the multisampled colour that a view is `drawn` on, before it is copied out of
    `image`. The colour is always gamma-encoded."""

    def __init__(self, ctx: moderngl.Context, size: tuple[int, int], samples: int) -> None:
        super().__init__(ctx)
        what = f"a picture of {size[0]} × {size[1]} pixels"
        with refusal_explained(ctx, what, "lower scene.render_scale or scene.multisampling"):
            self.image = self.keep(ctx.texture(size, 4))
            self.image.repeat_x = self.image.repeat_y = False
            self.depth = self.keep(ctx.depth_texture(size, samples=samples))
            if samples:
                colour = self.keep(ctx.renderbuffer(size, samples=samples))
                self.drawn = self.keep(ctx.framebuffer(colour, self.depth))
                self._resolved = self.keep(ctx.framebuffer(self.image))
            else:
                self.depth.compare_func = ""  # it is read as numbers, not as a shadow
                self.drawn = self._resolved = self.keep(ctx.framebuffer(self.image, self.depth))

    def resolve(self) -> moderngl.Framebuffer:
        """Brings `image` up to date, and gives the framebuffer that holds it."""
        if self.drawn is not self._resolved:
            self.ctx.copy_framebuffer(self._resolved, self.drawn)
        return self._resolved


@contextmanager
def refusal_explained(ctx: moderngl.Context, what: str, remedy: str) -> Iterator[None]:
    """Drivers differ in what they will compile and draw on."""
    try:
        yield
    except moderngl.Error as error:
        reason = " ".join(str(error).replace(";", ",").split())
        raise MachineError(
            f"{ctx.info['GL_RENDERER']} refused {what} ({reason}); {remedy}"
        ) from None


def unbind_framebuffer(ctx: moderngl.Context) -> None:
    """Call before releasing one: moderngl would bind its name again later, which is a GL error."""
    (ctx.screen or ctx.detect_framebuffer(0)).use()


def _source(name: str) -> str:
    text = (files(__package__) / "shaders" / f"{name}.glsl").read_text("utf-8")
    return re.sub(r'#include "(\w+)\.glsl"', lambda match: _source(match[1]), text)


def uniform(owner: moderngl.Program, name: str) -> moderngl.Uniform:
    member = owner[name]
    assert isinstance(member, moderngl.Uniform)
    return member
