"""Building the chain of attachments on a tool, with the other hand."""

from ....models import events
from ....models.catalogue.part import same_size
from ....models.geometry.pose import Pose, Z
from ..puppet import Frames
from .carrying import LIFT, CarryingSkills


class MountingSkills(CarryingSkills):
    """Puts sockets, extensions and adapters on the held tool, and takes them off."""

    def fit_socket(self, socket: str | None = None) -> Frames:
        """Ends the chain in this socket: by default, one that fits the wheel."""
        box, parts = self.box, self.box.layout.parts
        chain = [parts[name] for name in box.state.attachment_chain]
        mounted = chain.pop().name if chain and chain[-1].across_flats else None
        drive = chain[-1].output_drive if chain else box.config.wrench.drive
        socket = socket or next(
            part.name
            for part in parts.values()
            if same_size(part.across_flats, box.layout.nut.across_flats)
            and same_size(part.input_drive, drive)
        )
        if mounted and mounted != socket:
            yield from self.unmount(mounted)
        if mounted != socket:
            yield from self.mount(socket)

    def mount(self, part: str) -> Frames:
        """Puts a part from the bench on the end of the chain."""
        side = self.hand.other
        yield from self._pinch_part(part)
        yield from self.body.shift(side, Z, LIFT)
        mounted = self.body.expects(events.AttachmentAdded)
        yield from self._push_home(side, f"{part}.input_mount", f"{self.tool}.drive", -1, mounted)
        yield from self.rest(side)

    def unmount(self, part: str) -> Frames:
        """Pulls a part off, with everything beyond it, and lays it on the bench."""
        side = self.hand.other
        yield from self._pinch_part(part)
        yield from self.body.shift(side, self._site("drive").z_axis, 0.08)
        for height in (LIFT, 0.005):
            above = Pose((0.0, 0.0, height)) @ self.box.layout.homes[part]
            yield from self.body.move(side, above, f"{part}.input_mount")
        yield from self.rest(side)

    def _pinch_part(self, part: str) -> Frames:
        side = self.hand.other
        yield from self._hold_in_front()
        yield from self._pinch(side, f"{part}.grip", lambda: self.holding(side) == part)
