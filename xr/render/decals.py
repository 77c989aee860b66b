"""Sheets laid onto surfaces, as triangles for the ink shader."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, ParamSpec

import moderngl
import numpy as np

from ...models.geometry.pose import Pose, X, Y, Z, rotate
from ...urdf.meshes.mesh import Floats
from .glyphs import atlas
from .gpu import Draw, GlResources, ShaderPass, Span
from .sheet import QUAD, Point, Sheet

INK_COLUMNS = {"position": 3, "uv": 2, "ink": 4, "slot": 1}
LIFT = 0.00012  # off a curved surface, so that the decal's facets don't dip beneath it

Given = ParamSpec("Given")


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
        self._shown: tuple[object, ...] | None = None

    def show(self, make: Callable[Given, Decal], *given: Given.args, **named: Given.kwargs) -> None:
        """Makes the decal again only when its arguments have changed, or the atlas's strips."""
        if (given, named, atlas().reused) != self._shown:
            self._shown = given, named, atlas().reused
            self.load(make(*given, **named))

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
