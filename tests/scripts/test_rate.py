"""`rate`: what a job leaves in each bolt, with no hands."""

import csv
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from machine import torquewrench, torquewrench_json
from PIL import Image
from pytest import approx
from typer.testing import CliRunner

from torquewrench.models import InputError, load_config
from torquewrench.scripts.cli import app
from torquewrench.scripts.rate import plot_rating, rate_job
from torquewrench.training import Job, load_job
from torquewrench.training.jobs.phrases import listed
from torquewrench.training.jobs.plan import Plan

EXAMPLE = Path(__file__).parents[2] / "docs/examples/own_flange"


def tightening(**keys):
    return {"do": "tighten", "places": ["lug*"], "tool": "wrench"} | keys


def test_the_flange_ends_even_and_seals(tmp_path):
    result = torquewrench_json("rate", "--config", "pipe-flange", cwd=tmp_path)
    third, last = (list(result["passes"][n].values()) for n in (2, -1))
    assert min(third) < 0.3 * max(third)
    assert last == approx([61.4] * 8, rel=0.01)  # 120 lbf·ft over K d
    stress = result["gasket_stress_mpa"]
    assert stress["least"] <= 1000 * sum(last) / 4863 <= stress["greatest"]  # its area in mm²
    assert result["joints"]["stud"]["weeps"] == [] and "scatter" not in result
    with Image.open(tmp_path / result["files"]["plot"]) as plot:
        assert len(plot.convert("RGB").getcolors(1 << 24)) > 100


def test_a_users_flange_is_short_and_two_procedures_are_compared(tmp_path):
    files = [EXAMPLE / name for name in ("nps6.toml", "procedure.toml", "one-pass.toml")]
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files[:2]) < 50
    config = load_config(files[0])
    assert Plan(load_job(None, config), config).problem is None
    assert Plan(load_job(files[2], config), config).problem is None  # one may go round again
    options = ("--config", files[0], "--job", files[1], "--job", files[2], "--format", "csv")
    result = torquewrench_json("rate", *options, cwd=tmp_path)
    good, hasty = (
        result["procedures"][name]["joints"]["stud"] for name in ("procedure", "one-pass")
    )
    assert good["weeps"] == [] and len(hasty["weeps"]) == 12
    with (tmp_path / result["files"]["csv"]).open(encoding="utf-8-sig") as table:
        assert len(list(csv.DictReader(table))) == 12 * (len(result["passes"]) + 1)


def test_a_wrench_gives_the_tightening_factor_of_vdi_2230_and_an_angle_a_smaller_one():
    calibrated = rate_job(load_config(), trials=400).spread
    estimated = rate_job(load_config(overrides={"fastener.friction_scatter": 0.3}), trials=400)
    by_angle = rate_job(load_config("cylinder-head"), trials=40).spread
    assert 1.4 <= calibrated.tightening_factor <= 1.6 and calibrated.yield_rate == 0
    assert 1.6 <= estimated.spread.tightening_factor <= 2.0
    assert by_angle.tightening_factor < 1.2 and by_angle.yield_rate > 0.9
    assert calibrated.mean_kn == approx(37, rel=0.03)


def test_the_ends_of_the_window_leave_one_bolt_in_forty_short_or_yielded():
    config = load_config(overrides={"wrench.maximum_torque": 400})
    window = rate_job(config, trials=800, least_kn=35).spread

    def at(torque):
        job = Job(check=False, tasks=[tightening(torque=torque)])
        return rate_job(config, job, trials=800, seed=1)

    short = np.mean(at(window.least_torque_nm).joints["lug"].trials < 35)
    assert short == approx(0.025, abs=0.012)
    assert at(window.most_torque_nm).spread.yield_rate == approx(0.025, abs=0.012)


def test_the_seed_decides_the_trials():
    spreads = [rate_job(load_config(), trials=20, seed=seed).spread for seed in (1, 1, 2)]
    assert spreads[0] == spreads[1] != spreads[2]


def test_a_coupled_wheel_needs_its_second_round_whatever_the_order():
    config = load_config(overrides={"wheel.coupled": True})
    for order in ("across", "around"):
        rating = rate_job(config, Job(check=False, tasks=[tightening(order=order)] * 2))
        first, second = (list(each.clamp_kn.values()) for each in rating.passes)
        assert 35 < min(first) < max(first) < 36.6 and second == approx([36.9] * 5, abs=0.15)
    assert len(plot_rating(rating).axes[0].lines) == 2


def test_a_torque_that_breaks_the_studs_says_so():
    config = load_config(overrides={"wrench.maximum_torque": 400})
    rating = rate_job(config, Job(check=False, tasks=[tightening(torque=390)]))
    assert len(rating.joints["lug"].failed) == 5 and not any(rating.passes[-1].clamp_kn.values())


def test_a_job_that_tightens_nothing_is_refused():
    job = Job(tasks=[{"do": "loosen", "places": ["lug*"], "tool": "wrench"}])
    with pytest.raises(InputError, match="nothing to rate"):
        rate_job(load_config(overrides={"fastener.start_torque": 100}), job)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (("--trials", 10**6), "from 0 to 100,000"),
        (("--least", "30 kN"), "needs --trials"),
        (("--trials", 5, "--least", "30 mm"), "--least 30 mm"),
    ],
)
def test_bad_options_get_one_message_and_leave_nothing(tmp_path, options, says):
    done = torquewrench("rate", *options, cwd=tmp_path, status=2)
    assert says in done.stderr and len(done.stderr.splitlines()) == 1
    assert not list(tmp_path.rglob("*.*"))


def test_a_torque_that_the_wrench_cant_give_is_not_rated_in_silence(tmp_path):
    done = torquewrench("rate", "--set", "wheel.target_torque=205 lbf-ft", cwd=tmp_path)
    assert "warning: " in done.stderr and "goes only from 40 N·m to 200 N·m" in done.stderr


def test_of_two_gaskets_the_one_that_the_job_fits_is_rated():
    other = load_config("pipe-flange").parts["gasket"].model_dump(mode="json") | {"at": [0, 0, 900]}
    other["gasket"]["least_stress"] = 150
    config = load_config("pipe-flange", overrides={"parts.hard": other})
    tasks = load_job(None, config).model_dump()["tasks"]
    hard = Job(check=False, tasks=[tasks[0] | {"parts": ["hard1"]}, *tasks[1:]])
    assert [len(rate_job(config, job).joints["stud"].seal.weeps) for job in (None, hard)] == [0, 8]
    other["gasket"]["diameters"] = [120, 150]
    with pytest.raises(InputError, match="of another size"):
        load_config("pipe-flange", overrides={"parts.hard": other})


def test_a_joint_that_settles_slowly_is_taken_round_until_it_is_still():
    keys = {"places.stud.circle.count": 16, "places.stud.member.thickness": 60}
    rating = rate_job(
        load_config("pipe-flange", overrides=keys | {"parts.gasket.gasket.greatest_stress": 390})
    )
    assert rating.passes[-1].round > 12
    assert list(rating.passes[-1].clamp_kn.values()) == approx([61.4] * 16, rel=0.05)
    assert listed(rating.plan, rating.passes[-1].clamp_kn) == "nuts 1 to 16"


def test_a_place_that_the_job_may_not_come_to_is_said_to_be_a_choice(tmp_path):
    said = torquewrench("rate", "--config", "front-corner", "--format", "csv", cwd=tmp_path).stdout
    choices = [line.rpartition(" to ")[2] for line in said.splitlines() if "a choice" in line]
    assert choices == ["the left axle nut.", "the right axle nut."]


def test_json_at_a_terminal_waits_for_no_window(tmp_path, monkeypatch):
    terminal = SimpleNamespace(stdout=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("torquewrench.analysis.plots.saving.sys", terminal)
    monkeypatch.setattr("matplotlib.pyplot.figure", lambda *_, **__: pytest.fail("a window"))
    done = CliRunner().invoke(app, ["rate", "--json", "--format=csv", f"--out={tmp_path}"])
    assert done.exit_code == 0
