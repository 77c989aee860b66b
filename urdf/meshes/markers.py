"""Shapes of light that point things out. Each has its own outline, so none depends on colour.

They are sized for a thing of unit radius on the Z axis, and are scaled when drawn.
"""

import math

import numpy as np

from .finishes import Finish
from .mesh import Mesh, join
from .solids import circle, lathe, rod, skin, xyz

LIGHT = Finish((1.0, 1.0, 1.0), glow=1.0)


def _hoop(radius: float, thickness: float, sweep: float, steps: int) -> Mesh:
    angles, (out, up) = np.linspace(0, sweep, steps + 1)[:, None], circle(6, thickness).T
    radii = radius + out
    return skin(xyz(radii * np.cos(angles), radii * np.sin(angles), -up), LIGHT, 1.2)


def dashed_ring() -> Mesh:
    return _hoop(2.1, 0.12, 0.55, 3).repeated(8)


def sight() -> Mesh:
    """A closed ring with cross-hairs, and the axis that it stands on."""
    hair = rod((1.5, 0, 0), (3.0, 0, 0), 0.11, LIGHT, 6).repeated(4)
    return join(_hoop(2.1, 0.16, math.tau, 32), hair, rod((0, 0, -9), (0, 0, 0), 0.06, LIGHT, 6))


def cross() -> Mesh:
    return rod((0.8, 0.8, 0), (3.4, 3.4, 0), 0.34, LIGHT, 8).repeated(4)


def ring() -> Mesh:
    return _hoop(1.7, 0.13, math.tau, 32)


def burst() -> Mesh:
    """Rays that leave the middle clear."""
    return rod((1.0, 0, 0), (1.7, 0, 0), 0.06, LIGHT, 6).repeated(12)


def pointer() -> Mesh:
    """An arrow with its tip at the origin, that points along +Z."""
    return lathe([(0, -3.4), (0.35, -3.4), (0.35, -1.6), (0.95, -1.6), (0, 0)], LIGHT, 14)
