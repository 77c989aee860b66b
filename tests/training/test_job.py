import pytest

from torquewrench.models import InputError, load_config
from torquewrench.training import Job, load_job
from torquewrench.training.job_files import restore_job


def job_from(folder, text, *presets):
    (folder / "job.toml").write_text(text, encoding="utf-8")
    return load_job(folder / "job.toml", load_config(*presets))


def test_the_example_suits_any_wheel():
    for preset, torques in (("ford-focus-2012", (68, 135)), ("ram-2500-2019", (88, 176))):
        config = load_config(preset)
        assert load_job("two-stages", config).torques(config) == torques


def test_stages_are_shares_or_torques_and_may_end_with_the_wheels_own(tmp_path):
    job = job_from(tmp_path, 'stages = [45, "50 lbf-ft", "80%", "135 Nm"]')
    assert job.torques(load_config()) == pytest.approx((45, 67.79, 108, 135), abs=0.01)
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
    assert job.torques(load_config()) == (68, 100, 135)
    assert (job.title, job.check, job.wind_down) == ("Trailer", False, True)
    assert restore_job(None, load_config(), "a run") == Job()


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("winddown = true", "did you mean wind_down?"),
        ('stages = ["100 Nm", "60 Nm"]', "must rise"),
        ('stages = ["150 %"]', "must rise"),
        ("stages = [0.5]", "give stages from 40 Nm to 200 Nm"),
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
    assert f"job.toml, line 2: {line[:20]}" in str(error.value) and remedy in str(error.value)


def test_a_missing_job_suggests_the_example():
    with pytest.raises(InputError, match=r"did you mean two-stages\?"):
        load_job("two-stage", load_config())
