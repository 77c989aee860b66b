"""The plainest use of the command line."""

from pathlib import Path

import pytest
from machine import torquewrench, torquewrench_json
from PIL import Image
from pytest import approx

from torquewrench.models import load_config
from torquewrench.scripts.runs import Session
from torquewrench.sim import Recording


def test_demo_leaves_five_nuts_at_the_setting_with_a_recording_and_a_plot(tmp_path):
    result = torquewrench_json("demo", "--out", "a földer", cwd=tmp_path)
    assert result["torque_setting_nm"] == 135
    assert [lug["torque_nm"] for lug in result["lugs"].values()] == approx([135] * 5, rel=0.04)
    frames = list(Recording(tmp_path / result["files"]["recording"]))
    assert len(frames) == result["frames"]
    assert [e.name for f in frames for e in f.events] == [e["name"] for e in result["events"]]
    with Image.open(tmp_path / result["files"]["plot"]) as plot:
        assert len(plot.convert("RGB").getcolors(1 << 24)) > 100


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[wrench]\ntorque_seting = 100\n", ["mine.toml", "torque_seting", "torque_setting"]),
        ('[wrench]\n\nmount_angle = "3 mm"\n', ["mine.toml", "line 3", "3 mm", "deg"]),
        ("[wrench]\ntorque_setting = 300\n", ["mine.toml", "300", "200"]),
    ],
)
def test_a_bad_configuration_gets_one_message_and_leaves_nothing(tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    done = torquewrench("demo", "--config", "mine.toml", "--json", cwd=tmp_path, status=2)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert all(word in done.stderr for word in words), done.stderr
    assert [path.name for path in Path(tmp_path).iterdir()] == ["mine.toml"]


def test_an_out_folder_that_is_a_file_is_bad_input(tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert "--out taken" in torquewrench("demo", "--out", "taken", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "taken").read_text() == "mine"


def test_runs_that_start_in_the_same_second_keep_their_own_recordings(tmp_path):
    sessions = [Session(load_config(), tmp_path, "demo") for _ in range(3)]
    for session in sessions:
        session.close()
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".jsonl"] * 3 + [".png"] * 3
