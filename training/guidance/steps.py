"""The next step: what is due, or what has to be done with the tools before it."""

from dataclasses import replace

from ...models.enums import Holding
from ...models.scene import AttachmentKind
from ...models.steps import Act, Aim, Step
from ..checks.bench import ToolStatus
from ..checks.evidence import Evidence
from ..checks.fastener import Nut
from ..checks.pull import Pull
from ..checks.sequence import too_soon
from ..jobs.obstacles import socket_for
from ..jobs.phrases import amount, order_phrase, tools_phrase
from ..jobs.targets import CLEAR, is_set_for, right_setting
from ..jobs.tasks import PULLING, UNDOING, Measure, Task, Verb
from .choosing import Due, whats_due

ROUGHLY = 2.0  # times its torque that a wrench may be left at, where a nut need only be tight
RESET = Step(Act.RESET, "panel.reset")


def next_step(evidence: Evidence) -> tuple[Step, Task | None]:
    """Also returns the task that it is toward."""
    progress, seated = evidence.progress, evidence.tools.seated
    if any(nut.spoilt and not progress.can_replace(nut) for nut in progress.nuts.values()):
        return RESET, None
    due = whats_due(evidence)
    step = _toward(evidence, due) if due else _put_away(evidence)
    if due and (act := _oiling(evidence, due)):
        step = replace(due.step, act=act, thing="panel.oil")
    if seated and seated.lug:
        step = _from_a_fastener(evidence, seated, progress.nuts[seated.lug], step, due)
    return step, due.task if due else None


def _oiling(evidence: Evidence, due: Due) -> Act | None:
    """The lever must suit the fastener in hand, wherever a torque is specified."""
    plan = evidence.plan
    place = plan.scene.places.get(due.step.thing)
    if place and place.spec.lubricated:
        return Act.OIL_THREADS if evidence.tools.oil < 1 else None
    if not place and any(each.spec.lubricated for each in plan.scene.places.values()):
        return None
    targets = (target for task in plan.tasks for target in task.targets.values())
    oiled = evidence.tools.oil > 0 and any(target.measure is Measure.TORQUE for target in targets)
    return Act.DRY_THREADS if oiled else None


def _from_a_fastener(
    evidence: Evidence, tool: ToolStatus, nut: Nut, step: Step, due: Due | None
) -> Step:
    """A tool is on the nut. It either pulls there, or comes off before `step` is taken."""
    pull = nut.pull
    if not tool.held:
        return Step(Act.PICK_UP, tool=tool.name)
    stays = (step.thing, step.tool) == (nut.name, tool.name) and step.act is Act.SEAT
    slackened = pull and pull.turned and not (pull.tightening or tool.kind.clicks)
    has_undone = slackened or (pull and pull.task and pull.task.verb in UNDOING)
    if pull and (pull.done or ((pull.reached or has_undone) and not stays)):
        return _leave(evidence, pull, nut, step, due)
    if stays:
        return replace(step, act=Act.HAMMER if tool.kind.hammers else Act.PULL)
    if step.act is Act.FLIP_SELECTOR and tool.kind.docks_by_trigger:
        return step  # it reverses where it is
    why = _objection(evidence, tool, nut)
    return Step(Act.BACK_OUT, nut.name, step.aim, step, tool=tool.name, why=why, fault=bool(why))


def _leave(evidence: Evidence, pull: Pull, nut: Nut, step: Step, due: Due | None) -> Step:
    """It names the next lug only if the tool is fit for that as it is."""
    ready = step.act is Act.SEAT and step.tool == pull.tool.name and step.thing != nut.name
    leave = Step(Act.LEAVE, nut.name, next_lug=step.thing if ready else "", tool=pull.tool.name)
    if nut.redo and pull.tightening:
        return replace(leave, why="It has to be done again.", fault=True)
    if due and due.step.thing == nut.name and pull.clicked and not pull.reached:
        return replace(leave, why=f"But it takes {evidence.plan.show(due.step.torque_nm)}.")
    return leave


def _objection(evidence: Evidence, tool: ToolStatus, nut: Nut) -> str:
    """Why pulling now would be a mistake. It is empty if the pull would only be of no use."""
    progress, plan, task = evidence.progress, evidence.plan, nut.due or nut.last
    tightens = nut.place.fastener.tightening_direction
    undoes = tool.kind.drives_one_way and tool.direction != tightens
    if task is None or nut.redo:
        return ""
    if undoes and task.verb not in UNDOING:
        tight = tool.kind.clicks and nut.torque > nut.target(task).low > 0
        return f"The wrench is set to undo {nut.place.phrase}, which is tight." if tight else ""
    if task is not nut.due or (task.verb in UNDOING and tool.kind.drives_one_way and not undoes):
        return ""
    target, title = nut.target(task), plan.name_of(tool.name)
    if not progress.repeats(task, nut):
        if why := too_soon(evidence, task):
            return f"This would come too soon, {why}."
        if nut not in progress.next_in_turn(task):
            return f"It isn't the turn of {nut.place.phrase}{order_phrase(plan, task)}."
        if task.verb is Verb.START:
            return "" if nut.started else f"The job has {nut.place.phrase} started by hand."
        if tool.name not in task.tools:
            return f"The job has {tools_phrase(plan, task)} for this, and not the {title}."
        if lacking := evidence.lacking(tool, task):
            return f"The {title} needs the {plan.name_of(lacking[0])} for this."
    had = [nut.target(each).value for each in nut.tasks[: nut.done + 1] if each.verb in PULLING]
    is_judged = target.measure is Measure.TORQUE and tool.kind.clicks and tool.name in task.tools
    if is_judged and not any(is_set_for(tool.kind, tool.setting, torque) for torque in had):
        return f"The wrench is at {plan.show(tool.setting)}, not {amount(plan, target)}."
    return ""


def _toward(evidence: Evidence, due: Due) -> Step:
    step, tools = due.step, evidence.tools
    if step.act not in (Act.ZERO_GAUGE, Act.TAKE_OFF_GAUGE) and not tools.seated:
        for gauge in tools.fitted_gauges:
            if gauge.lug and gauge.lug != step.thing:
                return Step(Act.TAKE_OFF_GAUGE, gauge.lug, Aim.STRETCH, tool=gauge.name)
    if step.act is Act.MOVE_PART:
        hold = evidence.plan.scene.components[step.thing].hold
        return _put_down(evidence) or step if hold is Holding.TWO_HANDS else step
    if step.act not in (Act.SEAT, Act.FIT_GAUGE):
        return step
    tool = tools[step.tool]
    if not tool.held:
        return _put_down(evidence) or Step(Act.PICK_UP, tool=tool.name)
    if step.act is Act.FIT_GAUGE or due.task is None:
        return step
    return _chain(evidence, tool, step, due.task) or _controls(tool, step) or step


def _put_down(evidence: Evidence) -> Step | None:
    held = evidence.tools.held
    return Step(Act.PUT_DOWN, aim=Aim.PUT_AWAY, tool=held[0].name) if held else None


def _put_away(evidence: Evidence) -> Step:
    plan, tools, wrench = evidence.plan, evidence.tools, evidence.tools.main
    away = Step(Act.DONE, aim=Aim.PUT_AWAY, tool=wrench.name)
    for gauge in tools.fitted_gauges:
        return replace(away, act=Act.TAKE_OFF_GAUGE, thing=gauge.lug or "", tool=gauge.name)
    if plan.wind_down and not plan.wound_down(wrench.setting):
        if not wrench.held:
            return _put_down(evidence) or Step(Act.PICK_UP, tool=wrench.name)
        act = Act.FREE_COLLAR if wrench.locked else Act.LOWER_SETTING
        return replace(away, act=act, torque_nm=wrench.kind.config.minimum_torque)
    last = tools.seated or next(iter(tools.held), None)
    return replace(away, act=Act.PUT_DOWN, tool=last.name) if last else away


def _chain(evidence: Evidence, tool: ToolStatus, step: Step, task: Task) -> Step | None:
    """What must go on the tool's drive or come off it, if anything."""
    scene, chain, kind = evidence.plan.scene, tool.chain, tool.kind
    parts, left_on = scene.attachments, evidence.work.ports.get(step.thing)
    wanted = (*task.attachments, *task.aids) if kind.takes_sockets else ()
    take_off = replace(step, act=Act.TAKE_OFF_PART, thing=chain[-1] if chain else "")
    is_open = not chain or parts[chain[-1]].output_drive is not None
    if left_on and not (kind.takes_sockets and is_open):
        return replace(take_off, thing=left_on)
    will_do = tool.lug == step.thing and not (kind.hammers or evidence.lacking(tool, task))
    if will_do or not kind.takes_sockets:
        return None
    # A stick would rob a hammer of its blow, and a crowfoot would put the click out.
    unwanted = {AttachmentKind.TORQUE_STICK: kind.hammers, AttachmentKind.CROWFOOT: kind.clicks}
    if any(name not in wanted and unwanted.get(parts[name].kind) for name in chain):
        return take_off
    for index, name in enumerate(wanted):
        if chain[index : index + 1] != (name,):
            fit = replace(step, act=Act.FIT_SOCKET, thing=name)
            return replace(take_off, makes_room_for=name) if chain[index:] else fit
    in_use = {name for other in evidence.tools.values() for name in other.chain}
    socket = socket_for(scene, scene.places[step.thing], kind, chain, in_use)
    fits_itself = kind.config.auto_socket and not wanted
    if socket in chain or left_on or fits_itself or not (socket or chain):
        return None
    return replace(step, act=Act.FIT_SOCKET, thing=socket) if socket else take_off


def _controls(tool: ToolStatus, step: Step) -> Step | None:
    """What must be set on the tool, if anything."""
    kind, act = tool.kind, None
    to_click = step.aim in (Aim.TIGHTEN, Aim.CHECK)
    clear = kind.config.nearest_setting(CLEAR * step.torque_nm)
    right = right_setting(kind, step.torque_nm) if to_click else clear
    if to_click:
        will_do = step.by_feel and tool.setting <= ROUGHLY * step.torque_nm
    else:
        will_do = step.aim not in (Aim.TURN, Aim.STRETCH) or tool.setting > clear
    if kind.clicks and not (will_do or is_set_for(kind, tool.setting, right)):
        act = Act.RAISE_SETTING if tool.setting < right else Act.LOWER_SETTING
        act, step = Act.FREE_COLLAR if tool.locked else act, replace(step, torque_nm=right)
    elif tool.adjusting:
        act = Act.LET_GO_OF_HEAD
    elif kind.config.lock_ring and not tool.locked and not tool.lug:
        act = Act.LOCK_COLLAR
    elif step.power and tool.power != step.power:
        act = Act.SET_POWER
    elif kind.drives_one_way and tool.direction != step.direction:
        act = Act.FLIP_SELECTOR
    return act and replace(step, act=act, thing="")
