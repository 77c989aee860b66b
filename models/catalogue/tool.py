"""A tool: a part with a list of mechanisms."""

import math
from dataclasses import dataclass

from ..config.tool import ToolConfig
from ..geometry.pose import Pose
from ..geometry.shapes import ToolShape
from .part import HEX, SQUARE, Part, Port


@dataclass(frozen=True, kw_only=True)
class Tool(Part):
    """Its frame has its origin at its first port, +Z toward the work, and +X down the handle."""

    config: ToolConfig
    shape: ToolShape

    @classmethod
    def of(cls, name: str, config: ToolConfig, head_size: float) -> "Tool":
        """A tool of one size that names none is made to fit `head_size`."""
        shape = ToolShape.of(config)
        sizes = {SQUARE: config.drive, HEX: config.size or head_size}
        ends = {"head": Pose().turned(math.pi), "tail": Pose((config.length, 0.0, 0.0))}
        ports = {
            port_name: Port(
                port.kind,
                ends[port.end] if port.kind == HEX else Pose(),
                sizes.get(port.kind),
                port.positions,
                reversible=port.kind == HEX,
                side_entry=port.side_entry,
            )
            for port_name, port in config.ports.items()
        }
        grips = (shape.primary_grip, shape.secondary_grip)
        return cls(
            name=name, ports=ports, grips=grips, reach=config.length, config=config, shape=shape
        )
