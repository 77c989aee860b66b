"""Glyphs, packed into one picture, and the measuring of text. Sizes are in heights of a numeral."""

import math
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from .shaping import EM, USUAL_FONT, line_picture, line_width

ATLAS_SIZE = (1024, 4096)
CHARACTERS = "".join(map(chr, [*range(32, 127), *range(161, 256)])) + "−–—‘’“”…•←↑→↓≤≥≈✓✗⋅μ"
STRIP_HEIGHT, STRIP_BASELINE = 96, 66  # pixels
STRIP_MARGIN = 8  # at each end, for strokes that overhang
_MARGIN = 7
_PATCH = 48

Box = tuple[float, float, float, float]  # left, bottom, right, top


class Glyph(NamedTuple):
    """A character's or a whole line's width and outline, and its place in the atlas."""

    advance: float
    box: Box
    uv: Box


class Atlas:
    """The common characters, and below them strips that hold the latest lines in other scripts.

    `bar` is a stripe across the middle third of its cell, from which lines get soft edges.
    `numeral` is a numeral's height in pixels. `version` rises whenever the image changes, and
    `reused` whenever a strip is given to another line.
    """

    def __init__(self) -> None:
        face, (wide, tall) = font(EM), ATLAS_SIZE
        self.image, self.version, self.reused = Image.new("L", ATLAS_SIZE), 0, 0
        self.numeral = -face.getbbox("1", anchor="ls")[1]
        pen, middle = ImageDraw.Draw(self.image), _PATCH / 3 / wide
        pen.rectangle((0, _PATCH // 3, _PATCH - 1, 2 * _PATCH // 3 - 1), fill=255)
        self.bar: Box = (middle, _PATCH / tall, middle, 0.0)
        self.glyphs, x, y, row_end = dict[str, Glyph](), _PATCH + _MARGIN, 0, _PATCH
        for character in CHARACTERS:
            left, top, right, low = map(int, face.getbbox(character, anchor="ls"))
            left, top, right, low = left - _MARGIN, top - _MARGIN, right + _MARGIN, low + _MARGIN
            if x + right - left > wide:
                x, y = 0, row_end
            pen.text((x - left, y - top), character, fill=255, font=face, anchor="ls")
            end, foot, box = x + right - left, y + low - top, (left, -low, right, -top)
            self.glyphs[character] = self._glyph(face.getlength(character), box, (x, foot, end, y))
            x, row_end = end, max(row_end, foot)
        self.free_rows = list(range(tall - STRIP_HEIGHT, row_end, -STRIP_HEIGHT))
        self._strips: dict[str, tuple[int, Glyph]] = {}  # each with its top

    def spell(self, text: str) -> list[Glyph]:
        """A glyph for each character or, if it lacks any, one for the whole line."""
        try:
            return [self.glyphs[character] for character in text]
        except KeyError:
            strip = self._strips.pop(text) if text in self._strips else self._new_strip(text)
            self._strips[text] = strip
            return [strip[1]]

    def _new_strip(self, text: str) -> tuple[int, Glyph]:
        """When none is free, it takes the one that was used longest ago."""
        if not self.free_rows:
            self.free_rows.append(self._strips.pop(next(iter(self._strips)))[0])
            self.reused += 1
        wide, top, advance = ATLAS_SIZE[0], self.free_rows.pop(), line_width(text)
        width, foot = math.ceil(advance) + 2 * STRIP_MARGIN, top + STRIP_HEIGHT
        drawn = line_picture(text, (width, STRIP_HEIGHT), (STRIP_MARGIN, STRIP_BASELINE))
        self.image.paste(0, (0, top, wide, foot))
        self.image.paste(drawn.resize((min(width, wide), STRIP_HEIGHT)), (0, top))
        self.version += 1
        box = (-STRIP_MARGIN, STRIP_BASELINE - STRIP_HEIGHT, width - STRIP_MARGIN, STRIP_BASELINE)
        return top, self._glyph(advance, box, (0, foot, min(width, wide), top))

    def _glyph(self, advance: float, box: Box, place: Box) -> Glyph:
        """From its measures, and its place in the image, all in pixels."""
        left, bottom, right, top = (side / self.numeral for side in box)
        u, v, far_u, far_v = (at / size for at, size in zip(place, 2 * ATLAS_SIZE, strict=True))
        return Glyph(advance / self.numeral, (left, bottom, right, top), (u, v, far_u, far_v))


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(USUAL_FONT, pixels, layout_engine=ImageFont.Layout.BASIC)


atlas = cache(Atlas)


def text_width(text: str, height: float) -> float:
    glyphs = atlas().glyphs
    try:
        return height * sum(glyphs[character].advance for character in text)
    except KeyError:
        return height * line_width(text) / atlas().numeral


def fitted(text: str, height: float, width: float) -> float:
    """The height, or as much less as makes the line no wider than this."""
    return min(height, width / (text_width(text, 1.0) or 1.0))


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
                while cut > 1 and text_width(word[:cut], height) > width:  # letters' widths differ
                    cut = int(0.9 * cut)
                lines.append(word[:cut])
                word = word[cut:]
                size = text_width(word, height)
            line, used = f"{line}{word} ", used + size + space
        lines.append(line.rstrip())
    return lines
