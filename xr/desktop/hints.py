"""The next step, in one line, for someone who has never held the tool."""

from typing import NamedTuple

from ...models import events
from ...models.config import Config
from ...models.cues import Tone
from ...models.enums import Direction, Mechanism, Phase
from ...models.layout import Layout
from ...models.reading import torque_text
from ...models.steps import Act, Aim, Step
from ...models.view import SceneView
from .actions import far_from_its_seat
from .targets import holds_wrench

_ARROWS = {Direction.CLOCKWISE: "→", Direction.COUNTER_CLOCKWISE: "←"}
PUT_DOWN = "Click the wrench's place on the bench to put it down."
OFF = "Space takes the socket off."


class Hint(NamedTuple):
    """The line at the top of the window. `guide` is the thing to point at."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    guide: str | None = None


def how_to_pull(view: SceneView) -> str:
    direction = view.state.direction
    return f"Hold {_ARROWS[direction]} or drag {direction.replace('_', '-')} round the lug"


def how_to_follow(view: SceneView, guides: tuple[str, ...]) -> Hint:
    """Training's board speaks of controllers. This is the mouse's or the keys' way to do its step,
    going by what it has lit."""
    if lug := view.state.engaged_lug:
        return Hint(f"{how_to_pull(view)}." if lug in guides else OFF)
    if "wrench.secondary_grip" in guides:
        return Hint("Press ↑ or ↓ to twist the handle; with Shift, ten notches.")
    if "wrench.selector" in guides:
        return Hint("Click the wrench's head to flip the selector.")
    if guides:
        return Hint("Click what is lit in violet, and the hands do the rest.")
    return Hint(PUT_DOWN if holds_wrench(view) else "")


class Hints:
    """Puts the step that training has planned into words, for free mode, which has no board."""

    def __init__(self, config: Config, layout: Layout) -> None:
        self._config, self._layout = config, layout
        self._verdict: Hint | None = None  # on the present engagement

    def hear(self, event: events.Event) -> None:
        match event:
            case events.TorqueBreak(torque_nm=torque, repeat=False):
                text = f"Click! Stop pulling: the nut is at {self._show(torque)}."
                self._verdict = Hint(text, Tone.GOOD)
            case events.Overtighten():
                text = "You pulled past the click, and overtightened it."
                self._verdict = Hint(text, Tone.MISTAKE)
            case events.LugDisengaged():
                self._verdict = None

    def of_step(self, step: Step, view: SceneView) -> Hint:
        if any(lug.phase is Phase.FAILED for lug in view.state.lugs.values()):
            text = "A stud has snapped. Click RESET on the panel for a new wheel."
            return Hint(text, Tone.MISTAKE, "panel.reset")
        if step.reason:
            return self._backing_out(step.reason, view)
        if step.act is Act.PULL:
            return self._pulling(step, view)
        if step.act is Act.LEAVE:
            return self._leaving(step)
        return self._off_a_lug(step, view)

    def _backing_out(self, reason: Step, view: SceneView) -> Hint:
        """Free mode forbids nothing, so it still says how to pull."""
        if reason.act is Act.FLIP_SELECTOR:
            why = f"The selector is set to {self._purpose(view)}."
        elif reason.act in (Act.RAISE_SETTING, Act.LOWER_SETTING):
            why = f"The wrench isn't set to {self._show(self._setting(reason))}."
        elif reason.act is Act.DRY_THREADS:
            why = "The threads are oiled."
        else:
            why = "This nut isn't the next."
        return Hint(f"{why} {how_to_pull(view)}; {OFF}")

    def _pulling(self, step: Step, view: SceneView) -> Hint:
        pull = how_to_pull(view)
        if step.aim is Aim.SLACKEN:
            return Hint(f"{pull}, to slacken the nut.")
        if self._config.wrench.has(Mechanism.CLICK):
            return Hint(f"{pull}, and let go at the click.")
        return Hint(f"{pull}, until the curve reaches {self._show(step.torque_nm)}.")

    def _leaving(self, step: Step) -> Hint:
        text, tone, _ = self._verdict or Hint("That will do.", Tone.GOOD)
        if step.next_lug == step.thing and tone is Tone.GOOD:
            return Hint(f"{text} But this wheel takes {self._show(step.torque_nm)}. {OFF}")
        if step.next_lug in ("", step.thing):
            return Hint(f"{text} {OFF}", tone)
        return Hint(f"{text} Next is {_lug(step.next_lug)}.", tone, step.next_lug)

    def _off_a_lug(self, step: Step, view: SceneView) -> Hint:
        thing, state = step.thing, view.state
        match step.act:
            case Act.START_NUT | Act.SEAT if far_from_its_seat(state.lugs[thing]):
                return Hint("Click a loose nut to run it down with the fingers.", guide=thing)
            case Act.START_NUT:
                return Hint("Click a bare stud to start a nut on it.", guide=thing)
            case Act.DRY_THREADS:
                text = (
                    "On oiled threads, the same torque clamps harder. Click the lever to dry them."
                )
                return Hint(text, guide=thing)
            case Act.PICK_UP:
                return Hint("Click the wrench to pick it up.", guide="wrench")
            case Act.FIT_SOCKET | Act.TAKE_OFF_PART:
                part = self._layout.parts[thing]
                purpose = "fit it" if step.act is Act.FIT_SOCKET else "take it off"
                return Hint(f"Click the {part.stamp} {part.kind} to {purpose}.", guide=thing)
            case Act.RAISE_SETTING | Act.LOWER_SETTING:
                wanted, now = self._show(self._setting(step)), self._show(state.torque_setting_nm)
                key = "↑" if step.act is Act.RAISE_SETTING else "↓"
                return Hint(f"The wrench is at {now}, and should be at {wanted}. Press {key}.")
            case Act.FLIP_SELECTOR:
                text = f"The selector is set to {self._purpose(view)}."
                return Hint(f"{text} Click the wrench's head to flip it.", guide="wrench.selector")
            case Act.SEAT:
                why = {Aim.CHECK: "check it", Aim.SLACKEN: "slacken it, since it is too tight"}
                return Hint(
                    f"Click {_lug(thing)} to {why.get(step.aim, 'seat the socket')}.", guide=thing
                )
            case Act.PUT_DOWN:
                return Hint(f"The wheel is done. {PUT_DOWN}", Tone.GOOD, "bench")
            case Act.DONE:
                text = "The wheel is done. RESET on the panel gives a new one; Esc ends."
                return Hint(text, Tone.GOOD)
        return Hint()

    def _setting(self, step: Step) -> float:
        return self._config.wrench.minimum_torque if step.aim is Aim.PUT_AWAY else step.torque_nm

    def _purpose(self, view: SceneView) -> str:
        tightens = view.state.direction is self._config.fastener.tightening_direction
        return "tighten" if tightens else "loosen"

    def _show(self, torque_nm: float) -> str:
        return torque_text(self._config.wrench, torque_nm)


def _lug(name: str) -> str:
    return f"lug {name.removeprefix('lug')}"
