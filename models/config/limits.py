"""How large a configuration or a job may be. The limits keep a bad file from stalling a command."""

import re
from collections.abc import Mapping

KeyPath = tuple[str | int, ...]

MOST_BYTES = 1_000_000
MOST_PIECES = 50_000  # keys, values and brackets
MOST_LEVELS = 16  # parts of a dotted key, and lists or tables within one another
MOST_ITEMS = 100  # in a list of plain values, such as sockets
LONGEST_WORD = 1000  # characters in a key or a value

_TOO_DEEP = f"keys and lists may go {MOST_LEVELS} levels deep at most"
_TOO_LONG = f"a key or a value may have {LONGEST_WORD} characters at most"
# A string that is never closed matches too, so that no text is scanned twice.
_PIECE = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!"")){0,5000}(?:"{3,5})?'''
    r"""|'''(?:[^']|'(?!'')){0,5000}(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]|\\.){0,5000}"?|'[^'\n]*'?|#[^\n]*|[^\s"'#.,=\[\]{}]+|\S""",
    re.DOTALL,
)


def excess_in_text(text: str) -> tuple[int, str] | None:
    """The line where TOML goes over a limit, and the limit.

    This comes before parsing, since the parser's time and memory grow as a key's length squared.
    """
    pieces = dots = depth = 0
    after_dot = False
    for match in _PIECE.finditer(text):
        piece = match[0]
        if piece[0] == "#":
            continue
        pieces += 1
        dots = dots + 1 if piece == "." else dots if after_dot else 0
        after_dot = piece == "."
        depth += (piece in "[{") - (piece in "]}")
        if max(dots + 1, depth) > MOST_LEVELS:
            limit = _TOO_DEEP
        elif len(piece) > LONGEST_WORD:
            limit = _TOO_LONG
        elif pieces > MOST_PIECES:
            limit = f"a file may have {MOST_PIECES:,} keys, values and brackets at most"
        else:
            continue
        return text.count("\n", 0, match.start()) + 1, limit
    return None


def excess_in_tree(tree: object, path: KeyPath = ()) -> tuple[KeyPath, str] | None:
    """The same for keys from any source, such as `--set` or a recording's header."""
    if len(path) > MOST_LEVELS:
        return path[:2], _TOO_DEEP
    if any(isinstance(word, str) and len(word) > LONGEST_WORD for word in (tree, *path[-1:])):
        return path, _TOO_LONG
    if not isinstance(tree, Mapping | list | tuple):
        return None
    for name, branch in tree.items() if isinstance(tree, Mapping) else enumerate(tree):
        if excess := excess_in_tree(branch, (*path, name)):
            return excess
    return None
