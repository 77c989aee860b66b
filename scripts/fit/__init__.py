"""Fitting the joint to a measured trace."""

from ...analysis.traces.reading import read_trace, read_traces
from ...analysis.traces.records import Trace
from .cycle_page import plot_fit, plot_residuals
from .fitting import Fit, fit_trace

__all__ = ["Fit", "Trace", "fit_trace", "plot_fit", "plot_residuals", "read_trace", "read_traces"]
