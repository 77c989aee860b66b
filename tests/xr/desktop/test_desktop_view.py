"""The window's clock, camera and picture, with no window."""

import numpy as np
import pytest
from desk import NEARLY_TIGHT, Desk
from machine import lacks

from torquewrench.models import MachineError
from torquewrench.models.cues import Cues
from torquewrench.xr.desktop.backend import LONGEST_PICTURE, Pacer
from torquewrench.xr.desktop.screen import Screen
from torquewrench.xr.desktop.targets import targets
from torquewrench.xr.desktop.viewpoint import Orbit
from torquewrench.xr.render import offscreen_context
from torquewrench.xr.render.sheet import BLUE


@pytest.mark.parametrize("picture_s", [0.001, 1 / 60, 0.2, 2.0])
def test_frames_keep_up_with_the_clock_until_pictures_are_very_slow(picture_s):
    now, frames = [0.0], 0
    pacer = Pacer(lambda: now[0], lambda seconds: now.__setitem__(0, now[0] + seconds))
    while now[0] < 60:
        pacer.begin_picture(speed=1.0)
        while pacer.owed > 0:
            pacer.owed -= 1 / 90
            frames += 1
        now[0] += picture_s
    assert frames / 90 == pytest.approx(60 * min(LONGEST_PICTURE / picture_s, 1), rel=0.04)


@pytest.mark.parametrize("size", [(1280, 720), (600, 900), (3440, 1440)])
def test_everything_that_can_be_clicked_is_in_the_first_view(size):
    lens = Orbit().lens(size)
    with Desk({"fastener.start": "off"}) as desk:
        for target in targets(desk.box.scene, desk.box.view):
            x, y = lens.pixel(target.middle)
            assert 0 < x < size[0] and 0 < y < size[1], target.name


def test_zooming_keeps_what_is_under_the_pointer_there():
    orbit, size = Orbit(), (1280, 720)
    point = orbit.lens(size).point((400.0, 450.0), orbit.distance)
    orbit.zoom(0.5, point)
    assert orbit.lens(size).pixel(point) == pytest.approx((400, 450))
    assert orbit.lens(size).depth(point) == pytest.approx(Orbit().distance / 2)


def test_the_curve_is_drawn_unless_the_dial_is_covered():
    try:
        ctx = offscreen_context()
    except MachineError as error:
        lacks(str(error))
    lens = Orbit().lens((800, 450))
    target = ctx.framebuffer(ctx.renderbuffer(lens.size))
    with Desk(NEARLY_TIGHT | {"scene.multisampling": 0, "scene.shadows": False}) as desk:
        desk.click("lug1")
        desk.pull()
        screen, counts = Screen(ctx, desk.box.scene), []
        screen.curve = desk.curve
        for cues in (Cues(), Cues(dial_covered=True)):
            screen.draw(target, lens, desk.box.view, cues, desk.guidance(), desk.views)
            corner = np.frombuffer(target.read(), np.uint8).reshape(450, 800, 3)[:130, :205]
            counts.append((abs(corner / 255 - BLUE[:3]).max(axis=2) < 0.2).sum())
    screen.renderer.release()
    ctx.release()
    assert counts[0] > counts[1] + 10
