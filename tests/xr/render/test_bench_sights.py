"""The panel, the board, and what training adds to the picture."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from studio import AMBER, CYAN, GREEN, RED, VIOLET, changed, hue, square_on, studio, with_tool

from torquewrench.models import Pose, load_config
from torquewrench.models.cues import Board, Tone
from torquewrench.models.enums import Side
from torquewrench.models.scene import compile_scene, room
from torquewrench.models.view import HandShape, HandView, PanelView
from torquewrench.xr.render.board import LEADING, fit_text, idle_board
from torquewrench.xr.render.glyphs import text_width

DIAL = square_on(room.PANEL @ Pose(room.DIAL), 0.15, 0.11)
BOARD = square_on(room.BOARD, 0.4, 0.56)


@pytest.fixture(scope="module")
def scene(ctx):
    with studio(ctx) as idle:
        yield idle


def dial_reading(pixels):
    """The dial runs to 250 N·m over 270°, with the middle at the top."""
    rows, columns = np.nonzero(hue(pixels, *RED))
    x, y = columns - 99.5, 99.5 - rows
    far = np.abs(np.hypot(x, y) - 68) < 28  # the tip, and not the bezel's reflections
    return 125 + 250 / 270 * math.degrees(math.atan2(x[far].mean(), y[far].mean()))


def test_the_needle_shows_this_frames_torque(ctx):
    with studio(
        ctx, {"wrench.attachment_chain": ["socket_19mm"], "fastener.start_torque": 100}
    ) as scene:
        scene.act(scene.operator.pick_up_wrench())
        scene.act(scene.operator.seat("lug1"))
        pulling = scene.operator.swing(60)
        for torque in (0, 40, 110):
            scene.act(pulling, lambda least=torque: scene.box.state.simulated_torque_nm >= least)
            now = scene.box.state.simulated_torque_nm
            assert torque <= now < torque + 30
            pixels = scene.shoot(DIAL, view=replace(scene.box.view, hands={}))
            assert dial_reading(pixels) == pytest.approx(now, abs=1.0)


def test_a_covered_dial_gives_nothing_away(scene):
    view = scene.box.view
    loaded = with_tool(view, engaged_lug="lug1", simulated_torque_nm=100.0)
    assert changed(scene.shoot(DIAL), scene.shoot(DIAL, view=loaded)).any()
    covered = scene.shoot(DIAL, dial_covered=True)
    assert not hue(covered, *RED).any()
    assert (covered == scene.shoot(DIAL, view=loaded, dial_covered=True)).all()


def test_the_oil_lever_travels(scene):
    camera = square_on(room.PANEL @ Pose(room.OIL_LEVER), 0.25, 0.11)

    def height(oil):
        pixels = scene.shoot(camera, view=replace(scene.box.view, panel=PanelView(oil)))
        return -np.nonzero(hue(pixels, *RED)[:, 70:130])[0].mean() * 0.11 / 200

    assert height(1.0) - height(0.0) == pytest.approx(room.OIL_TRAVEL, abs=0.004)


def test_a_gaze_fills_a_ring_and_the_mode_is_named(scene):
    camera = square_on(room.PANEL @ Pose(room.TOGGLES["reset"]), 0.25, 0.06)

    def ring(share):
        view = replace(scene.box.view, panel=PanelView(0, {"reset": share}))
        return hue(scene.shoot(camera, view=view), *CYAN).sum()

    assert ring(0) == 0 < ring(0.5) == pytest.approx(ring(1.0) / 2, rel=0.1)
    assert (
        changed(scene.look("panel.mode", 8), scene.look("panel.mode", 8, mode="guided")).sum() > 50
    )


def test_the_board_shows_its_words_and_its_tone(scene):
    def shoot(*board):
        return scene.shoot(BOARD, board=Board(*board))

    plain, good, mistake = (shoot("Lug 3", "Stop at the click.", tone) for tone in Tone)
    assert hue(good, *GREEN).sum() > 3000 > hue(plain, *GREEN).sum()
    assert hue(mistake, *AMBER).sum() > 3000
    rows = np.nonzero(changed(plain, shoot("Lug 3", "Stop at the click.\n\nThen leave.")))[0]
    assert rows.size and rows.min() > 75  # only the third line is new


def test_with_no_training_the_board_has_only_the_wheels_specification(scene):
    sign = idle_board(scene.box.scene)
    assert sign == Board(
        "Wheel specification",
        "Studs: 5 × M12x1.5\nGrade: 10.9\nNuts: 19 mm hex, cone seat\nTorque: 135 N·m",
    )
    assert (scene.shoot(BOARD) == scene.shoot(BOARD, board=sign)).all()
    other = {"fastener.tightening_direction": "counter_clockwise", "wrench.scale_unit": "lbf·ft"}
    text = idle_board(compile_scene(load_config(overrides=other))).text
    assert "M12x1.5, left-hand" in text and "99.57 lbf·ft" in text


@given(st.text(st.sampled_from("Wi 1·\n中"), max_size=2500))
def test_any_text_stays_on_the_board(text):
    lines, height = fit_text(text, 0.5, 0.3)
    assert len(lines) * LEADING * height <= 0.3
    assert all(text_width(line, height) <= 0.5 for line in lines)
    if "…" not in lines:
        assert "".join("".join(lines).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("name", "site"),
    [
        ("lug2", "lug2.mount_point"),
        ("socket_19mm", "socket_19mm.grip"),
        ("extension_75mm.output_mount",) * 2,
        *(
            (f"wrench.{site}",) * 2
            for site in ("primary_grip", "secondary_grip", "selector", "tool_mount")
        ),
        *((f"panel.{site}",) * 2 for site in ("oil", "reset", "mode")),
    ],
)
def test_a_guide_lights_what_it_names(scene, name, site):
    assert not hue(scene.look(site, 8), *VIOLET).any()
    assert hue(scene.look(site, 8, guides=(name,)), *VIOLET).sum() > 100


def test_a_guide_to_something_that_is_not_there_is_ignored(scene):
    guided = scene.look("lug1.mount_point", guides=("nut3", "lug99", "nothing.output_mount"))
    assert (guided == scene.look("lug1.mount_point")).all()


def test_ghost_hands_can_be_seen_through(scene):
    pose = scene.box.scene.work.advanced(-0.15)
    ghosts = {Side.LEFT: HandView(pose, HandShape.GRAB)}
    without, haunted = scene.look(pose.position), scene.look(pose.position, ghost_hands=ghosts)
    hand = changed(without, haunted)
    assert hand.sum() > 2000
    assert np.corrcoef(without[hand][:, 1], haunted[hand][:, 1])[0, 1] > 0.6
