"""The work of `torquewrench report`."""

import json
from dataclasses import asdict
from pathlib import Path

from ...models import Config, InputError
from ...sim import Recording
from ...training import load_job
from ...training.job import restore_job
from ..output import claimed_stem, whole_file
from ..teaching.verdict import verdict_json, verdict_text
from .notes import notes
from .page import report_page
from .review import review


def write_report(
    recording: Recording, job_file: str | None, out: Path, config: Config | None = None
) -> tuple[dict[str, object], str]:
    """Returns the result for `--json`, which is also saved beside the page, and its text.

    The run is judged by its own job and configuration, unless others are given.
    """
    path, config = recording.path, config or recording.config
    if config.wheel.lugs != (lugs := recording.config.wheel.lugs):
        raise InputError(
            f"wheel.lugs = {config.wheel.lugs}: {path} is a run on {lugs} lugs; leave that key out"
        )
    if job_file is None:
        job = restore_job(recording.about.get("job"), config, f"{path}, line 1")
    else:
        job = load_job(job_file, config)
    reviewed = review(recording, config, job)
    attempt, page = reviewed.assessed, report_page(reviewed)
    result = verdict_json(attempt.assessment) | {
        "job": job.model_dump(mode="json"),
        "target_torque_nm": reviewed.plan.target,
        "order": attempt.assessment.order,
        "lugs": {name: asdict(lug) for name, lug in attempt.assessment.lugs.items()},
        "modes": attempt.modes,
        "attempt": len(reviewed.attempts),
        "working_s": attempt.assessment.working_s,
        "untracked_s": attempt.assessment.untracked_s,
        "notes": notes(reviewed),
    }
    with claimed_stem(out, f"{path.stem}-report") as stem:
        html, data = out / f"{stem}.html", out / f"{stem}.json"
        result["files"] = {"html": str(html), "json": str(data), "recording": str(path)}
        for file, content in ((html, page), (data, f"{json.dumps(result, indent=2)}\n".encode())):
            with whole_file(file) as scratch:
                scratch.write_bytes(content)
    return result, "\n".join(
        [verdict_text(attempt.assessment), *notes(reviewed), f"Report: {html}"]
    )
