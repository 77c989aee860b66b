"""One stay of the socket on a lug: easing on, driving, and pulling off."""

import math

from ..models.events import LugComplete, LugDisengaged, LugEngaged
from ..models.geometry.pose import Pose, add, multiply, shortest_arc, smoothstep
from ..models.hands.withdrawal import Withdrawal
from .attachments import chain_names, chain_of
from .context import Context
from .docking import SNAP_TIME, twist_from
from .drive import Drive
from .engine import STEP, Body
from .grips import Grip, Grips
from .lugs import Lug
from .wrench import DETENT_FORCE, Wrench

FLAT = math.tau / 6
SETTLE_TIME = 0.03  # s between easing on and coupling, so that the nut meets a wrench at rest


class Engagement:
    """The wrench is carried home without touching the nut, and only then coupled to it."""

    def __init__(self, context: Context, arm: Body, wrench: Wrench, grips: Grips, lug: Lug) -> None:
        self._context, self._arm, self._wrench, self._grips = context, arm, wrench, grips
        self.lug = lug
        self.drive: Drive | None = None
        chain, pose, axis = chain_of(wrench), wrench.body.pose, lug.seat.z_axis
        self._length = sum(item.part.length for item in chain)
        upright = shortest_arc(pose.z_axis, axis)
        head = add(lug.mount_point.position, axis, -self._length)
        self._home = Pose(head, multiply(upright, pose.orientation))

        socket = Pose(orientation=multiply(upright, chain[-1].body.pose.orientation))
        sign = wrench.direction.sign
        self._anvil_start = wrench.anvil.position
        self._to_flats = sign * (-sign * twist_from(lug.nut_pose, socket) % FLAT)
        self._eased_for = 0.0
        self._placing: Grip | None = None
        self._withdrawal: Withdrawal | None = None

        wrench.seated = True
        wrench.pick_up().ease(SNAP_TIME)
        lug.occupy()
        context.movers.append(self._meet_flats)
        context.events.append(
            LugEngaged(
                context.time_s,
                lug.name,
                lug.fastener.torque,
                wrench.collar.setting,
                wrench.direction,
                chain_names(wrench),
                grips.feeling,
            )
        )

    def begin_frame(self) -> None:
        if not self.drive and self._eased_for > SNAP_TIME + SETTLE_TIME:
            self._context.movers.remove(self._meet_flats)
            self._wrench.put_down()
            self.drive = Drive(self._context, self._arm, self._wrench, self._grips, self.lug)
        if self.drive:
            self.drive.begin_frame()
        elif self._wrench.carry:
            self._wrench.carry.follow(self._home)

    def end_frame(self) -> None:
        if self.drive:
            self.lug.settle()
            self.drive.end_frame()

    def pulled_off(self) -> bool:
        """Whether the hand that places the head has come far enough back along the axis."""
        grip, seat = self._grips.placing, self.lug.seat
        if grip is None:
            self._placing = None
            return False
        plane = grip.point[2] - self._length - self.lug.fastener.standoff
        depth = seat.locate(grip.hand.pose.position)[2] - plane
        if grip is not self._placing or self._withdrawal is None:
            distance = self._context.config.wrench.disengage_distance
            self._placing, self._withdrawal = grip, Withdrawal(distance, depth)
        elif grip.hand.jumped:
            self._withdrawal.skip_to(depth)
        drive, turning = self.drive, (self._grips.turning or grip).hand
        swept = math.dist(*(seat.locate(p.position)[:2] for p in (turning.pose, turning.previous)))
        load, done = (drive.load, drive.click.breaks > 0) if drive else (0.0, False)
        return self._withdrawal.move_to(depth, swept, load, done, self._context.elapsed)

    def leave(self) -> None:
        context, lug, drive = self._context, self.lug, self.drive
        if drive:
            drive.remove()
        else:
            context.movers.remove(self._meet_flats)
        lug.leave()
        self._wrench.seated = False
        self._wrench.idle()
        self._grips.take_back()
        torque = lug.fastener.torque
        context.events.append(LugDisengaged(context.time_s, lug.name, torque))
        if drive and drive.click.breaks:
            over_rotation = math.degrees(drive.over_rotation)
            context.events.append(LugComplete(context.time_s, lug.name, torque, over_rotation))

    def _meet_flats(self, _: float) -> None:
        """The anvil turns the way that its ratchet runs free."""
        self._eased_for += STEP
        turned = self._to_flats * smoothstep(self._eased_for / SNAP_TIME)
        self._wrench.anvil.hold(self._anvil_start + turned, DETENT_FORCE)
