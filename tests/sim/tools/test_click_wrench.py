"""Rules K1 and K2: where the hand is matters, and a seated handle hits things."""

import math

import pytest
from mechanic import UP
from pytest import approx

from torquewrench.models import Pose

SOCKET, CROWFOOT = ["socket_19mm"], ["crowfoot_19mm"]
TIGHT = {"fastener__start_torque": 40, "wrench__torque_setting": 80}


def by_statics(setting, hand_mm, crowfoot_mm=0.0, pivot_mm=50.0):
    return setting * (385 - pivot_mm) / 385 * (hand_mm + crowfoot_mm) / (hand_mm - pivot_mm)


@pytest.mark.parametrize(("chain", "adds"), [(SOCKET, 0), (CROWFOOT, 50)])
@pytest.mark.parametrize(
    ("at_mm", "hand"), [(150, "right"), (260, "left"), (385, "right"), (450, "left")]
)
def test_the_click_comes_from_the_moment_at_the_hinge(make_mechanic, chain, adds, at_mm, hand):
    man = make_mechanic(hand=hand, wrench__attachment_chain=chain, **TIGHT)
    man.wait(0.3)
    man.pick_up("wrench", at_mm).seat("wrench")
    seen = []
    man.watchers.append(lambda: seen.append((man.nut().torque_nm, man.box.grip_torque_nm)))
    click = man.pull_to_click(speed=30)
    assert click.torque_nm == approx(by_statics(80, at_mm, adds), rel=0.005)
    assert (click.setting_nm, click.choked_mm) == approx((80, 385 - at_mm), abs=1)
    turning = [(nut, grip) for nut, grip in seen if 50 < nut < 0.99 * click.torque_nm]
    assert len(turning) > 20
    assert [grip for _, grip in turning] == approx([nut for nut, _ in turning], rel=0.05)


@pytest.mark.parametrize("quarters", [0, 1, 2, 3])
def test_a_crowfoot_goes_on_at_four_positions(make_mechanic, quarters):
    man = make_mechanic(**TIGHT).pick_up("wrench")
    man.line_up("wrench", gap=0.3)
    man.take("crowfoot_19mm.grip", man.other, pinch=1)
    man.shift(UP, 0.2, sides=[man.other])
    mount = man.site("wrench.tool_mount").turned(math.radians(90 * quarters + 10))
    for gap in (0.08, 0.0):
        man.bring("crowfoot_19mm.input_mount", mount.advanced(gap), 0.5, [man.other], False)
    man.press(man.other, seconds=0.2)
    man.seat("wrench")
    angle = math.radians(90 * quarters)
    # The hand pulls at right angles to its line from the nut.
    reach = (385 + 50 * math.cos(angle), 50 * math.sin(angle))
    hinge = (50 + 50 * math.cos(angle), 50 * math.sin(angle))
    share = 1 - (reach[0] * hinge[0] + reach[1] * hinge[1]) / math.hypot(*reach) ** 2
    click = man.pull_to_click()
    assert click.torque_nm == approx(80 * 335 / 385 / share, rel=0.005)
    assert click.torque_nm == approx(by_statics(80, 385, 50 * math.cos(angle)), rel=0.02)


def test_a_crowfoots_free_stroke_leaves_the_nut_still(make_mechanic):
    man = make_mechanic(wrench__attachment_chain=CROWFOOT, **TIGHT).pick_up("wrench").seat("wrench")
    before = man.nut().angle_deg
    man.swing(-40)
    assert man.nut().angle_deg == approx(before, abs=0.1)
    assert len(man.of("Ratchet")) >= 6


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"wrench__pivot": 0}, 80),
        ({"wrench__calibration_error": -0.04}, 0.96 * by_statics(80, 200)),
    ],
)
def test_the_pivot_and_the_calibration_are_configuration(make_mechanic, keys, expected):
    man = make_mechanic(wrench__attachment_chain=SOCKET, **TIGHT, **keys)
    man.pick_up("wrench", 200).seat("wrench")
    assert man.pull_to_click().torque_nm == approx(expected, rel=0.005)


def test_a_seated_handle_stops_at_the_floor_and_clicks_on_nothing(make_mechanic):
    man = make_mechanic(scene__height=310, wrench__attachment_chain=SOCKET)
    man.pick_up("wrench").shift((-1, 0, 0), 0.6)
    man.seat("wrench").swing(85)
    end = man.site("wrench.secondary_grip").advanced(0.45)
    assert 0.0 < end.position[2] < 0.03
    assert man.nut().angle_deg == approx(-90 + math.degrees(math.asin(0.355 / 0.45)), abs=3)
    assert not man.of("TorqueBreak") and man.of("ToolStalled")


def test_the_lock_ring_keeps_the_collar_still_until_it_is_pinched(make_mechanic):
    man = make_mechanic(wrench__lock_ring=True).pick_up("wrench")

    def twist_the_handle():
        man.take("wrench.secondary_grip", man.other, grab=1)
        grip = man.poses[man.hand]
        man.follow({man.hand: lambda share: grip @ Pose().turned(-math.pi / 2 * share)}, 0.4)
        return man.state.torque_setting_nm

    assert twist_the_handle() == 128
    assert "locked" in man.box.hindrance
    man.flick("wrench.lock_ring")
    assert twist_the_handle() == 133
    man.flick("wrench.lock_ring")
    assert twist_the_handle() == 133
    assert [event.locked for event in man.of("CollarLocked")] == [False, True]


@pytest.mark.parametrize(
    ("files", "tools", "extensions", "handle_deg"),
    [
        ([], ["wrench", "ratchet"], [], 60),
        (["wheel-change"], ["wrench", "breaker_bar", "impact_gun"], ["extension_125mm"], -60),
    ],
)
def test_a_tighter_nut_does_not_creep_whatever_else_is_in_the_scene(
    make_mechanic, files, tools, extensions, handle_deg
):
    man = make_mechanic(
        *files,
        bench__tools=tools,
        wheel__lugs=2,
        fastener__start_torque=150,
        wrench__torque_setting=135,
        wrench__attachment_chain=[*extensions, "socket_19mm"],
    )
    before = man.pick_up("wrench").seat("wrench", handle_deg=handle_deg).nut()
    man.pull_to_click(speed=20)
    assert man.nut().angle_deg == approx(before.angle_deg, abs=0.1)
