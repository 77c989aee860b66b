"""Turning a nut with the wrench: the pull, the ratchet and the click, step by step.

Angles and torques here are in the driving sense, whichever way the selector points.
"""

import math

from ..models.events import Overtighten, Ratchet, TorqueAchieved, TorqueBreak
from ..models.geometry.pose import Vec, clamp, wrap
from ..models.hands.stroke import Stroke
from ..models.mechanisms.click import Click, Toggle
from ..models.mechanisms.ratchet import Pawl
from .context import Context
from .coupling import Coupling
from .engine import RIGID, STEP, Body
from .grips import HANDLE_START, Grip, Grips
from .lugs import Lug
from .swing import Swing
from .wrench import FREE, Wrench

PAWL_DRAG = 0.02  # N·m, well under a loose nut's resistance
SLACK = 0.05  # N·m
LOAD_AFTER_BREAK = 0.7  # of the setting
FOLD_SHOWING_STEPS = 6  # after a break, so that its own frame shows the handle folding
LONGEST_LAG = math.pi / 2  # a hand that goes on round a stalled handle winds nothing more up
TRIP_MARGIN = 1.0005  # so that rounding leaves the nut past the setting, not short of it
CHATTER_SPEED = 1.0  # rad/s by which a nut can outrun the handle for a step
CREEP_SPEED = 0.05  # rad/s
FIRM_HOLD = 3.0  # times the setting
DEAD_RADIUS = 0.04  # m from the axis, where a hand's angle means nothing


class Drive:
    def __init__(self, context: Context, arm: Body, wrench: Wrench, grips: Grips, lug: Lug) -> None:
        self._context, self._wrench, self._grips, self._lug = context, wrench, grips, lug
        config = context.config.wrench
        self._sign = wrench.direction.sign
        self._tightening = self._sign == lug.tightening_sign
        self._clicks = self._tightening and config.click
        self._coupling = Coupling(wrench, lug)
        self._first_standoff = self._coupling.standoff
        self._swing = Swing(context, arm, wrench, lug.seat)
        self._fold_share = 1 - wrench.shape.hinge_x / self._swing.lever
        self.click = Click(config, wrench.collar.setting, wrench.swing_inertia)
        self._pawl = Pawl(config.ratchet_increment)
        self._anvil_start, self._nut_start = wrench.anvil.position, lug.spin
        wrench.anvil.run(0.0, PAWL_DRAG)
        wrench.hinge.hold(0.0, RIGID, gain=0.5)
        self._set_pawl()

        self._grip: Grip | None = None
        self._limit = config.hand_force * self._swing.lever
        self._stroke = Stroke()
        self._fold = self._braking = self._pull = self._resistance = 0.0
        self._nut_at_break: float | None = None
        self.load = self._load_at_break = 0.0
        self.over_rotation, self._trip_angle, self._turning = 0.0, math.inf, False
        context.movers.append(self._before_step)
        context.watchers.append(self._after_step)

    @property
    def grip_torque(self) -> float:
        return self._sign * self._swing.grip_torque

    @property
    def frame_load(self) -> float:
        """The load now or, in the frame of a break, the peak that caused it."""
        return self._load_at_break or self.load

    def begin_frame(self) -> None:
        self._load_at_break = 0.0
        self._trip_angle = self._lug.fastener.angle_for(TRIP_MARGIN * self.click.setting)
        grip, stroke = self._grips.turning, self._stroke
        if grip is None:
            if self._grip or self.load > SLACK:  # a long chain takes some frames to unwind
                stroke.take_hold(self._head_angle(), apart=0.0)
        elif grip is not self._grip:
            held_at = self._wrench.body.pose.apply(grip.point)
            stroke.take_hold(self._head_angle(), self._turn(held_at, grip.hand.pose.position))
            length = self._wrench.shape.length
            lever = clamp(grip.point[0], HANDLE_START * length, length)
            self._limit = self._context.config.wrench.hand_force * lever
        else:
            hand = grip.hand
            turn = self._turn(hand.previous.position, hand.pose.position)
            stroke.begin_frame(turn, hand.jumped, slack=self._pull < SLACK)
            if (lag := stroke.toward - self._head_angle()) > LONGEST_LAG:
                stroke.forgive(lag - LONGEST_LAG)
            grip.excused = abs(stroke.apart) * self._swing.lever
        self._grip = grip

    def end_frame(self) -> None:
        context, lug = self._context, self._lug
        if self._coupling.follow_thread():
            self._swing.shift(self._first_standoff - self._coupling.standoff)
        self._tick(+1, self._pawl.drive_to(self._sign * (lug.spin - self._nut_start)))
        if self._nut_at_break is not None:
            before = self.over_rotation
            self.over_rotation = max(before, self._sign * lug.spin - self._nut_at_break)
            if before <= context.config.wrench.overtighten_angle < self.over_rotation:
                degrees = math.degrees(self.over_rotation)
                context.events.append(
                    Overtighten(context.time_s, lug.name, lug.fastener.torque, degrees)
                )

    def remove(self) -> None:
        self._context.movers.remove(self._before_step)
        self._context.watchers.remove(self._after_step)
        self._swing.remove()
        self._coupling.remove()

    def _turn(self, start: Vec, end: Vec) -> float:
        """The angle from one point to another, round the lug."""
        (x0, y0, _), (x1, y1, _) = self._lug.seat.locate(start), self._lug.seat.locate(end)
        if min(math.hypot(x0, y0), math.hypot(x1, y1)) < DEAD_RADIUS:
            return 0.0
        return self._sign * wrap(math.atan2(y1, x1) - math.atan2(y0, x0))

    def _head_angle(self) -> float:
        """The handle's angle, were it not folded."""
        return self._sign * self._swing.angle - self._fold * self._fold_share

    def _before_step(self, share: float) -> None:
        click, stroke = self.click, self._stroke
        stroke.advance(share)
        if forgiven := click.forgive(stroke.hand, STEP):
            stroke.forgive(forgiven)
        if (self._fold or click.toggle is Toggle.BROKEN) and (
            fold := click.fold(STEP)
        ) != self._fold:
            self._fold = fold
            self._wrench.hinge.hold(self._sign * fold, RIGID, gain=0.5)
        toward = stroke.toward
        if self._fold:
            toward += self._fold * self._fold_share - self._braking * click.giving
        self._pull = self._sign * self._swing.pull(self._sign * toward, self._limit)
        self._resistance = self._lug.resist(self._tightening)
        self._coupling.brace_for(self._resistance)
        if self._clicks and (click.toggle is Toggle.ARMED or click.giving):
            self._stop_at_the_trip()

    def _stop_at_the_trip(self) -> None:
        """The toggle trips part way through a step, and its hinge then passes no more torque.

        On a stiff joint one step's turn is many N·m, so the nut is given only that part of it.
        """
        fastener, setting = self._lug.fastener, self.click.setting
        room = 0.0 if self.click.giving else max(self._trip_angle - fastener.angle, 0.0)
        swinging = max(abs(self._swing.speed), CREEP_SPEED)
        if room <= STEP * (swinging + CHATTER_SPEED):
            speed = min(room / STEP, swinging) if self._turning else 0.0
            self._lug.limit_speed(self._sign * speed, FIRM_HOLD * max(setting, self._resistance))

    def _after_step(self) -> None:
        borne = self._sign * self._lug.follow()
        self._turning = borne > 0.999 * self._resistance and self._pull > 0.5 * self._resistance
        # The knock as the pawl takes up its backlash reaches the nut, but it is not a pull.
        self.load = self._resistance if self._turning else max(min(borne, self._pull), 0.0)
        slip = self._sign * (self._wrench.anvil.position - self._anvil_start)
        if passed := self._pawl.slip_to(slip):
            self._set_pawl()
            self._tick(-1, passed)
        if self._clicks:
            self.click.relax(self._pull)
            if self.click.breaks_under(self.load, self._stroke.hand, self._context.frame_left):
                self._break()

    def _break(self) -> None:
        context, lug, setting = self._context, self._lug, self.click.setting
        context.steps_owed, self._load_at_break = FOLD_SHOWING_STEPS, self.load
        spring = self._swing.spring
        lag = self._stroke.toward - self._head_angle()
        self._stroke.forgive(lag - spring.lag_for(LOAD_AFTER_BREAK * setting))
        # A fast handle would coast on into the nut, so the load dips further while it folds.
        self._braking = spring.lag_for(min(spring.damping * abs(self._swing.speed), setting))
        torque, repeat = lug.fastener.torque, self._nut_at_break is not None
        if not repeat:
            self._nut_at_break = self._sign * lug.spin
            context.events.append(TorqueAchieved(context.time_s, lug.name, torque, setting))
        context.events.append(
            TorqueBreak(context.time_s, lug.name, torque, setting, repeat, self._grips.feeling)
        )

    def _set_pawl(self) -> None:
        tooth = self._anvil_start + self._sign * self._pawl.tooth
        low, high = (tooth, FREE) if self._sign > 0 else (-FREE, tooth)
        self._wrench.body.change(self._wrench.anvil.link, jointLowerLimit=low, jointUpperLimit=high)

    def _tick(self, sign: int, count: int) -> None:
        for _ in range(count):
            event = Ratchet(self._context.time_s, self._lug.name, sign, self._grips.feeling)
            self._context.events.append(event)
