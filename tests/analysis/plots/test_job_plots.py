"""Plots of whole jobs, and of scenes other than the default."""

import math

import numpy as np
import pytest
from machine import torquewrench, torquewrench_json
from matplotlib.figure import Figure
from staged_runs import StagedRun
from wheel_as_places import AS_PLACES

from torquewrench.analysis.files import in_units
from torquewrench.analysis.plots.joints import joints_page
from torquewrench.analysis.plots.runs_page import runs_page
from torquewrench.models import load_config
from torquewrench.models.fasteners.fastener import Fastener
from torquewrench.models.scene import compile_scene
from torquewrench.models.units import METRIC
from torquewrench.scripts import plot
from torquewrench.scripts.fit import Trace
from torquewrench.sim.recording.files import FlawedRecordingWarning

JOB = """
check = false
[[tasks]]
do = "loosen"
places = ["lug*"]
tool = "breaker_bar"
[[tasks]]
do = "tighten"
places = ["lug*"]
tool = "wrench"
"""


def page_of(path):
    return runs_page(figure := Figure(layout="constrained"), [path], [], None, None), figure


def shown(figure):
    """Every word and every point."""
    words = [text.get_text() for text in figure.findobj(lambda each: hasattr(each, "get_text"))]
    return words, [
        np.nan_to_num(line.get_xydata()).tolist() for ax in figure.axes for line in ax.lines
    ]


def test_a_wheel_written_as_places_is_plotted_the_same(tmp_path):
    found = []
    for name, config in (("wheel", load_config()), ("places", load_config(overrides=AS_PLACES))):
        (tmp_path / name).mkdir()
        with StagedRun(tmp_path / name / "run.jsonl", config) as run:
            run.tighten("lug1")
            run.tighten("lug3", past_deg=10)
        joints = joints_page(other := Figure(), compile_scene(config), [], None, METRIC)
        for page, figure in (page_of(tmp_path / name / "run.jsonl"), (joints, other)):
            found.append((page.result, page.lines, list(page.rows), shown(figure)))
    assert found[:2] == found[2:]
    assert "nut 3: left at 155.6 N·m, 10.0° past the click" in found[0][3][0]


def test_a_torque_and_then_an_angle_ends_where_the_angle_does():
    config = load_config("engine-bench", overrides={"places.main_cap.target_angle": 90})
    page = joints_page(Figure(), scene := compile_scene(config), [], None, METRIC)
    place = scene.places["main_cap"]
    bolt = Fastener(place.fastener.model_copy(update={"start_torque": 40}), place.spec)
    bolt.turn(math.radians(90))
    rating = page.result["joints"]["main_cap"]
    assert rating["target_preload_kn"] == pytest.approx(bolt.state().preload_kn, abs=0.1)
    assert (rating["further_angle_deg"], rating["final_torque_nm"]) == pytest.approx(
        (90, bolt.torque), 1e-3
    )
    said = f"40 N·m and then 90° clamps {bolt.state().preload_kn:.3g} kN"
    assert any(said in line for line in page.lines)


def test_a_scene_in_pounds_is_plotted_in_them(tmp_path):
    config = load_config(overrides={"wrench.scale_unit": "lbf-ft"})
    with StagedRun(tmp_path / "run.jsonl", config) as run:
        run.tighten("lug1")
    page, figure = page_of(tmp_path / "run.jsonl")
    text = " ".join([*page.lines, *shown(figure)[0], *next(in_units(page.rows, page.units))])
    assert "left at 99.9 lbf·ft" in text and "N·m" not in text and "_nm" not in text
    assert page.result["runs"]["run"]["lug1"]["torque_nm"] == pytest.approx(135.4, abs=0.05)
    ax = plot.plot_joint(config, Figure().add_subplot())
    plot.plot_trace(Trace("a", np.arange(20.0), np.full(20, 135.582)), ax)
    assert ax.lines[-1].get_ydata() == pytest.approx(100, abs=0.001)
    said = torquewrench(
        "plot", "--set=wrench.scale_unit=lbf-ft", "--format=csv", cwd=tmp_path
    ).stdout
    assert "99.57 lbf·ft clamps 8,303 lbf" in said


def test_a_loosening_is_marked_and_the_table_says_what_each_row_was(tmp_path):
    (tmp_path / "job.toml").write_text(JOB)
    keys = ("wheel.lugs=1", "fastener.start_torque=135", 'bench.tools=["wrench","breaker_bar"]')
    done = torquewrench_json(
        "demo", "--job=job.toml", *(f"--set={key}" for key in keys), cwd=tmp_path
    )
    page, figure = page_of(tmp_path / done["files"]["recording"])
    (dashed,) = (line for ax in figure.axes for line in ax.lines if line.get_gid() == "loosening")
    assert np.nanmax(dashed.get_ydata()) == pytest.approx(135, abs=1)
    header, *rows = page.rows
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    turning = {
        (r["tool"], r["task"], r["direction"], r["setting_nm"]) for r in rows if r["direction"]
    }
    easing_off = ("breaker_bar", "1 loosen", "tightening", None)  # a bar drives both ways
    assert turning - {easing_off} == {
        ("breaker_bar", "1 loosen", "loosening", None),
        ("wrench", "2 tighten", "tightening", 135),
    }


def test_a_nut_that_is_undone_between_two_frames_comes_down_its_curve(tmp_path):
    with StagedRun(tmp_path / "run.jsonl") as run:
        run.tighten("lug1", setting=60)
        run.nuts["lug1"].turn(math.radians(-100))
        run.frame("lug1")
    angles, torques, _ = np.array(plot.read_lugs(tmp_path / "run.jsonl")["lug1"].points).T
    down = slice(np.flatnonzero(torques == torques.max())[-1], None)
    assert np.interp(0, angles[down][::-1], torques[down][::-1]) == pytest.approx(0, abs=0.5)


def test_the_close_view_of_a_staged_job_starts_with_its_last_stage(tmp_path):
    with StagedRun(tmp_path / "run.jsonl", load_config(overrides={"wheel.coupled": True})) as run:
        for setting in (60, 135):
            last_stage_began = run.time
            for lug in ("lug1", "lug3", "lug5"):
                run.tighten(lug, setting)
    _, figure = page_of(tmp_path / "run.jsonl")
    (close,) = (ax for ax in figure.axes if ax.get_title("left").startswith("Close view"))
    assert last_stage_began < close.get_xlim()[0] < last_stage_began + 1


def test_a_recording_that_is_not_whole_says_so_in_its_plot(tmp_path):
    with StagedRun(path := tmp_path / "run.jsonl") as run:
        run.tighten("lug1")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-5]))
    with pytest.warns(FlawedRecordingWarning):
        page, figure = page_of(path)
    assert all(
        "is cut off" in said
        for said in (figure.get_suptitle(), page.lines[0], page.result["flaws"]["run"])
    )
