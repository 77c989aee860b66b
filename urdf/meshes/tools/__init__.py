"""The shipped looks of tools, each made to its tool's configured sizes."""

from . import impact_gun, plain, stretch_gauge, wrench

TOOL_LOOKS = {  # by the name that a tool's `mesh` key gives
    "breaker_bar": plain.breaker_bar,
    "combination_wrench": plain.combination_wrench,
    "impact_gun": impact_gun.look,
    "ratchet": plain.ratchet,
    "stretch_gauge": stretch_gauge.look,
    "wrench": wrench.look,
}
