"""What the solid shader samples: the key light's shadows, the reflected room and the patterns."""

import math
from collections.abc import Callable

import moderngl
import numpy as np

from ...models.geometry.pose import Pose, Vec, X, Y, Z, about, multiply, unit
from ...models.scene import Scene
from ...models.scene.room import TROLLEY
from ...urdf.meshes.finishes import Pattern
from ...urdf.meshes.mesh import Floats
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
