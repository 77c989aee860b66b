"""The camera that orbits the scene, and going between the world and the window's pixels."""

import math
from dataclasses import dataclass

from ...models.geometry.pose import Pose, Vec, X, about, add, clamp
from ...models.geometry.shapes import WrenchShape
from ..render.camera import NEAR, Camera

Pixel = tuple[float, float]  # from the bottom left corner
Size = tuple[int, int]

VERTICAL_FOV = math.radians(42)
NARROWEST_ASPECT = 1.6  # a narrower window sees more above and below, so that nothing is cut off
STEEPEST = math.radians(85)
NEAREST, FARTHEST = 0.15, 2.6
ROAM = ((-1.0, 1.2), (-0.3, 1.0), (0.3, 2.0))  # where the focus may go
SCALE_SPAN = 0.105  # m of the wrench that its close-up shows


@dataclass
class Orbit:
    """`heading` is zero when looking along +Y, and `dip` is positive when looking down."""

    focus: Vec = (0.2, 0.45, 1.13)
    heading: float = math.radians(4)
    dip: float = math.radians(21)
    distance: float = 1.42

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


def on_the_scale(handle: Pose, shape: WrenchShape, aspect: float) -> Camera:
    """A close-up from behind the wrench, which goes where the handle goes."""
    distance = 0.2
    eye = (shape.collar_x - 0.3 * SCALE_SPAN, 0.0, shape.axis_z - distance)
    across = math.atan(SCALE_SPAN / 2 / distance)
    up = math.atan(SCALE_SPAN / 2 / aspect / distance)
    return Camera(handle @ Pose(eye, about(X, math.pi)), (-across, across, up, -up))
