"""A handful of people. `habit_trials.py` runs a hundred."""

import math

import pytest
from habit_trials import faults_of
from pytest import approx

from torquewrench.models import Pose, load_config
from torquewrench.models.geometry.pose import angle_between
from torquewrench.sim import Operator, Sandbox
from torquewrench.sim.operator import Habits

READY = {"wrench.attachment_chain": ["socket_19mm"], "wheel.lugs": 1}


def play(box, frames):
    return [(frame, box.step(frame)) for frame in frames]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(5))
def test_seeded_habits_do_a_wheel_cleanly(seed):
    assert faults_of(seed, **{"wheel.lugs": 2, "fastener.start_torque": 30}) == []


def test_a_trial_can_fail():
    faults = faults_of(0, **{"wheel.lugs": 1, "wrench.break_grace": 0})
    assert any("Overtighten" in fault for fault in faults)


def test_habits_move_the_hands_as_they_say():
    habits = Habits(
        steadying_hold=Pose((0, 0, 0.1)),
        early_squeeze=0.1,
        wrist_follows=0.25,
        widening=math.degrees(0.0004),
        outward_drift=math.degrees(0.0005),
    )
    with Sandbox(load_config(overrides=READY)) as box:
        operator = Operator(box, steady=True, habits=habits)
        hands = [frame.right for frame, _ in play(box, operator.pick_up_wrench())]
        closes = next(i for i, hand in enumerate(hands) if hand.grab)
        arrives = next(i for i in range(closes, len(hands)) if hands[i] == hands[i + 1])
        assert (arrives - closes) / 90 == approx(0.1, abs=0.02)
        play(box, operator.seat("lug1"))
        lug = box.site("lug1.mount_point")
        frames = [frame for frame, _ in play(box, operator.swing(40))]
        head = box.site("wrench.secondary_grip")
    before, after = (lug.inverse() @ frame.right.pose for frame in (frames[0], frames[-1]))
    assert math.degrees(angle_between(before.orientation, after.orientation)) == approx(10, abs=0.2)
    wider = math.hypot(*after.position[:2]) - math.hypot(*before.position[:2])
    assert (wider, before.position[2] - after.position[2]) == approx((0.016, 0.02), abs=0.001)
    assert frames[-1].left.grab
    assert head.locate(frames[-1].left.pose.position) == approx((0, 0, 0.1), abs=0.015)


def test_someone_who_minds_the_mark_takes_a_new_hold_when_off_it():
    with Sandbox(load_config(overrides=READY)) as box:
        operator = Operator(box, steady=True, habits=Habits(handle_hold=Pose((0, 0, -0.06))))
        play(box, operator.pick_up_wrench())
        assert operator.off_the_mark == approx(-0.06, abs=0.002)
        operator.habits = Habits(minds_the_mark=True)
        play(box, operator.seat("lug1"))
        hand = box.view.hands["right"]
        assert hand.holding == "wrench.primary_grip"
        assert math.dist(hand.pose.position, box.site(hand.holding).position) < 0.005
