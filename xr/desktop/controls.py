"""The list of controls that suits what the hands hold."""

from ...models.enums import Mechanism, Motion
from ...models.layout import Layout
from ...models.view import SceneView
from . import things

Row = tuple[str, str]

_TRIGGERS = {
    Mechanism.HAMMER: ("Hold Ctrl", "run it"),
    Mechanism.TRIGGER: ("Hold Ctrl", "reverse it"),
}
_LOOKING = (("Drag", "look round"), ("Scroll", "zoom"))


def controls_for(layout: Layout, view: SceneView, tool_name: str) -> list[Row]:
    """`tool_name` is the tool that the keys work."""
    if things.holds_stick(view):
        steers = any(each.config.moves is Motion.STEER for each in layout.components.values())
        steering = [("← →", "steer")] if steers else []
        return [("↑ ↓", "raise, lower"), *steering, ("Space", "let go"), *_LOOKING]
    if things.held_part(layout, view):
        return [("Click a ring", "put it on"), ("Space", "lay it aside"), *_LOOKING]
    tool, state = layout.tools[tool_name], view.state.tools[tool_name]
    has = tool.config.has
    rows = [row for mechanism, row in _TRIGGERS.items() if has(mechanism) and state.hand]
    if has(Mechanism.HAMMER) and state.hand:
        rows.append(("↑ ↓", f"power: {state.power} of {len(tool.config.blow_energies)}"))
    if not (state.hand and state.engaged_lug):
        setting = [("↑ ↓", "set the torque")] if has(Mechanism.COLLAR) else []
        by_hand = [("Shift-click", "unscrew a nut"), ("Tab, Enter", "choose by key")]
        return [("Click", "take, fit or seat"), *rows, *setting, *by_hand, *_LOOKING]
    if not things.swings(tool):
        return [*rows, ("Click", "go to another"), ("Space", "take it off"), *_LOOKING]
    return [
        ("← → or drag", "swing the handle"),
        *rows,
        ("Click", "go to another" if has(Mechanism.RATCHET) else "take a new bite"),
        ("Space", "pull it off"),
        ("Right-drag", "look round"),
        ("Scroll", "zoom"),
    ]
