"""The scripted operator's run."""

from pathlib import Path

from ..models.config import Config
from ..models.errors import InputError
from ..models.events import LugDisengaged
from ..sim.operator import Operator, OperatorStuckError
from .output import progress
from .session import Session


def run_demo(
    config: Config, out: Path, seed: int, seconds: float | None = None
) -> tuple[dict[str, object], str]:
    """Returns the result for `--json`, and its text. `seconds` of simulated time cut it short."""
    with (
        Session(config, out, "demo", {"source": "operator", "seed": seed}) as session,
        progress("Tightening", config.wheel.lugs) as advance,
    ):
        try:
            for frame in Operator(session.box, seed).do_wheel():
                if seconds is not None and frame.time_s > seconds:
                    break
                for event in session.step(frame):
                    if isinstance(event, LugDisengaged):
                        advance(1)
        except OperatorStuckError as error:
            raise InputError(
                f"{error} with this configuration; its tries are in {session.recording}"
            ) from None
    return session.result(), session.summary()
