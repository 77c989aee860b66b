"""The OpenXR back end. Its modules load pyopenxr and OpenGL, so this one loads them late."""

from contextlib import ExitStack

from ...models.config import Config
from ..backend import Backend


def open_headset(config: Config) -> Backend:
    """Raises `MachineError` at the first thing that is missing, before any slow work."""
    from .runtime import Runtime

    with ExitStack() as opened:
        runtime = Runtime()
        opened.callback(runtime.close)
        runtime.require_opengl()
        system = runtime.find_headset()

        from .backend import Headset

        return Headset(config, runtime, system, opened)
