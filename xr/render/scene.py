"""Turns a view of the sandbox into one frame's draw calls."""

from ...models.config import Config
from ...models.cues import Board, Cues
from ...models.geometry.pose import Pose
from ...models.layout import PANEL, Layout
from ...models.view import SceneView
from ...urdf.meshes.furniture import feet, furniture
from ...urdf.meshes.mesh import join
from ...urdf.meshes.panel import panel, panel_trim
from ...urdf.meshes.room import room
from ...urdf.meshes.wheel import wheel
from .batches import Catalogue, Draw
from .board import board_print, idle_board
from .frame import Frame
from .gloves import Gloves
from .instruments import Instruments
from .lettering import tray_labels, wheel_lettering
from .lights import Markers, lit_things
from .lugs import Lugs
from .prints import Press, gather
from .tools import Tools
from .wearer import Wearer, WearerSigns

_BLANK = Board()


class Scene:
    def __init__(self, config: Config, catalogue: Catalogue, press: Press) -> None:
        layout = Layout.of(config)
        shiny = join(wheel(config, layout).placed(layout.wheel), panel_trim().placed(PANEL))
        self._shiny = catalogue.add(shiny)
        self._furniture = catalogue.add(
            join(panel().placed(PANEL), furniture(layout)), feet(layout)
        )
        self._room = catalogue.add(room())
        self._lettering = press.plate(gather(wheel_lettering(config, layout), tray_labels(layout)))
        self._board = press.plate()
        self._idle_board = idle_board(config)
        self._tools = Tools(config, layout, catalogue, press)
        self._lugs = Lugs(config, layout, catalogue)
        self._gloves = Gloves(layout.wrench, catalogue)
        self._instruments = Instruments(config, catalogue, press)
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
        self._lugs.arrange(frame, view, tints)
        self._instruments.arrange(frame, view, cues, tints)
        self._markers.arrange(frame, view, cues.guides)
        self._signs.arrange(frame, view, cues.hindrance, wearer)
        self._board.show(board_print, self._idle_board if cues.board == _BLANK else cues.board)
        frame.prints.append((self._board, self._arrange_workshop(frame, floor_z), 1))
        return frame

    def _arrange_workshop(self, frame: Frame, floor_z: float) -> int:
        """Gives the slot of the world's own frame."""
        world, floor = frame.slots.put(Pose()), frame.slots.put(Pose((0.0, 0.0, floor_z)))
        frame.solid.append(Draw(self._shiny, world))
        frame.matte.append(Draw(self._furniture, world))
        frame.scenery.append(Draw(self._room, floor))
        frame.prints.append((self._lettering, world, 1))
        return world
