"""Picking one tightening out of raw readings. Each step notes what it changed or left out."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import median_filter

from ...models.fasteners.curve import Floats

FEWEST_READINGS = 10
MAIN_SHARE = 0.8  # the first tightening to reach this share of the highest torque is the one


@dataclass(frozen=True)
class Tightening:
    """Angles in degrees, always rising. `ran_on` is set if they went on after the torque fell."""

    angles: Floats
    torques: Floats
    ran_on: bool
    notes: list[str]


def pick_tightening(angles: Floats, torques: Floats) -> Tightening:
    """Raises ValueError, with the reason, if the readings hold no tightening."""
    notes: list[str] = []
    angles, torques = _without_spikes(angles, torques, notes)
    if -torques.min() > torques.max():
        torques = -torques
        notes.append("the torque is negative, as for a left-hand thread; its size was used")
    if np.ptp(angles) == 0 or np.ptp(torques) == 0:
        raise ValueError(f"the {'torque' if np.ptp(angles) else 'angle'} never changes")
    angles = _advancing(angles, torques)
    angles, torques = _one_count(angles, torques, notes)
    ahead = np.append(True, angles[1:] > np.maximum.accumulate(angles)[:-1])
    moving = np.flatnonzero(ahead)
    if not ahead[-1] and torques[moving[-1]] < torques[moving[-2:][0]]:
        moving = moving[:-1]  # the reading where the angle stops is already part of the unloading
    angles, torques = angles[moving], torques[moving]
    if len(angles) < FEWEST_READINGS:
        raise ValueError(
            f"the angle advances on only {len(angles)} rows, and {FEWEST_READINGS} are needed; "
            "the rows must be in the order that they were measured"
        )
    return _while_loaded(angles, torques, notes)


def smoothed(values: Floats) -> Floats:
    size = min(len(values) // 200 * 2 + 1, 7)
    return np.asarray(median_filter(values, size=size, mode="nearest"))


def _without_spikes(angles: Floats, torques: Floats, notes: list[str]) -> tuple[Floats, Floats]:
    """A spike is one reading far from both of its neighbours, which agree.

    At either end, it is one far outside all the rest, such as a spreadsheet's row of totals.
    """
    keep = np.ones(len(angles), dtype=bool)
    for values, share in ((angles, 0.02), (torques, 0.25)):
        middle = median_filter(values, size=3, mode="nearest")
        away = np.abs(values - middle)[1:-1]
        keep[1:-1] &= away <= np.maximum(
            share * np.ptp(middle), 4 * np.abs(values[2:] - values[:-2])
        )
        low, high = middle[1:-1].min(), middle[1:-1].max()
        keep[[0, -1]] &= np.abs(values[[0, -1]] - (low + high) / 2) <= 2.5 * (high - low)
    if (spikes := int((~keep).sum())) > 0.1 * len(keep):
        raise ValueError("the readings jump about; the rows must be in the order of measuring")
    if spikes:
        notes.append(f"{spikes} lone spike{' was' if spikes == 1 else 's were'} left out")
    return angles[keep], torques[keep]


def _advancing(angles: Floats, torques: Floats) -> Floats:
    """The angles, with the sign that makes them rise while the torque does."""
    smooth = smoothed(torques)
    high = np.flatnonzero(smooth >= smooth.min() + 0.7 * np.ptp(smooth))
    steps = np.diff(angles[: high[0] + 1])
    if not np.any(steps):
        raise ValueError(
            "the torque is high before the angle has moved, so this is a loosening, or the rows "
            "are last first; give a tightening, in the order that it was measured"
        )
    usual = 3 * np.quantile(np.abs(steps[steps != 0]), 0.9)
    return angles if np.clip(steps, -usual, usual).sum() >= 0 else -angles


def _one_count(angles: Floats, torques: Floats, notes: list[str]) -> tuple[Floats, Floats]:
    """The angle jumps back when its counter restarts: under load, or for another tightening."""
    steps, peak = np.diff(angles), torques.max()
    usual = float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0
    jumps = steps < -max(5.0, 5 * usual, 4 * float(np.quantile(np.abs(steps), 0.9)))
    restarts = jumps & (np.abs(np.diff(torques)) < 0.1 * peak)
    again = np.flatnonzero(jumps & ~restarts & (torques[1:] < 0.3 * peak)) + 1
    angles = angles + np.append(0.0, np.cumsum(np.where(restarts, usual - steps, 0.0)))
    starts, ends = np.append(0, again), np.append(again, len(angles))
    tops = np.maximum.reduceat(torques, starts)
    chosen = int(np.argmax(tops >= MAIN_SHARE * peak))
    start, end = starts[chosen], ends[chosen]
    if (count := int((tops > 0.4 * peak).sum())) > 1:
        notes.append(f"the angle starts again for {count} tightenings; {_chosen(tops[chosen])}")
    if restarts[start : start + int(np.argmax(torques[start:end]))].any():
        notes.append("the angle's counter restarts on the way up; the pieces were joined")
    return angles[start:end], torques[start:end]


def _while_loaded(angles: Floats, torques: Floats, notes: list[str]) -> Tightening:
    """Leaves out unloading, pauses, and any tightening before or after the main one."""
    smooth = smoothed(torques)
    peak = smooth.max()
    top = int(np.argmax(smooth >= MAIN_SHARE * peak))
    floor = max(0.0, float(smooth[: top + 1].min()))
    if peak <= 0 or floor > 0.7 * peak:
        raise ValueError("the torque hardly rises as the angle does, so this is no tightening")
    level = (smooth - floor) / (peak - floor)
    foot = int(np.flatnonzero(level[: top + 1] <= max(0.3, level[: top + 1].min()))[-1])
    rise = max(angles[top] - angles[foot], 1e-9) / max(level[top] - level[foot], 0.1)
    sloped = torques / (peak - floor) + angles / rise / 2  # highest where a steep fall begins
    best = np.maximum.accumulate(level)
    slack = np.concatenate([[False], (level < best / 2) & (best > 0.4), [False]])
    keep = np.ones(len(angles), dtype=bool)
    begin, ran_on = 0, False
    for fall, back in np.flatnonzero(np.diff(slack)).reshape(-1, 2):
        if fall <= begin or not keep[fall] or level[begin:fall].max() < 0.4:
            continue
        corner = begin + int(np.argmax(sloped[begin:fall]))
        regained = np.flatnonzero(level[back:] >= 0.95 * level[corner])
        if len(regained) and angles[back + regained[0]] - angles[corner] < 0.4 * rise:
            keep[corner + 1 : back + regained[0]] = False
        elif fall < top:
            begin = fall + int(np.argmin(level[fall : max(back, fall + 1)]))
            keep[:begin] = False
            notes.append(f"an earlier tightening, to {torques[corner]:.4g} Nm, was left out")
        else:
            keep[corner + 1 :] = False
            ran_on = angles[-1] - angles[fall] > 0.1 * rise and back == len(angles)
            if back < len(angles):
                notes.append(
                    f"the torque falls away at {angles[corner]:.0f}° and rises again, so there is "
                    f"more than one tightening; {_chosen(torques[begin : corner + 1].max())}"
                )
            break
    else:  # the unloading may have been cut off before it was half done
        keep[top + int(np.argmax(sloped[top:])) + 1 :] &= level[-1] > 0.9
    return Tightening(angles[keep], torques[keep], bool(ran_on), notes)


def _chosen(peak: float) -> str:
    return f"the first full one, to {peak:.4g} Nm, was used (cut the file to use another)"
