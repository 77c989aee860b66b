"""Simulates a recording's input again, and compares the two runs."""
