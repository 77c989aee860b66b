"""A sandbox whose run is recorded as it goes, and plotted at its end."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from ..analysis.files import claimed_stem
from ..models.compat import Self
from ..models.config import Config
from ..models.events import Event
from ..models.hands.inputs import InputFrame
from ..models.units import Units
from ..sim import Recorder, Recording, Sandbox
from ..sim.recording.lines import event_to_json, lugs_to_json


class Session:
    """One run: its sandbox, and the recording and the plot that it leaves in `folder`."""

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

    def save_plot(self) -> None:
        if not self.plot.exists():
            from .plot import save_run_plot

            save_run_plot(self.recording, self.plot, self._units.torque)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
