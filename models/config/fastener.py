"""The `[fastener]` and `[wheel]` sections."""

from typing import Literal

from ..terms import Direction
from .fields import Length, Section, Torque, key


class FastenerConfig(Section):
    thread: str = key("M12x1.5", "Thread")
    head_size: Length | None = key(None, "Across the flats; by default from the thread")
    tightening_direction: Direction = key("clockwise", "`counter_clockwise` is a left-hand thread")
    start: Literal["off", "started", "snug"] = key("snug", "Where the nuts are at the start")
    start_torque: Torque | None = key(None, "Start the nuts tight, at this torque")

    @property
    def diameter(self) -> float:
        return 0.012

    @property
    def pitch(self) -> float:
        return 0.0015

    @property
    def across_flats(self) -> float:
        return self.head_size or 0.019


class WheelConfig(Section):
    lugs: int = key(5, "Number of studs", 1, 64)
    bolt_circle: Length = key("114.3 mm", "Diameter through the studs", "40 mm", "1000 mm")
    target_torque: Torque = key("135 Nm", "The specified torque", "1 Nm", "2000 Nm")
    rundown: Length = key("9 mm", "Travel from the first thread to the seat", "1 mm", "30 mm")
