"""Shows the instructor the middle of one eye's picture."""

import math
from time import perf_counter

import moderngl
from OpenGL import GL

from ...models.pose import clamp
from ..window import Window
from .eyes import Fov

SIZE = (960, 720)
INTERVAL = 1 / 40  # the headset's frames matter more


class Mirror:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._due = 0.0
        self._copied = False

    def copy(self, eye: moderngl.Framebuffer, fov: Fov) -> None:
        """Takes the eye's bytes as they are, so an sRGB picture isn't encoded twice."""
        now, size = perf_counter(), self._window.size
        if now < self._due or not all(size):
            return
        self._due, self._copied = now + INTERVAL, True
        self._window.ctx.screen.use()
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glDisable(GL.GL_SCISSOR_TEST)
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, eye.glo)
        area = crop(eye.size, size, fov)
        GL.glBlitFramebuffer(*area, 0, 0, *size, GL.GL_COLOR_BUFFER_BIT, GL.GL_LINEAR)

    def show(self) -> None:
        """Comes after the headset has its frame, since a swap can wait."""
        if self._copied:
            self._copied = False
            self._window.swap()


def crop(eye: tuple[int, int], window: tuple[int, int], fov: Fov) -> tuple[int, int, int, int]:
    """The most of the eye that has the window's shape, as near as fits to straight ahead."""
    left, right, up, down = map(math.tan, fov)
    scale = min(eye[0] / window[0], eye[1] / window[1])
    width, height = round(window[0] * scale), round(window[1] * scale)
    x = round(clamp(eye[0] * left / (left - right) - width / 2, 0, eye[0] - width))
    y = round(clamp(eye[1] * down / (down - up) - height / 2, 0, eye[1] - height))
    return x, y, x + width, y + height
