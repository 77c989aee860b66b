"""The things that can be picked up: the wrench, attachments and loose nuts."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..models import layout as room
from ..models.events import PartReturned
from ..models.geometry.pose import Pose, Vec, Z
from .carry import Carry
from .context import Context
from .engine import Body, Solid

REACH = 1.3  # m from where the user stands, across the floor
LOST_TIME = 1.0  # s out of reach before a thing sets off home
FLIGHT_TIME = 1.0


class Item:
    """A free body with a place on the bench. Mounted items form a chain, parent to child."""

    carry_force = 80.0
    way_on: Vec = Z

    def __init__(self, context: Context, name: str, urdf: str, pose: Pose, balance: Vec) -> None:
        self.context, self.name, self.balance = context, name, balance
        self.body = Body(context.world, urdf, pose)
        self.parent: Item | None = None
        self.child: Item | None = None
        self.carry: Carry | None = None
        self.stops_at = Solid.ROOM | Solid.STUDS
        self.seated = False  # on a lug, where geometry decides and contact doesn't
        self.returning = False
        self._lost_for = 0.0

    @property
    def root(self) -> Item:
        return self.parent.root if self.parent else self

    @property
    def own_reach(self) -> float:
        return 0.02

    def outward(self) -> Iterator[Item]:
        """This item and everything beyond it."""
        item: Item | None = self
        while item:
            yield item
            item = item.child

    def pick_up(self) -> Carry:
        self.put_down()
        self.carry = Carry(self.context, self.body, self.balance, self.carry_force, 0.0)
        self.refresh()
        return self.carry

    def put_down(self) -> None:
        if self.carry:
            self.carry.remove()
        self.carry, self.returning, self._lost_for = None, False, 0.0
        self.refresh()

    def refresh(self) -> None:
        """Brings the whole chain's contacts and sleep into line with what its root is doing."""
        root = self.root
        if root.carry:
            root.carry.reach = sum(item.own_reach for item in root.outward())
        ghostly = root.seated or root.returning
        for item in root.outward():
            item.body.collide(Solid.LOOSE, Solid.NOTHING if ghostly else item.stops_at)
            item.body.wake(stay_awake=root.carry is not None or root.seated)

    def send_home(self) -> None:
        self.pick_up().ease(FLIGHT_TIME)
        self.returning = True
        self.refresh()

    def fly_home(self) -> None:
        """Call once a frame while it is returning."""
        assert self.carry
        home = self.context.layout.homes[self.name]
        if self.carry.easing or math.dist(self.body.pose.position, home.position) > 0.001:
            self.carry.follow(home)
        else:
            self.put_down()
            self.context.events.append(PartReturned(self.context.time_s, self.name))

    def check_reach(self, elapsed: float) -> None:
        if self.parent or self.carry or self.seated:
            return
        x, y, z = self.body.pose.apply(self.balance)
        in_reach = math.hypot(x, y) < REACH and room.BENCH_TOP - 0.03 < z < room.EYES[2] + 0.6
        self._lost_for = 0.0 if in_reach else self._lost_for + elapsed
        if self._lost_for > LOST_TIME:
            self.send_home()
