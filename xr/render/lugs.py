"""The studs and nuts, frame by frame. Any number of them takes three draw calls."""

from collections.abc import Mapping

from ...models.config import Config
from ...models.enums import Phase
from ...models.layout import Layout
from ...models.view import SceneView
from ...urdf.meshes import fasteners
from .batches import Catalogue, Draw, Tint
from .frame import Frame


class Lugs:
    def __init__(self, config: Config, layout: Layout, catalogue: Catalogue) -> None:
        self._seats = layout.seats
        self._nuts = [*layout.seats, *(name for name in layout.homes if name.startswith("nut"))]
        self._nut = catalogue.add(fasteners.nut(config.fastener))
        self._stud = catalogue.add(fasteners.stud(config.fastener))
        self._stump = catalogue.add(fasteners.broken_stud(config.fastener))

    def arrange(self, frame: Frame, view: SceneView, tints: Mapping[str, Tint]) -> None:
        """A failed stud has lost its end, and its nut has gone with it."""
        failed = [name for name, lug in view.state.lugs.items() if lug.phase is Phase.FAILED]
        nuts = {name: view.poses[name] for name in self._nuts if name in view.poses}
        studs = self._seats.copy()
        stumps = {name: studs.pop(name) for name in failed}
        for name in failed:
            nuts.pop(name, None)
        for span, poses in (self._nut, nuts), (self._stud, studs), (self._stump, stumps):
            frame.solid.append(Draw(span, frame.slots.put_all(poses, tints), len(poses)))
