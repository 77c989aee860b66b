"""Runtimes that send bad poses, or share OpenGL roughly. Only those calls are faked."""

import ctypes
import math

import pytest
from faults import Faults
from headset_rig import rig
from monado import STANDING, Devices

from torquewrench.models import Pose
from torquewrench.models.layout import BENCH_TOP, EYES
from torquewrench.xr.render import Renderer

pytestmark = [pytest.mark.monado, pytest.mark.filterwarnings("error::UserWarning")]

BAD_POSES = [  # a quaternion, and then a position
    (0, 0, 0, 0, 0, 0, 0),
    (0, 0, 0, 1, 0, 0, 0),
    (0, 0, 0, 1, math.nan, 1, 1),
    (math.nan, 0, 0, 1, 1, 1, 1),
    (0, 0, 0, 1, 1e30, 1, 1),
]


def test_zero_and_nan_poses_are_untracked_and_never_place_the_scene(monkeypatch):
    faults = Faults(monkeypatch)
    xr, bad, blind = faults.xr, [], []

    def locate(real, space, base, time, location):
        result = real(space, base, time, location)
        if bad:
            pose = ctypes.cast(location, ctypes.POINTER(xr.SpaceLocation))[0].pose
            ctypes.memmove(ctypes.byref(pose), (ctypes.c_float * 7)(*bad[-1]), 28)
        return result

    def locate_views(real, *arguments):
        result = real(*arguments)
        if blind:
            arguments[-1][1].fov = xr.Fovf(*[blind[-1]] * 4)
        return result

    faults.wrap(faults.raw, "xrLocateSpace", locate)
    faults.wrap(faults.raw, "xrLocateViews", locate_views)
    with rig(devices=Devices(Pose((1.0, 2.0, 1.2), STANDING.orientation))) as vr:
        good = vr.step()
        for numbers in BAD_POSES:
            bad.append(numbers)
            faults.announce("LOCAL", 0)
            frame = vr.step()
            assert frame.head is None and not frame.recentred, numbers
            assert not frame.right.tracked and frame.right.pose == good.right.pose, numbers
        bad.clear()
        frame = vr.step()
        assert frame.recentred and frame.right.tracked
        assert frame.right.pose.position == pytest.approx(good.right.pose.position)

        faults.spy(faults.raw, "xrAcquireSwapchainImage")
        for angle in (0.0, math.nan):
            blind.append(angle)
            vr.step()
        assert faults.calls == []


def test_a_stage_on_which_nothing_can_be_found_is_given_up(monkeypatch):
    from torquewrench.xr.headset import room

    faults = Faults(monkeypatch)
    xr, stages = faults.xr, []

    def create(real, session, info):
        space = real(session, info)
        stages.extend([space] * (info.reference_space_type is xr.ReferenceSpaceType.STAGE))
        return space

    def locate(real, space, base, time, location):
        result = real(space, base, time, location)
        if base in stages:
            ctypes.cast(location, ctypes.POINTER(xr.SpaceLocation))[0].location_flags = 0
        return result

    faults.patch(room, "STAGE_PATIENCE", 3)
    faults.wrap(xr, "create_reference_space", create)
    faults.wrap(faults.raw, "xrLocateSpace", locate)
    with rig(devices=Devices(STANDING @ Pose((0.0, 0.0, 0.1)))) as vr:
        faults.spy(faults.raw, "xrLocateViews")
        assert vr.step().head.position == pytest.approx(EYES, abs=1e-5)
        [(_, _, where, *_)] = faults.calls
        assert ctypes.cast(where, ctypes.POINTER(xr.ViewLocateInfo))[0].space not in stages


def test_a_floor_at_the_eyes_does_not_bury_the_bench(monkeypatch):
    floors, update = [], Renderer.update
    monkeypatch.setattr(Renderer, "update", lambda *a: (floors.append(a[3]), update(*a)))
    with rig(devices=Devices(Pose((0.0, 0.0, 0.05), STANDING.orientation))) as vr:
        vr.until(lambda _: floors, "a picture")
    assert floors[-1] < BENCH_TOP - 0.1


def test_opengl_is_handed_over_with_no_error_and_taken_back_from_the_runtime(monkeypatch):
    """SteamVR has left errors and changed the context. Virtual Desktop fails on a waiting error."""
    faults, gl = Faults(monkeypatch), ctypes.CDLL("libGL.so.1")
    gl.glXGetCurrentContext.restype = gl.glXGetCurrentDisplay.restype = ctypes.c_void_p
    made = []

    def bound(target):
        gl.glGetIntegerv(target, ctypes.byref(name := ctypes.c_int()))
        return name.value

    def rough(name):
        def call(real, *arguments):
            made.append(name)
            assert gl.glXGetCurrentContext() and gl.glGetError() == 0, name
            if name == "xrReleaseSwapchainImage":
                assert bound(0x8CA6) == bound(0x8CAA) == 0  # the draw and read framebuffers
            result = real(*arguments)
            gl.glEnable(0)  # GL_INVALID_ENUM
            if name != "xrReleaseSwapchainImage":
                gl.glXMakeCurrent(
                    ctypes.c_void_p(gl.glXGetCurrentDisplay()), ctypes.c_ulong(0), None
                )
            return result

        faults.wrap(faults.raw, name, call)

    def checked(real, *arguments):
        assert gl.glXGetCurrentContext()
        real(*arguments)
        assert gl.glGetError() == 0

    names = {"xrCreateSwapchain", "xrBeginFrame", "xrWaitSwapchainImage", "xrReleaseSwapchainImage"}
    names |= {"xrEndFrame", "xrDestroySession"}
    for name in names:
        rough(name)
    for method in ("update", "repeat", "release"):
        faults.wrap(Renderer, method, checked)
    with rig({"scene.mirror": True, "scene.multisampling": 4, "scene.shadows": True}) as vr:
        vr.run(5)
    assert set(made) == names
