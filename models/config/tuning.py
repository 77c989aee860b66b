"""The `[noise]` and `[tune]` sections."""

from .fields import Section


class NoiseConfig(Section):
    pass


class TuneConfig(Section):
    pass
