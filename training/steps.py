"""What to do next. It is worked out from how things stand, so a learner may stray and return."""

from ..models.enums import Phase
from ..models.steps import Act, Aim, Step
from .assessor import Assessor
from .order import best_next
from .progress import Nut
from .tool import Tool


def next_step(assessor: Assessor, tool: Tool) -> Step:
    aim, stage, nut = _next_nut(assessor, tool.lug)
    torque = assessor.plan.stages[stage]
    bare = [n for n in assessor.progress.whole if n.phase in (Phase.OFF, Phase.ATTACHMENT)]
    if tool.lug and assessor.pull_over:
        leave = Step(Act.LEAVE, tool.lug, torque_nm=torque, next_lug=nut.name if nut else "")
        return leave if tool.held else Step(Act.PICK_UP)
    if bare and not tool.lug:
        return Step(Act.START_NUT, bare[0].name)
    act, thing = _ready(assessor, tool, aim, stage) or (Act.SEAT, nut.name if nut else "")
    if aim is Aim.PUT_AWAY and act is Act.SEAT:
        act = Act.PUT_DOWN if tool.held or tool.lug else Act.DONE
    step = Step(act, thing, aim, stage, torque_nm=torque)
    if act is not Act.DONE and not tool.held:
        return Step(Act.PICK_UP)
    if tool.lug and (act, thing) == (Act.SEAT, tool.lug):
        return Step(Act.PULL, thing, aim, stage, torque_nm=torque)
    return Step(Act.BACK_OUT, tool.lug, aim, stage, step) if tool.lug else step


def _next_nut(assessor: Assessor, engaged: str | None) -> tuple[Aim, int, Nut | None]:
    """The nut that the socket is on is the next, if it will do."""
    progress, last = assessor.progress, len(assessor.plan.stages) - 1
    nuts = progress.whole
    # A stud that has yielded is past mending.
    spoilt = [nut for nut in nuts if nut.spoilt and nut.phase is not Phase.YIELD]
    unchecked = [nut for nut in nuts if assessor.plan.job.check and not nut.checked]
    stage = min((nut.stage for nut in nuts), default=last + 1)
    if spoilt or stage > last:
        waiting = spoilt or unchecked
        aim = Aim.SLACKEN if spoilt else Aim.CHECK if unchecked else Aim.PUT_AWAY
        first = next(iter(waiting), None)
        return aim, last, next((nut for nut in waiting if nut.name == engaged), first)
    done, due = progress.rounds[stage], {nut.name: nut for nut in nuts if nut.stage == stage}
    if engaged in due and progress.in_turn(due[engaged], stage):
        return Aim.TIGHTEN, stage, due[engaged]
    unfinished = [name for name in done if name in due]
    name = unfinished[0] if unfinished else best_next(done, list(due), len(progress.nuts))
    return Aim.TIGHTEN, stage, due[name]


def _ready(assessor: Assessor, tool: Tool, aim: Aim, stage: int) -> tuple[Act, str] | None:
    """What must be done to the wrench first, if anything."""
    plan = assessor.plan
    if aim is Aim.PUT_AWAY:
        wound = not plan.wind_down or plan.wound_down(tool.setting)
        return None if wound else (Act.LOWER_SETTING, "")
    socket = plan.socket_for(tool.chain)
    if socket not in tool.chain and not plan.config.wrench.auto_socket:
        return (Act.FIT_SOCKET, socket) if socket else (Act.TAKE_OFF_PART, tool.chain[-1])
    if plan.clicks and aim is not Aim.SLACKEN and plan.stage_set(tool.setting) != stage:
        return Act.RAISE_SETTING if tool.setting < plan.setting(stage) else Act.LOWER_SETTING, ""
    if tool.adjusting:
        return Act.LET_GO_OF_HEAD, ""
    if (tool.direction == plan.direction) == (aim is Aim.SLACKEN):
        return Act.FLIP_SELECTOR, ""
    return None
