"""Moving the parts of the work: wheels, hubs, covers and studs."""

import math
from collections.abc import Generator

from ....models import events
from ....models.enums import Holding, Side
from ....models.errors import InputError, suggest
from ....models.geometry.pose import Pose, Vec, X, Z, about
from ....models.hands.inputs import InputFrame
from ...assembly.docking import nearest_position
from ..paths import lined_up, reach
from ..surroundings import outline_of
from ..synthetic_hands import PRESS_TIME, RESTING, Frames
from .carrying import LIFT, CarryingSkills
from .reaching import STAND_OFF

DRAW = 0.1  # m that a part is drawn straight off its port
WRIST_OUT = Pose(orientation=about(X, -math.pi / 2))  # on the side that the part comes off by
LEAVING_TIME = 0.6  # s


class PartSkills(CarryingSkills):
    """Takes each part as it asks to be taken: in a pinch, in one hand or in both."""

    _scrap: tuple[str, ...] = ()  # the studs that it has drawn

    def move_part(self, part: str, port: str | None = None) -> Frames:
        """Puts a part on a port or, with none, in its own place. A tool is put down first."""
        self._check_move(part, port)
        if port and self.box.state.ports[port] == part:
            return
        yield from self.take_part(part)
        yield from self.place_part(port)

    def take_part(self, part: str) -> Frames:
        """Ends with the part in hand, clear of its port. A tool is put down first."""
        if self.has_tool:
            yield from self.put_down()
        sides = yield from self._grip_part(part)
        yield from self._draw_off(part, sides[-1])

    def place_part(self, port: str | None) -> Frames:
        """Puts the part in hand on a port or, with none, in its own place."""
        side, part = self.hand, self.holding(self.hand)  # of two hands, the second places it
        sides = [each for each in Side if self.holding(each) == part]
        outline = outline_of(self.box.scene.components[part].shape)
        if port:
            yield from self._put_on(part, port, outline)
        else:
            yield from self._lay_down(side, part, LIFT / 2, outline)
        yield from self._let_go_of_part(sides)

    def replace_stud(self, place: str) -> Frames:
        """Draws the stud of a bare place, lays it aside, and puts a spare in."""
        port = self.box.scene.places[place].stud
        if port is None:
            raise self._stuck(f"replace the stud of {place}, which is not a part of its own")
        if old := self.box.state.ports[port]:
            self._scrap = (*self._scrap, old)
            yield from self.move_part(old)
        yield from self.move_part(self.spare_for(port), port)

    def spare_for(self, port: str) -> str:
        """A part that fits this port, and that is on none."""
        scene, fitted = self.box.scene, set(self.box.state.ports.values())
        for spare, part in scene.components.items():
            fits = part.inlet and part.inlet.fits(scene.ports[port])
            if fits and spare not in (*fitted, *self._scrap):
                return spare
        raise self._stuck(f"find a spare for {port}")

    def port_under(self, part: str) -> str | None:
        return next((port for port, on in self.box.state.ports.items() if on == part), None)

    def _check_move(self, part: str, port: str | None) -> None:
        components = self.box.scene.components
        movable = [n for n, each in components.items() if each.hold is not Holding.FIXED]
        if part not in movable:
            raise InputError(f"there is no part {part!r} to move; {suggest(part, movable)}")
        inlet = components[part].inlet
        ports = [name for name, each in self.box.scene.ports.items() if inlet and inlet.fits(each)]
        if port and port not in ports:
            raise InputError(f"{part} doesn't go on {port!r}; {suggest(port, ports)}")
        if port and (there := self.box.state.ports[port]) not in (None, part):
            raise self._stuck(f"put {part} on {port}, which has {there} on it")

    def _grip_part(self, part: str) -> Generator[InputFrame, None, list[Side]]:
        """Each hand takes the grip on its own side."""
        component = self.box.scene.components[part]
        sites = (f"{part}.{name}" for name in component.named_grips)
        across = sorted(sites, key=lambda site: self.box.site(site).position[0])
        grips = {Side.LEFT: across[0], Side.RIGHT: across[-1]}
        hold = component.hold
        sides = [self.hand.other, self.hand] if hold is Holding.TWO_HANDS else [self.hand]
        for side in sides:

            def taken(side: Side = side) -> bool:
                return self.holding(side) == part

            if hold is Holding.PINCH:
                yield from self._pinch(side, grips[side], taken)
            else:
                yield from self._take(side, grips[side], WRIST_OUT, "grab", taken)
        self.body.together = len(sides) > 1
        return sides

    def _draw_off(self, part: str, side: Side) -> Frames:
        port = self.port_under(part)
        if port is None:
            yield from self.body.shift(side, Z, LIFT)
            return
        yield from self.body.shift(side, self.box.site(port).z_axis, -DRAW)
        yield from self.body.wait(0.15)
        if self.port_under(part):
            stuck = self._stuck(f"take {part} off {port}")
            yield from self._let_go_of_part(list(Side))
            raise stuck

    def _put_on(self, part: str, port: str, outline: list[Vec]) -> Frames:
        side, positions = self.hand, self.box.scene.ports[port].positions

        def seated(held: Pose, mount: Pose) -> Pose:
            upright = lined_up(held, mount)
            return mount.turned(nearest_position(mount, upright, positions))

        site, fitted = f"{part}.input_mount", self.body.expects(events.PartFitted)
        ready = seated(self.box.site(site), self.box.site(port)).advanced(-STAND_OFF)
        yield from self._carry(side, site, ready, outline)
        yield from self._push_home(side, site, port, Z, fitted, seated)

    def _let_go_of_part(self, sides: list[Side]) -> Frames:
        body = self.body
        body.together = False
        for side in sides:
            body.press_at_once(side)
        yield from body.wait(PRESS_TIME)
        paths = {side: reach(body.hands[side].pose, RESTING[side]) for side in sides}
        yield from body.follow_each(paths, LEAVING_TIME)
