"""Sharing work among the cores."""

import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, delayed

from ..models.compat import ignoring
from ..models.errors import InputError
from ..models.interrupts import ctrl_c_held

Result = TypeVar("Result")
Progress = Callable[[float], object]  # is given each share of the whole as it is done


def batches(attempts: int, size: int) -> list[tuple[int, int]]:
    """Each batch's number, which seeds it, and size. Neither depends on the workers."""
    starts = range(0, attempts, size)
    return [(number, min(size, attempts - start)) for number, start in enumerate(starts)]


def paced(progress: Progress | None, weight: float) -> Progress:
    """For a step that is this share of the whole."""
    return lambda share: progress and progress(share * weight)


@contextmanager
def _starting_workers() -> Iterator[None]:
    """Holds a Ctrl-C back until the workers have started, so that none is left behind.

    A worker that is still loading would answer it with a traceback, so they get no standard error.
    Their exceptions come back through joblib.
    """
    with ctrl_c_held(), ExitStack() as undo:
        saved = undo.enter_context(os.fdopen(os.dup(2), "wb"))
        undo.callback(os.dup2, saved.fileno(), 2)
        os.dup2(undo.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        if sys.platform == "win32":
            # There, a process that dies of a Ctrl-C as it loads leaves joblib waiting for it.
            import _winapi

            create, deaf = _winapi.CreateProcess, _winapi.CREATE_NEW_PROCESS_GROUP
            undo.callback(setattr, _winapi, "CreateProcess", create)
            _winapi.CreateProcess = lambda *given: create(*given[:5], given[5] | deaf, *given[6:])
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
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    parallel = Parallel(n_jobs=workers or -1, return_as="generator", **no_files, **deaf)
    results = None
    try:
        with _starting_workers():
            results = parallel(delayed(work)(*job) for job in jobs)
        for result in results:
            if progress:
                progress(1 / len(jobs))
            yield result
    finally:
        if results:
            with ignoring(UserWarning):  # joblib warns of the work that a Ctrl-C leaves undone
                results.close()  # which ends the workers
