"""What a finding came to, in torque and clamp force."""

from ..models.enums import Phase
from .evidence import Evidence
from .findings import Finding, Kind

_NOT_ON_THE_JOINT = (Kind.WRONG_SOCKET, Kind.LOOSENED_WITH_WRENCH)


def cost(finding: Finding, evidence: Evidence) -> str:
    """Goes by how the nut stands now. It is empty if the joint is none the worse."""
    plan, progress = evidence.plan, evidence.progress
    nut = progress.nuts.get(finding.lug or "")
    if nut is None or finding.kind in _NOT_ON_THE_JOINT:
        return ""
    if nut.phase is Phase.FAILED:
        return "Its stud is broken, and clamps nothing."
    if finding.kind is Kind.WRONG_ORDER:
        clamps = [each.preload_kn for each in progress.whole]
        return f"The nuts ended up clamping from {min(clamps):.1f} to {max(clamps):.1f} kN."
    torque, clamp = plan.show(nut.torque), f"{nut.preload_kn:.1f} kN"
    if not plan.critical:
        return f"It ended at {torque}, and clamps {clamp}."
    specified = plan.clamp_kn(plan.target)
    if not plan.seats(plan.target, specified):
        wasted = plan.show(plan.joint.prevailing_torque)
        return f"It ended at {torque}, and turning the lock nut alone takes {wasted}."
    return (
        f"It ended at {torque} for {plan.show(plan.target)}, "
        f"and clamps {clamp} for {specified:.1f} kN."
    )
