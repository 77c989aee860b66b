"""`report` of several recordings."""

import csv
import json
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from machine import torquewrench_json
from staged_runs import StagedRun
from typer.testing import CliRunner

from torquewrench.analysis.report.class_page import write_class_report
from torquewrench.models import load_config
from torquewrench.scripts.cli import app

HOSTILE = '=HYPERLINK("<b>x</b>")'


def record(path, learner, past_deg=0.0, mode="free", started="2030-01-01T09:00:00+00:00", lugs=1):
    with StagedRun(path, load_config(overrides={"wheel.lugs": lugs})) as run:
        run.tighten("lug1", past_deg=past_deg)
    header, _, frames = path.read_text().partition("\n")
    about = {"job": {"check": False}, "mode": mode} | ({"learner": learner} if learner else {})
    header = json.loads(header) | {"about": about, "started": started}
    path.write_text(f"{json.dumps(header)}\n{frames}")


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    record(folder / "a #1.jsonl", "Élève 01", started="2030-01-01T10:00:00+00:00")
    record(folder / "b.jsonl", "E\u0301le\u0300ve  01", past_deg=2.5)
    record(folder / "c.jsonl", HOSTILE, past_deg=8)
    record(folder / "d.jsonl", None)
    (folder / "d.jsonl").write_text((folder / "d.jsonl").read_text().removesuffix('{"end":true}\n'))
    (folder / "e.jsonl").write_text("not a recording")
    return folder, torquewrench_json("report", "*.jsonl", cwd=folder, status=2)


def test_each_learner_has_their_attempts_in_order_and_the_last_decides(reported):
    _, result = reported
    assert [
        (each["name"], each["passed"], [attempt["verdict"] for attempt in each["attempts"]])
        for each in result["learners"]
    ] == [
        (HOSTILE, False, ["not passed"]),
        ("Élève 01", True, ["not passed", "passed"]),
        ("d.jsonl", False, ["cut short"]),
    ]
    assert result["commonest_faults"] == [
        {"kind": "pulled_past_click", "learners": 2, "attempts": 2},
        {"kind": "over_torque", "learners": 1, "attempts": 1},
    ]
    assert [reason.split(",")[0] for reason in result["unreadable"]] == ["e.jsonl"]


def test_the_page_links_to_each_run_and_names_stay_text(reported):
    folder, result = reported
    html = folder / result["files"]["html"]
    page = Links(html)
    assert {HOSTILE, "Élève 01", "1 of 3 learners passed"} <= set(page.texts)
    assert any("e.jsonl" in text for text in page.texts)
    assert len(set(page.links)) == 4
    assert HOSTILE in Links(html.parent / unquote(page.links[0])).texts
    assert all("#" not in link and (html.parent / unquote(link)).is_file() for link in page.links)


def test_the_csv_has_a_row_for_each_attempt_and_no_formula(reported):
    folder, result = reported
    with (folder / result["files"]["csv"]).open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["learner"], row["findings"], row["decides"]) for row in csv.DictReader(file)]
    assert rows == [
        (f"'{HOSTILE}", "pulled_past_click over_torque", "yes"),
        ("Élève 01", "pulled_past_click", "no"),
        ("Élève 01", "", "yes"),
        ("d.jsonl", "", "yes"),
    ]


def test_demo_stores_the_name_and_a_class_that_passed_exits_with_0(tmp_path):
    def command(*arguments):
        done = CliRunner().invoke(app, [*arguments, "--out", str(tmp_path), "--json"])
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    quick = ["--set", "wheel.lugs=1", "--set", "fastener.start_torque=60"]
    demo = command("demo", "--learner", "学员 02", *quick)
    record(tmp_path / "other.jsonl", "Learner 03")
    result = command("report", demo["files"]["recording"], str(tmp_path / "other.jsonl"))
    assert [each["name"] for each in result["learners"]] == ["Learner 03", "学员 02"]


def test_practice_does_not_replace_the_verdict_of_an_assessment(tmp_path):
    record(tmp_path / "a.jsonl", "Learner 01", past_deg=8, mode="assessment")
    record(tmp_path / "b.jsonl", "learner 01", mode="guided", started="2030-01-02T09:00:00+00:00")
    result, _ = write_class_report(sorted(tmp_path.iterdir()), None, tmp_path)
    [learner] = result["learners"]
    assert [each["passed"] for each in learner["attempts"]] == [False, True]
    assert not (learner["passed"] or result["passed"])


def test_a_pass_in_one_job_says_nothing_of_another_with_the_same_title(tmp_path):
    record(tmp_path / "a.jsonl", "Learner 01", lugs=5)
    record(tmp_path / "b.jsonl", "Learner 01", started="2030-01-02T09:00:00+00:00")
    result = torquewrench_json("report", "*.jsonl", cwd=tmp_path, status=1)
    [learner] = result["learners"]
    assert [(each["job"], each["passed"]) for each in learner["jobs"]] == [
        ("Fit a wheel (5 fasteners, 135 N·m)", False),
        ("Fit a wheel (1 fastener, 135 N·m)", True),
    ]
    assert (learner["passed"], learner["verdict"]) == (False, "not passed")
    assert {"✗ Not passed", "✓ Passed"} <= set(Links(tmp_path / result["files"]["html"]).texts)
