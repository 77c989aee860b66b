"""The operator goes through the job in a sandbox of its own, with each kind of step once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...models.config import Config
from ...models.enums import Side
from ...models.loading import load_config
from ...models.steps import Act, Aim
from ...sim.operator.synthetic_hands import Frames, OperatorStuckError
from ...sim.sandbox import Sandbox
from ...training import Job
from ...training.jobs.plan import Plan
from ...training.jobs.targets import right_setting
from ...training.jobs.tasks import PULLING, UNDOING, Task, Verb
from ..job_runner import JobRunner
from .filming import FilmedOperator

NOTCHES_SHOWN = 7  # one twist of the wrist
SLACKENING_DEG = 40.0


class Rehearsal:
    """Films the steps with `hand` on the handle. `advance` simulates one frame, so that the cost
    can be spread over a live run."""

    def __init__(self, plan: Plan, hand: Side) -> None:
        self._box = box = Sandbox(_stage_set(plan))
        operator = FilmedOperator(box, hand)
        self.clips = operator.clips
        cut_down = Plan(Job(), box.config, tuple(_abridged(task, plan, box) for task in plan.tasks))
        self._frames = RehearsalRunner(operator, cut_down).do_job()

    def advance(self) -> bool:
        """Returns whether there is more to film."""
        with suppress(OperatorStuckError):  # the board still has the steps that aren't filmed
            if frame := next(self._frames, None):
                self._box.step(frame)
                return True
        return False

    def close(self) -> None:
        self._frames = iter(())
        self._box.close()


class RehearsalRunner(JobRunner):
    """Does the job on one place of each kind, and then what mending a fault would take."""

    operator: FilmedOperator

    def do_job(self) -> Frames:
        yield from super().do_job()
        for task in {task.tool: task for task in self.plan.tasks if task.tool}.values():
            self.task = task
            for lug in list(filter(self._is_whole, task.places))[:1]:
                yield from self._show_mending(lug)
        operator, other = self.operator, self.operator.hand.other
        if self.box.scene.has_stick:
            yield from operator.set_brake(not self.box.state.lift.braked)
        for _ in range(2):
            act = Act.DRY_THREADS if self.box.view.panel.oil else Act.OIL_THREADS
            yield from operator.film((act, ""), operator.work_panel("panel.oil"), None, [other])
            yield from operator.rest(other)
        if "test" in self.scene.toggles:
            testing = operator.work_panel("panel.test")
            yield from operator.film((Act.TEST, ""), testing, None, [other])

    def order(self) -> Sequence[str]:
        if self.task.verb in (Verb.LOOSEN, Verb.REMOVE, Verb.START):  # or a part would be held on
            return self.task.places
        return list(filter(self._is_whole, self.task.places))[:1]

    def slacken(self, lug: str) -> Frames:
        """It is shown with the mending."""
        yield from ()

    def setting(self, lug: str) -> float:
        return self.tool.config.torque_setting

    def take_tool(self, lug: str) -> Frames:
        yield from super().take_tool(lug)
        operator, tool = self.operator, self.tool.config
        if self.tool.has_collar and (Act.RAISE_SETTING, operator.tool) not in operator.clips:
            shown, usual = NOTCHES_SHOWN * tool.torque_per_notch, tool.torque_setting
            aside = usual - shown if usual - shown >= tool.minimum_torque else usual + shown
            yield from operator.set_lock_ring(False)
            yield from operator.set_torque(min(aside, tool.maximum_torque))
            yield from operator.set_torque(usual)
            yield from operator.set_lock_ring(True)

    def _show_mending(self, lug: str) -> Frames:
        operator, tool = self.operator, self.task.tool
        yield from self.take_tool(lug)
        if self.task.power and self.tool.hammers:
            powers = len(self.tool.config.blow_energies)
            yield from operator.set_power(self.task.power % powers + 1)
        elif (Aim.SLACKEN, tool) not in operator.clips:
            yield from self.seat(lug, to_loosen=True)
            yield from operator.film_at_tool(Aim.SLACKEN, operator.swing(SLACKENING_DEG))
            yield from operator.leave()
        for part in operator.tool_state.attachment_chain[-1:]:
            if not self.tool.config.auto_socket:
                yield from operator.unmount(part)
                yield from operator.mount(part)


def _stage_set(plan: Plan) -> Config:
    """One lug, and a wrench that needs everything doing to it but its setting."""
    wrench, fastener = plan.scene.main_tool, plan.scene.first_place.fastener
    pulls = (task for task in plan.tasks if task.verb in PULLING and task.tool == wrench.name)
    torques = [plan.last_torque(name) for task in pulls for name in task.places]
    setting = right_setting(wrench, min(torques or [wrench.config.torque_setting]))
    overrides: dict[str, object] = {
        "wheel.lugs": 1,
        "wrench.attachment_chain": [],
        "wrench.auto_socket": False,
        "wrench.direction": fastener.tightening_direction.opposite,
        "wrench.torque_setting": setting,
    }
    if fastener.start == "started" and not any(task.verb in UNDOING for task in plan.tasks):
        overrides["fastener.start"] = "snug"
    return load_config(overrides=overrides, base=plan.config)


def _abridged(task: Task, plan: Plan, box: Sandbox) -> Task:
    """Without what a wheel of one lug lacks, and with no pass that a later one would show again."""
    scene, ports = box.scene, box.state.ports
    later = (each for each in plan.tasks[task.index + 1 :] if each.verb is task.verb)
    shown_later = {name for each in later if each.tool == task.tool for name in each.places}
    kept = [name for name in task.places if name in scene.places]
    kept = [name for name in kept if task.verb not in PULLING or name not in shown_later]
    return replace(
        task,
        targets={name: task.targets[name] for name in kept},
        until_still=False,
        parts=tuple(name for name in task.parts if name in scene.components),
        ports=tuple(name for name in task.ports if name in ports),
    )
