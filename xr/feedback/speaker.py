"""One low-latency output stream, open for the whole run."""

import sys
import warnings
from typing import Any

from ...models.errors import MachineError
from .mixer import Mixer
from .synthesis import Samples

SWITCH_INTERVAL = 0.001  # the device's thread needs Python's lock within a block's few ms


class Speaker:
    """Plays `mixer` on the first output device with `wanted` in its name, or on the default.

    Raises `MachineError` if there is none to be had.
    """

    def __init__(self, volume: float, wanted: str | None = None) -> None:
        try:
            import sounddevice
        except OSError as error:
            raise MachineError(f"{error}; on Debian and Ubuntu, install libportaudio2") from None
        except Exception as error:  # importing it starts PortAudio, whose error has no name yet
            raise MachineError(f"PortAudio didn't start ({error}); check sound settings") from None
        self._closing = False
        try:
            device = choose_device(
                sounddevice.query_hostapis(), sounddevice.query_devices(), wanted
            )
            self.name: str = device["name"]
            self.mixer = Mixer(round(device["default_samplerate"]), volume)
            wasapi = "WASAPI" in sounddevice.query_hostapis(device["hostapi"])["name"]
            self._stream = sounddevice.OutputStream(
                samplerate=self.mixer.rate,
                device=device["index"],
                channels=min(device["max_output_channels"], 2),
                dtype="float32",
                latency="low",
                extra_settings=sounddevice.WasapiSettings(auto_convert=True) if wasapi else None,
                callback=self._fill,
                finished_callback=self._finished,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise MachineError(
                f"the sound device didn't open ({error}); close what is using it, "
                "or name another in feedback.sound_device"
            ) from None
        self._switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL)

    @property
    def latency(self) -> float:
        """From `Mixer.play` to the device, in seconds, as PortAudio estimates it."""
        return float(self._stream.latency)

    def close(self) -> None:
        self._closing = True
        self._stream.close()
        sys.setswitchinterval(self._switch_interval)

    def _fill(self, out: Samples, *_: object) -> None:
        self.mixer.fill(out)

    def _finished(self) -> None:
        if not self._closing:
            warnings.warn(f"{self.name} stopped playing; carrying on with no sound", stacklevel=1)


def choose_device(apis: Any, devices: Any, wanted: str | None) -> Any:
    """Windows lists each device once for each of its sound systems. WASAPI is the quick one."""
    apis = sorted(apis, key=lambda api: "WASAPI" not in api["name"])
    outputs = [devices[i] for api in apis for i in api["devices"]]
    outputs = [device for device in outputs if device["max_output_channels"] > 0]
    if not outputs:
        raise MachineError("there is no sound device; connect one, or the headset")
    defaults = [devices[i] for api in apis if (i := api["default_output_device"]) >= 0]
    default = (defaults or outputs)[0]
    if not wanted:
        return default
    for device in outputs:
        if wanted.casefold() in device["name"].casefold():
            return device
    names = ", ".join(dict.fromkeys(device["name"] for device in outputs))
    warnings.warn(
        f'no sound device has "{wanted}" in its name, so {default["name"]} plays; '
        f"feedback.sound_device can be any of: {names}",
        stacklevel=2,
    )
    return default
