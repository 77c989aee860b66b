"""Point and click: the user says what to take, and steady hands go and take it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...models.enums import Phase
from ...models.hands.inputs import InputFrame
from ...sim import Operator, Sandbox
from ...sim.operator import Frames, OperatorStuckError
from .errands import Errands, RefusedError
from .fingerwork import Fingerwork, far_from_its_seat
from .pulling import Pulling
from .targets import Kind, Target
from .twisting import Twisting

MOST_WAITING = 4
NOTICE_TIME = 5.0
TAKING, CHANGING = "Taking the wrench…", "Changing what is on the wrench…"
LOCKED = "Take the socket off the nut first: press Space."


class Errand(NamedTuple):
    """`thing` is what was clicked, and `caption` says what the hands are doing about it."""

    thing: str
    frames: Callable[[], Frames]
    caption: str = ""


class Assistant:
    """It reads the sandbox as eyes would, and acts on it only through the frames that it makes.

    Errands are done in the order that they were asked for. Between them, `pulling` has the hand.
    """

    def __init__(self, box: Sandbox) -> None:
        self._box = box
        operator = Operator(box, steady=True)
        self._body = operator.body
        self._errands, self._fingers = Errands(box, operator), Fingerwork(box, operator)
        self._twisting = Twisting(box, operator)
        self.pulling = Pulling(box, operator)
        self._waiting: deque[Errand] = deque()
        self._doing: Errand | None = None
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
        errands, name = self._errands, target.name
        mounted = name in self._box.state.attachment_chain
        choices: dict[Kind, tuple[Callable[[], Frames], str]] = {
            Kind.WRENCH: (errands.hold_wrench, TAKING),
            Kind.SELECTOR: (errands.flip_selector, "Flipping the selector…"),
            Kind.WRENCH_PLACE: (errands.put_down_wrench, "Putting the wrench down…"),
            Kind.PART: (partial(errands.take_off if mounted else errands.fit, name), CHANGING),
            Kind.LUG: (partial(self._at_lug, name, fingers), f"Working on lug {name[3:]}…"),
            Kind.NUT: (partial(self._start_nut, name), "Starting the nut…"),
            Kind.PANEL: (partial(errands.work_panel, name), "Reaching for the panel…"),
        }
        self._ask(Errand(name, *choices[target.kind]))

    def take_wrench(self) -> None:
        """From the bench, or off a lug."""
        self._ask(Errand("wrench", self._errands.hold_wrench, TAKING))

    def twist(self, notches: int) -> None:
        if not self._box.config.wrench.click:
            self._say("A plain ratchet has no torque to set.")
        elif self._box.state.engaged_lug and not self.busy:
            self._say(LOCKED)
        elif self._twisting.wanted is not None:
            self._twisting.ask(notches)
        elif len(self._waiting) < MOST_WAITING:
            self._twisting.ask(notches)
            self._waiting.append(Errand("collar", self._twist))

    def _ask(self, errand: Errand) -> None:
        """A second click on the same thing, before the first is done with, is a double click."""
        last = self._waiting[-1] if self._waiting else self._doing
        if len(self._waiting) >= MOST_WAITING:
            self._say("One thing at a time: the hands are still busy.")
        elif not last or last.thing != errand.thing:
            self._waiting.append(errand)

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

    def _do(self, errand: Errand) -> Frames:
        self._doing, self._notice = errand, ""
        self.pulling.forget()
        try:
            yield from errand.frames()
        except (RefusedError, OperatorStuckError) as error:
            refused = isinstance(error, RefusedError)
            self._say(str(error) if refused else "The hands couldn't manage that. Try again.")
            self._waiting.clear()  # what came next counted on this
            self._twisting.wanted = None
        self._doing = Errand("", partial(self._errands.stand_by, with_wrench=not self._waiting))
        yield from self._doing.frames()
        self._doing = None

    def _twist(self) -> Frames:
        yield from self._errands.hold_wrench()
        yield from self._errands.stand_by()
        yield from self._twisting.twist(hurried=lambda: bool(self._waiting))

    def _start_nut(self, nut: str | None = None, lug: str | None = None) -> Frames:
        yield from self._clear_the_wheel()
        yield from self._fingers.start_nut(nut, lug)

    def _at_lug(self, lug: str, fingers: bool) -> Frames:
        nut = self._box.state.lugs[lug]
        if fingers:
            yield from self._clear_the_wheel()
            yield from self._fingers.unscrew(lug)
        elif nut.phase is Phase.OFF:
            yield from self._start_nut(lug=lug)
        elif far_from_its_seat(nut):
            yield from self._clear_the_wheel()
            yield from self._fingers.run_down(lug)
        else:
            yield from self._errands.seat(lug)

    def _clear_the_wheel(self) -> Frames:
        yield from self._errands.leave_lug()
        yield from self._errands.stand_by()
