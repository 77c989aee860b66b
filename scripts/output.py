"""How commands speak and write: results on standard output, all else on standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from ..models.errors import InputError


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def finish(result: Mapping[str, object], text: str, as_json: bool) -> None:
    """Prints a command's result, as JSON or for people."""
    print(json.dumps(result, default=os.fspath, allow_nan=False) if as_json else text, flush=True)


def fresh_stem(folder: Path, name: str) -> str:
    """`name`, or `name-2` and so on: the first that no file in the folder has. Makes the folder."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.stem for path in folder.iterdir()}
    except OSError as error:
        raise InputError(f"--out {folder}: {error.strerror}; give a writable folder") from None
    stems = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(stem for stem in stems if stem not in taken)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a scratch path, with the same suffix, that becomes `path` only if all goes well."""
    scratch = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give a writable folder with --out") from None
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function that adds to the work done. The bar shows only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)
