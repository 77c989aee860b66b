"""The directions in which the packages may import one another."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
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
    "lessons": {"models", "sim", "xr", "training"},
    "analysis": {
        "models",
        "urdf",
        "sim",
        "training",
        "lessons",
    },  # the benchmark times the job runner
    "scripts": {"models", "urdf", "sim", "xr", "training", "lessons", "analysis"},
}
# Within a folder, each room may import only those before it.
ROOMS = {
    "sim": [
        "engine",
        "context",
        "assembly",
        "hands",
        "tools",
        "controls",
        "workshop",
        "snapshots",
        "sandbox",
    ],
    "models": [
        "geometry.pose",
        "config.fields",
        "config.fastener",
        "fasteners.joint",
        "config.root",
        "scene",
        "loading",
    ],
}
SEALED = {
    "sim.engine": {"sim.engine"},
    "sim.recording": {"sim.recording"},
    "models.fasteners": {"models.fasteners", "models.geometry", "models.config"},
    "models.geometry": {"models.geometry", "models.config"},
    "models.mechanisms": {"models.mechanisms", "models.geometry", "models.config"},
    "models.hands": {"models.hands", "models.geometry", "models.config"},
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


def ours_in(path):
    names = (name.removeprefix("torquewrench.") for name in imports_of(path))
    return {name for name in names if name.partition(".")[0] in MAY_IMPORT}


def files_of(room):
    path = ROOT / room.replace(".", "/")
    return list(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]


@pytest.mark.parametrize("folder", ROOMS)
def test_a_room_imports_only_the_rooms_before_it(folder):
    rooms = [f"{folder}.{room}" for room in ROOMS[folder]]
    for index, room in enumerate(rooms):
        later = tuple(f"{each}." for each in (*rooms[index + 1 :], "sim.operator"))
        for path in files_of(room):
            assert [name for name in ours_in(path) if name.startswith(later)] == [], path


@pytest.mark.parametrize("room", SEALED)
def test_a_sealed_room_knows_few_of_its_neighbours(room):
    """So that a mechanism never learns what it turns, nor the engine what a wrench is."""
    folder = room.partition(".")[0]
    used = {".".join(name.split(".")[:2]) for path in files_of(room) for name in ours_in(path)}
    rooms = {name for name in used if name.startswith(folder) and len(files_of(name)) > 1}
    assert rooms <= SEALED[room]


def source_files():
    return [path for folder in MAY_IMPORT for path in (ROOT / folder).rglob("*.py")]


def test_only_the_engines_room_touches_pybullet():
    def touches(path):
        named = any(name.endswith(("pybullet", ".bullet")) for name in imports_of(path))
        return named or 'import_module("pybullet")' in path.read_text(encoding="utf-8")

    assert {path.parent for path in source_files() if touches(path)} == {ROOT / "sim" / "engine"}


def test_trimesh_is_loaded_in_one_place_which_holds_a_ctrl_c():
    def loads(path):
        return any(name.partition(".")[0] == "trimesh" for name in imports_of(path))

    assert list(filter(loads, source_files())) == [ROOT / "urdf/cad/native.py"]


def module_of(name):
    """The file that an imported name is in."""
    path = ROOT / name.replace(".", "/")
    for candidate in (path, path.parent):
        for file in (candidate.with_suffix(".py"), candidate / "__init__.py"):
            if file.is_file():
                return file
    return None


def test_no_imports_go_in_a_circle():
    """Those within a function, and those for type checking alone, count too."""
    needs = {path: set(map(module_of, ours_in(path))) - {path, None} for path in source_files()}
    assert len(list(TopologicalSorter(needs).static_order())) == len(needs)


def test_a_configuration_knows_nothing_of_the_scene_that_it_makes():
    used = {name for path in files_of("models.config") for name in ours_in(path)}
    assert used and not [name for name in used if name.startswith("models.scene")]


def found_outside(pattern, *rooms):
    allowed = {path for room in rooms for path in files_of(room)}
    texts = {path: path.read_text(encoding="utf-8") for path in source_files()}
    assert any(re.search(pattern, texts[path]) for path in allowed), "the pattern finds nothing"
    return [path for path in texts.keys() - allowed if re.search(pattern, texts[path])]


COMPILER = ("models.config", "models.scene.compiler", "models.scene.checks", "models.loading")


def test_only_the_compiler_reads_the_wheels_and_the_wrenchs_sections():
    sections = (
        r"(?<!\.)config\.(wheel|wrench|fastener|places|parts|target_torque|tool)\b(?! import)"
    )
    assert found_outside(rf"{sections}|\w\.config\.(wheel|wrench)\b", *COMPILER) == []


def test_only_tools_ask_about_their_mechanisms():
    assert found_outside(r"Mechanism\.", "models.config", "models.scene.tools", "sim.tools") == []


def test_nothing_goes_by_the_name_of_a_tool_a_lug_or_a_file():
    names = r"""(==|!=|\bin|get\() ?\(?"(wrench|\w+\.urdf)"|"lug\{|prefix\("lug"\)"""
    assert found_outside(names, *COMPILER) == []


def test_every_class_says_what_it_is_for():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in source_files())
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    assert [each.name for each in classes if not ast.get_docstring(each)] == []


def test_xr_has_no_init_which_would_hide_pyopenxr():
    assert not (ROOT / "xr" / "__init__.py").exists()


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "torquewrench", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & (DRAWING | {"numpy", "pydantic", "pybullet", "matplotlib", "scipy"})
