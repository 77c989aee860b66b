"""How a batch's results scatter, and how well they keep within their limits."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ...analysis.traces.records import NO_LIMITS, Limits
from ...analysis.traces.signals import Mask
from ...models.errors import InputError
from ...models.fasteners.curve import Floats

FEWEST_FOR_OUTLIERS = 6
FALSE_ALARMS = 0.01  # for each measure: about how often a sound batch has an outlier in it
_MAD_TO_DEVIATION = 1.4826
_NUMBER = r"\s*(-?(?:\d{1,9}(?:\.\d{0,9})?|\.\d{1,9}))?\s*"


@dataclass(frozen=True)
class Scatter:
    """One measure over a batch. `deviation` is the sample's, with n − 1.

    `pp` is the limits' width over six deviations, and `ppk` the nearer limit's distance over three.
    """

    count: int
    mean: float
    deviation: float | None
    lowest: float
    highest: float
    lower_limit: float | None
    upper_limit: float | None
    out_of_limits: int
    pp: float | None
    ppk: float | None


def scatter_of(values: Floats, limits: Limits = NO_LIMITS) -> Scatter | None:
    """Of the values that aren't NaN, if there are any."""
    if not len(values := values[np.isfinite(values)]):
        return None
    mean = float(values.mean())
    deviation = float(values.std(ddof=1)) if len(values) > 1 else None
    pp = ppk = None
    if deviation and np.ptp(values) > 0:
        sides = zip((-1, 1), limits, strict=True)
        margins = [sign * (limit - mean) for sign, limit in sides if limit is not None]
        pp = sum(margins) / (6 * deviation) if len(margins) == 2 else None
        ppk = min(margins) / (3 * deviation) if margins else None
    extremes, outside = (float(values.min()), float(values.max())), outside_of(values, limits)
    return Scatter(len(values), mean, deviation, *extremes, *limits, int(outside.sum()), pp, ppk)


def outside_of(values: Floats, limits: Limits) -> Mask:
    lower, upper = np.array(limits, dtype=float)  # an open side is NaN, which nothing is beyond
    return np.asarray((values < lower) | (values > upper))


def outlying(values: Floats, least_spread: float = 0.0) -> Mask:
    """Those too far from the median to be chance, by the median deviation, which they can't sway.

    The threshold is Student's, widened for the number of values.
    """
    known = values[np.isfinite(values)]
    if len(known) < FEWEST_FOR_OUTLIERS:
        return np.zeros(len(values), dtype=bool)
    middle = float(np.median(known))
    spread = _MAD_TO_DEVIATION * float(np.median(np.abs(known - middle)))
    spread = max(spread, least_spread, 0.002 * abs(middle))
    threshold = float(stdtrit(len(known) / 2, 1 - FALSE_ALARMS / 2 / len(known)))
    return np.asarray(np.abs(values - middle) > threshold * spread)


def read_limits(flag: str, text: str | None, size: float = 1.0) -> Limits | None:
    """`LOW:HIGH`, of which one may be left out, in a unit of `size`."""
    if text is None:
        return None
    match = re.fullmatch(f"{_NUMBER}:{_NUMBER}", text[:80])
    if match and any(match.groups()):
        lower, upper = (None if side is None else float(side) * size for side in match.groups())
        if lower is None or upper is None or lower < upper:
            return Limits(lower, upper)
    raise InputError(f"{flag} {text}: write the lower and the upper limit, like 128:142 or 128:")
