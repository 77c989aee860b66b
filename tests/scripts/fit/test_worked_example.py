import re
import shutil
from pathlib import Path

import pytest
from machine import torquewrench

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.long
def test_the_manuals_example_goes_from_a_trace_to_a_tuned_sandbox(tmp_path):
    shutil.copytree(DOCS / "examples", tmp_path / "docs/examples")
    page = (DOCS / "fitting.md").read_text(encoding="utf-8")
    commands, printed = (
        re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("sh", "text")
    )
    _, fit, _, demo = (
        torquewrench(*line.split()[1:], cwd=tmp_path).stdout for line in commands.splitlines()
    )
    numbers = re.compile(r"\d+(?:\.\d+)?").findall
    assert set(numbers(printed)) <= set(numbers(fit))
    assert re.search(r"lug1: +13[45]\.\d .* 46\.\d kN", demo)
