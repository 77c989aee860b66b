"""Flat artwork of words, lines and boxes, with +Y up, and its triangles for the ink shader."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import moderngl
import numpy as np

from ...models.geometry.pose import Pose, X, Y, Z, rotate
from ...urdf.meshes.mesh import Floats
from .glyphs import atlas, text_width
from .gpu import Draw, GlResources, ShaderPass, Span

Ink = tuple[float, float, float, float]  # red, green and blue as displayed, and opacity, 0 to 1
Point = tuple[float, float]

WHITE: Ink = (1.0, 1.0, 1.0, 1.0)
BLACK: Ink = (0.02, 0.02, 0.03, 1.0)
DIM: Ink = (0.74, 0.77, 0.82, 1.0)
BLUE: Ink = (0.35, 0.72, 1.0, 1.0)
GREEN: Ink = (0.36, 0.92, 0.5, 1.0)
AMBER: Ink = (1.0, 0.76, 0.25, 1.0)
RED: Ink = (1.0, 0.42, 0.36, 1.0)
SHADE: Ink = (0.05, 0.06, 0.08, 0.82)  # behind words that lie over the scene
QUAD = 14  # numbers: a corner, its two sides, the glyph's place in the atlas, and the ink

INK_COLUMNS = {"position": 3, "uv": 2, "ink": 4, "slot": 1}
LIFT = 0.00012  # off a curved surface, so that the decal's facets don't dip beneath it


class Sheet:
    """Flat artwork, as a list of quads. Later marks lie over earlier ones."""

    def __init__(self) -> None:
        self.numbers: list[float] = []

    def text(self, text: str, at: Point, height: float, ink: Ink = WHITE, align: float = 0) -> None:
        """One line on the baseline at `at`, with numerals and capitals `height` tall.

        `align` is 0 to start there, 0.5 to be centred and 1 to end there. A line in an uncommon
        script stays in the atlas only for a while, so it suits no lettering that is made once.
        """
        numbers, (x, y) = self.numbers, at
        if align:
            x -= align * text_width(text, height)
        space = atlas().glyphs[" "]
        for glyph in atlas().spell(text):
            advance, (left, bottom, right, top), uv = glyph
            if glyph is not space:
                wide, tall = (right - left) * height, (top - bottom) * height
                numbers += (x + left * height, y + bottom * height, wide, 0, 0, tall, *uv, *ink)
            x += advance * height

    def label(self, text: str, middle: Point, height: float, ink: Ink = WHITE) -> None:
        """Centred both ways."""
        self.text(text, (middle[0], middle[1] - height / 2), height, ink, 0.5)

    def line(self, points: Iterable[Point], width: float, ink: Ink = WHITE) -> None:
        bar = atlas().bar
        for (x, y), (end_x, end_y) in pairwise(points):
            along_x, along_y = end_x - x, end_y - y
            if length := math.hypot(along_x, along_y):
                out_x, out_y = -3 * width * along_y / length, 3 * width * along_x / length
                corner = x - out_x / 2, y - out_y / 2
                self.numbers += (*corner, along_x, along_y, out_x, out_y, *bar, *ink)

    def arc(self, centre: Point, radius: float, angles: Point, width: float, ink: Ink) -> None:
        """Between two angles, anticlockwise from +X."""
        (x, y), (start, end) = centre, angles
        steps = 1 + int(abs(end - start) / 0.13)
        turns = (start + (end - start) * step / steps for step in range(steps + 1))
        self.line(((x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns), width, ink)

    def box(self, low: Point, high: Point, ink: Ink) -> None:
        u, v = atlas().bar[0], atlas().bar[1] / 2
        self.numbers += (*low, high[0] - low[0], 0, 0, high[1] - low[1], u, v, u, v, *ink)


class Decal(NamedTuple):
    """Lettering and lines that lie on a surface, as an array of (quad, corner, column)."""

    quads: Floats

    @classmethod
    def flat(cls, sheet: Sheet, z: float = 0.0, cuts: tuple[int, int] = (1, 1)) -> "Decal":
        """Each mark is cut into pieces, across and up, so that it can be bent."""
        marks = np.array(sheet.numbers, dtype=float).reshape(-1, QUAD)
        quads = (marks @ _corners(*cuts)).reshape(-1, 4, sum(INK_COLUMNS.values()))
        quads[..., 2] = z
        return cls(quads)

    @classmethod
    def round_x(cls, sheet: Sheet, radius: float, flare: float = 0.0) -> "Decal":
        """On a barrel along X, read from −Z with −Y up. The radius grows by `flare` × x."""
        quads = cls.flat(sheet, cuts=(1, 3)).quads
        angle, out = quads[..., 1] / radius, radius + LIFT + flare * quads[..., 0]
        quads[..., 1], quads[..., 2] = -out * np.sin(angle), -out * np.cos(angle)
        return cls(quads)

    @classmethod
    def round_z(cls, sheet: Sheet, radius: float) -> "Decal":
        """Round a barrel along Z, with +Z up."""
        quads = cls.flat(sheet, cuts=(3, 1)).quads
        angle, out = quads[..., 0] / radius, radius + LIFT
        quads[..., 2] = quads[..., 1]
        quads[..., 0], quads[..., 1] = out * np.cos(angle), out * np.sin(angle)
        return cls(quads)

    @classmethod
    def round_face(cls, sheet: Sheet, radius: float) -> "Decal":
        """Clockwise from the top of a flat ring, as on a tyre."""
        quads = cls.flat(sheet, cuts=(2, 1)).quads
        angle, out = quads[..., 0] / radius, radius + quads[..., 1]
        quads[..., 0], quads[..., 1] = out * np.sin(angle), out * np.cos(angle)
        return cls(quads)

    def placed(self, pose: Pose) -> "Decal":
        turn = np.array([rotate(pose.orientation, axis) for axis in (X, Y, Z)])
        quads = self.quads.copy()
        quads[..., :3] = quads[..., :3] @ turn + pose.position
        return Decal(quads)

    def on_screen(self, middle: Point, scale: float) -> "Decal":
        """In pixels, of which one of its own units takes `scale`."""
        quads = self.quads.copy()
        quads[..., :2] = scale * quads[..., :2] + middle
        return Decal(quads)

    def in_slot(self, slot: int) -> "Decal":
        quads = self.quads.copy()
        quads[..., -1] = slot
        return Decal(quads)


def gather(*decals: Decal) -> Decal:
    return Decal(np.concatenate([each.quads for each in decals]))


@cache
def _corners(across: int, up: int) -> Floats:
    """The linear map from a mark's numbers to its vertices' columns."""
    weights = np.zeros((QUAD, across, up, 4, sum(INK_COLUMNS.values())))
    for column, row in np.ndindex(across, up):
        for corner, (right, top) in enumerate(((0, 0), (1, 0), (1, 1), (0, 1))):
            s, t = (column + right) / across, (row + top) / up
            vertex = weights[:, column, row, corner]
            vertex[0:6:2, 0] = vertex[1:6:2, 1] = 1, s, t
            vertex[6:10:2, 3], vertex[7:10:2, 4] = (1 - s, s), (1 - t, t)
            vertex[10:14, 5:9] = np.eye(4)
    return weights.reshape(QUAD, -1)


class DecalBuffer:
    """One decal on the GPU, which can be replaced."""

    def __init__(self, gl: GlResources, shader: moderngl.Program) -> None:
        self._vertices = gl.keep(gl.ctx.buffer(reserve=4, dynamic=True))
        self._indices = gl.keep(gl.ctx.buffer(reserve=4, dynamic=True))
        self._pass = ShaderPass(gl, shader, (self._vertices, self._indices), INK_COLUMNS)
        self._room = 0
        self._span = Span(0, 0)
        self.made_from: object = None

    def load(self, decal: Decal) -> None:
        count = len(decal.quads)
        self._span = Span(0, 6 * count)
        if count > self._room:
            self._room = 2 * count
            indices = 4 * np.arange(self._room)[:, None] + (0, 1, 2, 0, 2, 3)
            self._indices.orphan(4 * indices.size)
            self._indices.write(indices.astype("u4").tobytes())
        if count:
            data = decal.quads.astype("f4").tobytes()
            self._vertices.orphan(len(data))
            self._vertices.write(data)

    def render(self, slot: int, copies: int) -> None:
        self._pass.render((Draw(self._span, slot, copies),))


DecalDraw = tuple[DecalBuffer, int, int]  # with its first slot, and its number of copies
