"""The OpenXR instance, and the headset and the sound device that it offers."""

import ctypes
import os
import sys
from contextlib import suppress
from importlib import import_module

from ...models.errors import MachineError
from .api import CONNECT_THE_HEADSET, GET_A_RUNTIME, explained, xr

OPENGL = "XR_KHR_opengl_enable"
HAPTIC_PCM = "XR_FB_haptic_pcm"
AUDIO_DEVICE = "XR_OCULUS_audio_device_guid"
HAND_TRACKING = "XR_EXT_hand_tracking"
HAND_SOURCE = "XR_EXT_hand_tracking_data_source"
DEPTH = "XR_KHR_composition_layer_depth"
STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

_ENDPOINTS = r"SOFTWARE\Microsoft\Windows\CurrentVersion\MMDevices\Audio\Render"
_DESCRIPTION = "{a45c254e-df1c-4efd-8020-67d146a850e0},2"  # "Headphones"
_ADAPTER = "{b3f8fa53-0004-438e-9003-51a46e139bfc},6"  # "Oculus Virtual Audio Device"


class Runtime:
    """An OpenXR instance. `extensions` are those that we use and the runtime has."""

    def __init__(self) -> None:
        with explained("no OpenXR runtime is running", GET_A_RUNTIME):
            offered = xr.enumerate_instance_extension_properties()
            names = {each.extension_name.decode() for each in offered}
            wanted = (OPENGL, HAPTIC_PCM, AUDIO_DEVICE, HAND_TRACKING, HAND_SOURCE, DEPTH)
            self.extensions = [name for name in wanted if name in names]
            version = xr.Version(1, 0, 0)  # SteamVR has refused 1.1
            ours = xr.ApplicationInfo("torquewrench", api_version=version)
            self.instance = xr.create_instance(
                xr.InstanceCreateInfo(
                    application_info=ours, enabled_extension_names=self.extensions
                )
            )
            about = xr.get_instance_properties(self.instance)
        self.name = f"{about.runtime_name.decode(errors='replace')} {about.runtime_version}"

    def require_opengl(self) -> None:
        if OPENGL not in self.extensions:
            raise MachineError(f"{self.name} lacks {OPENGL}, so it can't be used; {GET_A_RUNTIME}")

    def find_headset(self) -> "System":
        with explained(f"{self.name} has no headset", CONNECT_THE_HEADSET):
            return System(self.instance)

    def sound_device(self) -> str | None:
        """The name of the headset's output device, if the runtime tells it."""
        if AUDIO_DEVICE not in self.extensions or os.name != "nt":
            return None
        endpoint = (ctypes.c_wchar * 128)()
        try:
            xr.get_audio_output_device_guid_oculus(self.instance, endpoint)
        except xr.XrException:
            return None
        return endpoint_name(endpoint.value)

    def close(self) -> None:
        if sys.platform == "linux" and "SteamVR" in self.name:
            return  # it can hang here, and it tidies up when the process ends
        with suppress(xr.XrException):
            xr.destroy_instance(self.instance)


class System:
    """A headset. `eyes` has each eye's recommended and greatest size."""

    def __init__(self, instance: object) -> None:
        self.id = xr.get_system(instance, xr.SystemGetInfo(xr.FormFactor.HEAD_MOUNTED_DISPLAY))
        properties = xr.get_system_properties(instance, self.id)
        self.name: str = properties.system_name.decode(errors="replace")
        self.eyes = list(xr.enumerate_view_configuration_views(instance, self.id, STEREO))
        modes = xr.enumerate_environment_blend_modes(instance, self.id, STEREO)
        opaque = xr.EnvironmentBlendMode.OPAQUE
        self.blend_mode = opaque if opaque.value in modes else xr.EnvironmentBlendMode(modes[0])

    def eye_sizes(self, scale: float) -> list[tuple[int, int]]:
        return [
            (
                min(round(eye.recommended_image_rect_width * scale), eye.max_image_rect_width),
                min(round(eye.recommended_image_rect_height * scale), eye.max_image_rect_height),
            )
            for eye in self.eyes
        ]


def endpoint_name(endpoint: str) -> str | None:
    """The name by which PortAudio knows a Windows id like `{0.0.0.00000000}.{guid}`."""
    registry = import_module("winreg")
    path = rf"{_ENDPOINTS}\{endpoint.rpartition('.')[2]}\Properties"
    try:
        with registry.OpenKey(registry.HKEY_LOCAL_MACHINE, path) as properties:
            description = registry.QueryValueEx(properties, _DESCRIPTION)[0]
            return f"{description} ({registry.QueryValueEx(properties, _ADAPTER)[0]})"
    except OSError:
        return None
