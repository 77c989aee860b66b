"""The operator goes through each kind of step once, in a sandbox of its own, and is filmed."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...models.config import Config, load_config
from ...models.enums import Side
from ...models.geometry.pose import Pose
from ...models.hands.inputs import InputFrame
from ...models.steps import Act, Aim
from ...models.view import HandShape, HandView
from ..sandbox import Sandbox
from .fitter import JobSheet
from .operator import Operator
from .puppet import Frames, OperatorStuckError

RATE_HZ = 90.0
NOTCHES_SHOWN = 7  # one twist of the wrist
ON_WRENCH, ON_LUG = "wrench.secondary_grip", "lug1.mount_point"

_PER_HAND = 9
_TWO_HANDED = (
    Act.FIT_SOCKET,
    Act.TAKE_OFF_PART,
    Act.RAISE_SETTING,
    Act.LOWER_SETTING,
    Act.FLIP_SELECTOR,
)

Subject = Act | Aim  # a pull is filmed for each of its aims


class Clip:
    """One step's hands, frame by frame: in the world, or in `anchor` as it was at the start.

    They are kept as bare numbers, since so many objects would set off a long garbage collection.
    """

    def __init__(self, anchor: str | None, sides: Sequence[Side]) -> None:
        self.anchor, self.whole = anchor, False
        self._numbers = {side: array("d") for side in sides}

    def __len__(self) -> int:
        return min(map(len, self._numbers.values())) // _PER_HAND

    def add(self, frame: InputFrame, to_anchor: Pose) -> None:
        for side, numbers in self._numbers.items():
            hand = frame.hand(side)
            position, orientation = to_anchor @ hand.pose
            numbers.extend((*position, *orientation, hand.grab, hand.pinch))

    def hands(self, index: int) -> dict[Side, HandView]:
        views, first = {}, index * _PER_HAND
        for side, numbers in self._numbers.items():
            x, y, z, qx, qy, qz, qw, grab, pinch = numbers[first : first + _PER_HAND]
            shape = HandShape.GRAB if grab else HandShape.PINCH if pinch else HandShape.OPEN
            views[side] = HandView(Pose((x, y, z), (qx, qy, qz, qw)), shape)
        return views


class Rehearsal:
    """Films the steps with `hand` on the handle. `advance` simulates one frame, so that the cost
    can be spread over a live run."""

    def __init__(self, plan: JobSheet, hand: Side) -> None:
        self.clips: dict[Subject, Clip] = {}
        self._plan = plan
        self._box = Sandbox(_stage_set(plan))
        self._operator = Operator(self._box, hand=hand, rate_hz=RATE_HZ, steady=True)
        self._script = self._rehearse()

    def advance(self) -> None:
        next(self._script, None)

    def close(self) -> None:
        self._script = iter(())
        self._box.close()

    def _rehearse(self) -> Iterator[None]:
        with suppress(OperatorStuckError):  # the board still has the steps that aren't filmed
            for subject, anchor, frames in self._scenes():
                yield from self._film(subject, anchor, frames)

    def _scenes(self) -> Iterator[tuple[Subject | None, str | None, Frames]]:
        operator, plan, wrench = self._operator, self._plan, self._box.config.wrench
        lower = wrench.torque_setting - NOTCHES_SHOWN * wrench.torque_per_notch
        dial = None if plan.clicks else 0.98 * plan.target
        yield Act.START_NUT, None, operator.start_nuts()
        yield Act.PICK_UP, ON_WRENCH, operator.pick_up_wrench()
        yield Act.FIT_SOCKET, None, operator.fit_socket()
        yield Act.LOWER_SETTING, ON_WRENCH, operator.set_torque(lower)
        yield Act.RAISE_SETTING, ON_WRENCH, operator.set_torque(wrench.torque_setting)
        yield Act.FLIP_SELECTOR, ON_WRENCH, operator.set_direction(plan.direction)
        yield Act.SEAT, ON_LUG, operator.seat("lug1")
        yield Aim.TIGHTEN, ON_WRENCH, operator.tighten(30.0)
        yield Act.LEAVE, ON_WRENCH, operator.leave()
        yield None, None, operator.seat("lug1")
        yield Aim.CHECK, ON_WRENCH, operator.tighten(20.0, until_nm=dial)
        yield None, None, operator.leave()
        yield None, None, operator.set_direction(plan.direction.opposite)
        yield None, None, operator.seat("lug1")
        yield Aim.SLACKEN, ON_WRENCH, operator.swing(40.0)
        yield None, None, operator.leave()
        yield Act.TAKE_OFF_PART, None, operator.unmount(self._box.state.attachment_chain[-1])
        yield Act.PUT_DOWN, None, operator.put_down_wrench()

    def _film(self, subject: Subject | None, anchor: str | None, frames: Frames) -> Iterator[None]:
        clip = Clip(anchor, list(Side) if subject in _TWO_HANDED else [self._operator.hand])
        if subject:
            self.clips[subject] = clip
        to_anchor = self._box.site(anchor).inverse() if anchor else Pose()
        for frame in frames:
            self._box.step(frame)
            clip.add(frame, to_anchor)
            yield
        clip.whole = True


def _stage_set(plan: JobSheet) -> Config:
    """One lug, and a wrench that needs everything doing to it."""
    config, wrench = plan.config, plan.config.wrench
    room = min(
        wrench.minimum_torque + NOTCHES_SHOWN * wrench.torque_per_notch, wrench.maximum_torque
    )
    overrides: dict[str, object] = {
        "wheel.lugs": 1,
        "fastener.start": "off" if config.fastener.start == "off" else "snug",
        "wrench.attachment_chain": [],
        "wrench.auto_socket": False,
        "wrench.direction": plan.direction.opposite,
        "wrench.torque_setting": max(plan.setting(-1), room),
    }
    return load_config(overrides=overrides, base=config)
