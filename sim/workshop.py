"""Everything in the world, and the order in which a frame brings it up to date."""

from ..models.enums import Side
from ..models.events import OilChanged, ToggleFlipped, WheelReset
from ..models.geometry.pose import Pose
from ..urdf.fitting import room_urdf
from .assembly.assembly import Assembly
from .assembly.part import LivePart
from .assembly.tray import Tray
from .context import Context
from .controls.panel import Panel
from .controls.stick import Stick
from .engine import Body, Solid
from .engine.world import USUAL
from .hands.handling import Handling
from .hands.live_hand import LiveHand, Offer, Takeable, Taking
from .tools.body import ToolBody
from .tools.seated_grip import Arms
from .tools.tool import LiveTool

REACH_CHECK_INTERVAL = 0.2


class Workshop:
    """The room, the work, the tools, the controls and the two hands."""

    def __init__(self, context: Context) -> None:
        self.context = context
        scene = context.scene
        for urdf in room_urdf(scene.furniture):
            Body(context.world, urdf, Pose(), fixed=True).collide(Solid.ROOM, Solid.MOVABLE)
        self.hands = {side: LiveHand(side, context.config.hands) for side in Side}
        self.assembly = assembly = Assembly(context)
        self.tray = tray = Tray(context, assembly)
        self.handling = Handling(context, assembly, tray)
        # The order of the bodies is the order of the solver's rows, which moves the last digit.
        bodies = {name: ToolBody(context, tool) for name, tool in scene.tools.items()}
        tray.tools.update(bodies)
        arms = Arms(context.world, scene)
        self.tools = {name: LiveTool(body, self.handling, arms) for name, body in bodies.items()}
        self.panel = Panel(context)
        self.stick = Stick(context, assembly) if scene.has_stick else None
        self._takeables: list[Takeable] = [*self.tools.values(), self.handling, self.panel]
        self._takeables += [self.stick] if self.stick else []
        self._takings = [Taking(hand, self.in_reach) for hand in self.hands.values()]
        self._since_reach_check = 0.0

    @property
    def parts(self) -> dict[str, LivePart]:
        """All but the tools."""
        return {**self.tray.attachments, **self.assembly.parts, **self.tray.fasteners}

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
        # tries again, since the other may just have put a tool's head on offer.
        elapsed = self.context.elapsed
        took = [taking.update(elapsed) for taking in self._takings]
        if took[1] and not took[0]:
            self._takings[0].update(elapsed)
        for tool in self.tools.values():
            if tool.grips.placing:
                tool.grips.drop_released()
        self.panel.update(head, self.hands.values())
        self._obey_panel()
        if self.stick:
            self.stick.update()
        self.assembly.begin_frame()
        self.tray.begin_frame()
        self.handling.begin_frame()
        for tool in self.tools.values():
            tool.begin_frame(head)
        self._recover()
        needs = [work for tool in self.tools.values() if (work := tool.solver_work)]
        if not 0 < len(needs) == len(self.context.movers):  # something else is moving, or nothing
            needs.append(USUAL)
        self.context.world.set_work(max(needs))

    def end_frame(self) -> None:
        """Reads back what the physics did."""
        self.handling.end_frame()
        for tool in self.tools.values():
            tool.end_frame()
        self.assembly.end_frame()
        self._wake_what_is_pushed()
        for hand in self.hands.values():
            hand.stop_at(self.context.world)

    def _wake_what_is_pushed(self) -> None:
        """A sleeping thing's pose is kept, so it must hear when something awake has touched it."""
        context = self.context
        context.disturbed = {body: it for body, it in context.disturbed.items() if it.is_moving}
        for part in list(context.disturbed.values()):
            for body in part.body.touching():
                if other := context.movables.get(body):
                    other.wake_if_moved()

    def _obey_panel(self) -> None:
        for event in self.context.events[:]:
            if isinstance(event, OilChanged):
                for place in self.assembly.places.values():
                    place.fastener.set_oil(event.oil)
            elif isinstance(event, ToggleFlipped) and event.toggle == "reset":
                loses_work = self.assembly.worked_on
                if self.panel.confirms_reset(loses_work):
                    self._reset()
            elif isinstance(event, ToggleFlipped) and event.toggle == "test":
                for joint in self.assembly.joints:
                    joint.test()

    def _reset(self) -> None:
        for tool in self.tools.values():
            tool.disengage()
        self.handling.clear()
        self.tray.clear()
        self.assembly.reset(self.panel.oil)
        self.tray.lay_out()
        for tool in self.tools.values():
            tool.reset()
        self.context.report(WheelReset)

    def _recover(self) -> None:
        """What has fallen out of reach flies home."""
        self._since_reach_check += self.context.elapsed
        if self._since_reach_check > REACH_CHECK_INTERVAL:
            for part in (*self.tray.tools.values(), *self.parts.values()):
                part.look_over(self._since_reach_check)
            self._since_reach_check = 0.0
        for flight in self.context.flights[:]:
            flight()
