"""TOML files: reading them, finding a key's line in them, and writing a few keys as one."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from os import PathLike
from typing import Any

import tomli_w

from ..compat import tomllib
from ..errors import InputError
from ..text import read_text, visible
from .limits import MOST_BYTES, MOST_LEVELS, KeyPath, excess_in_text

_LONGEST_QUOTE = 90
_HEADER = re.compile(r"(\[\[?)([^\[\]=,]+)\]\]?\s*(#.*)?")
_KEY = re.compile(r"""[\w\-."' ]+""")


@dataclass(frozen=True)
class Document:
    """Keys from one source. `name` is how a message names it; `text` is empty if it has none."""

    name: str
    tree: Mapping[str, Any]
    text: str = ""

    def has(self, path: KeyPath) -> bool:
        return _look_up(self.tree, path) is not None

    def quote(self, path: KeyPath) -> str:
        """Where a key is and how it was written: `my.toml, line 3: wheel.lugs = 0`."""
        found = _look_up(self.tree, path)
        places = self._places()
        known = next((path[:end] for end in range(len(path), 0, -1) if path[:end] in places), None)
        known = known or next((key for key in places if key[: len(path)] == path), None)
        steps = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
        name = shorten("".join(steps)[1:])
        if found and not isinstance(found[0], Mapping):
            written = places[path][1] if known == path else ""
            whole = written and not written.endswith(("[", ",", '"""', "'''"))
            name += f" = {shorten(written if whole else toml_value(found[0]))}"
        return f"{self.name}, line {places[known][0]}: {name}" if known else f"{self.name}: {name}"

    def _places(self) -> dict[KeyPath, tuple[int, str]]:
        """The line and written value of each key. `tomllib` keeps neither."""
        places: dict[KeyPath, tuple[int, str]] = {}
        table: KeyPath = ()
        repeats: Counter[KeyPath] = Counter()
        for number, line in enumerate(self.text.split("\n"), start=1):
            if "[" in line and (header := _HEADER.fullmatch(line.strip())):
                table = _split(header[2])
                if header[1] == "[[":
                    repeats[table] += 1
                    table += (repeats[table] - 1,)
                places[table] = (number, "")
            elif "=" in line and (assignment := _assignment(line)):
                name, value = assignment
                comment = value.find("#", max(value.rfind('"'), value.rfind("'"), 0))
                written = value if comment < 0 else value[:comment].rstrip()
                places.setdefault(table + _split(name), (number, written))
        return places


def read_toml(path: str | PathLike[str]) -> Document:
    """Raises InputError, with the line and a remedy, if the file can't be read as TOML."""
    text = read_text(path, "a TOML file", MOST_BYTES)
    if excess := excess_in_text(text):
        number, limit = excess
        line = text.split("\n")[number - 1].strip()
        raise InputError(f"{path}, line {number}: {shorten(line)}: {limit}")
    try:
        return Document(str(path), tomllib.loads(text), text)
    except ValueError as error:
        reason, _, place = str(error).partition(" (at ")
        lines = text.rstrip().split("\n")
        number = min(int(at[1]) if (at := re.match(r"line (\d+)", place)) else 1 << 30, len(lines))
        line = lines[number - 1].strip()
        remedy = _syntax_remedy(line, reason)
        raise InputError(f"{path}, line {number}: {shorten(line)}: {remedy}") from None


def read_value(text: str) -> object:
    """A value from the command line: TOML, or else a string whose quotes a shell has eaten."""
    if not excess_in_text(text):
        with suppress(ValueError):
            return tomllib.loads(f"value = {text}")["value"]
    return text.strip()


def tables_in(tree: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The tree and every table within it, each with its path."""
    if isinstance(tree, dict) and len(path) <= MOST_LEVELS:
        yield path, tree
        for name, branch in tree.items():
            yield from tables_in(branch, (*path, name))


def toml_text(keys: Mapping[str, object], comment: Iterable[str]) -> str:
    """A file's text for keys like `{"wheel.lugs": 4}`, under the lines of a comment."""
    tables: dict[str, Any] = {}
    for dotted, value in keys.items():
        *sections, name = dotted.split(".")
        reduce(lambda table, section: table.setdefault(section, {}), sections, tables)[name] = value
    heading = "".join(f"# {visible(line)}".rstrip() + "\n" for line in comment)
    return f"{heading}\n{tomli_w.dumps(tables)}"


def toml_value(value: object, levels: int = MOST_LEVELS) -> str:
    """On one line, as a message quotes it."""
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    if not levels:
        return "..."
    if isinstance(value, list | tuple):
        return f"[{', '.join(toml_value(each, levels - 1) for each in value)}]"
    if isinstance(value, Mapping):
        pairs = (f"{name} = {toml_value(each, levels - 1)}" for name, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    return str(value)


def shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def _assignment(line: str) -> tuple[str, str] | None:
    """The key and the rest of a line like `key = value`."""
    name, equals, rest = line.partition("=")
    return (name.strip(), rest.strip()) if equals and _KEY.fullmatch(name.strip()) else None


def _syntax_remedy(line: str, reason: str) -> str:
    name, rest = _assignment(line) or ("", "")
    value = rest.partition("#")[0].strip()
    if "overwrite" in reason or "twice" in reason:
        return "this was given earlier in the file; keep one of the two"
    if re.search("[“”‘’„]", line):
        return "these are a word processor's quotes; use straight ones (\")"
    if "\xa0" in line:
        return "this has a no-break space; type a plain space in its place"
    if re.fullmatch(r"[+-]?\d+,\d+", value):
        return f"write a decimal point, as in {value.replace(',', '.')}"
    if re.fullmatch(r"[+-]?(\.\d+|\d+\.|0\d+)", value):
        return f"write the number as {float(value):g}"
    if value.lower() in ("true", "false"):
        return f"write {value.lower()} in small letters"
    if value and value[0] not in "\"'[{":
        example = f"{shorten(name)} = {toml_value(shorten(value))}"
        return f"put quotes round text and quantities, as in {example}"
    return f"not TOML ({shorten(reason.lower())}); a line is [section], key = value, or a # comment"


def _split(dotted: str) -> KeyPath:
    return tuple(part.strip(" \t\"'") for part in dotted.split(".", MOST_LEVELS))


def _look_up(tree: Any, path: KeyPath) -> tuple[Any] | None:
    for part in path:
        in_table = isinstance(tree, Mapping) and part in tree
        in_list = isinstance(tree, list | tuple) and isinstance(part, int) and part < len(tree)
        if not (in_table or in_list):
            return None
        tree = tree[part]
    return (tree,)
