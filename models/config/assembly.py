"""The tables of a scene: `[parts.NAME]`, `[places.NAME]` and `[lift]`."""

import math
from collections.abc import Mapping
from typing import Any

from pydantic import model_validator

from ..compat import Self
from ..enums import Form, Holding, Motion
from ..geometry.pose import Pose, Quat, Vec, X, Y, Z, about, multiply
from .fastener import JointConfig, Start
from .fields import (
    Angle,
    ConflictError,
    Length,
    Mass,
    MeshUnit,
    Section,
    Time,
    Torque,
    key,
    with_shipped_keys,
)
from .joint import GasketConfig

Lengths = tuple[Length, Length, Length]
Angles = tuple[Angle, Angle, Angle]
# Stored scenes and recordings may give a shape as one of these `urdf` files.
SHAPE_FILES = {"slab.urdf": Form.BOX, "drum.urdf": Form.DRUM, "wheel.urdf": Form.WHEEL}


def _lengths(default: object, description: str) -> Any:
    return key(default, description, "-5 m", "5 m")


def _turn() -> Any:
    return key([0, 0, 0], "Turns about x, then y, then z", "-360°", "360°")


def _orientation(turn: Angles) -> Quat:
    return multiply(about(Z, turn[2]), multiply(about(Y, turn[1]), about(X, turn[0])))


class PortConfig(Section):
    """A place on a part where another part can go."""

    kind: str = key(..., "A word. The port takes any part that `fits` it")
    at: Lengths = _lengths([0, 0, 0], "Where it is on its part. A mate goes in along its +Z")
    turn: Angles = _turn()
    needs: tuple[str, ...] = key([], "Ports of the same part that it covers, to be filled first")
    positions: int = key(0, "Angles at which a mate can sit; 0 is any", 0, 360)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, _orientation(self.turn))


class PartConfig(Section):
    """One part of a scene, or several alike."""

    like: str = key("", "A shipped part to take keys from; by default, the one of this name")
    title: str = key("", "What people call it")
    shape: Form = key("box", "What it collides as. A wheel is a drum as large as its tyre")
    urdf: str = key("", "A body of its own, in place of `shape`: a file beside the TOML file")
    mesh: str = key("", "A file that is its shape, or a shipped look; by default, its URDF's")
    mesh_unit: MeshUnit = key("auto", "Of a mesh file; by default, the one that fits its size")
    mesh_collides: bool = key(True, "False if a mesh file is only drawn, over what collides")
    mass: Mass = key("1 kg", "Its mass", "0.005 kg", "100 kg")
    size: Lengths = key([50, 50, 50], "Of its box or drum", "1 mm", "5 m")
    centre: Lengths = _lengths([0, 0, 0], "Middle of that box or drum")
    hold: Holding = key("fixed", "How it is taken")
    grips: tuple[Lengths, ...] = key([[0, 0, 0]], "The places to hold it")
    fits: str = key("", "The kind of port that it goes on")
    ports: dict[str, PortConfig] = key({}, "Its own ports, by name")
    stud_holes: bool = key(False, "It has `stud` ports `hole1` and on, round `wheel.bolt_circle`")
    gasket: GasketConfig | None = key(None, "It is a gasket, with these keys")
    moves: Motion = key("still", "How a fixed part moves")
    at: Lengths | None = _lengths(None, "Where it stands in the room when it is on no port")
    turn: Angles = _turn()
    on: str = key(
        "", "The port that it starts on. With `*`, a numbered one is on each that matches"
    )
    spares: int = key(0, "Further numbered ones that start at `at`", 0, 64)
    spacing: Lengths = _lengths([30, 0, 0], "From one numbered one's place at `at` to the next")

    @model_validator(mode="before")
    @classmethod
    def _take_from_the_catalogue(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and (shape := SHAPE_FILES.get(str(given.get("urdf")))):
            given = {**given, "shape": shape, "urdf": ""}
        return with_shipped_keys("parts", given)

    @model_validator(mode="after")
    def _can_be_handled(self) -> Self:
        if self.hold is not Holding.FIXED and self.at is None:
            raise ConflictError(
                "add `at`: a part that can be taken needs a place to return to", "hold"
            )
        if self.hold is not Holding.FIXED and self.moves is not Motion.STILL:
            raise ConflictError('only a part with hold = "fixed" can be moved', "moves", "hold")
        if not self.grips:
            raise ConflictError("give at least one place to hold it", "grips")
        return self

    @property
    def orientation(self) -> Quat:
        return _orientation(self.turn)


class CircleConfig(Section):
    """Places that are evenly spaced round a circle."""

    count: int = key(..., "How many", 1, 200)
    diameter: Length = key(..., "Through their middles", "10 mm", "5 m")

    @property
    def points(self) -> list[Vec]:
        """Clockwise from the top."""
        radius, turns = self.diameter / 2, (math.tau * n / self.count for n in range(self.count))
        return [(radius * math.sin(turn), -radius * math.cos(turn), 0.0) for turn in turns]


class PlaceConfig(JointConfig):
    """Where one fastener goes, or several alike, and what is specified there."""

    on: str = key(..., "The fixed part that it is on")
    title: str = key("", "What people call it")
    at: Lengths = _lengths([0, 0, 0], "Where the head meets the part. It tightens along its +Z")
    turn: Angles = _turn()
    circle: CircleConfig | None = key(None, "Makes numbered places round `at`, from the top")
    each_at: tuple[Lengths, ...] = key([], "Makes a numbered place at each of these, from `at`")
    fastener: str = key("nut", "The `[fasteners.NAME]` that it takes; `nut` is `[fastener]`")
    needs: tuple[str, ...] = key(
        [], "Ports that must be filled first, whose parts it then holds on"
    )
    start: Start | None = key(None, "Where its fastener starts, in place of the fastener's own key")
    start_torque: Torque | None = key(None, "Start it tight, at this torque", "0 Nm", "5000 Nm")

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if self.circle and self.each_at:
            raise ConflictError("give `circle` or `each_at`, not both", "each_at", "circle")
        if any(abs(along) > 5 for at in self.each_at for along in at):
            raise ConflictError("each length must be from -5 m to 5 m", "each_at")
        return self

    @property
    def pattern(self) -> list[Vec]:
        """Where its numbered places are, from `pose`; nothing, if it is a single place."""
        return self.circle.points if self.circle else list(self.each_at)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, _orientation(self.turn))


class LiftConfig(Section):
    """What the stick does, in a scene with parts that lift or steer."""

    travel: Length = key("600 mm", "How far the lift rises", "20 mm", "2 m")
    time: Time = key("3 s", "How long that takes, with the stick hard over", "0.5 s", "60 s")
    steering: Angle = key("25°", "How far the corner steers each way", "0°", "45°")
    braked: bool = key(False, "The brake is on at the start")
    bearing_drag: Torque = key("4 Nm", "What turns a raised, unbraked wheel", "0.5 Nm", "100 Nm")
