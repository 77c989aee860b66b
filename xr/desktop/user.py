"""What the user's mouse and keys mean for the hands."""

from ...models.cues import Cues, Tone
from ...models.geometry.pose import wrap
from ...models.hands.inputs import InputFrame
from ...models.view import SceneView
from ...sim import Sandbox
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
from .hints import Hint, Hints, how_to_follow
from .pilots import Guidance
from .targets import Target, TargetKind, holds_wrench, pointed_at, targets
from .viewpoint import Lens, Pixel

SHIFT_NOTCHES = 10
DEAD_RADIUS = 0.03  # m round the lug, where the pointer's angle means nothing
_PULLS = {Key.RIGHT: 1, Key.LEFT: -1}
_TWISTS = {Key.UP: 1, Key.DOWN: -1}

OFF_A_LUG = (
    ("Click", "take, fit or seat"),
    ("↑ ↓", "set the torque"),
    ("Shift-click", "unscrew a nut"),
    ("Tab, Enter", "choose by key"),
    ("Drag", "look round"),
    ("Scroll", "zoom"),
)
ON_A_LUG = (
    ("← → or drag", "swing the handle"),
    ("Click", "go to another lug"),
    ("Space", "pull the socket off"),
    ("Right-drag", "look round"),
    ("Scroll", "zoom"),
)


class User:
    """The pilot for someone at the desk: turns gestures into requests, and says what is next."""

    speed = 1.0

    def __init__(self, box: Sandbox) -> None:
        self._box = box
        self.assistant = Assistant(box)
        self._hints = Hints(box.config, box.layout)
        box.subscribe(self._hints.hear)
        self._pointer: Pixel | None = None
        self._chosen: str | None = None  # by Tab, until the pointer moves
        self._scrolled = 0.0  # a touchpad scrolls by parts of a step

    def next_frame(self) -> InputFrame:
        return self.assistant.next_frame()

    def handle(self, gesture: Gesture, lens: Lens) -> bool:
        match gesture:
            case Hover(at):
                self._pointer, self._chosen = at, None
            case MouseClick(at, shift):
                if target := pointed_at(self._targets(), lens, at):
                    self.assistant.click(target, fingers=shift)
            case Drag(button, start, end):
                self._pointer = None
                return button is MouseButton.LEFT and self._swing(lens, start, end)
            case Scroll(at, steps):
                return self._scroll(pointed_at(self._targets(), lens, at), steps)
            case KeyRelease(key) if _PULLS.get(key) == self.assistant.pulling.key:
                self.assistant.pulling.key = 0
            case KeyPress():
                return self._press(gesture)
        return True

    def guidance(self, view: SceneView, cues: Cues, lens: Lens) -> Guidance:
        """A training mode's board has the steps, so it gets only the gesture for each; an
        assessment gets nothing."""
        seated, hint = view.state.engaged_lug is not None, Hint()
        if self.assistant.notice:
            hint = Hint(self.assistant.notice, Tone.MISTAKE)
        elif cues.mode == "assessment":
            pass
        elif self.assistant.caption:
            hint = Hint(self.assistant.caption)
        elif cues.step:
            hint = self._hints.of_step(cues.step, view)
        elif cues.mode != "free":
            hint = how_to_follow(view, cues.guides)
        candidates = targets(self._box.layout, view)
        target = next((each for each in candidates if each.name == self._chosen), None)
        if self._pointer and not target:
            target = pointed_at(candidates, lens, self._pointer)
        return Guidance(hint, ON_A_LUG if seated else OFF_A_LUG, target)

    def _targets(self) -> list[Target]:
        return targets(self._box.layout, self._box.view)

    def _press(self, press: KeyPress) -> bool:
        key = press.key
        if key in _TWISTS:
            self.assistant.twist(_TWISTS[key] * (SHIFT_NOTCHES if press.shift else 1))
        elif key is Key.TAB:
            names = [target.name for target in self._targets()]
            step = -1 if press.shift else 1
            index = names.index(self._chosen) + step if self._chosen in names else min(step, 0)
            self._chosen = names[index % len(names)]
        elif key not in (*_PULLS, Key.SPACE, Key.ENTER):
            return False
        elif press.repeat:
            pass
        elif key in _PULLS:
            self.assistant.pulling.press(_PULLS[key])
        elif key is Key.SPACE:
            self.assistant.take_wrench()
        elif target := next((t for t in self._targets() if t.name == self._chosen), None):
            self.assistant.click(target, fingers=press.shift)
        return True

    def _swing(self, lens: Lens, start: Pixel, end: Pixel) -> bool:
        lug = self._box.state.engaged_lug
        if lug is None:
            return False
        axis = self._box.site(f"{lug}.mount_point")
        head = axis.locate(self._box.site("wrench.secondary_grip").position)
        plane = axis.advanced(head[2])
        before, after = (lens.angle_round(plane, at, DEAD_RADIUS) for at in (start, end))
        if before is not None and after is not None:
            self.assistant.pulling.drag(wrap(after - before))
        return True

    def _scroll(self, target: Target | None, steps: float) -> bool:
        view = self._box.view
        on_handle = target is not None and target.kind is TargetKind.WRENCH
        if not (on_handle and holds_wrench(view)) or view.state.engaged_lug:
            return False
        self._scrolled += steps
        if notches := int(self._scrolled):
            self._scrolled -= notches
            self.assistant.twist(notches)
        return True
