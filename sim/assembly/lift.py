"""The lift, the steering and the brake."""

import math

from ...models.events import LiftChanged
from ...models.geometry.pose import clamp
from ..context import Context

RAISED = 0.02  # m, above which a wheel is off the ground
STEERING_SPEED = math.radians(25)  # a second, with the stick hard over


class Lift:
    """How high the lifted parts stand, and how far the steered ones are turned to the left."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.reset()

    @property
    def raised(self) -> bool:
        return self.height > RAISED

    @property
    def bearing_drag(self) -> float | None:
        """The torque that turns a wheel, unless the ground or the brake holds it."""
        return self._context.config.lift.bearing_drag if self.raised and not self.braked else None

    def reset(self) -> None:
        self.height = self.steering = 0.0
        self.braked = self._context.config.lift.braked

    def move(self, right: float, up: float) -> bool:
        """Moves for one frame, at these shares of full speed. Returns whether anything changed."""
        context, config = self._context, self._context.config.lift
        before, was_raised = (self.height, self.steering), self.raised
        rise = up * config.travel / config.time * context.elapsed
        self.height = clamp(self.height + rise, 0.0, config.travel)
        turn = right * STEERING_SPEED * context.elapsed
        self.steering = clamp(self.steering - turn, -config.steering, config.steering)
        if self.raised != was_raised:
            context.report(LiftChanged, self.raised)
        return (self.height, self.steering) != before
