"""How a held thing makes up a gap to its hand without whipping.

The thing goes on moving with the hand, and the gap closes on top of that. The sandbox asks about
one gap, and tuning about arrays of them.
"""

from typing import TypeVar

import numpy as np

from ..geometry.docking import Floats

CATCH_UP_SPEED = 0.4  # m/s, at the point of the thing that has furthest to go
CAUGHT_UP = 0.01  # m; until it is this near, the thing docks on nothing

Gap = TypeVar("Gap", float, Floats)


def gap_between(shift: Gap, turn: Gap, reach: float) -> Gap:
    """How far some point of a thing that extends by `reach` has to go, for a shift and a turn."""
    # Blending two orientations turns fastest half way, at the rate of the tangent.
    gap: Gap = shift + reach * 4 * np.tan(turn / 4)
    return gap


def share_left(gap: Gap, elapsed: float) -> Gap:
    """The share of a gap, in metres, that is still open this much later."""
    closed = CATCH_UP_SPEED * elapsed
    share: Gap = 1.0 - closed / np.maximum(gap, max(closed, 1e-12))
    return share
