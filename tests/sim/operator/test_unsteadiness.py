"""The operator's own noise, and a real hand's."""

import math
from random import Random

import numpy as np
import pytest
from machine import torquewrench, torquewrench_json
from pytest import approx
from scipy.signal import periodogram

from torquewrench.models import InputError, Pose, load_config
from torquewrench.scripts.tune import measure_noise
from torquewrench.sim import Operator, Sandbox
from torquewrench.sim.operator.noise import HandNoise
from torquewrench.sim.operator.recorded_noise import longest_still_spell

HEADER = "time_s,x,y,z,qx,qy,qz,qw"


def rms_in(band, positions, rate_hz=90):
    """In mm, on one axis."""
    hz, power = periodogram(1000 * np.array(positions), rate_hz, "hann", axis=0)
    return math.sqrt(power[(hz >= band[0]) & (hz < band[1])].sum(axis=0).mean() * hz[1])


def modelled(correction_rate):
    noise = load_config(overrides={"noise.correction_rate": correction_rate}).noise
    hand = HandNoise(noise, Random(0))
    return [hand.disturb(Pose(), frame / 90).position for frame in range(5400)]


def write_log(path, seconds=12, wave_hz=2.0, lost=(), reach_at=math.inf):
    """A hand at 72 Hz that drops every tenth frame, and circles by 2 mm RMS on each axis."""
    rows = [f"{HEADER},tracked"]
    for frame in range(72 * seconds):
        time_s = frame / 72
        x, y, z = (0.002 * 2**0.5 * math.sin(math.tau * wave_hz * time_s + i) for i in range(3))
        x += 0.4 * min(max(time_s - reach_at, 0), 1)
        if frame % 10 != 9:
            rows.append(f"{time_s},{x},{y},{1 + z},0,0,0,1,{int(frame not in lost)}")
    path.write_text("\n".join(rows))
    return path


def borrowed(path, seconds):
    with Sandbox() as box:
        return list(Operator(box, noise_from=path).wait(seconds))


def test_an_unwatched_hand_is_as_unsteady_as_those_measured():
    positions = modelled(correction_rate=0)
    assert rms_in((0.1, 1), positions) == approx(5.5, rel=0.15)
    assert rms_in((1, 4.1), positions) == approx(1.7, rel=0.15)
    assert rms_in((8, 12), positions) == approx(0.1, rel=0.15)
    assert rms_in((12, 46), positions) == approx(0.05, rel=0.15)


def test_watching_takes_out_half_the_sway_and_little_of_the_wobble():
    watched, unwatched = modelled(4), modelled(0)
    assert 0.3 < rms_in((0.1, 1), watched) / rms_in((0.1, 1), unwatched) < 0.6
    assert 0.85 < rms_in((1, 4), watched) / rms_in((1, 4), unwatched) < 1


def test_a_logs_wobble_frame_times_and_lost_frames_are_borrowed_and_its_reach_is_not(tmp_path):
    frames = borrowed(write_log(tmp_path / "hand.csv", lost=range(200, 205), reach_at=9), 40)
    gaps = np.diff([frame.time_s for frame in frames])
    assert set(np.round(72 * gaps, 6)) == {1, 2}
    assert np.mean(gaps > 0.02) == approx(1 / 9, rel=0.1)
    assert 15 <= sum(not frame.right.tracked for frame in frames) <= 30
    left, right = (
        1000 * np.array([getattr(frame, side).pose.position for frame in frames])
        for side in ("left", "right")
    )
    kept = 2 * math.tau / math.hypot(2 * math.tau, 4)
    assert right.std(axis=0)[1:] == approx([2 * kept] * 2, rel=0.05)
    assert np.ptp(right[:, 0]) < 30
    assert (left - right).std(axis=0).min() > 0.5


@pytest.mark.parametrize(
    ("wave_hz", "band", "other"), [(0.5, "sway", "wobble"), (2, "wobble", "sway")]
)
def test_a_logs_bands_are_measured(tmp_path, wave_hz, band, other):
    slow = measure_noise(write_log(tmp_path / "hand.csv", 20, wave_hz)).slow
    assert slow[band] == approx(2, rel=0.05)
    assert slow[other] < 0.3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "line 1: there is no column time_s"),
        ("time_s,x,y,z\n0,0,0,1", "no column qx"),
        ("A title\n\ntime_s,x,y,z,qx,qy,qz,w", "line 3: there is no column qw"),
        (f"{HEADER}\n0,0,0,1,0,0,0,1\n0.01,0,far,1,0,0,0,1", "line 3: y is 'far'"),
        (f"{HEADER}\n0,0,0,1", "line 2: qx is"),
        (f"{HEADER}\nnan,0,0,1,0,0,0,1", "line 2: time_s is nan"),
        (HEADER, "has no 2.5 s"),
        (HEADER + "".join(f"\n{i / 90},0,0,1,0,0,0,1" for i in range(900)), "controller at rest"),
        (HEADER + "".join(f"\n{i / 90},{i / 900},0,1,0,0,0,1" for i in range(900)), "within 30 mm"),
        (HEADER + "".join(f"\n1,{i % 2 / 900},0,1,0,0,0,1" for i in range(900)), "has no 2.5 s"),
    ],
    ids=["empty", "column", "titled", "word", "cut", "time", "no rows", "rest", "moving", "clock"],
)
def test_a_log_that_will_not_do_gets_one_message(tmp_path, text, words):
    (tmp_path / "hand.csv").write_text(text)
    with pytest.raises(InputError, match=f"hand.csv.*{words}"):
        longest_still_spell(tmp_path / "hand.csv")


@pytest.mark.parametrize(
    ("resave", "encoding"),
    [
        (lambda text: text.replace(",", ";").replace(".", ","), "utf-8-sig"),
        (lambda text: text.replace(",", "\t").upper(), "utf-16"),
        (lambda text: f"Jürgen's right hand\n\n{text}\n,,,,,,,\n\n", "cp1252"),
        (lambda text: f"# Quaternions are in the order qx, qy, qz, qw\n{text}", "utf-8"),
    ],
    ids=["semicolons", "tabs and capitals", "title and empty rows", "a note on the columns"],
)
def test_a_log_as_a_spreadsheet_saves_it_gives_the_same_hand(tmp_path, resave, encoding):
    clean, saved = write_log(tmp_path / "hand.csv"), tmp_path / "saved.csv"
    saved.write_text(resave(clean.read_text()), encoding=encoding)
    assert longest_still_spell(saved).errors.tolist() == longest_still_spell(clean).errors.tolist()


def test_demo_borrows_from_a_log_and_from_its_own_recording(tmp_path):
    write_log(tmp_path / "hand.csv")
    small = ("--set=wheel.lugs=1", "--set=fastener.start_torque=90", "--set=hands.dominant=left")
    result = torquewrench_json("demo", "--noise-from=hand.csv", "--habits=2", *small, cwd=tmp_path)
    recording = result["files"]["recording"]
    assert torquewrench_json("report", recording, cwd=tmp_path)["passed"]
    assert {e["hand"] for e in result["events"] if e["name"] == "TorqueBreak"} == {"left"}
    gaps = np.diff([frame.time_s for frame in borrowed(tmp_path / recording, 5)])
    assert set(np.round(72 * gaps, 2)) == {1, 2}
    assert (
        "absent.csv"
        in torquewrench("demo", "--noise-from=absent.csv", cwd=tmp_path, status=2).stderr
    )
