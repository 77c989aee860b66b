"""The places that the camera looks from, and when it goes from one to another."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from ...models.enums import Holding
from ...models.geometry.pose import Pose, Vec, X, Y, Z, add, clamp, smoothstep, sub
from ...models.scene import Scene, room
from ...models.text import capitalised
from ...models.view import SceneView
from . import things
from .gestures import Drag, Gesture, Key, KeyPress, MouseButton, Scroll
from .viewpoint import WINDOW, Lens, Orbit, Size

TURN_ACROSS_WINDOW = math.radians(110)  # for a drag as long as the window is high
ZOOM_STEP = 0.88
GLIDE_TIME = 0.6  # s
ROOM, WORK, ASIDE = "Room", "Work", "Laid aside"
ROOM_DIP, TABLE_DIP, WORK_DIP = map(math.radians, (30, 48, 14))
AISLE_DIPS = tuple(map(math.radians, (30, 40, 50, 60)))
ROUND_THE_WORK = 0.3  # m that the work's view shows beyond its fasteners, for a handle to swing in
VIEW_KEYS = (Key.F2, Key.F3, Key.F4, Key.F5, Key.F6, Key.F7)


class Views:
    """The camera. `names` are its views, of which the first takes in the most; a scene that fits
    the usual one has no other. The user may move it from any of them."""

    def __init__(self, scene: Scene) -> None:
        self._views = _views_of(scene)
        self.names = list(self._views)
        self.chosen = self.names[0]
        self.orbit = replace(self._views[self.chosen])
        self._glide: tuple[Orbit, float] | None = None  # from where, and since when
        self._time_s = 0.0
        self._work_height = _mean_height(scene.seats)
        self._attending: str | None = None
        self._was_working = False

    def lens(self, size: Size) -> Lens:
        return self._shown.lens(size)

    @property
    def _shown(self) -> Orbit:
        if self._glide is None:
            return self.orbit
        start, since = self._glide
        return start.toward(self.orbit, smoothstep((self._time_s - since) / GLIDE_TIME))

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    @property
    def on_the_work(self) -> bool:
        return self.chosen == WORK or len(self.names) == 1

    def choose(self, name: str) -> None:
        start = self._shown
        self.chosen, self.orbit = name, replace(self._views[name])
        self._glide = (start, self._time_s) if len(self.names) > 1 else None

    def follow(self, view: SceneView, attention: tuple[str, Vec] | None) -> None:
        """Call before each picture. It goes in to the work when a tool is seated, and to whatever
        is newly to be attended to, if that is out of sight."""
        self._time_s = view.time_s
        if self._glide and not 0.0 <= self._time_s - self._glide[1] < GLIDE_TIME:
            self._glide = None
        if len(self.names) == 1:
            return
        self._ride_the_lift(view)
        working = things.place_at_work(view.state) is not None
        if working and not self._was_working and self.chosen != WORK:
            self.choose(WORK)
        self._was_working = working
        if attention and attention[0] != self._attending:
            self._attending, point = attention
            if not self.orbit.shows(point):
                showing = (name for name, orbit in self._views.items() if orbit.shows(point))
                self.choose(next(showing, self.chosen))

    def handle(self, gesture: Gesture, size: Size) -> None:
        orbit, lens = self.orbit, self.lens(size)
        match gesture:
            case Drag(MouseButton.MIDDLE, start, end):
                was, now = (lens.point(at, orbit.distance) for at in (start, end))
                orbit.shift(sub(was, now), 1.0)
            case Drag(_, start, end):
                rate = TURN_ACROSS_WINDOW / lens.size[1]
                orbit.turn(rate * (end[0] - start[0]), rate * (start[1] - end[1]))
            case Scroll(at, steps):
                orbit.zoom(ZOOM_STEP ** clamp(steps, -10, 10), lens.point(at, orbit.distance))
            case KeyPress(Key.PAGE_UP | Key.PAGE_DOWN as key):
                orbit.zoom(ZOOM_STEP if key is Key.PAGE_UP else 1 / ZOOM_STEP)
            case KeyPress(Key.HOME):
                self.choose(self.names[0])
            case KeyPress(key) if key in VIEW_KEYS[: len(self.names)]:
                self.choose(self.names[VIEW_KEYS.index(key)])

    def _ride_the_lift(self, view: SceneView) -> None:
        was, self._work_height = self._work_height, _mean_height(view.seats)
        for orbit in (self._views[WORK], *([self.orbit] if self.chosen == WORK else [])):
            orbit.focus = add(orbit.focus, Z, self._work_height - was)


def _mean_height(seats: Mapping[str, Pose]) -> float:
    return sum(seat.position[2] for seat in seats.values()) / len(seats)


def _views_of(scene: Scene) -> dict[str, Orbit]:
    seats = [seat.position for seat in scene.seats.values()]
    names = sorted(scene.components, key=lambda name: not scene.components[name].ports)
    parts = {name: stand for name in names if (stand := _stand(scene, name))}  # racks first
    usual, elsewhere = Orbit(), [at for stand in parts.values() for at in stand]
    if room.TROLLEY not in scene.furniture and all(map(usual.shows, (*seats, *elsewhere))):
        return {ROOM: usual}
    bench = _top(room.BENCH_X, room.BENCH_Y)
    trolley = _top(room.TROLLEY_X, room.TROLLEY_Y) if room.TROLLEY in scene.furniture else []
    board = [room.BOARD.apply((x * room.BOARD_SIZE[0], 0.2, 0.0)) for x in (-0.5, 0.5)]
    views = {ROOM: Orbit.framing([*bench, *trolley, *board, *_around(seats, 0.1)], 0.0, ROOM_DIP)}
    views[WORK] = _facing(scene.work, _around(seats, ROUND_THE_WORK))
    views["Bench"] = Orbit.framing(bench, math.radians(60), TABLE_DIP)
    if trolley:
        views["Trolley"] = Orbit.framing(trolley, math.radians(-40), TABLE_DIP)
    for name, stand in parts.items():
        if not any(all(map(view.shows, stand)) for view in views.values()):
            near = [at for at in elsewhere if min(math.dist(at, each) for each in stand) < 1.0]
            title = capitalised(scene.components[name].title)
            if scene.components[name].hold is not Holding.FIXED and ASIDE not in views:
                title = ASIDE if scene.components[name].starts_on else title
            views[title] = _from_the_aisle(scene, stand[0], _around(near, ROUND_THE_WORK))
    return views


def _stand(scene: Scene, name: str) -> list[Vec]:
    """Where a part that can be taken is laid aside, or where a fixed one takes others."""
    part = scene.components[name]
    if part.hold is not Holding.FIXED:
        return [part.home.position]
    pose = scene.start_pose(name)
    return [pose.apply(port.pose.position) for port in part.ports.values()]


def _from_the_aisle(scene: Scene, subject: Vec, points: Sequence[Vec]) -> Orbit:
    """It looks down steeply enough to stay in front of the work, which may be a whole car."""
    way = sub(subject, room.EYES)
    for dip in AISLE_DIPS:
        orbit = Orbit.framing(points, math.atan2(way[0], way[1]), dip)
        if orbit.lens(WINDOW).camera.pose.position[1] < scene.work.position[1]:
            break
    return orbit


def _facing(face: Pose, points: Sequence[Vec]) -> Orbit:
    x, y, z = face.z_axis
    dip = math.asin(clamp(-z, -1.0, 1.0)) + WORK_DIP
    return Orbit.framing(points, math.atan2(x, y), dip)


def _top(across: tuple[float, float], along: tuple[float, float]) -> list[Vec]:
    return [(x, y, room.BENCH_TOP) for x, y in product(across, along)]


def _around(points: Sequence[Vec], margin: float) -> list[Vec]:
    return [add(at, axis, way) for at in points for axis in (X, Y, Z) for way in (-margin, margin)]
