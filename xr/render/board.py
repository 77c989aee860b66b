"""The words on the board by the bench."""

import math

from ...models.cues import Board
from ...models.enums import Direction
from ...models.scene import Joint, Place, Scene, size_label
from ...models.scene.room import BOARD, BOARD_SIZE
from ...models.text import capitalised, visible
from ...models.units import Units
from .glyphs import fitted, text_width, wrap_text
from .panels import TONES
from .sheet import Decal, Sheet

MARGIN = 0.022
BANNER = 0.066
TITLE, TEXT, SMALLEST = 0.026, 0.0185, 0.008
LEADING = 1.8


def idle_board(scene: Scene) -> Board:
    """The board when there is no training: the work's specification, and no steps."""
    lines, alone = [], len(scene.joints) == 1
    for joint in scene.joints:
        first = joint.places[0]
        if first.title.endswith(f" {first.number}"):  # its places are known by their numbers
            lines += [] if alone else [f"{capitalised(first.title)} to {joint.places[-1].number}"]
            lines += _pattern_lines(joint, scene.units)
        else:
            sized = f"{size_label(first.head.across_flats)}: {_target(first, scene.units)}"
            lines += (f"{capitalised(place.title)}, {sized}" for place in joint.places)
    title, work = scene.config.scene.title, scene.joints[0].title if alone else "work"
    heading = f"{title}:" if title else capitalised(work)
    return Board(f"{heading} specification", "\n".join(lines))


def _pattern_lines(joint: Joint, units: Units) -> list[str]:
    first, fastener = joint.places[0], joint.places[0].fastener
    shanks, heads = ("Bolts", "Heads") if fastener.form == "bolt" else ("Studs", "Nuts")
    left_handed = fastener.tightening_direction is Direction.COUNTER_CLOCKWISE
    return [
        f"{shanks}: {len(joint.places)} × {fastener.thread}{', left-hand' if left_handed else ''}",
        f"Grade: {fastener.grade}",
        f"{heads}: {size_label(fastener.across_flats)} hex, {fastener.seat} seat",
        f"{'Target' if first.spec.target_stretch else 'Torque'}: {_target(first, units)}",
    ]


def _target(place: Place, units: Units) -> str:
    spec, torque = place.spec, units.show(place.target_torque)
    target = torque if spec.torque_critical else f"tight, up to {torque}"
    if spec.target_stretch:
        target = f"{1000 * spec.target_stretch:g} mm stretch"
    return f"{target}, then {math.degrees(spec.target_angle):g}°" if spec.target_angle else target


def fit_text(text: str, width: float, depth: float) -> tuple[list[str], float]:
    """The lines and their height. Text shrinks to fit, and only then is cut short."""
    length = sum(text_width(line, TEXT) for line in text.splitlines())
    crowding = 1.25 * LEADING * TEXT * length / (width * depth)
    height = max(TEXT / max(crowding, 1.0) ** 0.5, SMALLEST)
    while True:
        lines, room = wrap_text(text, height, width), int(depth / (LEADING * height))
        if len(lines) <= room:
            return lines, height
        if height <= SMALLEST:
            return [*lines[: room - 1], "…"], height
        height = max(0.88 * height, SMALLEST)


def board_decal(board: Board) -> Decal:
    sheet, right, top = Sheet(), BOARD_SIZE[0] / 2, BOARD_SIZE[1] / 2
    banner, ink, sign = TONES[board.tone]
    left, width = MARGIN - right, 2 * (right - MARGIN)
    title = sign + visible(" ".join(board.title.split()))
    sheet.box((-right, top - BANNER), (right, top), banner)
    height = fitted(title, TITLE, width)
    sheet.text(title, (left, top - (BANNER + height) / 2), height, ink)
    lines, height = fit_text(visible(board.text, keep="\n"), width, BOARD_SIZE[1] - BANNER - MARGIN)
    for index, line in enumerate(lines, 1):
        sheet.text(line, (left, top - BANNER - 0.004 - index * LEADING * height), height)
    return Decal.flat(sheet).placed(BOARD)
