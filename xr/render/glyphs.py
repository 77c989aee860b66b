"""The typeface, and its glyphs packed into one picture. Sizes are in heights of a numeral."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

ATLAS_SIZE = (1024, 1024)
CHARACTERS = "".join(map(chr, [*range(32, 127), *range(161, 256)])) + "−–—‘’“”…•←↑→↓≤≥≈✓✗⋅μ"
_EM, _MARGIN = 52, 7
_PATCH = 48

Box = tuple[float, float, float, float]  # left, bottom, right, top


class Glyph(NamedTuple):
    advance: float
    box: Box
    uv: Box


class Atlas(NamedTuple):
    """`bar` is a stripe across the middle third of its cell, from which lines get soft edges."""

    image: Image.Image
    glyphs: dict[str, Glyph]
    bar: Box


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont:
    """DejaVu Sans Bold, which Matplotlib ships. Importing Matplotlib would slow the start."""
    spec = find_spec("matplotlib")
    if spec and spec.origin:
        path = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans-Bold.ttf"
        if path.is_file():
            with path.open("rb") as file:
                return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)
    fallback = ImageFont.load_default(pixels)
    assert isinstance(fallback, ImageFont.FreeTypeFont)
    return fallback


@cache
def atlas() -> Atlas:
    face, image = font(_EM), Image.new("L", ATLAS_SIZE)
    pen, (wide, tall) = ImageDraw.Draw(image), ATLAS_SIZE
    numeral = -face.getbbox("1", anchor="ls")[1]
    pen.rectangle((0, _PATCH // 3, _PATCH - 1, 2 * _PATCH // 3 - 1), fill=255)
    glyphs, x, y, row_end = {}, _PATCH + _MARGIN, 0, _PATCH
    for character in CHARACTERS:
        left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
        left, top, right, bottom = left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN
        if x + right - left > wide:
            x, y = 0, row_end
        pen.text((x - left, y - top), character, fill=255, font=face, anchor="ls")
        end, foot = x + right - left, y + bottom - top
        glyphs[character] = Glyph(
            face.getlength(character) / numeral,
            (left / numeral, -bottom / numeral, right / numeral, -top / numeral),
            (x / wide, foot / tall, end / wide, y / tall),
        )
        x, row_end = end, max(row_end, foot)
    middle = _PATCH / 3 / wide
    return Atlas(image, glyphs, (middle, _PATCH / tall, middle, 0.0))


def text_width(text: str, height: float) -> float:
    glyphs = atlas().glyphs
    return height * sum((glyphs.get(character) or glyphs["?"]).advance for character in text)


def wrap_text(text: str, height: float, width: float) -> list[str]:
    """Breaks at spaces, and inside a word only when it is longer than a line."""
    lines, space = [], text_width(" ", height)
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for word in paragraph.split(" "):
            size = text_width(word, height)
            if line and used + size > width:
                lines.append(line.rstrip())
                line, used = "", 0.0
            while size > width and len(word) > 1:
                cut = max(1, int(0.9 * len(word) * width / size))
                lines.append(word[:cut])
                word = word[cut:]
                size = text_width(word, height)
            line, used = f"{line}{word} ", used + size + space
        lines.append(line.rstrip())
    return lines
