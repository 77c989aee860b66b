"""What an assessment says."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..models.compat import StrEnum


class Kind(StrEnum):
    WRONG_SETTING = "wrong_setting"
    WRONG_SOCKET = "wrong_socket"
    WRONG_ORDER = "wrong_order"
    SKIPPED = "skipped"
    UNDER_TORQUE = "under_torque"
    OVER_TORQUE = "over_torque"
    PULLED_PAST_CLICK = "pulled_past_click"
    JERKED = "jerked"
    LOOSENED_WITH_WRENCH = "loosened_with_wrench"
    STUD_DAMAGED = "stud_damaged"
    NOT_WOUND_DOWN = "not_wound_down"


_WORDS = {
    Kind.WRONG_SETTING: (
        "Wrong setting",
        "Read the specification, set the scale to it, and read the scale again before you pull.",
    ),
    Kind.WRONG_SOCKET: (
        "Wrong socket",
        "Read the size on the socket. If it won't slide onto the nut, change it; never force it.",
    ),
    Kind.WRONG_ORDER: (
        "Wrong order",
        "Cross the hub from each nut to the next, and finish a round before you raise the torque, "
        "so that the wheel is pulled on flat.",
    ),
    Kind.SKIPPED: (
        "Nut missed",
        "Count the nuts in every round, and finish by going round once more to check each one.",
    ),
    Kind.UNDER_TORQUE: (
        "Too loose",
        "Keep pulling until the nut is at the specified torque. A loose nut can work its way off.",
    ),
    Kind.OVER_TORQUE: (
        "Too tight",
        "Slacken the nut and tighten it again. A check can't find a nut that is too tight.",
    ),
    Kind.PULLED_PAST_CLICK: (
        "Pulled past the click",
        "Stop at the click and let the handle back. The click is only a signal: pull on, and the "
        "nut goes on tightening.",
    ),
    Kind.JERKED: (
        "Jerked",
        "Slow down as the nut gets tight, and ease up to the click. A snatched wrench overshoots.",
    ),
    Kind.LOOSENED_WITH_WRENCH: (
        "Loosened with the torque wrench",
        "Check the selector before you pull, and undo tight nuts with a breaker bar. Backwards, "
        "the wrench doesn't click, and can be strained out of calibration.",
    ),
    Kind.STUD_DAMAGED: (
        "Stud damaged",
        "Have the stud replaced. Stop at once if a nut keeps turning without getting tighter.",
    ),
    Kind.NOT_WOUND_DOWN: (
        "Not wound down",
        "Wind the wrench to its lowest setting before you put it away, to rest its spring.",
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    """`what` says what happened. `lug` is None for a finding on the wrench itself."""

    kind: Kind
    lug: str | None
    time_s: float
    what: str

    @property
    def title(self) -> str:
        return _WORDS[self.kind][0]

    @property
    def instead(self) -> str:
        return _WORDS[self.kind][1]


@dataclass(frozen=True, slots=True)
class LugResult:
    torque_nm: float
    preload_kn: float
    checked: bool


@dataclass(frozen=True, slots=True)
class Assessment:
    """One attempt. `findings` stand; `mended` were put right, and don't count against a pass.

    `order` has the lugs of each stage as they were taken. `working_s` leaves out `untracked_s`.
    """

    findings: tuple[Finding, ...]
    mended: tuple[Finding, ...]
    order: tuple[tuple[str, ...], ...]
    lugs: Mapping[str, LugResult]
    working_s: float
    untracked_s: float

    @property
    def passed(self) -> bool:
        return not self.findings


def nut_name(lug: str) -> str:
    """`lug3` is nut 3, counting clockwise from the top."""
    return f"nut {lug.removeprefix('lug')}"
