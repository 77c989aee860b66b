"""Hands in the sandbox: what they take, and how they hold parts and turn nuts."""
