"""Building the chain of attachments on a tool, with the other hand."""

import math
from collections.abc import Sequence

from ....models import events
from ....models.geometry.pose import ORIGIN, Pose, Z, unit
from ....models.scene import AttachmentKind, same_size
from ...assembly.docking import TOWARD_THE_TOOL, nearest_position
from ..paths import lined_up
from ..synthetic_hands import Frames
from .carrying import LIFT, CarryingSkills
from .reaching import STAND_OFF

BACK_PAST_THE_DRIVE = math.cos(math.radians(125))


class MountingSkills(CarryingSkills):
    """Puts sockets, extensions, sticks and the like on the held tool, and takes them off."""

    def fit_socket(self, socket: str | None = None, place: str | None = None) -> Frames:
        """Ends the chain in this socket: by default, one that fits `place`, or the first place."""
        parts, chain = self.box.scene.attachments, list(self.tool_state.attachment_chain)
        if chain and parts[chain[-1]].across_flats:
            chain.pop()
        drive = parts[chain[-1]].output_drive if chain else self._config.drive
        yield from self.build_chain([*chain, socket or self.socket_for(place, drive)])

    def socket_for(self, place: str | None, drive: float | None = None) -> str:
        """What is on the tool, if it fits; or the tool's own socket; or one that lies free."""
        scene, state = self.box.scene, self.box.state
        size = (scene.places[place] if place else scene.first_place).head.across_flats
        chain, mounted = self.tool_state.attachment_chain, set(state.ports.values())
        fitting = [
            name
            for name, part in scene.attachments.items()
            if same_size(part.across_flats, size)
            and same_size(part.input_drive, drive or self._config.drive)
            and (part.kind is AttachmentKind.SOCKET or name in chain)
        ]
        if not fitting:
            raise self._stuck(f"find a socket for {place or scene.first_place.name}")
        return min(fitting, key=lambda n: (n not in chain, n in mounted, not n.endswith(self.tool)))

    def build_chain(self, wanted: Sequence[str]) -> Frames:
        """Makes this the chain. Parts come off one at a time, and each goes back to its place."""
        chain = list(self.tool_state.attachment_chain)
        while chain != list(wanted[: len(chain)]):
            yield from self.unmount(chain.pop())
        for name in wanted[len(chain) :]:
            yield from self.mount(name)

    def mount(self, part: str, quarter_turns: int = 0) -> Frames:
        """Puts a part from the bench on the end of the chain. A crowfoot goes on in line with the
        handle, or this far round from it."""

        def at_its_angle(_: Pose, drive: Pose) -> Pose:
            wanted = self._tool_pose().turned(quarter_turns * math.pi / 2)
            return drive.turned(nearest_position(drive, wanted, 4))

        side, kind = self.hand.other, self.box.scene.attachments[part].kind
        seated = at_its_angle if kind is AttachmentKind.CROWFOOT else lined_up
        yield from self._pinch_part(part)
        yield from self.body.shift(side, Z, LIFT)
        mounted = self.body.expects(events.AttachmentAdded)
        sites = (f"{part}.input_mount", f"{self.tool}.drive")
        held, drive = map(self.box.site, sites)
        yield from self._go_round(side, sites[0], lined_up(held, drive).advanced(STAND_OFF))
        yield from self._push_home(side, *sites, TOWARD_THE_TOOL, mounted, seated)
        yield from self.rest(side)

    def unmount(self, part: str) -> Frames:
        """Pulls a part off, with everything beyond it, and lays it on the bench."""
        side = self.hand.other
        yield from self._pinch_part(part)
        yield from self.body.shift(side, self._site("drive").z_axis, 0.08)
        home = self.box.scene.homes[part]
        if unit(self._site("drive").locate(home.position))[2] < BACK_PAST_THE_DRIVE:
            yield from self.body.shift(side, Z, LIFT)  # or it would go on again in passing
        yield from self._lay_down(side, part, LIFT, [ORIGIN])
        yield from self.rest(side)

    def _pinch_part(self, part: str) -> Frames:
        side = self.hand.other
        yield from self.hold_in_front()
        yield from self._pinch(side, f"{part}.grip", lambda: self.holding(side) == part)
