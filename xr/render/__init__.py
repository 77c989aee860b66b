"""Drawing the sandbox with OpenGL 4.1, for the headset, the desktop window and pictures."""

from .camera import Camera
from .renderer import Renderer, offscreen_context, picture
from .sheet import Sheet
from .wearer import Wearer

__all__ = ["Camera", "Renderer", "Sheet", "Wearer", "offscreen_context", "picture"]
