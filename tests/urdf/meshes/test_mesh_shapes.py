"""The meshes agree with the sizes that the physics uses."""

import math

import numpy as np
import pytest

from torquewrench.models import load_config
from torquewrench.models.geometry.shapes import FIST_RADIUS
from torquewrench.models.scene import compile_scene
from torquewrench.models.scene.room import BENCH_TOP, WHEEL_WIDTH
from torquewrench.models.view import HandShape
from torquewrench.urdf.meshes import bench_controls, fasteners, markers
from torquewrench.urdf.meshes.attachments import attachment
from torquewrench.urdf.meshes.furniture import furniture
from torquewrench.urdf.meshes.hands import right_hand
from torquewrench.urdf.meshes.lookup import part_look, tool_look
from torquewrench.urdf.meshes.mesh import NORMAL, join
from torquewrench.urdf.meshes.parts.wheels import wheel
from torquewrench.urdf.meshes.room import room

VARIANTS = [
    {},
    {"wheel.lugs": 1, "wheel.bolt_circle": 40, "fastener.seat": "flat"},
    {"wheel.lugs": 64, "wheel.bolt_circle": 1000, "fastener.seat": "ball"},
    {
        "fastener.thread": "M24",
        "wheel.bolt_circle": 300,
        "wrench.drive": "1 in",
        "wrench.length": 1200,
    },
    {
        "fastener.thread": "M6",
        "wheel.target_torque": 10,
        "wrench.drive": "1/4 in",
        "wrench.length": 120,
    },
    {"wrench.click": False, "fastener.thread": "1/2-20", "fastener.grade": "8"},
]


@pytest.fixture(params=VARIANTS, ids=range(len(VARIANTS)))
def config(request):
    return load_config(overrides=request.param)


def volume(mesh):
    a, b, c = mesh.positions[mesh.triangles].swapaxes(0, 1)
    return (a * np.cross(b, c)).sum() / 6


def test_every_mesh_is_finite_and_shaded_on_the_side_that_is_drawn(config):
    scene = compile_scene(config)
    meshes = [
        *tool_look(compile_scene(config).tools["wrench"]).links.values(),
        *map(attachment, scene.attachments.values()),
        *(make(config.fastener) for make in (fasteners.nut, fasteners.swarf)),
        *(
            make(config.fastener, each)
            for make in (fasteners.stud, fasteners.bolt)
            for each in fasteners.Damage
        ),
        *(
            wheel(scene.components["wheel"].studs),
            *furniture(scene),
            room(),
            bench_controls.panel(),
            markers.sight(),
        ),
        *(right_hand(shape).mirrored() for shape in HandShape),
    ]
    for mesh in meshes:
        assert np.isfinite(mesh.vertices).all()
        a, b, c = mesh.positions[mesh.triangles].swapaxes(0, 1)
        faces, normals = np.cross(b - a, c - a), mesh.vertices[mesh.triangles][..., NORMAL].sum(1)
        areas = np.linalg.norm(faces, axis=1)
        assert areas[(faces * normals).sum(1) < 0].sum() < 0.02 * areas.sum()


def test_nothing_of_the_wheel_stands_out_of_its_face(config):
    scene = compile_scene(config)
    x, y, z = wheel(scene.components["wheel"].studs).positions.T
    assert z.min() >= 0
    assert np.hypot(x, y).max() == pytest.approx(scene.components["wheel"].studs.tyre_radius)
    assert z[np.hypot(x, y) > 0.1].max() <= WHEEL_WIDTH


def test_the_wrench_fills_its_shape(config):
    shape, links = (
        compile_scene(config).main_tool.shape,
        tool_look(compile_scene(config).tools["wrench"]).links,
    )
    low, high = (f(join(*links.values()).positions, axis=0) for f in (np.min, np.max))
    assert (low[0], high[0]) == pytest.approx((-shape.head_radius, shape.length))
    assert high[1] == pytest.approx(shape.head_radius, rel=0.01)
    assert links["collar"].positions[:, 0].min() == pytest.approx(shape.collar_x)
    square = links["anvil"].positions
    assert np.ptp(square[square[:, 2] > 0, 0]) == pytest.approx(shape.drive)


def test_a_socket_is_a_hollow_hexagon_that_fits_its_nut(config):
    scene = compile_scene(config)
    nut = fasteners.nut(config.fastener).positions
    hexagon = nut[nut[:, 2] < -0.001]
    assert np.ptp(hexagon[:, 1]) == pytest.approx(scene.first_place.head.across_flats)
    assert hexagon[:, 0].max() == pytest.approx(scene.first_place.head.corner_radius)
    for part in (part for part in scene.attachments.values() if part.kind == "socket"):
        mesh = attachment(part)
        bore = mesh.positions[np.isclose(mesh.positions[:, 2], part.length - 0.026)]
        assert 0 < np.ptp(bore[:, 1]) - part.across_flats < 0.0005
        assert mesh.positions[:, 2].max() == pytest.approx(part.length)
        assert 0.3 < volume(mesh) / (math.pi * part.radius**2 * part.length) < 0.85


@pytest.mark.parametrize(
    ("thread", "pitch", "way", "sign"),
    [("M12x1.5", 0.0015, "clockwise", 1), ("1/2-20", 0.00127, "counter_clockwise", -1)],
)
def test_a_thread_has_its_pitch_and_its_hand(thread, pitch, way, sign):
    """A right-hand nut that is turned clockwise, about +Z, goes along +Z into the wheel."""
    keys = {"fastener.thread": thread, "fastener.tightening_direction": way}
    fastener = load_config(overrides=keys).fastener
    x, y, z = fasteners.stud(fastener).positions.T
    crest = np.isclose(np.hypot(x, y), fastener.diameter / 2) & (z < z.max())
    turn, advance = np.arctan2(y, x)[crest], math.tau * z[crest] / pitch
    assert abs(np.exp(1j * (advance - sign * turn)).mean()) == pytest.approx(1)
    assert abs(np.exp(1j * (advance + sign * turn)).mean()) < 0.2


def test_a_fist_closes_round_the_collar_and_a_pinch_on_the_origin():
    x, y, z = right_hand(HandShape.GRAB).positions.T
    fingers = (y < 0.01) & (np.abs(z) < 0.04)
    assert np.hypot(x, y)[fingers].min() == pytest.approx(0.016, abs=0.005)
    assert np.hypot(x, y)[fingers].max() < FIST_RADIUS + 0.008
    pinch = right_hand(HandShape.PINCH).positions
    near = pinch[np.linalg.norm(pinch, axis=1) < 0.015]
    assert near[:, 1].min() < -0.005 and near[:, 1].max() > 0.005


@pytest.mark.parametrize("pitch", [-90, -45, -10, 0, 45, 90])
def test_the_stand_keeps_out_of_the_tyre_and_from_before_the_lugs(pitch):
    config = load_config(overrides={"scene.wheel_pitch": pitch})
    scene = compile_scene(config)
    points = part_look(scene.components["wheel"], scene).support.body.positions
    x, y, _ = points[points[:, 2] < 0].mean(axis=0)
    top = points[:, 2].max()
    for z in np.linspace(BENCH_TOP - 0.3, top, 60):
        across, up, depth = scene.work.locate((x, y, z))
        assert (
            depth > WHEEL_WIDTH
            or math.hypot(across, up) > scene.components["wheel"].studs.tyre_radius + 0.03
        )
