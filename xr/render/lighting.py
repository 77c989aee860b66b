"""The key light's shadow map, and the picture of the room that metal reflects."""

import math
from collections.abc import Callable

import moderngl
import numpy as np

from ...models.geometry.pose import Pose, Vec, X, Y, Z, about, multiply, unit
from .camera import Camera
from .gpu import Holdings, Unit

TO_LIGHT = unit((-0.3, -0.55, 0.8))  # over the user's left shoulder, to light the wheel's face
SHADOW_SIZE = 2048
SHADOW_CENTRE: Vec = (0.1, 0.45, 0.95)
SHADOW_REACH = 1.25
WIDE_SHADOW_REACH = 1.9  # takes in a trolley, a rack and a raised car
PROBE: Vec = (0.2, 0.15, 1.15)
PROBE_SIZE = 128

_ROLL = about(Z, math.pi)
_CUBE_FACES = (  # GL's order and orientations
    multiply(about(Y, -math.pi / 2), _ROLL),
    multiply(about(Y, math.pi / 2), _ROLL),
    about(X, math.pi / 2),
    about(X, -math.pi / 2),
    multiply(about(Y, math.pi), _ROLL),
    _ROLL,
)


def shadow_from_world(reach: float) -> bytes:
    across = np.cross(Z, TO_LIGHT) / math.hypot(*TO_LIGHT[:2])
    axes = np.array([across, np.cross(TO_LIGHT, across), np.multiply(TO_LIGHT, -0.4)]) / reach
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes, -axes @ SHADOW_CENTRE
    return matrix.T.astype("f4").tobytes()


class ShadowMap(Holdings):
    """The depth that the key light sees, within `reach` of the work."""

    def __init__(self, ctx: moderngl.Context, reach: float) -> None:
        super().__init__()
        self._depth = self.keep(ctx.depth_texture((SHADOW_SIZE, SHADOW_SIZE)))
        self._depth.filter = moderngl.LINEAR, moderngl.LINEAR
        self._target = self.keep(ctx.framebuffer(depth_attachment=self._depth))
        self.matrix = shadow_from_world(reach)

    def begin(self) -> None:
        self._target.use()
        self._target.clear()

    def use(self) -> None:
        self._depth.use(Unit.SHADOW_MAP)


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
