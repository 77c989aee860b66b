"""The controls that are fixed to the bench."""
