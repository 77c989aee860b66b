"""The skills that the shipped jobs don't use, and what the operator says when it can't."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from torquewrench.models import InputError, Pose, load_config
from torquewrench.models.enums import Phase
from torquewrench.models.geometry.pose import Y, Z, about, normalised, shortest_arc, unit
from torquewrench.models.scene.room import BENCH_TOP, BENCH_X, BENCH_Y
from torquewrench.sim import Operator, Sandbox
from torquewrench.sim.operator import OperatorStuckError
from torquewrench.sim.operator.surroundings import Surroundings, outline_of

ONE_LUG = {"wheel.lugs": 1, "fastener.start_torque": 60}


@pytest.fixture
def bench():
    boxes = []

    def make(scene=None, keys=None, hand="right"):
        box = Sandbox(load_config(scene, overrides=keys or {}))
        boxes.append(box)
        heard = []
        box.subscribe(heard.append)

        def do(*skills):
            """Returns the names of the events."""
            heard.clear()
            for skill in skills:
                for frame in skill:
                    box.step(frame)
            return [event.name for event in heard]

        return box, Operator(box, 1, hand=hand), do

    yield make
    for box in boxes:
        box.close()


@pytest.mark.parametrize(("end", "hand"), [("ring", "left"), ("open_end", "right")])
def test_a_spanner_tightens_and_loosens_in_bites_by_either_end(bench, end, hand):
    box, operator, do = bench("engine-bench", hand=hand)
    do(operator.pick_up("combination_wrench", end), operator.seat("rod_upper"))
    seated = box.site(f"combination_wrench.{end}").position
    assert seated == approx(box.site("rod_upper.mount_point").position, abs=0.002)
    assert "LugEngaged" in do(operator.take_up_slack(), operator.tighten(until_nm=25))
    assert box.state.lugs["rod_upper"].torque_nm == approx(25, abs=2)
    do(operator.leave(), operator.seat("rod_upper", to_loosen=True), operator.loosen())
    assert box.state.lugs["rod_upper"].torque_nm < 1.5


@pytest.mark.parametrize(("quarter_turns", "gain"), [(0, 1.13), (1, 1.0), (2, 0.87)])
def test_a_crowfoot_goes_on_at_the_angle_asked_for(bench, quarter_turns, gain):
    box, operator, do = bench(keys=ONE_LUG | {"wrench.torque_setting": 100})
    do(operator.pick_up_wrench(), operator.mount("crowfoot_19mm", quarter_turns))
    assert "TorqueBreak" in do(operator.seat("lug1"), operator.tighten())
    assert box.state.lugs["lug1"].torque_nm == approx(100 * gain, rel=0.04)


def test_a_bar_on_a_wheel_on_the_ground_clears_the_floor_and_the_bench(bench):
    box, operator, do = bench("wheel-change", hand="left")
    do(operator.pick_up("breaker_bar"), operator.seat("lug3", to_loosen=True))
    heights = []
    for frame in operator.loosen(20):
        box.step(frame)
        heights.append(box.site("breaker_bar.primary_grip").position[2])
    assert min(heights) > 0.05 and box.state.lugs["lug3"].torque_nm < 20


def test_the_ratchet_is_put_on_reversed_and_taken_off_by_its_trigger(bench):
    box, operator, do = bench(keys=ONE_LUG | {"bench.tools": ["ratchet"]})
    do(operator.pick_up("ratchet"))
    seating = [(frame.right.pinch, box.step(frame)) for frame in operator.seat("lug1")]
    on = next(n for n, (_, heard) in enumerate(seating) if "LugEngaged" in [e.name for e in heard])
    assert seating[on - 1][0] and not seating[on][0]  # as the trigger opens
    do(operator.set_direction("counter_clockwise"), operator.loosen())
    assert box.state.tools["ratchet"].engaged_lug and box.state.lugs["lug1"].torque_nm < 1.5
    assert "LugDisengaged" in do(operator.put_down())


def test_the_gun_is_stepped_to_a_power(bench):
    box, operator, do = bench("wheel-change", {"wheel.lugs": 1})
    assert do(operator.pick_up("impact_gun"), operator.set_power(2)).count("PowerChanged") == 2
    assert box.state.tools["impact_gun"].power == 2
    with pytest.raises(InputError, match="no power 4"):
        do(operator.set_power(4))


def test_a_locked_collar_is_set_and_locked_again_and_a_torque_out_of_range_is_told(bench):
    box, operator, do = bench(keys={"wrench.lock_ring": True, "wrench.torque_setting": 195})
    do(operator.pick_up_wrench())
    with pytest.warns(UserWarning, match=r"can't be set to 500 N·m, and is at 200 N·m"):
        assert do(operator.set_torque(500)).count("CollarLocked") == 2
    assert box.state.torque_setting_nm == 200 and box.state.tools["wrench"].collar_locked


@pytest.mark.parametrize("pitch", [0, -45])
def test_a_wheel_that_faces_away_is_reached_over_the_top_or_from_below(bench, pitch):
    facing = {"scene.wheel_yaw": 180, "scene.wheel_pitch": pitch}
    keys = ONE_LUG | facing | {"wrench.attachment_chain": ["socket_19mm"]}
    box, operator, do = bench(keys=keys)
    do(operator.pick_up_wrench(), operator.seat("lug1"), operator.tighten(), operator.put_down())
    assert box.state.lugs["lug1"].torque_nm == approx(128, rel=0.02)
    assert box.site("wrench.tool_mount").position == approx(
        box.scene.homes["wrench"].position, abs=0.04
    )


def test_a_nut_is_spun_off_and_on_in_a_few_twists_and_its_stud_is_replaced_between(bench):
    box, operator, do = bench("wheel-change", {"wheel.lugs": 2, "fastener.start": "snug"})
    with pytest.raises(OperatorStuckError, match="still fastened, at nut 1"):
        do(operator.move_part("wheel"))
    do(operator.unscrew("lug1", operator.hand), operator.rest(operator.hand))
    do(operator.replace_stud("lug1"))
    assert box.state.ports["hub.hole1"] not in (None, "stud1")
    twists, pinched = 0, False
    for frame in operator.start_nut(None, "lug1", operator.hand):
        box.step(frame)
        twists, pinched = twists + (frame.right.pinch and not pinched), frame.right.pinch
    assert box.state.lugs["lug1"].phase is Phase.SEATING and twists <= 8


def test_the_stick_and_the_brake(bench):
    box, operator, do = bench("wheel-change", {"wheel.lugs": 1}, hand="left")
    do(operator.work_lift(300), operator.steer(-10), operator.set_brake(True))
    lift = box.state.lift
    assert (lift.height_mm, lift.steering_deg) == (approx(300, abs=20), approx(-10, abs=2))
    assert lift.braked


def test_a_hub_goes_from_one_upright_to_the_other_with_its_stud(bench):
    box, operator, do = bench("front-corner", {"parts.hub.on": "left_upright.spindle"})
    do(operator.move_part("stud1", "hub.hole2"), operator.move_part("hub", "right_upright.spindle"))
    ports = box.state.ports
    assert (ports["left_upright.spindle"], ports["right_upright.spindle"]) == (None, "hub")
    assert ports["hub.hole2"] == "stud1"
    with pytest.raises(InputError, match="doesn't go on"):
        do(operator.move_part("stud2", "left_upright.spindle"))
    with pytest.raises(InputError, match="no tool 'rachet'"):
        do(operator.pick_up("rachet"))


@pytest.mark.parametrize("hand", ["left", "right"])
def test_a_socket_is_taken_off_a_drive_that_faces_away_from_the_tray(bench, hand):
    keys = {"scene.wheel_yaw": 90, "wrench.attachment_chain": ["socket_19mm"]}
    box, operator, do = bench(keys=keys, hand=hand)
    assert "AttachmentAdded" not in do(operator.pick_up_wrench(), operator.unmount("socket_19mm"))
    assert box.state.attachment_chain == ()


@pytest.mark.parametrize(("yaw", "hand"), [(-90, "left"), (-65, "right"), (110, "right")])
def test_the_wrench_is_made_ready_clear_of_work_that_is_turned(bench, yaw, hand):
    box, operator, do = bench("front-corner", {"scene.wheel_yaw": yaw}, hand)
    do(operator.pick_up_wrench(), operator.mount("socket_17mm"), operator.set_torque(120))
    assert (box.state.attachment_chain, box.state.torque_setting_nm) == (("socket_17mm",), 120)


def test_a_wheel_goes_round_the_trolley_by_a_narrow_way_if_there_is_no_wide_one(bench):
    box, _, _ = bench("wheel-change")
    scene, surroundings = box.scene, Surroundings(box, without="wheel")
    outline = outline_of(scene.components["wheel"].shape)
    over_the_trolley = Pose((-0.73, -0.44, 1.28), scene.work.orientation)
    by_the_hub = Pose((-0.13, 0.42, 0.36), scene.work.orientation)
    way = [over_the_trolley, *filter(None, surroundings.way(over_the_trolley, by_the_hub, outline))]
    poses = (start.toward(end, share / 50) for start, end in pairwise(way) for share in range(51))
    assert 0.01 < min(surroundings.room_round(pose, outline) for pose in poses) < 0.03
    assert way[-1] == by_the_hub


@pytest.mark.parametrize("tremor", [-0.05, 0.05])
def test_a_wheel_that_must_be_turned_about_clears_the_bench_either_way_round(bench, tremor):
    box, _, _ = bench("wheel-change")
    scene, surroundings = box.scene, Surroundings(box, without="spare_wheel")
    outline = outline_of(scene.components["spare_wheel"].shape)
    by_the_rack = Pose((0.43, -0.6, 0.47), normalised((0.0, -0.7015, 0.7125, 0.0142)))
    by_the_hub = Pose((-0.15, 0.54, 1.11), normalised((-0.5673, 0.4221, 0.4221, 0.5673)))
    way = filter(None, surroundings.way(by_the_rack, by_the_hub, outline))
    legs = pairwise([by_the_rack @ Pose(orientation=about(Y, tremor)), *way])
    poses = (start.toward(end, share / 50) for start, end in legs for share in range(51))
    assert min(surroundings.room_round(pose, outline) for pose in poses) > 0


@pytest.mark.parametrize("off_centre", [0.0, 0.1, 0.2])
def test_a_corner_of_the_bench_is_seen_to_strike_the_face_of_a_wheel(bench, off_centre):
    box, _, _ = bench("wheel-change")
    outline = outline_of(box.scene.components["spare_wheel"].shape)
    corner = Pose((BENCH_X[0], BENCH_Y[0], BENCH_TOP), shortest_arc(Z, unit((-1.0, -1.0, 1.0))))
    wheel = corner @ Pose((off_centre, 0.0, -0.08))
    assert Surroundings(box, without="spare_wheel").room_round(wheel, outline) < 0


def test_a_wheel_has_no_corners(bench):
    box, _, _ = bench("wheel-change")
    beside_the_tyre = Pose((box.scene.components["wheel"].studs.tyre_radius + 0.04, 0.0, 0.02))
    for eighth in range(2):
        place = box.site("spare_wheel.input_mount").turned(eighth * math.pi / 4) @ beside_the_tyre
        assert Surroundings(box).room_round(place, [(0.0, 0.0, 0.0)]) == approx(0.04, abs=0.002)
