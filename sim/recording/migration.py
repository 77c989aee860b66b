"""Reads older recordings as today's. Format 1 knew only the wrench."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from ...models.config.documents import tables_in
from ...models.enums import Phase
from ...models.scene import Scene
from ...models.state import LugState


def with_meshes_as_recorded(tree: dict[str, Any]) -> dict[str, Any]:
    """Until there was a key to say that a mesh file collides, it was only drawn."""
    for _, table in tables_in(tree):
        if isinstance(mesh := table.get("mesh"), str) and PurePath(mesh).suffix:
            table.setdefault("mesh_collides", False)
    return tree


class Version1:
    """Adds what lugs, events and samples now have. The only tool was the wrench.

    The elongation is the elastic part alone, since what a stud had yielded by was not stored.
    """

    def __init__(self, scene: Scene) -> None:
        self._mm_per_kn = scene.first_place.mechanics.bolt_compliance * 1e6
        self._tool: str | None = None

    def lugs(self, lugs: Mapping[str, LugState]) -> dict[str, LugState]:
        return {
            name: replace(
                lug, elongation_mm=lug.preload_kn * self._mm_per_kn, junk=lug.phase is Phase.FAILED
            )
            for name, lug in lugs.items()
        }

    def frame(self, frame: dict[str, Any]) -> dict[str, Any]:
        for event in frame.get("events", ()):
            event["tool"] = "wrench"
            if event["name"] in ("LugEngaged", "LugDisengaged"):
                self._tool = "wrench" if event["name"] == "LugEngaged" else None
        sample = frame["sample"]
        if not isinstance(sample, list) or len(sample) != 7:
            raise ValueError("a sample must be a list of 7 values")
        return frame | {"sample": [*sample, self._tool, float(sample[3]) * self._mm_per_kn]}
