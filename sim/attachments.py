"""Sockets, extensions and adapters as bodies, and the constraints that mount them."""

import math

from ..models.geometry.pose import Pose, smoothstep
from ..models.parts import Part, same_size
from ..urdf.fitting import part_urdf
from .context import Context
from .docking import SNAP_TIME, twist_from
from .engine import BASE, STEP, Constraint, Solid
from .items import Item
from .wrench import Wrench

QUARTER_TURN = math.pi / 2


class Attachment(Item):
    way_on = (0.0, 0.0, -1.0)  # toward the wrench

    def __init__(self, context: Context, part: Part) -> None:
        home = context.layout.homes[part.name]
        super().__init__(context, part.name, part_urdf(part), home, part.grip.position)
        self.part = part
        self.fits_wheel = same_size(part.across_flats, context.layout.nut.across_flats)
        if self.fits_wheel:
            self.stops_at = Solid.ROOM
        self._weld: Constraint | None = None
        self._snap: tuple[Pose, Pose] | None = None
        self._snapped_for = 0.0
        self.refresh()
        self.body.sleep()

    @property
    def own_reach(self) -> float:
        return self.part.length

    @property
    def far_end(self) -> Pose:
        return self.body.pose.advanced(self.part.length)

    def mount_on(self, parent: Item) -> None:
        """Joins it to the parent where it is now, and eases it home on the nearest square."""
        self.put_down()
        mount = output_mount(parent)
        link, frame = BASE, Pose()
        if isinstance(parent, Wrench):
            link = parent.anvil.link
        elif isinstance(parent, Attachment):
            frame = parent.body.from_centre(parent.part.far_end)
        square = QUARTER_TURN * round(twist_from(mount, self.body.pose) / QUARTER_TURN)
        self._snap = (frame @ mount.inverse() @ self.body.pose, frame.turned(square))
        self._snapped_for = 0.0
        own = (self.body, BASE, self.body.from_centre(Pose()))
        self._weld = Constraint(own, (parent.body, link, self._snap[0]))
        self.context.movers.append(self._ease_home)
        self.parent, parent.child = parent, self
        self.refresh()

    def appear_on(self, parent: Item) -> None:
        """For a part that no hand holds, at the start or as an automatic socket."""
        self.put_down()
        self.body.place(output_mount(parent))
        self.mount_on(parent)

    def take_off(self) -> None:
        assert self._weld and self.parent
        self._stop_easing()
        self._weld.remove()
        self.parent.child = None
        self.parent.refresh()
        self.parent = self._weld = None
        self.refresh()

    def _ease_home(self, _: float) -> None:
        if self._snap and self._weld:
            self._snapped_for += STEP
            start, home = self._snap
            self._weld.aim(start.toward(home, smoothstep(self._snapped_for / SNAP_TIME)))
            if self._snapped_for >= SNAP_TIME:
                self._stop_easing()

    def _stop_easing(self) -> None:
        if self._snap:
            self._snap = None
            self.context.movers.remove(self._ease_home)


def output_mount(item: Item) -> Pose:
    """Where the next part goes or, for a socket, its mouth."""
    if isinstance(item, Attachment):
        return item.far_end
    assert isinstance(item, Wrench)
    return item.tool_mount


def output_drive(item: Item) -> float | None:
    return (
        item.part.output_drive if isinstance(item, Attachment) else item.context.config.wrench.drive
    )


def chain_of(wrench: Wrench) -> list[Attachment]:
    return [item for item in wrench.outward() if isinstance(item, Attachment)]


def chain_names(wrench: Wrench) -> tuple[str, ...]:
    return tuple(item.name for item in chain_of(wrench))


def chain_end(wrench: Wrench) -> Item:
    *_, last = wrench.outward()
    return last
