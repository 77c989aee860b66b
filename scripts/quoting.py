"""Keeps users' text as text. Names, titles and headers pass through here on their way out.

There is one function for each kind of output. HTML's is `report.markup.tag`.
"""

import re

from ..models.text import visible

# A spreadsheet runs a cell that starts like this. In much of Europe, a semicolon starts a cell.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?")


def for_terminal(text: object) -> str:
    """Lines and tabs are kept. `output.say`, `output.finish` and error messages all use it."""
    return visible(text, keep="\n\t")


def for_csv(cell: object) -> str:
    """An apostrophe goes before text that would be a formula. `output.write_csv` uses it."""
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.9g}"
    text = visible(cell)
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def for_figure(text: object) -> str:
    """A title or a label, for PNG, SVG and PDF alike.

    Matplotlib reads `$` as mathematics, and leaves a label that starts with `_` out of a legend.
    """
    label = visible(text).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label
