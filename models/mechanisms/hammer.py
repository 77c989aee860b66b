"""An impact gun's hammer. A blow is far shorter than a physics step, so its turn comes from its
energy: what is left after winding the chain up is spent against the fastener's resistance."""

import math
from collections.abc import Callable

SLICES = 8  # of a blow's energy, over each of which the resistance is taken as steady
LONGEST_TURN = math.radians(60)  # of one blow; a lighter load than that makes the hammer spin


def blow_turn(energy: float, stiffness: float, resistance: Callable[[float], float]) -> float:
    """How far one blow turns a fastener. `resistance` is its torque after a given turn."""
    turn = spent = 0.0
    for left in range(SLICES, 0, -1):
        torque = resistance(turn)
        spare = energy - spent - torque**2 / (2 * stiffness)
        if spare <= 0.0:
            break
        step = spare / left / torque
        # On a stiff joint the torque soon reaches the most that this blow can wind up to.
        while step > 1e-9 and resistance(turn + step) ** 2 > 2 * stiffness * (energy - spent):
            step /= 2
        spent += step * (torque + resistance(turn + step)) / 2
        turn += step
    return min(turn, LONGEST_TURN)
