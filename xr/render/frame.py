"""One frame's draw calls, by the shader that makes them."""

from dataclasses import dataclass, field

from .batches import Draw, Slots
from .prints import Plate


@dataclass(slots=True)
class Frame:
    """`marks` are lights in the air, and `ghosts` are see-through bodies. Each of `prints` has its
    first slot and its number of copies. `signs` are prints that nothing hides."""

    slots: Slots = field(default_factory=Slots)
    solid: list[Draw] = field(default_factory=list)
    matte: list[Draw] = field(default_factory=list)
    scenery: list[Draw] = field(default_factory=list)  # matte, and casts no shadow
    prints: list[tuple[Plate, int, int]] = field(default_factory=list)
    marks: list[Draw] = field(default_factory=list)
    ghosts: list[Draw] = field(default_factory=list)
    signs: list[tuple[Plate, int, int]] = field(default_factory=list)
