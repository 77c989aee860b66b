"""The user's hands and the ghost hands, frame by frame, and where each is drawn on what it holds.

That is only a glove's picture: the physics uses the hand.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...models.cues import Cues
from ...models.enums import Side
from ...models.geometry.pose import (
    ORIGIN,
    Pose,
    Vec,
    X,
    Y,
    Z,
    add,
    clamp,
    dot,
    multiply,
    nearest_on_segment,
    rotate,
    shortest_arc,
    smoothstep,
    sub,
    unit,
)
from ...models.hands.bare import DIGITS, PALM, Skeleton, palm_length
from ...models.scene import Component, Scene, Tool
from ...models.scene.room import STICK_LENGTH
from ...models.view import HandShape, HandView, SceneView
from ...urdf.meshes.hands import bone_sleeves, jointed_palm, right_hand
from ...urdf.meshes.look import FIST_BORE, Handhold, ToolLook
from .frame import UNLIT, Frame, Library, Tint
from .gpu import Draw, Span
from .tools import Links

HALF_FIST = 0.04
CLEAR_OF_VERNIER = 0.078  # from the collar's edge to the middle of a fist that doesn't hide it
MOST_SHIFT = 0.015  # by which a glove is moved to leave the vernier in sight
CUPPED, FLAT = 0.5, 0.25  # how far the fingers close on something thick, and on something big
_ON_STICK = Handhold((0.0, 0.0, STICK_LENGTH - 0.02), (0.0, 0.0, STICK_LENGTH - 0.01))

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


class Grasp(NamedTuple):
    """A glove's pose, and how far it can close, from 0 to 1."""

    pose: Pose
    closed: float = 1.0


class Handholds:
    """Finds the nearest place to a hand at which its glove fits the tool, part or stick."""

    def __init__(self, scene: Scene, looks: Mapping[str, ToolLook]) -> None:
        self._scene, tools = scene, scene.tools.items()
        self._handles = {name: Links.of(tool).handle for name, tool in tools}
        self._holds = {name: looks[name].handholds or (_handle(tool),) for name, tool in tools}

    def grasp(self, side: Side, hand: HandView, view: SceneView) -> Grasp | None:
        """None for a hand that is drawn where it is: one that is empty, or pinches."""
        name = (hand.holding or "").partition(".")[0]
        if name in self._holds:
            return self._on_tool(side, hand.pose, self._scene.tools[name], view)
        if name == "stick":
            return _round(side, hand.pose, view.poses[name], _ON_STICK)
        if name in self._scene.components and hand.shape is HandShape.GRAB:
            return self._on_part(side, hand.pose, self._scene.components[name], view.poses[name])
        return None

    def _on_tool(self, side: Side, hand: Pose, tool: Tool, view: SceneView) -> Grasp:
        handle, shape = view.poses[self._handles[tool.name]], tool.shape
        point, holds = handle.locate(hand.position), list(self._holds[tool.name])
        chain = view.state.tools[tool.name].attachment_chain
        if (reach := sum(self._scene.attachments[name].length for name in chain)) > 2.5 * HALF_FIST:
            holds.append(Handhold((0.0, 0.0, HALF_FIST), (0.0, 0.0, reach - 1.25 * HALF_FIST)))
        hold = min(holds, key=lambda each: _distance(point, each))
        if tool.has_collar and point[0] > shape.collar_x:
            clear = min(shape.collar_x + CLEAR_OF_VERNIER, point[0] + MOST_SHIFT)
            hand = Pose(handle.apply((max(point[0], clear), *point[1:])), hand.orientation)
        return _round(side, hand, handle, hold)

    def _on_part(self, side: Side, hand: Pose, part: Component, pose: Pose) -> Grasp:
        """With its palm on the nearest face of the box or the drum that the part collides as."""
        frame, half = pose @ Pose(part.shape.centre), list(part.shape.half)
        if part.shape.is_round:  # a box that is turned to face the hand
            x, y, _ = frame.locate(hand.position)
            frame, half[1] = frame.turned(math.atan2(y, x)), math.inf
        point = frame.locate(hand.position)
        axis = max(range(3), key=lambda each: abs(point[each]) - half[each])
        touch = [clamp(at, -most, most) for at, most in zip(point, half, strict=True)]
        touch[axis] = math.copysign(half[axis], point[axis])
        palm = frame.apply((touch[0], touch[1], touch[2]))
        normal = add(ORIGIN, (X, Y, Z)[axis], math.copysign(1.0, point[axis]))
        outward = rotate(frame.orientation, normal)
        facing = multiply(shortest_arc(_back(side, hand), outward), hand.orientation)
        return Grasp(Pose(add(palm, outward, -FIST_BORE), facing), FLAT)


def _handle(tool: Tool) -> Handhold:
    """From the neck, which leaves the head and the socket in sight, to the handle's end."""
    shape = tool.shape
    end = shape.length - 0.03
    neck = min(shape.head_radius + HALF_FIST, end - 0.001)
    return Handhold((neck, 0.0, shape.axis_z), (end, 0.0, shape.axis_z))


def _distance(point: Vec, hold: Handhold) -> float:
    return math.dist(point, nearest_on_segment(point, hold.start, hold.end)) - hold.radius


def _back(side: Side, hand: Pose) -> Vec:
    """The way that the back of the hand faces."""
    return rotate(hand.orientation, X if side is Side.RIGHT else (-1.0, 0.0, 0.0))


def _round(side: Side, hand: Pose, frame: Pose, hold: Handhold) -> Grasp:
    """The nearest fist round a handhold. On a thick one, the hand is cupped over it instead."""
    middle = frame.apply(nearest_on_segment(frame.locate(hand.position), hold.start, hold.end))
    along = rotate(frame.orientation, unit(sub(hold.end, hold.start)))
    if dot(along, hand.z_axis) < 0:
        along = (-along[0], -along[1], -along[2])
    fist = Pose(middle, multiply(shortest_arc(hand.z_axis, along), hand.orientation))
    if hold.radius <= FIST_BORE:
        return Grasp(fist)
    lifted = add(middle, _back(side, fist), hold.radius - FIST_BORE)
    return Grasp(Pose(lifted, fist.orientation), CUPPED)


@dataclass(slots=True)
class _Glove:
    """One glove's motion. `settled` is how far it has moved from the hand onto what it holds,
    and `offset` is that move in the hand's frame, as it was on taking hold."""

    shape: HandShape = HandShape.OPEN
    closed: float = 0.0
    grip: str | None = None
    settled: float = 0.0
    offset: Pose = field(default_factory=Pose)

    def close(self, shape: HandShape, most: float, step: float) -> None:
        if shape is HandShape.OPEN:
            self.closed = clamp(self.closed - step)
        else:
            self.shape, self.closed = shape, clamp(self.closed + step, 0.0, most)

    def settle(
        self, hand: HandView, grasp: Grasp | None, view: SceneView, step: float
    ) -> tuple[Pose, Pose]:
        """Where the glove is drawn, and where its ghost is."""
        if grasp is None:
            self.grip, self.settled = None, clamp(self.settled - step)
            pose = Pose(hand.stopped_at or hand.pose.position, hand.pose.orientation)
            if self.settled:
                pose = pose.toward(pose @ self.offset, smoothstep(self.settled))
            return pose, hand.pose if hand.stopped_at else pose
        held = grasp.pose
        if self.grip != hand.holding:
            self.grip, self.offset = hand.holding, hand.pose.inverse() @ held
        self.settled = clamp(self.settled + step)
        if self.settled < 1:
            pose = hand.pose.toward(held, smoothstep(self.settled))
            return pose, pose
        tool = view.state.tools.get((hand.holding or "").partition(".")[0])
        pulling = tool and tool.hand and view.hands.get(tool.hand) is hand
        if tool and pulling and tool.simulated_torque_nm > SLACK:
            return held, Pose(hand.pose.apply(self.offset.position), held.orientation)
        self.offset = hand.pose.inverse() @ held
        strayed = math.hypot(*self.offset.position) > STRAYED
        return held, hand.pose if strayed else held


class Gloves:
    """Draws the hands. One can take hold from some way off, so its glove is drawn closed round the
    handle. When the hand then gets ahead of a loaded handle, a faint ghost shows where it is."""

    def __init__(self, handholds: Handholds, library: Library) -> None:
        self._handholds, self._time_s = handholds, math.inf
        self._gloves = {side: _Glove() for side in Side}
        self._jointed = library.add(jointed_palm(), *bone_sleeves())  # for either bare hand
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
            glove.close(hand.shape, grasp.closed if grasp else 1.0, elapsed / CLOSING_TIME)
            pose, lead = glove.settle(hand, grasp, view, elapsed / SETTLING_TIME)
            joints = None if cues.playback else skeletons.get(side)
            span = self._jointed if joints else self._span(side, glove.shape, glove.closed)
            if hand.tracked and cues.playback:
                frame.ghosts.append(Draw(span, _put(frame, joints, pose, EARLIER)))
            elif hand.tracked:
                frame.solid.append(Draw(span, _put(frame, joints, pose, UNLIT)))
            elif hand.holding:
                frame.ghosts.append(Draw(span, _put(frame, joints, pose, LOST)))
            ahead = math.dist(pose.position, lead.position) - LEAD_SHOWN[0]
            if hand.tracked and ahead > 0:
                strength = 0.4 * clamp(ahead / (LEAD_SHOWN[1] - LEAD_SHOWN[0]))
                tint = (*(EARLIER[:3] if cues.playback else LEADING), strength)
                frame.ghosts.append(Draw(span, _put(frame, joints, lead, tint, INSIDE)))
        for side, hand in cues.ghost_hands.items():
            slot = frame.put(hand.pose, TEACHER)
            frame.ghosts.append(Draw(self._span(side, hand.shape, 1.0), slot))

    def _span(self, side: Side, shape: HandShape, closed: float) -> Span:
        step = 0 if shape is HandShape.OPEN else math.ceil(closed * STEPS)
        return self._spans[side, shape if step else HandShape.OPEN, step]


def _put(frame: Frame, joints: Skeleton | None, grip: Pose, tint: Tint, size: float = 1.0) -> int:
    """Takes a glove's slot. With `joints`, in the frame of `grip`, it is a palm and a rigid piece
    that is scaled to each bone, and takes a slot for each."""
    if not joints:
        return frame.put(grip, tint, size)
    first = frame.put(grip @ joints[PALM], tint, size * palm_length(joints))
    for start, end in _BONES:
        (position, orientation), back = joints[start], sub(joints[start][0], joints[end][0])
        aimed = multiply(shortest_arc(joints[start].z_axis, unit(back)), orientation)
        frame.put(grip @ Pose(position, aimed), tint, size * math.hypot(*back))
    return first
