"""Sheets laid onto surfaces, as triangles for the ink shader."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, ParamSpec

import moderngl
import numpy as np
from numpy.typing import NDArray

from ...models.geometry.pose import Pose, X, Y, Z, rotate
from ...urdf.meshes.mesh import Floats
from .batches import Draw, Pass, Span
from .glyphs import ATLAS_SIZE, atlas
from .gpu import Holdings, Unit, program
from .sheet import QUAD, Sheet

INK_COLUMNS = {"position": 3, "uv": 2, "ink": 4, "slot": 1}
LIFT = 0.00012  # off a curved surface, so that the print's facets don't dip beneath it
_MIPMAPS = 5

Given = ParamSpec("Given")


class Print(NamedTuple):
    """Quads as (quad, corner, column)."""

    quads: Floats

    @classmethod
    def flat(cls, sheet: Sheet, z: float = 0.0, cuts: tuple[int, int] = (1, 1)) -> "Print":
        """Each mark is cut into pieces, across and up, so that it can be bent."""
        marks = np.array(sheet.numbers, dtype=float).reshape(-1, QUAD)
        quads = (marks @ _corners(*cuts)).reshape(-1, 4, sum(INK_COLUMNS.values()))
        quads[..., 2] = z
        return cls(quads)

    @classmethod
    def round_x(cls, sheet: Sheet, radius: float, flare: float = 0.0) -> "Print":
        """On a barrel along X, read from −Z with −Y up. The radius grows by `flare` × x."""
        quads = cls.flat(sheet, cuts=(1, 3)).quads
        angle, out = quads[..., 1] / radius, radius + LIFT + flare * quads[..., 0]
        quads[..., 1], quads[..., 2] = -out * np.sin(angle), -out * np.cos(angle)
        return cls(quads)

    @classmethod
    def round_z(cls, sheet: Sheet, radius: float) -> "Print":
        """Round a barrel along Z, with +Z up."""
        quads = cls.flat(sheet, cuts=(3, 1)).quads
        angle, out = quads[..., 0] / radius, radius + LIFT
        quads[..., 2] = quads[..., 1]
        quads[..., 0], quads[..., 1] = out * np.cos(angle), out * np.sin(angle)
        return cls(quads)

    @classmethod
    def round_face(cls, sheet: Sheet, radius: float, z: float) -> "Print":
        """Clockwise from the top of a flat ring, as on a tyre."""
        quads = cls.flat(sheet, z, (2, 1)).quads
        angle, out = quads[..., 0] / radius, radius + quads[..., 1]
        quads[..., 0], quads[..., 1] = out * np.sin(angle), out * np.cos(angle)
        return cls(quads)

    def placed(self, pose: Pose) -> "Print":
        turn = np.array([rotate(pose.orientation, axis) for axis in (X, Y, Z)])
        quads = self.quads.copy()
        quads[..., :3] = quads[..., :3] @ turn + pose.position
        return Print(quads)

    def in_slot(self, slot: int) -> "Print":
        quads = self.quads.copy()
        quads[..., -1] = slot
        return Print(quads)


def gather(*prints: Print) -> Print:
    return Print(np.concatenate([each.quads for each in prints]))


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


def quad_indices(quads: int) -> NDArray[np.uint32]:
    return (4 * np.arange(quads)[:, None] + (0, 1, 2, 0, 2, 3)).astype(np.uint32)


def glyph_texture(ctx: moderngl.Context) -> moderngl.Texture:
    texture = ctx.texture(ATLAS_SIZE, 1, atlas().image.tobytes())
    texture.build_mipmaps(0, _MIPMAPS)
    texture.repeat_x = texture.repeat_y = False
    return texture


class Plate(Holdings):
    """Holds one print on the GPU, which can be replaced."""

    def __init__(self, shader: moderngl.Program) -> None:
        super().__init__()
        self._vertices = self.keep(shader.ctx.buffer(reserve=4, dynamic=True))
        self._indices = self.keep(shader.ctx.buffer(reserve=4, dynamic=True))
        self._pass = self.keep(Pass(shader, (self._vertices, self._indices), INK_COLUMNS))
        self._room = 0
        self._span = Span(0, 0)
        self._shown: tuple[object, ...] | None = None

    def show(self, make: Callable[Given, Print], *given: Given.args, **named: Given.kwargs) -> None:
        """Prints again only when what is given has changed."""
        if (given, named) != self._shown:
            self._shown = given, named
            self.load(make(*given, **named))

    def load(self, printed: Print) -> None:
        count = len(printed.quads)
        self._span = Span(0, 6 * count)
        if count > self._room:
            self._room = 2 * count
            self._indices.orphan(4 * 6 * self._room)
            self._indices.write(quad_indices(self._room).tobytes())
        if count:
            data = printed.quads.astype("f4").tobytes()
            self._vertices.orphan(len(data))
            self._vertices.write(data)

    def render(self, slot: int = 0, copies: int = 1) -> None:
        self._pass.render((Draw(self._span, slot, copies),))


class Press(Holdings):
    """Makes plates, and owns what they share."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._shader = self.keep(program(ctx, "ink"))
        self._glyphs = self.keep(glyph_texture(ctx))
        self._atlas_version = atlas().version

    def plate(self, printed: Print | None = None) -> Plate:
        plate = self.keep(Plate(self._shader))
        if printed:
            plate.load(printed)
        return plate

    def render(self, prints: list[tuple[Plate, int, int]]) -> None:
        if self._atlas_version != atlas().version:
            self._atlas_version = atlas().version
            self._glyphs.write(atlas().image.tobytes())
            self._glyphs.build_mipmaps(0, _MIPMAPS)
        self._glyphs.use(Unit.GLYPHS)
        for plate, slot, copies in prints:
            plate.render(slot, copies)
