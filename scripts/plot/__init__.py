"""Plots of torque against angle. The `plot_` functions take and return Matplotlib axes."""

from .figures import save_run_plot
from .history import LugHistory, read_lugs
from .joint import plot_clamp_force, plot_joint
from .measured import plot_trace
from .recorded import plot_lug, plot_recording

__all__ = [
    "LugHistory",
    "plot_clamp_force",
    "plot_joint",
    "plot_lug",
    "plot_recording",
    "plot_trace",
    "read_lugs",
    "save_run_plot",
]
