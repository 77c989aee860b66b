"""Picking a tool up, carrying it, and putting it down."""

import math

from ....models.enums import Side
from ....models.geometry.pose import Pose, Z, conjugate, multiply
from ....models.geometry.shapes import GRIP_IN_WRENCH
from ..puppet import Frames
from .reaching import ReachingSkills

LIFT = 0.15  # m that a thing is raised, to clear the bench and the tray


class CarryingSkills(ReachingSkills):
    """Carries any tool that has the sites `primary_grip`, `secondary_grip`, `tool_mount` and
    `drive`. A socket turns on its ratchet, so it is the head that is steered."""

    def pick_up(self, tool: str) -> Frames:
        self.tool = tool
        yield from self._grab(self.hand, f"{tool}.primary_grip", self.habits.handle_hold)
        yield from self.body.shift(self.hand, Z, LIFT)
        yield from self._hold_in_front()

    def put_down(self) -> Frames:
        """Lays the tool in its place on the bench."""
        yield from self._hold_in_front()
        for height in (LIFT, 0.015):
            above = Pose((0.0, 0.0, height)) @ self.box.layout.homes[self.tool]
            yield from self._bring_tool_mount(above)
        yield from self.rest(self.hand)

    def bring_drive(self, pose: Pose) -> Frames:
        """Brings the end of the tool's chain to a pose whose +X is the way of the handle."""
        length = math.dist(self._site("drive").position, self._site("tool_mount").position)
        yield from self._bring_tool_mount(pose.advanced(-length))
        yield from self.body.wait(0.04)

    def handle_outward(self, pose: Pose) -> Pose:
        """A pose that faces the wheel, with its +X turned to the side of the hand that pulls."""
        return pose if self.hand is Side.RIGHT else pose.turned(math.pi)

    def _site(self, name: str) -> Pose:
        return self.box.site(f"{self.tool}.{name}")

    def _in_front(self) -> Pose:
        """Clear of the wheel and the bench, and square to the wheel."""
        wheel = self.box.layout.wheel
        return Pose((-0.05, 0.2, wheel.advanced(-0.2).position[2]), wheel.orientation)

    def _hold_in_front(self) -> Frames:
        yield from self.bring_drive(self.handle_outward(self._in_front()))

    def _bring_tool_mount(self, pose: Pose) -> Frames:
        head = self._site("secondary_grip")
        facing = multiply(head.orientation, conjugate(GRIP_IN_WRENCH))
        head_in_tool = Pose(self._site("tool_mount").position, facing).inverse() @ head
        yield from self.body.move(self.hand, pose @ head_in_tool, f"{self.tool}.secondary_grip")

    def _take_new_hold(self, hold: Pose, seconds: float | None = None) -> Frames:
        """The hand on the handle opens and closes, while a lug or the other hand has the tool."""
        together = self.body.together
        yield from self._open(self.hand)
        yield from self._close_on(self.hand, self._site("primary_grip") @ hold, "grab", 0, seconds)
        self.body.together = together

    def _present_hold(self) -> Pose:
        return self._site("primary_grip").inverse() @ self.body.hands[self.hand].pose
