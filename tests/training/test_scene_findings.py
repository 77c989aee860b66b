"""The findings that other tools, parts and targets bring, with their words and their costs."""

import pytest
from told_job import ToldJob

from torquewrench.models import events
from torquewrench.models.enums import Direction, Phase
from torquewrench.models.fasteners.fastener import Wear
from torquewrench.models.steps import Act, Aim


def at_the_wrench(scene=None, thing=None, **keys):
    return ToldJob(scene, **keys).obey_until(Act.PULL, Aim.TIGHTEN, thing)


def test_a_choked_grip_is_named_with_what_it_cost_and_can_be_mended():
    run = at_the_wrench(wheel__lugs=1).click(at=149, choked_mm=140)
    torque = round(run.nuts["lug1"].torque, 1)
    assert run.cues.board.title == "Held short" and run.cues.signal == "mistake"
    assert run.findings[:2] == [("over_torque", "lug1"), ("choked_grip", "lug1")]
    assert run.finding("choked_grip").cost.startswith(f"Held 140 mm short, so {torque} N·m for 135")
    assert run.obey_until().findings == [] and ("choked_grip", "lug1") in run.mended


@pytest.mark.parametrize(("choked_mm", "pivot"), [(15, 50), (-40, 50), (140, 0)])
def test_a_hand_near_the_mark_or_on_a_wrench_with_no_hinge_offset_is_no_fault(choked_mm, pivot):
    run = at_the_wrench(wheel__lugs=1, wrench__pivot=pivot).click(choked_mm=choked_mm)
    assert run.obey_until().findings == run.mended == []


def test_a_gun_with_no_stick_is_the_wrong_tool_and_yields_a_stud_that_is_then_replaced():
    run = ToldJob("wheel-change").obey_until(Act.SEAT, Aim.SNUG).chain("socket_19mm_impact_gun")
    run.seat("lug1").turn(1, lambda nut: nut.yielded)
    assert run.finding("wrong_tool").what.endswith("gun, without the 110 N·m torque stick.")
    assert {"over_torque", "stud_damaged"} < {kind for kind, lug in run.findings if lug == "lug1"}
    assert run.obey_until().findings == [] and run.ports["hub.hole1"] in ("stud6", "stud7")


def test_finishing_a_nut_with_a_bar_is_the_wrong_tool_even_at_the_right_torque():
    run = ToldJob("wheel-change").obey_until(Act.FREE_COLLAR).take("breaker_bar")
    found = run.seat("lug1").turn_to(135).leave().finding("wrong_tool")
    assert found.what.endswith("with the breaker bar, not the torque wrench.")
    assert run.trainer.step.aim is Aim.SLACKEN and run.obey_until().findings == []


def test_a_crossed_nut_clicks_with_little_clamp_force_and_its_stud_is_replaced():
    run = ToldJob("wheel-change").obey_until(Act.START_NUT)
    for lug in ("lug2", "lug3", "lug4", "lug5"):
        run.start(lug).run_down(lug)
    run.start("lug1", crooked=True)
    found = run.take("wrench").set(135).seat("lug1").click().leave().finding("cross_threaded")
    clamp = run.nuts["lug1"].preload / 1000
    assert clamp < 36.9 / 3 and f"clamps {clamp:.3g} kN for 36.9 kN" in found.cost
    kinds = ["cross_threaded", "wrong_tool", "wrong_order"]  # the gun was to snug them all first
    assert [kind for kind, lug in run.findings if lug == "lug1"] == kinds
    assert run.obey_until().findings == []
    assert sorted(run.mended) == [(kind, "lug1") for kind in sorted(kinds)]


def test_a_spoilt_stud_or_bolt_that_goes_back_in_is_found_again():
    run = ToldJob("wheel-change").obey_until(Act.START_NUT).start("lug1", crooked=True)
    run.take("wrench").seat("lug1").turn_by(90).obey_until(Act.MOVE_PART, thing="stud1")
    assert ("cross_threaded", "lug1") in run.move("stud1").move("stud1", "hub.hole1").findings
    run = ToldJob("front-corner").start("bracket", crooked=True).take("ratchet").seat("bracket")
    run.turn_by(90).obey_until(Act.START_NUT, thing="bracket")
    run.start("bracket", wear=Wear(crossed=True)).take("ratchet").drive(Direction.CLOCKWISE)
    assert ("cross_threaded", "bracket") in run.seat("bracket").turn_by(90).findings


@pytest.mark.parametrize("mm", [0.14, 0.2])
def test_a_wrong_stretch_is_judged_by_the_bolt_and_not_by_its_torque(mm):
    run = ToldJob("engine-bench").obey_until(Act.PULL, Aim.STRETCH)
    run.turn(1, lambda nut: 1000 * nut.elongation >= mm).leave()
    assert [kind for kind, lug in run.findings if lug == "rod_upper"] == ["wrong_stretch"]
    assert f"stretched {mm:.2f}" in run.finding("wrong_stretch").what
    assert "for 0.170 mm" in run.finding("wrong_stretch").cost
    assert run.obey_until().findings == []


def test_a_stretch_that_is_never_read_is_left_undone():
    run = ToldJob("engine-bench").take("combination_wrench").seat("rod_upper").turn_to(33.7).leave()
    assert ("left_undone", "rod_upper") in run.findings
    assert "rod_upper" not in {lug for _, lug in run.gauge("rod_upper").findings}


@pytest.mark.parametrize(("degrees", "fails"), [(0, True), (35, True), (47, False), (58, True)])
def test_an_angle_counts_from_the_click(degrees, fails):
    run = ToldJob("engine-bench").obey_until(Act.PULL, Aim.TURN).turn_by(degrees).leave()
    assert [kind for kind, lug in run.findings if lug == "main_cap"] == ["wrong_angle"] * fails
    assert run.obey_until().findings == []
    assert run.nuts["main_cap"].preload / 1000 == pytest.approx(40.2, abs=1.5)


def test_easing_a_turned_bolt_and_clicking_it_again_earns_no_second_angle():
    run = ToldJob("engine-bench").obey_until(Act.LEAVE, thing="main_cap").obey_until(Act.MOVE_PART)
    run.take("ratchet").drive(Direction.COUNTER_CLOCKWISE).seat("main_cap")
    run.turn(-1, lambda nut: nut.torque < 58).leave()
    assert run.trainer.step.aim is Aim.SLACKEN
    assert run.obey_until().nuts["main_cap"].preload / 1000 == pytest.approx(40.2, abs=1.5)


def test_parts_and_fasteners_that_are_left_out_are_missing():
    run = ToldJob("front-corner").obey_until().move("stud2")
    assert run.findings == [("missing_part", None)]
    assert run.finding("missing_part").what == "4 of the 5 studs are on the hub."
    run = ToldJob("wheel-change").obey_until().take("breaker_bar").seat("lug3")
    run.turn(-1, lambda nut: nut.phase is Phase.ATTACHMENT).leave().take_off("lug3")
    assert run.findings == [("missing_part", "lug3")]
    assert run.move("stud3").finding("missing_part").what == "There is no stud under nut 3."


def test_work_that_is_left_undone_is_listed_once():
    assert [found.what for found in ToldJob("wheel-change").trainer.assessment.findings] == [
        "Nuts 1, 2, 3, 4 and 5 were never loosened.",
        "The work wasn't raised on the lift.",
        "The wheel isn't on the wheel rack.",
        "The spare wheel isn't on the hub.",
    ]
    assert ToldJob("wheel-change").obey_until().lift(True).findings == [("left_undone", None)]


def test_dropping_any_tool_is_advice():
    run = ToldJob("engine-bench").take("stretch_gauge").put_down()
    run.tell(events.PartReturned, "stretch_gauge").tell(events.PartReturned, "cover")
    [advice] = run.obey_until().trainer.assessment.advice
    assert advice.what == "The stretch gauge was dropped." and run.trainer.assessment.passed
