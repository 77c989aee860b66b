"""A stranger's two hands, written apart from the operator: they know only sites and `step`."""

import math

from torquewrench.models import Pose, load_config
from torquewrench.models.geometry.pose import multiply, normalised, shortest_arc, smoothstep
from torquewrench.sim import Hand, InputFrame, Sandbox

UP = (0.0, 0.0, 1.0)
CLEAR = Pose((0.0, 0.1, 1.3))


def shifted(pose, way, distance):
    position = tuple(p + distance * w for p, w in zip(pose.position, way, strict=True))
    return Pose(position, pose.orientation)


class Mechanic:
    """Keys are given as `section__key`. `hand` does whatever names no other."""

    def __init__(self, *files, hand="right", **keys):
        overrides = {name.replace("__", "."): value for name, value in keys.items()}
        self.box = Sandbox(load_config(*files, overrides=overrides))
        self.site, self.hand = self.box.site, hand
        self.other = "left" if hand == "right" else "right"
        self.poses = {"left": Pose((-0.2, -0.2, 1.3)), "right": Pose((0.2, -0.2, 1.3))}
        self.buttons = {"left": (0, 0), "right": (0, 0)}
        self.time_s, self.events, self.watchers = 0.0, [], []
        self.wait(0.1)

    @property
    def state(self):
        return self.box.state

    def nut(self, place="lug1"):
        return self.box.state.lugs[place]

    def of(self, name):
        return [event for event in self.events if event.name == name]

    def tick(self):
        self.time_s += 1 / 90
        left, right = (Hand(self.poses[side], *self.buttons[side]) for side in ("left", "right"))
        self.events += self.box.step(InputFrame(self.time_s, left, right))
        for watch in self.watchers:
            watch()

    def wait(self, seconds, until=bool):
        self.follow({}, seconds, until)

    def follow(self, paths, seconds, until=bool):
        count = max(round(90 * seconds), 1)
        for index in range(1, count + 1):
            if until():
                return
            for side, path in paths.items():
                pose = path(index / count)
                self.poses[side] = Pose(pose.position, normalised(pose.orientation))
            self.tick()

    def press(self, side=None, grab=0, pinch=0, seconds=0.13):
        self.buttons[side or self.hand] = (grab, pinch)
        self.wait(seconds)

    def take(self, where, side=None, **button):
        """An empty hand can be anywhere at once."""
        side = side or self.hand
        self.press(side, seconds=0.03)
        self.poses[side] = self.site(where) if isinstance(where, str) else where
        self.wait(0.03)
        self.press(side, **button)

    def flick(self, site):
        self.take(site, self.other, pinch=1)
        self.press(self.other, seconds=0.03)

    def carry(self, start, end, seconds=0.4, sides=None):
        """Moves hands as one, so that the frame `start` goes to `end`."""
        holds = {side: start.inverse() @ self.poses[side] for side in sides or [self.hand]}
        paths = {
            side: lambda share, hold=hold: start.toward(end, smoothstep(share)) @ hold
            for side, hold in holds.items()
        }
        self.follow(paths, seconds)
        self.wait(0.05)

    def shift(self, way, distance, seconds=0.3, sides=None):
        self.carry(Pose(), shifted(Pose(), way, distance), seconds, sides)

    def bring(self, site, target, seconds=0.5, sides=None, keep_twist=True):
        held = self.site(site)
        if keep_twist:
            turn = multiply(shortest_arc(held.z_axis, target.z_axis), held.orientation)
            target = Pose(target.position, turn)
        self.carry(held, target, seconds, sides)

    def pick_up(self, tool, at_mm=None):
        grip = self.site(f"{tool}.primary_grip")
        if at_mm is not None:
            grip = self.site(f"{tool}.secondary_grip").advanced(at_mm / 1000)
        self.take(grip, grab=1)
        self.shift(UP, 0.35)
        return self

    def line_up(self, tool, place="lug1", site="drive", gap=0.07, handle_deg=0.0):
        """The handle points this far clockwise from the right, seen from the front."""
        mount = self.site(f"{place}.mount_point")
        head = self.site(f"{tool}.secondary_grip")
        frame = head @ Pose(orientation=(0.0, -math.sqrt(0.5), 0.0, math.sqrt(0.5)))
        end = frame.inverse() @ self.site(f"{tool}.{site}")
        level = mount.turned(math.radians(handle_deg) - self._spin_of(mount))
        for back, seconds in ((0.25, 0.6), (gap, 0.3)):
            there = level.advanced(-back) @ Pose(end.position).inverse()
            self.carry(frame, there, seconds)
            frame = there

    def seat(self, tool, place="lug1", site="drive", handle_deg=0.0):
        self.line_up(tool, place, site, handle_deg=handle_deg)
        self.shift(self.site(f"{place}.mount_point").z_axis, 0.072)
        self.wait(0.35)
        assert self.state.tools[tool].engaged_lug == place
        return self

    def swing(self, degrees, speed=60, place="lug1", until=bool):
        """Positive is clockwise."""
        axis = self.site(f"{place}.mount_point")
        held = axis.inverse() @ self.poses[self.hand]
        turn = math.radians(degrees)
        paths = {self.hand: lambda share: axis.turned(turn * share) @ held}
        self.follow(paths, abs(degrees) / speed, until)

    def pull_to_click(self, place="lug1", speed=60):
        before = len(self.of("TorqueBreak"))
        self.swing(720, speed, place, lambda: len(self.of("TorqueBreak")) > before)
        self.wait(0.1)
        return self.of("TorqueBreak")[before]

    def leave(self, place="lug1"):
        self.shift(self.site(f"{place}.mount_point").z_axis, -0.17)
        self.wait(0.1)

    def fit(self, site, target, sides=None, tilt_deg=0.0):
        """Pushes a part that is in hand home, along the target's +Z."""
        half = math.radians(tilt_deg) / 2
        there = self.site(target)
        there = there @ Pose(orientation=(math.sin(half), 0.0, 0.0, math.cos(half)))
        for gap, seconds in ((0.3, 0.7), (0.06, 0.35), (0.0, 0.25)):
            self.bring(site, there.advanced(-gap), seconds, sides)
        self.wait(0.2)

    def twist(self, place, degrees, seconds, side=None):
        side, axis = side or self.hand, self.site(f"{place}.mount_point")
        held = axis.inverse() @ self.poses[side]
        self.follow(
            {side: lambda share: axis.turned(math.radians(degrees) * share) @ held}, seconds
        )

    def spin(self, place, way, twists, site=None):
        """Twists, and lets go while twisting."""
        for _ in range(twists):
            self.take(site or f"{place}.grip", pinch=1)
            self.twist(place, way * 120, 0.25)
            self.press(seconds=0.7)

    def push_stick(self, right, back, seconds):
        self.take("stick.grip", grab=1)
        self.shift((right, -back, 0.0), 0.07, 0.1)
        self.wait(seconds)
        self.press(seconds=0.2)

    @staticmethod
    def _spin_of(mount):
        """How far a mount's +X is turned from level, as on a wheel that has spun."""
        x, y = (mount.apply(axis)[2] - mount.position[2] for axis in ((1, 0, 0), (0, 1, 0)))
        return math.atan2(-x, -y)
