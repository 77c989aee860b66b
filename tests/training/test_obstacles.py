"""A job that the tools can't do is said at the start, with its cause."""

import pytest
from told_run import Told

from torquewrench.models import load_config
from torquewrench.training import load_job
from torquewrench.training.jobs.plan import Plan

M20 = {
    "fastener.thread": "M20x1.5",
    "wheel.target_torque": 400,
    "wheel.bolt_circle": 275,
    "wrench.maximum_torque": 500,
}
WEAK_BAR = {"breaker_bar.hand_force": 200}
ONE_WAY_GUN = {"impact_gun.mechanisms": ["hammer"]}


def problem(scene, keys):
    config = load_config(scene, overrides=keys)
    return Plan(load_job(None, config), config).problem


@pytest.mark.parametrize(
    ("scene", "keys", "cause"),
    [
        (None, M20, "at most 346.5 N·m on the torque wrench: 900 N at 385 mm"),
        ("pipe-flange", {"wrench.hand_force": "50 lbf"}, "wrench: 50 lbf at 15.16 in."),
        (None, {"wrench.torque_per_notch": 40}, "nearest setting is 120 N·m"),
        (None, {"wheel.target_torque": 10}, "goes only from 40 N·m to 200 N·m"),
        (None, {"wrench.calibration_error": 0.1}, "clicks at 148.5 N·m"),
        (None, {"bench.tools": ["stretch_gauge"]}, "no tool that turns"),
        ("wheel-change", WEAK_BAR | ONE_WAY_GUN, "to undo, but a hand gives at most"),
        ("wheel-change", {"scene.wheel_yaw": 90}, "the car stands in the"),
        ("wheel-change", {"scene.wheel_yaw": 180}, "is where you stand"),
        (
            "pipe-flange",
            {"places.stud.target_torque": "100 lbf-ft", "places.stud.test_pressure": "900 psi"},
            "in its test, but under 10,008 psi it weeps",
        ),
        ("cylinder-head", {"parts.gasket.gasket.greatest_stress": 15}, "over 15 MPa crushes it"),
        ("engine-bench", {"ratchet.drive": "1/4 in", "ratchet.own_sockets": False}, "no socket"),
        ("engine-bench", {"combination_wrench.size": 14}, "needs 13 mm, but the combination"),
        ("engine-bench", {"ratchet.hand_force": 250}, "by the end of its angle"),
        ("engine-bench", {"places.cover_left.target_torque": 20}, "strips at 14 N·m"),
        ("engine-bench", {"places.main_cap.strip_torque": 55}, "45°, but its thread strips"),
    ],
)
def test_the_cause_is_given_once(scene, keys, cause):
    assert problem(scene, keys).count(cause) == 1


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        *((scene, {}) for scene in (None, "wheel-change", "front-corner", "engine-bench")),
        (None, M20 | {"wrench.length": 600}),
        (None, {"wrench.torque_per_notch": 5}),
        (None, {"scene.wheel_yaw": 180}),
        ("wheel-change", WEAK_BAR),  # either tool will do
        ("wheel-change", ONE_WAY_GUN),
    ],
)
def test_a_job_that_can_be_done_has_no_problem(scene, keys):
    assert problem(scene, keys) is None


def test_the_lowest_setting_is_not_called_wrong_on_a_wheel_that_takes_less():
    run = Told(wheel__lugs=1, wheel__target_torque=10).set(40).pull(1)
    assert run.findings == [("over_torque", "lug1")]
