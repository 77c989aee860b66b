"""`torquewrench run`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_OUT, AsJson, ConfigFiles, OutFolder, Seed, Settings, configured

if TYPE_CHECKING:
    from ...models import Config
    from ...xr.backend import Backend

Xr = Annotated[bool, typer.Option("--xr", help="Insist on the headset.")]
Seconds = Annotated[float | None, typer.Option("--seconds", metavar="N", help="End after so long.")]


def run(
    xr: Xr = False,
    seconds: Seconds = None,
    config_files: ConfigFiles = None,
    settings: Settings = None,
    seed: Seed = 0,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Run the sandbox: in the headset, or else in a window, or else as `demo`."""
    from ...models import InputError, MachineError
    from ..live import live, no_cues
    from ..output import finish, say
    from ..session import Session

    if seconds is not None and not seconds > 0:
        raise InputError(f"--seconds {seconds:g}: give a time above zero, like --seconds 60")
    config = configured(config_files, settings)
    openers = {"the headset": _headset}
    backend = _first_that_opens(openers, config, insist=xr)
    if backend is None:
        say("Running `demo` instead: a scripted operator does the job, with no picture.")
        from ..demo import run_demo

        result, text = run_demo(config, out, seed, seconds)
        finish(result | {"runtime": "demo"}, text, as_json)
        return

    # Everything is saved and printed before the back end closes, where a runtime can hang.
    with closing(backend):
        lost = None
        about = {"source": backend.runtime}
        with Session(config, out, name="run", about=about) as session:
            try:
                live(backend, session, config, no_cues, seconds)
            except MachineError as error:
                lost = error
        if lost:
            raise MachineError(f"{lost}. The run is saved in {session.recording}")
        result, text = session.result() | {"runtime": backend.runtime}, session.summary()
        if backend.comfort:
            result["comfort"] = backend.comfort.report()
            text += f"\n{backend.comfort.summary()}"
        finish(result, text, as_json)


def _first_that_opens(
    openers: Mapping[str, Callable[[Config], Backend]], config: Config, insist: bool
) -> Backend | None:
    from ...models import MachineError
    from ..output import say

    for place, opener in openers.items():
        try:
            backend = opener(config)
        except MachineError as error:
            if insist:
                raise
            say(f"Not in {place}: {error}.")
        else:
            say(f"Running in {place} ({backend.runtime}). Ctrl-C ends the run and saves it.")
            return backend
    return None


def _headset(config: Config) -> Backend:
    from ...xr.headset import open_headset

    return open_headset(config)
