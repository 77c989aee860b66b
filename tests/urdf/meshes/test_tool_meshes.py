"""A description's `mesh` key finds its triangles, and each tool's fit its ports."""

import math
import struct

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from machine import torquewrench, torquewrench_json

from torquewrench.models import InputError, Pose, load_config
from torquewrench.models.catalogue import shipped
from torquewrench.models.scene import compile_scene
from torquewrench.sim import Operator, Recorder, Sandbox
from torquewrench.urdf.cad import reading
from torquewrench.urdf.meshes.attachments import attachment
from torquewrench.urdf.meshes.lookup import part_look, shaded, tool_look
from torquewrench.urdf.meshes.mesh import COLOUR, NORMAL, join

EVERY_TOOL = {"bench.tools": list(shipped("tools"))}
CORNERS = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
INERTIAL = '<inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1"/></inertial>'


def obj(size):
    lines = [f"v {x} {y} {z}" for x, y, z in CORNERS * size]
    lines += [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in FACES]
    return "\n".join(["# Schlüssel", "mtllib absent.mtl", *lines, ""]).encode("cp1252")


def stl(size):
    faces = (struct.pack("<12fH", 0, 0, 0, *(CORNERS[list(f)] * size).flat, 0) for f in FACES)
    return bytes(80) + struct.pack("<I", len(FACES)) + b"".join(faces)


def own_tool(folder, keys, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    keys = keys if "urdf" in keys else f'urdf = "bar.urdf"\n{keys}'
    (folder / "own.toml").write_text(f'[bench]\ntools = ["own"]\n[own]\n{keys}\n')
    with Sandbox(load_config(folder / "own.toml")) as box:
        return tool_look(box.scene.tools["own"]).links


def urdf(visual):
    return f"""<robot name="own"><material name="red"><color rgba="1 0 0 1"/></material>
      <link name="head">{INERTIAL}</link>
      <joint name="j" type="fixed"><parent link="head"/><child link="arm"/>
        <origin xyz="0.1 0 0" rpy="0 0 {math.pi / 2}"/></joint>
      <link name="arm">{INERTIAL}<visual>{visual}</visual></link></robot>""".encode()


def bounds(mesh):
    return np.array([mesh.positions.min(axis=0), mesh.positions.max(axis=0)])


@pytest.mark.parametrize(("name", "kind"), [("a.obj", obj), ("a.STL", stl)])
@pytest.mark.parametrize("unit", [1, 0.01, 0.001, 0.0254])
@pytest.mark.parametrize("metres", [0.14, 0.22, 0.29])
def test_a_file_is_in_the_unit_that_fits_the_stated_size(tmp_path, name, kind, unit, metres):
    keys = f'mesh = "{name}"\nlength = 200'
    (mesh,) = own_tool(tmp_path, keys, {name: kind(metres / unit)}).values()
    assert bounds(mesh) == pytest.approx(np.array([[0] * 3, [metres] * 3]))
    assert mesh.vertices[:3, NORMAL] == pytest.approx(np.array([(0, 0, -1)] * 3))


def own_part(folder, keys, data):
    (folder / "a.stl").write_bytes(data)
    (folder / "own.toml").write_text(f'[parts.own]\nmesh = "a.stl"\n{keys}\n[wheel]\non = "own"\n')
    with Sandbox(load_config(folder / "own.toml")) as box:
        mesh = part_look(box.scene.components["own"], box.scene).mesh
    return np.ptp(mesh.positions, axis=0).max()


def test_a_mesh_that_fits_in_no_unit_is_refused_until_its_unit_is_given(tmp_path):
    size = "size = [100, 20, 20]"
    with pytest.raises(InputError, match=r"a\.stl is 320 long.*100 mm; give mesh_unit"):
        own_part(tmp_path, size, stl(320))
    assert own_part(tmp_path, f'{size}\nmesh_unit = "mm"', stl(320)) == pytest.approx(0.32)
    assert own_part(tmp_path, f'{size}\nmesh_unit = "Inch"', stl(10)) == pytest.approx(0.254)


@pytest.mark.parametrize("length", [0.2, 200])
def test_with_no_stated_size_a_mesh_is_in_metres_or_millimetres_and_says_so(tmp_path, length):
    with pytest.warns(UserWarning, match=f"taken as {length} m+ long"):
        assert own_part(tmp_path, "", stl(length)) == pytest.approx(0.2)


def test_demo_refuses_a_missing_look_but_a_replay_does_without_it(tmp_path):
    own_part(tmp_path, "mesh_collides = false", stl(50))
    with Sandbox(load_config(tmp_path / "own.toml")) as box:
        frame = next(Operator(box).wait(0.1))
        with Recorder(tmp_path / "run.jsonl", box.config, box.state.lugs) as recorder:
            recorder.write(frame, box.step(frame), box.sample)
    (tmp_path / "a.stl").unlink()
    refused = torquewrench("demo", "--config", "own.toml", cwd=tmp_path, status=2)
    assert "own.toml, line 2" in refused.stderr and "no such file" in refused.stderr
    assert torquewrench_json("replay", "run.jsonl", cwd=tmp_path)["matches"]


def test_a_round_file_is_shaded_smoothly_but_for_its_rims(tmp_path):
    trimesh.creation.cylinder(1.0, 0.3, sections=48).export(tmp_path / "a.stl")
    mesh = shaded(reading.read_shapes(tmp_path / "a.stl").whole.placed(Pose(), (1, -1, 1)))
    normals = mesh.vertices[:, NORMAL]
    on_wall = np.abs(normals[:, 2]) < 0.5
    assert on_wall.sum() == 6 * 48 and np.abs(normals[~on_wall, 2]) == pytest.approx(1)
    assert normals[on_wall, :2] == pytest.approx(mesh.positions[on_wall, :2], abs=0.03)


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("absent.obj", None, "no such file"),
        ("breakerbar", None, "did you mean breaker_bar"),
        ("a.glb", b"glTF", "no sound triangles"),
        ("a.3ds", b"MM", "give a STEP, glTF, OBJ, STL or COLLADA"),
        ("a.stl", stl(0.3)[:-20], "no sound triangles"),
        ("a.stl", stl(math.nan), "no sound triangles"),
        ("a.obj", b"", "is empty"),
        ("a.obj", b"v 0 0 0\nf 1 2 9\n", "no sound triangles"),
        ("a.stl", bytes(2000), "too large"),
        ("a.obj", obj(1) + b"f 1 2 3\n" * 9, "13 triangles"),
    ],
    ids=range(10),
)
def test_a_bad_mesh_gets_one_clear_error(tmp_path, monkeypatch, name, data, complaint):
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
    monkeypatch.setattr(reading, "MOST_TRIANGLES", 10)
    with pytest.raises(InputError, match=f"{name}.*{complaint}"):
        own_tool(tmp_path, f'mesh = "{name}"', {} if data is None else {name: data})


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from([obj, stl]), st.integers(0, 280), st.binary(max_size=12))
def test_a_damaged_file_is_drawn_or_refused(tmp_path_factory, kind, at, damage):
    path, whole = tmp_path_factory.getbasetemp() / f"damaged.{kind.__name__}", kind(0.3)
    at %= len(whole)
    path.write_bytes(whole[:at] + damage + whole[at + len(damage) :])
    try:
        assert np.isfinite(shaded(reading.read_shapes(path).whole).vertices).all()
    except InputError as error:
        assert str(path) in str(error)


def test_visuals_are_drawn_where_their_joints_put_them_and_in_their_colour(tmp_path):
    visual = '<origin xyz="0.2 0 0"/><geometry><box size="0.4 0.02 0.06"/></geometry>'
    files = {"own.urdf": urdf(visual + '<material name="red"/>')}
    arm = own_tool(tmp_path, 'urdf = "own.urdf"', files)["arm"]
    assert bounds(arm) == pytest.approx(np.array([(0.09, 0, -0.03), (0.11, 0.4, 0.03)]))
    assert (arm.vertices[:, COLOUR] == (1, 0, 0)).all()

    visual = '<geometry><mesh filename="a.stl" scale="0.001 0.001 0.001"/></geometry>'
    arm = own_tool(tmp_path, 'urdf = "own.urdf"', {"own.urdf": urdf(visual), "a.stl": stl(50)})
    assert bounds(arm["arm"]) == pytest.approx(np.array([(0.05, 0, 0), (0.1, 0.05, 0.05)]))

    with pytest.raises(InputError, match=r"own\.urdf: link arm needs a <sphere> whose radius"):
        own_tool(
            tmp_path, 'urdf = "own.urdf"', {"own.urdf": urdf("<geometry><sphere/></geometry>")}
        )


def test_with_no_mesh_and_no_visual_a_part_is_what_it_collides_as():
    config = load_config(overrides={"parts.slab.size": [100, 40, 20], "wheel.on": "slab"})
    scene = compile_scene(config)
    mesh = part_look(scene.components["slab"], scene).mesh
    assert np.ptp(mesh.positions, axis=0) == pytest.approx((0.1, 0.04, 0.02))


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"wrench.pivot": 0, "wrench.lock_ring": True},
        {"fastener.thread": "M6", "wheel.target_torque": 10, "ratchet.drive": "1/4 in"},
        {"fastener.thread": "M24", "wheel.bolt_circle": 300, "breaker_bar.drive": "1 in"},
    ],
    ids=range(4),
)
def test_every_shipped_tool_is_solid_and_as_long_as_its_body(keys):
    for tool in compile_scene(load_config(overrides=EVERY_TOOL | keys)).tools.values():
        look = tool_look(tool)
        for mesh in (*look.links.values(), *(each.mesh for each in look.indicators)):
            a, b, c = mesh.positions[mesh.triangles].swapaxes(0, 1)
            assert np.isfinite(mesh.vertices).all()
            assert (a * np.cross(b, c)).sum() > -1e-12, f"{tool.name} is inside out"
        whole, jaw = join(*look.links.values()), tool.ports.get("open_end")
        tip = tool.shape.length + (0.56 * jaw.size if jaw else 0)
        assert whole.positions[:, 0].max() == pytest.approx(tip, abs=0.001), tool.name
        assert len(whole.triangles) < 5000, tool.name


def clearance(mesh, port):
    """The least gap from the vertices to the hex of a nut in this port."""
    points = mesh.positions[:, :2] - port.pose.position[:2]
    flats = np.radians(30 + 60 * np.arange(6))
    return (points @ (np.cos(flats), np.sin(flats))).max(axis=1).min() - port.size / 2


@pytest.mark.parametrize("size", ["13 mm", "19 mm", "27 mm"])
def test_rings_and_jaws_close_on_the_nut_without_cutting_it(size):
    scene = compile_scene(load_config(overrides=EVERY_TOOL | {"fastener.head_size": size}))
    spanner = scene.tools["combination_wrench"]
    (crowfoot,) = (part for part in scene.attachments.values() if part.kind == "crowfoot")
    ends = [(tool_look(spanner).links["head"], port) for port in spanner.ports.values()]
    for mesh, port in *ends, (attachment(crowfoot), crowfoot.ports["mouth"]):
        assert 0 < clearance(mesh, port) < 0.0003


def test_a_softer_torque_stick_is_thinner_and_of_another_colour():
    parts = compile_scene(load_config(overrides=EVERY_TOOL)).attachments
    waists = []
    for name in "torque_stick_80nm", "torque_stick_110nm":
        mesh = attachment(parts[name])
        waist = mesh.vertices[np.isclose(mesh.positions[:, 2], 0.17)][0]
        waists.append((math.hypot(*waist[:2]), waist[COLOUR]))
    (thin, blue), (thick, orange) = waists
    assert thin < thick and blue.argmax() == 2 and orange.argmax() == 0
