"""The pairs of tolerances that are tuned, and the kinds of attempt that try them."""

from ...models.compat import StrEnum
from ...models.config import Config
from ...models.errors import InputError, suggest
from ...models.geometry.docking import Tolerance

RATE_HZ = 90.0
PERIOD = 1 / RATE_HZ
NOWHERE = -1  # as the index of the place that an attempt seated on


class Pair(StrEnum):
    """Two tolerances that are tuned together: `wrench.<pair>_distance` and `_angle`."""

    MOUNT = "mount"
    ENGAGEMENT = "engagement"

    @classmethod
    def named(cls, name: str) -> "Pair":
        if name not in list(cls):
            raise InputError(f"pair {name!r}: {suggest(str(name), cls)}")
        return cls(name)

    def keys(self, distance_mm: float, angle_deg: float) -> dict[str, str]:
        return {
            f"wrench.{self}_distance": f"{distance_mm:g} mm",
            f"wrench.{self}_angle": f"{angle_deg:g}°",
        }

    def tolerance(self, config: Config) -> Tolerance:
        wrench = config.wrench
        if self is Pair.MOUNT:
            return Tolerance(wrench.mount_distance, wrench.mount_angle)
        return Tolerance(wrench.engagement_distance, wrench.engagement_angle)


class AttemptKind(StrEnum):
    """What the hand means. All but the first are accidents if anything seats."""

    DELIBERATE = "deliberate"
    PASSING = "passing"
    HOVERING = "hovering"
    CROOKED = "crooked"
    NEIGHBOUR = "neighbour"


def kinds_on(config: Config) -> list[AttemptKind]:
    return [
        kind for kind in AttemptKind if kind is not AttemptKind.NEIGHBOUR or config.wheel.lugs > 1
    ]
