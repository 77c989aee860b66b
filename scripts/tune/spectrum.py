"""Splits a second of a hand's positions into movement, tremor and jitter.

Cosines are fitted at the samples' own times. Resampling uneven frames would smooth jitter away.
"""

import math
from typing import NamedTuple

import numpy as np

from ...models.geometry.docking import Floats

BAND = (0.65, 1.45)  # of the tremor's middle frequency
GUARD = 0.55  # of the band's lower edge: from here up to it, abrupt movement shows
ABRUPT = 0.001  # m RMS there; a still hand's wobble has less
TREND = 4  # degree of the polynomial that takes up what is going on at the window's ends
FEWEST_SPARE = 12  # samples beyond what the fit uses up
SPIKE = 6.0  # times the usual residual
LEAST_SPIKE = 0.002  # m; a log that is rounded to a millimetre has smaller steps
MOST_SPIKES = 3


class Powers(NamedTuple):
    """Variances on one axis, in m². `tremor` is less jitter's share, so it may be negative."""

    jitter: float
    tremor: float
    band: float


def split(time_s: Floats, positions: Floats, tremor_hz: float) -> Powers | None:
    """None if the hand moved too abruptly to tell, or there are too few samples."""
    for _ in range(MOST_SPIKES + 1):
        span = time_s[-1] - time_s[0]
        along = (time_s - time_s[0]) / span
        low, high = (math.floor(2 * span * tremor_hz * edge) for edge in BAND)
        trend = np.polynomial.legendre.legvander(2 * along - 1, TREND)
        cosines = np.cos(np.pi * np.outer(along, np.arange(1, high + 1)))
        basis = np.linalg.qr(np.hstack([trend, cosines]))[0]
        spare = len(time_s) - basis.shape[1]
        if spare < FEWEST_SPARE:
            return None
        centred = positions - positions.mean(axis=0)
        weights = basis.T @ centred
        residuals = centred - basis @ weights
        # The fit bends toward a sample at the window's end or beside a gap, and hides its error.
        freedom = np.maximum(1.0 - np.sum(basis**2, axis=1), 1e-3)
        sizes = np.linalg.norm(residuals, axis=1) / np.sqrt(freedom)
        if sizes.max() <= max(SPIKE * np.median(sizes), LEAST_SPIKE):
            break
        time_s, positions = (np.delete(each, sizes.argmax(), 0) for each in (time_s, positions))
    else:
        return None

    power = np.mean(weights**2, axis=1)
    edge = TREND + low
    guard, band = power[max(edge - math.ceil((1 - GUARD) * low), TREND + 1) : edge], power[edge:]
    if guard.sum() > max(band.sum(), len(time_s) * ABRUPT**2):
        return None
    jitter = float(np.mean(residuals**2)) * len(time_s) / spare
    return Powers(jitter, float(np.sum(band - jitter)) / len(time_s), band.sum() / len(time_s))
