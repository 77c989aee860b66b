"""The trigger and the stick, which stay over for as long as a key is held."""

from ...models.geometry.pose import Pose, Vec, add, clamp
from ...sim import Operator
from ...sim.operator.skills.panel import HARD_OVER

SHORTEST_PRESS = 0.15  # s, so that a tap within one picture still does something
STICK_SPEED = 0.6  # m/s, of the hand


class HeldKey:
    """A key that counts as down for a moment after even the shortest tap."""

    def __init__(self) -> None:
        self._down, self._owed = False, 0.0

    def press(self) -> None:
        self._down, self._owed = True, SHORTEST_PRESS

    def release(self) -> None:
        self._down = False

    def forget_tap(self) -> None:
        self._owed = 0.0

    def is_down(self, period: float) -> bool:
        """Call once a frame."""
        self._owed -= period
        return self._down or self._owed > 0.0


class TriggerFinger:
    """Closes the trigger of the hand that holds the tool, while `key` is down."""

    def __init__(self, operator: Operator) -> None:
        self._body, self._hand = operator.body, operator.hand
        self.key, self._closed = HeldKey(), False

    def move(self) -> None:
        self._closed = self.key.is_down(self._body.period)
        self._body.press_at_once(self._hand, grab=1.0, pinch=float(self._closed))

    def let_go(self) -> None:
        if self._closed:
            self._closed = False
            self._body.press_at_once(self._hand, grab=1.0)


class StickHand:
    """Leans the stick. `keys` has one key for each way that the knob can go, in the room."""

    RAISE, LOWER = (0.0, -1.0, 0.0), (0.0, 1.0, 0.0)
    LEFT, RIGHT = (-1.0, 0.0, 0.0), (1.0, 0.0, 0.0)

    def __init__(self, operator: Operator) -> None:
        self._body, self._hand = operator.body, operator.hand.other
        self.keys = {way: HeldKey() for way in (self.RAISE, self.LOWER, self.LEFT, self.RIGHT)}
        self._middle: Vec | None = None

    def forget(self) -> None:
        self._middle = None

    def move(self) -> None:
        """Call once a frame, while the stick is held."""
        pose, period = self._body.hands[self._hand].pose, self._body.period
        goal = self._middle = self._middle or pose.position
        for way, key in self.keys.items():
            if key.is_down(period):
                goal = add(goal, way, HARD_OVER)
        most = STICK_SPEED * period
        x, y, z = (
            now + clamp(wanted - now, -most, most)
            for now, wanted in zip(pose.position, goal, strict=True)
        )
        self._body.put(self._hand, Pose((x, y, z), pose.orientation))
