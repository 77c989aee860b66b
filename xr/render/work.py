"""The work, frame by frame: its parts, their lettering, and the numbers beside its places."""

import math
from collections.abc import Mapping

from ...models.geometry.pose import Pose, Vec, sub
from ...models.scene import Component, Joint, Place, Scene
from ...models.view import SceneView
from ...urdf.meshes.forging import FROM_BEHIND
from ...urdf.meshes.look import PartLook
from ...urdf.meshes.parts.wheels import SEAT_RING
from .decals import Decal
from .frame import Frame, Library
from .glyphs import text_width
from .gpu import Draw
from .lettering import inscribed
from .sheet import WHITE, Sheet

NUMBER_HEIGHT = 0.008
NUMBER_SHARE = 0.42  # of a larger head, across its flats
NUMBER_GAP = 0.81  # heights, from the ring round a head to the middle of its number
TAG = (0.02, 0.02, 0.03, 1.0)  # behind a number, so that it can be read on bright metal
CLEAR = 1.3  # times as far as a number is from its own place, that it is from any other


class Work:
    """Draws all the parts in one call, and all that is written on them in one more."""

    def __init__(self, scene: Scene, looks: Mapping[str, PartLook], library: Library) -> None:
        drawn = {name: look for name, look in looks.items() if not look.by_damage}
        self._start_poses = {name: scene.start_pose(name) for name in drawn}
        self._bodies = library.add(*(look.mesh for look in drawn.values()))
        lettering = [
            inscribed(words).in_slot(slot)
            for slot, look in enumerate(drawn.values())
            for words in look.inscriptions
        ]
        # Each numbered joint's part, and its numbers' moves onto each layer that it clamps, by
        # that one's port and outermost first, and onto the bare part.
        self._numbered: list[tuple[str, dict[str, Pose], Pose]] = []
        for joint in scene.joints:
            if numbers := [
                _number(at, joint, scene) for at in joint.places if at.number is not None
            ]:
                lettering += (each.in_slot(len(drawn) + len(self._numbered)) for each in numbers)
                self._numbered.append((joint.owner, *_layers(joint.places[0], scene)))
        self._lettering = library.decal_buffer(*lettering)

    def arrange_at_start(self, frame: Frame) -> None:
        frame.solid.append(Draw(self._bodies, frame.put_all(self._start_poses)))

    def arrange(self, frame: Frame, view: SceneView) -> None:
        first = frame.put_all({name: view.poses[name] for name in self._start_poses})
        # A wheel goes on at any stud, so the numbers are the hub's, and show through the wheel.
        for owner, layers, bare in self._numbered:
            filled = (move for port, move in layers.items() if view.state.ports.get(port))
            frame.put(view.poses[owner] @ next(filled, bare))
        frame.solid.append(Draw(self._bodies, first))
        frame.decals.append((self._lettering, first, 1))


def nearest_of(part: Component, frame: Pose) -> float:
    """The least z that a part's shape reaches in a frame, which is given in the part's own."""
    reach = sum(
        abs(along) * half for along, half in zip(frame.z_axis, part.shape.half, strict=True)
    )
    return frame.locate(part.shape.centre)[2] - reach


def _layers(place: Place, scene: Scene) -> tuple[dict[str, Pose], Pose]:
    def sunk(depth: float) -> Pose:
        return place.face.advanced(max(depth - 0.0005, 0.0)) @ place.face.inverse()

    ports = (name for name in place.needs if name != place.stud)
    depths = {name: place.face.locate(scene.ports[name].pose.position)[2] for name in ports}
    layers = {name: sunk(depths[name]) for name in sorted(depths, key=depths.__getitem__)}
    return layers, sunk(nearest_of(scene.components[place.owner], place.face) if layers else 0.0)


def _number(place: Place, joint: Joint, scene: Scene) -> Decal:
    """Outside its place, in its owner's frame; or beside a low one, whose head would hide it from a
    standing user; or else wherever it is on the part and can't be taken for a neighbour's."""
    face = place.face @ FROM_BEHIND
    others = [
        face.locate(each.face.position)
        for each in scene.places.values()
        if each.owner == place.owner and each is not place
    ]
    height = max(NUMBER_HEIGHT, NUMBER_SHARE * place.head.across_flats)
    reach = SEAT_RING * place.head.corner_radius + NUMBER_GAP * height
    x, y, _ = face.locate(joint.centre.position)
    out = math.atan2(-y, -x) if math.hypot(x, y) > 1e-6 else math.pi / 2
    beside = [0.2 if x < 1e-9 else math.pi - 0.2] if math.sin(out) < -0.1 else []
    ways = (*beside, out, math.pi / 2, 0.0, math.pi, -math.pi / 2)
    spots = [(reach * math.cos(way), reach * math.sin(way), 0.0) for way in ways]

    def room_at(point: Vec) -> float:
        return min((math.dist(point, other) for other in others), default=math.inf)

    def merit(spot: Vec) -> tuple[float, bool]:
        shape = scene.components[place.owner].shape
        x, y, _ = map(abs, sub(face.apply(spot), shape.centre))
        x = math.hypot(x, y) if shape.is_round else x
        is_on_part = min(shape.half[0] - x, shape.half[1] - y) > height / 2
        return min(room_at(spot), CLEAR * reach), is_on_part

    x, y, _ = max(spots, key=merit)  # the first that will do
    text, height = str(place.number), min(height, 0.45 * room_at((0.0, 0.0, 0.0)))
    sheet, wide, tall = Sheet(), text_width(text, height) / 2 + 0.05 * height, 0.62 * height
    sheet.box((x - wide, y - tall), (x + wide, y + tall), TAG)
    sheet.label(text, (x, y), height, WHITE)
    return Decal.flat(sheet).placed(face)
