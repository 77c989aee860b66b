"""Imports pyopenxr, and says truly what is wrong if that fails."""

import os
import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from ...models.errors import MachineError

# It loads a library for writing API layers in Python, which we never do. On Windows that library
# needs the debug C runtime, which comes only with Visual Studio.
PYTHON_LAYER = "xr.api_layer.raw_functions"


def load_pyopenxr() -> ModuleType:
    os.environ.setdefault("XR_LOADER_DEBUG", "none")  # or it takes five lines to say "no runtime"
    os.environ.setdefault("OXR_NO_PRINTING", "1")  # Monado and WiVRn repeat each error they return
    stand_in: Any = SimpleNamespace(insertXrApiLayer=_no_python_layers)
    sys.modules.setdefault(PYTHON_LAYER, stand_in)
    try:
        import_module("xr.raw_functions")
    except NotImplementedError:
        raise MachineError(f"OpenXR needs Windows or Linux, and this is {sys.platform}") from None
    except (ImportError, OSError, AttributeError) as error:  # PyOpenGL raises each of these
        raise _why_not_loaded(error) from None
    return sys.modules["xr"]


def _why_not_loaded(error: Exception) -> MachineError:
    """No driver has been asked for anything yet, so the GPU is never the reason."""
    remedy = "install it again: python -m pip install --force-reinstall pyopenxr"
    if isinstance(error, OSError) and sys.platform == "win32":
        remedy = f"install Microsoft's Visual C++ Redistributable (x64), or {remedy}"
    reason = str(error).replace(";", ",")
    return MachineError(f"the Python package pyopenxr didn't load ({reason}); {remedy}")


def _no_python_layers(*_: object) -> None:
    raise NotImplementedError("torquewrench loads pyopenxr without its API layers in Python")
