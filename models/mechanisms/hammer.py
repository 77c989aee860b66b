"""An impact gun's hammer. A blow is far shorter than a physics step, so its turn comes from its
energy: what is left after winding the chain up is spent against the fastener's resistance."""

import math
from collections.abc import Callable

SLICES = 8  # of a blow's energy, over each of which the resistance is taken as a straight line
LONGEST_TURN = math.radians(60)  # of one blow; a lighter load than that makes the hammer spin
LONGEST_SLICE = LONGEST_TURN / SLICES


def blow_turn(energy: float, stiffness: float, resistance: Callable[[float], float]) -> float:
    """How far one blow turns a fastener. `resistance` is its torque after a given turn."""
    turn = spent = 0.0
    for left in range(SLICES, 0, -1):
        torque = resistance(turn)
        spare = energy - spent - torque**2 / (2 * stiffness)
        if spare <= 0.0:
            break
        share = spare / left
        step = share / torque if share < torque * LONGEST_SLICE else LONGEST_SLICE
        while True:  # a rising torque makes the step cost more than its share, and maybe too much
            after = resistance(turn + step)
            work = step * (torque + after) / 2
            if step < 1e-9 or spent + work + after**2 / (2 * stiffness) <= energy:
                break
            step /= 2
        turn, spent = turn + step, spent + work
    return turn
