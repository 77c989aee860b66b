"""One low-latency output stream, open for the whole run."""

import sys
import warnings
from typing import Any

from ...models.errors import MachineError
from .mixer import Mixer

SWITCH_INTERVAL = 0.001  # the device's thread needs Python's lock within a block's few ms
MME_NAME = 31  # characters of a device's name that Windows' oldest sound system keeps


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
        self._playing = False
        try:
            apis, devices = sounddevice.query_hostapis(), sounddevice.query_devices()
        except sounddevice.PortAudioError as error:
            raise MachineError(
                f"PortAudio lists no device ({error}); check sound settings"
            ) from None
        chosen = choose_device(apis, devices, wanted)
        refusals = []
        for device, latency in ways_to_open(apis, devices, chosen):
            try:
                self._open(sounddevice, device, apis[device["hostapi"]]["name"], latency, volume)
                break
            except sounddevice.PortAudioError as error:
                refusals.append(str(error).replace(";", ","))
        else:
            raise MachineError(
                f"the sound device didn't open ({refusals[0]}); close what is using it, "
                "or name another in feedback.sound_device"
            )
        if refusals:
            warnings.warn(
                f"{chosen['name']} refused a quick stream ({refusals[0]}), so {self.name} plays, "
                f"with {self.latency * 1000:.0f} ms of delay",
                stacklevel=1,
            )
        self._switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL)

    @property
    def latency(self) -> float:
        """From `Mixer.play` to the device, in seconds, as PortAudio estimates it."""
        return float(self._stream.latency)

    def close(self) -> None:
        self._playing = False
        self._stream.close()
        sys.setswitchinterval(self._switch_interval)

    def _open(self, sounddevice: Any, device: Any, api: str, latency: str, volume: float) -> None:
        self.name: str = device["name"]
        self.mixer = Mixer(round(device["default_samplerate"]), volume)
        wasapi = "WASAPI" in api
        self._stream = sounddevice.OutputStream(
            samplerate=self.mixer.rate,
            device=device["index"],
            channels=min(device["max_output_channels"], 2),
            dtype="float32",
            latency=latency,
            extra_settings=sounddevice.WasapiSettings(auto_convert=True) if wasapi else None,
            callback=lambda out, *_: self.mixer.fill(out),
            finished_callback=self._finished,
        )
        try:
            self._stream.start()
        except sounddevice.PortAudioError:
            self._stream.close()
            raise
        self._playing = True

    def _finished(self) -> None:
        if self._playing:
            warnings.warn(f"{self.name} stopped playing; carrying on with no sound", stacklevel=1)


def ways_to_open(apis: Any, devices: Any, chosen: Any) -> list[tuple[Any, str]]:
    """Devices and latencies, best first: the chosen one, it by other sound systems, the default."""
    outputs, defaults = _outputs(apis, devices)
    same = [each for each in outputs if each["name"][:MME_NAME] == chosen["name"][:MME_NAME]]
    once = {device["index"]: device for device in (chosen, *same, *defaults)}
    return [(device, latency) for device in once.values() for latency in ("low", "high")]


def _outputs(apis: Any, devices: Any) -> tuple[list[Any], list[Any]]:
    """All of them, and the defaults. Windows lists each device once for each of its sound systems.
    WASAPI is the quick one, and WDM-KS takes the device from every other program."""
    apis = sorted(apis, key=lambda api: "WASAPI" not in api["name"])
    apis = [api for api in apis if "WDM-KS" not in api["name"]]
    listed = [devices[i] for api in apis for i in api["devices"]]
    defaults = [devices[i] for api in apis if (i := api["default_output_device"]) >= 0]
    return [device for device in listed if device["max_output_channels"] > 0], defaults


def choose_device(apis: Any, devices: Any, wanted: str | None) -> Any:
    outputs, defaults = _outputs(apis, devices)
    if not outputs:
        raise MachineError("there is no sound device; connect one, or the headset")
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
