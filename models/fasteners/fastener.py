"""One stud and the nut on it, with its history."""

import math

from ..config import Config
from ..enums import Phase
from ..state import LugState
from ..units import DEGREE
from .joint import ATTACHMENT_ANGLE, Joint

RUNDOWN_DRAG = 0.3  # N·m that a free nut takes to turn
SNUG_ANGLE = -90 * DEGREE
STARTED_ANGLE = 3 * ATTACHMENT_ANGLE  # past the first thread
PHASE_HYSTERESIS = 0.25 * DEGREE  # so that an engine's wobble can't flicker the phase

_IN_ORDER = (Phase.ATTACHMENT, Phase.RUNDOWN, Phase.SEATING, Phase.STRETCH)


class Fastener:
    """Only `turn` moves the nut. The attributes are for reading.

    `angle` is zero where the nut meets the seat of a new stud, and rises as it tightens. `torque`
    is the tightening torque at that angle. `stretch` is the nut's travel since it met the seat, and
    never less than `permanent_stretch`.
    """

    phase: Phase
    angle: float
    torque: float
    preload: float

    def __init__(self, config: Config) -> None:
        self._config = config
        self._joint = Joint(config.fastener, config.wheel)
        self._next_friction = self._joint.friction
        self._lead = self._joint.thread.pitch / math.tau
        self._set = 0.0  # the turn that yield has used up for good
        self._broke_at: float | None = None
        self.yielded = False
        self.take_off()
        start, tight = config.fastener.start, config.fastener.start_torque
        if tight or start != "off":
            self.put_on()
            started = self.angle + STARTED_ANGLE
            loose = started if start == "started" else max(SNUG_ANGLE, started)
            self._move_to(self._joint.angle_for(tight) if tight else loose)

    @property
    def permanent_stretch(self) -> float:
        return self._set * self._lead

    @property
    def stretch(self) -> float:
        if self._broke_at is not None:
            return self._broke_at * self._lead
        return max(self.angle, self._set) * self._lead

    @property
    def standoff(self) -> float:
        """How far the nut stands out from its seated place."""
        return -(self.angle if self._broke_at is None else self._broke_at) * self._lead

    @property
    def can_lift_off(self) -> bool:
        return self.phase is Phase.ATTACHMENT

    def resistance(self, tightening: bool) -> float:
        """The torque that turns the nut now, that way."""
        needed = self.torque if tightening else self._loosening_torque
        return needed if needed > RUNDOWN_DRAG else RUNDOWN_DRAG

    def angle_for(self, torque: float) -> float:
        """Where tightening on reaches this torque; infinity, if the stud would give first."""
        curve, preload = self._joint.curve, self._joint.preload_for(torque)
        if preload >= curve.peak_load or self._set + curve.knee_start > curve.peak_angle:
            return math.inf
        return max(curve.angle_at(preload), self._set + curve.elastic.angle_at(preload))

    def turn(self, delta: float) -> None:
        """Positive tightens. A nut at the first thread just spins when it is unscrewed."""
        if self._broke_at is not None:
            self.angle += delta
        elif delta and self.phase is not Phase.OFF:
            self._move_to(max(self.angle + delta, self._joint.first_thread))

    def put_on(self) -> None:
        """Offers a nut to the first thread of a bare stud."""
        if self.phase is Phase.OFF:
            self.phase = Phase.ATTACHMENT

    def take_off(self) -> None:
        """Leaves the stud bare. A broken one stays broken."""
        if self._broke_at is None:
            self.angle = self._joint.first_thread
            self._unload(Phase.OFF)

    def set_oil(self, share: float) -> None:
        """From 0 (dry) to 1 (oiled). Oil reaches a tight nut's thread once it is loosened."""
        dry = self._config.fastener.friction
        oiled = min(dry, self._config.fastener.oiled_friction)
        self._next_friction = dry + (oiled - dry) * min(max(share, 0.0), 1.0)

    def state(self) -> LugState:
        degrees = math.degrees(self.angle)
        return LugState(self.torque, degrees, self.preload / 1000, self.stretch * 1000, self.phase)

    def _unload(self, phase: Phase) -> None:
        self.phase = phase
        self.preload = self.torque = self._loosening_torque = 0.0
        self._rung = 0

    def _move_to(self, angle: float) -> None:
        if not self.preload and self._next_friction != self._joint.friction:
            self._joint = Joint(self._config.fastener, self._config.wheel, self._next_friction)
        joint, curve = self._joint, self._joint.curve
        self.angle = angle
        if angle >= curve.failure_angle:
            self._broke_at, self.yielded = curve.failure_angle, True
            self._unload(Phase.FAILED)
            return
        preload = curve.elastic.load(angle - self._set)
        yielding = False
        if angle > curve.knee_start and (strength := curve.load(angle)) < preload:
            preload = strength
            self._set = angle - curve.elastic.angle_at(preload)
            yielding = angle >= curve.yield_angle
        self._find_phase(angle, yielding)
        prevailing = joint.prevailing_torque if self._rung else 0.0
        self.preload = preload
        self.torque = prevailing + preload * joint.tightening_arm
        self._loosening_torque = prevailing + preload * joint.loosening_arm

    def _find_phase(self, angle: float, yielding: bool) -> None:
        joint, rung = self._joint, self._rung
        ends = (joint.first_thread + ATTACHMENT_ANGLE, self._set, self._set + joint.curve.seating)
        while rung < 3 and angle >= ends[rung]:
            rung += 1
        while rung and angle < ends[rung - 1] - PHASE_HYSTERESIS:
            rung -= 1
        if yielding:
            self.phase, self.yielded = Phase.YIELD, True
        elif rung != self._rung:  # a stud that has yielded stays so until it is nearly unloaded
            self.phase = _IN_ORDER[rung]
        self._rung = rung
