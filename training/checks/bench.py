"""The tools, the parts of the work and the lift, as their events describe them."""

from ...models import events
from ...models.enums import Holding, Motion, Side
from ...models.scene import Place, Scene, Tool
from ...models.scene.parts import WHEEL
from ..findings import Kind
from ..jobs.plan import Plan


class ToolStatus:
    """One tool's setting, direction and chain, whether it is held, and the lug that it is on.

    `kind` says what it can do. A gauge is on a lug too, though it turns nothing.
    """

    def __init__(self, kind: Tool) -> None:
        self.name, self.kind, config = kind.name, kind, kind.config
        self.setting, self.direction = config.torque_setting, config.direction
        self.chain, self.power = config.attachment_chain, config.power
        self.locked, self.adjusting = config.lock_ring, False
        self.lug: str | None = None
        self._holds: set[tuple[Side, str]] = set()

    @property
    def held(self) -> bool:
        return bool(self._holds)

    def hear(self, event: events.ToolEvent) -> None:
        match event:
            case events.WrenchGrab(hand=hand):
                self._holds.add((hand, "handle"))
            case events.WrenchRelease(hand=hand):
                self._holds.discard((hand, "handle"))
            case events.SecondaryGrip(hand=hand):
                self._holds.add((hand, "head"))
            case events.SecondaryRelease(hand=hand):
                self._holds.discard((hand, "head"))
            case events.TorqueAdjustmentBegin() | events.TorqueSettingChanged():
                self.setting, self.adjusting = event.setting_nm, True
            case events.TorqueAdjustmentEnd():
                self.setting, self.adjusting = event.setting_nm, False
            case events.DirectionChanged():
                self.direction = event.direction
            case events.CollarLocked():
                self.locked = event.locked
            case events.PowerChanged():
                self.power = event.power
            case events.AttachmentAdded() | events.AttachmentRemoved():
                self.chain = event.chain
            case events.LugEngaged():
                self.lug, self.chain, self.direction = event.lug, event.chain, event.direction
            case events.GaugeFitted():
                self.lug = event.lug if event.fitted else None
            case events.LugDisengaged():
                self.lug = None


class Toolkit(dict[str, ToolStatus]):
    """What outlasts an attempt: every tool by its name, and where the lever for `oil` stands.

    The `main` tool is there even if the bench lacks it.
    """

    def __init__(self, scene: Scene) -> None:
        tools = (*scene.tools.values(), scene.main_tool)
        super().__init__({tool.name: ToolStatus(tool) for tool in tools})
        self.main, self.oil = self[scene.main_tool.name], 0.0

    @property
    def held(self) -> list[ToolStatus]:
        """A gauge that is resting on a bolt doesn't count."""
        return [tool for tool in self.values() if tool.held and not (tool.kind.gauges and tool.lug)]

    @property
    def seated(self) -> ToolStatus | None:
        """The tool that is on a fastener to turn it. Of two, it is one that is held."""
        on = (tool for tool in self.values() if tool.lug and not tool.kind.gauges)
        return max(on, key=lambda tool: tool.held, default=None)

    @property
    def fitted_gauges(self) -> list[ToolStatus]:
        return [tool for tool in self.values() if tool.kind.gauges and tool.lug]

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.ToolEvent) and event.tool in self:
            self[event.tool].hear(event)
        elif isinstance(event, events.OilChanged):
            self.oil = event.oil


class WorkStatus:
    """`ports` says which part is on each port that has one, and which socket alone on each lug.

    `spoilt` has what is wrong with each damaged stud, wherever it is now. The lift is `rising`
    from when it leaves the ground until the stick is let go.
    """

    def __init__(self, plan: Plan) -> None:
        self._scene, components = plan.scene, plan.scene.components
        self.ports = {part.starts_on: name for name, part in components.items() if part.starts_on}
        self._at_first = dict(self.ports)
        self._moved_to = {port for task in plan.tasks for port in task.ports}
        self.spoilt: dict[str, Kind] = {}
        self.raised, self.braked = False, plan.config.lift.braked
        self.was_raised = self.rising = self._stick_pushed = False
        self.last_taken = ""

    def hear(self, event: events.Event) -> None:
        match event:
            case events.PartGrab():
                self.last_taken = event.part
            case events.PartFitted():
                self.ports[event.port] = event.part
            case events.PartRemoved():
                self.ports.pop(event.port, None)
            case events.LiftChanged():
                self.raised, self.rising = event.raised, event.raised and self._stick_pushed
                self.was_raised |= event.raised
            case events.StickMoved():
                self._stick_pushed, self.rising = event.pushed, False
            case events.BrakeChanged():
                self.braked = event.braked

    def port_of(self, part: str) -> str | None:
        return next((port for port, mate in self.ports.items() if mate == part), None)

    def lacks(self, place: Place) -> list[str]:
        """The ports that must be filled before the place can take its fastener."""
        return [port for port in place.needs if port not in self.ports]

    def is_due(self, place: Place) -> bool:
        """A place isn't, while it waits for a part that a move may bring, or that it never had."""
        lacking = self.lacks(place)
        return all(port in self._at_first and port not in self._moved_to for port in lacking)

    def spare_for(self, port: str) -> str | None:
        """A sound part that is on no port and fits this one: for choice, the one that was there."""
        kind, taken = self._scene.ports[port].kind, {*self.ports.values(), *self.spoilt}
        alike = (part for part in self._scene.components.values() if part.config.fits == kind)
        loose = (p.name for p in alike if p.hold is not Holding.FIXED and p.name not in taken)
        liked = (self.last_taken, self._at_first.get(port))
        return max(loose, key=lambda part: (part == liked[0], part == liked[1]), default=None)

    def on_the_ground(self, port: str) -> bool:
        """Whether a wheel on this port bears the car."""
        carriers = self.carriers(port.partition(".")[0])
        lifted = any(self._moves(part) is Motion.LIFT for part in carriers)
        return self._scene.ports[port].kind == WHEEL and lifted and not self.raised

    def spins_freely(self, place: Place) -> bool:
        return self.raised and not self.braked and self._moves(place.owner) is Motion.SPIN

    def carriers(self, part: str) -> list[str]:
        """The part, what it is on, what that is on, and so on."""
        port = self.port_of(part)
        return [part, *(self.carriers(port.partition(".")[0]) if port else ())]

    def _moves(self, part: str) -> Motion:
        return self._scene.components[part].moves
