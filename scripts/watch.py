"""The scripted operator's frames, for a window to show."""

import warnings

from ..sim import Sandbox
from ..sim.operator import Frames, OperatorStuckError
from ..training import Job
from ..training.plan import Plan
from .teaching.fitter import Fitter

CAPTION = "The scripted operator fits the wheel"


def operator_frames(box: Sandbox, job: Job, seed: int) -> Frames:
    """The same run as `demo`, with a moment at the end to look at it."""
    fitter = Fitter(box, Plan(job, box.config), seed)
    try:
        yield from fitter.do_job()
    except OperatorStuckError as error:
        warnings.warn(f"{error} with this configuration", stacklevel=1)
    yield from fitter.operator.wait(2.0)
