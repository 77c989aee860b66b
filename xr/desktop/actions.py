"""What the hands do about each click. An action is a generator of frames."""

import math
from collections.abc import Callable

from ...models.enums import Phase, Side
from ...models.geometry.pose import Pose, Vec, X, about, clamp
from ...models.scene import AttachmentKind, Tool, same_size, size_label
from ...models.scene.attachments import check_chain
from ...models.scene.parts import SQUARE
from ...models.units import DEGREE
from ...sim.operator import Frames, Operator
from ...sim.operator.synthetic_hands import RESTING
from . import things
from .keyed_hands import SwingingHand
from .targets import Target, TargetKind

# Where a tool waits: its drive faces away, and it hides neither the lugs nor the tray.
FACING_AWAY = about(X, -math.pi / 2)
READY = {
    Side.RIGHT: Pose((-0.2, 0.22, 1.04), FACING_AWAY).turned(8 * DEGREE),
    Side.LEFT: Pose((0.16, 0.22, 1.04), FACING_AWAY).turned(172 * DEGREE),
}
GRIP_DOWN = Pose((-0.05, 0.22, 1.04), FACING_AWAY).turned(90 * DEGREE)  # a gun or a gauge
UPRIGHT = 15 * DEGREE
NEAREST_HOLD = 0.3  # of the length; much nearer the drive is the head


class RefusedError(Exception):
    """What was asked for can't be done as things stand. The message tells the user why."""


class Actions:
    """Does what a click asks, after whatever must come first, such as putting another tool down."""

    def __init__(self, operator: Operator, pulling: SwingingHand) -> None:
        self._box, self._operator, self._scene = operator.box, operator, operator.box.scene
        self._pulling, self._free_hand = pulling, operator.hand.other
        self._quarter_turns = 0  # of a crowfoot, from in line with the handle

    @property
    def tool(self) -> Tool:
        """The one in the hand, or else the last that was; to begin with, the bench's first."""
        return self._scene.tools[self._operator.tool]

    @property
    def place(self) -> str | None:
        return things.place_at_work(self._box.state)

    def of_click(self, target: Target, shift: bool, at: Vec | None) -> tuple[Frames, str]:
        """What a click on a target asks for, and the caption to show meanwhile."""
        scene, operator, name = self._scene, self._operator, target.name
        owner, _, site = name.partition(".")
        match target.kind:
            case TargetKind.TOOL if shift:
                return self._hold_at(owner, self._new_hold(owner, at)), "Taking a new hold…"
            case TargetKind.TOOL:
                caption = f"Taking the {scene.tools[owner].title}…"
                return self.hold_clear() if site else self._take(name), caption
            case TargetKind.OTHER_END:
                return self._take(owner, site), "Turning it round…"
            case TargetKind.SELECTOR:
                return self._reverse(), "Reversing it…"
            case TargetKind.SWITCH:
                caption = f"Reaching for the {things.spoken(site)}…"
                return self._with_no_part(operator.pinch_switch, name), caption
            case TargetKind.HOME:
                return self.empty_the_hand(), "Putting it down…"
            case TargetKind.ATTACHMENT:
                return self._work_attachment(name, shift), "Changing what is on the tool…"
            case TargetKind.PLACE:
                return self._work_place(name, shift), f"Working on {scene.places[name].phrase}…"
            case TargetKind.FASTENER:
                caption = f"Starting the {things.spoken(scene.loose[name])}…"
                return self._start_fastener(name), caption
            case TargetKind.PART:
                return self._take_part(name), f"Taking the {scene.components[name].title}…"
            case TargetKind.PORT:
                return self._put_part_on(name), f"Putting it on {things.port_title(scene, name)}…"
            case TargetKind.STICK if things.holds_stick(self._box.view):
                return self.rest_free_hand(), ""
            case TargetKind.STICK:
                return self._take_stick(), "Reaching for the stick…"
            case TargetKind.PANEL:
                return self._with_no_part(operator.work_panel, name), "Reaching for the panel…"

    def _take(self, name: str, end: str | None = None) -> Frames:
        """Ends with this tool in the hand. A gauge comes off the bolt that it was left on."""
        operator = self._operator
        if not (operator.has_tool and operator.tool == name):
            yield from self.empty_the_hand()
        elif end is None:
            return
        yield from operator.pick_up(name, end)
        yield from self._leave_place()

    def hold_clear(self) -> Frames:
        """Ends with the present tool in the hand, and off any fastener."""
        yield from self._take(self.tool.name)
        yield from self._leave_place()

    def _new_hold(self, tool: str, at: Vec | None) -> float:
        """How far from the drive the hand is to go. By key, it goes half way up, and back."""
        view, mark = self._box.view, self._scene.tools[tool].shape.grip_x
        if at and (pose := view.pose_of(tool)):
            return pose.locate(at)[0]
        now = things.held_at(view, tool)
        return mark if now and abs(now - mark) > things.ON_THE_MARK else mark / 2

    def _hold_at(self, name: str, distance: float) -> Frames:
        """Moves the hand along the handle, to this far from the drive."""
        yield from self._take(name)
        shape = self.tool.shape
        along = clamp(distance, NEAREST_HOLD * shape.length, shape.length) - shape.grip_x
        along_mm = 1000 * along if abs(along) > things.ON_THE_MARK else 0.0
        if self.tool.swings:
            yield from self._operator.slide_hand(along_mm)

    def _leave_place(self) -> Frames:
        if self.place:
            yield from self._operator.leave()

    def empty_the_hand(self) -> Frames:
        yield from self._put_part_on(None)
        if self._operator.has_tool:
            yield from self._operator.put_down()

    def rest_free_hand(self) -> Frames:
        return self._rest(self._free_hand)

    def stand_by(self, with_tool: bool = True) -> Frames:
        """Brings the hands back to where they wait."""
        box, operator = self._box, self._operator
        if things.held_part(self._scene, box.view) or things.holds_stick(box.view):
            return
        yield from self.rest_free_hand()
        if not operator.has_tool:
            yield from self._rest(operator.hand)
        upright = abs(self._scene.work.z_axis[2]) < math.sin(UPRIGHT)  # or else it is in the way
        if with_tool and upright and operator.has_tool and not self.place:
            chain = operator.tool_state.attachment_chain
            length = sum(self._scene.attachments[name].length for name in chain)
            ready = READY[operator.hand] if self.tool.swings else GRIP_DOWN
            ready = ready.advanced(min(length, 0.25))
            if math.dist(operator.working_end.position, ready.position) > 0.01:
                yield from operator.bring_drive(ready)

    def _reverse(self) -> Frames:
        yield from self.hold_clear()
        if direction := self._operator.tool_state.direction:
            yield from self._operator.set_direction(direction.opposite)

    def _with_no_part(self, skill: Callable[[str], Frames], site: str) -> Frames:
        yield from self._put_part_on(None)
        yield from skill(site)

    def step_power(self, steps: int) -> Frames:
        """The switch only goes up, and round from the highest power to the lowest."""
        operator, powers = self._operator, len(self.tool.config.blow_energies)
        yield from self._take(self.tool.name)
        wanted = min(max((operator.tool_state.power or 1) + steps, 1), powers)
        while operator.tool_state.power != wanted:
            before = operator.tool_state.power
            yield from operator.pinch_switch(f"{self.tool.name}.power")
            if operator.tool_state.power == before:
                raise RefusedError("The power switch is out of reach.")

    def _work_attachment(self, name: str, turn: bool) -> Frames:
        """Fits it, or takes it off. With `turn`, a crowfoot goes back on a quarter turn round."""
        operator, part = self._operator, self._scene.attachments[name]
        if not operator.has_tool and not self.tool.takes_sockets:
            able = (tool for tool in self._scene.tools.values() if tool.takes_sockets)
            yield from self._take(next(able, self.tool).name)
        if not self.tool.takes_sockets:
            raise RefusedError(f"Nothing fits on the {self.tool.title}.")
        chain = operator.tool_state.attachment_chain
        if name not in chain:
            self._quarter_turns = 0
            yield from self._fit(name)
            return
        yield from self._rebuild([each for each in chain if each != name])
        if turn and part.kind is AttachmentKind.CROWFOOT:
            self._quarter_turns += 1
            yield from operator.mount(name, self._quarter_turns % 4)

    def _rest(self, side: Side) -> Frames:
        hand = self._operator.body.hands[side]
        if hand.pose != RESTING[side] or hand.pinch or hand.grab:
            yield from self._operator.rest(side)

    def _fit(self, name: str) -> Frames:
        """A socket goes in place of the one there, and anything else under it."""
        parts, chain = self._scene.attachments, list(self._operator.tool_state.attachment_chain)
        socket = [chain.pop()] if chain and parts[chain[-1]].across_flats else []
        drive = self.tool.config.drive
        offered = parts[chain[-1]].output_drive or drive if chain else drive
        if not same_size(offered, parts[name].input_drive):
            title = things.attachment_title(parts[name], drive)
            why = f"The {title} won't go on a {size_label(offered)} drive."
            if same_size(drive, parts[name].input_drive):
                why += " Take the adapter off first."
            elif parts[name].kind is not AttachmentKind.ADAPTER:
                why += " Fit an adapter first."
            raise RefusedError(why)
        yield from self._rebuild([*chain, name, *socket])

    def _rebuild(self, wanted: list[str]) -> Frames:
        """Makes as much of this chain as fits together."""
        while not self._fits(wanted):
            wanted.pop()
        yield from self.hold_clear()
        yield from self._operator.build_chain(wanted)

    def _fits(self, chain: list[str]) -> bool:
        try:
            check_chain(tuple(chain), self._scene.attachments, self.tool.config.drive)
        except ValueError:
            return False
        return True

    def _work_place(self, place: str, fingers: bool) -> Frames:
        """Does what the place is ready for. `fingers` takes its fastener out or, if that is out
        already, its stud."""
        state, operator = self._box.state, self._operator
        nut, stud = state.lugs[place], state.ports.get(self._scene.places[place].stud or "")
        spins = operator.has_tool and self.tool.hammers
        if fingers and nut.phase is Phase.OFF and stud:
            yield from self._take_part(stud)
        elif fingers:
            yield from self._unscrew(place)
        elif nut.phase is Phase.OFF:
            yield from self._start_fastener(place=place)
        elif things.far_from_its_seat(nut) and not spins:
            yield from self._make_room()
            yield from operator.run_down(place, self._free_hand)
        else:
            yield from self._seat(place)

    def _start_fastener(self, loose: str | None = None, place: str | None = None) -> Frames:
        """Starts a fastener and runs it down. Given one of the two, the hands find the other."""
        operator = self._operator
        yield from self._make_room()
        bare = list(filter(operator.is_ready, [place] if place else self._scene.places))
        if loose:
            bare = [name for name in bare if loose in operator.loose_nuts(name)]
        if not bare:
            raise RefusedError("No bare place is ready for that one.")
        if not operator.loose_nuts(bare[0]):
            raise RefusedError(f"There is no whole {things.form_of(self._scene, bare[0])} left.")
        yield from operator.start_nut(loose, bare[0], self._free_hand)

    def _take_part(self, part: str) -> Frames:
        yield from self.empty_the_hand()
        yield from self._operator.take_part(part)

    def _put_part_on(self, port: str | None) -> Frames:
        """With no port, any part that is held is laid aside."""
        if things.held_part(self._scene, self._box.view):
            yield from self._operator.place_part(port)

    def _take_stick(self) -> Frames:
        """The lift waits while a tool is on a fastener, so the held one comes off first."""
        yield from self._make_room()
        yield from self._operator.take_stick()

    def _seat(self, place: str) -> Frames:
        """What doesn't fit is offered all the same, and it is the sandbox that refuses. A tool
        with no ratchet that is on this place already takes a new bite."""
        operator, head = self._operator, self._scene.places[place].head
        if self.place == place and not operator.takes_bites():
            return
        loosening = self._pulling.was_loosening(place)
        yield from self.hold_clear()
        if self.tool.config.auto_socket or self._misfit(place):
            yield from operator.approach(place)  # `auto_socket` acts here
        if why := self._misfit(place):
            yield from operator.approach(place, gap_mm=1000 * head.hex_height + 5)
            yield from operator.wait(0.8)
            yield from operator.leave()
            raise RefusedError(why)
        yield from operator.seat(place, to_loosen=loosening)
        if self.tool.gauges:  # it stays, to be read while another tool turns the bolt
            yield from operator.rest(operator.hand)

    def _misfit(self, place: str) -> str | None:
        tool, chain = self.tool, self._operator.tool_state.attachment_chain
        if tool.gauges:
            return None
        port = next(iter(tool.ports.values()))
        size, what = port.size, tool.title
        if port.kind == SQUARE:
            size = self._scene.attachments[chain[-1]].across_flats if chain else None
            what = "socket"
        if size is None:
            return f"There is no socket on the {tool.title}."
        needed = self._scene.places[place].head.across_flats
        if same_size(size, needed):
            return None
        form = things.form_of(self._scene, place)
        return f"A {size_label(size)} {what} doesn't fit this {size_label(needed)} {form}."

    def _unscrew(self, place: str) -> Frames:
        yield from self._make_room()
        if self._box.state.lugs[place].phase is not Phase.OFF:
            yield from self._operator.unscrew(place, self._free_hand)
        if self._box.state.lugs[place].phase is not Phase.OFF:
            form = things.form_of(self._scene, place)
            raise RefusedError(f"That {form} is too tight for fingers. Loosen it with a tool.")

    def _make_room(self) -> Frames:
        yield from self._put_part_on(None)
        yield from self._leave_place()
        yield from self.stand_by()
