"""A sandbox with steady scripted hands, which tests move as a user would."""

import math
from dataclasses import replace

from torquewrench.models import Pose, load_config
from torquewrench.models.enums import Side
from torquewrench.models.geometry.pose import add, angle_between
from torquewrench.sim import Operator, Sandbox
from torquewrench.sim.operator.paths import lined_up

SOCKET = "socket_19mm"
EXTENSIONS = ["extension_75mm", "extension_125mm", "extension_250mm"]
UP = (0.0, 0.0, 1.0)
TOLERANCES = {"mount_distance": 25, "mount_angle": 25, "engagement_distance": 30}
# A hand that shakes in one place. Real sway carries a socket a centimetre either way.
TREMBLING = {"noise__tremor": 0.5, "noise__jitter": 0.3, "noise__sway": 1.2} | {
    f"noise__{name}": 0 for name in ("aim", "sway_angle", "wobble", "wobble_angle")
}


class Rig:
    """Keys are given as `section__key`, or bare for `[wrench]`."""

    def __init__(self, chain=(SOCKET,), hand="right", rate=90, seed=None, scene=None, **keys):
        keys = TOLERANCES | {"engagement_angle": 25, "attachment_chain": list(chain)} | keys
        overrides = {
            k.replace("__", ".") if "__" in k else f"wrench.{k}": v for k, v in keys.items()
        }
        self.box = Sandbox(load_config(scene, overrides=overrides))
        self.op = Operator(self.box, seed or 0, hand=hand, rate_hz=rate, steady=seed is None)
        self.body, self.site = self.op.body, self.box.site
        self.main, self.off = Side(hand), Side(hand).other
        self.events = []
        self.box.subscribe(self.events.append)

    @property
    def state(self):
        return self.box.state

    @property
    def nut(self):
        return self.box.state.lugs["lug1"]

    @property
    def axis(self):
        """Into the wheel."""
        return self.site("lug1.mount_point").z_axis

    def play(self, frames, watch=None):
        """Steps the frames, and returns what `watch` saw after each."""
        seen = []
        for frame in frames:
            self.box.step(frame)
            if watch:
                seen.append(watch())
        return seen

    def play_altered(self, frames, watch=None, side=None, **changes):
        """As `play`, with a hand's fields changed. A callable is given the old value."""
        name = str(side or self.main)

        def altered(frame):
            hand = getattr(frame, name)
            new = {k: v(getattr(hand, k)) if callable(v) else v for k, v in changes.items()}
            return replace(frame, **{name: replace(hand, **new)})

        return self.play(map(altered, frames), watch)

    def wait(self, seconds, watch=None):
        return self.play(self.body.wait(seconds), watch)

    def hold(self):
        self.play(self.op.pick_up_wrench())
        return self

    def seat(self, lug="lug1"):
        if not self.of("WrenchGrab"):
            self.hold()
        self.play(self.op.seat(lug))
        assert self.state.engaged_lug == lug
        return self

    def take(self, side, site, **button):
        self.play(self.body.move(side, self.site(site)))
        self.play(self.body.press(side, **button))

    def open(self, side):
        self.play(self.body.press(side))

    def shift(self, side, way, distance, watch=None):
        return self.play(self.body.shift(side, way, distance), watch)

    def swing(self, degrees, speed=60, watch=None):
        return self.play(self.op.swing(degrees, speed), watch)

    def swing_until(self, reached, speed=60, watch=None):
        """Drives on, and stops dead in the frame that `reached` is true."""
        seen = []
        for frame in self.op.swing(1000, speed):
            seen += self.play([frame], watch)
            if reached():
                return seen
        raise AssertionError("it never happened")

    def pull_to_click(self, speed=60, watch=None):
        before = len(self.of("TorqueBreak"))
        return self.swing_until(lambda: len(self.of("TorqueBreak")) > before, speed, watch)

    def pull_to(self, torque, speed=30):
        self.swing_until(lambda: self.state.simulated_torque_nm >= torque, speed)
        self.wait(0.2)

    def bring(self, target, site="wrench.drive", side=None, seconds=None, watch=None):
        """Brings a site to a pose, but for twist about its axis."""
        target = lined_up(self.site(site), target)
        return self.play(self.body.move(side or self.main, target, site, seconds), watch)

    def of(self, name):
        return [event for event in self.events if event.name == name]

    def names(self, *without):
        return [e.name for e in self.events if e.name not in ("Ratchet", "PhaseChanged", *without)]


def mm_between(a, b):
    return 1000 * math.dist(a.position, b.position)


def degrees_between(a, b):
    return math.degrees(angle_between(a.orientation, b.orientation))


def moved(pose, way, distance):
    return Pose(add(pose.position, way, distance), pose.orientation)


def off_mount(mount, gap=0.0, sideways=0.0, tilt=0.0):
    """A pose short of a lug's mount point, in mm and degrees."""
    half = math.radians(tilt) / 2
    return mount @ Pose((sideways / 1000, 0, -gap / 1000), (math.sin(half), 0, 0, math.cos(half)))
