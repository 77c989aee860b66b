"""Two hands that flail at random near the parts, and the laws that must hold whatever they do.

`python tests/flail.py SECONDS [SEED]` runs a long one.
"""

import math
import random
import sys
from collections import Counter
from dataclasses import replace

from rig import SOCKET, Rig, moved

from torquewrench.models import Pose
from torquewrench.models.enums import Side
from torquewrench.models.geometry.pose import about, multiply, unit
from torquewrench.sim.operator import OperatorStuckError

PAIRS = [
    ("WrenchGrab", "WrenchRelease"),
    ("SecondaryGrip", "SecondaryRelease"),
    ("TorqueAdjustmentBegin", "TorqueAdjustmentEnd"),
    ("LugEngaged", "LugDisengaged"),
]


class Flail:
    """Half-finished skills, wild moves, random buttons and tracking faults, in any order."""

    def __init__(self, rig, seed):
        self.rig, self.random = rig, random.Random(seed)

    def frames(self):
        while True:
            act = self.random.choice([self.reach, self.lurch, self.lurch, self.work, self.work])
            side = self.random.choice(list(Side))
            limit = self.random.choice([20, 90, 400, 900])
            try:
                for _, frame in zip(range(limit), act(side), strict=False):
                    yield self.spoil(frame, side) if self.random.random() < 0.01 else frame
            except OperatorStuckError:
                continue

    def reach(self, side):
        rig, pick = self.rig, self.random.choice
        things = [name for name in rig.box.view.poses if not name.startswith("wrench")]
        sites = ["wrench.primary_grip", "wrench.secondary_grip", "wrench.selector", "wrench.drive"]
        sites += [f"{pick(things)}.grip", pick(["panel.oil", "panel.reset", "lug1.grip"])]
        yield from rig.body.press(side)
        site = pick(sites)
        if site.partition(".")[0] in {"wrench", "panel", *rig.box.view.poses, *rig.state.lugs}:
            yield from rig.body.move(side, self.near(rig.site(site), 0.02, 0.5), seconds=0.3)
        yield from rig.body.press(side, grab=pick([0, 1, 1]), pinch=pick([0, 1, 1]))

    def lurch(self, side):
        rig, size = self.rig, self.random.choice([0.02, 0.1, 0.3])
        target = self.near(rig.body.hands[side].pose, size, self.random.choice([0.1, 1.5]))
        if math.dist(target.position, (0.1, 0.3, 1.1)) < 1.0:
            yield from rig.body.move(side, target, seconds=self.random.uniform(0.05, 0.5))

    def work(self, side):
        rig, op, pick = self.rig, self.rig.op, self.random.choice
        held = {hand.holding: side for side, hand in rig.box.view.hands.items()}
        chain, lug = rig.state.attachment_chain, pick(list(rig.state.lugs))
        op.hand = held.get("wrench.primary_grip", side)
        if "wrench.primary_grip" not in held:
            yield from rig.body.press(side)
            yield from rig.body.move(side, rig.site("wrench.primary_grip"), seconds=0.3)
            yield from rig.body.press(side, grab=1)
        elif rig.state.engaged_lug and self.random.random() < 0.9:
            for _ in range(3):
                yield from op.swing(self.random.uniform(-60, 130), self.random.uniform(40, 400))
        elif rig.state.engaged_lug:
            yield from op.leave()
        elif chain and chain[-1] == SOCKET and self.random.random() < 0.8:
            yield from op.seat(lug)
        elif self.random.random() < 0.3:
            yield from op.set_torque(self.random.uniform(30, 210))
        elif chain and chain[-1].startswith(("socket", "adapter")):
            yield from op.unmount(pick(chain))
        else:
            yield from op.mount(pick([SOCKET] * 8 + list(rig.box.layout.parts)))

    def near(self, pose, metres, radians):
        gauss = self.random.gauss
        way, axis = (unit((gauss(), gauss(), gauss())) for _ in range(2))
        turn = multiply(about(axis, radians * gauss()), pose.orientation)
        return Pose(moved(pose, way, metres * gauss()).position, turn)

    def spoil(self, frame, side):
        hand = frame.hand(side)
        poses = [self.near(hand.pose, 0.1, 1), Pose(), Pose((math.nan, 0, 1), (0, 0, 0, 1))]
        faults = [{side: replace(hand, pose=pose)} for pose in poses]
        faults += [{side: replace(hand, tracked=False)}, {"focused": False}, {"recentred": True}]
        return replace(frame, **self.random.choice(faults))


class Laws:
    def __init__(self, rig):
        self.rig, self.before = rig, rig.state
        self.counts, self.open = Counter(), set()
        self.achieved = self.loaded_since_break = False
        self.coasting_until = 0
        self.resting = {name: lug.angle_deg for name, lug in self.before.lugs.items()}

    def check(self, events):
        view, before = self.rig.box.view, self.before
        state = self.before = view.state
        names = [event.name for event in events]
        self.counts.update(names)
        for name, pose in view.poses.items():
            assert math.hypot(*pose.position) < 30 and pose.position[2] > -0.1, (name, pose)
            assert math.isclose(math.hypot(*pose.orientation), 1, abs_tol=1e-4), (name, pose)
        assert 0 <= state.simulated_torque_nm < 410
        assert 40 <= state.torque_setting_nm <= 200
        if before.engaged_lug and "LugDisengaged" not in names:
            for locked in ("engaged_lug", "torque_setting_nm", "direction", "attachment_chain"):
                assert getattr(state, locked) == getattr(before, locked)
        for name in names:
            self.check_order(name)
        if "TorqueBreak" not in names and state.simulated_torque_nm < 0.4 * state.torque_setting_nm:
            self.loaded_since_break = False
        self.check_nuts(view, names)

    def check_order(self, name):
        for opening, closing in PAIRS:
            if name in (opening, closing):
                assert (opening in self.open) == (name == closing), name
                self.open ^= {opening}
        if name == "LugEngaged":
            self.achieved = self.loaded_since_break = False
        elif name == "TorqueAchieved":
            assert not self.achieved
            self.achieved = True
        elif name == "TorqueBreak":
            assert self.achieved and not self.loaded_since_break
            self.loaded_since_break = True

    def check_nuts(self, view, names):
        """A nut moves only in fingers, or under a wrench whose handle is held."""
        holding = {hand.holding for hand in view.hands.values()}
        driven = holding | ({view.state.engaged_lug} if "wrench.primary_grip" in holding else set())
        if "WrenchRelease" in names:
            self.coasting_until = view.time_s + 0.3
        if view.time_s < self.coasting_until:
            driven.add(view.state.engaged_lug)
        for name, lug in view.state.lugs.items():
            assert math.isfinite(lug.torque_nm + lug.angle_deg + lug.preload_kn)
            if name in driven or "WheelReset" in names or lug.phase in ("off", "attachment"):
                self.resting[name] = lug.angle_deg
            assert abs(lug.angle_deg - self.resting[name]) < 0.5, (name, view.time_s)


def flail(seed, seconds, **keys):
    """Returns how often each event came."""
    rig = Rig(seed=seed, **keys)
    with rig.box:
        laws = Laws(rig)
        for frame in Flail(rig, seed).frames():
            laws.check(rig.box.step(frame))
            rig.events.clear()
            if frame.time_s > seconds:
                break
    return laws.counts


if __name__ == "__main__":
    print(dict(flail(int(sys.argv[2]) if len(sys.argv) > 2 else 0, float(sys.argv[1]))))
