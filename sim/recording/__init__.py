"""Recordings of runs: the files, and the lines in them."""
