"""Excel workbooks. One is a zip archive, so its size is checked before anything is unpacked."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ...models.compat import ignoring
from ...models.errors import InputError
from .cells import is_number, typed_cell
from .tables import Sheet

MOST_BYTES = 32_000_000  # as saved, and unpacked
MOST_PARTS = 2_500
MOST_CELLS = 1_500_000  # with the empty ones between
MOST_WORD_CELLS = 30_000
_MOST_IN_OTHER_PARTS = 600_000  # bytes of styles and the like, which are slow to load
_MOST_IN_TEXTS = 2_000_000
_MOST_IDLE_TAGS = 120_000
_MOST_IN_A_ROW = 1_000_000
_LOADED = re.compile(r"styles|workbook|content_types|\.rels$|docprops", re.IGNORECASE).search
_UNREAD = re.compile(r"chart|calcchain|media|cache|\.bin$", re.IGNORECASE).search


def workbook_sheets(path: Path) -> list[tuple[str, Sheet]]:
    """Every visible sheet that isn't empty, with its title."""
    try:
        _check_size(path)
        return list(_sheets(path))
    except InputError:
        raise
    except Exception:  # a damaged file can fail anywhere in the zip, XML or workbook readers
        raise InputError(
            f"{path} is an archive, but not a whole workbook; save it again as .xlsx, or as CSV"
        ) from None


def _check_size(path: Path) -> None:
    def refuse(what: str) -> InputError:
        return InputError(f"{path} is too large: {what} at most; save its sheets as CSV")

    if path.stat().st_size > MOST_BYTES:
        raise refuse(f"a workbook may be {MOST_BYTES / 1e6:g} MB")
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS:
            raise refuse(f"a workbook may have {MOST_PARTS:,} parts")
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise refuse(f"a workbook may unpack to {MOST_BYTES / 1e6:g} MB")
        if sum(part.file_size for part in parts if _LOADED(part.filename)) > _MOST_IN_OTHER_PARTS:
            raise refuse(f"its styles may unpack to {_MOST_IN_OTHER_PARTS / 1e6:g} MB")
        idle_tags = 0
        for part in parts:
            with archive.open(part) as file:
                data = file.read(part.file_size)  # no more than it declares
            if b"<!ENTITY" in data.replace(b"\0", b""):
                raise ValueError("entities can swell without limit, and no spreadsheet saves them")
            if _LOADED(part.filename):
                idle_tags += 5 * data.count(b"<")  # each is five times as slow to load
            elif b"sheetData" in data:
                values = data.count(b"</v>") + data.count(b"</is>")
                values += data.count(b":v>") // 2  # some programs give each tag a prefix
                idle_tags += max(0, data.count(b"<") - 8 * values)
                if max(map(len, data.split(b"row>"))) > _MOST_IN_A_ROW:
                    raise refuse(f"a row may unpack to {_MOST_IN_A_ROW / 1e6:g} MB")
            elif len(data) > _MOST_IN_TEXTS and not _UNREAD(part.filename):
                raise refuse(f"its texts may unpack to {_MOST_IN_TEXTS / 1e6:g} MB")
            if idle_tags > _MOST_IDLE_TAGS:
                raise refuse(f"it may have {_MOST_IDLE_TAGS:,} empty cells, rows and styles")


def _sheets(path: Path) -> Iterator[tuple[str, Sheet]]:
    import openpyxl

    with path.open("rb") as file, ignoring(Warning):  # of styles and extensions, which aren't read
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        cells = words = 0
        for page in book.worksheets:
            if page.sheet_state != "visible":
                continue
            page.reset_dimensions()  # the size that a sheet states may be wrong
            rows = []
            for values in page.iter_rows(values_only=True):
                rows.append(row := list(map(typed_cell, values)))
                cells += max(len(row), 4)
                words += sum(cell != "" and not is_number(cell) for cell in row)
                if cells > MOST_CELLS or words > MOST_WORD_CELLS + cells // 2:
                    raise InputError(
                        f"{path} is too large: a workbook may span {MOST_CELLS:,} cells at most, "
                        "and they must be mostly numbers; save the sheet of readings as CSV"
                    )
            if any(rows):
                title = page.title[:40]
                yield title, Sheet(f"{path}, sheet {title}", rows, width=max(map(len, rows)))
