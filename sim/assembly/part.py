"""A part in the world, and its ports."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from ...models.events import PartDropped, PartReturned
from ...models.fasteners.fastener import Wear
from ...models.geometry.pose import Pose, Vec
from ...models.scene import Scene, room
from ...models.scene.parts import HEX, Part, Port, same_size
from ..context import Context
from ..engine import BASE, Body, Solid
from .carry import Carry

REACH = 1.3  # m from where the user stands, across the floor
BEYOND_REACH = 0.25  # m from a part, where no hand could take it
LOST_TIME = 1.0  # s out of reach before a thing sets off home
DROP_HEIGHT = 0.15  # m of fall; laying a thing down carelessly takes less
FLIGHT_TIME = 1.0
FLIGHT_ACCELERATION = 50.0  # m/s², so that even a wheel can be flown

Reading = TypeVar("Reading")


def heads_group(scene: Scene, size: float) -> int:
    """The collision bit of the fasteners that have heads of this size."""
    sizes = sorted({place.head.across_flats for place in scene.places.values()})
    return Solid.FIRST_HEADS << sizes.index(size) % 16  # the engine has 31 bits


class LivePort:
    """A port in the world. It holds one mate."""

    def __init__(self, owner: LivePart, name: str, port: Port) -> None:
        self.owner, self.name, self.port = owner, f"{owner.name}.{name}", port
        self.mate: LivePart | None = None

    @property
    def pose(self) -> Pose:
        return self.owner.port_frame @ self.port.pose

    def takes(self, part: LivePart) -> bool:
        """Whether it is free, fits that part, and isn't carried by it."""
        inlet = part.part.inlet
        fits = inlet is not None and not self.mate and self.port.fits(inlet)
        return fits and self.owner.root is not part


class LivePart:
    """A free body with a place to rest. Parts on ports form a tree, from its `root` outward.

    A part that `rides` is fixed to something, and takes its pose from that. Its body sleeps, so
    that the cost of a scene follows what is moving in it.
    """

    carry_force = 80.0  # N
    port_link = BASE

    def __init__(self, context: Context, part: Part, urdf: str, pose: Pose) -> None:
        self.context, self.part, self.name = context, part, part.name
        self.body = Body(context.world, urdf, pose)
        self.balance: Vec = self.body.links[BASE].centre.position
        self.ports = [LivePort(self, name, port) for name, port in part.ports.items()]
        self.reach = part.reach  # with all that is on it, when it is a root
        self.parent: LivePort | None = None
        self.twist = 0.0  # on its parent
        self.carry: Carry | None = None
        self.rides: Callable[[], Pose] | None = None
        self.wear = Wear()
        self.seated = False  # on a fastener, where geometry decides and contact doesn't
        self.returning = self._return_reported = False
        self.stops_at: int = Solid.ROOM | Solid.WORK
        self.stops_when_held = -1  # the kinds of solid that may still stop it in a hand
        self.group: int | None = None  # its collision bit as it lies, with all that is on it
        context.movables[self.body.id] = self
        self._lost_for = 0.0
        self._let_go_height = -math.inf  # of its balance, until it is held, fixed or has fallen
        self._last_seen_at: Pose | None = None
        self._asleep_at: Pose | None = None

    @property
    def pose(self) -> Pose:
        return self.rides() if self.rides else self._asleep_at or self.body.pose

    @property
    def port_frame(self) -> Pose:
        """The frame that its ports are given in."""
        return self.pose

    @property
    def root(self) -> LivePart:
        return self.parent.owner.root if self.parent else self

    @property
    def is_moving(self) -> bool:
        """Whether it may be pushing something."""
        return not (self._asleep_at or self.rides or self.root.seated)

    def wake_if_moved(self) -> None:
        if self._asleep_at and self._asleep_at != self.body.pose:
            for each in self.root.outward():
                each.invalidate_pose()

    def outward(self) -> Iterator[LivePart]:
        """This part and everything on it."""
        yield self
        for port in self.ports:
            if port.mate:
                yield from port.mate.outward()

    def stop_at_heads(self) -> None:
        """Fasteners stop it, but for those that it fits: there geometry decides."""
        scene = self.context.scene
        jaws = [port.size for port in self.part.ports.values() if port.kind == HEX]
        for size in {place.head.across_flats for place in scene.places.values()}:
            if not any(same_size(size, jaw) for jaw in jaws):
                self.stops_at |= heads_group(scene, size)

    def distance_to_hold(self, point: Vec) -> float:
        pose = self.pose
        if math.dist(point, pose.position) > self.part.reach + BEYOND_REACH:
            return math.inf
        at = pose.locate(point)
        return min(math.dist(at, grip.position) for grip in self.part.grips)

    def sites(self) -> dict[str, Pose]:
        pose = self.pose
        sites = {name: pose @ grip for name, grip in self.part.named_grips.items()}
        sites["input_mount"] = pose
        return sites | {port.name.partition(".")[2]: port.pose for port in self.ports}

    def join(self, port: LivePort, twist: float) -> None:
        self.parent, port.mate, self.twist = port, self, twist

    def leave_port(self) -> None:
        assert self.parent
        self.dismount()
        self.parent.mate, self.parent = None, None
        self.refresh()

    def ride(self, anchor: Callable[[], Pose]) -> None:
        self.rides = anchor
        self.put_down()

    def dismount(self) -> None:
        """Stops riding, and is a free body again where it is."""
        if self.rides:
            self.body.place(self.rides())
            self.rides = None
            self.refresh()

    def pick_up(self) -> Carry:
        self.dismount()
        self.put_down()
        self.carry = Carry(self.context, self.body, self.balance, self.carry_force)
        self.refresh()
        return self.carry

    def put_down(self) -> None:
        if self.carry:
            self.carry.remove()
            self._let_go_height = self.body.pose.apply(self.balance)[2]
        if self.returning:
            self.context.flights.remove(self._fly_home)
        self.carry, self.returning, self._lost_for = None, False, 0.0
        self.refresh()

    def refresh(self) -> None:
        """Brings the whole tree's contacts and sleep into line with what its root is doing."""
        root = self.root
        tree = list(root.outward())
        root.reach = sum(each.part.reach for each in tree)
        if root.carry:
            root.carry.reach = root.reach
        ghostly = root.seated or root.returning
        lying = root.group or (Solid.STACKED if tree[1:] else Solid.LOOSE)
        group = Solid.HELD if root.carry else lying
        others = Solid.MOVABLE & ~(0 if group in (Solid.LOOSE, Solid.SEATING) else group)
        for each in tree:
            each.invalidate_pose()
            if each.rides:
                each.body.collide(Solid.NOTHING, Solid.NOTHING)
                each.body.sleep()
            else:
                stops_at = (each.stops_at | others) & (each.stops_when_held if root.carry else -1)
                each.body.collide(group, Solid.NOTHING if ghostly else stops_at)
                each.body.wake(stay_awake=bool(root.carry or root.seated or each.carry))

    def invalidate_pose(self) -> None:
        """Something about it has changed, so what was read while it slept no longer holds."""
        self._asleep_at = self._last_seen_at = None
        self.context.disturbed[self.body.id] = self

    def kept_while_asleep(self, read: Callable[[], Reading]) -> Callable[[], Reading]:
        """Gives what `read` does, but calls it only once in each of this part's sleeps."""
        kept: tuple[Pose | None, Reading] | None = None

        def recall() -> Reading:
            nonlocal kept
            if kept is None or self._asleep_at is None or self._asleep_at is not kept[0]:
                kept = self._asleep_at, read()
            return kept[1]

        return recall

    def send_home(self, reported: bool = True) -> None:
        self._return_reported = reported
        carry = self.pick_up()
        carry.ease(FLIGHT_TIME)
        mass = sum(link.mass for link in self.body.links.values())
        carry.strengthen(max(self.carry_force, FLIGHT_ACCELERATION * mass))
        self.returning = True
        self.context.flights.append(self._fly_home)
        self.refresh()

    def _fly_home(self) -> None:
        assert self.carry
        home = self.context.scene.homes[self.name]
        if self.carry.easing or math.dist(self.body.pose.position, home.position) > 0.001:
            self.carry.follow(home)
        else:
            self.put_down()
            if self._return_reported:
                self.context.report(PartReturned, self.name)

    def look_over(self, elapsed: float) -> None:
        """Call every so often, to keep a sleeping body's pose and send a lost one home."""
        if self.rides or self.root.carry or self.root.seated:
            self._let_go_height = -math.inf
            return
        pose, was_asleep = self.body.pose, self._asleep_at is not None
        # It stays the same object for the whole sleep, which `kept_while_asleep` goes by.
        self._asleep_at = (self._asleep_at or pose) if pose == self._last_seen_at else None
        self._last_seen_at = pose
        if not self._asleep_at:
            self.context.disturbed[self.body.id] = self
        if not self.parent and (self._lost_for or not was_asleep or not self._asleep_at):
            centre = pose.apply(self.balance)
            if self._let_go_height - centre[2] > DROP_HEIGHT:
                self._let_go_height = -math.inf
                self.context.report(PartDropped, self.name)
            self._check_reach(centre, elapsed)

    def _check_reach(self, centre: Vec, elapsed: float) -> None:
        x, y, z = centre
        home = self.context.scene.homes[self.name].position
        # What rests on the floor, or further off, may be left anywhere as low or as far.
        lowest = room.BENCH_TOP - 0.03 if home[2] >= room.BENCH_TOP else 0.0
        farthest = max(REACH, math.hypot(*home[:2]) + self.part.reach)
        in_reach = math.hypot(x, y) < farthest and lowest < z < max(room.EYES[2], home[2]) + 0.6
        self._lost_for = 0.0 if in_reach else self._lost_for + elapsed
        if self._lost_for > LOST_TIME:
            self.send_home()
