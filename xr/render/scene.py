"""Turns a view of the sandbox into draw calls."""

from ...models.config import Config
from ...models.cues import Cues
from ...models.layout import PANEL, Layout
from ...models.pose import Pose
from ...models.terms import Side
from ...models.view import HandShape, SceneView
from ...urdf.meshes import fasteners
from ...urdf.meshes.attachments import attachment, phantom_socket
from ...urdf.meshes.furniture import feet, furniture
from ...urdf.meshes.hands import right_hand
from ...urdf.meshes.mesh import join
from ...urdf.meshes.panel import panel
from ...urdf.meshes.room import room
from ...urdf.meshes.wheel import wheel
from ...urdf.meshes.wrench import wrench_links
from .batches import Catalogue, Draw
from .frame import Frame


class Scene:
    def __init__(self, config: Config, catalogue: Catalogue) -> None:
        self._layout = layout = Layout.of(config)
        bodies = wrench_links(config.wrench) | {n: attachment(p) for n, p in layout.parts.items()}
        self._names = list(bodies)
        fixed = join(
            wheel(config, layout).placed(layout.wheel), furniture(layout), panel().placed(PANEL)
        )
        self._bodies = catalogue.add(*bodies.values(), fixed, feet(layout))
        self._room = catalogue.add(room())
        self._nut = catalogue.add(fasteners.nut(config.fastener))
        self._stud = catalogue.add(fasteners.stud(config.fastener))
        self._phantom = catalogue.add(phantom_socket(0.014, 0.05))
        self._hands = {}
        for shape in HandShape:
            self._hands[Side.RIGHT, shape] = catalogue.add(right_hand(shape))
            self._hands[Side.LEFT, shape] = catalogue.add(right_hand(shape).mirrored())

    def empty_room(self) -> Frame:
        frame = Frame()
        frame.matte.append(Draw(self._room, frame.slots.put(Pose())))
        return frame

    def arrange(self, view: SceneView, cues: Cues, floor_z: float) -> Frame:
        frame = Frame()
        put = frame.slots.put
        for name in self._names:
            put(view.poses.get(name))
        put(Pose())
        frame.matte.append(Draw(self._room, put(Pose((0, 0, floor_z)))))
        frame.solid.append(Draw(self._bodies))
        nuts = [put(p) for n, p in view.poses.items() if n.startswith(("lug", "nut"))]
        if nuts:
            frame.solid.append(Draw(self._nut, nuts[0], len(nuts)))
        studs = [put(seat) for seat in self._layout.seats.values()]
        frame.solid.append(Draw(self._stud, studs[0], len(studs)))
        for side, hand in view.hands.items():
            frame.solid.append(Draw(self._hands[side, hand.shape], put(hand.pose)))
        if view.phantom:
            frame.ghosts.append(Draw(self._phantom, put(view.phantom, (1, 0.9, 0.02, 0.7))))
        return frame
