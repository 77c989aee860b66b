"""Importing pyopenxr on machines that lack a library, each in a Python of its own."""

import subprocess
import sys

import pytest

WITHOUT = """
import ctypes, sys
load = ctypes.CDLL.__init__
def refuse(self, name, *arguments, **options):
    if sys.argv[1] in str(name):
        raise OSError(f"Could not find module {name} (or one of its dependencies)")
    load(self, name, *arguments, **options)
ctypes.CDLL.__init__ = refuse
sys.modules[sys.argv[1]] = None

from torquewrench.models import MachineError
try:
    from torquewrench.xr.headset.api import raw
    print("loaded", callable(raw.xrCreateInstance))
except MachineError as error:
    print(error)
"""


def import_without(library):
    command = [sys.executable, "-c", WITHOUT, library]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_it_loads_without_the_library_that_needs_visual_studio():
    assert import_without("XrApiLayer_python") == "loaded True\n"


@pytest.mark.parametrize("lacking", ["openxr_loader", "xr.raw_functions"])
def test_a_broken_package_is_not_blamed_on_the_gpu(lacking):
    found, remedy = import_without(lacking).split("; ")
    assert "pyopenxr didn't load" in found and lacking in found
    assert "reinstall pyopenxr" in remedy and "GPU" not in remedy
