"""What an assessment says."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..models.compat import StrEnum


class Kind(StrEnum):
    """The kinds of finding. The scripted operator can make each of them."""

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
    OILED = "oiled"
    DROPPED = "dropped"
    REPEATED_CLICKS = "repeated_clicks"

    @property
    def heading(self) -> str:
        return _WORDS[self][0]

    @property
    def advice(self) -> str:
        return _WORDS[self][1]

    @property
    def fails(self) -> bool:
        """False for advice, which doesn't count against a pass."""
        return self not in (Kind.DROPPED, Kind.REPEATED_CLICKS)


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
    Kind.OILED: (
        "Oiled threads",
        "Keep the threads dry: the torque is specified for dry ones. Dry them, take the nut right "
        "off its seat, and tighten it again.",
    ),
    Kind.DROPPED: (
        "Dropped the wrench",
        "Lay it on the bench before you let go. A fall can shift its calibration, so have a "
        "dropped wrench checked.",
    ),
    Kind.REPEATED_CLICKS: (
        "Clicked again and again",
        "One click is enough. Another proves nothing, and can nudge the nut tighter.",
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    """`what` says what happened, and `cost` what came of it in torque and clamp force.

    `lug` is None for a finding on the wrench itself. `remedy` replaces the kind's usual advice.
    """

    kind: Kind
    lug: str | None
    time_s: float
    what: str
    cost: str = ""
    remedy: str = ""

    @property
    def title(self) -> str:
        return self.kind.heading

    @property
    def instead(self) -> str:
        return self.remedy or self.kind.advice


@dataclass(frozen=True, slots=True)
class LugResult:
    """How one nut was left."""

    torque_nm: float
    preload_kn: float
    checked: bool


@dataclass(frozen=True, slots=True)
class Assessment:
    """One attempt. `findings` stand. `mended` were put right, and neither they nor `advice` fail.

    `order` has the lugs of each stage as they were taken. `working_s` leaves out `untracked_s`.
    One that is `cut_short` is of a recording whose end is missing.
    """

    findings: tuple[Finding, ...]
    mended: tuple[Finding, ...]
    order: tuple[tuple[str, ...], ...]
    lugs: Mapping[str, LugResult]
    working_s: float
    untracked_s: float
    advice: tuple[Finding, ...] = ()
    cut_short: bool = False

    @property
    def passed(self) -> bool:
        return not (self.findings or self.cut_short)


def nut_name(lug: str) -> str:
    """`lug3` is nut 3, counting clockwise from the top. Any other place goes by its own name."""
    number = lug.removeprefix("lug")
    return f"nut {number}" if number.isdigit() else lug.replace("_", " ")


def finding_on(lug: str, kind: Kind, time_s: float, what: str, remedy: str = "") -> Finding:
    """`what` calls the nut `{nut}`."""
    words = what.replace("{nut}", nut_name(lug))
    return Finding(kind, lug, time_s, words[0].upper() + words[1:], remedy=remedy)
