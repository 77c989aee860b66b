"""Films of the operator's hands, made the first time that it uses each skill with each tool."""

import math
from array import array
from collections.abc import Sequence

from ...models.enums import Direction, Holding, Side
from ...models.geometry.pose import Pose, Vec
from ...models.hands.inputs import InputFrame
from ...models.steps import Act, Aim
from ...models.view import HandShape, HandView
from ...sim.operator.operator import Operator
from ...sim.operator.synthetic_hands import Frames
from ...sim.sandbox import Sandbox

_PER_HAND = 9
ON_TOOL, ON_PLACE = "{tool}.secondary_grip", "{place}.mount_point"

# What is done, and with which tool or to what kind of part. A pull is filmed for each of its aims.
Subject = tuple[Act | Aim, str]

RATE_HZ = 90.0
BOTH = tuple(Side)


class Clip:
    """One step's hands, frame by frame: in the world, or in `anchor` as it was at the start.

    A clip that carries a thing through the room has the `journey`'s two ends. Hands are kept as
    bare numbers, since so many objects would set off a long garbage collection.
    """

    def __init__(
        self, anchor: str | None, sides: Sequence[Side], journey: tuple[Vec, Vec] | None = None
    ) -> None:
        self.anchor, self.journey, self.whole = anchor, journey, False
        self._numbers = {side: array("d") for side in sides}

    def __len__(self) -> int:
        return min(map(len, self._numbers.values())) // _PER_HAND

    def add(self, frame: InputFrame, to_anchor: Pose) -> None:
        for side, numbers in self._numbers.items():
            hand = frame.hand(side)
            position, orientation = to_anchor @ hand.pose
            numbers.extend((*position, *orientation, hand.grab, hand.pinch))

    def hands(self, index: int) -> dict[Side, HandView]:
        views, first = {}, index * _PER_HAND
        for side, numbers in self._numbers.items():
            x, y, z, qx, qy, qz, qw, grab, pinch = numbers[first : first + _PER_HAND]
            shape = HandShape.GRAB if grab else HandShape.PINCH if pinch else HandShape.OPEN
            views[side] = HandView(Pose((x, y, z), (qx, qy, qz, qw)), shape)
        return views


class FilmedOperator(Operator):
    """`clips` fills as its frames are played."""

    def __init__(self, box: Sandbox, hand: Side) -> None:
        super().__init__(box, hand=hand, rate_hz=RATE_HZ, steady=True)
        self.clips: dict[Subject, Clip] = {}

    def pick_up(self, tool: str, end: str | None = None) -> Frames:
        if self.has_tool and tool != self.tool:
            yield from self.put_down()
        yield from self.film((Act.PICK_UP, tool), super().pick_up(tool, end), ON_TOOL)

    def put_down(self) -> Frames:
        return self.film((Act.PUT_DOWN, self.tool), super().put_down())

    def mount(self, part: str, quarter_turns: int = 0) -> Frames:
        return self._film_journey(Act.FIT_SOCKET, part, super().mount(part, quarter_turns))

    def unmount(self, part: str) -> Frames:
        return self._film_journey(Act.TAKE_OFF_PART, part, super().unmount(part))

    def set_torque(self, torque_nm: float) -> Frames:
        act = Act.RAISE_SETTING if torque_nm > self._setting else Act.LOWER_SETTING
        return self.film_at_tool(act, super().set_torque(torque_nm), BOTH)

    def set_lock_ring(self, locked: bool) -> Frames:
        act = Act.LOCK_COLLAR if locked else Act.FREE_COLLAR
        return self.film_at_tool(act, super().set_lock_ring(locked), BOTH)

    def set_power(self, power: int) -> Frames:
        return self.film_at_tool(Act.SET_POWER, super().set_power(power), BOTH)

    def set_direction(self, direction: Direction | str) -> Frames:
        return self.film_at_tool(Act.FLIP_SELECTOR, super().set_direction(direction), BOTH)

    def seat(self, lug: str, *, to_loosen: bool = False) -> Frames:
        frames = super().seat(lug, to_loosen=to_loosen)
        return self.film((Act.SEAT, self.tool), frames, ON_PLACE, place=lug)

    def leave(self) -> Frames:
        return self.film_at_tool(Act.LEAVE, super().leave())

    def tighten(self, speed_deg_s: float | None = None, until_nm: float | None = None) -> Frames:
        aim = Aim.CHECK if speed_deg_s else Aim.TIGHTEN
        return self.film_at_tool(aim, super().tighten(speed_deg_s, until_nm))

    def tighten_to_reading(self, stretch_mm: float, gauge: str | None = None) -> Frames:
        return self.film_at_tool(Aim.TIGHTEN, super().tighten_to_reading(stretch_mm, gauge))

    def turn_through(self, degrees: float, speed_deg_s: float = 30.0) -> Frames:
        return self.film_at_tool(Aim.TIGHTEN, super().turn_through(degrees, speed_deg_s))

    def loosen(self, until_nm: float = 1.5) -> Frames:
        return self.film_at_tool(Aim.SLACKEN, super().loosen(until_nm))

    def run_off(self) -> Frames:
        return self.film_at_tool(Act.HAMMER, super().run_off())

    def snug(self, seconds: float = 1.0, until_nm: float = math.inf) -> Frames:
        return self.film_at_tool(Act.HAMMER, super().snug(seconds, until_nm))

    def zero_gauge(self) -> Frames:
        return self.film_at_tool(Act.ZERO_GAUGE, super().zero_gauge())

    def remove_gauge(self, gauge: str | None = None) -> Frames:
        name = gauge or self._gauge()
        if self.has_tool:
            yield from self.put_down()
        lug = self.box.state.tools[name].engaged_lug or ""
        journey = (self._at(f"{lug}.mount_point"), self.box.scene.homes[name].position)
        frames = super().remove_gauge(name)
        yield from self.film((Act.TAKE_OFF_GAUGE, name), frames, journey=journey)

    def start_nut(self, nut: str | None, lug: str, side: Side, tilt_deg: float = 0.0) -> Frames:
        home = self.box.scene.homes[nut or self.loose_nuts(lug)[-1]].position
        subject = (Act.START_NUT, self.box.scene.places[lug].kind)
        frames = super().start_nut(nut, lug, side, tilt_deg)
        return self.film(subject, frames, journey=(home, self._at(f"{lug}.mount_point")))

    def run_down(self, lug: str, side: Side) -> Frames:
        return self.film((Act.RUN_DOWN, ""), super().run_down(lug, side), ON_PLACE, place=lug)

    def move_part(self, part: str, port: str | None = None) -> Frames:
        if self.has_tool:
            yield from self.put_down()
        config, start = self.box.scene.components[part].config, self._at(f"{part}.input_mount")
        end = self._at(port) if port else self.box.scene.homes[part].position
        sides = BOTH if config.hold is Holding.TWO_HANDS else ()
        frames = super().move_part(part, port)
        yield from self.film((Act.MOVE_PART, part), frames, None, sides, journey=(start, end))

    def work_lift(self, height_mm: float) -> Frames:
        act = Act.RAISE_LIFT if height_mm else Act.LOWER_LIFT
        return self.film((act, ""), super().work_lift(height_mm), None, [self.hand.other])

    def set_brake(self, on: bool) -> Frames:
        return self.film((Act.APPLY_BRAKE, ""), super().set_brake(on), None, [self.hand.other])

    def film(
        self,
        subject: Subject,
        frames: Frames,
        anchor: str | None = None,
        sides: Sequence[Side] = (),
        *,
        place: str = "",
        journey: tuple[Vec, Vec] | None = None,
    ) -> Frames:
        """Passes the frames on. A skill that had nothing to do leaves no clip."""
        clip = Clip(anchor, sides or [self.hand], journey)
        site = anchor and anchor.format(tool=subject[1], place=place)
        to_anchor = self.box.site(site).inverse() if site else Pose()
        for frame in frames:
            if self.clips.setdefault(subject, clip) is clip:
                clip.add(frame, to_anchor)
            yield frame
        clip.whole = True

    def film_at_tool(self, act: Act | Aim, frames: Frames, sides: Sequence[Side] = ()) -> Frames:
        return self.film((act, self.tool), frames, ON_TOOL, sides)

    def _film_journey(self, act: Act, part: str, frames: Frames) -> Frames:
        """Between an attachment's place in the tray and the tool, which is held in front."""
        journey = (self.box.scene.homes[part].position, self._in_front().position)
        return self.film((act, self.tool), frames, None, BOTH, journey=journey)

    def _at(self, site: str) -> Vec:
        return self.box.site(site).position
