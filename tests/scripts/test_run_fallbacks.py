"""`run` and `doctor` on a machine with nothing for VR."""

import json
import os
import sys

import pytest
from machine import torquewrench

from torquewrench.sim import Recording

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")

NO_GL = """
import ctypes
load = ctypes.CDLL.__init__
def refuse(self, name, *arguments, **options):
    if any(part in str(name) for part in ("libGL", "libEGL", "libOpenGL", "libglfw", "portaudio")):
        raise OSError(f"{name}: cannot open shared object file")
    load(self, name, *arguments, **options)
ctypes.CDLL.__init__ = refuse
"""


@pytest.fixture(params=["no display", "no GL library"])
def bare(request, tmp_path):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    env |= {"XR_RUNTIME_JSON": str(tmp_path / "none.json"), "XDG_RUNTIME_DIR": str(tmp_path)}
    if request.param == "no GL library":
        (tmp_path / "sitecustomize.py").write_text(NO_GL)
        env["PYTHONPATH"] = str(tmp_path)
    return env


def test_run_says_why_and_runs_the_demo(tmp_path, bare):
    done = torquewrench("run", "--json", "--seconds", 3, cwd=tmp_path, env=bare)
    result = json.loads(done.stdout)
    assert "Not in the headset: " in done.stderr and "Running `demo` instead" in done.stderr
    assert result["runtime"] == "demo"
    assert "WrenchGrab" in [event["name"] for event in result["events"]]
    assert len(list(Recording(tmp_path / result["files"]["recording"]))) == result["frames"]


def test_run_xr_says_how_to_get_a_runtime_and_writes_nothing(tmp_path, bare):
    done = torquewrench("run", "--xr", "--json", cwd=tmp_path, env=bare, status=3)
    [message] = done.stderr.splitlines()
    assert message.startswith("error: ") and "install" in message and "OpenXR" in message
    assert done.stdout == "" and not (tmp_path / "runs").exists()


def test_doctor_gives_a_remedy_for_each_thing_that_is_missing(tmp_path, bare):
    result = json.loads(torquewrench("doctor", "--json", cwd=tmp_path, env=bare, status=3).stdout)
    checks = {check["name"]: check for check in result["checks"]}
    assert not result["ready"]
    assert {"runtime", "extensions", "headset", "controllers", "gpu", "sound"} <= set(checks)
    assert checks["runtime"]["status"] == checks["gpu"]["status"] == "missing"
    assert all(c["remedy"] for c in checks.values() if c["status"] in ("missing", "warning"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--seconds", "0"), "--seconds 0: give a time above zero"),
        (("--seconds", "nan"), "--seconds nan"),
        (("--xr", "--set", "feedback.volume=2"), "feedback.volume"),
    ],
)
def test_bad_input_is_refused_before_the_machine_is_tried(tmp_path, arguments, words):
    [message] = torquewrench("run", *arguments, cwd=tmp_path, status=2).stderr.splitlines()
    assert words in message
