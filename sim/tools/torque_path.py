"""From the hand to the fastener, step by step. A tool's mechanisms are stages on the way.

Angles and torques here are in the driving sense, whichever way the tool is set to turn.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from ...models.events import ToolEvent, ToolStalled
from ...models.geometry.pose import Pose, Vec, clamp, wrap
from ...models.hands.pulling import Stroke
from ..assembly.attachment import chain_of
from ..assembly.place import LivePlace
from ..engine import Body
from ..engine.world import FAST_PULL, FINE, USUAL, SolverWork
from ..hands.hold import Grip
from .coupling import Coupling
from .grips import HANDLE_START, ToolGrips
from .seated_grip import SeatedGrip

SLACK = 0.05  # N·m
LONGEST_LAG = math.pi / 2  # a hand that goes on round a stalled handle winds nothing more up
DEAD_RADIUS = 0.04  # m from the axis, where a hand's angle means nothing
LIGHT_LOAD = 0.5  # N·m
BRISK_SPEED = math.radians(70)  # a second
ITERATIONS_A_LINK = 6
STALL_TIME = 0.15  # s
STALL_SPEED = math.radians(2)  # a second


class Stage:
    """What one mechanism does to the load. Each hook is called in the order of the stages."""

    def __init__(self, path: TorquePath) -> None:
        self.path = path

    def begin_frame(self) -> None:
        """The hand's move for this frame is known."""

    def before_pull(self) -> None:
        """The hand's pull for the next step is about to be set."""

    def before_step(self) -> None:
        """The pull and the resistance are set."""

    def after_step(self) -> None:
        """The load is known."""

    def end_frame(self) -> None:
        """The frame's steps are done."""


class TorquePath:
    """The hand's spring, the tool, its chain and the fastener, joined up.

    `pull` is what the hand asks for, and `load` is what reaches the fastener. `give` is the angle
    that a stage has let the handle move by, with the head still. A tool with no way of its own
    drives both ways, and its driving sense is the one that tightens.
    """

    def __init__(
        self, arm: Body, grips: ToolGrips, mouth: Pose, place: LivePlace, stages: list[type[Stage]]
    ) -> None:
        self.context, self.grips, self.tool, self.place = place.context, grips, grips.part, place
        config = self.tool.config
        self._one_way = self.tool.part.drives_one_way
        self.sign = self.tool.direction.sign if self._one_way else place.tightening_sign
        self.tightening = self.sign == place.tightening_sign
        self.axis, self.arm = place.seat, arm
        self.coupling = Coupling(self.tool, mouth, place)
        self.seated_grip = SeatedGrip(arm, self.tool, self.axis, self.tool.part.grip.position)
        self.stroke = Stroke()
        self.pull = self.resistance = self.load = self.wound_up = self.peak = 0.0
        self.give = self.ease = 0.0
        self.swept = 0.0  # m that the hand went round in the last frame
        self._hand_speed = 0.0  # rad/s about the lug's +Z
        self.turning = False
        self.breaks, self.over_rotation = 0, 0.0
        self.seated_grip.rest()  # until a hand takes hold
        self._grip: Grip | None = None
        self._limit = config.hand_force * self.seated_grip.lever
        self._stalled_for = 0.0
        further_links = max(len(chain_of(self.tool)) - 2, 0)  # beyond an extension and a socket
        self._usual_work = SolverWork(False, USUAL.iterations + ITERATIONS_A_LINK * further_links)
        self._stages = [stage(self) for stage in stages]
        # Most stages leave most hooks alone, and these three run in every physics step.
        self._before_pull, self._before, self._after = (
            [getattr(each, hook) for each in self._stages if hook in vars(type(each))]
            for hook in ("before_pull", "before_step", "after_step")
        )
        self.context.movers.append(self._before_step)
        self.context.watchers.append(self._after_step)

    @property
    def grip_torque(self) -> float:
        torque = self.sign * self.seated_grip.grip_torque
        return torque if self._one_way else abs(torque)

    @property
    def frame_load(self) -> float:
        """The load now or, in the frame of a break or a blow, its peak."""
        return self.peak or self.load

    @property
    def solver_work(self) -> SolverWork:
        """The solver's error grows with the load, and with how fast that changes."""
        grip = self.seated_grip
        # A finer step stiffens the chain, and so nudges the nut. Only a real pull may bring it on.
        loading = self.sign * (1.0 if self._one_way or self.tightening else -1.0)
        speed = max(loading * grip.speed, loading * self._hand_speed)
        if self.tool.part.hammers:
            return FINE
        if speed > BRISK_SPEED and (self.load > LIGHT_LOAD or self._nears_the_seat(speed)):
            return FAST_PULL
        if grip.slides:
            return FINE
        return self._usual_work

    @property
    def head_angle(self) -> float:
        """The handle's angle, were it not folded."""
        return self.sign * self.seated_grip.angle - self.give

    def report(self, kind: Callable[..., ToolEvent], *fields: object) -> None:
        """Adds an event of this tool on this place."""
        self.tool.report(kind, self.place.name, *fields)

    def begin_frame(self) -> None:
        self.peak = self.swept = self._hand_speed = 0.0
        grip, stroke = self.grips.leading, self.stroke
        if grip is None:
            if self._grip:
                self.seated_grip.rest()
            if self._grip or self.load > SLACK:  # a long chain takes some frames to unwind
                stroke.take_hold(self.head_angle, apart=0.0)
        elif grip is not self._grip:
            self._take_hold(grip)
        else:
            hand = grip.hand
            turn = self._turn(hand.previous.position, hand.pose.position)
            self.swept = abs(turn) * self.seated_grip.lever
            if not hand.jumped:
                self._hand_speed = self.sign * turn / (self.context.elapsed or math.inf)
            stroke.begin_frame(turn, hand.jumped, slack=self._one_way and self.pull < SLACK)
            lag = stroke.toward - self.head_angle
            if abs(lag) > LONGEST_LAG:
                stroke.discount(lag - math.copysign(LONGEST_LAG, lag))
            grip.discounted_gap = abs(stroke.apart) * self.seated_grip.lever
        self._grip = grip
        for stage in self._stages:
            stage.begin_frame()

    def end_frame(self) -> None:
        if travel := self.coupling.follow_thread():
            self.seated_grip.shift(travel)
        for stage in self._stages:
            stage.end_frame()
        self._watch_for_a_stall()

    def remove(self) -> None:
        self.context.movers.remove(self._before_step)
        self.context.watchers.remove(self._after_step)
        self.seated_grip.remove()
        self.coupling.remove()

    def _nears_the_seat(self, speed: float) -> bool:
        """On a stiff joint, one frame can go from no load to the click."""
        fastener, ahead = self.place.fastener, 2 * speed * self.context.elapsed
        return self.tightening and fastener.angle + ahead > fastener.angle_for(2 * LIGHT_LOAD)

    def _take_hold(self, grip: Grip) -> None:
        """The load goes in where the hand is, on the handle's centre line."""
        tool, shape = self.tool, self.tool.shape
        from_head = tool.pose.locate(self.axis.position)[0] < shape.length / 2
        nearest = HANDLE_START * shape.length
        low, high = (nearest, shape.length) if from_head else (0.0, shape.length - nearest)
        point = (clamp(grip.point[0], low, high), 0.0, shape.axis_z)
        self.seated_grip.remove()
        self.seated_grip = SeatedGrip(self.arm, tool, self.axis, point)
        self._limit = tool.config.hand_force * self.seated_grip.lever
        apart = self._turn(tool.pose.apply(grip.point), grip.hand.pose.position)
        self.stroke.take_hold(self.head_angle, apart)

    def _turn(self, start: Vec, end: Vec) -> float:
        """The angle from one point to another, round the lug."""
        (x0, y0, _), (x1, y1, _) = self.axis.locate(start), self.axis.locate(end)
        if min(math.hypot(x0, y0), math.hypot(x1, y1)) < DEAD_RADIUS:
            return 0.0
        return self.sign * wrap(math.atan2(y1, x1) - math.atan2(y0, x0))

    def _before_step(self, share: float) -> None:
        self.stroke.advance(share)
        for hook in self._before_pull:
            hook()
        toward = self.sign * (self.stroke.toward + self.give - self.ease)
        self.pull = self.sign * self.seated_grip.pull(toward, self._limit)
        if not self._one_way:
            self.tightening = self.pull >= 0.0
        resistance = self.place.resist(self.tightening)
        if resistance != self.resistance:
            self.resistance = resistance
            self.coupling.brace_for(resistance)
        for hook in self._before:
            hook()

    def _after_step(self) -> None:
        borne, pull = self.sign * self.place.follow(), self.pull
        if not (self._one_way or self.tightening):
            borne, pull = -borne, -pull
        self.turning = borne > 0.999 * self.resistance and pull > 0.5 * self.resistance
        # The knock as a pawl takes up its backlash reaches the nut, but it is not a pull.
        self.wound_up = max(min(borne, pull), 0.0)
        self.load = self.resistance if self.turning else self.wound_up
        for hook in self._after:
            hook()

    def _watch_for_a_stall(self) -> None:
        """Once for each pull."""
        share, before = abs(self.pull) / self._limit, self._stalled_for
        if share < 0.5:
            self._stalled_for = 0.0
        elif share > 1.0 and abs(self.seated_grip.speed) < STALL_SPEED:
            self._stalled_for += self.context.elapsed
        if before < STALL_TIME <= self._stalled_for:
            self.report(ToolStalled, self.load, self.grips.feeling)
