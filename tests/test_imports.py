"""The directions in which the packages may import one another."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "models": set(),
    "urdf": {"models"},
    "sim": {"models", "urdf"},
    "xr": {"models", "urdf", "sim"},
    "training": {"models"},
    "scripts": {"models", "urdf", "sim", "xr", "training"},
}
DRAWING = {"xr", "OpenGL", "moderngl", "glfw", "sounddevice"}


def imports_of(path):
    package = ".".join(["torquewrench", *path.relative_to(ROOT).parent.parts])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_in(folder):
    return {name for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(folder):
    ours = {name.split(".")[1] for name in imports_in(folder) if name.startswith("torquewrench.")}
    assert ours - {folder} <= MAY_IMPORT[folder]
    assert ours, "no import was found at all"


@pytest.mark.parametrize("folder", ["models", "urdf", "sim", "training"])
def test_the_core_imports_nothing_that_draws(folder):
    assert not {name.split(".")[0] for name in imports_in(folder)} & DRAWING


def test_xr_has_no_init_which_would_hide_pyopenxr():
    assert not (ROOT / "xr" / "__init__.py").exists()


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "torquewrench", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & (DRAWING | {"numpy", "pydantic", "pybullet", "matplotlib", "scipy"})
