"""All that is seen of a tool or a part: its meshes, what shows its state, and its lettering."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...models.geometry.pose import Pose, Vec
from ...models.state import ToolState
from .fasteners import Damage
from .mesh import Mesh

DARK_INK, LIGHT_INK = (0.02, 0.02, 0.03, 1.0), (1.0, 1.0, 1.0, 1.0)
UNMOVED = Pose()
FIST_BORE = 0.016  # the radius that a glove closes round


class Indicator(NamedTuple):
    """A needle, a lamp or a switch that has no joint in the URDF, and rides on `link`.

    `place` gives its pose in the tool's frame, or None to hide it. A pinch at `site` works it.
    """

    mesh: Mesh
    place: Callable[[ToolState], Pose | None] = lambda _: UNMOVED
    link: str = "head"
    site: str = ""


class Inscription(NamedTuple):
    """A line of text, centred on a frame whose +X is to the reader's right and whose +Y is up.

    It shrinks to be no wider than `widest`. With a `ring`, it is bent round the frame's origin at
    that radius, as on a tyre.
    """

    text: str
    at: Pose
    height: float
    ink: tuple[float, float, float, float] = DARK_INK
    widest: float = math.inf
    ring: float = 0.0


class Graduation(NamedTuple):
    """Dark lines on the XY plane of a frame on the head, each as (start, end, width)."""

    at: Pose
    lines: Sequence[tuple[tuple[float, float], tuple[float, float], float]]


class Handhold(NamedTuple):
    """A stretch of something round, anywhere along which the middle of a fist can be drawn."""

    start: Vec
    end: Vec
    radius: float = FIST_BORE


@dataclass(frozen=True)
class ToolLook:
    """How a tool is drawn. Each link's mesh is in the tool's own frame, with every joint at zero.
    Lettering, and a mesh that the tool's URDF has no link for, ride on the first link.

    With no `handholds`, a glove closes anywhere along the handle. A tool that can be reversed gets
    an arrow on the back of its head, unless it `shows_direction` in a way of its own.
    """

    links: Mapping[str, Mesh]
    indicators: tuple[Indicator, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
    graduations: tuple[Graduation, ...] = ()
    handholds: tuple[Handhold, ...] = ()
    shows_direction: bool = False


class Support(NamedTuple):
    """Something that stands. Its `feet` are made with the floor at z = 0, and follow the floor."""

    body: Mesh
    feet: Mesh


class PartLook(NamedTuple):
    """How a part is drawn, in its own frame. `support` is the stand or the posts that bear it and
    stay on the floor, in the world. A part that can be spoilt has its meshes `by_damage`."""

    mesh: Mesh
    support: Support | None = None
    inscriptions: tuple[Inscription, ...] = ()
    by_damage: Mapping[Damage, Mesh] | None = None


def on_dial(share: float, radius: float) -> tuple[float, float]:
    """The point that is this share of the way round a dial, clockwise from its top."""
    return radius * math.sin(math.tau * share), radius * math.cos(math.tau * share)


def dial_marks(
    face: Pose, radius: float, outer: float, marks: Sequence[tuple[float, float]]
) -> Graduation:
    """Marks of (inner end, width), evenly round a dial. Their ends are in shares of its radius."""
    lines = [
        (on_dial(n / len(marks), inner * radius), on_dial(n / len(marks), outer * radius), width)
        for n, (inner, width) in enumerate(marks)
    ]
    return Graduation(face, lines)
