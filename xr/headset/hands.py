"""The user's two hands, each from its controller or, with none in it, from the cameras."""

from collections.abc import Mapping
from contextlib import suppress
from ctypes import byref, cast
from typing import Any

from ...models.config.feedback import HapticProfile
from ...models.enums import Side
from ...models.geometry.pose import Pose, Z, shortest_arc, sub, unit
from ...models.hands.bare import INDEX, JOINT_COUNT, PALM, GestureReader, Skeleton, palm_length
from ...models.hands.handover import Handover
from ...models.hands.inputs import Hand
from ...models.hands.tracking import checked
from ...models.view import HandShape, HandView
from .api import TRACKED, VALID, check, pose_of, xr
from .controllers import Actions, Controller
from .pointing import Ray
from .room import Room
from .runtime import HAND_SOURCE, HAND_TRACKING, HAPTIC_PCM, Runtime
from .session import Session

CAMERAS = xr.HandTrackingDataSourceEXT.UNOBSTRUCTED
PALM_LENGTHS = (0.04, 0.16)  # m; beyond these it is no hand
BARE = "bare hand"
_SHOULDERS = {Side.LEFT: (-0.15, -0.2, 0.05), Side.RIGHT: (0.15, -0.2, 0.05)}  # from the head
_UNSEEN = {Side.LEFT: (-0.25, 0.1, 0.9), Side.RIGHT: (0.25, 0.1, 0.9)}  # by the hips


class JointLocator:
    """Finds each hand's joints, where the runtime and the headset have hand tracking."""

    def __init__(self, runtime: Runtime, session: Any) -> None:
        self._trackers: dict[Side, Any] = {}
        self._source = xr.HandTrackingDataSourceStateEXT()
        self.tells_source = HAND_SOURCE in runtime.extensions
        if HAND_TRACKING not in runtime.extensions:
            return
        # pyopenxr's own wrapper gives the runtime no room for the joints.
        address = xr.get_instance_proc_addr(runtime.instance, "xrLocateHandJointsEXT")
        self._locate = cast(address, xr.PFN_xrLocateHandJointsEXT)
        self._joints = (xr.HandJointLocationEXT * JOINT_COUNT)()
        self._found = xr.HandJointLocationsEXT(
            joint_locations=self._joints, next=self._source if self.tells_source else None
        )
        sources = xr.HandTrackingDataSourceInfoEXT(requested_data_sources=[CAMERAS.value])
        self._where = xr.HandJointsLocateInfoEXT()
        for side in Side:
            with suppress(xr.XrException):  # it is offered, but turned off in the headset
                info = xr.HandTrackerCreateInfoEXT(
                    xr.HandEXT[side.name], next=sources if self.tells_source else None
                )
                self._trackers[side] = xr.create_hand_tracker_ext(session, info)

    def locate(self, side: Side, space: Any, time: int) -> Skeleton | None:
        """A hand's joints in a space, if its palm is seen. Hidden fingers may be a guess."""
        if side not in self._trackers:
            return None
        self._where.base_space, self._where.time = space, time
        result = self._locate(self._trackers[side], byref(self._where), byref(self._found))
        check(xr.Result(result))
        if not self._found.is_active or int(self._joints[PALM].location_flags) & TRACKED != TRACKED:
            return None
        by_the_cameras = self._source.is_active and self._source.data_source is CAMERAS
        if self.tells_source and not by_the_cameras:
            return None
        poses = []
        for joint in self._joints:
            pose = pose_of(joint.pose) if int(joint.location_flags) & VALID == VALID else None
            if not (pose := pose and checked(pose)):
                return None
            poses.append(pose)
        joints = tuple(poses)
        return joints if PALM_LENGTHS[0] < palm_length(joints) < PALM_LENGTHS[1] else None


class TrackedHands:
    """Both hands, as the sandbox takes them. One that is asleep, hidden or out of focus keeps its
    last real pose and buttons, and is marked untracked.

    `skeletons` has each bare hand's joints, in its own grip frame. `gripless` are the hands that
    are tracked by something with neither joints nor a grip button. `rays` are those of the hands
    that are tracked, and `menu_pressed` is set in the frame in which a menu button goes down.
    """

    def __init__(self, runtime: Runtime, session: Session, room: Room, waveforms: bool) -> None:
        self._session, self._room = session, room
        self._actions = Actions(runtime.instance, session.handle)
        waveforms &= HAPTIC_PCM in runtime.extensions
        self._controllers = {s: Controller(self._actions, s, room, waveforms) for s in Side}
        self._joints = JointLocator(runtime, session.handle)
        self._gestures = {side: GestureReader(side) for side in Side}
        self._handovers = {side: Handover(Pose(_UNSEEN[side])) for side in Side}
        self._holds = dict.fromkeys(Side, HandShape.OPEN)
        self.skeletons: dict[Side, Skeleton] = {}
        self.gripless: set[Side] = set()
        self.rays: dict[Side, Ray] = {}
        self.focused = self.menu_pressed = False
        self._on_menu: set[Side] = set()

    def __getitem__(self, side: Side) -> Hand:
        return self._handovers[side].hand

    def kind(self, side: Side) -> str | None:
        """`BARE`, or the kind of controller that the runtime has bound to the hand."""
        return BARE if side in self.skeletons else self._controllers[side].profile

    def read(self, time: int) -> None:
        """Updates the hands for a display time, and whether the input is ours: `focused`."""
        focused = self._actions.sync() and self._session.focused
        if self._session.profile_changed or not focused:
            self._session.profile_changed = False
            for controller in self._controllers.values():
                controller.known = False
        if not focused:
            self.lose()
            return
        self.focused, self.menu_pressed, self.rays, self.gripless = True, False, {}, set()
        for side in Side:
            self._read_hand(side, time)

    def lose(self) -> None:
        self.focused, self.menu_pressed, self.rays = False, False, {}
        for handover in self._handovers.values():
            handover.lose()

    def note_holds(self, hands: Mapping[Side, HandView]) -> None:
        for side, hand in hands.items():
            self._holds[side] = hand.shape if hand.holding else HandShape.OPEN

    def pulse(self, side: Side, profile: HapticProfile) -> None:
        """A bare hand's controller is lying somewhere, and would only rattle."""
        if side not in self.skeletons:
            self._controllers[side].pulse(profile)

    def _read_hand(self, side: Side, time: int) -> None:
        handover, hold, time_s = self._handovers[side], self._holds[side], time * 1e-9
        controller = self._controllers[side].read(time)
        self.menu_pressed |= controller.menu and side not in self._on_menu
        (self._on_menu.add if controller.menu else self._on_menu.discard)(side)
        # Some runtimes make joints up for a hand on a controller, and Virtual Desktop makes a
        # controller up for a bare hand. Unless the runtime tells which, a tracked controller wins.
        squeezed = (controller.grab or 0.0) > 0.5
        wins = controller.hand and not self._joints.tells_source
        in_use = controller.is_real and (squeezed or wins)
        joints = None if in_use else self._joints.locate(side, self._room.space, time)
        if joints:
            hand = self._gestures[side].read(joints, time_s, hold is not HandShape.OPEN)
            from_space = hand.pose.inverse()
            self.skeletons[side] = tuple(from_space @ joint for joint in joints)
            pose = self._room.anchor.space_in_world @ hand.pose
            handover.update(BARE, Hand(pose, hand.grab, hand.pinch), hold, time_s)
            aim = controller.aim if controller.hand else None  # the runtime's own, if it has one
            self.rays[side] = Ray(aim or self._bare_aim(side, joints), hand.pinch)
        elif controller.hand and (controller.is_real or side not in self.skeletons):
            if self.skeletons.pop(side, None):
                self._gestures[side] = GestureReader(side)
            if controller.grab is None:
                self.gripless.add(side)
            source = self._controllers[side].profile, controller.grab is None
            handover.update(source, controller.hand, hold, time_s)
            self.rays[side] = Ray(controller.aim or controller.hand.pose, controller.hand.pinch)
        else:  # which includes a hidden bare hand that is still passed off as a controller
            handover.lose()

    def _bare_aim(self, side: Side, joints: Skeleton) -> Pose:
        """From the shoulder through the forefinger's knuckle, which a pinch doesn't move."""
        knuckle = self._room.anchor.space_in_world.apply(joints[INDEX[1]].position)
        shoulder = (self._room.head or Pose()).apply(_SHOULDERS[side])
        return Pose(knuckle, shortest_arc(Z, unit(sub(shoulder, knuckle))))
