"""Names and titles on the board, and what an assessment keeps off the scale."""

import numpy as np
import pytest
from machine import lacks
from studio import changed, square_on, studio

from torquewrench.models.cues import Board, Cues
from torquewrench.models.fonts import fonts_with
from torquewrench.models.scene.room import BOARD, BOARD_SIZE
from torquewrench.xr.desktop.screen import Hud
from torquewrench.xr.desktop.viewpoint import on_the_scale
from torquewrench.xr.render import Wearer, picture, shaping
from torquewrench.xr.render.glyphs import atlas


@pytest.fixture(scope="module")
def scene(ctx):
    with studio(ctx) as opened:
        yield opened


def board(scene, text):
    return scene.shoot(square_on(BOARD, 0.3, BOARD_SIZE[0]), (300, 300), board=Board("Title", text))


@pytest.mark.parametrize("words", [("Ученик", "Ученый"), ("طالب", "معلم"), ("学员", "车轮")])
def test_two_words_of_a_script_look_different_and_not_like_question_marks(scene, words):
    if not any(fonts_with("".join(words))):
        lacks("no font for Chinese is installed; on Debian, fonts-wqy-microhei is a small one")
    first, second, marks = (board(scene, text) for text in (*words, "?" * len(words[0])))
    assert min(changed(first, second).sum(), changed(first, marks).sum()) > 30


def test_the_windows_words_and_the_placard_are_in_any_script_too(scene):
    camera, size = square_on(BOARD, 0.3, BOARD_SIZE[0]), (400, 300)

    def shown(text):
        hud = Hud(size)
        hud.tag(text, (200, 200))
        scene.renderer.update(scene.box.view, Cues(hindrance=text), 0.0, Wearer(camera.pose))
        return np.asarray(picture(scene.renderer, camera, size, hud)).astype(int)

    different = changed(shown("Колесо"), shown("Крышка"))
    assert different[:110].sum() > 30 and different[150:].sum() > 10  # the tag; the placard
    shown("A\ttab, a\nbreak, \0 and \udcff")


def test_a_line_is_drawn_where_the_atlas_would_and_again_after_many_others(scene):
    latin, mixed = board(scene, "HOME OK"), board(scene, "HOME O\N{CYRILLIC SMALL LETTER KA}")
    word = np.s_[:, :55]
    assert changed(latin, board(scene, ""))[word].sum() > 4 * changed(latin, mixed)[word].sum()
    before = board(scene, "Ученик")
    for number in range(len(atlas().free_rows) + 8):
        board(scene, f"Урок {number}")
    assert not changed(board(scene, "Ученик"), before).any()


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("Learner תלמיד", "Learner דימלת"),
        ("תלמיד Learner", "Learner דימלת"),
        ("طالب (12)", "(12) \ufe90\ufedf\ufe8e\ufec3"),
        ("של \u0378", "? לש"),
    ],
    ids=range(4),
)
def test_right_to_left_text_is_joined_and_put_in_the_order_that_it_is_seen(written, seen):
    assert shaping.as_seen(written) == seen


def test_a_plain_scale_picks_nothing_out(scene):
    scene.act(scene.operator.pick_up_wrench())
    camera = on_the_scale(scene.box.view.poses["wrench.handle"], scene.box.scene.main_tool.shape, 3)
    picked, plain = (scene.shoot(camera, (450, 150), plain_scale=so) for so in (False, True))
    black_only_in_picked = (picked.max(axis=-1) < 20) & (plain.min(axis=-1) > 90)
    for part in np.array_split(black_only_in_picked, [330], axis=1):  # the barrel; the collar
        assert part.sum() > 200
