"""The headset's back end and a sandbox in the test's own process, a frame at a time."""

from contextlib import closing, contextmanager

from monado import Devices, wait_until

from torquewrench.models import load_config
from torquewrench.models.cues import Cues
from torquewrench.sim import Sandbox
from torquewrench.xr.headset import open_headset

QUICK = {
    "hands.stall": "10 s",
    "scene.shadows": False,
    "scene.multisampling": 0,
    "scene.mirror": False,
}


class Rig:
    def __init__(self, headset, box, devices):
        self.headset, self.box, self.devices = headset, box, devices
        self.frames, self.events = [], []

    def step(self):
        frame = self.headset.next_frame()
        if frame is not None:
            events = self.box.step(frame)
            self.headset.present(self.box.view, events, Cues())
            self.frames.append(frame)
            self.events += [event.name for event in events]
        return frame

    def run(self, count):
        return [self.step() for _ in range(count)]

    def until(self, condition, what):
        wait_until(lambda: condition(self.step()), what)
        return self.frames[-1]


@contextmanager
def rig(settings=None, devices=None):
    """Yields once the session has focus."""
    config = load_config(overrides=QUICK | (settings or {}))
    with (
        closing(devices or Devices()) as remote,
        closing(open_headset(config)) as headset,
        Sandbox(config) as box,
    ):
        opened = Rig(headset, box, remote)
        opened.until(lambda frame: frame.focused and frame.right.tracked, "focus")
        yield opened
