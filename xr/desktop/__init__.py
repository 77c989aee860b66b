"""The desktop window. Its modules load OpenGL, so this one loads them late."""

from collections.abc import Callable, Iterator
from typing import Protocol, runtime_checkable

from ...models.config import Config
from ...models.errors import MachineError
from ...models.hands.inputs import InputFrame
from ...sim import Sandbox
from ..backend import Backend

Script = Callable[[Sandbox], Iterator[InputFrame]]


@runtime_checkable
class NeedsTheSandbox(Protocol):
    """A back end that steers the hands by eye, and so is shown the sandbox before it starts."""

    def look_at(self, box: Sandbox) -> None: ...


class WindowBackend(Backend, NeedsTheSandbox, Protocol):
    """A back end with a window."""


def open_desktop(config: Config, script: Script | None = None, caption: str = "") -> WindowBackend:
    """The user's window or, with a script, one that shows its hands under a caption."""
    try:
        from .backend import Desktop
    except ImportError as error:
        raise MachineError(f"OpenGL didn't load ({error}); reinstall moderngl") from None
    return Desktop(config, script, caption)
