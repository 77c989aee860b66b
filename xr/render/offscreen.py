"""Pictures with no window and no headset."""

import sys
from typing import Any

import moderngl
from PIL import Image

from ...models.errors import MachineError
from .camera import Camera
from .gpu import unbind_framebuffer
from .renderer import Renderer


def offscreen_context() -> moderngl.Context:
    """An OpenGL context of its own. On Linux it needs no display."""
    linux = sys.platform == "linux"
    options: dict[str, Any] = {"backend": "egl"} if linux else {}
    if linux:  # the names without a version come only with the development packages
        options |= {"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    try:
        return moderngl.create_context(require=410, standalone=True, **options)
    except Exception as error:  # the loader raises plain Exception
        remedy = (
            "install Mesa (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
            if linux
            else "install the graphics card's own driver"
        )
        raise MachineError(f"no OpenGL 4.1 for drawing off screen ({error}); {remedy}") from None


def picture(renderer: Renderer, camera: Camera, size: tuple[int, int]) -> Image.Image:
    """What the camera sees of the renderer's last update."""
    colour = renderer.ctx.renderbuffer(size)
    target = renderer.ctx.framebuffer(colour)
    try:
        renderer.draw(camera, target, size, srgb_target=False)
        pixels = target.read()
    finally:
        unbind_framebuffer(renderer.ctx)
        target.release()
        colour.release()
    return Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
