import pickle

from hypothesis import given
from hypothesis import strategies as st
from told_run import STAR, Told

from torquewrench.models import events
from torquewrench.models.cues import Cues
from torquewrench.models.steps import Act, Aim


def overtighten(run):
    return run.seat(1).click().turn_to(150)


def test_free_mode_says_nothing():
    run = overtighten(Told())
    assert run.cues == Cues()
    assert run.leave().put_down().wait(10).cues == Cues() and not run.signals


def test_the_toggle_steps_through_the_modes_and_keeps_the_progress():
    run = Told().pull(1)
    assert [run.toggle_mode().cues.mode for _ in range(4)] == [
        "instruction",
        "guided",
        "assessment",
        "free",
    ]
    assert run.toggle_mode().cues.guides == ("lug3",)


def test_guided_mode_lights_each_part_in_turn():
    run = Told("guided", wrench__attachment_chain=["socket_17mm"], wrench__torque_setting=128)
    assert run.flip().put_down().cues.guides == ("wrench.primary_grip",)
    assert run.tell(events.WrenchGrab, "left").cues.guides == ("socket_17mm",)
    run.tell(events.AttachmentRemoved, "socket_17mm", "wrench", (), "right")
    assert (run.cues.guides, run.cues.board.title) == (("socket_19mm",), "Fit the 19 mm socket")
    run.tell(events.AttachmentAdded, "socket_19mm", "wrench", ("socket_19mm",), "right")
    assert run.cues.board.title == "Set 135 N·m"
    assert run.set(135).cues.guides == ("wrench.selector",)
    assert run.flip().cues.guides == ("lug1",)


def test_guided_mode_follows_a_learner_who_starts_elsewhere():
    run = Told("guided").pull(2)
    assert run.cues.guides in (("lug4",), ("lug5",)) and run.signals == ["good"]


def test_guided_mode_warns_before_the_pull():
    neighbour, unset = Told("guided").pull(1).seat(2), Told("guided").set(150).seat(1)
    for run, remedy in ((neighbour, "Go to nut 3"), (unset, "Set 135 N·m")):
        assert run.cues.signal == run.cues.board.tone == "mistake" and remedy in run.cues.board.text


def test_guided_mode_answers_overtightening_and_leads_to_its_mending():
    run = Told("guided").seat(1).click()
    assert not run.signals  # nothing covers the click
    run.turn_to(140)
    assert run.signals == ["mistake"] and run.cues.board.title == "Pulled past the click"
    assert "7.5°" in run.turn_to(150).leave().cues.board.text
    assert run.cues.guides == ("wrench.selector",)
    assert run.wait(11).flip().seat(1).cues.board.title == "Slacken the nut"


def test_guided_mode_answers_a_pull_that_stops_short():
    run = Told("guided").seat(1).turn_to(100).leave()
    assert (run.signals, run.cues.board.title) == (["mistake"], "Too loose")
    assert run.cues.guides == ("lug1",)


def test_assessment_is_silent_until_the_learner_has_finished():
    run = Told("assessment")
    briefing = run.cues
    assert briefing.dial_covered and briefing.plain_scale and not briefing.guides
    assert "135 N·m" in briefing.board.text and "flip DONE twice" in briefing.board.text
    overtighten(run).put_down().wait(10)
    assert run.leave().wait(4).cues == briefing and not run.signals
    run.say_done()
    assert run.signals == ["mistake"] and run.cues.board.title == "Not passed"
    assert not (run.cues.dial_covered or run.cues.plain_scale) and "lug1" in run.cues.guides


def test_a_pause_does_not_end_an_assessment():
    run = Told("assessment").pull(*STAR, *STAR).put_down()
    run.tracked = False
    run.wait(10)
    run.tracked, run.time_s = True, run.time_s + 60
    assert not run.wait(1).trainer.ended


def test_a_verdict_stands_until_the_wheel_is_reset():
    run = Told("assessment").pull(*STAR).put_down().say_done()
    assert len(run.tell(events.WrenchGrab, "right").pull(*STAR).findings) == 5
    assert run.reset().cues.dial_covered
    run.pull(*STAR, *STAR).put_down().wait(6)
    assert run.cues.board.title == "Passed" and run.signals == ["mistake", "good"]


def test_a_plain_ratchet_keeps_its_dial():
    assert not Told("assessment", wrench__click=False).cues.dial_covered


def test_the_board_says_when_the_wrench_cannot_reach_the_torque():
    assert "only from 40 N·m to 200" in Told("guided", wheel__target_torque=230).cues.board.text


def test_memory_does_not_grow():
    run = Told("guided", wheel__lugs=1)
    sizes = []
    for _ in range(30):
        overtighten(run).leave().slacken(1)
        sizes.append(len(pickle.dumps(run.trainer)))
    assert sizes[-1] <= sizes[2] + 16


BLUNDERS = {
    "pull": lambda run, n: run.pull(n),
    "short": lambda run, n: run.seat(n).turn_to(max(100, run.torques[f"lug{n}"])).leave(),
    "past": lambda run, n: run.seat(n).click().turn_to(run.torques[f"lug{n}"] + 9).leave(),
    "jerk": lambda run, n: run.seat(n).click(200).leave(),
    "slacken": lambda run, n: run.slacken(n),
    "set": lambda run, n: run.set((50, 68, 120, 135, 160)[n - 1]),
}
PAST_MENDING = {"wrong_order", "loosened_with_wrench"}


@given(st.lists(st.tuples(st.sampled_from(list(BLUNDERS)), st.integers(1, 5))), st.booleans())
def test_from_any_mess_the_steps_lead_to_a_pass_or_say_that_none_can(blunders, staged):
    """Free play goes on to a sound wheel even then."""
    run = Told("free", job={"stages": ["50 %"] * staged, "wind_down": True})
    for name, number in blunders:
        BLUNDERS[name](run, number)
    for _ in range(200):
        step = run.trainer.step
        match step.act:
            case Act.RAISE_SETTING | Act.LOWER_SETTING:
                run.set(step.torque_nm)
            case Act.FLIP_SELECTOR:
                run.flip()
            case Act.SEAT:
                run.seat(int(step.thing[3:]))
            case Act.PULL if step.aim is Aim.SLACKEN:
                run.turn_to(run.torques[run.lug] / 2)
            case Act.PULL:
                run.click()
            case Act.LEAVE:
                run.leave()
            case _:
                break
    assert run.put_down().trainer.step.act is Act.DONE
    if run.toggle_mode().toggle_mode().trainer.step.act is Act.RESET:
        assert run.findings and {kind for kind, _ in run.findings} <= PAST_MENDING
    else:
        assert (run.trainer.step.act, run.findings) == (Act.DONE, [])
    assert all(128.25 <= torque <= 141.75 for torque in run.torques.values())
