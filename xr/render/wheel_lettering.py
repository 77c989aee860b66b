"""What is moulded and painted on a wheel, in its own frame."""

import math

from ...models.config import Config
from ...models.enums import Direction
from ...models.geometry.pose import Pose, X, about
from ...models.layout import WHEEL_WIDTH, Layout
from ...models.reading import torque_text
from ...models.units import INCH
from ...urdf.meshes.wheel import BADGE_Z, SEAT_RING, SIDEWALL, SIDEWALL_Z, WheelRadii
from .glyphs import text_width
from .prints import Print, gather
from .sheet import WHITE, Sheet

ON_THE_FACE = Pose(orientation=about(X, math.pi))  # which looks along −Z, with −Y up
PAINTED = (0.8, 0.8, 0.78, 1.0)
MOULDED = (0.3, 0.3, 0.31, 1.0)


def wheel_lettering(config: Config, layout: Layout) -> Print:
    radii = WheelRadii.of(config, layout)
    return gather(_centre_cap(config, radii), _sidewall(radii)).placed(ON_THE_FACE)


def lug_numbers(config: Config, layout: Layout) -> Print:
    """Outside each nut; or beside a low one, which would hide its number from a standing user."""
    sheet, count, studs = Sheet(), config.wheel.lugs, config.wheel.bolt_circle / 2
    reach, spacing = SEAT_RING * layout.nut.corner_radius + 0.0065, math.tau * studs / count
    for index in range(count):
        x, y = out = math.sin(math.tau * index / count), math.cos(math.tau * index / count)
        if y < -0.1 and spacing > 2.3 * reach:
            out = math.copysign(0.98, x + 1e-9), 0.2
        middle = studs * x + reach * out[0], studs * y + reach * out[1]
        sheet.label(str(index + 1), middle, min(0.008, 0.45 * spacing), PAINTED)
    return Print.flat(sheet).placed(ON_THE_FACE)


def _centre_cap(config: Config, radii: WheelRadii) -> Print:
    """The specified torque, and the thread."""
    sheet, badge = Sheet(), min(radii.cap, 0.1)
    torque, unit = torque_text(config.wrench, config.target_torque).split()
    left_handed = config.fastener.tightening_direction is Direction.COUNTER_CLOCKWISE
    lines = [
        (torque, 0.36, 0.28),
        (unit, 0.2, -0.1),
        (config.fastener.thread + (" LH" if left_handed else ""), 0.14, -0.42),
    ]
    for text, height, y in lines if badge > 0.008 else ():
        sheet.label(text, (0, y * badge), badge * min(height, 1.15 / text_width(text, 1.0)), WHITE)
    return Print.flat(sheet, -BADGE_Z)


def _sidewall(radii: WheelRadii) -> Print:
    sheet, middle = Sheet(), radii.rim + 0.04
    profile = 5 * round(20 * SIDEWALL / WHEEL_WIDTH)
    code = f"{WHEEL_WIDTH * 1000:.0f}/{profile} R{2 * radii.rim / INCH:.0f}"
    for quarter, text in enumerate((code, "RADIAL", code, "TUBELESS")):
        height = 0.011 if quarter % 2 else 0.02
        sheet.label(text, ((quarter - 0.3) * middle * math.pi / 2, 0), height, MOULDED)
    return Print.round_face(sheet, middle, -SIDEWALL_Z)
