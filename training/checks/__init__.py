"""One class for each thing that is judged. To add one, write it and list it in `CHECKS`."""

from .base import JobCheck
from .clamp import ClampCheck
from .handling import (
    DropCheck,
    JerkCheck,
    LooseningCheck,
    PastClickCheck,
    RepeatedClickCheck,
    SocketCheck,
    WindDownCheck,
)
from .rounds import RoundsCheck
from .torque import SettingCheck, StudCheck, TorqueCheck

# Findings of one frame come in this order, so a cause goes before its consequence.
CHECKS: tuple[type[JobCheck], ...] = (
    SocketCheck,
    JerkCheck,
    SettingCheck,
    RoundsCheck,
    PastClickCheck,
    TorqueCheck,
    ClampCheck,
    LooseningCheck,
    StudCheck,
    WindDownCheck,
    RepeatedClickCheck,
    DropCheck,
)

__all__ = ["CHECKS", "JobCheck"]
