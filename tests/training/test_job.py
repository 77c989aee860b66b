import json

import pytest

from torquewrench.models import InputError, load_config
from torquewrench.training import Job, load_job
from torquewrench.training.jobs.loading import restore_job
from torquewrench.training.jobs.plan import Plan


def torques_of(job, config):
    passes = (task for task in Plan(job, config).tasks if task.verb == "tighten")
    return tuple(task.targets["lug1"].value for task in passes)


def job_from(folder, text, *presets):
    (folder / "job.toml").write_text(text, encoding="utf-8")
    return load_job(folder / "job.toml", load_config(*presets))


def test_the_example_suits_any_wheel():
    for preset, torques in (("ford-focus-2012", (68, 135)), ("ram-2500-2019", (88, 176))):
        config = load_config(preset)
        assert torques_of(load_job("two-stages", config), config) == torques


def test_stages_are_shares_or_torques_and_may_end_with_the_wheels_own(tmp_path):
    job = job_from(tmp_path, 'stages = [45, "50 lbf-ft", "80%", "135 Nm"]')
    assert torques_of(job, load_config()) == pytest.approx((45, 67.79, 108, 135), abs=0.01)
    assert restore_job(job.model_dump(mode="json"), load_config(), "a run") == job


def test_a_stored_job_opens_for_ever():
    stored = {
        "title": "Trailer",
        "stages": ["50 %", "100 Nm"],
        "check": False,
        "wind_down": True,
        "tolerance_percent": 8.0,
    }
    job = restore_job(stored, load_config(), "a run")
    assert torques_of(job, load_config()) == (68, 100, 135)
    assert (job.title, job.check, job.wind_down) == ("Trailer", False, True)
    assert restore_job(None, load_config(), "a run") == Job()


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("winddown = true", "did you mean wind_down?"),
        ('stages = ["100 Nm", "60 Nm"]', "must rise"),
        ('stages = ["150 %"]', "must rise"),
        ("stages = [0.5]", "give stages from 40 N·m to 200 N·m"),
        ('stages = ["half"]', "a share or a torque"),
        ("stages = [true]", "a share or a torque"),
        (f'stages = ["{"9" * 400} %"]', "a share or a torque"),
        ('check = "maybe"', "true or false"),
        ("tolerance_percent = 0", "from 1 to 50"),
        ('title = " "', "1 to 80 characters"),
        ("title = Wheels", "put quotes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_job_gets_its_file_line_and_remedy(tmp_path, line, remedy):
    with pytest.raises(InputError) as error:
        job_from(tmp_path, f"# A job\n{line}\n")
    if remedy == "a share or a torque":  # of a list, it quotes the item that is at fault
        line = line.replace(" = [", "[1] = ").removesuffix("]")
    assert f"job.toml, line 2: {line[:20]}" in str(error.value) and remedy in str(error.value)


def test_a_missing_job_suggests_the_example():
    with pytest.raises(InputError, match=r"did you mean two-stages\?"):
        load_job("two-stage", load_config())


def task(do, **keys):
    lines = (f"{name} = {json.dumps(value)}" for name, value in {"do": do, **keys}.items())
    return "\n".join(["[[tasks]]", *lines, ""])


LUGS, COVER = {"places": ["lug*"]}, {"places": ["cover_*"]}
WRENCH = LUGS | {"tool": "wrench"}
REMOVE = task("remove", **LUGS, tool="impact_gun")


@pytest.mark.parametrize(
    ("scene", "text", "line", "remedy"),
    [
        (None, task("polish"), 2, 'write "loosen" or'),
        (None, task("lift"), 2, "no lift"),
        (None, "tasks = 3", 1, "[[tasks]]"),
        (None, task("tighten", **LUGS), 2, "add `tool`"),
        (None, task("start", **LUGS, tool="wrench"), 4, "start has no use for this"),
        (None, task("start", place=["lug1"]), 3, "did you mean places?"),
        (None, task("start", places=["lug9"]), 3, "no place lug9"),
        (None, task("loosen", **LUGS, tool="breaker_bar"), 4, "add it to bench.tools"),
        (None, task("snug", **LUGS, tool="wrench", power=2), 5, "no hammer"),
        (None, task("snug", **LUGS, tool="wrench", attachments=["stick"]), 5, "has no part stick"),
        (None, task("snug", **LUGS, tool="wrench", attachments=["socket_17mm"]), 5, "its socket"),
        (None, task("tighten", **LUGS, tool="wrench", gauge="dial"), 5, "add stretch_gauge"),
        (None, task("tighten", **LUGS, tool="wrench", stages=[20]), 5, "can't be set to 20"),
        (None, task("tighten", **WRENCH) + task("tighten", **WRENCH, torque=50), 7, "loosen it"),
        (None, task("tighten", **WRENCH) + task("snug", **WRENCH), 7, "is tight by then"),
        (None, task("tighten", **WRENCH, angle=90), 3, "an angle has no start"),
        (None, task("tighten", **WRENCH, angle=90, torque=50), 6, "a task of its own"),
        (None, task("tighten", **WRENCH, angle=0), 5, "from 5 deg"),
        (None, task("tighten", **WRENCH, torque="lots"), 5, "a share or a torque"),
        (None, task("tighten", **WRENCH, torque="0 %"), 5, "above zero"),
        (None, task("tighten", **WRENCH, stretch=0.1), 5, "add stretch_gauge"),
        (None, task("tighten", **WRENCH, until="done"), 5, 'write "still"'),
        (None, task("tighten", **WRENCH, order="accross"), 5, "did you mean across?"),
        (None, task("tighten", **WRENCH, order=[1, 3]), 5, "a name in quotes"),
        (None, task("tighten", **WRENCH, order=["lug1", "lug3"]), 5, "see lug2"),
        (None, task("tighten", **WRENCH, order=["lug*", "lug3", "lug3"]), 5, "see lug3"),
        (None, task("tighten", **LUGS, tool=["wrench", "bar"]), 4, "no such tool as bar"),
        (
            None,
            task("snug", **WRENCH, name="a") + task("lift", after=["b"]),
            8,
            "no earlier task b",
        ),
        (None, 2 * task("snug", **WRENCH, name="a"), 10, "choose another"),
        ("wheel-change", task("move", parts=["hub"], to=["rack.*"]), 3, "fixed"),
        ("wheel-change", task("move", parts=["wheel"], to=["hub.hole1"]), 4, "doesn't fit"),
        ("wheel-change", task("move", parts=["wheel"], to=["rack.*"]), 3, "lug1 holds it on"),
        ("wheel-change", REMOVE + task("move", parts=["wheel"], to=["rack.*"]), 7, "lift it"),
        ("wheel-change", task("move", parts=["spare_wheel"], to=["hub.face"]), 4, "another part"),
        ("wheel-change", REMOVE + task("snug", **LUGS, tool="wrench"), 7, "start it in"),
        ("engine-bench", task("start", **COVER), 3, "needs a part on block.opening"),
        ("engine-bench", task("snug", **COVER, tool="stretch_gauge"), 4, "turns nothing"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_task_that_does_not_suit_its_scene_gets_its_line(tmp_path, scene, text, line, remedy):
    with pytest.raises(InputError) as error:
        job_from(tmp_path, text, scene)
    assert f"job.toml, line {line}: " in str(error.value) and remedy in str(error.value)


@pytest.mark.parametrize("scene", ["wheel-change", "front-corner", "engine-bench"])
def test_a_scene_has_its_own_job_and_a_recording_holds_it_whole(scene):
    config = load_config(scene)
    job = load_job(None, config)
    assert job == load_job(scene, config) and job.tasks
    assert restore_job(json.loads(job.model_dump_json()), config, "a run") == job
