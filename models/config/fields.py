"""What every section of the configuration is made of. Quantities are held in SI and radians."""

from typing import Annotated, Any, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    field_validator,
)
from pydantic.fields import FieldInfo

from ..units import ANGLE, FORCE, LENGTH, MASS, STIFFNESS, TIME, TORQUE, TORQUE_RATE, Dimension


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, allow_inf_nan=False
    )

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
            if not read(low) <= each <= read(high):
                raise ValueError(f"it must be from {low} to {high}")
        return value


def limits_of(field: FieldInfo) -> tuple[Any, Any]:
    extra: Any = field.json_schema_extra
    return tuple(extra["limits"]) if extra else (None, None)


def dimension_of(field: FieldInfo) -> Dimension | None:
    """The kind of quantity that a key holds, alone, optionally or as a list."""
    marks = [*field.metadata, *(m for arg in get_args(field.annotation) for m in get_args(arg))]
    return next((mark for mark in marks if isinstance(mark, Dimension)), None)


def key(default: object, description: str, low: Any = None, high: Any = None) -> Any:
    """A key with its default and limits as a user would write them, and its line in the manual."""
    return Field(default, description=description, json_schema_extra={"limits": [low, high]})


def _reads(dimension: Dimension) -> BeforeValidator:
    return BeforeValidator(dimension.parse)


def _writes(dimension: Dimension) -> PlainSerializer:
    return PlainSerializer(dimension.write, return_type=str)


Torque = Annotated[float, TORQUE, _reads(TORQUE), _writes(TORQUE)]
Length = Annotated[float, LENGTH, _reads(LENGTH), _writes(LENGTH)]
Angle = Annotated[float, ANGLE, _reads(ANGLE), _writes(ANGLE)]
Time = Annotated[float, TIME, _reads(TIME), _writes(TIME)]
Force = Annotated[float, FORCE, _reads(FORCE), _writes(FORCE)]
Mass = Annotated[float, MASS, _reads(MASS), _writes(MASS)]
Stiffness = Annotated[float, STIFFNESS, _reads(STIFFNESS), _writes(STIFFNESS)]
TorqueRate = Annotated[float, TORQUE_RATE, _reads(TORQUE_RATE), _writes(TORQUE_RATE)]
