import os
import subprocess
import sys
from ctypes.util import find_library
from types import SimpleNamespace

import numpy as np
import pytest
from machine import lacks

from torquewrench.models import MachineError
from torquewrench.xr.feedback import Mixer, Speaker
from torquewrench.xr.feedback.speaker import choose_device

HEADPHONES = "Headphones (Oculus Virtual Audio Device)"
NAMES = [
    "Speakers (Realtek)",
    HEADPHONES[:31],
    "Microphone (Oculus)",
    HEADPHONES,
    "Speakers (Realtek)",
]
WINDOWS_DEVICES = [
    {
        "index": index,
        "name": name,
        "max_output_channels": 0 if "Micro" in name else 2,
        "hostapi": int(index > 1),
        "default_samplerate": 48000,
    }
    for index, name in enumerate(NAMES)
]
WINDOWS_APIS = [
    {"name": "MME", "devices": [0, 1], "default_output_device": 0},
    {"name": "Windows WASAPI", "devices": [2, 3, 4], "default_output_device": 4},
]

PLAY = """
import sys
from torquewrench.xr.feedback import Speaker
speaker = Speaker(0.8)
speaker.mixer.play("break", (0.2, 0.0, -0.4))
print(speaker.mixer.rate, flush=True)
sys.stdin.read()
speaker.close()
"""


@pytest.mark.parametrize(("wanted", "index"), [(None, 4), (HEADPHONES, 3), ("oculus", 3)])
def test_windows_plays_through_wasapi_on_the_named_device(wanted, index):
    assert choose_device(WINDOWS_APIS, WINDOWS_DEVICES, wanted)["index"] == index


def test_an_unknown_name_lists_the_devices_and_takes_the_default():
    with pytest.warns(UserWarning, match=r'"Quest".*any of: Headphones \(Oculus'):
        assert choose_device(WINDOWS_APIS, WINDOWS_DEVICES, "Quest")["index"] == 4


def portaudio(monkeypatch, takes, fails_late=False):
    """Windows' devices, of which only some take a stream. Gives the streams that are open."""
    streams = []

    class Stream:
        latency = 0.09

        def __init__(self, device, latency, **_):
            self.way = device, latency
            if not fails_late:
                self.start()
            streams.append(self.way)

        def start(self):
            if self.way not in takes:
                raise OSError("Invalid sample rate")

        def close(self):
            streams.remove(self.way)

    module = SimpleNamespace(
        query_hostapis=lambda: WINDOWS_APIS,
        query_devices=lambda: WINDOWS_DEVICES,
        OutputStream=Stream,
        WasapiSettings=dict,
        PortAudioError=OSError,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", module)
    return streams


@pytest.mark.parametrize("fails_late", [False, True])
@pytest.mark.parametrize("best", range(3))
def test_a_refused_stream_is_tried_slower_then_by_mme_then_on_the_default(
    monkeypatch, best, fails_late
):
    ways = [(3, "high"), (1, "low"), (4, "low")][best:]
    streams = portaudio(monkeypatch, ways, fails_late)
    with pytest.warns(UserWarning, match=r"Oculus.* refused .*Invalid sample rate.* 90 ms"):
        speaker = Speaker(1.0, "Oculus")
    assert streams == ways[:1]
    speaker.close()


def test_when_every_way_is_refused_there_is_one_error(monkeypatch):
    streams = portaudio(monkeypatch, takes=[], fails_late=True)
    with pytest.raises(MachineError, match=r"didn't open \(Invalid sample rate\)"):
        Speaker(1.0)
    assert streams == []


def test_no_device_is_a_machine_error():
    with pytest.raises(MachineError, match="no sound device"):
        choose_device([{"name": "ALSA", "devices": [], "default_output_device": -1}], [], None)


def test_the_mixers_samples_reach_a_real_portaudio_stream(tmp_path):
    if sys.platform != "linux" or not find_library("portaudio"):
        lacks("this needs ALSA and libportaudio2")
    reading, writing = os.pipe()
    alsa = tmp_path / "alsa.conf"
    alsa.write_text(f"pcm.default {{ type file file {writing} slave.pcm {{ type null }} }}")
    with (
        subprocess.Popen(
            [sys.executable, "-c", PLAY],
            env=os.environ | {"ALSA_CONFIG_PATH": str(alsa)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[writing],
        ) as player,
        os.fdopen(reading, "rb") as device,
    ):
        os.close(writing)
        rate = int(player.stdout.readline())
        played = np.frombuffer(device.read(8 * 4 * rate), np.float32).reshape(-1, 2)
        player.stdin.close()
        device.read()
    mixer, expected = Mixer(rate, 0.8), np.empty((rate // 2, 2), np.float32)
    mixer.play("break", (0.2, 0.0, -0.4))
    mixer.fill(expected)
    start = np.flatnonzero(played[:, 1])[0]
    np.testing.assert_array_equal(played[start : start + len(expected)], expected)
    assert player.returncode == 0
