"""Finishing a figure: its legend and fonts, the files that a command saves, and its window."""

import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ...models.errors import InputError, MachineError
from ...models.fonts import fonts_with, letters_in
from ...models.units import METRIC, Units
from ..files import Rows, claimed_stem, in_units, whole_file, write_csv, write_whole
from .style import SMALL, labelled

FORMATS = ("png", "svg", "pdf", "csv")
DPI = 130
MOST_IN_LEGEND = 40


class Page(NamedTuple):
    """What a command has to show: a figure, a result for --json, lines for people, rows for a CSV,
    and the text of any configuration. The result and the rows are in N·m and kN."""

    figure: Figure
    result: dict[str, Any]
    lines: list[str]
    rows: Rows
    units: Units = METRIC
    configuration: str | None = None


def read_formats(given: Sequence[str] | None) -> list[str]:
    names = [name.strip(". ").lower() for text in given or ["png"] for name in text.split(",")]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"--format {name}: the formats are {', '.join(FORMATS)}")
    return list(dict.fromkeys(names))


def save_page(page: Page, folder: Path, name: str, formats: Sequence[str]) -> dict[str, Path]:
    """Saves it under one new name. Returns the files by format, the first picture as `plot` too,
    and any configuration as `config`."""
    if not page.figure.legends:
        add_legend(page.figure)
    with claimed_stem(folder, name) as stem:
        files = {each: folder / f"{stem}.{each}" for each in formats}
        pictures = [path for each, path in files.items() if each != "csv"]
        save_figure(page.figure, pictures)
        if "csv" in files:
            write_csv(files["csv"], in_units(page.rows, page.units))
        if page.configuration:
            files["config"] = folder / f"{stem}.toml"
            write_whole(files["config"], page.configuration)
    return {"plot": (pictures or [files["csv"]])[0]} | files


def add_legend(figure: Figure, columns: int = 4, title: str | None = None) -> None:
    """One legend under all the axes, with each label once, in as many `columns` as fit.

    The page grows to hold a tall one.
    """
    entries = labelled(figure.axes)
    if len(entries) > MOST_IN_LEGEND:
        more = f"and {len(entries) - MOST_IN_LEGEND} more"
        entries = dict(list(entries.items())[:MOST_IN_LEGEND]) | {more: Line2D([], [], alpha=0)}
    look: dict[str, Any] = {"loc": "outside lower center", "frameon": False, "fontsize": SMALL + 1}
    for count in range(min(columns, len(entries)), 0, -1):
        legend = figure.legend(entries.values(), entries.keys(), ncols=count, title=title, **look)
        _choose_fonts(legend)
        width, height = (side / figure.dpi for side in legend.get_window_extent().size)
        if width <= figure.get_figwidth() - 0.2 or count == 1:
            wide = max(figure.get_figwidth(), width + 0.2)
            figure.set_size_inches(wide, figure.get_figheight() + max(0.0, height - 0.7))
            return
        legend.remove()


def save_figure(figure: Figure, paths: Sequence[Path]) -> None:
    """Each path's suffix gives its format."""
    _choose_fonts(figure)
    for path in paths:
        with whole_file(path) as scratch:
            figure.savefig(scratch, dpi=DPI)


def _choose_fonts(artist: Artist) -> None:
    """Gives each text an installed font for its other letters. With none, it spells their codes."""
    for text in artist.findobj(Text):
        if (words := text.get_text()).isascii():
            continue
        own = letters_in(font_manager.findfont(text.get_fontproperties()))
        families = {c: _family_with(c) for c in words if ord(c) not in own and c != "\n"}
        known = list(text.get_fontfamily())
        if added := [f for f in dict.fromkeys(families.values()) if f and f not in known]:
            text.set_fontfamily([*known, *added])
        if lacking := {ord(c): f"<U+{ord(c):04X}>" for c, family in families.items() if not family}:
            message = "no installed font has some letters of a name, so the plot shows their codes"
            warnings.warn(message, stacklevel=1)
            text.set_text(words.translate(lacking))


@cache
def _family_with(letter: str) -> str | None:
    """Matplotlib chooses among a family's files, so the one that it chooses must have it too."""
    for font in fonts_with(letter):
        chosen = font_manager.findfont(font_manager.FontProperties(family=[font.name]))
        if ord(letter) in letters_in(chosen):
            return font.name
    return None


def new_figure(show: bool | None, as_json: bool) -> Figure:
    """With `show` unset, a window opens only for someone at a terminal: it waits to be closed."""
    if show or (show is None and not as_json and sys.stdout.isatty()):
        from matplotlib import pyplot

        with suppress(Exception):  # each toolkit has its own error for a display that won't open
            figure = pyplot.figure("torquewrench", layout="constrained")
            if figure.canvas.required_interactive_framework:
                return figure
            pyplot.close(figure)
    if show:
        raise MachineError(
            "--show needs a display, and Tk or Qt for Matplotlib; leave it out to get the files"
        )
    return Figure(layout="constrained")
