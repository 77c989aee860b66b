"""Which column holds the angle and which the torque, and in what units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.units import ANGLE, TORQUE, Dimension
from .cells import is_number

_WORDS = re.compile(r"[^\W\d_]+|[°˚]")
_BRACKETS = re.compile(r"[(\[{<]([^)\]}>]*)[)\]}>]")
_NOT_THE_READING = re.compile(
    r"\b(target|set|setting|setpoint|limit|min|max|upper|lower|peak|final|rate|gradient|slope|per"
    r"|speed|velocity|error|unit|units|status|temp|temperature|soll\w*)\b"
)


@dataclass(frozen=True)
class Quantity:
    """One of the two columns. `column` and `unit` are the user's flags for it, if any."""

    name: str
    dimension: Dimension
    called: re.Pattern[str]
    usual_units: str
    column: str | None = None
    unit: str | None = None

    def candidates(self, row: Sequence[str]) -> list[int]:
        """The cells of this row that could head the column. More than one is an ambiguity."""
        if self.column and self.column.isdecimal():
            index = int(self.column) - 1
            return [index] if 0 <= index < len(row) and not is_number(row[index]) else []
        if self.column:
            wanted = _squeezed(self.column)
            exact = [i for i, cell in enumerate(row) if _squeezed(cell) == wanted]
            return exact or [i for i, cell in enumerate(row) if _squeezed(cell).startswith(wanted)]
        found = [i for i, cell in enumerate(row) if self._could_be(cell)]
        plain = [i for i in found if self.called.fullmatch(self._split(row[i])[0])]
        return plain if len(plain) == 1 and not _numbered(row, found) else found

    def unit_in(self, heading: str) -> str | None:
        """The unit that a name or a cell of a units row gives, if it is one of this quantity's."""
        return self._split(heading)[1]

    def _could_be(self, cell: str) -> bool:
        name, unit = self._split(cell)
        if _NOT_THE_READING.search(name) or len(cell) > 80:
            return False
        ratio = any(kind.size_of(word) for word in name.split()[-1:] for kind in (ANGLE, TORQUE))
        return bool(self.called.search(name)) if unit is None else not ratio or "/" not in cell

    def _split(self, cell: str) -> tuple[str, str | None]:
        """The name's words, in small letters, and its unit."""
        cell = cell.replace("Â", "")  # UTF-8 that a spreadsheet once took for Windows-1252
        outside = _WORDS.findall(_BRACKETS.sub(" ", cell).lower())
        for inside in _BRACKETS.findall(cell):
            if self.dimension.size_of(inside):
                return " ".join(outside), inside.strip()
            if re.search(r"\d", inside) and re.search(r"[^\W\d]|°", inside):
                return " ".join(outside), None  # a scaled unit, such as 0.1 Nm
        words = _WORDS.findall(re.sub(rf"^({self.called.pattern})", r"\1 ", cell.strip().lower()))
        for start in range(max(0, len(words) - 3), len(words)):
            if self.dimension.size_of(unit := "".join(words[start:])):
                return " ".join(words[:start]), unit
        return " ".join(words), None


def angle_quantity(column: str | None, unit: str | None) -> Quantity:
    called = r"angle|(?:dreh)?winkel|rotation|[aáâ]ngulo|angolo|hoek|theta|角度|\bang\b"
    return Quantity("angle", ANGLE, re.compile(called), "deg or rad", column, unit)


def torque_quantity(column: str | None, unit: str | None) -> Quantity:
    called = r"torque|(?:dreh)?moment|couple|coppia|koppel|扭矩|\b(?:par|torq|trq)\b"
    return Quantity("torque", TORQUE, re.compile(called), "Nm or lbf-ft", column, unit)


def _squeezed(text: str) -> str:
    return "".join(text.lower().split()).strip("#\"'")


def _numbered(row: Sequence[str], found: Sequence[int]) -> bool:
    """`Torque` beside `Torque 2` is two channels, where beside `Thread torque` it is the total."""
    return len(found) > 1 and any(re.search(r"\d", row[index]) for index in found)
