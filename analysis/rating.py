"""What a job leaves in each bolt, worked out with no hands. The method is in docs/joints.md."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import chain, compress

import numpy as np

from ..models.config import Config
from ..models.errors import InputError
from ..models.fasteners.curve import Floats
from ..models.joints.sealing import leaks, places_beside
from ..models.scene import Joint
from ..training import Job, load_job
from ..training.jobs.assembling import Assemblies
from ..training.jobs.plan import Plan
from ..training.jobs.tasks import Measure, Task, Verb
from .workers import Progress, batches, paced

MOST_TRIALS = 100_000
BOLTS_AT_ONCE = 8000  # which bounds the memory
TAIL = 2.5  # %, at each end


@dataclass(frozen=True)
class Pass:
    """One time round a task, counted from 1, and the clamp force that it leaves at every place."""

    task: Task
    round: int
    clamp_kn: Mapping[str, float]


@dataclass(frozen=True)
class Seal:
    """A gasket at the end of the job. `stress_mpa` is at each of `stations_mm`, from the joint's
    middle. `tested_mpa` is the least of it once it has crept, under any test pressure."""

    stations_mm: Floats
    stress_mpa: Floats
    tested_mpa: float
    needed_mpa: float
    weeps: tuple[str, ...]
    crushed: bool


@dataclass(frozen=True)
class Spread:
    """Final clamp forces over many assemblies: `low_kn` and `high_kn` have 95 % of bolts between
    them. `yield_rate` is a share of bolts, and `leak_rate` one of assemblies.

    Where the last pass is a torque, at `most_torque_nm` 2.5 % of bolts would yield, and at
    `least_torque_nm` 2.5 % would be under the least load that was asked for.
    """

    mean_kn: float
    low_kn: float
    high_kn: float
    yield_rate: float
    tightening_factor: float | None
    leak_rate: float | None = None
    least_torque_nm: float | None = None
    most_torque_nm: float | None = None


@dataclass(frozen=True)
class JointResult:
    """One joint as the scene has it, and its `trials`: the kN of each bolt of each assembly."""

    joint: Joint
    yielded: tuple[str, ...]
    failed: tuple[str, ...]
    seal: Seal | None
    trials: Floats | None = None
    spread: Spread | None = None


@dataclass(frozen=True)
class JobRating:
    """`joints` are those that the job leaves tight."""

    plan: Plan
    passes: tuple[Pass, ...]
    joints: Mapping[str, JointResult]

    @property
    def spread(self) -> Spread | None:
        """Of all their bolts together."""
        spreads = [each.spread for each in self.joints.values() if each.spread]
        if len(spreads) < 2:
            return next(iter(spreads), None)
        loads = [each.trials.ravel() for each in self.joints.values() if each.trials is not None]
        yielding = np.average([each.yield_rate for each in spreads], weights=[*map(len, loads)])
        return _spread(np.concatenate(loads), yielding)

    def as_dict(self) -> dict[str, object]:
        seals = [each.seal for each in self.joints.values() if each.seal]
        joints = {name: _as_dict(each) for name, each in self.joints.items()}
        return {
            "passes": [dict(each.clamp_kn) for each in self.passes],
            "gasket_stress_mpa": _stress_range(seals),
            "joints": joints,
        } | ({"scatter": asdict(self.spread)} if self.spread else {})


def rate_job(
    config: Config,
    job: Job | None = None,
    *,
    trials: int = 0,
    seed: int = 0,
    least_kn: float | None = None,
    progress: Progress | None = None,
) -> JobRating:
    """Of the scene's own job, unless one is given. `progress` is told each share that is done."""
    if not 0 <= trials <= MOST_TRIALS:
        raise InputError(f"trials: give from 0 to {MOST_TRIALS:,}, not {trials:,}")
    plan = Plan(job or load_job(None, config), config)
    joints = [each for each in plan.scene.joints if plan.last_passes.keys() & each.names]
    if not joints:
        raise InputError("this job leaves nothing tight, so there is nothing to rate")
    rng, results = np.random.default_rng(seed), {}
    rounds: dict[tuple[int, int], dict[str, float]] = {}
    loads: dict[str, float] = {}
    advance = paced(progress, 1 / len(joints))
    for joint in joints:
        one = Assemblies(plan.scene, joint)
        loads |= _by_name(joint, one.loads)
        for task, number, left in one.work_through(plan.tasks):
            rounds.setdefault((task.index, number), {}).update(_by_name(joint, left))
        yielded, failed = (tuple(compress(joint.names, of[0])) for of in (one.yielded, one.failed))
        many = _trials(plan, joint, trials, rng, least_kn, advance) if trials else ()
        results[joint.name] = JointResult(joint, yielded, failed, _seal(one), *many)
    passes = []
    for (index, number), changed in sorted(rounds.items()):
        loads = loads | changed
        if plan.tasks[index].verb not in (Verb.START, Verb.REMOVE):
            passes.append(Pass(plan.tasks[index], number, loads))
    return JobRating(plan, tuple(passes), results)


def _trials(
    plan: Plan,
    joint: Joint,
    count: int,
    rng: np.random.Generator,
    least_kn: float | None,
    progress: Progress,
) -> tuple[Floats, Spread]:
    """The kN that each assembly is left with in each tight bolt, and their spread."""
    tight, ends, wept = [name in plan.last_passes for name in joint.names], [], []
    for _, size in batches(count, max(BOLTS_AT_ONCE // len(tight), 1)):
        some = Assemblies(plan.scene, joint, size, rng)
        list(some.work_through(plan.tasks))
        ends.append(np.array([some.loads, some.yield_loads, some.yielded])[..., tight])
        if tested := some.tested():
            wept.append(leaks(tested).any(axis=1))
        progress(size / count)
    loads, yield_loads, yielded = np.concatenate(ends, axis=1)
    spread = _spread(loads / 1000, yielded.mean())
    drag, least, most = joint.places[0].mechanics.prevailing_torque, None, None
    # The window takes each load to go as the torque, which holds while no bolt has failed.
    if (clamping := _last_torque(plan, joint) - drag) > 0 and loads.all():
        most = drag + clamping / float(np.percentile(loads / yield_loads, 100 - TAIL))
        least = drag + clamping * least_kn / spread.low_kn if least_kn else None
    leaking = float(np.concatenate(wept).mean()) if wept else None
    spread = replace(spread, leak_rate=leaking, least_torque_nm=least, most_torque_nm=most)
    return loads / 1000, spread


def _last_torque(plan: Plan, joint: Joint) -> float:
    """Zero, unless the last pass at each of its places is to one and the same torque."""
    targets = [task.targets[n] for n, task in plan.last_passes.items() if n in joint.names]
    torques = {each.value if each.measure is Measure.TORQUE else 0.0 for each in targets}
    return torques.pop() if len(torques) == 1 else 0.0


def _spread(loads_kn: Floats, yield_rate: float) -> Spread:
    low, high = np.percentile(loads_kn, (TAIL, 100 - TAIL)).tolist()
    return Spread(float(loads_kn.mean()), low, high, float(yield_rate), high / low if low else None)


def _seal(one: Assemblies) -> Seal | None:
    model, tested = one.model, one.tested()
    if not (model and tested and model.bed.gasket):
        return None
    return Seal(
        1000 * model.members.stations,
        model.stress[0] / 1e6,
        float(tested.stress.min()) / 1e6,
        model.bed.gasket.least_stress / 1e6,
        places_beside(one.joint, tested, leaks(tested)[0]),
        bool(model.crushed.any()),
    )


def _by_name(joint: Joint, loads: Floats) -> dict[str, float]:
    return dict(zip(joint.names, (loads[0] / 1000).tolist(), strict=True))


def _stress_range(seals: list[Seal]) -> dict[str, float] | None:
    stresses = list(chain.from_iterable(each.stress_mpa.tolist() for each in seals))
    return {"least": min(stresses), "greatest": max(stresses)} if seals else None


def _as_dict(result: JointResult) -> dict[str, object]:
    seal = result.seal
    return {
        "places": result.joint.names,
        "yielded": result.yielded,
        "failed": result.failed,
        "gasket_stress_mpa": _stress_range([seal] if seal else []),
        "tested_stress_mpa": seal and seal.tested_mpa,
        "weeps": seal and seal.weeps,
        "scatter": result.spread and asdict(result.spread),
    }
