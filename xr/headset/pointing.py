"""Hangs the panel in the room, and works it with a ray from either hand."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ...models.cues import Cues
from ...models.enums import Side
from ...models.geometry.pose import Pose, Vec, clamp
from ...models.scene.room import BOARD, BOARD_SIZE, PANEL, TOGGLES
from ...models.view import SceneView
from ...models.widgets import Action, Panel, Placing, Timeline
from ..render.floating import ABOVE, AHEAD, BELOW, Floating, Hung
from ..render.glyphs import Box
from ..render.panels import Cell, cell_at, covers, size_of
from ..render.sheet import Point
from ..render.wearer import Pointed, fasteners_in_hand

PULLED, LET_GO = 0.6, 0.4
IDLE_RAY = 0.3  # m
OVER_THE_BOARD = BOARD @ Pose((0.0, BOARD_SIZE[1] / 2 + 0.05, 0.0))
OVER_THE_BOARD_SCALE = 0.019


class Ray(NamedTuple):
    """A hand's aim, along −Z, and its trigger or pinch."""

    aim: Pose
    trigger: float


class Pointing:
    """A button is pressed by pulling the trigger on it, and acts as that is let go. So the pull
    that closes a menu is over before the hands are given back, and pinches nothing."""

    def __init__(self) -> None:
        self._floating = {
            Placing.FRONT: Floating((AHEAD,), 55.0, 0.9),
            Placing.ASIDE: Floating((BELOW, ABOVE), 42.0, 0.8, gaps=(18,)),
        }
        self._panel: Panel | None = None
        self._hung: Hung | None = None
        self._busy: set[Side] = set()
        self._pulled: dict[Side, Cell | None] = {}  # what each pulled trigger began on
        self._box: Box | None = None
        self._rays: list[tuple[Vec, Vec]] = []

    def take_down(self) -> None:
        for floating in self._floating.values():
            floating.take_down()

    def hang(self, view: SceneView, cues: Cues, head: Pose, elapsed: float) -> Pointed | None:
        """Call for each picture. What is pointed at is the panel as it was last hung."""
        panel, was = cues.panel, self._panel
        if not (panel and was and panel.placing is was.placing):
            self.take_down()
            self._pulled, self._box, self._rays = dict.fromkeys(self._pulled), None, []
        self._panel, self._hung = panel, None
        if panel is None:
            return None
        self._busy = {s for s, hand in view.hands.items() if hand.holding and not panel.pauses}
        if floating := self._floating.get(panel.placing):
            never = fasteners_in_hand(view, cues) if panel.placing is Placing.ASIDE else []
            self._hung = floating.hang(head, size_of(panel), elapsed, never)
        else:
            self._hung = Hung(OVER_THE_BOARD, OVER_THE_BOARD_SCALE, size_of(panel))
        return Pointed(self._hung, self._box, self._rays)

    def hides_a_toggle(self, head: Pose) -> bool:
        """Reading a panel mustn't be taken for a gaze at a toggle behind it."""
        hung, toggles = self._hung, map(PANEL.apply, TOGGLES.values())
        return hung is not None and any(hung.hides(at, head.position) for at in toggles)

    def press(self, rays: Mapping[Side, Ray], menu_pressed: bool) -> Action | None:
        """Call once a frame, with the hands that are tracked."""
        panel, hung, action = self._panel, self._hung, None
        self._box, self._rays = None, []
        self._pulled = {side: cell for side, cell in self._pulled.items() if side in rays}
        if not (panel and hung):
            return None
        for side, (aim, trigger) in rays.items():
            at = None if side in self._busy else hung.hit(aim.position, aim.apply((0, 0, -1e-3)))
            cell = cell_at(panel, at) if at else None
            action = self._follow_trigger(side, trigger, cell, at) or action
            if cell:
                self._box = cell.box
            if at and covers(panel, at):
                end = hung.pose.apply((at[0] * hung.scale, at[1] * hung.scale, 0.0))
                self._rays.append((aim.position, end))
            elif panel.pauses:
                self._rays.append((aim.position, aim.apply((0.0, 0.0, -IDLE_RAY))))
        return panel.menu if menu_pressed else action

    def _follow_trigger(
        self, side: Side, trigger: float, cell: Cell | None, at: Point | None
    ) -> Action | None:
        if trigger > PULLED:
            self._pulled.setdefault(side, cell)
        began = self._pulled.pop(side, None) if trigger < LET_GO else self._pulled.get(side)
        if not (began and at):
            return None
        if isinstance(began.widget, Timeline):
            return began.action(at)
        (left, bottom, right, top), (x, y) = began.box, at
        astray = math.dist(at, (clamp(x, left, right), clamp(y, bottom, top)))
        near_enough = astray < top - bottom  # since a pinch shifts the hand
        return began.action(at) if trigger < LET_GO and near_enough else None
