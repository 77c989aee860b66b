"""Sets the project up in `.venv` if need be, and then runs a command or the tests.

    python scripts/launch.py run      (or any other torquewrench command)
    python scripts/launch.py test     (further arguments go to pytest)

It runs before anything is installed, so it uses the standard library alone.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LACKING = 3


def set_up(requirement: str) -> None:
    """Installs, unless the same was installed from the same `setup.cfg`."""
    digest = hashlib.sha256((ROOT / "setup.cfg").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp, wanted = VENV / "installed.txt", f"{digest} {requirement}"
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Setting up in {VENV}; this is done once.", file=sys.stderr)
    if not PYTHON.exists():
        # Keep a PyBullet that is already here, such as conda's: Windows has no wheel of it.
        shared = importlib.util.find_spec("pybullet") is not None
        venv.create(VENV, system_site_packages=shared, with_pip=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "-e", requirement], cwd=ROOT, stdout=sys.stderr, check=True)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        set_up(".[dev]" if testing else ".")
    except (OSError, subprocess.CalledProcessError) as error:
        print(
            f"error: the set-up failed ({error}). It needs Python 3.11 with venv and pip, and a "
            "network. On Windows, see docs/headset.md for the two ways to get PyBullet.",
            file=sys.stderr,
        )
        return LACKING
    module = ["pytest", "-n", "auto", *arguments[1:]] if testing else ["torquewrench", *arguments]
    with subprocess.Popen([PYTHON, "-m", *module], cwd=ROOT if testing else None) as child:
        signal.signal(
            signal.SIGINT, signal.SIG_IGN
        )  # Ctrl-C reaches the child, which saves its run
        return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
