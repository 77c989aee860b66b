"""Road wheels, their brakes, their studs and their rack. +Z is into a wheel's face, at z = 0."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ....models.config.fastener import FastenerConfig
from ....models.enums import Direction
from ....models.geometry.pose import Pose, Vec, add
from ....models.geometry.shapes import NutShape
from ....models.scene import Component, Scene
from ....models.scene.parts import StudCircle
from ....models.scene.room import WHEEL_WIDTH
from ....models.units import INCH
from .. import finishes
from ..fasteners import STUD, Damage, stud, thread
from ..finishes import ALLOY, ANTHRACITE, BLUE_PAINT, CAST_IRON, HOLE, RUBBER, Finish, Pattern
from ..forging import FROM_BEHIND
from ..furniture import base_plate, leg
from ..look import LIGHT_INK, Inscription, PartLook, Support
from ..mesh import Mesh, join
from ..solids import ball, banded, box, cylinder, lathe, rod, skin, xyz
from .shapes import places_through

TURNED = Finish((0.5, 0.49, 0.47), 0.4, 0.8, 0, Pattern.RIBS, 0.004, 1)  # a brake disc's face
BEZEL = finishes.STEEL._replace(roughness=0.15)
SIDES = 64
SIDEWALL = 0.085
SIDEWALL_Z = 0.002  # the flat of the sidewall, which carries the lettering
BADGE_Z = 0.001
SEAT_RING = 1.38  # the countersink round a stud, in radii of the nut
FACE_THICKNESS = 0.012  # where a wheel that comes off meets its hub
BEHIND = 0.0003  # keeps the face's paint behind the plane that the nuts sit on
HUB_DEPTH = 0.26
MOULDED = (0.3, 0.3, 0.31, 1.0)
SPLINES = STUD._replace(pattern=Pattern.KNURL, tile=0.002, around=18)


class WheelRadii(NamedTuple):
    """The radii of the centre cap, the pad that the nuts sit on, the rim and the tyre."""

    cap: float
    hub: float
    rim: float
    tyre: float

    @classmethod
    def of(cls, studs: StudCircle) -> "WheelRadii":
        circle, nut = studs.diameter / 2, NutShape.of(studs.fastener).corner_radius
        cap, hub = min(circle - 2.1 * nut, 0.6 * circle), circle + SEAT_RING * nut + 0.017
        return cls(cap, hub, studs.tyre_radius - SIDEWALL, studs.tyre_radius)


def wheel(studs: StudCircle) -> Mesh:
    """The rim and its tyre."""
    radii, nut = WheelRadii.of(studs), NutShape.of(studs.fastener).corner_radius
    hole = min(0.58 * studs.fastener.diameter, nut)
    front, back = BEHIND / 3, FACE_THICKNESS + BEHIND
    bore, cone = ([(0, front), (hole, front)], HOLE), ([(1.2 * nut, front)], finishes.GUNMETAL)
    seat = banded(bore, cone, ([(SEAT_RING * nut, BEHIND / 2)], ALLOY), sides=18)
    seat = join(seat, lathe([(hole, back), (0, back)], HOLE, 12)).moved(y=-studs.diameter / 2)
    pairs = studs.number if 4 <= studs.number <= 8 else 6
    spokes = join(_spoke(radii, -1), _spoke(radii, 1)).repeated(pairs)
    return join(seat.repeated(studs.number), _centre(radii), spokes, _rim(radii), tyre(radii))


def _centre(radii: WheelRadii) -> Mesh:
    cap, hub = max(radii.cap, 0.002), radii.hub
    face = [(cap, 0.004), (cap + 0.002, BEHIND), (hub - 0.004, BEHIND)], ANTHRACITE
    edge = [(hub - 0.002, 0.0007), (hub, 0.003)], ALLOY
    side = [(hub, 0.003), (hub + 0.004, 0.034), (hub + 0.001, 0.034)], ANTHRACITE
    back = [(hub, FACE_THICKNESS), (0, FACE_THICKNESS)], ALLOY
    badge = [(0, BADGE_Z), (0.8 * cap, BADGE_Z)], finishes.BLACK_GLOSS
    bezel = [(0.85 * cap, BEHIND), (0.93 * cap, 0.001), (cap, 0.005)], BEZEL
    pad = banded(face, edge, sides=48, crease=1.2), banded(side, back, sides=48)
    return join(*pad, banded(badge, bezel, sides=32, crease=1.2))


def _spoke(radii: WheelRadii, side: int) -> Mesh:
    """One arm of a pair that spreads from between two lugs, machined bright in front."""
    share = np.linspace(0, 1, 7)[:, None]
    start = radii.hub - 0.014
    y = start + (radii.rim - 0.01 - start) * share
    middle = side * (0.013 + 0.13 * radii.rim * share**1.5)
    half, front = 0.0125 - 0.004 * share, 0.002 + 0.014 * share**3

    def strip(section: list[tuple[float, float]], finish: Finish) -> Mesh:
        across, depth = np.array(section).T
        return skin(xyz(middle + half * across, y, front + depth), finish, 1.0, closed=False)

    face = strip([(0.8, 0.0008), (0.5, 0), (-0.5, 0), (-0.8, 0.0008)], ALLOY)
    flanks = [(-0.8, 0.0008), (-1.1, 0.004), (-1.3, 0.03), (1.3, 0.03), (1.1, 0.004), (0.8, 0.0008)]
    return join(face, strip(flanks, ANTHRACITE))


def _rim(radii: WheelRadii) -> Mesh:
    rim, back = radii.rim, WHEEL_WIDTH - 0.005
    lip = [(-0.018, 0.024), (-0.013, 0.011), (-0.006, 0.009), (-0.003, 0.003), (0.003, 0.003)]
    barrel = [(rim + 0.004, back), (rim - 0.015, back), (rim - 0.03, 0.07), (rim - 0.018, 0.024)]
    return join(
        lathe([(rim + r, z) for r, z in [*lip, (0.005, 0.014)]], ALLOY, SIDES, 1.3),
        lathe(barrel, finishes.GUNMETAL, SIDES),
        rod((0, -rim + 0.018, 0.03), (0, -rim + 0.036, 0.008), 0.004, RUBBER),
    )


def tyre(radii: WheelRadii) -> Mesh:
    rim, outer, width = radii.rim, radii.tyre, WHEEL_WIDTH
    wall = [(rim, 0.014), (rim + 0.01, 0.006), (rim + 0.013, 0.007), (rim + 0.024, SIDEWALL_Z)]
    wall += [(outer - 0.03, SIDEWALL_Z), (outer - 0.018, 0.006)]
    shoulder = [wall[-1], (outer - 0.007, 0.014), (outer - 0.001, 0.028)]
    crown = []
    for z in np.linspace(0.26, 0.74, 4) * width:
        crown += [(outer, z - 0.005), (outer - 0.007, z), (outer, z + 0.005)]
    crown = [*shoulder, *crown, *((r, width - z) for r, z in shoulder[::-1])]
    blocks = round(math.tau * outer / 0.03)
    tread = Finish((0.026, 0.026, 0.027), 0.8, 0, 0, Pattern.TREAD, 0.09, blocks)
    far_wall = [(r, width - z) for r, z in (wall[-2], wall[3], wall[0])]
    return banded((wall, RUBBER), (crown[1:], tread), (far_wall, RUBBER), sides=SIDES)


def caliper(radius: float, z: float, half_depth: float) -> Mesh:
    """A brake caliper that straddles a disc's edge, above and to the right of the middle."""
    angles = np.linspace(-0.2, 0.75, 8)[:, None]
    swell = np.array([0.01, 0.8, 1, 1, 1, 1, 0.8, 0.01])[:, None]
    out, deep = np.array([(1, -0.7), (0.7, -1), (-0.7, -1), (-1, -0.7), (-1, 1), (1, 1)]).T
    radii, depths = radius - 0.012 + 0.028 * out * swell, z + half_depth * deep * swell
    rings = xyz(radii * np.cos(angles), -radii * np.sin(angles), depths)
    return skin(rings[:, ::-1], finishes.RED_PAINT, 1.0)


def road_wheel(part: Component, scene: Scene) -> PartLook:
    radii = WheelRadii.of(part.studs)
    return PartLook(wheel(part.studs), None, (*_cap(part, scene, radii), *_sidewall(radii)))


def wheel_on_stand(part: Component, scene: Scene) -> PartLook:
    """A wheel with its brake, on a column."""
    radii, bare = WheelRadii.of(part.studs), road_wheel(part, scene)
    outer, inner = radii.rim - 0.055, radii.hub + 0.012
    mesh = join(
        bare.mesh,
        lathe([(inner, 0.075), (outer, 0.075)], TURNED, 48),
        lathe([(0, 0.034), (inner - 0.01, 0.034), (inner, 0.075)], CAST_IRON, 32),
        lathe([(outer, 0.075), (outer, 0.1), (0, 0.1)], CAST_IRON, 48),
        cylinder(radii.rim - 0.028, 0.125, 0.128, HOLE._replace(colour=(0.012, 0.012, 0.012)), 32),
        caliper(outer, 0.088, 0.036),
        cylinder(0.055, 0.128, HUB_DEPTH + 0.05, CAST_IRON, 20, 0.006),
    )
    hub, top = part.home.apply((0.0, 0.0, HUB_DEPTH)), _column_top(part.home, radii.tyre)
    arm = [rod(hub, top, 0.04, BLUE_PAINT)] if top != hub else []
    column = join(leg(top, 0.04, BLUE_PAINT), ball(top, 0.058, BLUE_PAINT), *arm)
    return bare._replace(mesh=mesh, support=Support(column, base_plate(*top[:2], 0.22, BLUE_PAINT)))


def wheel_rack(part: Component, scene: Scene) -> PartLook:
    """A post with a peg for each wheel."""
    centre, half = part.shape.centre, part.shape.half
    peg = join(
        cylinder(0.024, FACE_THICKNESS - 0.006, centre[2], finishes.SATIN, 16, 0.004),
        cylinder(0.06, FACE_THICKNESS, 0.03, RUBBER, 20, 0.004),
    )
    pegs = peg.placed(*(port.pose for port in part.ports.values()))
    post = box(*half, BLUE_PAINT, 0.006).moved(*centre)
    foot = part.home.apply(add(centre, (0.0, half[1], 0.0)))
    support = Support(leg(foot, 0.028, BLUE_PAINT), base_plate(*foot[:2], 0.25, BLUE_PAINT))
    return PartLook(join(pegs, post), support)


def wheel_stud(part: Component, scene: Scene) -> PartLook:
    """A stud that is a part of its own. Its frame is at the wheel's face."""
    return _stud(part.studs.fastener, max(part.shape.half[2], FACE_THICKNESS + 0.005))


@cache  # so that studs that are alike share their meshes, and take one draw call
def _stud(fastener: FastenerConfig, end: float) -> PartLook:
    shoulder, seat = FACE_THICKNESS - 0.003, (0, 0, -NutShape.of(fastener).seat_height)
    root = join(
        thread(fastener, -fastener.pitch, shoulder),
        cylinder(0.56 * fastener.diameter, shoulder, end, SPLINES, 12, 0.001),
    )
    meshes = {damage: join(stud(fastener, damage).moved(*seat), root) for damage in Damage}
    return PartLook(meshes[Damage.NONE], by_damage=meshes)


def _cap(part: Component, scene: Scene, radii: WheelRadii) -> Iterator[Inscription]:
    """The thread, and the torque of the nuts that hold this wheel on."""
    fastener, badge = part.studs.fastener, min(radii.cap, 0.1)
    left_handed = fastener.tightening_direction is Direction.COUNTER_CLOCKWISE
    lines = [(fastener.thread + (" LH" if left_handed else ""), 0.14, -0.42)]
    for place, _ in places_through(part, scene)[:1]:
        torque, unit = scene.units.show(place.target_torque).split()
        lines += (torque, 0.36, 0.28), (unit, 0.2, -0.1)
    for text, height, y in lines if badge > 0.008 else ():
        at = FROM_BEHIND @ Pose((0.0, y * badge, -BADGE_Z))
        yield Inscription(text, at, height * badge, LIGHT_INK, widest=1.15 * badge)


def _sidewall(radii: WheelRadii) -> Iterator[Inscription]:
    profile = 5 * round(20 * SIDEWALL / WHEEL_WIDTH)
    code = f"{WHEEL_WIDTH * 1000:.0f}/{profile} R{2 * radii.rim / INCH:.0f}"
    for quarter, text in enumerate((code, "RADIAL", code, "TUBELESS")):
        at = FROM_BEHIND.advanced(-SIDEWALL_Z).turned((0.3 - quarter) * math.pi / 2)
        yield Inscription(text, at, 0.011 if quarter % 2 else 0.02, MOULDED, ring=radii.rim + 0.04)


def _column_top(face: Pose, tyre_radius: float) -> Vec:
    """Behind the hub, or clear of the tyre if that is beneath it."""
    hub = face.apply((0.0, 0.0, HUB_DEPTH))
    x, y, rise = face.z_axis
    if rise < 0.05:
        return hub
    if math.hypot(x, y) < 0.01:
        x, y, _ = face.apply((0.0, 1.0, 0.0))
        x, y = x - face.position[0], y - face.position[1]
    return add(hub, (x, y, 0.0), rise * (tyre_radius + 0.08) / math.hypot(x, y))
