"""What the user feels and hears. It only listens to events: the mechanism knows nothing of it."""

from .haptics import Haptics
from .mixer import Mixer
from .sound import Sound
from .speaker import Speaker

__all__ = ["Haptics", "Mixer", "Sound", "Speaker"]
