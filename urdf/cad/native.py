"""The calls into native libraries. They are slow, they print, and a bad file can crash them, so
each runs in a process of its own, and its result is kept under a hash of what it was given."""

import atexit
import logging
import os
import tempfile
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from ...models.interrupts import ctrl_c_held

Arrays = list[NDArray[Any]]

CACHE_VARIABLE = "TORQUEWRENCH_CACHE"
CACHE_VERSION = 1  # raise it when a job gives another result
LONGEST_JOB = 600  # s
IDLE_TIME = 5  # s, after which the process ends and gives back its memory


class NativeError(Exception):
    """A library failed, crashed or took too long. Its text follows a file's name."""


@cache
def load_trimesh() -> Any:
    """It is slow to load, most scenes have no file, and loading it would swallow a Ctrl-C."""
    with ctrl_c_held():
        import trimesh

    logging.getLogger("trimesh").setLevel(logging.CRITICAL)  # a missing texture is a traceback
    return trimesh


def tessellate(step: bytes) -> Arrays:
    """A STEP file as a binary glTF, within 0.1 mm. No two of its surfaces share a vertex."""
    import cascadio

    if os.name == "nt" and not tempfile.gettempdir().isascii():  # it can't name a file in there
        os.environ["TMP"] = str(Path(os.environ["SYSTEMROOT"], "Temp"))
    glb = cascadio.load(step, tol_linear=0.1, tol_angular=0.3)
    return [np.frombuffer(glb, np.uint8)]


def simplify(vertices: NDArray[Any], faces: NDArray[Any], most: int) -> Arrays:
    """The vertices and the faces of the same surface in about this many triangles."""
    import fast_simplification

    return list(fast_simplification.simplify(vertices, faces, target_count=most))


def decompose(vertices: NDArray[Any], faces: NDArray[Any], most: int) -> Arrays:
    """The corners of convex hulls that together fill a mesh, by V-HACD."""
    import vhacdx

    hulls = vhacdx.compute_vhacd(
        vertices,
        np.insert(faces, 0, 3, axis=1).ravel().astype(np.uint32),
        maxConvexHulls=most,
        resolution=6000 * most,
        maxRecursionDepth=8,
        maxNumVerticesPerCH=32,
        asyncACD=False,  # or their order would vary, and a replay with it
    )
    return [corners for corners, _ in hulls]


def run_apart(job: Callable[..., Arrays], *arguments: object) -> Arrays:
    """What one of the jobs above returns, from the cache if it is there."""
    import joblib  # slow to load, and most scenes have no file
    from platformdirs import user_cache_path

    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("torquewrench", False))
    kept = folder / f"{joblib.hash((CACHE_VERSION, job.__name__, arguments), 'sha1')}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(kept) as stored:
        return list(stored.values())
    try:
        arrays: Arrays = _worker().submit(job, *arguments).result(LONGEST_JOB)
    except BaseException as error:
        _worker().shutdown(kill_workers=True)
        _worker.cache_clear()
        if isinstance(error, futures.TimeoutError):
            raise NativeError(f"took over {LONGEST_JOB // 60} minutes to work on") from None
        if isinstance(error, Exception):
            raise NativeError("is damaged, or needs more memory than there is") from None
        raise
    with suppress(OSError):  # with no cache, it is only slower
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            np.savez(Path(scratch, kept.name), *arrays)
            Path(scratch, kept.name).replace(kept)
    return arrays


@cache
def _worker() -> Any:
    """Unlike the standard library's, this kind doesn't run the user's own script again."""
    from joblib.externals.loky import ProcessPoolExecutor

    worker = ProcessPoolExecutor(1, timeout=IDLE_TIME, initializer=_fall_silent)
    atexit.register(worker.shutdown)  # or it complains, as Python is taken down round it
    return worker


def _fall_silent() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
