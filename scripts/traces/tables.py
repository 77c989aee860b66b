"""Finding the table of readings among whatever else a file holds."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field

from .cells import SPACES, is_number, split_heading, split_rows
from .columns import Quantity

_MISSING = re.compile(r"\s*(|-+|[–—?.]|nan|#?n/?a|n\.a\.|null|none)\s*", re.IGNORECASE).fullmatch
_SUMMARY = re.compile(r"\s*(total|sum|mean|av[eg]|median|max|min|peak|st\w*dev)", re.I).match
_MOST_OTHER_LINES = 20_000  # past this, the file is no table of readings


@dataclass
class Table:
    """The rows under one header. Pairs are (angle, torque); lines count from 1.

    `faults` are rows that should be readings and aren't. `gaps` are rows with a value missing.
    """

    line: int
    names: list[str]
    candidates: tuple[list[int], list[int]]
    unit_rows: list[list[str]] = field(default_factory=list)
    cells: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    lines: "array[int]" = field(default_factory=lambda: array("l"))
    gaps: list[int] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)

    @property
    def columns(self) -> tuple[int, int]:
        return self.candidates[0][0], self.candidates[1][0]


def find_tables(
    lines: Sequence[str], separator: str, width: int, angle: Quantity, torque: Quantity
) -> list[Table]:
    """Every table with both columns. `width` is the usual number of cells in a row of data."""
    tables: list[Table] = []
    table, a, t, others = None, 0, 0, 0
    if all((each.column or "").isdecimal() for each in (angle, torque)):  # no header is needed
        a, t = (int(each.column or 0) - 1 for each in (angle, torque))
        tables.append(table := Table(0, [], ([a], [t])))
    needed = max(a, t)
    for number, row in enumerate(split_rows(lines, separator), start=1):
        if table and len(row) > needed and is_number(row[a]) and is_number(row[t]):
            if a and t and _SUMMARY(row[0]):
                table.faults.append((number, f'"{row[0].strip()}" is a summary, not a reading'))
            elif len(row) != len(table.names) and (fault := _misfit(row, table, separator, width)):
                table.faults.append((number, fault))
            else:
                table.cells[0].append(row[a])
                table.cells[1].append(row[t])
                table.lines.append(number)
            continue
        if not any(cell.strip() for cell in row):
            continue
        if table and _is_gap(row, table):
            table.gaps.append(number)
            continue
        if (others := others + 1) > _MOST_OTHER_LINES:
            break
        if separator == SPACES:
            row = split_heading(lines[number - 1], width)
        found = _read_words(number, [cell.strip() for cell in row], table, angle, torque)
        if found is not table and found:
            tables.append(table := found)
            (a, t), needed = table.columns, max(table.columns)
    if table and others > _MOST_OTHER_LINES:
        table.lines.append(len(lines))  # so that the faults count as being inside it
    return tables


def _read_words(
    number: int, row: list[str], table: Table | None, angle: Quantity, torque: Quantity
) -> Table | None:
    """Deals with a row that isn't a reading, and returns the table that the next row is in."""
    own = [row[column] for column in table.columns if column < len(row)] if table else []
    if table and (row == table.names or row in table.unit_rows):  # repeated on each page
        return table
    has_numbers = any(map(is_number, own))
    angles, torques = angle.candidates(row), torque.candidates(row)
    heads = bool(angles and torques) and angles[0] != torques[0] and not has_numbers
    if table and table.names and not table.lines and len(own) == 2 and not has_numbers:
        only_units = len(own[0]) <= 10 and not angle.called.search(own[0].lower())
        if len(table.unit_rows) < 3 and (only_units or not heads) and number <= table.line + 6:
            table.unit_rows.append(row)
            return table
    if heads:
        return Table(number, row, (angles, torques))
    if table and has_numbers and not row[0].startswith(("#", "//")):
        odd = next((cell for cell in own if not is_number(cell)), None)
        reason = "it has too few cells" if odd is None else f'"{odd}" is not a number'
        table.faults.append((number, reason))
    elif table and table.lines:
        table.gaps.append(number)
    return table


def _is_gap(row: list[str], table: Table) -> bool:
    own = [row[column] for column in table.columns if column < len(row)]
    readable = all(is_number(cell) or _MISSING(cell) for cell in own)
    return len(own) == 2 and readable and any(map(is_number, row))


def _misfit(row: list[str], table: Table, separator: str, width: int) -> str | None:
    """Why a row with more or fewer cells than its header can't be trusted, if it can't."""
    expected = len(table.names) or width
    if len(row) > expected and any(map(is_number, row[expected:])):
        hint = " (a number with a comma in it needs quotes)" if separator == "," else ""
    elif len(row) < expected and separator == SPACES:
        hint = " (names with spaces in them need quotes)"
    else:
        return None
    return f"it has {len(row)} cells, where the table has {expected} columns{hint}"
