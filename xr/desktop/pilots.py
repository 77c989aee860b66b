"""Whose hands the window shows: the user's, or a script's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...models.cues import Cues
from ...models.geometry.pose import Vec, clamp
from ...models.hands.inputs import InputFrame
from ...models.view import SceneView
from ..backend import SPEEDS
from .gestures import Gesture, Key, KeyPress, MouseClick
from .hints import Hint
from .hud import view_tab_at
from .targets import Target
from .viewpoint import Lens, Size
from .views import Views

LOOKING = (("Drag", "look round"), ("Scroll", "zoom"))


class Guidance(NamedTuple):
    """What a picture adds to the scene. `controls` pairs each gesture with what it does.

    `ringed` are things to click that might be missed. `attention` is a thing that should be in
    sight: a name that changes when the camera is to look again, and where it is.
    """

    hint: Hint
    controls: Sequence[tuple[str, str]]
    pointed_at: Target | None = None
    ringed: Sequence[Target] = ()
    attention: tuple[str, Vec] | None = None


class Pilot:
    """Whoever moves the hands that the window shows. This one is nobody, as in a playback.

    `speed` is the simulated seconds in a real one.
    """

    speed = 1.0

    def handle(self, gesture: Gesture, lens: Lens) -> bool:
        """False leaves the gesture to the camera."""
        return False

    def next_frame(self) -> InputFrame | None:
        return None

    def guidance(self, view: SceneView, cues: Cues, lens: Lens) -> Guidance:
        lit = ((name, view.seats[name].position) for name in cues.guides if name in view.seats)
        return Guidance(Hint(), LOOKING, attention=next(lit, None))


def route(gesture: Gesture, pilot: Pilot, views: Views, size: Size) -> None:
    """Gives a gesture to a view's tab, to the pilot, or to the camera."""
    if isinstance(gesture, MouseClick) and (tab := view_tab_at(size, views.names, gesture.at)):
        views.choose(tab)
    elif not pilot.handle(gesture, views.lens(size)):
        views.handle(gesture, size)


class Scripted(Pilot):
    """Plays the scripted operator's frames."""

    def __init__(self, frames: Iterator[InputFrame], caption: str) -> None:
        self._frames, self._caption = frames, caption

    def handle(self, gesture: Gesture, lens: Lens) -> bool:
        if isinstance(gesture, KeyPress) and gesture.key in (Key.LEFT, Key.RIGHT):
            self.speed = clamp(self.speed * (2 if gesture.key is Key.RIGHT else 0.5), *SPEEDS)
            return True
        return False

    def next_frame(self) -> InputFrame | None:
        return next(self._frames, None)

    def guidance(self, view: SceneView, cues: Cues, lens: Lens) -> Guidance:
        pace = "" if self.speed == 1.0 else f" at {self.speed:g} × speed"
        controls = [("← →", "slower, faster"), *LOOKING]
        busy = [hand.pose.position for hand in view.hands.values() if hand.holding]
        attention = (f"second {view.time_s:.0f}", busy[-1]) if busy else None
        return Guidance(Hint(self._caption + pace), controls, attention=attention)
