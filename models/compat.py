"""What the standard library gained in Python 3.11, for Python 3.10 too."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

if sys.version_info >= (3, 11):
    from enum import StrEnum
    from typing import Self, dataclass_transform

    import tomllib
else:
    import tomli as tomllib
    from typing_extensions import Self, dataclass_transform

    class StrEnum(str, Enum):
        """An enumeration whose members are strings, and print as their values."""

        def __str__(self) -> str:
            return str(self.value)

        @staticmethod
        def _generate_next_value_(name: str, *_: object) -> str:
            return name.lower()


@contextmanager
def ignoring(category: type[Warning]) -> Iterator[None]:
    """`warnings.catch_warnings(action="ignore", category=category)`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", category)
        yield


__all__ = ["Self", "StrEnum", "dataclass_transform", "ignoring", "tomllib"]
