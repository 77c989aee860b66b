import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from machine import torquewrench

from torquewrench.models import InputError, load_config, rate_joint
from torquewrench.models.compat import tomllib
from torquewrench.models.config.documents import toml_text
from torquewrench.models.loading import dump_config, presets, restore_config
from torquewrench.models.scene import compile_scene
from torquewrench.training import load_job
from torquewrench.training.jobs.plan import Plan

MINE = '# Käfer\n[wheel]\nlugs = 4\ntarget_torque = "100 lbf·ft"\n'
KEYS = [f"{section}.{key}" for section, keys in dump_config(load_config()).items() for key in keys]


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="my.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(encoding, newline):
    Path("my.toml").write_bytes(MINE.replace("\n", newline).encode(encoding))
    config = load_config("my.toml")
    assert (config.wheel.lugs, config.target_torque) == (4, pytest.approx(135.582, abs=1e-3))


@pytest.mark.parametrize(("comment", "encoding"), [("車輪、ナット", "cp932"), ("ťažký", "cp1250")])
def test_a_comment_in_another_code_page_does_not_keep_a_file_shut(comment, encoding):
    Path("my.toml").write_bytes(f"# {comment}\n[wheel]\nlugs = 4\n".encode(encoding))
    assert load_config("my.toml").wheel.lugs == 4


def test_later_wins_key_by_key():
    first = saved("[wheel]\nlugs = 4\nrundown = 5\n[wrench.break_haptic_profile]\nfrequency = 99")
    second = saved("wheel.lugs = 6", "second.toml")
    config = load_config(first, second, overrides={"wrench.break_haptic_profile.amplitude": 0.9})
    pulse, usual = config.wrench.break_haptic_profile, load_config().wrench.break_haptic_profile
    assert (config.wheel.lugs, config.wheel.rundown) == (6, 0.005)
    assert (pulse.amplitude, pulse.frequency, pulse.duration) == (0.9, 99, usual.duration)
    assert load_config(overrides={"wheel.lugs": 5}, base=config).wheel.rundown == 0.005


def test_the_later_kind_of_target_wins():
    force = saved('[wheel]\ntarget_preload = "20 kN"')
    assert load_config("ford-focus-2012", force).target_torque == pytest.approx(73.1, abs=0.1)
    assert load_config(force, "ford-focus-2012").target_torque == 135


TARGETS = {
    "target_torque": "70 Nm",
    "target_preload": "25 kN",
    "target_stress": "400 MPa",
    "target_share": "55 %",
    "target_stretch": "0.1 mm",
}


@pytest.mark.parametrize(("earlier", "later"), list(permutations(TARGETS, 2)))
def test_any_kind_of_target_replaces_any_other(earlier, later):
    first, then = ({f"wheel.{key}": TARGETS[key]} for key in (earlier, later))
    alone, base = load_config(overrides=then).target_torque, load_config(overrides=first)
    assert alone != pytest.approx(base.target_torque)
    assert load_config(overrides=then, base=base).target_torque == alone


@pytest.mark.parametrize(("one", "other"), list(permutations(list(TARGETS)[:-1], 2)))
@pytest.mark.parametrize(("scene", "table"), [(None, "wheel"), ("cylinder-head", "places.bolt")])
def test_two_kinds_of_target_given_together_are_refused(scene, table, one, other):
    with pytest.raises(InputError, match="is given too; keep one of the two"):
        load_config(scene, overrides={f"{table}.{key}": TARGETS[key] for key in (one, other)})


def test_a_stored_scene_whose_place_has_a_torque_and_a_clamp_force_still_opens():
    force = '[places.rod_upper]\ntarget_preload = "20 kN"\n'
    both, alone = saved(f"{force}target_torque = 9"), saved(force, "alone.toml")
    one, other = (compile_scene(load_config("engine-bench", each)) for each in (both, alone))
    assert one.places["rod_upper"].target_torque == other.places["rod_upper"].target_torque != 9


def test_a_torque_replaces_a_scenes_stretch_and_none_replaces_nothing():
    def target(key, value):
        config = load_config("engine-bench", overrides={f"places.rod_upper.{key}": value})
        return compile_scene(config).places["rod_upper"].target_torque

    assert target("target_torque", 30) == 30
    assert target("target_preload", "none") == pytest.approx(33.7, abs=0.05)


def test_a_later_strength_replaces_a_measured_yield_torque():
    measured, strength = saved("fastener.yield_torque = 200"), {"fastener.yield_strength": 700}
    alone = rate_joint(load_config(overrides=strength))
    assert rate_joint(load_config(measured, overrides=strength)) == alone


@pytest.mark.parametrize(
    ("key", "given", "read"),
    [
        ("fastener.grade", 10.9, "10.9"),
        ("fastener.grade", 8, "8"),
        ("fastener.grade", "SAE grade 5", "5"),
        ("fastener.seat", "Ball", "ball"),
        ("fastener.tightening_direction", "anti-clockwise", "counter_clockwise"),
        ("fastener.start_torque", "none", None),
        ("wrench.attachment_chain", "socket_19mm", ("socket_19mm",)),
        (
            "wrench.attachment_chain",
            "[extension_75mm, socket_19mm]",
            ("extension_75mm", "socket_19mm"),
        ),
    ],
)
def test_values_as_a_shell_or_a_person_gives_them(key, given, read):
    section, name = key.split(".")
    assert getattr(getattr(load_config(overrides={key: given}), section), name) == read


def test_a_new_range_winds_down_a_setting_that_was_never_chosen():
    assert load_config(overrides={"wrench.maximum_torque": 100}).wrench.torque_setting == 40
    assert load_config(overrides={"wrench.maximum_torque": 300}).wrench.torque_setting == 128


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("[wheel]\n\nlugs = 0  # none", ["line 3: wheel.lugs = 0:", "from 1 to 64"]),
        ("[wheel]\nlugs = true", ["line 2: wheel.lugs = true:", "a number"]),
        ("[wheel]\nlugs = 4.5", ["wheel.lugs = 4.5", "whole number"]),
        ("[fastener]\nfriction = nan", ["friction = nan", "from 0.02 to 0.6"]),
        ("[fastener]\nfriction = 0,14", ["line 2", "0.14"]),
        ("[wheel]\ntarget_torque = '5 mm'", ["'5 mm'", "Nm", "lbf-ft"]),
        ("[wheel]\ntarget_torque = 135 Nm", ["line 2", 'target_torque = "135 Nm"']),
        ("[wheel]\ntarget_torqe = 135", ["line 2", "did you mean target_torque?"]),
        ("[whel]\nlugs = 4", ["line 1: whel", "did you mean wheel?"]),
        ("lugs = 4", ["line 1", "belongs under [wheel]"]),
        ("[wheel]\nthread = 'M8'", ["line 2", "belongs under [fastener]"]),
        ("[wheel]\nlugs = 4\nlugs = 5", ["line 3", "earlier"]),
        ("[fastener]\nthread = “M12”", ["line 2", "straight"]),
        ("[fastener]\nthread = 'M13'", ["'M13'", "M12, M14"]),
        ("[fastener]\nthread = 'M12x15'", ["'M12x15'", "0.5 to 1.75 mm"]),
        ("[fastener]\ngrade = 11.9", ["11.9", "10.9"]),
        ("[fastener]\nseat = 'round'", ["'round'", '"ball"']),
        ("[fastener]\nhead_size = 10", ["line 2", "more than the 12 mm"]),
        ("[fastener]\nseat = 'ball'\nball_radius = 8", ["line 3", "at least 9.18 mm"]),
        ("[fastener]\nstart_torque = 400", ["line 2", "292.6 Nm at most"]),
        ("[wheel]\ntarget_preload = '90 kN'", ["line 2", "80 kN at most"]),
        ("[wheel]\ntarget_torque = 1\ntarget_preload = '3 kN'", ["line 3", "one of the two"]),
        ("[wheel]\nlugs = 30", ["wheel.lugs = 30", "wheel.bolt_circle at least"]),
        ("[wrench]\nmaximum_torque = 30", ["line 2: wrench.maximum_torque = 30", "40 Nm"]),
        ("[wrench]\ntorque_setting = 300", ["line 2", "200 Nm"]),
        ("[wrench]\nmaximum_torque = 2000\naxial_travel_per_revolution = 5", ["line 3", "room"]),
        ("[wrench]\nattachment_chain = ['socket_91mm']", ["line 2", "no part socket_91mm"]),
        ("[wrench]\nbreak_haptic_profile = {amplitude = 3}", ["line 2", "amplitude = 3"]),
    ],
)
def test_a_bad_file_gets_one_message_with_the_place_the_value_and_a_remedy(text, parts):
    with pytest.raises(InputError) as caught:
        load_config(saved("[scene]\nanchor = 'stage'", "good.toml"), saved(text))
    message = str(caught.value)
    assert message.startswith("my.toml, line ")
    assert "\n" not in message
    for part in parts:
        assert part in message


@pytest.mark.parametrize(
    ("name", "part"),
    [("nope.toml", "nope.toml"), (".", "folder"), ("ford-focus", "did you mean ford-focus-2012")],
)
def test_what_is_neither_file_nor_preset(name, part):
    with pytest.raises(InputError, match=part):
        load_config(name)


def test_the_command_names_the_flag_and_exits_with_2(tmp_path):
    done = torquewrench("plot", "--set", "wheel.lug=4", cwd=tmp_path, status=2)
    assert done.stderr == "error: --set: wheel.lug = 4: no such key; did you mean lugs?\n"
    assert list(tmp_path.iterdir()) == []


SCALARS = st.one_of(
    st.booleans(), st.integers(), st.floats(), st.floats(0, 200), st.text(max_size=6), st.dates()
)
VALUES = SCALARS | st.lists(SCALARS, max_size=4) | st.dictionaries(st.text(max_size=3), SCALARS)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, min_size=1, max_size=2))
def test_any_value_is_refused_by_name_or_survives_a_recording(overrides):
    try:
        config = load_config(overrides=overrides)
    except InputError as error:
        assert any(str(error).startswith(f"--set: {key}") for key in overrides)
    else:
        assert restore_config(json.loads(json.dumps(dump_config(config)))) == config


@pytest.mark.parametrize("name", presets())
def test_presets_are_safe_joints_that_say_what_they_are(name):
    config = load_config(name)
    assert restore_config(dump_config(config)) == config
    if config.wheel.on:
        assert config.target_torque < rate_joint(config).assembly_torque_nm
    assert not Plan(load_job(None, config), config).problem
    assert "not service data" in presets()[name].read_text("utf-8")


def test_a_later_wheel_replaces_an_earlier_one_whole():
    assert load_config("chrysler-1968-left", "vw-golf-4") == load_config("vw-golf-4")


def test_a_file_wins_over_a_preset_of_its_name():
    assert load_config(saved("wheel.lugs = 3", "vw-golf-4")).wheel.lugs == 3


def test_written_keys_read_back():
    keys = {"wheel.lugs": 4, "wheel.torque_critical": False, "bench.sockets": ['3/4"', 17.5]}
    text = toml_text(keys | {"wrench.break_haptic_profile.amplitude": 0.9}, ["two", "lines\n\x07"])
    assert tomllib.loads(text)["bench"] == {"sockets": ['3/4"', 17.5]}
    config = load_config(saved(text))
    assert (config.wheel.lugs, config.wheel.torque_critical) == (4, False)
    assert config.wrench.break_haptic_profile.amplitude == 0.9
