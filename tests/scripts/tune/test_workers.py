import os
import signal
import subprocess
import sys
import time

import pytest

from torquewrench.scripts.tune.workers import in_parallel

PROGRAM = """
import time
from torquewrench.scripts.tune.workers import in_parallel
try:
    for _ in in_parallel(time.sleep, [(0,), (600,)], 2, None):
        print("one worker is idle, and one is busy", flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="tests/windows has its like")
def test_ctrl_c_at_a_terminal_ends_the_workers_in_silence(tmp_path):
    temporary = tmp_path / "Zoë 田中"
    temporary.mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(temporary), "JOBLIB_TEMP_FOLDER": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as program:
        assert "idle" in program.stdout.readline(), program.stderr.read()
        os.killpg(program.pid, signal.SIGINT)
        assert program.communicate(timeout=120) == ("stopped\n", "")


def test_work_that_is_left_undone_gives_no_warning(recwarn):
    results = in_parallel(time.sleep, [(0.0,), (5.0,), (5.0,)], 2, None)
    next(results)
    results.close()
    assert not recwarn.list
