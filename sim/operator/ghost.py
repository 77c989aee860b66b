"""Ghost hands: the rehearsal of the step in hand, looped over the learner's own wrench or lug."""

import math
from collections.abc import Mapping
from dataclasses import replace
from time import perf_counter

from ...models.enums import Side
from ...models.events import Event, WrenchGrab
from ...models.geometry.pose import Pose, add, clamp, smoothstep, sub
from ...models.steps import Act, Step
from ...models.view import HandView
from ..sandbox import Sandbox
from .fitter import JobSheet
from .rehearsal import ON_LUG, RATE_HZ, Clip, Rehearsal, Subject

SPARE_TIME = 0.001  # s: if one frame of rehearsal takes less, there is time for a second
PAUSE = 0.8  # s for which the hands stay at the end of a clip
BEND_FROM, BEND_TO = 0.4, 0.1  # m from the stud
_IN_THE_AIR = (Act.RAISE_SETTING, Act.LOWER_SETTING, Act.FLIP_SELECTOR)  # these follow the wrench


class Ghost:
    """Shows a step with the hand that last took the handle, or until then the dominant one."""

    def __init__(self, box: Sandbox, plan: JobSheet) -> None:
        self._box = box
        self._rehearsals = {side: Rehearsal(plan, side) for side in Side}
        self._rehearsal = self._rehearsals[box.config.hands.dominant]
        self._unsubscribe = box.subscribe(self._hear)
        self._playing: Step | None = None
        self._began = 0.0
        self._place: Pose | None = None

    def hands(self, step: Step, time_s: float) -> Mapping[Side, HandView]:
        """No hands, until the rehearsal has got as far as this step."""
        began = perf_counter()
        self._rehearsal.advance()
        if perf_counter() - began < SPARE_TIME:
            self._rehearsal.advance()
        clip = self._rehearsal.clips.get(_subject(step))
        if not clip:
            self._playing = None
            return {}
        played = time_s - self._began
        over = clip.whole and played > len(clip) / RATE_HZ + PAUSE
        if step != self._playing or over or not played >= 0:
            self._playing, self._began, played = step, time_s, 0.0
            self._place = self._locate(clip, step)
        elif step.act in _IN_THE_AIR:
            self._place = self._locate(clip, step)
        hands, place = clip.hands(min(int(played * RATE_HZ), len(clip) - 1)), self._place
        if step.act is Act.START_NUT:
            place = self._toward_stud(step.thing, hands)
        if place is None:
            return hands
        return {side: replace(hand, pose=place @ hand.pose) for side, hand in hands.items()}

    def close(self) -> None:
        self._unsubscribe()
        for rehearsal in self._rehearsals.values():
            rehearsal.close()

    def _hear(self, event: Event) -> None:
        if isinstance(event, WrenchGrab):
            self._rehearsal, self._playing = self._rehearsals[event.hand], None

    def _locate(self, clip: Clip, step: Step) -> Pose | None:
        if clip.anchor == ON_LUG:
            return self._box.site(f"{step.thing}.mount_point")
        return self._box.site(clip.anchor) if clip.anchor else None

    def _toward_stud(self, lug: str, hands: Mapping[Side, HandView]) -> Pose:
        """The tray stays where it is, so the path bends to this stud as it nears the wheel."""
        seats = self._box.layout.seats
        filmed, wanted = seats["lug1"].position, seats[lug].position
        distance = min(math.dist(hand.pose.position, filmed) for hand in hands.values())
        share = smoothstep(clamp((BEND_FROM - distance) / (BEND_FROM - BEND_TO)))
        return Pose(add((0.0, 0.0, 0.0), sub(wanted, filmed), share))


def _subject(step: Step) -> Subject:
    return step.aim if step.act is Act.PULL else Act.LEAVE if step.act is Act.BACK_OUT else step.act
