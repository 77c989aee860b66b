"""What the solid shader samples: shadows, the reflected room, patterns and ambient occlusion."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

import moderngl
import numpy as np
from numpy.typing import NDArray

from ...models.enums import Holding
from ...models.geometry.pose import Pose, Vec, X, Y, Z, about, multiply, unit
from ...models.scene import Scene
from ...models.scene.room import TROLLEY
from ...urdf.meshes.finishes import Pattern
from ...urdf.meshes.look import PartLook
from ...urdf.meshes.mesh import NORMAL, Floats, Mesh, join
from .camera import Camera

TO_LIGHT = unit((-0.3, -0.55, 0.8))  # over the user's left shoulder, to light the wheel's face
SHADOW_SIZE = 2048
SHADOW_CENTRE: Vec = (0.1, 0.45, 0.95)
SHADOW_REACH = 1.25
WIDE_SHADOW_REACH = 1.9  # takes in a trolley, a rack and a raised car
PROBE: Vec = (0.2, 0.15, 1.15)
PROBE_SIZE = 128
TILE_SIZE = 128

_ROLL = about(Z, math.pi)
_CUBE_FACES = (  # GL's order and orientations
    multiply(about(Y, -math.pi / 2), _ROLL),
    multiply(about(Y, math.pi / 2), _ROLL),
    about(X, math.pi / 2),
    about(X, -math.pi / 2),
    multiply(about(Y, math.pi), _ROLL),
    _ROLL,
)

# Of the ambient occlusion:
MOST_BLOCKS = 12  # with LONGEST, within the 2048 cells that any GPU takes
LONGEST = 140  # cells along a block
MOST_POINTS = 2_000_000
POINTS_AT_ONCE = 50_000  # which bounds the memory
FINEST = 0.005  # m
SMALLEST = 0.06  # m of reach, of a part that is shaded
MARGIN = 3  # cells round a body
ROOM_CELLS, PART_CELLS = 80, 48  # along a cube of the same volume
CEILING = 8  # layers at the top of the room, which give the light and so stop none
LIFT = 1.5  # cells off a surface, at which its light is read
REGAIN = 0.03  # the share of lost light that comes back in each cell, so far things shade little


def shadow_from_world(scene: Scene) -> bytes:
    """The key light's matrix, which takes in all within reach of the work."""
    reach = WIDE_SHADOW_REACH if TROLLEY in scene.furniture or scene.has_stick else SHADOW_REACH
    across = np.cross(Z, TO_LIGHT) / math.hypot(*TO_LIGHT[:2])
    axes = np.array([across, np.cross(TO_LIGHT, across), np.multiply(TO_LIGHT, -0.4)]) / reach
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes, -axes @ SHADOW_CENTRE
    return matrix.T.astype("f4").tobytes()


def photograph_room(
    ctx: moderngl.Context, draw: Callable[[Camera, tuple[int, int]], bytes]
) -> moderngl.TextureCube:
    """`draw` gives a view's RGB bytes. The display's curve is undone, so that lamps are bright."""
    size, half = (PROBE_SIZE, PROBE_SIZE), math.pi / 4
    views = [
        draw(Camera(Pose(PROBE, turn), (-half, half, half, -half)), size) for turn in _CUBE_FACES
    ]
    shown = (np.arange(256) / 255) ** 2.2
    light = (2.1 * (shown / np.sqrt(1.12 - shown**2)) ** 1.15).astype("f2")
    data = light[np.frombuffer(b"".join(views), np.uint8)].tobytes()
    cube = ctx.texture_cube(size, 3, data, dtype="f2")
    cube.build_mipmaps()
    return cube


def _noise(seed: int, across: float, along: float) -> Floats:
    """Tileable, of unit spread, with features about this many to a tile each way."""
    waves = np.fft.fftfreq(TILE_SIZE, 1 / TILE_SIZE)
    falloff = 1 / (1 + (waves / across) ** 2 + (waves[:, None] / along) ** 2)
    white = np.random.default_rng(seed).normal(size=(TILE_SIZE, TILE_SIZE))
    field = np.fft.ifft2(np.fft.fft2(white) * falloff).real
    scaled: Floats = field / field.std()
    return scaled


def _from_line(value: Floats) -> Floats:
    """The distance to the nearest whole number."""
    return np.abs(value - np.round(value))


def _tiles() -> dict[Pattern, tuple[Floats, Floats]]:
    """Each pattern's shade, and its height as a share of the tile's width."""
    u, v = np.meshgrid(*[(np.arange(TILE_SIZE) + 0.5) / TILE_SIZE] * 2)
    flat = np.zeros_like(u)
    diamond = np.minimum(np.minimum(_from_line(u + v), _from_line(u - v)), 0.36)
    block = np.clip(_from_line(u + 1.2 * _from_line(v)) * 14 - 0.9, 0, 1)
    stave = np.floor(u * 8)
    grain = 0.07 * _noise(1, 40, 1.5) + 0.09 * np.sin(stave * 2.4)
    course = np.floor(v * 4) % 2
    joint = np.minimum(_from_line(v * 4) / 4, _from_line(u * 2 + course / 2) / 2)
    seam = np.minimum(_from_line(u), _from_line(v)) < 0.004
    weave = np.sin(2 * np.pi * u) * np.sin(2 * np.pi * v)
    return {
        Pattern.NONE: (flat + 1, flat),
        Pattern.KNURL: (0.4 + 2.2 * diamond, 0.42 * diamond),
        Pattern.TREAD: (0.2 + 0.9 * block, 0.04 * block),
        Pattern.WOOD: (1 + grain, flat),
        Pattern.CONCRETE: (
            1 + 0.06 * _noise(2, 4, 4) + 0.025 * _noise(3, 60, 60) - 0.3 * seam,
            flat,
        ),
        Pattern.BLOCKS: (np.clip(0.72 + 30 * joint, 0, 1) + 0.012 * _noise(4, 30, 30), flat),
        Pattern.PEGBOARD: (np.clip(np.hypot(u - 0.5, v - 0.5) * 30 - 2.5, 0.1, 1), flat),
        Pattern.RIBS: (0.7 + 0.6 * np.sqrt(_from_line(v)), flat),
        Pattern.WEAVE: (1 + 0.2 * weave, 0.03 * weave),
    }


def pattern_texture(ctx: moderngl.Context) -> moderngl.TextureArray:
    """A layer for each `Pattern`: its shade, and then its slopes round and along."""
    layers = np.zeros((len(Pattern), TILE_SIZE, TILE_SIZE, 4))
    for pattern, (shade, height) in _tiles().items():
        layers[pattern, ..., 0] = shade * 128
        for channel, axis in ((1, 1), (2, 0)):
            slope = (np.roll(height, -1, axis) - np.roll(height, 1, axis)) * TILE_SIZE / 2
            layers[pattern, ..., channel] = 128 + 127 * slope
    data = layers.round().clip(0, 255).astype(np.uint8).tobytes()
    texture = ctx.texture_array((TILE_SIZE, TILE_SIZE, len(Pattern)), 4, data)
    texture.build_mipmaps()
    return texture


class Occlusion:
    """Ambient occlusion, baked once: how much of the room's light reaches each point round a body.

    Each body has a block of one 3D texture, and each vertex knows its cell in that. So the shading
    moves with the body, needs no fine mesh, and costs a frame one look-up a pixel. The blocks lie
    side by side along X, after one that is all light.
    """

    def __init__(self) -> None:
        self._blocks: list[Floats] = [np.ones((2, 2, 2))]
        self._cells: dict[Mesh, Floats] = {}

    def bake_scene(
        self, scene: Scene, workshop: Sequence[Mesh], looks: Mapping[str, PartLook]
    ) -> None:
        """The room, which is first in `workshop`, is shaded by the fixed parts where they start.
        Each of the larger parts shades itself."""
        parts = sorted(scene.components.values(), key=lambda part: -part.shape.reach)
        fixed = (part.name for part in parts if part.hold is Holding.FIXED)
        work = [looks[name].mesh.placed(scene.start_pose(name)) for name in fixed]
        self._bake(workshop, work, is_room=True)
        for part in parts[: MOST_BLOCKS - 1]:
            if part.shape.reach > SMALLEST and len(looks[part.name].mesh.triangles):
                self._bake([looks[part.name].mesh], [], is_room=False)

    def _bake(self, meshes: Sequence[Mesh], others: Sequence[Mesh], is_room: bool) -> None:
        """Shades meshes that share a frame, by themselves and by `others`, within the first."""
        low, high = meshes[0].positions.min(axis=0), meshes[0].positions.max(axis=0)
        side = math.prod(high - low) ** (1 / 3) / (ROOM_CELLS if is_room else PART_CELLS)
        side = max(side, (high - low).max() / LONGEST, FINEST)
        low, shape = low - MARGIN * side, ((high - low) / side).astype(int) + 2 * MARGIN + 1
        whole, clear = join(*meshes, *others), np.ones(shape, np.float32)
        for points in _spread((whole.positions[whole.triangles] - low) / side):
            cells = points.astype(int)
            clear[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)] = 0
        if is_room:  # no light comes from behind its walls or its floor
            clear = np.pad(clear[(slice(MARGIN, -MARGIN),) * 3], MARGIN)
            clear[..., -CEILING:] = 1
        start = (sum(map(len, self._blocks)), 0, 0)
        for mesh in meshes:
            lifted = (mesh.positions - low) / side + LIFT * mesh.vertices[:, NORMAL]
            self._cells[mesh] = lifted + start
        self._blocks.append(_light(clear))

    def cells(self, mesh: Mesh) -> Floats:
        """Each vertex's place in the texture."""
        return self._cells.get(mesh, np.zeros_like(mesh.positions))

    def texture(self, ctx: moderngl.Context) -> moderngl.Texture3D:
        _, deep, tall = np.max([block.shape for block in self._blocks], axis=0)
        padded = (
            np.pad(block, ((0, 0), (0, deep - block.shape[1]), (0, tall - block.shape[2])), "edge")
            for block in self._blocks
        )
        whole = np.concatenate([(255 * block).astype(np.uint8) for block in padded])
        texture = ctx.texture3d((len(whole), deep, tall), 1, whole.T.tobytes())
        texture.repeat_x = texture.repeat_y = texture.repeat_z = False
        return texture


def _spread(triangles: Floats) -> Iterator[Floats]:
    """Points all over these triangles, less than a cell apart unless that takes too many."""
    lengths = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2)
    order = (lengths.argmin(axis=1)[:, None] + (0, 2, 1)) % 3  # the shortest side's ends first
    triangles = np.take_along_axis(triangles, order[..., None], axis=1)
    steps = np.ceil(1.4 * np.column_stack([lengths.min(axis=1), lengths.max(axis=1)]))
    while steps.prod(axis=1).sum() > MOST_POINTS + len(steps):
        steps = np.ceil(steps / 2)
    steps = steps.astype(int)
    counts = steps.prod(axis=1)
    starts, total = counts.cumsum() - counts, int(counts.sum())
    for start in range(0, total, POINTS_AT_ONCE):
        numbers = np.arange(start, min(start + POINTS_AT_ONCE, total))
        owner = starts.searchsorted(numbers, side="right") - 1
        along, across = np.divmod(numbers - starts[owner], steps[owner, 0])
        u, v = (np.column_stack([across, along]) + 0.5).T[..., None] / steps[owner].T[..., None]
        first, second, tip = triangles[owner].swapaxes(0, 1)
        yield (first + u * (second - first)) * (1 - v) + v * tip


def _light(clear: NDArray[np.float32]) -> Floats:
    """Light comes in from each of six sides, a layer at a time, and spreads as it goes."""
    from scipy.ndimage import uniform_filter

    total = np.zeros_like(clear)
    for axis, way in product(range(3), (1, -1)):
        layers, sums = (np.moveaxis(each, axis, 0)[::way] for each in (clear, total))
        light = np.ones_like(layers[0])
        for layer, summed in zip(layers, sums, strict=True):
            light = (uniform_filter(light, 5) * (1 - REGAIN) + REGAIN) * layer
            summed += light * light
    # A surface's own cells take their neighbours' light, or their steps would show.
    smooth = uniform_filter(total, 3) / (uniform_filter(clear, 3) + 1e-3)
    return np.asarray((1.15 * smooth).clip(0, 1))
