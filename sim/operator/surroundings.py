"""What the operator sees standing in its way, and how it gets a thing past."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from ...models import layout as room
from ...models.catalogue.component import Component
from ...models.enums import Holding
from ...models.geometry.docking import Floats
from ...models.geometry.pose import Pose, Vec, X, Y, Z, angle_between, rotate
from ...models.layout import Layout
from ..sandbox import Sandbox

BERTH = 0.03  # m that a carried thing keeps from all else
KNUCKLE_ROOM = 0.05  # m between a seated handle and the floor or a bench
GRAZE = 0.002
LOOK_EVERY = 0.04  # m along a way
OPEN_SPACE = (-0.05, 0.1)  # between the bench, the trolley and the work
HEIGHTS = (1.1, 1.4, 1.7, 2.0)  # m, at which a thing may be carried over what is in its way

Block = tuple[Pose, Vec]  # a box's middle, and half of each side


class Surroundings:
    """The floor, the benches and the work, as they stand now, each taken for a box.

    An `outline` is some points of the thing that is moved, in its own frame. If that thing is a
    part of the work, it is left out as `without`.
    """

    def __init__(self, box: Sandbox, without: str = "") -> None:
        furniture = list(_furniture(box.layout))
        blocks = [*furniture, *_work(box, without)]
        self._is_furniture = np.arange(len(blocks)) < len(furniture)
        self._middles = np.array([pose.position for pose, _ in blocks])
        self._axes = np.array([[rotate(p.orientation, a) for a in (X, Y, Z)] for p, _ in blocks])
        self._halves = np.array([half for _, half in blocks])

    def leave_room_for(self, poses: Sequence[Pose], outline: Sequence[Vec]) -> bool:
        """Whether a seated tool can swing through these poses."""
        least = np.where(self._is_furniture, KNUCKLE_ROOM, GRAZE)
        return bool((self._gaps(poses, outline) > least).all())

    def way(self, start: Pose, end: Pose, outline: Sequence[Vec]) -> list[Pose]:
        """The poses to go through, ending with `end`. With no clear way, it goes straight."""
        least = np.minimum(self._gaps([start, end], outline), BERTH) - GRAZE
        reach = max(math.hypot(*point) for point in outline)
        for stops in _detours(start, end):
            legs = (_along(a, b, reach) for a, b in pairwise([start, *stops, end]))
            if all((self._gaps(leg, outline) >= least).all() for leg in legs):
                return [*stops, end]
        return [end]

    def _gaps(self, poses: Sequence[Pose], outline: Sequence[Vec]) -> Floats:
        """From each block to the nearest that the outline comes. It is negative inside."""
        points = np.array([pose.apply(point) for pose in poses for point in outline])
        within = np.einsum("bij,pbj->pbi", self._axes, points[:, None] - self._middles)
        gaps: Floats = (np.abs(within) - self._halves).max(axis=2).min(axis=0)
        return gaps


def block_of(part: Component, layout: Layout) -> Block:
    """In the part's own frame. A wheel is as large as the scene's tyre."""
    if part.config.urdf == "wheel.urdf":
        radius, depth = layout.tyre_radius, room.WHEEL_WIDTH / 2
        return Pose((0.0, 0.0, depth)), (radius, radius, depth)
    x, y, z = part.config.size
    return Pose(part.config.centre), (x / 2, y / 2, z / 2)


def outline_of(block: Block) -> list[Vec]:
    """The middles of its faces and edges, which suit a drum as well as a box."""
    middle, (x, y, z) = block
    rim = ((-x, 0.0), (x, 0.0), (0.0, -y), (0.0, y))
    corners = product((-0.7 * x, 0.7 * x), (-0.7 * y, 0.7 * y))
    return [middle.apply((a, b, c)) for a, b in (*rim, *corners) for c in (-z, z)]


def _furniture(layout: Layout) -> Iterator[Block]:
    yield Pose((0.0, 0.0, -1.0)), (20.0, 20.0, 1.0)
    tops = [(room.BENCH_X, room.BENCH_Y)]
    tops += [(room.TROLLEY_X, room.TROLLEY_Y)] if layout.has_trolley else []
    for (left, right), (near, far) in tops:
        middle = Pose(((left + right) / 2, (near + far) / 2, room.BENCH_TOP / 2))
        yield middle, ((right - left) / 2, (far - near) / 2, room.BENCH_TOP / 2)


def _work(box: Sandbox, without: str) -> Iterator[Block]:
    for name, part in box.layout.components.items():
        if part.config.hold is not Holding.PINCH and name != without:
            middle, half = block_of(part, box.layout)
            yield box.site(f"{name}.input_mount") @ middle, half


def _detours(start: Pose, end: Pose) -> Iterator[list[Pose]]:
    """The simplest first: straight, turning first or last, by the open space, and over the top."""
    yield []
    yield [Pose(start.position, end.orientation)]
    yield [Pose(end.position, start.orientation)]
    (x0, y0, z0), (x1, y1, z1) = start.position, end.position
    turns = (end.orientation, start.orientation)
    for height, turn in product((max(z0, z1), *HEIGHTS), turns):
        yield [Pose((*OPEN_SPACE, height), turn)]
        yield [Pose((x1, y1, height), turn)]
        yield [Pose((x0, y0, height), turn)]
    for height, turn in product(HEIGHTS, turns):
        yield [Pose((x0, y0, height), turn), Pose((x1, y1, height), turn)]
        yield [Pose((*OPEN_SPACE, height), turn), Pose((x1, y1, height), end.orientation)]
        yield [Pose((x0, y0, height), start.orientation), Pose((*OPEN_SPACE, height), turn)]


def _along(start: Pose, end: Pose, reach: float) -> list[Pose]:
    turn = angle_between(start.orientation, end.orientation)
    looks = 1 + int((math.dist(start.position, end.position) + reach * turn / 2) / LOOK_EVERY)
    return [start.toward(end, (look + 1) / looks) for look in range(looks)]
