"""Finds a recorded scene's files after their folder has moved, perhaps to another machine."""

from collections.abc import Sequence
from os.path import isfile
from pathlib import Path, PureWindowsPath

from ...models.config import Config
from ...models.config.documents import tables_in
from ...models.loading import dump_config, restore_config


def relocated(config: Config, folders: Sequence[Path], insist: bool) -> tuple[Config, list[str]]:
    """With each file that has gone looked for in these folders, and those that weren't found.

    To `insist` is to look there first, even for a file that is still where it was.
    """
    tree, lost = dump_config(config), []
    for _, table in tables_in(tree):
        for key in ("urdf", "mesh"):
            file = table.get(key)
            if not isinstance(file, str) or PureWindowsPath(file).name == file:
                continue
            was, moved = [Path(file)], _ways_to(file, folders)
            if found := next(filter(isfile, moved + was if insist else was + moved), None):
                table[key] = str(found.absolute())
            else:
                lost.append(file)
    return restore_config(tree), lost


def _ways_to(file: str, folders: Sequence[Path]) -> list[Path]:
    """Under each folder, by as much of its old path as can be."""
    names = PureWindowsPath(file).parts[1:] or (file,)
    return [each.joinpath(*names[first:]) for first in range(len(names)) for each in folders]
