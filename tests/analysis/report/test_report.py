import json
import shutil
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path

import pytest
from machine import torquewrench, torquewrench_json

from torquewrench.analysis.report.page import write_report
from torquewrench.lessons.job_runner import JobRunner
from torquewrench.lessons.lesson import Lesson, about_training
from torquewrench.models import InputError, load_config
from torquewrench.models.events import WheelReset
from torquewrench.sim import Operator, Recorder, Recording, Sandbox
from torquewrench.sim.recording.files import FlawedRecordingWarning
from torquewrench.training import Job, Mode

TITLE = '<script>alert("x")</script> & Sons'
READY = {"wrench.attachment_chain": ["socket_19mm"], "wrench.torque_setting": 135}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += f"{data}\n"


@pytest.fixture(scope="module")
def bungled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bungled")
    (folder / "job.toml").write_text(f"title = '{TITLE}'\ncheck = false\n")
    flags = ["--mistake", "over-torque", "--job", "job.toml", "--set", "wheel.lugs=2"]
    demo = torquewrench_json("demo", *flags, cwd=folder)
    report = torquewrench_json("report", demo["files"]["recording"], cwd=folder, status=1)
    return folder, demo, report


def test_a_mistake_fails_the_report_on_the_lug_that_the_demo_names(bungled):
    folder, demo, report = bungled
    found = [{"kind": each["kind"], "lug": each["lug"]} for each in report["findings"]]
    assert not report["passed"] and demo["mistake"] in found
    assert {each["lug"] for each in found} == {demo["mistake"]["lug"]}
    for name, lug in demo["lugs"].items():
        assert report["lugs"][name]["torque_nm"] == pytest.approx(lug["torque_nm"], abs=0.01)
    assert json.loads((folder / report["files"]["json"]).read_text()) == report


def test_the_page_stands_alone_and_its_title_stays_text(bungled):
    folder, _, report = bungled
    page = Page(folder / report["files"]["html"])
    assert TITLE in page.text and not {"script", "link", "iframe"} & set(page.tags)
    assert "url(" not in page.text and "@import" not in page.text
    links = [link for link in page.links if not link.startswith("data:image/webp;base64,")]
    pictures = [b64decode(link.removeprefix("data:image/svg+xml;base64,")) for link in links]
    assert len(pictures) == 3 and all(b"</svg>" in picture for picture in pictures)
    assert "svg" in page.tags and "Not passed" in page.text
    for found in report["findings"]:
        assert found["what"] in page.text and found["instead"] in page.text
        assert "kN for 36.9 kN" in found["cost"] and found["cost"] in page.text
    for lug in report["lugs"].values():
        assert f"{lug['torque_nm']:.4g} N·m" in page.text


def test_another_job_judges_the_same_run_and_overwrites_nothing(bungled, tmp_path):
    folder, demo, _ = bungled
    recording = shutil.copy(folder / demo["files"]["recording"], tmp_path / "R&amp;D's ü.jsonl")
    (tmp_path / "wind.toml").write_text("wind_down = true\ncheck = false\ntolerance_percent = 20")
    first, _ = write_report(Recording(recording), None, tmp_path)
    second, _ = write_report(Recording(recording), str(tmp_path / "wind.toml"), tmp_path)
    assert [each["kind"] for each in second["findings"]] == ["pulled_past_click", "not_wound_down"]
    assert first["files"]["html"] != second["files"]["html"]
    assert "R&amp;D's ü.jsonl" in Page(first["files"]["html"]).text


@pytest.fixture(scope="module")
def assessed(tmp_path_factory):
    """A false start and a reset; a good attempt and its verdict; then a nut undone, and a reset."""
    path = tmp_path_factory.mktemp("assessed") / "run.jsonl"
    config = load_config(overrides=READY | {"wheel.lugs": 1, "fastener.start_torque": 60})
    about, verdicts = about_training(Job(), Mode.ASSESSMENT), []
    with Sandbox(config) as box, Recorder(path, config, box.state.lugs, about) as recorder:
        lesson = Lesson(box, Job(), Mode.ASSESSMENT)
        runner = JobRunner(Operator(box), lesson.trainer.plan)
        operator, body = runner.operator, runner.operator.body

        def reset():
            done = body.expects(WheelReset)
            for _ in range(2):  # it asks first, if work would be lost
                if not done():
                    yield from operator.work_panel("panel.reset")

        def frames():
            yield from operator.pick_up_wrench()
            yield from operator.seat("lug1")
            yield from operator.swing(70)
            yield from operator.leave()
            yield from reset()
            yield from runner.tighten("lug1")
            yield from runner.tighten("lug1")
            yield from operator.put_down_wrench()
            yield from operator.wait(5.5)
            verdicts.append(lesson.trainer.ended and lesson.verdict)
            yield from operator.pick_up_wrench()
            yield from runner.slacken("lug1")
            yield from reset()

        for frame in frames():
            events = box.step(frame)
            recorder.write(frame, events, box.sample)
            lesson.cues(events, box.sample)
        lesson.close()
    return path, verdicts[0]


def test_the_report_gives_the_boards_verdict_on_the_last_attempt(assessed, tmp_path):
    path, verdict = assessed
    report = torquewrench_json("report", path, cwd=tmp_path)
    assert verdict.passed and report["passed"] and report["findings"] == []
    assert (report["attempt"], report["modes"]) == (2, ["assessment"])
    assert report["working_s"] == pytest.approx(verdict.working_s)
    assert [(each["passed"], each["ending"]) for each in report["attempts"]] == [
        (False, "reset"),
        (True, "put_down"),
    ]
    text = Page(tmp_path / report["files"]["html"]).text
    assert report["attempts"][0]["findings"] and "Every attempt" in text
    assert "This is attempt 2" in text and "Of 2 attempts, 1 passed" in text
    assert " left at 135" in text and "° past the click" not in text  # the curve is this attempt's


def test_a_recording_that_was_cut_short_says_so_and_blames_nobody(bungled, assessed, tmp_path):
    for whole, kept, found in (
        (assessed[0], 1, []),
        (assessed[0], -1, []),  # it had passed
        (bungled[0] / bungled[1]["files"]["recording"], -1, ["pulled_past_click", "over_torque"]),
    ):
        lines = whole.read_text().splitlines(keepends=True)
        (tmp_path / "cut.jsonl").write_text("".join(lines[:kept]))
        with pytest.warns(FlawedRecordingWarning):
            report, text = write_report(Recording(tmp_path / "cut.jsonl"), None, tmp_path)
        assert (report["passed"], report["cut_short"]) == (False, True)
        assert [each["kind"] for each in report["findings"]] == found
        for said in (" ".join(text), report["notes"][0], Page(report["files"]["html"]).text):
            assert "cut short" in said and "wasn't checked" not in said


def test_a_replay_does_not_pass_for_the_run_itself(assessed, tmp_path):
    header = json.loads(assessed[0].read_text().partition("\n")[0])
    header["last"] = True
    header["about"] |= {"source": "replay", "replay_of": "run.jsonl"}
    (tmp_path / "again.jsonl").write_text(json.dumps(header) + '\n{"end":true}\n')
    report, _ = write_report(Recording(tmp_path / "again.jsonl"), None, tmp_path)
    assert report["notes"] == ["This is a replay of run.jsonl, and not the run itself."]


@pytest.mark.parametrize(
    "damage",
    [
        {"about": {"job": 3}},
        {"about": {"job": {"stages": [500]}}},
        {"about": {"mode": "exam"}},
        {"about": {"learner": ["a"]}},
        {"lugs": {}},
    ],
)
def test_a_damaged_header_gets_a_message_and_leaves_no_file(assessed, tmp_path, damage):
    header = json.loads(assessed[0].read_text().partition("\n")[0]) | damage
    (tmp_path / "bad.jsonl").write_text(json.dumps(header) + "\n")
    with pytest.raises(InputError, match=r"bad\.jsonl, line 1"):
        write_report(Recording(tmp_path / "bad.jsonl"), None, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["demo", "--mistake", "jerk"], "did you mean jerked?"),
        (["run", "--mode", "guide"], "did you mean guided?"),
        (["demo", "--learner", " "], "write a name"),
        (["report", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_flags_get_one_message(tmp_path, arguments, remedy):
    assert remedy in torquewrench(*arguments, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())
