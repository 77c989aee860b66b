"""The typeface, and lines in any script, which are drawn whole in whatever fonts have them."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout, truetype

from ...models.fonts import fonts_with, letters_in
from ...models.text import visible

# The typeface is one that Matplotlib ships. Importing Matplotlib would slow the start.
_MATPLOTLIB = Path(getattr(find_spec("matplotlib"), "origin", "")).parent
USUAL_FONT = str(_MATPLOTLIB / "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf")
EM = 52  # pixels
_BOLD = 700
_RIGHT_TO_LEFT = {"R", "AL"}


def line_width(text: str) -> float:
    """In pixels."""
    return sum(font.getlength(run) for run, font in _runs(text))


def line_picture(text: str, size: tuple[int, int], pen: tuple[float, float]) -> Image.Image:
    """`pen` is where the baseline begins."""
    image, (x, y) = Image.new("L", size), pen
    for run, font in _runs(text):
        ImageDraw.Draw(image).text((x, y), run, 255, font, "ls")
        x += font.getlength(run)
    return image


def as_seen(text: str) -> str:
    """The text from left to right, with Arabic letters joined. Pillow does this only within one
    font, and only where FriBiDi is installed, which it isn't on Windows."""
    if not _reads_leftward(text):
        return text
    from arabic_reshaper import ArabicReshaper
    from bidi.algorithm import get_display  # unlike `bidi.get_display`, it mirrors brackets

    assigned = "".join(each if unicodedata.bidirectional(each) else "?" for each in text)
    return str(get_display(ArabicReshaper({"delete_harakat": False}).reshape(assigned)))


@lru_cache(maxsize=512)
def _runs(text: str) -> tuple[tuple[str, FreeTypeFont], ...]:
    """Each word and what lies between, from left to right, with its font."""
    pieces = _pieces(as_seen(visible(text)))
    return tuple((run, _open(file, _reads_leftward(run))) for run, file in pieces)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """A word keeps to one font file, if any has all of it."""
    for _, group in groupby(text, key=lambda each: unicodedata.category(each)[0] in "LMNC"):
        word = "".join(group)
        if file := _file_with(word):
            yield word, file
        else:
            yield from ((letter, _file_with(letter) or USUAL_FONT) for letter in word)


def _file_with(word: str) -> str | None:
    letters = "".join(each for each in word if unicodedata.category(each) != "Cf")  # not joiners
    if set(map(ord, letters)) <= letters_in(USUAL_FONT):
        return USUAL_FONT
    return next((font.fname for font in fonts_with(letters, _BOLD)), None)


@cache
def _open(file: str, in_order: bool) -> FreeTypeFont:
    """Pillow's own shaping, which Indic scripts need, would turn round what is `in_order`."""
    return truetype(file, EM, layout_engine=Layout.BASIC if in_order else None)


def _reads_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(each) in _RIGHT_TO_LEFT for each in text)
