"""Plots of torque against angle. The `plot_` functions take and return Matplotlib axes."""

from ..analysis.plots.history import LugHistory, read_lugs
from ..analysis.plots.joints import plot_clamp_force, plot_joint
from ..analysis.plots.measured import plot_trace
from ..analysis.plots.recorded import plot_lug, plot_recording
from ..analysis.plots.runs_page import save_run_plot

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
