"""What happens in the headset or a window: the turns of `run`, and watching one back."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from ..analysis.report.review import attempts_json, judge, outcome, verdict_json, verdict_lines
from ..lessons.classroom import Classroom, Page
from ..lessons.job_runner import frames_to_watch
from ..lessons.live import live
from ..lessons.menu import Choice, Menu
from ..lessons.playback import Playback
from ..lessons.scene_list import SceneEntry
from ..lessons.turn import Turn, check_passable
from ..models.config import Config
from ..models.errors import MachineError
from ..models.widgets import Tone
from ..sim import Recording, Sandbox
from ..sim.operator import Frames
from ..training import Mode
from ..training.jobs.plan import Plan
from ..urdf.own_bodies import open_scene
from ..xr.backend import Backend
from ..xr.desktop import open_desktop
from ..xr.headset import open_headset
from .class_report import ClassReport
from .output import progress, say
from .runs import Result, Session, run_demo

Where = Literal["xr", "desktop", "watch"]


@dataclass
class LiveRun:
    """It begins with the `choice`, and its menu offers the `scenes` and the `learners`."""

    choice: Choice
    scenes: Sequence[SceneEntry]
    learners: Sequence[str]
    class_file: Path | None
    out: Path
    _report: ClassReport | None = None
    _last: Turn | None = None  # that was kept
    _kept: list[dict[str, object]] = field(default_factory=list)

    @contextmanager
    def results(
        self, where: Where | None, at_the_menu: bool, seed: int, seconds: float | None
    ) -> Iterator[Result]:
        """Runs `where` it is told to, or else wherever it can. The result is yielded before the
        back end closes, since a runtime can hang there."""
        config, job = self.choice.scene.load()
        check_passable(Plan(job, config), self.choice.mode)
        if self.class_file:
            self._report = ClassReport(self.class_file, self.learners, self.out)
        backend = _first_that_opens(config, where, partial(self._operators_frames, seed=seed))
        if backend is None and self._report:
            raise MachineError(
                "a class needs the headset or a window; `doctor` says what is missing"
            )
        if backend is None:
            say("Running `demo` instead: a scripted operator does the job, with no picture.")
            if self.choice.mode is Mode.ASSESSMENT or self.choice.learner:
                say("Nobody is assessed, and no name is stored.")
            result, text = run_demo(config, self.out, seed, seconds, job=job)
            yield result | {"runtime": "demo"}, text
            return
        with closing(backend):
            page = Page.MENU if self._report else Page.WELCOME if at_the_menu else Page.WORK
            notes = {"class": self.class_file.stem} if self.class_file else {}
            self.hold(backend, page, seconds, {"hands": "operator"} if where == "watch" else notes)
            yield self._result(backend)

    def hold(
        self, backend: Backend, page: Page, seconds: float | None, notes: Mapping[str, object]
    ) -> None:
        """Runs the classroom until it ends, and finishes its files however that was."""

        def open_run(config: Config, about: Mapping[str, object]) -> Session:
            return Session(config, self.out, "run", {"source": backend.runtime, **about, **notes})

        report = self._report
        mark = report.mark if report else lambda *_: Tone.PLAIN
        menu = Menu(self.choice, self.learners, self.scenes, mark)
        self._room = room = Classroom(
            backend, menu, open_run, self._keep, page, is_class=bool(report)
        )
        try:
            with closing(room):
                live(backend, room, say, seconds)
        except MachineError as error:
            if not (saved := self._last):
                raise
            raise MachineError(f"{error}. The run is saved in {saved.run.recording}") from None
        finally:
            if report:
                report.close()

    def _keep(self, turn: Turn) -> None:
        """A turn in which nothing happened leaves no file, unless it is the run's result."""
        last, verdict = self._last, turn.lesson.verdict
        counts = turn.touched or (
            not last and (turn is self._room.turn or self._is_asked_for(turn))
        )
        left_out: Turn | None = turn
        if counts and not (last and self._weight(last) > self._weight(turn)):
            self._last, left_out = turn, last
        if left_out and not left_out.touched:
            left_out.run.recording.unlink(missing_ok=True)
        if not turn.touched:
            return
        self._kept.append(
            {
                "learner": turn.learner or None,
                "scene": turn.choice.scene.title,
                "verdict": outcome(verdict).lower() if verdict else None,
                "recording": str(turn.run.recording),
            }
        )
        if self._report and turn.learner:
            self._report.add(turn)

    def _is_asked_for(self, turn: Turn) -> bool:
        """Whether it is an assessment, in a run that was begun for the sake of its verdict."""
        return (
            self.choice.mode is Mode.ASSESSMENT and not self._report and turn.lesson.trainer.locked
        )

    def _weight(self, turn: Turn) -> tuple[bool, bool]:
        """Neither practice nor a bare start takes a verdict away."""
        worked = any(attempt.worked for attempt in turn.lesson.trainer.attempts())
        return worked and bool(turn.lesson.verdict), self._is_asked_for(turn)

    def _result(self, backend: Backend) -> Result:
        """The keys that a run of one turn has are those of the last assessment, if any."""
        turn = self._last
        assert turn and isinstance(turn.run, Session)
        session = turn.run
        session.save_plot()
        result: dict[str, Any] = session.result() | {
            "runtime": backend.runtime,
            "turns": self._kept,
        }
        turns = [", ".join(map(str, filter(None, each.values()))) for each in self._kept]
        text = [*(turns if turns[turn.touched :] else []), *session.summary()]
        if backend.comfort:
            result["comfort"] = backend.comfort.report()
            text.append(backend.comfort.summary())
        nobody_began = self._report and not turn.touched
        if (verdict := turn.lesson.verdict) and not nobody_began:
            attempts = turn.lesson.trainer.attempts()
            result["assessment"] = verdict_json(verdict) | {"attempts": attempts_json(attempts)}
            text += verdict_lines(verdict, attempts)
        if self._report:
            page, table = self._report.page, self._report.page.with_suffix(".csv")
            result["files"] |= {"html": str(page), "csv": str(table)}
            text += [f"Class report: {page}", f"Table: {table}"]
        return result, text

    def _operators_frames(self, box: Sandbox, seed: int) -> Frames:
        """The job is looked up at the first frame, by when its turn has begun."""
        yield from frames_to_watch(box, self._room.turn.lesson.trainer.plan.job, seed)


def _first_that_opens(
    config: Config, where: Where | None, script: Callable[[Sandbox], Frames]
) -> Backend | None:
    caption = "The scripted operator does the job"
    openers = {
        "the headset": partial(open_headset, config),
        "a window": partial(open_desktop, script if where == "watch" else None, caption),
    }
    if where in ("desktop", "watch"):
        del openers["the headset"]
    for place, opener in openers.items():
        try:
            backend = opener()
        except MachineError as error:
            if where:
                raise
            say(f"Not in {place}: {error}.")
        else:
            say(f"Running in {place} ({backend.runtime}). Ctrl-C ends the run and saves it.")
            return backend
    return None


def watch(recording: Recording) -> None:
    """Shows its stored views. For a script, which has no terminal, it ends with the recording."""
    with progress("Reading", None):
        footage, review = recording.footage(), judge(recording, None, None)
    if footage:
        found = [each for attempt in review.attempts for each in attempt.assessment.everything]
        caption = " ".join(filter(None, (review.learner or recording.path.name, recording.flaw)))
        if "replay_of" in recording.about:
            caption += ", simulated again. It may differ from what they did."
        scene = open_scene(recording.config)
        playback = Playback(scene, footage, found, caption, unattended=not sys.stdout.isatty())
        with closing(open_desktop()) as window:
            window.load(scene)
            live(window, playback, say)
