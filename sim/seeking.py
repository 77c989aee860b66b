"""Bringing the socket to a lug: candidate, aligned, and pushed home."""

import math

from ..models.enums import Side
from ..models.events import LugAligned, LugCandidate, WrongSocket
from ..models.geometry.docking import LugApproach, Offset, Tolerance
from ..models.view import Light
from .attachments import Attachment, chain_end, output_mount
from .context import Context
from .docking import nearest, offset_from
from .lugs import Lug
from .wrench import Wrench

CLEAR_SHARE = 0.75  # of the pull that leaves a lug: how far the socket must go before it can return


class Seeking:
    """`lug` is the nearest lug, when one is near, and `light` is how the socket stands to it."""

    def __init__(self, context: Context, wrench: Wrench, lugs: dict[str, Lug]) -> None:
        self._context, self._wrench, self._lugs = context, wrench, lugs
        config = context.config.wrench
        self._tolerance = Tolerance(config.engagement_distance, config.engagement_angle)
        self._approach: LugApproach | None = None
        self._barred: Lug | None = None
        self.lug: str | None = None
        self.light: Light | None = None

    def stop(self, just_left: Lug | None = None) -> None:
        self.lug = self.light = self._approach = None
        self._barred = just_left or self._barred

    def update(self, hand: Side | None) -> Lug | None:
        """Returns the lug that the socket goes onto now, if any."""
        end = chain_end(self._wrench)
        drive = output_mount(end)
        clear = CLEAR_SHARE * self._context.config.wrench.disengage_distance
        if self._barred and math.dist(self._barred.mount_point.position, drive.position) > clear:
            self._barred = None
        places = {n: lug.mount_point for n, lug in self._lugs.items() if lug.workable}
        name = nearest(places, drive, self.lug)
        if name != self.lug:
            self.stop()
            self.lug = name
        if name is None or self._lugs[name] is self._barred:
            return None

        offset = offset_from(places[name], drive)
        time_s, events = self._context.time_s, self._context.events
        if not (isinstance(end, Attachment) and end.fits_wheel):
            shown = self.light is Light.WRONG
            self._approach = None
            self.light = Light.WRONG if self._wrong_is_near(offset, shown) else None
            if self.light and not shown:
                socket = end.name if isinstance(end, Attachment) and end.part.across_flats else None
                events.append(WrongSocket(time_s, name, socket, hand))
            return None

        approach = self._approach = self._approach or LugApproach(self._tolerance, offset)
        was_candidate, was_aligned = approach.candidate, approach.aligned
        carry, pose = self._wrench.carry, self._wrench.body.pose
        meant = carry.goal @ pose.inverse() @ drive if carry else drive
        engages = approach.update(offset, offset_from(places[name], meant))
        if approach.candidate and not was_candidate:
            events.append(LugCandidate(time_s, name))
        if approach.aligned and not was_aligned:
            events.append(LugAligned(time_s, name, hand))
        lit = Light.ALIGNED if approach.aligned else Light.CANDIDATE
        self.light = lit if approach.candidate else None
        return self._lugs[name] if engages else None

    def _wrong_is_near(self, offset: Offset, shown: bool) -> bool:
        """What doesn't fit stops on top of the nut, so it must show by then, however tight the
        tolerance."""
        nut = self._context.layout.nut
        reach = max(self._context.config.wrench.engagement_distance, nut.hex_height + 0.012)
        return bool(Tolerance(reach, self._tolerance.angle).candidate(offset, shown))
