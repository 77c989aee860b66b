"""From a description's `mesh` key to its triangles.

A plain name is a module in `tools` or `parts`, and a name with a suffix is the user's own file.
With no name, the body is drawn as its URDF says.
"""

import pkgutil
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from ...models.catalogue.component import Component
from ...models.catalogue.tool import Tool
from ...models.config import Config
from ...models.enums import Holding
from ...models.errors import InputError, suggest
from ...models.layout import Layout
from ..fitting import component_urdf, tool_urdf
from . import parts, tools
from .look import ToolLook
from .mesh import Mesh, join
from .mesh_files import read_mesh
from .standing import Standing
from .urdf_shapes import link_meshes, root_link

MILLIMETRES_FROM = 30  # times a body's own reach; a file as big as that can't be in metres


def tool_look(tool: Tool) -> ToolLook:
    name = tool.config.mesh
    if not name:
        return ToolLook(link_meshes(tool.config.urdf, tool_urdf(tool)))
    if PurePath(name).suffix:
        return ToolLook({root_link(tool_urdf(tool)): _own_file(name, tool.reach)})
    look: ToolLook = _shipped(tools, name, tool.name).look(tool)
    return look


def part_mesh(part: Component, config: Config, layout: Layout) -> Mesh:
    """In the part's own frame."""
    name = part.config.mesh
    if not name:
        return join(*link_meshes(part.config.urdf, component_urdf(part, layout)).values())
    if PurePath(name).suffix:
        return _own_file(name, part.reach)
    mesh: Mesh = _shipped(parts, name, part.name).mesh(part, config, layout)
    return mesh


def part_support(part: Component, config: Config, layout: Layout) -> Standing | None:
    """What bears a shipped part and stays on the floor, if anything does."""
    name = part.config.mesh
    if not name or PurePath(name).suffix or part.starts_on or part.config.hold is not Holding.FIXED:
        return None
    support = getattr(_shipped(parts, name, part.name), "support", None)
    return support(part, config, layout) if support else None


def _own_file(path: str, reach: float) -> Mesh:
    mesh = read_mesh(path)
    if abs(mesh.positions).max() > MILLIMETRES_FROM * reach:
        mesh.positions[:] /= 1000
    return mesh


def _shipped(shelf: ModuleType, name: str, owner: str) -> ModuleType:
    names = [each.name for each in pkgutil.iter_modules(shelf.__path__) if each.name[0] != "_"]
    if name not in names:
        raise InputError(
            f"{owner}'s mesh {name!r} doesn't ship, and is no OBJ or STL file; "
            f"{suggest(name, names)}"
        )
    return import_module(f"{shelf.__name__}.{name}")
