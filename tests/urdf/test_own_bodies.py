"""A body that is given as a file has one shape, for the eye, the engine and the operator."""

import builtins
import json
import os
import shutil
import signal
from contextlib import suppress

import numpy as np
import pytest
import trimesh
from cad_files import bracket, bracket_package, flange_step
from PIL import Image
from pytest import approx

from torquewrench.models import InputError, MachineError, Pose, load_config
from torquewrench.sim import Operator, Recorder, Recording, Sandbox
from torquewrench.sim.operator.surroundings import THIN, Surroundings
from torquewrench.sim.recording.relocation import relocated
from torquewrench.urdf import geometry
from torquewrench.urdf.cad import native, reading
from torquewrench.urdf.meshes.lookup import part_look
from torquewrench.urdf.meshes.mesh import COLOUR
from torquewrench.urdf.own_bodies import body_urdf, open_scene
from torquewrench.urdf.parsing import parse_urdf

SIZE = (0.16, 0.08, 0.112)
WHERE = (-0.15, 0.3, 1.1)


def scene_with(folder, keys):
    own = f"[parts.own]\nat = {[1000 * each for each in WHERE]}\n{keys}\n"
    (folder / "own.toml").write_text(f"[parts.wheel]\nlike = 'wheel_on_stand'\n{own}")
    return folder / "own.toml"


def drawn(folder, keys):
    scene = open_scene(load_config(scene_with(folder, keys)))
    return part_look(scene.components["own"], scene).mesh


@pytest.mark.parametrize("kind", ["urdf", "mesh"])
def test_a_bracket_stops_a_wrench_at_its_faces_and_lets_it_into_its_corner(
    make_mechanic, tmp_path, capfd, kind
):
    bracket_package(tmp_path)
    keys = {
        "urdf": "urdf = 'angle_description/urdf/angle.urdf'",
        "mesh": "mesh = 'angle_description/meshes/Angle.STL'\nsize = [160, 80, 112]",
    }
    man = make_mechanic(scene_with(tmp_path, keys[kind])).pick_up("wrench")
    shape, own = man.box.scene.main_tool.shape, Pose(WHERE)

    def head_stops_at(x, z):
        """Its back is up and its handle is toward −X."""
        man.bring("wrench.drive", own @ Pose((x, 0, z), (0, 1, 0, 0)), 0.6, keep_twist=False)
        man.wait(0.4)
        return own.locate(man.site("wrench.drive").position)[::2]

    head_stops_at(0.0, 0.2)
    corner = (0.068 - shape.head_radius, 0.006)
    near = (corner[0] - 0.004, corner[1] + 0.004)
    assert head_stops_at(*near) == approx(near, abs=0.001)
    assert head_stops_at(0.0, -0.002)[1] == approx(corner[1], abs=0.002)
    head_stops_at(0.0, 0.05)
    assert head_stops_at(0.06, 0.05)[0] == approx(corner[0], abs=0.002)

    room = Surroundings(man.box).room_round
    assert room(own @ Pose((0.03, 0, 0.05)), [(0, 0, 0)]) + THIN == approx(0.038, abs=0.003)
    assert room(own @ Pose((0.074, 0, 0.05)), [(0, 0, 0)]) < -THIN
    look = part_look(man.box.scene.components["own"], man.box.scene).mesh
    assert np.ptp(look.positions, axis=0) == approx(SIZE)
    assert (look.vertices[:, COLOUR] == (1, 0, 0)).all() == (kind == "urdf")
    assert capfd.readouterr() == ("", "")


def test_a_body_of_hundreds_of_shapes_opens(tmp_path, capfd):
    shape = '<visual><origin xyz="{} 0 0"/><geometry><box size=".01 .01 .01"/></geometry></visual>'
    shapes = "".join(shape.format(n / 1000) for n in range(400))
    (tmp_path / "a.urdf").write_text(f'<robot name="a"><link name="a">{shapes}</link></robot>')
    with Sandbox(load_config(scene_with(tmp_path, "urdf = 'a.urdf'"))) as box:
        assert box.scene.components["own"].shape.size == approx((0.409, 0.01, 0.01))
    assert capfd.readouterr() == ("", "")


def test_missing_mass_and_inertia_are_those_of_the_shape_in_steel(tmp_path):
    config = load_config(scene_with(tmp_path, f"urdf = '{bracket_package(tmp_path)}'"))
    text = body_urdf(open_scene(config).components["own"])
    (link,), true = parse_urdf(text).links.values(), bracket()
    assert link.mass == approx(7850 * true.volume, rel=0.03)
    assert link.centre.position == approx(true.center_mass, abs=0.001)
    assert link.moments == approx(7850 * true.moment_inertia[np.triu_indices(3)], abs=2e-4)


def test_a_bare_export_of_a_tool_passes_its_load(make_mechanic, tmp_path, capfd):
    bar = trimesh.creation.box((0.22, 0.02, 0.02)).apply_translation((0.1, 0, -0.012))
    bar.export(tmp_path / "bar.stl")
    (tmp_path / "bar.urdf").write_text(
        """<robot name="bar"><link name="root"/><link name="bar"><visual><geometry>
        <mesh filename="bar.stl"/></geometry></visual></link><joint name="j" type="fixed">
        <parent link="root"/><child link="bar"/></joint></robot>"""
    )
    for key in ("urdf = 'bar.urdf'", "mesh = 'bar.stl'"):
        keys = f"{key}\nlength=200\ngrip=160\nhand_force=300\nattachment_chain=['socket_19mm']"
        (tmp_path / "own.toml").write_text(f"[bench]\ntools = ['bar']\n[bar]\n{keys}\n")
        man = make_mechanic(tmp_path / "own.toml")
        man.pick_up("bar").seat("bar")
        man.swing(200, 150)
        man.wait(0.3)
        assert man.nut().torque_nm == approx(300 * 0.16, rel=0.03)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("suffix", ["glb", "gltf", "dae", "obj"])
def test_a_file_keeps_its_colour_and_its_size(tmp_path, suffix):
    mesh, paints = trimesh.creation.box(SIZE), trimesh.visual.material
    paint = paints.PBRMaterial(baseColorFactor=(0, 255, 0, 255))
    mesh.visual = trimesh.visual.TextureVisuals(material=paint)
    if suffix == "obj":
        paint = paints.SimpleMaterial(image=Image.new("RGB", (4, 4), (0, 255, 0)))
        mesh.visual = trimesh.visual.TextureVisuals(np.zeros((8, 2)), paint)
    if suffix == "dae":
        mesh.apply_scale(100)
    mesh.export(path := tmp_path / f"a.{suffix}")
    if suffix == "dae":
        path.write_text(
            path.read_text().replace("<up_axis>", '<unit meter="0.01" name="cm"/><up_axis>')
        )
    look = drawn(tmp_path, f"mesh = '{path.name}'" + "\nsize = [150, 80, 99]" * (suffix == "obj"))
    assert np.ptp(look.positions, axis=0) == approx(SIZE)
    assert (look.vertices[:, COLOUR] == (0, 1, 0)).all()


def test_a_step_file_has_its_own_unit_and_is_converted_once(tmp_path, monkeypatch):
    (tmp_path / "a.step").write_text(flange_step([], unit="CENTI", across=70))
    assert np.ptp(reading.read_shapes(tmp_path / "a.step").whole.vertices[:, 2]) == approx(0.46)
    monkeypatch.setattr(native, "_worker", None)
    copy = shutil.copy(tmp_path / "a.step", tmp_path / "b.stp")
    assert np.ptp(reading.read_shapes(copy).whole.vertices[:, 2]) == approx(0.46)


def test_a_file_opens_none_outside_its_own_folder(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    faces = "usemtl paint\n" + trimesh.creation.box(SIZE).export(file_type="obj")
    for folder in (tmp_path, inner):
        (folder / "paint.mtl").write_text("newmtl paint\nKd 1 0 0\n")
    for name, is_read in {
        "paint.mtl": True,
        "../paint.mtl": False,
        tmp_path / "paint.mtl": False,
    }.items():
        (inner / "a.obj").write_text(f"mtllib {name}\n{faces}")
        assert (reading.read_shapes(inner / "a.obj").whole.colours == (1, 0, 0)).all() == is_read


def test_a_heavy_mesh_is_simplified(tmp_path, monkeypatch):
    monkeypatch.setattr(geometry, "MOST_DRAWN", 1000)
    ball = trimesh.creation.icosphere(4, 0.1)
    ball.visual.vertex_colors = np.where(ball.vertices[:, 2:] > 0, (255, 0, 0), (0, 0, 255))
    ball.export(tmp_path / "a.glb")
    look = drawn(tmp_path, "mesh = 'a.glb'\nmesh_collides = false")
    assert len(look.triangles) == approx(1000, abs=10)
    assert np.linalg.norm(look.positions, axis=1) == approx(0.1, rel=0.02)
    assert (look.vertices[look.positions[:, 2] > 0.03, COLOUR] == (1, 0, 0)).all()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "is empty"),
        ("solid a", "is not a STEP file"),
        (flange_step([])[:2000], "is cut off"),
        (flange_step([]).replace("#20=", "#920="), "some of it is missing"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        (flange_step([]).replace("DATA;", "DATA;#999=DOCUMENT_FILE('b.STEP');"), "in other files"),
    ],
    ids=range(6),
)
def test_a_bad_step_file_is_refused_before_it_is_converted(tmp_path, monkeypatch, text, complaint):
    monkeypatch.setattr(native, "run_apart", None)
    (tmp_path / "a.step").write_text(text)
    with pytest.raises(InputError, match=rf"a\.step .*{complaint}"):
        Sandbox(load_config(scene_with(tmp_path, "mesh = 'a.step'")))


def test_with_no_cad_extra_a_step_file_gives_the_command_that_installs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "find_spec", lambda name: None)
    (tmp_path / "a.step").write_text(flange_step([]))
    with pytest.raises(MachineError, match=r'-m pip install "torquewrench\[cad\]"'):
        reading.read_shapes(tmp_path / "a.step")


def test_a_native_library_can_print_and_crash_unseen(capfd):
    def crash():
        os.write(1, b"banner"), os.write(2, b"banner"), os._exit(139)

    with pytest.raises(native.NativeError):
        native.run_apart(crash)
    assert native.run_apart(np.arange, 2) is not None
    assert capfd.readouterr() == ("", "")


def test_a_ctrl_c_that_trimesh_swallows_as_it_loads_is_still_heard(monkeypatch):
    def swallowing(name, *rest, usual=builtins.__import__):
        if name == "trimesh":
            with suppress(BaseException):
                signal.raise_signal(signal.SIGINT)
        return usual(name, *rest)

    native.load_trimesh.cache_clear()
    monkeypatch.setattr(builtins, "__import__", swallowing)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            native.load_trimesh()
    finally:
        signal.signal(signal.SIGINT, usual)


def test_a_look_that_reaches_out_of_its_box_one_way_still_opens(tmp_path):
    trimesh.creation.box((200, 200, 600)).export(tmp_path / "a.stl")
    look = drawn(tmp_path, "mesh = 'a.stl'\nsize = [200, 200, 100]")
    assert np.ptp(look.positions, axis=0) == approx((0.2, 0.2, 0.6))


def test_a_size_that_a_mesh_does_not_fit_is_given_in_both_units_that_it_may_be_in(tmp_path):
    trimesh.creation.box((40, 40, 40)).export(tmp_path / "a.stl")
    with pytest.raises(InputError, match=r"near its body's 7\.5 in or 190\.5 mm;"):
        drawn(tmp_path, "mesh = 'a.stl'\nsize = ['7.5 in', '7.5 in', '7.5 in']")


def test_in_an_older_recording_a_mesh_of_any_size_is_only_a_look(tmp_path):
    trimesh.creation.box((320, 320, 320)).export(tmp_path / "a.stl")
    config = load_config(scene_with(tmp_path, "mesh = 'a.stl'\nsize = [100, 20, 20]"))
    with Sandbox() as box, Recorder(tmp_path / "new.jsonl", config, box.state.lugs) as recorder:
        frame = next(Operator(box).wait(0.1))
        recorder.write(frame, box.step(frame), box.sample)
    header, rest = (tmp_path / "new.jsonl").read_text().split("\n", 1)
    header = json.loads(header)
    del header["config"]["parts"]["own"]["mesh_collides"]
    (tmp_path / "old.jsonl").write_text(f"{json.dumps(header)}\n{rest}")
    config = Recording(tmp_path / "old.jsonl").config
    with pytest.warns(UserWarning, match="taken as 320 mm long"), Sandbox(config) as box:
        assert box.scene.components["own"].shape.size == approx((0.1, 0.02, 0.02))
    (tmp_path / "a.stl").unlink()
    Sandbox(config, needs_meshes=False).close()


def test_a_scene_from_another_machine_is_found_by_the_end_of_its_path(tmp_path):
    urdf = bracket_package(tmp_path)
    (tmp_path / "angle.urdf").write_text("a namesake")
    was = {"parts.own.urdf": r"C:\Users\Zoë\angle_description\urdf\angle.urdf", "wheel.on": "own"}
    config, lost = relocated(load_config(overrides=was), [tmp_path], insist=False)
    assert (config.parts["own"].urdf, lost) == (str(urdf), [])
