"""What is drawn over the scene, and its colours. Sizes are pixels in a window of `WINDOW`."""

from collections.abc import Sequence

from ...models.cues import Tone
from ..render.glyphs import fitted, text_width, wrap_text
from ..render.sheet import BLUE, DIM, SHADE, WHITE, Sheet
from .hints import Hint
from .viewpoint import WINDOW, Pixel, Size

MARGIN = 12
TEXT = 10

BANNERS = {
    Tone.PLAIN: (0.1, 0.24, 0.52, 0.94),
    Tone.GOOD: (0.04, 0.38, 0.16, 0.92),
    Tone.MISTAKE: (0.6, 0.22, 0.02, 0.92),
}

ALWAYS = (("Home", "reset the view"), ("F1", "hide this"), ("F10", "menu"), ("Esc", "end and save"))
HINT_WIDTH = 690
TAB = (104, 26)


def unit_of(size: Size) -> float:
    """The window's pixels in one of the layout's."""
    return max(min(size[0] / WINDOW[0], size[1] / WINDOW[1]), 0.6)


class Hud(Sheet):
    """The words and marks over one picture, in a window of this size."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size, self.unit = size, unit_of(size)

    def banner(self, hint: Hint, top: Pixel, align: float) -> None:
        """It hangs from `top`: by its left corner if `align` is 0, or by its middle if 0.5."""
        height, pad, (x, y) = 1.3 * TEXT * self.unit, 11 * self.unit, top
        room = min(HINT_WIDTH * self.unit, self.size[0] - 4 * pad)
        if lines := wrap_text(hint.text, height, room):
            width = max(text_width(line, height) for line in lines) + 2 * pad
            left, bottom = x - align * width, y - 2 * pad - height * (1.7 * len(lines) - 0.7)
            self.box((left, bottom), (left + width, y), BANNERS[hint.tone])
            for index, line in enumerate(lines):
                at = (left + pad + align * (width - 2 * pad), y - pad - height * (1 + 1.7 * index))
                self.text(line, at, height, align=align)

    def controls(self, controls: Sequence[tuple[str, str]]) -> None:
        """Lists each gesture and what it does, under the hint."""
        unit, rows = self.unit, (*controls, *ALWAYS)
        height, pad = 0.95 * TEXT * unit, 9 * unit
        keys, uses = (max(text_width(row[column], height) for row in rows) for column in (0, 1))
        left, top = MARGIN * unit, self.size[1] - (MARGIN + 66) * unit
        bottom = top - 2 * pad - height * (1.85 * len(rows) - 0.85)
        self.box((left, bottom), (left + keys + uses + 3 * pad, top), SHADE)
        for index, (key, use) in enumerate(rows):
            baseline = top - pad - height * (1 + 1.85 * index)
            self.text(key, (left + pad, baseline), height, BLUE)
            self.text(use, (left + 2 * pad + keys, baseline), height, DIM)

    def tag(self, text: str, above: Pixel) -> None:
        """A thing's name, above a pixel but inside the window."""
        height, pad = TEXT * self.unit, 6 * self.unit
        half = text_width(text, height) / 2 + pad
        x = min(max(above[0], half), self.size[0] - half)
        y = min(max(above[1], 0.0), self.size[1] - height - 2 * pad)
        self.box((x - half, y), (x + half, y + height + 2 * pad), SHADE)
        self.text(text, (x, y + pad), height, align=0.5)

    def view_tabs(self, names: Sequence[str], chosen: str) -> None:
        """Along the bottom right, with the key for each."""
        height = 0.95 * TEXT * self.unit
        for number, (name, (low, high)) in enumerate(_tabs(self.size, names).items(), start=2):
            self.box(low, high, BANNERS[Tone.PLAIN] if name == chosen else SHADE)
            words = f"F{number}  {name}" if number < 8 else name
            middle, room = ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2), high[0] - low[0]
            ink = WHITE if name == chosen else DIM
            self.label(words, middle, fitted(words, height, 0.9 * room), ink)


def view_tab_at(size: Size, names: Sequence[str], at: Pixel) -> str | None:
    for name, (low, high) in _tabs(size, names).items():
        if low[0] <= at[0] <= high[0] and low[1] <= at[1] <= high[1]:
            return name
    return None


def _tabs(size: Size, names: Sequence[str]) -> dict[str, tuple[Pixel, Pixel]]:
    unit, tabs = unit_of(size), {}
    for index, name in enumerate(names if len(names) > 1 else ()):
        left = size[0] - (MARGIN + (len(names) - index) * (TAB[0] + 4) - 4) * unit
        tabs[name] = (left, 4 * unit), (left + TAB[0] * unit, (4 + TAB[1]) * unit)
    return tabs
