"""Modes and assessment: events and torque samples in, cues and findings out."""

from .findings import Assessment, Finding, Kind
from .job import Job, load_job
from .trainer import Mode, Trainer

__all__ = ["Assessment", "Finding", "Job", "Kind", "Mode", "Trainer", "load_job"]
