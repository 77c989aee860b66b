"""Writes an imported scene in a folder of its own, and says what was found."""

import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...models.errors import MachineError
from ...models.loading import load_config
from ...models.scene.clashes import clashes
from ...urdf.cad.holes import Seat
from ...urdf.cad.native import load_trimesh
from ...urdf.cad.surface import Surface
from ...urdf.geometry import MOST_DRAWN
from ...urdf.own_bodies import open_scene
from ..files import claimed_stem
from ..plots.saving import save_figure
from .picture import STEEL, draw_work
from .scene_file import Proposal, guessed_torque, propose
from .survey import Survey, survey, thread_for

FEWEST_TRIANGLES = 2000  # that a part is simplified to


def import_file(path: Path, out: Path, unit: str | None) -> tuple[dict[str, Any], list[str]]:
    """Returns the result for `--json`, and its text. The scene needs only its own folder."""
    found = survey(path, unit)
    proposal = propose(found, path.name, path.stem)
    share = 2 * MOST_DRAWN / sum(len(part.faces) for part in found.parts.values())
    parts = {
        proposal.parts[number]: part.simplified(
            max(int(share * len(part.faces)), FEWEST_TRIANGLES)
        ).placed(found.work.inverse())
        for number, part in found.parts.items()
    }
    figure = draw_work(path.name, list(parts.values()), proposal.placed)
    with claimed_stem(out, path.stem.replace(".", "-")) as stem:
        scratch = out / f"{stem}.partial"
        try:
            scratch.mkdir()
            for name, part in parts.items():
                (scratch / f"{name}.glb").write_bytes(_glb(part))
            (scratch / "scene.toml").write_text(proposal.text, encoding="utf-8")
            save_figure(figure, [scratch / "scene.png"])
            scene = open_scene(load_config(scratch / "scene.toml"))  # which caches its hulls
            folder = scratch.rename(out / stem)
        except OSError as error:
            raise MachineError(f"{out}: {error.strerror}; give another folder with --out") from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    for clash in clashes(scene):
        warnings.warn(clash, stacklevel=1)
    files = {"config": folder / "scene.toml", "plot": folder / "scene.png"}
    size = np.ptp(Surface.joined(list(found.parts.values())).vertices, axis=0)
    result = {
        "files": files,
        "size_mm": (1000 * size).round(2).tolist(),
        "parts": list(parts),
        "holes": list(_holes(found, proposal)),
        "bores": [_hole(seat) for seat in found.bores],
        "fasteners_left_out": found.fasteners,
    }
    lines = [
        f"{path.name}: {' × '.join(f'{1000 * side:.4g}' for side in size)} mm",
        f"Parts: {', '.join(parts)}",
        *_findings(found, proposal),
        f"Wrote {files['config']}; give it to any command with --config",
        f"Picture: {files['plot']}",
    ]
    return result, lines


def _glb(part: Surface) -> bytes:
    """glTF has colours only at vertices, so those on a border between two are given twice."""
    trimesh = load_trimesh()
    if np.isnan(part.colours).all():
        mesh = trimesh.Trimesh(part.vertices, part.faces, process=False)
        return bytes(mesh.export(file_type="glb"))
    colours = (255 * part.painted(STEEL).colours).round().repeat(3, axis=0)
    rows = np.column_stack([part.faces.ravel(), colours]).astype(np.int64)
    rows, faces = np.unique(rows, axis=0, return_inverse=True)
    mesh = trimesh.Trimesh(part.vertices[rows[:, 0]], faces.reshape(-1, 3), process=False)
    mesh.visual.vertex_colors = rows[:, 1:].astype(np.uint8)
    return bytes(mesh.export(file_type="glb"))


def _hole(seat: Seat) -> dict[str, Any]:
    return {
        "at_mm": ((1000 * seat.at).round(3) + 0.0).tolist(),
        "axis": (seat.axis.round(5) + 0.0).tolist(),
        "diameter_mm": round(1000 * seat.diameter, 3),
    }


def _holes(found: Survey, proposal: Proposal) -> Iterator[dict[str, Any]]:
    named: list[tuple[Seat, str | None]] = [
        (seat, f"{name}{number}" if len(pattern.seats) > 1 else name)
        for name, pattern in proposal.placed.items()
        for number, seat in enumerate(pattern.seats, start=1)
    ]
    unplaced = [seat for pattern in proposal.left_out for seat in pattern.seats] + found.cramped
    for seat, place in named + [(seat, None) for seat in unplaced]:
        yield _hole(seat) | {"thread": thread_for(seat).name, "place": place}


def _findings(found: Survey, proposal: Proposal) -> Iterator[str]:
    for name, each in proposal.placed.items():
        circle = f" on a {1000 * each.diameter:.4g} mm circle" if each.diameter else ""
        torque = f"about {guessed_torque(each.thread):g} N·m (a guess)"
        yield f"  {name}: {len(each.seats)} × {each.thread.name}{circle}, {torque}"
    if not proposal.placed:
        yield "No bolt hole can have a place, so the scene has one for you to move."
    for each, reason in proposal.left_out.items():
        yield f"No places for {len(each.seats)} × {each.thread.name}: {reason}."
    for words, seats in (
        ("with no room for a socket", found.cramped),
        ("taken for bores", found.bores),
    ):
        if sizes := ", ".join(f"{1000 * seat.diameter:.3g}" for seat in seats):
            yield f"No places for holes {words}: {sizes} mm."
    if found.fasteners:
        yield f"Left out, since the scene has bolts of its own: {', '.join(found.fasteners)}."
