"""The window's mouse and key events, kept in order so that a slow picture loses none."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from ..window import Window
from .viewpoint import Pixel

DRAG_THRESHOLD = 6.0  # pixels that a click may wander

Stop = TypeVar("Stop")


class MouseButton(Enum):
    """A button of the mouse, as GLFW numbers them."""

    LEFT = 0
    RIGHT = 1
    MIDDLE = 2


class Key(Enum):
    """A key that the window listens for."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SPACE = auto()
    TAB = auto()
    ENTER = auto()
    HOME = auto()
    F1 = auto()
    F2 = auto()
    F3 = auto()
    F4 = auto()
    F5 = auto()
    F6 = auto()
    F7 = auto()
    F10 = auto()
    LEFT_CONTROL = auto()
    ESCAPE = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()


class MouseClick(NamedTuple):
    """The left button went down and up in one place."""

    at: Pixel
    shift: bool = False


class Drag(NamedTuple):
    """The pointer moved with a button held."""

    button: MouseButton
    start: Pixel
    end: Pixel


class Scroll(NamedTuple):
    """The wheel turned, with the pointer here."""

    at: Pixel
    steps: float


class KeyPress(NamedTuple):
    """A key went down. `repeat` is set when the system repeats one that is being held."""

    key: Key
    shift: bool = False
    repeat: bool = False

    def tab_from(self, now: Stop | None, stops: Sequence[Stop]) -> Stop:
        """The next stop or, with Shift, the one before. After the last comes the first."""
        step = -1 if self.shift else 1
        index = stops.index(now) + step if now in stops else min(step, 0)
        return stops[index % len(stops)]


class KeyRelease(NamedTuple):
    """A key came up."""

    key: Key


class Hover(NamedTuple):
    """The pointer moved with no button held. `at` is None once it has left the window."""

    at: Pixel | None


Gesture = MouseClick | Drag | Scroll | KeyPress | KeyRelease | Hover


class Gestures:
    """Collects a window's gestures. No key has a letter, so every keyboard layout works alike."""

    def __init__(self, window: Window) -> None:
        self._window, self._glfw = window, window.glfw
        glfw, handle = window.glfw, window.handle
        self._keys = {getattr(glfw, f"KEY_{key.name}"): key for key in Key}
        self._keys[glfw.KEY_KP_ENTER] = Key.ENTER
        self._keys[glfw.KEY_RIGHT_CONTROL] = Key.LEFT_CONTROL
        self._waiting: list[Gesture] = []
        self._pointer = self._pixel(*glfw.get_cursor_pos(handle))
        self._held: tuple[MouseButton, Pixel] | None = None
        self._dragging = False
        glfw.set_cursor_pos_callback(handle, self._moved)
        glfw.set_cursor_enter_callback(handle, self._crossed)
        glfw.set_mouse_button_callback(handle, self._button)
        glfw.set_scroll_callback(handle, self._scrolled)
        glfw.set_key_callback(handle, self._key)

    def take(self) -> list[Gesture]:
        taken, self._waiting = self._waiting, []
        return taken

    def _pixel(self, x: float, y: float) -> Pixel:
        """A dense display has more pixels than the pointer has units."""
        width, height = self._glfw.get_window_size(self._window.handle)
        scale = self._window.size[0] / width if width else 1.0
        return scale * x, scale * (height - y)

    def _moved(self, _: Any, x: float, y: float) -> None:
        self._pointer = at = self._pixel(x, y)
        if self._held is None:
            self._waiting.append(Hover(at))
            return
        button, start = self._held
        if self._dragging or max(abs(at[0] - start[0]), abs(at[1] - start[1])) > DRAG_THRESHOLD:
            self._waiting.append(Drag(button, start, at))
            self._held, self._dragging = (button, at), True

    def _crossed(self, _: Any, entered: int) -> None:
        if not entered:
            self._waiting.append(Hover(None))

    def _button(self, _: Any, number: int, action: int, modifiers: int) -> None:
        if number > MouseButton.MIDDLE.value:
            return
        button = MouseButton(number)
        if action == self._glfw.PRESS and self._held is None:
            self._held, self._dragging = (button, self._pointer), False
        elif action == self._glfw.RELEASE and self._held and self._held[0] is button:
            if button is MouseButton.LEFT and not self._dragging:
                shift = bool(modifiers & self._glfw.MOD_SHIFT)
                self._waiting.append(MouseClick(self._held[1], shift))
            self._held = None

    def _scrolled(self, _: Any, sideways: float, steps: float) -> None:
        self._waiting.append(Scroll(self._pointer, steps))

    def _key(self, _: Any, number: int, scancode: int, action: int, modifiers: int) -> None:
        glfw, key = self._glfw, self._keys.get(number)
        if key and action == glfw.RELEASE:
            self._waiting.append(KeyRelease(key))
        elif key:
            shift = bool(modifiers & glfw.MOD_SHIFT)
            self._waiting.append(KeyPress(key, shift, repeat=action == glfw.REPEAT))
