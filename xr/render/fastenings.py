"""Studs, nuts and bolts, frame by frame. All that look alike take one draw call."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ...models.config.fastener import FastenerConfig
from ...models.enums import Phase
from ...models.geometry.pose import Pose
from ...models.scene import Scene
from ...models.view import SceneView
from ...urdf.meshes import fasteners
from ...urdf.meshes.fasteners import Damage
from ...urdf.meshes.look import PartLook
from .frame import Frame, Library
from .gpu import Draw, Span

Looks = dict[Damage, Span]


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
