"""The one loop behind the headset and the desktop window."""

import math
import signal
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple, Protocol

from ..models.config import Config
from ..models.cues import Cues
from ..models.errors import MachineError
from ..models.events import Event
from ..models.hands.inputs import InputFrame
from ..models.scene import Scene
from ..models.view import SceneView
from ..xr.backend import Backend
from ..xr.feedback import Haptics, Sound, Speaker

REPEAT_INTERVAL = 10.0  # s in which the terminal isn't told the same thing again


class Moment(NamedTuple):
    """What there is to see, hear and feel in one frame."""

    view: SceneView
    events: Sequence[Event]
    cues: Cues


class Show(Protocol):
    """What the loop runs: a classroom, or a recording's playback. It loads its own `scene` into
    the back end."""

    @property
    def scene(self) -> Scene: ...

    def step(self, frame: InputFrame) -> Moment | None:
        """None ends the run."""


def live(
    backend: Backend, show: Show, say: Callable[[str], None], seconds: float | None = None
) -> None:
    """Runs until the back end or the show ends, the time is up or Ctrl-C is pressed."""
    scene, haptics = show.scene, Haptics(show.scene, backend.pulse)
    with _stop_signal() as stop, _sound(scene.config, backend.sound_device) as sound:
        start: float | None = None
        last_hindered: dict[str, float] = {}
        while not stop.is_set() and (frame := backend.next_frame()) is not None:
            if (moment := show.step(frame)) is None:
                break
            view, events, cues = moment
            ours, theirs = cues.hindrance, backend.hindrance
            # The back end knows best why a run is paused, and the sandbox what a hand is doing.
            if hindrance := (ours or theirs) if frame.focused else (theirs or ours):
                cues = replace(cues, hindrance=hindrance)
                if frame.time_s - last_hindered.get(hindrance, -math.inf) > REPEAT_INTERVAL:
                    say(hindrance)
                last_hindered[hindrance] = frame.time_s
            paused = not frame.focused or bool(cues.panel and cues.panel.pauses)
            if not cues.playback:
                haptics.play(events, cues.signal, view, paused)  # before the drawing, which is slow
            if sound:
                sound.play(events, cues.signal, view, frame.head, paused)
            for press in backend.present(view, events, cues):
                press()  # between frames, as one may change the scene
            if show.scene is not scene:
                scene, haptics = show.scene, Haptics(show.scene, backend.pulse)
            start = frame.time_s if start is None else start
            if seconds is not None and frame.time_s - start >= seconds:
                break


@contextmanager
def _sound(config: Config, backend_device: str | None) -> Iterator[Sound | None]:
    feedback, speaker = config.feedback, None
    if feedback.volume > 0:
        try:
            speaker = Speaker(feedback.volume, feedback.sound_device or backend_device)
        except MachineError as error:
            warnings.warn(f"carrying on with no sound: {error}", stacklevel=1)
    with closing(speaker) if speaker else nullcontext():
        yield Sound(speaker.mixer) if speaker else None


@contextmanager
def _stop_signal() -> Iterator[threading.Event]:
    """Ctrl-C and its kin end the run between frames. A second one acts as it usually does."""
    stop = threading.Event()
    names = ("SIGINT", "SIGTERM", "SIGBREAK")
    usual = {n: signal.getsignal(n) for name in names if (n := getattr(signal, name, None))}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def request_stop(*_: object) -> None:
        stop.set()
        restore()

    for number in usual:
        signal.signal(number, request_stop)
        if hasattr(signal, "siginterrupt"):  # a runtime takes an interrupted read for a lost link
            signal.siginterrupt(number, False)
    try:
        yield stop
    finally:
        restore()
