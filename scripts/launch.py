"""Sets the project up in `.venv` if need be, and then runs a command or the tests.

    python scripts/launch.py run              (or any other torquewrench command)
    python scripts/launch.py test             (further arguments go to pytest)
    python scripts/launch.py --compile run    (compiles PyBullet, if pip has none ready-built)

It runs before anything is installed, so it uses the standard library alone.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STAMP = VENV / "installed.txt"  # written last, so it marks a set-up that is whole
CONDA = VENV / "conda"
PIXI_PREFIX = CONDA / ".pixi/envs/default"
OLDEST_PYTHON = (3, 10)
NEWEST_WITH_A_WHEEL = (3, 11)
EXTRAS = {"cad", "dev"}
LACKING, WANTS_CAD, INTERRUPTED = 3, 75, 130


class SetUpError(Exception):
    """Why the set-up can't go on, and what to do about it."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def environment() -> dict[str, str]:
    """Keeps the user's own packages out, and lets Windows find conda's DLLs."""
    libraries = [str(p) for prefix in (CONDA, PIXI_PREFIX) for p in prefix.glob("Library/bin")]
    path = os.pathsep.join([*libraries, os.environ.get("PATH", "")])
    return {**os.environ, "PYTHONNOUSERSITE": "1", "PATH": path}


def do(task: str, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=ROOT, env=environment(), stdout=sys.stderr)
    if done.returncode:
        raise SetUpError(
            f"{task} failed, as said above. It needs a network and about 2 GB of disk. "
            "Mend that, and give the same command again."
        )


def pip_has_pybullet() -> bool:
    """Its makers publish wheels for these alone."""
    kind = (sys.implementation.name, platform.system(), platform.machine(), platform.libc_ver()[0])
    old_enough = sys.version_info[:2] <= NEWEST_WITH_A_WHEEL
    return old_enough and kind == ("cpython", "Linux", "x86_64", "glibc")


def can_share_pybullet() -> bool:
    """A virtual environment can see the packages of a Python, but not those of another one."""
    return sys.prefix == sys.base_prefix and importlib.util.find_spec("pybullet") is not None


def find_conda() -> Path | None:
    """Installed for one shell, conda or micromamba is named by a variable and not on the PATH."""
    named = [os.environ.get(variable, "") for variable in ("MAMBA_EXE", "CONDA_EXE")]
    found = map(shutil.which, ["micromamba", *filter(None, named), "mamba", "conda", "pixi"])
    return next((Path(tool) for tool in found if tool), None)


def conda_packages() -> list[str]:
    listed = (ROOT / "environment.yml").read_text(encoding="utf-8").partition("dependencies:")[2]
    return re.findall(r"^  - ([^\s:]+)(?: .*)?$", listed, re.MULTILINE)


def make_conda_python(tool: Path) -> Path:
    """Returns a Python that has conda-forge's PyBullet."""
    say(f"Getting PyBullet ready-built from conda-forge, with {tool.stem}.")
    task, channel = "getting PyBullet", ("--channel", "conda-forge")
    if tool.stem.lower() == "pixi":
        prefix = PIXI_PREFIX
        do(task, tool, "init", "--quiet", *channel, CONDA)
        do(task, tool, "add", "--manifest-path", CONDA / "pixi.toml", *conda_packages())
    else:
        prefix = CONDA
        options = ("--yes", "--quiet", "--override-channels", *channel, "--prefix", prefix)
        do(task, tool, "create", *options, *conda_packages())
    return prefix / ("python.exe" if WINDOWS else "bin/python")


def make_venv(may_compile: bool) -> None:
    """Makes an environment that has PyBullet, or in which pip can get it."""
    has_venv = importlib.util.find_spec("ensurepip") is not None  # Debian packs it apart
    by_pip = may_compile or pip_has_pybullet()
    base: list[str | Path]
    if has_venv and by_pip:
        base = [sys.executable, "-m", "venv"]
    elif has_venv and can_share_pybullet():
        base = [sys.executable, "-m", "venv", "--system-site-packages"]
    elif tool := find_conda():
        base = [make_conda_python(tool), "-m", "venv", "--system-site-packages"]
    elif by_pip:
        raise SetUpError("this Python lacks venv. Get it with `sudo apt install python3-venv`.")
    else:
        remedy = (
            "Get pixi with `winget install prefix-dev.pixi`, and try again in a new terminal"
            if WINDOWS
            else "Install micromamba, conda or pixi (see docs/install.md), and try again"
        )
        raise SetUpError(
            f"pip has no ready-built PyBullet for this Python, but conda-forge has. {remedy}; "
            "or put --compile before the command, if you have a C++ compiler."
        )
    do("making .venv", *base, VENV)


def venv_has_its_python() -> bool:
    """It only refers to a Python, which may since have been moved or uninstalled."""
    try:
        settings = (VENV / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    homes = re.findall(r"^home = (.*)$", settings, re.MULTILINE)
    return PYTHON.exists() and all(Path(home).exists() for home in homes)


def clear_unless_sound() -> None:
    """A `.venv` with a working PyBullet is kept, since that may have taken long to get."""
    if not VENV.exists():
        return
    check = [str(PYTHON), "-c", "import pip, pybullet"]
    if venv_has_its_python():
        tried = subprocess.run(check, env=environment(), capture_output=True)
        if tried.returncode == 0:
            return
    if Path(sys.prefix).resolve() == VENV.resolve():
        raise SetUpError(".venv has no PyBullet and must be made anew. Deactivate it first.")
    shutil.rmtree(VENV)


def install(requirement: str, may_compile: bool) -> None:
    say("Installing the packages that it needs.")
    if may_compile:
        say("Compiling PyBullet can take a quarter of an hour.")
    options = ["--disable-pip-version-check", "--prefer-binary"]
    options += [] if may_compile else ["--quiet", "--only-binary=pybullet"]
    do("installing", PYTHON, "-m", "pip", "install", *options, "-e", requirement)


def set_up(extras: set[str], may_compile: bool) -> None:
    """Installs, unless these extras were installed from the same `setup.cfg`."""
    digest = hashlib.sha256((ROOT / "setup.cfg").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text().split() if venv_has_its_python() and STAMP.exists() else []
    if {digest, *extras} <= set(stamp):
        return
    listed = sorted(extras | (EXTRAS & set(stamp)))
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(f"this is Python {platform.python_version()}; use 3.10 or later.")
    say(f"Setting up in {VENV}; this is done once.")
    clear_unless_sound()
    STAMP.unlink(missing_ok=True)
    if not VENV.exists():
        make_venv(may_compile)
    install(f".[{','.join(listed)}]" if listed else ".", may_compile)
    if "dev" in extras:  # it is for mypy and editors, so the tests needn't stop if it fails
        subprocess.run([PYTHON, ROOT / ".ci/typecheck", "--link-only"], stdout=sys.stderr)
    STAMP.write_text(" ".join([digest, *listed]))


def run(arguments: list[str], extras: set[str]) -> int:
    testing, variables = "dev" in extras, environment()
    if "cad" not in extras:
        variables["TORQUEWRENCH_EXTRA_STATUS"] = str(WANTS_CAD)
    pytest = ["pytest", "-n", "auto", "--dist", "worksteal"]  # so that no core ends up idle
    module = [*pytest, *arguments[1:]] if testing else ["torquewrench", *arguments]
    command = [str(PYTHON), "-m", *module]
    with subprocess.Popen(command, cwd=ROOT if testing else None, env=variables) as child:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the child, to save
        status = child.wait()
    signal.signal(signal.SIGINT, before)
    return status


def main(arguments: list[str]) -> int:
    may_compile = "--compile" in arguments
    arguments = [argument for argument in arguments if argument != "--compile"]
    extras = {"test": EXTRAS, "import": {"cad"}}.get("".join(arguments[:1]), set())
    try:
        set_up(extras, may_compile)
        if (status := run(arguments, extras)) != WANTS_CAD:
            return status
        say("The launcher does that now, and then gives the command again.")
        set_up({"cad"}, may_compile)
        return run(arguments, {"cad"})
    except (SetUpError, OSError) as error:
        say(f"error: {error}")
        return LACKING
    except KeyboardInterrupt:
        say("The set-up was stopped. The same command takes it up again.")
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
