"""One fastener in its place, with its history: a nut and its stud, or a bolt."""

import math
from copy import copy
from dataclasses import dataclass

from ..config.fastener import FastenerConfig, JointConfig
from ..enums import Phase
from ..state import LugState
from ..units import DEGREE
from .joint import ATTACHMENT_ANGLE, BoltedJoint

RUNDOWN_DRAG = 0.3  # N·m that a free nut takes to turn
SNUG_ANGLE = -90 * DEGREE
STARTED_ANGLE = 3 * ATTACHMENT_ANGLE  # past the first thread
FREE_TURN = 30 * DEGREE  # on past its last thread, at which it is off; more than a hand's sway
PHASE_HYSTERESIS = 0.25 * DEGREE  # so that an engine's wobble can't flicker the phase

_IN_ORDER = (Phase.ATTACHMENT, Phase.RUNDOWN, Phase.SEATING, Phase.STRETCH)

# Assumptions: no measurement of a crossed thread was found.
CROOKED_ANGLE = 5 * DEGREE  # that a crooked nut turns before it binds
CROSSING_ANGLE = 45 * DEGREE  # that it must be driven to cut across the thread
BINDING_DRAG = (3.0, 0.04)  # N·m, or that share of the target if more, as it binds
CROSSED_DRAG = 0.8  # of the target, by the time that it reaches the seat
FINGER_TORQUE = 2.0  # N·m: finger tight
SLACK_FOR_OIL = 0.05  # of the load at yield: oil still gets under a nut that has less


@dataclass(frozen=True)
class Wear:
    """What a stud or a bolt takes with it when it leaves its place."""

    stretch: float = 0.0  # m, for good
    yielded: bool = False
    crossed: bool = False
    broken: bool = False


class Fastener:
    """Only `turn` moves the nut. The attributes are for reading.

    `angle` is zero where the nut meets the seat of a new stud, and rises as it tightens. `torque`
    is the tightening torque at that angle. `stretch` is the nut's travel since it met the seat, and
    never less than `permanent_stretch`. `relief` is the turn that the joint has lost, to bedding in
    or to its neighbours. `give` is the share of a further turn that the joint will take up.
    """

    phase: Phase
    angle: float
    torque: float
    preload: float
    _spun_free: float

    def __init__(
        self, fastener: FastenerConfig, place: JointConfig, roughness: float = 1.0
    ) -> None:
        """`roughness` is its own friction over that of its kind."""
        self._fastener, self._place, self._roughness = fastener, place, roughness
        self.mechanics = BoltedJoint(fastener, place, roughness * fastener.friction)
        self._next_friction = self.mechanics.friction
        self.lead = self.mechanics.thread.pitch / math.tau  # m a radian
        self.stripped = False
        self.take_off()
        self.adopt(Wear())
        start, tight = fastener.start, fastener.start_torque
        if tight or start != "off":
            self.put_on()
            started = self.angle + STARTED_ANGLE
            loose = started if start == "started" else max(SNUG_ANGLE, started)
            self._move_to(self.mechanics.angle_for(tight) if tight else loose)

    @property
    def wear(self) -> Wear:
        return Wear(self.permanent_stretch, self.yielded, self.crossed, self.broken)

    @property
    def junk(self) -> bool:
        return self.crossed or self.stripped or self.broken

    @property
    def elongation(self) -> float:
        """How much longer the stud or bolt is than when it was new."""
        return self.permanent_stretch + self.preload * self.mechanics.bolt_compliance

    @property
    def permanent_stretch(self) -> float:
        return self._set * self.lead

    @property
    def stretch(self) -> float:
        if self._broke_at is not None:
            return self._broke_at * self.lead
        return max(self.angle, self._set) * self.lead

    @property
    def standoff(self) -> float:
        """How far the nut stands out from its seated place."""
        return -(self.angle if self._broke_at is None else self._broke_at) * self.lead

    @property
    def is_on(self) -> bool:
        """Whether it is on its thread, and whole."""
        return self.phase not in (Phase.OFF, Phase.FAILED)

    @property
    def can_lift_off(self) -> bool:
        """A failed bolt can be drawn out. A broken stud's nut has gone with its end."""
        return self.phase is Phase.ATTACHMENT or (self.phase is Phase.FAILED and self.has_head)

    @property
    def is_free(self) -> bool:
        """Whether it has been unscrewed right off its last thread."""
        return self._spun_free > FREE_TURN

    @property
    def binds_at(self) -> float:
        """The angle where one that went on crooked stalls the fingers; infinity, for any other."""
        binds = self._crooked and not self.crossed
        return self.mechanics.first_thread + CROOKED_ANGLE if binds else math.inf

    @property
    def has_head(self) -> bool:
        """Whether there is a nut or a bolt's head to be seen."""
        return self.phase is not Phase.OFF and not (self.broken and self._fastener.form == "nut")

    def resistance(self, tightening: bool) -> float:
        """The torque that turns the nut now, that way."""
        needed = self.torque if tightening else self._loosening_torque
        return needed if needed > RUNDOWN_DRAG else RUNDOWN_DRAG

    def resistance_after(self, delta: float, tightening: bool) -> float:
        """The resistance after turning that far, that way. If the thread would strip or the stud
        pass its strongest on the way, it is that crest, which can't be leapt over."""
        turned, joint = copy(self), self.mechanics
        turned.turn(delta if tightening else -delta)
        strongest_at = self.relief + joint.curve.peak_angle
        if self.phase is Phase.FAILED or not tightening:
            return turned.resistance(tightening)
        if turned.phase is not Phase.FAILED and not self.angle < strongest_at < turned.angle:
            return turned.resistance(tightening)
        strength = joint.curve.peak_load if self.angle < strongest_at else self.preload
        drag = joint.prevailing_torque + (self._drags()[1] if turned.crossed else 0.0)
        return drag + min(strength, joint.strip_preload) * joint.tightening_arm

    def angle_for(self, torque: float) -> float:
        """Where tightening on reaches this torque; infinity, if the stud would give first."""
        joint, curve = self.mechanics, self.mechanics.curve
        low, high = self._drags() if self.crossed else (0.0, 0.0)
        if torque < high:
            return joint.first_thread * min((high - torque) / (high - low), 1.0)
        preload = joint.preload_for(torque - high)
        if preload >= curve.peak_load or self._set + curve.knee_start > curve.peak_angle:
            return math.inf
        own = max(curve.angle_at(preload), self._set + curve.elastic.angle_at(preload))
        return self.relief + own + (self.relief + own - self.angle) * self.give / (1 - self.give)

    def turn(self, delta: float) -> None:
        """Positive tightens. At the first thread, unscrewing only spins it."""
        if self._broke_at is not None or self._runs_free(self.angle + delta):
            self.angle += delta
        elif delta and self.phase is not Phase.OFF:
            first = self.mechanics.first_thread
            self.relief += self.give * delta if self.preload else 0.0
            self._spun_free += max(first - self.angle - delta, 0.0)
            self._move_to(max(self.angle + delta, first))
            if self.phase is not Phase.ATTACHMENT:
                self._spun_free = 0.0

    def put_on(self, crooked: bool = False) -> None:
        """Offers a nut to the first thread of a bare stud, or a bolt to an empty hole."""
        if self.phase is Phase.OFF:
            self.phase, self._crooked = Phase.ATTACHMENT, crooked
            if self.stripped or self.broken:
                self._fail(self.angle)

    def take_off(self) -> None:
        """Leaves the place bare."""
        self.angle, self.relief, self.give = self.mechanics.first_thread, 0.0, 0.0
        self._broke_at: float | None = None
        self._crooked, self._spun_free = False, 0.0
        self._unload(Phase.OFF)

    def adopt(self, wear: Wear) -> None:
        """The bare place gets another stud, or is about to get another bolt."""
        self._set = wear.stretch / self.lead  # the turn that yield has used up for good
        self.yielded, self.crossed, self.broken = wear.yielded, wear.crossed, wear.broken

    def start_relieved(self, relief: float) -> None:
        """For one that starts tight on a joint which has lost this much, and has made it up."""
        if self.preload:
            self.angle, self.relief = self.angle - self.relief + relief, relief

    def relieve(self, relief: float) -> None:
        if relief != self.relief and self.is_on:
            self.relief = relief
            self._move_to(self.angle)

    def set_oil(self, share: float) -> None:
        """From 0 (dry) to 1 (oiled). Oil reaches a tight nut's thread once it is loosened."""
        dry, oiled = self._fastener.friction, self._fastener.least_friction
        self._next_friction = self._roughness * (dry + (oiled - dry) * min(max(share, 0.0), 1.0))

    def state(self) -> LugState:
        degrees = math.degrees(self.angle)
        stretch, elongation = self.stretch * 1000, self.elongation * 1000
        return LugState(
            self.torque, degrees, self.preload / 1000, stretch, self.phase, elongation, self.junk
        )

    def _runs_free(self, angle: float) -> bool:
        """Whether moving there changes nothing but the angle, as in most of a rundown."""
        joint = self.mechanics
        if self.phase is not Phase.RUNDOWN or self.torque or self._next_friction != joint.friction:
            return False
        return joint.first_thread + ATTACHMENT_ANGLE < angle < self.relief

    def _unload(self, phase: Phase) -> None:
        self.phase = phase
        self.preload = self.torque = self._loosening_torque = 0.0
        self._rung = 0

    def _move_to(self, angle: float) -> None:
        slack = self.preload < SLACK_FOR_OIL * self.mechanics.yield_preload
        if slack and self._next_friction != self.mechanics.friction:
            self.mechanics = BoltedJoint(self._fastener, self._place, self._next_friction)
        joint, curve = self.mechanics, self.mechanics.curve
        self.angle, angle = angle, angle - self.relief
        if angle >= curve.failure_angle:
            self.broken = self.yielded = True
            self._fail(curve.failure_angle)
            return
        preload = curve.elastic.load(angle - self._set)
        yielding = False
        if angle > curve.knee_start and (strength := curve.load(angle)) < preload:
            preload = strength
            self._set = angle - curve.elastic.angle_at(preload)
            yielding = angle >= curve.yield_angle
        if preload >= joint.strip_preload:
            self.stripped = True
            self._fail(self.angle)
            return
        self._find_phase(angle, yielding)
        prevailing = joint.prevailing_torque if self._rung else 0.0
        self.preload = preload
        self.torque = prevailing + preload * joint.tightening_arm
        self._loosening_torque = prevailing + preload * joint.loosening_arm
        if self._crooked or self.crossed:
            self._add_binding()

    def _add_binding(self) -> None:
        first = self.mechanics.first_thread
        self.crossed |= self.angle - first > CROSSING_ANGLE
        if self.angle - first > CROOKED_ANGLE:
            low, high = self._drags()
            cut = (high - low) * min(1 - self.angle / first, 1.0)
            self.torque += low + cut
            self._loosening_torque += cut / 2

    def _drags(self) -> tuple[float, float]:
        """Of a crossed thread, at its start and at the seat."""
        target, (least, share) = self.mechanics.target_torque, BINDING_DRAG
        low = max(least, share * target)
        return low, max(CROSSED_DRAG * target, 1.1 * low)

    def _fail(self, angle: float) -> None:
        self._broke_at = angle
        self._unload(Phase.FAILED)

    def _find_phase(self, angle: float, yielding: bool) -> None:
        joint, rung = self.mechanics, self._rung
        held_on = joint.first_thread + ATTACHMENT_ANGLE - self.relief
        ends = (held_on, self._set, self._set + joint.curve.seating)
        while rung < 3 and angle >= ends[rung]:
            rung += 1
        while rung and angle < ends[rung - 1] - PHASE_HYSTERESIS:
            rung -= 1
        if yielding:
            self.phase, self.yielded = Phase.YIELD, True
        elif rung != self._rung:  # a stud that has yielded stays so until it is nearly unloaded
            self.phase = _IN_ORDER[rung]
        self._rung = rung
