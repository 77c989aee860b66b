"""A tool in the sandbox: its body, its grips, its controls, and the fastener that it is on."""

import math
from collections.abc import Iterator

from ...models.enums import Mechanism
from ...models.events import GaugeFitted, LugComplete, LugDisengaged, LugEngaged
from ...models.geometry.pose import Pose
from ...models.scene import AttachmentKind
from ...models.scene.parts import SQUARE
from ...models.state import ToolState
from ...models.view import Light
from ..assembly.attachment import LiveAttachment, chain_end, chain_names, chain_of
from ..assembly.part import BEYOND_REACH
from ..assembly.place import LivePlace
from ..engine.world import FINE, SolverWork
from ..hands.handling import Handling
from ..hands.live_hand import LiveHand, Offer
from .body import ToolBody
from .collar import CollarTwist
from .control import Control
from .engagement import Engagement
from .grips import ToolGrips
from .lug_search import LugSearch
from .seated_grip import Arms
from .switches import Dial, HammerMotor, Selector, TriggerDocking

AUTO_SOCKET_DISTANCE = 0.15
LEVERED_OFF = "The handle met the work and lifted the tool off. Point it another way."
CONTROLS: dict[Mechanism, type[Control]] = {
    Mechanism.SELECTOR: Selector,
    Mechanism.COLLAR: CollarTwist,
    Mechanism.TRIGGER: TriggerDocking,
    Mechanism.HAMMER: HammerMotor,
    Mechanism.DIAL: Dial,
}


class LiveTool:
    """One that is neither held nor seated does no work in a frame."""

    def __init__(self, body: ToolBody, handling: Handling, arms: Arms) -> None:
        self._assembly, self._tray = handling.assembly, handling.tray
        self._handling, self._arms = handling, arms
        self.name, self.body = body.name, body
        self.grips = ToolGrips(body)
        self.engagement: Engagement | None = None
        self.over_rotation = 0.0
        self._searches = [LugSearch(body, port, self._assembly.places) for port in body.ports]
        self._seated_by = self._searches[0]
        self._controls = [
            kind(self) for each, kind in CONTROLS.items() if each in body.part.mechanisms
        ]
        self._in_use = False
        self.state = self.body.kept_while_asleep(self._read_state)
        self.phantom = self.body.kept_while_asleep(self._find_open_mount)
        self.body.refresh()
        self._tray.give_chain(body, body.config.attachment_chain)

    @property
    def lights(self) -> dict[str, Light]:
        return {s.docking.near: s.light for s in self._searches if s.docking.near and s.light}

    @property
    def solver_work(self) -> SolverWork | None:
        """What it needs of the solver on a fastener. As it eases on, any sag would be kept."""
        if self.engagement is None:
            return None
        return self.engagement.path.solver_work if self.engagement.path else FINE

    @property
    def angle_gauges(self) -> list[LiveAttachment]:
        return [
            each for each in chain_of(self.body) if each.part.kind is AttachmentKind.ANGLE_GAUGE
        ]

    @property
    def turned(self) -> float:
        """How far it has turned its fastener clockwise, since it went on."""
        return (
            self.engagement.place.spin - self.engagement.spin_at_start if self.engagement else 0.0
        )

    def sites(self) -> dict[str, Pose]:
        body, head = self.body, self.body.pose
        sites = {
            "primary_grip": body.handle @ body.shape.primary_grip,
            "secondary_grip": head @ body.shape.secondary_grip,
        }
        for control in self._controls:
            sites |= {name: head @ Pose(at) for name, (at, _) in control.switches().items()}
        sites |= {port.name.partition(".")[2]: port.pose for port in body.ports}
        return sites | {"drive": chain_end(body.ports[0]).pose}

    def offers(self, hand: LiveHand) -> Iterator[Offer]:
        if math.dist(hand.pose.position, self.body.pose.position) < self.body.reach + BEYOND_REACH:
            yield from self.grips.offers(hand)
            for control in self._controls:
                yield from control.offers(hand)

    def begin_frame(self, head: Pose | None) -> None:
        was_in_use, self._in_use = self._in_use, bool(self.grips.placing or self.engagement)
        if not (was_in_use or self._in_use):
            return
        if self.engagement and self.engagement.pulled_off():
            self.disengage()
        elif self.engagement and self.engagement.levered_off():
            self.body.context.explain(LEVERED_OFF)
            self.disengage()
        elif self.engagement and self.engagement.turns and self.engagement.place.fastener.is_free:
            self._take_fastener_away(self.engagement.place)
        carry = self.body.carry
        if not self.engagement and not (self.grips.placing and carry):
            self._stop_searching()
        elif not self.engagement and carry and not carry.easing:
            self._search()
        for control in self._controls:
            control.update(head)
        if self.engagement:
            self.engagement.begin_frame()
        else:
            self.grips.carry()

    def end_frame(self) -> None:
        if engagement := self.engagement:
            engagement.end_frame()
            self.over_rotation = engagement.path.over_rotation if engagement.path else 0.0

    def reverse(self) -> None:
        if self.engagement:
            self.engagement.reverse()
        else:
            self.body.refresh()

    def put_on_or_take_off(self) -> None:
        if self.engagement:
            self.disengage()
            return
        for search in self._searches:
            search.docking.barred = None
            search.update(self.grips.feeling, self._handling.spins)
            if search.docking.candidate:
                self._engage(search, self._assembly.places[search.docking.candidate])
                return

    def disengage(self) -> None:
        engagement, report = self.engagement, self.body.report
        if engagement is None:
            return
        place, path, hand = engagement.place, engagement.path, self.grips.feeling
        if not engagement.turns:
            report(GaugeFitted, place.name, False, self._reading, hand)
        engagement.leave()
        self.engagement = None
        self._seated_by.docking.barred = place.name
        if engagement.turns:
            torque = place.fastener.torque
            report(LugDisengaged, place.name, torque)
            if path and path.breaks:
                degrees = math.degrees(path.over_rotation)
                report(LugComplete, place.name, torque, degrees)
            self._assembly.bed_in(place)

    def reset(self) -> None:
        for control in self._controls:
            control.reset()
        self._tray.give_chain(self.body, self.body.config.attachment_chain)
        self.body.invalidate_pose()
        self.over_rotation = 0.0

    @property
    def _reading(self) -> float:
        return self.state().reading_mm or 0.0

    def _take_fastener_away(self, place: LivePlace) -> None:
        """A socket takes it along. A jaw has nothing to hold it by, and leaves it where it is."""
        socket = chain_end(self._seated_by.port).owner
        if isinstance(socket, LiveAttachment) and socket.part.kind is AttachmentKind.SOCKET:
            self.disengage()
            self._tray.catch_fastener(place, socket)

    def _read_state(self) -> ToolState:
        engagement = self.engagement
        return ToolState(
            self.grips.feeling,
            chain_names(self.body),
            engagement.place.name if engagement else None,
            engagement.load if engagement else 0.0,
            engagement.path.grip_torque if engagement and engagement.path else 0.0,
            angle_gauge_deg=math.degrees(self.turned) if self.angle_gauges else None,
            **{name: value for each in self._controls for name, value in each.state().items()},
        )

    def _find_open_mount(self) -> Pose | None:
        end = chain_end(self.body.ports[0])
        return end.pose if end.port.kind == SQUARE else None

    def _stop_searching(self) -> None:
        for search in self._searches:
            search.stop()

    def _search(self) -> None:
        for search in self._searches:
            place = self._assembly.places.get(search.docking.near or "")
            if self.body.config.auto_socket and place and not place.socket:
                drive = chain_end(search.port).pose.position
                if math.dist(drive, place.mount_point.position) < AUTO_SOCKET_DISTANCE:
                    size, held = place.place.head.across_flats, self._handling.holds
                    self._tray.fit_right_socket(self.body, size, held)
            if found := search.update(self.grips.feeling, self._handling.spins):
                self._engage(search, found)
                return

    def _engage(self, search: LugSearch, place: LivePlace) -> None:
        body, hand = self.body, self.grips.feeling
        end = chain_end(search.port)
        if end.port.kind == SQUARE:  # into a socket that was left on the nut
            self._tray.mount(self._tray.lift_socket(place, hand), end, hand)
        self._handling.stop_spin(place.name)
        self._stop_searching()
        self._seated_by = search
        self.engagement = Engagement(self._arms, self.grips, chain_end(search.port), place)
        self.engagement.pulled_off()  # notes the hand's depth
        for control in self._controls:
            control.seat()
        if not self.engagement.turns:
            body.report(GaugeFitted, place.name, True, self._reading, hand)
            return
        has_setting = body.part.has_collar or body.part is body.context.scene.main_tool
        fields = (body.setting if has_setting else 0.0, body.direction, chain_names(body), hand)
        body.report(LugEngaged, place.name, place.fastener.torque, *fields)
