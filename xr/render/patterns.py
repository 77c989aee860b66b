"""The tiles of `Pattern`, as one texture array: shade, then the slopes round and along."""

import moderngl
import numpy as np

from ...urdf.meshes.finishes import Pattern
from ...urdf.meshes.mesh import Floats

SIZE = 128


def _noise(seed: int, across: float, along: float) -> Floats:
    """Tileable, of unit spread, with features about this many to a tile each way."""
    waves = np.fft.fftfreq(SIZE, 1 / SIZE)
    falloff = 1 / (1 + (waves / across) ** 2 + (waves[:, None] / along) ** 2)
    white = np.random.default_rng(seed).normal(size=(SIZE, SIZE))
    field = np.fft.ifft2(np.fft.fft2(white) * falloff).real
    scaled: Floats = field / field.std()
    return scaled


def _from_line(value: Floats) -> Floats:
    """The distance to the nearest whole number."""
    return np.abs(value - np.round(value))


def _tiles() -> dict[Pattern, tuple[Floats, Floats]]:
    """Each pattern's shade, and its height as a share of the tile's width."""
    u, v = np.meshgrid(*[(np.arange(SIZE) + 0.5) / SIZE] * 2)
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
    layers = np.zeros((len(Pattern), SIZE, SIZE, 4))
    for pattern, (shade, height) in _tiles().items():
        layers[pattern, ..., 0] = shade * 128
        for channel, axis in ((1, 1), (2, 0)):
            slope = (np.roll(height, -1, axis) - np.roll(height, 1, axis)) * SIZE / 2
            layers[pattern, ..., channel] = 128 + 127 * slope
    data = layers.round().clip(0, 255).astype(np.uint8).tobytes()
    texture = ctx.texture_array((SIZE, SIZE, len(Pattern)), 4, data)
    texture.build_mipmaps()
    return texture
