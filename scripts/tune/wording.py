"""A tuning's result in words."""

import numpy as np

from ...models.config import Config
from ...models.units import ANGLE, LENGTH
from .confirming import Confirmation
from .rates import Rate
from .screening import Sweep


def percent(rate: Rate) -> str:
    return f"{100 * rate.value:.1f} % ({100 * rate.low:.1f}–{100 * rate.high:.1f})"


def assumptions(config: Config) -> str:
    noise, tune = config.noise, config.tune
    return (
        f"{tune.attempts:,} simulated attempts of each kind, for at least "
        f"{100 * tune.target_success_rate:g} % seated first time and under "
        f"{100 * tune.target_false_rate:g} % of each accident.\n"
        f"Noise taken to be: aim {LENGTH.show(noise.aim)} and {_degrees(noise.aim_angle)}, "
        f"sway {LENGTH.show(noise.sway)} and {_degrees(noise.sway_angle)}, "
        f"wobble {LENGTH.show(noise.wobble)} and {_degrees(noise.wobble_angle)},\n"
        f"tremor {LENGTH.show(noise.tremor)}, jitter {LENGTH.show(noise.jitter)}, "
        f"and {noise.spike_rate:g} spikes and "
        f"{noise.dropout_rate:g} dropouts a second."
    )


def headline(sweep: Sweep, confirmation: Confirmation | None = None) -> str:
    distance, angle = sweep.values_at(sweep.best)
    name, values = sweep.pair.capitalize(), f"{distance:g} mm and {angle:g}°"
    if sweep.middle is None:
        return f"{name}: no values meet the targets; the nearest are {values}"
    if confirmation is None:
        return f"{name}: {values}"
    verdict = "contradicted" if confirmation.contradictions else "confirmed"
    return f"{name}: {values}, {verdict} in the full sandbox"


def describe(sweep: Sweep, confirmation: Confirmation | None) -> list[str]:
    best = sweep.best
    rows = {"seated first time": sweep.success[best]}
    rows |= {kind: rate[best] for kind, rate in sweep.accidents.items()}
    lines = [f"  {name:18} {percent(rate):24}" for name, rate in rows.items()]
    if confirmation:
        again = [confirmation.success, *confirmation.accidents.values()]
        lines = [f"{line}sandbox: {r.tally}" for line, r in zip(lines, again, strict=True)]
        lines.append(f"  {'agreement':18} {confirmation.agreement.tally} attempts")
    if np.isfinite(sweep.seat_time_s[best]):
        lines.append(f"  {'time to seat':18} {sweep.seat_time_s[best]:.2f} s")
    if spans := extent(sweep):
        (near, far), (least, most) = spans
        lines.append(f"  {'targets are met':18} within {near:g}–{far:g} mm and {least:g}–{most:g}°")
    return [headline(sweep, confirmation), *map(str.rstrip, lines)]


def extent(sweep: Sweep) -> list[tuple[float, float]] | None:
    """The region's least and greatest distance, in mm, and angle, in degrees."""
    if sweep.middle is None:
        return None
    region = sweep.region
    spans = sweep.distances_mm[region.any(axis=1)], sweep.angles_deg[region.any(axis=0)]
    return [(float(span[0]), float(span[-1])) for span in spans]


def notes(sweep: Sweep) -> list[str]:
    """What stands in the way of a result, or should qualify it."""
    tune, found = sweep.config.tune, []
    seats = sweep.success.value >= tune.target_success_rate
    if not seats.any():
        found.append(
            f"even the loosest values seat only {percent(sweep.success[-1, -1])} of first tries"
        )
    elif sweep.middle is None:
        cell = np.unravel_index(np.argmin(np.where(seats, sweep.false.value, 2.0)), seats.shape)
        kind = max(sweep.accidents, key=lambda kind: sweep.accidents[kind].count[cell])
        found.append(
            f"values that seat enough first tries also seat {percent(sweep.accidents[kind][cell])} "
            f"or more of accidents such as '{kind}'"
        )
    elif not sweep.sure_region[sweep.middle]:
        found.append("the intervals reach past the targets; raise tune.attempts to be surer")
    for name, edge in (("distance", sweep.region[-1]), ("angle", sweep.region[:, -1])):
        if edge.any():
            found.append(f"the region runs to tune.largest_{name}, so its middle depends on that")
    return [f"{sweep.pair}: {note}" for note in found]


def _degrees(angle: float) -> str:
    return ANGLE.show(angle).split()[0] + "°"
