"""Fills the URDF files with the configured sizes and masses. Each function returns URDF text."""

from collections.abc import Iterable
from importlib.resources import files
from string import Template

from ..models import layout as room
from ..models.geometry.pose import Vec
from ..models.geometry.shapes import NutShape, WrenchShape
from ..models.layout import Layout
from ..models.parts import STEEL_DENSITY, Part

# Masses are true, but these inertias (kg·m²) are a numerical device. An iterative solver can't
# pass a 1.3 kg handle's load through a 40 g nut of true inertia: the nut slips by tens of degrees.
SPIN_INERTIA = 1e-4
CROSS_INERTIA = 3e-3


def _fill(file: str, **values: object) -> str:
    text = files(__package__).joinpath(file).read_text(encoding="utf-8")
    return Template(text).substitute(values, spin=SPIN_INERTIA, cross=CROSS_INERTIA)


def wrench_urdf(shape: WrenchShape, mass: float) -> str:
    handle_length = shape.length - shape.hinge_x
    handle_mass = 0.7 * mass
    return _fill(
        "wrench.urdf",
        head_mass=0.19 * mass,
        anvil_mass=0.05 * mass,
        trim_mass=0.02 * mass,
        handle_mass=handle_mass,
        handle_inertia=max(handle_mass * handle_length**2 / 12, CROSS_INERTIA),
        head_z=-shape.head_thickness / 2,
        head_width=2 * shape.head_radius,
        head_thickness=shape.head_thickness,
        axis_z=shape.axis_z,
        hinge_x=shape.hinge_x,
        handle_x=handle_length / 2,
        handle_length=handle_length,
        tube_width=2 * shape.tube_radius,
        collar_x=shape.primary_grip.position[0] - shape.hinge_x,
        collar_radius=shape.collar_radius,
        collar_length=max(shape.length - shape.collar_x - 2 * shape.collar_radius, 0.001),
        selector_x=shape.selector[0],
        selector_z=shape.selector[2],
    )


def part_urdf(part: Part) -> str:
    return _fill(
        "part.urdf",
        name=part.name,
        mass=part.mass,
        middle=part.length / 2,
        width=2 * part.radius,
        length=part.length,
    )


def loose_nut_urdf(nut: NutShape) -> str:
    return _fill(
        "part.urdf",
        name="nut",
        mass=_nut_mass(nut),
        middle=nut.middle_z,
        width=nut.across_flats,
        length=nut.seat_height + nut.hex_height,
    )


def lug_urdf(nut: NutShape) -> str:
    return _fill("lug.urdf", mass=_nut_mass(nut))


def swing_urdf(inertia: float) -> str:
    return _fill("swing.urdf", inertia=inertia)


def wheel_urdf(layout: Layout) -> str:
    """The rim and tyre as one drum, in the wheel's frame."""
    drum = _cylinder(layout.tyre_radius, room.WHEEL_WIDTH)
    return _block("wheel", [((0.0, 0.0, room.WHEEL_WIDTH / 2), drum)])


def studs_urdf(layout: Layout) -> str:
    """What stands out of the wheel, in its frame. It stops all but the socket that fits."""
    height = layout.nut.stud_length
    post = _cylinder(layout.nut.across_flats / 2, height)
    places = (layout.wheel.locate(seat.position) for seat in layout.seats.values())
    return _block("studs", [((x, y, -height / 2), post) for x, y, _ in places])


def bench_urdf() -> str:
    (left, right), (near, far) = room.BENCH_X, room.BENCH_Y
    thickness = 0.1
    centre = ((left + right) / 2, (near + far) / 2, room.BENCH_TOP - thickness / 2)
    return _block("bench", [(centre, f'<box size="{right - left} {far - near} {thickness}"/>')])


def floor_urdf() -> str:
    return _block("floor", [((0.0, 0.0, -1.0), '<box size="40 40 2"/>')])


def _nut_mass(nut: NutShape) -> float:
    return 0.6 * STEEL_DENSITY * nut.across_flats**2 * (nut.hex_height + nut.seat_height)


def _cylinder(radius: float, length: float) -> str:
    return f'<cylinder radius="{radius}" length="{length}"/>'


def _block(name: str, shapes: Iterable[tuple[Vec, str]]) -> str:
    collisions = (
        f'<collision><origin xyz="{x} {y} {z}"/><geometry>{shape}</geometry></collision>'
        for (x, y, z), shape in shapes
    )
    return _fill("block.urdf", name=name, collisions="\n".join(collisions))
