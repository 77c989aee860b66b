"""Writing results: whole or not at all, and never over an earlier one."""

import csv
import errno
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..models.errors import InputError, MachineError
from ..models.text import visible
from ..models.units import Units

LONGEST_NAME = 150  # bytes, which leaves room for a number and a suffix on any file system
# A spreadsheet runs a cell that starts like this. In much of Europe, a semicolon starts a cell.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?")

Rows = Iterable[Sequence[object]]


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
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]", "", name)
    name = name.encode(errors="ignore")[:LONGEST_NAME].decode(errors="ignore")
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


def write_whole(path: Path, content: str | bytes) -> None:
    with whole_file(path) as scratch:
        if isinstance(content, bytes):
            scratch.write_bytes(content)
        else:
            scratch.write_text(content, encoding="utf-8")


def write_csv(path: Path, rows: Rows, encoding: str = "utf-8") -> None:
    """Whole or not at all, with no cell that a spreadsheet would run. None is an empty cell."""
    with whole_file(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(map(for_csv, row) for row in rows)


def in_units(rows: Rows, units: Units) -> Rows:
    """A table whose columns are named and measured in N·m and kN, in other units."""
    rows = iter(rows)
    names, sizes = zip(*(units.column(str(name)) for name in next(rows)), strict=True)
    yield names
    for row in rows:
        cells = zip(row, sizes, strict=True)
        yield [c / size if size != 1 and isinstance(c, int | float) else c for c, size in cells]


def for_csv(cell: object) -> str:
    """An apostrophe goes before text that would be a formula."""
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.9g}"
    text = visible(cell)
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def check_folder(folder: Path) -> None:
    """Refuses a folder that can't be written to, before a long wait for what would go in it."""
    with claimed_stem(folder, "check"):
        pass
