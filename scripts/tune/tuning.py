"""The whole job: screen both pairs, take the middle of each region, and confirm it."""

from dataclasses import dataclass

from ...analysis.workers import Progress, paced
from ...models.config import Config
from ...models.loading import load_config
from .confirming import Confirmation, confirm
from .screening import Sweep, sweep
from .setups import Pair


@dataclass(frozen=True)
class Tuning:
    """Each pair's screening and, if that recommends values, their confirmation."""

    config: Config
    sweeps: dict[str, Sweep]
    confirmations: dict[str, Confirmation]

    @property
    def recommended(self) -> dict[str, str] | None:
        """Overrides for `load_config`, or None if no values of a pair meet the targets."""
        keys: dict[str, str] = {}
        for each in self.sweeps.values():
            if each.middle is None:
                return None
            keys |= each.pair.keys(*each.values_at(each.middle))
        return keys

    @property
    def contradictions(self) -> list[str]:
        return [line for each in self.confirmations.values() for line in each.contradictions]


def tune(
    config: Config | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Uses every core unless `workers` is given; the result is the same either way."""
    config = config or Config()
    confirms = config.tune.confirming_attempts > 0
    step = paced(progress, 1 / len(Pair) / (1 + confirms))
    sweeps = {str(p): sweep(p, config, seed=seed, workers=workers, progress=step) for p in Pair}
    screened = Tuning(config, sweeps, {})
    if not (screened.recommended and confirms):
        return screened
    tuned = load_config(overrides=screened.recommended, base=config)
    confirmations = {
        pair: confirm(pair, tuned, seed=seed, workers=workers, progress=step) for pair in sweeps
    }
    return Tuning(config, sweeps, confirmations)
