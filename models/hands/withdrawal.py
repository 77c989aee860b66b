"""When a hand has pulled a socket off. Depths are along the lug's axis, into the wheel."""

from ..geometry.docking import HOME_DEPTH
from ..geometry.pose import clamp

BINDING_TORQUE = 10.0  # N·m
# A controller's user can't feel that a tool is still loaded, so a long, straight pull frees it.
BOUND_SHARE = 0.4  # of such a pull that counts
DEEPEST_HAND = 0.025  # m beyond the handle's plane that a pull is ever counted from
DEPTH_DRIFT = 0.005  # m/s at which the hand's resting depth follows it toward that plane


class Withdrawal:
    """One hand's travel back from where it rests. Depths count from the handle's plane."""

    def __init__(self, distance: float, depth: float) -> None:
        self._distance = distance - HOME_DEPTH
        self._resting = min(depth, DEEPEST_HAND)
        self._depth = depth
        self._drift = 0.0  # outward travel under load, which doesn't count

    def skip_to(self, depth: float) -> None:
        """The hand has jumped."""
        self._resting += depth - self._depth
        self._depth = depth

    def move_to(self, depth: float, swept: float, load: float, done: bool, elapsed: float) -> bool:
        """Returns whether the socket comes off. `swept` is the handle hand's travel round the lug,
        and `done` is whether the tool has clicked, after which people pull straight back."""
        outward, self._depth = self._depth - depth, depth
        if load > BINDING_TORQUE and swept > abs(outward):
            self._drift += outward
        elif load > BINDING_TORQUE and not done:
            self._drift += (1 - BOUND_SHARE) * outward
        self._drift = clamp(self._drift, 0.0, max(self._resting - depth, 0.0))
        # A hand that came in crooked is off the handle's plane, and finds it later.
        resting, step = self._resting, DEPTH_DRIFT * elapsed
        toward = clamp(depth, min(resting, 0.0), max(resting, 0.0))
        self._resting += clamp(toward - resting, -step, step)
        return resting - depth - self._drift > self._distance
