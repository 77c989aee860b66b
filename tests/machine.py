"""What tests need from the machine, and the command as a user runs it."""

import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "torquewrench"]


def lacks(reason):
    """Skips a test that this machine can't run. In CI, nothing may be missing."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have this: {reason}")
    pytest.skip(reason)


def torquewrench(*arguments, cwd, env=None, status=0):
    """Runs the command, and checks its exit status and that it left no traceback."""
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def torquewrench_json(*arguments, **options):
    return json.loads(torquewrench(*arguments, "--json", **options).stdout)
