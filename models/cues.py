"""What a training mode asks the senses to add to the scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .compat import StrEnum
from .enums import Side
from .steps import Step
from .view import HandView


class Tone(StrEnum):
    """The mood of the board's words, and of a signal."""

    PLAIN = "plain"
    GOOD = "good"
    MISTAKE = "mistake"


@dataclass(frozen=True, slots=True)
class Board:
    """The words on the board by the bench. The renderer wraps `text`, and keeps its line breaks."""

    title: str = ""
    text: str = ""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Cues:
    """One frame's additions.

    `guides` are things to light, named as in `SceneView.lights`. `signal` is a sound and a pulse
    that start in this frame: `GOOD` or `MISTAKE`. `mode` labels the panel's toggle.
    Every mode but assessment passes on the next `step`, for the desktop's hint.
    `hindrance` says why the hands are without effect.
    A `plain_scale` has no numeral picked out, so it must be read as a real one is.
    """

    mode: str = "free"
    board: Board = Board()
    guides: tuple[str, ...] = ()
    dial_covered: bool = False
    signal: Tone | None = None
    ghost_hands: Mapping[Side, HandView] = field(default_factory=dict)
    step: Step | None = field(default=None, compare=False)
    hindrance: str | None = None
    plain_scale: bool = False
    toggle_says_done: bool = False
