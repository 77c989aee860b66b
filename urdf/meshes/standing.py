"""Things that stand on the floor, in the world.

The real floor may be above or below z = 0, so legs run on well below it, and feet are a mesh of
their own that is drawn at the floor's height.
"""

from typing import NamedTuple

from ...models.geometry.pose import Vec
from .finishes import RUBBER, SATIN, Finish
from .mesh import Mesh, join
from .solids import box, cylinder, rod

LEG_END = -1.5


class Standing(NamedTuple):
    """`body` stays where it is. `feet` are made with the floor at z = 0, and follow it."""

    body: Mesh
    feet: Mesh


def leg(top: Vec, half_width: float, finish: Finish) -> Mesh:
    """A square post, down through the floor."""
    x, y, z = top
    low, high = (x - half_width, y - half_width, LEG_END), (x + half_width, y + half_width, z)
    return box(low, high, finish, 0.2 * half_width)


def base_plate(x: float, y: float, half_width: float, finish: Finish) -> Mesh:
    """Bolted down at its corners."""
    inset = half_width - 0.05
    bolts = (
        cylinder(0.014, 0, 0.028, SATIN, 6).moved((dx, dy, 0))
        for dx in (-inset, inset)
        for dy in (-inset, inset)
    )
    plate = box((-half_width, -half_width, 0), (half_width, half_width, 0.016), finish, 0.004)
    return join(plate, *bolts).moved((x, y, 0))


def castor(x: float, y: float) -> Mesh:
    """It is wide enough to hide the end of a leg."""
    return join(
        rod((x - 0.023, y, 0.045), (x + 0.023, y, 0.045), 0.05, RUBBER, 16),
        box((x - 0.028, y - 0.024, 0.03), (x + 0.028, y + 0.024, 0.11), SATIN, 0.004),
    )
