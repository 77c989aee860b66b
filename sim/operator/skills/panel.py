"""The bench's panel."""

import math

from ....models import layout as room
from ....models.geometry.pose import Pose, Y, rotate
from ..puppet import RESTING, Frames
from .reaching import ReachingSkills


class PanelSkills(ReachingSkills):
    """Works the panel with the hand that doesn't pull."""

    def work_panel(self, site: str) -> Frames:
        """Flips a toggle, or slides the oil lever to its other end."""
        body, side = self.body, self.hand.other
        yield from body.move(side, Pose(self.box.site(site).position, RESTING[side].orientation))
        yield from body.press(side, pinch=1.0)
        if site == "panel.oil":
            travel = math.copysign(1.05 * room.OIL_TRAVEL, 0.5 - self.box.view.panel.oil)
            yield from body.shift(side, rotate(room.PANEL.orientation, Y), travel)
        yield from body.press(side)
