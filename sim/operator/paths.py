"""The shapes of a hand's moves. A path gives the pose at each share of the way, from 0 to 1."""

import math
from collections.abc import Callable

from ...models.geometry.pose import (
    Pose,
    Vec,
    about,
    add,
    angle_between,
    multiply,
    shortest_arc,
    smoothstep,
    unit,
)

HandPath = Callable[[float], Pose]

HAND_SPEED = 0.8  # m/s, on average over a reach
WRIST_SPEED = 3.5  # rad/s
AS_IT_IS = Pose()


def reach(start: Pose, end: Pose, hand: Pose = AS_IT_IS) -> HandPath:
    """Takes a frame straight to a pose, from rest to rest. `hand` is the hand, in that frame."""
    return lambda share: start.toward(end, smoothstep(share)) @ hand


def reach_time(start: Pose, end: Pose) -> float:
    return 0.15 + max(
        math.dist(start.position, end.position) / HAND_SPEED,
        angle_between(start.orientation, end.orientation) / WRIST_SPEED,
    )


def arc(axis: Pose, start: Pose, angle: float) -> HandPath:
    """Goes round a frame's +Z at an even rate."""
    held = axis.inverse() @ start
    return lambda share: axis.turned(angle * share) @ held


def rough_arc(
    axis: Pose, start: Pose, angle: float, wrist: float, wider: float, outward: float
) -> HandPath:
    """An arc in which the hand turns by only the share `wrist` of the angle, and ends further
    from the axis by `wider`, and further back along it by `outward`."""
    places, turns = arc(axis, start, angle), arc(axis, start, wrist * angle)

    def path(share: float) -> Pose:
        x, y, z = axis.locate(places(share).position)
        place = add((x, y, z - outward * share), unit((x, y, 0.0)), wider * share)
        return Pose(axis.apply(place), turns(share).orientation)

    return path


def roll_and_back(axis: Vec, angle: float) -> HandPath:
    return lambda share: Pose(orientation=about(axis, angle * math.sin(math.pi * share) ** 2))


def lined_up(held: Pose, place: Pose) -> Pose:
    """`held`, brought to a place and along its +Z by the least turn."""
    return Pose(place.position, multiply(shortest_arc(held.z_axis, place.z_axis), held.orientation))
