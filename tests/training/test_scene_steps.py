"""The steps lead through every scene's job, from its start and from any mess."""

from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from told_job import ToldJob

from torquewrench.models import events
from torquewrench.models.enums import Direction, Phase
from torquewrench.models.state import OtherLug
from torquewrench.models.steps import Act, Aim

SCENES = ("wheel-change", "front-corner", "engine-bench")


def work_done(run):
    """Each run of like steps that turns or moves something, with its tool."""
    acts = (Act.PULL, Act.HAMMER, Act.RAISE_LIFT, Act.LOWER_LIFT, Act.MOVE_PART)
    done = ((s.aim if s.tool else s.act, s.tool) for s in run.steps if s.act in acts)
    return [(what.name.lower(), tool, len(list(same))) for (what, tool), same in groupby(done)]


def test_the_wheel_change_is_guided_in_the_order_of_a_workshop():
    run = ToldJob("wheel-change").obey_until()
    assert work_done(run) == [
        ("loosen", "breaker_bar", 5),
        ("raise_lift", "", 1),
        ("remove", "impact_gun", 5),
        ("move_part", "", 2),
        ("snug", "impact_gun", 5),
        ("lower_lift", "", 1),
        ("tighten", "wrench", 5),
        ("check", "wrench", 5),
    ]
    assert run.chains["impact_gun"] == ("torque_stick_110nm", "socket_19mm_impact_gun")
    assert (run.ports["hub.face"], run.ports["rack.upper"]) == ("spare_wheel", "wheel")
    acts = [step.act for step in run.steps]
    assert acts.index(Act.FREE_COLLAR) < acts.index(Act.RAISE_SETTING) < acts.index(Act.LOCK_COLLAR)
    assert (run.findings, run.mended, run.cues.board.title) == ([], [], "Passed")


def test_the_engine_bench_is_guided_to_a_stretch_an_angle_and_a_torque():
    run = ToldJob("engine-bench").obey_until()
    assert work_done(run) == [
        ("stretch", "combination_wrench", 2),
        ("tighten", "wrench", 1),
        ("turn", "ratchet", 1),
        ("move_part", "", 1),
        ("tighten", "wrench", 2),
    ]
    assert 1000 * run.nuts["rod_lower"].elongation == pytest.approx(0.17, abs=0.005)
    assert (run.findings, run.mended, run.gauged) == ([], [], None)


@pytest.mark.parametrize(("side", "other"), [("left", "right"), ("right", "left")])
def test_the_hub_may_go_on_either_upright_and_before_its_studs(side, other):
    run = ToldJob("front-corner").move("hub", f"{side}_upright.spindle").obey_until()
    assert run.nuts[f"{side}_axle"].torque == pytest.approx(180, rel=0.03)
    assert run.nuts[f"{other}_axle"].phase is Phase.OFF
    assert run.findings == [] and not run.trainer.assessment.lugs[f"{other}_axle"].due


def test_the_guide_lights_the_part_and_its_port_and_the_board_counts_the_tasks():
    run = ToldJob("front-corner").move("stud4", "hub.hole3")
    assert run.cues.guides == ("stud1", "hub.hole1") and run.cues.step.port == "hub.hole1"
    assert run.cues.board.title == "Put the stud on the hub"
    assert run.cues.board.text.endswith("Task 1 of 9. 1 of 5 done")
    assert ToldJob("wheel-change").cues.guides == ("breaker_bar.primary_grip",)


def test_a_learner_who_begins_with_a_later_task_is_followed_through_it():
    run = ToldJob("engine-bench").move("cover", "block.opening").start("cover_right")
    assert (run.trainer.step.act, run.trainer.step.thing) == (Act.RUN_DOWN, "cover_right")
    assert run.obey_until().findings == []


def test_a_wheel_that_is_raised_first_is_braked_for_the_bar_and_may_come_down_again():
    run = ToldJob("wheel-change").lift(True)
    assert run.trainer.step.act is Act.APPLY_BRAKE
    assert run.lift(False).trainer.step.tool == "breaker_bar"
    assert run.obey_until(Act.MOVE_PART).findings[0][0] == "left_undone"
    assert run.lift(False).trainer.step.act is Act.RESET  # it came down with no nuts on


def test_a_job_that_tightens_a_raised_wheel_asks_for_the_brake():
    tasks = [{"do": "lift"}, {"do": "tighten", "places": ["lug*"], "tool": "wrench"}]
    run = ToldJob("wheel-change", job={"tasks": tasks}).obey_until(Act.APPLY_BRAKE)
    assert run.cues.guides == ("stick.brake",) and run.obey_until().findings == []


def test_nuts_that_are_put_back_before_the_wheel_is_swapped_come_off_again():
    run = ToldJob("wheel-change").obey_until(Act.MOVE_PART).start("lug2")
    assert (run.trainer.step.act, run.trainer.step.thing) == (Act.TAKE_OFF_NUT, "lug2")
    assert run.obey_until().findings == []


def test_a_crooked_nut_is_backed_off_before_it_does_harm():
    run = ToldJob("wheel-change").obey_until(Act.START_NUT).start("lug1", crooked=True)
    assert run.trainer.step.act is Act.TAKE_OFF_NUT and "crooked" in run.cues.board.text
    assert run.obey_until().findings == run.mended == []


def test_a_nut_that_its_neighbours_slacken_is_pulled_again():
    run = ToldJob("wheel-change").obey_until()
    run.tell(events.LiftChanged, False, others=(OtherLug("lug4", 120.0, 32.8),))
    assert run.findings == [("under_torque", "lug4")]
    assert run.obey_until(Act.SEAT).trainer.step.thing == "lug4"
    assert run.obey_until().findings == []


def test_a_gauge_that_was_never_zeroed_is_zeroed_on_a_slack_bolt():
    run = ToldJob("engine-bench").take("combination_wrench").seat("rod_upper").turn_to(15).leave()
    assert run.trainer.step.aim is Aim.SLACKEN
    run.obey_until(Act.ZERO_GAUGE)
    assert 1000 * run.nuts["rod_upper"].elongation < 0.005
    assert run.obey_until().findings == []


@pytest.mark.parametrize("mode", ["free", "instruction", "guided", "assessment"])
def test_the_board_shows_the_angle_turned_except_in_an_assessment(mode):
    run = ToldJob("engine-bench", mode).obey_until(Act.PULL, Aim.TURN).turn_by(29.9)
    board = run.cues.board
    assert ("Turned 30° of 45°" in board.title + board.text) == (mode != "assessment")


def test_an_assessment_gives_every_target_and_ends_only_when_every_task_is_done():
    run = ToldJob("engine-bench", "assessment")
    for target in ("0.17 mm of stretch", "to 40 N·m", "45° further", "to 10 N·m", "the ratchet"):
        assert target in run.cues.board.text
    assert (run.cues.guides, run.cues.step) == ((), None)
    for rest_at, ends in ((Act.MOVE_PART, False), (Act.DONE, True)):
        run.obey_until(rest_at).take("ratchet").put_down()
        for _ in range(150):
            run.tell()
        assert run.trainer.ended == ends
    assert run.cues.board.title == "Passed"


def blunder(run, kind, pick):
    """Does it if the sandbox would let it be done."""
    if run.lug:
        run.leave()
    lug = list(run.nuts)[pick % len(run.nuts)]
    nut, place = run.nuts[lug], run.scene.places[lug]
    tools = [name for name in run.chains if name != "stretch_gauge"]
    if kind == "lift" and run.scene.has_stick:
        run.lift(pick % 2 == 0)
    elif kind == "move":
        parts = [name for name, part in run.scene.components.items() if part.config.hold != "fixed"]
        part = parts[pick % len(parts)]
        at = [port for port, mate in run.ports.items() if mate == part]
        needing = (name for name, each in run.scene.places.items() if {*at} & {*each.needs})
        if not any(run.nuts[name].has_head for name in needing):
            run.move(part)
    elif nut.phase is Phase.OFF:
        if all(port in run.ports for port in place.needs):
            run.start(lug, crooked=kind == "overdo")
    elif kind != "lift" and not nut.junk:
        run.take(tools[pick % len(tools)])
        if kind == "undo":
            run.drive(Direction.COUNTER_CLOCKWISE).seat(lug)
            run.turn(-1, lambda nut: nut.phase is Phase.ATTACHMENT).leave().take_off(lug)
        elif nut.torque < 3 or nut.preload:
            share = 1.15 if kind == "overdo" else 0.6
            run.drive(Direction.CLOCKWISE).seat(lug).turn_to(share * place.target_torque).leave()


MESSES = st.tuples(
    st.integers(0, 45),
    st.sampled_from(["lift", "move", "undo", "half", "overdo"]),
    st.integers(0, 34),
)


@pytest.mark.parametrize("scene", SCENES)
@settings(max_examples=8)
@given(st.lists(MESSES, min_size=2, max_size=5))
def test_from_any_mess_the_steps_lead_to_a_pass_or_say_that_none_can(scene, messes):
    """Free play goes on to sound work even then."""
    run = ToldJob(scene, "free")
    for steps, kind, pick in messes:
        for _ in range(steps):
            if run.trainer.step.act not in (Act.DONE, Act.RESET):
                run.obey(run.trainer.step)
        blunder(run, kind, pick)
    run.obey_until()
    past_mending = {"wrong_tool", "loosened_with_wrench", "wrong_order", "cross_threaded"}
    assert {kind for kind, _ in run.findings} <= past_mending
    run.tell(events.ToggleFlipped, "mode", None)
    assert run.trainer.step.act is (Act.RESET if run.findings else Act.DONE)


def test_a_bolt_that_was_snugged_too_tight_is_slackened_with_the_same_tool():
    run = ToldJob("front-corner").obey_until(Act.SEAT, Aim.SNUG, "arm_front")
    run.seat("arm_front").turn_to(75).leave()
    assert run.obey_until(Act.PULL, Aim.SLACKEN, "arm_front").tool == "ratchet"
    assert run.obey_until().findings == []
