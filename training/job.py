"""What a learner is asked to do. The torque and the wheel come from the configuration."""

import re
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path

from pydantic import field_validator

from ..models.config import Config
from ..models.config.documents import Document, read_toml
from ..models.config.fields import Section, key
from ..models.config.messages import validate
from ..models.enums import Mechanism
from ..models.errors import InputError, suggest
from ..models.units import TORQUE

EXAMPLES = Path(__file__).parent / "jobs"
LONGEST_TITLE = 80
_SHARE = re.compile(r"\s*(\d{1,3}(?:\.\d*)?)\s*%\s*")


class Job(Section):
    """Recordings store these keys, so none may be renamed or change its meaning."""

    title: str = key("Fit a wheel", "Shown on the board and in the report")
    stages: tuple[str, ...] = key([], "Rounds before the full torque: shares of it, or torques")
    check: bool = key(True, "Go round again to check each nut")
    wind_down: bool = key(False, "Leave the wrench at its lowest setting")
    tolerance_percent: float = key(5.0, "How far from its torque a nut may be left", 1, 50)

    @field_validator("title")
    @classmethod
    def _fits_the_board(cls, title: str) -> str:
        if not 0 < len(title.strip()) <= LONGEST_TITLE:
            raise ValueError(f"write from 1 to {LONGEST_TITLE} characters")
        return " ".join(title.split())

    @field_validator("stages", mode="before")
    @classmethod
    def _read_stages(cls, given: object) -> object:
        if not isinstance(given, list | tuple):
            return given
        try:
            return [s if _SHARE.fullmatch(str(s)) else TORQUE.write(TORQUE.parse(s)) for s in given]
        except ValueError:
            raise ValueError('write each stage as a share or a torque: ["50 %", "90 Nm"]') from None

    def torques(self, config: Config) -> tuple[float, ...]:
        """N·m for each round, ending with the wheel's. Raises ValueError if they can't be done."""
        wrench, target = config.wrench, config.target_torque
        if not config.wheel.torque_critical:
            return (target,)
        early = [_stage_torque(stage, config) for stage in self.stages]
        if early and abs(early[-1] - target) <= setting_tolerance(target, config):
            early.pop()
        for stage, torque, after in zip(self.stages, early, [*early[1:], target], strict=False):
            if torque >= after - setting_tolerance(after, config) - wrench.torque_per_notch / 2:
                raise ValueError(
                    f"{stage} isn't clearly under the {TORQUE.show(after)} that follows it; stages "
                    f"must rise, toward the wheel's {TORQUE.show(target)}"
                )
            low, high = wrench.minimum_torque, wrench.maximum_torque
            if torque <= 0 or (wrench.has(Mechanism.CLICK) and not low <= torque <= high):
                raise ValueError(
                    f"the wrench can't be set to {TORQUE.show(torque)}; give stages from "
                    f'{TORQUE.show(low)} to {TORQUE.show(high)}, or shares like "50 %"'
                )
        return (*early, target)


def setting_tolerance(torque: float, config: Config) -> float:
    """A setting is right within 1 %, or at the nearest notch."""
    return max(0.01 * torque, 0.501 * config.wrench.torque_per_notch)


def load_job(file: str | PathLike[str] | None, config: Config) -> Job:
    """Reads a TOML file or a shipped example, and checks it against the wheel and the wrench.

    With no file, it is the usual job. Raises InputError.
    """
    if file is None:
        return Job()
    name, examples = fspath(file), sorted(path.stem for path in EXAMPLES.glob("*.toml"))
    if not set(name) & set("./\\") and name not in {path.name for path in Path().glob("*")}:
        if name not in examples:
            raise InputError(f"--job {name}: no such file or example; {suggest(name, examples)}")
        file = EXAMPLES / f"{name}.toml"
    return _checked(read_toml(file), config)


def restore_job(stored: object, config: Config, source: str) -> Job:
    """The job that a recording holds. One that holds none was a run at the usual job."""
    if stored is None:
        return Job()
    if not isinstance(stored, Mapping):
        raise InputError(f"{source}: the stored job is damaged; give one with --job")
    return _checked(Document(f"{source}, job", stored), config)


def _checked(document: Document, config: Config) -> Job:
    job = validate(Job, document.tree, [document])
    try:
        job.torques(config)
    except ValueError as error:
        raise InputError(f"{document.quote(('stages',))}: {error}") from None
    return job


def _stage_torque(stage: str, config: Config) -> float:
    """A share is rounded to a mark on the wrench's scale."""
    share = _SHARE.fullmatch(stage)
    if not share:
        return TORQUE.parse(stage)
    low, notch = config.wrench.minimum_torque, config.wrench.torque_per_notch
    return low + notch * round((config.target_torque * float(share[1]) / 100 - low) / notch)
