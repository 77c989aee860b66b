"""The `[noise]` and `[tune]` sections."""

from .fields import Angle, Length, Section, key


class NoiseConfig(Section):
    """How far from perfect a simulated hand is. Every default is an assumption, not a measurement."""

    jitter: Length = key("0.3 mm", "Tracking's white noise, RMS on each axis", "0 mm", "10 mm")
    tremor: Length = key("0.5 mm", "The hand's tremor, RMS on each axis", "0 mm", "10 mm")
    tremor_frequency: float = key(9.0, "Middle of the tremor's band, in Hz", 3, 15)
    tracking_angle: Angle = key("1°", "Tracking's slow error in angle, RMS", "0°", "20°")
    aim: Length = key("10 mm", "How far off a first try is, RMS", "0 mm", "100 mm")
    aim_angle: Angle = key("3.5°", "How crooked a first try is, RMS", "0°", "45°")


class TuneConfig(Section):
    pass
