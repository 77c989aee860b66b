"""What only a headset knows of its wearer, and the words and signs that are drawn for them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...models.cues import Board, Cues
from ...models.enums import Side
from ...models.geometry.pose import Pose, Vec, X, about, multiply, shortest_arc, sub, unit
from ...models.hands.bare import Skeleton
from ...models.scene import Scene
from ...models.steps import Act
from ...models.view import SceneView
from ...models.widgets import Label, Panel, Placing
from ...urdf.meshes import markers
from . import cutaway
from .floating import ABOVE, BELOW, LEFT, RIGHT, Floating, Hung, facing
from .frame import Frame, Library
from .glyphs import Box, wrap_text
from .gpu import Draw
from .panels import panel_decal, size_of
from .sheet import BLACK, BLUE, WHITE, Decal, DecalBuffer, Sheet

AMBER = (1.0, 0.58, 0.0, 1.0)
PLACARD_AT = (0.0, -0.14, -0.8)  # from the head: under the line of sight, beyond the hands
PLACARD_WIDTH, PLACARD_TEXT = 0.56, 0.017
PLACARD_LAG = 0.35  # s; words that are fixed to the head are hard to read, and sickening
FLASH_TIME = 0.5
FLASH_RADII = (0.035, 0.06)
FLASH_COLOUR = (4.0, 3.6, 2.0)
DIAL_HEIGHT = 0.09  # m out from a fastener's seat
CARD_WIDTH = 33.0
CARD_LEASH_DEG = 29.0
ARMS_LENGTH = 0.6  # m, so that the eyes needn't refocus between the work and a sign


class Pointed(NamedTuple):
    """Where the panel hangs, the box of the widget that is pointed at, and each ray's two ends."""

    hung: Hung
    box: Box | None = None
    rays: Sequence[tuple[Vec, Vec]] = ()


@dataclass(frozen=True, slots=True)
class Wearer:
    """Whoever wears the headset. `skeletons` has each bare hand's joints, in its grip frame.
    `unfelt_click_s` is when `clicked_tool` last clicked in a hand that could feel no pulse.
    `elapsed` is the time since the last picture, which passes even while the sandbox is paused."""

    head: Pose | None = None
    skeletons: Mapping[Side, Skeleton] = field(default_factory=dict)
    unfelt_click_s: float = -math.inf
    clicked_tool: str = ""
    elapsed: float = math.inf
    pointed: Pointed | None = None


def fasteners_in_hand(view: SceneView, cues: Cues) -> list[Vec]:
    """Those that a tool or fingers are on, and those that the learner is sent to."""
    names = [tool.engaged_lug for tool in view.state.tools.values()]
    names += [*(hand.holding for hand in view.hands.values()), *cues.guides[:1]]
    names += [cues.step.thing] if cues.step else []
    return [seat.position for name, seat in view.seats.items() if name in names]


def things_in_use(view: SceneView, cues: Cues) -> list[Vec]:
    """What else must be seen: a seated tool's dial, the lit part, and a scale that is being set."""
    seated = (view.seats.get(tool.engaged_lug or "") for tool in view.state.tools.values())
    poses = [seat.advanced(-DIAL_HEIGHT) for seat in seated if seat]
    poses += filter(None, map(view.pose_of, cues.guides[:1]))
    if cues.step and cues.step.act in (Act.RAISE_SETTING, Act.LOWER_SETTING):
        head, hands = view.pose_of(cues.step.tool), view.hands.values()
        poses += [
            h.pose.toward(head, share) for h in hands if h.holding and head for share in (0, 0.3)
        ]
    return [pose.position for pose in poses]


def card_of(board: Board) -> Panel:
    text = board.text.replace("\n\n", "\n")
    return Panel(board.title, ((Label(text),),) if text else (), CARD_WIDTH, board.tone)


class WorkSigns:
    """Hangs the step's card and the cutaway near the work, and never over the fastener in hand."""

    def __init__(self) -> None:
        self._card = Floating((ABOVE, BELOW, LEFT, RIGHT), CARD_LEASH_DEG, ARMS_LENGTH)
        self._cutaway = Floating((LEFT, RIGHT, BELOW), 45.0, ARMS_LENGTH, gaps=(24,))

    def hang(self, view: SceneView, cues: Cues, wearer: Wearer) -> list[Hung | None]:
        """The card and the cutaway, each of which is None while it isn't shown."""
        head, fasteners = wearer.head, fasteners_in_hand(view, cues)
        never = fasteners + things_in_use(view, cues)
        covered = cues.panel and cues.panel.placing is Placing.FRONT
        others = [seat.position for seat in view.seats.values()]
        others += [hand.pose.position for hand in view.hands.values() if hand.holding]
        others += wearer.pointed.hung.points() if wearer.pointed else []
        signs: list[Hung | None] = []
        for floating, size in (
            (self._card, size_of(card_of(cues.card)) if cues.card else None),
            (self._cutaway, cutaway.SIZE if cues.cutaway else None),
        ):
            if covered or not (head and size):
                floating.take_down()
                signs.append(None)
                continue
            hung = floating.hang(head, size, wearer.elapsed, never, others)
            passing_over = any(hung.hides(point, head.position) for point in fasteners)
            signs.append(None if passing_over else hung)
            never = [*never, *hung.points()]
        return signs


class WearerSigns:
    """Draws what hangs in the air: the step's card, the cutaway, a panel and the rays that point at
    it, a placard that says why the hands have no effect, and a flash for a click that isn't felt.
    """

    def __init__(self, scene: Scene, library: Library) -> None:
        self._decal, self._burst = library.decal, library.add(markers.burst())
        self._at_the_work, self._cutaway = WorkSigns(), cutaway.Cutaway(scene)
        self._place: Pose | None = None

    def arrange(self, frame: Frame, view: SceneView, cues: Cues, wearer: Wearer) -> None:
        if not (head := wearer.head):
            return

        def show(buffer: DecalBuffer, pose: Pose, scale: float = 1.0) -> None:
            frame.signs.append((buffer, frame.put(pose, size=scale), 1))

        decal, (card, section) = self._decal, self._at_the_work.hang(view, cues, wearer)
        if card and cues.card:
            show(decal(_card_decal, cues.card), card.pose, card.scale)
        if section:
            sections = self._cutaway.read(view, cues)
            show(decal(cutaway.cutaway_decal, sections), section.pose, section.scale)
        if cues.panel and wearer.pointed:
            hung, box, rays = wearer.pointed
            in_the_room = cues.panel.placing is Placing.CORNER
            drawn = decal(panel_decal, cues.panel, box), frame.put(hung.pose, size=hung.scale), 1
            (frame.decals if in_the_room else frame.signs).append(drawn)
            for start, end in rays:
                show(decal(_ray_decal), _along(start, end, head), math.dist(start, end))
                show(decal(_spot_decal), facing(end, head), math.dist(end, head.position))
        if cues.hindrance:
            goal = facing(head.apply(PLACARD_AT), head)
            share = 1 - math.exp(-wearer.elapsed / PLACARD_LAG)
            self._place = (self._place or goal).toward(goal, share)
            show(decal(_placard_decal, cues.hindrance), self._place)
        else:
            self._place = None
        age = (view.time_s - wearer.unfelt_click_s) / FLASH_TIME
        if 0 <= age < 1 and (tool := view.pose_of(wearer.clicked_tool)):
            at = facing(tool.position, head).advanced(0.04)
            radius = FLASH_RADII[0] + age * (FLASH_RADII[1] - FLASH_RADII[0])
            slot = frame.put(at, (*FLASH_COLOUR, 1 - age**2), radius)
            frame.marks.append(Draw(self._burst, slot))
            show(decal(_click_decal), at)


def _along(start: Vec, end: Vec, head: Pose) -> Pose:
    """With +X toward the end, and rolled about that until +Z is toward the head."""
    pose = Pose(start, shortest_arc(X, unit(sub(end, start))))
    _, y, z = pose.locate(head.position)
    return Pose(start, multiply(pose.orientation, about(X, math.atan2(-y, z))))


def _card_decal(board: Board) -> Decal:
    return panel_decal(card_of(board))


def _ray_decal() -> Decal:
    sheet = Sheet()
    sheet.line([(0.0, 0.0), (1.0, 0.0)], 0.004, BLUE)
    return Decal.flat(sheet)


def _spot_decal() -> Decal:
    sheet = Sheet()
    sheet.arc((0.0, 0.0), 0.004, (0.0, math.tau), 0.004, WHITE)
    return Decal.flat(sheet)


def _placard_decal(text: str) -> Decal:
    sheet, pad, leading = Sheet(), 0.018, 1.8 * PLACARD_TEXT
    lines = wrap_text(text, PLACARD_TEXT, PLACARD_WIDTH - 2 * pad)
    bottom = -2 * pad - PLACARD_TEXT - leading * (len(lines) - 1)
    sheet.box((-PLACARD_WIDTH / 2, bottom), (PLACARD_WIDTH / 2, 0.0), AMBER)
    for index, line in enumerate(lines):
        sheet.text(line, (0.0, -pad - PLACARD_TEXT - index * leading), PLACARD_TEXT, BLACK, 0.5)
    return Decal.flat(sheet)


def _click_decal() -> Decal:
    sheet = Sheet()
    sheet.box((-0.045, 0.11), (0.045, 0.14), BLACK)
    sheet.label("CLICK", (0.0, 0.125), 0.017, WHITE)
    return Decal.flat(sheet)
