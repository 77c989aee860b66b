"""The torque scale on the barrel, and the vernier on the collar's nose.

The marks are a turn's travel apart, too close for numerals, which therefore fan out toward the head
on leader lines. The scale is repeated round the barrel, so that one copy always faces the user.
"""

import math
from typing import NamedTuple

from ...models.config.tool import ToolConfig
from ...models.geometry.pose import Pose, X, about
from ...models.geometry.shapes import ToolShape
from ...models.units import units_named
from ...urdf.meshes.tools.wrench import NOSE, collar_travel, nose_radii, sleeve_start
from .glyphs import fitted, text_width
from .sheet import BLACK, WHITE, Decal, Point, Sheet, gather

NUMERAL = 0.003
PICKED_NUMERAL = 0.0036
PICKED_HALF = 0.0026  # half the height of the plate behind a picked-out numeral
MOST_NUMERALS = 10
FAINT = (0.16, 0.16, 0.18, 1.0)


class Reading(NamedTuple):
    """A setting as it is read off: `barrel` + `collar` in the scale's unit, after whole `turns`."""

    turns: int
    barrel: float
    collar: float


class Scale:
    """The artwork of one tool's scale, whatever its range, its notch and its unit."""

    def __init__(self, wrench: ToolConfig) -> None:
        self._wrench, self._shape = wrench, ToolShape.of(wrench)
        units = units_named(wrench.scale_unit)
        self._unit, self._size = units.torque, units.torque_size
        self._places = 2 if wrench.torque_per_notch < 0.49 * self._size else 1
        self._per_turn = wrench.torque_per_notch * wrench.notches_per_revolution
        radius = self._shape.tube_radius
        count = 4 if radius > 0.009 else 3
        axis = (0.0, 0.0, self._shape.axis_z)
        self.faces = [Pose(axis, about(X, math.tau * face / count)) for face in range(count)]
        self._row = min(0.0057, math.pi * radius / count - PICKED_HALF + 0.0002)

        self._last = self.read(wrench.maximum_torque).turns
        self._fan_start = self._shape.collar_x - collar_travel(wrench) - 0.002
        widest = max(text_width(self._numeral(turn), NUMERAL) for turn in self._some_turns(40))
        self._pitch = 1.2 * widest + 0.0016
        room = self._fan_start - sleeve_start(self._shape, wrench)
        self._numbered = self._some_turns(min(MOST_NUMERALS, 2 * int(room / self._pitch)))

    def read(self, setting_nm: float) -> Reading:
        nearly = 0.5 * 10**-self._places * self._size  # what would round up to a whole turn
        above = setting_nm - self._wrench.minimum_torque + nearly
        turns = max(0, math.floor(above / self._per_turn))
        collar = round(setting_nm / self._size - self._value(turns), self._places)
        return Reading(turns, self._value(turns), max(0.0, collar))

    def engraving(self) -> Decal:
        """Every copy, in the handle's frame."""
        sheet, start = Sheet(), self._shape.collar_x
        end = self._fan_start - self._pitch * math.ceil(len(self._numbered) / 2)
        end = max(end, sleeve_start(self._shape, self._wrench))
        sheet.line([(start, 0), (self._fan_start - 0.003, 0)], 0.0003, BLACK)
        for turn in self._some_turns(200):
            sheet.line([(self._mark(turn), -0.0005), (self._mark(turn), 0.0005)], 0.0002, BLACK)
        for turn in self._numbered:
            sheet.line(self._leader(turn), 0.00016, FAINT)
            sheet.label(self._numeral(turn), self._place(turn), NUMERAL, FAINT)
        if end - text_width(self._unit, NUMERAL) > self._shape.hinge_x:
            sheet.text(self._unit, (end - 0.001, -NUMERAL / 2), NUMERAL, BLACK, 1)
        face = Decal.round_x(sheet, self._shape.tube_radius)
        return gather(*(face.placed(pose) for pose in self.faces))

    def reached(self, setting_nm: float, plain: bool = False) -> Decal:
        """One face's picked-out numeral. One that the fan lacks stands at the collar's edge."""
        if plain:
            return Decal.flat(Sheet())
        sheet, turn = Sheet(), self.read(setting_nm).turns
        text = self._numeral(turn)
        if turn in self._numbered:
            sheet.line(self._leader(turn), 0.00045, BLACK)
            middle = self._place(turn)
        else:
            middle = (self._mark(turn + 1) - self._pitch / 2, 0.0)
        _pick_out(sheet, text, middle, PICKED_NUMERAL)
        return Decal.round_x(sheet, self._shape.tube_radius)

    def vernier(self, setting_nm: float, plain: bool = False) -> Decal:
        """One face's part of the vernier, at the twist where this setting meets the index line.

        A `plain` one has its numerals in fixed places, as a real collar has, and picks none out.
        """
        sheet, wrench = Sheet(), self._wrench
        edge, shoulder = nose_radii(self._shape)
        radius, front = (edge + shoulder) / 2, -NOSE / 2
        gap = math.tau * radius / wrench.notches_per_revolution
        notch, turn = wrench.torque_per_notch / self._size, self._per_turn / self._size
        sector = math.pi * radius / len(self.faces)
        notches = range(-int(sector / gap), int(sector / gap) + 1)
        for away in notches:
            sheet.line([(front, away * gap), (front + 0.0022, away * gap)], 0.0003, BLACK)
        value, step = self.read(setting_nm).collar, math.ceil(0.0042 / gap)
        if plain:
            count = wrench.notches_per_revolution
            places = ((away, (round(value / notch) + away) % count) for away in notches)
            numbered = [
                away for away, place in places if place % step == 0 and place + step <= count
            ]
        else:
            numbered = [-step, step] if step * gap + NUMERAL / 2 < sector else []
        for away in numbered:
            text = f"{round((value + away * notch) % round(turn, 6), self._places):g}"
            sheet.label(text, (0.0012, -away * gap), NUMERAL, BLACK if plain else FAINT)
        if not plain:
            text = f"+{value:g}"
            sheet.line([(front, 0), (0, 0)], 0.0006, BLACK)
            _pick_out(sheet, text, (0.0009, 0), fitted(text, 0.0038, NOSE - 0.003))
        twist = math.tau * (setting_nm - wrench.minimum_torque) / self._per_turn
        on_nose = Pose((self._shape.collar_x + NOSE / 2, 0, 0), about(X, twist))
        return Decal.round_x(sheet, radius, (shoulder - edge) / NOSE).placed(on_nose)

    def _some_turns(self, most: int) -> range:
        count = self._last + 1
        return range(0, count, math.ceil(count / most)) if most > 0 else range(0)

    def _value(self, turn: int) -> float:
        torque_nm = self._wrench.minimum_torque + turn * self._per_turn
        return round(torque_nm / self._size, self._places)

    def _numeral(self, turn: int) -> str:
        return f"{self._value(turn):g}"

    def _mark(self, turn: int) -> float:
        return self._shape.collar_x - turn * self._wrench.axial_travel_per_revolution

    def _place(self, turn: int) -> Point:
        """Numerals alternate between two rows."""
        column, row = divmod(self._numbered.index(turn), 2)
        return self._fan_start - self._pitch * (column + 0.5), self._row * (1 - 2 * row)

    def _leader(self, turn: int) -> list[Point]:
        """Higher marks take inner lanes to farther numerals, so no two leaders cross."""
        (x, y), mark = self._place(turn), self._mark(turn)
        lanes, column = math.ceil(len(self._numbered) / 2), self._numbered.index(turn) // 2
        edge = math.copysign(self._row - NUMERAL / 2 - 0.0003, y)
        lane = 0.85 * edge * (lanes - column) / lanes
        return [(mark, 0), (mark, lane), (x + abs(edge - lane), lane), (x, edge)]


def _pick_out(sheet: Sheet, text: str, middle: Point, height: float) -> None:
    (x, y), half = middle, text_width(text, height) / 2 + 0.0006
    sheet.box((x - half, y - PICKED_HALF), (x + half, y + PICKED_HALF), BLACK)
    sheet.label(text, middle, height, WHITE)
