"""The sounds, made from nothing. Struck steel is a few inharmonic partials and a burst of noise.

The pitches and decays are chosen, not measured from a tool.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

BAR = (1.0, 2.756, 5.404, 8.933)  # the bending modes of a free bar
CUP = (1.0, 1.59, 2.83, 4.13)  # closer together, as in a short tube
CHIME = (1.0, 2.0)
BUZZ = (1.0, 1.06, 2.0, 3.0, 5.0)  # two near partials beat, which sounds rough
DECAYS = 7  # time constants, down to −60 dB


@dataclass(frozen=True)
class Strike:
    """`pitch` is the lowest partial in Hz, and `decay` its time constant in seconds."""

    pitch: float
    decay: float
    partials: tuple[float, ...] = BAR
    noise: float = 0.5
    strength: float = 1.0
    delay: float = 0.0


# Each sound's peak in dB below the click's, and its strikes.
RECIPES: dict[str, tuple[float, tuple[Strike, ...]]] = {
    "break": (
        0,
        (
            Strike(1480, 0.022, noise=1.2),  # the block tips over
            Strike(620, 0.05, noise=0.8, strength=0.9, delay=0.003),  # the arm strikes the tube
            Strike(170, 0.02, CUP, noise=0, strength=0.6, delay=0.003),
        ),
    ),
    "drive": (-20, (Strike(1150, 0.005, CUP, noise=0.3),)),
    "free_stroke": (-17, (Strike(3100, 0.004), Strike(4300, 0.002, strength=0.4, delay=0.004))),
    "notch": (-22, (Strike(2300, 0.003, CUP, noise=0.8),)),
    "selector": (-14, (Strike(2700, 0.003, strength=0.5), Strike(1900, 0.007, delay=0.018))),
    "mount": (-11, (Strike(3400, 0.004, strength=0.4), Strike(2100, 0.02, CUP, delay=0.012))),
    "unmount": (-18, (Strike(2500, 0.012, CUP, noise=0.9),)),
    "engage": (-11, (Strike(1300, 0.008, CUP, strength=0.5), Strike(760, 0.025, CUP, delay=0.02))),
    "wrong_socket": (-15, tuple(Strike(240, 0.025, BUZZ, 0.2, delay=d) for d in (0, 0.11))),
    "stud_failed": (
        -8,
        (Strike(310, 0.04, noise=2.5), Strike(2900, 0.05, CUP, strength=0.3, delay=0.09)),
    ),
    "oil": (-21, (Strike(520, 0.008, CUP, noise=0.15),)),
    "reset": (-16, (Strike(950, 0.006, CUP), Strike(560, 0.012, CUP, delay=0.06))),
    "mode": (-16, (Strike(1250, 0.005, CUP), Strike(1750, 0.008, CUP, delay=0.035))),
    "good": (-19, (Strike(784, 0.06, CHIME, 0), Strike(1175, 0.08, CHIME, 0, delay=0.1))),
    "mistake": (-14, (Strike(220, 0.06, BUZZ, 0), Strike(156, 0.09, BUZZ, 0, delay=0.16))),
}


def synthesise(rate: int) -> dict[str, Samples]:
    """Every sound, in mono at this sample rate. Each starts on its first sample."""
    random = np.random.default_rng(0)
    sounds = {}
    for name, (level, strikes) in RECIPES.items():
        wave = np.zeros(round(rate * max(s.delay + DECAYS * s.decay for s in strikes)))
        for strike in strikes:
            start = round(strike.delay * rate)
            time = np.arange(len(wave) - start) / rate
            ring = strike.noise * random.uniform(-1, 1, len(time)) * np.exp(-time / 0.0015)
            for ratio in strike.partials:
                if strike.pitch * ratio < 0.45 * rate:
                    fading = np.exp(-time * ratio**0.5 / strike.decay) / ratio**0.5
                    ring += fading * np.sin(2 * np.pi * strike.pitch * ratio * time)
            wave[start:] += strike.strength * ring
        sounds[name] = (wave * 10 ** (level / 20) / np.abs(wave).max()).astype(np.float32)
    return sounds
