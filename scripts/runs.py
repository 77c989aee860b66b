"""A run that is recorded as it goes and plotted at its end, and the work of `demo` and `replay`."""

import warnings
from collections.abc import Mapping
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from ..analysis.files import claimed_stem
from ..analysis.replay import Original, compare
from ..lessons.job_runner import JobRunner
from ..lessons.lesson import about_training
from ..lessons.mistake_sites import mistake_sites
from ..lessons.mistakes import CarelessRunner
from ..models.compat import Self, ignoring
from ..models.config import Config
from ..models.errors import InputError
from ..models.events import Event
from ..models.hands.inputs import InputFrame
from ..models.units import Units
from ..sim import Recorder, Recording, Sandbox
from ..sim.operator import Operator, OperatorStuckError
from ..sim.operator.recorded_noise import longest_still_spell
from ..sim.recording.files import FlawedRecordingWarning
from ..sim.recording.lines import event_to_json, lugs_to_json
from ..training import Job, Kind, Mode, load_job
from ..training.jobs.plan import Plan
from .output import progress, say

Result = tuple[dict[str, Any], list[str]]  # for `--json`, and as lines of text


class Session:
    """One run: its sandbox, and the recording and the plot that it leaves in `folder`.

    Its recording can have no flaw but that of one that it replays, which has been warned of.
    """

    def __init__(
        self,
        config: Config,
        folder: Path,
        name: str,
        about: Mapping[str, object] | None = None,
        units: Units | None = None,
        needs_meshes: bool = True,
    ) -> None:
        self.box = Sandbox(config, needs_meshes=needs_meshes)
        self._units = units or self.box.scene.units
        with claimed_stem(folder, f"{name}-{datetime.now():%Y%m%d-%H%M%S}") as stem:
            self.recording, self.plot = folder / f"{stem}.jsonl", folder / f"{stem}.png"
            self._recorder = Recorder(self.recording, config, self.box.state.lugs, about)

    def step(self, frame: InputFrame) -> list[Event]:
        events = self.box.step(frame)
        self._recorder.write(frame, events, self.box.sample, lambda: self.box.view)
        return events

    def end_recording(self) -> None:
        self._recorder.close()

    def close(self) -> None:
        """Finishes the recording first, since that is what can't be made again."""
        with self.box:
            self.end_recording()
        self.save_plot()

    @ignoring(FlawedRecordingWarning)
    def save_plot(self) -> None:
        if not self.plot.exists():
            from .plot import save_run_plot

            save_run_plot(self.recording, self.plot, self._units.torque)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if raised is KeyboardInterrupt:
            say(f"Interrupted. The run so far is saved in {self.recording}")
        self.close()

    @ignoring(FlawedRecordingWarning)
    def result(self) -> dict[str, Any]:
        """Once closed. Events are read back, so that a long run holds none in memory."""
        frames = 0
        events: list[dict[str, object]] = []
        for frame in Recording(self.recording):
            frames += 1
            events += map(event_to_json, frame.events)
        return {
            "frames": frames,
            "events": events,
            "torque_setting_nm": self.box.state.torque_setting_nm,
            "lugs": lugs_to_json(self.box.state.lugs),
            "files": {"recording": str(self.recording), "plot": str(self.plot)},
        }

    def summary(self) -> list[str]:
        state, scene, units = self.box.state, self.box.scene, self._units
        setting = f"{state.torque_setting_nm / units.torque_size:.1f} {units.torque}"
        lines = [f"Wrench set to {setting}"] if scene.main_tool.clicks else []
        widest = max(map(len, state.lugs)) + 1
        for name, lug in state.lugs.items():
            torque = f"{lug.torque_nm / units.torque_size:6.1f} {units.torque}"
            line = f"  {name + ':':{widest}} {torque} {units.show_force(lug.preload_kn):>10}"
            if scene.places[name].spec.target_stretch:
                line += f"  {lug.elongation_mm:.3f} mm longer"
            lines.append(f"{line}  (phase: {lug.phase})")
        return [*lines, f"Recording: {self.recording}", f"Plot: {self.plot}"]


def run_demo(
    config: Config,
    out: Path,
    seed: int,
    seconds: float | None = None,
    *,
    job: Job | None = None,
    mistake: Kind | None = None,
    learner: str = "",
    habits: int | None = None,
    noise_from: Path | None = None,
    units: Units | None = None,
) -> Result:
    """`units` replace the scene's, and `seconds` of simulated time cut it short."""
    job = job or load_job(None, config)
    if mistake is Kind.NOT_WOUND_DOWN:  # it is a mistake only in a job that asks for it
        job = job.model_copy(update={"wind_down": True})
    plan = Plan(job, config, units=units)
    if mistake:
        mistake_sites(mistake, plan)  # refuses before there is a recording
    if plan.problem:
        warnings.warn(plan.problem, stacklevel=1)
    borrowed = longest_still_spell(noise_from) if noise_from else None
    about = {"source": "operator", "seed": seed} | about_training(job, Mode.FREE, learner)
    if habits is not None:
        about["habits"] = habits
    if noise_from:
        about["noise_from"] = noise_from.name
    with (
        Session(config, out, "demo", about, units) as session,
        progress("Working", len(plan.tasks)) as advance,
    ):
        operator = Operator(session.box, seed, habits=habits, noise_from=borrowed)
        runner = (
            CarelessRunner(operator, plan, mistake, seed) if mistake else JobRunner(operator, plan)
        )
        shown = 0
        try:
            for frame in runner.do_job():
                if seconds is not None and frame.time_s > seconds:
                    break
                session.step(frame)
                if runner.tasks_done > shown:
                    advance(runner.tasks_done - shown)
                    shown = runner.tasks_done
        except OperatorStuckError as error:
            said = f"{error} with this configuration; its tries are in {session.recording}"
            raise InputError(f"{said}. {plan.problem}" if plan.problem else said) from None
    result, text = session.result() | {"mistake": None}, session.summary()
    if isinstance(runner, CarelessRunner):
        result["mistake"] = {"kind": mistake, "lug": runner.lug}
        text.insert(0, f"Mistake: {mistake}{f', on {runner.lug}' if runner.lug else ''}")
    if noise_from and borrowed:
        spell = f"{borrowed.seconds:.1f} s of a still hand"
        text.insert(0, f"Unsteadiness from {spell} in {noise_from}")
    return result, text


def run_replay(
    recording: Recording, config: Config, out: Path, needs_meshes: bool = False
) -> dict[str, Any]:
    """Plays its input into a new session. Returns what --json prints."""
    original = Original.of(recording)  # any damage shows before a result is begun
    # Its job stays among the notes, for `report`.
    about = recording.about | {"source": "replay", "replay_of": recording.path.name}
    if recording.flaw:  # or a replay would make it whole
        about["replay_of_flawed"] = True
    with (
        Session(config, out, "replay", about, needs_meshes=needs_meshes) as session,
        progress("Replaying", original.frames) as advance,
    ):
        for frame in islice(recording, original.frames):
            session.step(frame.input)
            advance(1)
    result = session.result()
    return result | compare(original, result, config)
