"""The camera that orbits the scene, and going between the world and the window's pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.geometry.pose import Pose, Vec, X, about, add, clamp, sub, wrap
from ...models.geometry.shapes import ToolShape
from ..render.camera import NEAR, Camera

Pixel = tuple[float, float]  # from the bottom left corner
Size = tuple[int, int]

WINDOW = (1280, 720)  # as it opens
VERTICAL_FOV = math.radians(42)
NARROWEST_ASPECT = 1.6  # a narrower window sees more above and below, so that nothing is cut off
STEEPEST = math.radians(85)
NEAREST, FARTHEST = 0.15, 3.4
ROAM = ((-2.5, 2.5), (-2.5, 2.5), (0.1, 2.4))  # where the focus may go
SCALE_SPAN = 0.105  # m of the wrench that its close-up shows
DIAL_SPAN = 0.07
# Shares of the window from its left and from its bottom. The hint and the controls are top left.
IN_SIGHT = ((0.04, 0.97), (0.05, 0.88))
UNDER_THE_CONTROLS = (0.22, 0.6)


@dataclass
class Orbit:
    """A camera that circles `focus`. `heading` is zero along +Y, and `dip` is positive downward."""

    focus: Vec = (0.2, 0.45, 1.11)
    heading: float = math.radians(4)
    dip: float = math.radians(21)
    distance: float = 1.48

    @classmethod
    def framing(cls, points: Sequence[Vec], heading: float, dip: float) -> "Orbit":
        """The nearest view from this side that shows all these points."""
        x, y, z = ((min(each) + max(each)) / 2 for each in zip(*points, strict=True))
        orbit = cls((x, y, z), heading, clamp(dip, -STEEPEST / 3, STEEPEST), FARTHEST)
        middle = WINDOW[0] * sum(IN_SIGHT[0]) / 2, WINDOW[1] * sum(IN_SIGHT[1]) / 2
        while orbit.distance > NEAREST:
            lens = orbit.lens(WINDOW)
            seen = [lens.pixel(point) or middle for point in points]
            across, up = ((min(each) + max(each)) / 2 for each in zip(*seen, strict=True))
            was, wanted = (lens.point(at, orbit.distance) for at in ((across, up), middle))
            focus = add(orbit.focus, sub(was, wanted))
            nearer = cls(focus, heading, orbit.dip, 0.96 * orbit.distance)
            if not all(map(nearer.shows, points)):
                break
            orbit = nearer
        return orbit

    def shows(self, point: Vec) -> bool:
        """Whether a point is well inside the window, and clear of the words there."""
        pixel = self.lens(WINDOW).pixel(point)
        if pixel is None:
            return False
        x, y = pixel[0] / WINDOW[0], pixel[1] / WINDOW[1]
        (left, right), (bottom, top) = IN_SIGHT
        covered = x < UNDER_THE_CONTROLS[0] and y > UNDER_THE_CONTROLS[1]
        return left < x < right and bottom < y < top and not covered

    def toward(self, other: "Orbit", share: float) -> "Orbit":
        return Orbit(
            add(self.focus, sub(other.focus, self.focus), share),
            self.heading + share * wrap(other.heading - self.heading),
            self.dip + share * (other.dip - self.dip),
            self.distance + share * (other.distance - self.distance),
        )

    def turn(self, right: float, down: float) -> None:
        self.heading += right
        self.dip = clamp(self.dip + down, -STEEPEST / 3, STEEPEST)

    def zoom(self, factor: float, toward: Vec | None = None) -> None:
        """Under one is closer. The point `toward` keeps its place in the window."""
        distance = clamp(self.distance * factor, NEAREST, FARTHEST)
        if toward:
            self.shift(add(toward, self.focus, -1.0), 1 - distance / self.distance)
        self.distance = distance

    def shift(self, way: Vec, amount: float) -> None:
        moved = add(self.focus, way, amount)
        x, y, z = (clamp(value, *limits) for value, limits in zip(moved, ROAM, strict=True))
        self.focus = (x, y, z)

    def lens(self, size: Size) -> "Lens":
        level = math.cos(self.dip)
        look = (level * math.sin(self.heading), level * math.cos(self.heading), -math.sin(self.dip))
        width, height = max(size[0], 1), max(size[1], 1)
        aspect = width / height
        fov = 2 * math.atan(math.tan(VERTICAL_FOV / 2) * max(NARROWEST_ASPECT / aspect, 1.0))
        eye = add(self.focus, look, -self.distance)
        return Lens(Camera.looking_at(eye, self.focus, fov, aspect), (width, height))


@dataclass(frozen=True)
class Lens:
    """A camera with a symmetrical view, on a window of this size."""

    camera: Camera
    size: Size

    @property
    def focal_length(self) -> float:
        """In pixels."""
        return self.size[1] / 2 / math.tan(self.camera.fov[2])

    def depth(self, point: Vec) -> float:
        return -self.camera.pose.locate(point)[2]

    def pixel(self, point: Vec) -> Pixel | None:
        """None if the point is behind the camera."""
        x, y, z = self.camera.pose.locate(point)
        if -z < NEAR:
            return None
        scale = self.focal_length / -z
        return self.size[0] / 2 + x * scale, self.size[1] / 2 + y * scale

    def point(self, pixel: Pixel, depth: float) -> Vec:
        scale = depth / self.focal_length
        x, y = (scale * (at - side / 2) for at, side in zip(pixel, self.size, strict=True))
        return self.camera.pose.apply((x, y, -depth))

    def angle_round(self, axis: Pose, pixel: Pixel, dead_radius: float) -> float | None:
        """Where a pixel lies in a frame's XY plane, as an angle about +Z. None if that is too
        near the axis, or the pixel looks away from the plane."""
        eye = axis.locate(self.camera.pose.position)
        ray = add(axis.locate(self.point(pixel, 1.0)), eye, -1.0)
        if ray[2] * eye[2] >= 0.0:
            return None
        x, y, _ = add(eye, ray, -eye[2] / ray[2])
        return math.atan2(y, x) if math.hypot(x, y) > dead_radius else None


def on_the_scale(handle: Pose, shape: ToolShape, aspect: float) -> Camera:
    """A close-up from behind the wrench, which goes where the handle goes."""
    at = (shape.collar_x - 0.3 * SCALE_SPAN, 0.0, shape.axis_z)
    return _close_up(handle @ Pose(at), SCALE_SPAN, aspect, 0.2)


def on_the_dial(head: Pose, shape: ToolShape) -> Camera:
    """A square close-up of a gauge's dial, with its zero at the top."""
    return _close_up(head.advanced(-shape.head_thickness), DIAL_SPAN, 1, 0.09)


def _close_up(subject: Pose, span: float, aspect: float, distance: float) -> Camera:
    across = math.atan(span / 2 / distance)
    up = math.atan(span / 2 / aspect / distance)
    eye = subject @ Pose((0.0, 0.0, -distance), about(X, math.pi))
    return Camera(eye, (-across, across, up, -up))
