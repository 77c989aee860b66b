"""What other runtimes do and Monado can't. Each runs on Monado, with only those calls faked."""

import ctypes
import re
from types import SimpleNamespace

import numpy as np
import pytest
from faults import Faults
from headset_rig import rig
from monado import STANDING, Devices

from torquewrench.models import MachineError, Pose, load_config
from torquewrench.models.enums import Side
from torquewrench.models.scene.room import EYES
from torquewrench.xr.comfort import ComfortWarning

pytestmark = [pytest.mark.monado, pytest.mark.filterwarnings("error::UserWarning")]


def test_the_headset_comes_off_and_goes_on_and_then_the_session_is_lost(monkeypatch):
    from torquewrench.xr.headset import backend

    faults = Faults(monkeypatch)
    with rig() as vr:
        for call in ("xrEndSession", "xrBeginSession"):
            faults.spy(faults.raw, call, faults.xr.Result.SUCCESS)
        faults.spy(faults.raw, "xrWaitFrame")
        faults.state("VISIBLE", "SYNCHRONIZED", "STOPPING", "IDLE")
        assert not any(frame.focused for frame in vr.wait(0.01) + vr.wait(1.0))
        assert vr.headset.hindrance == backend.ASLEEP
        assert [call[0] for call in faults.calls] == ["xrEndSession"]
        faults.state("READY")
        assert not vr.step().focused
        assert [call[0] for call in faults.calls[1:]] == ["xrBeginSession", "xrWaitFrame"]
        faults.state("SYNCHRONIZED", "VISIBLE", "FOCUSED")
        assert vr.step().focused
        assert np.all(np.diff([frame.time_s for frame in vr.frames]) > 0)
        faults.state("LOSS_PENDING")
        with pytest.raises(MachineError, match=r"was lost \(XR_ERROR_SESSION_LOST"):
            vr.step()


def test_a_recentre_waits_for_its_time_and_a_stage_that_slips_trips_the_monitor(monkeypatch):
    faults = Faults(monkeypatch)
    xr, announce, times, slip = faults.xr, faults.announce, [], []

    def locate(real, space, base, time, location):
        times.append(time)
        result = real(space, base, time, location)
        if slip:
            ctypes.cast(location, ctypes.POINTER(xr.SpaceLocation))[0].pose.position.x += 0.2
        return result

    faults.wrap(faults.raw, "xrLocateSpace", locate)
    with rig() as vr:
        announce("LOCAL_FLOOR", times[-1])
        faults.events.append(ctypes.c_int(1000999001))  # a kind that pyopenxr doesn't know
        assert not any(frame.recentred for frame in vr.run(3))
        due = times[-1] + 500_000_000
        for kind in ("LOCAL", "STAGE", "LOCAL"):
            announce(kind, due)
        while times[-1] < due:
            assert vr.step().recentred == (times[-1] >= due)
        announce("LOCAL", due)
        assert not vr.step().recentred
        start = vr.frames[-1].time_s  # of the frame that heard it, however late that came
        while vr.frames[-1].time_s < start + 0.6:
            assert not vr.step().recentred
        slip.append(True)
        with pytest.warns(ComfortWarning, match="shifted 20 cm"):
            vr.run(2)


def test_a_runtime_with_no_stage_or_srgb_that_refuses_a_kind_of_controller(monkeypatch):
    from torquewrench.xr.headset import controllers

    faults = Faults(monkeypatch)
    faults.patch(faults.xr, "enumerate_reference_spaces", lambda _: [1, 2])  # VIEW and LOCAL
    faults.patch(faults.xr, "enumerate_swapchain_formats", lambda _: [0x8058])  # RGBA8
    faults.patch(
        controllers,
        "PROFILES",
        {"/interaction_profiles/no/such": ("a", "b", {})} | controllers.PROFILES,
    )
    with (
        pytest.warns(UserWarning, match="no stage"),
        rig({"scene.anchor": "stage"}, Devices(STANDING @ Pose((0.0, 0.0, 0.1)))) as vr,
    ):
        frame = vr.run(5)[-1]
        assert frame.head.position == pytest.approx(EYES, abs=1e-5)
        assert frame.right.pose.position == pytest.approx((0.2, 0.25, 1.0), abs=1e-5)


def test_pulses_are_waveforms_where_the_runtime_takes_them(monkeypatch):
    from torquewrench.xr.headset import hands

    faults = Faults(monkeypatch)
    xr, rates, sent, refuses = faults.xr, [2000.0], [], []

    def apply(real, session, target, vibration):
        if vibration[0].type is xr.StructureType.HAPTIC_VIBRATION:
            sent.append(ctypes.cast(vibration, ctypes.POINTER(xr.HapticVibration))[0].amplitude)
            return real(session, target, vibration)
        if refuses:
            return xr.Result.ERROR_VALIDATION_FAILURE
        pcm = ctypes.cast(vibration, ctypes.POINTER(xr.HapticPcmVibrationFB))[0]
        assert not pcm.append and pcm.samples_consumed and pcm.buffer_size <= 4000
        sent.append((pcm.buffer_size / pcm.sample_rate, max(pcm.buffer[: pcm.buffer_size])))
        return xr.Result.SUCCESS

    def change_controller(rate):
        rates.append(rate)
        faults.events.append(xr.EventDataInteractionProfileChanged())
        vr.step()

    faults.patch(hands, "HAPTIC_PCM", "XR_KHR_opengl_enable")  # as if it were offered
    faults.patch(
        xr, "get_device_sample_rate_fb", lambda *_: xr.DevicePcmSampleRateStateFB(rates[-1])
    )
    faults.wrap(faults.raw, "xrApplyHapticFeedback", apply)
    with rig({"feedback.mistake_haptic_profile": {"amplitude": 0.5, "duration": 1}}) as vr:
        wrench, feedback = vr.box.config.wrench, vr.box.config.feedback
        vr.headset.pulse(Side.RIGHT, wrench.break_haptic_profile)
        vr.headset.pulse(Side.LEFT, wrench.ratchet_haptic_profile)
        change_controller(0.0)
        vr.headset.pulse(Side.RIGHT, wrench.break_haptic_profile)
        change_controller(8000.0)
        vr.headset.pulse(Side.RIGHT, feedback.mistake_haptic_profile)
        refuses.append(True)
        vr.headset.pulse(Side.RIGHT, wrench.break_haptic_profile)
    expected = [(0.06, 1.0), (0.02, 0.2), 1.0, (1.0, 0.5), 1.0]
    assert sent == [pytest.approx(each) for each in expected]

    refuses.clear()
    with rig({"feedback.haptic_waveforms": False}) as vr:
        vr.headset.pulse(Side.RIGHT, wrench.break_haptic_profile)
    assert sent[len(expected) :] == [1.0]


def test_a_missing_headset_and_the_wrong_gpu_are_named(monkeypatch):
    from torquewrench.xr.headset import open_headset, session

    faults = Faults(monkeypatch)
    results = faults.xr.Result
    faults.spy(faults.raw, "xrCreateSession", results.ERROR_GRAPHICS_DEVICE_INVALID)
    with pytest.raises(MachineError, match=r"can't use llvmpipe.*another GPU.*prime-run"):
        open_headset(load_config(overrides={"scene.mirror": False}))
    base, venv = r"C:\Python312\python.exe", r"C:\work\.venv\Scripts\python.exe"
    windows = SimpleNamespace(platform="win32", executable=venv, _base_executable=base)
    faults.patch(session, "sys", windows)
    faults.patch(session, "wgl_binding", session.glx_binding)
    with pytest.raises(MachineError, match=f"add {re.escape(base)} in .*High performance"):
        open_headset(load_config(overrides={"scene.mirror": False}))
    faults.spy(faults.raw, "xrGetSystem", results.ERROR_FORM_FACTOR_UNAVAILABLE)
    with pytest.raises(MachineError, match=r"Monado.* has no headset.*put it on"):
        open_headset(load_config())
