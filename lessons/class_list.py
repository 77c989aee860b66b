"""The learners' names, from a list or from a spreadsheet's CSV."""

import csv
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..models.errors import InputError
from ..models.text import read_text
from ..training.attempt import read_learner

MOST_BYTES, MOST_LEARNERS = 200_000, 200
MOST_TITLE_ROWS = 10

_Row = tuple[int, list[str]]  # a line's number, and its cells
_WHOSE = r"((learner|student|trainee|pupil|legal|preferred|full)('s)? )?"
_FIRST = re.compile(
    _WHOSE + r"((first|given|fore) ?name\(?s?\)?|first|vorname|prénom|nombre|имя|名)", re.I
)
_LAST = re.compile(
    _WHOSE + r"((last|family|sur) ?name|last|nachname|nom|apellidos?|фамилия|姓)", re.I
)
_WHOLE = re.compile(
    _WHOSE + r"(names?|nome|naam|фио|姓名|名前|氏名|이름|الاسم|שם)"
    r"|(last ?name|surname)\W+(first ?name|forename)",
    re.I,
)
_PERSON = re.compile(r"(learner|student|trainee|pupil)s?", re.I)  # may head their numbers instead
_HEADINGS = (
    *((_FIRST, _LAST), (_FIRST, _WHOLE), (_WHOLE, _LAST)),
    *((_WHOLE,), (_FIRST,), (_LAST,), (_PERSON,)),
)
_GARBLED = re.compile(r"[¡-ÿ]{4}|\ufffd")  # another script's code page, read as Windows-1252
_TITLE = re.compile(r".*\b(class|group|course|list|roster|register)\b.*|#.*|.*:", re.I)
_TALLY = re.compile(  # the whole of a row that sums a class up, or that dates a printout
    r"[\W\d]*((grand |sub-?|class )?(totals?|average)"
    r"|count|summe|gesamt|totale|totaal|итого|合计|合計)"
    r"(\W+(number of )?(learner|student|trainee|pupil)s)?[\W\d]*"
    r"|\d+ (learner|student|trainee|pupil)s"
    r"|(printed|generated|exported)\b\D*\d.*|page \d+ of \d+",
    re.I,
)
_NO_NAME = re.compile(r"[\W\d]*|\S+@\S+")  # nothing, a number, a date or an email address


def read_class(path: Path) -> list[str]:
    """In the file's order. Raises InputError, with the line and a remedy."""
    rows, lines = list(_without_totals(path)), dict[str, tuple[int, str]]()
    rows, columns = _under_headings(rows) or _with_no_headings(rows, path)
    for number, cells in rows:
        if written := " ".join(cells[column] for column in columns if column < len(cells)).strip():
            name = read_learner(written, f"{path}, line {number}")
            if _GARBLED.search(name):
                raise InputError(f'{path}, line {number}: "{name}" is garbled; save it as UTF-8')
            first, _ = lines.setdefault(name.casefold(), (number, name))
            if first != number:
                raise InputError(
                    f'{path}, line {number}: "{name}" is on line {first} too, and their results '
                    "would be mixed; delete one, or tell the two apart, as with an initial"
                )
    if not 0 < len(lines) <= MOST_LEARNERS:
        raise InputError(f"{path} has {len(lines)} names; give 1 to {MOST_LEARNERS}, one a line")
    return [name for _, name in lines.values()]


def _rows(path: Path) -> Iterator[_Row]:
    """Those that aren't blank. In a plain list, a comma or a quote is a part of a name."""
    text = read_text(path, "a list of names, or a CSV", MOST_BYTES)
    is_csv = path.suffix.lower() == ".csv"
    lines = text.splitlines(keepends=True)
    reader = csv.reader(
        lines,
        delimiter=max("\t;," if is_csv else "\t;", key=lambda d: sum(d in each for each in lines)),
        quotechar='"' if is_csv else None,
        strict=True,
    )
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not cells[0].startswith("sep="):
                yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num}: {error}; check that its quotes are in pairs"
        ) from None


def _without_totals(path: Path) -> Iterator[_Row]:
    for number, cells in _rows(path):
        if _TALLY.fullmatch(words := " ".join(filter(None, cells))):
            warnings.warn(
                f'{path}, line {number}: "{words}" is taken for a total or a footer; if it is a '
                "learner, add their other name or an initial",
                stacklevel=1,
            )
        else:
            yield number, cells


def _under_headings(rows: list[_Row]) -> tuple[list[_Row], list[int]] | None:
    """The rows below the headings, and the columns that make up a name. A title may look like a
    heading, so the surer kinds are looked for first."""
    for kinds in _HEADINGS:
        for index, (_, cells) in enumerate(rows[:MOST_TITLE_ROWS]):
            headings = [cell.replace("_", " ").rstrip(":") for cell in cells]
            found = [[at for at, c in enumerate(headings) if kind.fullmatch(c)] for kind in kinds]
            if all(found):
                if len(cells) == 1:  # a comma below it is a part of a name
                    rows = [(number, [", ".join(filter(None, row))]) for number, row in rows]
                return rows[index + 1 :], [columns[0] for columns in found]
    return None


def _with_no_headings(rows: list[_Row], path: Path) -> tuple[list[_Row], list[int]]:
    def filled(cells: list[str]) -> int:
        return sum(map(bool, cells))

    if rows[1:] and filled(rows[0][1]) == 1:
        number, title = rows[0][0], "".join(rows[0][1])
        if _TITLE.fullmatch(title) or all(filled(cells) > 1 for _, cells in rows[1:]):
            warnings.warn(f'{path}, line {number}: "{title}" is taken for a title', stacklevel=1)
            rows = rows[1:]
    worded = {at for _, cells in rows for at, c in enumerate(cells) if not _NO_NAME.fullmatch(c)}
    if len(worded) > 2:
        raise InputError(
            f"{path} has {len(worded)} columns of words; head the learners' column with Name, or "
            "two columns with First name and Last name"
        )
    return rows, sorted(worded) or [0]
