"""Finds a font on this machine for letters that the usual typeface lacks."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

from .glyphs import EM, usual_font_file

Font = ImageFont.FreeTypeFont

# Windows' own fonts for the world's scripts; then the families that Linux offers for them.
_FAMILIES = re.compile(
    r"segoeuib?\.|segui(sym|his|emj)|msyh|msjh|yugoth|malgun|nirmala|leelaw?ui|leelawad|ebrima"
    r"|gadugi|mmrtext|himalaya|monbaiti|msyi|simsun|javatext|mvboli"
    r"|notosans|notoseriftibetan|sourcehansans|droidsans|wqy|nanumgothic|lohit|freesans|unifont"
)
_BOLD = re.compile(r"(-bold|bd|uib|nirmalab|gothb|ugib|textb)\.")
_UNWANTED = re.compile(r"italic|oblique|condensed|mono|light|thin|black|medium|semi|extra")
_NOT_A_CHARACTER = "\U0010fffd"


def font_folders() -> list[Path]:
    windows = [(os.environ.get("WINDIR"), "Fonts")]
    windows.append((os.environ.get("LOCALAPPDATA"), "Microsoft/Windows/Fonts"))
    linux = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
    folders = [Path(root, folder) for root, folder in windows if root]
    return folders + [Path(os.path.expanduser(each)) for each in linux]  # noqa: PTH111, never raises


def font_for(text: str) -> Font | None:
    """The first that has all of its letters."""
    letters = {each for each in text if unicodedata.category(each) != "Cf"}  # joiners draw nothing
    return next((font for font in fonts() if all(has(font, each) for each in letters)), None)


def fonts() -> Iterator[Font]:
    """The usual typeface, and then the machine's, bold ones first. Each is opened when needed."""
    yield _open(usual_font_file()) or _last_resort()
    yield from filter(None, map(_open, _installed()))


@lru_cache(maxsize=1 << 16)
def has(font: Font, letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""
    plain = _unshaped(font)
    return _ink(plain, letter) != _box(plain)


@cache
def _installed() -> list[Path]:
    files = (path for folder in font_folders() for path in folder.rglob("*.[tToO][tT][fFcC]"))
    names = {path: path.name.lower() for path in files}
    wanted = [
        p for p, name in names.items() if _FAMILIES.match(name) and not _UNWANTED.search(name)
    ]
    return sorted(wanted, key=lambda path: (not _BOLD.search(names[path]), names[path]))


@cache
def _open(path: Path | None) -> Font | None:
    try:
        return ImageFont.truetype(path, EM) if path else None
    except OSError:  # it is damaged, or has pictures of one size in place of outlines
        return None


@cache
def _last_resort() -> Font:
    font = ImageFont.load_default(EM)
    assert isinstance(font, Font)
    return font


@cache
def _unshaped(font: Font) -> Font:
    """Shaping would give a lone accent a dotted circle to stand on, and hide that it is missing."""
    if font.layout_engine == ImageFont.Layout.BASIC:
        return font
    return font.font_variant(layout_engine=ImageFont.Layout.BASIC)


@cache
def _box(font: Font) -> tuple[float, bytes]:
    return _ink(font, _NOT_A_CHARACTER)


def _ink(font: Font, letter: str) -> tuple[float, bytes]:
    return font.getlength(letter), bytes(font.getmask(letter))
