"""One frame's draw calls, by the shader that makes them."""

from dataclasses import dataclass, field

from .batches import Draw, Slots


@dataclass(slots=True)
class Frame:
    slots: Slots = field(default_factory=Slots)
    solid: list[Draw] = field(default_factory=list)
    matte: list[Draw] = field(default_factory=list)
    ghosts: list[Draw] = field(default_factory=list)
