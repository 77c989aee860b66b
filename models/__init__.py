"""Mechanics with no engine. The names here, and the classes in `events`, are public."""

from . import events
from .config import Config, load_config
from .errors import InputError, MachineError
from .pose import Pose
from .rating import JointRating, rate_joint

__all__ = [
    "Config",
    "InputError",
    "JointRating",
    "MachineError",
    "Pose",
    "events",
    "load_config",
    "rate_joint",
]
