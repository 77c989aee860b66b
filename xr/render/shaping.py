"""Lines in any script, drawn whole, for text that the atlas's separate glyphs can't spell."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from .fonts import Font, font_for, fonts
from .glyphs import STRIP_BASELINE, STRIP_HEIGHT, atlas, text_width
from .sheet import Ink, Point, Sheet

_MARGIN = 8  # pixels at each end, for strokes that overhang
_FORMS = {
    (False, False): "ISOLATED",
    (False, True): "INITIAL",
    (True, True): "MEDIAL",
    (True, False): "FINAL",
}
_MIRRORED = str.maketrans("()[]<>«»", ")(][><»«")


class TextRun(NamedTuple):
    """A stretch of a line in one font and one direction."""

    text: str
    font: Font
    right_to_left: bool

    @property
    def direction(self) -> str | None:
        """For Pillow, which takes one only where it can shape text."""
        if self.font.layout_engine == ImageFont.Layout.BASIC:
            return None
        return "rtl" if self.right_to_left else "ltr"

    @property
    def width(self) -> float:
        return self.font.getlength(self.text, direction=self.direction)


def line_width(text: str, height: float) -> float:
    if _in_atlas(text):
        return text_width(text, height)
    return height * sum(run.width for run in runs(text)) / atlas().numeral


def print_line(sheet: Sheet, text: str, at: Point, height: float, ink: Ink) -> None:
    """As `Sheet.text` does. The atlas holds only the latest few such lines, so it suits the board,
    and not lettering that is printed once."""
    if _in_atlas(text):
        sheet.text(text, at, height, ink)
        return
    picture, scale, (x, y) = line_picture(text), height / atlas().numeral, at
    low = (x - scale * _MARGIN, y - scale * (STRIP_HEIGHT - STRIP_BASELINE))
    size = (scale * picture.width, scale * STRIP_HEIGHT)
    sheet.picture(low, size, atlas().strip(text, picture), ink)


def line_picture(text: str) -> Image.Image:
    width = sum(run.width for run in runs(text))
    picture, x = Image.new("L", (math.ceil(width) + 2 * _MARGIN, STRIP_HEIGHT)), float(_MARGIN)
    for run in runs(text):
        at = (x, STRIP_BASELINE)
        ImageDraw.Draw(picture).text(at, run.text, 255, run.font, "ls", direction=run.direction)
        x += run.width
    return picture


@lru_cache(maxsize=512)
def runs(text: str) -> tuple[TextRun, ...]:
    """From left to right, as they are seen. The line's first letter gives it its direction."""
    pieces = list(_pieces(text))
    ways = [_direction(piece) for piece, _ in pieces]
    base = next((way for way in ways if way is not None), False)
    placed = []
    for index, (piece, font) in enumerate(pieces):
        before = next((way for way in reversed(ways[: index + 1]) if way is not None), base)
        after = next((way for way in ways[index:] if way is not None), base)
        is_number = ways[index] is None and piece[0].isdigit()
        placed.append(TextRun(piece, font, before if before == after or is_number else base))
    ordered: list[TextRun] = []
    for way, stretch in groupby(placed, key=lambda run: run.right_to_left):
        by_font = groupby(stretch, key=lambda run: run.font)
        joined = [TextRun("".join(run.text for run in same), font, way) for font, same in by_font]
        ordered += joined if way == base else reversed(joined)
    return tuple(map(as_drawn, reversed(ordered) if base else ordered))


def _in_atlas(text: str) -> bool:
    return all(character in atlas().glyphs for character in text)


def _pieces(text: str) -> Iterator[tuple[str, Font]]:
    """Words and what lies between them. A word keeps to one font if any has all of it."""
    usual = next(fonts())
    for _, group in groupby(text, key=lambda each: unicodedata.category(each)[0] in "LMNC"):
        word = "".join(group)
        if font := font_for(word):
            yield word, font
        else:
            yield from ((letter, font_for(letter) or usual) for letter in word)


def _direction(text: str) -> bool | None:
    """True for right to left, and None if it has no letter."""
    kinds = (unicodedata.bidirectional(character) for character in text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), None)


def as_drawn(run: TextRun) -> TextRun:
    """Pillow shapes text only if FriBiDi is installed, and Windows lacks it. Without it, Arabic is
    joined and a right-to-left run is turned round here."""
    if run.direction or not run.right_to_left:
        return run
    bare = "".join(each for each in run.text if not unicodedata.combining(each))
    letters_and_numbers = re.findall(r"\d+|.", _joined(bare).translate(_MIRRORED))
    return run._replace(text="".join(reversed(letters_and_numbers)))


def _joined(text: str) -> str:
    """Each Arabic letter in the form that its neighbours call for."""
    padded, letters = f" {text} ", []
    for before, letter, after in zip(padded, text, padded[2:], strict=False):
        joins = bool(_form(before, "INITIAL") and _form(letter, "FINAL"))
        leads = bool(_form(letter, "INITIAL") and _form(after, "FINAL"))
        letters.append(_form(letter, _FORMS[joins, leads]) or letter)
    return "".join(letters)


def _form(letter: str, form: str) -> str | None:
    try:
        return unicodedata.lookup(f"{unicodedata.name(letter)} {form} FORM")
    except (KeyError, ValueError):
        return None
