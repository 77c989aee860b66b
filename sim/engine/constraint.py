"""Constraints between bodies."""

from ...models.geometry.pose import Pose
from .body import Body
from .library import bullet

RIGID = 1e5  # N and N·m


class Constraint:
    """Joins a frame on one link to a frame on another, or in the world.

    Frames are from each link's centre of mass. `force` caps each axis, and each torque.
    """

    def __init__(
        self,
        first: tuple[Body, int, Pose],
        second: tuple[Body | None, int, Pose],
        force: float = RIGID,
        pivots: bool = False,
    ) -> None:
        (body, link, frame), (other, other_link, other_frame) = first, second
        self._client, self.limit = body.client, force
        self._id = bullet.createConstraint(
            body.id,
            link,
            -1 if other is None else other.id,
            other_link,
            bullet.JOINT_POINT2POINT if pivots else bullet.JOINT_FIXED,
            (0.0, 0.0, 0.0),
            frame.position,
            other_frame.position,
            frame.orientation,
            other_frame.orientation,
            self._client,
        )
        self.aim(other_frame)

    def aim(self, frame: Pose) -> None:
        """Moves the second frame."""
        bullet.changeConstraint(self._id, *frame, self.limit, physicsClientId=self._client)

    @property
    def force(self) -> tuple[float, float, float]:
        """In the world, on the second body."""
        x, y, z = bullet.getConstraintState(self._id, self._client)[:3]
        return x, y, z

    def remove(self) -> None:
        bullet.removeConstraint(self._id, self._client)
