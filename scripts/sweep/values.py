"""Reading `KEY=VALUES` from the command line."""

import re
from collections.abc import Iterable

import numpy as np

from ...models.config.documents import read_value, shorten
from ...models.errors import InputError

MOST_COMBINATIONS = 1000
_ITEM = re.compile(r"""(?:\[[^\[\]]*\]|\{[^{}]*\}|"[^"]*"|[^,])+""")
_END = re.compile(r"([+-]?(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})(?:e[+-]?\d\d?)?) *([^\d .].*)?")
_EXAMPLES = "like wheel.lugs=4,5,6 or fastener.friction=0.08:0.2:5"


def read_axes(arguments: Iterable[str]) -> dict[str, list[object]]:
    """Each key's values. Commas part them, and `FIRST:LAST:COUNT` is evenly spaced numbers."""
    axes: dict[str, list[object]] = {}
    for argument in arguments:
        key, _, text = (part.strip() for part in argument.partition("="))
        items = [item.strip() for item in _ITEM.findall(text) if item.strip()]
        try:
            if not (key and items):
                raise ValueError(f"write a key and its values, {_EXAMPLES}")
            if key in axes:
                raise ValueError("this key was given already; put all its values in one list")
            axes[key] = []
            for item in items:
                axes[key] += _spaced(item) if ":" in item else [read_value(item)]
                if len(axes[key]) > MOST_COMBINATIONS:
                    raise ValueError(f"give {MOST_COMBINATIONS} values at most")
        except ValueError as error:
            raise InputError(f"{shorten(argument)}: {error}") from None
    return axes


def _spaced(item: str) -> list[object]:
    *ends, count = (part.strip() for part in item.split(":"))
    matches = [match for end in ends if (match := _END.fullmatch(end))]
    if not (len(ends) == len(matches) == 2 and re.fullmatch("[0-9]{1,9}", count)):
        raise ValueError("write a range as FIRST:LAST:COUNT, like 0.08:0.2:5 or 80Nm:140Nm:4")
    if not 2 <= int(count) <= MOST_COMBINATIONS:
        raise ValueError(f"a range ends with its number of values, from 2 to {MOST_COMBINATIONS}")
    first, last = matches
    if first[2] not in (None, last[2]):
        raise ValueError("give both ends of a range in the same unit")
    numbers = np.linspace(float(first[1]), float(last[1]), int(count))
    return [read_value(f"{number:.6g} {last[2] or ''}") for number in numbers]
