"""A tuning's result: in words, for --json, as a configuration and as rows of CSV."""

from math import degrees
from textwrap import TextWrapper
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...analysis.files import Rows
from ...analysis.plots.saving import Page
from ...models.config import Config
from ...models.config.documents import toml_text
from ...models.loading import load_config
from ...models.scene import compile_scene
from ...models.units import LENGTH
from .confirming import Confirmation
from .measuring import MeasuredNoise
from .screening import Rate, Sweep
from .setups import Rig
from .tuning import Tuning


def _percent(rate: Rate) -> str:
    return f"{100 * rate.value:.1f} % ({100 * rate.low:.1f}–{100 * rate.high:.1f})"


def tuning_page(tuning: Tuning, figure: Figure, seed: int, noise: MeasuredNoise | None) -> Page:
    """Only sound values get a configuration."""
    lines = _measured_lines(noise) if noise else []
    lines += [*assumptions(tuning.config).splitlines(), _where(tuning.config)]
    notes = [f"noise: {note}" for note in noise.notes] if noise else []
    for pair, sweep in tuning.sweeps.items():
        lines += ["", *_pair_lines(sweep, tuning.confirmations.get(pair))]
        notes += _pair_notes(sweep)
    tries = noise and _tries_json(noise, tuning)
    if tries and tries["count"]:
        present, better = tries["first_time"].values()
        lines += ["", f"Of the {tries['count']} recorded tries, these would go on first time:"]
        lines.append(f"  {present} under the present values")
        lines += [] if better is None else [f"  {better} under the recommended ones"]
    notes += tuning.contradictions
    if tuning.recommended and not tuning.confirmations:
        notes.append("not confirmed in the full sandbox, since tune.confirming_attempts is 0")
    wrapper = TextWrapper(96, initial_indent="Note: ", subsequent_indent="  ")
    lines += ["", *(line for note in notes for line in wrapper.wrap(note))]
    text = None
    if not tuning.recommended:
        lines.append("No configuration: check [noise], or ease the target rates in [tune]")
    elif tuning.contradictions:
        lines.append("No configuration: the full sandbox contradicts these values")
    else:
        keys = tuning.recommended | (noise.keys if noise else {})
        text = toml_text(keys, [f"From `torquewrench tune --seed {seed}`.", *lines])
    result = _tuning_json(tuning) | {"measured_noise": noise and _noise_json(noise), "tries": tries}
    result |= {"notes": notes, "files": {"config": None}}
    return Page(figure, result, lines, _rows(tuning), configuration=text)


def _measured_lines(noise: MeasuredNoise) -> list[str]:
    source = f"{len(noise.files)} files" if noise.files[1:] else noise.files[0].name
    names = "sway, wobble, tremor and jitter" if noise.slow else "tremor and jitter"
    hand = f"{noise.hand} hand" if noise.hand else "hands" if noise.files[1:] else "hand"
    lines = [f"Measured {names} in {noise.seconds:g} s of the {hand} in {source}."]
    lines = lines if noise.seconds else []
    if aim := noise.aim:
        low, high = aim.aim_range_mm
        lines.append(
            f"Measured in {len(noise.tries)} tries: aim {aim.aim_mm:.1f} mm ({low:.1f}–{high:.1f}) "
            f"and {aim.aim_angle_deg:.1f}°, and pushes at {aim.speed_mm_s:.0f} mm/s."
        )
    return lines


def _noise_json(noise: MeasuredNoise) -> dict[str, Any]:
    sizes = {"jitter_mm": noise.jitter_mm, "tremor_mm": noise.tremor_mm, "seconds": noise.seconds}
    units = {name: "deg" if name.endswith("angle") else "mm" for name in noise.slow}
    sizes |= {f"{name}_{units[name]}": size for name, size in noise.slow.items()}
    aim = ("aim_mm", "aim_range_mm", "aim_angle_deg", "speed_mm_s")
    return sizes | {name: getattr(noise.aim, name, None) for name in aim}


def _tries_json(noise: MeasuredNoise, tuning: Tuning) -> dict[str, Any]:
    keys, present = tuning.recommended, tuning.config
    better = noise.first_time(load_config(overrides=keys, base=present)) if keys else None
    first_time = {"present": noise.first_time(present), "recommended": better}
    return {"count": len(noise.tries), "needed": noise.tries_needed, "first_time": first_time}


def _where(config: Config) -> str:
    rig = Rig.of(compile_scene(config))
    if not rig.neighbours:
        return f"Tried on {rig.place.phrase}; no place has a neighbour that the same socket fits."
    return f"Tried on {rig.place.phrase}, whose neighbour is {1000 * rig.spacing:.0f} mm away."


def assumptions(config: Config) -> str:
    noise, tune = config.noise, config.tune
    return (
        f"{tune.attempts:,} simulated attempts of each kind, for at least "
        f"{100 * tune.target_success_rate:g} % seated first time and under "
        f"{100 * tune.target_false_rate:g} % of each accident.\n"
        f"Noise taken to be: aim {LENGTH.show(noise.aim)} and {degrees(noise.aim_angle):g}°, "
        f"sway {LENGTH.show(noise.sway)} and {degrees(noise.sway_angle):g}°, "
        f"wobble {LENGTH.show(noise.wobble)} and {degrees(noise.wobble_angle):g}°,\n"
        f"tremor {LENGTH.show(noise.tremor)}, jitter {LENGTH.show(noise.jitter)}, "
        f"and {noise.spike_rate:g} spikes and {noise.dropout_rate:g} dropouts a second."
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


def _pair_lines(sweep: Sweep, confirmation: Confirmation | None) -> list[str]:
    best = sweep.best
    rows = {"seated first time": sweep.success[best]}
    rows |= {kind: rate[best] for kind, rate in sweep.accidents.items()}
    lines = [f"  {name:18} {_percent(rate):24}" for name, rate in rows.items()]
    if confirmation:
        again = [confirmation.success, *confirmation.accidents.values()]
        lines = [f"{line}sandbox: {r.tally}" for line, r in zip(lines, again, strict=True)]
        lines.append(f"  {'agreement':18} {confirmation.agreement.tally} attempts")
    if np.isfinite(sweep.seat_time_s[best]):
        lines.append(f"  {'time to seat':18} {sweep.seat_time_s[best]:.2f} s")
    if spans := _extent(sweep):
        (near, far), (least, most) = spans
        lines.append(f"  {'targets are met':18} within {near:g}–{far:g} mm and {least:g}–{most:g}°")
    return [headline(sweep, confirmation), *map(str.rstrip, lines)]


def _extent(sweep: Sweep) -> list[tuple[float, float]] | None:
    """The region's least and greatest distance, in mm, and angle, in degrees."""
    if sweep.middle is None:
        return None
    region = sweep.region
    spans = sweep.distances_mm[region.any(axis=1)], sweep.angles_deg[region.any(axis=0)]
    return [(float(span[0]), float(span[-1])) for span in spans]


def _pair_notes(sweep: Sweep) -> list[str]:
    """What stands in the way of a result, or should qualify it."""
    tune, found = sweep.config.tune, []
    seats = sweep.success.value >= tune.target_success_rate
    if not seats.any():
        found.append(
            f"even the loosest values seat only {_percent(sweep.success[-1, -1])} of first tries"
        )
    elif sweep.middle is None:
        cell = np.unravel_index(np.argmin(np.where(seats, sweep.false.value, 2.0)), seats.shape)
        kind = max(sweep.accidents, key=lambda kind: sweep.accidents[kind].count[cell])
        found.append(
            "values that seat enough first tries also seat "
            f"{_percent(sweep.accidents[kind][cell])} or more of accidents such as '{kind}'"
        )
    elif not sweep.sure_region[sweep.middle]:
        found.append("the intervals reach past the targets; raise tune.attempts to be surer")
    for name, edge in (("distance", sweep.region[-1]), ("angle", sweep.region[:, -1])):
        if edge.any():
            found.append(f"the region runs to tune.largest_{name}, so its middle depends on that")
    return [f"{sweep.pair}: {note}" for note in found]


def _tuning_json(tuning: Tuning) -> dict[str, Any]:
    sweeps, confirmations = tuning.sweeps.values(), tuning.confirmations.values()
    found = tuning.recommended is not None
    agreed = sum(int(each.agreement.count) for each in confirmations)
    compared = sum(each.agreement.attempts for each in confirmations)
    return {
        "recommended": tuning.recommended,
        "success_rate": min(float(s.success[s.best].value) for s in sweeps) if found else None,
        "false_rate": max(float(s.false[s.best].value) for s in sweeps) if found else None,
        "attempts": tuning.config.tune.attempts,
        "confirmed": not tuning.contradictions if compared else None,
        "agreement": agreed / compared if compared else None,
        "pairs": {s.pair: _pair_json(s, tuning.confirmations.get(s.pair)) for s in sweeps},
    }


def _pair_json(sweep: Sweep, confirmation: Confirmation | None) -> dict[str, Any]:
    best, spans = sweep.best, _extent(sweep)
    seat_time = float(sweep.seat_time_s[best])
    return {
        "meets_targets": spans is not None,
        **dict(zip(("distance_mm", "angle_deg"), sweep.values_at(best), strict=True)),
        "region": spans and {"distance_mm": spans[0], "angle_deg": spans[1]},
        "grid": sweep.region.shape,
        "success": _rate_json(sweep.success[best]),
        "accidents": {kind: _rate_json(rate[best]) for kind, rate in sweep.accidents.items()},
        "seat_time_s": seat_time if np.isfinite(seat_time) else None,
        "sandbox": confirmation
        and {
            "agreement": _rate_json(confirmation.agreement),
            "success": _rate_json(confirmation.success),
            "accidents": {kind: _rate_json(rate) for kind, rate in confirmation.accidents.items()},
        },
    }


def _rate_json(rate: Rate) -> dict[str, float]:
    shares = {"rate": rate.value, "low": rate.low, "high": rate.high}
    return {name: float(share) for name, share in shares.items()} | {"attempts": rate.attempts}


def _rows(tuning: Tuning) -> Rows:
    for index, (pair, sweep) in enumerate(tuning.sweeps.items()):
        success, false = sweep.success, sweep.false
        columns = {
            "success_rate": success.value,
            "success_low": success.low,
            "success_high": success.high,
            "false_rate": false.value,
            "false_low": false.low,
            "false_high": false.high,
            **{f"{kind}_rate": rate.value for kind, rate in sweep.accidents.items()},
            "seat_time_s": sweep.seat_time_s,
            "meets_targets": sweep.region,
        }
        if index == 0:
            yield ("pair", "distance_mm", "angle_deg", *columns)
        for row, column in np.ndindex(sweep.seat_time_s.shape):
            cell = row, column
            yield (pair, *sweep.values_at(cell), *(each[cell] for each in columns.values()))
