"""Ghost hands: the rehearsal of the step in hand, looped over the learner's own tool or work."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from time import perf_counter

from ...models.enums import Side
from ...models.events import Event, WrenchGrab
from ...models.geometry.pose import ORIGIN, Pose, Vec, add, smoothstep, sub
from ...models.steps import UNDOING_AIMS, Act, Aim, Step
from ...models.view import HandView, SceneView
from ...sim.sandbox import Sandbox
from ...training.jobs.plan import Plan
from .filming import RATE_HZ, Clip, Subject
from .rehearsal import Rehearsal

SPARE_TIME = 0.001  # s: if one frame of rehearsal takes less, there is time for a second
WHILE_PAUSED = 12  # frames of rehearsal to a picture, while no other sandbox is running
PAUSE = 0.8  # s for which the hands stay at the end of a clip
UNBENT = 0.2  # of a journey, at each end, that is moved whole to where that end now is
_IN_THE_AIR = (  # these follow the tool
    Act.RAISE_SETTING,
    Act.LOWER_SETTING,
    Act.FLIP_SELECTOR,
    Act.FREE_COLLAR,
    Act.LOCK_COLLAR,
    Act.SET_POWER,
)
_ALIKE = {Act.BACK_OUT: Act.LEAVE, Act.FIT_GAUGE: Act.SEAT, Act.TAKE_OFF_NUT: Act.START_NUT}


class Ghost:
    """Shows a step with the hand that last took a handle, or until then the dominant one.

    Taking a fastener or a part off is shown as putting it on, backward. A hand's rehearsal, which
    has a sandbox of its own, is opened only once that hand is to be shown.
    """

    def __init__(self, box: Sandbox, plan: Plan) -> None:
        self._box, self._plan, self._side = box, plan, box.config.hands.dominant
        self._rehearsals: dict[Side, Rehearsal] = {}
        self._earlier: SceneView | None = None
        self._unsubscribe = box.subscribe(self._hear)
        self._playing: Step | None = None
        self._began = 0.0
        self._place: Pose | None = None
        self._shifts = (ORIGIN, ORIGIN)  # of a journey's two ends, since it was filmed

    def hands(
        self, step: Step, time_s: float, earlier: SceneView | None = None
    ) -> Mapping[Side, HandView]:
        """No hands, until the rehearsal has got as far as this step. With an `earlier` view of
        the sandbox, they go to things as they were in that."""
        self._earlier, clips = earlier, self._rehearse(earlier is not None)
        clip = next((clips[each] for each in self._subjects(step) if each in clips), None)
        if not clip or (_is_backward(step) and not clip.whole):
            self._playing = None
            return {}
        played = time_s - self._began
        over = clip.whole and played > len(clip) / RATE_HZ + PAUSE
        if step != self._playing or over or not played >= 0:
            self._playing, self._began, played = step, time_s, 0.0
            self._place = self._locate(clip, step)
            if clip.journey:
                start, end = self._ends(step, *clip.journey)
                self._shifts = (sub(start, clip.journey[0]), sub(end, clip.journey[1]))
        elif step.act in _IN_THE_AIR:
            self._place = self._locate(clip, step)
        index = min(int(played * RATE_HZ), len(clip) - 1)
        hands = clip.hands(len(clip) - 1 - index if _is_backward(step) else index)
        if clip.journey:
            return self._bent(hands, *clip.journey, together=step.act is Act.MOVE_PART)
        if (place := self._place) is None:
            return hands
        return {side: replace(hand, pose=place @ hand.pose) for side, hand in hands.items()}

    def close(self) -> None:
        self._unsubscribe()
        for rehearsal in self._rehearsals.values():
            rehearsal.close()

    def _rehearse(self, paused: bool) -> Mapping[Subject, Clip]:
        if self._side not in self._rehearsals:
            self._rehearsals[self._side] = Rehearsal(self._plan, self._side)
        rehearsal, began = self._rehearsals[self._side], perf_counter()
        rehearsal.advance()
        for _ in range(WHILE_PAUSED if paused else perf_counter() - began < SPARE_TIME):
            rehearsal.advance()
        return rehearsal.clips

    def _site(self, name: str) -> Pose:
        site, owner = self._box.site(name), name.partition(".")[0]
        if self._earlier is None:
            return site
        then, now = (
            v.seats.get(owner) or v.pose_of(owner) for v in (self._earlier, self._box.view)
        )
        return then @ now.inverse() @ site if then and now else site

    def _hear(self, event: Event) -> None:
        if isinstance(event, WrenchGrab):
            self._side, self._playing = event.hand, None

    def _subjects(self, step: Step) -> Iterator[Subject]:
        """The clips that would do, best first."""
        scene, act = self._box.scene, _ALIKE.get(step.act, step.act)
        if act is Act.PULL:
            yield Aim.SLACKEN if step.aim in UNDOING_AIMS else step.aim, step.tool
            yield from () if step.aim in UNDOING_AIMS else [(Aim.TIGHTEN, step.tool)]
        elif act is Act.START_NUT:
            yield act, scene.places[step.thing].kind
            yield from ((act, kind) for kind in scene.fasteners)
        elif act is Act.MOVE_PART:
            yield act, step.thing
            fits = scene.components[step.thing].config.fits
            yield from (
                (act, n) for n, each in scene.components.items() if each.config.fits == fits
            )
        else:
            yield from ((act, step.tool), (act, ""))

    def _locate(self, clip: Clip, step: Step) -> Pose | None:
        anchor = clip.anchor and clip.anchor.format(tool=step.tool, place=step.thing)
        return self._site(anchor) if anchor else None

    def _ends(self, step: Step, start: Vec, end: Vec) -> tuple[Vec, Vec]:
        """Where a filmed journey begins and ends, for this step."""
        box = self._box
        if step.act in (Act.FIT_SOCKET, Act.TAKE_OFF_PART):
            return box.scene.homes.get(step.thing, Pose(start)).position, end
        if step.act is Act.MOVE_PART:
            now = self._site(f"{step.thing}.input_mount").position
            if step.port:
                return now, self._site(step.port).position
            return box.scene.homes[step.thing].position, now
        place = self._site(f"{step.thing}.mount_point").position
        return (place, end) if step.act is Act.TAKE_OFF_GAUGE else (start, place)

    def _bent(
        self, hands: dict[Side, HandView], start: Vec, end: Vec, together: bool
    ) -> dict[Side, HandView]:
        """The path bends from the one end's shift to the other's."""
        poses = [hand.pose for hand in hands.values()]
        between, bent = poses[0].toward(poses[-1], 0.5).position, {}
        for side, hand in hands.items():
            point = between if together else hand.pose.position
            gone, to_go = math.dist(point, start), math.dist(point, end)
            share = smoothstep((gone / (gone + to_go or 1.0) - UNBENT) / (1 - 2 * UNBENT))
            shift = add(self._shifts[0], sub(self._shifts[1], self._shifts[0]), share)
            bent[side] = replace(hand, pose=Pose(shift) @ hand.pose)
        return bent


def _is_backward(step: Step) -> bool:
    return step.act is Act.TAKE_OFF_NUT or (step.act is Act.MOVE_PART and not step.port)
