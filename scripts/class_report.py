"""Keeps a class's report up to date while `run --class` goes on.

Judging and drawing take seconds, so each update is a process of its own, which this module also
is. One that has begun goes on to its end, whatever becomes of the run. What was found in each
recording is stored beside it, so that none is judged twice.
"""

import json
import os
import signal
import subprocess
import sys
import warnings
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..analysis.files import check_folder, write_whole
from ..analysis.report.class_page import save_class_files
from ..analysis.report.roll import JobIdentity, RunSummary, job_identity, learner_records, summarise
from ..lessons.scene_list import SceneEntry
from ..lessons.turn import Turn
from ..models.errors import InputError, MachineError
from ..models.widgets import Tone
from ..sim import Recording
from ..sim.recording.lines import DAMAGE, validated
from ..training import Assessment, Attempt, Mode
from ..training.attempt import Ending
from ..training.jobs.plan import Plan
from .output import progress, say

SUMMARIES = ".summaries"


class ClassReport:
    """The report on these `learners`' recordings in `out`, and who has passed what."""

    def __init__(self, class_file: Path, learners: Sequence[str], out: Path) -> None:
        check_folder(out)
        self.page, self._learners = out / f"{class_file.stem}-report.html", learners
        self._class = class_file.stem
        self._recordings = sorted(filter(self._belongs, out.glob("*.jsonl")), key=lambda p: p.stem)
        self._jobs: dict[SceneEntry, JobIdentity | None] = {}
        self._passed: dict[tuple[str, JobIdentity | None], bool] = {}
        self._updates = ThreadPoolExecutor(1)
        if self._recordings:
            with progress("Reading the class's earlier runs", None):
                self._update(self._recordings)
        for record in learner_records(filter(None, map(_stored, self._recordings))):
            for job in record.jobs:
                verdict = job.deciding.assessment
                if job.deciding.modes == (Mode.ASSESSMENT,) and not verdict.cut_short:
                    self._passed[record.name.casefold(), job.runs[0].job] = verdict.passed

    def mark(self, learner: str, scene: SceneEntry) -> Tone:
        """By their last assessment in the scene's job. Practice leaves no mark."""
        passed = self._passed.get((learner.casefold(), self._job(scene))) if self._passed else None
        return Tone.PLAIN if passed is None else Tone.GOOD if passed else Tone.MISTAKE

    def add(self, turn: Turn) -> None:
        attempt = turn.lesson.trainer.attempts()[-1]
        if attempt.worked and attempt.modes == (Mode.ASSESSMENT,):
            job = self._jobs[turn.choice.scene] = job_identity(turn.lesson.trainer.plan)
            self._passed[turn.learner.casefold(), job] = attempt.assessment.passed
        self._recordings.append(turn.run.recording)
        self._updates.submit(self._update, self._recordings[:])

    def close(self) -> None:
        with progress("Finishing the class report", None):
            self._updates.shutdown()
            if not self.page.exists():
                self._update(self._recordings)

    def _belongs(self, path: Path) -> bool:
        """One whose header can't be read is nobody's. Another class may have a namesake."""
        with suppress(InputError):
            about = Recording(path).about
            listed = str(about.get("learner")).casefold() in map(str.casefold, self._learners)
            other = str(about.get("class", self._class))
            if listed and other.casefold() != self._class.casefold():
                warnings.warn(
                    f'what a {about["learner"]} did in the class "{other}" is left out; if this '
                    "is that class, give its file that name again",
                    stacklevel=1,
                )
                return False
            return listed and "replay_of" not in about
        return False

    def _job(self, scene: SceneEntry) -> JobIdentity | None:
        if scene not in self._jobs:
            self._jobs[scene] = None
            with suppress(InputError):  # starting it is what says why
                config, job = scene.load()
                self._jobs[scene] = job_identity(Plan(job, config))
        return self._jobs[scene]

    def _update(self, recordings: Sequence[Path]) -> None:
        order = json.dumps([recordings, self._learners, self.page], default=os.fspath)
        command = [sys.executable, "-m", __name__]
        done = subprocess.run(command, input=order.encode(), capture_output=True)
        if done.returncode:
            why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            say(f"warning: {self.page} is not up to date ({why}); the recordings are safe")


def _write_report(recordings: Sequence[Path], learners: Sequence[str], page: Path) -> None:
    """Writes the pages that are lacking, and then the class's `page` and its CSV, anew."""
    done = [_stored(path) or _judged(path, page.parent) for path in recordings]
    records = learner_records(r for r in done if isinstance(r, RunSummary) and r.deciding.worked)
    tried = {record.name.casefold() for record in records}
    waiting = [name for name in learners if name.casefold() not in tried]
    save_class_files(records, [each for each in done if isinstance(each, str)], waiting, page)


def _beside(recording: Path) -> Path:
    return recording.parent / SUMMARIES / f"{recording.stem}.json"


def _judged(recording: Path, out: Path) -> RunSummary | str:
    """`summarise`, storing what it finds."""
    if isinstance(run := summarise(recording, None, out, None), str):
        return run
    stored = vars(run) | {
        "recording": zlib.crc32(recording.read_bytes()),
        "page": run.page.name,
        "attempts": [asdict(a) | {"frames": [a.frames.start, a.frames.stop]} for a in run.attempts],
        "deciding": run.attempts.index(run.deciding),
    }
    _beside(recording).parent.mkdir(exist_ok=True)
    write_whole(_beside(recording), json.dumps(stored))
    return run


def _stored(recording: Path) -> RunSummary | None:
    """None if there is none, or the recording has changed since, or its page has gone."""
    with suppress(OSError, *DAMAGE):
        stored = json.loads(_beside(recording).read_bytes())
        page = recording.with_name(stored["page"])
        attempts = tuple(map(_attempt, stored["attempts"]))
        if page.is_file() and stored["recording"] == zlib.crc32(recording.read_bytes()):
            return RunSummary(
                *(recording, page, stored["learner"], stored["started"]),
                job=JobIdentity(*stored["job"]),
                attempts=attempts,
                deciding=attempts[stored["deciding"]],
                remarks=tuple(stored["remarks"]),
            )
    return None


def _attempt(stored: dict[str, Any]) -> Attempt:
    return Attempt(
        validated(Assessment, stored["assessment"]),
        Ending(stored["ending"]),
        range(*stored["frames"]),
        stored["began_s"],
        tuple(map(Mode, stored["modes"])),
        stored["worked"],
    )


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # the headset's frames matter more
    recordings, learners, page = json.load(sys.stdin)
    try:
        _write_report(list(map(Path, recordings)), learners, Path(page))
    except (InputError, MachineError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
