"""Reading a configuration from files and overrides."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import InputError
from .root import Config


def load_config(
    *files: str | PathLike[str] | None,
    overrides: Mapping[str, object] | None = None,
    base: Config | None = None,
) -> Config:
    """The defaults (or `base`), then each TOML file, then `overrides` by `section.key`."""
    tree: dict[str, Any] = dump_config(base) if base else {}
    for file in filter(None, files):
        for section, keys in tomllib.loads(Path(file).read_text("utf-8")).items():
            tree.setdefault(section, {}).update(keys)
    for dotted, value in (overrides or {}).items():
        section, name = dotted.split(".", 1)
        tree.setdefault(section, {})[name] = value
    return restore_config(tree, "the configuration")


def dump_config(config: Config) -> dict[str, Any]:
    """Every key, as JSON values that `restore_config` reads back exactly."""
    return config.model_dump(mode="json")


def restore_config(tree: Mapping[str, Any], source: str) -> Config:
    try:
        return Config.model_validate(tree)
    except ValidationError as error:
        raise InputError(f"{source}: {error}") from None
