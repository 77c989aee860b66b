"""That `bench` measures what it says. How fast the sandbox is, is not tested here."""

import math
import sys

import pytest
from machine import lacks, torquewrench, torquewrench_json

from torquewrench.models import MachineError, load_config
from torquewrench.scripts.bench import command, simulation, workload
from torquewrench.sim import Sandbox
from torquewrench.sim.engine import STEP, bullet

SHORT = {"fastener.start_torque": 120}


@pytest.fixture
def one_nut(monkeypatch):
    monkeypatch.setattr(workload, "NUTS", 1)


def test_the_timed_frames_tighten_a_nut_through_one_extension(one_nut, monkeypatch):
    prepared = workload.prepare(workload.with_one_extension(load_config(overrides=SHORT)), seed=0)
    with Sandbox(prepared.config) as box:
        timed = [
            (events, box.state)
            for frame, counts in prepared.frames
            if (events := box.step(frame)) is not None and counts
        ]
    assert {state.attachment_chain for _, state in timed} == {("extension_125mm", "socket_19mm")}
    assert {state.engaged_lug for _, state in timed} == {"lug1"}
    assert "TorqueBreak" in [event.name for events, _ in timed for event in events]

    # On a clock that ticks once each time it is read, all that passes is the stopwatch's own cost.
    ticks, real = iter(range(10**9)), bullet.stepSimulation
    monkeypatch.setattr(simulation, "perf_counter", lambda: next(ticks))
    assert simulation.stopwatch_overhead() == pytest.approx((2, 1))
    monkeypatch.setattr(simulation, "stopwatch_overhead", lambda: simulation.StepTime(2, 0))
    times = simulation.time_steps(prepared)
    assert {time.whole for time in times} == {1} and bullet.stepSimulation is real
    assert sum(time.engine for time in times) == pytest.approx(len(timed) / 90 / STEP, abs=1)


def test_draws_are_issued_and_nothing_is_rasterised():
    from torquewrench.scripts.bench.eyes import both_eyes
    from torquewrench.xr.render import offscreen_context

    try:
        ctx = offscreen_context()
    except MachineError as error:
        lacks(str(error))
    with Sandbox() as box, both_eyes(ctx, box.config) as draw:
        with ctx.query(samples=True) as drawn:
            draw(box.view, box.site("lug1.mount_point").advanced(0.5))
        assert drawn.samples == 0 and ctx.error == "GL_NO_ERROR"
    ctx.release()


def test_with_no_opengl_it_says_so_and_measures_the_rest(one_nut, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torquewrench.scripts.bench.eyes", None)
    monkeypatch.setattr(command, "MANY", 5)
    result, text = command.run_bench(load_config(overrides=SHORT), seed=0, passes=1)
    assert "Drawing is left out" in capsys.readouterr().err and "Nothing was drawn" in text
    assert result["gpu"] is None and result["frame_p99_ms"] > 0


def test_the_figures_agree_with_one_another(tmp_path):
    short = ("--passes", 1, "--set", "fastener.start_torque=120")
    result = torquewrench_json("bench", *short, cwd=tmp_path)
    assert result["sim_over_engine"] == pytest.approx(result["step_ms"] / result["engine_ms"])
    assert result["realtime_factor"] == pytest.approx(1000 / 90 / result["step_ms"])
    assert result["sim_over_engine"] > 1 and 0 < result["ten_times_lugs_ratio"] < math.inf
    assert result["frame_p99_ms"] > result["frame_median_ms"] > 0
    assert 20 < result["peak_memory_mb"] < 400 and not list(tmp_path.iterdir())


def test_a_bench_with_no_extension_is_refused(tmp_path):
    done = torquewrench("bench", "--set", "bench.extensions=[]", cwd=tmp_path, status=2)
    assert "bench.extensions" in done.stderr
