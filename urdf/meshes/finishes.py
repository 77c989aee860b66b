"""What surfaces are made of. Colours are linear reflectances."""

from enum import IntEnum
from typing import NamedTuple

Colour = tuple[float, float, float]


class Pattern(IntEnum):
    """A repeating tile of shading and relief, for detail too fine for triangles."""

    NONE = 0
    KNURL = 1
    TREAD = 2
    WOOD = 3
    CONCRETE = 4
    BLOCKS = 5
    PEGBOARD = 6
    RIBS = 7
    WEAVE = 8


class Finish(NamedTuple):
    """A pattern's `tile` is its size in metres. `around` tiles wrap a turned shape; with none, the
    pattern is laid flat on each face."""

    colour: Colour
    roughness: float = 0.8
    metal: float = 0.0
    glow: float = 0.0
    pattern: Pattern = Pattern.NONE
    tile: float = 1.0
    around: int = 0


CHROME = Finish((0.88, 0.9, 0.93), 0.08, 1.0)
SATIN = Finish((0.74, 0.75, 0.77), 0.5, 0.55)
ENGRAVED = Finish((0.74, 0.75, 0.77), 0.5, 0.5, 0.2)  # bright enough to read in any shadow
STEEL = Finish((0.55, 0.55, 0.56), 0.35, 1.0)
ZINC = Finish((0.7, 0.7, 0.68), 0.25, 1.0)
BLACK_OXIDE = Finish((0.07, 0.07, 0.08), 0.3, 0.9)
BLACK_GLOSS = Finish((0.008, 0.009, 0.012), 0.15)
BORE = Finish((0.16, 0.16, 0.17), 0.5, 1.0)
FRACTURE = Finish((0.42, 0.4, 0.38), 0.9, 0.2)
ALLOY = Finish((0.72, 0.73, 0.75), 0.33, 0.8)
ANTHRACITE = Finish((0.1, 0.108, 0.125), 0.3, 0.45)  # dark, so that chrome stands out against it
GUNMETAL = Finish((0.045, 0.048, 0.055), 0.35, 0.5)
CAST_IRON = Finish((0.05, 0.047, 0.045), 0.7, 0.3)
RUBBER = Finish((0.012, 0.012, 0.013), 0.5)
HOLE = Finish((0.004, 0.004, 0.004), 1.0)
RED_PAINT = Finish((0.42, 0.015, 0.012), 0.3)
BLUE_PAINT = Finish((0.02, 0.07, 0.2), 0.4)
DARK_PAINT = Finish((0.028, 0.032, 0.038), 0.5)
GREY_PAINT = Finish((0.2, 0.21, 0.23), 0.5)
WHITE_PAINT = Finish((0.8, 0.8, 0.77), 0.6)
DIAL_PAINT = Finish((0.85, 0.85, 0.8), 0.7, glow=0.35)
NEEDLE_PAINT = Finish((0.55, 0.005, 0.005), 0.6, glow=0.3)
WOOD = Finish((0.46, 0.28, 0.13), 0.55, pattern=Pattern.WOOD, tile=0.5)
MACHINED = Finish((0.6, 0.6, 0.6), 0.45, 0.6)
FORGED = Finish((0.2, 0.19, 0.18), 0.55, 0.5)
CAST_ALUMINIUM = Finish((0.5, 0.51, 0.52), 0.65, 0.3)
CHASSIS_PAINT = Finish((0.025, 0.028, 0.033), 0.3, 0.1)
SAFETY_YELLOW = Finish((0.75, 0.5, 0.01), 0.5)
