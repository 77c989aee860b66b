"""The `[feedback]` section: pulses and sound."""

from .fields import Section, Time, key


class HapticProfile(Section):
    amplitude: float = key(0.5, "Strength", 0, 1)
    duration: Time = key("20 ms", "Length", "1 ms", "1 s")
    frequency: float = key(160.0, "Pitch in Hz, which some runtimes ignore", 20, 500)


class FeedbackConfig(Section):
    volume: float = key(0.8, "Loudness of all sound; 0 opens no sound device", 0, 1)
