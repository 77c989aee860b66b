"""The scripted operator's job, under each combination of some keys. See docs/sweeping.md."""

from .page import plot_sweep
from .running import Estimate, SweepResult, SweepRow, sweep_keys

__all__ = ["Estimate", "SweepResult", "SweepRow", "plot_sweep", "sweep_keys"]
