"""A tool's section, such as `[wrench]`. A key counts only if the tool has its mechanism."""

from typing import Any, Literal

from pydantic import field_validator, model_validator

from ..compat import Self
from ..enums import Direction, Mechanism
from ..geometry.pose import Vec, clamp, unit
from ..units import TORQUE, units_named
from .feedback import HapticProfile
from .fields import (
    Angle,
    ConflictError,
    Force,
    Length,
    Mass,
    MeshUnit,
    Section,
    Time,
    Torque,
    TorqueRate,
    key,
    with_shipped_keys,
)

_EXCLUSIVE = (
    (Mechanism.HAMMER, Mechanism.RATCHET),
    (Mechanism.HAMMER, Mechanism.TRIGGER),
    (Mechanism.DIAL, Mechanism.RATCHET),
    (Mechanism.DIAL, Mechanism.HAMMER),
)
_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}


def first_notch(minimum: float, notch: float, unit_size: float) -> float:
    """The setting that notches count from: the lowest if the scale shows it as a round number."""
    on_scale = minimum / unit_size
    return minimum if abs(on_scale - round(on_scale, 1)) < 1e-6 else notch * (minimum // notch)


class ToolPortConfig(Section):
    """One working end of a tool."""

    kind: Literal["square", "hex", "bolt_ends"] = key(
        "square", "A drive, a jaw or a gauge's anvils"
    )
    end: Literal["head", "tail"] = key("head", "The end of the handle that a jaw is at")
    positions: int = key(4, "Angles at which it goes on", 0, 360)
    side_entry: bool = key(False, "An open jaw, which goes on from the side")


class ToolConfig(Section):
    """A tool's body, its ports, and its mechanisms with their settings."""

    like: str = key("", "A shipped tool to take keys from; by default, the one of this name")
    title: str = key("tool", "What people call it")
    urdf: str = key("bar.urdf", "Its body: a shipped file, or one beside the TOML file")
    mesh: str = key("", "A file that is its shape, or a shipped look; by default, its URDF's")
    mesh_unit: MeshUnit = key("auto", "Of a mesh file; by default, the one that fits its size")
    mesh_collides: bool = key(True, "False if a mesh file is only drawn, over what collides")
    mechanisms: tuple[Mechanism, ...] = key(
        [], "Any of `ratchet`, `selector`, `collar`, `click`, `trigger`, `hammer` and `dial`"
    )
    ports: dict[str, ToolPortConfig] = key({"tool_mount": {}}, "Its working ends, by name")
    size: Length | None = key(
        None, "Of its jaws; by default the first fastener's", "4 mm", "100 mm"
    )
    grip: Length | None = key(
        None, "From the drive's axis to the middle of the grip", "40 mm", "1200 mm"
    )
    head_width: Length | None = key(None, "Across the head", "5 mm", "300 mm")
    head_depth: Length | None = key(None, "From the drive to the head's back", "3 mm", "300 mm")
    lies_flat: bool = key(False, "It rests on its working face, not on its side")
    drive: Length = key("1/2 in", "Size of the square drive", "1/4 in", "1 in")
    length: Length = key("450 mm", "From the drive's axis to the handle's end", "120 mm", "1200 mm")
    mass: Mass = key("1.3 kg", "Mass of the bare tool", "0.05 kg", "8 kg")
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
    lock_ring: bool = key(False, "A ring that a pinch locks and frees keeps the collar still")
    ratchet_increment: Angle = key("6°", "Angle from tooth to tooth", "1°", "30°")
    breakover_angle: Angle = key("3°", "How far the handle folds at the click", "0.5°", "15°")
    pivot: Length | None = key(
        None, "From the drive's axis to the click's hinge; 50 mm in 1/2 in drive", "0 mm", "300 mm"
    )
    calibration_error: float = key(0.0, "Share by which the click is above the setting", -0.3, 0.3)
    accuracy: float = key(0.04, "Share that `rate --trials` takes each click to be within", 0, 0.5)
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
    attachment_chain: tuple[str, ...] = key([], "Parts mounted at the start, from the tool outward")
    auto_socket: bool = key(False, "Fit the right socket on nearing a lug")
    own_sockets: bool = key(False, "It has sockets of its own, named like `socket_19mm_ratchet`")
    blow_energies: tuple[float, ...] = key([7.0], "A hammer's blow at each power, in J", 0.01, 100)
    power: int = key(1, "The hammer's power at the start, from 1", 1, 9)
    blow_rate: float = key(20.0, "Blows a second", 2, 60)
    free_speed: float = key(360.0, "The hammer's speed under no load, in turns a minute", 30, 600)
    drive_stiffness: TorqueRate = key(
        "260 Nm/deg", "Of the hammer's anvil and a socket together", "1 Nm/deg", "10000 Nm/deg"
    )
    torque_sticks: tuple[Torque, ...] = key(
        [], "Ratings of the torque sticks that come with a hammer", "10 Nm", "1000 Nm"
    )
    dial_step: Length = key("0.005 mm", "The least that a dial shows", "0.0001 mm", "0.1 mm")

    @model_validator(mode="before")
    @classmethod
    def _take_from_the_catalogue(cls, given: Any) -> Any:
        return with_shipped_keys("tools", given, cls.model_fields["like"].default)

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

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if not self.ports:
            raise ConflictError("give the tool at least one port", "ports")
        if (self.grip or 0.0) > self.length:
            raise ConflictError("the grip must be within the tool's length", "grip", "length")
        if (self.pivot or 0.0) > self.length / 4:
            raise ConflictError(
                "the pivot must be within a quarter of the length", "pivot", "length"
            )
        if self.power > len(self.blow_energies):
            raise ConflictError(
                f"it has {len(self.blow_energies)} powers", "power", "blow_energies"
            )
        for one, other in _EXCLUSIVE:
            if one in self.mechanisms and other in self.mechanisms:
                raise ConflictError(f"a {one} and a {other} don't go together", "mechanisms")
        if Mechanism.CLICK in self.mechanisms and Mechanism.RATCHET not in self.mechanisms:
            raise ConflictError("a click needs a ratchet too", "mechanisms")
        return self

    @property
    def twist_axis(self) -> Vec:
        return unit(self.adjustment_axis)

    def nearest_setting(self, torque: float) -> float:
        """Of those that the collar can be twisted to."""
        notch, size = self.torque_per_notch, units_named(self.scale_unit).torque_size
        first = first_notch(self.minimum_torque, notch, size)
        nearest = first + notch * round((torque - first) / notch)
        return clamp(nearest, self.minimum_torque, self.maximum_torque)

    def has(self, mechanism: Mechanism) -> bool:
        return mechanism in self.mechanisms


class WrenchConfig(ToolConfig):
    """The torque wrench, and the tolerances within which every tool and part docks."""

    like: str = key("wrench", "The shipped tool that it takes its keys from")
    click: bool = key(True, "False makes a plain ratchet, with no click and no collar")
    mount_distance: Length = key("25 mm", "A part this near can mount", "1 mm", "100 mm")
    mount_angle: Angle = key("20°", "A part tilted less than this can mount", "1°", "80°")
    engagement_distance: Length = key("29 mm", "A lug this near is a candidate", "1 mm", "100 mm")
    engagement_angle: Angle = key("26°", "The most tilt that a candidate has", "1°", "80°")
    disengage_distance: Length = key("60 mm", "The pull that leaves a lug", "20 mm", "200 mm")

    def has(self, mechanism: Mechanism) -> bool:
        left_out = () if self.click else (Mechanism.CLICK, Mechanism.COLLAR)
        return super().has(mechanism) and mechanism not in left_out
