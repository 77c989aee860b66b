"""Where everything stands. The user is at the origin and faces +Y; the floor is z = 0."""

import math
from dataclasses import dataclass

from .config import Config
from .geometry.pose import UNTURNED, Pose, Vec, X, Y, Z, about, multiply
from .geometry.shapes import NutShape, WrenchShape
from .parts import Part, PartKind, bench_parts

EYES: Vec = (0.0, 0.0, 1.6)  # where the scene suits the user's eyes to be
WHEEL_CENTRE: Vec = (-0.15, 0.6, 1.2)
WHEEL_WIDTH = 0.2

BENCH_TOP = 0.85
BENCH_X = (0.36, 0.86)
BENCH_Y = (-0.1, 0.8)
TRAY_X = (0.5, 0.84)  # the attachments and loose nuts lie in it
TRAY_Y = (0.0, 0.56)

# The panel and the board have +Z out of their faces, +X to the reader's right and +Y up.
PANEL = Pose((0.66, 0.7, 0.95), multiply(about(Z, math.radians(-25)), about(X, math.radians(55))))
PANEL_SIZE = (0.34, 0.16)
DIAL: Vec = (-0.1, 0.0, 0.0)
DIAL_RADIUS = 0.06
OIL_LEVER: Vec = (0.0, 0.0, 0.025)  # its knob at mid-travel; it slides along +Y from dry to oiled
OIL_TRAVEL = 0.08
TOGGLES: dict[str, Vec] = {"reset": (0.065, 0.0, 0.015), "mode": (0.13, 0.0, 0.015)}
BOARD = Pose((0.68, 0.86, 1.42), multiply(about(Z, math.radians(-30)), about(X, math.pi / 2)))
BOARD_SIZE = (0.56, 0.4)

_ALONG_Y = about(X, -math.pi / 2)  # turns +Z to the world's +Y


@dataclass(frozen=True)
class Layout:
    """The configured scene.

    `wheel` is the middle of the wheel's face, with +Z into the wheel and −Y toward `lug1`; nothing
    but studs and nuts stands out of that face. `seats` has each nut's frame when it meets its
    seat, clockwise from the top. `homes` has the bench places of the wrench, parts and nuts.
    """

    wrench: WrenchShape
    nut: NutShape
    parts: dict[str, Part]
    wheel: Pose
    tyre_radius: float
    seats: dict[str, Pose]
    homes: dict[str, Pose]

    @classmethod
    def of(cls, config: Config) -> "Layout":
        wrench, nut = WrenchShape.of(config.wrench), NutShape.of(config.fastener)
        parts = bench_parts(config.bench, config.wrench.drive, nut.across_flats)
        facing = about(X, -math.pi / 2 - config.scene.wheel_pitch)
        wheel = Pose(WHEEL_CENTRE, multiply(about(Z, config.scene.wheel_yaw), facing))
        radius, count = config.wheel.bolt_circle / 2, config.wheel.lugs
        seats = {}
        for index in range(count):
            turn = math.tau * index / count
            place = (radius * math.sin(turn), -radius * math.cos(turn), -nut.seat_height)
            seats[f"lug{index + 1}"] = wheel @ Pose(place)
        homes = {"wrench": _wrench_home(wrench)} | _part_homes(parts) | _nut_homes(nut, count)
        return cls(wrench, nut, parts, wheel, max(0.31, radius + 0.2), seats, homes)


def _wrench_home(wrench: WrenchShape) -> Pose:
    """On its side, with the head away from the user and the drive toward the tray."""
    lying = multiply(about(Y, math.pi / 2), about(Z, -math.pi / 2))
    middle = sum(BENCH_Y) / 2
    return Pose((0.41, middle + wrench.length / 2, BENCH_TOP + wrench.head_radius), lying)


def _part_homes(parts: dict[str, Part]) -> dict[str, Pose]:
    """Sockets and adapters stand in rows, far end up, and extensions lie beside them."""
    standing = [part for part in parts.values() if part.kind is not PartKind.EXTENSION]
    lying = [part for part in parts.values() if part.kind is PartKind.EXTENSION]
    homes = {}
    for index, part in enumerate(standing):
        row, place = divmod(index, 6)
        homes[part.name] = Pose((0.54 + 0.08 * row, 0.5 - 0.09 * place, BENCH_TOP), UNTURNED)
    first = 0.54 + 0.08 * math.ceil(len(standing) / 6)
    pitch = min(0.07, (TRAY_X[1] - first) / max(len(lying), 1))
    for index, part in enumerate(lying):
        homes[part.name] = Pose((first + pitch * index, 0.24, BENCH_TOP + part.radius), _ALONG_Y)
    return homes


def _nut_homes(nut: NutShape, count: int) -> dict[str, Pose]:
    """Hex down, in a block at the near end of the tray. A big wheel's nuts are stacked."""
    homes = {}
    for index in range(count):
        layer, spot = divmod(index, 12)
        row, place = divmod(spot, 3)
        height = BENCH_TOP + nut.hex_height + layer * (nut.hex_height + nut.seat_height)
        homes[f"nut{index + 1}"] = Pose((0.69 + 0.055 * place, 0.2 - 0.055 * row, height))
    return homes
