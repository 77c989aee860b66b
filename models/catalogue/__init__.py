"""The descriptions that ship: tools, parts, scenes and presets, each a TOML file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ..compat import tomllib

CATALOGUE = Path(__file__).parent


@cache
def shipped(shelf: str) -> dict[str, Path]:
    """The files in `tools`, `parts`, `scenes` or `presets`, by name."""
    return {path.stem: path for path in sorted((CATALOGUE / shelf).glob("*.toml"))}


@cache
def shipped_keys(shelf: str, name: str) -> Mapping[str, Any]:
    """The table of one of the `tools` or the `parts`."""
    tree = tomllib.loads(shipped(shelf)[name].read_text(encoding="utf-8"))
    return dict(tree.get(shelf, tree)[name])
