"""A job, worked out for one wheel and one wrench."""

import math

from ..models.catalogue.attachments import bench_attachments
from ..models.catalogue.part import same_size
from ..models.config import Config
from ..models.enums import Mechanism
from ..models.errors import InputError
from ..models.fasteners.joint import Joint
from ..models.geometry.pose import clamp
from ..models.reading import torque_text
from .job import Job
from .resolving import UnsuitedJobError, resolve_tasks
from .stages import setting_tolerance

LEAST_CLAMPING_SHARE = 0.5  # of the clamp force that a free-running nut would give


class Plan:
    """In N·m: `stages` ends with `target`, and a nut may be left from `low` to `high`."""

    def __init__(self, job: Job, config: Config) -> None:
        self.job, self.config = job, config
        try:
            self.tasks = resolve_tasks(job, config)
        except UnsuitedJobError as error:
            raise InputError(f"the job's {error.path[-1]}: {error}") from None
        staged = (stages for task in reversed(self.tasks) for stages in task.stages.values())
        self.stages = next(staged, (config.target_torque,))
        self.target = self.stages[-1]
        self.tolerance = job.tolerance_percent / 100
        self.low, self.high = (self.target * (1 + way * self.tolerance) for way in (-1, 1))
        self.clicks = config.wrench.has(Mechanism.CLICK)
        self.critical = config.wheel.torque_critical
        self.check = job.check
        self.wind_down = job.wind_down and self.clicks
        self.direction = config.fastener.tightening_direction
        self.parts = bench_attachments(config)
        self.joint = Joint(config.fastener, config.wheel)

    @property
    def problem(self) -> str | None:
        """Why nobody could pass with these studs or this wrench, if that is so."""
        if self.critical and self.target >= self.joint.yield_torque:
            return (
                f"This wheel takes {self.show(self.target)}, but its studs yield at "
                f"{self.show(self.joint.yield_torque)}."
            )
        if self.critical and not self.seats(self.target, self.clamp_kn(self.target)):
            return (
                f"This wheel takes {self.show(self.target)}, but its lock nuts take "
                f"{self.show(self.joint.prevailing_torque)} before they clamp anything."
            )
        if not (self.clicks and self.critical) or self.low <= self.setting(-1) <= self.high:
            return None
        wrench = self.config.wrench
        return (
            f"This wheel takes {self.show(self.target)}, but the wrench goes only from "
            f"{self.show(wrench.minimum_torque)} to {self.show(wrench.maximum_torque)}."
        )

    def allows(self, torque: float) -> bool:
        """Whether a nut may be left at this torque."""
        return not self.critical or self.low <= torque <= self.high

    def clamp_kn(self, torque: float) -> float:
        """The clamp force that this torque should give, on threads as they were specified."""
        return self.joint.preload_for(torque) / 1000

    def seats(self, torque: float, clamp_kn: float) -> bool:
        """Whether enough of this torque goes into clamping. A specified clamp force is enough."""
        least = LEAST_CLAMPING_SHARE * torque / self.joint.tightening_arm
        specified = self.config.wheel.target_preload
        return 1000 * clamp_kn >= min(least, LEAST_CLAMPING_SHARE * (specified or math.inf))

    def setting(self, stage: int) -> float:
        wrench = self.config.wrench
        return clamp(self.stages[stage], wrench.minimum_torque, wrench.maximum_torque)

    def stage_set(self, setting: float) -> int | None:
        """The stage that this setting is right for. Any will do for nuts that aren't critical."""
        if not self.critical:
            return 0
        for stage in reversed(range(len(self.stages))):
            right = self.setting(stage)
            if abs(setting - right) <= setting_tolerance(right, self.config.wrench):
                return stage
        return None

    def enough(self, stage: int) -> float:
        """The load that finishes a stage where there is no click to go by."""
        return self.stages[stage] * (1 - self.tolerance if self.critical else 0.5)

    def wound_down(self, setting: float) -> bool:
        wrench = self.config.wrench
        return setting <= wrench.minimum_torque + 2.001 * wrench.torque_per_notch

    def socket_for(self, chain: tuple[str, ...]) -> str | None:
        """The right socket, on the chain or for it. None if the chain's end must come off."""
        size, end = self.config.fastener.across_flats, self.parts.get(chain[-1]) if chain else None
        if end and end.across_flats:
            return end.name if same_size(end.across_flats, size) else None
        drive = end.output_drive if end else self.config.wrench.drive
        fitting = (part for part in self.parts.values() if same_size(part.across_flats, size))
        return next((part.name for part in fitting if same_size(part.input_drive, drive)), None)

    def show(self, torque: float) -> str:
        """In the unit of the wrench's scale."""
        return torque_text(self.config.wrench, torque)

    def part_name(self, name: str) -> str:
        part = self.parts.get(name)
        return f"{part.stamp} {part.kind}" if part else name
