"""The words on the board by the bench."""

from ...models.config import Config
from ...models.cues import Board, Tone
from ...models.layout import BOARD, BOARD_SIZE
from .glyphs import text_width, wrap_text
from .prints import Print
from .scale import unit_of
from .sheet import BLACK, WHITE, Sheet

MARGIN = 0.022
BANNER = 0.066
TITLE, TEXT, SMALLEST = 0.026, 0.0185, 0.008
LEADING = 1.8
_TONES = {  # the banner's colour, its words' colour, and a sign for those who can't tell colours
    Tone.PLAIN: ((0.12, 0.26, 0.46, 1.0), WHITE, ""),
    Tone.GOOD: ((0.05, 0.5, 0.2, 1.0), WHITE, "✓ "),
    Tone.MISTAKE: ((1.0, 0.58, 0.0, 1.0), BLACK, "✗ "),
}


def idle_board(config: Config) -> Board:
    """What the board says when no training mode has anything to say."""
    unit, size = unit_of(config.wrench)
    steps = [
        "Grab the wrench, and pinch a socket onto it.",
        "Hold the head too, and twist the handle to set the torque.",
        "Push the socket onto a nut. Pull until it clicks, then stop.",
    ]
    if not config.wrench.click:
        steps[1:] = ["Push the socket onto a nut. Pull, and watch the dial."]
    title = f"Tighten to {round(config.target_torque / size, 1):g} {unit}"
    return Board(title, "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))


def fit_text(text: str, width: float, depth: float) -> tuple[list[str], float]:
    """The lines and their height. Text shrinks to fit, and only then is cut short."""
    crowding = 1.25 * LEADING * TEXT * text_width(text, TEXT) / (width * depth)
    height = max(TEXT / max(crowding, 1.0) ** 0.5, SMALLEST)
    while True:
        lines, room = wrap_text(text, height, width), int(depth / (LEADING * height))
        if len(lines) <= room:
            return lines, height
        if height <= SMALLEST:
            return [*lines[: room - 1], "…"], height
        height = max(0.88 * height, SMALLEST)


def board_print(board: Board) -> Print:
    sheet, right, top = Sheet(), BOARD_SIZE[0] / 2, BOARD_SIZE[1] / 2
    banner, ink, sign = _TONES[board.tone]
    left, width, title = MARGIN - right, 2 * (right - MARGIN), sign + " ".join(board.title.split())
    sheet.box((-right, top - BANNER), (right, top), banner)
    height = min(TITLE, width / (text_width(title, 1) or 1))
    sheet.text(title, (left, top - (BANNER + height) / 2), height, ink)
    lines, height = fit_text(board.text, width, BOARD_SIZE[1] - BANNER - MARGIN)
    for index, line in enumerate(lines, 1):
        sheet.text(line, (left, top - BANNER - 0.004 - index * LEADING * height), height, WHITE)
    return Print.flat(sheet).placed(BOARD)
