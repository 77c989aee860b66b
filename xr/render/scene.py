"""Turns a view of the sandbox into one frame's draw calls."""

from ...models.config import Config
from ...models.cues import Board, Cues
from ...models.geometry.pose import Pose
from ...models.layout import PANEL, Layout
from ...models.view import SceneView
from ...urdf.meshes.furniture import furniture
from ...urdf.meshes.lookup import part_support
from ...urdf.meshes.mesh import join
from ...urdf.meshes.panel import panel, panel_trim
from ...urdf.meshes.room import room
from .batches import Catalogue, Draw
from .board import board_print, idle_board
from .fastenings import Fastenings
from .frame import Frame
from .gloves import Gloves
from .handholds import Handholds
from .instruments import Instruments
from .lift_controls import LiftControls
from .lights import Markers, lit_things
from .prints import Press, gather
from .tool_lettering import tray_labels
from .tools import Tools
from .wearer import Wearer, WearerSigns
from .work import Work

ON_THE_GROUND = 0.02  # m under a tyre
_BLANK = Board()


class Scene:
    """Everything that is drawn. All that never moves is joined into a few meshes."""

    def __init__(self, config: Config, catalogue: Catalogue, press: Press) -> None:
        layout = Layout.of(config)
        self.is_wide = layout.has_trolley or layout.has_stick
        self._work = work = Work(config, layout, catalogue, press)
        supports = (part_support(part, config, layout) for part in layout.components.values())
        bodies, feet = zip(furniture(layout), *filter(None, supports), strict=True)
        self._shiny = catalogue.add(join(*work.still, panel_trim().placed(PANEL)))
        self._furniture = catalogue.add(join(panel().placed(PANEL), *bodies), join(*feet))
        self._room = catalogue.add(room())
        self._lettering = press.plate(gather(*work.still_lettering, tray_labels(layout)))
        self._clearance = layout.wheel.position[2] - layout.tyre_radius
        self._lift_controls = LiftControls(catalogue, press) if layout.has_stick else None
        self._board = press.plate()
        self._idle_board = idle_board(config)
        self._tools = Tools(config, layout, catalogue, press)
        self._fastenings = Fastenings(config, layout, catalogue)
        self._gloves = Gloves(Handholds(layout, self._tools.looks), catalogue)
        self._instruments = Instruments(config, layout, catalogue, press)
        self._markers = Markers(layout, catalogue)
        self._signs = WearerSigns(catalogue, press)

    def at_rest(self) -> Frame:
        """Only what never moves."""
        frame = Frame()
        self._arrange_workshop(frame, 0.0)
        return frame

    def arrange(self, view: SceneView, cues: Cues, floor_z: float, wearer: Wearer) -> Frame:
        """Near things go first, so that less is shaded and then hidden."""
        frame, tints = Frame(), lit_things(view.lights, cues.guides)
        self._gloves.arrange(frame, view, cues.ghost_hands, wearer.skeletons)
        self._tools.arrange(frame, view, tints, cues.plain_scale)
        self._fastenings.arrange(frame, view, tints)
        if self._lift_controls:
            self._lift_controls.arrange(frame, view, tints)
        self._work.arrange(frame, view, tints)
        self._instruments.arrange(frame, view, cues, tints)
        self._markers.arrange(frame, view, cues.guides)
        self._signs.arrange(frame, view, cues.hindrance, wearer)
        self._board.show(board_print, self._idle_board if cues.board == _BLANK else cues.board)
        frame.prints.append((self._board, self._arrange_workshop(frame, floor_z), 1))
        return frame

    def _arrange_workshop(self, frame: Frame, floor_z: float) -> int:
        """Gives the slot of the world's own frame."""
        # The drawn floor is the real one, unless the work stands on it or would be buried in it.
        floor_z = 0.0 if self._clearance < ON_THE_GROUND else min(floor_z, self._clearance)
        world, floor = frame.slots.put(Pose()), frame.slots.put(Pose((0.0, 0.0, floor_z)))
        frame.solid.append(Draw(self._shiny, world))
        frame.matte.append(Draw(self._furniture, world))
        frame.scenery.append(Draw(self._room, floor))
        frame.prints.append((self._lettering, world, 1))
        return world
