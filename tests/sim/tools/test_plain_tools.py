"""Rules K3 to K5: the breaker bar, the ratchet and the combination wrench."""

import math

import pytest
from mechanic import shifted
from pytest import approx

from torquewrench.models import Pose
from torquewrench.models.geometry.pose import X, about, twist

BIG_STUD = {"fastener__thread": "M16x1.5", "fastener__start_torque": 400}
SPANNER = "combination_wrench"


def with_bar(make_mechanic, socket="socket_19mm", **keys):
    man = make_mechanic(
        bench__tools=["breaker_bar"], breaker_bar__attachment_chain=[socket], **keys
    )
    return man.pick_up("breaker_bar").seat("breaker_bar")


def with_ratchet(make_mechanic, **keys):
    return make_mechanic(bench__tools=["wrench", "ratchet"], **keys).pick_up("ratchet")


def trigger(man, seconds):
    man.press(grab=1, pinch=1, seconds=seconds)
    man.press(grab=1, seconds=0.3)


@pytest.mark.parametrize("hand", ["left", "right"])
def test_the_breaker_bar_undoes_400_newton_metres(make_mechanic, hand):
    man = with_bar(make_mechanic, "socket_24mm", hand=hand, **BIG_STUD)
    seen = []
    man.watchers.append(lambda: seen.append(man.state.tools["breaker_bar"]))
    man.swing(-150)
    assert man.nut().torque_nm == 0
    loaded = [tool for tool in seen if tool.simulated_torque_nm > 150]
    assert 0.6 * 400 < max(tool.simulated_torque_nm for tool in loaded) < 0.95 * 400
    for tool in loaded[15:]:
        assert tool.grip_torque_nm == approx(tool.simulated_torque_nm, rel=0.05)
    assert {event.tool for event in man.events if hasattr(event, "tool")} == {"breaker_bar"}
    assert not man.of("ToolStalled") + man.of("Ratchet") + man.of("TorqueBreak")
    assert (man.state.engaged_lug, man.state.simulated_torque_nm) == (None, 0)


def test_a_125_mm_ratchet_stalls_on_that_nut_once_a_pull(make_mechanic):
    short = {
        "ratchet__length": 125,
        "ratchet__grip": 100,
        "ratchet__direction": "counter_clockwise",
    }
    man = with_ratchet(make_mechanic, **short, **BIG_STUD)
    man.line_up("ratchet", gap=0.14)
    man.seat("ratchet")
    for _ in range(2):
        man.swing(-75, 120)
        man.wait(0.4)
        man.swing(75, 200)
    assert man.nut().torque_nm == approx(400, abs=0.5)
    assert [event.torque_nm for event in man.of("ToolStalled")] == approx([90, 90], rel=0.03)


def test_the_breaker_bar_drives_both_ways(make_mechanic):
    man = with_bar(make_mechanic, fastener__start="started")
    before = man.nut().angle_deg
    for swing, turned in ((60, 60), (-45, 15)):
        man.swing(swing)
        man.wait(0.2)
        assert man.nut().angle_deg - before == approx(turned, abs=0.5)


def test_the_ratchet_fits_its_own_socket_and_its_trigger_works_it(make_mechanic):
    man = with_ratchet(make_mechanic, wrench__attachment_chain=["socket_19mm"])
    man.line_up("ratchet", gap=0.14)
    assert man.state.tools["ratchet"].attachment_chain == ("socket_19mm_ratchet",)
    assert man.state.attachment_chain == ("socket_19mm",)
    trigger(man, 0.1)
    assert not man.of("LugEngaged")
    man.line_up("ratchet", gap=0.02)
    trigger(man, 0.1)
    assert man.state.tools["ratchet"].engaged_lug == "lug1"
    man.swing(-63, 120)
    assert [event.sign for event in man.of("Ratchet")] == [-1] * 10
    man.swing(63, 120)
    man.wait(0.1)
    assert man.nut().angle_deg == approx(-30, abs=1)
    trigger(man, 0.7)
    assert man.state.tools["ratchet"].direction == "counter_clockwise"
    man.swing(-20)
    man.wait(0.1)
    assert man.nut().angle_deg == approx(-50, abs=1)
    trigger(man, 0.1)
    assert man.state.tools["ratchet"].engaged_lug is None


def test_a_whole_fist_on_the_ratchet_is_no_press(make_mechanic):
    man = make_mechanic(bench__tools=["ratchet"])
    man.take("ratchet.primary_grip", grab=1, pinch=1, seconds=1.0)
    assert [event.name for event in man.events] == ["WrenchGrab"]


def twist_on_nut(man, site):
    on_nut = man.box.view.poses["lug1"].inverse() @ man.site(f"{SPANNER}.{site}")
    return math.degrees(twist(on_nut.orientation, (0, 0, 1)))


@pytest.mark.parametrize("hand", ["left", "right"])
def test_the_ring_end_tightens_a_nut_in_bites(make_mechanic, hand):
    man = make_mechanic(hand=hand, bench__tools=[SPANNER]).pick_up(SPANNER)
    angles = []
    for _ in range(3):
        man.seat(SPANNER, handle_deg=-20)
        assert math.remainder(twist_on_nut(man, "ring"), 30) == approx(0, abs=0.3)
        man.swing(55, 120)
        man.wait(0.2)
        angles.append(man.nut().angle_deg)
        while man.state.tools[SPANNER].simulated_torque_nm > 10:
            man.swing(-1)
        man.leave()
    assert angles[:2] == approx([-35, 15], abs=2.5)
    assert man.nut().torque_nm > 60
    assert len(man.of("LugEngaged")) == 3 and not man.of("Ratchet")


def test_the_ring_goes_on_either_way_up(make_mechanic):
    man = make_mechanic(bench__tools=[SPANNER]).pick_up(SPANNER)
    man.line_up(SPANNER, gap=0.15)
    ring = man.site(f"{SPANNER}.ring")
    for _ in range(2):
        man.carry(ring, ring := ring @ Pose(orientation=about(X, math.pi / 2)), 0.3)
    man.shift(man.site("lug1.mount_point").z_axis, 0.152, 0.5)
    man.wait(0.4)
    man.swing(30)
    man.wait(0.1)
    assert man.nut().angle_deg == approx(-60, abs=1)


def test_the_open_end_goes_on_from_the_side_every_sixty_degrees(make_mechanic):
    man = make_mechanic(bench__tools=[SPANNER], wheel__lugs=1).pick_up(SPANNER, 80)
    man.line_up(SPANNER, site="open_end", handle_deg=170)
    mount, jaw = man.site("lug1.mount_point"), man.site(f"{SPANNER}.open_end")
    along = (jaw @ Pose(orientation=about((0, 1, 0), math.pi / 2))).z_axis
    man.bring(f"{SPANNER}.open_end", shifted(mount, along, -0.07))
    assert not man.of("LugEngaged")
    man.shift(along, 0.072)
    man.wait(0.4)
    assert math.remainder(twist_on_nut(man, "open_end"), 60) == approx(0, abs=0.3)
    man.swing(40)
    man.wait(0.1)
    assert man.nut().angle_deg == approx(-50, abs=1)
    lever = [p - q for p, q in zip(man.poses[man.hand].position, mount.position, strict=True)]
    man.shift(lever, 0.07 / math.hypot(*lever))
    assert man.state.tools[SPANNER].engaged_lug is None


def test_it_has_one_size(make_mechanic):
    man = make_mechanic(bench__tools=[SPANNER], combination_wrench__size=17).pick_up(SPANNER)
    man.line_up(SPANNER, gap=0.0)
    assert [event.name for event in man.events] == ["WrenchGrab", "WrongSocket"]


def test_seating_the_bar_near_the_floor_turns_no_nut(make_mechanic):
    mechanic = make_mechanic("wheel-change").pick_up("breaker_bar")
    before = mechanic.nut("lug3").angle_deg
    mechanic.line_up("breaker_bar", "lug3", handle_deg=-20)
    mechanic.seat("breaker_bar", "lug3", handle_deg=18).wait(0.4)
    assert mechanic.nut("lug3").angle_deg == pytest.approx(before, abs=0.1)


@pytest.mark.parametrize(
    ("tool", "steadied_mm", "event"),
    [("impact_gun", 150, "MotorSwitched"), ("ratchet", 240, "DirectionChanged")],
)
def test_a_steadying_hand_further_back_leaves_the_trigger_working(
    make_mechanic, tool, steadied_mm, event
):
    mechanic = make_mechanic(bench__tools=[tool]).pick_up(tool)
    further_back = mechanic.site(f"{tool}.secondary_grip").advanced(steadied_mm / 1000)
    mechanic.take(further_back, "left", grab=1)
    mechanic.wait(0.3)
    mechanic.press("right", grab=1, pinch=1, seconds=0.7)
    assert mechanic.of("SecondaryGrip") and len(mechanic.of(event)) == 1


def test_fingers_are_sampled_while_a_tool_is_left_on_another_nut(make_mechanic):
    mechanic = make_mechanic(wrench__attachment_chain=["socket_19mm"]).pick_up("wrench")
    mechanic.seat("wrench").press()
    mechanic.take("lug4.grip", pinch=1)
    assert (mechanic.box.sample.lug, mechanic.box.sample.tool) == ("lug4", None)


def test_a_nut_that_draws_the_handle_onto_the_work_lifts_the_tool_off(make_mechanic):
    """With the upright steered, the handle lies just clear of the subframe's face."""
    man = make_mechanic(
        "front-corner",
        parts__hub__on="right_upright.spindle",
        places__right_axle__start="started",
        ratchet__attachment_chain=["socket_30mm_ratchet"],
    )
    man.take("stick.grip", grab=1)
    man.shift((1, 0, 0), 0.04)
    man.wait(5, until=lambda: man.state.lift.steering_deg < -21)
    man.press(seconds=0.6)
    man.pick_up("ratchet").seat("ratchet", "right_axle", handle_deg=160)
    start = man.nut("right_axle").angle_deg
    for degrees in [45, -45] * 30:
        man.swing(degrees, 120, "right_axle", until=lambda: man.of("LugDisengaged"))
    assert "lifted the tool off" in (man.box.hindrance or "")
    assert man.nut("right_axle").angle_deg > start + 180
    assert man.nut("right_axle").phase == "rundown"


@pytest.mark.parametrize(("handle_deg", "hand"), [(0, "right"), (90, "right"), (200, "left")])
@pytest.mark.parametrize("tool", ["impact_gun", "wrench"])
def test_a_tool_left_hanging_on_a_crowfoot_turns_no_loose_nut(
    make_mechanic, tool, handle_deg, hand
):
    keys = {"bench__tools": [tool], f"{tool}__attachment_chain": ["crowfoot_19mm"]}
    man = make_mechanic(hand=hand, **keys).pick_up(tool).seat(tool, handle_deg=handle_deg)
    man.press(seconds=0.3)
    left_at, grip = man.nut().angle_deg, man.site(f"{tool}.primary_grip").position
    man.wait(6)
    assert man.nut().angle_deg == approx(left_at, abs=0.1)
    assert man.site(f"{tool}.primary_grip").position == approx(grip, abs=0.003)
