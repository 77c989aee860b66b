"""The work of `torquewrench report`."""

import json
from dataclasses import asdict
from pathlib import Path

from ...sim import Recording
from ...training import load_job
from ...training.job import restore_job
from ..output import fresh_stem, whole_file
from ..teaching.verdict import verdict_json, verdict_text
from .notes import notes
from .page import report_page
from .review import review


def write_report(path: Path, job_file: str | None, out: Path) -> tuple[dict[str, object], str]:
    """Returns the result for `--json`, which is also saved beside the page, and its text."""
    recording = Recording(path)
    if job_file is None:
        job = restore_job(recording.about.get("job"), recording.config, f"{path}, line 1")
    else:
        job = load_job(job_file, recording.config)
    reviewed = review(recording, job)
    attempt, page = reviewed.assessed, report_page(reviewed)
    stem = fresh_stem(out, f"{path.stem[:120]}-report")
    html, data = out / f"{stem}.html", out / f"{stem}.json"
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
        "files": {"html": str(html), "json": str(data), "recording": str(path)},
    }
    with whole_file(html) as html_scratch, whole_file(data) as data_scratch:
        html_scratch.write_bytes(page)
        data_scratch.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
    return result, "\n".join(
        [verdict_text(attempt.assessment), *notes(reviewed), f"Report: {html}"]
    )
