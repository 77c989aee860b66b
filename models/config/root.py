"""The whole configuration."""

from pydantic import Field, model_validator

from ..compat import Self
from ..fasteners.joint import Joint
from .checks import check_bolt_circle, check_collar, check_loads, check_parts
from .fastener import FastenerConfig, WheelConfig
from .feedback import FeedbackConfig
from .fields import Section
from .scene import BenchConfig, HandsConfig, SceneConfig
from .tuning import NoiseConfig, TuneConfig
from .wrench import WrenchConfig


class Config(Section):
    """Validated and frozen; quantities are in SI and radians. Make one with `load_config`."""

    wrench: WrenchConfig = Field(default_factory=WrenchConfig)
    fastener: FastenerConfig = Field(default_factory=FastenerConfig)
    wheel: WheelConfig = Field(default_factory=WheelConfig)
    scene: SceneConfig = Field(default_factory=SceneConfig)
    bench: BenchConfig = Field(default_factory=BenchConfig)
    hands: HandsConfig = Field(default_factory=HandsConfig)
    feedback: FeedbackConfig = Field(default_factory=FeedbackConfig)
    noise: NoiseConfig = Field(default_factory=NoiseConfig)
    tune: TuneConfig = Field(default_factory=TuneConfig)

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        check_parts(self.wrench, self.bench, self.fastener)
        check_collar(self.wrench)
        check_bolt_circle(self.wheel, self.fastener, self.wrench, self.bench)
        check_loads(self.fastener, self.wheel)
        return self

    @property
    def target_torque(self) -> float:
        """N·m, whether the wheel gives a torque or a clamp force."""
        if self.wheel.target_preload is None:
            return self.wheel.target_torque
        return Joint(self.fastener, self.wheel).torque_for(self.wheel.target_preload)
