"""The next step, in one line, for someone who has never held the tool."""

from typing import NamedTuple

from ...models import events
from ...models.cues import Tone
from ...models.enums import Direction, Phase
from ...models.scene import Scene
from ...models.steps import UNDOING_AIMS, Act, Aim, Step
from ...models.text import capitalised
from ...models.view import SceneView
from . import things
from .targets import HOME

_ARROWS = {Direction.CLOCKWISE: "→", Direction.COUNTER_CLOCKWISE: "←"}
_PURPOSES = {
    Aim.CHECK: "check it",
    Aim.SLACKEN: "slacken it, and do it again",
    Aim.BACK_OFF: "back it off",
    Aim.LOOSEN: "loosen it",
    Aim.REMOVE: "run it off",
    Aim.SNUG: "snug it",
    Aim.TURN: "turn it further",
}
_CLICKS = {  # for the steps that are one click on the bench's controls
    Act.DRY_THREADS: "On oiled threads, the same torque clamps harder. "
    "Click the lever to dry them.",
    Act.OIL_THREADS: "The torque is for oiled threads. Click the lever.",
    Act.TEST: "Click TEST, to put the joint under pressure.",
    Act.APPLY_BRAKE: "The raised wheel would turn. Click the brake.",
}
OFF = "Space takes the tool off."
STOPPED = "The handle goes no further."


class Hint(NamedTuple):
    """The line at the top of the window. `guide` is the thing to click."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    guide: str | None = None


class Hints:
    """Gives the click or the key for the step that training has planned."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._show = scene, scene.units.show
        self._click: Hint | None = None  # what came of it, in the present engagement

    def hear(self, event: events.Event) -> None:
        match event:
            case events.TorqueBreak(lug=place, torque_nm=torque, repeat=False):
                form = things.form_of(self._scene, place)
                text = f"Click! Stop pulling: the {form} is at {self._show(torque)}."
                self._click = Hint(text, Tone.GOOD)
            case events.Overtighten():
                text = "You pulled past the click, and overtightened it."
                self._click = Hint(text, Tone.MISTAKE)
            case events.LugDisengaged():
                self._click = None

    def of_step(self, step: Step, view: SceneView, stopped: int = 0) -> Hint:
        """`stopped` is the way that the handle won't go, if the user has found one."""
        if step.act is Act.RESET:
            text = "This attempt can no longer pass. Click RESET on the panel to start again."
            return Hint(text, Tone.MISTAKE, step.thing)
        if step.act is not Act.MOVE_PART and (part := things.held_part(self._scene, view)):
            title = self._scene.components[part].title  # only its own places can be clicked now
            return Hint(f"Click a ring to put the {title} there, or press Space to lay it aside.")
        if step.reason:
            return self._backing_out(step, step.reason, view)
        if self._off_the_mark(step, view):
            text = "Held there, the wrench clicks wrongly. Shift-click the mark on its grip."
            return Hint(text, guide=f"{step.tool}.primary_grip")
        if step.act is Act.PULL and stopped:
            return self._stopped(step, view, stopped)
        if step.act in (Act.PULL, Act.HAMMER):
            return Hint(f"{self._how_to_drive(view, step.direction)}, {self._until(step)}.")
        if step.act is Act.LEAVE:
            return self._leaving(step)
        return self._with_a_tool(step, view) or self._by_hand(step, view) or Hint()

    def _off_the_mark(self, step: Step, view: SceneView) -> bool:
        if step.act not in (Act.SEAT, Act.PULL) or step.aim not in (Aim.TIGHTEN, Aim.CHECK):
            return False
        tool, at = self._scene.tools[step.tool], things.held_at(view, step.tool)
        return tool.clicks and at is not None and abs(at - tool.shape.grip_x) > things.ON_THE_MARK

    def _how_to_drive(self, view: SceneView, wanted: Direction) -> str:
        """A tool that drives one way is pulled that way, whatever is wanted."""
        name = things.held_tool(view.state)
        if name and self._scene.tools[name].hammers:
            return "Hold Ctrl to run the gun"
        direction = (view.state.tools[name].direction if name else None) or wanted
        return f"Hold {_ARROWS[direction]} or drag {things.spoken(direction)}"

    def _until(self, step: Step) -> str:
        form = things.form_of(self._scene, step.thing)
        match step.aim:
            case Aim.SLACKEN | Aim.LOOSEN:
                return f"until the {form} is slack"
            case Aim.REMOVE:
                return f"until the {form} comes away"
            case Aim.SNUG:
                return f"until the {form} is just seated"
            case Aim.STRETCH:
                return f"until the gauge reads {step.stretch_mm:.3f} mm"
            case Aim.TURN | Aim.BACK_OFF:
                return f"until the {form} has turned {step.angle_deg:.0f}°"
        if self._scene.tools[step.tool].clicks:
            return "and let go at the click"
        if step.by_feel:
            return f"until the {form} is tight, but under {self._show(step.torque_nm)}"
        return f"until the curve reaches {self._show(step.torque_nm)}"

    def _stopped(self, step: Step, view: SceneView, way: int) -> Hint:
        if view.state.tools[step.tool].direction is None:
            place = self._scene.places[step.thing].phrase
            return Hint(f"{STOPPED} Click {place} for a new bite.", guide=step.thing)
        back = _ARROWS[Direction.COUNTER_CLOCKWISE if way > 0 else Direction.CLOCKWISE]
        return Hint(f"{STOPPED} Hold {back} to swing it back, and pull again.")

    def _backing_out(self, step: Step, reason: Step, view: SceneView) -> Hint:
        """Nothing is forbidden, so it still says how to pull."""
        scene, held = self._scene, things.held_tool(view.state)
        if reason.act is Act.TAKE_OFF_GAUGE:
            return Hint(f"That will do. {OFF}", Tone.GOOD)
        why = step.why or reason.why or "Something else comes first."
        if reason.act is Act.FLIP_SELECTOR:
            why = self._selector(reason)
        elif reason.act is Act.SEAT and reason.thing != step.thing:
            why = f"The next is {scene.places[reason.thing].phrase}."
        if not (held and scene.tools[held].swings):
            return Hint(f"{why} {OFF}")
        tightening = scene.places[step.thing].fastener.tightening_direction
        return Hint(f"{why} {OFF} {self._how_to_drive(view, tightening)} to pull all the same.")

    def _leaving(self, step: Step) -> Hint:
        enough = Hint("Stop there." if step.fault else "That will do.", Tone.GOOD)
        text, tone, _ = self._click or enough
        if step.why:
            return Hint(f"{text} {step.why} {OFF}", Tone.MISTAKE if step.fault else Tone.PLAIN)
        if self._click and step.next_lug:
            title = self._scene.places[step.next_lug].phrase
            return Hint(f"{text} Next is {title}.", tone, step.next_lug)
        return Hint(f"{text} {OFF}", tone)

    def _with_a_tool(self, step: Step, view: SceneView) -> Hint | None:
        scene, thing, name = self._scene, step.thing, step.tool
        if name not in scene.tools:
            return None
        tool, state = scene.tools[name], view.state.tools[name]
        held = things.held_tool(view.state)
        match step.act:
            case Act.PICK_UP | Act.FIT_GAUGE | Act.TAKE_OFF_GAUGE if not state.hand:
                return Hint(f"Click the {tool.title} to pick it up.", guide=name)
            case Act.FIT_SOCKET | Act.TAKE_OFF_PART:
                purpose = "fit it" if step.act is Act.FIT_SOCKET else "take it off"
                if wanted_part := scene.attachments.get(step.makes_room_for):
                    purpose += f", and make room for the {things.attachment_title(wanted_part)}"
                title = things.attachment_title(scene.attachments[thing])
                return Hint(f"Click the {title} to {purpose}.", guide=thing)
            case Act.RAISE_SETTING | Act.LOWER_SETTING:
                wanted = self._show(step.torque_nm)
                now = self._show(state.torque_setting_nm or 0.0)
                key = "↑" if step.act is Act.RAISE_SETTING else "↓"
                text = f"The wrench is at {now}, and should be at {wanted}."
                return Hint(f"{text} Press {key} for one notch, or Shift and {key} for ten.")
            case Act.FREE_COLLAR | Act.LOCK_COLLAR:
                purpose = "free" if step.act is Act.FREE_COLLAR else "lock"
                text = f"Click the ring at the handle's end to {purpose} the collar."
                return Hint(text, guide=f"{name}.lock_ring")
            case Act.SET_POWER:
                key = "↑" if step.power > (state.power or 0) else "↓"
                return Hint(f"The power is {state.power}, and should be {step.power}. Press {key}.")
            case Act.FLIP_SELECTOR if tool.docks_by_trigger:
                return Hint(f"{self._selector(step)} Hold Ctrl until it reverses.")
            case Act.FLIP_SELECTOR:
                text = f"{self._selector(step)} Click its head to reverse it."
                return Hint(text, guide=f"{name}.selector")
            case Act.SEAT if tool.hammers or not things.far_from_its_seat(view.state.lugs[thing]):
                purpose = _PURPOSES.get(step.aim, f"put the {tool.title} on it")
                return Hint(f"Click {scene.places[thing].phrase} to {purpose}.", guide=thing)
            case Act.FIT_GAUGE:
                text = f"Click {scene.places[thing].phrase} to put the gauge on it."
                return Hint(text, guide=thing)
            case Act.ZERO_GAUGE if not held:
                return Hint("Click the gauge's dial to zero it.", guide=f"{name}.zero")
            case Act.PUT_DOWN | Act.TAKE_OFF_GAUGE | Act.ZERO_GAUGE:
                title = scene.tools[held or name].title
                text = f"Click the {title}'s place, which is ringed, to put it down."
                return Hint(text, guide=HOME)
        return None

    def _by_hand(self, step: Step, view: SceneView) -> Hint | None:
        scene, thing = self._scene, step.thing
        match step.act:
            case Act.START_NUT if view.state.lugs[thing].phase is Phase.OFF:
                place = capitalised(scene.places[thing].phrase)
                return Hint(f"{place} is missing. Click there to start one.", guide=thing)
            case Act.START_NUT | Act.SEAT | Act.RUN_DOWN:
                place = scene.places[thing].phrase
                return Hint(f"Click {place} to run it down with the fingers.", guide=thing)
            case Act.TAKE_OFF_NUT:
                place = scene.places[thing].phrase
                return Hint(f"Shift-click {place} to take it off with the fingers.", guide=thing)
            case Act.RAISE_LIFT | Act.LOWER_LIFT:
                return self._lifting(step.act is Act.RAISE_LIFT, view)
            case Act.MOVE_PART:
                return self._moving(step, view)
            case act if act in _CLICKS:
                return Hint(_CLICKS[act], guide=thing)
            case Act.DONE:
                text = "The job is done. RESET on the panel starts it again; Esc ends."
                return Hint(text, Tone.GOOD)
        return None

    def _lifting(self, up: bool, view: SceneView) -> Hint:
        """Raising is due until the stick is let go, however high the lift is."""
        verb, key = ("raise", "↑") if up else ("lower", "↓")
        if not things.holds_stick(view):
            return Hint(f"Click the stick on the bench to {verb} the lift.", guide=things.STICK)
        if up and view.state.lift.height_mm > 1000 * self._scene.config.lift.travel - 1.0:
            return Hint("The lift is at the top. Let go of the key.", Tone.GOOD)
        return Hint(f"Hold {key} to {verb} the lift.")

    def _moving(self, step: Step, view: SceneView) -> Hint:
        scene, held = self._scene, things.held_part(self._scene, view)
        title = scene.components[held or step.thing].title
        if held is None:
            for name, place in scene.places.items():
                ready = all(view.state.ports[port] for port in place.needs)
                if ready and place.stud and view.state.ports[place.stud] == step.thing:
                    where = scene.places[name].phrase
                    return Hint(f"Shift-click {where} to draw its {title}.", guide=name)
            return Hint(f"Click the {title} to take it.", guide=step.thing)
        alike = scene.components[held].config == scene.components[step.thing].config
        if alike and step.port:
            where = things.port_title(scene, step.port)
            return Hint(f"Click the ring on {where} to put the {title} there.", guide=step.port)
        return Hint(f"Press Space to lay the {title} aside.")

    def _selector(self, step: Step) -> str:
        """It is set the other way from what the step needs."""
        purpose = "tighten" if step.aim in UNDOING_AIMS else "loosen"
        return f"The {self._scene.tools[step.tool].title} is set to {purpose}."
