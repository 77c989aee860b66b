"""The whole configuration."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, model_validator

from ..catalogue import shipped
from ..fasteners.joint import BoltedJoint
from .assembly import LiftConfig, PartConfig, PlaceConfig
from .fastener import FastenerConfig, WheelConfig
from .feedback import FeedbackConfig
from .fields import Section
from .scene import BenchConfig, HandsConfig, SceneConfig
from .tool import ToolConfig, WrenchConfig
from .tuning import NoiseConfig, TuneConfig

DEFAULT_PARTS = {"wheel": {"like": "wheel_on_stand"}}


class Config(Section):
    """Validated and frozen; quantities are in SI and radians. Make one with `load_config`.

    In a file, each tool has a section of its own name. Here, all but the wrench are in `tools`.
    """

    wrench: WrenchConfig = Field(default_factory=WrenchConfig)
    fastener: FastenerConfig = Field(default_factory=FastenerConfig)
    wheel: WheelConfig = Field(default_factory=WheelConfig)
    scene: SceneConfig = Field(default_factory=SceneConfig)
    bench: BenchConfig = Field(default_factory=BenchConfig)
    hands: HandsConfig = Field(default_factory=HandsConfig)
    feedback: FeedbackConfig = Field(default_factory=FeedbackConfig)
    noise: NoiseConfig = Field(default_factory=NoiseConfig)
    tune: TuneConfig = Field(default_factory=TuneConfig)
    lift: LiftConfig = Field(default_factory=LiftConfig)
    tools: dict[str, ToolConfig] = Field(default_factory=dict)
    parts: dict[str, PartConfig] = Field(default_factory=dict)
    fasteners: dict[str, FastenerConfig] = Field(default_factory=dict)
    places: dict[str, PlaceConfig] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _fill_from_the_catalogue(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        tree = dict(given)
        tools = tree.get("tools", {})
        if isinstance(tools, Mapping):
            tools = {**{name: {} for name in _shipped_tools_listed(tree.get("bench"))}, **tools}
            for name in [name for name in tree if name not in cls.model_fields]:
                if name in shipped("tools") or _has(tree[name], "urdf", "mesh", "like"):
                    tools[name] = tree.pop(name)
            tree["tools"] = _like_their_namesakes("tools", tools)
        parts = tree.get("parts") or DEFAULT_PARTS
        if isinstance(parts, Mapping):
            tree["parts"] = _like_their_namesakes("parts", parts)
        return tree

    @property
    def target_torque(self) -> float:
        """The wheel's, in N·m, whether it gives a torque, a clamp force or a stretch."""
        return BoltedJoint(self.fastener, self.wheel).target_torque

    def tool(self, name: str) -> ToolConfig:
        return self.wrench if name == "wrench" else self.tools[name]


def _has(table: object, *names: str) -> bool:
    return isinstance(table, Mapping) and any(name in table for name in names)


def _shipped_tools_listed(bench: Any) -> list[str]:
    """`bench` has not been validated yet, so it may be anything."""
    listed = bench.get("tools") if isinstance(bench, Mapping) else getattr(bench, "tools", None)
    words = str(listed).translate(str.maketrans("[](),'\"", "       ")).split()
    return [name for name in words if name in shipped("tools") and name != "wrench"]


def _like_their_namesakes(shelf: str, tables: Mapping[str, Any]) -> dict[str, Any]:
    """A table named for something that ships is like that thing, unless it says otherwise."""
    namesakes = (name for name in shipped(shelf) if isinstance(tables.get(name), Mapping))
    return {**tables, **{name: {"like": name, **tables[name]} for name in namesakes}}
