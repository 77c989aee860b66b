"""How commands speak and write: results on standard output, all else on standard error."""

import csv
import errno
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..models.errors import InputError, MachineError
from ..models.text import visible
from .quoting import for_csv, for_terminal

LONGEST_NAME = 150  # bytes, which leaves room for a number and a suffix on any file system


def say(message: object) -> None:
    print(for_terminal(message), file=sys.stderr, flush=True)


@contextmanager
def kept_if_interrupted(recording: Path) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say(f"Interrupted. The run so far is saved in {recording}")
        raise


def finish(result: Mapping[str, object], text: str, as_json: bool) -> None:
    """Prints a command's result, as JSON or for people."""
    if as_json:
        print(json.dumps(result, default=os.fspath, allow_nan=False), flush=True)
    else:
        print(for_terminal(text), flush=True)


@contextmanager
def claimed_stem(folder: Path, name: str) -> Iterator[str]:
    """`name`, or `name-2` and so on: the first that no file has and no other process can take.

    Makes the folder. If the block fails, the stem's files are removed.
    """
    for stem in _free_stems(folder, name):
        claim = folder / f"{stem}.unfinished"
        try:
            claim.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise _unwritable(folder, error) from None
        if len(_files_of(folder, stem)) == 1:  # or another command has just finished with it
            break
        claim.unlink()
    try:
        yield stem
    except BaseException:
        with suppress(OSError):
            for path in _files_of(folder, stem):
                path.unlink()
        raise
    finally:
        claim.unlink(missing_ok=True)


def _free_stems(folder: Path, name: str) -> Iterator[str]:
    """Windows takes names that differ only in case for one name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.stem.casefold() for path in folder.iterdir()}
    except OSError as error:
        raise _unwritable(folder, error) from None
    name = (
        re.sub(r"[\x00-\x1f\x7f-\x9f]", "", name)
        .encode(errors="ignore")[:LONGEST_NAME]
        .decode(errors="ignore")
    )
    stems = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return (stem for stem in stems if stem.casefold() not in taken)


def _files_of(folder: Path, stem: str) -> list[Path]:
    return [path for path in folder.iterdir() if path.stem == stem]


def _unwritable(folder: Path, error: OSError) -> InputError:
    reason = "this is a file" if isinstance(error, FileExistsError) else error.strerror
    return InputError(f"--out {folder}: {reason}; give a writable folder")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a scratch path, with the same suffix, that becomes `path` only if all goes well."""
    scratch = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise MachineError(
                f"{path}: {error.strerror}; free some space, or give another folder with --out"
            ) from None
        raise InputError(f"{path}: {error.strerror}; give a writable folder with --out") from None
    finally:
        scratch.unlink(missing_ok=True)


def write_csv(path: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> None:
    """Whole or not at all, with no cell that a spreadsheet would run. None is an empty cell."""
    with whole_file(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(map(for_csv, row) for row in rows)


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function that adds to the work done. The bar shows only on a terminal."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(visible(label)), total=total)
        yield lambda amount: bar.advance(task, amount)
