"""Measured traces of torque against angle, as test rigs and spreadsheets save them."""

from .reading import Trace, read_trace

__all__ = ["Trace", "read_trace"]
