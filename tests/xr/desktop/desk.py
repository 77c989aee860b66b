"""Someone at a desk, whose gestures reach the hands with no window in between."""

from torquewrench.models import load_config
from torquewrench.models.cues import Cues
from torquewrench.sim import Sandbox
from torquewrench.training import Trainer
from torquewrench.xr.desktop.gestures import Key, KeyPress, KeyRelease, MouseClick
from torquewrench.xr.desktop.pilots import User, route
from torquewrench.xr.desktop.targets import pointed_at, targets
from torquewrench.xr.desktop.views import VIEW_KEYS, Views
from torquewrench.xr.render.curve import LiveCurve

SOCKET_ON = {"wrench.attachment_chain": ["socket_19mm"]}
NEARLY_TIGHT = SOCKET_ON | {"fastener.start_torque": 100, "wrench.torque_setting": 135}


class Desk:
    def __init__(self, overrides=None, *files, mode="free"):
        self.box = Sandbox(load_config(*files, overrides=overrides))
        self.user, self.views, self.size = User(self.box), Views(self.box.scene), (1280, 720)
        self.curve, self.events = LiveCurve(self.box.scene), []
        self.trainer = Trainer(self.box.config, self.box.state.lugs, mode=mode)
        self.wait(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.box.close()

    @property
    def state(self):
        return self.box.state

    @property
    def lens(self):
        return self.views.lens(self.size)

    def named(self, name):
        return [event for event in self.events if event.name == name]

    def guidance(self, mode=None):
        return self.user.guidance(self.box.view, Cues(mode) if mode else self.cues, self.lens)

    def step(self):
        events = self.box.step(self.user.next_frame())
        self.curve.follow(self.box.view, events)
        self.cues = self.trainer.update(events, self.box.sample)
        self.events += events

    def wait(self, seconds):
        for _ in range(round(90 * seconds)):
            self.step()

    def until(self, done, seconds=40):
        for _ in range(90 * seconds):
            if done():
                return
            self.step()
        raise AssertionError(f"it never happened; the hint is {self.guidance().hint.text!r}")

    def settle(self):
        self.until(lambda: not self.user.assistant.busy)

    def do(self, *gestures):
        for gesture in gestures:
            route(gesture, self.user, self.views, self.size)

    def look(self):
        """Lets the camera go where it would, as it does before each picture."""
        self.views.follow(self.box.view, self.guidance().attention)
        while self.views.gliding:
            self.wait(0.1)
            self.views.follow(self.box.view, self.guidance().attention)

    def target(self, name):
        [target] = [t for t in targets(self.box.scene, self.box.view) if t.name == name]
        return target

    def pixel(self, name):
        return self.lens.pixel(self.target(name).middle)

    def can_click(self, name):
        found = pointed_at(
            targets(self.box.scene, self.box.view), self.lens, self.pixel(name) or (0, 0)
        )
        return self.views.orbit.shows(self.target(name).middle) and found == self.target(name)

    def find(self, name):
        """Goes through the views, by their keys, until the thing can be clicked."""
        for key in (None, *VIEW_KEYS):
            self.do(*[KeyPress(key)] if key else [])
            self.look()
            if self.can_click(name):
                return
        raise AssertionError(f"no view lets {name} be clicked")

    def click(self, name, shift=False):
        if len(self.views.names) > 1:
            self.find(name)
        self.do(MouseClick(self.pixel(name), shift))
        self.settle()

    def tap(self, key, times=1, shift=False):
        self.do(*[KeyPress(key, shift), KeyRelease(key)] * times)

    def hold(self, key, until, reaction=0.0):
        self.do(KeyPress(key))
        self.until(until, 20)
        self.wait(reaction)
        self.do(KeyRelease(key))
        self.wait(0.05)

    def pull(self, key=Key.RIGHT, reaction=0.25):
        """Holds a key until a while after the next click."""
        before = len(self.named("TorqueBreak"))
        self.do(KeyPress(key))
        self.until(lambda: len(self.named("TorqueBreak")) > before)
        self.wait(reaction)
        self.do(KeyRelease(key))
