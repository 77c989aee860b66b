"""The `[wrench]` section."""

from typing import Literal

from pydantic import field_validator, model_validator

from ..compat import Self
from ..enums import Direction
from ..geometry.pose import Vec, unit
from ..units import TORQUE
from .feedback import HapticProfile
from .fields import Angle, Force, Length, Mass, Section, Time, Torque, key

_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}


class WrenchConfig(Section):
    click: bool = key(True, "False makes a plain ratchet, with no click and no collar")
    drive: Length = key("1/2 in", "Size of the square drive", "1/4 in", "1 in")
    length: Length = key("450 mm", "From the drive's axis to the handle's end", "120 mm", "1200 mm")
    mass: Mass = key("1.3 kg", "Mass of the bare wrench", "0.1 kg", "8 kg")
    minimum_torque: Torque = key("40 Nm", "Lowest setting", "1 Nm", "2000 Nm")
    maximum_torque: Torque = key("200 Nm", "Highest setting", "1 Nm", "2000 Nm")
    torque_setting: Torque = key("128 Nm", "Setting at the start", "1 Nm", "2000 Nm")
    torque_per_notch: Torque = key("1 Nm", "Change of setting at each notch", "0.05 Nm", "50 Nm")
    notches_per_revolution: int = key(20, "Notches in a turn of the collar", 2, 100)
    axial_travel_per_revolution: Length = key("1 mm", "Collar's travel a turn", "0.1 mm", "20 mm")
    adjustment_axis: Vec = key(
        "-z",
        "Clockwise twist about this axis of the grip raises the setting. `-z` runs to the head; "
        "a list of three numbers does too",
    )
    scale_unit: Literal["Nm", "lbf·ft"] = key("Nm", "Unit of the engraved scale")
    direction: Direction = key("clockwise", "The way that the ratchet drives at the start")
    ratchet_increment: Angle = key("6°", "Angle from tooth to tooth", "1°", "30°")
    breakover_angle: Angle = key("3°", "How far the handle folds at the click", "0.5°", "15°")
    break_grace: Time = key("0.4 s", "How long travel is forgiven after a click", "0 s", "2 s")
    break_grace_angle: Angle = key("20°", "The most travel that is forgiven", "0°", "45°")
    overtighten_angle: Angle = key("2°", "Over-rotation that gives `Overtighten`", "0.1°", "90°")
    hand_force: Force = key("900 N", "The hardest that a hand pulls", "20 N", "3000 N")
    break_haptic_profile: HapticProfile = key(
        {"amplitude": 1.0, "duration": "60 ms", "frequency": 120}, "Pulse at the click"
    )
    ratchet_haptic_profile: HapticProfile = key(
        {"amplitude": 0.2, "duration": "12 ms", "frequency": 220}, "Pulse at a driving increment"
    )
    attachment_chain: tuple[str, ...] = key([], "Parts mounted at the start, from the wrench out")
    auto_socket: bool = key(False, "Fit the right socket on nearing a lug")
    mount_distance: Length = key("25 mm", "A part this near can mount", "1 mm", "100 mm")
    mount_angle: Angle = key("20°", "A part tilted less than this can mount", "1°", "80°")
    engagement_distance: Length = key("29 mm", "A lug this near is a candidate", "1 mm", "100 mm")
    engagement_angle: Angle = key("26°", "The most tilt that a candidate has", "1°", "80°")
    disengage_distance: Length = key("60 mm", "The pull that leaves a lug", "20 mm", "200 mm")

    @field_validator("adjustment_axis", mode="before")
    @classmethod
    def _read_axis(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        axis = _AXES.get(given.lower().lstrip("+-−"))
        if axis is None:
            raise ValueError('write "x", "y" or "z", with a sign if need be, or three numbers')
        return tuple(-n for n in axis) if given[0] in "-−" else axis

    @field_validator("adjustment_axis")
    @classmethod
    def _has_direction(cls, axis: Vec) -> Vec:
        if max(map(abs, axis)) < 1e-6:
            raise ValueError("an axis needs a direction, such as [0, 0, -1]")
        return axis

    @field_validator("scale_unit", mode="before")
    @classmethod
    def _read_unit(cls, given: object) -> object:
        sizes = {TORQUE.size_of(name): name for name in ("Nm", "lbf·ft")}
        return sizes.get(TORQUE.size_of(str(given)), given)

    @model_validator(mode="after")
    def _setting_in_range(self) -> Self:
        low, high = TORQUE.show(self.minimum_torque), TORQUE.show(self.maximum_torque)
        if self.minimum_torque >= self.maximum_torque:
            raise ValueError(f"minimum_torque ({low}) must be under maximum_torque ({high})")
        if not self.minimum_torque <= self.torque_setting <= self.maximum_torque:
            given = TORQUE.show(self.torque_setting)
            raise ValueError(f"torque_setting ({given}) must be from {low} to {high}")
        return self

    @property
    def twist_axis(self) -> Vec:
        return unit(self.adjustment_axis)
