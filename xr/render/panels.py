"""Lays a panel out, draws it, and finds what is pointed at.

A panel's units are heights of its letters, from its middle, with +Y up.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from ...models.geometry.pose import clamp
from ...models.text import visible
from ...models.widgets import Action, Button, Label, Panel, Row, Timeline, Tone, Widget
from .glyphs import Box, fitted, text_width, wrap_text
from .sheet import AMBER, BLACK, BLUE, DIM, GREEN, WHITE, Decal, Ink, Point, Sheet

PAD, GAP, LEADING = 0.9, 0.45, 1.7
BANNER, BUTTON = 2.9, 2.8
SMALLEST = 0.7  # to which a line shrinks, before it is cut short
BACKING = (0.05, 0.06, 0.08, 1.0)
KEY, CHOSEN, GREYED = (0.19, 0.22, 0.27, 1.0), (0.1, 0.33, 0.66, 1.0), (0.42, 0.45, 0.5, 1.0)
TONES = {  # a banner's colour, its words' colour, and a sign for those who can't tell colours
    Tone.PLAIN: ((0.12, 0.26, 0.46, 1.0), WHITE, ""),
    Tone.GOOD: ((0.05, 0.5, 0.2, 1.0), WHITE, "✓ "),
    Tone.MISTAKE: ((1.0, 0.58, 0.0, 1.0), BLACK, "✗ "),
}
_INKS = {Tone.PLAIN: WHITE, Tone.GOOD: GREEN, Tone.MISTAKE: AMBER}


class Cell(NamedTuple):
    """A widget, and where it lies."""

    widget: Widget
    box: Box

    @property
    def is_live(self) -> bool:
        return isinstance(self.widget, Timeline) or getattr(self.widget, "enabled", False)

    @property
    def middle(self) -> Point:
        left, bottom, right, top = self.box
        return (left + right) / 2, (bottom + top) / 2

    def action(self, at: Point) -> Action | None:
        """What a press at this point does."""
        if isinstance(self.widget, Timeline):
            left, _, right, _ = self.box
            return partial(self.widget.seek, clamp((at[0] - left) / (right - left)))
        return self.widget.do if isinstance(self.widget, Button) else None


def size_of(panel: Panel) -> Point:
    rows = sum(_height(row, panel.width) + GAP for row in panel.rows)
    return panel.width, BANNER * bool(panel.title) + (rows + 2 * PAD - GAP) * bool(rows)


def cells_of(panel: Panel) -> Iterator[Cell]:
    top = size_of(panel)[1] / 2 - BANNER * bool(panel.title) - PAD
    for row in panel.rows:
        left, height = PAD - panel.width / 2, _height(row, panel.width)
        for widget, width in zip(row, _widths(row, panel.width), strict=True):
            yield Cell(widget, (left, top - height, left + width, top))
            left += width + GAP
        top -= height + GAP


def covers(panel: Panel, at: Point) -> bool:
    return all(abs(each) <= side / 2 for each, side in zip(at, size_of(panel), strict=True))


def cell_at(panel: Panel, at: Point) -> Cell | None:
    """The one that can be pressed there. The gaps belong to the nearest, as a hand shakes."""
    for cell in cells_of(panel):
        (left, bottom, right, top), slack = cell.box, GAP / 2
        if left - slack <= at[0] <= right + slack and bottom - slack <= at[1] <= top + slack:
            return cell if cell.is_live else None
    return None


def panel_decal(panel: Panel, pointed: Box | None = None) -> Decal:
    """`pointed` is the box of a cell to pick out."""
    sheet, (width, height) = Sheet(), size_of(panel)
    right, top = width / 2, height / 2
    sheet.box((-right, -top), (right, top), BACKING)
    if panel.title:
        banner, ink, sign = TONES[panel.tone]
        sheet.box((-right, top - BANNER), (right, top), banner)
        _print(sheet, sign + panel.title, (PAD - right, top - BANNER, right - PAD, top), ink, 1.2)
    for cell in cells_of(panel):
        if cell.box == pointed:
            (x, y, far_x, far_y), edge = cell.box, 0.18
            sheet.box((x - edge, y - edge), (far_x + edge, far_y + edge), WHITE)
        _draw_cell(sheet, cell)
    return Decal.flat(sheet)


def _draw_cell(sheet: Sheet, cell: Cell) -> None:
    left, bottom, right, top = cell.box
    middle = (bottom + top) / 2
    match cell.widget:
        case Label(text, _, tone):
            lines = _lines(text, right - left)
            for index, line in enumerate(lines):
                baseline = middle - 0.45 + LEADING * ((len(lines) - 1) / 2 - index)
                sheet.text(line, (left, baseline), 1.0, _INKS[tone])
        case Button(text, _, _, enabled, chosen, tone):
            sheet.box((left, bottom), (right, top), CHOSEN if chosen else KEY)
            if chosen:  # for those who can't tell colours
                sheet.box((left, bottom), (right, bottom + 0.25), WHITE)
            words, ink = TONES[tone][2] + text, _INKS[tone] if enabled else GREYED
            _print(sheet, words, (left + 0.4, bottom, right - 0.4, top), ink, 1.0, align=0.5)
        case Timeline(at, marks):
            now = left + at * (right - left)
            sheet.box((left, bottom), (right, top), KEY)
            sheet.box((left, middle - 0.2), (right, middle + 0.2), DIM)
            sheet.box((left, middle - 0.2), (now, middle + 0.2), BLUE)
            for x in (left + mark * (right - left) for mark in marks):
                sheet.box((x - 0.55, middle - 0.7), (x + 0.55, middle + 0.7), AMBER)
                sheet.label("✗", (x, middle), 0.9, BLACK)
            sheet.box((now - 0.15, bottom), (now + 0.15, top), WHITE)


def _print(sheet: Sheet, text: str, box: Box, ink: Ink, height: float, align: float = 0) -> None:
    left, bottom, right, top = box
    text = _shortened(" ".join(text.split()), (right - left) / SMALLEST)
    height, x = fitted(text, height, right - left), left + align * (right - left)
    sheet.text(text, (x, (bottom + top - height) / 2), height, ink, align)


@lru_cache(maxsize=256)
def _shortened(text: str, width: float) -> str:
    """It loses its middle, since names that begin alike differ at their ends."""
    short = whole = visible(text)
    kept = min(len(whole) // 2, int(width))
    while kept > 1 and text_width(short, 1.0) > width:
        kept -= 1
        short = f"{whole[:kept]}…{whole[-kept:]}"
    return short


@lru_cache(maxsize=256)
def _lines(text: str, width: float) -> list[str]:
    return wrap_text(visible(text, keep="\n"), 1.0, width)


def _widths(row: Row, width: float) -> list[float]:
    """Rows of the same total weight line up in columns."""
    share = (width - 2 * PAD + GAP) / sum(widget.weight for widget in row)
    return [share * widget.weight - GAP for widget in row]


def _height(row: Row, width: float) -> float:
    return max(
        LEADING * len(_lines(widget.text, room)) if isinstance(widget, Label) else BUTTON
        for widget, room in zip(row, _widths(row, width), strict=True)
    )
