"""Turns a view of the sandbox into one frame's draw calls."""

from ...models.cues import Board, Cues
from ...models.geometry.pose import Pose
from ...models.scene import Scene
from ...models.scene.room import PANEL
from ...models.view import SceneView
from ...urdf.meshes.bench_controls import panel
from ...urdf.meshes.furniture import furniture
from ...urdf.meshes.lookup import part_look
from ...urdf.meshes.mesh import join
from ...urdf.meshes.room import room
from .board import board_decal, idle_board
from .frame import WORLD, Frame, Library
from .gloves import Gloves, Handholds
from .gpu import Draw
from .instruments import Instruments, LoadDisplay
from .lettering import inscribed, tray_labels
from .lights import Markers, lit_things
from .tools import Tools
from .wearer import Wearer, WearerSigns
from .work import Fastenings, Work, nearest_of

ON_THE_GROUND = 0.02  # m under the work
_BLANK = Board()


class FrameBuilder:
    """Builds every mesh of a scene once, and then says where each is in a frame."""

    def __init__(self, scene: Scene, library: Library) -> None:
        looks = {name: part_look(part, scene) for name, part in scene.components.items()}
        supports = [look.support for look in looks.values() if look.support]
        shown = (joint for joint in scene.joints if joint.coupled and joint.spec.load_display)
        self._displays = [LoadDisplay(scene, joint, library) for joint in shown]
        supports += [display.support for display in self._displays]
        bodies, feet = zip(furniture(scene), *supports, strict=True)
        workshop = room(), join(panel().placed(PANEL), *bodies), join(*feet)
        self._room, self._furniture = library.add(workshop[0]), library.add(*workshop[1:])
        if scene.config.scene.shadows:
            library.occlusion.bake_scene(scene, workshop, looks)
        self._clearance = min(  # from z = 0 up to the lowest part
            nearest_of(part, scene.start_pose(name).inverse())
            for name, part in scene.components.items()
        )
        self._tray_labels = library.decal_buffer(*map(inscribed, tray_labels(scene)))
        self._decal, self._idle_board = library.decal, idle_board(scene)
        self._work = Work(scene, looks, library)
        self._fastenings = Fastenings(scene, looks, library)
        self._tools = Tools(scene, library)
        self._gloves = Gloves(Handholds(scene, self._tools.looks), library)
        self._instruments = Instruments(scene, library)
        self._markers = Markers(scene, library)
        self._signs = WearerSigns(scene, library)

    def at_rest(self) -> Frame:
        """Only the room and the work, as they start."""
        frame = Frame(tints={})
        self._work.arrange_at_start(frame)
        self._arrange_workshop(frame, 0.0)
        return frame

    def arrange(self, view: SceneView, cues: Cues, floor_z: float, wearer: Wearer) -> Frame:
        """Near things go first, so that less is shaded and then hidden."""
        frame = Frame(lit_things(view.lights, cues.guides))
        self._gloves.arrange(frame, view, cues, wearer.skeletons)
        self._tools.arrange(frame, view, cues.plain_scale)
        self._fastenings.arrange(frame, view)
        self._work.arrange(frame, view)
        self._instruments.arrange(frame, view, cues)
        for display in self._displays:
            display.arrange(frame, view, cues)
        self._markers.arrange(frame, view, cues.guides)
        self._signs.arrange(frame, view, cues, wearer)
        board = self._decal(board_decal, self._idle_board if cues.board == _BLANK else cues.board)
        frame.decals += (self._tray_labels, WORLD, 1), (board, WORLD, 1)
        self._arrange_workshop(frame, floor_z)
        return frame

    def _arrange_workshop(self, frame: Frame, floor_z: float) -> None:
        # The drawn floor is the real one, unless the work stands on it or would be buried in it.
        floor_z = 0.0 if self._clearance < ON_THE_GROUND else min(floor_z, self._clearance)
        world, floor = frame.put(Pose()), frame.put(Pose((0.0, 0.0, floor_z)))
        frame.matte.append(Draw(self._furniture, world))  # whose feet are in the floor's slot
        frame.scenery.append(Draw(self._room, floor))
