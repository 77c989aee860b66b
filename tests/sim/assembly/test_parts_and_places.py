"""Rules W1 to W4, on the front corner and the engine bench."""

import math

import pytest
from mechanic import UP
from pytest import approx


def put(man, part, port, button="pinch"):
    man.take(f"{part}.grip", **{button: 1})
    man.shift(UP, 0.25)
    man.fit(f"{part}.input_mount", port)
    man.press()


@pytest.mark.parametrize(
    ("hand", "first", "second"), [("right", "left", "right"), ("left", "right", "left")]
)
def test_a_hub_moves_with_its_studs_and_the_ports_are_right_in_every_frame(
    make_mechanic, hand, first, second
):
    man = make_mechanic("front-corner", hand=hand)
    told, heard = {port: mate for port, mate in man.state.ports.items() if mate}, [0]

    def check():
        for event in man.events[heard[0] :]:
            if event.name == "PartFitted":
                told[event.port] = event.part
            elif event.name == "PartRemoved":
                assert told.pop(event.port) == event.part
        heard[0] = len(man.events)
        assert {port: mate for port, mate in man.state.ports.items() if mate} == told
        for port, mate in told.items():
            gap = math.dist(man.site(port).position, man.site(f"{mate}.input_mount").position)
            easing = any(
                e.name == "PartFitted" and e.time_s > man.time_s - 0.15 for e in man.events
            )
            assert gap < (0.03 if easing else 1e-6)

    man.watchers.append(check)
    put(man, "stud1", "hub.hole1")
    put(man, "hub", f"{first}_upright.spindle", "grab")
    put(man, "stud2", "hub.hole4")
    man.take("hub.grip", grab=1)
    man.shift(man.site("hub.input_mount").z_axis, -0.15)
    man.fit("hub.input_mount", f"{second}_upright.spindle")
    assert told[f"{second}_upright.spindle"] == "hub" and f"{first}_upright.spindle" not in told
    assert (told["hub.hole1"], told["hub.hole4"]) == ("stud1", "stud2")


def test_the_axle_nut_needs_the_hub_and_then_holds_it_on(make_mechanic):
    man = make_mechanic("front-corner")
    man.take("axle_nut1.grip", pinch=1)
    man.shift(UP, 0.25)
    man.fit("axle_nut1.input_mount", "right_axle.mount_point")
    assert man.nut("right_axle").phase == "off"
    put(man, "hub", "right_upright.spindle", "grab")
    put(man, "axle_nut2", "right_axle.mount_point")
    assert man.state.ports["right_axle"] == "axle_nut"
    man.take("hub.grip", grab=1)
    man.shift(man.site("hub.input_mount").z_axis, -0.15)
    assert man.state.ports["right_upright.spindle"] == "hub"
    assert man.box.hindrance == "The hub is still fastened, at the right axle nut."


def test_one_kind_of_bolt_takes_each_places_own_rundown(make_mechanic):
    man = make_mechanic("front-corner")
    for bolt, place, rundown_mm in (("bolt1", "arm_front", 8), ("bolt2", "bracket", 3)):
        put(man, bolt, f"{place}.mount_point")
        before = man.nut(place).angle_deg
        man.spin(place, +1, math.ceil(rundown_mm / 1.25 / 1.4))
        assert man.nut(place).angle_deg - before == approx(360 * rundown_mm / 1.25, abs=20)
    put(man, "axle_nut1", "arm_rear.mount_point")
    assert man.nut("arm_rear").phase == "off"


def overdo(man, place, until):
    man.pick_up("ratchet").line_up("ratchet", place, gap=0.14)
    man.seat("ratchet", place)
    man.swing(2000, 300, place, lambda: bool(man.of(until)))
    man.leave(place)


def test_aluminium_strips_before_its_bolt_yields(make_mechanic):
    man = make_mechanic("engine-bench")
    put(man, "cover", "block.opening", "grab")
    put(man, "cover_bolt1", "cover_left.mount_point")
    man.spin("cover_left", +1, 3)
    torques = []
    man.watchers.append(lambda: torques.append(man.nut("cover_left").torque_nm))
    overdo(man, "cover_left", "ThreadStripped")
    assert max(torques) == approx(14, abs=0.3) and torques[-1] == 0
    assert man.nut("cover_left").junk and not man.of("StudYielded") + man.of("StudFailed")
    man.take("cover_left.grip", pinch=1)
    man.shift(man.site("cover_left.mount_point").z_axis, -0.08)
    man.fit("cover_bolt1.input_mount", "cover_right.mount_point")
    assert not man.nut("cover_right").junk and man.nut("cover_left").junk


def test_a_broken_bolt_is_drawn_out_and_a_spare_takes_its_place(make_mechanic):
    man = make_mechanic("engine-bench", places__rod_lower__start_torque=30)
    overdo(man, "rod_upper", "StudFailed")
    man.take("rod_upper.grip", pinch=1)
    man.shift(man.site("rod_upper.mount_point").z_axis, -0.08)
    assert man.box.view.broken == {"rod_bolt2"}
    put(man, "rod_bolt1", "rod_upper.mount_point")
    assert man.nut("rod_upper").phase == "attachment" and not man.nut("rod_upper").junk
    assert man.nut("rod_lower").torque_nm == approx(30)
