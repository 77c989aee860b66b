"""Rule K7."""

import math

from pytest import approx

GAUGE, SPANNER = "stretch_gauge", "combination_wrench"


def fit_and_zero(man, place):
    man.pick_up(GAUGE).seat(GAUGE, place, handle_deg=180)
    assert man.state.tools[GAUGE].reading_mm != 0
    man.flick(f"{GAUGE}.zero")
    assert man.state.tools[GAUGE].reading_mm == 0
    man.press()


def test_it_reads_force_times_compliance_while_a_spanner_works(make_mechanic):
    man = make_mechanic("engine-bench")
    fit_and_zero(man, "rod_upper")
    man.pick_up(SPANNER).seat(SPANNER, "rod_upper")
    man.swing(90, 150, "rod_upper")
    stress_area = math.pi / 4 * (8 - 0.9382 * 1.0) ** 2
    mm_per_kn = 1000 * (45 + 0.9 * 8) / (205_000 * stress_area)
    readings = []
    for _ in range(4):
        man.swing(22, 60, "rod_upper")
        man.wait(0.1)
        reading, nut = man.state.tools[GAUGE].reading_mm, man.nut("rod_upper")
        assert reading == approx(nut.preload_kn * mm_per_kn, abs=0.0026)
        assert reading / 0.005 == approx(round(reading / 0.005)) and reading < nut.stretch_mm
        readings.append(reading)
    assert readings == sorted(set(readings)) and readings[-1] > 0.12


def test_after_yield_it_does_not_return_to_zero(make_mechanic):
    man = make_mechanic(
        bench__tools=[GAUGE, "breaker_bar"], breaker_bar__attachment_chain=["socket_19mm"]
    )
    fit_and_zero(man, "lug1")
    man.pick_up("breaker_bar").seat("breaker_bar", handle_deg=-150)
    man.swing(150, 150)
    man.swing(-100, 150)
    assert (man.nut().preload_kn, man.state.tools[GAUGE].reading_mm) == (0, 0)
    man.swing(220, 150)
    assert man.of("StudYielded")
    man.swing(-220, 150)
    assert man.nut().preload_kn == 0 and man.state.tools[GAUGE].reading_mm > 0.05
    man.take(f"{GAUGE}.primary_grip", man.other, grab=1)
    man.shift(man.site("lug1.mount_point").z_axis, -0.1, sides=[man.other])
    assert [event.fitted for event in man.of("GaugeFitted")] == [True, False]
    assert man.state.tools[GAUGE].reading_mm == 0
