"""Screening's stand-in for physics: how a held thing trails its hand, and stops at the wheel.

Confirming in the full sandbox is the check on this file.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...models.geometry.docking import Flags, Floats
from ...models.geometry.pose import Vec
from ...models.hands.catching_up import CAUGHT_UP, gap_between, share_left
from ...sim.engine import CLOSING_SHARE, STEP
from .attempts import ControllerTrack
from .kinds import PERIOD
from .pose_arrays import as_pose, normalised, stacked
from .setups import HeldThing

STEPS = round(PERIOD / STEP)


@dataclass(frozen=True)
class Trail:
    """The tip as the rules find it at the start of each frame. `meant` is where the hand would
    have it, were nothing in the way."""

    positions: Floats
    axes: Floats
    meant_positions: Floats
    meant_axes: Floats
    catching_up: Flags


def trail(hand: ControllerTrack, hold: HeldThing, corners: tuple[Vec, ...], face: float) -> Trail:
    wanted = as_pose(hand.positions, hand.orientations) @ hold.hand_in_tip.inverse()
    asked = np.concatenate([stacked(wanted.position), stacked(wanted.orientation)], axis=-1)
    poses, goals = np.empty_like(asked), np.empty_like(asked)
    catching_up = np.empty_like(hand.tracked)
    pose, goal, trusted = (asked[0].copy() for _ in range(3))
    behind, velocity, gap = np.zeros_like(pose), np.zeros((len(pose), 3)), np.zeros(len(pose))
    was_tracked = hand.tracked[0]
    for frame, tracked in enumerate(hand.tracked):
        poses[frame], goals[frame], catching_up[frame] = pose, goal, gap > CAUGHT_UP
        # A lost hand stays where it was, and the thing catches up with it where it is found.
        found, was_tracked = tracked & ~was_tracked, tracked
        trusted[tracked] = asked[frame, tracked]
        behind[found] = (goal - trusted)[found]
        shift, half_turn = (np.linalg.norm(part, axis=1) for part in np.hsplit(behind[found], [3]))
        gap[found] = gap_between(shift, 2 * half_turn, hold.reach)
        left = share_left(gap, PERIOD)
        behind, gap = behind * left[:, None], gap * left
        before, goal = goal, trusted + behind

        deepest = face - _depth_beyond(pose[:, 3:], corners)
        for step in range(1, STEPS + 1):
            closing = CLOSING_SHARE * (before + step / STEPS * (goal - before) - pose)
            most = hold.acceleration * STEP
            velocity += np.clip(closing[:, :3] / STEP - velocity, -most, most)
            velocity[:, 2] = np.minimum(velocity[:, 2], (deepest - pose[:, 2]) / STEP)
            pose[:, :3] += velocity * STEP
            pose[:, 3:] += closing[:, 3:]
    return Trail(*_places_and_axes(poses), *_places_and_axes(goals), catching_up)


def _places_and_axes(poses: Floats) -> tuple[Floats, Floats]:
    return poses[..., :3], stacked(as_pose(poses[..., :3], normalised(poses[..., 3:])).z_axis)


def _depth_beyond(orientations: Floats, corners: tuple[Vec, ...]) -> Floats:
    """How far beyond the tip its deepest corner is."""
    turned = as_pose(np.zeros(3), normalised(orientations))
    depths = [turned.apply(corner)[2] for corner in corners]
    return np.max(depths, axis=0) if corners else np.full(len(orientations), -math.inf)
