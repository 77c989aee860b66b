"""Point and click: the user says what to take, and steady hands go and take it."""

from collections import deque
from typing import NamedTuple

from ...models.geometry.pose import Vec, clamp
from ...models.scene import Tool
from ...models.units import DEGREE
from ...sim import Operator, Sandbox
from ...sim.operator import Frames, Habits, OperatorStuckError
from . import things
from .actions import Actions, RefusedError
from .keyed_hands import HeldKeys, SwingingHand
from .targets import Target

MOST_WAITING = 4
NOTICE_TIME = 5.0
BRISK = Habits(wrist_twist=200 * DEGREE, collar_speed=7.0)  # the user is waiting
LINGER = 0.8  # s that both hands stay on the collar, in case there are more notches
SEATED = "Take the socket off the nut first: press Space."
LOCKED = "The collar is locked. Click the ring at the handle's end to free it."


class Request(NamedTuple):
    """What a click asks for. `thing` was clicked, and `caption` says what the hands are doing."""

    thing: str
    frames: Frames
    caption: str = ""


class Assistant:
    """The user's hands. It reads the sandbox as eyes would, and acts only through `frames`.

    Requests are done in the order that they were asked for. Between them `pulling` and `keys` have
    the hands.
    """

    def __init__(self, box: Sandbox) -> None:
        self._box, self._scene = box, box.scene
        self._operator = operator = Operator(box, steady=True, habits=BRISK)
        self.pulling, self.keys = SwingingHand(operator), HeldKeys(operator)
        self._body, self._actions = operator.body, Actions(operator, self.pulling)
        self._wanted_setting: float | None = None  # while the hands work toward one
        self._asked_at = 0.0
        self._waiting: deque[Request] = deque()
        self._doing: Request | None = None
        self._notice, self._notice_ends = "", 0.0
        self.frames = self._serve()

    @property
    def busy(self) -> bool:
        return bool(self._doing or self._waiting)

    @property
    def last_asked(self) -> str | None:
        """The thing that was clicked last, until the hands are done with it."""
        last = self._waiting[-1] if self._waiting else self._doing
        return last.thing if last else None

    @property
    def caption(self) -> str:
        return self._doing.caption if self._doing else ""

    @property
    def notice(self) -> str:
        """Why the last thing that was asked for didn't happen, for a few seconds."""
        return self._notice if self._body.time_s < self._notice_ends else ""

    @property
    def tool(self) -> Tool:
        """The one that the keys work: the one in the hand, or else the last that was."""
        return self._actions.tool

    def click(self, target: Target, shift: bool = False, at: Vec | None = None) -> None:
        """`at` is the point of the target that was clicked, if the pointer did it."""
        self._ask(Request(target.name, *self._actions.of_click(target, shift, at)))

    def take_or_let_go(self) -> None:
        """Lets go of the stick or a part. Or else takes the tool: from its place, or off a nut."""
        view, actions, tool = self._box.view, self._actions, self.tool
        if things.holds_stick(view):
            self._ask(Request(things.STICK, actions.rest_free_hand()))
        elif things.held_part(self._scene, view):
            self._ask(Request("part", actions.empty_the_hand(), "Putting it down…"))
        else:
            self._ask(Request(tool.name, actions.hold_clear(), f"Taking the {tool.title}…"))

    def adjust(self, notches: int) -> None:
        """Twists the tool's collar, or steps its power."""
        tool, state = self.tool, self._operator.tool_state
        if tool.hammers and len(self._waiting) < MOST_WAITING:
            stepping = self._actions.step_power(notches)
            self._waiting.append(Request("power", stepping, "Changing the power…"))
        elif not tool.has_collar and not self.busy:
            self.say(f"This {tool.title} has no torque to set.")
        elif state.engaged_lug and not self.busy:
            self.say(SEATED)
        elif self._wanted_setting is not None:
            self._want(self._wanted_setting, notches)
        elif len(self._waiting) < MOST_WAITING and state.torque_setting_nm:
            self._want(state.torque_setting_nm, notches)
            self._waiting.append(Request("collar", self._twist()))

    def say(self, notice: str, seconds: float = NOTICE_TIME) -> None:
        self._notice, self._notice_ends = notice, self._body.time_s + seconds

    def _want(self, setting: float, notches: int) -> None:
        config, self._asked_at = self.tool.config, self._body.time_s
        wanted = setting + notches * config.torque_per_notch
        self._wanted_setting = clamp(wanted, config.minimum_torque, config.maximum_torque)

    def _ask(self, request: Request) -> None:
        """A second click on the same thing, before the first is done with, is a double click."""
        if len(self._waiting) >= MOST_WAITING:
            self.say("One thing at a time: the hands are still busy.")
        elif self.last_asked != request.thing:
            self._waiting.append(request)

    def _serve(self) -> Frames:
        while True:
            if self._waiting:
                yield from self._do(self._waiting.popleft())
                continue
            place = self._actions.place
            self._follow_the_keys(place)
            yield self._body.frame()
            if place and not self._actions.place and self._operator.has_tool:  # by its trigger
                self._waiting.appendleft(Request("", self._operator.leave()))

    def _follow_the_keys(self, place: str | None) -> None:
        if place and self.tool.swings:
            self.pulling.move(place)
        else:
            self.pulling.forget()
        if (self.tool.hammers or self.tool.docks_by_trigger) and self._operator.tool_state.hand:
            self.keys.work_trigger()
        if self._scene.has_stick and things.holds_stick(self._box.view):
            self.keys.lean_stick()

    def _do(self, request: Request) -> Frames:
        self._doing, self._notice = request, ""
        self.keys.open_trigger()
        try:
            if things.holds_stick(self._box.view):
                yield from self._actions.rest_free_hand()
            yield from request.frames
        except (RefusedError, OperatorStuckError) as error:
            why = str(error) if isinstance(error, RefusedError) else self._box.hindrance
            self.say(why or "The hands couldn't manage that. Try again.")
            self._waiting.clear()  # what came next counted on this
            self._wanted_setting = None
        self._doing = Request("", self._actions.stand_by(with_tool=not self._waiting))
        yield from self._doing.frames
        self._doing = None
        self.pulling.forget()
        self.keys.forget()

    def _twist(self) -> Frames:
        operator = self._operator
        if not self.tool.has_collar:  # another tool was taken in the meantime
            raise RefusedError(f"This {self.tool.title} has no torque to set.")
        yield from self._actions.hold_clear()
        if operator.tool_state.collar_locked:
            raise RefusedError(LOCKED)
        yield from self._actions.stand_by()
        yield from operator.twist_collar(
            lambda: self._wanted_setting or operator.tool_state.torque_setting_nm or 0.0,
            stay=lambda: self._body.time_s < self._asked_at + LINGER and not self._waiting,
        )
        self._wanted_setting = None
