"""From a file to a trace, or to a message that names the cause and the flag that settles it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from ...models.config.documents import shorten
from ...models.errors import InputError
from ...models.fasteners.curve import Floats
from ...models.text import read_text
from ...sim.recording.files import FORMAT
from .cells import CellError, find_separator, is_number, read_numbers, split_rows
from .columns import Quantity, angle_quantity, torque_quantity
from .tables import Table, find_tables
from .tightening import FEWEST_READINGS, pick_tightening

MOST_BYTES = 200_000_000
MOST_LINES = 3_000_000
_DECIMALS = {None: None, "point": ".", ".": ".", "comma": ",", ",": ","}


@dataclass(frozen=True, eq=False)
class Trace:
    """One tightening, with its angles rising and its unloading left out.

    `columns` says which were read, and in what unit. `notes` say what else was done to the file's
    rows. `ran_on` is set if the angle went on after the torque fell away, as when a bolt breaks.
    """

    name: str
    angle_deg: Floats
    torque_nm: Floats
    columns: str = ""
    notes: tuple[str, ...] = ()
    ran_on: bool = False


def read_trace(
    path: str | PathLike[str],
    *,
    angle_column: str | None = None,
    torque_column: str | None = None,
    angle_unit: str | None = None,
    torque_unit: str | None = None,
    decimal: str | None = None,
) -> Trace:
    """The options are those of the command line. Raises InputError rather than guess."""
    angle, torque = (
        angle_quantity(angle_column, angle_unit),
        torque_quantity(torque_column, torque_unit),
    )
    if decimal not in _DECIMALS:
        raise InputError(f"--decimal {decimal}: write point or comma")
    lines = _read_lines(path)
    separator, width = find_separator(lines) or (None, 0)
    if separator is None:
        raise InputError(
            f"{path} has no rows of numbers; a trace has a column of angles and one of torques, "
            "parted by commas, semicolons, tabs, bars or spaces"
        )
    tables = find_tables(lines, separator, width, angle, torque)
    if not tables:
        raise InputError(_no_header(path, lines, separator, angle, torque))
    table = max(tables, key=lambda each: len(each.lines) + len(each.faults))
    notes = _check_rows(path, table, tables)
    above = lines[max(0, table.line - 200) : table.line]
    del lines
    (angle_size, angle_read), (torque_size, torque_read) = (
        _column_unit(path, table, index, quantity, above, notes)
        for index, quantity in enumerate((angle, torque))
    )
    cells, count = table.cells[0] + table.cells[1], len(table.lines)
    try:
        values = read_numbers(cells, separator, _DECIMALS[decimal])
    except CellError as error:
        line = table.lines[error.index % count]
        raise InputError(f'{path}, line {line}: "{shorten(cells[error.index])}" {error}') from None
    columns = f"{angle_read} and {torque_read}"
    try:
        picked = pick_tightening(
            np.degrees(values[:count] * angle_size), values[count:] * torque_size
        )
    except ValueError as error:
        raise InputError(f"{path}: reading {columns}, {error}") from None
    notes += picked.notes
    return Trace(
        Path(path).name, picked.angles, picked.torques, columns, tuple(notes), picked.ran_on
    )


def _read_lines(path: str | PathLike[str]) -> list[str]:
    text = read_text(path, "a CSV or text file", MOST_BYTES)
    if not text.strip():
        raise InputError(f"{path} is empty; give a table with columns of angle and torque")
    if FORMAT in text[:100]:
        raise InputError(
            f"{path} is a recording, not a measured trace; `plot` draws it, and with --format csv "
            "makes a table of it"
        )
    if text.count("\n") > MOST_LINES:
        raise InputError(f"{path} is too long: a trace may have {MOST_LINES:,} lines at most")
    return text.split("\n")


def _no_header(
    path: object, lines: Sequence[str], separator: str, angle: Quantity, torque: Quantity
) -> str:
    rows = list(split_rows(lines[:2000], separator))
    first = next((n for n, row in enumerate(rows) if sum(map(bool, map(is_number, row))) > 1), 0)
    worded = [n for n in range(first) if sum(bool(cell.strip()) for cell in rows[n]) > 1]
    if not worded:
        return (
            f"{path} has no header above its numbers; give --angle-column and --torque-column as "
            "numbers from 1, with --angle-unit and --torque-unit"
        )
    line = max(worded[-3:], key=lambda n: sum(len(q.candidates(rows[n])) for q in (angle, torque)))
    lacking = [each for each in (angle, torque) if not each.candidates(rows[line])]
    wanted = " or ".join(f'"{q.column}"' if q.column else f"the {q.name}" for q in lacking)
    flags = " and ".join(f"--{each.name}-column" for each in lacking or (angle, torque))
    return (
        f"{path}, line {line + 1}: no column is {wanted or 'the angle alone'}; the columns are "
        f"{_listed(rows[line], range(len(rows[line])))}. Give {flags}, by name or by number"
    )


def _listed(names: Sequence[str], indices: Sequence[int]) -> str:
    return ", ".join(f'{i + 1} "{shorten(names[i].strip())}"' for i in indices[:30])


def _check_rows(path: object, table: Table, tables: Sequence[Table]) -> list[str]:
    """A bad row among the readings is an error. After them, it is a footer or a cut."""
    last = table.lines[-1] if table.lines else 0
    if table.faults:
        line, reason = table.faults[0]
        if line < last or len(table.faults) > min(20, len(table.lines) // 2):
            raise InputError(f"{path}, line {line}: {shorten(reason)}; correct or delete the row")
    if len(table.lines) < FEWEST_READINGS:
        columns = " and ".join(str(column + 1) for column in table.columns)
        raise InputError(
            f"{path} has {len(table.lines)} rows with numbers in both of columns {columns}; "
            f"a trace needs at least {FEWEST_READINGS}"
        )
    notes = []
    if gaps := [line for line in table.gaps if line < last]:
        notes.append(f"rows with no reading were left out: {len(gaps)}, from line {gaps[0]}")
    if table.faults:
        notes.append(f"the rows from line {table.faults[0][0]} are not readings, and were left out")
    if sum(len(each.lines) >= FEWEST_READINGS for each in tables) > 1:
        notes.append(f"the file has several tables; the longest, at line {table.line}, was used")
    return notes


def _column_unit(
    path: object, table: Table, index: int, kind: Quantity, above: Sequence[str], notes: list[str]
) -> tuple[float, str]:
    """The size of a column's unit in SI, and a description of the column."""
    where = f"{path}, line {table.line}" if table.line else str(path)
    candidates, size_of = table.candidates[index], kind.dimension.size_of
    if len(candidates) > 1:
        listed = _listed(table.names, candidates)
        raise InputError(f"{where}: the {kind.name} could be {listed}; give --{kind.name}-column")
    column = candidates[0]
    headings = [row[column] for row in (table.names, *table.unit_rows) if column < len(row)]
    name = f'"{headings[0]}"' if headings else f"column {column + 1}"
    units = [unit for heading in headings if (unit := kind.unit_in(heading))]
    if not units and len(headings) < 2 and not re.search(r"[(\[]", name):  # "Torque unit: Nm"
        stated = (line for line in above if re.search(rf"{kind.name}.units?\W", line, re.I))
        units = [unit for line in stated if (unit := kind.unit_in(line))]
    flag = f"--{kind.name}-unit"
    if kind.unit is not None:
        if not size_of(kind.unit):
            raise InputError(f"{flag} {kind.unit}: write a unit such as {kind.usual_units}")
        if any(size_of(unit) != size_of(kind.unit) for unit in units):
            notes.append(f"{flag} {kind.unit} overrides the file's {units[0]}")
        units = [kind.unit]
    if len({size_of(unit) for unit in units}) != 1:
        cause = f"is in both {' and '.join(units)}" if units else "has no unit that is known"
        raise InputError(f"{where}: {name} {cause}; give {flag}, such as {kind.usual_units}")
    shown = {"nm": "Nm"}.get(units[0], units[0])
    return size_of(units[0]) or 1.0, f"{name} as {kind.name} in {shown}"
