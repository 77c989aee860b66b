"""All that a picture of the sandbox needs, so that drawing never touches the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .compat import StrEnum
from .enums import Side
from .geometry.pose import Pose
from .state import State


class Light(StrEnum):
    """Why something is lit."""

    REACH = "reach"  # a hand would take this
    CANDIDATE = "candidate"  # a mount or lug that is within tolerance
    ALIGNED = "aligned"
    WRONG = "wrong"  # the socket doesn't fit this lug
    GUIDE = "guide"  # a training mode points here


class HandShape(StrEnum):
    OPEN = "open"
    GRAB = "grab"
    PINCH = "pinch"


@dataclass(frozen=True, slots=True)
class HandView:
    """A hand's last trusted grip pose, and what it holds: a wrench grip's site, or a part."""

    pose: Pose
    shape: HandShape = HandShape.OPEN
    holding: str | None = None
    tracked: bool = True


@dataclass(frozen=True, slots=True)
class PanelView:
    """The oil lever's travel, and how far a gaze has got with each toggle, all from 0 to 1."""

    oil: float = 0.0
    gaze: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SceneView:
    """The moving things, in the world.

    `poses` holds the wrench's links (`wrench.head`, `.anvil`, `.handle`, `.collar`, `.selector`),
    each attachment by name, the nut on each stud (`lug1`…) and each loose nut (`nut1`…). Frames
    are as in `shapes`; each link's frame is the wrench's own when its joint is at zero.

    `lights` is keyed by a part, a nut, a lug, or a site: `wrench.primary_grip`,
    `wrench.secondary_grip`, `wrench.selector`, `wrench.tool_mount`, `<part>.output_mount`,
    `panel.oil`, `panel.reset`, `panel.mode`.

    `phantom` is the open mount at the end of the wrench's chain, if there is one.
    """

    time_s: float
    state: State
    poses: Mapping[str, Pose]
    hands: Mapping[Side, HandView]
    lights: Mapping[str, Light]
    phantom: Pose | None
    panel: PanelView
