"""One class for each thing that is judged. To add one, write it and list it in `CHECKS`."""

from .base import JobCheck
from .clamp import ClampCheck
from .handling import (
    DropCheck,
    GripCheck,
    JerkCheck,
    LooseningCheck,
    PastClickCheck,
    RepeatedClickCheck,
    SocketCheck,
    WindDownCheck,
)
from .lift import LiftCheck
from .rounds import RoundsCheck
from .stretch_and_angle import AngleCheck, StretchCheck
from .tasks import TasksCheck
from .threads import ThreadCheck
from .tools import ToolCheck
from .torque import SettingCheck, TorqueCheck

# Findings of one frame come in this order, so a cause goes before its consequence.
CHECKS: tuple[type[JobCheck], ...] = (
    SocketCheck,
    ToolCheck,
    JerkCheck,
    SettingCheck,
    RoundsCheck,
    GripCheck,
    PastClickCheck,
    TorqueCheck,
    StretchCheck,
    AngleCheck,
    ClampCheck,
    LooseningCheck,
    ThreadCheck,
    LiftCheck,
    TasksCheck,
    WindDownCheck,
    RepeatedClickCheck,
    DropCheck,
)

__all__ = ["CHECKS", "JobCheck"]
