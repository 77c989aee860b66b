"""A car's front corner: the subframe, an upright and a hub."""

import math

from ....models.enums import Holding
from ....models.geometry.pose import Vec, Z, add
from ....models.scene import Scene
from ....models.scene.parts import STUD, Component
from .. import finishes
from ..finishes import BLUE_PAINT, CAST_ALUMINIUM, CHASSIS_PAINT, FORGED, HOLE, RUBBER, STEEL
from ..forging import rounded, slab
from ..furniture import LEG_END, base_plate
from ..look import PartLook, Support
from ..mesh import Mesh, join
from ..solids import ALONG_X, ball, banded, box, cylinder, lathe, rod
from .shapes import finished_bolt, hole, open_holes, places_in
from .wheels import FACE_THICKNESS, TURNED, WheelRadii, caliper

BALL_JOINT: Vec = (0.0, 0.165, 0.105)  # an upright's lower one; the upper is as far above
TABLE = 0.2  # below the subframe's middle
BRACKET = finishes.ZINC._replace(colour=(0.62, 0.5, 0.2), roughness=0.45, metal=0.6)
FRONT = 0.068  # of an upright's casting, just behind a hub
DUST_SHIELD = [(0.05, 0.08), (0.09, 0.08), (0.098, 0.072), (0.099, 0.074), (0.09, 0.083)]
FLANGE = FORGED._replace(colour=(0.13, 0.125, 0.12))  # dark, so that studs and numbers stand out
CHEEK = 0.006  # each of the disc's two plates
VANES = 30


def subframe(part: Component, scene: Scene) -> PartLook:
    """A front subframe with its wishbones and steering rack, on a table that a ram lifts."""
    width, height, _ = part.shape.size
    bracket = slab(rounded(0.1, 0.044, 0.018), 0, 0.006, BRACKET)  # under each bolt's head
    brackets = bracket.placed(*(place.face for place in places_in(part, scene)))
    pieces = [open_holes(part, scene), brackets, _frame(part), _rack(height)]
    for port in part.ports.values():
        upper, lower = ball_joints(port.pose.position)
        edge = math.copysign(width / 2 - 0.005, port.pose.position[0])
        pieces.append(wishbone(upper, ((edge, -0.09, 0.035), (edge, -0.09, 0.14))))
        pieces.append(wishbone(lower, ((edge, 0.095, 0.035), (edge, 0.095, 0.14)), 0.016))
    x, y, z = add(part.home.apply((0.0, 0.0, 0.09)), Z, -TABLE - 0.03)  # the top of the ram
    table = _table().moved(x, y, z).placed(part.home.inverse())  # level however the work is tipped
    barrel = cylinder(0.055, LEG_END, z - 0.06, BLUE_PAINT, 18, 0.006).moved(x, y)
    return PartLook(join(*pieces, table), Support(barrel, base_plate(x, y, 0.26, BLUE_PAINT)))


def _frame(part: Component) -> Mesh:
    """Two pressed crossmembers, braced, between two towers."""
    width, height, depth = part.shape.size
    tower = slab(rounded(0.045, height, 0.015), 0.012, depth, CHASSIS_PAINT, 0.006)
    upper = slab(rounded(width - 0.03, 0.056, 0.02), 0.005, 0.055, CHASSIS_PAINT, 0.006)
    lower = slab(rounded(width - 0.02, 0.07, 0.02), 0.005, depth, CHASSIS_PAINT, 0.006)
    lightening = slab(rounded(0.07, 0.026, 0.012), 0.0046, 0.01, HOLE)
    half = join(
        tower.moved(x=width / 2 - 0.0225),
        rod((0.03, 0.04, 0.035), (width / 2 - 0.04, -0.06, 0.035), 0.013, CHASSIS_PAINT),
        lightening.moved(0.115, -0.07),
    )
    beams = upper.moved(y=-0.07), join(lower, lightening).moved(y=0.06)
    return join(*beams, half, half.mirrored())


def _rack(height: float) -> Mesh:
    """The steering rack, with its pinion's housing and a gaiter at each end."""
    pleats = [(0.014 if n % 2 else 0.022, 0.1 + 0.006 * n) for n in range(11)]
    gaiter = lathe([*pleats, (0, 0.165)], RUBBER, 14)
    half = join(cylinder(0.019, 0, 0.1, CAST_ALUMINIUM, 14), gaiter).placed(ALONG_X)
    pinion = rod((-0.06, 0, 0), (-0.08, -0.06, 0.02), 0.018, CAST_ALUMINIUM)
    shaft = rod((-0.08, -0.06, 0.02), (-0.094, -0.102, 0.034), 0.007, finishes.CHROME)
    return join(half, half.mirrored(), pinion, shaft).moved(0, 0.004 - height / 2, 0.04)


def _table() -> Mesh:
    """Its ram is long enough for any travel."""
    return join(
        box(0.03, (-0.07, 0.02), (0.03, 0.14), RUBBER, 0.005).moved(x=(-0.13, 0.13)),
        box(0.26, (-0.1, 0.2), (0, 0.03), finishes.SAFETY_YELLOW, 0.005),
        cylinder(0.07, -0.02, 0, finishes.SATIN, 18),
        cylinder(0.035, -2.2, 0, finishes.CHROME, 18),
    )


def upright(part: Component, scene: Scene) -> PartLook:
    """A steering upright: two ball joints, a steering arm, a dust shield and the spindle."""
    _, reach, depth = BALL_JOINT
    pieces = [
        _spindle(part, scene),
        slab(rounded(0.11, 0.13, 0.04), FRONT, 0.135, CAST_ALUMINIUM, 0.006),
        finished_bolt(0.011).moved((-0.036, 0.036), (-0.04, 0.04), FRONT),
        lathe([*DUST_SHIELD, (0.05, 0.083)], finishes.DARK_PAINT, 32),
        rod((0, 0.03, 0.12), (0, 0.06, 0.2), 0.013, CAST_ALUMINIUM),
        ball((0, 0.06, 0.2), 0.019, CAST_ALUMINIUM),
    ]
    for way in (-1, 1):
        end = (0.0, way * (reach - 0.033), depth)
        pieces += [rod((x, 0, depth), end, 0.02, CAST_ALUMINIUM) for x in (-0.028, 0.028)]
        pieces += ball(end, 0.026, CAST_ALUMINIUM), rod(end, (0, way * reach, depth), 0.016, RUBBER)
    # A caliper would be in the way of a hub that comes off.
    for held in scene.components.values():
        if held.starts_on == f"{part.name}.spindle" and held.hold is Holding.FIXED:
            radius = held.shape.size[0] / 2
            bracket = (0.03, -0.01, 0.09), (0.9 * radius, -0.25 * radius, 0.085)
            pieces += caliper(radius, 0.06, 0.028), rod(*bracket, 0.018, CAST_ALUMINIUM)
    return PartLook(join(*pieces))


def _spindle(part: Component, scene: Scene) -> Mesh:
    """It runs out to the thread of its axle nut, which is drawn with that nut."""
    if not (own := places_in(part, scene)):
        return cylinder(0.016, 0.02, FRONT, STEEL, 20, 0.002)
    end, radius = own[0].face.position[2], own[0].fastener.diameter / 2
    steps = [(0, end), (radius, end), (radius, end + 0.006), (0.014, end + 0.01), (0.014, 0.03)]
    steps += [(0.019, 0.036), (0.019, 0.061), (0.03, 0.062), (0.03, FRONT)]
    return lathe(steps, STEEL, 24, 0.4)


def hub(part: Component, scene: Scene) -> PartLook:
    """A hub's flange and spigot, on a ventilated brake disc."""
    radii, face = WheelRadii.of(part.studs), FACE_THICKNESS
    hat, back = radii.hub - 0.001, part.shape.centre[2] + part.shape.size[2] / 2
    outer, front = max(part.shape.size[0] / 2, hat + 0.02), back - 0.02
    spigot, vents = max(min(radii.cap - 0.004, 0.03), 0.005), (front + CHEEK, back - CHEEK)
    nose, bore = _axle_nut_seat(part, scene)
    bore, stud_hole = min(bore, 0.8 * spigot), hole(part.studs.fastener.diameter / 2)
    studs = (port.pose.position for port in part.ports.values() if port.kind == STUD)
    nose_end = [(bore, nose), (spigot - 0.002, nose), (spigot, nose + 0.002), (spigot, face)]
    near_side = banded(
        ([(spigot, face), (hat - 0.003, face)], FLANGE),
        ([(hat - 0.001, face + 0.002), (hat, front)], finishes.MACHINED),
        ([(hat + 0.005, front)], finishes.CAST_IRON),
        ([(outer, front)], TURNED),
        ([(outer, vents[0]), (hat, vents[0])], STEEL),
        sides=48,
    )
    far_cheek = [(hat, vents[1]), (outer, vents[1]), (outer, back)], STEEL
    far_face = ([(hat, back)], TURNED), ([(0.02, back)], finishes.CAST_IRON), ([(0, back)], HOLE)
    mesh = join(
        *(stud_hole.moved(x, y, face) for x, y, _ in studs),
        lathe([(0, nose), (bore, nose)], HOLE),
        lathe(nose_end, finishes.MACHINED, 32),
        near_side,
        lathe([(outer - 0.012, z) for z in vents], HOLE, 48),
        box((hat, outer - 0.001), 0.003, vents, finishes.CAST_IRON).repeated(VANES),
        banded(far_cheek, *far_face, sides=48),
    )
    return PartLook(mesh)


def _axle_nut_seat(part: Component, scene: Scene) -> tuple[float, float]:
    """The seat's depth and bore. With no axle nut, the spigot fits under a wheel's cap."""
    for place in scene.places.values():
        if any(scene.ports[name].kind == part.config.fits for name in place.needs):
            return min(place.face.position[2], 0.008), 0.52 * place.fastener.diameter
    return 0.005, 0.014


def wishbone(joint: Vec, bushes: tuple[Vec, Vec], radius: float = 0.013) -> Mesh:
    """Two tubes from a ball joint, each to a bush that lies along Z."""
    tubes = [rod(joint, bush, radius, CHASSIS_PAINT) for bush in bushes]
    tubes += [cylinder(1.7 * radius, -0.025, 0.025, RUBBER, 12).moved(*bush) for bush in bushes]
    return join(ball(joint, 1.8 * radius, CHASSIS_PAINT), *tubes)


def ball_joints(port: Vec) -> tuple[Vec, Vec]:
    """The upper and the lower ball joint of an upright that is on a port here."""
    x, y, z = BALL_JOINT
    return add(port, (x, -y, z)), add(port, BALL_JOINT)
