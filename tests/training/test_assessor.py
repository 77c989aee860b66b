import pytest
from told_run import STAR, Told

from torquewrench.models import events
from torquewrench.models.enums import Phase

LUGS = [f"lug{number}" for number in range(1, 6)]
TWO_STAGES = {"stages": ["50 %"]}


def test_a_wheel_done_and_checked_passes():
    run = Told().pull(*STAR).pull(1, 2, 3, 4, 5)
    assert run.findings == run.mended == []
    assert run.trainer.assessment.order == (("lug1", "lug3", "lug5", "lug2", "lug4"),)


def test_an_untouched_wheel_and_an_unchecked_one_fail():
    assert Told().findings == Told().pull(*STAR).findings == [("skipped", lug) for lug in LUGS]
    assert Told(job={"check": False}).pull(*STAR).findings == []


def test_an_untouched_nut_that_started_tight_is_not_called_loose():
    [found] = Told(wheel__lugs=1, fastener__start_torque=135).trainer.assessment.findings
    assert (found.kind, found.what) == ("skipped", "Nut 1 was left as it was found.")


def test_clicking_twice_as_you_go_is_not_a_check():
    run = Told().pull(1, 1, 3, 3, 5, 5, 2, 2, 4, 4)
    assert run.findings == [("skipped", lug) for lug in LUGS if lug != "lug4"]


@pytest.mark.parametrize(("setting", "right"), [(134, True), (136, True), (133, False)])
def test_a_setting_is_right_within_one_percent(setting, right):
    run = Told().set(setting).pull(*STAR, *STAR)
    assert run.findings == ([] if right else [("wrong_setting", f"lug{n}") for n in STAR])


def test_a_low_setting_is_mended_by_going_round_at_the_right_one():
    run = Told().set(100).pull(*STAR).set(135).pull(*STAR, *STAR)
    assert run.findings == []
    assert run.mended == [("wrong_setting", f"lug{number}") for number in STAR]


def test_a_high_setting_is_not_mended_by_a_check_but_is_by_slackening():
    run = Told().set(150).pull(1).set(135).pull(3, 5, 2, 4, *STAR)
    assert sorted(run.findings) == [("over_torque", "lug1"), ("wrong_setting", "lug1")]
    run.slacken(1)
    assert sorted(run.findings) == [("under_torque", "lug1"), ("wrong_setting", "lug1")]
    assert run.pull(1).findings == [("skipped", "lug1")]
    assert run.pull(1).findings == []
    assert sorted(run.mended) == [("over_torque", "lug1"), ("wrong_setting", "lug1")]


def test_a_high_setting_is_named_even_if_the_click_never_comes():
    run = Told(wheel__lugs=1).set(200).seat(1).turn_to(160).leave()
    assert run.findings == [("wrong_setting", "lug1"), ("over_torque", "lug1")]


def test_the_same_mistake_after_mending_stands():
    run = Told(wheel__lugs=1).seat(1).click().turn_to(140).leave().slacken(1)
    run.seat(1).click().turn_to(140).leave().pull(1)
    assert (run.findings, run.mended) == ([("pulled_past_click", "lug1")], [])


def test_a_little_past_the_click_is_allowed():
    assert Told(wheel__lugs=1).seat(1).click().turn_to(138.5).leave().pull(1).findings == []


def test_undoing_a_good_nut_stands_even_when_it_is_tightened_again():
    run = Told(wheel__lugs=1).pull(1).slacken(1).pull(1, 1)
    assert run.findings == [("loosened_with_wrench", "lug1")]


def test_undoing_a_nut_that_is_barely_tight_is_no_mistake():
    run = Told(wheel__lugs=1).seat(1).turn_to(15).leave().flip().seat(1).turn_to(0).leave()
    assert run.flip().pull(1, 1).findings == []


def test_nuts_that_start_too_tight_may_be_slackened_and_must_be():
    keys = {"wheel__lugs": 1, "fastener__start_torque": 170}
    assert Told(**keys).pull(1, 1).findings == [("over_torque", "lug1")]
    assert Told(**keys).slacken(1).pull(1, 1).findings == []


def test_a_nut_that_moves_in_the_check_calls_for_another_round():
    run = Told().pull(1, 3).seat(5).turn_to(100).leave().pull(2, 4).pull(1, 2, 3, 4, 5)
    assert run.findings == [("skipped", lug) for lug in LUGS]
    assert run.pull(1, 2, 3, 4, 5).findings == []
    assert run.mended == [("under_torque", "lug5")]


def test_going_round_the_circle_is_the_wrong_order_but_snugging_is_free():
    assert ("wrong_order", "lug2") in Told().pull(1, 2, 3, 4, 5).findings
    run = Told()
    for number in range(1, 6):
        run.seat(number).turn_to(20).leave()
    assert run.pull(*STAR, *STAR).findings == []


def test_stages():
    assert Told(job=TWO_STAGES).set(68).pull(*STAR).set(135).pull(*STAR, *STAR).findings == []
    straight = Told(job=TWO_STAGES).pull(*STAR, *STAR)
    assert straight.findings == [("wrong_setting", f"lug{number}") for number in STAR]
    one_left_out = Told(job=TWO_STAGES).set(68).pull(1, 3, 5, 2).set(135).pull(*STAR, *STAR)
    too_soon = [("wrong_order", f"lug{number}") for number in (1, 3, 5, 2)]
    assert one_left_out.findings == [*too_soon, ("skipped", "lug4")]
    caught_up = Told(job=TWO_STAGES).set(68).pull(1, 3, 5, 2).set(135).pull(4, 1, 3, 5, 2, 4, *STAR)
    assert caught_up.findings == [("skipped", "lug4")]
    ahead = Told(job=TWO_STAGES, wheel__lugs=2).set(68).pull(1).set(135).pull(1)
    [found] = ahead.set(68).pull(2).set(135).pull(2, 1, 2).trainer.assessment.findings
    assert found.what == "Nut 1 was pulled tighter before nut 2 was tightened to 68 N·m."


def test_a_stage_that_was_jumped_can_be_mended():
    run = Told(job=TWO_STAGES).pull(1).slacken(1).set(68).pull(*STAR).set(135).pull(*STAR, *STAR)
    assert (run.findings, run.mended) == ([], [("wrong_setting", "lug1")])


@pytest.mark.parametrize(("speed", "jerked"), [(20, False), (40, False), (55, False), (80, True)])
def test_a_jerk_is_a_quick_last_fifth_with_the_nut_spinning(speed, jerked):
    run = Told(wheel__lugs=1).seat(1).click(speed).leave().pull(1)
    assert run.findings == [("jerked", "lug1")] * jerked


def test_a_quick_start_is_no_jerk_if_the_last_fifth_is_slow():
    assert Told(wheel__lugs=1).seat(1).turn_to(105, 300).click().leave().pull(1).findings == []


def test_one_try_with_a_wrong_socket_is_mended_but_forcing_it_is_not():
    def tries(count, gap):
        run = Told(wheel__lugs=1)
        for _ in range(count):
            run.tell(events.WrongSocket, "lug1", "socket_17mm", None).wait(gap)
        return run.pull(1, 1)

    assert tries(1, 2).findings == tries(5, 0.1).findings == []
    assert tries(1, 2).mended == tries(3, 2).findings == [("wrong_socket", "lug1")]


@pytest.mark.parametrize("tracked", [True, False])
def test_nothing_done_with_tracking_lost_is_held_against_the_learner(tracked):
    run = Told(wheel__lugs=1).seat(1).turn_to(100)
    run.tracked = tracked
    run.click(speed=200).turn_to(140).leave().tell(events.WrongSocket, "lug1", None, None).wait(20)
    run.tracked = True
    run.pull(1)
    kinds = {kind for kind, _ in run.findings + run.mended}
    assert kinds == ({"jerked", "pulled_past_click", "wrong_socket"} if tracked else set())
    assert (run.trainer.assessment.working_s > 20) == tracked
    assert (run.trainer.assessment.untracked_s > 20) != tracked


def test_only_torque_critical_nuts_are_judged_on_torque():
    for setting in (80, 190):
        assert Told(wheel__torque_critical=False).set(setting).pull(*STAR, *STAR).findings == []
    assert Told(wheel__torque_critical=False).pull(1, 3, 5, 2).findings == [("skipped", "lug4")]


def test_a_plain_ratchet_is_judged_by_the_torque_alone():
    run = Told(wrench__click=False, job={"wind_down": True}).pull(*STAR)
    assert len(run.findings) == 5
    assert run.pull(*STAR).slacken(3).pull(3, 3).findings == []
    assert run.seat(2).turn_to(150).leave().findings == [("over_torque", "lug2")]


def test_a_snapped_stud_is_damage_and_not_a_loose_nut():
    run = Told(wheel__lugs=2).pull(1).seat(2).tell(events.PhaseChanged, "lug2", Phase.FAILED)
    run.tell(events.StudFailed, "lug2").leave().pull(1)
    assert run.findings == [("stud_damaged", "lug2")]


def test_winding_down_is_judged_only_if_the_job_asks():
    run = Told(job={"wind_down": True}).pull(*STAR, *STAR)
    assert run.findings == [("not_wound_down", None)]
    assert run.set(41).findings == []


def test_findings_are_in_the_unit_of_the_scale():
    run = Told(wheel__lugs=1, wrench__scale_unit="lbf-ft").seat(1).turn_to(100).leave()
    [found] = run.trainer.assessment.findings
    assert found.what == "Nut 1 was left at 73.76 lbf·ft, not 99.57 lbf·ft."
