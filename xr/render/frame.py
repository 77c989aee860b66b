"""The meshes and decals that are uploaded once, and the frame that says where each is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ParamSpec

import moderngl
import numpy as np

from ...models.geometry.pose import Pose
from ...urdf.meshes.mesh import Mesh, join
from .glyphs import atlas
from .gpu import Draw, GlResources, Span
from .shading import Occlusion
from .sheet import Decal, DecalBuffer, DecalDraw, gather

Tint = tuple[float, float, float, float]  # a linear colour, and its strength
UNLIT: Tint = (0.0, 0.0, 0.0, 0.0)
MESH_COLUMNS = {
    "position": 3,
    "normal": 3,
    "tangent": 3,
    "uv": 2,
    "colour": 3,
    "surface": 4,
    "slot": 1,
    "cell": 3,
}
SLOT_LENGTH = 12  # numbers: a position, a size, an orientation and a tint
WORLD = 0  # the slot of the world's own frame
_HIDDEN = (0.0,) * SLOT_LENGTH

Given = ParamSpec("Given")


class Library:
    """Collects meshes, to be uploaded together as one pair of buffers, and makes decal buffers."""

    def __init__(self, gl: GlResources) -> None:
        self._gl, self._ink = gl, gl.program("ink")
        self._meshes: list[Mesh] = []
        self._slots: list[int] = []
        self._length = 0
        self._made: dict[object, DecalBuffer] = {}
        self.occlusion = Occlusion()

    def add(self, *meshes: Mesh) -> Span:
        """Meshes that are drawn in one call, in consecutive slots."""
        span = Span(self._length, sum(mesh.triangles.size for mesh in meshes))
        self._meshes += meshes
        self._slots += range(len(meshes))
        self._length += span.length
        return span

    def decal_buffer(self, *decals: Decal) -> DecalBuffer:
        buffer = DecalBuffer(self._gl, self._ink)
        if decals:
            buffer.load(gather(*decals))
        return buffer

    def decal(
        self, make: Callable[Given, Decal], *given: Given.args, **named: Given.kwargs
    ) -> DecalBuffer:
        """The one buffer that holds what `make` gives. It is made again only when the arguments
        have changed, or the atlas's strips."""
        buffer = self._made[make] = self._made.get(make) or self.decal_buffer()
        if buffer.made_from != (given, named, atlas().reused):
            buffer.made_from = given, named, atlas().reused
            buffer.load(make(*given, **named))
        return buffer

    def upload(self) -> tuple[tuple[moderngl.Buffer, moderngl.Buffer], moderngl.Texture3D]:
        """The vertices and indices, and their occlusion. It keeps none of their tens of MB."""
        gl, whole = self._gl, join(*self._meshes)
        slots = np.repeat(self._slots, [len(mesh.vertices) for mesh in self._meshes])
        cells = np.concatenate([self.occlusion.cells(mesh) for mesh in self._meshes])
        vertices = np.column_stack([whole.vertices, slots, cells]).astype("f4").tobytes()
        indices = whole.triangles.astype("u4").tobytes()
        shade = gl.keep(self.occlusion.texture(gl.ctx))
        self._meshes, self.occlusion = [], Occlusion()
        return (gl.keep(gl.ctx.buffer(vertices)), gl.keep(gl.ctx.buffer(indices))), shade


@dataclass(slots=True)
class Frame:
    """One frame's draw calls, by the shader that makes them, and the table of `slots` in which each
    vertex looks up its pose, size and tint. `tints` are those of the things that are lit, by name.
    """

    tints: Mapping[str, Tint]
    slots: list[float] = field(default_factory=list)
    solid: list[Draw] = field(default_factory=list)
    matte: list[Draw] = field(default_factory=list)
    scenery: list[Draw] = field(default_factory=list)  # matte, and casts no shadow
    decals: list[DecalDraw] = field(default_factory=list)
    marks: list[Draw] = field(default_factory=list)  # lights in the air
    ghosts: list[Draw] = field(default_factory=list)  # see-through bodies
    signs: list[DecalDraw] = field(default_factory=list)  # which nothing hides

    def __post_init__(self) -> None:
        self.put(Pose())  # in `WORLD`

    @property
    def next_slot(self) -> int:
        return len(self.slots) // SLOT_LENGTH

    def put(self, pose: Pose | None, tint: Tint = UNLIT, size: float = 1.0) -> int:
        """Takes the next slot. With no pose, what is in the slot isn't drawn."""
        self.slots += (*pose[0], size, *pose[1], *tint) if pose else _HIDDEN
        return len(self.slots) // SLOT_LENGTH - 1

    def put_all(self, poses: Mapping[str, Pose]) -> int:
        """Takes a slot for each thing, with its tint, and gives the first."""
        first, slots, tint = self.next_slot, self.slots, self.tints.get
        for name, (position, orientation) in poses.items():
            slots += (*position, 1.0, *orientation, *tint(name, UNLIT))
        return first
