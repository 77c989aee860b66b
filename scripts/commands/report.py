"""`torquewrench report`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_OUT, AsJson, OutFolder
from ..teaching.options import JobFile

RecordingPath = Annotated[Path, typer.Argument(metavar="RECORDING", help="A run's .jsonl file.")]


def report(
    recording: RecordingPath,
    job_file: JobFile = None,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Assess a run, and write a page for the learner. Exits with 1 if it didn't pass."""
    from ..output import finish
    from ..report.command import write_report

    result, text = write_report(recording, job_file, out)
    finish(result, text, as_json)
    if not result["passed"]:
        raise typer.Exit(1)
