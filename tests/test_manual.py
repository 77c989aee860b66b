"""The manual stays true."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from torquewrench.models import load_config

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def run_python(arguments, folder):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_tables_of_keys_and_events_are_current():
    for path, text in runpy.run_path(str(DOCS / "make_reference.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run docs/make_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    ("example", "says"),
    [("listen.py", "click: lug1 is at 135."), ("curve.py", "curve.png"), ("sweep.py", "%")],
)
def test_an_example_runs(example, says, tmp_path):
    assert says in run_python([DOCS / "examples" / example], tmp_path)


def test_the_first_program_and_configuration_work(tmp_path):
    assert "['WrenchGrab'] 135.58" in run_python(
        ["-c", *blocks(DOCS / "python.md", "python")], tmp_path
    )
    file = tmp_path / "wheel.toml"
    file.write_text(*blocks(DOCS / "configuration.md", "toml"), encoding="utf-8")
    assert load_config(file).wheel.bolt_circle == 0.1
