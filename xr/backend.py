"""What the live loop needs of a headset or a window: hands in, a view out."""

from collections.abc import Sequence

from ..models.config.feedback import HapticProfile
from ..models.cues import Cues
from ..models.enums import Device, Side
from ..models.events import Event
from ..models.hands.inputs import InputFrame
from ..models.scene import Scene
from ..models.view import SceneView
from ..models.widgets import Action
from ..sim import Sandbox
from .comfort import ComfortMonitor

SPEEDS = (0.125, 8.0)  # the slowest and the fastest at which a run can be watched


class Backend:
    """A headset or a window. Each `next_frame` is followed by any pulses, and then one `present`.

    Making one raises `MachineError` if the machine lacks what it needs, and so does any call once
    that is lost. One that has no room or no controllers leaves those methods as they are.
    """

    runtime: str  # what is running the sandbox, for people and for the recording
    device: Device  # what the user works the hands with
    sound_device: str | None = None  # the name of the output device that goes with this display
    comfort: ComfortMonitor | None = None  # where the scene is anchored to a room
    hindrance: str | None = None  # once something that only it knows of has idled the hands

    def load(self, scene: Scene, box: Sandbox | None = None) -> None:
        """Shows this scene from now on. A window steers its hands by looking at `box`."""

    def fit_to_user(self) -> None:
        """Brings the scene in front of the user, at the height of their eyes."""

    def raise_scene(self, metres: float) -> None:
        """Like `fit_to_user`, it does nothing where the scene isn't anchored to a head."""

    def next_frame(self) -> InputFrame | None:
        """Waits until a frame is due, and gives its input in the world. None ends the run."""
        raise NotImplementedError

    def pulse(self, hand: Side, profile: HapticProfile) -> None:
        """Starts a vibration in place of any that is running, if the hand can feel one."""

    def present(self, view: SceneView, events: Sequence[Event], cues: Cues) -> Sequence[Action]:
        """Shows the frame, and gives what the user has asked of the panels since the last."""
        raise NotImplementedError

    def close(self) -> None:
        """Frees the window, and all else that it holds."""
