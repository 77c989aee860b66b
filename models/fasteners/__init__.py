"""Threads, grades and bolted joints, by the formulas of VDI 2230."""
