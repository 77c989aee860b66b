"""What the bench's other tools show, and how gloves hold things."""

import math
from dataclasses import replace

import numpy as np
import pytest
from studio import GREEN, RED, changed, hue, square_on, studio, with_tool

from torquewrench.models import Pose, load_config
from torquewrench.models.catalogue import shipped
from torquewrench.models.cues import Cues
from torquewrench.models.enums import Direction, Side
from torquewrench.models.geometry.pose import X, Y, about, rotate
from torquewrench.models.hands.inputs import Hand, InputFrame
from torquewrench.models.scene import room
from torquewrench.models.view import HandShape, HandView, Light
from torquewrench.sim import Sandbox
from torquewrench.urdf.meshes.attachments import angle_dial
from torquewrench.urdf.meshes.forging import FROM_BEHIND
from torquewrench.urdf.meshes.lookup import tool_look
from torquewrench.xr.render import Renderer
from torquewrench.xr.render.gloves import Handholds

HELD_UP = Pose((-0.1, 0.1, 1.5), about(X, -math.pi / 2))
BENCH = {
    "bench.tools": [*shipped("tools"), "small"],
    "wrench.lock_ring": True,
    "small.like": "wrench",
    "small.pivot": 0,
    "breaker_bar.attachment_chain": ["extension_250mm", "socket_19mm"],
}


@pytest.fixture(scope="module")
def scene(ctx):
    with studio(ctx, BENCH) as scene:
        yield scene


def from_behind(scene, tool, point, width, lights=None, size=200, **state):
    """A point of a tool that is held up, with its handle to the right, from 30 cm."""
    view = with_tool(scene.box.view, tool, **state)
    lift = HELD_UP @ view.poses[f"{tool}.head"].inverse()
    poses = {n: lift @ p if n.startswith(f"{tool}.") else p for n, p in view.poses.items()}
    view = replace(view, poses=poses, hands={}, phantoms={}, lights=lights or {})
    return scene.shoot(
        square_on(HELD_UP @ Pose(point) @ FROM_BEHIND, 0.3, width), (size,) * 2, view
    )


@pytest.mark.parametrize("degrees", [0, 45, 90, 200])
def test_the_angle_gauges_needle_stands_at_the_numeral_of_its_turn(scene, degrees):
    poses = {"angle_gauge": HELD_UP.turned(math.radians(degrees)), "angle_gauge.dial": HELD_UP}
    view = replace(scene.box.view, poses={**scene.box.view.poses, **poses}, hands={})
    pixels = scene.shoot(square_on(HELD_UP @ FROM_BEHIND, 0.3, 0.085), (300, 300), view)
    rows, columns = np.nonzero(pixels[..., 0] > pixels[..., 1] + 80)
    on_dial = np.hypot(rows - 149.5, columns - 149.5) < 135
    clockwise = math.atan2(149.5 - rows[on_dial].mean(), 149.5 - columns[on_dial].mean())
    assert math.remainder(math.degrees(clockwise) - degrees, 360) == pytest.approx(0, abs=1)
    for numeral in angle_dial().inscriptions:
        x, y, _ = numeral.at.position
        assert math.remainder(
            math.degrees(math.atan2(-y, -x)) - int(numeral.text), 360
        ) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("reading", [0.0, 0.005, 0.165, 0.17, 0.735, -0.02])
def test_the_gauge_is_read_to_its_step_at_25_pixels_a_degree(scene, reading):
    pixels = from_behind(
        scene, "stretch_gauge", (0, 0, -0.086), 0.058, size=276, reading_mm=reading
    )
    red = pixels[..., 0] > pixels[..., 1] + 60
    rows, columns = np.nonzero(red)
    x, y = columns - 137.5, 137.5 - rows
    outer = (np.hypot(x, y) > 85) & (np.hypot(x, y) < 130)
    shown = 0.5 * math.atan2(x[outer].mean(), y[outer].mean()) / math.tau
    assert math.remainder(shown - reading, 0.5) == pytest.approx(0, abs=0.001)


def test_the_ratchets_led_shows_the_way_by_its_shape(scene):
    sides = []
    for way in Direction.CLOCKWISE, Direction.COUNTER_CLOCKWISE:
        lit = from_behind(scene, "ratchet", (0, 0, -0.026), 0.03, direction=way)[..., 1] > 200
        lit &= np.hypot(*np.ogrid[-100:100, -100:100]) < 99
        sides.append(lit[100:130, 100:].sum() / lit[100:130].sum())
    assert sides[0] > 0.55 > 0.45 > sides[1]  # the head comes down the right side for clockwise


def test_the_gun_shows_its_power_and_its_way(scene):
    def lamps(power):
        return hue(from_behind(scene, "impact_gun", (0.16, 0, -0.13), 0.06, power=power), *GREEN)

    assert [lamps(n).sum() / lamps(1).sum() for n in (2, 3)] == pytest.approx([3, 6], rel=0.1)
    ways = (from_behind(scene, "impact_gun", (0, 0, -0.17), 0.05, direction=d) for d in Direction)
    moved = changed(*ways)
    assert moved[:, :120].sum() > 500 and moved[:, 155:].sum() > 500  # the arrow, and the slide


def test_a_pulled_trigger_goes_in_and_the_anvil_turns(ctx):
    with studio(ctx, {"bench.tools": ["impact_gun"]}) as scene:
        box, away = scene.box, Hand(Pose((0.2, 0.0, 1.2)))
        grip = box.site("impact_gun.primary_grip")
        frames = (1 + count / 90 for count in range(1000))

        def hold(count, **buttons):
            for _ in range(count):
                box.step(InputFrame(next(frames), away, Hand(grip, **buttons)))

        def shoot(point):
            head = box.view.poses["impact_gun.head"]
            camera = square_on(head @ Pose(point, about(X, math.pi / 2)), 0.2, 0.03)
            return scene.shoot(camera, view=replace(box.view, hands={}, phantoms={}))

        hold(20)
        hold(40, grab=1)
        trigger, anvil = (0.055, 0, -0.06), (0, 0, 0.003)
        out, still = shoot(trigger), shoot(anvil)
        hold(2, grab=1)
        assert changed(still, shoot(anvil)).sum() < 400
        hold(20, grab=1, pinch=1)
        turning = shoot(anvil)
        hold(2, grab=1, pinch=1)
        assert changed(turning, shoot(anvil)).sum() > 4000
        assert changed(out, shoot(trigger)).sum() > 2000


def test_the_grip_is_marked_at_its_middle_and_the_lock_ring_shows(scene):
    shape = scene.box.scene.main_tool.shape
    mark = hue(from_behind(scene, "wrench", shape.primary_grip.position, 0.03), *RED)
    assert np.flatnonzero(mark.mean(axis=0) > 0.6).mean() == pytest.approx(99.5, abs=2)
    locked, free = (
        from_behind(scene, "wrench", shape.lock_ring, 0.03, collar_locked=is_locked)
        for is_locked in (True, False)
    )
    assert locked[60:140, 30:58].mean() < 100 < 190 < free[60:140, 30:58].mean()


def test_a_second_click_wrench_has_a_scale_of_its_own(scene):
    shape = scene.box.scene.main_tool.shape
    scale = (shape.collar_x - 0.01, 0, shape.axis_z)
    wrench, small = (from_behind(scene, name, scale, 0.06)[70:130] for name in ("wrench", "small"))
    other = from_behind(scene, "small", scale, 0.06, torque_setting_nm=60.0)[70:130]
    assert changed(wrench, small).sum() < 20 and changed(small, other).sum() > 300


@pytest.mark.parametrize(
    ("site", "point"),
    [
        ("breaker_bar.primary_grip", (0.5, 0, -0.014)),
        ("combination_wrench", (0.1, 0, 0)),
        ("impact_gun.power", (0.188, 0, -0.13)),
        ("impact_gun.selector", (0.018, -0.007, -0.17)),
        ("wrench.lock_ring", (0.446, 0, -0.014)),
    ],
)
def test_any_tools_site_can_be_lit(scene, site, point):
    tool = site.partition(".")[0]
    unlit, lit = (from_behind(scene, tool, point, 0.02, on) for on in ({}, {site: Light.GUIDE}))
    assert changed(unlit, lit).sum() > 2000


def test_the_panels_dial_shows_whichever_tool_is_working(scene):
    dial = square_on(room.PANEL @ Pose(room.DIAL), 0.3, 0.13)
    wrench, bar, idle = (
        scene.shoot(
            dial, view=with_tool(scene.box.view, tool, engaged_lug="lug1", simulated_torque_nm=load)
        )
        for tool, load in (("wrench", 90.0), ("breaker_bar", 90.0), ("breaker_bar", 0.0))
    )
    assert (wrench == bar).all() and changed(bar, idle).sum() > 200


def test_more_tools_add_no_draw_calls(ctx):
    def draws(tools):
        config = load_config(overrides={"bench.tools": tools, "scene.shadows": False})
        renderer = Renderer(ctx, config)
        with Sandbox(config) as box:
            renderer.update(box.view, Cues())
        frame = renderer._frame
        renderer.release()
        return len(frame.solid + frame.matte + frame.decals + frame.ghosts)

    assert draws(list(shipped("tools"))) == draws(["wrench"])


def grasp(box, side, holding, pose):
    looks = {name: tool_look(tool) for name, tool in box.scene.tools.items()}
    hand = HandView(pose, HandShape.GRAB, holding)
    return Handholds(box.scene, looks).grasp(side, hand, box.view)


@pytest.mark.parametrize(
    ("site", "hand", "fist"),
    [
        ("wrench.primary_grip", (0.2, 0.03, 0.01), (0.2, 0, -0.014)),
        ("wrench.secondary_grip", (0.0, 0.0, -0.05), (0.061, 0, -0.014)),
        ("breaker_bar.secondary_grip", (0.45, 0.02, 0), (0.45, 0, -0.014)),
        ("breaker_bar.secondary_grip", (0.02, 0.01, 0.15), (0, 0, 0.15)),
        ("combination_wrench.primary_grip", (0.12, 0, 0.03), (0.12, 0, -0.0045)),
    ],
)
def test_a_glove_closes_on_the_tool_where_the_hand_is(scene, site, hand, fist):
    head = scene.box.view.poses[site.partition(".")[0] + ".head"]
    glove = grasp(scene.box, Side.LEFT, site, head @ Pose(hand, about(Y, 0.7)))
    assert head.locate(glove.pose.position) == pytest.approx(fist, abs=0.001)
    assert abs((head.inverse() @ glove.pose).z_axis[0 if fist[0] else 2]) == pytest.approx(
        1, abs=0.001
    )


@pytest.mark.parametrize(("side", "back"), [(Side.RIGHT, 1), (Side.LEFT, -1)])
def test_a_glove_lies_on_a_tyre_and_closes_on_the_stick(side, back):
    with Sandbox(load_config(shipped("scenes")["wheel-change"])) as box:
        wheel = box.view.poses["wheel"]
        on_tyre = grasp(box, side, "wheel", wheel @ Pose((0.0, 0.37, 0.08)))
        on_stick = grasp(box, side, "stick.grip", room.STICK @ Pose((0.03, 0, 0.17), about(X, 2)))
    glove = wheel.inverse() @ on_tyre.pose
    assert rotate(glove.orientation, (back, 0, 0)) == pytest.approx((0, 1, 0), abs=1e-6)
    assert glove.apply((0.016 * back, 0, 0)) == pytest.approx((0, 0.31, 0.08), abs=1e-6)
    assert on_tyre.closed < 0.5 < on_stick.closed
    assert room.STICK.locate(on_stick.pose.position) == pytest.approx((0, 0, 0.13), abs=1e-6)
