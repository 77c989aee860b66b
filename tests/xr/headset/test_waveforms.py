import numpy as np
import pytest
from test_windows import headset_module

from torquewrench.models import load_config

RATE = 2000


def test_a_ticks_waveform_has_a_plain_pulses_energy_and_the_click_stays_far_stronger():
    waveform, config = headset_module("controllers").waveform, load_config()
    click = waveform(config.wrench.break_haptic_profile, RATE)
    for tick in (config.wrench.ratchet_haptic_profile, config.feedback.free_stroke_haptic_profile):
        samples = waveform(tick, RATE)
        assert (samples**2).sum() / RATE >= tick.amplitude**2 / 2 * tick.duration
        assert samples[0] == pytest.approx(tick.amplitude)
        assert np.abs(click).max() >= 3 * np.abs(samples).max()
