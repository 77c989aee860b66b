"""Sharing attempts among the cores."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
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
    for result in parallel(delayed(work)(*job) for job in jobs):
        if progress:
            progress(1 / len(jobs))
        yield result
