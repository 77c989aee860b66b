"""Mechanics with no engine. The names here, and the classes in `events`, are public."""

from . import events
from .config import Config, load_config
from .errors import InputError, MachineError
from .fasteners.rating import JointRating, rate_joint
from .geometry.pose import Pose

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
