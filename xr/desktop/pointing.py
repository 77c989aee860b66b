"""Puts the panel in the window, and works it with the mouse and the keys."""

import math

from ...models.widgets import Action, Button, Panel, Placing, Timeline
from ..render.panels import Cell, cell_at, cells_of, covers, panel_decal, size_of
from ..render.sheet import Decal, Point
from .gestures import Drag, Gesture, Hover, Key, KeyPress, MouseButton, MouseClick
from .screen import MARGIN, TAB, unit_of
from .viewpoint import Pixel, Size

MENU_KEY = Key.F10
LETTERS = {Placing.FRONT: 12.0, Placing.ASIDE: 10.5, Placing.CORNER: 8.0}  # pixels high
_WAYS = {Key.LEFT: (-1, 0), Key.RIGHT: (1, 0), Key.UP: (0, 1), Key.DOWN: (0, -1)}


def placed(panel: Panel, size: Size) -> tuple[Pixel, float]:
    """The panel's middle, and the pixels in one of its units. A menu leaves the bench in sight."""
    unit, (wide, tall) = unit_of(size), size_of(panel)
    margin = MARGIN * unit
    room = (size[0] - 2 * margin) / wide, (size[1] - 2 * margin) / tall
    scale = max(min(LETTERS[panel.placing] * unit, *room), 0.01)
    left, right = margin + scale * wide / 2, size[0] - margin - scale * wide / 2
    return {
        Placing.FRONT: (left, size[1] / 2),
        Placing.ASIDE: (right, margin + TAB[1] * unit + scale * tall / 2),
        Placing.CORNER: (right, size[1] - margin - scale * tall / 2),
    }[panel.placing], scale


class Pointing:
    """The pointer, or else the arrows and Tab, pick a widget out. A click or Enter presses it."""

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self._picked: Point | None = None  # in the panel's units
        self._dragged: Cell | None = None
        self.pressed: list[Action] = []

    def show(self, panel: Panel | None) -> None:
        if not (panel and self.panel and panel.placing is self.panel.placing):
            self._picked = self._dragged = None
        self.panel = panel

    def decal(self, size: Size) -> Decal | None:
        if self.panel is None:
            return None
        cell = cell_at(self.panel, self._picked) if self._picked else None
        return panel_decal(self.panel, cell and cell.box).on_screen(*placed(self.panel, size))

    def handle(self, gesture: Gesture, size: Size) -> bool:
        """False leaves the gesture to the hands or the camera."""
        if (panel := self.panel) is None:
            return False
        (x, y), scale = placed(panel, size)

        def within(at: Pixel) -> Point:
            return (at[0] - x) / scale, (at[1] - y) / scale

        match gesture:
            case Hover(at):
                self._picked, self._dragged = at and within(at), None
            case MouseClick(at) if covers(panel, within(at)):
                self._press(cell_at(panel, within(at)), within(at))
                return True
            case Drag(MouseButton.LEFT, start, end):
                cell = self._dragged = self._dragged or cell_at(panel, within(start))
                if cell and isinstance(cell.widget, Timeline):
                    self._press(cell, within(end))
                return cell is not None
            case KeyPress():
                return self._press_key(panel, gesture)
        return False

    def _press(self, cell: Cell | None, at: Point) -> None:
        if action := cell and cell.action(at):
            self.pressed.append(action)

    def _press_key(self, panel: Panel, press: KeyPress) -> bool:
        if press.key is MENU_KEY:
            self.pressed += [panel.menu] if panel.menu and not press.repeat else []
            return True
        if panel.placing is Placing.CORNER:
            return False
        live = [c for c in cells_of(panel) if c.is_live and isinstance(c.widget, Button)]
        for cell in live:
            if getattr(cell.widget, "key", "") == press.key.name:
                self._press(cell, cell.middle)
                return True
        picked = cell_at(panel, self._picked) if self._picked else None
        if press.key is Key.ENTER and picked and not press.repeat:
            self._press(picked, picked.middle)
        elif press.key is Key.TAB or (press.key in _WAYS and picked not in live):
            self._picked = press.tab_from(picked, live).middle
        elif press.key in _WAYS and picked:
            self._picked = _neighbour(picked, live, _WAYS[press.key]).middle
        else:
            return False
        return True


def _neighbour(cell: Cell, cells: list[Cell], way: Point) -> Cell:
    """The next along its row, or the nearest in the next row."""
    x, y = cell.middle

    def distance(other: Cell) -> tuple[float, float]:
        across, up = other.middle[0] - x, other.middle[1] - y
        lies_that_way = across * way[0] + up * way[1] > 0 and not (way[0] and up)
        return abs(up) if lies_that_way else math.inf, abs(across)

    return min(cells, key=distance)
