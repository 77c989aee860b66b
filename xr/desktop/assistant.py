"""Point and click: the user says what to take, and steady hands go and take it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...models.enums import Mechanism
from ...models.geometry.pose import clamp
from ...models.hands.inputs import InputFrame
from ...models.units import DEGREE
from ...sim import Operator, Sandbox
from ...sim.operator import Frames, Habits, OperatorStuckError
from .actions import ClickActions, RefusedError
from .pulling import Pulling
from .targets import Target, TargetKind

MOST_WAITING = 4
NOTICE_TIME = 5.0
BRISK = Habits(wrist_twist=200 * DEGREE, collar_speed=7.0)  # the user is waiting
LINGER = 0.8  # s that both hands stay on the collar, in case there are more notches
TAKING, CHANGING = "Taking the wrench…", "Changing what is on the wrench…"
LOCKED = "Take the socket off the nut first: press Space."


class Request(NamedTuple):
    """What a click asks for. `thing` was clicked, and `caption` says what the hands are doing."""

    thing: str
    frames: Callable[[], Frames]
    caption: str = ""


class Assistant:
    """The user's hands. It reads the sandbox as eyes would, and acts only through its frames.

    Requests are done in the order that they were asked for. Between them, `pulling` has the hand.
    """

    def __init__(self, box: Sandbox) -> None:
        self._box = box
        self._operator = operator = Operator(box, steady=True, habits=BRISK)
        self._body, self._actions = operator.body, ClickActions(operator)
        self.pulling = Pulling(operator)
        self._wanted_setting: float | None = None  # while the hands work toward one
        self._asked_at = 0.0
        self._waiting: deque[Request] = deque()
        self._doing: Request | None = None
        self._notice, self._notice_ends = "", 0.0
        self._frames = self._work()

    @property
    def busy(self) -> bool:
        return bool(self._doing or self._waiting)

    @property
    def caption(self) -> str:
        return self._doing.caption if self._doing else ""

    @property
    def notice(self) -> str:
        """Why the last thing that was asked for didn't happen, for a few seconds."""
        return self._notice if self._body.time_s < self._notice_ends else ""

    def next_frame(self) -> InputFrame:
        return next(self._frames)

    def click(self, target: Target, fingers: bool = False) -> None:
        """`fingers` unscrews a lug's nut, in place of seating the socket on it."""
        actions, name = self._actions, target.name
        mounted = name in self._box.state.attachment_chain
        choices: dict[TargetKind, tuple[Callable[[], Frames], str]] = {
            TargetKind.WRENCH: (actions.hold_wrench, TAKING),
            TargetKind.SELECTOR: (actions.flip_selector, "Flipping the selector…"),
            TargetKind.WRENCH_PLACE: (actions.put_down_wrench, "Putting the wrench down…"),
            TargetKind.PART: (
                partial(actions.take_off if mounted else actions.fit, name),
                CHANGING,
            ),
            TargetKind.LUG: (
                partial(actions.work_lug, name, fingers),
                f"Working on lug {name[3:]}…",
            ),
            TargetKind.NUT: (partial(actions.start_nut, name), "Starting the nut…"),
            TargetKind.PANEL: (partial(self._operator.work_panel, name), "Reaching for the panel…"),
        }
        self._ask(Request(name, *choices[target.kind]))

    def take_wrench(self) -> None:
        """From the bench, or off a lug."""
        self._ask(Request("wrench", self._actions.hold_wrench, TAKING))

    def twist(self, notches: int) -> None:
        if not self._box.config.wrench.has(Mechanism.CLICK):
            self._say("A plain ratchet has no torque to set.")
        elif self._box.state.engaged_lug and not self.busy:
            self._say(LOCKED)
        elif self._wanted_setting is not None:
            self._want(self._wanted_setting, notches)
        elif len(self._waiting) < MOST_WAITING:
            self._want(self._box.state.torque_setting_nm, notches)
            self._waiting.append(Request("collar", self._twist))

    def _want(self, setting: float, notches: int) -> None:
        wrench, self._asked_at = self._box.config.wrench, self._body.time_s
        wanted = setting + notches * wrench.torque_per_notch
        self._wanted_setting = clamp(wanted, wrench.minimum_torque, wrench.maximum_torque)

    def _ask(self, request: Request) -> None:
        """A second click on the same thing, before the first is done with, is a double click."""
        last = self._waiting[-1] if self._waiting else self._doing
        if len(self._waiting) >= MOST_WAITING:
            self._say("One thing at a time: the hands are still busy.")
        elif not last or last.thing != request.thing:
            self._waiting.append(request)

    def _say(self, notice: str) -> None:
        self._notice, self._notice_ends = notice, self._body.time_s + NOTICE_TIME

    def _work(self) -> Frames:
        while True:
            if self._waiting:
                yield from self._do(self._waiting.popleft())
                continue
            if self._box.state.engaged_lug:
                self.pulling.move()
            else:
                self.pulling.forget()
            yield self._body.frame()

    def _do(self, request: Request) -> Frames:
        self._doing, self._notice = request, ""
        self.pulling.forget()
        try:
            yield from request.frames()
        except (RefusedError, OperatorStuckError) as error:
            refused = isinstance(error, RefusedError)
            self._say(str(error) if refused else "The hands couldn't manage that. Try again.")
            self._waiting.clear()  # what came next counted on this
            self._wanted_setting = None
        self._doing = Request("", partial(self._actions.stand_by, with_wrench=not self._waiting))
        yield from self._doing.frames()
        self._doing = None

    def _twist(self) -> Frames:
        yield from self._actions.hold_wrench()
        yield from self._actions.stand_by()
        yield from self._operator.twist_collar(
            lambda: self._wanted_setting or self._box.state.torque_setting_nm,
            stay=lambda: self._body.time_s < self._asked_at + LINGER and not self._waiting,
        )
        self._wanted_setting = None
