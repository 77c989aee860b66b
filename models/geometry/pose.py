"""Rigid poses on plain tuples: metres, Z up, quaternions xyzw.

This runs many times a frame on single values, where NumPy and SciPy cost ten times as much.
"""

from __future__ import annotations

import math
from typing import NamedTuple

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

ORIGIN: Vec = (0.0, 0.0, 0.0)
X: Vec = (1.0, 0.0, 0.0)
Y: Vec = (0.0, 1.0, 0.0)
Z: Vec = (0.0, 0.0, 1.0)
UNTURNED: Quat = (0.0, 0.0, 0.0, 1.0)


def add(a: Vec, b: Vec, scale: float = 1.0) -> Vec:
    """a + scale × b."""
    return (a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2])


def sub(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    """`a` at length one; +Z if it has no direction."""
    length = math.hypot(*a)
    return (a[0] / length, a[1] / length, a[2] / length) if length > 1e-12 else Z


def nearest_on_segment(point: Vec, start: Vec, end: Vec) -> Vec:
    along = sub(end, start)
    span = dot(along, along)
    return add(start, along, clamp(dot(sub(point, start), along) / span)) if span else start


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def smoothstep(share: float) -> float:
    """Rises from 0 to 1, starting and ending at rest."""
    share = clamp(share)
    return share * share * (3.0 - 2.0 * share)


def wrap(angle: float) -> float:
    """The same angle within ±π."""
    return math.remainder(angle, math.tau)


def about(axis: Vec, angle: float) -> Quat:
    """A turn about a unit axis; positive is clockwise to someone looking along it."""
    s = math.sin(angle / 2)
    return (axis[0] * s, axis[1] * s, axis[2] * s, math.cos(angle / 2))


def multiply(a: Quat, b: Quat) -> Quat:
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def conjugate(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


def normalised(q: Quat) -> Quat:
    size = math.hypot(*q)
    return (q[0] / size, q[1] / size, q[2] / size, q[3] / size)


def rotate(q: Quat, v: Vec) -> Vec:
    x, y, z, w = q
    vx, vy, vz = v
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    return (
        vx + w * tx + y * tz - z * ty,
        vy + w * ty + z * tx - x * tz,
        vz + w * tz + x * ty - y * tx,
    )


def shortest_arc(start: Vec, end: Vec) -> Quat:
    """The least turn that takes one unit vector to another."""
    w = 1.0 + dot(start, end)
    if w < 1e-9:
        return about(unit(cross(start, X if abs(start[0]) < 0.9 else Y)), math.pi)
    return normalised((*cross(start, end), w))


def twist(q: Quat, axis: Vec) -> float:
    """How much of a turn is about a unit axis, within ±π."""
    return wrap(2 * math.atan2(q[0] * axis[0] + q[1] * axis[1] + q[2] * axis[2], q[3]))


def angle_between(a: Quat, b: Quat) -> float:
    x, y, z, w = multiply(conjugate(a), b)
    return 2 * math.atan2(math.hypot(x, y, z), abs(w))


_new = tuple.__new__  # a named tuple's own constructor takes three times as long


class Pose(NamedTuple):
    """A position and an orientation. `a @ b` is `b`, given in `a`'s frame, seen from outside."""

    position: Vec = ORIGIN
    orientation: Quat = UNTURNED

    def __matmul__(self, inner: Pose) -> Pose:
        return _new(Pose, (self.apply(inner[0]), multiply(self[1], inner[1])))

    def inverse(self) -> Pose:
        back = conjugate(self.orientation)
        x, y, z = rotate(back, self.position)
        return _new(Pose, ((-x, -y, -z), back))

    def apply(self, point: Vec) -> Vec:
        """A point given in this frame, seen from outside."""
        (px, py, pz), (x, y, z) = self[0], rotate(self[1], point)
        return (px + x, py + y, pz + z)

    def locate(self, point: Vec) -> Vec:
        """An outside point, in this frame."""
        (px, py, pz), (x, y, z, w) = self
        return rotate((-x, -y, -z, w), (point[0] - px, point[1] - py, point[2] - pz))

    @property
    def z_axis(self) -> Vec:
        return rotate(self.orientation, Z)

    def advanced(self, distance: float) -> Pose:
        """Moved along its own +Z."""
        return _new(Pose, (self.apply((0.0, 0.0, distance)), self[1]))

    def turned(self, angle: float) -> Pose:
        """Turned about its own +Z."""
        (x, y, z, w), s, c = self[1], math.sin(angle / 2), math.cos(angle / 2)
        return _new(Pose, (self[0], (x * c + y * s, y * c - x * s, z * c + w * s, w * c - z * s)))

    def toward(self, other: Pose, share: float) -> Pose:
        """Part of the way to another pose, by the shorter turn."""
        a, b = self.orientation, other.orientation
        keep = 1.0 - share
        take = share if a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] >= 0 else -share
        mixed = (
            keep * a[0] + take * b[0],
            keep * a[1] + take * b[1],
            keep * a[2] + take * b[2],
            keep * a[3] + take * b[3],
        )
        moved = add(self.position, sub(other.position, self.position), share)
        return _new(Pose, (moved, normalised(mixed)))
