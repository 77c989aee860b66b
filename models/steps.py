"""The steps of a job. Training plans them; boards, hints and ghost hands show them."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Act(Enum):
    """What the hands do in a step."""

    DRY_THREADS = auto()
    START_NUT = auto()
    PICK_UP = auto()
    TAKE_OFF_PART = auto()
    FIT_SOCKET = auto()
    RAISE_SETTING = auto()
    LOWER_SETTING = auto()
    LET_GO_OF_HEAD = auto()
    FLIP_SELECTOR = auto()
    SEAT = auto()
    PULL = auto()
    LEAVE = auto()
    BACK_OUT = auto()  # the socket is on a nut that it shouldn't be pulling
    PUT_DOWN = auto()
    DONE = auto()


class Aim(Enum):
    """What a step is for."""

    TIGHTEN = auto()
    CHECK = auto()
    SLACKEN = auto()
    PUT_AWAY = auto()


@dataclass(frozen=True, slots=True)
class Step:
    """One step. `thing` is the lug or part to act on, and `aim` is what the step is for, at
    `stage`, which takes `torque_nm`.

    A `BACK_OUT` has the step that should have come first as its `reason`. A `LEAVE` names the lug
    that is due after it as `next_lug`, which is the same one if its pull fell short.
    """

    act: Act
    thing: str = ""
    aim: Aim = Aim.TIGHTEN
    stage: int = 0
    reason: "Step | None" = None
    torque_nm: float = field(default=0.0, compare=False)
    next_lug: str = field(default="", compare=False)
