"""The ratchet on a seated tool. The pawl is the anvil joint's limit, moved a tooth at a time."""

from ...models.events import Ratchet
from ...models.mechanisms.ratchet import Pawl
from ..engine import FREE
from .torque_path import Stage, TorquePath

PAWL_DRAG = 0.02  # N·m, well under a loose nut's resistance


class Ratcheting(Stage):
    """Drives one way, runs free the other, and ticks at each tooth."""

    def __init__(self, path: TorquePath) -> None:
        super().__init__(path)
        assert path.tool.anvil
        self._anvil, self._pawl = path.tool.anvil, Pawl(path.tool.config.ratchet_increment)
        self._anvil_start, self._nut_start = self._anvil.position, path.place.spin
        self._anvil.run(0.0, PAWL_DRAG)
        self._set_pawl()

    def after_step(self) -> None:
        slip = self.path.sign * (self._anvil.position - self._anvil_start)
        if passed := self._pawl.slip_to(slip):
            self._set_pawl()
            self._tick(-1, passed)

    def end_frame(self) -> None:
        self._tick(
            +1, self._pawl.drive_to(self.path.sign * (self.path.place.spin - self._nut_start))
        )

    def _set_pawl(self) -> None:
        tooth = self._anvil_start + self.path.sign * self._pawl.tooth
        self._anvil.limit(*((tooth, FREE) if self.path.sign > 0 else (-FREE, tooth)))

    def _tick(self, sign: int, count: int) -> None:
        for _ in range(count):
            self.path.report(Ratchet, sign, self.path.grips.feeling)
