"""Someone in the headset, who works the real `torquewrench run --xr` through Monado's devices.

All that they know comes from the run's own recording, which they follow as it grows and feed to a
second sandbox to see where things are. So they never get ahead of a run that is slow.
"""

import json
import math
import os
import subprocess
import time
from dataclasses import replace
from itertools import pairwise

from machine import COMMAND
from monado import Devices, wait_until

from torquewrench.models import Pose
from torquewrench.models.enums import Side
from torquewrench.models.geometry.pose import Z, add, angle_between, clamp
from torquewrench.models.layout import EYES
from torquewrench.sim import Recording, Sandbox
from torquewrench.sim.operator.paths import arc
from torquewrench.sim.recording.lines import frame_from_json
from torquewrench.xr.render import Camera

SLOW_MACHINE = ("hands.stall=10", "hands.confirm_distance=500", "hands.jump_speed=100")
PLAIN_PICTURE = ("scene.shadows=false", "scene.multisampling=0", "scene.mirror=false")
PACKETS = 10  # in each stretch of a move; a stretch waits for the recording to grow
PACKET_INTERVAL = 0.02
# Seconds of another run's hands that are played for each new frame of the recording, and at most.
LEAD_A_FRAME, LONGEST_LEAD = 0.07, 0.3


def _buttons(frame):
    return [(hand.grab > 0.5, hand.pinch > 0.5) for hand in (frame.left, frame.right)]


class Wearer:
    def __init__(self, folder, *settings, flags=(), env=None, bare=()):
        self.devices = Devices()
        self.devices.bare.update(bare)
        self.devices.send()
        self.frames = []
        self._folder, self._unread = folder, b""
        settings = ("scene.anchor=stage", *SLOW_MACHINE, *PLAIN_PICTURE, *settings)
        sets = [f"--set={setting}" for setting in settings]
        with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
            self.process = subprocess.Popen(
                [*COMMAND, "run", "--xr", "--json", "--out", folder / "runs", *sets, *flags],
                env=os.environ | (env or {}),
                stdout=stdout,
                stderr=stderr,
            )

    def __enter__(self):
        try:
            self.path = wait_until(self._started, "the recording")
            self._recording, self._file = Recording(self.path), self.path.open("rb")
            self._file.readline()
            self.box = Sandbox(self._recording.config)
            self.until(lambda: self.last.input.focused and self.last.input.right.tracked, "focus")
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.devices.close()
        self.box.close()
        self._file.close()

    @property
    def last(self):
        return self.frames[-1]

    @property
    def events(self):
        return [event for frame in self.frames for event in frame.events]

    @property
    def stderr(self):
        return (self._folder / "stderr").read_text()

    def result(self):
        assert self.process.wait(120) == 0, self.stderr
        return json.loads((self._folder / "stdout").read_text())

    def count(self, name):
        return sum(event.name == name for event in self.events)

    def until(self, condition, what):
        """Waits for frames that are new, and that meet the condition."""
        wait_until(lambda: self._follow() and condition(), what)

    def settle(self):
        """Waits until the wrench and its parts have caught up with the hands."""
        places, times = [], [-math.inf]

        def still():
            if self.last.input.time_s < times[-1] + 0.15:
                return False
            times.append(self.last.input.time_s)
            places.append({name: pose.position for name, pose in self.box.view.poses.items()})
            return len(places) > 1 and all(
                math.dist(place, places[-2].get(name, place)) < 5e-4
                for name, place in places[-1].items()
            )

        self.until(still, "things to come to rest")

    def look_at(self, target, eye=EYES):
        self.devices.head = Camera.looking_at(eye, target, 1, 1).pose
        self.devices.send()
        for _ in range(4):  # the compositor is a frame or two behind
            self.until(lambda: True, "a frame")

    def press(self, side, **changes):
        """Changes a hand's `grab`, `pinch` or `tracked`, and waits until the run has seen it."""
        self.devices.hands[side] = replace(self.devices.hands[side], **changes)
        self.devices.send()
        self.until(
            lambda: all(getattr(self.last.input.hand(side), k) == v for k, v in changes.items()),
            changes,
        )

    def trace(self, side, path, stretches):
        """Moves a hand along `path(share)`, and waits until the run has seen it get there."""
        sent, seen = self.devices.hands[side].pose, self.last.input.hand(side).pose
        offset = sent.locate(seen.position)  # a bare hand's grip pose depends on its fingers
        for packet in range(1, stretches * PACKETS + 1):
            pose = path(packet / stretches / PACKETS)
            self.devices.hands[side] = replace(self.devices.hands[side], pose=pose)
            self.devices.send()
            time.sleep(PACKET_INTERVAL)
            if packet % PACKETS == 0 and packet < stretches * PACKETS:
                self.until(lambda: True, "a frame")
        self.until(
            lambda: math.dist(self.last.input.hand(side).pose.position, pose.apply(offset)) < 1e-4,
            "the hand to arrive",
        )

    def move(self, side, goal, speed=0.6):
        start = self.devices.hands[side].pose
        turn = angle_between(start.orientation, goal.orientation)
        seconds = max(math.dist(start.position, goal.position), 0.2 * turn) / speed
        stretches = max(math.ceil(seconds / PACKETS / PACKET_INTERVAL), 1)
        self.trace(side, lambda share: start.toward(goal, share), stretches)

    def bring(self, side, site, goal, speed=0.6):
        """Moves a hand so that a site on what it holds comes to `goal`."""
        in_hand = self.devices.hands[side].pose.inverse() @ self.box.site(site)
        self.move(side, goal @ in_hand.inverse(), speed)
        self.settle()

    def take(self, side, site, **button):
        self.move(side, self.box.site(site), speed=2.0)
        self.press(side, **button)
        position, orientation = self.devices.hands[side].pose
        self.move(side, Pose(add(position, Z, 0.2), orientation))
        self.settle()

    def pick_up_wrench(self):
        """Ends with it held in front of the top lug, its handle to the right."""
        self.take(Side.RIGHT, "wrench.primary_grip", grab=1.0)
        self.bring(Side.RIGHT, "wrench.drive", self.before_lug(0.2))

    def offer(self, part, gap):
        self.take(Side.LEFT, f"{part}.grip", pinch=1.0)
        for back in (0.08, gap):
            self.bring(
                Side.LEFT, f"{part}.input_mount", self.box.site("wrench.drive").advanced(back)
            )

    def mount(self, part):
        self.offer(part, gap=0.015)
        self.release_part()
        assert self.box.state.attachment_chain[-1:] == (part,), self.events

    def release_part(self):
        self.press(Side.LEFT, pinch=0.0)
        self.move(Side.LEFT, Pose((-0.45, 0.3, 1.0)), speed=2.0)

    def before_lug(self, gap):
        lug = self.box.site("lug1.mount_point")
        return Pose(lug.position, self.box.layout.wheel.orientation).advanced(-gap)

    def approach(self, gap):
        """Brings the end of the chain in front of the top lug, without turning the wrench."""
        hand, drive = self.devices.hands[Side.RIGHT].pose, self.box.site("wrench.drive")
        shift = add(self.before_lug(gap).position, drive.position, -1)
        self.move(Side.RIGHT, Pose(add(hand.position, shift), hand.orientation), speed=0.2)
        self.settle()

    def seat(self):
        for gap in (0.05, 0.02, -0.002):
            self.approach(gap)
        self.until(lambda: self.count("LugEngaged"), "the socket to seat")

    def swing(self, degrees, stretch=12, stop=lambda: False):
        """Clockwise round the top lug, by so many degrees in each stretch."""
        while degrees and not stop():
            turn = clamp(degrees, -stretch, stretch)
            self.trace(Side.RIGHT, self._arc(math.radians(turn)), 1)
            degrees -= turn

    def pull_to_click(self):
        setting = self.last.sample.setting_nm
        self.swing(200, stop=lambda: self.last.sample.torque_nm > 0.7 * setting)

        def clicked():
            if self.last.sample.torque_nm > 0.9 * setting:  # it can come just after the hand stops
                self.until(lambda: True, "a frame")
            return self.count("TorqueBreak")

        self.swing(60, stretch=4, stop=clicked)

    def play(self, recorded):
        """Sends another run's head and hands at their own pace, blind to what comes of them.

        Its clock stops for a run that falls behind. A slow run skips poses, so it also stops until
        each one at which a button changed, or something other than a tick happened, has been seen.
        """
        allowed = recorded[0].input.time_s
        start = time.monotonic() - allowed
        for before, stored in pairwise(recorded):
            frame = stored.input
            time.sleep(max(start + frame.time_s - time.monotonic(), 0))
            self.devices.head = frame.head or self.devices.head
            self.devices.hands = {side: frame.hand(side) for side in Side}
            self.devices.send()
            happened = {event.name for event in stored.events} - {"Ratchet"}
            matters = happened or _buttons(frame) != _buttons(before.input)
            if matters or frame.time_s > allowed:
                known = len(self.frames)
                self.until(self._has_seen_hands if matters else lambda: True, "the run to catch up")
                start = max(start, time.monotonic() - frame.time_s)
                earned = LEAD_A_FRAME * (len(self.frames) - known)
                allowed = frame.time_s + min(earned, LONGEST_LEAD)

    def _has_seen_hands(self):
        seen, sent = self.last.input, self.devices.hands
        return all(
            not hand.tracked
            or math.dist(
                (*hand.pose.position, hand.grab, hand.pinch),
                (*seen.hand(side).pose.position, seen.hand(side).grab, seen.hand(side).pinch),
            )
            < 1e-4
            for side, hand in sent.items()
        )

    def _arc(self, angle):
        return arc(self.box.site("lug1.mount_point"), self.devices.hands[Side.RIGHT].pose, angle)

    def _started(self):
        assert self.process.poll() is None, self.stderr
        paths = self._folder.glob("runs/*.jsonl")
        return next((path for path in paths if path.read_bytes().count(b"\n") > 1), None)

    def _follow(self):
        assert self.process.poll() is None, self.stderr
        *lines, self._unread = (self._unread + self._file.read()).split(b"\n")
        for line in lines:
            self.frames.append(frame_from_json(json.loads(line), self._recording.start_lugs))
            self.box.step(self.last.input)
        return bool(lines)
