"""Bringing one working end of a tool to a fastener, and what is lit and said on the way."""

from collections.abc import Container

from ...models.enums import Side
from ...models.events import LugAligned, LugCandidate, WrongSocket
from ...models.geometry.docking import Tolerance
from ...models.geometry.pose import Pose
from ...models.scene.parts import BOLT_ENDS, HEX, Port, same_size
from ...models.view import Light
from ..assembly.attachment import LiveAttachment, chain_end
from ..assembly.docking import Docking
from ..assembly.part import LivePort
from ..assembly.place import LivePlace
from .body import ToolBody

CLEAR_SHARE = 0.75  # of the pull that leaves a lug: how far the socket must go before it can return


class LugSearch:
    """`light` is how the end of the chain that begins at `port` stands to the nearest place."""

    def __init__(self, tool: ToolBody, port: LivePort, places: dict[str, LivePlace]) -> None:
        self._tool, self.port, self._places = tool, port, places
        self._tolerance = tool.context.scene.engaging
        clearing = CLEAR_SHARE * tool.context.scene.disengage_distance
        self.docking = Docking(port.port, self._tolerance, clearing, pushed=True)
        self.light: Light | None = None

    def stop(self) -> None:
        self.docking.forget()
        self.light = None

    def update(self, hand: Side | None, spinning: Container[str]) -> LivePlace | None:
        """Returns the place that the tool goes onto now, if any."""
        tool, docking, end = self._tool, self.docking, chain_end(self.port)
        targets, misfits = {}, []
        for place in self._places.values():
            if _is_open(end.port, place, place.name in spinning):
                targets[place.name] = _target(end.port, place)
                if not _fits(end.port, place):
                    misfits.append(place.name)
        pose = end.pose
        meant = tool.carry.goal @ tool.pose.inverse() @ pose if tool.carry else pose
        was_near, was_candidate, was_aligned = docking.near, docking.candidate, docking.aligned
        found = docking.update(targets, pose, meant=meant, misfits=misfits)
        name = docking.near
        if name != was_near:
            self.light, was_aligned = None, False
        if name and name in misfits:
            self._show_misfit(self._places[name], end, hand)
            return None
        if name and docking.candidate not in (None, was_candidate):
            tool.report(LugCandidate, name)
        if name and docking.aligned and not was_aligned:
            tool.report(LugAligned, name, hand)
        lit = Light.ALIGNED if docking.aligned else Light.CANDIDATE
        self.light = lit if docking.candidate else None
        return self._places[found] if found else None

    def _show_misfit(self, place: LivePlace, end: LivePort, hand: Side | None) -> None:
        """What doesn't fit stops on top of the nut, so it must show by then, however tight the
        tolerance."""
        offset, shown = self.docking.offset, self.light is Light.WRONG
        reach = max(float(self._tolerance.distance), place.place.head.hex_height + 0.012)
        near = offset and Tolerance(reach, self._tolerance.angle).candidate(offset, shown)
        self.light = Light.WRONG if near else None
        if near and not shown:
            owner = end.owner
            socket = owner.name if isinstance(owner, LiveAttachment) and owner.is_socket else None
            self._tool.report(WrongSocket, place.name, socket, hand)


def _is_open(end: Port, place: LivePlace, spinning: bool) -> bool:
    if end.kind == BOLT_ENDS:
        return not place.gauged and place.fastener.is_on
    return place.workable or spinning


def _target(end: Port, place: LivePlace) -> Pose:
    return place.socket.pose if place.socket and end.kind != BOLT_ENDS else place.mount_point


def _fits(end: Port, place: LivePlace) -> bool:
    if end.kind == BOLT_ENDS:
        return True
    if place.socket:
        return place.socket.part.inlet is not None and end.fits(place.socket.part.inlet)
    return end.kind == HEX and same_size(end.size, place.place.head.across_flats)
