"""The scenes that the menu offers: the first lesson, those that ship, and the user's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..models.catalogue import shipped
from ..models.config import Config
from ..models.config.documents import read_toml
from ..models.errors import InputError
from ..models.text import read_text
from ..training import Job, load_job
from .lesson import FIRST_LESSON, FirstLesson, Lesson, first_scene

MOST_FILES = 200  # that are looked into, for each pattern of each folder

Configure = Callable[[list[str]], Config]  # from files, with the command line's own keys on top


class SceneEntry(NamedTuple):
    """A scene in the menu. `load` reads its file as it is now, and may raise InputError."""

    title: str
    load: Callable[[], tuple[Config, Job]]
    lesson: type[Lesson] = Lesson


def scene_list(
    files: Sequence[str], config: Config, job: Job, configure: Configure, folders: Iterable[Path]
) -> tuple[list[SceneEntry], SceneEntry]:
    """The list, and its entry for the `config` and the `job` that the command line's `files` gave.
    Those of the files that aren't scenes apply to every scene."""
    settings = [file for file in files if not _title_of(shipped("scenes").get(file, Path(file)))]

    def load(*scene: str) -> tuple[Config, Job]:
        loaded = configure([*scene, *settings])
        return loaded, load_job(None, loaded)

    first = SceneEntry(FIRST_LESSON, partial(first_scene, config), FirstLesson)
    entries = [first, SceneEntry(Job().title, load)]
    named = {shipped("scenes").get(file, Path(file)).resolve() for file in files}
    given, paths = None, (*shipped("scenes").values(), *named, *_own(folders))
    for path in dict.fromkeys(map(Path.resolve, paths)):
        if title := _title_of(path):
            if any(entry.title == title for entry in entries):
                title += f" ({_name_of(path)})"
            given = len(entries) if path in named else given
            entries.append(SceneEntry(title, partial(load, str(path))))
    if given is None:
        given, entries[1] = 1, entries[1]._replace(title=config.scene.title or job.title)
    entries[given] = entries[given]._replace(load=lambda: (config, job))
    return entries, entries[given]


def _own(folders: Iterable[Path]) -> Iterator[Path]:
    for folder in folders:
        for pattern in ("*.toml", "*/*.toml"):
            with suppress(OSError):
                yield from sorted(islice(folder.glob(pattern), MOST_FILES))


def _title_of(path: Path) -> str:
    """Empty, unless the file is a scene's: one with a title, or with parts and places."""
    try:
        tree = read_toml(path).tree
    except InputError:  # one with a slip in it is listed, so that starting it says where
        with suppress(InputError):
            return _name_of(path) if "[scene]" in read_text(path, "a scene", 1_000_000) else ""
        return ""
    scene = tree.get("scene")
    title = scene.get("title") if isinstance(scene, dict) else None
    if isinstance(title, str) and title.strip():
        return title.strip()
    return _name_of(path) if "parts" in tree and "places" in tree else ""


def _name_of(path: Path) -> str:
    return path.parent.name if path.stem == "scene" else path.stem
