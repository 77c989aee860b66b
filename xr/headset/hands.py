"""The user's two hands, each from its controller or, with none in it, from the cameras."""

from collections.abc import Mapping

from ...models.config.feedback import HapticProfile
from ...models.enums import Side
from ...models.geometry.pose import Pose
from ...models.hands.gestures import GestureReader
from ...models.hands.handover import Handover
from ...models.hands.inputs import Hand
from ...models.hands.skeleton import Skeleton
from ...models.view import HandShape, HandView
from .controllers import Controllers
from .hand_tracking import JointLocator
from .lifecycle import Lifecycle
from .room import Room
from .runtime import Runtime

BARE = "bare hand"
_UNSEEN = {Side.LEFT: (-0.25, 0.1, 0.9), Side.RIGHT: (0.25, 0.1, 0.9)}  # by the hips


class WearersHands:
    """A hand that is asleep, hidden or out of focus keeps its last real pose and buttons, and is
    marked untracked. `skeletons` has each bare hand's joints, in its own grip frame. `gripless`
    are those that are tracked by something with neither joints nor a grip button."""

    def __init__(self, runtime: Runtime, session: Lifecycle, room: Room, waveforms: bool) -> None:
        self._room = room
        self._controllers = Controllers(runtime, session, room, waveforms)
        self._joints = JointLocator(runtime, session.handle)
        self._gestures = {side: GestureReader(side) for side in Side}
        self._handovers = {side: Handover(Pose(_UNSEEN[side])) for side in Side}
        self._holds = dict.fromkeys(Side, HandShape.OPEN)
        self.skeletons: dict[Side, Skeleton] = {}
        self.gripless: set[Side] = set()
        self.focused = False

    def __getitem__(self, side: Side) -> Hand:
        return self._handovers[side].hand

    def kind(self, side: Side) -> str | None:
        """`BARE`, or the kind of controller that the runtime has bound to the hand."""
        return BARE if side in self.skeletons else self._controllers.profiles[side]

    def read(self, time: int) -> None:
        """Updates the hands for a display time, and whether the input is ours: `focused`."""
        if not self._controllers.sync():
            self.lose()
            return
        self.focused = True
        self.gripless.clear()
        for side in Side:
            self._read_hand(side, time)

    def lose(self) -> None:
        self.focused = False
        for handover in self._handovers.values():
            handover.lose()

    def note_holds(self, hands: Mapping[Side, HandView]) -> None:
        for side, hand in hands.items():
            self._holds[side] = hand.shape if hand.holding else HandShape.OPEN

    def pulse(self, side: Side, profile: HapticProfile) -> None:
        """A bare hand's controller is lying somewhere, and would only rattle."""
        if side not in self.skeletons:
            self._controllers.pulse(side, profile)

    def _read_hand(self, side: Side, time: int) -> None:
        handover, hold, time_s = self._handovers[side], self._holds[side], time * 1e-9
        controller = self._controllers.read(side, time)
        # Some runtimes make joints up for a hand on a controller, so a controller in use wins.
        in_use = controller.is_real and (controller.hand or (controller.grab or 0.0) > 0.5)
        joints = None if in_use else self._joints.locate(side, self._room.space, time)
        if joints:
            hand = self._gestures[side].read(joints, time_s, hold is not HandShape.OPEN)
            from_space = hand.pose.inverse()
            self.skeletons[side] = tuple(from_space @ joint for joint in joints)
            pose = self._room.anchor.space_in_world @ hand.pose
            handover.update(BARE, Hand(pose, hand.grab, hand.pinch), hold, time_s)
        elif controller.hand and (controller.is_real or side not in self.skeletons):
            if self.skeletons.pop(side, None):
                self._gestures[side] = GestureReader(side)
            if controller.grab is None:
                self.gripless.add(side)
            source = self._controllers.profiles[side], controller.grab is None
            handover.update(source, controller.hand, hold, time_s)
        else:  # which includes a hidden bare hand that is still passed off as a controller
            handover.lose()
