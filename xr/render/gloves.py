"""The user's hands, and a training mode's ghost hands, frame by frame."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from ...models.cues import Cues
from ...models.enums import Side
from ...models.geometry.pose import Pose, clamp, multiply, shortest_arc, smoothstep, sub, unit
from ...models.hands.bare import DIGITS, PALM, Skeleton, palm_length
from ...models.view import HandShape, HandView, SceneView
from ...urdf.meshes.hands import bone_sleeves, jointed_palm, right_hand
from .frame import UNLIT, Frame, Library, Tint
from .gpu import Draw, Span
from .handholds import Grasp, Handholds

_BONES = [bone for digit in DIGITS for bone in pairwise(digit)]


STEPS = 4  # meshes between the open hand and each closed one
CLOSING_TIME = 0.08
SETTLING_TIME = 0.12
LEAD_SHOWN = (0.012, 0.035)  # the lead over the handle at which the real hand's ghost fades in
INSIDE = 0.97  # the ghost's size, so that it doesn't flicker where it lies on the glove
SLACK = 1.0  # N·m
STRAYED = 0.13  # m, which is more than any grab starts from: what it holds is stuck on something
EARLIER = (1.0, 0.2, 0.0, 0.8)  # the learner's own hands, played back
TEACHER, LEADING, LOST = (0.35, 0.12, 1.0, 0.75), (0.75, 0.85, 1.0), (0.5, 0.5, 0.5, 0.6)


class JointedGlove:
    """A glove for either bare hand: a palm, and a rigid piece that is scaled to each bone."""

    def __init__(self, library: Library) -> None:
        self._span = library.add(jointed_palm(), *bone_sleeves())

    def draw(self, frame: Frame, joints: Skeleton, grip: Pose, tint: Tint, size: float) -> Draw:
        """The joints are in the frame of `grip`."""
        first = frame.put(grip @ joints[PALM], tint, size * palm_length(joints))
        for start, end in _BONES:
            (position, orientation), back = joints[start], sub(joints[start][0], joints[end][0])
            aimed = multiply(shortest_arc(joints[start].z_axis, unit(back)), orientation)
            frame.put(grip @ Pose(position, aimed), tint, size * math.hypot(*back))
        return Draw(self._span, first)


@dataclass(slots=True)
class _Glove:
    """One glove's motion. `settled` is how far it has moved from the hand onto what it holds,
    and `offset` is that move in the hand's frame, as it was on taking hold."""

    shape: HandShape = HandShape.OPEN
    closed: float = 0.0
    grip: str | None = None
    settled: float = 0.0
    offset: Pose = field(default_factory=Pose)


class Gloves:
    """Draws the hands. One can take hold from some way off, so its glove is drawn closed round the
    handle. When the hand then gets ahead of a loaded handle, a faint ghost shows where it is."""

    def __init__(self, handholds: Handholds, library: Library) -> None:
        self._handholds = handholds
        self._gloves = {side: _Glove() for side in Side}
        self._time_s = math.inf
        self._jointed = JointedGlove(library)
        self._spans: dict[tuple[Side, HandShape, int], Span] = {}
        steps = [(s, n + 1) for s in (HandShape.GRAB, HandShape.PINCH) for n in range(STEPS)]
        for hand_shape, step in [(HandShape.OPEN, 0), *steps]:
            mesh = right_hand(hand_shape, step / STEPS)
            self._spans[Side.RIGHT, hand_shape, step] = library.add(mesh)
            self._spans[Side.LEFT, hand_shape, step] = library.add(mesh.mirrored())

    def arrange(
        self, frame: Frame, view: SceneView, cues: Cues, skeletons: Mapping[Side, Skeleton]
    ) -> None:
        elapsed = view.time_s - self._time_s if view.time_s > self._time_s else math.inf
        self._time_s = view.time_s
        for side, hand in view.hands.items():
            glove, grasp = self._gloves[side], self._handholds.grasp(side, hand, view)
            _close(glove, hand.shape, grasp.closed if grasp else 1.0, elapsed / CLOSING_TIME)
            draw = partial(self._draw, frame, side, None if cues.playback else skeletons.get(side))
            pose, lead = self._settle(glove, hand, grasp, view, elapsed / SETTLING_TIME)
            if hand.tracked and cues.playback:
                frame.ghosts.append(draw(pose, EARLIER))
            elif hand.tracked:
                frame.solid.append(draw(pose, UNLIT))
            elif hand.holding:
                frame.ghosts.append(draw(pose, LOST))
            ahead = math.dist(pose.position, lead.position) - LEAD_SHOWN[0]
            if hand.tracked and ahead > 0:
                strength = 0.4 * clamp(ahead / (LEAD_SHOWN[1] - LEAD_SHOWN[0]))
                tint = EARLIER[:3] if cues.playback else LEADING
                frame.ghosts.append(draw(lead, (*tint, strength), INSIDE))
        for side, hand in cues.ghost_hands.items():
            slot = frame.put(hand.pose, TEACHER)
            frame.ghosts.append(Draw(self._span(side, hand.shape, 1.0), slot))

    def _draw(
        self,
        frame: Frame,
        side: Side,
        joints: Skeleton | None,
        pose: Pose,
        tint: Tint,
        size: float = 1.0,
    ) -> Draw:
        if joints:
            return self._jointed.draw(frame, joints, pose, tint, size)
        glove = self._gloves[side]
        return Draw(self._span(side, glove.shape, glove.closed), frame.put(pose, tint, size))

    def _span(self, side: Side, shape: HandShape, closed: float) -> Span:
        step = 0 if shape is HandShape.OPEN else math.ceil(closed * STEPS)
        return self._spans[side, shape if step else HandShape.OPEN, step]

    def _settle(
        self, glove: _Glove, hand: HandView, grasp: Grasp | None, view: SceneView, step: float
    ) -> tuple[Pose, Pose]:
        """Where the glove is drawn, and where its ghost is."""
        if grasp is None:
            glove.grip, glove.settled = None, clamp(glove.settled - step)
            pose = Pose(hand.stopped_at or hand.pose.position, hand.pose.orientation)
            if glove.settled:
                pose = pose.toward(pose @ glove.offset, smoothstep(glove.settled))
            return pose, hand.pose if hand.stopped_at else pose
        held = grasp.pose
        if glove.grip != hand.holding:
            glove.grip, glove.offset = hand.holding, hand.pose.inverse() @ held
        glove.settled = clamp(glove.settled + step)
        if glove.settled < 1:
            pose = hand.pose.toward(held, smoothstep(glove.settled))
            return pose, pose
        tool = view.state.tools.get((hand.holding or "").partition(".")[0])
        pulling = tool and tool.hand and view.hands.get(tool.hand) is hand
        if tool and pulling and tool.simulated_torque_nm > SLACK:
            return held, Pose(hand.pose.apply(glove.offset.position), held.orientation)
        glove.offset = hand.pose.inverse() @ held
        strayed = math.hypot(*glove.offset.position) > STRAYED
        return held, hand.pose if strayed else held


def _close(glove: _Glove, shape: HandShape, most: float, step: float) -> None:
    if shape is HandShape.OPEN:
        glove.closed = clamp(glove.closed - step)
    else:
        glove.shape, glove.closed = shape, clamp(glove.closed + step, 0.0, most)
