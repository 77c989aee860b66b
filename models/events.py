"""What happened. The sandbox reports these; feedback, recording and training only listen.

`hand` is the hand that would feel the event, or None if none would. A lug's `torque_nm` is the
torque that its nut stands at.
"""

from dataclasses import dataclass

from .enums import Direction, Phase, Side


@dataclass(frozen=True)
class Event:
    time_s: float

    @property
    def name(self) -> str:
        return type(self).__name__


@dataclass(frozen=True)
class WrenchGrab(Event):
    """A hand took the handle."""

    hand: Side


@dataclass(frozen=True)
class WrenchRelease(Event):
    """A hand left the handle."""

    hand: Side


@dataclass(frozen=True)
class SecondaryGrip(Event):
    """A hand took the head."""

    hand: Side


@dataclass(frozen=True)
class SecondaryRelease(Event):
    """A hand left the head."""

    hand: Side


@dataclass(frozen=True)
class TorqueAdjustmentBegin(Event):
    """A deliberate twist began to turn the collar."""

    setting_nm: float


@dataclass(frozen=True)
class TorqueSettingChanged(Event):
    """The collar passed one notch."""

    setting_nm: float
    hand: Side | None


@dataclass(frozen=True)
class TorqueAdjustmentEnd(Event):
    """The collar was left at this setting."""

    setting_nm: float


@dataclass(frozen=True)
class DirectionChanged(Event):
    """The selector was flipped."""

    direction: Direction
    hand: Side | None


@dataclass(frozen=True)
class AttachmentGrab(Event):
    """A hand pinched a socket, an extension or an adapter."""

    part: str
    hand: Side


@dataclass(frozen=True)
class AttachmentAdded(Event):
    """A part went onto `parent`: `"wrench"` or another part. `chain` is the wrench's, after."""

    part: str
    parent: str
    chain: tuple[str, ...]
    hand: Side | None


@dataclass(frozen=True)
class AttachmentRemoved(Event):
    """A part came off `parent`, with everything beyond it. `chain` is the wrench's, after."""

    part: str
    parent: str
    chain: tuple[str, ...]
    hand: Side | None


@dataclass(frozen=True)
class LugCandidate(Event):
    """The right socket came within the engagement tolerances of a lug."""

    lug: str


@dataclass(frozen=True)
class LugAligned(Event):
    """The socket is lined up with the candidate."""

    lug: str
    hand: Side | None


@dataclass(frozen=True)
class WrongSocket(Event):
    """A socket that doesn't fit, or none (`socket` is None), was offered to a lug."""

    lug: str
    socket: str | None
    hand: Side | None


@dataclass(frozen=True)
class LugEngaged(Event):
    """The socket went onto a lug. The setting, direction and chain are locked until it leaves."""

    lug: str
    torque_nm: float
    setting_nm: float
    direction: Direction
    chain: tuple[str, ...]
    hand: Side | None


@dataclass(frozen=True)
class LugDisengaged(Event):
    """The socket left a lug."""

    lug: str
    torque_nm: float


@dataclass(frozen=True)
class Ratchet(Event):
    """One ratchet increment: `sign` is +1 while driving and −1 on the free stroke."""

    lug: str
    sign: int
    hand: Side | None


@dataclass(frozen=True)
class TorqueAchieved(Event):
    """The load reached the setting, for the first time in this engagement."""

    lug: str
    torque_nm: float
    setting_nm: float


@dataclass(frozen=True)
class TorqueBreak(Event):
    """The click. `repeat` is set from the second one of an engagement."""

    lug: str
    torque_nm: float
    setting_nm: float
    repeat: bool
    hand: Side | None


@dataclass(frozen=True)
class Overtighten(Event):
    """The nut has been turned more than `overtighten_angle` since the first click."""

    lug: str
    torque_nm: float
    over_rotation_deg: float


@dataclass(frozen=True)
class LugComplete(Event):
    """The socket left a lug after a click."""

    lug: str
    torque_nm: float
    over_rotation_deg: float


@dataclass(frozen=True)
class PhaseChanged(Event):
    """A fastener entered another phase. A nut put on enters `attachment`; taken off, `off`."""

    lug: str
    phase: Phase


@dataclass(frozen=True)
class StudYielded(Event):
    """A stud began to stretch for good."""

    lug: str
    torque_nm: float


@dataclass(frozen=True)
class StudFailed(Event):
    """A stud broke. It is junk until the wheel is reset."""

    lug: str


@dataclass(frozen=True)
class PartReturned(Event):
    """Something that fell out of reach is back in its place on the bench."""

    part: str


@dataclass(frozen=True)
class OilChanged(Event):
    """The panel's lever passed a detent: `oil` is 0 for dry threads and 1 for oiled."""

    oil: float
    hand: Side


@dataclass(frozen=True)
class ToggleFlipped(Event):
    """A toggle, `"reset"` or `"mode"`, was worked by a pinch or, with no hand, by a gaze."""

    toggle: str
    hand: Side | None


@dataclass(frozen=True)
class ResetAsked(Event):
    """A reset would lose work, so it waits to be worked a second time."""


@dataclass(frozen=True)
class WheelReset(Event):
    """Every stud and nut is new. They, the setting and the chain are as they were at the start."""


EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in Event.__subclasses__()}
