"""What every section of the configuration is made of. Quantities are held in SI and radians."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)
from pydantic.fields import FieldInfo

from .. import units
from ..catalogue import shipped, shipped_keys
from ..errors import suggest
from .limits import MOST_ITEMS


class ConflictError(ValueError):
    """Keys that don't go together, likeliest culprit first, named from the table that raises it."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class Section(BaseModel):
    """A table of keys, frozen once it has been checked."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, allow_inf_nan=False
    )

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_write(cls, given: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        kinds = (field.annotation, *get_args(field.annotation))
        values = given if isinstance(given, list | tuple) else (given,)
        if (int in kinds or float in kinds) and any(isinstance(each, bool) for each in values):
            raise ValueError("write a number, not true or false")
        if ... in kinds and isinstance(given, str | int | float):  # a shell eats a list's quotes
            given = [item.strip() for item in str(given).strip("[]").split(",") if item.strip()]
        is_long = isinstance(given, list | tuple) and len(given) > MOST_ITEMS
        if is_long and not isinstance(given[0], dict | BaseModel):
            raise ValueError(f"the list may have {MOST_ITEMS} items at most")
        if not isinstance(given, str):
            return given
        if type(None) in kinds and given.strip().lower() == "none":
            return None
        spelt = _letters(given).replace("anticlockwise", "counterclockwise")
        return next((choice for choice in choices_of(field) if _letters(choice) == spelt), given)

    @field_validator("*")
    @classmethod
    def _within_limits(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        low, high = limits_of(field)
        if low is None or value is None:
            return value
        dimension = dimension_of(field)
        read = dimension.parse if dimension else float
        for each in value if isinstance(value, tuple) else (value,):
            if not read(low) - 1e-12 <= each <= read(high) + 1e-12:  # units round differently
                taken = f" (a bare number is in {dimension.bare})" if dimension else ""
                raise ValueError(f"it must be from {low} to {high}{taken}")
        return value


def with_shipped_keys(shelf: str, given: Any, like: object = "") -> Any:
    """A table of `tools` or `parts`, over the keys of the shipped one that it is `like`."""
    like = given.get("like", like) if isinstance(given, Mapping) else ""
    if not (like and isinstance(like, str)):
        return given
    if like not in shipped(shelf):
        raise ConflictError(f"no such {shelf[:-1]} ships; {suggest(like, shipped(shelf))}", "like")
    return {**shipped_keys(shelf, like), **given}


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


def choices_of(field: FieldInfo) -> list[str]:
    """The words that a key may be, if it is one of a few."""
    kind = field.annotation
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(member.value) for member in kind]
    return list(map(str, get_args(kind))) if get_origin(kind) is Literal else []


def limits_of(field: FieldInfo) -> tuple[Any, Any]:
    extra: Any = field.json_schema_extra
    return tuple(extra["limits"]) if extra else (None, None)


def dimension_of(field: FieldInfo) -> units.Dimension | None:
    """The kind of quantity that a key holds, alone, optionally or as a list."""
    return next(filter(None, map(_dimension_in, (*field.metadata, field.annotation))), None)


def _dimension_in(kind: Any) -> units.Dimension | None:
    inner = filter(None, map(_dimension_in, get_args(kind)))
    return kind if isinstance(kind, units.Dimension) else next(inner, None)


def key(default: object, description: str, low: Any = None, high: Any = None) -> Any:
    """A key with its default and limits as a user would write them, and its line in the manual."""
    return Field(default, description=description, json_schema_extra={"limits": [low, high]})


Torque = Annotated[float, units.TORQUE]
Length = Annotated[float, units.LENGTH]
Angle = Annotated[float, units.ANGLE]
Time = Annotated[float, units.TIME]
Force = Annotated[float, units.FORCE]
Mass = Annotated[float, units.MASS]
Area = Annotated[float, units.AREA]
Share = Annotated[float, units.SHARE]
Stress = Annotated[float, units.STRESS]
Stiffness = Annotated[float, units.STIFFNESS]
TorqueRate = Annotated[float, units.TORQUE_RATE]
MeshUnit = Literal["auto", "m", "cm", "mm", "in", "inch"]
