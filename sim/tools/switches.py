"""The selector, the triggers, a hammer's power switch and a gauge's dial."""

import math
from typing import Any

from ...models.enums import Direction, Side
from ...models.events import DirectionChanged, GaugeZeroed, MotorSwitched, PowerChanged
from ...models.geometry.pose import Pose
from ...models.geometry.shapes import SELECTOR_THROW
from ..hands.live_hand import LiveHand
from .body import DETENT_FORCE
from .control import Control, ControlledTool, Switches

HOLD_TIME = 0.5  # s for which a trigger is held to reverse a tool


class Reversible(Control):
    """What every control that sets the tool's direction shares."""

    def __init__(self, tool: ControlledTool) -> None:
        super().__init__(tool)
        self._lever = self.body.joints.get("selector")
        if self._lever:
            self._lever.start_at(SELECTOR_THROW * self.body.direction.sign)
        self._move_lever()

    def reset(self) -> None:
        self._turn_to(self.body.config.direction, None)

    def state(self) -> dict[str, Any]:
        return {"direction": self.body.direction}

    def _turn_to(self, direction: Direction, hand: Side | None) -> None:
        if direction is not self.body.direction:
            self.body.direction = direction
            self._move_lever()
            self.tool.reverse()
            self.body.report(DirectionChanged, direction, hand)

    def _move_lever(self) -> None:
        if self._lever:
            self._lever.hold(SELECTOR_THROW * self.body.direction.sign, DETENT_FORCE, gain=0.2)


class Selector(Reversible):
    """A pinch on the back of the head reverses the tool."""

    def switches(self) -> Switches:
        return {"selector": (self.body.shape.selector, self._flip)}

    def _flip(self, hand: LiveHand) -> None:
        self._turn_to(self.body.direction.opposite, hand.side)


class TriggerDocking(Reversible):
    """A press of the trigger puts the tool on or takes it off, and a hold reverses it."""

    _pressed_by: LiveHand | None = None

    def update(self, head: Pose | None) -> None:
        grip, hand = self.tool.grips.primary, self._pressed_by
        if grip is None or not grip.hand.tracked or hand not in (None, grip.hand):
            self._pressed_by = None
        elif grip.hand.pulls_trigger:
            self._pressed_by = grip.hand
        elif hand and not hand.pinch.closed:
            self._pressed_by = None
            self.tool.put_on_or_take_off()
        elif hand and hand.pinch.age >= HOLD_TIME:
            self._pressed_by = None
            self._turn_to(self.body.direction.opposite, hand.side)


class HammerMotor(Control):
    """The holding hand's trigger runs the motor, and a pinch at the grip's foot steps the power."""

    def switches(self) -> Switches:
        return {"power": (self.body.shape.power_switch, self._step_power)}

    def works_when_seated(self) -> bool:
        return True

    def update(self, head: Pose | None) -> None:
        body, grip = self.body, self.tool.grips.primary
        hand = grip.hand if grip and grip.hand.tracked else None
        running = bool(hand and hand.pinch.closed and (body.running or hand.pulls_trigger))
        changed, body.running = running != body.running, running
        if changed:
            self.body.report(MotorSwitched, running, self.tool.grips.feeling)
        if body.anvil and not body.seated and (running or changed):
            speed = body.direction.sign * body.config.free_speed * math.tau / 60
            body.anvil.run(speed if running else 0.0, 0.5)

    def reset(self) -> None:
        self._set_power(self.body.config.power, None)

    def state(self) -> dict[str, Any]:
        return {"power": self.body.power, "running": self.body.running}

    def _step_power(self, hand: LiveHand) -> None:
        self._set_power(self.body.power % len(self.body.config.blow_energies) + 1, hand.side)

    def _set_power(self, power: int, hand: Side | None) -> None:
        if power != self.body.power:
            self.body.power = power
            self.body.report(PowerChanged, power, hand)


class Dial(Control):
    """Reads how much longer a bolt is than when the dial was zeroed, by a pinch or the trigger.

    It can tell nothing of what a bolt had lost or gained before that.
    """

    UNZEROED = 0.235e-3  # m that it happens to read on a new bolt
    _zero = -UNZEROED

    @property
    def reading_mm(self) -> float:
        engagement, step = self.tool.engagement, self.body.config.dial_step
        length = engagement.place.fastener.elongation - self._zero if engagement else 0.0
        return round(1000 * step * round(length / step), 6)

    def switches(self) -> Switches:
        return {"zero": (self.body.shape.selector, self._set_zero)}

    def works_when_seated(self) -> bool:
        return True

    def update(self, head: Pose | None) -> None:
        grip = self.tool.grips.primary
        if grip and grip.hand.pulls_trigger:
            self._set_zero(grip.hand)

    def reset(self) -> None:
        self._zero = -self.UNZEROED

    def state(self) -> dict[str, Any]:
        return {"reading_mm": self.reading_mm}

    def _set_zero(self, hand: LiveHand) -> None:
        if engagement := self.tool.engagement:
            self._zero = engagement.place.fastener.elongation
            self.body.report(GaugeZeroed, engagement.place.name, hand.side)
        else:
            self.context.explain("Put the gauge on a bolt before you zero it.")
