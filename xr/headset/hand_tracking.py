"""Bare hands' joints, by `XR_EXT_hand_tracking`."""

from contextlib import suppress
from ctypes import byref, cast
from typing import Any

from ...models.enums import Side
from ...models.hands.skeleton import JOINT_COUNT, PALM, Skeleton, palm_length
from ...models.hands.tracking import checked
from .api import TRACKED, VALID, check, pose_of, xr
from .runtime import HAND_TRACKING, Runtime

PALM_LENGTHS = (0.04, 0.16)  # m; beyond these it is no hand


class JointLocator:
    """It finds nothing where the runtime or the headset has no hand tracking."""

    def __init__(self, runtime: Runtime, session: Any) -> None:
        self._trackers: dict[Side, Any] = {}
        if HAND_TRACKING not in runtime.extensions:
            return
        # pyopenxr's own wrapper gives the runtime no room for the joints.
        address = xr.get_instance_proc_addr(runtime.instance, "xrLocateHandJointsEXT")
        self._locate = cast(address, xr.PFN_xrLocateHandJointsEXT)
        self._joints = (xr.HandJointLocationEXT * JOINT_COUNT)()
        self._found = xr.HandJointLocationsEXT(joint_locations=self._joints)
        self._where = xr.HandJointsLocateInfoEXT()
        for side in Side:
            with suppress(xr.XrException):  # it is offered, but turned off in the headset
                info = xr.HandTrackerCreateInfoEXT(xr.HandEXT[side.name])
                self._trackers[side] = xr.create_hand_tracker_ext(session, info)

    def locate(self, side: Side, space: Any, time: int) -> Skeleton | None:
        """In the space. Hidden fingers may be the runtime's guess, but the palm must be seen."""
        if side not in self._trackers:
            return None
        self._where.base_space, self._where.time = space, time
        result = self._locate(self._trackers[side], byref(self._where), byref(self._found))
        check(xr.Result(result))
        if not self._found.is_active or int(self._joints[PALM].location_flags) & TRACKED != TRACKED:
            return None
        poses = []
        for joint in self._joints:
            pose = pose_of(joint.pose) if int(joint.location_flags) & VALID == VALID else None
            if not (pose := pose and checked(pose)):
                return None
            poses.append(pose)
        joints = tuple(poses)
        return joints if PALM_LENGTHS[0] < palm_length(joints) < PALM_LENGTHS[1] else None
