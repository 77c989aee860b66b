"""Strength grades: the property classes of ISO 898-1, and the grades of SAE J429."""

import re

_YIELD_MPA = {
    "4.6": 240,
    "4.8": 340,
    "5.6": 300,
    "5.8": 420,
    "6.8": 480,
    "8.8": 640,
    "9.8": 720,
    "10.9": 940,
    "12.9": 1100,
    "5": 634,
    "8": 896,
}


def read_grade(given: object) -> str:
    """The grade's plain name, from `10.9`, `"10,9"` or `"SAE 8"`. Raises ValueError."""
    name = re.sub(r"sae|grade|class|\s", "", str(given).lower()).replace(",", ".")
    name = name.removesuffix(".0")
    if name not in _YIELD_MPA:
        metric = ", ".join(grade for grade in _YIELD_MPA if "." in grade)
        raise ValueError(f"the grades are {metric}, and SAE 5 and 8")
    return name


def yield_strength(grade: str, diameter: float) -> float:
    """The least that the standard allows, in pascals."""
    return 1e6 * (660 if grade == "8.8" and diameter > 0.0161 else _YIELD_MPA[grade])
