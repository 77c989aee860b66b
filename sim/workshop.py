"""Everything in the world, and the order in which a frame brings it up to date."""

import math

from ..models.enums import Side
from ..models.events import OilChanged, ToggleFlipped, WheelReset
from ..models.geometry.pose import Pose
from ..urdf import fitting
from .adjusting import Adjusting
from .attachments import chain_end, output_mount
from .context import Context, LiveHand, Offer, Takeable
from .drive import Drive
from .engagement import Engagement
from .engine import Body, Solid
from .fingers import Fingers
from .grips import Grips
from .items import Item
from .lugs import Lug
from .mounting import Mounting
from .panel import Panel
from .seeking import Seeking
from .swing import swing_body
from .taking import Taking
from .wrench import Wrench

AUTO_SOCKET_DISTANCE = 0.15
REACH_CHECK_INTERVAL = 0.2


class Workshop:
    def __init__(self, context: Context) -> None:
        self.context = context
        layout = context.layout
        for urdf, pose, solid in (
            (fitting.floor_urdf(), Pose(), Solid.ROOM),
            (fitting.bench_urdf(), Pose(), Solid.ROOM),
            (fitting.wheel_urdf(layout), layout.wheel, Solid.ROOM),
            (fitting.studs_urdf(layout), layout.wheel, Solid.STUDS),
        ):
            Body(context.world, urdf, pose, fixed=True).collide(solid, Solid.LOOSE)
        self.hands = {side: LiveHand(side, context.config.hands) for side in Side}
        self.lugs = {name: Lug(context, name) for name in layout.seats}
        self.wrench = Wrench(context)
        self.wrench.refresh()
        self.grips = Grips(context, self.wrench)
        self.mounting = Mounting(context, self.wrench)
        self.fingers = Fingers(context, self.lugs)
        self.seeking = Seeking(context, self.wrench, self.lugs)
        self.panel = Panel(context)
        self.engagement: Engagement | None = None
        self.over_rotation = 0.0
        self._adjusting = Adjusting(context, self.wrench, self.grips)
        self._arm = swing_body(context, self.wrench)
        self._takeables: list[Takeable] = [
            self.grips,
            self.wrench,
            self.mounting,
            self.fingers,
            self.panel,
        ]
        self._takings = [Taking(hand, self.in_reach) for hand in self.hands.values()]
        self._since_reach_check = 0.0
        self._returning: list[Item] = []

    @property
    def drive(self) -> Drive | None:
        """The turning of a nut, once the socket has eased onto one."""
        return self.engagement.drive if self.engagement else None

    def in_reach(self, hand: LiveHand) -> list[Offer]:
        """What a free hand could take, nearest first."""
        limits = self.context.config.hands
        offers = [
            offer
            for takeable in self._takeables
            for offer in takeable.offers(hand)
            if offer.distance
            < (limits.grab_reach if offer.button is hand.grab else limits.pinch_reach)
        ]
        return sorted(offers, key=lambda offer: offer.distance)

    def begin_frame(self, head: Pose | None) -> None:
        """Turns the hands' input into constraint targets."""
        # Taking comes before any release, so that a swap never drops. A hand that found nothing
        # tries again, since the other may just have put the head on offer.
        elapsed = self.context.elapsed
        took = [taking.update(elapsed) for taking in self._takings]
        if took[1] and not took[0]:
            self._takings[0].update(elapsed)
        self.grips.drop_released()
        self.panel.update(head, self.hands.values())
        self._obey_panel()
        self.mounting.update(any(hand.jumped and hand.holding for hand in self.hands.values()))
        self.fingers.begin_frame()
        self._move_wrench(head)
        self._recover()

    def end_frame(self) -> None:
        """Reads back what the physics did."""
        self.fingers.end_frame()
        if self.engagement:
            self.engagement.end_frame()
            self.over_rotation = self.drive.over_rotation if self.drive else 0.0

    def _move_wrench(self, head: Pose | None) -> None:
        if self.engagement and self.engagement.pulled_off():
            self._disengage()
        carry = self.wrench.carry
        if not self.engagement and not (self.grips.placing and carry):
            self.seeking.stop()
        elif not self.engagement and carry and not carry.easing:
            self._seek()
        self._adjusting.update(bool(self.engagement or self.seeking.light), head)
        if self.engagement:
            self.engagement.begin_frame()
        else:
            self.grips.carry()

    def _seek(self) -> None:
        if self.context.config.wrench.auto_socket and self.seeking.lug:
            drive = output_mount(chain_end(self.wrench)).position
            lug = self.lugs[self.seeking.lug]
            if math.dist(drive, lug.mount_point.position) < AUTO_SOCKET_DISTANCE:
                self.mounting.fit_right_socket()
                self._note_returning()
        if found := self.seeking.update(self.grips.feeling):
            self._adjusting.stop()
            self.seeking.stop()
            self.engagement = Engagement(self.context, self._arm, self.wrench, self.grips, found)
            self.engagement.pulled_off()  # notes the hand's depth

    def _disengage(self) -> None:
        if self.engagement:
            self.engagement.leave()
            self.seeking.stop(just_left=self.engagement.lug)
            self.engagement = None

    def _obey_panel(self) -> None:
        for event in self.context.events[:]:
            if isinstance(event, OilChanged):
                for lug in self.lugs.values():
                    lug.fastener.set_oil(event.oil)
            elif isinstance(event, ToggleFlipped) and event.toggle == "reset":
                loses_work = any(lug.worked_on for lug in self.lugs.values())
                if self.panel.confirms_reset(loses_work):
                    self._reset()

    def _reset(self) -> None:
        self._disengage()
        self._adjusting.stop()
        self.fingers.clear()
        for lug in self.lugs.values():
            lug.renew(self.panel.oil)
        self.fingers.lay_out()
        self.wrench.reset()
        self.mounting.reset()
        self._note_returning()
        self.over_rotation = 0.0
        self.context.events.append(WheelReset(self.context.time_s))

    def _items(self) -> list[Item]:
        return [self.wrench, *self.mounting.parts.values(), *self.fingers.loose.values()]

    def _note_returning(self) -> None:
        self._returning = [item for item in self._items() if item.returning]

    def _recover(self) -> None:
        self._since_reach_check += self.context.elapsed
        if self._since_reach_check > REACH_CHECK_INTERVAL:
            for item in self._items():
                item.check_reach(self._since_reach_check)
            self._since_reach_check = 0.0
            self._note_returning()
        for item in self._returning:
            if item.returning:
                item.fly_home()
