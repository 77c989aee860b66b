"""The next step, in one line, for someone who has never held the tool."""

from typing import NamedTuple

from ...models import events
from ...models.config import Config
from ...models.cues import Tone
from ...models.enums import Direction, Phase
from ...models.fasteners.order import across_the_hub
from ...models.layout import Layout
from ...models.parts import same_size
from ...models.reading import torque_text
from ...models.view import SceneView
from .actions import far_from_its_seat
from .targets import holds_wrench

_ARROWS = {Direction.CLOCKWISE: "→", Direction.COUNTER_CLOCKWISE: "←"}
NEAR_ENOUGH = 0.96  # of the target


class Hint(NamedTuple):
    """`guide` is the thing to point at."""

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
        return Hint(f"{how_to_pull(view)}." if lug in guides else "Space takes the socket off.")
    if "wrench.secondary_grip" in guides:
        return Hint("Press ↑ or ↓ to twist the handle; with Shift, ten notches.")
    if "wrench.selector" in guides:
        return Hint("Click the wrench's head to flip the selector.")
    if guides:
        return Hint("Click what is lit in violet, and the hands do the rest.")
    return Hint("Click the wrench's place on the bench to put it down." * holds_wrench(view))


class Hints:
    def __init__(self, config: Config, layout: Layout) -> None:
        self._config, self._layout, self._target = config, layout, config.target_torque
        self._clicked: set[str] = set()
        self._verdict: Hint | None = None  # on the present engagement

    def hear(self, event: events.Event) -> None:
        match event:
            case events.TorqueBreak(lug=lug, torque_nm=torque, repeat=False):
                self._clicked.add(lug)
                text = f"Click! Stop pulling: the nut is at {self._show(torque)}."
                self._verdict = Hint(text, Tone.GOOD)
            case events.Overtighten():
                text = "You pulled past the click, and overtightened it."
                self._verdict = Hint(text, Tone.MISTAKE)
            case events.LugDisengaged():
                self._verdict = None
            case events.WheelReset():
                self._clicked.clear()

    def next_step(self, view: SceneView) -> Hint:
        if any(lug.phase is Phase.FAILED for lug in view.state.lugs.values()):
            text = "A stud has snapped. Click RESET on the panel for a new wheel."
            return Hint(text, Tone.MISTAKE, "panel.reset")
        if view.state.engaged_lug:
            return self._on_a_lug(view, view.state.engaged_lug)
        return self._nuts(view) or self._wrench(view) or self._next_lug(view)

    def _on_a_lug(self, view: SceneView, lug: str) -> Hint:
        direction, pull = view.state.direction, how_to_pull(view)
        if direction is not self._config.fastener.tightening_direction:
            return Hint(f"The selector is set to loosen. {pull}; Space takes the socket off.")
        left, verdict = self._left_to_do(view), self._verdict
        if self._config.wrench.click and not verdict:
            return Hint(f"{pull}, and let go at the click.")
        if lug in left and not verdict:
            return Hint(f"{pull}, until the curve reaches {self._show(self._target)}.")
        text, tone, _ = verdict or Hint("That nut is tight.", Tone.GOOD)
        if tone is Tone.GOOD and (lug in left or self._too_tight(view.state.lugs[lug].torque_nm)):
            takes = self._show(self._target)
            return Hint(f"{text} But this wheel takes {takes}. Space takes the socket off.")
        if left and lug not in left:
            return Hint(f"{text} Next is lug {left[0].removeprefix('lug')}.", tone, left[0])
        return Hint(f"{text} Space takes the socket off.", tone)

    def _nuts(self, view: SceneView) -> Hint | None:
        for name, lug in view.state.lugs.items():
            if lug.phase is Phase.OFF:
                return Hint("Click a bare stud to start a nut on it.", guide=name)
            if far_from_its_seat(lug):
                return Hint("Click a loose nut to run it down with the fingers.", guide=name)
        return None

    def _wrench(self, view: SceneView) -> Hint | None:
        state, wrench, layout = view.state, self._config.wrench, self._layout
        if not self._left_to_do(view):
            return None
        if not holds_wrench(view):
            return Hint("Click the wrench on the bench to pick it up.", guide="wrench")
        chain = [layout.parts[name] for name in state.attachment_chain]
        size = layout.nut.across_flats
        if not (wrench.auto_socket or (chain and same_size(chain[-1].across_flats, size))):
            drives = [wrench.drive, *(part.output_drive for part in chain if part.output_drive)]
            for part in layout.parts.values():
                if same_size(part.across_flats, size) and same_size(part.input_drive, drives[-1]):
                    return Hint(f"Click the {part.stamp} socket to fit it.", guide=part.name)
        wanted = min(max(self._target, wrench.minimum_torque), wrench.maximum_torque)
        short = wanted - state.torque_setting_nm
        if wrench.click and abs(short) > 0.501 * wrench.torque_per_notch:
            takes, now = self._show(self._target), self._show(state.torque_setting_nm)
            key = "↑" if short > 0 else "↓"
            return Hint(f"This wheel takes {takes}, and the wrench is at {now}. Press {key}.")
        if state.direction is not self._config.fastener.tightening_direction:
            text = "The selector is set to loosen. Click the wrench's head to flip it."
            return Hint(text, guide="wrench.selector")
        return None

    def _next_lug(self, view: SceneView) -> Hint:
        for lug in self._left_to_do(view):
            return Hint(f"Click lug {lug.removeprefix('lug')} to seat the socket.", guide=lug)
        return Hint("The wheel is done. RESET on the panel gives a new one; Esc ends.", Tone.GOOD)

    def _left_to_do(self, view: SceneView) -> list[str]:
        """A nut that has clicked is to do again if it has been loosened since."""
        lugs, click = view.state.lugs, self._config.wrench.click
        reach = min(self._target, self._config.wrench.maximum_torque) if click else self._target
        return [
            name
            for name in across_the_hub(len(lugs))
            if lugs[name].torque_nm < NEAR_ENOUGH * reach or (click and name not in self._clicked)
        ]

    def _too_tight(self, torque_nm: float) -> bool:
        return self._config.wheel.torque_critical and NEAR_ENOUGH * torque_nm > self._target

    def _show(self, torque_nm: float) -> str:
        return torque_text(self._config.wrench, torque_nm)
