"""The user's hands, and a training mode's ghost hands, frame by frame."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from ...models.enums import Side
from ...models.geometry.pose import Pose, X, clamp, dot, multiply, rotate, shortest_arc, smoothstep
from ...models.geometry.shapes import WrenchShape
from ...models.hands.skeleton import Skeleton
from ...models.view import HandShape, HandView, SceneView
from ...urdf.meshes.hands import right_hand
from .batches import UNLIT, Catalogue, Draw, Slots, Span, Tint
from .frame import Frame
from .jointed_gloves import JointedGlove

STEPS = 4  # meshes between the open hand and each closed one
CLOSING_TIME = 0.08
SETTLING_TIME = 0.12
LEAD_SHOWN = (0.012, 0.035)  # the lead over the handle at which the real hand's ghost fades in
INSIDE = 0.97  # the ghost's size, so that it doesn't flicker where it lies on the glove
SLACK = 1.0  # N·m
STRAYED = 0.13  # m, which is more than any grab starts from: the wrench is stuck on something
TEACHER, LEADING, LOST = (0.35, 0.12, 1.0, 0.75), (0.75, 0.85, 1.0), (0.5, 0.5, 0.5, 0.6)
_GRIPS = ("wrench.primary_grip", "wrench.secondary_grip")


@dataclass(slots=True)
class _Glove:
    """`settled` is how far it has moved from the tracked pose onto the wrench, and `offset` is that
    move in the hand's frame, as it was when the hand took hold."""

    shape: HandShape = HandShape.OPEN
    closed: float = 0.0
    grip: str | None = None
    settled: float = 0.0
    offset: Pose = field(default_factory=Pose)


class Gloves:
    """A hand can take hold from some way off, at any angle, so the glove is drawn closed round the
    handle. When the hand then gets ahead of a loaded handle, a faint ghost shows where it is."""

    def __init__(self, shape: WrenchShape, catalogue: Catalogue) -> None:
        self._shape = shape
        self._gloves = {side: _Glove() for side in Side}
        self._time_s = math.inf
        self._jointed = JointedGlove(catalogue)
        self._spans: dict[tuple[Side, HandShape, int], Span] = {}
        steps = [(s, n + 1) for s in (HandShape.GRAB, HandShape.PINCH) for n in range(STEPS)]
        for hand_shape, step in [(HandShape.OPEN, 0), *steps]:
            mesh = right_hand(hand_shape, step / STEPS)
            self._spans[Side.RIGHT, hand_shape, step] = catalogue.add(mesh)
            self._spans[Side.LEFT, hand_shape, step] = catalogue.add(mesh.mirrored())

    def arrange(
        self,
        frame: Frame,
        view: SceneView,
        ghosts: Mapping[Side, HandView],
        skeletons: Mapping[Side, Skeleton],
    ) -> None:
        elapsed = view.time_s - self._time_s if view.time_s > self._time_s else math.inf
        self._time_s = view.time_s
        for side, hand in view.hands.items():
            glove = self._gloves[side]
            _close(glove, hand.shape, elapsed / CLOSING_TIME)
            draw = partial(self._draw, frame.slots, side, skeletons.get(side))
            pose, lead = self._settle(glove, hand, view, elapsed / SETTLING_TIME)
            if hand.tracked:
                frame.solid.append(draw(pose, UNLIT))
            elif hand.holding:
                frame.ghosts.append(draw(pose, LOST))
            ahead = math.dist(pose.position, lead.position) - LEAD_SHOWN[0]
            if hand.tracked and ahead > 0:
                strength = 0.4 * clamp(ahead / (LEAD_SHOWN[1] - LEAD_SHOWN[0]))
                frame.ghosts.append(draw(lead, (*LEADING, strength), INSIDE))
        for side, hand in ghosts.items():
            slot = frame.slots.put(hand.pose, TEACHER)
            frame.ghosts.append(Draw(self._span(side, hand.shape, 1.0), slot))

    def _draw(
        self,
        slots: Slots,
        side: Side,
        joints: Skeleton | None,
        pose: Pose,
        tint: Tint,
        size: float = 1.0,
    ) -> Draw:
        if joints:
            return self._jointed.draw(slots, joints, pose, tint, size)
        glove = self._gloves[side]
        return Draw(self._span(side, glove.shape, glove.closed), slots.put(pose, tint, size))

    def _span(self, side: Side, shape: HandShape, closed: float) -> Span:
        step = 0 if shape is HandShape.OPEN else math.ceil(closed * STEPS)
        return self._spans[side, shape if step else HandShape.OPEN, step]

    def _settle(
        self, glove: _Glove, hand: HandView, view: SceneView, step: float
    ) -> tuple[Pose, Pose]:
        """Where the glove is drawn, and where its ghost is."""
        if hand.holding not in _GRIPS:
            glove.grip, glove.settled = None, clamp(glove.settled - step)
            pose = hand.pose
            if glove.settled:
                pose = pose.toward(pose @ glove.offset, smoothstep(glove.settled))
            return pose, pose
        on_handle = self._round_handle(hand, view.poses["wrench.handle"])
        if glove.grip != hand.holding:
            glove.grip, glove.offset = hand.holding, hand.pose.inverse() @ on_handle
        glove.settled = clamp(glove.settled + step)
        if glove.settled < 1:
            pose = hand.pose.toward(on_handle, smoothstep(glove.settled))
            return pose, pose
        if hand.holding == _GRIPS[0] and view.state.simulated_torque_nm > SLACK:
            return on_handle, Pose(hand.pose.apply(glove.offset.position), on_handle.orientation)
        glove.offset = hand.pose.inverse() @ on_handle
        strayed = math.hypot(*glove.offset.position) > STRAYED
        return on_handle, hand.pose if strayed else on_handle

    def _round_handle(self, hand: HandView, handle: Pose) -> Pose:
        """The nearest fist on the handle's line that leaves the socket and the vernier in sight."""
        shape, x = self._shape, handle.locate(hand.pose.position)[0]
        if hand.holding != _GRIPS[0]:
            x = shape.head_radius + 0.04
        elif x > shape.collar_x - 0.03:
            x = max(x, shape.collar_x + 0.078)
        along, fist = rotate(handle.orientation, X), hand.pose.z_axis
        if dot(along, fist) < 0:
            along = (-along[0], -along[1], -along[2])
        middle = handle.apply((min(x, shape.length - 0.03), 0.0, shape.axis_z))
        return Pose(middle, multiply(shortest_arc(fist, along), hand.pose.orientation))


def _close(glove: _Glove, shape: HandShape, step: float) -> None:
    if shape is HandShape.OPEN:
        glove.closed = clamp(glove.closed - step)
    else:
        glove.shape, glove.closed = shape, clamp(glove.closed + step)
