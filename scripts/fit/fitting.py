"""From a trace to a configuration whose joint follows it."""

import math
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

import numpy as np

from ...analysis.traces.picking import pick_trace, whole_trace
from ...analysis.traces.records import Readings, RowOrderError, Trace
from ...models.config import Config
from ...models.errors import InputError
from ...models.fasteners.curve import Floats
from ...models.loading import dump_config, load_config
from ...models.scene import Place, Scene, compile_scene
from .curve_fit import fit_shape, shape_keys, undetermined, usual_shape, warnings_on
from .release import Keys, Release, fit_release, release_caveats, release_keys
from .tension import Tension, fit_tension

_FITTED = (
    "stiffness_nm_per_deg",
    "yield_torque_nm",
    "rundown_torque_nm",
    "torque_per_preload_mm",
    "seat_angle_deg",
    "rms_error_nm",
)
FEWEST_LOADED = 8
WORST_ERROR = 0.12  # of the peak; past this, the trace isn't a tightening curve


@dataclass(frozen=True, eq=False)
class Fit:
    """A joint that follows a trace.

    `config` is the given configuration with `keys` applied, and the errors are its joint's.
    `seat_angle_deg` is where the nut meets its seat, on the trace's own scale. `rms_error_nm` is
    over the readings from there on, so that a long, easy rundown can't flatter it. A loosening has
    a `release`, and its error is that curve's, from the breakaway until the nut leaves its seat.
    """

    trace: Trace
    scene: Scene
    keys: dict[str, object]
    seat_angle_deg: float
    stiffness_nm_per_deg: float
    yield_torque_nm: float | None
    peak_torque_nm: float
    rms_error_nm: float
    undetermined: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    rundown_torque_nm: float | None = None
    tension: Tension | None = None
    release: Release | None = None

    @property
    def config(self) -> Config:
        return self.scene.config

    @property
    def place(self) -> Place:
        """The one whose keys were fitted."""
        return self.scene.first_place

    @property
    def kind(self) -> str:
        return self.trace.kind

    @property
    def broke(self) -> bool:
        return self.trace.ran_on

    @property
    def breakaway_torque_nm(self) -> float | None:
        return self.peak_torque_nm if self.release else None

    @property
    def torque_per_preload_mm(self) -> float | None:
        return self.tension.torque_per_preload_mm if self.tension else None

    @property
    def zero_deg(self) -> float:
        """Where plots put the zero of angle: at the seat, or at a loosening's breakaway."""
        return self.release.breakaway_deg if self.release else self.seat_angle_deg

    def torques(self, angles_deg: Floats) -> Floats:
        """The fitted curve, on the trace's own scale of angle."""
        if self.release:
            return self.release.torques(angles_deg)
        return _joint_torques(self.place, angles_deg - self.seat_angle_deg)

    @property
    def residuals_nm(self) -> Floats:
        """Measured less fitted, at each reading."""
        return self.trace.torque_nm - self.torques(self.trace.angle_deg)


class CycleFit(NamedTuple):
    """A cycle, the trace that was picked out of it, and its fit or the reason that it has none."""

    cycle: Readings
    trace: Trace
    fit: Fit | None
    error: str | None

    def values(self) -> dict[str, Any]:
        """For --json. What only a fit can give is None without one."""
        trace, fit = self.trace, self.fit
        tension = fit.tension if fit else None
        flags = {
            "rejected": trace.controller_verdict == "nok",
            "slipped": trace.slipped,
            "no fit": fit is None,
        }
        return {
            "name": trace.name,
            "kind": trace.kind,
            "program": self.cycle.program or None,
            "controller_verdict": trace.controller_verdict,
            "peak_torque_nm": trace.peak_torque_nm,
            "breakaway_torque_nm": trace.peak_torque_nm if trace.kind == "loosening" else None,
            "final_torque_nm": trace.final_torque_nm,
            "final_angle_deg": trace.final_angle_deg,
            "broke": trace.ran_on,
            "slipped": trace.slipped,
            **{name: getattr(fit, name, None) for name in _FITTED},
            "friction": tension.friction if tension else None,
            "tension_fault_kn": tension.fault_kn if tension else None,
            "readings": len(trace.angle_deg),
            "columns": trace.columns,
            "keys": fit.keys if fit else {},
            "undetermined": fit.undetermined if fit else (),
            "notes": trace.notes + (fit.warnings if fit else ()),
            "flags": [flag for flag, raised in flags.items() if raised],
            "error": self.error,
        }


def fit_cycle(cycle: Readings, kind: str | None, config: Config) -> CycleFit:
    """A cycle that the joint can't follow keeps its peak, its end and its controller's verdict."""
    trace = None
    try:
        trace = pick_trace(cycle, kind)
        return CycleFit(cycle, trace, fit_trace(trace, config), None)
    except RowOrderError:
        raise
    except InputError as error:
        return CycleFit(cycle, trace or whole_trace(cycle), None, str(error))


def fit_trace(trace: Trace, config: Config | None = None) -> Fit:
    """Fits the scene's first place to a tightening or a loosening, or raises InputError."""
    scene = compile_scene(config or load_config())
    fit = (_fit_loosening if trace.kind == "loosening" else _fit_tightening)(trace, scene)
    if (share := fit.rms_error_nm / fit.peak_torque_nm) > WORST_ERROR:
        raise InputError(
            f"{trace.name}: no {trace.kind} curve comes near it (the best is {share:.0%} of the "
            f"peak away). It was read with {trace.columns}; check that, and that it holds one "
            f"{trace.kind}. `plot` draws it as it is"
        )
    return fit


def _fit_tightening(trace: Trace, scene: Scene) -> Fit:
    angles, torques = trace.angle_deg, trace.torque_nm
    if (count := (torques > torques.min() + 0.15 * np.ptp(torques)).sum()) < FEWEST_LOADED:
        raise InputError(
            f"{trace.name}: only {count} readings are under load, and a fit needs {FEWEST_LOADED}; "
            "record more of them while the torque rises"
        )
    found = fit_shape(angles, torques, usual_shape(scene.first_place), trace.ran_on)
    tension, notes = fit_tension(trace, found, scene.first_place)
    friction = {"friction": tension.friction} if tension and tension.friction else {}
    if friction:
        scene = _applied(_keys(scene, friction, {}), scene, trace)
        if not found.yielded:  # so its yield is the grade's, which depends on the friction
            found = fit_shape(angles, torques, usual_shape(scene.first_place), trace.ran_on)
    shape, yielded, rundown = found
    fastener, spec = shape_keys(shape, yielded or trace.ran_on)
    keys = _keys(scene, fastener | friction, spec)
    fitted = _applied(keys, scene, trace)
    place, loaded = fitted.first_place, angles >= min(shape.seat, angles[-FEWEST_LOADED])
    misses = torques[loaded] - _joint_torques(place, angles[loaded] - shape.seat)
    error_nm, peak = math.sqrt(np.mean(misses**2)), trace.peak_torque_nm
    return Fit(
        trace,
        fitted,
        keys,
        seat_angle_deg=shape.seat,
        stiffness_nm_per_deg=shape.mean_gradient(float(angles[-1])),
        yield_torque_nm=shape.yield_torque if yielded else None,
        peak_torque_nm=peak,
        rms_error_nm=error_nm,
        undetermined=(_friction_caveat(place, bool(friction)), *undetermined(trace, found)),
        warnings=(*notes, *warnings_on(found, scene.first_place, place, error_nm / peak)),
        rundown_torque_nm=rundown,
        tension=tension,
    )


def _fit_loosening(trace: Trace, scene: Scene) -> Fit:
    release = fit_release(trace)
    keys = _keys(scene, *release_keys(release, scene.first_place))
    keys.pop(f"{scene.first_place.fastener_table}.start", None)
    fitted = _applied(keys, scene, trace)
    place = fitted.first_place
    return Fit(
        trace,
        fitted,
        keys,
        seat_angle_deg=release.seat_deg,
        stiffness_nm_per_deg=release.rate,
        yield_torque_nm=None,
        peak_torque_nm=release.breakaway_nm,
        rms_error_nm=release.rms_error_nm,
        undetermined=(_friction_caveat(place), *release_caveats(release, place)),
        rundown_torque_nm=release.run_off_nm,
        release=release,
    )


def _friction_caveat(place: Place, has_tension: bool = False) -> str:
    fastener = place.fastener
    bolt = f"{fastener.thread} and a {fastener.seat} seat"
    if has_tension:
        return f"the thread and seat: clamp forces are as measured, but the friction assumes {bolt}"
    return (
        "friction and clamp force: torque alone can't tell them apart, so clamp forces assume "
        f"{bolt}, with friction {fastener.friction:g}"
    )


def _applied(keys: dict[str, object], scene: Scene, trace: Trace) -> Scene:
    try:
        return compile_scene(load_config(overrides=keys, base=scene.config))
    except InputError as error:
        raise InputError(
            f"{trace.name}: its fit is out of range ({str(error).removeprefix('--set: ')}); "
            "check the units, or give --angle-unit and --torque-unit"
        ) from None


def _joint_torques(place: Place, past_seat_deg: Floats) -> Floats:
    """A rig's rundown may be longer than the place's, and is at the same torque throughout."""
    return place.mechanics.torques(np.radians(np.maximum(past_seat_deg, 0.0)))


def _keys(scene: Scene, of_fastener: Keys, of_place: Keys) -> dict[str, object]:
    """Under the first place's own tables. What the user said of its fastener is kept with them, so
    that the file stands alone."""
    place, default = scene.first_place, dump_config(Config())["fastener"]
    given = reduce(getitem, place.fastener_table.split("."), dump_config(scene.config))
    chosen = {name: value for name, value in given.items() if value != default.get(name)}
    tables = {place.fastener_table: {**chosen, **of_fastener}, place.table: of_place}
    return {f"{table}.{name}": own[name] for table, own in tables.items() for name in own}
