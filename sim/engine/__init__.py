"""PyBullet, in our own terms. Nothing outside this folder imports it."""

from .body import BASE, Body, Solid
from .constraint import FREE, RIGID, Constraint, MotorJoint
from .world import CLOSING_SHARE, FINE_STEP, GRAVITY, STEP, World, steps_wrapped
