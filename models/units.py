"""Quantities as people write them, read into SI and radians."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

from .errors import InputError

INCH = 0.0254
LBF = 4.4482216152605
LBF_FT = LBF * 12 * INCH
DEGREE = math.pi / 180

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_QUANTITY = re.compile(
    rf"(?:(?:(?P<whole>\d+)[ -])?(?P<top>\d+)/(?P<bottom>[1-9]\d*)|(?P<number>{_NUMBER}))"
    r"\s*(?P<unit>[^\d,]*)"
)
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "”": '"', "″": '"', "\xa0": " ", "\u202f": " "}
    | {"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅜": " 3/8", "⅝": " 5/8", "⅞": " 7/8"}
)


@dataclass(frozen=True, eq=False)
class Dimension:
    """A kind of quantity: the unit of a bare number, the SI unit, and each spelling's size.

    `others` is the other units that a message offers.
    """

    name: str
    bare: str
    si: str
    sizes: dict[str, float]
    others: str = ""

    def size_of(self, unit: str) -> float | None:
        return self.sizes.get(re.sub(r"[\s·⋅∙•*.\-_]", "", unit.lower()))

    def parse(self, given: object) -> float:
        """A bare number or a string with its unit, in SI. Raises ValueError with what would do."""
        value = math.nan
        text = " ".join(given.translate(_TYPOGRAPHY).split()) if isinstance(given, str) else ""
        with suppress(OverflowError):
            if isinstance(given, Real) and not isinstance(given, bool):
                value = float(given) * (self.size_of(self.bare) or 1.0)
            elif match := _QUANTITY.fullmatch(text.lower()):
                value = _number(match) * (self.size_of(match["unit"] or self.bare) or math.nan)
        if math.isfinite(value):
            return value
        if re.search(r"\d,\d", text):
            raise ValueError("write the number with a decimal point, and with no comma")
        units = f"{self.bare}, {self.others}" if self.others else self.bare
        raise ValueError(
            f"write {self.name} as a number in {self.bare}, or with its unit ({units}), like "
            f'"10 {self.bare}"'
        )

    def show(self, value: float) -> str:
        """For people: in the bare unit, to six figures."""
        return f"{value / (self.size_of(self.bare) or 1.0):g} {self.bare}"

    def write(self, value: float) -> str:
        """Text that `parse` reads back to the very same float."""
        short = self.show(value)
        return short if self.parse(short) == value else f"{value!r} {self.si}"

    def __get_pydantic_core_schema__(self, kind: Any, schema_of: Any) -> Any:
        """Makes `Annotated[float, dimension]` a key that is read and written with its unit."""
        from pydantic_core import core_schema  # `--help` is quicker without it

        writes = core_schema.plain_serializer_function_ser_schema(self.write)
        return core_schema.no_info_before_validator_function(
            self.parse, schema_of(kind), serialization=writes
        )


def _number(match: re.Match[str]) -> float:
    if match["number"]:
        return float(match["number"])
    return int(match["whole"] or 0) + int(match["top"]) / int(match["bottom"])


def _pounds_at(size: float, *levers: str) -> dict[str, float]:
    pairs = [
        (pound, lever) for pound in ("lb", "lbf", "lbs", "pound", "pounds") for lever in levers
    ]
    return {spelling: size for a, b in pairs for spelling in (a + b, b + a)}


TORQUE = Dimension(
    "a torque",
    "Nm",
    "Nm",
    {"knm": 1e3, "danm": 10.0, "dnm": 0.1, "cnm": 0.01, "ncm": 0.01, "mnm": 1e-3, "nmm": 1e-3}
    | dict.fromkeys(("nm", "newtonmetres", "newtonmeters"), 1.0)
    | {"kgfm": 9.80665, "kgm": 9.80665, "kgfcm": 0.0980665, "kgcm": 0.0980665}
    | _pounds_at(LBF_FT, "ft", "foot", "feet")
    | _pounds_at(LBF * INCH, "in", "inch", "inches"),
    "lbf-ft, lbf-in, kgf-m",
)
LENGTH = Dimension(
    "a length",
    "mm",
    "m",
    {"mm": 1e-3, "cm": 1e-2, "m": 1.0} | dict.fromkeys(("in", "inch", "inches", '"'), INCH),
    "cm, m, in",
)
ANGLE = Dimension(
    "an angle",
    "deg",
    "rad",
    dict.fromkeys(("rad", "rads", "radian", "radians"), 1.0)
    | dict.fromkeys(("°", "º", "˚", "deg", "degs", "degree", "degrees"), DEGREE)
    | dict.fromkeys(("turn", "turns", "rev", "revs"), math.tau),
    "rad, turns",
)
TIME = Dimension(
    "a time",
    "s",
    "s",
    dict.fromkeys(("s", "sec", "second", "seconds"), 1.0) | {"ms": 1e-3, "min": 60.0, "h": 3600.0},
    "ms, min, h",
)
FORCE = Dimension(
    "a force", "N", "N", {"n": 1.0, "kn": 1e3, "lbf": LBF, "lb": LBF, "kip": 1000 * LBF}, "kN, lbf"
)
MASS = Dimension("a mass", "kg", "kg", {"kg": 1.0, "g": 1e-3, "lb": 0.45359237}, "g, lb")
STRESS = Dimension(
    "a stress",
    "MPa",
    "Pa",
    {"pa": 1.0, "kpa": 1e3, "mpa": 1e6, "gpa": 1e9, "n/mm²": 1e6, "bar": 1e5}
    | {"psi": LBF / INCH**2, "ksi": 1000 * LBF / INCH**2},
    "GPa, bar, psi, ksi",
)
AREA = Dimension("an area", "mm²", "m²", {"mm²": 1e-6, "cm²": 1e-4, "m²": 1, "in²": INCH**2}, "in²")
SHARE = Dimension("a share", "%", "whole", {"%": 0.01, "percent": 0.01, "whole": 1.0})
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


@dataclass(frozen=True)
class Units:
    """How torque, force, stress and length are shown: each one's name and its size in SI."""

    torque: str
    torque_suffix: str
    torque_size: float
    force: str
    force_size: float
    stress: str
    stress_size: float
    length: str
    length_size: float

    def show_stress(self, stress_mpa: float) -> str:
        stress = stress_mpa * 1e6 / self.stress_size
        return f"{stress:{',.0f' if stress >= 1000 else '.3g'}} {self.stress}"

    def show_length(self, metres: float, *, rounded_up: bool = False) -> str:
        """A least length is `rounded_up`, to a millimetre or to a hundredth of an inch."""
        length, steps = metres / self.length_size, 1 if self.length == "mm" else 100
        length = math.ceil(length * steps) / steps if rounded_up else float(f"{length:.4g}")
        return f"{length:g} {self.length}"

    def show_force(self, force_kn: float) -> str:
        force = force_kn * 1000 / self.force_size
        return f"{force:,.0f} {self.force}" if force >= 1000 else f"{force:.3g} {self.force}"

    def show_per_force(self, nm_per_kn: float) -> str:
        """The torque that a kN of clamp force takes, or a thousand pounds."""
        force, kn = ("kN", 1.0) if self.force == "kN" else (f"1,000 {self.force}", self.force_size)
        return f"{nm_per_kn * kn / self.torque_size:.3g} {self.torque} for each {force}"

    def column(self, key: str) -> tuple[str, float]:
        """For a name such as `torque_nm` or `preload_kn`: that in these units, and their size."""
        if re.search(r"_nm(_|$)", key):
            return key.replace("_nm", f"_{self.torque_suffix}"), self.torque_size
        if re.search(r"_kn(_|$)", key):
            return key.replace("_kn", f"_{self.force.lower()}"), self.force_size / 1000
        return key, 1.0

    def restate(self, note: str) -> str:
        """A note that is worded in Nm and kN, as --json has it. What it quotes stays."""
        shows = {"Nm": self.show, "kN": self.show_force, "Nm for each kN": self.show_per_force}
        figure = r'"[^"]*"|(?<![\w.])(\d+(?:\.\d+)?(?:e[+-]\d+)?) (Nm for each kN|Nm|kN)\b'
        return re.sub(figure, lambda m: shows[m[2]](float(m[1])) if m[2] else m[0], note)

    def show(self, torque_nm: float) -> str:
        return f"{float(f'{torque_nm / self.torque_size:.4g}'):g} {self.torque}"


METRIC = Units("N·m", "nm", 1.0, "kN", 1000.0, "MPa", 1e6, "mm", 1e-3)
IMPERIAL = Units("lbf·ft", "lbf_ft", LBF_FT, "lbf", LBF, "psi", LBF / INCH**2, "in", INCH)


def units_named(name: str) -> Units:
    for units in (METRIC, IMPERIAL):
        if TORQUE.size_of(name) == units.torque_size:
            return units
    raise InputError(f'unit "{name}": write Nm or lbf-ft')
