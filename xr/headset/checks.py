"""What this machine has for VR, found by trying each thing as a run would."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING

from ...models.compat import StrEnum
from ...models.config import Config
from ...models.enums import Side
from ...models.errors import MachineError
from ..comfort import ComfortMonitor
from ..feedback import Speaker
from ..render import Renderer
from ..window import Window

if TYPE_CHECKING:
    from .runtime import Runtime

FOCUS_WAIT, CONTROLLER_WAIT = 20.0, 5.0  # the second counts from focus
NOTICED_DELAY = 0.024  # between a tap and its sound
PROFILE_PATH = "/interaction_profiles/"
SOFTWARE_GPUS = ("llvmpipe", "softpipe", "swiftshader", "basic render", "gdi generic")


class Status(StrEnum):
    """How a check came out."""

    OK = "ok"
    WARNING = "warning"  # a run works, but less well
    MISSING = "missing"
    UNTRIED = "untried"


@dataclass(frozen=True)
class Check:
    """One thing that `doctor` tried."""

    name: str
    status: Status
    found: str
    remedy: str | None = None


def _failed(name: str, error: MachineError, status: Status = Status.MISSING) -> Check:
    found, _, remedy = str(error).partition("; ")
    return Check(name, status, found, remedy)


def _untried(name: str, needs: str) -> Check:
    return Check(name, Status.UNTRIED, f"needs {needs}")


def run_checks(config: Config) -> Iterator[Check]:
    runtime = system = window = renderer = None
    with ExitStack() as opened:
        try:
            from .runtime import Runtime

            runtime = opened.enter_context(closing(Runtime()))
            yield Check("runtime", Status.OK, runtime.name)
        except MachineError as error:
            yield _failed("runtime", error)
        extensions = _extensions(runtime) if runtime else _untried("extensions", "a runtime")
        yield extensions
        try:
            if system := runtime and runtime.find_headset():
                wide, tall = system.eye_sizes(config.scene.render_scale)[0]
                yield Check("headset", Status.OK, f"{system.name}, {wide} × {tall} pixels an eye")
            else:
                yield _untried("headset", "a runtime")
        except MachineError as error:
            yield _failed("headset", error)
        try:
            window = opened.enter_context(closing(Window("doctor", (64, 64), visible=False)))
            renderer = Renderer(window.ctx, config)  # which compiles every shader, and draws
            opened.callback(renderer.release)
            yield _gpu(window)
        except MachineError as error:
            yield _failed("gpu", error)
        if runtime and system and window and renderer and extensions.status is Status.OK:
            yield from _in_session(runtime, window, renderer, config)
        else:
            yield _untried("session", "a headset and OpenGL")
            yield _untried("controllers", "a session")
        yield _sound(config, runtime.sound_device() if runtime else None)


def _extensions(runtime: "Runtime") -> Check:
    from .runtime import AUDIO_DEVICE, DEPTH, HAND_SOURCE, HAND_TRACKING, HAPTIC_PCM

    try:
        runtime.require_opengl()
    except MachineError as error:
        return _failed("extensions", error)
    instead = {
        HAPTIC_PCM: "pulses are plain",
        AUDIO_DEVICE: "sound goes to the system's device",
        HAND_TRACKING: "bare hands aren't tracked",
        HAND_SOURCE: "a bare hand may be taken for a controller",
        DEPTH: "late frames are mended without depth",
    }
    absent = [
        f"no {name}, so {so}" for name, so in instead.items() if name not in runtime.extensions
    ]
    return Check("extensions", Status.OK, "; ".join([", ".join(runtime.extensions), *absent]))


def _gpu(window: Window) -> Check:
    found = f"{window.gpu}, OpenGL {window.ctx.version_code / 100:.1f}"
    if any(name in window.gpu.lower() for name in SOFTWARE_GPUS):
        remedy = "this draws in software, too slowly for a headset: install the GPU maker's driver"
        return Check("gpu", Status.WARNING, found, remedy)
    return Check("gpu", Status.OK, found)


def _in_session(
    runtime: "Runtime", window: Window, renderer: Renderer, config: Config
) -> Iterator[Check]:
    """Shows the bare workshop, as a run would, until there is a picture and both hands are seen."""
    from .api import explained
    from .connection import Connection

    try:
        with (
            explained(f"{runtime.name} broke off the session", "restart it"),
            closing(Connection(runtime, window, config, ComfortMonitor())) as connection,
        ):
            hands, eyes = connection.hands, connection.eyes
            period, deadline = 0, perf_counter() + FOCUS_WAIT
            unseen, pictured = list(Side), False
            while (unseen or not pictured) and perf_counter() < deadline:
                connection.begin_frame()
                if not connection.timing:
                    continue
                period = connection.timing.predicted_display_period
                connection.read(perf_counter())
                eyes.show(renderer, cameras := connection.cameras())
                pictured |= bool(cameras) and eyes.tracked
                if connection.session.focused:
                    deadline = min(deadline, perf_counter() + CONTROLLER_WAIT)
                unseen = [side for side in unseen if not hands[side].tracked]
            kinds = {side: hands.kind(side) or "of no known kind" for side in Side}
    except MachineError as error:
        yield _failed("session", error)
        yield _untried("controllers", "a session")
        return
    if not connection.session.focused:
        remedy = "put the headset on and close its menu, then run this again"
        yield Check("session", Status.WARNING, "it opened, but got no focus", remedy)
        yield _untried("controllers", "focus")
        return
    if not pictured:
        remedy = "connect the headset again, in a well-lit room, then run this again"
        yield Check("session", Status.WARNING, "it has focus, but shows no tracked picture", remedy)
        yield _untried("controllers", "a picture")
        return
    floor = "the floor is known" if connection.room.has_stage else "no boundary is set"
    facts = [f"focused at {1e9 / max(period, 1):.0f} Hz", floor, *eyes.faults]
    found = "; ".join([*facts, "depth is taken"] if eyes.has_depth else facts)
    if eyes.faults:
        yield Check("session", Status.WARNING, found, "update the runtime and the GPU's driver")
    else:
        yield Check("session", Status.OK, found)
    kinds |= dict.fromkeys(unseen, "not tracked")
    found = ", ".join(f"{side} {kinds[side].removeprefix(PROFILE_PATH)}" for side in Side)
    remedy = "press a button to wake it, hold it in the headset's view, and check its battery"
    status = Status.WARNING if unseen else Status.OK
    yield Check("controllers", status, found, remedy if unseen else None)


def _sound(config: Config, headset_device: str | None) -> Check:
    try:
        with closing(Speaker(0.0, config.feedback.sound_device or headset_device)) as speaker:
            latency = speaker.latency
    except MachineError as error:
        return _failed("sound", error, Status.WARNING)
    found = f"{speaker.name}, {latency * 1000:.0f} ms of delay"
    if latency > NOTICED_DELAY:
        remedy = "that can be noticed: use the headset's own sound or a wired device"
        return Check("sound", Status.WARNING, found, remedy)
    return Check("sound", Status.OK, found)
