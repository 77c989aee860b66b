"""What every skill is made of: taking hold, pushing home and letting go."""

import math
from collections.abc import Callable, Sequence

from ....models.enums import Side
from ....models.events import Event, SecondaryGrip, WrenchGrab
from ....models.geometry.pose import ORIGIN, Pose, Vec, add
from ..habits import Habits
from ..paths import lined_up, reach_time
from ..surroundings import Surroundings
from ..synthetic_hands import (
    PINCH_TIME,
    PRESS_TIME,
    RESTING,
    Condition,
    Frames,
    OperatorStuckError,
    SyntheticHands,
    never,
)

TRIES = 8
STAND_OFF = 0.06  # m short of a mount, where the operator lines up
NEAR_THE_MARK = 0.012  # m along the handle, from the middle of the grip
RETRY_SHARE = 0.6  # of the last try's error


class ReachingSkills:
    """Reaches for things. `hand` is the one that pulls, and `tool` is the last that it took."""

    def __init__(self, body: SyntheticHands, hand: Side, habits: Habits) -> None:
        self.body, self.box, self.hand, self.habits = body, body.box, hand, habits
        self.tool = next(iter(self.box.scene.tools))
        self._held_at = ORIGIN  # the last hold, in the frame of the tool's grip
        self.box.subscribe(self._see_the_hold)

    @property
    def off_the_mark(self) -> float:
        """How far the last hold was down the handle from the middle of its grip, in metres."""
        return self._held_at[2]

    def wait(self, seconds: float) -> Frames:
        yield from self.body.wait(seconds)

    def holding(self, side: Side) -> str:
        """A tool's grip, a part, a nut or a lug; or nothing."""
        return self.box.view.hands[side].holding or ""

    def rest(self, side: Side) -> Frames:
        yield from self._open(side)
        yield from self.body.move(side, RESTING[side])

    def _see_the_hold(self, event: Event) -> None:
        if isinstance(event, WrenchGrab | SecondaryGrip) and event.hand == self.hand:
            hand = self.box.view.hands[self.hand].pose
            self.tool = event.tool
            self._held_at = self.box.site(f"{self.tool}.primary_grip").locate(hand.position)

    def _open(self, side: Side) -> Frames:
        self.body.together = False
        yield from self.body.press(side)

    def _grab(self, side: Side, site: str, hold: Pose) -> Frames:
        def holds_it() -> bool:
            return self.holding(side).partition(".")[0] == site.partition(".")[0]

        yield from self._take(side, site, self._either_hand(hold), "grab", holds_it)

    def _either_hand(self, hold: Pose) -> Pose:
        """A tool's sites suit a right-hander. A left-hander's palms come from the other side."""
        return hold if self.hand is Side.RIGHT else hold.turned(math.pi)

    def _pinch(self, side: Side, site: str, taken: Condition) -> Frames:
        yield from self._take(side, site, self.habits.pinch_hold, "pinch", taken)

    def _take(self, side: Side, site: str, hold: Pose, button: str, taken: Condition) -> Frames:
        """Only the first try is hasty."""
        for attempt in range(TRIES):
            yield from self._open(side)
            early = 0.0 if attempt else self.habits.early_squeeze
            yield from self._close_on(side, self.box.site(site) @ hold, button, early)
            if taken():
                return
        raise self._stuck(f"take hold of {site}")

    def _close_on(
        self, side: Side, place: Pose, button: str, early: float = 0.0, seconds: float | None = None
    ) -> Frames:
        """Moves an open hand to a place, and closes it there or `early`."""
        body, lead = self.body, self.habits.trigger_lead
        seconds = seconds or reach_time(body.hands[side].pose, place)
        closing = seconds - early + body.period / 2
        body.squeeze_in(closing, side, button)
        if button == "grab" and lead is not None:
            body.squeeze_in(closing - lead, side, "pinch")
        yield from body.move(side, place, seconds=seconds)
        yield from body.wait(PINCH_TIME if button == "pinch" else PRESS_TIME)

    def _carry(self, side: Side, site: str, to: Pose, outline: Sequence[Vec]) -> Frames:
        """Brings a site on what a hand holds to a pose, round whatever is in the way."""
        surroundings = Surroundings(self.box, without=site.partition(".")[0])
        for stop in surroundings.way(self.box.site(site), to, outline):
            yield from self.body.move(side, stop, site) if stop else [self.body.frame()]

    def _lay_down(self, side: Side, name: str, height: float, outline: Sequence[Vec]) -> Frames:
        """Brings what a hand holds to this height over its own place, and lowers it."""
        home, site = self.box.scene.homes[name], f"{name}.input_mount"
        yield from self._carry(side, site, Pose((0.0, 0.0, height)) @ home, outline)
        yield from self.body.move(side, Pose((0.0, 0.0, 0.005)) @ home, site)

    def _go_round(self, side: Side, site: str, toward: Pose) -> Frames:
        """Takes a small thing only as far as it must go to have a clear way to this pose."""
        for stop in Surroundings(self.box).way(self.box.site(site), toward, [ORIGIN]):
            if stop != toward:
                yield from self.body.move(side, stop, site) if stop else [self.body.frame()]

    def _push_home(
        self,
        side: Side,
        site: str,
        mount: str,
        way: Vec,
        home: Condition,
        seated: Callable[[Pose, Pose], Pose] = lined_up,
    ) -> Frames:
        """Lines up and pushes along `way`, in the site's frame. `seated` says how the site is to
        lie on the mount. Each try is more careful than the last."""
        body = self.body
        for attempt in range(TRIES):
            error = body.noise[side].misaim(RETRY_SHARE**attempt)
            for gap, seconds in ((STAND_OFF, None), (STAND_OFF / 2, 0.2), (-0.003, 0.25)):
                there = seated(body.steadied(side, self.box.site(site)), self.box.site(mount))
                target = there @ Pose(add(ORIGIN, way, -gap)) @ error
                yield from body.move(side, target, site, seconds, home if gap > 0 else never)
                yield from body.wait(0.05 if gap > 0 else 0.12)
                if home():
                    return
        raise self._stuck(f"bring {site} home on {mount}")

    def _stuck(self, doing: str) -> OperatorStuckError:
        """It gives the sandbox's reason, if there is one."""
        why = f" ({self.box.hindrance.rstrip('.')})" if self.box.hindrance else ""
        return OperatorStuckError(f"the operator couldn't {doing}{why}")
