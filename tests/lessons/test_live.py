"""The loop, with the scripted operator in place of a headset."""

import math
import signal
from dataclasses import replace
from itertools import chain
from types import SimpleNamespace

import numpy as np
import pytest

from torquewrench.lessons import live as loop
from torquewrench.models import MachineError, load_config
from torquewrench.models.cues import Cues, Tone
from torquewrench.models.enums import Side
from torquewrench.models.geometry.pose import angle_between
from torquewrench.scripts.output import say
from torquewrench.scripts.runs import Session
from torquewrench.sim import Operator
from torquewrench.xr.feedback import Mixer

RATE = 48000


class Senses:
    """A back end that notes what had been felt, and could be heard, when each frame was shown."""

    runtime, sound_device, comfort, hindrance = "test", "Headphones", None, None

    def __init__(self, box):
        operator = Operator(box, seed=0)
        self._frames = chain(operator.pick_up_wrench(), operator.seat("lug1"), operator.tighten())
        self.mixer = Mixer(RATE, 1.0)
        self.shown, self._felt = [], []

    def next_frame(self):
        return next(self._frames, None)

    def pulse(self, hand, profile):
        self._felt.append(profile)

    def present(self, view, events, cues):
        heard = np.empty((RATE // 90, 2), np.float32)
        self.mixer.fill(heard)
        fold = angle_between(*(view.poses[f"wrench.{n}"].orientation for n in ("head", "handle")))
        self.shown.append(
            SimpleNamespace(
                events=[event.name for event in events],
                felt=self._felt,
                peak=np.abs(heard).max(),
                fold=math.degrees(fold),
                cues=cues,
            )
        )
        self._felt = []
        return []


@pytest.fixture
def session(tmp_path):
    config = load_config(overrides={"wrench.attachment_chain": ["socket_19mm"]})
    with Session(config, tmp_path, "run") as opened:
        yield opened


def show_of(session, cues_for=lambda events, sample: Cues()):
    def step(frame):
        events, box = session.step(frame), session.box
        cues = replace(cues_for(events, box.sample), hindrance=box.hindrance)
        return loop.Moment(box.view, events, cues)

    return SimpleNamespace(scene=session.box.scene, step=step)


def run(session, monkeypatch, seconds=None, **options):
    senses, opened = Senses(session.box), []

    def speaker(volume, device):
        opened.append(device)
        return SimpleNamespace(mixer=senses.mixer, close=opened.clear)

    monkeypatch.setattr(loop, "Speaker", speaker)
    loop.live(senses, show_of(session, **options), say, seconds)
    assert not opened
    return senses.shown


def test_the_breaks_pulse_sound_and_picture_start_in_its_frame(session, monkeypatch):
    shown = run(session, monkeypatch)
    [at] = [index for index, frame in enumerate(shown) if "TorqueBreak" in frame.events]
    assert shown[at].felt == [session.box.config.wrench.break_haptic_profile]
    ticks = [frame.peak for frame in shown[:at] if frame.events == ["Ratchet"]]
    assert 20 * math.log10(shown[at].peak / max(ticks)) >= 12
    assert shown[at - 1].fold < 0.1 and shown[at].fold > 0.3  # a loaded hinge gives a little
    assert shown[at + 5].fold == pytest.approx(3, abs=0.2)


def test_cues_are_shown_felt_and_heard(session, monkeypatch):
    cues = Cues(mode="guided", signal=Tone.MISTAKE)
    first = run(session, monkeypatch, cues_for=lambda events, sample: cues, seconds=0.1)[0]
    assert first.cues == cues and first.peak > 0.01
    assert first.felt == [session.box.config.feedback.mistake_haptic_profile] * 2


def test_what_idles_the_hands_is_shown_in_every_frame_and_said_once(session, monkeypatch, capsys):
    monkeypatch.setattr(Senses, "hindrance", "The cable is out.")
    shown = run(session, monkeypatch, seconds=0.1)
    assert {frame.cues.hindrance for frame in shown} == {"The cable is out."}
    assert capsys.readouterr().err == "The cable is out.\n"


def test_a_holding_hand_that_is_lost_is_said_after_a_second(session, monkeypatch, capsys):
    def next_frame(senses, real=Senses.next_frame):
        if session.box.view.hands[Side.RIGHT].holding:
            senses.last = replace(senses.last, time_s=senses.last.time_s + 1 / 90)
            return replace(senses.last, right=replace(senses.last.right, tracked=False))
        senses.last = real(senses)
        return senses.last

    monkeypatch.setattr(Senses, "next_frame", next_frame)
    shown = run(session, monkeypatch, seconds=3)
    grab = next(index for index, frame in enumerate(shown) if "WrenchGrab" in frame.events)
    told = next(index for index, frame in enumerate(shown) if frame.cues.hindrance)
    assert (told - grab) / 90 == pytest.approx(1, abs=0.05)
    assert "right" in shown[-1].cues.hindrance
    assert capsys.readouterr().err == shown[-1].cues.hindrance + "\n"


def test_ctrl_c_ends_the_run_after_a_whole_frame(session, monkeypatch):
    def interrupt(events, sample):
        signal.raise_signal(signal.SIGINT)
        return Cues()

    usual = signal.getsignal(signal.SIGINT)
    assert len(run(session, monkeypatch, cues_for=interrupt)) == 1
    assert signal.getsignal(signal.SIGINT) is usual


def test_with_no_sound_device_there_is_one_warning_and_the_run_carries_on(session, monkeypatch):
    def no_speaker(volume, device):
        raise MachineError(f"there is no {device}")

    monkeypatch.setattr(loop, "Speaker", no_speaker)
    senses = Senses(session.box)
    with pytest.warns(UserWarning, match="no sound: there is no Headphones") as caught:
        loop.live(senses, show_of(session), say)
    assert len(caught) == 1
    assert any("TorqueBreak" in frame.events for frame in senses.shown)
