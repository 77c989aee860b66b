"""Sizes and frames of the wrench and the nuts, which the bodies and the meshes share.

The wrench's frame has its origin at the tool mount, +Z along the drive toward the wheel, and +X
down the handle. A nut's frame is at the foot of its hex, where a socket's mouth comes to rest,
with +Z into the wheel. Nuts and sockets have a corner of the hex on +X.
"""

import math
from dataclasses import dataclass

from ..config.fastener import FastenerConfig
from ..config.tool import ToolConfig
from .pose import Pose, Vec

FIST_RADIUS = 0.045
SELECTOR_THROW = math.radians(25)  # each side of the middle; clockwise drive is the positive side

# A grip's −Z runs to the head and its −X lies along the drive, so the palm faces the wheel.
GRIP_IN_WRENCH = (0.0, math.sqrt(0.5), 0.0, math.sqrt(0.5))


@dataclass(frozen=True)
class ToolShape:
    """The head spans z from −`head_thickness` to 0, and the handle's centre line is at `axis_z`.

    The collar is the knurled grip. At the lowest setting it spans x from `collar_x` to `length`;
    as the setting rises it turns about −X and travels toward the head.
    """

    drive: float
    length: float
    head_radius: float
    head_thickness: float
    axis_z: float
    hinge_x: float
    tube_radius: float
    collar_x: float
    collar_radius: float
    grip_x: float

    @classmethod
    def of(cls, wrench: ToolConfig) -> "ToolShape":
        scale = (wrench.drive / 0.0127) ** 0.7
        depth = wrench.head_depth or 0.026 * scale
        collar_x = wrench.length - min(0.13, 0.5 * wrench.length)
        hinge_x = min(0.05 * scale, 0.25 * wrench.length)
        return cls(
            drive=wrench.drive,
            length=wrench.length,
            head_radius=(wrench.head_width or 0.042 * scale) / 2,
            head_thickness=depth,
            axis_z=-depth * 14 / 26,
            hinge_x=hinge_x if wrench.pivot is None else wrench.pivot,
            tube_radius=0.0115 * scale,
            collar_x=collar_x,
            collar_radius=0.016 * scale,
            grip_x=wrench.grip or (collar_x + wrench.length) / 2,
        )

    @property
    def primary_grip(self) -> Pose:
        return Pose((self.grip_x, 0.0, self.axis_z), GRIP_IN_WRENCH)

    @property
    def secondary_grip(self) -> Pose:
        return Pose((0.0, 0.0, self.axis_z), GRIP_IN_WRENCH)

    @property
    def selector(self) -> Vec:
        """The selector's pivot on the back of the head. It turns about +Z."""
        return (0.45 * self.head_radius, 0.0, -self.head_thickness)

    @property
    def lock_ring(self) -> Vec:
        """At the handle's end."""
        return (self.length, 0.0, self.axis_z)

    @property
    def power_switch(self) -> Vec:
        """At the foot of a pistol grip."""
        return (self.length, 0.0, self.axis_z - 0.02)


@dataclass(frozen=True)
class NutShape:
    """The hex spans z from −`hex_height` to 0. Seated, z = `seat_height` is the wheel's face."""

    across_flats: float
    hex_height: float
    seat_height: float = 0.008

    @classmethod
    def of(cls, fastener: FastenerConfig) -> "NutShape":
        size = fastener.across_flats
        if fastener.form == "bolt":
            return cls(size, 0.55 * size, seat_height=0.002)
        return cls(size, min(0.8 * size, 0.018))

    @property
    def corner_radius(self) -> float:
        return self.across_flats / math.sqrt(3)

    @property
    def middle_z(self) -> float:
        return (self.seat_height - self.hex_height) / 2

    @property
    def stud_length(self) -> float:
        """How far a stud stands out of the wheel's face."""
        return self.seat_height + self.hex_height + 0.002
