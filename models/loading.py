"""Reading a configuration from presets, files and overrides."""

import fnmatch
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations
from os import PathLike, fspath
from os.path import exists, isdir, isfile
from pathlib import Path
from typing import Any

from .catalogue import shipped
from .config.assembly import SHAPE_FILES
from .config.documents import Document, read_toml, tables_in
from .config.fields import ConflictError
from .config.messages import blamed, validate
from .config.root import Config
from .config.tool import ToolConfig, first_notch
from .errors import InputError, suggest
from .scene import compile_scene
from .units import TORQUE, units_named

MOST_INCLUDES = 50
_ROOT = Path(__file__).parents[1]
_SHIPPED = {"urdf": "urdf/*.urdf", "job": "training/jobs/*.toml"}
_SCALE_KEYS = ("minimum_torque", "maximum_torque", "torque_per_notch", "torque_setting")

_TARGETS = ("target_torque", "target_preload", "target_stress", "target_share", "target_stretch")
# Giving one of these keys withdraws its earlier alternatives, which would otherwise win over it.
_ALTERNATIVES = dict.fromkeys(_TARGETS, _TARGETS[1:]) | {
    "joint_stiffness": ("stiffness",),
    "grade": ("yield_torque", "yield_strength"),
    "yield_strength": ("yield_torque",),
    "friction": ("nut_factor",),
    "oiled_friction": ("oiled_nut_factor",),
    "start": ("start_torque",),
}


def load_config(
    *files: str | PathLike[str] | None,
    overrides: Mapping[str, object] | None = None,
    base: Config | None = None,
) -> Config:
    """The defaults (or `base`), then each TOML file or preset, then `overrides` by `section.key`.

    Raises InputError, which names an override as the command line does: `--set`.
    """
    sources: list[Document] = []
    for file in files:
        if file is not None:
            _include(file, sources, ())
    sources += [_override(name, value) for name, value in (overrides or {}).items()]
    tree = dump_config(base or _defaults())
    if _give(sources, "parts") and tree["parts"] == dump_config(_defaults())["parts"]:
        tree["parts"] = {}  # a scene's own parts take the place of the wheel on its stand
    for index, source in enumerate(sources):
        sources[index] = source = _with_places_matched(source, tree)
        together = _given_with(source, sources[: index + 1])
        tree = _merged(tree, source.tree)
        for path, table in tables_in(tree):
            for given in _ALTERNATIVES.keys() & table:
                if source.has((*path, given)) and _is_a_value(table[given]):
                    earlier = (key for key in _ALTERNATIVES[given] if key in table)
                    table |= {key: None for key in earlier if not _give(together, *path, key)}
    config = _checked(_with_round_scales(tree, sources), sources)
    _check_one_target(tree, sources)
    return config


def dump_config(config: Config) -> dict[str, Any]:
    """Every key, as JSON values that `restore_config` reads back exactly."""
    tree = config.model_dump(mode="json")
    tools: dict[str, Any] = tree.pop("tools")
    return tree | tools


def restore_config(tree: Mapping[str, Any], source: str = "the configuration") -> Config:
    return _checked(tree, [Document(source, tree)])


def presets() -> dict[str, Path]:
    """What `--config` takes by name: wheels, wrenches and scenes."""
    return dict(sorted((shipped("presets") | shipped("scenes")).items()))


@cache
def _defaults() -> Config:
    return Config()


def _checked(tree: Mapping[str, Any], sources: Sequence[Document]) -> Config:
    config = validate(Config, tree, sources)
    try:
        compile_scene(config)
    except ConflictError as conflict:
        raise blamed(conflict, sources) from None
    return config


def _include(file: str | PathLike[str], sources: list[Document], within: tuple[Path, ...]) -> None:
    """Adds a file to the sources, after those that its `include` lists."""
    document, path = _open(file)
    tree = dict(document.tree)
    listed = tree.pop("include", [])
    for name in listed if isinstance(listed, list) else [listed]:
        if not isinstance(name, str):
            raise InputError(f"{document.quote(('include',))}: list file names, in quotes")
        if path in within or len(sources) + len(within) > MOST_INCLUDES:
            limit = f"files may not include themselves, or over {MOST_INCLUDES} others"
            raise InputError(f"{document.quote(('include',))}: {limit}")
        is_preset = name in presets() and not isfile(path.parent / name)
        _include(name if is_preset else path.parent / name, sources, (*within, path))
    sources.append(replace(document, tree=tree))
    _find_files_named(sources[-1], path.parent)


def _open(file: str | PathLike[str]) -> tuple[Document, Path]:
    name, known = fspath(file), presets()
    is_file = exists(name) and not isdir(name)
    preset = name.lower().replace("_", "-").removesuffix(".toml")
    if not is_file and preset in known:
        return replace(read_toml(known[preset]), name=f"preset {preset}"), known[preset]
    if not is_file and not set(name) & set("./\\"):
        remedy = suggest(name, known)
        raise InputError(f"{name or 'an empty name'}: no such file or preset; {remedy}")
    return read_toml(file), Path(file).resolve()


def _find_files_named(document: Document, folder: Path) -> None:
    """Gives each body, mesh and job that lies in the document's folder its whole path. One that is
    missing is refused here, where the line that names it is still known."""
    for path, table in tables_in(document.tree):
        for key in ("urdf", "mesh", "job"):
            name, lack = table.get(key), ""
            if not (name and isinstance(name, str)):
                continue
            if isfile(folder / name):
                table[key] = name = str(folder / name)
            if key == "mesh" and Path(name).suffix:
                lack = "no such file lies beside this one; put it there, or correct its name"
            elif key in _SHIPPED:
                names = [file.name.removesuffix(".toml") for file in _ROOT.glob(_SHIPPED[key])]
                if name not in (*names, *SHAPE_FILES):
                    lack = f"no such file lies beside this one, or ships; {suggest(name, names)}"
            if lack and not isfile(name):
                raise InputError(f"{document.quote((*path, key))}: {lack}")


def _override(dotted: str, value: object) -> Document:
    for name in reversed(dotted.split(".")):
        value = {name.strip(): value}
    assert isinstance(value, dict)
    return Document("--set", value)


def _merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    tree = dict(earlier)
    for name, value in later.items():
        both_tables = isinstance(value, Mapping) and isinstance(tree.get(name), Mapping)
        tree[name] = _merged(tree[name], value) if both_tables else value
    return tree


def _give(sources: Sequence[Document], *path: str) -> bool:
    return any(source.has(path) for source in sources)


def _given_with(source: Document, sources: Sequence[Document]) -> list[Document]:
    """A file stands alone, and a command's overrides count as one file."""
    return [source] if source.text else [each for each in sources if not each.text]


def _is_a_value(given: object) -> bool:
    return not isinstance(given, Mapping) and str(given).strip().lower() != "none"


def _with_places_matched(source: Document, tree: Mapping[str, Any]) -> Document:
    """`places.bolt*` stands for each table so far whose name matches."""
    given, known = source.tree.get("places"), tree["places"]
    if not (isinstance(given, Mapping) and isinstance(known, Mapping)):
        return source
    places: dict[str, Any] = {}
    for pattern, keys in given.items():
        names = fnmatch.filter(known, pattern) if "*" in pattern else [pattern]
        if not names:
            remedy = (
                suggest(pattern, known) if known else "a wheel's lugs have their keys in [wheel]"
            )
            raise InputError(f"{source.quote(('places', pattern))}: no place matches; {remedy}")
        table, is_new = pattern.rstrip("0123456789"), source.has(("places", pattern, "on"))
        if table in known and not (pattern in known or is_new):
            remedy = f"the places of a pattern are alike, so change places.{table}"
            raise InputError(f"{source.quote(('places', pattern))}: {remedy}")
        places = _merged(places, dict.fromkeys(names, keys))
    return replace(source, tree={**source.tree, "places": places})


def _with_round_scales(tree: dict[str, Any], sources: Sequence[Document]) -> dict[str, Any]:
    """Where a tool's scale is changed, what the user left unsaid of it is made to suit."""
    own = [source for source in sources if not source.name.startswith("preset ")]
    for name, table in tree.items():
        if any(_give(sources, name, key) for key in ("scale_unit", *_SCALE_KEYS)):
            with suppress(TypeError, KeyError, ValueError):  # validation will say what is wrong
                chosen = [key for key in _SCALE_KEYS if _give(own, name, key)]
                tree[name] = table | _round_scale(table, chosen)
    return tree


def _round_scale(table: Mapping[str, Any], chosen: Sequence[str]) -> dict[str, str]:
    """The keys that weren't chosen: round in the scale's unit, with the setting on a notch."""
    keys = {name: field.default for name, field in ToolConfig.model_fields.items()} | dict(table)
    size = units_named(keys["scale_unit"]).torque_size
    values = {name: TORQUE.parse(keys[name]) for name in _SCALE_KEYS}
    for name in set(_SCALE_KEYS[:3]) - set(chosen):
        on_scale = values[name] / size
        if abs(on_scale - round(on_scale, 2)) > 1e-6:  # it was given for the other unit
            fine = name == "torque_per_notch" or on_scale < 20
            step = 0.1 if on_scale < 0.25 else 0.5 if on_scale < 0.6 else 1 if fine else 5
            values[name] = step * max(round(on_scale / step), 1) * size
    low, high, notch, setting = values.values()
    first = first_notch(low, notch, size)
    nearest = first + notch * round((setting - first) / notch)
    if abs(nearest - setting) > 1e-9 or not low <= setting <= high:
        values["torque_setting"] = min(max(nearest, low), high) if low <= setting <= high else low
    return {name: TORQUE.write(value) for name, value in values.items() if name not in chosen}


def _check_one_target(tree: Mapping[str, Any], sources: Sequence[Document]) -> None:
    """Of two that are given together, neither is the later. A stretch may stand beside any."""
    for path, table in tables_in(tree):
        kinds = [key for key in _TARGETS[:-1] if key in table and _is_a_value(table[key])]
        for other, key in combinations(kinds, 2):
            last = next((each for each in reversed(sources) if each.has((*path, key))), None)
            if not (last and _give(_given_with(last, sources), *path, other)):
                continue
            # Stored scenes may give a place both a torque and a clamp force, which wins.
            if not (last.text and path[0] == "places" and key == "target_preload"):
                remedy = f"{other} is given too; keep one of the two"
                raise InputError(f"{last.quote((*path, key))}: {remedy}")


def with_seed(config: Config, seed: int) -> Config:
    """A scene with scatter draws its frictions from the run's seed, unless it names its own."""
    if not config.scene.scatter or config.scene.scatter_seed:
        return config
    return load_config(overrides={"scene.scatter_seed": seed}, base=config)
