"""The wrench, its attachments and the phantom socket, frame by frame."""

from collections.abc import Mapping

from ...models.catalogue.attachments import AttachmentKind
from ...models.catalogue.part import same_size
from ...models.config import Config
from ...models.enums import Mechanism
from ...models.layout import Layout
from ...models.view import SceneView
from ...urdf.meshes.attachments import attachment, phantom_socket
from ...urdf.meshes.lookup import tool_look
from .batches import UNLIT, Catalogue, Draw, Tint
from .frame import Frame
from .lettering import direction_arrow, makers_mark, stamp
from .prints import Press, gather
from .scale import Scale

PHANTOM: Tint = (1.5, 1.15, 0.0, 0.9)


class Tools:
    def __init__(self, config: Config, layout: Layout, catalogue: Catalogue, press: Press) -> None:
        parts = layout.parts
        links = tool_look(layout.tools["wrench"]).links
        bodies = {f"wrench.{link}": mesh for link, mesh in links.items()}
        bodies |= {name: attachment(parts[name]) for name in parts}
        self._names = list(bodies)
        self._bodies = catalogue.add(*bodies.values())
        sockets = (part for part in parts.values() if part.kind is AttachmentKind.SOCKET)
        fitting = next(p for p in sockets if same_size(p.across_flats, layout.nut.across_flats))
        self._phantom = catalogue.add(phantom_socket(fitting.radius, fitting.length))

        self._scale = scale = Scale(config.wrench) if config.wrench.has(Mechanism.CLICK) else None
        on_handle = gather(makers_mark(config.wrench), *([scale.engraving()] if scale else []))
        stamps = {name: stamp(part, config.wrench.drive) for name, part in parts.items()}
        prints = (stamps | {"wrench.handle": on_handle}).items()
        self._lettering = press.plate(gather(*(p.in_slot(self._names.index(n)) for n, p in prints)))
        self._shape = layout.wrench
        self._arrow, self._reached, self._vernier = press.plate(), press.plate(), press.plate()

    def arrange(
        self, frame: Frame, view: SceneView, tints: Mapping[str, Tint], plain_scale: bool
    ) -> None:
        put, poses, state, first = frame.slots.put, view.poses, view.state, len(frame.slots)
        for name in self._names:
            put(poses.get(name), tints.get(name, UNLIT))
        frame.solid.append(Draw(self._bodies, first))
        self._arrow.show(direction_arrow, self._shape, state.direction)
        head = first + self._names.index("wrench.head")
        frame.prints += (self._lettering, first, 1), (self._arrow, head, 1)
        if scale := self._scale:
            self._reached.show(scale.reached, state.torque_setting_nm, plain_scale)
            self._vernier.show(scale.vernier, state.torque_setting_nm, plain_scale)
            for plate, link in (self._reached, "wrench.handle"), (self._vernier, "wrench.collar"):
                slots = [put(poses[link] @ face) for face in scale.faces]
                frame.prints.append((plate, slots[0], len(slots)))
        if view.phantom:
            frame.ghosts.append(Draw(self._phantom, put(view.phantom, PHANTOM)))
