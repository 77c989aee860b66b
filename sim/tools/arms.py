"""The unseen arms by which hands pull on seated tools."""

from ...models.geometry.pose import Pose
from ...urdf.fitting import swing_urdf
from ..engine import Body, World

INERTIA_SHARE = 0.1  # of the tool's; any lighter and the solver can't pass its pull on


class Arms:
    """Lent to whichever tool is on a fastener, since even a sleeping body costs a little in every
    step. One of each kind is made beforehand, so that only a second seated tool reads a file."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._spare = {slides: [self._make(slides)] for slides in (False, True)}

    def lend(self, slides: bool, tool_inertia: float) -> Body:
        spare = self._spare[slides]
        arm = spare.pop() if spare else self._make(slides)
        arm.raise_inertia(arm.joints["swing"], (INERTIA_SHARE * tool_inertia,) * 3)
        return arm

    def take_back(self, arm: Body) -> None:
        arm.sleep()
        self._spare["slide" in arm.joints].append(arm)

    def _make(self, slides: bool) -> Body:
        arm = Body(self._world, swing_urdf(slides), Pose(), fixed=True)
        arm.sleep()
        return arm
