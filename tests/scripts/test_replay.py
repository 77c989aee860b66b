"""`replay`, and what a failing disk does to a command that records."""

import json
import os
import subprocess
import sys
from itertools import chain

import pytest
from machine import COMMAND, torquewrench, torquewrench_json

from torquewrench.analysis.replay import describe
from torquewrench.models import load_config
from torquewrench.models.units import METRIC
from torquewrench.scripts.runs import Session, run_replay
from torquewrench.sim import Operator, Recorder, Recording, Sandbox
from torquewrench.sim.recording.files import FlawedRecordingWarning
from torquewrench.sim.recording.lines import event_to_json

ABOUT = {"seed": 3, "notes": "long " * 6000}
START = {
    "wheel.lugs": 2,
    "fastener.start_torque": 90,
    "wrench.attachment_chain": ["socket_19mm"],
    "wrench.torque_setting": 135,
}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A noisy operator at 72 Hz tightens one nut of two."""
    path, config = tmp_path_factory.mktemp("replay") / "run.jsonl", load_config(overrides=START)
    with Sandbox(config) as box, Recorder(path, config, box.state.lugs, ABOUT) as recorder:
        operator = Operator(box, 3, rate_hz=72)
        for skill in (operator.pick_up_wrench(), operator.seat("lug1"), operator.tighten()):
            for frame in skill:
                recorder.write(frame, box.step(frame), box.sample)
    return path


def test_a_replay_matches_event_for_event_and_leaves_its_own_files(tmp_path, recorded):
    result = torquewrench_json("replay", recorded, cwd=tmp_path)
    original = list(Recording(recorded))
    events = [event_to_json(event) for frame in original for event in frame.events]
    assert result["matches"] is True and result["first_difference"] is None
    assert result["events"] == json.loads(json.dumps(events))
    assert "TorqueBreak" in [event["name"] for event in events]
    again = Recording(tmp_path / result["files"]["recording"])
    assert list(again) == original and result["frames"] == len(original)
    assert again.about == ABOUT | {"source": "replay", "replay_of": "run.jsonl"}
    assert (tmp_path / result["files"]["plot"]).read_bytes().startswith(b"\x89PNG")


def with_the_click_off_by(error_nm, recorded, tmp_path):
    lines = [json.loads(line) for line in recorded.read_text().splitlines()]
    [click] = [e for line in lines for e in line.get("events", ()) if e["name"] == "TorqueBreak"]
    click["torque_nm"] += error_nm
    (tmp_path / "edited.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return click


def test_another_machines_rounding_passes_the_check(tmp_path, recorded):
    with_the_click_off_by(135.18739532286736 - 135.18739532286722, recorded, tmp_path)
    assert "within 0.000001" in torquewrench("replay", "edited.jsonl", cwd=tmp_path).stdout


def test_a_number_just_beyond_the_tolerance_fails_the_check(tmp_path, recorded):
    click = with_the_click_off_by(2e-6, recorded, tmp_path)
    text = torquewrench("replay", "edited.jsonl", cwd=tmp_path, status=1).stdout
    assert f"The runs part at {click['time_s']:.3f} s" in text and repr(click["torque_nm"]) in text


def test_other_values_show_what_the_same_hands_would_have_done(tmp_path, recorded):
    change = ("--set", "wrench.torque_setting=110")
    result = torquewrench_json("replay", recorded, *change, cwd=tmp_path)
    first, course = result["first_difference"], result["first_change_of_course"]
    assert result["matches"] is False and list(result["changed"]) == ["wrench.torque_setting"]
    assert (first["recorded"]["setting_nm"], first["replayed"]["setting_nm"]) == (135, 110)
    assert first["recorded"]["name"] == "LugEngaged" and course["time_s"] > first["time_s"]
    [click] = [event for event in result["events"] if event["name"] == "TorqueAchieved"]
    assert click["torque_nm"] == pytest.approx(110, rel=0.01)
    worked, untouched = result["final_torque_nm"].values()
    assert worked["recorded"] == pytest.approx(135, rel=0.02)
    assert worked["replayed"] == result["lugs"]["lug1"]["torque_nm"] < worked["recorded"] - 5
    assert untouched == pytest.approx({"recorded": 90, "replayed": 90})
    assert f"{worked['recorded']:.1f}     {worked['replayed']:.1f}" in " ".join(
        describe(result, METRIC)
    )


def test_a_run_with_fewer_events_or_other_lugs_is_compared_too(tmp_path, recorded):
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(b"".join(recorded.read_bytes().splitlines(keepends=True)[:100])[:-50])
    config = load_config(overrides=START | {"wheel.lugs": 3, "hands.press": 0.95})
    config = load_config(overrides={"wrench.length": 150, "hands.grab_reach": 10}, base=config)
    with pytest.warns(FlawedRecordingWarning) as caught:
        result = run_replay(Recording(cut), config, tmp_path)
    assert len(caught) == 1 and result["frames"] == 98
    assert result["first_difference"]["replayed"] is None and "no more events" in " ".join(
        describe(result, METRIC)
    )
    assert "The recording is cut off" in " ".join(describe(result, METRIC))
    assert result["final_torque_nm"]["lug3"]["recorded"] is None


def test_a_recorded_torque_includes_what_later_nuts_took_from_it(tmp_path):
    config = load_config(overrides=START | {"wheel.lugs": 4, "wheel.coupled": True})
    with Session(config, tmp_path, "run") as session:
        hands = Operator(session.box)
        for frame in hands.pick_up_wrench():
            session.step(frame)
        for lug in ("lug1", "lug2"):
            for frame in chain(hands.seat(lug), hands.tighten(), hands.leave()):
                session.step(frame)
    torques = run_replay(Recording(session.recording), config, tmp_path)["final_torque_nm"]
    assert abs(torques["lug3"]["replayed"] - 90) > 0.1  # though nothing touched it
    for each in torques.values():
        assert each["recorded"] == pytest.approx(each["replayed"], abs=0.05)


def test_damage_in_the_middle_is_found_before_anything_is_written(tmp_path, recorded):
    lines = recorded.read_bytes().splitlines(keepends=True)
    (tmp_path / "bad.jsonl").write_bytes(b"".join([*lines[:200], b"oops\n", *lines[200:]]))
    [message] = torquewrench("replay", "bad.jsonl", cwd=tmp_path, status=2).stderr.splitlines()
    assert "bad.jsonl, line 201" in message and not (tmp_path / "runs").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [20_000, 60_000])
def test_a_full_disk_gives_one_message_and_keeps_what_was_written(tmp_path, recorded, room):
    import resource

    done = subprocess.run(
        [*COMMAND, "replay", recorded, "--out", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    [message] = done.stderr.splitlines()
    assert done.returncode == 3 and "free some space" in message
    if room < len(ABOUT["notes"]):  # too little for the header
        assert not list(tmp_path.iterdir())
    else:
        [path] = tmp_path.iterdir()
        with pytest.warns(FlawedRecordingWarning):
            frames = list(Recording(path))
        assert len(frames) > 30 and frames == list(Recording(recorded))[: len(frames)]
