"""Frozen snapshots of the sandbox, in the units that people read."""

from collections.abc import Mapping
from dataclasses import dataclass

from .enums import Direction, Phase


@dataclass(frozen=True, slots=True)
class LugState:
    """One fastener. `angle_deg` is zero where the nut meets its seat, and rises as it tightens."""

    torque_nm: float
    angle_deg: float
    preload_kn: float
    stretch_mm: float
    phase: Phase


@dataclass(frozen=True, slots=True)
class State:
    torque_setting_nm: float
    simulated_torque_nm: float
    direction: Direction
    collar_offset_mm: float
    attachment_chain: tuple[str, ...]
    engaged_lug: str | None
    over_rotation_deg: float
    lugs: Mapping[str, LugState]


@dataclass(frozen=True, slots=True)
class TorqueSample:
    """One frame's numbers, for plots and training.

    `lug` is the lug that the wrench or fingers are on; with none, its three numbers are zero.
    `torque_nm` is what the nut stands at. `simulated_torque_nm` is the wrench's load on it, and is
    positive whichever way the wrench drives. `tracked` is false while the sandbox is paused, or
    can't trust the pose of a hand that holds something.
    """

    time_s: float
    lug: str | None
    angle_deg: float
    torque_nm: float
    preload_kn: float
    simulated_torque_nm: float
    setting_nm: float
    tracked: bool
