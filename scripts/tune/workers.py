"""Sharing attempts among the cores."""

import ctypes
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, delayed

from ...models.errors import InputError

Result = TypeVar("Result")
Progress = Callable[[float], object]  # is given each share of the whole as it is done


def batches(attempts: int, size: int) -> list[tuple[int, int]]:
    """Each batch's number, which seeds it, and size. Neither depends on the workers."""
    starts = range(0, attempts, size)
    return [(number, min(size, attempts - start)) for number, start in enumerate(starts)]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile stay deaf. Otherwise each would print a traceback."""
    if sys.platform == "win32":
        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    elif threading.current_thread() is threading.main_thread():
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
    else:
        yield


def in_parallel(
    work: Callable[..., Result],
    jobs: Sequence[tuple[Any, ...]],
    workers: int | None,
    progress: Progress | None,
) -> Iterator[Result]:
    """Results in the order of the jobs. With `workers` unset, every core is used."""
    if workers is not None and workers < 1:
        raise InputError(f"workers = {workers}: give 1 or more, or leave it out for every core")
    # joblib fails if its temporary folder's name isn't ASCII, as a Windows account's may not be.
    # With no `max_nbytes` it writes nothing there, so the root can stand in.
    no_files = {"max_nbytes": None, "temp_folder": Path(tempfile.gettempdir()).anchor}
    parallel = Parallel(n_jobs=workers or -1, return_as="generator", **no_files)
    with _deaf_to_ctrl_c():  # this only starts the work; joblib ends the workers if we are stopped
        results = parallel(delayed(work)(*job) for job in jobs)
    try:
        for result in results:
            if progress:
                progress(1 / len(jobs))
            yield result
    finally:
        with warnings.catch_warnings():  # joblib warns of the work that a Ctrl-C leaves undone
            warnings.simplefilter("ignore", UserWarning)
            results.close()
