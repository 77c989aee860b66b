"""`torquewrench report`."""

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
from ..teaching.options import JobFile


def report(
    path: RecordingPath,
    job_file: JobFile = None,
    config: ConfigFiles = None,
    settings: Settings = None,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Assess a run, and write a page for the learner. Exits with 1 if it didn't pass.

    With --job, --config or --set, judge the same run by another specification.
    """
    from ...sim import Recording
    from ..output import finish
    from ..report.command import write_report

    recording = Recording(one_file(path))
    result, text = write_report(
        recording, job_file, out, configured(config, settings, recording.config)
    )
    finish(result, text, as_json)
    if not result["passed"]:
        raise typer.Exit(1)
