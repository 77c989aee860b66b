"""What to do next. It is worked out from how things stand, so a learner may stray and return."""

from ..models.enums import Phase
from ..models.steps import Act, Aim, Step
from .evidence import Evidence
from .order import best_next
from .progress import NutProgress


def next_step(evidence: Evidence) -> Step:
    wrench, (aim, stage, nut) = evidence.wrench, _next_nut(evidence)
    torque = evidence.plan.stages[stage]
    bare = [n for n in evidence.progress.whole if n.phase in (Phase.OFF, Phase.ATTACHMENT)]
    if wrench.lug and evidence.pull and evidence.pull.done:
        leave = Step(Act.LEAVE, wrench.lug, torque_nm=torque, next_lug=nut.name if nut else "")
        return leave if wrench.held else Step(Act.PICK_UP)
    if evidence.oil > 0 and evidence.plan.critical and aim is not Aim.PUT_AWAY:
        drying = Step(Act.DRY_THREADS, "panel.oil")
        return Step(Act.BACK_OUT, wrench.lug, aim, stage, drying) if wrench.lug else drying
    if bare and not wrench.lug:
        return Step(Act.START_NUT, bare[0].name)
    act, thing = _ready(evidence, aim, stage) or (Act.SEAT, nut.name if nut else "")
    if aim is Aim.PUT_AWAY and act is Act.SEAT:
        act = Act.PUT_DOWN if wrench.held or wrench.lug else Act.DONE
    step = Step(act, thing, aim, stage, torque_nm=torque)
    if act is not Act.DONE and not wrench.held:
        return Step(Act.PICK_UP)
    if wrench.lug and (act, thing) == (Act.SEAT, wrench.lug):
        return Step(Act.PULL, thing, aim, stage, torque_nm=torque)
    return Step(Act.BACK_OUT, wrench.lug, aim, stage, step) if wrench.lug else step


def _next_nut(evidence: Evidence) -> tuple[Aim, int, NutProgress | None]:
    """The nut that the socket is on is the next, if it will do."""
    progress, last = evidence.progress, len(evidence.plan.stages) - 1
    nuts, engaged = progress.whole, evidence.wrench.lug
    # A stud that has yielded is past mending.
    to_redo = [nut for nut in nuts if nut.needs_redoing and nut.phase is not Phase.YIELD]
    unchecked = [nut for nut in nuts if evidence.plan.job.check and not nut.checked]
    stage = min((nut.stage for nut in nuts), default=last + 1)
    if to_redo or stage > last:
        waiting = to_redo or unchecked
        aim = Aim.SLACKEN if to_redo else Aim.CHECK if unchecked else Aim.PUT_AWAY
        first = next(iter(waiting), None)
        return aim, last, next((nut for nut in waiting if nut.name == engaged), first)
    done, due = progress.rounds[stage], {nut.name: nut for nut in nuts if nut.stage == stage}
    if engaged in due and progress.in_turn(due[engaged], stage):
        return Aim.TIGHTEN, stage, due[engaged]
    unfinished = [name for name in done if name in due]
    name = unfinished[0] if unfinished else best_next(done, list(due), len(progress.nuts))
    return Aim.TIGHTEN, stage, due[name]


def _ready(evidence: Evidence, aim: Aim, stage: int) -> tuple[Act, str] | None:
    """What must be done to the wrench first, if anything."""
    plan, wrench = evidence.plan, evidence.wrench
    if aim is Aim.PUT_AWAY:
        wound = not plan.wind_down or plan.wound_down(wrench.setting)
        return None if wound else (Act.LOWER_SETTING, "")
    socket = plan.socket_for(wrench.chain)
    if socket not in wrench.chain and not plan.config.wrench.auto_socket:
        return (Act.FIT_SOCKET, socket) if socket else (Act.TAKE_OFF_PART, wrench.chain[-1])
    if plan.clicks and aim is not Aim.SLACKEN and plan.stage_set(wrench.setting) != stage:
        return Act.RAISE_SETTING if wrench.setting < plan.setting(stage) else Act.LOWER_SETTING, ""
    if wrench.adjusting:
        return Act.LET_GO_OF_HEAD, ""
    if (wrench.direction == plan.direction) == (aim is Aim.SLACKEN):
        return Act.FLIP_SELECTOR, ""
    return None
