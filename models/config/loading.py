"""Reading a configuration from presets, files and overrides."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..errors import InputError, suggest
from ..units import TORQUE
from .documents import Document, read_toml
from .messages import validate
from .root import Config

PRESETS = Path(__file__).parent.parent / "presets"

# Giving the first of a pair withdraws an earlier second, which would otherwise win over it.
_ALTERNATIVES = (
    ("wheel", "target_torque", "target_preload"),
    ("wheel", "joint_stiffness", "stiffness"),
    ("fastener", "grade", "yield_torque"),
    ("fastener", "start", "start_torque"),
)


def load_config(
    *files: str | PathLike[str] | None,
    overrides: Mapping[str, object] | None = None,
    base: Config | None = None,
) -> Config:
    """The defaults (or `base`), then each TOML file or preset, then `overrides` by `section.key`.

    Raises InputError, which names an override as the command line does: `--set`.
    """
    sources = [_open(file) for file in files if file is not None]
    sources += [_override(name, value) for name, value in (overrides or {}).items()]
    tree = dump_config(base or Config())
    for index, source in enumerate(sources):
        together = [source] if source.text else [s for s in sources[: index + 1] if not s.text]
        tree = _merged(tree, source.tree)
        for section, given, withdrawn in _ALTERNATIVES:
            if source.has((section, given)) and not _give(together, section, withdrawn):
                tree[section] = tree[section] | {withdrawn: None}
    _wind_down_if_out_of_range(tree, sources)
    config = validate(Config, tree, sources)
    _check_one_target(config, sources)
    return config


def dump_config(config: Config) -> dict[str, Any]:
    """Every key, as JSON values that `restore_config` reads back exactly."""
    return config.model_dump(mode="json")


def restore_config(tree: Mapping[str, Any], source: str = "the configuration") -> Config:
    return validate(Config, tree, [Document(source, tree)])


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def _open(file: str | PathLike[str]) -> Document:
    name, presets = fspath(file), preset_names()
    is_file = False
    with suppress(OSError, ValueError):
        is_file = Path(name).exists() and not Path(name).is_dir()
    preset = name.lower().replace("_", "-").removesuffix(".toml")
    if not is_file and preset in presets:
        document = read_toml(PRESETS / f"{preset}.toml")
        return Document(f"preset {preset}", document.tree, document.text)
    if not is_file and not set(name) & set("./\\"):
        raise InputError(
            f"{name or 'an empty name'}: no such file or preset; {suggest(name, presets)}"
        )
    return read_toml(file)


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


def _give(sources: Sequence[Document], section: str, name: str) -> bool:
    return any(source.has((section, name)) for source in sources)


def _wind_down_if_out_of_range(tree: dict[str, Any], sources: Sequence[Document]) -> None:
    """A setting that the user never chose must not stop them from changing the range."""
    own = [source for source in sources if not source.name.startswith("preset ")]
    if _give(own, "wrench", "torque_setting"):
        return
    with suppress(TypeError, KeyError, ValueError):  # validation will say what is wrong
        wrench = tree["wrench"]
        names = ("minimum_torque", "torque_setting", "maximum_torque")
        low, setting, high = (TORQUE.parse(wrench[name]) for name in names)
        if not low <= setting <= high:
            wrench["torque_setting"] = wrench["minimum_torque"]


def _check_one_target(config: Config, sources: Sequence[Document]) -> None:
    path = ("wheel", "target_preload")
    last = next((source for source in reversed(sources) if source.has(path)), None)
    if last and config.wheel.target_preload is not None:
        together = [last] if last.text else [source for source in sources if not source.text]
        if _give(together, "wheel", "target_torque"):
            raise InputError(f"{last.quote(path)}: target_torque is given too; keep one of the two")
