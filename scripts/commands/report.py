"""`torquewrench report`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .. import options


def report(
    given: Annotated[
        list[Path],
        typer.Argument(metavar="RECORDING...", help=".jsonl files from `run` or `demo`."),
    ],
    job_file: options.JobFile = None,
    config: options.ConfigFiles = None,
    settings: options.Settings = None,
    out: options.OutFolder = options.DEFAULT_OUT,
    as_json: options.AsJson = False,
) -> None:
    """Assess a run, and write a page for the learner. Exits with 1 if it didn't pass.

    Several recordings also give a page and a CSV for the whole class. With --job, --config or
    --set, judge the same runs by another specification.
    """
    from ...analysis.report.class_page import write_class_report
    from ...analysis.report.page import write_report
    from ...sim import Recording
    from ..output import finish, progress, say

    paths = [path for each in given for path in options.matching(each)]
    reconfigure = partial(options.configured, config, settings)
    if len(paths) == 1:
        recording = Recording(paths[0])
        result, text = write_report(recording, job_file, out, reconfigure(recording.config))
        unreadable = []
    else:
        distinct = list({path.absolute(): path for path in paths}.values())
        with progress("Assessing", 1.0) as advance:
            result, text = write_class_report(distinct, job_file, out, reconfigure, advance)
        unreadable = result["unreadable"]
    finish(result, text, as_json)
    for reason in unreadable:
        say(f"error: {reason}")
    if not result["passed"]:
        raise typer.Exit(2 if unreadable else 1)
