"""Tells OpenXR which OpenGL context is current: by WGL on Windows, and by GLX on Linux."""

import sys
from ctypes import byref, c_int
from typing import Any

from ...models.errors import MachineError
from .api import xr


def current_binding() -> Any:
    return wgl_binding() if sys.platform == "win32" else glx_binding()


def wgl_binding() -> Any:
    from OpenGL import WGL

    return xr.GraphicsBindingOpenGLWin32KHR(WGL.wglGetCurrentDC(), WGL.wglGetCurrentContext())


def glx_binding() -> Any:
    from OpenGL import GLX

    display, context = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext()
    if not context:
        raise MachineError(
            "OpenXR needs an X11 window, and this is Wayland's own; "
            "turn on XWayland, so that DISPLAY is set"
        )
    config_id, screen, visual, count = c_int(), c_int(), c_int(), c_int()
    GLX.glXQueryContext(display, context, GLX.GLX_FBCONFIG_ID, byref(config_id))
    GLX.glXQueryContext(display, context, GLX.GLX_SCREEN, byref(screen))
    wanted = (c_int * 3)(GLX.GLX_FBCONFIG_ID, config_id.value, 0)
    configs = GLX.glXChooseFBConfig(display, screen.value, wanted, byref(count))
    config = configs[0] if count.value else None
    if config:
        GLX.glXGetFBConfigAttrib(display, config, GLX.GLX_VISUAL_ID, byref(visual))
    return xr.GraphicsBindingOpenGLXlibKHR(
        display, visual.value, config, GLX.glXGetCurrentDrawable(), context
    )
