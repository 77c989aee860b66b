"""A report is the same however its scene was written, and is in that scene's unit."""

import re
from base64 import b64decode
from pathlib import Path

import pytest
from machine import torquewrench, torquewrench_json
from staged_runs import StagedRun
from wheel_as_places import AS_PLACES

from torquewrench.analysis.report.page import write_report
from torquewrench.models import load_config
from torquewrench.sim import Recording
from torquewrench.training.jobs.loading import restore_job

TRUCK = """
[fastener]
thread = "9/16-18"
grade = "8"
head_size = "7/8 in"
start_torque = "60 lbf-ft"
[wheel]
lugs = 1
target_torque = "140 lbf-ft"
[wrench]
length = "24 in"
scale_unit = "lbf-ft"
minimum_torque = "50 lbf-ft"
maximum_torque = "250 lbf-ft"
torque_per_notch = "1 lbf-ft"
torque_setting = "135 lbf-ft"
"""
METRIC = re.compile(r"N·m|\bNm\b|\bkN\b")


def reported(folder, keys, order):
    folder.mkdir()
    with StagedRun(folder / "run.jsonl", load_config(overrides=keys)) as run:
        for number in order:
            run.tighten(f"lug{number}")
    result, _ = write_report(Recording(folder / "run.jsonl"), None, folder)
    page = Path(result.pop("files")["html"]).read_text(encoding="utf-8")
    return result, re.sub(r'src=".*?"|\d{4}-\d\d-\d\d [\d:]+', "", page)


def test_the_wheel_as_plain_places_has_the_same_report_and_order_check(tmp_path):
    order = (1, 2, 4, 3, 5) * 2
    result, page = reported(tmp_path / "wheel", {}, order)
    assert (result, page) == reported(tmp_path / "places", AS_PLACES, order)
    assert [each["what"] for each in result["findings"]] == [
        "Nut 2 came straight after nut 1, on the same side."
    ]


def test_a_job_stored_before_own_places_had_an_order_is_not_held_to_one():
    for keys, order in (({}, "across"), (AS_PLACES, "any")):
        assert restore_job({"check": False}, load_config(overrides=keys), "a run").order == order


def test_nothing_shown_of_a_scene_in_pounds_is_metric(tmp_path):
    (tmp_path / "truck.toml").write_text(TRUCK)
    demo = torquewrench("demo", "--config", "truck.toml", "--mistake", "choked_grip", cwd=tmp_path)
    assert "Wrench set to 140.0 lbf·ft" in demo.stdout
    [run] = tmp_path.glob("runs/*.jsonl")
    (tmp_path / "twin.jsonl").write_bytes(run.read_bytes())
    report = torquewrench("report", run, cwd=tmp_path, status=1)
    files = torquewrench_json("report", run, "twin.jsonl", cwd=tmp_path, status=1)["files"]
    pages = [path.read_text(encoding="utf-8") for path in tmp_path.glob("runs/*.html")]
    figures = [b64decode(each).decode() for each in re.findall('xml;base64,(.*?)"', "".join(pages))]
    table = (tmp_path / files["csv"]).read_text(encoding="utf-8")
    assert "lbf·ft" in report.stdout and any("lbf·ft" in figure for figure in figures)
    for shown in (demo.stdout, demo.stderr, report.stdout, *pages, *figures, table):
        assert not METRIC.search(re.sub('base64,.*?"', "", shown))


@pytest.mark.parametrize(("flags", "status"), [(["--mode", "assessment"], 2), ([], 0)])
def test_an_assessment_that_nobody_could_pass_is_refused_and_free_play_is_warned(
    tmp_path, flags, status
):
    keys = ["--set", "wheel.target_torque=10", "--seconds", "0.1"]
    done = torquewrench("run", *flags, *keys, cwd=tmp_path, status=status)
    assert "goes only from 40 N·m" in done.stderr
    assert bool(list(tmp_path.iterdir())) == (status == 0)


def test_demo_shows_the_unit_that_it_is_asked_for(tmp_path):
    keys = ["--set", "wheel.lugs=1", "--set", "fastener.start_torque=120"]
    shown = torquewrench("demo", "--unit", "lbf-ft", *keys, cwd=tmp_path).stdout
    assert "Wrench set to 99.6 lbf·ft" in shown and not METRIC.search(shown)


def test_a_coupled_joints_recording_is_read_once(tmp_path, monkeypatch):
    with StagedRun(tmp_path / "run.jsonl", load_config(overrides={"wheel.coupled": True})) as run:
        run.tighten("lug2")
        run.reset()
        run.tighten("lug1")
    readings, read = [], Recording.__iter__
    monkeypatch.setattr(Recording, "__iter__", lambda each: readings.append(each) or read(each))
    result, _ = write_report(Recording(tmp_path / "run.jsonl"), None, tmp_path)
    page = Path(result["files"]["html"]).read_text(encoding="utf-8")
    assert len(readings) == 1
    assert re.findall(r'alt="([^"]*): torque against angle"', page) == ["Nut 1"]
