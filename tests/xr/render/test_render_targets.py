"""Cameras, gamma, settings and the floor."""

import math
import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from studio import QUICK, changed, studio

from torquewrench.models import MachineError, Pose, load_config
from torquewrench.models.cues import Cues, Overview
from torquewrench.models.geometry.pose import X, about
from torquewrench.models.scene.room import EYES, WORK_CENTRE
from torquewrench.sim import Sandbox
from torquewrench.xr.headset import mirror
from torquewrench.xr.render import Camera, Renderer, Sheet, Wearer, picture
from torquewrench.xr.render.frame import Library
from torquewrench.xr.render.frame_builder import FrameBuilder
from torquewrench.xr.render.gpu import GlResources
from torquewrench.xr.render.panels import BACKING

SRGB8_ALPHA8 = 0x8C43
WIDE = Camera.looking_at(EYES, (0.1, 0.6, 1.1), math.radians(80), 1.0)
SIZE = (160, 160)


def stored(renderer, ctx, srgb):
    """The bytes in a target that has only colour, as a swapchain's image has."""
    image = ctx.texture(SIZE, 4, **({"internal_format": SRGB8_ALPHA8} if srgb else {}))
    renderer.draw(WIDE, ctx.framebuffer(image), SIZE, srgb_target=srgb)
    return np.frombuffer(image.read(), "u1").reshape(*SIZE, 4).astype(int)


@pytest.mark.parametrize("samples", [0, 1, 3, 4])
def test_gamma_is_encoded_once_for_either_target(ctx, samples):
    with studio(ctx, {"scene.multisampling": samples}) as scene:
        scene.renderer.update(scene.box.view)
        srgb, plain = (stored(scene.renderer, ctx, kind) for kind in (True, False))
        floor = scene.look((-0.7, 0.2, 0.0), 5)
    assert np.abs(srgb - plain).max() <= 1
    assert (srgb[..., 3] == 255).all()
    # The floor gives back about a tenth of white: 26 if never encoded, and 160 if encoded twice.
    assert 70 < floor.mean() < 120


@pytest.mark.parametrize("samples", [0, 4])
def test_the_mirror_shows_its_cameras_picture_in_a_multisampled_window(ctx, samples):
    """Some drivers force multisampling on a window, and then refuse a blit into it."""
    size, wide = (320, 180), 320 - mirror.SIDEBAR // 4
    window, seen = ctx.simple_framebuffer(size, samples=4), ctx.simple_framebuffer(size)
    window.clear(1.0, 0.0, 1.0)
    with studio(ctx, {"scene.multisampling": samples}) as scene:
        view = mirror.InstructorsView(scene.renderer, scene.box.scene)
        view.follow(WIDE.pose, 0.0)
        expected = scene.shoot(view.camera((wide, 180)), (wide, 180))
        stored(scene.renderer, ctx, srgb=True)  # an eye is drawn first
        view.draw(window, size, Overview())
    ctx.copy_framebuffer(seen, window)
    pixels = np.frombuffer(seen.read(), "u1").reshape(180, 320, 3)[::-1].astype(int)
    assert expected.std() > 20 and np.abs(pixels[:, :wide] - expected).max() <= 1
    assert np.abs(pixels[90:, wide:] - 255 * np.array(BACKING[:3])).max() <= 1
    assert ctx.error == "GL_NO_ERROR"


def test_what_a_driver_refuses_is_one_line_with_a_remedy(ctx):
    with pytest.raises(
        MachineError, match=r"^.* refused the shader solid.glsl \(.*TO_LIGHT.*driver$"
    ):
        GlResources(ctx).program("solid")
    with studio(ctx) as scene, pytest.raises(MachineError, match=r"lower scene\.render_scale"):
        scene.renderer.draw(WIDE, ctx.simple_framebuffer(SIZE), (1 << 20, 1), srgb_target=False)
    while ctx.error != "GL_NO_ERROR":
        pass


def test_an_eye_with_a_lopsided_view_puts_things_where_they_are():
    fov = (-0.9, 0.6, 0.7, -0.8)
    camera = Camera(Pose((0.1, 0.2, 1.5), about(X, 1.2)), fov)
    matrix = np.frombuffer(camera.clip_from_world(), "f4").reshape(4, 4)
    for across, up, corner in (0, 2, (-1, 1)), (1, 3, (1, -1)):
        point = camera.pose.apply((2 * math.tan(fov[across]), 2 * math.tan(fov[up]), -2))
        x, y, z, w = np.array([*point, 1]) @ matrix
        assert (x / w, y / w) == pytest.approx(corner, abs=1e-5)
        assert -1 < z / w < 1


@pytest.mark.parametrize("target", [(1, 2, 0.5), (0, 0, 0), (0, 0, 3)])
def test_a_camera_looks_at_its_target(target):
    x, y, z = Camera.looking_at(EYES, target, 1.0, 1.5).pose.locate(target)
    assert (x, y, z) == pytest.approx((0, 0, -math.dist(EYES, target)), abs=1e-9)


def test_shadows_darken_and_multisampling_smooths(ctx):
    def shoot(overrides):
        with studio(ctx, overrides) as scene:
            return scene.shoot(WIDE).mean(axis=-1)

    plain, shadowed, smooth = map(shoot, ({}, {"scene.shadows": True}, {"scene.multisampling": 16}))
    assert (shadowed < plain - 12).mean() > 0.02
    assert (shadowed <= plain + 1).all()
    assert np.square(np.diff(smooth)).mean() < 0.85 * np.square(np.diff(plain)).mean()


@pytest.mark.parametrize("floor_z", [-0.35, 0.0, 0.6])
def test_the_stand_reaches_the_floor_wherever_it_is(ctx, floor_z):
    with studio(ctx) as scene:
        x, y = WORK_CENTRE[0], WORK_CENTRE[1] + 0.26

        def blue(point):
            eye = (x - 0.1, y - 0.6, floor_z + 0.25)
            red, _, blue = scene.look(point, 0.5, eye, floor_z=floor_z).mean(axis=(0, 1))
            return blue > red + 30

        assert blue((x, y, floor_z + 0.05))  # the column
        assert blue((x - 0.12, y - 0.1, floor_z + 0.016))  # its plate
        assert not blue((x, y - 0.3, floor_z))


def test_a_renderer_copes_with_any_size_and_no_update(ctx):
    renderer = Renderer(ctx, load_config())
    renderer.draw(WIDE, ctx.simple_framebuffer((4, 4)), (0, 0), srgb_target=False)
    for size in (1, 1), (31, 17), (64, 48), (48, 64), (31, 17), (65, 48):
        image = picture(renderer, WIDE, size)
        assert image.size == size
    assert np.asarray(image).std() > 15
    renderer.release()
    renderer.release()


def test_a_renderer_keeps_no_copy_of_its_meshes(ctx):
    Renderer(ctx, load_config()).release()  # which fills the caches that all scenes share
    tracemalloc.start()
    renderer = Renderer(ctx, load_config())
    kept, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    renderer.release()
    assert kept < 4e6 and most > 20e6


def test_draw_calls_do_not_grow_with_the_lugs(ctx):
    def calls(lugs):
        config, gl = (
            load_config(overrides={"wheel.lugs": lugs, "wheel.bolt_circle": 900}),
            GlResources(ctx),
        )
        with Sandbox(config) as box:
            frame = FrameBuilder(box.scene, Library(gl)).arrange(box.view, Cues(), 0.0, Wearer())
        gl.release()
        return sum(map(len, (frame.solid, frame.matte, frame.scenery, frame.decals, frame.marks)))

    assert calls(64) == calls(5) <= 20


def test_an_overlay_prints_in_pixels_from_the_bottom_left(ctx):
    target, sheet, renderer = (
        ctx.simple_framebuffer(SIZE),
        Sheet(),
        Renderer(ctx, load_config(overrides=QUICK)),
    )
    target.clear()
    renderer.draw_over(target, SIZE, Sheet())
    sheet.box((10, 10), (50, 30), (1.0, 0.0, 0.0, 0.5))
    sheet.text("1", (100, 100), 30)
    renderer.draw_over(target, SIZE, sheet)
    renderer.release()
    pixels = np.frombuffer(target.read(), "u1").reshape(*SIZE, 3).astype(int)
    assert pixels[10:30, 10:50, 0] == pytest.approx(128, abs=1)
    assert changed(pixels, 0)[:60].sum() == 800
    rows = np.nonzero(pixels[..., 1] > 127)[0]
    assert (rows.min(), rows.max()) == (100, 129)


@pytest.mark.skipif(sys.platform != "linux", reason="only EGL can be left with no driver")
def test_no_opengl_gets_a_remedy(tmp_path):
    code = "from torquewrench.xr.render import offscreen_context; offscreen_context()"
    env = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert "MachineError: no OpenGL 4.1" in done.stderr
    assert "apt install libegl1" in done.stderr
