"""Whose hands the window shows: a script's, or the user's, whose mouse and keys work them."""

from collections.abc import Iterator

from ...models.cues import Cues, Tone
from ...models.enums import Motion
from ...models.geometry.pose import clamp, wrap
from ...models.hands.inputs import InputFrame
from ...models.scene import Scene
from ...models.view import SceneView
from ...sim import Sandbox
from ..backend import SPEEDS
from . import things
from .assistant import Assistant
from .gestures import (
    Drag,
    Gesture,
    Hover,
    Key,
    KeyPress,
    KeyRelease,
    MouseButton,
    MouseClick,
    Scroll,
)
from .hints import Hint, Hints
from .keyed_hands import LEANS, TRIGGER
from .screen import Guidance, view_tab_at
from .targets import Target, TargetKind, point_on, pointed_at, targets
from .viewpoint import Lens, Pixel, Size
from .views import Views

LOOKING = (("Drag", "look round"), ("Scroll", "zoom"))
SHIFT_NOTCHES = 10
DEAD_RADIUS = 0.03  # m round the lug, where the pointer's angle means nothing
FAR = 1.7  # m from the camera, beyond which the scene's own arrow is too small to notice
_PULLS = {Key.RIGHT: 1, Key.LEFT: -1}
_TWISTS = {Key.UP: 1, Key.DOWN: -1}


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


class User(Pilot):
    """The pilot for someone at the desk: turns gestures into requests, and says what is next."""

    def __init__(self, box: Sandbox) -> None:
        self._box, self.assistant, self._hints = box, Assistant(box), Hints(box.scene)
        box.subscribe(self._hints.hear)
        self._pointer: Pixel | None = None
        self._chosen: str | None = None  # by Tab, until the pointer moves
        self._scrolled = 0.0  # a touchpad scrolls by parts of a step

    def next_frame(self) -> InputFrame:
        return next(self.assistant.frames)

    def handle(self, gesture: Gesture, lens: Lens) -> bool:
        match gesture:
            case Hover(at):
                self._pointer, self._chosen = at, None
            case MouseClick(at, shift):
                if target := pointed_at(self._targets(), lens, at):
                    self.assistant.click(target, shift, point_on(target, lens, at))
            case Drag(button, start, end):
                self._pointer = None
                return button is MouseButton.LEFT and self._swing(lens, start, end)
            case Scroll(at, steps):
                return self._scroll(pointed_at(self._targets(), lens, at), steps)
            case KeyRelease(key):
                self.assistant.keys.down.discard(key)
                if _PULLS.get(key) == self.assistant.pulling.key:
                    self.assistant.pulling.key = 0
            case KeyPress():
                return self._press(gesture)
        return True

    def guidance(self, view: SceneView, cues: Cues, lens: Lens) -> Guidance:
        scene, hint = self._box.scene, self._hint(view, cues)
        candidates = targets(scene, view)
        named = {each.name: each for each in candidates}
        chosen, guide = named.get(self._chosen or ""), named.get(hint.guide or "")
        pointed = chosen or (self._pointer and pointed_at(candidates, lens, self._pointer))
        ringed = [each for each in candidates if each.kind is TargetKind.PORT]
        if guide and (guide.kind is TargetKind.HOME or lens.depth(guide.middle) > FAR):
            ringed.append(guide)
        wanted = chosen or guide
        attention = (f"{wanted.name}: {wanted.label}", wanted.middle) if wanted else None
        controls = controls_for(scene, view, self.assistant.tool.name)
        return Guidance(hint, controls, pointed or None, ringed, attention)

    def _hint(self, view: SceneView, cues: Cues) -> Hint:
        """An assessment is told only why something didn't happen."""
        assistant = self.assistant
        if assistant.notice:
            return Hint(assistant.notice, Tone.MISTAKE)
        if cues.mode == "assessment":
            return Hint()
        if assistant.busy and (assistant.caption or not things.held_tool(view.state)):
            return Hint(assistant.caption)
        if cues.step:
            return self._hints.of_step(cues.step, view, assistant.pulling.stopped)
        return Hint()

    def _targets(self) -> list[Target]:
        return targets(self._box.scene, self._box.view)

    def _press(self, press: KeyPress) -> bool:
        key, assistant = press.key, self.assistant
        at_the_stick = assistant.last_asked == things.STICK or things.holds_stick(self._box.view)
        if key in LEANS and at_the_stick:
            assistant.keys.press(key)
        elif key in _TWISTS:
            assistant.adjust(_TWISTS[key] * (SHIFT_NOTCHES if press.shift else 1))
        elif key is Key.TAB:
            self._chosen = press.tab_from(self._chosen, [each.name for each in self._targets()])
        elif key not in (*_PULLS, TRIGGER, Key.SPACE, Key.ENTER):
            return False
        elif press.repeat:
            pass
        elif key is TRIGGER:
            assistant.keys.press(key)
        elif key in _PULLS and assistant.tool.hammers:
            assistant.say(f"Hold Ctrl to run the {assistant.tool.title}.", 2.0)
        elif key in _PULLS:
            assistant.pulling.press(_PULLS[key])
        elif key is Key.SPACE:
            assistant.take_or_let_go()
        elif target := next((t for t in self._targets() if t.name == self._chosen), None):
            assistant.click(target, press.shift)
        return True

    def _swing(self, lens: Lens, start: Pixel, end: Pixel) -> bool:
        place, tool = things.place_at_work(self._box.state), self.assistant.tool
        if place is None or not tool.swings:
            return False
        axis = self._box.site(f"{place}.mount_point")
        head = axis.locate(self._box.site(f"{tool.name}.secondary_grip").position)
        plane = axis.advanced(head[2])
        before, after = (lens.angle_round(plane, at, DEAD_RADIUS) for at in (start, end))
        if before is not None and after is not None:
            self.assistant.pulling.drag(wrap(after - before))
        return True

    def _scroll(self, target: Target | None, steps: float) -> bool:
        tool = self.assistant.tool
        on_handle = target is not None and target.name == f"{tool.name}.primary_grip"
        if not (on_handle and tool.has_collar) or things.place_at_work(self._box.state):
            return False
        self._scrolled += steps
        if notches := int(self._scrolled):
            self._scrolled -= notches
            self.assistant.adjust(notches)
        return True


def controls_for(scene: Scene, view: SceneView, tool_name: str) -> list[tuple[str, str]]:
    """Each gesture and what it does, for what the hands hold. The keys work `tool_name`."""
    if things.holds_stick(view):
        steers = any(each.moves is Motion.STEER for each in scene.components.values())
        steering = [("← →", "steer")] if steers else []
        return [("↑ ↓", "raise, lower"), *steering, ("Space", "let go"), *LOOKING]
    if things.held_part(scene, view):
        return [("Click a ring", "put it on"), ("Space", "lay it aside"), *LOOKING]
    tool, state = scene.tools[tool_name], view.state.tools[tool_name]
    rows = [("Hold Ctrl", "reverse it")] if tool.docks_by_trigger and state.hand else []
    if tool.hammers and state.hand:
        power = f"power: {state.power} of {len(tool.config.blow_energies)}"
        rows = [("Hold Ctrl", "run it"), ("↑ ↓", power)]
    if not (state.hand and state.engaged_lug):
        setting = [("↑ ↓", "set the torque")] if tool.has_collar else []
        by_hand = [("Shift-click", "unscrew a nut"), ("Tab, Enter", "choose by key")]
        return [("Click", "take, fit or seat"), *rows, *setting, *by_hand, *LOOKING]
    if not tool.swings:
        return [*rows, ("Click", "go to another"), ("Space", "take it off"), *LOOKING]
    return [
        ("← → or drag", "swing the handle"),
        *rows,
        ("Click", "go to another" if tool.ratchets else "take a new bite"),
        ("Space", "pull it off"),
        ("Right-drag", "look round"),
        ("Scroll", "zoom"),
    ]
