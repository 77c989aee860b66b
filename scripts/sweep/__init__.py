"""The scripted operator's job, under each combination of some keys. See docs/sweeping.md."""

from .drawing import plot_sweep
from .results import Estimate, SweepResult, SweepRow
from .running import sweep_keys

__all__ = ["Estimate", "SweepResult", "SweepRow", "plot_sweep", "sweep_keys"]
