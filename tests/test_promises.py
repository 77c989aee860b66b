"""What users have written against stays: add to these lists, and never take from them."""

import importlib
import math
from pathlib import Path

import pytest
import typer
from pytest import approx

from torquewrench.models import load_config
from torquewrench.scripts.cli import app
from torquewrench.training import load_job

SAMPLES = Path(__file__).parent / "samples"
NAMES = {
    "models": "Config InputError JointRating MachineError Pose events load_config rate_joint",
    "sim": "Hand InputFrame Operator Recorder Recording Sandbox",
    "training": "Assessment Attempt Finding Job Kind Mode Trainer load_job",
    "scripts.plot": "LugHistory plot_clamp_force plot_joint plot_lug plot_recording plot_trace "
    "read_lugs save_run_plot",
    "scripts.fit": "Fit Trace fit_trace plot_fit plot_residuals read_trace",
    "scripts.tune": "Confirmation MeasuredNoise Rate Sweep Tuning confirm measure_noise "
    "plot_tuning sweep tune",
    "scripts.sweep": "Estimate SweepResult SweepRow plot_sweep sweep_keys",
    "models.events": "WrenchGrab WrenchRelease SecondaryGrip SecondaryRelease "
    "TorqueAdjustmentBegin TorqueSettingChanged TorqueAdjustmentEnd "
    "DirectionChanged AttachmentGrab AttachmentAdded AttachmentRemoved "
    "LugCandidate LugAligned WrongSocket LugEngaged LugDisengaged Ratchet "
    "TorqueAchieved TorqueBreak Overtighten LugComplete PhaseChanged "
    "StudYielded StudFailed PartReturned OilChanged ToggleFlipped WheelReset",
}
FLAGS = {
    "run": "--xr --desktop --watch --mode --job --learner --seconds "
    "--config --set --seed --out --json",
    "demo": "--learner --mistake --job --config --set --seed --out --json",
    "replay": "--desktop --config --set --out --json",
    "plot": "--measured --format --unit --show --angle-column --torque-column "
    "--angle-unit --torque-unit --decimal --config --set --out --json",
    "fit": "--angle-column --torque-column --angle-unit --torque-unit --decimal "
    "--format --unit --show --config --set --out --json",
    "tune": "--noise-from --workers --format --config --set --seed --out --json",
    "sweep": "--seeds --workers --job --format --config --set --seed --out --json",
    "report": "--job --config --set --out --json",
    "doctor": "--config --set --json",
    "bench": "--passes --config --set --seed --json",
}


@pytest.mark.parametrize("package", NAMES)
def test_public_names_remain(package):
    module = importlib.import_module(f"torquewrench.{package}")
    assert [name for name in NAMES[package].split() if not hasattr(module, name)] == []


@pytest.mark.parametrize("command", FLAGS)
def test_flags_remain(command):
    parameters = typer.main.get_command(app).commands[command].params
    assert set(FLAGS[command].split()) <= {flag for each in parameters for flag in each.opts}


def test_a_stored_configuration_opens_whole():
    config = load_config(SAMPLES / "configuration-1.toml")
    wrench, fastener, wheel = config.wrench, config.fastener, config.wheel
    torques = (wrench.minimum_torque, wrench.torque_setting, config.target_torque)
    assert torques == approx((40.6745, 135.5818, 135.5818), abs=1e-4)
    assert (wrench.mount_distance, wrench.break_grace) == approx((0.02, 0.25))
    assert math.degrees(wrench.ratchet_increment) == approx(5)
    assert wrench.attachment_chain == ("extension_75mm", "socket_13_16in")
    assert wrench.break_haptic_profile.amplitude == 0.9
    assert wrench.direction == fastener.tightening_direction == "counter_clockwise"
    assert (fastener.diameter, fastener.pitch) == approx((0.0127, 0.00127))
    assert (fastener.grade, fastener.friction, fastener.start_torque) == ("8", 0.12, 40)
    assert (wheel.lugs, wheel.bolt_circle, config.scene.anchor) == (6, approx(0.1397), "stage")


def test_a_stored_job_opens_whole():
    job = load_job(SAMPLES / "job-1.toml", load_config(SAMPLES / "configuration-1.toml"))
    assert (job.title, len(job.stages), job.check) == ("Trailer wheel", 2, False)
    assert (job.wind_down, job.tolerance_percent) == (True, 6)
