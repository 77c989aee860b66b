"""A tightening: least squares of the fastener's own curve through a trace, the keys that give that
curve, and what to know before using them. Angles are in degrees here."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares

from ...analysis.traces.records import Trace
from ...models.fasteners.curve import Curve, Floats
from ...models.fasteners.fastener import FINGER_TORQUE
from ...models.scene import Place
from .rise import binned, find_rise

BINS = 500
UNYIELDED_MARGIN = 1.1  # a joint that didn't yield is taken to be at least this much stronger
YIELDED_SHORTFALL = 0.05  # of the peak: a yielded trace ends this far under its elastic line
YIELDED_GRADIENT = 0.3  # of the steepest: a yielded trace ends flatter than this
LEAST_YIELD = 0.65  # of the peak: a bend lower down is the joint settling, not the bolt yielding
USUAL_FLATTENING = 0.2  # of the gradient before the knee: more after it needs evidence
_SOFTENING = {"softening": (0.0, 0.6)}
_PULL = 2e-4  # of the peak: how hard a value that the trace leaves free is held near its start
GOOD_ERROR = 0.02  # of the peak


@dataclass(frozen=True)
class Shape:
    """The numbers of a tightening curve that least squares varies.

    `seat` is on the trace's own scale of angle, and `strength` is the yield torque less `base`.
    `flattening` is the gradient after the knee as a share of that before it. Holding that low,
    rather than the hardening, keeps the fit from putting yield where nothing bends.
    """

    seat: float
    base: float
    rate: float
    softening: float
    strength: float
    seating: float
    knee: float
    flattening: float
    to_peak: float
    to_break: float
    necking: float

    @property
    def yield_torque(self) -> float:
        return self.base + self.strength

    @property
    def hardening(self) -> float:
        plastic = self.flattening * self.rate * (1 - self.softening)
        return min(max(plastic * (self.knee + self.to_peak) / 2 / self.strength, 0.001), 5.0)

    @property
    def curve(self) -> Curve:
        return Curve(
            rate=self.rate,
            softening=self.softening,
            yield_load=self.strength,
            seating=self.seating,
            knee=self.knee,
            hardening=self.hardening,
            to_peak=self.to_peak,
            to_break=self.to_break,
            necking=self.necking,
        )

    def torques(self, angles: ArrayLike) -> Floats:
        return self.base + self.curve.loads(np.asarray(angles) - self.seat)

    def mean_gradient(self, end: float) -> float:
        """Over as much of the stretch as lies before `end`."""
        curve = self.curve
        start, stop = curve.seating, min(curve.knee_start, end - self.seat)
        return (
            (curve.load(stop) - curve.load(start)) / (stop - start) if stop > start else self.rate
        )

    def lasting_to(self, end: float) -> "Shape":
        """The same, unless it would break before `end`."""
        needed = 1.02 * (end - self.seat - self.curve.peak_angle)
        return replace(self, to_break=max(self.to_break, needed))


class ShapeFit(NamedTuple):
    """The best shape, whether it yielded, and the rundown torque if the trace shows it."""

    shape: Shape
    yielded: bool
    rundown: float | None


class _Problem:
    """A trace made ready for least squares: in bins of angle, with the last of its rundown."""

    def __init__(self, angles: Floats, torques: Floats) -> None:
        rise = find_rise(angles, torques)
        self.peak, self.end, self.rundown = rise.peak, float(angles[-1]), rise.rundown
        self.base, self.rate, self.elastic, self.foot = rise.base, rise.rate, rise.turn, rise.foot
        near = angles >= self.foot - self.elastic
        self.x, self.y = binned(angles[near], torques[near], BINS)

    def still_rising(self) -> bool:
        """Whether the trace ends about as steeply as it rose, which no yielded one does."""
        count = max(4, int((self.x > self.end - 0.15 * self.elastic).sum()))
        if len(self.x) < 2 * count:
            return False
        return bool(np.polyfit(self.x[-count:], self.y[-count:], 1)[0] > 0.85 * self.rate)

    def error(self, shape: Shape) -> float:
        return float(np.sqrt(np.mean((shape.torques(self.x) - self.y) ** 2)))

    def solve(self, start: Shape, free: Mapping[str, tuple[float, float]]) -> Shape:
        """Varies `free` within its limits, and `seat`, `rate`, `seating` and an unseen `base`."""
        limits = {
            "seat": (self.foot - 5 * self.elastic, self.end),
            **({"base": (0.0, 0.7 * self.peak)} if self.rundown is None else {}),
            "rate": (self.rate / 3, self.rate * 3),
            "seating": (0.1, 0.1 + 2.5 * self.elastic),
            **free,
        }
        low, high = np.array(list(limits.values())).T
        width = high - low
        first = np.clip(([getattr(start, name) for name in limits] - low) / width, 1e-4, 1 - 1e-4)

        def shape_of(shares: Floats) -> Shape:
            values = dict(zip(limits, map(float, low + shares * width), strict=True))
            return replace(start, **values).lasting_to(self.end)

        def residuals(shares: Floats) -> Floats:
            misses = (shape_of(shares).torques(self.x) - self.y) / self.peak / np.sqrt(len(self.x))
            return np.concatenate([misses, _PULL * (shares - first)])

        solved = least_squares(
            residuals, first, bounds=(0, 1), x_scale="jac", max_nfev=60, ftol=1e-5
        )
        return shape_of(solved.x)


def fit_shape(angles: Floats, torques: Floats, usual: Shape, broke: bool) -> ShapeFit:
    """What the trace leaves free stays as in `usual`. If it `broke`, so does the shape."""
    problem = _Problem(angles, torques)
    start = replace(usual, base=problem.base, rate=problem.rate, softening=0.0)
    shape, yielded = _fit_unyielded(problem, start, may_bend=not broke), False
    if not problem.still_rising():
        bent = _fit_yielded(problem, replace(start, to_break=1.0) if broke else start)
        if _clearly_better(problem, bent, shape) and _has_yielded(bent, problem):
            shape, yielded = bent, True
    shape = _breaking(shape, problem, yielded) if broke else shape
    return ShapeFit(shape, yielded, problem.rundown)


def _breaking(shape: Shape, problem: _Problem, yielded: bool) -> Shape:
    """The same, breaking where the trace ends. With no yield, it snaps off its elastic line."""
    reached = problem.end - shape.seat
    if not yielded:
        strength = max(shape.curve.load(reached), 0.1 * problem.peak)
        return replace(shape, strength=strength, knee=0.1, to_peak=1.0, to_break=1.0)
    past_peak = reached - shape.curve.peak_angle
    if past_peak < 1:
        to_peak = max(1.0, shape.to_peak + past_peak)
        return replace(shape, to_peak=to_peak, to_break=1.0 + 1e-3 * reached, necking=0.0)
    to_break = past_peak + 1e-3 * reached
    necking = min(0.9, shape.necking * (to_break / shape.to_break) ** 2)
    return replace(shape, to_break=to_break, necking=necking)


def _seated(problem: _Problem, shape: Shape, share: float) -> Shape:
    seating = share * problem.elastic
    return replace(shape, seat=problem.foot - seating / 2, seating=seating)


def _fit_unyielded(problem: _Problem, start: Shape, may_bend: bool) -> Shape:
    peak = problem.peak
    # The configured bolt's own strength stands, if it is clear of the trace.
    strength = start.strength if start.strength > 1.25 * peak else 1.5 * peak
    start = replace(start, strength=strength, knee=min(start.knee, 0.2 * problem.elastic))
    guesses = (_seated(problem, start, share) for share in (0.1, 0.5))
    straight = min((problem.solve(guess, {}) for guess in guesses), key=problem.error)
    if not may_bend:
        return straight
    guess = replace(straight, strength=1.2 * peak, softening=0.3, knee=problem.elastic)
    free = {"strength": (UNYIELDED_MARGIN * peak, 2 * peak), "knee": (0.1, 5 * problem.elastic + 1)}
    curved = problem.solve(guess, free | _SOFTENING)
    return curved if _clearly_better(problem, curved, straight) else straight


def _fit_yielded(problem: _Problem, start: Shape) -> Shape:
    span, elastic, loaded = problem.peak - problem.base, problem.elastic, problem.end - problem.foot
    free = {
        "strength": (LEAST_YIELD * span, 1.1 * problem.peak),
        "knee": (0.1, 0.1 + 2 * elastic),
        "flattening": (0.0, 0.35),
        "to_peak": (1.0, max(4 * loaded, 2.0)),
        "necking": (0.0, 0.9),
    }
    start = _seated(problem, start, 0.1)
    guesses = [
        replace(start, strength=share * span, knee=bend * elastic, to_peak=reach * loaded)
        for share, (bend, reach) in product((0.92, 0.78), ((0.15, 0.3), (0.9, 0.6), (0.3, 2.0)))
    ]
    straight = min((problem.solve(guess, free) for guess in guesses), key=problem.error)
    guesses = [replace(guess, softening=0.25) for guess in (*guesses[:2], straight)]
    curved = min((problem.solve(guess, free | _SOFTENING) for guess in guesses), key=problem.error)
    best = straight
    if _clearly_better(problem, curved, straight):
        best, free = curved, free | _SOFTENING
    if best.flattening <= USUAL_FLATTENING:
        return best
    # A trace that ends soon after a wide knee fits as well with half the knee taken for hardening.
    guess = replace(best, strength=0.95 * span, flattening=USUAL_FLATTENING / 2, to_peak=loaded)
    flatter = problem.solve(guess, free | {"flattening": (0.0, USUAL_FLATTENING)})
    return best if _clearly_better(problem, best, flatter) else flatter


def _clearly_better(problem: _Problem, shape: Shape, than: Shape) -> bool:
    """By more than its extra freedom could win from noise, and by enough to matter."""
    better, worse = problem.error(shape), problem.error(than)
    by_chance = 1 + 25 / len(problem.x)
    return worse**2 > max(1.3, by_chance) * better**2 + (0.001 * problem.peak) ** 2


def _has_yielded(shape: Shape, problem: _Problem) -> bool:
    """A tool that slows to its stop rounds off the last degree or two, and that isn't yield."""
    curve, reached = shape.curve, problem.end - shape.seat
    shortfall = curve.elastic.load(reached) - curve.load(reached)
    gradient = (curve.load(reached) - curve.load(0.99 * reached)) / (0.01 * reached)
    flat = gradient < YIELDED_GRADIENT * shape.rate * (1 + shape.softening)
    return flat and reached > curve.yield_angle and shortfall > YIELDED_SHORTFALL * problem.peak


def usual_shape(place: Place) -> Shape:
    fastener, joint = place.fastener, place.mechanics
    return Shape(
        seat=0.0,
        base=0.0,
        rate=math.radians(joint.stiffness),
        softening=0.0,
        strength=joint.yield_torque,
        seating=math.degrees(place.spec.seating_angle),
        knee=math.degrees(fastener.knee_angle),
        flattening=0.1,
        to_peak=math.degrees(fastener.hardening_angle),
        to_break=math.degrees(fastener.necking_angle),
        necking=fastener.necking,
    )


def shape_keys(shape: Shape, past_yield: bool) -> tuple[dict[str, object], dict[str, object]]:
    """Those of the fastener, and those of its place."""
    curve = shape.curve
    base = shape.base if shape.base > 1e-4 * shape.strength else 0.0
    fastener: dict[str, object] = {
        "prevailing_torque": f"{base:.4g} Nm",
        "yield_torque": f"{base + shape.strength:.5g} Nm",
        "knee_angle": f"{max(curve.knee, 0.1):.5g} deg",
    }
    if past_yield:
        fastener |= {
            "hardening": float(f"{shape.hardening:.4g}"),
            "hardening_angle": f"{shape.to_peak:.5g} deg",
            "necking": round(shape.necking, 4),
            "necking_angle": f"{shape.to_break:.5g} deg",
        }
    return fastener, {
        "stiffness": f"{shape.rate:.5g} Nm/deg",
        "softening": round(shape.softening, 4),
        "seating_angle": f"{max(curve.seating, 0.1):.5g} deg",
    }


def undetermined(trace: Trace, found: ShapeFit) -> Iterator[str]:
    (shape, yielded, _), broke = found, trace.ran_on
    curve, (first, last) = shape.curve, trace.angle_deg[[0, -1]] - shape.seat
    if first > 0.25 * curve.seating:
        yield "rundown and seating: the trace starts under load, so these are extrapolated"
    if broke and not yielded:
        yield "yield: the torque is lost before the curve bends, so the configuration snaps there"
    elif not yielded:
        yield (
            "yield and all that follows: the trace ends before the curve flattens, so the "
            f"configuration assumes yield at {shape.yield_torque:.4g} Nm"
        )
    elif last < curve.peak_angle and not broke:
        yield "the peak and the break: the torque is still rising when the trace ends"
    elif not broke:
        yield "the break: the bolt is whole when the trace ends, so its angle is assumed"


def warnings_on(fit: ShapeFit, given: Place, fitted: Place, error_share: float) -> Iterator[str]:
    shape, yielded, rundown = fit
    expected, found = given.mechanics.yield_torque, shape.yield_torque
    if error_share > GOOD_ERROR:
        yield (
            f"the error is {error_share:.1%} of the peak: the trace is noisy, or has a shape that "
            "one seating and one knee can't follow; look at the residuals"
        )
    if yielded and not 0.7 < found / expected < 1.4:
        yield (
            f"the configured {given.fastener.thread} would yield at {expected:.0f} Nm, so this is "
            "another bolt or another friction; say which with --set "
            f"{given.fastener_table}.thread, grade, seat and friction"
        )
    if fitted.target_torque > found:
        yield (
            f"the target of {fitted.target_torque:.4g} Nm is past this yield; lower "
            f"{fitted.table}.target_torque, and the wrench's range if need be"
        )
    if rundown is not None and shape.base > rundown:
        yield (
            f"the drag climbs to {shape.base:.3g} Nm by the seat; the sandbox's is steady, so the "
            "configuration has that, and not the median"
        )
    if shape.base > FINGER_TORQUE:
        yield f"rundown takes {shape.base:.2g} Nm, which is more than fingers can turn"
