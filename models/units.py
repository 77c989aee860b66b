"""Quantities as people write them, read into SI and radians."""

import math
import re
from dataclasses import dataclass

INCH = 0.0254
LBF = 4.4482216152605
LBF_FT = LBF * 12 * INCH
DEGREE = math.pi / 180

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_QUANTITY = re.compile(
    rf"(?:(?:(?P<whole>\d+)[ -])?(?P<top>\d+)/(?P<bottom>[1-9]\d*)|(?P<number>{_NUMBER}))"
    r"\s*(?P<unit>[^\d,]*)"
)


@dataclass(frozen=True, eq=False)
class Dimension:
    """A kind of quantity: the unit of a bare number, the SI unit, and each spelling's size."""

    name: str
    bare: str
    si: str
    sizes: dict[str, float]

    def size_of(self, unit: str) -> float | None:
        return self.sizes.get(re.sub(r"[\s·⋅*.\-_]", "", unit.lower()))

    def parse(self, given: object) -> float:
        """A bare number or a string with its unit, in SI. Raises ValueError with what would do."""
        value = math.nan
        if isinstance(given, int | float) and not isinstance(given, bool):
            value = given * (self.size_of(self.bare) or 1.0)
        elif isinstance(given, str) and (match := _QUANTITY.fullmatch(given.strip().lower())):
            size = self.size_of(match["unit"] or self.bare) or math.nan
            if match["number"]:
                value = float(match["number"]) * size
            else:
                value = (int(match["whole"] or 0) + int(match["top"]) / int(match["bottom"])) * size
        if not math.isfinite(value):
            raise ValueError(
                f'write {self.name} as a number in {self.bare}, or with its unit, like "10 {self.bare}"'
            )
        return value

    def show(self, value: float) -> str:
        """For people: in the bare unit, to six figures."""
        return f"{value / (self.size_of(self.bare) or 1.0):g} {self.bare}"

    def write(self, value: float) -> str:
        """Text that `parse` reads back to the very same float."""
        short = self.show(value)
        return short if self.parse(short) == value else f"{value!r} {self.si}"


TORQUE = Dimension(
    "a torque",
    "Nm",
    "Nm",
    {"nm": 1.0}
    | dict.fromkeys(("lbfft", "ftlbf", "lbft", "ftlb", "ftlbs", "lbsft"), LBF_FT)
    | dict.fromkeys(("lbfin", "inlbf", "lbin", "inlb", "inlbs"), LBF * INCH),
)
LENGTH = Dimension(
    "a length", "mm", "m", {"mm": 1e-3, "cm": 1e-2, "m": 1.0, "in": INCH, "inch": INCH, '"': INCH}
)
ANGLE = Dimension(
    "an angle",
    "deg",
    "rad",
    {"rad": 1.0} | dict.fromkeys(("°", "º", "deg", "degree", "degrees"), DEGREE),
)
TIME = Dimension("a time", "s", "s", {"s": 1.0, "sec": 1.0, "ms": 1e-3})
FORCE = Dimension("a force", "N", "N", {"n": 1.0, "kn": 1e3, "lbf": LBF})
MASS = Dimension("a mass", "kg", "kg", {"kg": 1.0, "g": 1e-3, "lb": 0.45359237})
STIFFNESS = Dimension(
    "a stiffness", "kN/mm", "N/m", {"kn/mm": 1e6, "n/mm": 1e3, "n/m": 1.0, "lbf/in": LBF / INCH}
)
TORQUE_RATE = Dimension(
    "a torque for each angle",
    "Nm/deg",
    "Nm/rad",
    {
        f"{torque}/{angle}": top / bottom
        for torque, top in TORQUE.sizes.items()
        for angle, bottom in ANGLE.sizes.items()
    },
)
