"""The PyBullet world, and what drives and records it. The names here are public."""

from ..models.hands.inputs import Hand, InputFrame
from .operator import Operator
from .recording.files import Recorder, Recording
from .sandbox import Sandbox

__all__ = ["Hand", "InputFrame", "Operator", "Recorder", "Recording", "Sandbox"]
