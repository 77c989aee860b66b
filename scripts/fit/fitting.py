"""From a trace to a configuration whose joint follows it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...models.config import Config, dump_config, load_config
from ...models.errors import InputError
from ...models.fasteners.curve import Floats
from ...models.fasteners.joint import Joint
from ..traces import Trace
from .doubts import undetermined, warnings_on
from .shape import Shape, fit_shape

FEWEST_LOADED = 8
WORST_ERROR = 0.12  # of the peak; past this, the trace isn't a tightening curve


@dataclass(frozen=True, eq=False)
class Fit:
    """`config` is the given configuration with `keys` applied. The errors are those of its joint.

    `seat_angle_deg` is where the nut meets its seat, on the trace's own scale. `rms_error_nm` is
    over the readings from there on, so that a long, easy rundown can't flatter it.
    """

    trace: Trace
    config: Config
    keys: dict[str, object]
    seat_angle_deg: float
    stiffness_nm_per_deg: float
    yield_torque_nm: float | None
    peak_torque_nm: float
    rms_error_nm: float
    undetermined: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def residuals_nm(self) -> Floats:
        """Measured less fitted, at each reading."""
        return self.trace.torque_nm - _fitted(self.config, self.trace, self.seat_angle_deg)


def fit_trace(trace: Trace, config: Config | None = None) -> Fit:
    """Fits seating, stiffness and yield. Raises InputError if the trace can't be followed."""
    config = config or load_config()
    angles, torques = trace.angle_deg, trace.torque_nm
    if (count := (torques > torques.min() + 0.15 * np.ptp(torques)).sum()) < FEWEST_LOADED:
        raise InputError(
            f"{trace.name}: only {count} readings are under load, and a fit needs {FEWEST_LOADED}; "
            "record more of them while the torque rises"
        )
    shape, yielded = fit_shape(angles, torques, _usual_shape(config))
    past_peak = float(angles[-1]) - shape.seat - shape.curve.peak_angle
    broke = yielded and trace.ran_on and past_peak > 1
    if broke:
        to_break = past_peak + 1e-3 * (angles[-1] - shape.seat)
        necking = min(0.9, shape.necking * (to_break / shape.to_break) ** 2)
        shape = replace(shape, to_break=float(to_break), necking=necking)
    keys = _chosen_keys(config) | _fitted_keys(shape, yielded)
    try:
        fitted = load_config(overrides=keys, base=config)
    except InputError as error:
        raise InputError(
            f"{trace.name}: its fit is out of range ({str(error).removeprefix('--set: ')}); "
            "check the units, or give --angle-unit and --torque-unit"
        ) from None
    loaded = angles >= min(shape.seat, angles[-FEWEST_LOADED])
    error_nm = math.sqrt(np.mean((torques - _fitted(fitted, trace, shape.seat))[loaded] ** 2))
    peak = float(torques.max())
    if error_nm > WORST_ERROR * peak:
        raise InputError(
            f"{trace.name}: no tightening curve comes near it (the best is {error_nm / peak:.0%} "
            f"of the peak away). It was read with {trace.columns}; check that, and that it holds "
            "one tightening"
        )
    return Fit(
        trace,
        fitted,
        keys,
        seat_angle_deg=shape.seat,
        stiffness_nm_per_deg=shape.mean_gradient(float(angles[-1])),
        yield_torque_nm=shape.base + shape.strength if yielded else None,
        peak_torque_nm=peak,
        rms_error_nm=error_nm,
        undetermined=tuple(undetermined(trace, shape, fitted, yielded, broke)),
        warnings=tuple(warnings_on(shape, config, fitted, yielded, error_nm / peak)),
    )


def _fitted(config: Config, trace: Trace, seat_deg: float) -> Floats:
    """A rig's rundown may be longer than the wheel's, and is at the same torque throughout."""
    joint = Joint(config.fastener, config.wheel)
    return joint.torques(np.radians(np.maximum(trace.angle_deg - seat_deg, 0.0)))


def _usual_shape(config: Config) -> Shape:
    fastener, joint = config.fastener, Joint(config.fastener, config.wheel)
    return Shape(
        seat=0.0,
        base=0.0,
        rate=math.radians(joint.stiffness),
        softening=0.0,
        strength=joint.yield_torque,
        seating=math.degrees(config.wheel.seating_angle),
        knee=math.degrees(fastener.knee_angle),
        flattening=0.1,
        to_peak=math.degrees(fastener.hardening_angle),
        to_break=math.degrees(fastener.necking_angle),
        necking=fastener.necking,
    )


def _chosen_keys(config: Config) -> dict[str, object]:
    """What the user said of the fastener goes into the file too, so that it stands alone."""
    chosen, default = dump_config(config)["fastener"], dump_config(Config())["fastener"]
    return {f"fastener.{name}": value for name, value in chosen.items() if value != default[name]}


def _fitted_keys(shape: Shape, yielded: bool) -> dict[str, object]:
    curve = shape.curve
    base = shape.base if shape.base > 1e-4 * shape.strength else 0.0
    elastic: dict[str, object] = {
        "wheel.stiffness": f"{shape.rate:.5g} Nm/deg",
        "wheel.softening": round(shape.softening, 4),
        "wheel.seating_angle": f"{max(curve.seating, 0.1):.5g} deg",
        "fastener.prevailing_torque": f"{base:.4g} Nm",
        "fastener.yield_torque": f"{base + shape.strength:.5g} Nm",
        "fastener.knee_angle": f"{max(curve.knee, 0.1):.5g} deg",
    }
    plastic = {
        "fastener.hardening": float(f"{shape.hardening:.4g}"),
        "fastener.hardening_angle": f"{shape.to_peak:.5g} deg",
        "fastener.necking": round(shape.necking, 4),
        "fastener.necking_angle": f"{shape.to_break:.5g} deg",
    }
    return elastic | plastic if yielded else elastic
