"""Watching a run from its stored views, in a playback and in the report's clips."""

import base64
import math
import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from machine import lacks
from PIL import Image, ImageSequence
from seat import cell_named

from torquewrench.analysis.report.page import write_report
from torquewrench.analysis.report.review import judge
from torquewrench.lessons.job_runner import JobRunner
from torquewrench.lessons.playback import LEAD_IN, Playback
from torquewrench.models import InputError, Pose, load_config
from torquewrench.sim import Hand, InputFrame, Operator, Recorder, Recording, Sandbox
from torquewrench.training import Job
from torquewrench.training.jobs.plan import Plan

SAMPLES = Path(__file__).parent.parent / "samples"
SAMPLE = SAMPLES / "version-3.jsonl"  # one nut of two, pulled past the click


def test_stored_views_are_the_runs_own_and_add_under_half_to_its_size(tmp_path):
    config, truth = load_config(overrides={"wheel.lugs": 1}), []
    with (
        Sandbox(config) as box,
        Recorder(tmp_path / "with", config, box.state.lugs) as viewed,
        Recorder(tmp_path / "without", config, box.state.lugs) as plain,
    ):
        for frame in JobRunner(Operator(box), Plan(Job(check=False), config)).do_job():
            events = box.step(frame)
            viewed.write(frame, events, box.sample, lambda: box.view)
            plain.write(frame, events, box.sample)
            truth.append((box.view, any(event.name != "Ratchet" for event in events)))
    assert viewed.path.stat().st_size < 1.5 * plain.path.stat().st_size
    assert Recording(plain.path).footage() is None
    footage, errors = Recording(viewed.path).footage(), []
    for view, eventful in truth[::-1]:
        seen = footage.view_at(view.time_s)
        errors.append(math.dist(*(each.poses["wrench.handle"].position for each in (seen, view))))
        if eventful:
            assert errors[-1] < 2e-5 and seen.lights == view.lights
            assert seen.state.simulated_torque_nm == pytest.approx(
                view.state.simulated_torque_nm, abs=1e-4
            )
    assert np.percentile(errors, 99) < 0.005


def test_a_playback_pauses_slows_seeks_and_goes_to_each_finding():
    recording, idle, clock = Recording(SAMPLE), Hand(Pose()), [0.0]
    findings = judge(recording, None, None).assessed.assessment.findings
    playback = Playback(recording.scene, recording.footage(), findings)

    def after(seconds, *buttons):
        for text in buttons:
            cell_named(after(0).cues.panel, text).widget.do()
        clock[0] += seconds
        return playback.step(InputFrame(clock[0], idle, idle))

    start = after(0).view.time_s
    assert after(1).view.time_s == pytest.approx(start + 1)
    assert after(1, "Slower", "Slower").view.time_s == pytest.approx(start + 1.25)
    assert after(1, "Pause").view.time_s == pytest.approx(start + 1.25)
    [timeline] = after(0).cues.panel.rows[-2]
    timeline.seek(1.0)
    assert len(timeline.marks) == len(findings) and after(0).view.state.lugs["lug1"].torque_nm > 150
    timeline.seek(0.0)
    assert after(0).view.state.lugs["lug1"].torque_nm == 110
    titles = [after(0, "✗ →").cues.board.title for _ in range(len(findings) + 1)]
    assert sorted(titles[1:]) == sorted(found.title for found in findings)
    assert titles[0] == titles[-1] == "Pulled past the click"
    assert "Overtighten" in [event.name for event in after(4 * LEAD_IN + 0.1).events]


def test_damaged_views_are_one_clear_error(tmp_path):
    text = re.sub(r'"views":"....', '"views":"AAAA', SAMPLE.read_text(encoding="utf-8"))
    (path := tmp_path / "run.jsonl").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"run.jsonl: the views up to .* are damaged"):
        Recording(path).footage()
    result, _ = write_report(Recording(path), None, tmp_path)
    assert "are damaged" in Path(result["files"]["html"]).read_text(encoding="utf-8")


def test_each_finding_has_a_moving_clip_inside_the_page_or_a_reason(tmp_path):
    result, _ = write_report(Recording(SAMPLE), None, tmp_path)
    page = Path(result["files"]["html"]).read_text(encoding="utf-8")
    if "no OpenGL" in page:
        lacks("there is no OpenGL for drawing off screen")
    clips = {found["kind"]: found["clip"] for found in result["findings"]}
    assert clips["skipped"] is None and "No clip: this is something that wasn" in page
    picture = Path(clips["pulled_past_click"]).read_bytes()
    assert base64.b64encode(picture).decode() in page
    frames = [
        np.asarray(f.convert("L"), int)
        for f in ImageSequence.Iterator(Image.open(BytesIO(picture)))
    ]
    assert len(frames) > 20 and frames[0].std() > 20
    assert 0.01 < np.mean(np.abs(frames[0] - frames[-1]) > 30) < 0.3


def test_an_older_recording_says_why_it_has_no_clip(tmp_path):
    result, _ = write_report(Recording(SAMPLES / "version-1.jsonl"), None, tmp_path)
    assert {found["clip"] for found in result["findings"]} == {None}
    assert "holds no views" in Path(result["files"]["html"]).read_text(encoding="utf-8")
