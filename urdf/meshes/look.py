"""All that is seen of a tool: its links, what shows its state, and what is written on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...models.geometry.pose import Pose
from ...models.state import ToolState
from .mesh import Mesh

DARK_INK, LIGHT_INK = (0.02, 0.02, 0.03, 1.0), (1.0, 1.0, 1.0, 1.0)


class Indicator(NamedTuple):
    """A needle, a lamp or a switch that has no joint in the URDF, and rides on `link`.

    `place` gives its pose in the tool's frame, or None to hide it. A pinch at `site` works it.
    """

    mesh: Mesh
    place: Callable[[ToolState], Pose | None]
    link: str = "head"
    site: str = ""


class Inscription(NamedTuple):
    """A line of text, centred on a frame whose +X is to the reader's right and whose +Y is up."""

    text: str
    at: Pose
    height: float
    ink: tuple[float, float, float, float] = DARK_INK
    link: str = "head"


@dataclass(frozen=True)
class ToolLook:
    """Each link's mesh is in the tool's own frame, with every joint at zero."""

    links: Mapping[str, Mesh]
    indicators: tuple[Indicator, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
