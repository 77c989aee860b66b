"""What a trace can't determine, and what to know before using its fit."""

from collections.abc import Iterator

from ...models.config import Config
from ...models.fasteners.joint import Joint
from ..traces import Trace
from .shape import Shape

GOOD_ERROR = 0.02  # of the peak
FINGER_TORQUE = 2.0  # N·m


def undetermined(
    trace: Trace, shape: Shape, fitted: Config, yielded: bool, broke: bool
) -> Iterator[str]:
    fastener, curve = fitted.fastener, shape.curve
    first, last = trace.angle_deg[[0, -1]] - shape.seat
    yield (
        "friction and clamp force: torque alone can't tell them apart, so clamp forces assume "
        f"{fastener.thread}, a {fastener.seat} seat and friction {fastener.friction:g}"
    )
    if first > 0.25 * curve.seating:
        yield "rundown and seating: the trace starts under load, so these are extrapolated"
    if not yielded:
        yield (
            "yield and all that follows: the trace ends before the curve flattens, so the "
            f"configuration assumes yield at {shape.base + shape.strength:.4g} Nm"
        )
    elif last < curve.peak_angle:
        yield "the peak and the break: the torque is still rising when the trace ends"
    elif not broke:
        yield "the break: the bolt is whole when the trace ends, so its angle is assumed"


def warnings_on(
    shape: Shape, given: Config, fitted: Config, yielded: bool, error_share: float
) -> Iterator[str]:
    expected = Joint(given.fastener, given.wheel).yield_torque
    found = shape.base + shape.strength
    if error_share > GOOD_ERROR:
        yield (
            f"the error is {error_share:.1%} of the peak: the trace is noisy, or has a shape that "
            "one seating and one knee can't follow; look at the residuals"
        )
    if yielded and not 0.7 < found / expected < 1.4:
        yield (
            f"the configured {given.fastener.thread} would yield at {expected:.0f} Nm, so this is "
            "another bolt or another friction; for true clamp forces, --set fastener.thread, "
            "grade, seat and friction"
        )
    if fitted.target_torque > found:
        yield (
            f"the wheel's target of {fitted.target_torque:.4g} Nm is past this yield; lower "
            "wheel.target_torque, and the wrench's range if need be"
        )
    if shape.base > FINGER_TORQUE:
        yield f"rundown takes {shape.base:.2g} Nm, which is more than fingers can turn"
