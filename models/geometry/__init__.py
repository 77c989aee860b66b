"""Poses, sizes, and the rule by which one port docks on another."""
