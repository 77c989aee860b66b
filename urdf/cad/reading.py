"""Reads STEP, glTF, OBJ, STL and COLLADA files.

The only other files that are opened are those that a file names in its own folder or below: an
OBJ's materials, a glTF's buffers, and textures.
"""

import io
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

import numpy as np

from ...models.compat import ignoring
from ...models.errors import InputError, MissingExtraError
from . import native
from .surface import Floats, Surface

STEP_FILES = (".step", ".stp")
GLTF_FILES = (".glb", ".gltf")
UNITLESS_FILES = (".obj", ".stl")
SHAPE_FILES = (*STEP_FILES, *GLTF_FILES, *UNITLESS_FILES, ".dae")
FORMATS = "STEP, glTF, OBJ, STL or COLLADA"
MOST_BYTES = 250_000_000
MOST_TRIANGLES = 5_000_000
GAMMA = 2.2  # from a colour as displayed to a reflectance
_OTHER_STEP_FILE = re.compile(rb"DOCUMENT_FILE\s*\([^;]{0,999}\.(?i:ste?p)'")
_STEP_SHAPE = re.compile(rb"_(?:FACE|SHELL|LOOP|EDGE|CURVE|BOUND|POINT|3D) ?\( ?'[^']*'([^;']*);")
_UNNAMED = ("=>", "solid", "compound", "open cascade", "geometry", "mesh", "gltf", "world", "nauo")


@dataclass(frozen=True)
class ShapeFile:
    """The `bodies` of a file, in its own numbers. `unit` is the metres in one, if the file says."""

    bodies: tuple[Surface, ...]
    unit: float | None
    whole: Surface


def read_shapes(file: str | Path) -> ShapeFile:
    """Raises InputError, or MissingExtraError for a STEP file that nothing installed can read."""
    path = Path(file)
    if path.suffix.lower() not in SHAPE_FILES:
        raise InputError(f"{path} isn't a shape that can be read; give a {FORMATS} file")
    return _parsed(path, _bytes_of(path))


def _bytes_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"{path}: no such file; put it there, or correct its name")
        if path.stat().st_size > MOST_BYTES:
            raise InputError(
                f"{path} is too large: a shape may be {MOST_BYTES / 1e6:g} MB at most; "
                "export only the parts that are worked on"
            )
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give a file that can be read") from None


@lru_cache(maxsize=64)  # spares share a file, and a sweep opens its scene many times
def _parsed(path: Path, data: bytes) -> ShapeFile:
    suffix = path.suffix.lower()
    if not data.strip():
        raise InputError(f"{path} is empty; export it again")
    if data.startswith(b"version https://git-lfs"):
        raise InputError(f"{path} is only a Git LFS pointer; get the file with `git lfs pull`")
    if suffix in STEP_FILES:
        data, suffix = _tessellated(path, data), ".glb"
    elif suffix == ".obj":  # its names and comments may be in any encoding
        data = data.decode("utf-8-sig", errors="replace").encode()
    try:
        bodies, unit = _bodies(path, data, suffix)
        whole = Surface.joined(bodies)
        is_sound = bool((abs(whole.vertices) < 1e9).all() and whole.areas.any())
    except InputError:
        raise
    except Exception:  # the readers fail in many ways on a damaged file
        is_sound = False
    if not is_sound:
        raise InputError(
            f"{path} has no sound triangles; export it again, as solids and uncompressed"
        )
    return ShapeFile(tuple(bodies), None if suffix in UNITLESS_FILES else unit, whole)


def _tessellated(path: Path, data: bytes) -> bytes:
    if b"ISO-10303-21" not in data[:4096]:
        raise InputError(f"{path} is not a STEP file; export it again as STEP, uncompressed")
    if b"END-ISO-10303-21" not in data:
        raise InputError(f"{path} is cut off before its end; copy it or export it again")
    if _OTHER_STEP_FILE.search(data):
        raise InputError(f"{path} has its parts in other files; export the assembly as one file")
    wanted = set(re.findall(rb"#(\d+)", b"".join(_STEP_SHAPE.findall(data))))
    if wanted - {b"0", *re.findall(rb"#(\d+)\s*=", data)}:  # the reader would leave faces out
        raise InputError(f"{path} is damaged: some of it is missing; copy it or export it again")
    if not find_spec("cascadio"):
        raise MissingExtraError(
            f"{path} is a STEP file, which needs the cad extra; install it with: "
            f'"{sys.executable}" -m pip install "torquewrench[cad]"'
        )
    try:
        return native.run_apart(native.tessellate, data)[0].tobytes()
    except native.NativeError as error:
        raise InputError(f"{path} {error}; export it again, with fewer parts") from None


def _bodies(path: Path, data: bytes, suffix: str) -> tuple[list[Surface], float]:
    trimesh = native.load_trimesh()
    with ignoring(Warning):
        scene = trimesh.load_scene(io.BytesIO(data), suffix[1:], _Beside(path), process=False)
    graph = scene.graph
    placed = [(node, *graph[node]) for node in graph.nodes_geometry]
    placed = [each for each in placed if len(getattr(scene.geometry[each[2]], "faces", ()))]
    if (count := sum(len(scene.geometry[name].faces) for *_, name in placed)) > MOST_TRIANGLES:
        raise InputError(
            f"{path} has {count:,} triangles, and a shape may have {MOST_TRIANGLES:,}; "
            "export it more coarsely"
        )
    bodies: dict[str, list[Surface]] = {}
    for node, matrix, name in placed:
        mesh, parent = scene.geometry[name], graph.transforms.parents[node]
        names = (each for each in (name, node, parent) if not each.lower().startswith(_UNNAMED))
        surface = Surface(
            str(path),
            next(names, path.stem) if len(placed) > 1 else path.stem,
            trimesh.transform_points(mesh.vertices, matrix),
            np.array(mesh.faces)[:, :: -1 if np.linalg.det(matrix) < 0 else 1],
            _colours(mesh, is_linear=suffix in GLTF_FILES),
        )
        # A body of several colours comes as a mesh for each.
        body = parent if mesh.metadata.get("from_gltf_primitive") else node
        bodies.setdefault("" if suffix in UNITLESS_FILES else body, []).append(surface)
    unit = trimesh.units.unit_conversion(mesh.units or "meters", "meters")
    return [Surface.joined(each) for each in bodies.values()], unit


def _colours(mesh: Any, is_linear: bool) -> Floats:
    """A texture gives each triangle the colour at its middle."""
    paints = native.load_trimesh().visual
    visual, material = mesh.visual, getattr(mesh.visual, "material", None)
    image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
    if image and image.size != (2, 2) and visual.uv is not None:  # that size is a stand-in
        given, is_linear = paints.uv_to_color(visual.uv[mesh.faces].mean(axis=1), image), False
    elif material:
        given = material.main_color
    else:
        given = visual.face_colors
    given = np.broadcast_to(given[..., :3], mesh.faces.shape)
    if (given == paints.DEFAULT_COLOR[:3]).all():
        return np.full(given.shape, np.nan)
    return np.asarray((given / 255) ** (1.0 if is_linear else GAMMA))


class _Beside:
    """Gives trimesh the files that a shape's file names, if they are in its folder."""

    def __init__(self, path: Path) -> None:
        self._folder = path.parent.resolve()

    def get(self, name: str) -> bytes:
        path = self._folder.joinpath(*PureWindowsPath(unquote(name.strip())).parts).resolve()
        with suppress(InputError):
            if path.is_relative_to(self._folder):
                return _bytes_of(path)
        raise FileNotFoundError(name)

    __getitem__ = get
