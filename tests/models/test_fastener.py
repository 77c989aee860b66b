import math
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torquewrench.models import load_config, rate_joint
from torquewrench.models.enums import Phase
from torquewrench.models.fasteners.fastener import Fastener
from torquewrench.models.fasteners.joint import BoltedJoint

DEFAULT = load_config()
RATING = rate_joint(DEFAULT)


def nut_with(**keys):
    config = load_config(overrides={f"fastener.{k}": v for k, v in keys.items()})
    return Fastener(config.fastener, config.wheel)


def turn_to(nut, degrees, step=0.5):
    """The states on the way."""
    count = max(1, round(abs(degrees - math.degrees(nut.angle)) / step))
    delta, states = (math.radians(degrees) - nut.angle) / count, []
    for _ in range(count):
        nut.turn(delta)
        states.append(nut.state())
    return states


def test_a_nut_goes_through_every_phase_on_the_curve_that_plots_draw():
    nut = nut_with(start="off", prevailing_torque=1)
    assert nut.phase is Phase.OFF
    nut.put_on()
    states = turn_to(nut, 600, step=0.7)
    assert [phase for phase, _ in groupby(state.phase for state in states)] == list(Phase)[1:]
    config = load_config(overrides={"fastener.prevailing_torque": 1})
    angles = [math.radians(state.angle_deg) for state in states]
    expected = BoltedJoint(config.fastener, config.wheel).torques(angles)
    assert [state.torque_nm for state in states] == pytest.approx(expected.tolist(), abs=1e-6)


def test_stretch_is_linear_and_a_pitch_a_turn():
    nut = Fastener(DEFAULT.fastener, DEFAULT.wheel)
    a, b, c = (turn_to(nut, angle)[-1] for angle in (30, 60, 90))
    assert b.torque_nm - a.torque_nm == pytest.approx(c.torque_nm - b.torque_nm)
    assert b.preload_kn - a.preload_kn == pytest.approx(c.preload_kn - b.preload_kn)
    assert c.stretch_mm == pytest.approx(1.5 / 4)
    turn_to(nut, -720)
    assert (nut.standoff, nut.stretch) == pytest.approx((0.003, 0))


def test_only_the_first_ten_degrees_let_the_nut_lift_off():
    nut = nut_with(start="off")
    nut.put_on()
    nut.turn(-5.0)
    first = math.degrees(nut.angle)
    assert first == pytest.approx(-6 * 360)
    turn_to(nut, first + 9)
    assert nut.can_lift_off
    turn_to(nut, first + 11)
    assert not nut.can_lift_off


@pytest.mark.parametrize(
    ("keys", "angle_deg", "phase"),
    [
        ({}, -90, Phase.RUNDOWN),
        ({"start": "started"}, -2130, Phase.RUNDOWN),
        ({"start_torque": 135}, RATING.target_angle_deg, Phase.STRETCH),
        ({"start": "off", "start_torque": 135}, RATING.target_angle_deg, Phase.STRETCH),
    ],
)
def test_starts(keys, angle_deg, phase):
    state = nut_with(**keys).state()
    assert (state.angle_deg, state.phase) == (pytest.approx(angle_deg), phase)
    assert state.torque_nm == pytest.approx(keys.get("start_torque", 0))


def test_loosening_takes_less_and_retightening_retraces_the_curve():
    nut = nut_with(start_torque=135)
    assert 0.6 < nut.resistance(False) / nut.resistance(True) < 0.9
    turn_to(nut, -30)
    assert (nut.torque, nut.resistance(True), nut.resistance(False)) == (0, 0.3, 0.3)
    assert turn_to(nut, RATING.target_angle_deg)[-1].torque_nm == pytest.approx(135)


def test_yield_is_permanent():
    nut = Fastener(DEFAULT.fastener, DEFAULT.wheel)
    furthest = turn_to(nut, 250)[-1]
    assert turn_to(nut, 240)[-1].phase is Phase.YIELD
    assert furthest.torque_nm - nut.torque == pytest.approx(10 * RATING.stiffness_nm_per_deg)
    loose = turn_to(nut, 90)[-1]
    assert (loose.torque_nm, loose.phase, nut.yielded) == (0, Phase.RUNDOWN, True)
    assert loose.stretch_mm > 0.4
    assert turn_to(nut, 249)[-1].phase is Phase.STRETCH
    assert turn_to(nut, 250)[-1].torque_nm == pytest.approx(furthest.torque_nm)
    assert turn_to(nut, 251)[-1].phase is Phase.YIELD


def test_a_broken_stud_stays_junk():
    nut = Fastener(DEFAULT.fastener, DEFAULT.wheel)
    turn_to(nut, RATING.failure_angle_deg + 1)
    turn_to(nut, 70)
    nut.take_off()
    nut.put_on()
    assert (nut.phase, nut.torque, nut.preload, nut.can_lift_off) == (Phase.FAILED, 0, 0, False)
    assert nut.resistance(True) == 0.3


@pytest.mark.parametrize("degrees", [0, 15, 74, RATING.yield_angle_deg - 0.1, 200])
def test_wobble_neither_adds_up_nor_flickers_the_phase(degrees):
    nut = Fastener(DEFAULT.fastener, DEFAULT.wheel)
    before, phases = turn_to(nut, degrees)[-1], []
    for _ in range(500):
        for delta in (1e-4, -2e-4, 1e-4):
            nut.turn(delta)
            phases.append(nut.phase)
    assert len(set(phases)) == 1
    assert nut.torque == pytest.approx(before.torque_nm, abs=0.02)


def test_oil_waits_until_the_nut_is_loose_and_then_clamps_harder():
    nut = nut_with(start_torque=135)
    dry = nut.state()
    nut.set_oil(1.0)
    assert turn_to(nut, dry.angle_deg + 0.001)[-1].torque_nm == pytest.approx(135, abs=0.01)
    turn_to(nut, -10)
    oiled = next(state for state in turn_to(nut, 140, step=0.1) if state.torque_nm >= 135)
    assert oiled.preload_kn / dry.preload_kn == pytest.approx(1.364, abs=0.005)


@given(st.lists(st.floats(-400, 490), max_size=8), st.floats(0, 0.6))
def test_only_the_furthest_turn_is_remembered(path, softening):
    config = load_config(overrides={"wheel.softening": softening})
    wandering, direct = (
        Fastener(config.fastener, config.wheel),
        Fastener(config.fastener, config.wheel),
    )
    for degrees in [*path, 160]:
        turn_to(wandering, degrees, step=20)
    for degrees in (max([*path, 160]), 160):
        turn_to(direct, degrees, step=1000)
    assert wandering.torque == pytest.approx(direct.torque, abs=1e-6)
    assert wandering.permanent_stretch == pytest.approx(direct.permanent_stretch, abs=1e-12)
