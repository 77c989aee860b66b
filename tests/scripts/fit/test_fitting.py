import math
from pathlib import Path

import numpy as np
import pytest
from machine import torquewrench, torquewrench_json
from synthetic_traces import SHAPES, Bolt, random_bolt, softplus

from torquewrench.models import InputError, load_config, rate_joint
from torquewrench.models.fasteners.joint import BoltedJoint
from torquewrench.scripts.fit import Trace, fit_trace, read_trace
from torquewrench.sim import Operator, Sandbox


def fitted(bolt, folder):
    return fit_trace(read_trace(bolt.write(folder / "bolt.csv")))


def settling_bolt(end_deg):
    """Its gradient halves well before yield, as measured ones can. It yields at about 160 N·m."""
    angles = np.arange(-200, end_deg, 0.25)
    bends = ((0, 1.5, 5), (60, -0.7, 12), (148, -0.72, 6), (280, -0.08, 20))
    torques = 2 + sum(change * softplus(angles - at, width) for at, change, width in bends)
    return Bolt(angles, torques + np.random.default_rng(0).normal(0, 0.4, len(angles)), 1.1, 162)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(3))
def test_finds_the_stiffness_and_yield_of_other_bolts(tmp_path, shape, seed):
    bolt = random_bolt(seed, shape)
    fit = fitted(bolt, tmp_path)
    assert fit.stiffness_nm_per_deg == pytest.approx(bolt.stiffness, rel=0.03)
    assert fit.yield_torque_nm == pytest.approx(bolt.yield_torque, rel=0.1)
    assert fit.rms_error_nm < 0.02 * fit.peak_torque_nm


@pytest.mark.parametrize("seed", range(3))
def test_a_bolt_that_did_not_yield_is_not_given_a_yield(tmp_path, seed):
    bolt = random_bolt(seed, "rounded", reach=0.7)
    fit = fitted(bolt, tmp_path)
    assert fit.yield_torque_nm is None
    assert fit.stiffness_nm_per_deg == pytest.approx(bolt.stiffness, rel=0.03)
    assert any(doubt.startswith("yield") for doubt in fit.undetermined)
    assert rate_joint(fit.config).yield_torque_nm > fit.peak_torque_nm


def test_an_early_bend_is_not_taken_for_yield(tmp_path):
    whole, short = fitted(settling_bolt(380), tmp_path), fitted(settling_bolt(125), tmp_path)
    assert whole.yield_torque_nm == pytest.approx(162, rel=0.03)
    assert short.yield_torque_nm is None
    assert max(whole.rms_error_nm, short.rms_error_nm) < 1.5


def test_a_coarse_trace_loses_the_reading_at_which_unloading_began(tmp_path):
    bolt = settling_bolt(380)
    angles, torques = bolt.angles[::40], bolt.torques[::40]
    angles = np.append(angles, angles[-1] + [4, 3, 0])
    torques = np.append(torques, torques[-1] * np.array([0.9, 0.2, 0]))
    fit = fitted(Bolt(angles, torques, 0, 0), tmp_path)
    assert fit.trace.angle_deg[-1] == pytest.approx(angles[-4])
    assert fit.rms_error_nm < 1.5


def test_half_of_a_wide_knee_is_not_taken_for_hardening():
    """The trace ends just after the knee, so the gradient that follows is barely seen."""
    wheel = {"stiffness": "1.16 Nm/deg", "softening": 0.27, "seating_angle": 55}
    bolt = {"yield_torque": 157, "knee_angle": 150}
    config = load_config(overrides={"wheel": wheel, "fastener": bolt})
    angles = np.arange(-100.0, 245, 0.5)
    torques = BoltedJoint(config.fastener, config.wheel).torques(np.radians(angles))
    torques += np.random.default_rng(0).normal(0, 0.4, len(angles)) + 0.5 * np.sin(angles / 12)
    assert fit_trace(Trace("cut", angles, torques)).yield_torque_nm == pytest.approx(157, rel=0.04)


def test_twenty_readings_from_a_dial_are_enough():
    angles = np.arange(0.0, 100, 5)
    fit = fit_trace(Trace("dial", angles, np.minimum(30 + 3 * angles, 190 + 0.2 * angles)))
    assert (fit.stiffness_nm_per_deg, fit.yield_torque_nm) == pytest.approx((3, 201.4), rel=0.02)
    assert any("starts under load" in doubt for doubt in fit.undetermined)


def test_recovers_the_model_up_to_its_break(tmp_path):
    config = load_config("vw-golf-4")
    angles = np.arange(-100, 600, 0.5)
    torques = BoltedJoint(config.fastener, config.wheel).torques(np.radians(angles))
    fit = fitted(Bolt(angles, torques, 0, 0), tmp_path)
    found, true = rate_joint(fit.config), rate_joint(config)
    for name in ("stiffness_nm_per_deg", "yield_torque_nm", "peak_torque_nm", "failure_angle_deg"):
        assert getattr(found, name) == pytest.approx(getattr(true, name), rel=0.005)
    assert not any("break" in doubt for doubt in fit.undetermined)


@pytest.mark.parametrize(
    ("torques", "message"),
    [
        (np.random.default_rng(0).uniform(0, 100, 400), "no tightening curve comes near"),
        (np.append(np.zeros(397), [30, 60, 90]), "only 3 readings are under load"),
        (np.arange(400) * 1e4, "check the units"),
    ],
)
def test_what_cannot_be_fitted_is_refused(torques, message):
    with pytest.raises(InputError, match=message):
        fit_trace(Trace("odd.csv", np.arange(400.0), torques))


def test_the_sandbox_follows_the_trace_under_the_written_configuration(tmp_path):
    bolt = settling_bolt(380)
    result = torquewrench_json("fit", bolt.write(tmp_path / "bolt.csv"), cwd=tmp_path)
    assert (tmp_path / result["files"]["plot"]).read_bytes().startswith(b"\x89PNG")
    tool = {"wrench.click": False, "wrench.attachment_chain": ["socket_19mm"]}
    config = load_config(tmp_path / result["files"]["config"], overrides=tool)
    assert rate_joint(config).yield_torque_nm == pytest.approx(result["yield_torque_nm"], rel=1e-3)
    samples = []
    with Sandbox(config) as box:
        operator = Operator(box, seed=0)
        pulling = operator.ratchet(lambda: box.sample.angle_deg > 250, speed_deg_s=90)
        for skill in (operator.pick_up_wrench(), operator.seat("lug1"), pulling):
            for frame in skill:
                box.step(frame)
                if box.sample.angle_deg > 0:
                    samples.append((box.sample.angle_deg, box.sample.torque_nm))
    angles, torques = np.array(samples).T
    measured = np.interp(angles + result["seat_angle_deg"], bolt.angles, bolt.torques)
    assert angles.max() > 250
    assert math.sqrt(np.mean((torques - measured) ** 2)) < 0.01 * result["peak_torque_nm"]


def test_a_second_fit_keeps_the_first_and_what_the_user_said_of_the_bolt(tmp_path):
    path = random_bolt(0, "bilinear", reach=0.7).write(tmp_path / "bolt.csv")
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs/bolt-fit.toml").write_text("earlier")
    done = torquewrench("fit", path, "--set", "fastener.thread=M10", cwd=tmp_path)
    assert "not reached" in done.stdout
    assert str(Path("runs/bolt-fit-2.toml")) in done.stdout
    assert (tmp_path / "runs/bolt-fit.toml").read_text() == "earlier"
    assert load_config(tmp_path / "runs/bolt-fit-2.toml").fastener.thread == "M10x1.5"
