"""Words for whatever has left the hands without effect."""

PATIENCE = 1.0  # s
RECOVERY = 0.3  # s of working hands that end a hindrance

PAUSED = "Paused. Close the system menu, or put the headset back on."
TOO_SLOW = (
    "Frames are too slow or too uneven for the hands to work. "
    "Lower scene.render_scale, or close other programs."
)
UNTRACKED = "{} isn't tracked. Bring it into the headset's view."
JUMPING = "Tracking keeps jumping, so the hands turn nothing. Try more light, or fewer mirrors."


class Hindrance:
    """Holds a cause's words back until the hands have been hindered for a second."""

    def __init__(self) -> None:
        self._cause: str | None = None
        self._hindered_for = self._working_for = 0.0

    @property
    def words(self) -> str | None:
        return self._cause if self._hindered_for >= PATIENCE - 1e-9 else None

    def update(self, cause: str | None, elapsed: float) -> None:
        if cause:
            self._cause, self._working_for = cause, 0.0
            self._hindered_for += elapsed
            return
        self._working_for += elapsed
        if self._working_for > RECOVERY:
            self._hindered_for = 0.0
