"""Modes and assessment: events and torque samples in, cues and findings out."""
