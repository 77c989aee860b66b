"""What is wrong with the wheel and the wrench as they have been left."""

from collections.abc import Sequence

from .findings import Finding, Kind, nut_name
from .plan import Plan
from .progress import Nut, Progress

UNTOUCHED_SHARE = 0.1  # of the target: a nut that has gained less was never really tightened


def inspect(
    plan: Plan, progress: Progress, known: Sequence[Finding], setting: float, time_s: float
) -> list[Finding]:
    """Leaves out what the `known` findings already say."""
    found = []
    for nut in progress.whole:
        kinds = {finding.kind for finding in known if finding.lug == nut.name}
        if (fault := _fault(plan, progress, nut, kinds)) and fault[0] not in kinds:
            what = f"{nut_name(nut.name).capitalize()} {fault[1]}."
            found.append(Finding(fault[0], nut.name, time_s, what))
    if plan.wind_down and not plan.wound_down(setting):
        lowest = plan.show(plan.config.wrench.minimum_torque)
        what = f"The wrench was left at {plan.show(setting)}, not {lowest}."
        found.append(Finding(Kind.NOT_WOUND_DOWN, None, time_s, what))
    return found


def _fault(plan: Plan, progress: Progress, nut: Nut, known: set[Kind]) -> tuple[Kind, str] | None:
    left = f"was left at {plan.show(nut.torque)}, not {plan.show(plan.target)}"
    taken = any(nut.name in done for done in progress.rounds)
    if not taken and nut.torque - nut.start_torque < UNTOUCHED_SHARE * plan.target:
        loose = nut.start_torque < UNTOUCHED_SHARE * plan.target
        return Kind.SKIPPED, "was never tightened" if loose else "was left as it was found"
    if plan.critical and not plan.low <= nut.torque <= plan.high:
        return Kind.UNDER_TORQUE if nut.torque < plan.low else Kind.OVER_TORQUE, left
    if known & {Kind.WRONG_SETTING, Kind.STUD_DAMAGED}:
        return None
    if not progress.tight(nut):
        to_click = plan.clicks and plan.critical
        return Kind.SKIPPED, "wasn't pulled to the click" if to_click else "wasn't pulled tight"
    if plan.job.check and not nut.checked:
        return Kind.SKIPPED, "wasn't checked once all the nuts were tight"
    return None
