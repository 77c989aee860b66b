"""First estimates from a tightening: its rundown torque, and where and how steeply it rises."""

from dataclasses import dataclass

import numpy as np

from ...models.fasteners.curve import Floats

CLIMBING_DRAG = 0.04  # of the peak: drag that ends this far over its median is fitted as it ends
_BINS = 2000


@dataclass(frozen=True)
class Rise:
    """A line of gradient `rate` that leaves `base` at the angle `foot`, and reaches `peak`.

    `rundown` is the torque of free running, or None if the trace shows too little of it. It is
    the base too, unless the drag climbs, as when a screw forms its own thread.
    """

    base: float
    peak: float
    rate: float
    foot: float
    rundown: float | None = None

    @property
    def turn(self) -> float:
        return (self.peak - self.base) / self.rate


def find_rise(angles: Floats, torques: Floats) -> Rise:
    x, y = binned(angles, torques, _BINS)
    top = int(np.argmax(y))
    # Where most of the turn is rundown, its median is a safe floor, however uneven the drag is.
    rise = _line(x, y, _median(x, y, x[0], x[top]))
    upper = _line(x, y, (rise.base + rise.peak) / 2)
    if upper.rate > 2.5 * rise.rate:  # the drag climbs so high that the line began in it
        rise = _line(x, y, _drag_before(x, y, upper, 4))
    if not _follows_a_rundown(x, y, rise):
        rise = _line(x, y, float(np.quantile(y[: top + 1], 0.02)))
    if (rundown := _rundown(x, y, rise)) is None:
        return rise
    drag = _drag_before(x, y, rise, 1.5) if _follows_a_rundown(x, y, rise) else rundown
    base = (
        drag if CLIMBING_DRAG * rise.peak < drag - rundown and drag < 0.7 * rise.peak else rundown
    )
    return Rise(base, rise.peak, rise.rate, rise.foot + (base - rise.base) / rise.rate, rundown)


def _follows_a_rundown(x: Floats, y: Floats, rise: Rise) -> bool:
    """Whether a long and nearly level stretch comes before the line's foot."""
    if rise.base > 0.7 * rise.peak or rise.foot - x[0] < 3 * rise.turn:
        return False
    earlier = _median(x, y, rise.foot - 3 * rise.turn, rise.foot - 2 * rise.turn)
    later = _median(x, y, rise.foot - rise.turn, rise.foot)
    return later - earlier < 0.3 * (rise.peak - rise.base)


def _drag_before(x: Floats, y: Floats, rise: Rise, turns: float) -> float:
    return _median(x, y, rise.foot - (turns + 1) * rise.turn, rise.foot - (turns - 1) * rise.turn)


def _rundown(x: Floats, y: Floats, rise: Rise) -> float | None:
    """The median over the turn before the seat. A short one must be level, or it is the foot."""
    length = rise.foot - x[0]
    length -= min(0.25 * rise.turn, length / 2)
    for _ in range(4):
        if length < 0.05 * rise.turn or (x <= x[0] + length).sum() < 3:
            return None
        middle, end = x[0] + length / 2, x[0] + length
        climb = _median(x, y, middle, end) - _median(x, y, x[0], middle)
        if length > 2 * rise.turn or climb < 0.006 * rise.peak:
            return min(max(0.0, _median(x, y, x[0], end)), 0.7 * rise.peak)
        length /= 2
    return None


def _median(x: Floats, y: Floats, start: float, end: float) -> float:
    """Over angle, so that a slow step's many readings count no more than a fast one's."""
    return float(np.median(np.interp(np.linspace(start, end, 1001), x, y)))


def _line(x: Floats, y: Floats, base: float) -> Rise:
    top, peak = int(np.argmax(y)), float(y.max())
    base = min(max(0.0, base), peak - 1e-6 * abs(peak) - 1e-12)
    span = peak - base
    low, high = (last_crossing(x, y, top, base + share * span) for share in (0.25, 0.65))
    gained = np.interp(high, x, y) - np.interp(low, x, y)
    rate = float(max(gained, 0.05 * span) / max(high - low, 1e-3))
    return Rise(base, peak, rate, low - (float(np.interp(low, x, y)) - base) / rate)


def binned(angles: Floats, torques: Floats, bins: int) -> tuple[Floats, Floats]:
    index = ((angles - angles[0]) / max(np.ptp(angles), 1e-9) * (bins - 0.5)).astype(int)
    counts = np.bincount(index)
    x, y = (np.bincount(index, each)[counts > 0] / counts[counts > 0] for each in (angles, torques))
    return x, y


def last_crossing(x: Floats, y: Floats, before: int, level: float) -> float:
    """Where the torque last rises through `level` on its way to the peak."""
    under = np.flatnonzero(y[:before] < level)
    if not len(under):
        return float(x[0])
    return float(np.interp(level, y[under[-1] : under[-1] + 2], x[under[-1] : under[-1] + 2]))
