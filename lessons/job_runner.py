"""The operator does a whole job, in steps that a subclass can change one at a time."""

import warnings
from collections.abc import Iterator, Sequence

from ..models.enums import Motion, Phase, Side
from ..models.events import Event
from ..models.scene import AttachmentKind, Tool, same_size
from ..models.state import LugState
from ..sim import Sandbox
from ..sim.operator import Frames, Operator, OperatorStuckError
from ..training import Job
from ..training.checks.bench import Toolkit
from ..training.checks.tracker import Tracker
from ..training.jobs.plan import Plan
from ..training.jobs.targets import CLEAR, RUN_DOWN_DEG, right_setting, stopping_torque
from ..training.jobs.tasks import LIFTING, MOST_ROUNDS, PULLING, Measure, Target, Task, Verb

CHECK_SPEED = 20.0  # °/s
HAMMERING_TIME = 8.0  # s, at the most, to reach a torque
DIAL_SHORT = 0.985  # with no click, a check stops just under the mark, so as not to turn the nut
# Shares of a torque that the operator stops at:
SLACK = 0.7  # of the pass's, on backing off a nut that is too tight
CRACKED = 0.15  # of what the nut stood at
_LEFT_ON = (AttachmentKind.EXTENSION, AttachmentKind.ADAPTER, AttachmentKind.ANGLE_GAUGE)


class JobRunner:
    """Does the job properly. A tracker tells it which places are due, which were found too tight,
    and whether to go round again. How far to turn each, it judges with its own eyes.

    `task` is the one in hand; before the job begins, it is the last that tightens.
    """

    def __init__(self, operator: Operator, plan: Plan) -> None:
        self.operator, self.box, self.plan = operator, operator.box, plan
        self.scene = self.box.scene
        tightening = [task for task in plan.tasks if task.verb is Verb.TIGHTEN]
        self.task, self.tasks_done = (tightening or plan.tasks)[-1], 0
        self._tools = Toolkit(plan.scene)
        self._tracker = Tracker(plan, self.box.state.lugs, self._tools)

    @property
    def tool(self) -> Tool:
        return self.scene.tools.get(self.task.tool, self.scene.main_tool)

    def do_job(self) -> Frames:
        for task in self.plan.tasks:
            yield from self.do_task(task)
            self.tasks_done += 1
        yield from self.wind_down()
        yield from self.free_the_hand()
        yield from self.operator.wait(0.3)

    def do_task(self, task: Task) -> Frames:
        self.task, happened = task, list[Event]()
        unsubscribe = self.box.subscribe(happened.append)
        try:
            for frame in self._frames_of(task):
                yield frame
                for event in happened:
                    self._tools.hear(event)
                self._tracker.update(happened, self.box.sample)
                happened.clear()
        finally:
            unsubscribe()

    def order(self) -> Sequence[str]:
        return self.task.places

    def oil(self, lug: str) -> Frames:
        """Slides the lever to suit this fastener, in a scene where any is to be oiled."""
        places = self.scene.places
        oiled = [name for name, place in places.items() if place.spec.lubricated]
        if oiled and (lug in oiled) != (self.box.view.panel.oil > 0):
            yield from self.work_panel("panel.oil")

    def work_panel(self, site: str) -> Frames:
        yield from self.operator.work_panel(site)
        yield from self.operator.rest(self.operator.hand.other)

    def start(self, lug: str) -> Frames:
        operator, nut = self.operator, self.nut(lug)
        if operator.is_ready(lug):
            yield from self.free_the_hand()
            yield from operator.start_nut(None, lug, operator.hand)
        elif self._is_whole(lug) and nut.angle_deg < RUN_DOWN_DEG:
            yield from self.free_the_hand()
            yield from operator.run_down(lug, operator.hand)
        else:
            return
        yield from operator.body.press(operator.hand)

    def crack(self, lug: str) -> Frames:
        yield from self.seat(lug, to_loosen=True)
        yield from self._undo(lug, max(CRACKED * self.nut(lug).torque_nm, 1.0))
        yield from self.operator.leave()

    def run_off(self, lug: str) -> Frames:
        """A hammer runs it right off. Any other tool leaves that to the fingers."""
        yield from self.seat(lug, to_loosen=True)
        yield from self.operator.run_off() if self.tool.hammers else self.operator.loosen()
        yield from self.operator.leave()

    def take_off(self, lug: str) -> Frames:
        yield from self.free_the_hand()
        yield from self.operator.unscrew(lug, self.operator.hand)
        yield from self.operator.body.press(self.operator.hand)

    def snug(self, lug: str) -> Frames:
        operator, torque = self.operator, stopping_torque(self.task, lug, self.tool)
        yield from self.seat(lug)
        if self.tool.hammers:
            yield from operator.snug(until_nm=torque)
        else:
            yield from operator.tighten(until_nm=torque)
        yield from operator.leave()

    def tighten(self, lug: str) -> Frames:
        if self.target(lug).measure is Measure.STRETCH:
            is_slack = not self.nut(lug).preload_kn
            yield from self.operator.fit_gauge(lug, self.task.gauge, zero=is_slack)
        yield from self.seat(lug)
        yield from self.pull(lug)
        yield from self.operator.leave()

    def pull(self, lug: str) -> Frames:
        operator, target = self.operator, self.target(lug)
        again = self._tracker.progress.repeats(self.task, self._tracker.progress.nuts[lug])
        gently = again or self.task.verb is Verb.CHECK
        dial = stopping_torque(self.task, lug, self.tool)
        if target.measure is Measure.STRETCH:
            yield from operator.tighten_to_reading(self.amount(lug), self.task.gauge)
        elif self.tool.hammers:
            yield from operator.snug(HAMMERING_TIME, until_nm=dial)
        else:
            until_nm = None if self.tool.clicks else dial * (DIAL_SHORT if gently else 1.0)
            yield from operator.tighten(CHECK_SPEED if gently else None, until_nm)

    def turn(self, lug: str) -> Frames:
        """Through the task's angle, on or back."""
        operator, start = self.operator, self.nut(lug).angle_deg
        yield from self.seat(lug, to_loosen=self.task.verb is Verb.BACK_OFF)
        if self.tool.hammers:
            yield from operator.hold_trigger(
                lambda: abs(self.nut(lug).angle_deg - start) >= self.amount(lug), HAMMERING_TIME
            )
        else:
            yield from operator.turn_through(self.amount(lug))
        yield from operator.leave()

    def slacken(self, lug: str) -> Frames:
        yield from self.seat(lug, to_loosen=True)
        yield from self._undo(lug, SLACK * self.target(lug).torque_nm)
        yield from self.operator.leave()

    def wind_down(self) -> Frames:
        if self.plan.wind_down:
            yield from self.operator.pick_up(self.scene.main_tool.name)
            yield from self.operator.set_torque(self.scene.main_tool.config.minimum_torque)

    def setting(self, lug: str) -> float:
        target = self.target(lug)
        goes_beyond = target.measure in (Measure.ANGLE, Measure.STRETCH)
        return target.torque_nm * (CLEAR if goes_beyond else 1)

    def amount(self, lug: str) -> float:
        """The stretch or the angle to stop at."""
        return self.target(lug).value

    def seat(self, lug: str, *, to_loosen: bool = False) -> Frames:
        operator, place = self.operator, self.scene.places[lug]
        way = place.fastener.tightening_direction
        yield from self.take_tool(lug)
        if self.task.verb in (*PULLING, Verb.TURN) and not to_loosen:
            yield from operator.set_torque(right_setting(self.tool, self.setting(lug)))
        yield from operator.set_direction(way.opposite if to_loosen else way)
        # Off the ground, a wheel would turn with a handle. A hammer's blows don't turn it.
        spins = self.scene.components[place.owner].moves is Motion.SPIN
        if spins and self.box.state.lift.raised and not self.tool.hammers:
            yield from operator.set_brake(True)
        yield from operator.seat(lug, to_loosen=to_loosen)

    def take_tool(self, lug: str) -> Frames:
        """The task's tool, with the chain and the power that it should have for this place."""
        yield from self.operator.pick_up(self.task.tool)
        if self.tool.takes_sockets:
            yield from self._fit_socket(lug)
        if self.task.power and self.tool.hammers:
            yield from self.operator.set_power(self.task.power)

    def free_the_hand(self) -> Frames:
        if self.operator.has_tool:
            yield from self.operator.put_down()

    def target(self, lug: str) -> Target:
        return self.task.targets[lug]

    def nut(self, lug: str) -> LugState:
        return self.box.state.lugs[lug]

    def _frames_of(self, task: Task) -> Frames:
        operator, progress = self.operator, self._tracker.progress
        if task.verb in LIFTING:
            yield from operator.work_lift(
                1000 * self.box.config.lift.travel * (task.verb is Verb.LIFT)
            )
        if task.verb is Verb.TEST:
            yield from self.work_panel("panel.test")
        for part, port in self._moves():
            yield from operator.move_part(part, port)
        for lug in self._due() if task.verb is Verb.TIGHTEN else ():
            if progress.nuts[lug].too_tight and not progress.nuts[lug].pulled:
                yield from self.slacken(lug)
        for lug in self._due() if task.verb in (Verb.SNUG, Verb.TIGHTEN) else ():
            gauge = progress.nuts[lug].gauge
            if gauge not in ("", task.gauge, *self._tracker.evidence.zeroed):  # while it is slack
                yield from operator.fit_gauge(lug, gauge)
                yield from operator.remove_gauge(gauge)
        works = {
            Verb.LOOSEN: [self.crack],
            Verb.REMOVE: [self.run_off, self.take_off],
            Verb.START: [self.start],
            Verb.SNUG: [self.snug],
            **{verb: [self.tighten] for verb in PULLING},
        }.get(task.verb, [self.turn])
        for rounds in range(MOST_ROUNDS):
            for work in works:
                for lug in self.order() if task.verb is Verb.START else self._due():
                    yield from self.oil(lug)
                    yield from work(lug)
            if progress.rounds[task] <= rounds:
                break
        if task.gauge and self.box.state.tools[task.gauge].engaged_lug:
            yield from operator.remove_gauge(task.gauge)

    def _due(self) -> Iterator[str]:
        """The places that the task still waits for, as each comes up."""
        nuts = self._tracker.progress.nuts
        return (n for n in self.order() if self._is_whole(n) and not nuts[n].has_had(self.task))

    def _moves(self) -> list[tuple[str, str]]:
        """Each part that has yet to move, with its port. Of several, the hand's side is first."""
        task, ports = self.task, self.box.state.ports
        parts = [part for part in task.parts if self.operator.port_under(part) not in task.ports]
        free = [port for port in task.ports if ports[port] is None]
        if len(free) > len(parts):
            rightmost_first = self.operator.hand is Side.RIGHT
            free.sort(key=lambda port: self.box.site(port).position[0], reverse=rightmost_first)
        return list(zip(parts, free, strict=False))

    def _fit_socket(self, lug: str) -> Frames:
        """What is on the tool stays, unless the task names its own or no socket would fit it."""
        operator, parts = self.operator, self.scene.attachments
        size = self.scene.places[lug].head.across_flats
        drives = [part.input_drive for part in parts.values() if same_size(part.across_flats, size)]
        stem = [*self.task.attachments, *self.task.aids] or [
            name for name in operator.tool_state.attachment_chain if parts[name].kind in _LEFT_ON
        ]
        while stem and not any(same_size(parts[stem[-1]].output_drive, each) for each in drives):
            stem.pop()
        if stem or not self.tool.config.auto_socket:
            drive = parts[stem[-1]].output_drive if stem else None
            yield from operator.build_chain([*stem, operator.socket_for(lug, drive)])

    def _is_whole(self, lug: str) -> bool:
        return self.nut(lug).phase not in (Phase.OFF, Phase.FAILED)

    def _undo(self, lug: str, until_nm: float) -> Frames:
        if self.tool.hammers:
            yield from self.operator.hold_trigger(
                lambda: self.nut(lug).torque_nm < until_nm, HAMMERING_TIME
            )
        else:
            yield from self.operator.loosen(until_nm)


def frames_to_watch(box: Sandbox, job: Job, seed: int) -> Frames:
    """The same run as `demo`, with a moment at the end to look at it."""
    runner = JobRunner(Operator(box, seed), Plan(job, box.config))
    try:
        yield from runner.do_job()
    except OperatorStuckError as error:
        warnings.warn(f"{error} with this configuration", stacklevel=1)
    yield from runner.operator.wait(2.0)
