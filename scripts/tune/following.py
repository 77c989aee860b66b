"""Screening's stand-in for physics: how a held thing trails its hand, and stops at the wheel.

Confirming in the full sandbox is the check on this file.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...models.geometry.docking import Flags, Floats
from ...models.geometry.pose import Vec
from ...sim.engine import CLOSING_SHARE, STEP
from .attempts import Controller
from .rigs import Hold
from .terms import PERIOD
from .tracks import as_pose, normalised, stacked

EASE_TIME = 0.15
STEPS = round(PERIOD / STEP)


@dataclass(frozen=True)
class Trail:
    """The tip as the rules find it at the start of each frame."""

    positions: Floats
    axes: Floats
    easing: Flags


def trail(hand: Controller, hold: Hold, corners: tuple[Vec, ...], face: float) -> Trail:
    wanted = as_pose(hand.positions, hand.orientations) @ hold.hand_in_tip.inverse()
    asked = np.concatenate([stacked(wanted.position), stacked(wanted.orientation)], axis=-1)
    poses, easing = np.empty_like(asked), np.empty_like(hand.tracked)
    pose, goal, trusted, eased_from = (asked[0].copy() for _ in range(4))
    velocity, ease_left = np.zeros((len(pose), 3)), np.zeros(len(pose))
    was_tracked = hand.tracked[0]
    for frame, tracked in enumerate(hand.tracked):
        poses[frame], easing[frame] = pose, ease_left > 0.0
        # A lost hand stays where it was, and the tool eases to where it is found.
        found, was_tracked = tracked & ~was_tracked, tracked
        trusted[tracked] = asked[frame, tracked]
        eased_from[found], ease_left[found] = pose[found], EASE_TIME
        ease_left = np.maximum(ease_left - PERIOD, 0.0)
        share = (1.0 - ease_left / EASE_TIME)[:, None]
        before, goal = goal, eased_from + share**2 * (3 - 2 * share) * (trusted - eased_from)

        deepest = face - _reach(pose[:, 3:], corners)
        for step in range(1, STEPS + 1):
            closing = CLOSING_SHARE * (before + step / STEPS * (goal - before) - pose)
            most = hold.acceleration * STEP
            velocity += np.clip(closing[:, :3] / STEP - velocity, -most, most)
            velocity[:, 2] = np.minimum(velocity[:, 2], (deepest - pose[:, 2]) / STEP)
            pose[:, :3] += velocity * STEP
            pose[:, 3:] += closing[:, 3:]
    tips = as_pose(poses[..., :3], normalised(poses[..., 3:]))
    return Trail(poses[..., :3], stacked(tips.z_axis), easing)


def _reach(orientations: Floats, corners: tuple[Vec, ...]) -> Floats:
    """How far beyond the tip its deepest corner is."""
    turned = as_pose(np.zeros(3), normalised(orientations))
    depths = [turned.apply(corner)[2] for corner in corners]
    return np.max(depths, axis=0) if corners else np.full(len(orientations), -math.inf)
