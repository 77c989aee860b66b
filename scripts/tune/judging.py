"""Puts attempts to the sandbox's own rules, under a whole grid of tolerances at once."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...models.geometry.docking import Flags, Floats, LugApproach, MountApproach, Offset, Tolerance
from ...models.geometry.pose import Pose, Z
from ...sim.assembly.docking import nearest
from .attempts import Attempts
from .kinds import NOWHERE, AttemptKind, Pair
from .trailing import trail

Indices = NDArray[np.int16]


@dataclass(frozen=True)
class Outcomes:
    """Which place each attempt seated on, and in which frame. Attempts are the last dimension."""

    places: Indices
    frames: Indices

    def within(self, frames: int) -> Indices:
        return np.where(self.frames < frames, self.places, NOWHERE).astype(np.int16)


def counted(kind: AttemptKind, places: Indices) -> Flags:
    """Whether each attempt is a success, if it was deliberate, or else an accident."""
    if kind is AttemptKind.DELIBERATE:
        return np.asarray(places == 0)
    return places > 0 if kind is AttemptKind.NEIGHBOUR else places >= 0


def judge(attempts: Attempts, tolerance: Tolerance) -> Outcomes:
    """The tolerance's arrays broadcast with each other, and with one more dimension of attempts."""
    setup = attempts.setup
    tip = trail(attempts.hand, setup.hold, setup.corners, setup.face)
    tips = [tip.positions, tip.axes, tip.meant_positions, tip.meant_axes]
    if setup.pair is Pair.ENGAGEMENT:  # lugs aren't sought while the wrench catches up
        frames = np.arange(len(tip.positions))[:, None]
        seen = np.maximum.accumulate(np.where(tip.catching_up, 0, frames))[..., None]
        tips = [np.take_along_axis(each, seen, 0) for each in tips]
    positions, axes, meant_positions, meant_axes = tips
    near = _nearest_places(setup.places, positions)
    if attempts.other and setup.other:
        mount = trail(attempts.other, setup.other, (), math.inf)
        places, place_axes = mount.positions, mount.axes
    else:
        places = np.array([pose.position for pose in setup.places.values()])[near]
        place_axes = np.broadcast_to(Z, places.shape)

    offsets = map(Offset.between, positions, axes, places, place_axes)
    start = next(offsets)
    lug, part = LugApproach(tolerance, start), MountApproach(tolerance)
    waiting = np.ones_like(tolerance.candidate(start))
    seated_in = np.zeros(waiting.shape, np.int16)
    for frame, offset in enumerate(offsets, start=1):
        seated_in += waiting
        same = near[frame] == near[frame - 1]
        if not same.all():  # a new place is a new approach
            lug.candidate, lug.aligned = lug.candidate & same, lug.aligned & same
            part.candidate = part.candidate & same
        if setup.pair is Pair.ENGAGEMENT:
            meant = Offset.between(meant_positions[frame], meant_axes[frame], places[frame], Z)
            seats = lug.update(offset, meant)
        else:
            seats = part.update(offset, attempts.let_go[frame]) & ~attempts.let_go[frame - 1]
        waiting &= ~seats
    place = near[seated_in, np.arange(len(near[0]))]
    return Outcomes(np.where(waiting, NOWHERE, place).astype(np.int16), seated_in)


def _nearest_places(places: dict[str, Pose], positions: Floats) -> Indices:
    near = np.zeros(positions.shape[:2], np.int16)
    if len(places) > 1:
        index = {name: number for number, name in enumerate(places)}
        for attempt in range(len(near[0])):
            name = None
            for frame, position in enumerate(positions[:, attempt].tolist()):
                name = nearest(places, Pose(position), name)
                near[frame, attempt] = index.get(name or "", 0)
    return near
