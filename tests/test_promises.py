"""What users have written against stays: add to these lists, and never take from them."""

import importlib
import math
from pathlib import Path

import pytest
import typer
from pytest import approx

from torquewrench.models import load_config
from torquewrench.scripts.cli import app
from torquewrench.training import Kind, load_job

SAMPLES = Path(__file__).parent / "samples"
NAMES = {
    "models": "Config InputError JointRating MachineError Pose events load_config rate_joint",
    "sim": "Hand InputFrame Operator Recorder Recording Sandbox",
    "sim.operator": "Frames Habits Operator OperatorStuckError",
    "training": "Assessment Attempt Finding Job Kind Mode Trainer load_job",
    "scripts.plot": "LugHistory plot_clamp_force plot_joint plot_lug plot_recording plot_trace "
    "read_lugs save_run_plot",
    "scripts.fit": "Fit Trace fit_trace plot_fit plot_residuals read_trace read_traces",
    "scripts.tune": "Confirmation MeasuredNoise Rate Sweep Tuning confirm measure_noise "
    "plot_tuning sweep tune",
    "scripts.sweep": "Estimate SweepResult SweepRow plot_sweep sweep_keys",
    "models.events": "WrenchGrab WrenchRelease SecondaryGrip SecondaryRelease "
    "TorqueAdjustmentBegin TorqueSettingChanged TorqueAdjustmentEnd "
    "DirectionChanged AttachmentGrab AttachmentAdded AttachmentRemoved "
    "LugCandidate LugAligned WrongSocket LugEngaged LugDisengaged Ratchet "
    "TorqueAchieved TorqueBreak Overtighten LugComplete PhaseChanged "
    "StudYielded StudFailed PartReturned OilChanged ToggleFlipped WheelReset "
    "ToolStalled CollarLocked MotorSwitched ImpactBlow PowerChanged GaugeFitted GaugeZeroed "
    "PartGrab PartFitted PartRemoved PartFastened ThreadCrossed ThreadStripped "
    "StickMoved LiftChanged BrakeChanged ResetAsked",
}
FINDINGS = (
    "wrong_setting wrong_socket wrong_order skipped under_torque over_torque pulled_past_click "
    "jerked loosened_with_wrench stud_damaged not_wound_down oiled dropped repeated_clicks "
    "choked_grip wrong_tool cross_threaded missing_part wrong_stretch wrong_angle "
    "thread_stripped left_undone"
)
READING_A_TRACE = (
    "--angle-column --torque-column --tension-column --angle-unit --torque-unit --decimal "
    "--speed --kind"
)
FLAGS = {
    "run": "--xr --desktop --watch --mode --job --learner --seconds "
    "--config --set --seed --out --json",
    "demo": "--learner --mistake --job --habits --noise-from --config --set --seed --out --json",
    "replay": "--desktop --config --set --out --json",
    "plot": f"{READING_A_TRACE} --measured --view --format --unit --show "
    "--config --set --out --json",
    "fit": f"{READING_A_TRACE} --limits --angle-limits "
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


def test_kinds_of_finding_remain():
    assert set(FINDINGS.split()) <= set(Kind)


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


def test_a_stored_scene_and_its_tasks_open_whole():
    config = load_config(SAMPLES / "configuration-2.toml")
    assert config.bench.tools == ("wrench", "impact_gun", "long_bar")
    assert (config.wrench.pivot, config.tool("long_bar").length) == approx((0.04, 0.75))
    assert config.wrench.lock_ring and config.parts["pump_cover"].fits == "cover"
    place, bolt = config.places["cover_centre"], config.fasteners["cover_bolt"]
    assert (place.on, place.needs) == ("pump", ("pump.top",))
    assert (place.target_torque, place.strip_torque, place.rundown) == approx((45, 90, 0.005))
    assert math.degrees(place.target_angle) == approx(20)
    assert (bolt.form, bolt.start, bolt.spares) == ("bolt", "off", 1)

    job = load_job(None, config)
    assert (job.title, job.angle_tolerance_deg) == ("Close the pump", 4)
    assert [task.do for task in job.tasks] == ["move", "start", "tighten"]
    assert (job.tasks[0].to, job.tasks[2].angle_tool) == (("pump.top",), "long_bar")
