"""Torque as the user of a wrench reads it: in the unit of its scale."""

from .config.tool import ToolConfig
from .units import LBF_FT


def unit_of(wrench: ToolConfig) -> tuple[str, float]:
    """The scale's unit: its name, and its size in N·m."""
    return ("N·m", 1.0) if wrench.scale_unit == "Nm" else ("lbf·ft", LBF_FT)


def torque_text(wrench: ToolConfig, torque_nm: float) -> str:
    """Like "135 N·m"."""
    unit, size = unit_of(wrench)
    return f"{round(torque_nm / size, 1):g} {unit}"
