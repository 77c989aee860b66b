"""The work, frame by frame: its parts and their lettering, its numbers, and its fasteners.

All the fasteners that look alike take one draw call.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ...models.config.fastener import FastenerConfig
from ...models.enums import Phase
from ...models.geometry.pose import Pose, Vec, sub
from ...models.scene import Component, Joint, Place, Scene
from ...models.view import SceneView
from ...urdf.meshes import fasteners
from ...urdf.meshes.fasteners import Damage
from ...urdf.meshes.forging import FROM_BEHIND
from ...urdf.meshes.look import PartLook
from ...urdf.meshes.parts.wheels import SEAT_RING
from .frame import Frame, Library
from .glyphs import text_width
from .gpu import Draw, Span
from .lettering import inscribed
from .sheet import BLACK, WHITE, Decal, Sheet

NUMBER_HEIGHT = 0.008
NUMBER_SHARE = 0.42  # of a larger head, across its flats
NUMBER_GAP = 0.81  # heights, from the ring round a head to the middle of its number
CLEAR = 1.3  # times as far as a number is from its own place, that it is from any other

Looks = dict[Damage, Span]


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
            numbered = (place for place in joint.places if place.number is not None)
            if numbers := [_number(place, joint, scene) for place in numbered]:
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
    sheet.box((x - wide, y - tall), (x + wide, y + tall), BLACK)  # to be read on bright metal
    sheet.label(text, (x, y), height, WHITE)
    return Decal.flat(sheet).placed(face)


class _Kind(NamedTuple):
    """How one kind of fastener looks: loose, in its place, and what stands there without it."""

    loose: Looks
    fitted: Looks
    stud: Looks
    swarf: Span | None

    @classmethod
    def of(cls, fastener: FastenerConfig, library: Library) -> "_Kind":
        is_bolt, add = fastener.form == "bolt", library.add
        heads = {
            damage: fasteners.bolt(fastener, damage) if is_bolt else fasteners.nut(fastener)
            for damage in (Damage if is_bolt else [Damage.NONE])
        }
        loose = {damage: add(head) for damage, head in heads.items()}
        whole, tilted = loose[Damage.NONE], add(fasteners.askew(heads[Damage.NONE], fastener))
        return cls(
            dict.fromkeys(Damage, whole) | loose,
            dict.fromkeys(Damage, tilted) | {Damage.NONE: whole},
            {} if is_bolt else {each: add(fasteners.stud(fastener, each)) for each in Damage},
            add(fasteners.swarf(fastener)) if is_bolt else None,
        )


class Fastenings:
    """What is in each place, what lies loose, and the studs that are parts of their own."""

    def __init__(self, scene: Scene, looks: Mapping[str, PartLook], library: Library) -> None:
        kinds = {name: _Kind.of(each, library) for name, each in scene.fasteners.items()}
        self._places = [(name, kinds[p.kind], p.stud) for name, p in scene.places.items()]
        self._loose = [(name, kinds[kind].loose) for name, kind in scene.loose.items()]
        span_of = cache(library.add)  # studs that are alike share their meshes
        self._studs = [
            (name, {damage: span_of(mesh) for damage, mesh in look.by_damage.items()})
            for name, look in looks.items()
            if look.by_damage
        ]

    def arrange(self, frame: Frame, view: SceneView) -> None:
        poses, lugs, sound = view.poses, view.state.lugs, Damage.NONE
        damage = dict.fromkeys(view.crossed, Damage.CROSSED)
        damage |= dict.fromkeys(view.broken, Damage.BROKEN)
        alike: defaultdict[Span, dict[str, Pose]] = defaultdict(dict)
        for name, kind, stud_port in self._places:
            lug, of_head = lugs[name], sound
            if lug.junk:
                stripped = name not in view.broken and lug.phase in (Phase.FAILED, Phase.OFF)
                if stripped and kind.swarf:
                    alike[kind.swarf][name] = view.seats[name]
                else:
                    of_head = damage.setdefault(name, Damage.CROSSED)
                if stud_port and (fitted := view.state.ports[stud_port]):
                    damage[fitted] = of_head
            if name in poses:
                alike[kind.fitted[of_head]][name] = poses[name]
            if kind.stud and not stud_port:
                alike[kind.stud[of_head]][name] = view.seats[name]
        for name, looks in (*self._loose, *self._studs):
            if name in poses:
                alike[looks[damage.get(name, sound)]][name] = poses[name]
        for span, copies in alike.items():
            frame.solid.append(Draw(span, frame.put_all(copies), len(copies)))
