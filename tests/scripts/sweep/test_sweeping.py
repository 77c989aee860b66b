"""`sweep`: its values, its numbers and its files."""

import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest
from machine import torquewrench, torquewrench_json
from pytest import approx
from typer.testing import CliRunner

from torquewrench.models import InputError, load_config
from torquewrench.scripts.cli import app
from torquewrench.scripts.runs import run_demo
from torquewrench.scripts.sweep import Estimate, SweepResult, SweepRow, plot_sweep, sweep_keys
from torquewrench.scripts.sweep.running import MEASURES, Trial, read_axes
from torquewrench.training import Job

QUICK = {"wheel.lugs": 1, "wrench.attachment_chain": ["socket_19mm"], "wrench.torque_setting": 135}
ONCE_ROUND = Job(check=False)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.2, 0.3,", [0.2, 0.3]),
        ("0.08:0.2:5", [0.08, 0.11, 0.14, 0.17, 0.2]),
        ("4:6:3,10", [4, 5, 6, 10]),
        ("-10°:10°:3", ["-10 °", "0 °", "10 °"]),
        ("80:100 lbf-ft:2", ["80 lbf-ft", "100 lbf-ft"]),
        ("M12x1.5,1/2-20,true", ["M12x1.5", "1/2-20", True]),
        ('["a","b"],[]', [["a", "b"], []]),
    ],
)
def test_values_are_read(text, values):
    assert read_axes([f"key={text}"]) == {"key": values}


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("wheel.lugs", "a key and its values"),
        ("wheel.lugs=4 wheel.lugs=5", "given already"),
        ("wheel.lugs=4:6", "FIRST:LAST:COUNT"),
        ("fastener.friction=0.1:0.2:0.05", "FIRST:LAST:COUNT"),
        ("fastener.friction=0.1:0.2:999999999", "from 2 to 1000"),
        ("wrench.length=300mm:20in:3", "same unit"),
        ("wheel.lug=4", "did you mean lugs"),
        ("wheel.lugs=4,99", "^wheel.lugs=99: .*from 1 to 64"),
        ("job.ordre=any", "did you mean order"),
        ("job.tasks.2.torque=40", "no task 2"),
        ("noise.aim=1:9:99 noise.jitter=1:9:99", "9,801 combinations"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(arguments, says):
    with pytest.raises(InputError, match=says):
        sweep_keys(read_axes(arguments.split()), progress=lambda _: pytest.fail("it ran"))


def test_a_jobs_keys_are_swept_and_the_slackest_and_tightest_bolts_are_given():
    config = load_config(overrides=QUICK | {"wheel.lugs": 2, "fastener.start_torque": 50})
    job = Job(tasks=[{"name": "one", "do": "tighten", "places": ["lug1"], "tool": "wrench"}])
    values = {"job.tasks.one.torque": [100, "100 %"], "job.check": [False]}
    rows = sweep_keys(values, config, job=job, seeds=1, workers=1).rows
    for row, torque in zip((each.as_dict() for each in rows), (100, 135), strict=True):
        least, most = row["least_clamp_force_kn"], row["greatest_clamp_force_kn"]
        assert most / least == approx(torque / 50, rel=0.02) and row["pass_rate"] == 1
        assert row["clamp_force_kn"] == approx((least + most) / 2)


def test_the_interval_is_students():
    assert Estimate.of([9.0, 10.0, 11.0]) == approx((10, 7.5159, 12.4841), abs=1e-4)
    assert (Estimate.of([3.0]), Estimate.of([])) == ((3, None, None), (None, None, None))


def test_the_command_gives_the_clamp_force_that_friction_leaves(tmp_path):
    (tmp_path / "job.toml").write_text("check = false")
    settings = [word for key, value in QUICK.items() for word in ("--set", f"{key}={value}")]
    arguments = ["sweep", "fastener.friction=0.14,0.2", "--seeds", "2", "--workers", "2", "--json"]
    arguments += ["--job", str(tmp_path / "job.toml"), "--out", str(tmp_path), *settings]
    result = json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)
    for row, friction in zip(result["rows"], (0.14, 0.2), strict=True):
        arm_mm = 0.16 * 1.5 + friction * (0.58 * 11.026 + 9 / math.sin(math.radians(30)))
        assert row["fastener.friction"] == friction
        assert row["final_torque_nm"] == approx(135, abs=1)
        assert row["clamp_force_kn"] == approx(135 / arm_mm, rel=0.01)
        assert row["time_s_low"] < row["time_s"] < row["time_s_high"]
        assert (row["pass_rate"], row["findings"], row["runs"]) == (1, 0, 2)
    table = list(csv.DictReader(Path(result["files"]["csv"]).read_text("utf-8").splitlines()))
    assert [list(row) for row in table] == [list(row) for row in result["rows"]]
    assert float(table[1]["clamp_force_kn"]) == approx(result["rows"][1]["clamp_force_kn"])
    assert Path(result["files"]["plot"]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.long
def test_a_run_is_the_demo_of_its_seed_and_no_grace_is_found_out(tmp_path):
    config, shares = load_config(overrides=QUICK), []
    values = {"wrench.break_grace": np.array([0.0])}
    swept = sweep_keys(
        values, config, job=ONCE_ROUND, seeds=1, seed=3, workers=1, progress=shares.append
    )
    [row] = swept.rows
    graceless = load_config(overrides=row.values, base=config)
    demo, _ = run_demo(graceless, tmp_path, 3, job=ONCE_ROUND)
    assert row.estimate("final_torque_nm").mean == demo["lugs"]["lug1"]["torque_nm"] > 138
    assert row.estimate("over_rotation_deg").mean > 2
    assert (row.passes, row.finding_kinds["pulled_past_click"], shares) == (0, 1, [1])


def test_a_stuck_run_fails_and_is_left_out_of_the_means():
    config = load_config(
        overrides=QUICK | {"noise.tracking_angle": 20, "wrench.engagement_angle": 1}
    )
    [row] = sweep_keys({"wrench.engagement_distance": [1]}, config, seeds=1, workers=1).rows
    facts = row.as_dict()
    assert (facts["stuck"], facts["pass_rate"], facts["final_torque_nm"]) == (1, 0, None)
    assert "couldn't" in facts["problem"]


def test_the_figure_has_a_line_for_each_combination_of_the_other_keys():
    axes = {"fastener.seat": ["flat", "cone"], "wrench.length": [500, 300, 400]}
    rows = [
        SweepRow(
            dict(zip(axes, (seat, mm), strict=True)),
            (Trial(0, dict.fromkeys(MEASURES, mm)),),
        )
        for seat in axes["fastener.seat"]
        for mm in axes["wrench.length"]
    ]
    rows[-1] = SweepRow(rows[-1].values, (Trial(0, {}, stuck="no"),))
    figure = plot_sweep(SweepResult(axes, [0], tuple(rows)))
    flat, cone = (list(line.get_ydata()) for line in figure.axes[0].lines)
    assert (flat, cone) == ([300, 400, 500], approx([300, math.nan, 500], nan_ok=True))
    assert [text.get_text() for text in figure.legends[0].texts] == ["flat", "cone"]
    assert figure.axes[-1].get_xlabel() == "wrench.length (mm)"


def test_a_scene_in_pounds_is_shown_in_them_but_for_its_json(tmp_path):
    scene = ("--set=wheel.lugs=1", "--set=wrench.scale_unit=lbf-ft", "--seeds=1", "--workers=1")
    arguments = ("sweep", "wheel.target_torque=100 lbf-ft", *scene, "--format=svg")
    said = torquewrench(*arguments, cwd=tmp_path).stdout
    assert "Final torque (lbf·ft)" in said and "Clamp force (lbf)" in said
    assert "N·m" not in said + (tmp_path / "runs/sweep.svg").read_text(encoding="utf-8")
    with (tmp_path / "runs/sweep.csv").open(encoding="utf-8") as file:
        (row,) = csv.DictReader(file)
    assert float(row["final_torque_lbf_ft"]) == pytest.approx(100, abs=1)
    (same,) = torquewrench_json(*arguments, cwd=tmp_path)["rows"]
    assert same["final_torque_nm"] == pytest.approx(
        1.35582 * float(row["final_torque_lbf_ft"]), 1e-5
    )
