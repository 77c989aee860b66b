"""The scripted operator's run of a job, done well or with one mistake."""

from .command import run_demo

__all__ = ["run_demo"]
