"""`torquewrench replay`."""

from typing import Annotated

import typer

from ..options import (
    DEFAULT_OUT,
    AsJson,
    ConfigFiles,
    OutFolder,
    RecordingPath,
    Settings,
    configured,
    one_file,
)

Desktop = Annotated[bool, typer.Option("--desktop", help="Show it in a window.")]


def replay(
    path: RecordingPath,
    desktop: Desktop = False,
    config: ConfigFiles = None,
    settings: Settings = None,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Simulate a recording's input again, and say whether the events match.

    With --config or --set, see what the same hands would have done under other values.
    """
    from ...sim import Recording
    from ..output import finish
    from ..replay.command import run_replay
    from ..replay.wording import describe

    recording = Recording(one_file(path))
    result = run_replay(recording, configured(config, settings, recording.config), out, desktop)
    finish(result, describe(result), as_json)
    if not (result["matches"] or result["changed"]):
        raise typer.Exit(1)
