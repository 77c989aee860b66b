"""Jobs that are done properly in an unusual way pass, and dangerous short cuts don't."""

import pytest
from mechanic import Mechanic

from torquewrench.lessons.job_runner import JobRunner
from torquewrench.models import load_config
from torquewrench.sim import Operator, Sandbox
from torquewrench.training import Job, Kind, Trainer, load_job

SHORT_WHEEL_CHANGE = {"wheel.lugs": 1, "wheel.rundown": 4, "lift.time": 0.8, "scene.height": 700}


def tasks_of(config, *numbers):
    job = load_job(None, config)
    tasks = (job.tasks[number].model_copy(update={"after": None}) for number in numbers)
    return job.model_copy(update={"tasks": tuple(tasks)})


class Learner(Mechanic):
    """A stranger's hands, with a trainer listening."""

    trainer = None

    def assessed_on(self, job):
        self.trainer = Trainer(self.box.config, self.box.state.lugs, job)
        return self

    def tick(self):
        heard = len(self.events)
        super().tick()
        if self.trainer:
            self.trainer.update(self.events[heard:], self.box.sample)

    @property
    def kinds(self):
        return {found.kind for found in self.trainer.assessment.findings}


class Watched:
    """The operator's skills, with a trainer listening."""

    def __init__(self, config, job):
        self.box = Sandbox(config)
        self.op, self.trainer = (
            Operator(self.box, steady=True),
            Trainer(config, self.box.state.lugs, job),
        )
        self.runner, self.tasks = JobRunner(self.op, self.trainer.plan), self.trainer.plan.tasks

    def do(self, *skills):
        for frames in skills:
            for frame in frames:
                self.trainer.update(self.box.step(frame), self.box.sample)
        return self.trainer.assessment


def at_the_first_nut_with_the_bar():
    learner = Learner("wheel-change", scene__height=1000)
    learner.assessed_on(tasks_of(learner.box.config, 0, 2))
    return learner.pick_up("breaker_bar").seat("breaker_bar")


def test_the_bar_may_take_a_second_bite():
    learner = at_the_first_nut_with_the_bar()
    learner.swing(-75)
    learner.swing(3)
    learner.leave()
    cracked = learner.nut().angle_deg
    learner.shift(learner.site("lug1.mount_point").z_axis, 0.17, 0.8)
    learner.wait(0.6)
    learner.swing(-30)
    assert learner.nut().angle_deg < cracked - 10 and Kind.WRONG_TOOL not in learner.kinds


def test_the_gun_may_take_over_once_the_bar_has_cracked_the_nut():
    learner = at_the_first_nut_with_the_bar()
    learner.swing(-40)
    learner.swing(5)
    learner.leave()
    assert learner.nut().torque_nm > 85
    learner.pick_up("impact_gun").flick("impact_gun.selector")
    learner.seat("impact_gun", handle_deg=90).press(grab=1, pinch=1, seconds=0.5)
    assert learner.nut().torque_nm < 10 and Kind.WRONG_TOOL not in learner.kinds


def test_reversing_a_ratchet_on_a_finished_bolt_undoes_nothing():
    config = load_config("engine-bench", overrides={"wrench.torque_setting": 40})
    run = Watched(config, tasks_of(config, 1))
    run.do(run.runner.do_task(run.tasks[0]))
    run.runner.task = run.tasks[1]
    run.do(run.runner.seat("main_cap"), run.op.turn_through(45))
    assert run.do(run.op.hold_trigger(seconds=0.6), run.op.leave()).passed
    assert run.box.state.tools["ratchet"].direction == "counter_clockwise"


@pytest.mark.parametrize(("setting", "kinds"), [(120, set()), (135, {Kind.OVER_TORQUE})])
def test_a_crowfoot_is_judged_by_the_torque_that_it_gives(setting, kinds):
    learner = Learner(
        wheel__lugs=1,
        wrench__attachment_chain=["crowfoot_19mm"],
        wrench__torque_setting=setting,
        fastener__start_torque=60,
    ).assessed_on(Job(check=False))
    learner.pick_up("wrench").seat("wrench").pull_to_click(speed=25)
    learner.swing(-8)
    learner.leave()
    assert learner.nut().torque_nm == pytest.approx(1.13 * setting, rel=0.01)
    assert learner.kinds == kinds


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ((0, 2), ["run off before the lift was raised", "run off with the car's weight"]),
        ((0, 1, 2, 3), ["lowered before"]),
        ((0, 1, 3), []),
    ],
)
def test_the_car_must_not_stand_on_a_loose_wheel(order, words):
    """The tasks are to crack, lift, remove and lower."""
    config = load_config("wheel-change", overrides=SHORT_WHEEL_CHANGE)
    run = Watched(config, tasks_of(config, 0, 1, 2, 7))
    findings = run.do(*(run.runner.do_task(run.tasks[number]) for number in order)).findings
    said = [found.what for found in findings if found.kind is Kind.WRONG_ORDER]
    assert len(said) == len(words) and all(map(str.__contains__, said, words)), said


def test_a_wheel_that_is_slackened_all_round_has_its_order_judged_afresh():
    keys = {
        "wheel.lugs": 4,
        "wheel.target_torque": 45,
        "wrench.torque_setting": 45,
        "wrench.attachment_chain": ["socket_19mm"],
        "fastener.start_torque": 20,
    }
    run = Watched(load_config(overrides=keys), Job(check=False))
    op = run.op

    def go_round(order, direction, work):
        run.do(op.set_direction(direction))
        for number in order:
            run.do(op.seat(f"lug{number}"), work(), op.leave())
        return run.trainer.assessment

    run.do(op.pick_up("wrench"))
    assert go_round((1, 3, 2, 4), "clockwise", op.tighten).passed
    go_round((1, 3, 2, 4), "counter_clockwise", op.loosen)
    assessment = go_round((1, 2, 3, 4), "clockwise", op.tighten)
    assert assessment.order == (("lug1", "lug2", "lug3", "lug4"),)
    assert Kind.WRONG_ORDER in {found.kind for found in assessment.findings}


@pytest.mark.parametrize(("height", "advice"), [(0.05, []), (0.3, ["The wrench was dropped."])])
def test_a_fall_onto_the_bench_is_a_drop_and_laying_it_down_is_not(height, advice):
    learner = Learner().assessed_on(Job())
    learner.take("wrench.primary_grip", grab=1)
    learner.shift((0, 0, 1), height)
    learner.press(seconds=2.5)
    assert not learner.of("PartReturned")
    assert [found.what for found in learner.trainer.assessment.advice] == advice


def test_a_dropped_wheel_is_advice():
    learner = Learner("wheel-change")
    learner.assessed_on(load_job(None, learner.box.config))
    learner.take("spare_wheel.grip", "left", grab=1)
    learner.take("spare_wheel.grip2", "right", grab=1)
    learner.shift(learner.site("rack.lower").z_axis, -0.4, 1.0, ["left", "right"])
    learner.shift((0, 0, 1), 0.3, 1.0, ["left", "right"])
    learner.buttons["left"] = (0, 0)
    learner.press("right", seconds=1.0)
    [advice] = learner.trainer.assessment.advice
    assert advice.what == "The spare wheel was dropped."
