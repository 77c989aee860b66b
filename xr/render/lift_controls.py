"""The lift's stick and the brake switch, frame by frame."""

import math
from collections.abc import Mapping

from ...models.geometry.pose import Pose, Y, about
from ...models.layout import BRAKE, STICK
from ...models.view import SceneView
from ...urdf.meshes import stick
from .batches import UNLIT, Catalogue, Draw, Tint
from .frame import Frame
from .prints import Press, Print
from .sheet import BLACK, WHITE, Sheet

LEGEND = 0.007
BRAKE_THROW = math.radians(28)
AMBER = (1.0, 0.7, 0.1, 1.0)
_WAYS = (  # each word, its arrow's way, and its place, where the knob doesn't hide it
    ("RAISE", (1, 0), (0.036, -0.018)),
    ("LOWER", (-1, 0), (-0.038, -0.018)),
    ("LEFT", (0, -1), (0.0, -0.046)),
    ("RIGHT", (0, 1), (-0.032, 0.036)),
)
_LEVER = {
    braked: Pose(stick.BRAKE_PIVOT, about(Y, way * BRAKE_THROW))
    for braked, way in ((False, -1), (True, 1))
}


class LiftControls:
    """The switch leans to OFF or to ON, and the word that it leans to is picked out."""

    def __init__(self, catalogue: Catalogue, press: Press) -> None:
        self._pieces = catalogue.add(stick.stick(), stick.brake_lever(), stick.plate())
        self._legends = press.plate()

    def arrange(self, frame: Frame, view: SceneView, tints: Mapping[str, Tint]) -> None:
        put, braked = frame.slots.put, view.state.lift.braked
        knob = tints.get("stick.grip") or tints.get("stick", UNLIT)
        frame.solid.append(Draw(self._pieces, put(view.poses["stick"], knob)))
        put(_LEVER[braked], tints.get("stick.brake", UNLIT))
        self._legends.show(_legends, braked)
        frame.prints.append((self._legends, put(Pose()), 1))


def _legends(braked: bool) -> Print:
    """They face the user, as the tray's do: a sheet's +Y is the world's +X."""
    sheet, x, y = Sheet(), -STICK.position[1], STICK.position[0]
    tip, foot = stick.GAITER + 0.014, stick.GAITER + 0.006
    for word, (right, up), (word_x, word_y) in _WAYS:
        first, last = (
            (x + foot * right + side * up, y + foot * up + side * right) for side in (-0.007, 0.007)
        )
        sheet.line([first, (x + tip * right, y + tip * up), last], 0.0018, AMBER)
        sheet.label(word, (x + word_x, y + word_y), LEGEND, WHITE)
    x, y = -BRAKE[1], BRAKE[0]
    sheet.line([(x + 0.024, y - 0.058), (x + 0.024, y + 0.056)], 0.0008, WHITE)
    sheet.label("BRAKE", (x - 0.003, y - 0.052), LEGEND, WHITE)
    for word, middle, chosen in ("OFF", y - 0.032, not braked), ("ON", y + 0.042, braked):
        if chosen:
            sheet.box((x - 0.015, middle - 0.008), (x + 0.015, middle + 0.008), AMBER)
        sheet.label(word, (x, middle), LEGEND, BLACK if chosen else WHITE)
    return Print.flat(sheet, stick.PLATE_TOP).placed(Pose().turned(-math.pi / 2))
