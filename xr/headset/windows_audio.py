"""Finds the headset's sound device. Link gives a Windows endpoint's id; PortAudio knows names."""

import ctypes
import sys
from importlib import import_module
from typing import Any

from .api import xr

_ENDPOINTS = r"SOFTWARE\Microsoft\Windows\CurrentVersion\MMDevices\Audio\Render"
_DESCRIPTION = "{a45c254e-df1c-4efd-8020-67d146a850e0},2"  # "Headphones"
_ADAPTER = "{b3f8fa53-0004-438e-9003-51a46e139bfc},6"  # "Oculus Virtual Audio Device"


def headset_device_name(instance: Any) -> str | None:
    if sys.platform == "win32":
        endpoint = (ctypes.c_wchar * 128)()
        try:
            xr.get_audio_output_device_guid_oculus(instance, endpoint)
        except xr.XrException:
            return None
        return endpoint_name(endpoint.value)
    return None


def endpoint_name(endpoint: str) -> str | None:
    """The name that Windows shows for an id like `{0.0.0.00000000}.{guid}`."""
    registry = import_module("winreg")
    path = rf"{_ENDPOINTS}\{endpoint.rpartition('.')[2]}\Properties"
    try:
        with registry.OpenKey(registry.HKEY_LOCAL_MACHINE, path) as properties:
            description = registry.QueryValueEx(properties, _DESCRIPTION)[0]
            return f"{description} ({registry.QueryValueEx(properties, _ADAPTER)[0]})"
    except OSError:
        return None
