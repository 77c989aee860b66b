"""The runtime's spaces: where things are in the world, and when the user recentres."""

import math
import warnings
from ctypes import byref
from typing import Any

from ...models.pose import Pose
from ..comfort import ComfortMonitor
from .anchor import Anchor
from .api import check, pose_of, raw, xr
from .lifecycle import Lifecycle

Type, _Flags = xr.ReferenceSpaceType, xr.SpaceLocationFlags
_VALID = int(_Flags.POSITION_VALID_BIT | _Flags.ORIENTATION_VALID_BIT)
_TRACKED = int(_Flags.POSITION_TRACKED_BIT | _Flags.ORIENTATION_TRACKED_BIT)


class Room:
    """`space` is the stage or, with none, the local space. `head` is in the world."""

    def __init__(self, session: Lifecycle, follows_head: bool) -> None:
        self._session = session
        self.has_stage = has_stage = Type.STAGE.value in xr.enumerate_reference_spaces(
            session.handle
        )
        if not has_stage and not follows_head:
            warnings.warn(
                "the runtime has no stage, so the scene is put in front of the user; "
                'set the headset\'s boundary to use scene.anchor = "stage"',
                stacklevel=1,
            )
        self._type = Type.STAGE if has_stage else Type.LOCAL
        self.space, self._local, self._view = (
            xr.create_reference_space(session.handle, xr.ReferenceSpaceCreateInfo(kind))
            for kind in (self._type, Type.LOCAL, Type.VIEW)
        )
        self.anchor = Anchor(follows_head or not has_stage)
        self.comfort = ComfortMonitor()
        self.head: Pose | None = None
        self._location = xr.SpaceLocation()
        self._applied: dict[Any, int] = {}

    @property
    def floor_z(self) -> float:
        """Only the stage knows where the real floor is."""
        return self.anchor.space_in_world.position[2] if self.has_stage else 0.0

    def update(self, time: int, time_s: float) -> bool:
        """Moves on to a frame's display time. True if the world's poses shift in this frame."""
        changed = self._changes_due(time)
        if changed & {self._type, Type.LOCAL}:  # the recentre button moves only the local space
            self.anchor.recentre()
        head, tracked = self.locate(self._view, time)
        placed = self.anchor.update(head, tracked and self._session.focused)
        self.head = head and self.anchor.space_in_world @ head
        announced = any(kind is Type.LOCAL for kind, _ in self._session.space_changes)
        if announced or Type.LOCAL in changed or (placed and not changed):
            self.comfort.excuse(time_s)
        local = self.locate(self._local, time)[0]
        self.comfort.watch(time_s, local and (self.anchor.space_in_world @ local).inverse())
        return placed or self._type in changed

    def locate(self, space: Any, time: int) -> tuple[Pose | None, bool]:
        """A pose in `self.space`, or None if there is no sound one; and whether it is tracked."""
        check(raw.xrLocateSpace(space, self.space, time, byref(self._location)))
        flags, pose = int(self._location.location_flags), pose_of(self._location.pose)
        if flags & _VALID != _VALID or not is_sound(pose):
            return None, False
        return pose, flags & _TRACKED == _TRACKED

    def _changes_due(self, time: int) -> set[Any]:
        """A change is announced ahead of its time, and sometimes again afterwards."""
        pending, due = self._session.space_changes, set()
        for kind, when in [change for change in pending if change[1] <= time]:
            pending.remove((kind, when))
            if when <= 0 or self._applied.get(kind) != when:
                self._applied[kind] = when
                due.add(kind)
        return due


def is_sound(pose: Pose) -> bool:
    """Some runtimes have sent zeros or NaN as a live pose."""
    return abs(math.hypot(*pose.orientation) - 1) < 0.01 and math.isfinite(sum(pose.position))
