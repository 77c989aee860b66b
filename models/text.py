"""Users' text: files as editors, spreadsheets and rigs save them, and what in it can't be shown."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

import chardet

from .errors import InputError

# Any more, and a short list of unusual names would be taken for another script's.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Control codes, marks that reorder the text around them, halves of characters and non-characters.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STRAY_BYTES = range(0xDC80, 0xDD00)  # how Python holds the bytes of a file's name that isn't UTF-8


def visible(text: object, keep: str = "") -> str:
    """With each code that would act on its reader spelt out, like `\\x1b`, but those in `keep`.

    Letters of every script stay as they are, and the result can always be written as UTF-8.
    """

    def spell(match: re.Match[str]) -> str:
        if match[0] in keep:
            return match[0]
        code = ord(match[0]) & 0xFF if ord(match[0]) in _STRAY_BYTES else ord(match[0])
        return f"\\x{code:02x}" if code <= 0xFF else f"\\u{code:04x}"

    return _UNSHOWABLE.sub(spell, str(text))


def read_text(path: str | PathLike[str], kind: str, most_bytes: int) -> str:
    """The file's text, with plain newlines. `kind` says what it should be, like "a TOML file"."""
    try:
        if Path(path).is_dir():  # Windows would report this as a denied permission
            raise InputError(f"{path} is a folder; give {kind}")
        with Path(path).open("rb") as file:
            size = Path(path).stat().st_size
            data = b"" if size > most_bytes else file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give the path of {kind}") from None
    if max(size, len(data)) > most_bytes:
        raise InputError(f"{path} is too large: {kind} may be {most_bytes / 1e6:g} MB at most")
    if data.startswith(_SPREADSHEETS):
        raise InputError(f"{path} is a workbook or an archive, not text; save it as {kind}")
    body = data[: len(data.rstrip(b"\0")) + 3]  # less a logger's padding, but with a whole letter
    found = chardet.detect(body, max_bytes=most_bytes, include_encodings=_ENCODINGS)["encoding"]
    text = data.decode(found or "cp1252", "replace").lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{path}, line {line}: a zero byte, so this isn't text; give {kind}")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def aligned(table: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table's lines: names at the left, figures to the right, and a remark in the last column."""
    from rich.cells import cell_len  # a Chinese letter is two cells wide

    rows = [list(map(visible, row)) for row in table]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for name, *figures, remark in rows:
        padded = name + " " * (widths[0] - cell_len(name))
        yield "  ".join([padded, *map(str.rjust, figures, widths[1:]), remark]).rstrip()


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(max(seconds, 0.0)), 60)
    return f"{minutes}:{rest:02d}"
