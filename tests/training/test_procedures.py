"""Any procedure is followed and judged, in words that are true of the run."""

import pytest
from departures import CANT_PASS, trial
from told_job import ToldJob

from torquewrench.models import events, load_config
from torquewrench.models.enums import Direction, Phase
from torquewrench.models.state import OtherLug
from torquewrench.models.steps import Act, Aim
from torquewrench.training import Job
from torquewrench.training.jobs.phrases import procedure
from torquewrench.training.jobs.plan import Plan

BACK, ON = Direction.COUNTER_CLOCKWISE, Direction.CLOCKWISE
STAR = ("lug1", "lug3", "lug5", "lug2", "lug4")
TEN = {"wheel.lugs": 10, "wheel.bolt_circle": 200}
BAR = {"bench.tools": ["wrench", "breaker_bar"], "wrench.minimum_torque": 10}


def tighten(places="lug*", tool="wrench", **keys):
    return {"do": "tighten", "places": [places], "tool": tool, **keys}


def said(run):
    return [found.what for found in run.trainer.assessment.findings]


def click(run, *lugs, torque=135):
    run.take("wrench").drive(ON).set(torque)
    for lug in lugs:
        run.seat(lug).click().leave()
    return run


def with_the_nuts_run_down():
    return ToldJob("wheel-change").obey_until(Act.SEAT, Aim.SNUG)


def test_skipping_the_snug_and_lowering_the_car_onto_loose_nuts_fails():
    run = with_the_nuts_run_down().lift(False)
    assert said(run)[0] == "The lift was lowered before nuts 1, 2, 3, 4 and 5 were snugged."
    assert run.trainer.step.act is Act.RAISE_LIFT
    click(run, *STAR, *STAR)
    assert "Nut 1 was seated with the torque wrench, not the impact gun." in said(run)
    assert run.cues.board.title == CANT_PASS


def test_a_lift_that_came_down_too_soon_is_mended_by_raising_it_at_once():
    run = with_the_nuts_run_down().lift(False).obey_until()
    assert (run.findings, run.mended) == ([], [("wrong_order", None)])


@pytest.mark.parametrize(("turns_by_hand", "fails"), [(0.1, True), (1.5, True), (2.5, False)])
def test_a_nut_is_started_by_hand_and_not_with_the_gun(turns_by_hand, fails):
    run = ToldJob("wheel-change").obey_until(Act.START_NUT)
    for lug in STAR:
        run.start(lug).lug = lug
        run.turn_by(360 * turns_by_hand).lug = None
    run.take("impact_gun").drive(ON).chain("torque_stick_110nm", "socket_19mm_impact_gun")
    for lug in STAR:
        run.seat(lug).turn_to(90).leave()
    click(run.lift(False), *STAR, *STAR)
    started = [f"Nut {lug[-1]} was started with the impact gun, not by hand." for lug in STAR]
    assert said(run) == started * fails
    assert run.obey_until().findings == []


def test_a_gun_with_no_stick_is_not_mended_by_going_on():
    run = with_the_nuts_run_down().chain("socket_19mm_impact_gun")
    for lug in STAR:
        run.seat(lug).turn_to(100).leave()
    click(run.lift(False), *STAR, *STAR)
    assert (run.findings, run.mended) == ([("wrong_tool", lug) for lug in STAR], [])
    assert said(run)[0].endswith("impact gun, without the 110 N·m torque stick.")
    assert run.obey_until().findings == [] and len(run.mended) == 5


def test_torquing_in_the_air_is_a_finding_as_the_board_says():
    run = ToldJob("wheel-change").obey_until(Act.LOWER_LIFT).tell(events.BrakeChanged, True, "left")
    board = run.take("wrench").set(135).seat("lug1").cues.board
    assert (board.title, board.tone) == ("Don't pull", "mistake")
    assert "too soon, before the lift was lowered" in board.text
    click(run.click().leave(), *STAR[1:], *STAR).lift(False)
    assert said(run)[0] == "Nut 1 was pulled tighter before the lift was lowered."
    assert "procedure's rule" in run.finding("wrong_order").cost


def test_raising_the_work_again_to_torque_it_is_a_finding_too():
    run = (
        ToldJob("wheel-change")
        .obey_until(Act.LEAVE, thing="lug1")
        .obey_until(Act.SEAT, Aim.TIGHTEN)
    )
    click(run, "lug1").lift(True)
    assert "Nut 3 was pulled tighter with the work up on the lift." in said(click(run, "lug3"))


@pytest.mark.parametrize("order", [range(1, 11), range(10, 0, -1)])
def test_ten_tasks_are_done_in_the_order_that_they_are_written(order):
    job = {"check": False, "tasks": [tighten(f"lug{n}") for n in range(10, 0, -1)]}
    run = click(ToldJob(None, job=job, **TEN), *(f"lug{n}" for n in order))
    assert len(run.findings) == (9 if order[0] == 1 else 0)
    assert order[0] == 10 or said(run)[0].endswith("before nut 10 was tightened to 135 N·m.")


@pytest.mark.parametrize(("torque", "fails"), [(20, False), (45, False), (75, True)])
def test_gross_excess_is_a_finding_on_a_bolt_that_need_only_be_tight(torque, fails):
    run = ToldJob("front-corner").obey_until(Act.PULL, thing="bracket").turn_to(torque).leave()
    assert (("over_torque", "bracket") in run.findings) == fails
    assert run.obey_until().findings == []


def test_gross_excess_is_a_finding_on_a_place_that_the_job_leaves_alone():
    keys = {"wheel.target_torque": 45, "wrench.torque_setting": 45}
    run = click(
        ToldJob(None, job={"check": False, "tasks": [tighten("lug1")]}, **keys), "lug1", torque=45
    )
    assert click(run, "lug2", torque=50).findings == []
    assert click(run, "lug2", torque=140).findings == [("over_torque", "lug2")]


def test_the_lift_is_never_said_not_to_have_been_raised_when_it_was():
    for run in (ToldJob("wheel-change").lift(True), ToldJob("wheel-change").lift(True).lift(False)):
        assert "The work wasn't raised on the lift." not in said(run)
    assert "The work wasn't raised on the lift." in said(ToldJob("wheel-change"))


def test_a_missing_stick_is_named_and_the_right_socket_is_not_blamed():
    run = ToldJob("wheel-change").obey_until(Act.TAKE_OFF_PART)
    assert run.cues.board.title == "Make room for the 110 N·m torque stick"
    assert "needs the 110 N·m torque stick" in run.drive(ON).seat("lug1").cues.board.text


@pytest.mark.parametrize("raised", [False, True])
def test_the_gun_may_undo_the_nuts_as_a_workshop_does(raised):
    run = ToldJob("wheel-change")
    (run.lift(True) if raised else run).take("impact_gun").drive(BACK)
    for lug in STAR:
        run.seat(lug).turn(-1, lambda n: n.phase is Phase.ATTACHMENT if raised else not n.preload)
        run.leave().take_off(lug) if raised else run.leave()
    assert run.obey_until().findings == run.mended == []


def test_undoing_with_a_tool_that_the_job_does_not_name_is_advised_on_undoing():
    job = {"tasks": [{"do": "loosen", "places": ["lug1"], "tool": "breaker_bar"}]}
    run = ToldJob("wheel-change", job=job).take("impact_gun").drive(BACK).seat("lug1")
    [found] = run.turn(-1, lambda nut: not nut.preload).leave().trainer.assessment.findings
    assert found.what == "Nut 1 was loosened with the impact gun, not the breaker bar."
    assert found.instead.startswith("Undo") and "procedure's rule" in found.cost


def test_cracking_a_nut_with_the_torque_wrench_is_one_finding():
    run = ToldJob("wheel-change").take("wrench").drive(BACK).seat("lug2")
    run.turn(-1, lambda nut: not nut.preload)
    assert [each for each in run.findings if each[1]] == [("loosened_with_wrench", "lug2")]


@pytest.mark.parametrize("mode", ["instruction", "guided", "assessment"])
def test_after_a_stripped_thread_the_board_says_that_it_cannot_pass_and_keeps_saying_so(mode):
    run = ToldJob("engine-bench", mode).obey_until(Act.PULL, Aim.TIGHTEN, "cover_left")
    run.click().turn(1, lambda nut: False).leave()
    assert "clamps nothing" in run.finding("thread_stripped").cost
    seen = len(run.boards)
    for _ in range(300):
        run.tell()
    click(run, "cover_right", torque=10)
    assert {board.title for board in run.boards[seen - 1 :]} == {CANT_PASS}
    assert {lug for _, lug in run.findings} == {"cover_left"}
    assert run.tell(events.WheelReset).cues.board.title != CANT_PASS


def test_the_engine_names_one_tool_for_its_angle_and_a_gauge_to_read_it_on():
    run = ToldJob("engine-bench")
    assert procedure(run.trainer.plan)[1] == (
        "2. (At any time) Tighten the main bolt to 40 N·m with the torque wrench. "
        "Turn the main bolt 45° further with the ratchet and angle gauge."
    )
    assert "angle_gauge" in run.obey_until(Act.PULL, Aim.TURN).chains["ratchet"]


def test_where_no_gauge_fits_even_an_assessment_shows_the_angle():
    run = ToldJob("engine-bench", "assessment", ratchet__drive="1/2 in")
    assert "Turned 30° of 45°" in run.obey_until(Act.PULL, Aim.TURN).turn_by(29.9).cues.board.text


def test_the_briefing_says_what_each_task_follows():
    config = load_config()
    tasks = [tighten("lug1", name="a"), tighten("lug2", after=[]), tighten("lug3", after=["a"])]
    lines = procedure(Plan(Job(check=False, tasks=[*tasks, tighten("lug4")]), config))
    assert [line.partition("Tighten")[0] for line in lines] == [
        "1. ",
        "2. (At any time) ",
        "3. (After 1) ",
        "4. ",
    ]


HEAD_ORDER = [f"lug{n}" for n in (3, 8, 2, 9, 4, 7, 1, 10, 5, 6)]
HEAD = [
    tighten(torque="40 Nm", order=HEAD_ORDER),
    {"do": "loosen", "places": ["lug*"], "tool": "breaker_bar", "angle": "180°"},
    tighten(torque="20 Nm", order=HEAD_ORDER),
    *[tighten(tool="breaker_bar", angle="30°", order=HEAD_ORDER)] * 2,
]


def head():
    return ToldJob(None, job={"tasks": HEAD}, **TEN, **BAR)


def test_the_board_leads_through_two_torques_a_backing_off_and_two_angles():
    run = head().obey_until()
    pulls = [(step.aim.name, step.thing) for step in run.steps if step.act is Act.PULL]
    assert [lug for aim, lug in pulls if aim != "BACK_OFF"] == HEAD_ORDER * 4
    assert [aim for aim, _ in pulls[::10]] == ["TIGHTEN", "BACK_OFF", "TIGHTEN", "TURN", "TURN"]
    assert run.findings == run.mended == []
    on_paper = run.trainer.plan.tasks[-1].targets["lug1"].clamp_kn
    assert run.nuts["lug1"].preload / 1000 == pytest.approx(on_paper, rel=0.04)


def test_one_bolt_out_of_a_listed_order_fails():
    run = click(head(), "lug3", "lug2", torque=40)
    assert said(run)[0] == "Nut 2 was tightened to 40 N·m before nut 8."
    assert run.finding("wrong_order").instead.endswith("in the order 3-8-2-9-4-7-1-10-5-6.")
    assert run.cues.board.title == CANT_PASS


def test_going_on_to_back_off_does_not_mend_a_wrong_first_pass():
    run = click(click(head(), *HEAD_ORDER[:9], torque=40), "lug6", torque=60)
    run.take("breaker_bar").seat("lug6").turn_by(-180).leave()
    assert ("wrong_setting", "lug6") in run.findings and run.cues.board.title == CANT_PASS


def test_the_board_mends_a_wrong_first_pass_before_the_backing_off():
    run = click(click(head(), *HEAD_ORDER[:9], torque=40), "lug6", torque=60).obey_until()
    assert run.findings == [] and ("wrong_setting", "lug6") in run.mended


@pytest.mark.parametrize(
    ("first", "second", "kinds"),
    [([27], [27], []), ([34], [34], []), ([15, 12, 4], [30], []), ([42], [], ["wrong_angle"])],
)
def test_each_angle_is_judged_by_itself_in_however_many_bites(first, second, kinds):
    tasks = [tighten(torque="20 Nm"), *[tighten(tool="breaker_bar", angle="30°")] * 2]
    run = ToldJob(None, job={"tasks": tasks}, wheel__lugs=2, **BAR)
    click(run, "lug1", "lug2", torque=20).take("breaker_bar")
    for lug, bites in (("lug1", first), ("lug2", [30]), ("lug1", second), ("lug2", [30])):
        for degrees in bites:
            run.seat(lug).turn_by(degrees - 0.7).leave()
    assert [kind for kind, _ in run.findings] == kinds
    assert run.obey_until().findings == []


def test_a_pass_goes_round_until_a_whole_one_turns_nothing():
    tasks = [tighten(torque="60 %"), tighten(order="around", until="still")]
    around = [f"lug{n}" for n in range(1, 6)]
    run = click(click(ToldJob(None, job={"tasks": tasks}), *STAR, torque=81), *around)
    assert said(run)[0] == "Nut 1 wasn't pulled in a round that turned nothing."
    run.nuts["lug3"].relieve(0.1)  # about 6°, as a gasket would take
    run.tell(others=(OtherLug("lug3", run.nuts["lug3"].torque, run.nuts["lug3"].preload / 1000),))
    assert click(run, *around).findings and "Round 3" in run.cues.board.text
    assert click(run, *reversed(around)).findings == []


def test_across_works_on_any_group_of_places():
    places = ["arm_*", "bracket"]
    start = {"do": "start", "places": places}
    job = {"check": False, "tasks": [start, tighten(order="across") | {"places": places}]}
    assert ToldJob("front-corner", job=job).obey_until().findings == []


@pytest.mark.parametrize("first", range(0, 90, 15))
def test_generated_departures_give_no_false_pass_or_fail_and_the_board_agrees(first):
    """`python tests/departures.py` runs a thousand."""
    results = [trial(seed) for seed in range(first, first + 15)]
    assert [fault for _, fault in results if fault] == []
    assert {passes for passes, _ in results} == {True, False}


def test_the_board_has_a_click_wrench_set_clear_for_an_angle():
    tasks = [tighten(torque="50 Nm"), tighten(angle="30°")]
    run = ToldJob(None, job={"tasks": tasks}, wheel__lugs=2).obey_until(Act.PULL, Aim.TURN)
    assert run.setting > 120 and run.obey_until().findings == run.mended == []


def test_the_gauge_is_zeroed_before_a_torque_that_leads_to_a_stretch():
    spanner = {"places": "rod_upper", "tool": "combination_wrench"}
    tasks = [tighten(**spanner, torque="15 Nm"), tighten(**spanner, stretch="0.15 mm")]
    run = ToldJob("engine-bench", job={"tasks": tasks}).obey_until()
    assert run.findings == [] and Aim.SLACKEN not in {step.aim for step in run.steps}
    assert 1000 * run.nuts["rod_upper"].elongation == pytest.approx(0.15, rel=0.04)


def test_a_stud_that_its_neighbours_have_pulled_tighter_need_only_be_clicked():
    run = ToldJob("pipe-flange").obey_until(Act.SEAT, Aim.TIGHTEN, "stud1")
    while run.trainer.step.act is not Act.SEAT or run.nuts["stud1"].torque < 150:
        run.obey(run.trainer.step)
    stud = run.nuts["stud1"]
    run.tell(others=(OtherLug("stud1", 1.25 * stud.torque, 1.25 * stud.preload / 1000),))
    assert run.obey_until(Act.TEST).steps
    assert Aim.SLACKEN not in {step.aim for step in run.steps} and not run.mended


def test_oil_reaches_nuts_that_are_only_finger_tight():
    run = ToldJob("pipe-flange").obey_until(Act.OIL_THREADS)
    assert run.boards[0].title == "Put the gasket on the pipe"
    for stud in run.nuts:
        run.start(stud).run_down(stud)
    assert run.obey_until().findings == run.mended == []


def test_a_leak_is_mended_by_a_later_test_and_scatter_is_nobodys_fault():
    run = ToldJob("pipe-flange", scene__scatter=True).test()
    assert said(run)[0] == "The flange wept all round in its pressure test."
    assert run.obey_until().findings == [] and run.mended == [("leaks", None)]


def test_a_mistake_that_leaves_a_nuts_neighbours_slack_is_not_called_harmless():
    run = ToldJob("pipe-flange").obey_until(Act.SEAT)
    run.set(run.notch(162.7)).seat("stud1").click().leave()
    assert "no harm" not in run.finding("wrong_setting").cost


def test_a_round_in_which_a_nut_is_slackened_is_not_a_still_one():
    run = ToldJob("pipe-flange", bench__tools=["wrench", "breaker_bar"]).obey_until(Act.TEST)
    run.take("breaker_bar").chain("socket_17_16in").seat("stud8").turn_by(-10).leave().put_down()
    before = len(run.steps)
    assert run.obey_until().findings == []
    assert {step.thing for step in run.steps[before:] if step.act is Act.PULL} == set(run.nuts)


def test_a_nut_that_its_neighbours_slackened_is_not_said_to_have_been_left_so():
    run = ToldJob(None, job={"tasks": [tighten()], "check": False}).obey_until(Act.PUT_DOWN)
    run.tell(others=(OtherLug("lug1", 60.0, 16.0),))
    assert said(run) == ["Nut 1 reached 135 N·m, but has since slackened to 60 N·m."]


def slacken_a_head_bolt(run, lug):
    return run.take("ratchet").drive(BACK).seat(lug).turn(-1, lambda n: not n.preload).leave()


def test_a_bolt_that_has_yielded_in_its_angle_is_replaced_and_never_turned_again():
    run = ToldJob("cylinder-head").obey_until()
    assert "replace any that you redo" in procedure(run.trainer.plan)[-1]
    stretch = run.nuts["bolt1"].permanent_stretch
    click(slacken_a_head_bolt(run, "bolt1"), "bolt1", torque=40)
    run.take("ratchet").drive(ON).seat("bolt1").turn_by(90).leave().seat("bolt1").turn_by(
        89
    ).leave()
    assert said(run) == ["Bolt 1 has yielded in its angle, so it can't be tightened again."]
    assert run.obey_until().findings == [] and ("stud_damaged", "bolt1") in run.mended
    assert run.nuts["bolt1"].permanent_stretch == pytest.approx(stretch, rel=0.05)
    slacken_a_head_bolt(run, "bolt2").obey_until()
    assert slacken_a_head_bolt(run, "bolt3").cues.board.title == CANT_PASS  # with no spare left


def test_a_bolt_whose_angle_has_not_yet_yielded_it_may_be_done_again():
    run = ToldJob("cylinder-head").obey_until(Act.PULL, Aim.TURN).turn_by(40).leave()
    assert slacken_a_head_bolt(run, "bolt1").obey_until().mended == [("wrong_angle", "bolt1")]
