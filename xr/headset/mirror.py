"""Shows the instructor the middle of one eye's picture."""

import math
from time import perf_counter

from ...models.geometry.pose import clamp
from ..render import Renderer
from ..render.canvas import Area
from ..window import Window
from .eyes import Fov

TITLE = "torquewrench"
SIZE = (960, 720)
INTERVAL = 1 / 40  # the headset's frames matter more


class Mirror:
    """It repeats the renderer's own picture, so the runtime's images are never read."""

    def __init__(self, window: Window, renderer: Renderer) -> None:
        self._window, self._renderer = window, renderer
        self._due = 0.0
        self._said: str | None = None

    def say(self, hindrance: str | None) -> None:
        """In the title, which is seen even when the headset asks for no picture."""
        if hindrance != self._said:
            self._said = hindrance
            self._window.glfw.set_window_title(self._window.handle, hindrance or TITLE)

    def show(self, eye_size: tuple[int, int], fov: Fov) -> None:
        """Of the eye that was drawn last. It comes after the frame's end, as a swap can wait."""
        now, window, size = perf_counter(), self._window, self._window.size
        if now >= self._due and all(size):
            self._due = now + INTERVAL
            self._renderer.repeat(crop(eye_size, size, fov), window.ctx.screen, size)
            window.swap()
            window.reclaim()


def crop(eye: tuple[int, int], window: tuple[int, int], fov: Fov) -> Area:
    """The most of the eye that has the window's shape, as near as fits to straight ahead."""
    left, right, up, down = map(math.tan, fov)
    scale = min(eye[0] / window[0], eye[1] / window[1])
    width, height = round(window[0] * scale), round(window[1] * scale)
    x = round(clamp(eye[0] * left / (left - right) - width / 2, 0, eye[0] - width))
    y = round(clamp(eye[1] * down / (down - up) - height / 2, 0, eye[1] - height))
    return x, y, x + width, y + height
