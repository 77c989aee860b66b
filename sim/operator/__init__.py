"""A scripted person, who has only hands and eyes. It is a model, not a study of people."""

from .puppet import Frames, OperatorStuckError
from .skills import Operator

__all__ = ["Frames", "Operator", "OperatorStuckError"]
