"""What a tension channel adds: the torque for each unit of clamp force, and so the friction."""

from dataclasses import dataclass

import numpy as np

from ...analysis.traces.records import Trace
from ...analysis.traces.signals import Mask, first, smoothed
from ...models.fasteners.curve import Floats
from ...models.fasteners.joint import BoltedJoint
from ...models.scene import Place
from .curve_fit import ShapeFit

FRICTION_RANGE = (0.02, 0.6)  # what `fastener.friction` takes
MOST_STRAY = 0.25  # of the expected force: a reading further off than this is a fault
_FEWEST = 5


@dataclass(frozen=True, eq=False)
class Tension:
    """The fit of torque to a measured clamp force.

    `clamp_kn` is the channel less its zero, and `used` marks the readings that were fitted.
    `friction` is None if no friction gives this ratio on the configured thread and seat.
    `fault_kn` is the last sound reading before the channel went wrong, if it did.
    """

    torque_per_preload_mm: float
    friction: float | None
    clamp_kn: Floats
    used: Mask
    fault_kn: float | None


def fit_tension(trace: Trace, found: ShapeFit, place: Place) -> tuple[Tension | None, list[str]]:
    """Least squares of torque on clamp force, up to yield, and notes on the channel's faults."""
    if trace.clamp_kn is None:
        return None, []
    shape, angles = found.shape, trace.angle_deg
    loads, seat_deg = trace.torque_nm - shape.base, shape.seat
    yield_deg = seat_deg + shape.curve.yield_angle if found.yielded else np.inf
    clamp, notes = _zeroed(trace.clamp_kn, angles < seat_deg), []
    loaded = (angles > seat_deg) & (smoothed(loads) > 0.15 * loads.max()) & np.isfinite(clamp)
    elastic = np.flatnonzero(loaded & (angles <= yield_deg))
    early = elastic[: max(_FEWEST, len(elastic) // 2)]
    if len(early) < _FEWEST or not _rise_together(loads[early], clamp[early]):
        return None, ["the tension doesn't rise with the torque, so that channel was left out"]
    expected = smoothed(loads) * np.median(clamp[early] / loads[early])
    stray = loaded & (np.abs(clamp - expected) > MOST_STRAY * expected)
    stray &= (angles <= yield_deg) | (np.abs(clamp - expected) > 2 * MOST_STRAY * expected)
    stuck = _stuck_from(clamp, loads, loaded)
    lasting = first(np.cumsum(stray[::-1])[::-1] >= np.cumsum(loaded[::-1])[::-1].clip(3) * 0.9)
    wrong_from = min(stuck, lasting + first(stray[lasting:]))
    used = loaded & ~stray & (angles <= yield_deg) & (np.arange(len(angles)) < wrong_from)
    if used.sum() < _FEWEST:
        return None, ["the tension goes wrong as soon as the load begins, so it was left out"]
    fault = None
    if wrong_from < len(angles):
        fault = float(clamp[: wrong_from + 1][(loaded & ~stray)[: wrong_from + 1]][-1])
        how = "sticks" if wrong_from == stuck else "stops following the torque"
        notes.append(
            f"the tension channel {how} at {fault:.3g} kN, {angles[wrong_from] - seat_deg:.0f}° "
            "past the seat, and is wrong from there on"
        )
    if (strays := int(stray[:wrong_from].sum())) > 0.03 * loaded.sum():
        notes.append(f"{strays} readings of tension are far from the torque's, and were left out")
    ratio = float(loads[used] @ clamp[used] / (clamp[used] @ clamp[used]))
    thirds = np.array_split(np.flatnonzero(used), 3)
    low, _, high = (float(np.median(loads[rows] / clamp[rows])) for rows in thirds)
    if abs(high - low) > 0.08 * ratio:
        notes.append(
            f"the torque for each unit of clamp force changes by {high / low - 1:+.0%} as the load "
            "rises; the sandbox has one friction, so its clamp force is right only on average"
        )
    if found.yielded:
        notes.append(
            f"tension past yield, above {clamp[used].max():.3g} kN, was left out: a gauge that "
            "measures stretch reads too high there"
        )
    friction = _friction_for(ratio, place, notes)
    return Tension(ratio, friction, clamp, used, fault), notes


def _zeroed(clamp: Floats, unloaded: Mask) -> Floats:
    """A load washer may read compression as negative, and may not be tared."""
    idle = clamp[unloaded & np.isfinite(clamp)]
    clamp = clamp - (np.median(idle) if len(idle) >= _FEWEST else 0.0)
    return -clamp if np.nansum(clamp[~unloaded]) < 0 else clamp


def _rise_together(loads: Floats, clamp: Floats) -> bool:
    if not np.ptp(clamp) or not np.ptp(loads) or np.median(clamp) <= 0:
        return False
    return bool(np.corrcoef(loads, clamp)[0, 1] > 0.7)


def _stuck_from(clamp: Floats, loads: Floats, loaded: Mask) -> int:
    """Where the channel begins to repeat one value, far longer than before, as the torque moves."""
    rows = np.flatnonzero(loaded)
    starts = np.flatnonzero(np.append(True, np.diff(clamp[rows]) != 0))
    lengths = np.diff(np.append(starts, len(rows)))
    long = lengths >= max(4, 8 * np.median(lengths), 0.05 * len(rows))
    for start, length in zip(starts[long], lengths[long], strict=True):
        if np.ptp(smoothed(loads[rows[start : start + length]])) > 0.01 * loads.max():
            return int(rows[start])
    return len(clamp)


def _friction_for(ratio_mm: float, place: Place, notes: list[str]) -> float | None:
    """Torque over clamp force is linear in the friction."""
    fastener, (least, most) = place.fastener, FRICTION_RANGE
    low, high = (
        BoltedJoint(fastener, place.spec, each).tightening_arm * 1000 for each in FRICTION_RANGE
    )
    friction = least + (most - least) * (ratio_mm - low) / (high - low)
    if least <= friction <= most:
        return round(friction, 4)
    notes.append(
        f"the measured {ratio_mm:.3g} Nm for each kN would need friction {friction:.2g} on "
        f"{fastener.thread} with a {fastener.seat} seat, so it was not used; check the tension's "
        "unit, or --set fastener.thread and seat"
    )
    return None
