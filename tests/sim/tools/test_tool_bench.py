"""Several tools at once: those that lie asleep, and those that take turns on the nuts."""

import pytest
from pytest import approx

TOOLS = ["wrench", "breaker_bar", "ratchet", "combination_wrench", "impact_gun", "stretch_gauge"]
FALLS_ASLEEP = 4.0  # s


def asleep(make_mechanic, **keys):
    man = make_mechanic(bench__tools=TOOLS, **keys)
    man.watchers.append(lambda: man.box.view)  # as a renderer does
    man.wait(FALLS_ASLEEP)
    assert all(tool is tools_after_a_frame(man)[name] for name, tool in man.state.tools.items())
    return man


def tools_after_a_frame(man):
    man.tick()
    return man.state.tools


@pytest.mark.parametrize(
    ("site", "field", "event"),
    [
        ("wrench.selector", "direction", "DirectionChanged"),
        ("wrench.lock_ring", "collar_locked", "CollarLocked"),
        ("impact_gun.power", "power", "PowerChanged"),
    ],
)
def test_a_switch_on_a_sleeping_tool_shows_at_once_and_so_does_a_reset(
    make_mechanic, site, field, event
):
    man = asleep(make_mechanic, wrench__lock_ring=True)
    name = site.partition(".")[0]
    start = getattr(man.state.tools[name], field)

    def is_up_to_date():
        switched = len(man.of(event)) % 2 == 1
        assert (getattr(man.state.tools[name], field) != start) == switched

    man.watchers.append(is_up_to_date)
    man.flick(site)
    man.wait(FALLS_ASLEEP)
    man.flick("panel.reset")
    assert len(man.of(event)) == 2


@pytest.mark.parametrize("hand", ["left", "right"])
def test_a_socket_pulled_off_a_sleeping_tool_leaves_its_mount_open(make_mechanic, hand):
    man = asleep(make_mechanic, hand=hand, breaker_bar__attachment_chain=["socket_21mm"])
    assert "breaker_bar" not in man.box.view.phantoms
    man.take("socket_21mm.grip", pinch=1)
    man.shift(man.site("breaker_bar.drive").z_axis, 0.1)
    assert man.state.tools["breaker_bar"].attachment_chain == ()
    drive = man.site("breaker_bar.drive").position
    assert man.box.view.phantoms["breaker_bar"].position == approx(drive, abs=1e-3)


@pytest.mark.parametrize("bar_stays_on", [False, True])
def test_the_wrench_is_as_true_after_the_bar_or_beside_it(make_mechanic, bar_stays_on):
    man = make_mechanic(
        bench__tools=TOOLS,
        breaker_bar__own_sockets=True,
        breaker_bar__attachment_chain=["extension_250mm", "socket_19mm_breaker_bar"],
        wrench__attachment_chain=["socket_19mm"],
        wrench__torque_setting=100,
        fastener__start_torque=60,
    )
    man.pick_up("breaker_bar").seat("breaker_bar", "lug3", handle_deg=90)
    man.swing(8, 20, "lug3")
    if not bar_stays_on:
        man.swing(-1, 20, "lug3")
        man.leave("lug3")
    man.press()
    left_at = man.nut("lug3").torque_nm
    assert left_at > 62
    man.pick_up("wrench").seat("wrench", handle_deg=-60)
    man.swing(360, 30, until=lambda: man.state.simulated_torque_nm > 80)
    assert man.box.grip_torque_nm == approx(man.state.simulated_torque_nm, rel=0.05)
    man.pull_to_click(speed=30)
    assert man.nut().torque_nm == approx(100, rel=0.015)
    assert man.state.tools["breaker_bar"].engaged_lug == ("lug3" if bar_stays_on else None)
    assert man.nut("lug3").torque_nm == approx(left_at, abs=0.1)
