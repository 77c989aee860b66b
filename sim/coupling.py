"""The constraints that join the wrench to a nut."""

from ..models.geometry.pose import Pose
from ..urdf.fitting import CROSS_INERTIA, SPIN_INERTIA
from .attachments import chain_of
from .docking import twist_from
from .engine import BASE, Constraint
from .lugs import Lug
from .wrench import Wrench

INERTIA_PER_TORQUE = 1e-4  # kg·m² for each N·m of resistance


class Coupling:
    """Welds the socket to the nut. A second weld, from the anvil, keeps a long chain straight."""

    def __init__(self, wrench: Wrench, lug: Lug) -> None:
        self._wrench, self._lug = wrench, lug
        self._chain = chain_of(wrench)
        socket = self._chain[-1]
        length = sum(item.part.length for item in self._chain)
        nut = lug.nut_pose
        middle = Pose((0.0, 0.0, -socket.part.length / 2))
        self._frames = (
            middle.turned(twist_from(nut, socket.body.pose)),
            Pose((0.0, 0.0, -length)).turned(twist_from(nut, wrench.tool_mount)),
        )
        self.standoff = lug.fastener.standoff
        ends = ((socket.body, BASE, Pose()), (wrench.body, wrench.anvil.link, Pose()))
        self._welds = [
            Constraint(end, (lug.body, lug.thread.link, frame.advanced(-self.standoff)))
            for end, frame in zip(ends, self._frames, strict=True)
        ]
        self._inertia = SPIN_INERTIA

    def follow_thread(self) -> bool:
        """Moves the welds along with the nut's travel. Returns whether they moved."""
        if abs(self._lug.fastener.standoff - self.standoff) < 2e-5:
            return False
        self.standoff = self._lug.fastener.standoff
        for weld, frame in zip(self._welds, self._frames, strict=True):
            weld.aim(frame.advanced(-self.standoff))
        return True

    def brace_for(self, torque: float) -> None:
        """Raises the light bodies' inertia with the load, so that the solver can pass it on.

        This is a numerical device. It can't be left high, or the nut would coast in rundown.
        """
        inertia = max(SPIN_INERTIA, INERTIA_PER_TORQUE * torque)
        if not 0.8 < inertia / self._inertia < 1.25:
            self._set_inertia(inertia)

    def remove(self) -> None:
        self._set_inertia(SPIN_INERTIA)
        for weld in self._welds:
            weld.remove()

    def _set_inertia(self, inertia: float) -> None:
        self._inertia = inertia
        across = max(inertia, CROSS_INERTIA)
        links = [
            (self._lug.body, self._lug.thread.link),
            (self._wrench.body, self._wrench.anvil.link),
            *((item.body, BASE) for item in self._chain),
        ]
        for body, link in links:
            body.change(link, localInertiaDiagonal=(across, across, inertia))
        self._wrench.body.change(BASE, localInertiaDiagonal=(across, across, across))
