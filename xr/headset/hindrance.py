"""What leaves the hands without effect, that only the headset's back end can know."""

PATIENCE = 1.0  # s

ASLEEP = "Paused until the headset is awake and worn."
UNFOCUSED = "Paused. Close the headset's menu to carry on."
NOT_SHOWING = (
    "Paused, as the headset has stopped showing the picture. Connect it again, or end the run."
)
HEAD_LOST = "Paused, as the headset has lost its place in the room. Turn on more light."
NO_HANDS = "No hand is tracked. Pick up the controllers, or hold your hands where you can see them."
NO_GRIP = "There is no grip button. Pick up the controllers, or turn on hand tracking."


class Lasting:
    """Gives a sentence once something has been wrong for a second on end."""

    def __init__(self) -> None:
        self._since: float | None = None
        self.sentence: str | None = None

    def update(self, sentence: str | None, time_s: float) -> None:
        if sentence is None:
            self._since = self.sentence = None
            return
        self._since = time_s if self._since is None else self._since
        self.sentence = sentence if time_s - self._since >= PATIENCE else None
