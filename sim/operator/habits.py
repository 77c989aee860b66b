"""How one person's handling differs from another's, short of a mistake."""

from dataclasses import dataclass
from random import Random

from ...models.geometry.pose import Pose, Z, about, multiply, unit
from ...models.units import DEGREE

ON_THE_SPOT = Pose()


@dataclass(frozen=True)
class Habits:
    """The defaults are the textbook's way, in metres, radians and seconds.

    A hold is a hand's pose in the frame of the site that it reaches for. On a tool, +Z runs from
    the head down the handle, and −X along the drive.
    """

    handle_hold: Pose = ON_THE_SPOT
    head_hold: Pose = ON_THE_SPOT  # of the second hand, while the torque is set
    pinch_hold: Pose = ON_THE_SPOT
    steadying_hold: Pose | None = None  # of the second hand in a pull, from the head; or none
    carries_in_both: bool = False  # the steadying hand is on from before the lug until after it
    carrying_roll: float = 0.0  # of the pulling wrist, while both hands carry
    early_squeeze: float = 0.0  # before the hand arrives
    trigger_lead: float | None = None  # a whole fist closes the trigger too, this much sooner
    regrip_chance: float = 0.0  # of opening and closing the hand before a stroke
    minds_the_mark: bool = False  # takes a new hold before a pull, if off the middle of the grip
    wrist_follows: float = 1.0  # the share of a swing that the hand turns by; a stiff wrist is 0
    widening: float = 0.0  # away from the lug, for each radian of a driving stroke
    outward_drift: float = 0.0  # away from the wheel, likewise
    stroke: float = 70 * DEGREE
    pull_speeds: tuple[float, float] = (20 * DEGREE, 40 * DEGREE)  # one is drawn for each nut
    reaction_times: tuple[float, float] = (0.2, 0.3)
    wrist_twist: float = 140 * DEGREE  # of a collar or a nut, before the hand takes a new hold
    collar_speed: float = 2.5

    @classmethod
    def of_seed(cls, seed: int) -> "Habits":
        """One person's. The ranges are assumptions, chosen to be wide."""
        random = Random(f"habits {seed}")
        between = random.uniform

        def hold(beside: float, along: float, roll_deg: float, tilt_deg: float) -> Pose:
            tilt = about(unit((between(-1, 1), between(-1, 1), 0.0)), between(0, tilt_deg) * DEGREE)
            roll = about(Z, between(-roll_deg, roll_deg) * DEGREE)
            position = (between(-beside, beside), between(-beside, beside), along)
            return Pose(position, multiply(tilt, roll))

        head, neck, handle = between(-0.02, 0.04), between(0.05, 0.15), between(0.15, 0.29)
        over_the_socket = Pose((-0.03, 0.0, 0.0)) @ hold(0.01, 0.0, 60, 60)
        steadying = [over_the_socket, *(hold(0.015, at, 60, 30) for at in (head, neck, handle))]
        speed, reaction = between(20, 42) * DEGREE, between(0.15, 0.27)
        return cls(
            handle_hold=hold(0.015, between(-0.008, 0.008), 45, 20),
            head_hold=hold(0.015, between(-0.01, 0.1), 60, 30),
            pinch_hold=hold(0.008, between(-0.005, 0.005), 60, 30),
            steadying_hold=random.choice([None, None, *steadying]),
            carries_in_both=random.random() < 0.5,
            carrying_roll=between(-35, 35) * DEGREE,
            early_squeeze=random.choice([0.0, between(0.03, 0.14)]),
            trigger_lead=random.choice([None, between(-0.06, 0.06)]),
            regrip_chance=random.choice([0.0, between(0.2, 0.7)]),
            minds_the_mark=True,
            wrist_follows=random.choice([0.0, between(0.0, 1.0), 1.0]),
            widening=between(-0.0004, 0.0004) / DEGREE,
            outward_drift=between(-0.0002, 0.0005) / DEGREE,
            stroke=between(40, 80) * DEGREE,
            pull_speeds=(speed, speed + 6 * DEGREE),
            reaction_times=(reaction, reaction + 0.05),
            wrist_twist=between(100, 160) * DEGREE,
            collar_speed=between(1.5, 4.0),
        )
